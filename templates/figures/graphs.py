"""Graphs, laid out by Graphviz."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from grader.errors import AuthorError
from templates.figures.figure import Figure
from templates.figures.lettering import Lettering, lettering
from templates.figures.shapes import SHADE, WHITE, Box, Inscription, Line, Point, Shape, arrowhead, between

NODE = 22
"""The diameter of a node with a short name."""
_EDGE_TEXT = 9
_ROOM = 'label=<<table border="0" fixedsize="true" width="{:.0f}" height="12"><tr><td></td></tr></table>>'

_Edge = tuple[int, int, Lettering]


def node_box(name: Lettering, centre: Point = (0, 0), fill: int = WHITE) -> Box:
    """A circle for a short name, and a pill for a long one."""
    length = name.width * 10
    return Box(centre, NODE if length < NODE - 4 else length + 14, NODE, NODE / 2, fill)


def graph(
    edges: Iterable[Sequence[Any]],
    nodes: Iterable[Any] = (),
    directed: bool = True,
    shaded: Iterable[Any] = (),
    edge_labels: Mapping[tuple[Any, Any], Any] | None = None,
    labels: Mapping[Any, Any] | None = None,
    direction: Literal["down", "right"] = "down",
) -> Figure:
    """A graph. `nodes` adds those with no edge, and `labels` gives what to print in place of a name."""
    pairs = [(start, end) for start, end in edges]
    names = list(dict.fromkeys([*nodes, *(name for pair in pairs for name in pair)]))
    if not names:
        raise AuthorError("A graph needs at least one node.")
    if direction not in ("down", "right"):
        raise AuthorError(f"A graph's direction is 'down' or 'right', not {direction!r}.")
    texts = dict(edge_labels or {})
    if not directed:
        texts = {(end, start): text for (start, end), text in texts.items()} | texts
    dark = set(shaded)
    return _graph(
        tuple((lettering((labels or {}).get(name, name)), name in dark) for name in names),
        tuple((names.index(a), names.index(b), lettering(texts.get((a, b), ""))) for a, b in pairs),
        directed,
        direction,
    )


@lru_cache(maxsize=256)
def _graph(
    nodes: tuple[tuple[Lettering, bool], ...], edges: tuple[_Edge, ...], directed: bool, direction: str
) -> Figure:
    widths = tuple(node_box(name).width for name, _ in nodes)
    spans = tuple((a, b, text.width * _EDGE_TEXT) for a, b, text in edges)
    centres, lines, spots = _layout(widths, spans, directed, direction)
    shapes = list(lines)
    for (name, dark), centre in zip(nodes, centres, strict=True):
        shapes += [node_box(name, centre, SHADE if dark else WHITE), Inscription(name, centre)]
    shapes += [
        Inscription(text, spot, _EDGE_TEXT) for (*_, text), spot in zip(edges, spots, strict=True) if spot
    ]
    return Figure(tuple(shapes), describe(nodes, edges, directed))


@lru_cache(maxsize=1024)
def _layout(
    widths: tuple[float, ...], edges: tuple[tuple[int, int, float], ...], directed: bool, direction: str
) -> tuple[list[Point], list[Shape], list[Point | None]]:
    """Node centres, edges and the places of their labels. Graphviz sees sizes only: it needs no font."""
    import pygraphviz

    labelled = any(span for *_, span in edges)
    source = [
        f"digraph {{ rankdir={'TB' if direction == 'down' else 'LR'} nodesep=0.3",
        f"ranksep={0.22 if labelled else 0.29}",
        f'node [label="" shape=ellipse fixedsize=true height={NODE / 72}]',
        f"edge [arrowsize=0.55 dir={'forward' if directed else 'none'}]",
    ]
    for index, width in enumerate(widths):
        source.append(f"{index} [width={width / 72:.3f}]")
    for index, (start, end, span) in enumerate(edges):
        source.append(f"{start} -> {end} [key={index} {_ROOM.format(span + 6) if span else ''}]")
    laid = pygraphviz.AGraph(string="\n".join([*source, "}"]), strict=False, directed=True)
    laid.layout("dot")
    drawn = [laid.get_edge(start, end, str(index)).attr for index, (start, end, _) in enumerate(edges)]
    centres = [_point(laid.get_node(index).attr["pos"]) for index in range(len(widths))]
    targets = [Box(centres[end], widths[end], NODE, NODE / 2) for _, end, _ in edges]
    return (
        centres,
        [shape for edge, box in zip(drawn, targets, strict=True) for shape in _spline(edge["pos"], box)],
        [_point(edge["lp"]) if span else None for edge, (*_, span) in zip(drawn, edges, strict=True)],
    )


def _point(text: str) -> Point:
    *_, x, y = text.split(",")
    return float(x), -float(y)


def _spline(position: str, target: Box) -> Iterator[Shape]:
    words = position.split()
    points = tuple(_point(word) for word in words if not word.startswith("e,"))
    yield Line(points, curved=True)
    if words[0].startswith("e,"):
        # Graphviz aims at an ellipse, and a pill is a little larger: back the arrowhead out of it.
        aim = _point(words[0])
        tips = (between(aim, points[-1], step / 10) for step in range(30))
        tip = next((tip for tip in tips if not target.covers(tip, 0.3)), aim)
        yield arrowhead((tip[0] + points[-1][0] - aim[0], tip[1] + points[-1][1] - aim[1]), tip)


def describe(nodes: Sequence[tuple[Lettering, bool]], edges: Sequence[_Edge], directed: bool) -> str:
    names = [name.plain for name, _ in nodes]
    links = [
        f"{names[a]} {'to' if directed else 'with'} {names[b]}" + (f" ({text.plain})" if text.plain else "")
        for a, b, text in edges
    ]
    dark = ", ".join(name.plain for name, shaded in nodes if shaded)
    return (
        f"{'A directed' if directed else 'An undirected'} graph with nodes {', '.join(names)}. "
        f"{'Arrows' if directed else 'Edges'}: {'; '.join(links) or 'none'}."
        + (f" Shaded: {dark}." if dark else "")
    )
