"""A multiple-choice question's place on a sheet. Its options are drawn once and kept; its letter is not."""

from collections.abc import Collection
from fractions import Fraction
from pathlib import Path

from exercises.choices import Item, NoItem, draw_item, judged
from exercises.draw import Draw
from exercises.exercise import Exercise
from exercises.variant import CannotDraw, solve_stored
from grader.errors import WorkingsError
from grader.records import key
from templates.item_text import item_form, item_text
from templates.plain import as_lines, one_line
from workings.course.entries import Setting
from workings.sheets.setting import SetQuestion, recorded, titled


def draw_exam_item(setting: Setting, rng: Draw, occasion: str, beside: Collection[Item]) -> Item:
    try:
        part = setting.part or setting.usual_part
        # A written question may have no other givens to move to.
        beside = () if setting.written and not setting.written.sources else beside
        return draw_item(setting.exercise, rng, setting.options, part, occasion=occasion, beside=beside)
    except (CannotDraw, NoItem) as error:
        raise WorkingsError(f"{setting.where}: {error}") from None


def judged_again(exercise: Exercise, stored: key.Question, occasion: str) -> Item:
    """The options as they were issued, against today's solver."""
    assert stored.item
    cases = [solve_stored(exercise, each, occasion=occasion) for each in (stored.givens, *stored.item.cases)]
    with exercise.blamed(occasion):
        return judged(cases, stored.item)


def with_letter(part: key.Part, item: Item) -> key.Part:
    """`part` with the item's right option and named mistakes. Its answer is None if no option is right."""
    options = list(zip(part.form["options"], item.options, strict=True))
    right = [name for name, option in options if option.right]
    return part.but(
        answer=right[0] if right else None,
        also=tuple(right[1:]),
        step=part.step if part.answer in (None, *right[:1]) else "",
        mistakes=tuple(key.StoredMistake(answer=name, message=o.mistake) for name, o in options if o.mistake),
    )


def set_item(setting: Setting, item: Item, number: int, overrides: Path | None, occasion: str) -> SetQuestion:
    marks = setting.entry.marks or Fraction(1)
    with setting.exercise.blamed(occasion):
        question, solution = (
            titled(text, setting) for text in item_text(item, number, overrides, marks=marks)
        )
    part = key.Part(
        name=item.name,
        label=str(number),
        prompt=one_line(question.parts[0].prompt),
        marks=marks,
        form=item_form(item),
        answer=None,
        step=as_lines(solution.parts[0].working),
    )
    record = recorded(setting, item.variants[0], [with_letter(part, item)]).but(item=item.record)
    return SetQuestion(record, question, solution, _warning(number, setting, item))


def _warning(number: int, setting: Setting, item: Item) -> str:
    right, name = sum(option.right for option in item.options), f"question {number} ({setting.id})"
    if not right:
        return (
            f"No option of {name} is right any more, so its answers will wait in review. "
            f"Leave it out with `workings review --drop {number}`, or mark it by hand"
        )
    if right > 1:
        return f"More than one option of {name} is now right. Each earns the marks"
    if not item.is_checked:
        return f"The exercise no longer makes every statement of {name}. Those it lacks keep their old truth"
    return ""
