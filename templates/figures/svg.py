"""Shapes as SVG."""

from collections.abc import Iterable, Sequence
from html import escape

from templates.figures.lettering import SMALL
from templates.figures.shapes import Box, Inscription, Line, Point, Polygon, Shape

_FONTS = "Charter,Cambria,Times New Roman,serif"
_DROP = {"base": 0, "sub": 0.22, "super": -0.36}


def write_svg(shapes: Iterable[Shape], frame: tuple[float, float, float, float], alt: str) -> str:
    left, top, width, height = map(_number, frame)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="{left} {top} {width} {height}" font-family="{_FONTS}" stroke-width="0.7" '
        'overflow="visible" role="img">'
        f"<title>{escape(alt)}</title>\n"
        # The white ground keeps it legible in a viewer with a dark theme.
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#fff"/>\n'
        + "\n".join(map(_shape, shapes))
        + "\n</svg>\n"
    )


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _grey(percent: int) -> str:
    return "#" + f"{255 * percent // 100:02x}" * 3


def _rectangle(extent: Sequence[Point], style: str) -> str:
    (left, top), (right, bottom) = extent
    size = f'width="{_number(right - left)}" height="{_number(bottom - top)}"'
    return f'<rect x="{_number(left)}" y="{_number(top)}" {size} {style}/>'


def _shape(shape: Shape) -> str:
    match shape:
        case Line(points, curved, width, grey, dash):
            path = f"M{_points(points[:1])}{'C' if curved else 'L'}{_points(points[1:])}"
            dashes = f' stroke-dasharray="{" ".join(map(_number, dash))}"' if dash else ""
            return f'<path d="{path}" fill="none" stroke="{_grey(grey)}" stroke-width="{width}"{dashes}/>'
        case Polygon(points, fill):
            return f'<polygon points="{_points(points)}" fill="{_grey(fill)}" stroke="#000"/>'
        case Box(radius=radius, fill=fill):
            return _rectangle(shape.extent(), f'rx="{_number(radius)}" fill="{_grey(fill)}" stroke="#000"')
        case Inscription():
            return (_rectangle(shape.extent(), 'fill="#fff"') if shape.backed else "") + _text(shape)


def _text(label: Inscription) -> str:
    x, y = map(_number, label.baseline)
    spans, drop = "", 0.0
    for run in label.text.runs:
        style = ' font-style="italic"' if run.italic else ""
        if run.text.startswith("′"):  # Most fonts' prime is easily lost against an italic letter.
            style += ' dx="1.5" font-weight="bold"'
        if run.level != "base":
            style += f' font-size="{_number(label.size * SMALL)}"'
        if _DROP[run.level] != drop:
            style += f' dy="{_number((_DROP[run.level] - drop) * label.size)}"'
            drop = _DROP[run.level]
        spans += f"<tspan{style}>{escape(run.text)}</tspan>" if style else escape(run.text)
    turn = f' transform="rotate(-90 {x} {y})"' if label.upwards else ""
    return f'<text x="{x}" y="{y}" font-size="{label.size}" text-anchor="{label.anchor}"{turn}>{spans}</text>'
