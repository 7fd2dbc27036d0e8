"""Word files, and their OpenDocument and RTF cousins."""

import pytest

from grader.handin.answers_file import read_answers
from grader.handin.documents import read_document
from tests.grader.handin.samples import docx, odt, paragraph, run, saved

RAISED = '<vertAlign val="superscript"/>'
NUMBERING = """<abstractNum abstractNumId="0">
<lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
<lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><lvlText val="(%2)"/></lvl>
<lvl ilvl="2"><start val="1"/><numFmt val="chineseCounting"/><lvlText val="%3"/></lvl>
</abstractNum>
<num numId="1"><abstractNumId val="0"/></num>
<num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="3"/></lvlOverride></num>"""


def item(text, level=0, number=1, more=""):
    return paragraph(text, settings=f'<numPr><ilvl val="{level}"/><numId val="{number}"/></numPr>{more}')


def omml(tag, settings="", **parts):
    inside = "".join(f"<m:{name}>{maths(text)}</m:{name}>" for name, text in parts.items())
    return f"<m:{tag}><m:{tag}Pr>{settings}</m:{tag}Pr>{inside}</m:{tag}>"


def maths(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


def equation(label, *pieces):
    return docx(paragraph(f"{label}: ", f"<m:oMath>{''.join(map(maths, pieces))}</m:oMath>"))


def test_automatic_numbers_are_labels(read):
    items = item(""), item("5", 1), item("1 2", 1), item("6", 1), item("7")
    assert read(docx(*items, numbering=NUMBERING)) == {"1a": "5", "1b": "[[1, 2]]", "1c": "6", "2": "7"}


def test_a_list_may_start_again_at_any_number(read):
    assert read(docx(item("So.", number=2), numbering=NUMBERING)) == {"3": "So."}


def test_a_style_may_carry_the_numbering(read):
    styles = '<style styleId="A"><pPr><numPr><numId val="2"/></numPr></pPr></style>'
    styles += '<style styleId="B"><basedOn val="A"/></style>'
    body = paragraph("So.", settings='<pStyle val="B"/>')
    assert read(docx(body, numbering=NUMBERING, styles=styles)) == {"3": "So."}


def test_a_deleted_item_takes_no_number(read):
    deleted = item("<del><r><delText>9</delText></r></del>", 1, more="<rPr><del/></rPr>")
    assert read(docx(item(""), deleted, item("5", 1), numbering=NUMBERING)) == {"1a": "5"}


@pytest.mark.parametrize(
    ("pieces", "value"),
    [
        (["2 × 10", run("–", RAISED), run("3", RAISED)], "0.002"),
        (["2", run("3", '<position val="8"/>')], "8"),
        (["log", run("2", '<vertAlign val="subscript"/>'), "8"], "3"),
        ([run("0.5 ", "<strike/>"), run("0.7", '<strike val="0"/>')], "0.7"),
        (["0.7", run("5", "<vanish/>")], "0.7"),
        (["0.", "<del><r><delText>5</delText></r></del>", f"<ins>{run('7')}</ins>"], "0.7"),
        (["<r><noBreakHyphen/><t>2</t></r>"], "-2"),
    ],
)
def test_formatting_keeps_its_meaning(read, pieces, value):
    assert read(docx(paragraph("2: ", *pieces))) == {"2": value}


def test_the_copyright_sign_that_autocorrect_makes_is_part_c(read):
    assert read(docx(paragraph("1(a) 5"), paragraph("© 6"))) == {"1a": "5", "1c": "6"}


@pytest.mark.parametrize(
    ("pieces", "value"),
    [
        ([omml("f", num="1+2", den="2+2")], "0.75"),
        ([omml("sSup", e=omml("d", e="1+1"), sup="1+2")], "8"),
        ([omml("rad", deg="", e="9+16"), "+1"], "6"),
        ([omml("rad", deg="3", e="8")], "2"),
        ([omml("func", fName=omml("sSub", e="log", sub="2"), e="8")], "3"),
    ],
)
def test_an_equation_is_read(read, pieces, value):
    assert read(equation("2", *pieces)) == {"2": value}


def test_so_is_a_matrix_in_brackets(read):
    rows = "".join(f"<m:mr><m:e>{maths(a)}</m:e><m:e>{maths(b)}</m:e></m:mr>" for a, b in ["12", "34"])
    matrix = omml("d", '<m:begChr m:val="["/><m:endChr m:val="]"/>', e=f"<m:m>{rows}</m:m>")
    assert read(equation("1b", matrix)) == {"1b": "[[1, 2], [3, 4]]"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (equation("2", omml("nary", sub="1", sup="3", e="2")), "equation"),
        (equation("2", omml("f", '<m:type m:val="noBar"/>', num="4", den="2")), "equation"),
        (equation("2"), "equation"),
        (odt("<p>2: 4<frame><object><math><mrow/></math></object></frame>2</p>"), "equation"),
        (equation("2", "0.", omml("bar", e="3")), "equation"),
        (docx(paragraph("2: ", f"<r><pict><txbxContent>{paragraph('7')}</txbxContent></pict></r>")), "box"),
        (docx(paragraph("2: 3", "<r><object/></r>")), "picture"),
        (docx(paragraph("2: 3", '<r><sym font="Symbol" char="F070"/></r>')), "symbol"),
        (docx(paragraph("2: 3", "<r><commentReference/></r>")), "comments"),
        (docx(paragraph("2: 2", run("3", "<i/>"), "4")), "a * may have been lost"),
        (docx(item("7", 2), numbering=NUMBERING), "numbering"),
        (odt("<p>2: <frame><text-box><p>7</p></text-box></frame></p>"), "box"),
        (rb"{\rtf1\ansi\pard 2: 10{\super 3}\par}", "raised text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_with_certainty_is_in_doubt(trouble, data, cause):
    assert cause in trouble(data)


def test_a_table_pairs_labels_with_answers(read):
    rows = "".join(f"<tr><tc>{paragraph(a)}</tc><tc>{paragraph(b)}</tc></tr>" for a, b in [("1a", "5"), "27"])
    assert read(docx(f"<tbl>{rows}</tbl>")) == {"1a": "5", "2": "7"}


def test_a_header_gives_the_sheet_code_and_nothing_else(read, tmp_path):
    data = docx(paragraph("2: 7"), header1=paragraph("Ada · Sheet 7K3M-Q2"), footer1=paragraph("1"))
    assert read(data) == {"2": "7"}
    assert read_answers(read_document(saved(tmp_path, data)).text).codes == ("7K3M-Q2",)


def test_an_open_document_is_read_likewise(read):
    styles = """<style name="up"><text-properties text-position="super 58%"/></style>
    <style name="out"><text-properties text-line-through-style="solid"/></style>
    <list-style name="L"><level num-format="1" num-suffix="."/>
    <level num-format="a" num-suffix=")"/></list-style>"""
    body = """<list style-name="L"><list-item><p/><list><list-item>
    <p>2<span style-name="up">3</span></p></list-item>
    </list></list-item></list><list style-name="L" continue-numbering="true"><list-item>
    <p><span style-name="out">9</span><frame><object><math>
    <mfrac><mn>1</mn><mn>4</mn></mfrac></math></object></frame></p>
    </list-item></list>"""
    assert read(odt(body, styles)) == {"1a": "8", "2": "0.25"}


def test_rich_text_is_read_with_its_list_numbers(read):
    assert read(rb"{\rtf1\ansi\pard 1a: \'960.5\par{\listtext 2.\tab}7\par}") == {"1a": "-0.5", "2": "7"}
