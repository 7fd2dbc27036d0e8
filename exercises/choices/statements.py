"""Options for "Which statement holds?", from an exercise's `claims`."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from exercises.choices.balance import OPTIONS, SLATES, among, chances, fair_slate, first_five, sharing
from exercises.choices.family import printed_length
from exercises.draw import Draw, require
from exercises.parts.basic import Claim

_WORDINGS = [
    (2, re.compile(r"\b(?:not|no|cannot|never|neither)\b|n't|\\not", re.IGNORECASE)),
    (1, re.compile(r"\b(?:always|never|only|all|every|must|any|none|exactly)\b", re.IGNORECASE)),
    (1, re.compile(r"\b(?:can|may|might|often|usually|some|tends?)\b", re.IGNORECASE)),
    (1, re.compile(r">|\b(?:more|higher|larger|raises|active)\b")),
]
"""Denials, absolutes, hedges and comparisons: what a test-wise student looks for. Each has its weight."""


def true_and_false(claim: Claim) -> tuple[str, str]:
    return (claim.statement, claim.negation) if claim.holds else (claim.negation, claim.statement)


def five_statements(claims: Sequence[Claim], rng: Draw, avoid: Collection[str]) -> list[str]:
    """One that is true, and then four that are false. No two are about the same claim."""
    distinct = {frozenset(true_and_false(claim)): claim for claim in claims}
    claims = [claim for wordings, claim in distinct.items() if wordings.isdisjoint(avoid)]
    require(len(claims) >= OPTIONS, "it has fewer than five claims that the sheet does not make elsewhere")
    texts = [text for claim in claims for text in true_and_false(claim)]
    is_denial = np.array([text == claim.negation for claim in claims for text in true_and_false(claim)])
    slates = 2 * first_five(chances(rng, 1000, SLATES, len(claims))) + (np.arange(OPTIONS) > 0)
    common = among(slates, sharing([re.findall(r"\w+", text.lower()) for text in texts]))
    cues = [
        (2, np.array([printed_length(text) for text in texts])[slates]),
        (2, common.sum(axis=0)),
        (1, common.max(axis=0)),
    ]
    marked = [(weight, np.array([bool(words.search(text)) for text in texts])) for weight, words in _WORDINGS]
    for weight, has in [(2, is_denial), *marked]:
        # Being the odd one out is a cue as much as being a denial is.
        cues += [(weight, has[slates]), (weight, among(slates, has[:, None] == has).sum(axis=0))]
    return [texts[i] for i in fair_slate(slates, cues, np.zeros(SLATES, dtype=np.int64), rng)]
