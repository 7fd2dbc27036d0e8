import re
from base64 import b64decode
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

import workings
from benchmarks.paper_ink import printed
from grader.notation.stored import stored_number
from templates.paper.filling import filling, in_grids
from tests.workings.review.test_desk import Visitor


def is_perfect(result):
    return result.status == "marked" and result.score == result.out_of


def test_from_the_roster_through_the_printer_and_the_scanner_to_the_gradebook(build, tmp_path):
    office = build("\n  - bayes-rule\n  - {text: Why?, marks: 2}", "spares: 1", formats="pdf,html")
    exam = office.exam
    (to_print,) = workings.hand_out(exam.built, out=tmp_path / "print").files.values()
    assert [path.name for path in (tmp_path / "print").iterdir()] == ["sheets.pdf"]
    assert len(pdfium.PdfDocument(to_print)) == 16  # A leaf of questions and a leaf for answers, each.
    first = {"s1001": 3, "s1002": 7, "spare-1": 15}

    def handed_out(holder, number):
        return printed(to_print, first[holder] + number - 1)

    (ada,), (bob,) = exam.sit("s1001", blank=handed_out), exam.sit("s1002", ["1b", "2"], blank=handed_out)
    bob.put(exam.field("s1002", "1b"), in_grids(exam.field("s1002", "1b").grids, ["9"]))
    bob.write(exam.field("s1002", "1b").boxes[0])
    (cy,) = exam.sit("spare-1", ["2"], id="1003", blank=handed_out)
    unused = [printed(to_print, number) for number in (1, 4, 11)]
    results = office.grade(office.scan("stack.pdf", [cy, *unused, bob, ada]))
    assert [fate for fate, _ in office.fates().values()] == ["marked", *["ignored"] * 3, "marked", "marked"]
    assert [result.status for result in results.values()] == ["review", "review", "marked"]

    review = office.review()
    changed, prose = review.waiting()
    for item in (changed, prose):
        (picture,) = re.findall(r"File: +(.*)", review.describe(item))
        assert Image.open(picture).width > 200
    review.mark(prose, 1.5)
    desk = Visitor(office.review())
    desk.see()
    (crop,) = re.findall(r'<img src="([^"]+)"', desk.follow("1b"))
    assert desk.client.get(f"/token/{crop}").mimetype == "image/jpeg"
    assert desk.decide("as-key").status_code == 200
    review.regrade(jobs=1)
    returned = workings.return_marks(
        exam.built, office.results, to="mail", out=tmp_path / "back", reveal=True
    )
    rest = results["s1001"].out_of - 2
    assert returned.marks == {"s1001": rest + 1.5, "s1002": rest, "s1003": rest}
    assert not any("No worked solution" in note for note in returned.notes)
    assert all(student in returned.gradebook.read_text(encoding="utf-8") for student in results)


def test_a_student_gets_back_their_own_pages_upright_with_the_marks(office, monkeypatch):
    office.grade(office.scan("ada.pdf", office.exam.sit("s1001", but=["3"]), turn=180))
    office.grade(office.scan("bob.pdf", office.exam.sit("s1002")))
    sheets = {}
    monkeypatch.setattr("workings.returns.returning.write_page", lambda *given: sheets.update(given[-1]))
    workings.return_marks(office.exam.built, office.results, to="mail", out=office.folder / "back")

    def reddest_rows(student):
        pictures = re.findall(r'data:image/png;base64,([^"]+)', sheets[student].html())
        assert len(pictures) == 2
        pixels = np.asarray(Image.open(BytesIO(b64decode(pictures[0]))).convert("RGB"), int)
        return np.flatnonzero((pixels[..., 0] - pixels[..., 1] > 150).any(axis=1)) / len(pixels) * 297

    assert reddest_rows("s1001").min() == pytest.approx(office.exam.field("s1001", "3").area.y, abs=2)
    assert not reddest_rows("s1002").size


