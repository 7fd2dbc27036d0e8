"""The wording of a five-option item: the exercise's stem, one prompt and the options."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from exercises import printing
from exercises.choices import LETTERS, NUMERALS, STATEMENTS, Item
from exercises.variant import Variant
from grader.kinds.base import Form, Stored
from templates.content import PartText, QuestionText
from templates.figures import Figure
from templates.figures.trees import tree
from templates.plain import plain
from templates.question_text import question_text, with_solution

NONE_IS_RIGHT = "None of the options is right."


def item_form(item: Item) -> Form:
    """Made from the printed options alone, since students see it."""
    texts = [" ".join(plain(option.text).split()) for option in item.options]
    return {
        "kind": "choice",
        "options": texts if len(set(texts)) == len(texts) else list(LETTERS),
        "lettered": True,
    }


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _numbered(numeral: str, text: str) -> str:
    """A table, a picture or a list must begin a line of its own."""
    return f"**({numeral})** {text}" if text[:1].isalpha() else _joined(f"**({numeral})**", text)


def _part(variant: Variant, text: QuestionText, name: str) -> PartText:
    return text.parts[[part.name for part in variant.parts].index(name)]


def _working(variant: Variant, solved: QuestionText, name: str) -> str:
    """A part's working, after that of the earlier parts, on whose results it may draw."""
    place = [part.name for part in variant.parts].index(name)
    needed = variant.leading_to(name)
    steps = [
        text for part, text in zip(variant.parts[:place], solved.parts, strict=False) if part.name in needed
    ]
    earlier = [_joined(step.working or step.prompt, f"This gives {step.answer}.") for step in steps]
    return _joined(*earlier, solved.parts[place].working)


def _pictures(item: Item) -> list[Figure]:
    """The options drawn, if they are trees."""

    def nested(node: Stored) -> Any:
        if isinstance(node, str):
            return node
        return node["feature"], {value: nested(subtree) for value, subtree in node["branches"].items()}

    answers = [option.answers[0] for option in item.record.options]
    return [tree(nested(each["tree"])) for each in answers if isinstance(each, dict) and "tree" in each]


def _remarks(item: Item, names: Sequence[str]) -> str:
    """What is behind each option, where there is something to say."""
    lines = []
    for name, option in zip(names, item.options, strict=True):
        if item.record.claims is not None:
            lines.append(f"- {name} {'holds' if option.right else 'does not hold'}. {option.why}".rstrip())
        elif option.mistake:
            lines.append(f"- {name} is a mistake. {printing.text(option.mistake)}")
    return "\n".join(lines)


def item_text(
    item: Item,
    number: int = 1,
    overrides: Path | None = None,
    *,
    letters: bool = True,
    marks: Fraction = Fraction(1),
) -> tuple[QuestionText, QuestionText]:
    """The item as a student sees it, and with its solution. Without `letters`, options are named in full."""
    variants, asked = item.variants, item.record.asked
    asked_names = [name for _, name in asked] or [STATEMENTS]
    questions = [question_text(variant, number, overrides, asked=asked_names) for variant in variants]
    solved = [with_solution(*pair, overrides) for pair in zip(questions, variants, strict=True)]
    prompts = [_part(variants[case], questions[case], name).prompt for case, name in asked]
    meanings = [_part(variants[case], solved[case], name).meaning for case, name in asked]
    workings = [_working(variants[case], solved[case], name) for case, name in asked]
    stem, lead = questions[0].stem, solved[0].working
    if not asked:
        prompt, lead = "Which statement holds?", ""
    elif len(asked) == 1:
        prompt = prompts[0]
    else:
        if len(variants) > 1:
            prompts = [
                _joined(question.stem, text) for question, text in zip(questions, prompts, strict=True)
            ]
            workings = [_joined(each.working, text) for each, text in zip(solved, workings, strict=True)]
            stem, lead = "These cases are separate.", ""
        prompts, workings = (
            [_numbered(numeral, text) for numeral, text in zip(NUMERALS, texts, strict=False)]
            for texts in (prompts, workings)
        )
        stem, prompt = _joined(stem, *prompts), "Which option has every answer right?"
    texts = tuple(option.text for option in item.options)
    pictures = _pictures(item)
    printed = tuple(f"![{printing.text(each.alt)}]({each.name})" for each in pictures) or texts
    names = [f"**{letter}**" for letter in LETTERS] if letters else [f"“{text}”" for text in texts]
    right = [
        f"{n}: {o.text}" if letters else o.text for n, o in zip(names, item.options, strict=True) if o.right
    ]
    form = item_form(item) if letters else {"kind": "choice", "options": list(texts)}
    part = PartText(str(number), marks, prompt, form, printed)
    question = replace(
        questions[0],
        stem=stem,
        parts=(part,),
        figures={name: figure for each in questions for name, figure in each.figures.items()}
        | {picture.name: picture for picture in pictures},
    )
    answered = replace(
        part,
        working=_joined(lead, *workings, _remarks(item, names)),
        answer=" or ".join(right) or NONE_IS_RIGHT,
        meaning=_joined(*meanings) if len(variants) == 1 else "",
    )
    figures = {name: figure for each in solved for name, figure in each.figures.items()}
    return question, replace(question, parts=(answered,), figures={**question.figures, **figures})
