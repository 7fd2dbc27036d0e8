"""Small keys made by hand, so that these tests depend on no exercise."""

from fractions import Fraction

from grader.handin.answers_file import answers_text
from grader.records.key import (
    FORMAT,
    Follow,
    Key,
    KeyFolder,
    Part,
    Possible,
    Question,
    Sheet,
    StoredMistake,
    Student,
    StudentKey,
)


def part(label, kind, answer, *, name=None, marks=1, form=None, **rest):
    return Part(
        name=name or f"part-{label}",
        label=label,
        prompt=f"Find {kind} {label}.",
        marks=Fraction(marks),
        form={"kind": kind, **(form or {})},
        answer=answer,
        **rest,
    )


def sheet(n, prose=False):
    """The sheet of the n-th student. It is out of 6, or out of 9 with prose."""
    length = part("1a", "number", f"{n + 2}/8", name="length", possible=Possible(low="0"))
    area = part(
        "1b",
        "number",
        f"{(n + 2) ** 2}/64",
        name="area",
        marks=2,
        follow=Follow(inputs={"x": ("length", 0)}, formula="x**2"),
        mistakes=(StoredMistake(answer=f"{n + 2}/4", message="That is twice the side, not its square."),),
    )
    questions = [
        Question(id="square", exercise="square", givens={"n": n}, parts=(length, area)),
        Question(id="even", exercise="even", givens={"n": n}, parts=(part("2", "boolean", n % 2 == 0),)),
        Question(
            id="table",
            exercise="table",
            givens={"n": n},
            parts=(part("3", "matrix", [["2", str(n + 30)], ["1.5", "4321"]], marks=2),),
        ),
    ]
    if prose:
        why = part("4", "text", "Because the terms cancel.", marks=3)
        questions.append(Question(id="why", exercise="why", givens={}, parts=(why,)))
    return Sheet(code=f"CODE-{n}", questions=tuple(questions))


def write_key(built, sheets):
    """`sheets` holds each student's sheets, by id."""
    key = KeyFolder(built / "private" / "key")
    students = tuple(Student(id=student, name=student.title()) for student in sheets)
    key.write_index(Key(format=FORMAT, assignment="ps1", title="Set 1", secret="s", students=students))
    for student, theirs in sheets.items():
        key.write_sheets(StudentKey(format=FORMAT, student=student, sheets=tuple(theirs)))
    return key


def filled(student, of, changes=None):
    """An answers file that earns full marks, but for `changes` by label."""
    model = {part.label: part.kind.typed(part.answer) for part in of.parts if not part.is_code}
    return answers_text(student, of.code, of.parts, model | (changes or {}))
