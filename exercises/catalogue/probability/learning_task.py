from pathlib import Path

from exercises import kit
from exercises.catalogue._statements import check_known, read_bank
from exercises.kit import Choice, Claim, Draw, Mistake, Steps, YesNo, exercise, given, option, prefer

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

LABELS = "Look at whether each past example comes with the output that is wanted for new ones."
OUTPUT = "Ask what is wanted for each instance, and whether the data holds examples of it."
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

    count: int = option("How many problems.", 3, ge=1, le=10)
    _problems: kit.OneOrMore[str] = given(
        "The problems by id, such as [spam, house-price]. An unknown id is answered with the list.",
        called="problems",
        min_length=1,
        max_length=10,
    )

    def draw(self, rng: Draw) -> None:
        bank, chosen = read_bank(BANK), list[str]()
        tasks = [rng.choice(SUPERVISED if rng.chance() else UNSUPERVISED) for _ in range(self.count)]
        for task in tasks:
            chosen.append(rng.choice(name for name in bank if _task(name) == task and name not in chosen))
        prefer(self.count < 3 or len({task in SUPERVISED for task in tasks}) == 2, "the problems are alike")
        prefer(all(set(chosen).isdisjoint(twin._problems) for twin in kit.already_set()), "one is set twice")
        self._problems = chosen
        check_known(self._problems, bank, "problem")
        kit.require(len(set(self._problems)) == len(self._problems), "a problem is listed twice")

    @property
    def problems(self) -> list[str]:
        return [read_bank(BANK)[name]["text"] for name in self._problems]

    def solve(self) -> Steps:
        yield {"reasons": [read_bank(BANK)[name]["why"] for name in self._problems]}
        for n, task in enumerate(map(_task, self._problems), 1):
            yield YesNo(
                f"supervised_{n}",
                task in SUPERVISED,
                yes=["supervised"],
                no=["unsupervised"],
                alone=True,
                why=LABELS,
            )
            yield Choice(
                f"task_{n}", task, options=TASKS, synonyms=SYNONYMS, alone=True, why=OUTPUT, exam=n == 1
            )
            yield from (Mistake(other, message) for other, message in CONFUSIONS[task].items())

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
