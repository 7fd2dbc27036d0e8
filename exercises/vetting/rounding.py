"""Working a part from earlier ones as the sheet advises: four figures in the working, three at the end."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.vetting.marks import is_right
from grader.kinds.base import Stored
from grader.marking.follow import answers_from, answers_of, true_number, with_true_formulas
from grader.notation import evaluate, reals
from grader.records.key import Follow, Part, flat


def _to_figures(value: Fraction, figures: int) -> Fraction:
    return Fraction(*reals.rounded(value, figures).as_integer_ratio())


def reworked(part: Part, follow: Follow, earlier: Sequence[Part], *, rounding: bool) -> list[Stored]:
    """What a follow-through formula gives from the true earlier answers: several answers, if they tie."""
    sources = {source.name: source for source in earlier}
    follow = with_true_formulas(part, follow, sources)
    # A formula is compared exactly, so the sheet's advice on rounding is not for it.
    rounding = rounding and "variables" not in part.form
    rounded = {name for name in follow.sources if rounding and sources[name].kind.rounded}
    values = {}
    for variable, (name, place) in follow.inputs.items():
        value = true_number(sources[name], place)
        values[variable] = _to_figures(value, 4) if name in rounded else value
    if rounding and part.kind.rounded and not follow.cases:
        numbers = [_to_figures(evaluate(formula, values), 3) for formula in flat(follow.formula)]
        return answers_of(part, follow, numbers)
    return answers_from(part, follow, values)


def survives_rounding(part: Part, earlier: Sequence[Part]) -> bool:
    try:
        worked = [reworked(part, follow, earlier, rounding=True) for follow in part.follows]
        return all(answers and all(is_right(part, answer) for answer in answers) for answers in worked)
    except (ArithmeticError, ValueError):
        return False
