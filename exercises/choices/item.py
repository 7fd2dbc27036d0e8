"""A five-option item, and which of its options are right."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from exercises.choices.statements import true_and_false
from exercises.draw import Draw, Redraw
from exercises.variant import Variant
from exercises.vetting.marks import passing
from grader.errors import Unreadable
from grader.kinds.base import Kind, Stored
from grader.records import key

STATEMENTS = "statements"
"""The name by which "Which statement holds?" is asked for, as if it were a part."""
LETTERS = ascii_uppercase[:5]
NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii".split()
"""The labels of the short questions within one item."""


@dataclass(frozen=True)
class Option:
    text: str
    """Markdown."""
    right: bool
    mistake: str = ""
    """What to tell a student who picks it, in plain text, where it is a named mistake."""
    why: str = ""
    """For a statement: Markdown for the worked solution."""


@dataclass(frozen=True)
class Item:
    variants: tuple[Variant, ...]
    """More than one where a lone yes/no part is asked of several cases."""
    record: key.IssuedItem
    options: tuple[Option, ...]
    is_checked: bool = True
    """False where the exercise no longer makes a statement that was issued, so its truth is as stored."""

    @property
    def name(self) -> str:
        """The part that it stands for."""
        return self.record.asked[0][1] if self.record.asked else STATEMENTS

    @property
    def right(self) -> int:
        """The place of the right option. Only an issued item whose solver was corrected can lack one."""
        return [option.right for option in self.options].index(True)


def judged(variants: Sequence[Variant], record: key.IssuedItem) -> Item:
    """The options of `record`, marked by what the solver says today."""
    if record.claims is not None:
        return _judged_statements(variants[0].showing(()), record)
    parts = []
    for case, name in record.asked:
        parts += [part for part in variants[case].parts if part.name == name]
    if len(parts) < len(record.asked):
        raise LookupError(f"solve no longer has the part {record.asked[-1][1]!r}, which an exam asks")
    options, kinds = [], [part.kind for part in parts]
    for option in record.options:
        is_right, named = True, ""
        for numeral, part, kind, given in zip(NUMERALS, parts, kinds, option.answers, strict=False):
            earns = _earning(kind, given)
            if not any(map(earns, (part.answer, *part.also))):
                is_right, where = False, f"In ({numeral}): " if len(parts) > 1 else ""
                named = named or next((where + m.message for m in part.mistakes if earns(m.answer)), "")
        options.append(Option(option.text, is_right, named))
    shown = (
        variant.showing(
            [each for case, name in record.asked if case == i for each in variant.leading_to(name)]
        )
        for i, variant in enumerate(variants)
    )
    return Item(tuple(shown), record, tuple(options))


def _earning(kind: Kind[Any], given: Stored) -> Callable[[Stored], bool]:
    """Against what it would earn full marks. It is read once, and earns nothing where it is unreadable."""
    try:
        passes = passing(kind, given)
    except Unreadable:
        return lambda _: False

    def earns(expected: Stored) -> bool:
        try:
            return passes(expected)
        except Unreadable:
            return False

    return earns


def _judged_statements(variant: Variant, record: key.IssuedItem) -> Item:
    known: dict[str, Option] = {}
    with suppress(Redraw):
        for claim in variant.givens.claims(Draw(record.claims)):
            true, false = true_and_false(claim)
            known[true] = Option(true, True, why=claim.why)
            known[false] = Option(false, False, why=claim.why or f"In fact: {true}")
    options = tuple(known.get(old.text, Option(old.text, old.answers[0])) for old in record.options)
    today = tuple(old.but(answers=(new.right,)) for old, new in zip(record.options, options, strict=True))
    return Item((variant,), record.but(options=today), options, all(old.text in known for old in today))
