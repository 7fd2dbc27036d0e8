from textwrap import dedent

import pytest

import workings
from grader.marking.answer import mark_question
from grader.records.key import KeyFolder


class Course:
    """A folder with an assignment, built as Markdown."""

    def __init__(self, folder):
        self.folder, self.file, self.out = folder, folder / "set.yaml", folder.parent / "built"
        folder.mkdir()

    def write(self, text, name="set.yaml"):
        (self.folder / name).write_text(dedent(text), encoding="utf-8")
        return self

    def ask(self, questions):
        return self.write("questions:\n" + dedent(questions).strip("\n") + "\n")

    def edit(self, old, new, name="set.yaml"):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        return self.write(text.replace(old, new), name)

    def build(self, variants=1, formats="md", **settings):
        return workings.build(
            self.file, variants=variants, out=self.out, formats=formats, seed=1, jobs=1, **settings
        )

    def refusal(self, **settings):
        with pytest.raises(workings.WorkingsError) as error:
            self.build(**settings)
        return str(error.value)

    def sheets(self):
        key = KeyFolder.find(self.out)
        return [key.sheets(student.id).sheets[-1] for student in key.index().students]

    def printed(self, student="variant-1"):
        return (self.out / "students" / student / "sheet.md").read_text(encoding="utf-8")

    def mark(self, *texts):
        """The outcomes of these answers to the first question."""
        question = self.sheets()[0].questions[0]
        return mark_question(
            question, {part.label: text for part, text in zip(question.parts, texts, strict=False)}
        )


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path / "course")
