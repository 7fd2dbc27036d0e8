"""Filling in an exercise's template.

A template has a `question` block and a `solution` block. Text inside `{% call part("name") %}` belongs
to that part, and `part("name", unit=…)` gives it the unit that the wording measures in. `stories(…)` gives
one of its arguments, and `{% call meaning() %}` ends a solution.
The two blocks are rendered apart, and the question is given the givens alone.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from textwrap import dedent
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    Template,
    TemplateNotFound,
    UndefinedError,
    nodes,
    pass_context,
)
from sympy import Basic

from exercises import printing
from exercises.blame import Slip, raised_at
from exercises.exercise import NO_STORY, PLAIN, Exercise
from exercises.parts.lettered import ChooseAll, ChooseOne
from exercises.variant import Variant
from exercises.vetting.reliance import Worded
from grader.errors import AuthorError, suggest
from grader.records.key import Part
from templates.content import PartText, QuestionText
from templates.documents.pictures import PictureFolder
from templates.figures import FIGURES, Figure
from templates.filters import FILTERS, FUNCTIONS
from templates.stories import story_of

BUILT_IN = Path(__file__).with_name("questions")


@dataclass
class _Block:
    variant: Variant
    text: str = ""
    parts: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    figures: dict[str, Figure] = field(default_factory=dict)
    meaning: str = ""
    stories: list[str] = field(default_factory=list)
    quoted: dict[str, set[str]] = field(default_factory=dict)
    """For each part, the answers that were looked up in it."""
    looked_up: set[str] = field(default_factory=set)


class _Answers(dict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        _rendering.get().looked_up.add(name)
        return super().__getitem__(name)


_rendering: ContextVar[_Block] = ContextVar("block")


@pass_context
def _printed(_: object, value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, Figure):
        _rendering.get().figures[value.name] = value
        return f"\n\n![{printing.text(value.alt)}]({value.name})\n\n"
    return printing.num(value) if isinstance(value, Basic | Fraction) else value


def _tidy(markdown: str) -> str:
    return re.sub(r"\n\s*\n", "\n\n", dedent(markdown)).strip()


def _part(name: str, caller: Callable[[], str], unit: str | None = None) -> str:
    block = _rendering.get()
    names = [part.name for part in block.variant.parts]
    if name in block.variant.withheld:
        return ""
    if name not in names:
        raise AuthorError(f"there is a part {name!r} that solve lacks. {suggest(name, names)}")
    if unit:
        if "unit" not in block.variant.solution.parts[names.index(name)].settings:
            raise AuthorError(f"part {name!r} is not a number or a list of them, so it cannot have a unit")
        block.units[name] = unit
    block.quoted[name] = block.looked_up = set()
    block.parts[name] = "" if name in block.variant.unworded else _tidy(caller())
    block.looked_up = set()
    return ""


def _meaning(caller: Callable[[], str]) -> str:
    block = _rendering.get()
    block.meaning = "" if block.variant.parts[-1].name in block.variant.unworded else _tidy(caller())
    return ""


def _stories(**stories: Any) -> Any:
    block = _rendering.get()
    block.stories = list(stories)
    return stories[story_of(block.variant, stories)]


@cache
def _environment(folders: tuple[Path, ...]) -> Environment:
    built_in = FileSystemLoader(BUILT_IN)
    environment = Environment(
        loader=ChoiceLoader([PrefixLoader({"workings": built_in}), FileSystemLoader(folders), built_in]),
        undefined=StrictUndefined,
        finalize=_printed,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    environment.globals.update(FUNCTIONS | FIGURES, part=_part, meaning=_meaning, stories=_stories)
    environment.globals.update(multiple_choice=False, on_paper=False, asks=lambda *_: True)
    return environment


@cache
def _without(block: str, folders: tuple[Path, ...]) -> Template:
    return _environment(folders).from_string(
        f"{{% extends _template %}}{{% block {block} %}}{{% endblock %}}"
    )


@cache
def _blocks(name: str, template: Template) -> frozenset[str]:
    """A template's blocks. A misspelt `solution` would be printed on the sheet, so strays are refused."""
    environment = template.environment
    assert environment.loader
    source, file, _ = environment.loader.get_source(environment, name)
    tree = environment.parse(source, name, file)
    known = {"question", "solution"}
    parent = tree.find(nodes.Extends)
    if parent and isinstance(parent.template, nodes.Const):
        if (inherited := parent.template.value) == name:
            raise Slip(f'it extends itself. Write "workings/{name}"', f"{file}, line {parent.lineno}")
        known |= _blocks(inherited, environment.get_template(inherited))
    outermost = [node for node in tree.body if isinstance(node, nodes.Block)]
    for block in outermost:
        if block.name not in known:
            problem = f"there is no block {block.name!r}. {suggest(block.name, known)}"
            raise Slip(problem, f"{file}, line {block.lineno}")
    for call in (node for node in tree.body if isinstance(node, nodes.CallBlock) and (parent or outermost)):
        raise Slip("a part must be inside the question or the solution block", f"{file}, line {call.lineno}")
    return frozenset(known | {block.name for block in tree.find_all(nodes.Block)})


