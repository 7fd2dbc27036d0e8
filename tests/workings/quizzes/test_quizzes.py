import re
from html import unescape

import pytest
import yaml
from click.testing import CliRunner

import workings
from templates.quizzes.moodle import _inside_gap
from tests.workings.quizzes.readers import Buttons, read_canvas, read_moodle
from workings.cli import main

HOSTILE = "<script>x</script> ]]> & {1:SA:=a} {#1} [answer_a] \\(x\\) a/b\x07 /"
OWN = '''
from sympy import Rational
from workings import Choice, Draw, Mistake, Number, Solution, Vector, exercise

ODD = "{1:SA:=a} ~ # \\\\} &amp; <b> \\\\"

@exercise("odd", topic="Tests")
class Odd:
    """Awkward answers."""

    n: int

    @classmethod
    def draw(cls, rng: Draw, most: int = 1000):
        return cls(rng.integer(1, most))

    def solve(self):
        return Solution([
            Number("root", self.n, also=[-self.n], mistakes=[Mistake(3 * self.n, ODD)]),
            Number("zero", 0),
            Choice("pick", ODD, options=["=a", ODD, "%100%b"]),
        ])
'''
TEMPLATE = """{% block question %}Let $n = {{ n }}$.
{% call part("root") %}Give a root of $x^2 = n^2$.{% endcall %}
{% call part("zero") %}Find $n - n$.{% endcall %}
{% call part("pick") %}Pick.{% endcall %}{% endblock %}
{% block solution %}Plainly.{% endblock %}
"""
STUDENT = {"network": "student", "assignment": {"I": "i1", "D": "d0", "G": "g2", "S": "s1", "L": "l0"}}


@pytest.fixture
def export(tmp_path):
    """Returns what the API does, and the questions of each category or group."""
    (tmp_path / "odd.py").write_text(OWN)
    (tmp_path / "odd.md.j2").write_text(TEMPLATE)

    def run(system, *questions, variants=1, seed=1, jobs=1, **settings):
        (file := tmp_path / "set.yaml").write_text(yaml.safe_dump({"questions": list(questions), **settings}))
        out = tmp_path / ("bank.xml" if system == "moodle" else "bank.zip")
        bank = getattr(workings, f"export_{system}")(file, variants=variants, out=out, seed=seed, jobs=jobs)
        if system == "moodle":
            return bank, list(read_moodle(out).values())
        return bank, [group.questions for group in read_canvas(out)[1]]

    return run


both = pytest.mark.parametrize("system", ["moodle", "canvas"])


def gaps(pools):
    return [gap for pool in pools for gap in pool[0].gaps]


def credits(gap, *typed):
    return [gap.type(text).credit for text in typed]


@both
def test_the_textbook_entropy_is_marked_to_one_percent(export, system):
    _, pools = export(system, {"exercise": "entropy", "with": {"counts": [9, 5]}})
    first, second, entropy = gaps(pools)
    assert credits(first, "0.643", "0.357") == credits(second, "0.357", "0.643") == [1, 0]
    assert credits(entropy, "0.940", "0.931", "0.9496", "0.93", "0.951", "0.652") == [1, 1, 1, 0, 0, 0]
    assert "not a fraction" in pools[-1][0].text


@both
def test_a_tolerance_replaces_the_one_percent_and_is_stated(export, system):
    _, pools = export(system, {"exercise": "entropy", "with": {"counts": [9, 5]}, "tolerance": 0.05})
    assert credits(gaps(pools)[-1], "0.9", "0.99", "0.88") == [1, 1, 0]
    assert "within 0.05" in pools[-1][0].text


