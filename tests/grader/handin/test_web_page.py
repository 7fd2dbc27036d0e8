"""The text box of a learning management system. Tables and titles are read alike in every format."""

import pytest

from grader.handin.documents import read_document
from tests.grader.handin.samples import saved

BOTH = {"1a": "5", "2": "7"}


def table(*rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows) + "</table>"


@pytest.mark.parametrize(
    "html",
    [
        '<!DOCTYPE html><html><body><p dir="ltr">1a:&nbsp;5<br>2: 7</p></body></html>',
        "<html><head><title>2: Ada</title></head><body><h1>2: Ada</h1><div><p>1a: 5<p>2: 7</div>",
        "1a: 5<br />2: 7",
        "<pre>1a: 5\n2: 7</pre>",
        "<p>1a:\n5</p>\n<p>2: <del>6</del> 7</p><script>1c: 9</script>",
        '<ol><li><ol style="list-style-type: lower-alpha;"><li>5</ol><li>7</ol>',
        "<ul><li>1a: 5<li>2: 7</ul>",
        "<h1>Problem Set 1</h1><p>Ada Lovelace, 1 January 2027</p><p>1a: 5</p><p>2: 7</p>",
        table(["1a", "5"], ["2", "7"]),
        table(["Question", "Answer", "Working"], ["1(a)", "5", "2 + 3"], ["2.", "7", ""]),
        table(["Question", "Part", "Answer"], ["1", "a", "5"], ["2", "", "7"]),
        table(["Question", "1a", "2"], ["Answer", "5", "7"]),
        table(["1a", "5", "2:", "7"]),
        table(["1a: 5", "2: 7"]),
    ],
)
def test_answers_are_read_however_they_are_laid_out(read, html):
    assert read(html) == BOTH


@pytest.mark.parametrize(
    ("html", "value"),
    [
        ("10<sup>-3</sup>", "0.001"),
        ('<style>.c1{vertical-align:super}</style>2<span class="c1">3</span>', "8"),
        (r'<img class="equation_image" data-equation-content="\frac{1}{4}">', "0.25"),
        (r"\( \frac{1}{4} \)", "0.25"),
        ("<math><msqrt><mn>9</mn><mo>+</mo><mn>7</mn></msqrt></math>", "4"),
    ],
)
def test_mathematics_keeps_its_meaning(read, html, value):
    assert read(f"<p>2: {html}</p>") == {"2": value}


def test_a_table_under_a_label_is_a_matrix_though_its_rows_look_like_labels(read):
    assert read(f"<p>1b)</p>{table('23', '34')}<p>2) 7</p>") == {"1b": "[[2, 3], [3, 4]]", "2": "7"}


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (table(["1a", "4", "5"]), "table"),
        (table(["Part", "Working", "Answer"], ["1a", "so 5", ""]), "table"),
        ("<p>1b:</p>" + table(["1", ""], ["", "4"]), "table"),
        ("<p>2: 2<sup>3<sup>2</sup></sup></p>", "equation"),
        ("<p>1a: 5\n2: 7</p>", "2: 7"),
        ("<p>H = 0.94</p><p>1a: 5</p>", "H = 0.94"),
        ("<p>Yes it is</p><p>1c: 5</p>", "Yes it is"),
        ("<p>Name: Ada</p><p>The first is 0.94</p><p>#2 is 0.3</p>", "The first is"),
        ("<p>In 2b I mean nats</p><p>1a: 5</p>", "nats"),
    ],
)
def test_a_doubtful_layout_goes_to_a_person(trouble, html, cause):
    assert cause in trouble(html)


def test_a_picture_is_noted_and_is_part_of_a_written_answer(read, tmp_path):
    html = "<p>2: 7</p><p><img src=a></p><p>3:</p><p><img src=b></p>"
    assert read(html) == {"2": "7", "3": "# (a picture)"}
    assert read_document(saved(tmp_path, html)).has_pictures


def test_plain_text_that_mentions_a_tag_is_plain_text(read):
    assert read("1a: 5\n2: 7\n3: Use <br> or <p>.\n") == BOTH | {"3": "Use <br> or <p>."}