def test_bubbles_are_followed_through_and_their_mistakes_are_named(office):
    pens, parts = office.exam.sit("s1001", but=["1a", "1b"]), office.exam.sheet("s1001").parts
    fields = [office.exam.field("s1001", label) for label in ("1a", "1b")]
    mistake = parts[0].mistakes[0]
    pens[0].put(fields[0], filling(fields[0], parts[0], mistake.answer))
    first, second = (float(stored_number(x)) for x in (mistake.answer, parts[0].answer))
    followed = float(stored_number(parts[1].answer)) * second / first
    pens[0].put(fields[1], in_grids(fields[1].grids, [f"{followed:.5f}"]))
    marked = office.grade(office.scan("scan.pdf", pens))["s1001"].parts
    assert marked[0].outcome.mistake == mistake.message
    assert marked[1].outcome.followed


def test_a_missing_page_is_named_and_waits_until_another_run_brings_it(office):
    first, second = office.exam.sit("s1001")
    result = office.grade(office.scan("monday.jpg", [second]))["s1001"]
    assert "s1001: Page 1 of 2 is missing." in str(office.grading)
    review = office.review()
    review.accept(review.submission("s1001"))
    assert office.grade()["s1001"].status == result.status == "review"
    assert {item.label for item in result.pending} >= {"1a", "2", "3"}
    assert is_perfect(office.grade(office.scan("tuesday.jpg", [first]))["s1001"])
    review = office.review()
    review.withdraw(review.download("tuesday.jpg"))
    assert office.grade()["s1001"].status == "review"


def test_an_unused_copy_of_a_page_does_not_stand_in_for_a_missing_one(office):
    office.grade(office.exam.built / "students" / "s1001" / "answer-sheet.pdf")
    result = office.grade(office.scan("scan.jpg", office.exam.sit("s1001")[:1]))["s1001"]
    assert (result.status, result.notes) == ("review", ("Page 2 of 2 is missing.",))


def test_a_page_that_is_scanned_again_is_a_repeat_and_decisions_on_it_stand(office):
    pens = office.exam.sit("s1001")
    pens[0].write(office.exam.field("s1001", "3").boxes[0])
    office.grade(scan := office.scan("first.pdf", pens))
    review = office.review()
    review.means(*review.waiting(), "A")
    assert is_perfect(office.grade(office.scan("again.pdf", pens, turn=181, dpi=200))["s1001"])
    assert office.fates()["again.pdf, page 2"] == ("ignored", "a repeat of first.pdf, page 2")
    office.grade(scan.rename(office.folder / "renamed.pdf"))
    assert office.grading.is_repeat


def test_another_scan_settles_what_a_folded_corner_hid(office):
    pens = office.exam.sit("s1001")
    folded = pens[0].page.copy()
    folded.paste(255, (0, 0, 380, 420))
    assert office.grade(office.scan("folded.pdf", [folded, pens[1]]))["s1001"].status == "review"
    assert is_perfect(office.grade(office.scan("flat.jpg", pens[:1]))["s1001"])


def test_two_students_on_copies_of_one_paper_wait_though_their_answers_agree(office):
    pages = [*office.exam.sit("s1001"), *office.exam.sit("s1001", hand=1), *office.exam.sit("s1003")]
    results = office.grade(office.scan("stack.pdf", pages))
    assert [result.status for result in results.values()] == ["review", "missing", "marked"]
    review = office.review()
    strays = [item for item in review.waiting() if item.kind == "file"]
    assert len(strays) == 4
    for item in strays[2:]:
        review.assign(item, "s1002")
    results = office.grade()
    assert all(map(is_perfect, results.values()))
    assert results["s1002"].sheet_of == "s1001"


def test_a_paper_with_only_a_name_on_it_is_looked_at_before_it_is_a_zero(office):
    labels = [part.label for part in office.exam.sheet("s1001").parts]
    assert office.grade(office.scan("scan.pdf", office.exam.sit("s1001", labels)))["s1001"].status == "review"


def test_another_exams_stack_is_refused_and_a_stray_page_of_it_waits(office, paper_versions):
    foreign = paper_versions.sit("variant-1", id="1002")
    with pytest.raises(workings.WorkingsError, match="another exam"):
        office.grade(office.scan("wrong.pdf", foreign))
    results = office.grade(office.scan("mixed.pdf", [*foreign, *office.exam.sit("s1001")]))
    assert [result.status for result in results.values()] == ["marked", "missing", "missing"]
    assert office.fates()["mixed.pdf, page 1"][0] == "review"


