"""A .docx file, as it reads with its tracked changes accepted. ECMA-376, part 1, has the format."""

import re
from collections.abc import Iterator
from typing import Literal
from xml.etree.ElementTree import Element

from grader.handin.formats.equations import from_omml
from grader.handin.formats.tables import add_table
from grader.handin.formats.transcript import PICTURE, UNKNOWN, Doubt, Look, Transcript, bullet, counted_as
from grader.handin.formats.zipped import ZippedXml

BODY = re.compile(r"word/document\d*\.xml")

_MARGIN = re.compile(r"word/(header|footer)\d*\.xml")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_ARROWS = ("F0E0", "F0E8")
"""What AutoCorrect makes of --> and ==>, in Wingdings."""
_COUNTING = {"decimal": "1", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_SHIFTS: dict[str, Literal["^", "_"]] = {"superscript": "^", "subscript": "_"}
_TWIPS_IN_A_SPACE = 180
_DEEPEST_STYLE = 20

_Settings = dict[str, Element]


def read_word(file: ZippedXml) -> Transcript:
    reader, page, margins = _Reader(file), Transcript(), Transcript()
    for name in sorted(file.names):
        if BODY.fullmatch(name) or _MARGIN.fullmatch(name):
            reader.read(file.tree(name), page if BODY.fullmatch(name) else margins, {})
    page.close_line()
    page.margins = margins.lines
    return page


def _value(node: Element | None, path: str = ".", default: str = "") -> str:
    found = None if node is None else node.find(path)
    return default if found is None else found.get("val", "on")


def _look(settings: _Settings) -> Look:
    def is_on(name: str) -> bool:
        return _value(settings.get(name)) not in ("", "0", "false", "off")

    height = _value(settings.get("position"), default="0")
    moved = "" if re.fullmatch(r"-?[0-3]", height) else "subscript" if "-" in height else "superscript"
    return Look(
        shift=_SHIFTS.get(moved or _value(settings.get("vertAlign"))) or "",
        is_bold=is_on("b"),
        is_italic=is_on("i"),
        is_withdrawn=any(map(is_on, ("strike", "dstrike", "vanish"))),
    )


def _within(node: Element, tag: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which content controls may wrap."""
    for child in node:
        yield from [child] if child.tag == tag else _within(child, tag)


class _Reader:
    def __init__(self, file: ZippedXml) -> None:
        self._styles = {style.get("styleId"): style for style in file.tree("word/styles.xml").iter("style")}
        self._lists = _Lists(file.tree("word/numbering.xml"))

    def read(self, node: Element, page: Transcript, inherited: _Settings) -> None:
        """`inherited` is how the text of the paragraph or run around `node` is set."""
        match node.tag:
            case "p":
                self._paragraph(node, page)
            case "r":
                own = self._settings(node, "rPr", _value(node, "rPr/rStyle"))
                self._children(node, page, inherited | own)
            case "t":
                is_symbol = "rFonts" in inherited and inherited["rFonts"].get("ascii") == "Symbol"
                text = (node.text or "").replace("\n", " ")
                page.add(re.sub("[A-Za-z]", UNKNOWN, text) if is_symbol else text, _look(inherited))
            case "sym":
                page.add("→" if node.get("char") in _ARROWS else UNKNOWN, _look(inherited))
            case "br" | "cr":
                page.end_line()
            case "oMath":
                page.add(from_omml(node, page.doubts))
            case "oMathPara":
                for equation in node.findall("oMath"):
                    page.close_line()
                    self.read(equation, page, inherited)
                page.close_line()
            case "tbl":
                rows = [row for row in _within(node, "tr") if row.find("trPr/del") is None]
                add_table(page, [[self._cell(cell, page) for cell in _within(row, "tc")] for row in rows])
            case "drawing" | "pict" | "object" | "contentPart":
                self._drawing(node, page)
            case "footnoteReference" | "endnoteReference" | "commentReference" | "altChunk":
                page.doubts.add(Doubt.NOTES)
            case "instrText" | "fldSimple" if (node.text or node.get("instr", "")).split()[:1] == ["EQ"]:
                page.doubts.add(Doubt.EQUATION)
            case "del" | "moveFrom" | "Fallback" | "pPr" | "rPr":
                pass
            case tag if tag in _CHARACTERS:
                page.add(_CHARACTERS[tag], _look(inherited))
            case _ if node.find("sdtPr/showingPlcHdr") is None:
                self._children(node, page, inherited)

    def _children(self, node: Element, page: Transcript, inherited: _Settings) -> None:
        for child in node:
            self.read(child, page, inherited)

    def _settings(self, node: Element, path: str, style: str) -> _Settings:
        """The settings under `path`, from a node's style, that style's ancestors, and the node itself."""
        sources = [node]
        while style in self._styles and len(sources) < _DEEPEST_STYLE:
            sources.append(self._styles[style])
            style = _value(sources[-1], "basedOn")
        return {setting.tag: setting for source in sources[::-1] for setting in source.findall(f"{path}/*")}

    def _paragraph(self, node: Element, page: Transcript) -> None:
        style = _value(node, "pPr/pStyle")
        joins_the_next = any(node.find(f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
        numbering = self._settings(node, "pPr/numPr", style)
        number, level = (
            _value(numbering.get("numId"), default="0"),
            _value(numbering.get("ilvl"), default="0"),
        )
        if number != "0" and not joins_the_next:
            if (marker := self._lists.next_marker(number, int(level))) is None or page.is_in_line:
                page.doubts.add(Doubt.NUMBERING)
            page.add("  " * min(int(level), 8) + (marker or ""))
        elif (indent := node.find("pPr/ind")) is not None and not page.is_in_line:
            sides = (indent.get(side, "") for side in ("left", "start", "firstLine"))
            page.add(" " * min(sum(int(side) for side in sides if side.isdecimal()) // _TWIPS_IN_A_SPACE, 80))
        self._children(node, page, self._settings(node, "rPr", style))
        if not joins_the_next:
            page.end_line()

    def _cell(self, node: Element, page: Transcript) -> Transcript:
        cell = page.inner()
        self._children(node, cell, {})
        cell.close_line()
        return cell

    def _drawing(self, node: Element, page: Transcript) -> None:
        if box := [
            line for each in node.findall(".//txbxContent")[:1] for line in self._cell(each, page).lines
        ]:
            page.doubts.add(Doubt.BOX)
            page.lines += box
        elif not any(shape.get("hr") for shape in node):  # a horizontal rule
            page.add(PICTURE)


class _Lists:
    """Automatic numbers, which are not in the text. Lists with one abstract definition count together."""

    def __init__(self, numbering: Element) -> None:
        self._abstract = {each.get("abstractNumId"): each for each in numbering.findall("abstractNum")}
        self._lists = {each.get("numId"): each for each in numbering.findall("num")}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next_marker(self, number: str, level: int) -> str | None:
        """What stands before a list's next item, or None if that is not certain."""
        own = self._lists.get(number, Element(""))
        abstract = _value(own, "abstractNumId")
        defined = [*self._abstract.get(abstract, Element("")).findall("lvl"), *own.findall("lvlOverride/lvl")]
        levels = {int(each.get("ilvl", 0)): each for each in defined}
        if level not in levels or any(levels[level].find(odd) is not None for odd in ("lvlRestart", "isLgl")):
            return None
        counts = self._counts.setdefault(abstract, {})
        start = _value(own, f"lvlOverride[@ilvl='{level}']/startOverride")
        if start and (number, level) not in self._begun:
            counts.pop(level, None)
        self._begun.add((number, level))
        first = int(start or _value(levels[level], "start", "0"))
        counts[level] = counts.get(level, first - 1) + 1
        for other, definition in levels.items():
            if other > level:
                counts.pop(other, None)
            else:
                counts.setdefault(other, int(_value(definition, "start", "0")))
        marker = _value(levels[level], "lvlText")[:100]
        if _value(levels[level], "numFmt") == "bullet":
            return bullet(marker)
        for digit in set(re.findall(r"%(\d)", marker)):
            style = _COUNTING.get(_value(levels.get(int(digit) - 1), "numFmt", "decimal"), "")
            if (count := counted_as(style, counts.get(int(digit) - 1, 1))) is None:
                return None
            marker = marker.replace(f"%{digit}", count)
        return marker and f"{marker} "
