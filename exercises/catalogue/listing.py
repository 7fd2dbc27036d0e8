"""What the catalogue holds, known without importing an exercise, which would take seconds for them all."""

import json
from pathlib import Path
from typing import Any

INDEX = Path(__file__).with_name("index.json")
"""Written by `make catalogue`."""

AREAS = {
    "Foundations": ("Learning basics", "Linear algebra", "Probability", "Information theory", "Estimation"),
    "Supervised learning": (
        "Nearest neighbours",
        "Decision trees",
        "Linear models",
        "Probabilistic classifiers",
        "Optimisation",
        "Evaluating models",
        "Support vector machines",
        "Ensembles",
        "Learning theory",
    ),
    "Unsupervised learning": ("Unsupervised learning",),
    "Deep learning": ("Neural networks", "Convolutional networks", "Sequence models"),
    "Graphical models": ("Bayesian networks", "Markov networks"),
    "Sequences and decisions": ("Markov chains and hidden Markov models", "Reinforcement learning"),
    "Programming": ("Functions",),
}
"""Every built-in exercise's topic, in the order of a course."""
TOPICS = [topic for topics in AREAS.values() for topic in topics]


def catalogue(words: str = "") -> list[dict[str, Any]]:
    """Every built-in exercise as {name, topic, summary, options}, topic by topic.

    With `words`, only those whose name, title, topic or summary has each of them.

    >>> [exercise["name"] for exercise in catalogue("Bayes balls")]
    ['bayes-ball']
    """
    stems = [_stem(word) for word in words.casefold().replace("-", " ").split()]
    found = []
    for entry in json.loads(INDEX.read_bytes()):
        text = " ".join([entry.pop("title"), entry["name"], entry["topic"], entry["summary"]]).casefold()
        if all(stem in text for stem in stems):
            found.append(entry)
    return found


def _stem(word: str) -> str:
    """So that "boosting" finds AdaBoost, and "normalization" our spelling."""
    word = word.replace("iz", "is").replace("neighbor", "neighbour")
    stem = word.removesuffix("s").removesuffix("ing")
    return stem if len(stem) > 2 else word