def test_a_small_number_is_typed_in_moodle_and_scaled_or_chosen_in_canvas(export):
    pinned = {"exercise": "bn-joint", "with": STUDENT}
    assert credits(gaps(export("moodle", pinned)[1])[-1], "0.004608", "0,00461", "0.0047") == [1, 1, 0]
    bank, pools = export("canvas", pinned)
    assert "Multiply your answer by 100." in pools[-1][0].text
    assert credits(gaps(pools)[-1], "0.4608", "0.461", "0.47") == [1, 1, 0]
    assert "four decimal places" in bank.split["1b (bn-joint: joint)"]
    bank, pools = export("canvas", {"exercise": "norms", "tolerance": 0.00001})
    assert "four decimal places" in bank.converted["1b (norms: l2)"]
    assert len(pools[1][0].gaps[0].choices) == 5


@both
def test_zero_further_right_answers_and_awkward_text_survive(export, system):
    _, pools = export(system, {"exercise": "odd", "with": {"most": 1}}, exercises=["odd.py"])
    root, zero, pick = gaps(pools)
    odd = "{1:SA:=a} ~ # \\} &amp; <b> \\"
    assert credits(root, "1", "-1", "3") == [1, 1, 0]
    assert odd in unescape(root.type("3").feedback + pools[0][0].if_wrong)
    assert credits(zero, "0", "-0.0", "0.001") == [1, 1, 0]
    assert [pick.pick(text).credit for text in ("=a", odd, "%100%b")] == [0, 1, 0]


@both
def test_hostile_titles_stay_text(export, system, page):
    bank, pools = export(system, {"exercise": "d-separation", "title": HOSTILE}, title=HOSTILE + "<" * 500)
    ((question,),) = pools
    assert len(question.gaps) == 4
    assert "\\(x" not in question.text
    page.set_content(question.text)
    shown = page.inner_text("strong").replace("\u2060", "")
    assert shown == HOSTILE.replace("\x07", "\ufffd")
    assert page.locator("script").count() == 0
    if system == "moodle":
        ((_, top, title, name),) = read_moodle(bank.path)
        assert top == "top"
        assert len(title) <= 255
        assert "<" not in title + name + question.name
        assert unescape(name) == f"1. {shown} (4 marks)"


def test_signs_in_a_name_are_set_outside_the_text_in_which_mathjax_would_print_their_backslash(
    export, tmp_path
):
    (tmp_path / "odd.md.j2").write_text(TEMPLATE.replace("Let", '{{ "wet_grass" | name }}'))
    _, ((question,),) = export("moodle", "odd", exercises=["odd.py"])
    assert r"\({\text{wet}\_\text{grass}}\)" in question.text


def test_variants_are_distinct_and_a_shortfall_is_reported(export):
    few = {"exercise": "odd", "with": {"most": 4}}
    shared = {"exercise": "norms", "same_for_all": True}
    bank, pools = export("moodle", "odd", few, shared, variants=12, exercises=["odd.py"])
    assert [len({question.text for question in pool}) for pool in pools] == [12, 4, 1]
    assert list(map(len, pools)) == [12, 4, 1]
    assert bank.fewer == {"2 (odd: root, zero, pick)": 4}
    assert "up to 12 variants" in bank.summary()


def test_the_parts_of_a_question_that_is_the_same_for_all_share_their_givens_in_canvas(export):
    _, pools = export("canvas", "odd", variants=5, same_for_all=True, exercises=["odd.py"])
    assert len(pools) == 3
    assert len({re.search(r"n = \d+", question.text)[0] for (question,) in pools}) == 1


def test_options_are_never_offered_on_givens_that_another_part_is_asked_of(export):
    narrow = {"exercise": "odd", "with": {"most": 6}}
    item = narrow | {"multiple_choice": True, "part": "root"}
    _, pools = export("moodle", narrow, item, variants=6, exercises=["odd.py"])
    typed, chosen = ({re.search(r"n = \d+", question.text)[0] for question in pool} for pool in pools)
    assert typed and chosen and not typed & chosen


def test_pinned_givens_whose_options_could_give_another_part_away_are_refused(export):
    pinned = {"points": [[1, 1], [2, 5], [7, 3], [4, 9]], "labels": list("abab"), "query": [3, 2], "k": 3}
    with pytest.raises(
        workings.WorkingsError, match=r"_neighbours' of knn-classification is multiple.*Pin fewer"
    ):
        export("moodle", {"exercise": "knn-classification", "with": pinned})


