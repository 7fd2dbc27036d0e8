import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import psutil
import pytest
from pypdf import PdfReader

import workings
from grader.errors import AuthorError, WorkingsError
from templates.documents import FORMATS, data_url, fragment, pandoc, problems, render, require
from templates.documents.maths import Formula, typeset
from templates.figures import FIGURES
from tests.templates.sample_sheet import (
    CHAIN,
    GRAPH,
    NAME,
    SHEET,
    SOLUTION,
    TABLE,
    part,
    question,
    sheet_of,
    shown,
)

AWKWARD = (
    r'=SUM(A1) <script>"$x$" \input{a} #read("b"); *c* [d](e) %~^ -- // Ễŉ Ωμ Иван ع 😀' + "\U0002fffd\n\x00"
)
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def one_file(sheet, kind, overrides=None):
    return render(sheet, [kind], overrides)[f"{'solution' if sheet.is_solution else 'sheet'}.{kind}"]


def by_typst(sheet, _folder=None):
    return one_file(sheet, "pdf")


def by_pdflatex(sheet, folder):
    (folder / "in.tex").write_bytes(one_file(sheet, "tex"))
    run = subprocess.run(["pdflatex", "-interaction=nonstopmode", "in.tex"], cwd=folder, capture_output=True)
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-1500:]
    assert b"Overfull" not in run.stdout
    return (folder / "in.pdf").read_bytes()


both_engines = pytest.mark.parametrize("engine", [by_typst, pytest.param(by_pdflatex, marks=needs_latex)])


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def test_markdown_comes_with_the_figures_that_it_shows():
    files = render(SHEET, ["md"])
    assert set(re.findall(r"\]\((figure-\w+\.svg)\)", files["sheet.md"].decode())) == files.keys() - {
        "sheet.md"
    }
    assert files[GRAPH.name] == GRAPH.svg().encode()


@pytest.mark.parametrize("kind", FORMATS)
def test_a_sheet_says_whose_it_is_what_it_is_worth_and_how_to_answer(kind):
    data = one_file(SHEET, kind)
    text = " ".join(pages(data) if kind == "pdf" else data.decode().replace("\\%", "%").split())
    for words in ("Problem set 3", "7K3M-Q2", "7 marks", "李明", "to within 0.05", "functions.py", "0.002"):
        assert words in text
    assert text.count("within 1%") == 1
    assert "0.9403" not in text


@pytest.mark.parametrize("kind", FORMATS)
def test_a_solution_gives_each_prompt_before_its_working_and_answer(kind):
    data = one_file(replace(SOLUTION, questions=SOLUTION.questions[1:2]), kind)
    text = " ".join(pages(data)) if kind == "pdf" else data.decode()
    assert re.search(r"Explain why.*First, some working.*[Aa]nswer.*0\.9403", text, re.DOTALL)
    assert "How to answer" not in text


def test_an_exam_has_its_own_instructions():
    item = part("1", {"kind": "choice", "options": ["p", "q"], "lettered": True}, options=("p", "q"))
    text = one_file(sheet_of(question(1, "Choose.", item)), "md").decode()
    assert "Exactly one option" in text
    assert "- **B.** q" in text
    assert "significant" not in text


