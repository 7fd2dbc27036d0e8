"""Shapes as TikZ, which needs none of its libraries for them."""

from collections.abc import Iterable, Sequence

from templates.figures.lettering import TextRun
from templates.figures.shapes import Box, Inscription, Line, Point, Polygon, Shape

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_SPECIAL = str.maketrans(
    {character: rf"\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"[": "{[}", "]": "{]}", "-": "-{}", "<": r"\textless{}", ">": r"\textgreater{}"}
    | {"`": r"\textasciigrave{}", '"': r"\textquotedbl{}"}
)


def latex_text(text: str) -> str:
    """Plain text for LaTeX. Characters outside ASCII are left for the preamble to declare."""
    return text.translate(_SPECIAL)


def write_tikz(shapes: Iterable[Shape], frame: tuple[float, float, float, float]) -> str:
    left, top, width, height = frame
    lines = [
        r"\begin{tikzpicture}[x=1bp, y=-1bp, line width=0.7bp, inner sep=0pt]",
        rf"\useasboundingbox {_rectangle([(left, top), (left + width, top + height)])};",
        *map(_shape, shapes),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _point(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


def _rectangle(extent: Sequence[Point]) -> str:
    return " rectangle ".join(map(_point, extent))


def _path(points: Sequence[Point], curved: bool = False) -> str:
    start, *rest = map(_point, points)
    if not curved:
        return " -- ".join([start, *rest])
    return start + "".join(
        " .. controls {} and {} .. {}".format(*rest[i : i + 3]) for i in range(0, len(rest), 3)
    )


def _shape(shape: Shape) -> str:
    match shape:
        case Line(points, curved, width, grey, dash):
            pattern = " ".join(f"{'off' if i % 2 else 'on'} {length}bp" for i, length in enumerate(dash))
            style = f"white!{grey}!black, line width={width}bp" + (
                f", dash pattern={pattern}" if dash else ""
            )
            return rf"\draw[{style}] {_path(points, curved)};"
        case Polygon(points, fill):
            return rf"\draw[fill=white!{fill}!black] {_path(points)} -- cycle;"
        case Box(radius=radius, fill=fill):
            style = f"fill=white!{fill}!black, rounded corners={max(radius - 0.1, 0):.1f}bp"
            return rf"\draw[{style}] {_rectangle(shape.extent())};"
        case Inscription(text, size=size, anchor=anchor):
            backing = rf"\fill[white] {_rectangle(shape.extent())}; " if shape.backed else ""
            style = rf"anchor={_ANCHORS[anchor]}, font=\fontsize{{{size}}}{{{size}}}\selectfont"
            style += ", rotate=90" if shape.upwards else ""
            return (
                rf"{backing}\node[{style}] at {_point(shape.baseline)} {{{''.join(map(_run, text.runs))}}};"
            )


def _run(run: TextRun) -> str:
    text = rf"\textit{{{latex_text(run.text)}}}" if run.italic else latex_text(run.text)
    return text if run.level == "base" else rf"\text{run.level}script{{{text}}}"
