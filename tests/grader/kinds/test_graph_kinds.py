import re
from contextlib import suppress
from itertools import permutations

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import Unreadable
from grader.kinds import kind_of
from tests.typing_guide import SECTIONS
from workings import mark

NODES = ["D", "G", "I", "L", "S"]
EDGES = [["D", "G"], ["I", "G"], ["I", "S"], ["G", "L"]]
EXPECTED = {
    "order": {"order": ["D", "I", "G", "S", "L"], "before": EDGES},
    "factorisation": [["D", []], ["I", []], ["G", ["I", "D"]], ["S", ["I"]], ["L", ["G"]]],
    "independence": {"x": ["L"], "y": ["D", "I", "S"], "given": ["G"]},
}
REST = "P(S|I)P(L|G)"


def verdict(kind, text):
    return mark(text, EXPECTED[kind], kind, universe=NODES).verdict


def documented():
    sections = SECTIONS["Orders, factorisations and independence"].split("\n### ")
    for kind, section in zip(EXPECTED, sections[1:], strict=True):
        for examples, expected in re.findall(r"(?m)^\| (`.*) \| (\w+) \|$", section):
            yield from (
                (kind, text.replace(r"\|", "|"), expected) for text in re.findall("`(.*?)`", examples)
            )


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        *documented(),
        ("order", "D\nI\nG\nS\nL", "correct"),
        ("order", "1) D\n2) I\n3) G\n4) S\n5) L", "correct"),
        ("order", "['D', 'I', 'G', 'S', 'L']", "correct"),
        ("order", "D; I; G; S; L", "correct"),
        ("order", "D => I => G => S => L", "correct"),
        ("order", r"$D \to I \to G \to S \to L$", "correct"),
        ("order", "One valid order is D -> I -> G -> S -> L.", "correct"),
        ("order", "order = (D, I, G, S, L)", "correct"),
        ("order", "digsl", "correct"),
        ("order", "D, I, G, G, L", "incorrect"),
        ("order", "D, I, G, S, L, I, D, G, S, L", "unreadable"),
        ("order", "not D, I, G, S, L", "unreadable"),
        ("order", "D, I, G, S, X", "unreadable"),
        ("factorisation", f"P(D)P(I)P(G/D,I){REST}", "correct"),
        ("factorisation", f"P(D).P(I).P(G|D∩I).{REST}.", "correct"),
        ("factorisation", f"= P(D)×P(I)×P(G|{{D,I}})×{REST}", "correct"),
        ("factorisation", f"P(D)\nP(I)\nP(G | D I)\n{REST}", "correct"),
        ("factorisation", f"(P(D)P(I))*P(G|D&I){REST}", "correct"),
        ("factorisation", f"P(D=d)P(I=i)P(G=g|D=d,I=i){REST}", "correct"),
        ("factorisation", rf"\mathbb{{P}}(D)\Pr(I|\emptyset)P(G\,|\,D \cap I){REST}", "correct"),
        ("factorisation", f"P(D)P(I)P(G|D,I){REST} = P(D,I,G,S,L)", "correct"),
        (
            "factorisation",
            f"Joint: P(D)P(I|D)P(G|D,I)P(S|D,I,G)P(L|D,I,G,S) = P(D)P(I)P(G|D,I){REST}",
            "correct",
        ),
        ("factorisation", f"P(D)P(D)P(I)P(G|D,I){REST}", "incorrect"),
        ("factorisation", f"P(I)P(G|D,I){REST}", "incorrect"),
        ("factorisation", f"P(D)P(I)P(D,I|G){REST}", "incorrect"),
        ("factorisation", f"P(D)P(I)/P(G|D,I){REST}", "unreadable"),
        ("factorisation", f"not: P(D)P(I)P(G|D,I){REST}", "unreadable"),
        ("factorisation", f"P(D)P(I)P(G|D,I){REST} or P(D)", "unreadable"),
        ("independence", r"L \perp\!\!\!\perp \{D, I, S\} \mid G", "correct"),
        ("independence", "L _||_ (D, I, S) | {G}", "correct"),
        ("independence", "L ⫫ DIS | G", "correct"),
        ("independence", "l⊥d,i,s|g", "correct"),
        ("independence", "L || D,I,S | G", "correct"),
        ("independence", "L indep D I S | G", "correct"),
        ("independence", "Given G, L is independent of D, I, S.", "correct"),
        ("independence", "Local Markov: L is conditionally independent of {D, I, S}, given G", "correct"),
        ("independence", "P(L, D, I, S | G) = P(L | G) P(D, I, S | G)", "correct"),
        ("independence", "L _|_ G | D, I, S", "incorrect"),
        ("independence", "L _|_ D, I, S | G, D", "incorrect"),
        ("independence", "L ⊥̸ D, I, S | G", "unreadable"),
        ("independence", r"L \not\perp D, I, S | G", "unreadable"),
        ("independence", "L _|_ NonDescendants | Parents", "unreadable"),
        ("independence", "L | G", "unreadable"),
    ],
)
def test_an_answer_gets_a_careful_markers_verdict(kind, text, expected):
    assert verdict(kind, text) == expected


def test_just_networkxs_topological_orders_are_right():
    valid = set(map(tuple, networkx.all_topological_sorts(networkx.DiGraph(EDGES))))
    assert {order for order in permutations(NODES) if verdict("order", " ".join(order)) == "correct"} == valid


@pytest.mark.parametrize(
    "names",
    [
        ["1", "2", "3", "12"],
        ["T", "T′", "X_1", "x"],
        ["P", "p", "I", "Pr"],
        ["either", "light-on", "wet grass", "a/b"],
        ["none", "is", "given", "then"],
    ],
)
def test_awkward_names_are_read_back_from_the_model_answer(names):
    a, b, c, d = names
    stored = {
        "order": {"order": [d, a, c, b], "before": [[d, a], [a, c], [c, b]]},
        "factorisation": [[a, []], [b, [a]], [c, [a, b]], [d, [c]]],
        "independence": {"x": [d], "y": [a, b], "given": [c]},
    }
    for name, answer in stored.items():
        kind = kind_of({"kind": name, "universe": names})
        assert kind.compare(kind.read(kind.typed(answer)).value, answer).credit == 1


PIECES = [*NODES, *"P(){}[]|,;=:*x→<⊥∅/\\\n 1.", "P(", "_|_", "->", " and ", " given ", r"\mid", "I("]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_marked_or_unreadable(text):
    for name, answer in EXPECTED.items():
        kind = kind_of({"kind": name, "universe": NODES})
        with suppress(Unreadable):
            assert kind.compare(kind.read(text).value, answer).credit in (0, 1)


@pytest.mark.parametrize("kind", EXPECTED)
@pytest.mark.parametrize("text", ["P(D)" * 501, "(" * 51 + "D" + ")" * 51])
def test_the_limits_hold(kind, text):
    assert verdict(kind, text) == "unreadable"
