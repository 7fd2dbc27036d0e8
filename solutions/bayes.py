"""The product rule and Bayes' rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Rational

from solutions.errors import Refused
from solutions.probability import Table


@dataclass(frozen=True)
class Update:
    joints: list[Rational]
    evidence: Rational
    posterior: list[Rational]


def bayes_rule(prior: Sequence[Rational], likelihoods: Sequence[Rational]) -> Update:
    """P(h | e) = P(h) P(e | h) / Σₕ P(h) P(e | h).

    >>> bayes_rule([Rational("0.01"), Rational("0.99")], [Rational("0.9"), Rational("0.1")]).posterior
    [1/12, 11/12]
    """
    joints = [p * likelihood for p, likelihood in zip(prior, likelihoods, strict=True)]
    evidence = sum(joints)
    if evidence == 0:
        raise Refused("the evidence has probability 0, so nothing can be conditioned on it")
    return Update(joints, evidence, [joint / evidence for joint in joints])


def joint_table(prior: Sequence[Rational], conditional: Table) -> list[list[Rational]]:
    """P(a, b) = P(a) P(b | a), with a row for each a.

    >>> joint_table([Rational("0.4")], [[Rational("0.1"), Rational("0.9")]])
    [[1/25, 9/25]]
    """
    return [[p * q for q in row] for p, row in zip(prior, conditional, strict=True)]
