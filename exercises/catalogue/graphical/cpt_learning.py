from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field
from sympy import Rational

from exercises.draw import Draw, require
from exercises.exercise import exercise
from exercises.networks.drawing import TOO_LARGE, GivenNetwork, draw_network
from exercises.networks.graphs import piece
from exercises.networks.sources import NetworkOption, check_name
from exercises.parts.basic import Matrix, Mistake, Solution
from exercises.printing import num
from exercises.values import Exact, Label
from solutions.errors import Refused
from solutions.networks import Network
from solutions.probability import transpose
from solutions.table_learning import count_table, learn_table

MOST_COUNTS = 120
MOST_COUNTS_DRAWN = 18

Counts = Annotated[
    list[list[Annotated[int, Field(ge=0, le=10**6)]]], Field(min_length=1, max_length=MOST_COUNTS)
]


@exercise("cpt-learning", topic="Bayesian networks", title="Learning a table from counts")
class CptLearning:
    """A conditional probability table from counted data, by maximum likelihood and with prior counts."""

    network: GivenNetwork
    """The variables that were recorded, without tables."""
    variable: str
    counts: list[list[int]]
    """A column for each state of the last variable, and a row for each assignment to the others."""
    prior: Exact

    @classmethod
    def draw(
        cls,
        rng: Draw,
        network: NetworkOption = "student-random",
        variable: Label | None = None,
        counts: Counts | None = None,
        prior: Exact | None = None,
    ) -> Self:
        """
        network: student, random or a BIF file's path. Its graph and states are used, and the data are drawn.
        variable: The variable whose table is learnt.
        counts: Its counts: a row for each assignment to its parents, the last parent changing fastest.
        prior: The prior count that is added to every entry.
        """
        whole = draw_network(rng, network, variable)
        if variable:
            check_name(whole, variable)
        elif counts:
            raise Refused("pinned counts need a pinned variable")
        if prior is not None and not 0 < prior <= 1000:
            raise Refused("the prior count must be above 0 and at most 1000")
        name = variable or rng.choice(_small_tables(whole))
        family = [*whole.named[name].parents, name]
        if whole.size(family) > MOST_COUNTS:
            raise Refused(f"{TOO_LARGE}: the table of {name} has {whole.size(family):,} entries")
        # A third variable in the data has to be summed out, as it would in real data.
        wider = piece(rng, whole.dag, 3, family)
        is_wider = not counts and wider != family and whole.size(wider) <= MOST_COUNTS_DRAWN
        recorded = sorted(wider) if is_wider else family
        kept = [whole.named[node] for node in recorded]
        network_shown = Network(
            tuple(replace(v, parents=tuple(p for p in v.parents if p in recorded), table=()) for v in kept)
        )
        height, width = whole.size(recorded[:-1]), whole.size(recorded[-1:])
        if counts and (len(counts) != height or any(len(row) != width or not sum(row) for row in counts)):
            raise Refused(
                f"the counts for {name} must be {height} × {width} (rows × states), with no row all 0"
            )
        counts = counts or [rng.integers(width, 0, 12) for _ in range(height)]
        drawn = cls(network_shown, name, counts, prior or Rational(rng.integer(1, 3)))
        require(all(map(sum, drawn._family_counts())), "a row of the table has no data")
        return drawn

    def _family_counts(self) -> list[list[int]]:
        names = list(self.network.named)
        cases = [dict(zip(names, states, strict=True)) for states in self.network.combinations(names)]
        data = zip(cases, (count for row in self.counts for count in row), strict=True)
        return count_table(self.network, self.variable, data)

    def solve(self) -> Solution:
        variable, counts = self.network.named[self.variable], self._family_counts()
        rows = [" ".join(states) or "all" for states in self.network.combinations(variable.parents)]
        parts, quotients = [], {}
        for name, prior in (("maximum_likelihood", 0), ("with_prior", self.prior)):
            padded = [[count + prior for count in row] for row in counts]
            total = Rational(sum(map(sum, padded)))
            mistakes = [
                Mistake(
                    [[count / total for count in row] for row in padded],
                    "This is divided by the grand total. Divide by the count of the parents' values.",
                )
            ]
            if all(map(sum, transpose(padded))):
                reversed_table = transpose(learn_table(transpose(padded)))
                mistakes.append(
                    Mistake(reversed_table, "This is normalised the other way. Each row should sum to 1.")
                )
            if prior:
                once = [[(count + prior) / (sum(row) + prior) for count in row] for row in counts]
                mistakes += [
                    Mistake(
                        once, "Every entry of a row gets the prior count, so the row's total grows by more."
                    ),
                    Mistake(learn_table(counts), "The prior counts are left out."),
                ]
            answer = learn_table(counts, prior)
            parts.append(
                Matrix(
                    name,
                    answer,
                    marks=2,
                    exam=name == "maximum_likelihood",
                    rows=rows,
                    columns=variable.states,
                    mistakes=mistakes,
                )
            )
            quotients[name] = [[f"{num(count)}/{num(sum(row))}" for count in row] for row in padded]
        return Solution(parts, working={"family_counts": counts, "quotients": quotients})


def _small_tables(network: Network) -> list[str]:
    """The variables with parents whose tables suit hand calculation or, failing that, are the smallest."""
    sizes = {v.name: network.size([*v.parents, v.name]) for v in network.variables if v.parents}
    if not sizes:
        raise Refused("no variable of the network has a parent. Pin the variable")
    largest = max(MOST_COUNTS_DRAWN, min(sizes.values()))
    return [name for name, size in sizes.items() if size <= largest]