def _render(variant: Variant, without: str, values: Mapping[str, Any], overrides: Path | None) -> _Block:
    exercise = variant.exercise
    folders = (*([overrides] if overrides else []), exercise.source.parent)
    _rendering.set(block := _Block(variant))
    values = {"story": variant.stored_givens.get("story", PLAIN), **values}
    try:
        _blocks(exercise.template, _environment(folders).get_template(exercise.template))
        values = {"forms": {part.name: part.form for part in variant.parts}, **values}
        block.text = _tidy(_without(without, folders).render(values, _template=exercise.template))
    except TemplateNotFound as error:
        raise AuthorError(f"there is no template {error.name} beside it") from None
    except UnicodeDecodeError:
        raise AuthorError(f"the template {exercise.template} must be saved as UTF-8") from None
    except UndefinedError as error:
        if any(str(error) == f"{name!r} is undefined" for name in ("answers", *variant.solution.working)):
            problem = f"{error}: only the solution block sees `answers` and `working`"
            raise Slip(problem, raised_at(error, exercise.source)) from None
        raise
    return block


def _pictures(exercise: Exercise, overrides: Path | None) -> PictureFolder:
    """They lie beside the file that has the wording."""
    if overrides and (overrides / exercise.template).is_file():
        return PictureFolder(overrides, overrides)
    return PictureFolder(exercise.source.parent, exercise.course)


def labelled(parts: Sequence[Part], number: int) -> list[Part]:
    """The parts with their labels: 1a, 1b, …, or the bare number for a question's only part."""
    if len(parts) > len(ascii_lowercase):
        raise AuthorError(f"a question has at most {len(ascii_lowercase)} parts")
    letters = ascii_lowercase if len(parts) > 1 else [""]
    return [part.but(label=f"{number}{letter}") for part, letter in zip(parts, letters, strict=False)]


def question_text(
    variant: Variant,
    number: int = 1,
    overrides: Path | None = None,
    prompts: Mapping[str, str] | None = None,
    *,
    asked: Collection[str] | None = None,
    on_paper: bool = False,
    typed: bool = False,
) -> QuestionText:
    """The question as a student sees it.

    `overrides` is a folder of the instructor's own wording, and `prompts` words the parts that they added.
    `asked` names the parts of a multiple-choice item. A template can then test `multiple_choice`, to leave
    out what it says about typing an answer, and `asks("name", …)`, to leave out what other parts need.
    With `typed`, the parts that are `asked` are answered as usual.
    """
    exercise = variant.exercise
    values = {"on_paper": on_paper, **exercise.printable(variant.givens)}
    if asked is not None:
        values = {
            "multiple_choice": not typed,
            "asks": lambda *names: not {*asked}.isdisjoint(names),
            **values,
        }
    block = _render(variant, "solution", values, overrides)
    if not block.stories and (exercise.story not in (None, NO_STORY) or exercise.draws_story):
        story_of(variant, ())  # Refuses a choice that would go unheeded.
    block.parts.update(prompts or {})
    parts = []
    for part, solved in zip(labelled(variant.parts, number), variant.solution.parts, strict=True):
        if part.name not in block.parts and len(variant.parts) > 1:
            raise AuthorError(f"the question block of {exercise.template} never asks part {part.name!r}")
        options = tuple(map(printing.text, part.form["options"])) if part.form.get("lettered") else ()
        options = tuple(solved.printed) if isinstance(solved, ChooseOne | ChooseAll) else options
        form = {**part.form, "unit": block.units[part.name]} if part.name in block.units else part.form
        parts.append(PartText(part.label, part.marks, block.parts.get(part.name, ""), form, options))
    text = QuestionText(number, exercise.title, block.text, tuple(parts), figures=block.figures)
    return _pictures(exercise, overrides).illustrated(text)


def as_worded(parts: Sequence[Part], question: QuestionText) -> list[Part]:
    """The parts with the units that their wording gave them."""
    return [part.but(form=text.form) for part, text in zip(parts, question.parts, strict=True)]


def with_solution(question: QuestionText, variant: Variant, overrides: Path | None = None) -> QuestionText:
    """The same question with its working and answers. The template finds these in `answers`."""
    block = _solution(variant, overrides)
    solved = variant.solution.parts
    steps = [block.parts.get(part.name, "") for part in solved]
    parts = tuple(
        text if part.name in variant.unworded else replace(text, working=step, answer=part.boxed(part.answer))
        for text, part, step in zip(question.parts, solved, steps, strict=True)
    )
    if block.meaning:
        parts = (*parts[:-1], replace(parts[-1], meaning=f"**What this means.** {block.meaning}"))
    text = replace(question, parts=parts, working=block.text, figures={**question.figures, **block.figures})
    return _pictures(variant.exercise, overrides).illustrated(text)


def _solution(variant: Variant, overrides: Path | None) -> _Block:
    values = {
        **variant.exercise.printable(variant.givens),
        **variant.solution.working,
        "answers": _Answers({part.name: part.answer for part in variant.solution.parts}),
    }
    return _render(variant, "question", values, overrides)


def worded(variant: Variant, question: QuestionText, overrides: Path | None = None) -> Worded:
    """What `verify` needs, to see which steps build on which answers."""
    block = _solution(variant, overrides)
    asked = " ".join([question.stem, *(part.prompt for part in question.parts)])
    return Worded(variant, asked, block.parts, block.quoted)


def story_names(variant: Variant) -> list[str]:
    """What `story:` may be, for a question like this."""
    names = _render(variant, "solution", variant.exercise.printable(variant.givens), None).stories
    return [NO_STORY if name == PLAIN else name for name in names]
