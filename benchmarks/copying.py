"""Copy detection in simulated classes: how many copiers it flags, and how many honest students.

    python benchmarks/copying.py [--students 2000] [--classes 5] [--exercises NAME ...]

Sheets are drawn from the catalogue and marked by the real grader. Honest students make named mistakes, slip
in arithmetic, round too far, guess, leave blanks and misread a question. Copiers take a classmate's answers,
mistakes included, for the whole sheet or for half of its questions.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exercises.draw import Draw
from grader.analysis.copying import find_copying
from grader.analysis.traces import Trace, trace
from grader.marking.sheet import Responses, mark_sheet
from grader.notation import evaluate
from grader.records.key import FORMAT, Part, Question, Sheet, Student, StudentKey
from templates.question_text import labelled
from workings.course.assignment import load_assignment
from workings.sheets.setting import draw

CORE = ["entropy", "norms", "conditional-table", "conv-shape", "bn-joint", "d-separation"]
COPIERS = 0.05

Answers = dict[str, dict[str, str]]
"""By question id and part name."""


@dataclass(frozen=True)
class Simulated:
    roles: Counter[str]
    flagged: Counter[str]
    right_source: int
    """How many of the flagged copiers were tied to the classmate that they copied."""
    seconds: float


def draw_keys(exercises: Sequence[str], students: int) -> list[StudentKey]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "set.yaml")
        path.write_text(f"title: Simulated\nquestions: [{', '.join(exercises)}]\n")
        settings = load_assignment(path).questions
    keys = []
    for student in map(str, range(students)):
        questions = []
        for number, setting in enumerate(settings, 1):
            variant = draw(setting, Draw.keyed("simulated", "set", student, setting.id), student)
            parts = tuple(labelled(variant.parts, number))
            questions.append(Question(id=setting.id, exercise=setting.exercise.name, givens={}, parts=parts))
        sheet = Sheet(code=student, questions=tuple(questions))
        keys.append(StudentKey(format=FORMAT, student=student, sheets=(sheet,)))
    return keys


def slipped(stored: Any, whole: bool, rng: random.Random) -> str:
    if isinstance(stored, list):
        return "[" + ", ".join(slipped(entry, whole, rng) for entry in stored) + "]"
    value = float(evaluate(str(stored)))
    if whole:
        return str(abs(round(value) + rng.choice([-2, -1, 0, 1, 2])))
    slips = [value, value * rng.uniform(0.7, 1.3), value + rng.choice([-1, 1]), -value, 2 * value, 1 - value]
    guess = rng.choice(["0", "1", "0.5", "2", "0.25"])
    return rng.choice([*(f"{slip:.3g}" for slip in slips), f"{value:.1g}", guess])


def wrong_answer(part: Part, rng: random.Random) -> str:
    kind = part.form["kind"]
    if part.mistakes and rng.random() < 0.4:
        return part.kind.typed(rng.choice(part.mistakes).answer)
    if kind in ("number", "integer", "vector", "matrix", "shape") and part.answer != "error":
        return slipped(part.answer, kind in ("integer", "shape"), rng)
    return rng.choice(part.kind.entry().buttons or [""])


def honest_answers(key: StudentKey, keys: Sequence[StudentKey], rng: random.Random) -> Answers:
    error_rate = rng.betavariate(1.5, 3.5)
    answers = {}
    for at, question in enumerate(key.sheets[-1].questions):
        # The hardest case for a misreading: right in every part, but for givens that a classmate has.
        if rng.random() < error_rate / 20:
            question = rng.choice(keys).sheets[-1].questions[at]
        answers[question.id] = {
            part.name: wrong_answer(part, rng) if rng.random() < error_rate else part.kind.typed(part.answer)
            for part in question.parts
            if rng.random() > error_rate / 10
        }
    return answers


def marked(work: tuple[StudentKey, Answers]) -> Trace:
    key, answers = work
    sheet = key.sheets[-1]
    typed = {
        part.label: [text]
        for question in sheet.questions
        for part in question.parts
        if (text := answers[question.id].get(part.name))
    }
    return trace(key, mark_sheet(Student(id=key.student), sheet, Responses(typed=typed)))


def simulate(keys: Sequence[StudentKey], seed: int) -> Simulated:
    rng = random.Random(seed)
    answers = [honest_answers(key, keys, rng) for key in keys]
    order = rng.sample(range(len(keys)), len(keys))
    each = round(COPIERS * len(keys))
    roles = ["honest"] * len(keys)
    sources = {}
    for turn, copier in enumerate(order[: 2 * each]):
        roles[copier] = "whole sheet" if turn < each else "half a sheet"
        sources[str(copier)] = source = rng.choice(order[2 * each :])
        questions = list(answers[source])
        taken = questions if turn < each else rng.sample(questions, len(questions) // 2)
        answers[copier] |= {question: answers[source][question] for question in taken}
    traces = list(map(marked, zip(keys, answers, strict=True)))
    started = time.process_time()
    suspicions = find_copying(traces)
    return Simulated(
        Counter(roles),
        Counter(roles[int(suspicion.student)] for suspicion in suspicions),
        sum(str(sources.get(suspicion.student)) in suspicion.sources for suspicion in suspicions),
        time.process_time() - started,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--classes", type=int, default=5)
    parser.add_argument("--exercises", nargs="+", default=CORE)
    options = parser.parse_args()
    keys = draw_keys(options.exercises, options.students)
    classes = [simulate(keys, seed) for seed in range(options.classes)]
    roles, flagged = sum((c.roles for c in classes), Counter()), sum((c.flagged for c in classes), Counter())
    print(f"{options.classes} classes of {options.students:,}: {', '.join(options.exercises)}\n")
    print(f"{'':14}{'students':>10}{'flagged':>10}{'share':>9}")
    for role in ("whole sheet", "half a sheet", "honest"):
        print(f"{role:14}{roles[role]:10,}{flagged[role]:10,}{flagged[role] / roles[role]:9.1%}")
    print(
        f"\nFlags that name the true source: {sum(c.right_source for c in classes):,} of {flagged.total():,}"
    )
    print(f"CPU time to compare a class: {max(c.seconds for c in classes):.2f} s")


if __name__ == "__main__":
    main()
