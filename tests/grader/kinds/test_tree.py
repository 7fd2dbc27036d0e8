import json
import re
from contextlib import suppress
from itertools import product
from random import Random

import pytest

import workings
from grader.errors import AuthorError, Unreadable
from grader.handin.answers_file import read_answers
from grader.kinds import kind_of
from grader.records.key import PublicPart
from tests.typing_guide import SECTIONS

LOGIC = {"kind": "tree", "features": dict.fromkeys("ABC", ("true", "false")), "classes": ["true", "false"]}
TENNIS = {
    "kind": "tree",
    "features": {
        "Outlook": ["sunny", "overcast", "light rain"],
        "Humidity": ["high", "normal"],
        "Windy": ["yes", "no"],
        "Size": ["high", "low"],
    },
    "classes": ["yes", "no"],
    "target": "Play",
}
A_AND_NOT_B = "A(true: B(true: false, false: true), false: false)"
PLAY = "Outlook(sunny: Humidity(high: no, normal: yes), overcast: yes, light rain: Windy(yes: no, no: yes))"


def shown(form, text):
    return kind_of(form).read(text).shown


def answer(form, text, match):
    return {"tree": kind_of(form).read(text).value, "match": match}


@pytest.mark.parametrize(
    "text",
    [
        A_AND_NOT_B,
        "A(0: 0, 1: B(0: 1, 1: 0))",
        "a[T → b[T → F, F → T], F → F]",
        "if A then (if B then false else true) else false",
        "IF A THEN IF NOT B THEN 1 ELSE 0 ELSE 0.",
        "if ¬A then false else if B then false else true",
        r"$\text{if } \neg A \text{ then } 0 \text{ else if } B \text{ then } 0 \text{ else } 1$",
        "if A = 0 then 0 else if B is not true then 1 else 0",
        "if A:\n    if B:\n        return False\n    else:\n        return True\nelse:\n    return False",
        "if A == 1: if B != 1: 1 else: 0 elif A == 0: 0",
        "if (!A) { return 0; } else if (B) { return 0; } else { return 1; }",
        "A ? (B ? 0 : 1) : 0",
        "A == 0 ? 0 : B ? 0 : 1",
        "A?\n  yes: B?\n    yes: false\n    no: true\n  no: false",
        "Is A true?\n- yes -> Is B true?\n  - yes -> no\n  - no -> yes\n- no -> no",
        "A\n├── 1: B\n│   ├── 1: 0\n│   └── 0: 1\n└── 0: 0",
        "root: A\n+-- A=1: test B\n|   +-- B=1: leaf 0\n|   `-- B=0: leaf 1\n`-- A=0: leaf 0",
        "A: (B: 0, ~B: 1), ~A: 0",
        "A and B -> false; A and not B -> true; not A -> false",
        "A=1, B=1 => 0\nA=0 => 0\nA=1, B=0 => 1",
        '{"A": {"true": {"B": {"true": false, "false": true}}, "false": false}}',
        "Answer: tree = (A (1 (B (1 0) (0 1))) (0 0))",
    ],
)
def test_a_boolean_tree_is_read_in_every_style(text):
    assert shown(LOGIC, text) == A_AND_NOT_B


@pytest.mark.parametrize(
    "text",
    [
        PLAY,
        "{'Outlook': {'overcast': 'Yes', 'light_rain': {'Windy': {False: 'Yes', True: 'No'}}, "
        "'sunny': {'Humidity': {'high': 'No', 'normal': 'Yes'}}}}",
        "outlook = sunny\n|  humidity = high: no\n|  humidity = normal: yes\noutlook = overcast: yes\n"
        "outlook = light rain\n|  windy = TRUE: no\n|  windy = FALSE: yes",
        "if Outlook is “sunny” then (if Hum = high then Play = no else Play = yes) "
        "else if Outlook = overcast then Play = yes else (if Windy then no else yes)",
        "Outlook: if sunny: Humidity: if high: no, otherwise yes; "
        "else if overcast: yes; else Windy: yes-no, no-yes",
        "if Outlook ≠ sunny then (if Outlook = overcast then yes else if not Windy then yes else no) "
        "else if Humidity = normal then yes else no",
        "IF Outlook = sunny AND Humidity = high THEN no\nIF Outlook = sunny AND Humidity = normal THEN yes\n"
        "IF Outlook = overcast THEN yes\nIF Outlook = light rain AND Windy = yes THEN no\n"
        "IF Outlook = light rain AND Windy = no THEN yes",
    ],
)
def test_a_tree_with_named_values_is_read_in_every_style(text):
    assert shown(TENNIS, text) == PLAY


def test_values_may_share_a_branch_and_a_feature_may_be_called_size():
    text = "Outlook(sunny or overcast: yes, light rain: Size(high: no, low: yes))"
    assert shown(TENNIS, text) == text.replace("sunny or", "sunny: yes,")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A(0, B(1, 0))", "name each branch"),
        ("if A then (if B then 0 else 1)", "No branch for A = false"),
        ("A(1: 0, 1: 1)", "two branches for A = true"),
        ("if A and not B then true else false", "tests one feature"),
        ("if A or B then true else false", "tests one feature"),
        ("A and B -> 1; not B -> 0; B and not A -> 0", "not the paths of one tree"),
        ("A ∧ ¬B", "where a class"),
        ("if A' then 1 else 0", "no meaning"),
        ("if -A then 1 else 0", "no meaning"),
        ("if A > 0 then 1 else 0", "no meaning"),
        ("if D then 1 else 0", '"D" is not a feature'),
        ("A(1: 1, 0: 0) or B(1: 1, 0: 0)", "goes on"),
        ("1 if A else 0", "goes on"),
        ("A(1: 1, 0: 0", "left open"),
        ("if A then " * 60, "50 levels"),
        ("A " * 1001, "limit is 2,000"),
    ],
)
def test_what_is_no_clear_tree_is_unreadable_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        shown(LOGIC, text)


