"""Exercises that ask whether statements from a bank are true."""

import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from exercises.kit import Claim, Draw, OneOrMore, Refused, Steps, YesNo, already_set, exercise_base, option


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
    count: int = option("How many statements.", 5, ge=1, le=20)
    subjects: OneOrMore[str] = option(
        "Draw only on these subjects. An unknown name is answered with the list.", min_length=1
    )
    chosen: dict[str, bool | None] = option(
        "The statements by id, as {id: true, …} for the true wording, false, or null for either.",
        called="statements",
        min_length=1,
        max_length=20,
    )

    template: ClassVar[str] = "statements.md.j2"
    bank: ClassVar[Path]

    def draw(self, rng: Draw) -> None:
        bank = read_bank(self.bank)
        known = list(dict.fromkeys(entry["group"] for entry in bank.values()))
        check_known(self.subjects or (), known, "subject")
        check_known(self.chosen or (), bank, "statement")
        used = {name for twin in already_set() for name, _ in twin._shown}
        names = _spread(rng, bank, self.subjects or known, used)
        if not self.chosen and self.count > len(names):
            raise Refused(f"these subjects have only {len(names)} statements")
        wordings = self.chosen or dict.fromkeys(names[: self.count])
        self._shown = [(name, rng.chance() if true is None else true) for name, true in wordings.items()]

    @property
    def statements(self) -> list[str]:
        return [read_bank(self.bank)[name]["true" if true else "false"] for name, true in self._shown]

    def solve(self) -> Steps:
        bank = read_bank(self.bank)
        yield {"entries": [bank[name] for name, _ in self._shown]}
        for number, (name, true) in enumerate(self._shown, 1):
            # A reason is worded to follow the true statement, and would seem to support the false one.
            why = bank[name]["why"] if true else f"{bank[name]['true'].replace('$', '')} {bank[name]['why']}"
            yield YesNo(f"statement_{number}", true, alone=True, why=why)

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


def _spread(
    rng: Draw, bank: Mapping[str, Mapping[str, Any]], subjects: Iterable[str], used: Collection[str] = ()
) -> list[str]:
    """Ids in random order, one from each subject in turn, as two on one subject can give each other away.

    Those that are `used` have had their subject's turn, and come last.
    """
    piles = [
        rng.shuffled(name for name, entry in bank.items() if entry["group"] == subject)
        for subject in rng.shuffled(dict.fromkeys(subjects))
    ]
    piles = [sorted(pile, key=lambda name: name not in used) for pile in piles]
    in_turn = [pile[i] for i in range(max(map(len, piles))) for pile in piles if i < len(pile)]
    return sorted(in_turn, key=lambda name: name in used)
