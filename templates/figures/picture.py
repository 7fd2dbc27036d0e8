"""An instructor's own picture, from a PNG, JPEG or SVG file.

Only its pixels are passed on, under a name made from them. So no script can run, and neither the file's name
nor its metadata can give an answer away.
"""

import hashlib
from base64 import b64encode
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.errors import WorkingsError
from templates.figures.typst import typst_string

LARGEST_FILE = 5_000_000
MOST_PIXELS = 50_000_000
TEXT_WIDTH = 470
"""In points, as is the room that a picture gets unless its width is given."""
_ROOM = (340, 240)
_LONGEST_SIDE = 1600
_PIXELS_PER_POINT = 4


class BadPicture(WorkingsError):
    """The message is a clause, to follow the place where the picture is named."""


@dataclass(frozen=True)
class _Pixels:
    content: bytes = field(repr=False)
    format: str
    size: tuple[float, float]
    """As large as it is meant to be, in points."""
    outlines: str = field(default="", repr=False)
    """The SVG, if it was one. A PDF takes the shapes from it."""


@dataclass(frozen=True)
class Picture:
    """It has the methods of a drawn `Figure`."""

    source: Path
    alt: str
    share: float | None
    """Of the width of the text, where the instructor gave one."""
    _pixels: _Pixels

    @property
    def content(self) -> bytes:
        return self._pixels.content

    @cached_property
    def frame(self) -> tuple[float, float, float, float]:
        width, height = self._pixels.size
        scale = min(1, _ROOM[0] / width, _ROOM[1] / height)
        scale = self.share * TEXT_WIDTH / width if self.share else scale
        return 0, 0, width * scale, height * scale

    @cached_property
    def name(self) -> str:
        digest = hashlib.sha256(self.content + repr((self.alt, self.share)).encode()).hexdigest()
        return f"picture-{digest[:10]}.{'png' if self._pixels.format == 'png' else 'jpg'}"

    @cached_property
    def _address(self) -> str:
        return f"data:image/{self._pixels.format};base64,{b64encode(self.content).decode()}"

    def html(self) -> str:
        size = f'width="{round(self.frame[2] * 1.4)}" style="max-width:100%;height:auto"'
        return f'<img src="{self._address}" alt="{escape(self.alt)}" {size}>'

    def tikz(self) -> str:
        return rf"\includegraphics[width={self.frame[2]:.1f}bp]{{{self.name}}}"

    def typst(self) -> str:
        _, _, width, height = self.frame
        # Typst is given no files, and an SVG is the one picture that it takes as text.
        svg = self._pixels.outlines or (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
            f'<image href="{self._address}" width="{width}" height="{height}"/></svg>'
        )
        settings = (
            f'format: "svg", width: {width:.1f}pt, height: {height:.1f}pt, alt: {typst_string(self.alt)}'
        )
        return f"#box(width: {width:.1f}pt, image(bytes({typst_string(svg)}), {settings}));"


def read_picture(path: Path, alt: str, share: float | None = None) -> Picture:
    found = path.stat()
    if found.st_size > LARGEST_FILE:
        raise BadPicture(
            f"the picture {path.name} has {found.st_size / 1e6:.1f} MB, and the most is "
            f"{LARGEST_FILE // 10**6} MB. Save it at a smaller size"
        )
    return Picture(path, alt, share, _pixels(path, (found.st_mtime_ns, found.st_size)))


@lru_cache(maxsize=256)
def _pixels(path: Path, _edition: object) -> _Pixels:
    return _from_svg(path) if path.suffix.lower() == ".svg" else _from_raster(path)


def _from_raster(path: Path) -> _Pixels:
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=["PNG", "JPEG"]) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            format, upright = "png" if opened.format == "PNG" else "jpeg", ImageOps.exif_transpose(opened)
            if upright.mode.startswith("I"):  # Sixteen bits of grey, which converting would cut off at eight.
                upright = upright.point(lambda grey: grey / 256).convert("L")
            # On white, since black lines on nothing vanish from a dark page.
            image = Image.new("RGB", upright.size, "white")
            image.paste(clear := upright.convert("RGBA"), mask=clear)
    except Image.DecompressionBombError:
        raise BadPicture(
            f"the picture {path.name} has over {MOST_PIXELS // 10**6} million pixels. Save it smaller"
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise BadPicture(f"{path.name} is not a whole PNG, JPEG or SVG picture. Save it as one") from None
    size = 0.75 * image.width, 0.75 * image.height
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.save(saved := BytesIO(), format, quality=88)
    return _Pixels(saved.getvalue(), format, size)


def _from_svg(path: Path) -> _Pixels:
    import typst
    from PIL import Image

    svg = path.read_text(encoding="utf-8-sig", errors="replace")
    source = f"""
        #set page(width: auto, height: auto, margin: 0pt, fill: white)
        #let drawn = image.with(bytes({typst_string(svg)}), format: "svg")
        #context {{
          let (width, height) = measure(drawn())
          let scale = calc.min(1, {_LONGEST_SIDE / _PIXELS_PER_POINT}pt / calc.max(width, height))
          drawn(width: width * scale, height: height * scale)
        }}"""
    try:
        with TemporaryDirectory() as empty:  # So that a link in it can reach no file.
            Path(page := f"{empty}/page.typ").write_text(source, encoding="utf-8")
            png = typst.compile(page, root=empty, format="png", ppi=72 * _PIXELS_PER_POINT)
    except typst.TypstError as error:
        raise BadPicture(
            f"the picture {path.name} cannot be drawn ({error.message}). "
            "Save it as a plain SVG that links to no other file, or as a PNG"
        ) from None
    with Image.open(BytesIO(png)) as image:
        return _Pixels(png, "png", (image.width / _PIXELS_PER_POINT, image.height / _PIXELS_PER_POINT), svg)