@pytest.mark.parametrize(
    ("text", "equivalent", "same"),
    [
        ("A(false: false, true: B(false: true, true: false))", "correct", "correct"),
        ("if B then 0 else if A then 1 else 0", "correct", "incorrect"),
        ("A(1: B(1: 0, 0: 1), 0: C(1: 0, 0: 0))", "correct", "incorrect"),
        ("A(1: B(1: 1, 0: 0), 0: 0)", "incorrect", "incorrect"),
        ("false", "incorrect", "incorrect"),
    ],
)
def test_the_stored_answer_says_whether_an_equivalent_tree_will_do(text, equivalent, same):
    for match, verdict in (("equivalent", equivalent), ("same", same)):
        assert workings.mark(text, answer(LOGIC, A_AND_NOT_B, match), **LOGIC).verdict == verdict


def random_tree(rng, features, classes):
    if not features or rng.random() < 0.25:
        return rng.choice(classes)
    feature = rng.choice(list(features))
    rest = {name: values for name, values in features.items() if name != feature}
    values = rng.sample(features[feature], len(features[feature]))
    return {"feature": feature, "branches": {value: random_tree(rng, rest, classes) for value in values}}


def as_ifs(tree):
    if isinstance(tree, str):
        return tree
    *most, last = tree["branches"].items()
    return "".join(f"if {tree['feature']} = {v} then {as_ifs(t)} else " for v, t in most) + as_ifs(last[1])


def as_python(tree):
    if isinstance(tree, str):
        return tree
    (value, first), (_, second) = tree["branches"].items()
    return f"if {'not ' * (value == 'false')}{tree['feature']}: {as_python(first)} else: {as_python(second)}"


def as_lines(tree, depth=1):
    if isinstance(tree, str):
        return tree
    branches = (f"\n{'  ' * depth}{v}: {as_lines(t, depth + 1)}" for v, t in tree["branches"].items())
    return f"{tree['feature']}?{''.join(branches)}"


def as_rules(tree, tests=()):
    if isinstance(tree, str):
        return f"{' and '.join(tests)} -> {tree}\n"
    return "".join(as_rules(t, (*tests, f"{tree['feature']} = {v}")) for v, t in tree["branches"].items())


def test_random_trees_survive_every_style_and_the_answers_file():
    rng = Random(0)
    for form, _ in product([LOGIC, TENNIS], range(40)):
        part = PublicPart(name="tree", label="1a", marks=1, form=form)
        tree = random_tree(rng, form["features"], form["classes"])
        for style in (as_ifs, as_lines, as_rules, *[as_python] * (form is LOGIC)):
            [text] = read_answers(f"1a: {style(tree)}", [part]).answers["1a"]
            assert part.kind.read(text).value == tree, text


def test_jumbled_words_are_read_or_refused_and_what_is_read_reads_back():
    rng = Random(0)
    words = "A B C 0 1 1 0 true no if then else elif not and or = != ? : -> , \n is ' - x".split(" ")
    kind, read = kind_of(LOGIC), 0
    for _ in range(600):
        text = rng.choice([as_ifs, as_lines, as_rules])(random_tree(rng, LOGIC["features"], "01")).split(" ")
        at = rng.randrange(len(text))
        text[at : at + rng.randrange(3)] = rng.choices(words, k=rng.randrange(4))
        with suppress(Unreadable):
            reading = kind.read(" ".join(text))
            read += 1
            assert shown(LOGIC, reading.shown) == reading.shown
    assert read > 30


def test_a_key_with_sorted_names_is_marked_and_typed_alike():
    stored = json.loads(json.dumps(answer(TENNIS, PLAY, "same"), sort_keys=True))
    assert kind_of(TENNIS).typed(stored) == PLAY
    assert workings.mark(PLAY, stored, **TENNIS).verdict == "correct"


def test_a_stored_tree_with_a_branch_missing_is_the_authors_fault():
    with pytest.raises(AuthorError, match="not a tree"):
        workings.mark(
            "true", {"tree": {"feature": "A", "branches": {"true": "true"}}, "match": "same"}, **LOGIC
        )


def test_the_guides_examples_are_read_as_it_says():
    readable, unreadable = SECTIONS["Decision trees"].split("These are unreadable")
    examples = [*re.findall(r"\| `(.*)` \|", readable), readable.split("```")[1]]
    assert [shown(LOGIC, text) for text in examples] == [A_AND_NOT_B] * 6
    stored = answer(LOGIC, A_AND_NOT_B, "equivalent")
    verdicts = [
        workings.mark(text, stored, **LOGIC).verdict for text in re.findall(r"\| `(.*)` \|", unreadable)
    ]
    assert verdicts == ["unreadable"] * 3
