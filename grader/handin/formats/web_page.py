"""HTML, whole or a fragment: what the text box of a learning management system saves."""

import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from grader.handin.formats.equations import from_mathml
from grader.handin.formats.tables import add_table
from grader.handin.formats.transcript import PICTURE, PLAIN, Doubt, Look, Transcript, check_markup, counted_as

_EMPTY = "area base br col embed hr img input link meta source track wbr".split()
_BLOCKS = "p div h1 h2 h3 h4 h5 h6 li dt dd pre blockquote section article caption hr ul ol".split()
_PICTURES = "img svg canvas object embed iframe video audio".split()
_UNSEEN = "title script style template noscript".split()
_ENDED_BY = {
    "li": ("li", "p"),
    "td": ("td", "th", "p"),
    "th": ("td", "th", "p"),
    "tr": ("tr", "td", "th", "p"),
    **dict.fromkeys(("p", "div", "table", "ol", "ul"), ("p",)),
}
"""The open elements that each tag ends, as their end tags may be left out."""
_USUAL_STYLE = {
    "sup": "vertical-align:super",
    "sub": "vertical-align:sub",
    "pre": "white-space:pre",
    **dict.fromkeys(("s", "strike", "del"), "text-decoration:line-through"),
    **dict.fromkeys(("b", "strong"), "font-weight:bold"),
    **dict.fromkeys(("i", "em"), "font-style:italic"),
}
_COUNTING = {"decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_COUNTING |= {"lower-roman": "i", "upper-roman": "I"}
_DEEPEST = 200
_EMBEDDED = re.compile(r"(?<=;base64,)[\w+/=]+")
_SPACE = re.compile(r"[ \t\r\n\f]+")


def read_web_page(html: str) -> Transcript:
    html = _EMBEDDED.sub("", html)
    check_markup(len(html), html.count("<"))
    parser, page = _Parser(), Transcript()
    # Closing the parser would guess at an unfinished tag, which can take hours.
    parser.feed(f"{html}<br>")
    if parser.rawdata:
        raise ValueError("A tag or a comment never ends.")
    root = parser.open[0]
    # Canvas heads the text with the page's title: the assignment and the student.
    if (heading := root.find(".//body/h1")) is not None and heading.text == root.findtext(".//title"):
        heading.text = ""
    _Reader("".join(style.text or "" for style in root.iter("style"))).read(root, page, PLAIN, False)
    page.close_line()
    return page


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open[-1].tag in _ENDED_BY.get(tag, ()):
            self.open.pop()
        if len(self.open) > _DEEPEST:
            raise RecursionError
        node = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in _EMPTY:
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if depths := [depth for depth, node in enumerate(self.open) if node.tag == tag]:
            del self.open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        parent = self.open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


class _Reader:
    def __init__(self, css: str) -> None:
        rules = (rule.rpartition("{") for rule in css.split("}"))
        self._rules = {name.strip(): body for names, _, body in rules for name in names.split(",")}
        self._has_own_counters = "counter(" in css

    def read(self, node: Element, page: Transcript, outer: Look, keeps_spaces: bool) -> None:
        style = self._style(node)
        look = _look(style, outer)
        if node.tag in _UNSEEN or style.get("display") == "none" or "hidden" in node.attrib:
            return
        if outer.shift and style.get("vertical-align") in ("super", "sub"):
            page.doubts.add(Doubt.EQUATION)  # a power of a power
        if node.tag in _BLOCKS:
            page.close_line()
            indent = re.match(r"(\d{1,3})px", style.get("padding-left") or style.get("margin-left", ""))
            page.add(" " * (int(indent[1]) // 10 if indent else 0))
        match node.tag:
            case "br":
                page.end_line()
            case "math":
                page.add(from_mathml(node, page.doubts), look)
            case "img" if latex := node.get("data-equation-content"):  # Canvas's equation editor
                page.add(_SPACE.sub(" ", latex), look)
            case "img" if "texrender" in node.get("class", ""):  # Moodle's TeX filter
                page.add(_SPACE.sub(" ", node.get("alt") or PICTURE), look)
            case "table":
                for caption in node.findall("caption"):
                    self.read(caption, page, look, keeps_spaces)
                rows = node.findall("thead/tr") + node.findall("tr") + node.findall("tbody/tr")
                rows += node.findall("tfoot/tr")
                add_table(
                    page,
                    [[self._cell(cell, page, _look(self._style(row), look)) for cell in row] for row in rows],
                )
            case "ol" | "ul":
                self._list(node, page, look, style)
            case "input" | "select" | "textarea":
                page.doubts.add(Doubt.BOX)
            case tag if tag in _PICTURES:
                page.add(PICTURE)
            case _:
                if style.get("position") in ("absolute", "fixed", "relative") and "top" in style:
                    page.doubts.add(Doubt.ORDER)
                spaces = style.get("white-space", "pre" if keeps_spaces else "")
                self._children(node, page, look, spaces.startswith(("pre", "break")))
        if node.tag in _BLOCKS:
            page.close_line()

    def _children(self, node: Element, page: Transcript, look: Look, keeps_spaces: bool) -> None:
        _add(node.text, page, look, keeps_spaces)
        for child in node:
            self.read(child, page, look, keeps_spaces)
            _add(child.tail, page, look, keeps_spaces)

    def _style(self, node: Element) -> dict[str, str]:
        classes = [self._rules.get(f".{name}", "") for name in node.get("class", "").split()]
        css = ";".join([_USUAL_STYLE.get(node.tag, ""), *classes, node.get("style", "")])
        settings = (setting.partition(":") for setting in css.lower().split(";"))
        return {name.strip(): value.strip() for name, _, value in settings}

    def _cell(self, node: Element, page: Transcript, look: Look) -> Transcript:
        cell = page.inner()
        self._children(node, cell, _look(self._style(node), look), False)
        cell.close_line()
        return cell

    def _list(self, node: Element, page: Transcript, look: Look, style: dict[str, str]) -> None:
        named = style.get("list-style-type") or style.get("list-style")
        counting = _COUNTING.get(named, named) if named else node.get("type", "1")
        is_counted = node.tag == "ol"
        count = int(node.get("start") or 1) - 1
        for item in node:
            lines, marker = self._cell(item if item.tag == "li" else _around(item), page, look).lines, ""
            # An editor indents a list by putting it in an item that shows no number.
            if is_counted and item.tag == "li" and self._style(item).get("list-style-type") != "none":
                count = int(item.get("value") or count + 1)
                number = counted_as(counting, count)
                if number is None or self._has_own_counters or "reversed" in node.attrib:
                    page.doubts.add(Doubt.NUMBERING)
                marker = f"{number}. " if number else ""
            first, *rest = lines or [""]
            page.lines += [marker + first, *(f"  {line}" for line in rest)]
        if any(text and text.strip() for text in [node.text, *(item.tail for item in node)]):
            page.doubts.add(Doubt.ORDER)


def _around(node: Element) -> Element:
    item = Element("li")
    item.append(node)
    return item


def _look(style: dict[str, str], outer: Look) -> Look:
    decoration = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    look = Look(
        shift=outer.shift,
        is_bold=outer.is_bold or style.get("font-weight") in ("bold", "700"),
        is_italic=outer.is_italic or style.get("font-style") == "italic",
        is_withdrawn=outer.is_withdrawn or "line-through" in decoration,
    )
    height = style.get("vertical-align")
    return replace(look, shift="^" if height == "super" else "_") if height in ("super", "sub") else look


def _add(text: str | None, page: Transcript, look: Look, keeps_spaces: bool) -> None:
    if not keeps_spaces:
        text = _SPACE.sub(" ", text or "")
        page.add(text if page.is_in_line else text.lstrip(" "), look)
        return
    for number, line in enumerate((text or "").split("\n")):
        if number:
            page.end_line()
        page.add(line.rstrip("\r"), look)
