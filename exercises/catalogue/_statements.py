"""Exercises that ask whether statements from a bank are true."""

import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from exercises.draw import Draw
from exercises.exercise import exercise_base
from exercises.parts.basic import Claim, Solution, YesNo
from exercises.values import OneOrMore
from solutions.errors import Refused


@cache
def read_bank(path: Path) -> dict[str, dict[str, Any]]:
    """The entries of a TOML file by id. Each is a table `[group.id]`, and gains the key "group"."""
    groups = tomllib.loads(path.read_text(encoding="utf-8"))
    return {name: entry | {"group": group} for group in groups for name, entry in groups[group].items()}


def check_known(names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise Refused(f"there is no {what} {name!r}. There are: {', '.join(known)}")


@exercise_base
class TrueOrFalse:
    """A base class. Each entry of its `bank` has a `true` and a `false` wording, and `why`."""

    _shown: list[tuple[str, bool]]
    """Each statement's id, and whether its true wording is the one printed."""

    template: ClassVar[str] = "statements.md.j2"
    bank: ClassVar[Path]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        count: Annotated[int, Field(ge=1, le=20)] = 5,
        subjects: Annotated[OneOrMore[str], Field(min_length=1)] | None = None,
        statements: Annotated[dict[str, bool | None], Field(min_length=1, max_length=20)] | None = None,
    ) -> Self:
        """
        count: How many statements.
        subjects: Draw only on these subjects. An unknown name is answered with the list.
        statements: The statements by id, as {id: true, …} for the true wording, false, or null for either.
        """
        bank = read_bank(cls.bank)
        known = list(dict.fromkeys(entry["group"] for entry in bank.values()))
        check_known(subjects or (), known, "subject")
        check_known(statements or (), bank, "statement")
        if statements is None:
            names = _spread(rng, bank, subjects or known)
            if count > len(names):
                raise Refused(f"these subjects have only {len(names)} statements")
            statements = dict.fromkeys(names[:count])
        return cls([(name, rng.chance() if true is None else true) for name, true in statements.items()])

    @property
    def statements(self) -> list[str]:
        return [read_bank(self.bank)[name]["true" if true else "false"] for name, true in self._shown]

    def solve(self) -> Solution:
        parts = [YesNo(f"statement_{i + 1}", true) for i, (_, true) in enumerate(self._shown)]
        return Solution(parts, {"entries": [read_bank(self.bank)[name] for name, _ in self._shown]})

    def claims(self, rng: Draw) -> list[Claim]:
        bank = read_bank(self.bank)
        own = [name for name, _ in self._shown]
        subjects = list(dict.fromkeys(bank[name]["group"] for name in own))
        names = list(dict.fromkeys([*own, *_spread(rng, bank, subjects)]))
        if len(names) < 8:
            names = list(dict.fromkeys([*names, *rng.sample(bank, 8)]))
        return [
            Claim(True, entry["true"], entry["false"], entry["why"])
            if rng.chance()
            else Claim(False, entry["false"], entry["true"], entry["why"])
            for entry in map(bank.__getitem__, names[: max(len(own), 8)])
        ]


def _spread(rng: Draw, bank: Mapping[str, Mapping[str, Any]], subjects: Iterable[str]) -> list[str]:
    """Ids in random order, one from each subject in turn, as two on one subject can give each other away."""
    piles = [
        rng.shuffled(name for name, entry in bank.items() if entry["group"] == subject)
        for subject in rng.shuffled(dict.fromkeys(subjects))
    ]
    return [pile[i] for i in range(max(map(len, piles))) for pile in piles if i < len(pile)]
