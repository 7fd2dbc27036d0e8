import re
from fractions import Fraction
from math import log2
from pathlib import Path

import pytest

import workings
from grader.marking.answer import mark_answer
from workings.sheets.some_parts import only

EXAMPLE = Path(__file__).parents[3] / "examples/quiz/quiz.yaml"


@pytest.mark.parametrize(
    ("settings", "right", "wrong"),
    [
        ("options: [Bias, Variance], answer: variance", "Variance", "Bias"),
        ("options: [1, 2, 3], answer: 3", "3", "1"),
        ("options: [Bias, Variance, Noise], answer: B, also: Noise", "noise", "bias"),
        ("options: [p1, p2, p3], answer: [p1, p3]", "p3 and p1", "p1, p2, p3"),
        ("answer: false", "F", "yes"),
        ("answer: yes", "true", "B"),
        ("draw: {a: [2], b: [3]}, answer: a < b", "true", "false"),
        ("answer: 1/3", "0.333", "0.3"),
        ("answer: sqrt(2), tolerance: 0.1", "1.5", "1.52"),
        ("answer: 2*x + 1", "1 + x + x", "2x"),
        ("answer: 'sqrt(t^2)', variables: {t: 0..5}", "t", "-t"),
        ("answer: [1, 1/2]", "(1, 0.5)", "[2, 3]"),
        ("answer: [[1, 2], [3, 4]]", "[1 2; 3 4]", "[[5, 6], [7, 8]]"),
        ("draw: {p: [8]}, answer: 0*log2(0) + (-p)^(1/3)", "-2", "2"),
    ],
)
def test_each_sort_of_answer_is_marked(course, settings, right, wrong):
    course.ask(f"- {{text: What of $x$?, {settings}}}").build()
    assert [course.mark(text)[0].credit for text in (right, wrong)] == [1, 0]


def test_free_text_waits_for_a_person_and_its_model_answer_stays_private(course):
    course.ask("- {text: Why?, solution: Because of Jensen., marks: 4}").build()
    assert course.mark("No idea")[0].verdict == "unmarked"
    assert "4 marks" in course.printed() and "Jensen" not in course.printed()


def test_the_key_fits_the_printed_numbers_which_meet_the_conditions(course):
    course.ask("""
    - text: '{{ h }} of {{ n }} {{ things }}, times {{ r }}.'
      draw: {n: 20..60 step 5, h: 1..n - 1, r: 0.10..0.30, things: [cats, dogs]}
      where: [h != n/2 and 3*h > n]
      answer: -r*log2(h/n)
    """).build(25)
    seen = set()
    for number, sheet in enumerate(course.sheets(), 1):
        found = re.search(
            r"(\d+) of (\d+) (?:cats|dogs), times (0\.\d\d?)\.", course.printed(f"variant-{number}")
        )
        h, n, r = map(float, found.groups())
        assert n % 5 == 0 and n / 3 < h < n and 2 * h != n and 0.1 <= r <= 0.3
        assert float(sheet.parts[0].kind.typed(sheet.parts[0].answer)) == pytest.approx(
            -r * log2(h / n), rel=1e-3
        )
        seen.add(found[0])
    assert len(seen) > 20


def test_a_formula_that_names_an_earlier_answer_follows_through(course):
    course.ask("""
    - text: Start from {{ k }}.
      draw: {k: [7]}
      parts:
      - {text: Double it., answer: 2*k}
      - {text: Give two., answer: [a + 3, a - 3], entries: [u, v]}
      - {id: product, text: Multiply them., answer: u*v}
      - {text: Is that over 200?, answer: product > 200}
    """).build()
    assert [each.credit for each in course.mark("14", "[17, 11]", "187", "false")] == [1, 1, 1, 1]
    slipped = course.mark("16", "[19, 13]", "247", "true")
    assert [(each.credit, each.followed) for each in slipped] == [(0, False), (1, True), (1, True), (1, True)]


