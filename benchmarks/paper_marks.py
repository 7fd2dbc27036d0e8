"""Are simulated scans of a paper exam marked rightly, and how many pages need a person?

python benchmarks/paper_marks.py --pages 2000 --seed 1
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

import workings
from benchmarks.paper_ink import STYLES, Pen, Scanner, printed
from grader.marking.answer import mark_question
from grader.records.key import KeyFolder
from grader.records.paper import NONE
from templates.paper.filling import Filling, in_grids

EXAM = """
title: Simulated exam
on_paper: true
questions:
  - bayes-rule
  - d-separation
  - {exercise: norms, multiple_choice: true, part: [l1, l2]}
  - early-stopping
  - conditional-likelihood
"""
VERSIONS = 6
SLIPS = (
    "erased and changed",
    "erased",
    "faint",
    "crossed out",
    "changed in the box",
    "faint in the box",
    "ringed",
    "not bubbled",
)
NEED_GREYS = ("erased", "faint", "faint in the box")
"""In black and white these can look exactly like a mark, or like none."""


@dataclass(frozen=True)
class Sat:
    """One page as a student left it, and how it was scanned."""

    student: str
    name: str
    meant: dict[str, str]
    style: str
    slip: str
    scanner: Scanner

    @property
    def sort(self):
        return "with a slip" if self.slip else "clean"


def some_answer(field, part, rng, knows):
    """A text that a student means, and where it goes on the page."""
    if field.options:
        real = [option for option in field.options if option.text != NONE]
        chosen = [option for option in real if rng.random() < 0.3] if field.several else [rng.choice(real)]
        if knows and not field.several:
            chosen = [option for option in real if option.text == part.kind.typed(part.answer)]
        chosen = chosen or [field.options[-1]]
        return field.chosen([one.text for one in chosen]), Filling(tuple((one.x, one.y) for one in chosen))
    if knows:
        numbers = part.kind.typed(part.answer).strip("[]").split(", ")
    elif "." in field.grids[0].columns[-1]:
        numbers = [f"{rng.uniform(-9, 30):.{rng.randint(0, 4)}f}" for _ in field.grids]
    else:
        numbers = [str(rng.randint(0, 300))]
    numbers = [number[: 7 + number.startswith("-")] for number in numbers]
    return field.spelled(numbers), in_grids(field.grids, numbers)


def slip_on(pen, field, part, slip, rng):
    """What the student means, after making a mess of saying so."""
    text, filling = some_answer(field, part, rng, knows=True)
    other = some_answer(field, part, rng, knows=False)[1]
    if slip.startswith("erased"):
        for point in other.bubbles:
            pen.mark(point, pen.darkness * rng.uniform(0.1, 0.45))
        if slip == "erased":
            return ""
    if slip == "crossed out":
        for point in set(other.bubbles) - set(filling.bubbles):
            pen.fill(point)
            pen.cross(point, reach=rng.uniform(2.2, 3))
    if slip.endswith("in the box"):
        pen.put(field, other)
        pen.write(field.boxes[0], len(text), pen.darkness * (rng.uniform(0.5, 0.7) if "faint" in slip else 1))
    elif slip in ("faint", "ringed", "not bubbled") and (field.grids or slip != "not bubbled"):
        for point in filling.bubbles if slip != "not bubbled" else ():
            if slip == "faint":
                pen.mark(point, rng.uniform(0.15, 0.3))
            else:  # The bubble, or the letter beside it.
                pen.ring((point[0] + rng.choice([0, 3.7]) * bool(field.options), point[1]))
        pen.put(field, Filling(cells=filling.cells))
    else:
        pen.put(field, filling)
    return text


def sit(built, student, version, rng, scans, scanner=None, slips=0.25):
    sheet = KeyFolder.find(built).sheets(version).sheets[-1]
    parts, style = {part.label: part for part in sheet.parts}, rng.choices(STYLES, [4, 4, 1, 1])[0]
    for number, page in enumerate(sheet.papers[-1].pages, 1):
        pen = Pen(printed(built / "students" / version / "answer-sheet.pdf", number), rng, style)
        pen.write(page.name_box, 10)
        pen.put(page.id_field, in_grids(page.id_field.grids, [student]))
        slip, slipped = rng.choice(SLIPS) if rng.random() < slips else "", rng.choice(page.fields)
        used, meant = scanner or Scanner.some(rng), {}
        if slip in NEED_GREYS:
            used = replace(used, is_black_and_white=False)
        for field in page.fields:
            if slip and field is slipped:
                meant[field.label] = slip_on(pen, field, parts[field.label], slip, rng)
            elif rng.random() < 0.92:
                meant[field.label], filling = some_answer(field, parts[field.label], rng, rng.random() < 0.6)
                pen.put(field, filling)
        suffix, data = used.file(pen.page, rng)
        (path := scans / f"{rng.getrandbits(48):012x}.{suffix}").write_bytes(data)
        yield Sat(
            student, path.name, {f.label: meant.get(f.label, "") for f in page.fields}, style, slip, used
        )


def simulate(folder, pages, seed, **how):
    """Build an exam in `folder`, and fill `scans` there with about so many pages. Returns what was meant."""
    (folder / "exam.yaml").write_text(EXAM)
    (scans := folder / "scans").mkdir()
    workings.build(
        folder / "exam.yaml", variants=VERSIONS, out=folder / "exam", formats="md", seed=seed, jobs=1
    )
    rng, sat, versions = random.Random(seed), [], {}
    while len(sat) < pages:
        student = str(rng.randrange(10**7, 10**8))
        versions[student] = f"variant-{rng.randint(1, VERSIONS)}"
        sat += sit(folder / "exam", student, versions[student], rng, scans, **how)
    (folder / "class.csv").write_text("\n".join(["id", *versions]))
    return sat, versions


def audit(folder, sat, versions):
    """The pages with a part that was given the wrong mark, the wrong final marks, and the pages that wait."""
    grading = workings.grade(
        folder / "exam", folder / "scans", folder / "results", roster=folder / "class.csv", jobs=1
    )
    results = {result.student.id: result for result in grading.results.students}
    fates, key = {fate.name: fate for fate in grading.files}, KeyFolder.find(folder / "exam")
    misread, wrong, waiting, meant = [], [], [], {student: {} for student in versions}
    for page in sat:
        meant[page.student] |= page.meant
        fate, parts = (
            fates[page.name],
            [part for part in results[page.student].parts if part.label in page.meant],
        )
        if fate.fate == "review":
            waiting.append((page, fate.reason))
            continue
        if why := next((part.outcome.message for part in parts if part.outcome.waits), ""):
            waiting.append((page, why))
        read = [(part.given, page.meant[part.label]) for part in parts if not part.outcome.waits]
        if fate.student != page.student or any(given != text for given, text in read):
            misread.append((page, [pair for pair in read if pair[0] != pair[1]]))
    for student, texts in meant.items():
        questions = key.sheets(versions[student]).sheets[-1].questions
        due = sum(
            part.marks * outcome.credit
            for question in questions
            for part, outcome in zip(question.parts, mark_question(question, texts), strict=True)
        )
        if results[student].is_final and results[student].score != due:
            wrong.append(student)
    return misread, wrong, waiting


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sat, versions = simulate(Path(folder), arguments.pages, arguments.seed)
        report(sat, versions, *audit(Path(folder), sat, versions))


def report(sat, versions, misread, wrong, waiting):
    print(f"{len(sat)} pages of {len(versions)} students: {len(misread)} misread, {len(wrong)} marks wrong")
    referred = Counter(page.sort for page, _ in waiting)
    for sort, count in sorted(Counter(page.sort for page in sat).items()):
        print(
            f"{sort}: {count} pages, of which {referred[sort]} ({referred[sort] / count:.1%}) need a person"
        )
    for page, what in [*misread, *(each for each in waiting if each[0].sort == "clean")]:
        faults = [name for name, value in vars(page.scanner).items() if value is True]
        print(" ", page.name, page.style, page.slip, page.scanner.dpi, *faults, what)


if __name__ == "__main__":
    main()