def test_the_filled_in_sheet_on_top_of_a_stack_is_passed_over(office):
    model = printed(office.exam.built / "private" / "solutions" / "s1002" / "answer-sheet.pdf", 1)
    results = office.grade(office.scan("stack.pdf", [model, *office.exam.sit("s1001")]))
    assert not office.grading.is_trial
    assert [result.status for result in results.values()] == ["marked", "missing", "missing"]


def test_versions_go_by_their_bubbled_ids_and_a_doubtful_id_waits(office, paper_versions):
    office.exam = exam = paper_versions
    (unbubbled,) = exam.sit("variant-1")
    id_field = exam.sheet("variant-1").papers[-1].pages[0].id_field
    for cell, _ in in_grids(id_field.grids, ["1003"]).cells:
        unbubbled.character(cell)
    pages = [*exam.sit("variant-2", id="1001"), *exam.sit("variant-1", id="001002"), unbubbled]
    pages += [*exam.sit("variant-2", id="7777"), exam.blank("variant-1", 1)]
    results = office.grade(office.scan("stack.pdf", pages), roster=exam.roster)
    assert is_perfect(results["s1001"]) and is_perfect(results["s1002"])
    review = office.review()
    doubtful, unknown = review.waiting()
    assert "id that cannot be read" in doubtful.problem and "7777" in unknown.problem
    assert "page.jpg" in review.describe(doubtful)
    review.assign(doubtful, "s1003")
    assert is_perfect(office.grade()["s1003"])


def test_without_a_roster_each_bubbled_id_is_a_student(office, paper_versions):
    office.exam = paper_versions
    results = office.grade(office.scan("scan.png", paper_versions.sit("variant-2", id="4242")))
    assert list(results) == ["4242"] and is_perfect(results["4242"])


def test_a_later_roster_gives_a_bubbled_number_its_id_and_keeps_the_decisions(office, paper_versions):
    office.exam = paper_versions
    before = office.grade(office.scan("scan.png", paper_versions.sit("variant-2", id="1001")))["1001"]
    office.review().adjust("1001", -1, "Talked")
    results = office.grade(roster=paper_versions.roster)
    assert "1001" not in results and results["s1001"].mark == before.mark - 1


def test_answers_to_one_version_on_the_sheet_of_another_wait(office, paper_versions):
    office.exam = exam = paper_versions
    pens = exam.sit("variant-1", id="1001", blank=lambda _, number: exam.blank("variant-2", number))
    result = office.grade(office.scan("scan.jpg", pens), roster=exam.roster)["s1001"]
    assert "fit Version 1" in result.pending[0].problem
    review = office.review()
    review.accept(review.submission("s1001"), sheet="A")
    assert is_perfect(office.grade()["s1001"])


def test_a_damaged_key_file_holds_up_only_its_student_until_it_is_restored(build):
    office = build("\n  - bayes-rule", "spares: 0")
    scan = office.scan("stack.pdf", [*office.exam.sit("s1001"), *office.exam.sit("s1002")])
    whole = (path := office.exam.built / "private" / "key" / "sheets" / "s1001.json").read_bytes()
    path.write_bytes(whole[:100])
    assert [result.status for result in office.grade(scan).values()] == ["review", "marked", "missing"]
    path.write_bytes(whole)
    assert is_perfect(office.grade(scan)["s1001"])
    assert not office.grading.waiting


def test_pages_are_counted_as_pages_and_listed_once_in_a_students_history(office):
    pens = office.exam.sit("s1001")
    scan = office.scan("stack/scan.pdf", [*pens, Image.new("L", pens[0].page.size, 255)])
    office.grade(scan.parent)
    assert "\n3 pages: 2 marked, 1 ignored.\nMean" in str(office.grading)
    assert office.review().history("s1001").files == (
        "scan.pdf, page 1: marked, page 1",
        "scan.pdf, page 2: marked, page 2",
    )
    assert office.review().downloads()[0].holds.startswith("3 pages")
    (stray := office.folder / "stray").mkdir()
    (stray / "notes.txt").write_text("The fire alarm rang.")
    office.grade(stray)
    assert "\n3 pages: 2 marked, 1 ignored.\n1 file: 1 in review." in str(office.grading)


def test_results_cannot_go_among_the_spare_papers(office):
    with pytest.raises(workings.WorkingsError, match="handed out"):
        workings.grade(
            office.exam.built,
            office.scan("a.jpg", office.exam.sit("s1001")[:1]),
            office.exam.built / "spares/results",
        )