@pytest.mark.parametrize(
    ("settings", "given"),
    [
        ("options: [p1, p2], answer: p1, feedback: {p2: Look again.}", "p2"),
        ("options: [p1, p2, p3, p4], answer: [p1, p2], feedback: {p3: Look again.}", "p1, p2, p3"),
        ("draw: {n: [4]}, answer: 1/n, feedback: {n: Look again.}", "4"),
        ("answer: [1, 2], feedback: {[2, 1]: Look again.}", "[2, 1]"),
    ],
)
def test_feedback_is_given_for_its_option_or_value(course, settings, given):
    course.ask(f"- {{text: Which?, {settings}}}").build()
    (outcome,) = course.mark(given)
    assert outcome.message == "Look again."
    assert outcome.credit == (Fraction(1, 2) if "p3" in given else 0)


@pytest.mark.parametrize(
    ("options", "settings", "orders", "last"),
    [
        ("None of the above, p1, p2, p3", "", 6, {"None of the above"}),
        ("p1, p2, Cannot be determined", "", 2, {"Cannot be determined"}),
        ("p1, All weights are zero", "", 2, {"p1", "All weights are zero"}),
        ("p1, p2, Both A and B, p3", "", 1, {"p3"}),
        ("p1, p2, p3", ", shuffle: false", 1, {"p3"}),
    ],
)
def test_options_are_shuffled_unless_their_place_matters(course, options, settings, orders, last):
    course.ask(f"- {{text: Which?, options: [{options}], answer: p1{settings}}}").build(24)
    seen = {tuple(sheet.parts[0].form["options"]) for sheet in course.sheets()}
    assert (len(seen), {order[-1] for order in seen}) == (orders, last)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (r"$\frac{{{n}}}{{2}} x^{{y}}$", r"$\frac{{12}}{{2}} x^{{y}}$"),
        (r"$\mathbf{{\hat{w}}}^{{ n }}$", r"$\mathbf{{\hat{w}}}^{12}$"),
        ("$1 - {{ m }} + {{ m }}^2$", "$1 - {(-3)} + {(-3)}^2$"),
        ("{% if 1 %}{{ n }}{% endif %} {# x #}", "{% if 1 %}12{% endif %} {# x #}"),
        ('`f"{{x}}" + {{ n }}`', '`f"{{x}}" + 12`'),
        ("{{ round(1/m, 2) }} and {{ 1/n }}", r"-0.33 and $\frac{1}{12}$"),
    ],
)
def test_only_drawn_values_are_filled_in(course, text, printed):
    course.ask(f"- text: |\n    {text}\n  draw: {{n: [12], m: [-3]}}\n  answer: n").build()
    assert printed in course.printed()


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (
            "options: [Bias, Noise]\nanswer: Bais",
            "line 4: 'Bais' is not among the options. Did you mean 'Bias'?",
        ),
        ("options: [p1, p2]\nanswer: p1, p2", "write [p1, p2]"),
        ("options: [p1, p2]", "need an `answer:`"),
        ("options: [p1, p1]\nanswer: p1", "there twice"),
        ("options: [p1]\nanswer: p1", "at least 2"),
        ("answer:", "line 3: the answer is empty"),
        ("answer: It overfits", "under `solution:`"),
        ("answer: __import__('os').getcwd()", "line 3"),
        ("answer: log(3)", "which log"),
        ("answer: 1,2", "without commas"),
        ("answer: 9^9^9^9", "no value"),
        ("answer: [[1, 2], [3]]", "rows of one length"),
        ("answer: [1, 2]\nentries: [u]", "line 4: the answer has 2 entries"),
        ("draw: {n: 1..5}\nanswer: N", "the name is n"),
        (
            "draw: {n: 1..5}\nanswer: 1/(n - n)",
            "line 4: a formula has no value (a division by zero) in any draw",
        ),
        ("draw: {n: 1..5}\nwhere: n > 5\nanswer: n", "line 4: the condition n > 5 is not met in any draw"),
        ("draw: {n: 1..5}\nwhere: n\nanswer: n", "is not a condition"),
        ("draw: {n: 5..1}\nanswer: n", "range is empty"),
        ("draw: {n: 1-5}\nanswer: n", "1..5"),
        ("draw: {n: 1..5}\nanswer: n\nsolution: It is {{ n.__class__ }}.", "line 5: between {{ and }}"),
        ("answer: 1\nparts: [{text: Go on., answer: 2}]", "belongs under one of them"),
        ("parts: [{text: 'Is it {{ b }}?', answer: 2}, {text: Go on., answer: 3}]", "between {{ and }}"),
        ("answer: 1\nsolution: It is $ 1 $.", "line 4: the $ at"),
        ("anwser: 1", "Did you mean 'answer'?"),
    ],
)
def test_a_fault_is_refused_with_its_line(course, settings, said):
    assert said in course.ask("- text: What?\n  " + settings.replace("\n", "\n  ")).refusal()
    assert not (course.out / "students").exists()


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("text: What is the # of layers?", "two spaces before it"),
        ("text: Look at plot #2.", "cuts the text"),
        (r'text: "Find $\beta$."', r"garble \beta"),
        (r'text: "Find $\nu$."', r"garble \nu"),
        (r'text: "Find $\sigma$."', "single quotes"),
        (r'text: "$1 \\ 2$"', "single quotes"),
        ("text: Note: why?", "holds a colon"),
        ("text: {{ n }} coins", "gives {{ a meaning"),
        ("text: **Why** so?", "gives * a meaning"),
        ("text: !important Why?", "drops it"),
        ("text: &c are wrong", "drops it"),
        ("text: 'Bayes' rule", "goes on after"),
        ("text: 'It's so'", "apostrophe twice"),
        ("text: >\n    See\n    | a | b |\n    |---|---|\n    | 1 | 2 |", "joins these lines"),
        ("{text: First, why?, answer: 1}", "comma before “why?”"),
        ("{text: Which?, options: [P(a, b), P(a)]}", "splits “P(a, b)”"),
        ("{text: Which?, options: [$a, b$, $c$]}", "splits"),
        ("{text: Which?, options: [1,000, 500]}", "splits “1,000”"),
        ("{text: Which?, options: [[0, 1], [0, 2]]}", "as a list"),
        ("{text: Which?, options: [Bias: high, Noise]}", "as settings"),
        ("{text: Which?, options: [null, zero]}", "as nothing"),
    ],
)
def test_text_that_yaml_would_change_is_refused_with_the_cure(course, lines, said):
    refusal = course.write(f"questions:\n- {lines}\n").refusal()
    assert "line 2: " in refusal and said in refusal


