"""Word's equations (OMML) and MathML as LaTeX, which the grammar of answers reads."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from grader.handin.formats.transcript import UNKNOWN, Doubt

_HATS = ("\N{COMBINING CIRCUMFLEX ACCENT}", "^", "ˆ")
_UNSEEN = dict.fromkeys(map(ord, "\N{FUNCTION APPLICATION}\N{ZERO WIDTH SPACE}"), " ")

_OMML = {
    "sSup": ("{}^{{{}}}", "e", "sup"),
    "sSub": ("{}_{{{}}}", "e", "sub"),
    "sSubSup": ("{}_{{{}}}^{{{}}}", "e", "sub", "sup"),
    "func": (" {} {}", "fName", "e"),
}
_OMML_GROUPS = "e num den sup sub deg fName r box borderBox ins moveTo".split()
_OMML_UNSEEN = "del moveFrom bookmarkStart bookmarkEnd proofErr lastRenderedPageBreak".split()

_MATHML = {
    ("msup", 2): "{0}^{{{1}}}",
    ("msub", 2): "{0}_{{{1}}}",
    ("msubsup", 3): "{0}_{{{1}}}^{{{2}}}",
    ("mroot", 2): r"\sqrt[{1}]{{{0}}}",
}


def from_omml(node: Element, doubts: set[Doubt]) -> str:
    def inside(name: str) -> list[str]:
        return [from_omml(child, doubts) for child in node.findall(name)]

    def one(name: str) -> str:
        return "".join(inside(name))

    def setting(name: str, default: str) -> str:
        found = node.find(f"{node.tag}Pr/{name}")
        return default if found is None else found.get("val", "on")

    match node.tag:
        case "t":
            return (node.text or "").translate(_UNSEEN)
        case "f" if setting("type", "bar") != "noBar":
            return rf"\frac{{{one('num')}}}{{{one('den')}}}"
        case "oMath" if whole := one("*"):  # One is empty if a converter could not translate it.
            return whole
        case "rad":
            degree = one("deg")
            return rf"\sqrt[{degree}]{{{one('e')}}}" if degree else rf"\sqrt{{{one('e')}}}"
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(inside("e")) + setting("endChr", ")")
        case "m":
            return _matrix(
                [from_omml(cell, doubts) for cell in row.findall("e")] for row in node.findall("mr")
            )
        case "eqArr":
            return r" \\ ".join(inside("e")).replace("&", "")
        case "acc" if setting("chr", _HATS[0]) in _HATS:
            return rf"\hat{{{one('e')}}}"
        case tag if tag in _OMML:
            form, *names = _OMML[tag]
            return form.format(*map(one, names))
        case tag if tag.endswith("Pr") or tag in _OMML_UNSEEN:
            if any("strike" in each.tag and each.get("val") not in ("0", "off", "false") for each in node):
                doubts.add(Doubt.COVERED)
            return ""
        case tag if tag in _OMML_GROUPS:
            return one("*")
    doubts.add(Doubt.EQUATION)
    return UNKNOWN + one("*")


def from_mathml(node: Element, doubts: set[Doubt]) -> str:
    if node.tag.startswith("annotation"):
        return ""
    if node.tag == "mtable":
        return _matrix([from_mathml(cell, doubts) for cell in row] for row in node)
    inside = [from_mathml(child, doubts) for child in node]
    match node.tag:
        case "mi" | "mn" | "mo" | "mtext":
            text = (node.text or "").translate(_UNSEEN)
            return f" {text} " if node.tag == "mi" and len(text) > 1 else text
        case "mspace":
            return " "
        case "mfrac" if len(inside) == 2 and "linethickness" not in node.attrib:
            return rf"\frac{{{inside[0]}}}{{{inside[1]}}}"
        case "msqrt":
            return rf"\sqrt{{{''.join(inside)}}}"
        case "mover" if len(inside) == 2 and inside[1] in _HATS:
            return rf"\hat{{{inside[0]}}}"
        case tag if (tag, len(inside)) in _MATHML:
            return _MATHML[tag, len(inside)].format(*inside)
        case "math" if any(inside):
            return "".join(inside)
        case "semantics" | "mrow" | "mstyle" | "mpadded" | "mtd":
            return "".join(inside)
    doubts.add(Doubt.EQUATION)
    return UNKNOWN + "".join(inside)


def _matrix(rows: Iterable[list[str]]) -> str:
    return r"\begin{matrix}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{matrix}"