def test_marks_multiple_choice_and_own_wording_follow_the_assignment_file(export, tmp_path):
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording" / "odd.md.j2").write_text(TEMPLATE.replace("Let", "Suppose"))
    questions = [
        {"exercise": "odd", "marks": 4.5},
        {"exercise": "norms", "multiple_choice": True, "part": ["l1", "l2"], "marks": 2},
    ]
    bank, pools = export("canvas", *questions, exercises=["odd.py"], templates="wording")
    settings, groups = read_canvas(bank.path)
    assert [group.points for group in groups] == [1.5, 1.5, 1.5, 2, 2]
    assert "Suppose" in pools[0][0].text
    assert "L_2" in pools[-1][0].text
    assert len(pools[-1][0].gaps[0].choices) == 5
    assert not bank.converted
    assert (settings["points_possible"], settings["available"], settings["hide_results"]) == (
        "8.5",
        "false",
        "always",
    )


@both
def test_code_and_free_text_are_refused_by_name_and_the_old_file_is_kept(export, system):
    before = (path := export(system, "d-separation")[0].path).read_bytes()
    with pytest.raises(workings.WorkingsError) as error:
        export(system, "code-entropy", {"exercise": "norms", "explain": "Why?"})
    assert "'entropy' of code-entropy is answered with code" in str(error.value)
    assert "'explain' of norms is marked by a person" in str(error.value)
    assert path.read_bytes() == before


def test_a_question_too_long_for_canvas_is_refused(export, tmp_path):
    (tmp_path / "odd.md.j2").write_text(TEMPLATE.replace("Let", "Long. " * 3000))
    with pytest.raises(workings.WorkingsError, match="longer than Canvas allows"):
        export("canvas", "odd", exercises=["odd.py"])


def test_a_seed_fixes_the_file_whatever_the_jobs_and_no_seed_fixes_nothing(export):
    def made(**how):
        path = export("canvas", "odd", variants=17, exercises=["odd.py"], **how)[0].path
        return path.read_bytes(), read_canvas(path)[0]["ident"]

    assert made() == made(jobs=2)
    assert made(seed=None)[1] != made(seed=None)[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("moodle set.yaml --variants 2 --out b.xml", "1a (conv-shape: output)"),
        ("canvas set.yaml --variants 1 --out new/b.zip", "It holds the answers"),
        ("moodle set.yaml --variants 0 --out b.xml", "Error: The number of variants must be from 1 to 1,000"),
        ("canvas set.yaml --variants 1001 --out b.zip", "Error: The number of variants"),
        (
            "moodle set.yaml --variants 1 --out set.yaml",
            "Error: set.yaml must be a file whose name ends in .xml",
        ),
        ("canvas no.yaml --variants 1 --out b.zip", "Error: There is no assignment file"),
    ],
)
def test_the_commands_say_what_they_did_or_what_is_wrong(tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set.yaml").write_text("questions: [conv-shape]")
    result = CliRunner().invoke(main, ["export", *arguments.split()])
    assert said in result.output
    assert result.exit_code == said.startswith("Error")


def test_a_bank_too_large_to_hold_is_refused_before_it_is_drawn(export):
    with pytest.raises(workings.WorkingsError, match="21,000 problems, and the most is 20,000"):
        export("canvas", *["odd"] * 7, variants=1000, exercises=["odd.py"])


def test_moodle_is_given_nothing_that_it_would_draw_as_an_emoticon():
    # Moodle decodes a gap once before its filters run, and the browser decodes it again.
    filtered = unescape(_inside_gap("Divide by P(y), not P(H)."))
    assert "(" not in filtered
    assert unescape(filtered) == "Divide by P(y), not P(H)."


@both
def test_a_path_earns_nothing_step_by_step(export, system):
    _, pools = export(system, {"exercise": "viterbi", "parts": ["path"]})
    (gap,) = gaps(pools)
    assert isinstance(gap, Buttons)