def test_valid_yaml_is_read(course):
    course.write(
        "title: Set 1 # a comment\r\nquestions:\r\n"
        "- {exercise: norms, explain: {prompt: Why?, marks: 2}}\t\r\n"
        '- text: "Très bien: C#?\\nYes."  # a comment\r\n'
        "  draw: {n: [5]}\r\n  options: [{{ n }}, $5, no, 010, None]\r\n  answer: no # a comment\r\n"
    ).build()
    assert all(
        text in course.printed() for text in ("Why?", "Très bien: C#?", "** 5\n", "** 010\n", "** None\n")
    )


def test_only_some_parts_of_a_built_in_are_set_and_they_still_follow_through(course):
    course.ask("- {exercise: bayes-rule, parts: [posterior, evidence], marks: 4}").build()
    evidence, posterior = course.sheets()[0].parts
    assert (evidence.label, posterior.label, evidence.marks + posterior.marks) == ("1a", "1b", 4)
    assert "**(c)**" not in course.printed()
    slip = (1 + Fraction(evidence.answer)) / 2
    joint = Fraction(evidence.answer) * Fraction(posterior.answer)
    assert course.mark(str(slip), str(joint / slip))[1].followed
    assert "Did you mean 'evidence'?" in course.edit("evidence", "evidense").refusal()


def test_a_part_that_is_left_out_counts_as_known():
    parts = workings.show(f"{EXAMPLE}:screening", seed=1).parts
    precision, f1 = only(["P", "c"], parts)
    recall, slip = Fraction(parts[1].answer), Fraction(1, 5)
    own = str(2 * slip * recall / (slip + recall))
    assert mark_answer(f1, own, [(precision, str(slip))]).followed


def test_a_fixed_question_is_no_fault_but_feedback_on_the_right_answer_is(course):
    course.ask("- {text: What?, answer: 5}\n- {text: How?, answer: 5, feedback: {10/2: No.}}")
    assert [each.clean for each in workings.verify(course.file, seeds=3, jobs=1)] == [True, False]


def test_shuffling_is_turned_off_for_a_whole_assignment(course):
    course.write("shuffle: false\nquestions: [{text: Which?, options: [p1, p2, p3], answer: p1}]").build(6)
    assert {tuple(sheet.parts[0].form["options"]) for sheet in course.sheets()} == {("p1", "p2", "p3")}
