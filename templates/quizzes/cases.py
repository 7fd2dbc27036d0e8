"""From a worded question to a case of a quiz."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from exercises.choices import LETTERS, Item
from templates.content import PartText, QuestionText
from templates.figures import Exhibit
from templates.quizzes.content import Asked, Grid, Menu, MenuOption, QuizCase
from templates.quizzes.markup import after, captioned, html, inline, literal, pictures_in, spaced


def _case(solved: QuestionText, parts: Sequence[Asked]) -> QuizCase:
    stem, working = html(solved.stem, solved.figures), html(solved.working, solved.figures)
    shown = pictures_in("".join([stem, working, *(part.prompt + part.solution for part in parts)]))
    return QuizCase(stem, tuple(parts), working, {name: solved.figures[name].content for name in shown})


def _solution(part: PartText, figures: Mapping[str, Exhibit], lead: str = "<strong>Answer:</strong>") -> str:
    return html(part.working, figures) + after(lead, html(part.answer, figures))


def typed_case(solved: QuestionText, fields: Mapping[int, Grid | Menu], marks: Fraction) -> QuizCase:
    """The parts at these places, for `marks` in all. Their working follows that of earlier parts."""
    figures, parts, earlier = solved.figures, [], ""
    share = marks / sum(solved.parts[place].marks for place in fields)
    for place, part in enumerate(solved.parts[: max(fields) + 1]):
        prompt = html(part.prompt, figures)
        if place in fields:
            solution = (earlier and earlier + prompt) + _solution(part, figures)
            parts.append(Asked(prompt, part.marks * share, fields[place], solution))
            earlier = ""
        else:
            earlier += after("<em>An earlier step.</em>", prompt) + _solution(part, figures, "This gives")
    return _case(solved, parts)


def has_pictures(question: QuestionText) -> bool:
    return any(option.startswith("![") for option in question.parts[0].options)


def item_case(item: Item, solved: QuestionText) -> QuizCase:
    """Options that are pictures go above the buttons, by letter: a Moodle gap carries no files."""
    (part,), figures = solved.parts, solved.figures
    prompt, texts = html(part.prompt, figures), [inline(html(text, figures)) for text in part.options]
    if has_pictures(solved):
        prompt += f"<div>{''.join(map(captioned, LETTERS, texts))}</div>"
        texts = list(LETTERS)
    options = tuple(
        MenuOption(spaced(text), option.right, literal(option.mistake))
        for text, option in zip(texts, item.options, strict=True)
    )
    return _case(solved, [Asked(prompt, part.marks, Menu(options), _solution(part, figures))])
