import json
from pathlib import Path

import jsonschema
import pytest
import yaml

import workings
from workings.authoring.watching import watch

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_a_preview_shows_every_question_of_a_pool(course):
    course.ask("- {pick: 1, from: [{text: Why so?}, {text: How so?, answer: 42}]}\n- norms")
    shown = workings.show(course.file)
    assert all(
        text in shown.question for text in ("Why so?", "How so?", "1 of 2 from pool", "Question 3: Norms")
    )
    assert "$42$" in shown.solution


def test_a_watched_page_follows_a_bank_through_a_fault_and_back(course):
    course.write("- {text: First wording}", "bank.yaml").ask("- {pick: 1, from: bank.yaml}")
    page = course.folder / "page.html"
    updates = watch(str(course.file), page, "1")
    assert next(updates) == "" and "First wording" in page.read_text()
    course.write("- {text: Second, wording}", "bank.yaml")
    assert "bank.yaml, line 1" in next(updates)
    assert "First wording" in page.read_text() and 'role="alert"' in page.read_text()
    course.write("- {text: Third wording}", "bank.yaml")
    assert next(updates) == "" and "Third wording" in page.read_text()


@pytest.fixture(scope="module")
def editor():
    jsonschema.Draft202012Validator.check_schema(schema := workings.schema())
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*/*.yaml")), ids=lambda path: path.name)
def test_the_schema_accepts_the_examples(editor, path):
    written = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
    editor.validate(json.loads(json.dumps(written, default=str)))


@pytest.mark.parametrize(
    "question", [{"text": "Why?", "anwser": 1}, {"pick": 2}, {"text": "Why?", "options": "a"}]
)
def test_the_schema_objects_to_slips(editor, question):
    assert not editor.is_valid({"questions": [question]})
