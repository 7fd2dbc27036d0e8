"""A statement that two sets of variables are independent given a third.

Stored: {"x": [...], "y": [...], "given": [...]}. The sides may be swapped, and a variable that is given may
be listed on a side too, since that says nothing more.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from grader.errors import Unreadable
from grader.kinds._members import is_one_out, what_is_out
from grader.kinds._nodes import Names, OverNodes
from grader.kinds.base import Comparison, Reading, Stored
from grader.notation import normalise, split_outside, unwrap
from grader.notation.cues import CAUSE
from grader.notation.statements import is_label, without_full_stop

_SIGN = re.compile(
    r"_+ ?\|{1,2} ?_+|\|\||[⊥┴╨∐⨿](?:\s*⊥)?|\\(?:[Pp]erp|upmodels|independent|amalg|coprod|ci)\b"
    r"|\b(?:(?:is|are) )?(?:conditionally )?(?:independent|indep\b\.?|perp\b)(?: (?:of|from|to)\b)?"
)
_FUNCTION = re.compile(r"(?:I|[Ii]nd(?:ep)?)\s*\((.*)\)", re.DOTALL)
_GIVEN_FIRST = re.compile(r"[Gg]iven (?P<given>[^|]+), *(?P<rest>[^\s,{}()]+ (?:is |⊥|_\|).*)", re.DOTALL)
_HOW = 'Write it like X _|_ A, B | C, with _|_ for "is independent of" and | for "given".'

Statement: TypeAlias = tuple[frozenset[Names], Names]


def _statement(x: Names, y: Names, given: Names) -> Statement:
    return frozenset([x - given, y - given]), given


@dataclass(frozen=True, kw_only=True)
class IndependenceKind(OverNodes[Statement]):
    name = "independence"

    def hint(self) -> str:
        return "a statement written like X _|_ A, B | C, D"

    def read_bare(self, text: str) -> Reading[Statement]:
        text = without_full_stop(normalise(text))
        *lead_in, text = split_outside(text, re.compile(":"))
        if not all(is_label(words) and not _SIGN.search(words) for words in lead_in):
            raise Unreadable(f"Give just one statement. {_HOW}")
        x, y, given = self._sets(unwrap(text))
        if not x or not y:
            raise Unreadable(f"One side of the statement names no variable. {_HOW}")
        return Reading(_statement(x, y, given), self._written(x, y, given))

    def clashes(self, reading: Reading[Statement], remark: str) -> bool:
        """In "X _|_ Y when Z is known", the remark is part of the statement."""
        sides, given = reading.value
        stated = given.union(*sides)
        mentioned = set(re.findall(r"\w+", remark)) & set(self.universe)
        return bool(mentioned - stated or (mentioned and not given)) and not CAUSE.match(remark)

    def _sets(self, text: str) -> tuple[Names, Names, Names]:
        if (lead := _GIVEN_FIRST.fullmatch(text)) and _SIGN.search(lead["rest"]):
            text = f"{lead['rest']} | {lead['given']}"
        sides = split_outside(text, _SIGN)
        if len(sides) == 2:
            rest, given = self.conditioned(unwrap(sides[1]))
            return self._set(sides[0]), self._set(rest.removesuffix(",")), given
        if len(sides) > 2:
            raise Unreadable(f"This is more than one statement. {_HOW}")
        if len(sides := split_outside(text, re.compile("="))) == 2:
            return self._from_equation(*sides)
        if function := _FUNCTION.fullmatch(text):
            before, given = self.conditioned(function[1])
            # Without a semicolon or a bar, I(X, Z, Y) has its evidence in the middle in some books.
            sides = split_outside(before, re.compile(";" if ";" in before else f",|{_SIGN.pattern}"))
            if len(sides) == 2:
                return self._set(sides[0]), self._set(sides[1]), given
        raise Unreadable(f"This is not a statement of independence. {_HOW}")

    def _set(self, text: str) -> Names:
        return frozenset(self.node_list(text.strip()))

    def _from_equation(self, *sides: str) -> tuple[Names, Names, Names]:
        """P(X | Y, Z) = P(X | Z), or P(X, Y | Z) = P(X | Z) P(Y | Z), either way round."""
        one, other = map(self.terms, sides)
        for left, right in ((one, other), (other, one)):
            match left, right:
                case [(x, more)], [(same, given)] if x == same and given < more:
                    return x, more - given, given
                case [(both, given)], [(x, first), (y, second)] if both == x | y and given == first == second:
                    return x, y, given
        raise Unreadable(f"This equation is not a statement of independence. {_HOW}")

    def _written(self, x: Names, y: Names, given: Names) -> str:
        left, right = (self.listed(side) if len(side) == 1 else f"{{{self.listed(side)}}}" for side in (x, y))
        return f"{left} _|_ {right}" + f" | {self.listed(given)}" * bool(given)

    def compare(self, value: Statement, expected: Stored) -> Comparison:
        x, y, given = _stored(expected)
        if value == _statement(x, y, given):
            return Comparison.of(True)
        sides, own_given = value
        if own_given != given:
            return self.short("Check which variables are given, after the bar.")
        for kept, other in ((x - given, y - given), (y - given, x - given)):
            if kept in sides and len(sides) == 2:
                (own,) = sides - {kept}
                strays, missing = sorted(own - other), len(other - own)
                is_everything = len(kept | own | given) == len(self.universe)
                nearly = is_one_out(len(own & other), len(strays), missing) and not is_everything
                return self.short(f"One side is right. {what_is_out(strays, missing)}", nearly=nearly)
        return self.short("What is given is right. Check the variables on each side of the statement.")

    def probe(self, value: Statement, place: dict[str, str]) -> Fraction:
        """Whether a name is `given`; or whether `x` and `y` are on opposite sides."""
        sides, given = value
        if "given" in place:
            return Fraction(place["given"] in given)
        return Fraction(any(place["x"] in a and place["y"] in b for a in sides for b in sides - {a}))

    def derived(self, numbers: Any) -> Stored | None:
        """A row for each side and one for what is given, each positive for its members."""
        x, y, given = map(self.positive, numbers)
        return {"x": x, "y": y, "given": given} if {*x} - {*given} and {*y} - {*given} else None

    def typed(self, expected: Stored) -> str:
        return self._written(*_stored(expected))


def _stored(expected: Stored) -> tuple[Names, Names, Names]:
    return frozenset(expected["x"]), frozenset(expected["y"]), frozenset(expected["given"])
