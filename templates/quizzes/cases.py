"""From a worded question to a case of a quiz."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from string import ascii_uppercase

from exercises.choices import Item
from templates.content import PartText, QuestionText
from templates.figures import Exhibit
from templates.quizzes.content import Asked, Field, Menu, MenuOption, QuizCase
from templates.quizzes.markup import Html, after, captioned, inline, literal, pictures_in, spaced


def _case(html: Html, solved: QuestionText, parts: Sequence[Asked]) -> QuizCase:
    stem, working = html(solved.stem, solved.figures), html(solved.working, solved.figures)
    shown = pictures_in("".join([stem, working, *(part.prompt + part.solution for part in parts)]))
    return QuizCase(stem, tuple(parts), working, {name: solved.figures[name].content for name in shown})


def _solution(
    html: Html, part: PartText, figures: Mapping[str, Exhibit], lead: str = "<strong>Answer:</strong>"
) -> str:
    answer = after(lead, html(part.answer, figures)) if part.answer else ""
    return html(part.working, figures) + answer + html(part.meaning, figures)


def typed_case(
    html: Html, solved: QuestionText, fields: Mapping[int, Field], marks: Fraction, *, letters: bool
) -> QuizCase:
    """The parts at these places, for `marks` in all. Their working follows that of earlier parts.

    With `letters`, options are printed as on a sheet, since their solution goes by those.
    """
    figures, parts, earlier = solved.figures, [], ""
    share = marks / sum(solved.parts[place].marks for place in fields)
    for place, part in enumerate(solved.parts[: max(fields) + 1]):
        prompt = html(part.prompt, figures)
        if place in fields:
            solution = (earlier and earlier + prompt) + _solution(html, part, figures)
            if isinstance(field := fields[place], Menu) and letters:
                prompt, field = _with_options(html, part, field, figures, letters=True)
            parts.append(Asked(prompt, part.marks * share, field, solution))
            earlier = ""
        else:
            earlier += after("<em>An earlier step.</em>", prompt) + _solution(
                html, part, figures, "This gives"
            )
    return _case(html, solved, parts)


def instructions_case(markdown: str, figures: Mapping[str, Exhibit]) -> QuizCase:
    text = QuestionText(0, "", markdown, (), figures=figures)
    return _case(Html([text]), text, [])


def has_pictures(part: PartText) -> bool:
    return any("![" in option for option in part.options)


def _with_options(
    html: Html, part: PartText, menu: Menu, figures: Mapping[str, Exhibit], *, letters: bool
) -> tuple[str, Menu]:
    """Options that are pictures go above the buttons, by letter: a Moodle gap carries no files."""
    prompt, texts = html(part.prompt, figures), [inline(html(text, figures)) for text in part.options]
    if has_pictures(part):
        prompt += f"<div>{''.join(map(captioned, ascii_uppercase, texts))}</div>"
        texts = list(ascii_uppercase[: len(texts)])
    elif letters:
        texts = [f"{letter}. {text}" for letter, text in zip(ascii_uppercase, texts, strict=False)]
    prompt += "<p><em>Choose all that apply.</em></p>" if menu.several else ""
    options = (
        MenuOption(spaced(text), option.right, option.mistake)
        for option, text in zip(menu.options, texts, strict=True)
    )
    return prompt, replace(menu, options=tuple(options))


def item_case(html: Html, item: Item, solved: QuestionText) -> QuizCase:
    (part,), figures = solved.parts, solved.figures
    menu = Menu(tuple(MenuOption("", option.right, literal(option.mistake)) for option in item.options))
    prompt, menu = _with_options(html, part, menu, figures, letters=False)
    return _case(html, solved, [Asked(prompt, part.marks, menu, _solution(html, part, figures))])