def test_a_pdf_has_the_same_bytes_in_a_fresh_process_as_after_other_sheets():
    by_typst(replace(SHEET, student_id="bob"))
    script = (
        "import sys; from templates.documents import render; from tests.templates.sample_sheet import SHEET;"
        "sys.stdout.buffer.write(render(SHEET, ['pdf'])['sheet.pdf'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == by_typst(SHEET)


def test_a_pdf_holds_nothing_of_the_student_before():
    by_typst(replace(SHEET, student_id="bob", code="AAAA-AA"))
    for page in pages(by_typst(SHEET)):
        assert re.search("ada . Sheet 7K3M-Q2", page)
        assert "bob" not in page


@both_engines
@pytest.mark.parametrize("sheet", [SHEET, SOLUTION], ids=["sheet", "solution"])
def test_any_name_stays_text_in_print(engine, sheet, tmp_path):
    first = pages(engine(replace(sheet, title=AWKWARD, student_id="[a_b]%", student_name=NAME), tmp_path))[0]
    squeezed = first.replace(" ", "")
    for words in (
        "Zoë",
        "Brien_#1&",
        "[a_b]%",
        "=SUM(A1)<script>",
        r"\input{a}#read(",
        "*c*[d](e)%",
        "[U+2FFFD]",
    ):
        assert words in squeezed


def test_any_name_stays_text_in_html_and_markdown():
    sheet = replace(SHEET, student_name=AWKWARD)
    assert "=SUM(A1) &lt;script&gt;&quot;$x$" in one_file(sheet, "html").decode()
    line = next(line for line in one_file(sheet, "md").decode().splitlines() if "SUM" in line)
    assert r"&lt;script&gt;“$x$” \input{a} #read(“b”); *c* [d](e)" in fragment(line, {})


@both_engines
def test_a_question_is_never_cut_from_its_figure(engine, tmp_path):
    questions = [
        question(
            n,
            f"Start{n}x " + "words " * 17 * n + f"\n\n{shown(GRAPH)}\n\n{TABLE}",
            part(str(n), prompt=f"End{n}x"),
        )
        for n in range(1, 13)
    ]
    for page in pages(engine(sheet_of(*questions), tmp_path)):
        assert re.findall(r"Start(\d+)x", page) == re.findall(r"End(\d+)x", page)


def on_the_paper(pdf):
    """The text that is printed inside the margins, by poppler's account."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    area = ["-x", "55", "-y", "40", "-W", "486", "-H", "745"]
    return subprocess.run(["pdftotext", *area, "-", "-"], input=pdf, capture_output=True).stdout.decode()


@both_engines
@pytest.mark.parametrize("is_solution", [False, True])
def test_whatever_is_too_long_or_wide_for_a_page_is_still_all_printed(engine, is_solution, tmp_path):
    numbers = iter(range(1000, 2000))

    def some(count, between, form="{}"):
        return between.join(form.format(next(numbers)) for _ in range(count))

    chain = FIGURES["graph"]([(f"n{i}", f"n{i + 1}") for i in range(30)], labels={"n30": "last"})
    stems = [
        "| a |\n|---|\n" + some(90, "\n", "| ${}$ |"),
        f"| {some(24, ' | ')} |\n{'|---' * 24}|\n| {some(24, ' | ')} |",
        f"| a | b |\n|---|---|\n| c | {some(50, ' ')} |",
        "```\n" + some(80, "\n") + "\n```",
        some(60, "\n\n"),
        f"$${some(30, ' + ')} = {some(4, ' = ')}$$",
        rf"$$\begin{{bmatrix}} {some(20, ' & ')} \end{{bmatrix}}$$",
    ]
    questions = [
        question(n, "", part(f"{n}a", working=text), part(f"{n}b")) if is_solution else question(n, text)
        for n, text in enumerate(stems, 1)
    ]
    questions.append(replace(question(8, shown(chain)), figures={chain.name: chain}))
    text = on_the_paper(engine(sheet_of(*questions, is_solution=is_solution), tmp_path))
    assert [number for number in range(1000, next(numbers)) if str(number) not in text] == []
    assert "last" in text


def test_tables_and_figures_with_no_text_between_share_a_gallery():
    html = fragment(f"{shown(GRAPH)}\n\n{TABLE}\n\n{TABLE}\n\nText.\n\n{TABLE}", {GRAPH.name: GRAPH})
    assert [gallery.count("<table") for gallery in html.split('class="gallery"')[1:]] == [2, 1]
    assert html.count("<svg") == 1
    assert html.count("−0.2") == 3


def test_a_table_with_an_empty_header_has_no_header_row():
    html = fragment("| | |\n|--|--|\n| a | b |\n| [c] | d |", {})
    assert "<th" not in html
    assert html.count("<tr>") == 2


def test_a_fragment_can_leave_maths_as_tex_and_refer_to_pictures_by_address():
    text = f"$a < 1$ for \\$2 or $3, `$b$`\n\n$${CHAIN}$$\n\n{shown(GRAPH)}"
    html = fragment(text, {GRAPH.name: GRAPH}, "tex", lambda figure: f"files/{figure.name}")
    assert r"\(a &lt; 1\) for $2 or $3, <code>$b$</code>" in html
    assert rf"\[{CHAIN}\]" in html
    assert f'src="files/{GRAPH.name}" alt="{GRAPH.alt}"' in html
    assert "data:image/svg+xml" in fragment(text, {GRAPH.name: GRAPH}, image=data_url)


def test_the_commands_of_a_first_course_print_in_every_format():
    names = """alpha ell sum prod nabla partial infty times cdot odot oplus cap cup setminus emptyset in
        subseteq le ge ne approx propto perp top mid nmid parallel Vert to leftrightarrow Rightarrow neg
        land lor forall dots langle rangle lfloor rceil models checkmark log max tanh qquad"""
    stem = " ".join(rf"$a \{name} b$" for name in names.split())
    assert problems(sheet_of(question(1, stem + r" $\begin{vmatrix} a \end{vmatrix}$"))) == []
    assert problems(SOLUTION) == []


@pytest.mark.parametrize(
    ("stem", "cause"),
    [
        (r"$\frak1 + \nosuch$", "unknown command"),
        (r"$\frac{1}{2$", "unbalanced braces"),
        ("Find $ x $.", "no space just inside"),
        ("Find $x.", "starts no formula"),
        ("$5% of x$", "needs a backslash"),
        ("| a |\n|---|\n| $x$ | $y$ |", "would be dropped"),
        ("Text.\n\n    $x$", "indented by four"),
        ("![a](missing.png)", "cannot be shown"),
    ],
)
def test_broken_maths_is_reported_and_never_printed(stem, cause):
    sheet = sheet_of(question(4, stem))
    assert any(cause in problem and "question 4" in problem for problem in problems(sheet))
    for kind in ("tex", "html", "pdf"):
        with pytest.raises(AuthorError, match=cause):
            render(sheet, [kind])


@pytest.mark.parametrize(
    ("stem", "cause"), [("| a |\n|---|\n| $P(A|B)$ |", "ends a table's cell"), (r"\frac{1}{2}", "outside $")]
)
def test_what_prints_badly_in_some_format_is_reported(stem, cause):
    (problem,) = problems(sheet_of(question(1, stem)))
    assert cause in problem


@pytest.fixture
def path_holds(monkeypatch, tmp_path):
    """An empty folder as the whole of PATH, with no `pandoc` extra installed."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(pandoc, "find_spec", lambda name: None)
    pandoc.find_pandoc.cache_clear()
    yield tmp_path
    pandoc.find_pandoc.cache_clear()


def test_without_pandoc_markdown_works_and_the_rest_say_how_to_get_it(path_holds):
    assert "sheet.md" in render(SHEET, ["md"])
    with pytest.raises(WorkingsError, match=r"none was found.*pypandoc-binary"):
        require(["md", "pdf"])


@pytest.mark.skipif(os.name == "nt", reason="uses a shell script")
def test_an_old_pandoc_is_named(path_holds):
    (path_holds / "pandoc").write_text("#!/bin/sh\necho pandoc 2.17.1\n")
    (path_holds / "pandoc").chmod(0o755)
    with pytest.raises(WorkingsError, match=r"3\.1\.3 or later.* is 2\.17\.1"):
        require(["html"])


def test_pandoc_ends_when_its_parent_is_killed():
    script = "from templates.documents import fragment; fragment('a', {}); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        parent.stdout.readline()
        (worker,) = psutil.Process(parent.pid).children()
        parent.kill()
    _, alive = psutil.wait_procs([worker], timeout=3)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_few_settings_restyle_every_format(tmp_path):
    settings = 'accent = "#aa0011"\npaper = "Letter"\nheader = "ML & AI"\nfont = "Libertinus Serif"'
    (tmp_path / "style.toml").write_text(settings, encoding="utf-16")
    files = render(SHEET, list(FORMATS), tmp_path)
    first = PdfReader(BytesIO(files["sheet.pdf"])).pages[0]
    assert first.mediabox.width == 612
    assert "ML & AI" in first.extract_text()
    assert b"LibertinusSerif-Bold" in files["sheet.pdf"]
    assert all(words in files["sheet.tex"] for words in (b"letterpaper", b"AA0011", rb"ML \& AI"))
    assert all(words in files["sheet.html"] for words in (b"#aa0011", b"ML &amp; AI"))


@pytest.mark.parametrize(("kind", "layout"), [("md", "md"), ("tex", "tex"), ("html", "html"), ("pdf", "typ")])
def test_a_layout_can_be_extended(kind, layout, tmp_path):
    text = f'{{% extends "workings/sheet.{layout}.j2" %}}{{% block closing %}}Good luck{{% endblock %}}'
    (tmp_path / f"sheet.{layout}.j2").write_text(text)
    data = one_file(SHEET, kind, tmp_path)
    assert "Good luck" in (pages(data)[-1] if kind == "pdf" else data.decode())


def test_the_restyle_in_the_docs_works(tmp_path):
    docs = (Path(__file__).parents[2] / "docs/layout.md").read_text(encoding="utf-8")
    for name, language in (("style.toml", "toml"), ("sheet.typ.j2", "jinja")):
        (tmp_path / name).write_text(re.search(f"```{language}\n(.*?)```", docs, re.DOTALL)[1])
    (tmp_path / "logo.svg").write_text(GRAPH.svg(), encoding="utf-8")
    text = " ".join(pages(one_file(SHEET, "pdf", tmp_path)))
    assert re.search("COMP 301.*Problem set 3.*End of sheet 7K3M-Q2", text)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("style.toml", 'papre = "a4"', "Did you mean 'paper'"),
        ("style.toml", 'accent = "red"', "a colour such as"),
        ("style.toml", "paper = a4", "line 1"),
        ("style.toml", 'font = "Libertinus Serf"', "not installed"),
        ("sheet.typ.j2", "\n{% if %}", r"sheet\.typ\.j2, line 2"),
        ("sheet.typ.j2", "{{ sheet.titel }}", "titel"),
        ("sheet.typ.j2", '{% extends "sheet.typ.j2" %}', "extends itself"),
        ("sheet.typ.j2", "#nosuch()", "unknown variable: nosuch, at #nosuch"),
    ],
)
def test_a_mistake_in_a_restyle_is_named(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(WorkingsError, match=message):
        render(SHEET, ["pdf"], tmp_path)


def test_a_vectors_entries_are_spaced_by_a_command_that_every_pandoc_keeps():
    [vector] = typeset([Formula(r"\left(1,\; 25\right)")], "typst")
    assert re.search(r"\bmed 25", vector)


def test_a_long_first_solution_does_not_leave_the_title_alone_on_its_page():
    text = workings.show("code-posterior", seed=1).text
    assert "Question 1" in pages(by_typst(replace(SOLUTION, questions=(text,))))[0]


@pytest.mark.parametrize("kind", FORMATS)
def test_what_a_solution_means_comes_after_its_last_answer(kind, tmp_path):
    (tmp_path / "set.yaml").write_text("questions: [prefix-coding]")
    workings.build(tmp_path / "set.yaml", variants=1, out=tmp_path / "out", formats=[kind])
    data = next(tmp_path.rglob(f"solution.{kind}")).read_bytes()
    text = " ".join(pages(data)) if kind == "pdf" else data.decode()
    before, after = text.split("What this means")
    assert re.search("Weight the lengths.*[Aa]nswer", before, re.DOTALL)
    assert not re.search(r">Answer<|Answer\b|\{answer\}", after.split("<script")[0])


def test_a_quote_after_a_digit_is_no_prime_in_a_pdf():
    stem = """Class 1's "top 3" and 'fold 2' (k's-1).\n\n| node 4's |\n|--|\n| 5's |"""
    (text,) = pages(by_typst(sheet_of(question(1, stem))))
    for words in ("Class 1’s “top 3” and ‘fold 2’", "(k’s-1).", "node 4’s", "5’s"):
        assert words in text


def test_a_long_question_that_one_page_holds_is_not_cut():
    def long(n):
        return question(
            n, f"Start{n}x", *(part(f"{n}{c}", prompt=f"Part{n}x") for c in "abcdefghijklmnopqrst")
        )

    printed = pages(by_typst(sheet_of(question(1, "Short"), long(2), long(3), long(4))))
    found = [(page.count(f"Start{n}x"), page.count(f"Part{n}x")) for page in printed for n in (2, 3, 4)]
    assert set(found) == {(0, 0), (1, 20)}


def test_a_first_question_longer_than_a_page_starts_under_the_title():
    parts = (part(f"1{c}", prompt="Words.\n\n" * 5) for c in "abcdefghijklmnopqrst")
    assert "Start" in pages(by_typst(sheet_of(question(1, "Start", *parts))))[0]


def test_a_chain_of_equations_breaks_only_between_its_steps():
    chain = " = ".join(f"{n}1 + {n}2 + {n}3 + {n}4" for n in range(101, 108))
    lines = on_the_paper(by_typst(sheet_of(question(1, f"$${chain}$$")))).splitlines()
    chained = [line.strip() for line in lines if "+" in line]
    assert len(chained) > 1 and all(line.endswith("4") for line in chained)
