"""The features of a naive Bayes model: drawn for a story, from the textbook, or pinned."""

from dataclasses import dataclass

from sympy import Rational

from exercises.kit import Draw, Exact, Refused
from solutions.probability import check_distribution

# The class variable comes first. A feature takes its first two, three or four values.
STORIES = {
    "email": {
        "Kind": ["genuine", "spam"],
        "Sender": ["known", "new", "list", "hidden"],
        "Time": ["day", "night", "evening", "dawn"],
        "Content": ["text", "link", "image", "file"],
        "Subject": ["plain", "urgent", "blank", "reply"],
    },
    "illness": {
        "Illness": ["cold", "flu"],
        "Cough": ["dry", "wet", "absent", "barking"],
        "Onset": ["gradual", "sudden", "overnight", "unknown"],
        "Ache": ["head", "limbs", "throat", "chest"],
        "Season": ["winter", "spring", "autumn", "summer"],
    },
    "birds": {
        "Bird": ["finch", "warbler"],
        "Habitat": ["wood", "garden", "marsh", "heath"],
        "Call": ["trill", "chirp", "whistle", "buzz"],
        "Colour": ["brown", "green", "grey", "yellow"],
        "Food": ["seeds", "insects", "berries", "buds"],
    },
    "reviews": {
        "Review": ["fake", "honest"],
        "Tone": ["warm", "angry", "neutral", "mixed"],
        "Account": ["new", "old", "guest", "staff"],
        "Device": ["phone", "laptop", "tablet", "kiosk"],
        "Topic": ["price", "quality", "delivery", "service"],
    },
}


@dataclass(frozen=True)
class Feature:
    name: str
    values: list[str]
    table: list[list[Exact]]
    """A row for each class."""


def _percent(*values: int) -> list[Rational]:
    return [Rational(value, 100) for value in values]


# Koller and Friedman's student, with grade and SAT score depending on intelligence alone.
STUDENT_PRIOR = _percent(70, 30)
STUDENT = [
    Feature("S", ["s0", "s1"], [_percent(95, 5), _percent(20, 80)]),
    Feature("G", ["g1", "g2", "g3"], [_percent(20, 34, 46), _percent(74, 17, 9)]),
]


def draw_feature(rng: Draw, name: str, values: list[str], classes: int) -> Feature:
    count = rng.integer(2, 4)
    return Feature(name, values[:count], [rng.distribution(count, parts=10) for _ in range(classes)])


def pinned_feature(name: str, table: list[list[Rational]], target: str, classes: int) -> Feature:
    if len(table) != classes:
        raise Refused(
            f"the number of classes differs: {len(table)} in the table of {name}, {classes} elsewhere"
        )
    if name == target:
        raise Refused(f"{name!r} is the name of the class variable")
    if len(set(map(len, table))) > 1:
        raise Refused(f"the rows of the table of {name} differ in length")
    for number, row in enumerate(table, 1):
        check_distribution(row, f"the entries in row {number} of the table of {name}")
    return Feature(name, [f"{name[0].lower()}{i}" for i in range(len(table[0]))], table)


def checked_values(observed: dict[str, str], features: list[Feature]) -> list[str]:
    if set(observed) != {feature.name for feature in features}:
        raise Refused(
            f"observed must give a value for each of {', '.join(f.name for f in features)}, and no more"
        )
    for feature in features:
        if observed[feature.name] not in feature.values:
            raise Refused(
                f"{feature.name} is one of {', '.join(feature.values)}, not {observed[feature.name]!r}"
            )
    return [observed[feature.name] for feature in features]
