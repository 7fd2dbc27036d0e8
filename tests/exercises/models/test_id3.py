from math import log

import pytest
from sklearn.metrics import mutual_info_score

from tests.exercises.models.reading import followed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants


def table(text):
    return [row.split() for row in text.split(";")]


TENNIS = table(
    """Outlook Temperature Humidity Wind Play; sunny hot high weak no; sunny hot high strong no;
    overcast hot high weak yes; rain mild high weak yes; rain cool normal weak yes;
    rain cool normal strong no;
    overcast cool normal strong yes; sunny mild high weak no; sunny cool normal weak yes;
    rain mild normal weak yes; sunny mild normal strong yes; overcast mild high strong yes;
    overcast hot normal weak yes; rain mild high strong no"""
)


def gain(rows, name):
    return mutual_info_score([row[name] for row in rows], [row["class"] for row in rows]) / log(2)


def grown(rows, names, query):
    """The tree as indented lines, and its class for the query."""
    if len({row["class"] for row in rows}) == 1:
        return rows[0]["class"], rows[0]["class"]
    best = max(names, key=lambda name: gain(rows, name))
    below = {
        value: grown([row for row in rows if row[best] == value], [n for n in names if n != best], query)
        for value in sorted({row[best] for row in rows})
    }
    return "".join(f"\n{best} = {value}: {text}" for value, (text, _) in below.items()), below[query[best]][1]


def test_the_printed_table_gives_the_tree_that_scikit_learns_gains_build():
    for variant in variants("id3", 30):
        (_, *names, _), *cells = variant.tables[0]
        rows = [dict(zip([*names, "class"], row[1:], strict=True)) for row in cells]
        asked = variant.question.partition("predict for ")[2].partition("?")[0]
        tree, prediction = grown(rows, names, dict(pair.split(" = ") for pair in asked.split(", ")))
        assert variant.value("gains") == pytest.approx([gain(rows, name) for name in names], abs=1e-12)
        assert variant.mark("tree", tree).verdict == "correct"
        assert variant.exact("prediction") == prediction


def test_play_tennis_gives_mitchells_tree():
    query = {"Outlook": "sunny", "Temperature": "hot", "Humidity": "high", "Wind": "strong"}
    variant = seen("id3", table=TENNIS, query=query)
    tree = "Outlook(sunny: Humidity(high: no, normal: yes), overcast: yes, rain: Wind(strong: no, weak: yes))"
    assert variant.mark("tree", tree).verdict == "correct"
    assert variant.value("gains") == pytest.approx([0.246, 0.029, 0.151, 0.048], abs=1e-3)
    assert variant.exact("prediction") == "no"
    verdicts = [variant.mark("prediction", text).verdict for text in ("not play", "Play = no", "play")]
    assert verdicts == ["correct", "correct", "incorrect"]


def test_the_prediction_follows_from_the_students_own_tree_if_it_has_a_test():
    query = {"Outlook": "sunny", "Temperature": "hot", "Humidity": "high", "Wind": "strong"}
    variant = seen("id3", table=TENNIS, query=query)
    assert followed(variant, "prediction", "yes", tree="Wind(strong: yes, weak: no)")
    assert not followed(variant, "prediction", "yes", tree="Wind(strong: no, weak: yes)")
    assert not followed(variant, "prediction", "yes", tree="yes")


def test_ties_and_empty_branches_follow_the_rules_that_the_sheet_states():
    variant = seen("id3", table=table("P Q Y; p u +; p v -; p v +; q u -; q u -; q u -; q w -; q v -"))
    assert "furthest left" in variant.question
    assert variant.mark("tree", "P(p: Q(u: +, v: +, w: +), q: -)").verdict == "correct"
    xor = seen("id3", table=table("A B Y; 0 0 0; 0 1 1; 1 0 1; 1 1 0"))
    assert xor.mark("tree", "A(0: B(0: 0, 1: 1), 1: B(0: 1, 1: 0))").verdict == "correct"
    assert xor.mark("tree", "B(0: A(0: 0, 1: 1), 1: A(0: 1, 1: 0))").verdict == "incorrect"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"table": table("A B Y; a b; c d n")}, "at least 3 items"),
        ({"table": table("A B Y; a b y y; c d n")}, "example 1 has 4 entries"),
        ({"table": table("A A Y; a b y; c d n")}, "same heading"),
        ({"table": table("A B Y; a b y; c d y")}, "Y has 1"),
        ({"table": table("A B Y; u b y; U d n")}, "capitals"),
        ({"table": table("A B Y; B u y; v w n")}, "could not be typed"),
        ({"table": TENNIS, "query": {"Outlook": "sunny"}}, "a value for each"),
        ({"table": table("A B Y; u v y; w x n"), "query": {"A": "u", "B": "z"}}, "no example has B = z"),
        ({"query": {"Outlook": "sunny"}}, "needs a pinned table"),
    ],
)
def test_senseless_givens_are_refused_with_the_reason(options, reason):
    assert_refused("id3", options, reason)
