"""Shapes as Typst. It could show the SVG, but loses a label's italics over one rare character."""

from collections.abc import Iterable, Sequence

from templates.figures.lettering import TextRun
from templates.figures.shapes import Box, Inscription, Line, Point, Polygon, Shape

_ROOM = 400
"""The width of the box in which a label is aligned."""
_ANCHORS = {"start": ("left", 0), "middle": ("center", _ROOM / 2), "end": ("right", _ROOM)}


def typst_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def write_typst(shapes: Iterable[Shape], frame: tuple[float, float, float, float], alt: str) -> str:
    left, top, width, height = frame
    drawn = "; ".join(_shape(shape, (left, top)) for shape in shapes)
    picture = f'{{ set text(top-edge: "baseline"); set align(left); {drawn} }}'
    size = f"width: {width:.1f}pt, height: {height:.1f}pt"
    # Typst remembers what it has evaluated, so a figure that recurs is read only once.
    code = typst_string(f"box(figure(alt: {typst_string(alt)}, box({size}, {picture})))")
    return f"#eval({code});"


def _point(point: Point, origin: Point) -> str:
    return f"({point[0] - origin[0]:.1f}pt, {point[1] - origin[1]:.1f}pt)"


def _placed(corner: Point, origin: Point, body: str) -> str:
    return f"place(dx: {corner[0] - origin[0]:.1f}pt, dy: {corner[1] - origin[1]:.1f}pt, {body})"


def _rectangle(extent: Sequence[Point], origin: Point, style: str) -> str:
    (left, top), (right, bottom) = extent
    return _placed(
        extent[0], origin, f"rect(width: {right - left:.1f}pt, height: {bottom - top:.1f}pt, {style})"
    )


def _shape(shape: Shape, origin: Point) -> str:
    match shape:
        case Line(points, curved, width, grey, dash):
            start, *rest = (_point(point, origin) for point in points)
            command, count = ("cubic", 3) if curved else ("line", 1)
            path = (f"curve.{command}({', '.join(rest[i : i + count])})" for i in range(0, len(rest), count))
            dashes = f"({', '.join(f'{length}pt' for length in dash)})" if dash else "none"
            stroke = f"(paint: luma({grey}%), thickness: {width}pt, dash: {dashes})"
            return f"place(curve(stroke: {stroke}, curve.move({start}), {', '.join(path)}))"
        case Polygon(points, fill):
            corners = ", ".join(_point(point, origin) for point in points)
            return f"place(polygon(fill: luma({fill}%), stroke: 0.7pt, {corners}))"
        case Box(radius=radius, fill=fill):
            return _rectangle(
                shape.extent(), origin, f"radius: {radius}pt, fill: luma({fill}%), stroke: 0.7pt"
            )
        case Inscription(text, size=size, anchor=anchor):
            side, before = _ANCHORS[anchor]
            words = f"text(size: {size}pt)[{''.join(map(_run, text.runs))}]"
            body = f"block(width: {_ROOM}pt, height: 0pt, align({side}, {words}))"
            x, y = shape.baseline
            if shape.upwards:
                return _placed((x, y + before), origin, f"rotate(-90deg, origin: top + left, {body})")
            backing = _rectangle(shape.extent(), origin, "fill: white") + "; " if shape.backed else ""
            return backing + _placed((x - before, y), origin, body)


def _run(run: TextRun) -> str:
    text = f'text(style: "italic", {typst_string(run.text)})' if run.italic else typst_string(run.text)
    if run.level == "base":
        return f"#{text};#h(0.08em);" if run.italic else f"#{text};"
    return f"#{run.level}(typographic: false, size: 0.72em, {text});"
