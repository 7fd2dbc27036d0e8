import math
import random

import pytest

from benchmarks.copying import CORE, draw_keys, simulate
from grader.analysis.copying import find_copying
from grader.analysis.traces import Trace, Wrong

QUESTIONS = 6


def key_of(student):
    """No two students' answers are within 1%, so among 100 each match weighs 2."""
    return {(f"q{number}", "x"): (1.03**student * (number + 1),) for number in range(QUESTIONS)}


def gave(values, mistake=""):
    return tuple(
        Wrong(part, part[0], str(value), value, (0.0,), False, mistake, False)
        for part, value in values.items()
    )


def flags(wrong, keys=lambda student: (key_of(student),)):
    return find_copying(
        [Trace(str(student), keys(student), wrong.get(student, ())) for student in range(100)]
    )


def some(values, numbers):
    return {part: value for at, (part, value) in enumerate(values.items()) if at in numbers}


def test_a_copier_is_flagged_with_the_source_and_the_odds():
    rounded = {part: (float(f"{value[0]:.3g}"),) for part, value in key_of(7).items()}
    (case,) = flags({3: gave(some(rounded, range(5)))})
    assert (case.student, case.sources, len(case.matches)) == ("3", ("7",), 5)
    assert (case.weight, case.rarity) == pytest.approx((10, 8))


def test_too_few_matches_or_matches_with_different_sheets_flag_nobody():
    assert not flags({3: gave(some(key_of(7), range(4)))})
    assert not flags({3: gave(some(key_of(7), range(3)) | some(key_of(8), range(3, 6)))})


def test_one_misread_question_is_not_enough_however_many_parts_it_has():
    def keys(student):
        return (
            {
                ("long" if at else "short", str(at)): value
                for at, value in enumerate(key_of(student).values())
            },
        )

    assert not flags({3: gave(keys(7)[0])}, keys)


def test_named_mistakes_and_a_students_own_earlier_sheet_are_no_evidence():
    assert not flags({3: gave(key_of(7), mistake="Bits need log base 2.")})
    assert not flags({3: gave(key_of(200))}, lambda student: (key_of(student + 197), key_of(student)))


def test_copied_mistakes_add_to_the_case_but_never_accuse_their_maker():
    slips = {part: (-value[0],) for part, value in key_of(7).items()}
    copied = some(key_of(7), range(2)) | some(slips, range(2, 6))
    (case,) = flags({7: gave(some(slips, range(2, 6))), 3: gave(copied)})
    assert (case.student, [match.is_right for match in case.matches]) == ("3", [True] * 2 + [False] * 4)
    assert not flags({7: gave(slips), 3: gave(slips)})


def test_the_index_agrees_with_comparing_every_pair_of_sheets():
    rng = random.Random(0)
    parts = [(f"q{number}", "x") for number in range(12)]
    keys = [{part: (rng.uniform(1, 1.1), rng.choice([-1.0, 0.0, 1.0])) for part in parts} for _ in range(100)]
    wrong = {student: gave(some(keys[student + 50], range(student))) for student in range(13)}

    def weight(student, other):
        total = 0
        for answer in wrong[student]:
            fits = [
                all(abs(a - b) <= abs(b) / 100 for a, b in zip(answer.value, key[answer.part], strict=True))
                for key in keys
            ]
            total += math.log10(100 / sum(fits)) if fits[other] and not fits[student] else 0
        return total

    best = {str(student): max(weight(student, other) for other in range(100)) for student in wrong}
    found = {case.student: case.weight for case in flags(wrong, lambda student: (keys[student],))}
    assert found == pytest.approx({student: total for student, total in best.items() if total >= 9})
    assert 0 < len(found) < len(wrong)


def test_in_a_simulated_class_copiers_are_flagged_and_honest_students_are_not():
    simulated = simulate(draw_keys(CORE, 80), seed=0)
    assert simulated.flagged["honest"] == 0
    assert simulated.flagged["whole sheet"] == simulated.roles["whole sheet"] == 4
    assert simulated.right_source == simulated.flagged.total()
