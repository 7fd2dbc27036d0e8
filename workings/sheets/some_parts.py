"""A question with only some of its parts."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.marking.follow import true_number
from grader.records.key import Follow, Part
from templates.content import PartText, QuestionText


def only(names: Collection[str], parts: Sequence[Part]) -> list[Part]:
    """Where these follow through from a part that is left out, its true answer is written in."""
    gone = {part.name: part for part in parts if part.name not in names}
    return [_alone(part, gone) for part in parts if part.name in names] if gone else list(parts)


def _alone(part: Part, gone: Mapping[str, Part]) -> Part:
    follows = [kept for follow in part.follows if (kept := _without(follow, gone))]
    mistakes = tuple(each.but(follow=each.follow and _without(each.follow, gone)) for each in part.mistakes)
    return part.but(follow=next(iter(follows), None), routes=tuple(follows[1:]), mistakes=mistakes)


def _without(follow: Follow, gone: Mapping[str, Part]) -> Follow | None:
    if follow.sources <= gone.keys() or any(name in gone for name, _ in follow.calls.values()):
        return None
    known = {v: true_number(gone[name], at) for v, (name, at) in follow.inputs.items() if name in gone}

    def written_in(formula: Any) -> Any:
        if isinstance(formula, list | tuple):
            return [written_in(entry) for entry in formula]
        return re.sub(r"\w+", lambda word: f"({known[word[0]]})" if word[0] in known else word[0], formula)

    inputs = {variable: source for variable, source in follow.inputs.items() if variable not in known}
    calls = {v: (name, {x: written_in(at[x]) for x in at}) for v, (name, at) in follow.calls.items()}
    return follow.but(inputs=inputs, calls=calls, formula=written_in(follow.formula))


def narrowed(text: QuestionText, whole: Sequence[Part], kept: Sequence[Part]) -> QuestionText:
    """The wording of the `kept` parts. In a solution, each follows the working that it draws on."""
    texts = {part.name: worded for part, worded in zip(whole, text.parts, strict=True)}
    told = {part.name for part in kept}
    parts: list[PartText] = []
    for part in kept:
        needed = {part.name}
        for earlier in reversed(whole):
            if earlier.name in needed and earlier.follow:
                needed |= earlier.follow.sources - told
        steps = [worded for name, worded in texts.items() if name in needed - told and worded.answer]
        told |= needed
        lead = [f"{step.working or step.prompt}\n\nThis gives {step.answer}." for step in steps]
        working = "\n\n".join([*lead, texts[part.name].working]).strip()
        parts.append(replace(texts[part.name], label=part.label, marks=part.marks, working=working))
    return replace(text, parts=tuple(parts))
