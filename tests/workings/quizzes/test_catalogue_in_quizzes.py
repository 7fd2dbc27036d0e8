"""Every typed exercise, exported, read back by each system's rules and answered from the key."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from html import unescape

import pytest

import workings
from exercises.choices import Item
from grader.notation import evaluate
from templates.documents import fragment
from tests.workings.quizzes.readers import Buttons, read_canvas, read_moodle
from workings.quizzes import drawing
from workings.quizzes import export as exporting

TYPED = [entry["name"] for entry in workings.catalogue() if not entry["name"].startswith("code-")]


@dataclass
class Asked:
    """What the exercise says of a part or an item, beside what the system holds for it."""

    truth: object
    marks: Fraction
    gaps: list
    question: object


def flat(value):
    return [x for each in value for x in flat(each)] if isinstance(value, list | tuple) else [value]


def gap_count(truth):
    return 1 if isinstance(truth, Item) else len(flat(truth.answer))


def exported(export, folder, suffix):
    """The file, and for each question and pool the key's parts or the item behind its one variant."""
    (folder / "all.yaml").write_text(f"questions: [{', '.join(TYPED)}]")
    made, pools = {}, {}
    with pytest.MonkeyPatch.context() as patch:

        def watch(module, name, note):
            real = getattr(module, name)

            def watched(*arguments, **settings):
                note(result := real(*arguments, **settings), *arguments)
                return result

            patch.setattr(module, name, watched)

        watch(drawing, "worded", lambda done, *_: made.update({id(done[2]): done}))
        watch(
            drawing, "typed_case", lambda case, _, solved, *__: made.update({id(case): made[id(solved)][0]})
        )
        watch(drawing, "item_case", lambda case, _, item, __: made.update({id(case): item}))
        watch(exporting, "draw_pools", lambda drawn, *_: pools.update(drawn))
        export(folder / "all.yaml", variants=1, out=folder / f"all{suffix}", seed=1, jobs=1)
    truths = []
    for plan, (case,) in pools.items():
        truth = made[id(case)]
        asked = (
            [(truth, plan.marks)] if plan.is_item else [(p, p.marks) for p in truth if p.name in plan.parts]
        )
        truths.append((plan.candidate.number, asked))
    return folder / f"all{suffix}", truths


def paired(question, truths):
    gaps = iter(question.gaps)
    asked = [Asked(t, marks, [next(gaps) for _ in range(gap_count(t))], question) for t, marks in truths]
    assert not list(gaps)
    return asked


@pytest.fixture(scope="module", params=["moodle", "canvas"])
def questions(request, tmp_path_factory):
    """For each question of the export, its parts."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "canvas":
        path, truths = exported(workings.export_canvas, folder, ".zip")
        _, groups = read_canvas(path)
        assert [group.points for group in groups] == [sum(marks for _, marks in each) for _, each in truths]
        return [paired(group.questions[0], each) for group, (_, each) in zip(groups, truths, strict=True)]
    path, truths = exported(workings.export_moodle, folder, ".xml")
    categories = read_moodle(path)
    assert len(categories) == len(TYPED)
    return [
        paired(question, [truth for place, each in truths if place == number for truth in each])
        for number, (question,) in enumerate(categories.values(), 1)
    ]


@pytest.fixture
def parts(questions):
    return [part for question in questions for part in question if not isinstance(part.truth, Item)]


def given(part, answer, figures=12):
    """What each of a part's gaps makes of a stored answer."""
    if isinstance(part.gaps[0], Buttons):
        return [part.gaps[0].pick({True: "yes", False: "no"}.get(answer, answer))]
    if part.truth.form["kind"] == "integer" or part.truth.form.get("exact"):
        figures = 12
    numbers = [f"{float(evaluate(str(entry))):.{figures}g}" for entry in flat(answer)]
    return [gap.type(number) for gap, number in zip(part.gaps, numbers, strict=True)]


@pytest.mark.parametrize("figures", [12, 4, 3])
def test_the_model_answer_scores_full_marks(parts, figures):
    assert len(parts) > 80
    for part in parts:
        assert all(each.credit == 1 for each in given(part, part.truth.answer, figures)), part.question.name


@pytest.mark.parametrize("figures", [12, 3])
def test_a_named_mistake_scores_nothing_but_the_entries_that_the_grader_also_accepts(parts, figures):
    mistakes = [(part, mistake) for part in parts for mistake in part.truth.mistakes]
    assert len(mistakes) > 80
    for part, mistake in mistakes:
        if len(flat(mistake.answer)) == len(part.gaps):
            credit = sum(each.credit for each in given(part, mistake.answer, figures)) / len(part.gaps)
            assert credit < 1, part.question.name
            if figures == 12:
                kind = replace(part.truth.kind, rules=1)  # a quiz pays for each box, even by chance
                ours = kind.compare(kind.read(kind.typed(mistake.answer)).value, part.truth.answer).credit
                assert credit == pytest.approx(float(ours) if len(part.gaps) > 1 else 0), part.question.name


def test_a_named_mistake_is_named_to_the_student(parts):
    for part in parts:
        for mistake in part.truth.mistakes:
            if len(part.gaps) == 1 and len(flat(mistake.answer)) == 1:
                told = unescape(given(part, mistake.answer)[0].feedback + part.question.if_wrong)
                assert any(each.message in told for each in part.truth.mistakes), part.question.name


def test_an_item_pays_for_its_right_option_alone_and_keeps_its_maths(questions):
    items = [part for question in questions for part in question if isinstance(part.truth, Item)]
    assert len(items) > 40
    for item in items:
        for choice, option in zip(item.gaps[0].choices, item.truth.options, strict=True):
            assert choice.credit == option.right
            assert option.mistake in unescape(choice.feedback)
            if choice.text not in tuple("ABCDE"):
                assert unescape(re.sub("</?span[^>]*>", "", choice.text)) in unescape(
                    fragment(option.text, {}, math="tex")
                )


def test_gaps_weigh_what_their_parts_are_worth(questions):
    for question in questions:
        assert len({sum(gap.weight for gap in part.gaps) / part.marks for part in question}) == 1


def test_text_has_solutions_described_pictures_and_only_the_delimiters_that_both_systems_set(questions):
    pictures = 0
    for question in [parts[0].question for parts in questions]:
        assert "Answer:" in question.solution
        assert "Answer:" not in question.text
        for text in (question.text, question.solution):
            assert not re.search(r"\$|(?<!\\)\\\[|<math|<svg", text), question.name
            assert text.count(r"\(") == text.count(r"\)")
            assert text.count("<img") == len(re.findall(r'<img src="[^"]+" alt="[^"]{20,}"', text))
            pictures += text.count("<img")
    assert pictures > 15
