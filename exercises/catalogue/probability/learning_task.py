from pathlib import Path
from typing import Annotated, Self

from pydantic import Field

from exercises.catalogue._statements import check_known, read_bank
from exercises.draw import Draw
from exercises.exercise import exercise
from exercises.parts.basic import Choice, Claim, Mistake, Solution, SolvedPart, YesNo
from exercises.values import OneOrMore
from solutions.errors import Refused

BANK = Path(__file__).with_suffix(".toml")
SUPERVISED = ["classification", "regression"]
UNSUPERVISED = ["clustering", "anomaly detection", "dimensionality reduction"]
TASKS = SUPERVISED + UNSUPERVISED
SYNONYMS = {
    phrase: task
    for task, phrases in {
        "classification": ["binary classification", "multiclass classification", "supervised classification"],
        "regression": ["supervised regression"],
        "clustering": ["cluster", "cluster analysis", "unsupervised clustering"],
        "anomaly detection": ["anomaly", "outlier detection", "novelty detection"],
        "dimensionality reduction": ["dimension reduction", "dim reduction", "dimensionality", "reduction"],
    }.items()
    for phrase in phrases
}

OUTPUT_TYPE = "Look at whether the output is a category or a quantity."
GROUPS = "Look at whether the groups come with the data or have to be discovered."
GROUPING = "Clustering gives each instance a group. Is that the aim?"
CONFUSIONS = {
    "classification": {"regression": OUTPUT_TYPE, "clustering": GROUPS},
    "regression": {"classification": OUTPUT_TYPE},
    "clustering": {"classification": GROUPS},
    "anomaly detection": {
        "classification": "A classifier would need labelled examples of each class.",
        "clustering": GROUPING,
    },
    "dimensionality reduction": {
        "regression": "Regression would need examples that come with the wanted numbers.",
        "clustering": GROUPING,
    },
}


def _task(problem: str) -> str:
    return str(read_bank(BANK)[problem]["group"]).replace("-", " ")


@exercise("learning-task", topic="Learning basics", title="Kinds of learning task")
class LearningTask:
    """Whether a described problem is supervised, and which of five kinds of task it is."""

    _problems: list[str]

    @classmethod
    def draw(
        cls,
        rng: Draw,
        count: Annotated[int, Field(ge=1, le=10)] = 3,
        problems: Annotated[OneOrMore[str], Field(min_length=1, max_length=10)] | None = None,
    ) -> Self:
        """
        count: How many problems.
        problems: The problems by id, such as [spam, house-price]. An unknown id is answered with the list.
        """
        bank, chosen = read_bank(BANK), list(problems or [])
        check_known(chosen, bank, "problem")
        if len(set(chosen)) < len(chosen):
            raise Refused("a problem is listed twice")
        for _ in range(0 if problems else count):
            task = rng.choice(SUPERVISED if rng.chance() else UNSUPERVISED)
            chosen.append(rng.choice(name for name in bank if _task(name) == task and name not in chosen))
        return cls(chosen)

    @property
    def problems(self) -> list[str]:
        return [read_bank(BANK)[name]["text"] for name in self._problems]

    def solve(self) -> Solution:
        parts: list[SolvedPart] = []
        for number, task in enumerate(map(_task, self._problems), 1):
            mistakes = [Mistake(other, message) for other, message in CONFUSIONS[task].items()]
            parts += [
                YesNo(f"supervised_{number}", task in SUPERVISED, yes=["supervised"], no=["unsupervised"]),
                Choice(
                    f"task_{number}",
                    task,
                    exam=number == 1,
                    options=TASKS,
                    synonyms=SYNONYMS,
                    mistakes=mistakes,
                ),
            ]
        return Solution(parts, {"reasons": [read_bank(BANK)[name]["why"] for name in self._problems]})

    def claims(self, rng: Draw) -> list[Claim]:
        claims = []
        for number, task in enumerate(map(_task, self._problems), 1):
            problem, supervised = f"Problem {number}", task in SUPERVISED
            facts = [
                (supervised, "supervised learning"),
                (task in ("classification", "clustering"), "a task of classification or clustering"),
                (
                    task in ("regression", "dimensionality reduction"),
                    "a task of regression or dimensionality reduction",
                ),
                *((task == other, f"a task of {other}") for other in TASKS),
            ]
            for holds, what in facts:
                wordings = f"{problem} is {what}.", f"{problem} is not {what}."
                claims.append(Claim(holds, *wordings) if rng.chance() else Claim(not holds, *wordings[::-1]))
        return claims
