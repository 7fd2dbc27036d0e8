"""Reading a Bayesian network in the Bayesian Interchange Format, as bnlearn, pgmpy and aGrUM write it."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sympy import Rational

from grader.errors import WorkingsError, suggest
from grader.files import decode
from solutions.graphs import Cycle, Dag
from solutions.networks import Network, Variable

LARGEST_FILE = 10_000_000
MOST_VARIABLES = 2_000
MOST_ENTRIES = 1_000_000
_ROUNDING = Fraction(1, 1000)
_SIMPLE_DENOMINATOR = 20
_LONGEST_NAME = 60

# The format treats commas and bars as white space. A property's text is free, up to its semicolon.
_TOKEN = re.compile(
    r"""(?P<skip>[\s,|]+|//[^\n]*|/\*.*?\*/)
    |(?P<mark>[][{}();])|["“](?P<quoted>[^"“”\n]*)["”]
    |(?P<word>(?:[^][{}();\s,|"“”/]|/(?![/*]))++)|(?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_PROPERTY = re.compile(r'(?:"[^"\n]*"|[^;\n])*+;?')
_NUMBER = re.compile(r"[-+]?([0-9]{1,30}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][-+]?0?[0-9]{1,2})?")

Row: TypeAlias = tuple[Rational, ...]


class _Token(NamedTuple):
    text: str
    line: int
    is_mark: bool = False
    runs_on: bool = False
    """Whether only white space parts it from the token before."""


class _Fault(Exception):
    def __init__(self, at: _Token, message: str) -> None:
        super().__init__(f"line {at.line}: {message}")


@dataclass
class _Block:
    """A probability block. An entry is its first token, any parents' states, and its numbers."""

    child: _Token
    parents: list[_Token]
    entries: list[tuple[_Token, list[_Token], list[_Token]]] = field(default_factory=list)


def node_name(name: str) -> str:
    """A variable's name, unless students could not type it in a list or a formula."""
    if len(name) > _LONGEST_NAME or not re.fullmatch(r"\w([\w .+/-]*\w)?′*", name):
        raise ValueError(
            f"{name[:_LONGEST_NAME]!r} cannot name a variable. Use up to {_LONGEST_NAME} letters, digits "
            "and underscores, with only spaces or . + / - between them"
        )
    return name


def read_bif(path: Path) -> Network:
    """The network of a .bif or .bif.gz file."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise WorkingsError(f"{path} cannot be read: {error}.") from None
    if len(data) > LARGEST_FILE:
        raise WorkingsError(
            f"{path} holds over {LARGEST_FILE // 10**6} MB, which is too large for a network."
        )
    try:
        return _Parser(decode(data).replace("\r\n", "\n").replace("\r", "\n")).network()
    except _Fault as fault:
        raise WorkingsError(f"{path}, {fault}") from None


def _tokens(text: str) -> Iterator[_Token]:
    position, line, previous = 0, 1, ""
    enclosed = runs_on = False
    while found := _TOKEN.match(text, position):
        kind, position = str(found.lastgroup), found.end()
        token = _Token(found[kind], line, kind == "mark", runs_on)
        runs_on = token.text.isspace() and kind == "skip"
        if kind == "skip":
            line += token.text.count("\n")
        elif kind == "stray":
            raise _Fault(token, "a quotation mark or a comment is never closed.")
        elif found[0] == "property" and enclosed and (rest := _PROPERTY.match(text, position)):
            position = rest.end()
        else:
            # A statement starts here, unless the brace opens a list of states.
            enclosed = token.is_mark and (token.text == ";" or (token.text == "{" and previous != "]"))
            previous = token.text
            yield token
    yield _Token("", line - text.endswith("\n"), is_mark=True)


def _phrases(words: Sequence[_Token]) -> list[_Token]:
    """The names in a list as pgmpy writes it: parted by commas or a bar, with spaces and no quotes."""
    names: list[_Token] = []
    for word in words:
        if names and word.runs_on:
            names[-1] = names[-1]._replace(text=f"{names[-1].text} {word.text}")
        else:
            names.append(word)
    return names


def _names(words: list[_Token], count: int) -> list[_Token]:
    """A name for each word, unless it takes phrases to make that many."""
    return phrases if len(phrases := _phrases(words)) == count else words


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = _tokens(text)
        self.next = next(self.tokens)
        self.declared: dict[str, _Token] = {}
        self.states: dict[str, tuple[str, ...]] = {}
        self.blocks: dict[str, _Block] = {}
        self.rows: dict[tuple[str, ...], Row] = {}
        self.entries = 0

    def take(self) -> _Token:
        taken, self.next = self.next, next(self.tokens, self.next)
        return taken

    def unexpected(self, wanted: str) -> _Fault:
        found = repr(self.next.text[:40]) if self.next.text else "the end of the file"
        return _Fault(self.next, f"expected {wanted}, but found {found}.")

    def expect(self, *texts: str) -> _Token:
        if self.next.text.lower() not in texts:
            raise self.unexpected(" or ".join(map(repr, texts)))
        return self.take()

    def words(self, closer: str) -> list[_Token]:
        words = []
        while not self.next.is_mark:
            words.append(self.take())
        self.expect(closer)
        return words

    def network(self) -> Network:
        if self.next.text.startswith("<"):
            raise _Fault(
                self.next, "this is XML, such as XMLBIF or a web page. Save the network as plain BIF."
            )
        while self.next.text or not self.declared:
            keyword = self.expect("network", "variable", "probability").text.lower()
            {"network": self.heading, "variable": self.variable, "probability": self.probability}[keyword]()
        for block in self.blocks.values():
            for token in (block.child, *block.parents):
                if token.text not in self.states:
                    raise _Fault(
                        token, f"there is no variable {token.text!r}. {suggest(token.text, self.states)}"
                    )
        for name, token in self.declared.items():
            if name not in self.blocks:
                raise _Fault(token, f"{name} has no probability block.")
        self.refuse_cycles()
        return Network(tuple(self.tabled(self.blocks[name]) for name in self.states))

    def heading(self) -> None:
        self.words("{")
        self.expect("}")

    def variable(self) -> None:
        if self.next.is_mark:
            raise self.unexpected("the variable's name")
        name, *others = _phrases(self.words("{"))
        if others:
            raise _Fault(name, "a variable block declares one variable.")
        for text in ("type", "discrete", "["):
            self.expect(text)
        count = " ".join(word.text for word in self.words("]"))
        start = self.expect("{")
        listed = _names(self.words("}"), int(count) if re.fullmatch("[0-9]{1,7}", count) else 0)
        states = tuple(state.text for state in listed)
        self.expect(";")
        self.expect("}")
        try:
            node_name(name.text)
        except ValueError as error:
            raise _Fault(name, f"{error}.") from None
        if not all(state.strip() and state.isprintable() and len(state) <= _LONGEST_NAME for state in states):
            raise _Fault(start, f"a state's name is 1 to {_LONGEST_NAME} printable characters.")
        if count != str(len(states)) or not states:
            raise _Fault(start, f"{name.text} is said to have {count} states but lists {len(states)}.")
        if len(set(states)) < len(states):
            raise _Fault(start, f"{name.text} lists a state twice.")
        if name.text in self.states:
            raise _Fault(name, f"{name.text} was already declared on line {self.declared[name.text].line}.")
        if len(self.states) == MOST_VARIABLES:
            raise _Fault(name, f"a network can have at most {MOST_VARIABLES:,} variables.")
        self.declared[name.text], self.states[name.text] = name, states

    def probability(self) -> None:
        start = self.expect("(")
        names = self.words(")")
        if all(phrase.text in self.states for phrase in _phrases(names)):
            names = _phrases(names)
        if not names or len({name.text for name in names}) < len(names):
            raise _Fault(start, "a probability block names a variable and then its parents, each once.")
        child, *parents = names
        if earlier := self.blocks.get(child.text):
            raise _Fault(
                child, f"{child.text} already has a probability block, on line {earlier.child.line}."
            )
        self.blocks[child.text] = block = _Block(child, parents)
        self.expect("{")
        while (first := self.expect("(", "table", "default", "}")).text != "}":
            condition = _names(self.words(")"), len(parents)) if first.is_mark else []
            numbers = []
            while _NUMBER.fullmatch(self.next.text):
                numbers.append(self.take())
            if self.next.text != ";":
                last = numbers[-1] if numbers else first
                if self.next.is_mark and self.next.line > last.line:
                    raise _Fault(last, "a ';' is missing at the end of the row.")
                raise self.unexpected("a probability such as 0.25, or ';'")
            self.take()
            block.entries.append((first, condition, numbers))

    def refuse_cycles(self) -> None:
        edges = [(parent.text, name) for name, block in self.blocks.items() for parent in block.parents]
        try:
            Dag(edges)
        except Cycle as cycle:
            raise _Fault(self.blocks[cycle.nodes[-1]].child, f"{cycle}.") from None

    def tabled(self, block: _Block) -> Variable:
        name, parents = block.child.text, tuple(parent.text for parent in block.parents)
        width, height = len(self.states[name]), prod(len(self.states[parent]) for parent in parents)
        self.entries += width * height
        if self.entries > MOST_ENTRIES:
            raise _Fault(block.child, f"a network's tables can have at most {MOST_ENTRIES:,} entries.")
        conditions = list(product(*(self.states[parent] for parent in parents)))
        rows: dict[tuple[str, ...] | None, Row] = {}
        for first, condition, numbers in block.entries:
            is_table = first.text.lower() == "table"
            if len(numbers) != (wanted := width * height if is_table else width):
                raise _Fault(first, f"{name} needs {wanted} probabilities here, not {len(numbers)}.")
            given: Sequence[tuple[tuple[str, ...] | None, list[_Token]]]
            if is_table:
                # A whole table runs through the block's variables with the last one changing fastest.
                given = [(states, numbers[i::height]) for i, states in enumerate(conditions)]
            else:
                given = [(self.condition(first, condition, parents) if first.is_mark else None, numbers)]
            for states, row in given:
                if states in rows:
                    raise _Fault(first, f"this row of {name} was already given.")
                rows[states] = self.row(name, row)
        for states in conditions:
            if states not in rows and None not in rows:
                raise _Fault(
                    block.child, f"{name} has no row" + f" for ({', '.join(states)})" * bool(states) + "."
                )
        table = tuple(rows.get(states) or rows[None] for states in conditions)
        return Variable(name, self.states[name], parents, table)

    def condition(self, first: _Token, states: list[_Token], parents: tuple[str, ...]) -> tuple[str, ...]:
        if len(states) != len(parents):
            raise _Fault(first, f"a row needs one state for each parent ({', '.join(parents) or 'none'}).")
        for state, parent in zip(states, parents, strict=True):
            if state.text not in (known := self.states[parent]):
                raise _Fault(state, f"{parent} has no state {state.text!r}. {suggest(state.text, known)}")
        return tuple(state.text for state in states)

    def row(self, name: str, numbers: list[_Token]) -> Row:
        texts = tuple(number.text for number in numbers)
        if texts not in self.rows:
            try:
                self.rows[texts] = tuple(Rational(p.numerator, p.denominator) for p in unrounded(texts))
            except ValueError as error:
                raise _Fault(numbers[0], f"the probabilities of {name} {error}.") from None
        return self.rows[texts]


def unrounded(texts: Sequence[str]) -> list[Fraction]:
    """A row of decimals that sums to exactly 1, where rounding alone can have kept it from doing so.

    >>> [str(p) for row in (["0.3333333"] * 3, ["0.1234", "0.8765"]) for p in unrounded(row)]
    ['1/3', '1/3', '1/3', '617/5000', '4383/5000']
    """
    decimals = list(map(Decimal, texts))
    row = list(map(Fraction, decimals))
    if min(row) < 0:
        raise ValueError("include a negative number")
    gap = 1 - sum(row, Fraction(0))
    if not gap:
        return row
    places = max(2, *(-int(number.as_tuple().exponent) for number in decimals))
    simple = [p.limit_denominator(_SIMPLE_DENOMINATOR) for p in row]
    if sum(simple) == 1 and all(2 * abs(p - q) * 10**places <= 1 for p, q in zip(row, simple, strict=True)):
        return simple
    is_rounding = abs(gap) <= _ROUNDING or 2 * abs(gap) * 10**places < len(row)
    if not is_rounding or max(row) + gap <= 0:
        raise ValueError(f"sum to {float(1 - gap):.12g}, not 1")
    row[row.index(max(row))] += gap
    return row
