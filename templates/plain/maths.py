"""TeX formulas as text. They are read into atoms, which are then spaced by their roles, as TeX does."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, lru_cache

from templates.documents.reuse import ByShape
from templates.plain import symbols
from templates.plain.blocks import Block, beside, fenced, grid, stacked
from templates.plain.symbols import Role

_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\.|.", re.DOTALL)
_STYLE = re.compile(r"\\(math[a-z]+|boldsymbol|bm|boxed|underline|underbrace|overbrace)")
_WORDS = re.compile(r"\\(text(rm|bf|it|tt|sf|normal)?|mbox|operatorname)")
_VALUES = ("ordinary", "closing", "fraction")
_STARTS = ("ordinary", "opening", "fraction", "function")


class MathsStyle(IntEnum):
    TYPED = 0
    """One line, with x_1 and x^2 as a student would type them."""
    LINE = 1
    """One line, with x₁ and x²."""
    INLINE = 2
    """A matrix takes a line for each row."""
    DISPLAYED = 3
    """So does a fraction, unless it is a simple one."""


@dataclass(frozen=True)
class _Atom:
    block: Block
    role: Role = "ordinary"
    runs_on: bool = False
    """Whether a letter straight after it would seem to belong to it, as after x_1 or √2."""


@lru_cache(maxsize=1024)
def _atom(text: str, role: Role = "ordinary") -> _Atom:
    return _Atom(Block.of(text), role)


def _tight(text: str) -> str:
    """In brackets, unless it is plainly one thing: 0.5, x_1, ∂z, √2, P(A | B) or (a + b)."""
    outline, nested = text, 1
    while nested:
        outline, nested = re.subn(r"\([^()]*\)|\[[^][]*\]|‖[^‖]*‖", "\0", outline)
    one_thing = r"[\d.]+[⁰¹²³⁴-⁹]*|[∂√]?[^\W0-9][\w\u0300-\u036f']*\0?|√[\d.]+|√?\0[⁰¹²³⁴-⁹₀-₉]*|[∞*′]"
    may_be_a_product = re.fullmatch(r"[a-z](_\w+)?\0", outline)  # p(1 - p)
    return text if re.fullmatch(one_thing, outline) and not may_be_a_product else f"({text})"


class _Reader:
    """Reads any text: what is not well-formed TeX is shown as nearly as it can be."""

    def __init__(self, tex: str) -> None:
        self._tokens = _TOKEN.findall(tex)[::-1]

    def _peek(self) -> str:
        while self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()
        return str(self._tokens[-1]) if self._tokens else ""

    def _next(self) -> str:
        return str(self._tokens.pop()) if self._peek() else ""

    def _take(self, token: str) -> bool:
        return self._peek() == token and bool(self._next())

    def atoms(self, style: MathsStyle, until: tuple[str, ...] = ()) -> list[_Atom]:
        atoms: list[_Atom] = []
        while (token := self._peek()) and not (token in until or (until and token.startswith(r"\end{"))):
            if token in ("_", "^"):
                atoms.append(self._scripted(atoms.pop() if atoms else _atom(""), style))
            else:
                atoms += self._item(style)
        return atoms

    def _argument(self, style: MathsStyle) -> str:
        return str(_joined(self._item(min(style, MathsStyle.LINE))))

    def _words(self) -> str:
        """An argument as it stands, with its spaces."""
        if not self._take("{"):
            return self._next()
        words, depth = "", 1
        while self._tokens and (depth := depth + {"{": 1, "}": -1}.get(token := self._tokens.pop(), 0)):
            if token not in ("{", "}"):
                words += symbols.SPACES.get(token, token.removeprefix("\\"))
        return words

    def _scripted(self, base: _Atom, style: MathsStyle) -> _Atom:
        mark, script = self._next(), self._argument(style)
        if base.role == "fraction":
            base = _Atom(fenced("(", base.block, ")"))
        small = symbols.SCRIPTS[mark]
        squeezed = script.replace(" ", "")
        if style > MathsStyle.TYPED and set(squeezed) <= small.keys():
            text, runs_on = "".join(map(small.__getitem__, squeezed)), False
        else:
            text, runs_on = mark + (script if script.isalnum() else _tight(script)), True
        level = (0 if mark == "^" else len(base.block.lines) - 1) - base.block.base
        written = Block((text,), -level) if level <= 0 else Block(("",) * level + (text,))
        return _Atom(beside(base.block, written), base.role, runs_on)

    def _item(self, style: MathsStyle) -> list[_Atom]:
        token = self._next()
        if token == "{":
            inside = self.atoms(style, ("}",))
            self._take("}")
            return [_atom(",")] if inside == [_atom(",", "comma")] else inside or [_atom("")]
        if token in symbols.SYMBOLS:
            return [_atom(*symbols.SYMBOLS[token])]
        if token in symbols.SPACES or token in ("&", r"\\"):
            return [_atom(symbols.SPACES.get(token, " "), "space")]
        if token in symbols.UNSEEN or token == "}" or token.startswith(r"\end{"):
            return []
        if token.startswith(r"\begin{"):
            return [self._environment(token[7:-1].rstrip("*"), style)]
        if len(token) > 2:
            return self._command(token, style)
        return [_atom(token[-1:])]

    def _command(self, command: str, style: MathsStyle) -> list[_Atom]:
        if command in (r"\frac", r"\dfrac", r"\tfrac"):
            return [_fraction(self._argument(style), self._argument(style), style)]
        if command == r"\binom":
            return [_atom(f"C({self._argument(style)}, {self._argument(style)})")]
        if command == r"\sqrt":
            return [self._root(style)]
        if command == r"\left":
            return self._bracketed(style)
        if command == r"\not":
            sign = self._argument(style)
            struck = unicodedata.normalize("NFC", sign + "\u0338")
            return [_atom(struck if len(struck) == 1 else f"not {sign}", "relation")]
        if command in symbols.ACCENTS:
            letters = self._argument(style)
            return [_atom(unicodedata.normalize("NFC", letters[:1] + symbols.ACCENTS[command] + letters[1:]))]
        if command == r"\operatorname":
            self._take("*")
            return [_atom(self._words(), "function")]
        if _WORDS.fullmatch(command):
            return [_atom(self._words())]
        if command == r"\mathbb":
            return [_atom(self._argument(style).translate(symbols.DOUBLE_STRUCK))]
        if _STYLE.fullmatch(command):
            return self._item(style)
        # \log, \max and the like. Any other command is at least named.
        return [_atom(command[1:], "function")]

    def _root(self, style: MathsStyle) -> _Atom:
        degree = ""
        if self._take("["):
            degree = str(_joined(self.atoms(MathsStyle.LINE, ("]",))))
            self._take("]")
        raised = "".join(symbols.SCRIPTS["^"].get(letter, letter) for letter in degree)
        return _Atom(Block.of(f"{raised}√{_tight(self._argument(style))}"), runs_on=True)

    def _bracketed(self, style: MathsStyle) -> list[_Atom]:
        def bracket() -> str:
            return symbols.SYMBOLS.get(self._next(), ("",))[0]

        opening, inside = bracket(), self.atoms(style, (r"\right",))
        closing = bracket() if self._take(r"\right") else ""
        if any(atom.block.is_tall for atom in inside):
            return [_Atom(fenced(opening, _joined(inside), closing))]
        return [_atom(opening, "opening"), *inside, _atom(closing, "closing")]

    def _environment(self, name: str, style: MathsStyle) -> _Atom:
        aligns = re.sub("[^lcr]", "", self._words()) if name == "array" else ""
        rows = self._rows(min(style, MathsStyle.LINE))
        opening, closing = symbols.BRACKETS.get(name, ("", ""))
        is_table = name.endswith("matrix") or name == "array"
        if style < MathsStyle.INLINE:
            lines = ((", " if is_table else " ").join(filter(None, row)) for row in rows)
            return _atom(opening + "; ".join(lines) + ("}" if name == "cases" else closing))
        if is_table or name == "cases":
            return _Atom(fenced(opening, grid(rows, aligns or ("r" if is_table else "l")), closing))
        return _Atom(grid(rows, "rl", " "))

    def _rows(self, style: MathsStyle) -> list[list[str]]:
        rows: list[list[str]] = [[]]
        while True:
            rows[-1].append(str(_joined(self.atoms(style, ("&", r"\\")))))
            if self._take(r"\\"):
                rows.append([])
            elif not self._take("&"):
                self._next()
                return [row for row in rows if any(row)]


def _fraction(above: str, below: str, style: MathsStyle) -> _Atom:
    if style == MathsStyle.DISPLAYED and not (above + below).isdigit():
        return _Atom(stacked(above, below))
    top = above if re.fullmatch(r"-?[\w.]+", above) else _tight(above)
    return _atom(f"{top}/{_tight(below)}", "fraction")


def _settled(atoms: Sequence[_Atom]) -> Iterator[_Atom]:
    """The atoms, with the roles that their neighbours give them."""
    later = iter([*(atom for atom in atoms if atom.role != "space"), _atom("", "closing")][1:])
    before: Role = "opening"
    for atom in atoms:
        if atom.role == "space":
            yield atom
            continue
        after = next(later)
        if atom.role == "bar":
            atom = replace(atom, role="closing" if before in _VALUES else "opening")
        elif atom.role == "operator" and before not in _VALUES:
            atom = replace(atom, role="sign")
        elif atom.role == "fraction" and (
            before in (*_VALUES, "function") or after.role in _STARTS or str(after.block) == "/"
        ):
            atom = _Atom(fenced("(", atom.block, ")"))
        yield atom
        before = atom.role


def _is_spaced(before: _Atom, after: _Atom) -> bool:
    roles = before.role, after.role
    if roles == ("relation", "relation"):
        return False
    if "relation" in roles or "operator" in roles or before.role == "comma":
        return after.role != "closing"
    if after.role == "function":
        return before.role not in ("opening", "sign") and str(before.block) != "/"
    if before.role == "function":
        return after.role != "closing" and (before.runs_on or str(after.block)[:1] not in "([.,/")
    if after.block.is_tall or before.block.is_tall:
        return after.role in _STARTS and before.role != "opening" and str(after.block) != "."
    return before.runs_on and str(after.block)[:1].isalnum()


def _level(atom: _Atom) -> str:
    """Its text, where it is one line. That of \\text can bring spaces of its own."""
    return "" if atom.block.is_tall else str(atom.block)


def _pieces(atoms: Sequence[_Atom]) -> Iterator[tuple[str, _Atom]]:
    """Each atom, after the space that goes before it."""
    before, space = None, ""
    for atom in _settled(atoms):
        if atom.role == "space":
            space = max(space, str(atom.block))
            continue
        if before is None or " " in _level(before)[-1:] + _level(atom)[:1]:
            space = ""
        elif _is_spaced(before, atom):
            space = space or " "
        yield space, atom
        before, space = atom, ""


def _joined(atoms: Sequence[_Atom]) -> Block:
    if len(atoms) == 1 and atoms[0].role == "ordinary":
        return atoms[0].block
    return beside(*(item for space, atom in _pieces(atoms) for item in (space, atom.block)))


def on_one_line(formulas: Sequence[str], style: MathsStyle) -> list[str]:
    r"""
    >>> on_one_line([r"-\frac{1}{4} \log_2 \frac{1}{4} + w_{1}^2"], MathsStyle.LINE)
    ['-(1/4) log₂(1/4) + w₁²']
    """
    return _line_writer(style)(formulas)


@cache
def _line_writer(style: MathsStyle) -> ByShape:
    return ByShape(lambda formulas: [str(_joined(_Reader(tex).atoms(style))).strip() for tex in formulas])


def in_pieces(tex: str, style: MathsStyle, width: int) -> list[Block]:
    """The formula, cut where a line may break: before an equals sign, or else wherever it has to."""
    pieces = list(_pieces(_Reader(tex).atoms(style)))
    return list(_cut(pieces, width, 0)) if pieces else []


def _cut(pieces: Sequence[tuple[str, _Atom]], width: int, need: int) -> Iterator[Block]:
    whole = beside(*[item for space, atom in pieces for item in (space, atom.block)][1:])
    if whole.width <= width or need > 3:
        yield whole
        return
    start = depth = 0
    for position, (space, atom) in enumerate(pieces):
        places = (len(space) > 1, atom.role == "relation", str(atom.block) in ("+", "-", "×"))
        if position and space and (need == 3 or (depth == 0 and places[need])):
            yield from _cut(pieces[start:position], width, need + 1)
            start = position
        depth += (atom.role == "opening") - (atom.role == "closing")
    yield from _cut(pieces[start:], width, need + 1)
