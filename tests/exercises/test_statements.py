import re
from difflib import SequenceMatcher

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB

from exercises.catalogue._statements import read_bank
from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import draw_variant
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants
from workings.authoring.showing import seeded_variant

pytestmark = pytest.mark.parametrize("name", ["learning-concepts", "deep-learning-concepts"])


def bank_of(name):
    return read_bank(Registry()[name].cls.bank)


def truths(name):
    return {entry[str(true).lower()]: true for entry in bank_of(name).values() for true in (True, False)}


def test_the_answer_is_yes_just_for_a_true_wording_and_subjects_do_not_repeat(name):
    subjects = {entry[side]: entry["group"] for entry in bank_of(name).values() for side in ("true", "false")}
    for variant in variants(name, 60):
        prompts = [part.prompt for part in variant.shown.text.parts]
        assert [truths(name)[prompt] for prompt in prompts] == [part.answer for part in variant.shown.parts]
        assert len({subjects[prompt] for prompt in prompts}) == 5


def test_no_id_or_wording_is_used_twice(name):
    tables = re.findall(r"(?m)^\[.*\]$", Registry()[name].cls.bank.read_text(encoding="utf-8"))
    assert len(tables) == len(bank_of(name)) == len(truths(name)) / 2 >= 50


def test_neither_length_nor_vocabulary_tells_true_from_false(name):
    entries = list(bank_of(name).values())
    for entry in entries:
        assert (
            SequenceMatcher(
                None, *(sorted(entry[side].lower().split()) for side in ("true", "false"))
            ).ratio()
            > 0.5
        )
    longer = np.sign([len(entry["true"]) - len(entry["false"]) for entry in entries])
    assert abs(longer.mean()) <= 0.2
    words = CountVectorizer().fit_transform(truths(name))
    pairs = np.arange(2 * len(entries)) // 2
    scores = cross_val_score(
        MultinomialNB(), words, list(truths(name).values()), groups=pairs, cv=GroupKFold(5)
    )
    assert scores.mean() <= 0.6


def test_claims_hold_as_the_bank_says(name):
    claims = seeded_variant(Registry()[name], 1, {"count": 1}).givens.claims(Draw(2))
    assert len({claim.statement for claim in claims}) >= 8
    assert all(truths(name)[c.statement] == c.holds != truths(name)[c.negation] for c in claims)


def test_statements_and_subjects_can_be_chosen(name):
    first, entry = next(iter(bank_of(name).items()))
    variant = seen(name, statements={first: False})
    assert entry["false"] in variant.question
    assert entry["why"] in variant.shown.solution
    assert entry["why"] in seen(name, subjects=entry["group"]).shown.solution
    assert_refused(name, {"subjects": "cookery"}, entry["group"])
    assert_refused(name, {"subjects": entry["group"], "count": 9}, "only 5")


@pytest.mark.parametrize("count", [5, 20])
def test_set_twice_it_repeats_no_statement(name, count):
    for seed in range(10):
        rng, exercise = Draw(seed), Registry()[name]
        first = draw_variant(exercise, rng, {"count": count}, occasion="a test")
        second = draw_variant(exercise, rng, {"count": count}, occasion="a test", beside=[first])
        assert (
            len({id for variant in (first, second) for id, _ in variant.stored_givens["_shown"]}) == 2 * count
        )


def test_a_wrong_answer_gets_the_reason_in_plain_text(name):
    first, entry = next(iter(bank_of(name).items()))
    assert seen(name, statements={first: True}).mark("statement_1", "false").message == entry["why"]
    for statement, entry in bank_of(name).items():
        told = seen(name, statements={statement: False}).mark("statement_1", "true").message
        assert told.startswith(entry["true"].split()[0])
        assert told.endswith(entry["why"])
        assert not {*"$\\*`"} & {*told}
