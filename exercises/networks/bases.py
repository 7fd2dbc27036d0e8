"""What exercises on a graph, and on a network with tables, have in common."""

from collections.abc import Sequence

from exercises.draw import Draw
from exercises.exercise import exercise_base
from exercises.givens.declaring import option
from exercises.networks.drawing import GivenNetwork
from exercises.networks.graphs import Edges, Size, draw_graph
from exercises.networks.sources import NetworkOption
from solutions.graphs import Dag, Edge

SIZE_HELP = "The size of a random graph, or of the piece that is taken from a large network."
NETWORK_HELP = (
    "student (the textbook's tables), student-random (its graph, with drawn tables), random, "
    "a BIF file's path, or a list of variables with their tables."
)


@exercise_base
class OnAGraph:
    """Has the options `network`, `edges` and `nodes`. Its `draw` starts with `self.set_graph(rng)`."""

    nodes: list[str]
    edges: list[Edge]
    network: NetworkOption = option("random, student or a BIF file's path. Only its graph is used.", "random")
    arrows: Edges | None = option(
        "The graph, as [parent, child] pairs, in place of a network.", called="edges"
    )
    size: Size = option(SIZE_HELP, 7, called="nodes")

    def set_graph(
        self, rng: Draw, about: Sequence[str] = (), *, ancestors_suffice: bool = False, extra: int = 1
    ) -> Dag:
        """The settings are those of `draw_graph`."""
        dag = draw_graph(
            rng, self.network, self.arrows, self.size, about, ancestors_suffice=ancestors_suffice, extra=extra
        )
        self.nodes, self.edges = dag.nodes, dag.edges
        return dag

    def is_random(self) -> bool:
        """In `draw`: whether drawing again would give another graph."""
        return self.network == "random" and not self.arrows

    @property
    def dag(self) -> Dag:
        return Dag(self.edges, self.nodes)


@exercise_base
class OnANetwork:
    """The option `network` is its `source`. The given `network` is as much of that as the question needs."""

    network: GivenNetwork
    source: NetworkOption = option(NETWORK_HELP, "student-random", called="network")

    def has_drawn_tables(self) -> bool:
        """In `draw`: whether drawing again would give other tables."""
        return self.source in ("student-random", "random")
