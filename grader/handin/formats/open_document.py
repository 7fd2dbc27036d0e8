"""An .odt file, as it reads with its tracked changes accepted. OpenDocument 1.3, part 3, has the format."""

import re
from xml.etree.ElementTree import Element

from grader.errors import Unreadable
from grader.handin.formats.equations import from_mathml
from grader.handin.formats.tables import add_table
from grader.handin.formats.transcript import PICTURE, Doubt, Look, Transcript, bullet, counted_as
from grader.handin.formats.zipped import ZippedXml

_SHAPES = "frame custom-shape g line rect ellipse circle path polygon polyline connector control".split()
_WIDEST = 80
_DEEPEST_STYLE = 20
_SPACES_IN = {"in": 8, "cm": 3.15, "mm": 0.315, "pt": 1 / 9}


def read_open_document(file: ZippedXml) -> Transcript:
    content, styles = file.tree("content.xml"), file.tree("styles.xml")
    reader, page, margins = _Reader(file, styles, content), Transcript(), Transcript()
    if (body := content.find("body/text")) is None:
        raise Unreadable("is a spreadsheet, a drawing or slides, not a text document")
    reader.read(body, page, {})
    for margin in styles.findall("master-styles/master-page"):
        reader.read(margin, margins, {})
    page.margins = margins.lines
    return page


def _look(settings: dict[str, str]) -> Look:
    height = settings.get("text-position", "0%").split()[0]
    return Look(
        shift="" if height == "0%" else "_" if height.startswith(("sub", "-")) else "^",
        is_bold=settings.get("font-weight") == "bold",
        is_italic=settings.get("font-style") == "italic",
        is_withdrawn=settings.get("text-line-through-style", "none") != "none"
        or settings.get("display") == "none",
    )


class _Reader:
    def __init__(self, file: ZippedXml, *roots: Element) -> None:
        self._file = file
        self._styles = {style.get("name"): style for root in roots for style in root.iter("style")}
        self._lists = {style.get("name"): style for root in roots for style in root.iter("list-style")}
        self._numbered_headings = {
            level.get("level") for level in roots[0].iter("outline-level-style") if level.get("num-format")
        }
        self._deletions: set[str | None] = set()
        self._counts: dict[str, list[int]] = {}
        """Where each list stopped, by its id, and by its style for the last list of each."""

    def read(self, node: Element, page: Transcript, inherited: dict[str, str]) -> None:
        match node.tag:
            case "p" | "h":
                if node.tag == "h" and node.get("outline-level") in self._numbered_headings:
                    page.doubts.add(Doubt.NUMBERING)
                settings = self._settings(node)
                indent = re.fullmatch(r"([\d.]+)(in|cm|mm|pt)", settings.get("margin-left", ""))
                if indent and not page.is_in_line:
                    page.add(" " * min(round(float(indent[1]) * _SPACES_IN[indent[2]]), _WIDEST))
                self._text(node, page, settings)
                page.end_line()
            case "span":
                self._text(node, page, inherited | self._settings(node))
            case "s" | "tab":
                page.add("\t" if node.tag == "tab" else " " * min(int(node.get("c", 1)), _WIDEST))
            case "line-break":
                page.end_line()
            case "list":
                style = node.get("style-name", "")
                goes_on = node.get("continue-list") or (node.get("continue-numbering") == "true" and style)
                counts = self._counts.get(goes_on, []) if goes_on else []
                self._counts[style] = self._counts[node.get("id", "")] = counts
                self._list(node, page, style, counts, 0)
            case "table":
                rows = node.findall("table-header-rows/table-row") + node.findall("table-row")
                add_table(page, [[self._cell(cell, page) for cell in row] for row in rows])
                if any(cell.get("number-columns-repeated") for row in rows for cell in row):
                    page.doubts.add(Doubt.TABLE)
            case "note" | "annotation":
                page.doubts.add(Doubt.NOTES)
            case "change-start" if node.get("change-id") in self._deletions:
                # Deleted text is normally kept apart, but some programs leave it in its place.
                page.doubts.add(Doubt.COVERED)
            case "tracked-changes":
                self._deletions = {each.get("id") for each in node if each.find("deletion") is not None}
            case tag if tag in _SHAPES:
                self._shape(node, page)
            case tag if tag != "number":
                self._text(node, page, inherited)

    def _text(self, node: Element, page: Transcript, settings: dict[str, str]) -> None:
        look = _look(settings)
        page.add(re.sub(r"[ \n\t]+", " ", node.text or ""), look)
        for child in node:
            self.read(child, page, settings)
            page.add(re.sub(r"[ \n\t]+", " ", child.tail or ""), look)

    def _settings(self, node: Element) -> dict[str, str]:
        settings: dict[str, str] = {}
        name = node.get("style-name")
        for _ in range(_DEEPEST_STYLE):
            if name not in self._styles:
                break
            for properties in self._styles[name]:
                settings = properties.attrib | settings
            name = self._styles[name].get("parent-style-name")
        return settings

    def _list(self, node: Element, page: Transcript, style: str, counts: list[int], depth: int) -> None:
        style = node.get("style-name", style)
        levels = list(self._lists.get(style, ()))
        for item in node:
            first = int(levels[depth].get("start-value", 1)) if depth < len(levels) else 1
            if item.tag == "list-item" and len(item) and item[0].tag != "list":
                count = int(item.get("start-value", counts[depth] + 1 if depth < len(counts) else first))
                counts[depth:] = [1] * (depth - len(counts)) + [count]
                if (marker := _marker(levels, counts)) is None:
                    page.doubts.add(Doubt.NUMBERING)
                page.add("  " * depth + (marker or ""))
            elif item.tag == "list-item" and depth >= len(counts):
                counts.append(first)
            for child in item:
                if child.tag == "list":
                    self._list(child, page, style, counts, depth + 1)
                else:
                    self.read(child, page, {})

    def _cell(self, node: Element, page: Transcript) -> Transcript:
        cell = page.inner()
        self._text(node, cell, {})
        return cell

    def _shape(self, node: Element, page: Transcript) -> None:
        held = [each.get("href", "").removeprefix("./") for each in node.findall("object")]
        formulas = [self._file.tree(f"{name}/content.xml") for name in held] + node.findall("object/math")
        if formula := [each for each in formulas if each.tag == "math"]:
            page.add(from_mathml(formula[0], page.doubts))
        elif box := [text for each in node.iter("p") if (text := "".join(each.itertext()))]:
            page.doubts.add(Doubt.BOX)
            page.lines += box
        else:
            page.add(PICTURE)


def _marker(levels: list[Element], counts: list[int]) -> str | None:
    if len(counts) > len(levels):
        return None
    level = levels[len(counts) - 1]
    if not level.get("num-format"):
        return bullet(level.get("bullet-char", ""))
    numbers = [counted_as(each.get("num-format", ""), n) for each, n in zip(levels, counts, strict=False)]
    shown = range(len(counts))[-int(level.get("display-levels", 1)) :]
    if not all(numbers[depth] for depth in shown):
        return None
    joined = ".".join(f"%{depth + 1}%" for depth in shown)
    # LibreOffice adds a pattern of its own, which can say more than the standard's.
    marker = level.get("num-list-format", level.get("num-prefix", "") + joined + level.get("num-suffix", ""))
    for depth, number in enumerate(numbers, 1):
        marker = marker[:100].replace(f"%{depth}%", number or "")
    return f"{marker} "
