import random
import struct
import zlib

import pytest
from PIL import Image, ImageDraw, ImageOps

import workings
from benchmarks.paper_ink import PER_MM, Pen, Scanner
from benchmarks.paper_marks import audit, simulate
from grader.records.key import KeyFolder
from templates.paper.filling import Filling, in_grids
from workings.scans.papers import Papers
from workings.scans.reading import read_page


@pytest.fixture
def read(named):
    def fields(pen, **faults):
        picture = Scanner(**{"dpi": 150} | faults).file(pen.page, random.Random(3))[1]
        return read_page(picture, Papers(KeyFolder.find(named.built))).fields

    return fields


@pytest.fixture
def pen(named):
    """On a first page where 1a and 3 are still blank."""
    return named.sit("s1001", but=("1a", "3"))[0]


def test_no_simulated_page_is_misread_and_clean_ones_need_nobody(tmp_path):
    sat, versions = simulate(tmp_path, pages=24, seed=7)
    misread, wrong, waiting = audit(tmp_path, sat, versions)
    assert not misread and not wrong
    assert {page.sort for page in sat} >= {"clean", "with a slip"}
    assert not [page for page, _ in waiting if page.sort == "clean"]


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("grey.pdf", {"turn": 182, "size": 0.9}),
        ("fax.pdf", {"is_black_and_white": True, "dpi": 200}),
        ("fax.TIF", {"is_black_and_white": True, "dpi": 300, "turn": 90}),
        ("grey.tiff", {"is_torn": True, "has_streaks": True}),
        ("photos.pdf", {"is_photo": True, "has_shadow": True, "dpi": 200, "turn": 6}),
    ],
)
def test_a_stack_is_read_however_it_was_scanned(office, name, faults):
    result = office.grade(office.scan(name, office.exam.sit("s1001")[::-1], **faults))["s1001"]
    assert (result.status, result.score) == ("marked", result.out_of)
    assert ("black and white" in str(office.grading)) == name.startswith("fax")


def test_pictures_in_colour_and_with_any_name_are_read(office):
    (folder := office.folder / "scans").mkdir()
    first, second = (pen.page for pen in office.exam.sit("s1001"))
    ImageOps.colorize(first, "navy", "ivory").save(folder / "20310309.jpg")
    second.convert("RGBA").save(folder / "000002.png", compress_level=1)
    result = office.grade(folder)["s1001"]
    assert (result.status, result.score) == ("marked", result.out_of)


@pytest.mark.parametrize("style", ["pencil", "ticks", "crosses"])
def test_a_number_may_start_in_any_column_and_be_marked_in_any_way(named, read, style):
    pen, field = Pen(named.blank("s1001", 1), random.Random(2), style), named.field("s1001", "1a")
    (grid,) = field.grids
    for column, character in [(0, "-"), (4, "3"), (5, "/"), (6, "2"), (7, "5")]:
        pen.mark(grid.bubble(column, grid.columns[column].index(character)))
    seen = read(pen)
    assert seen.pop("1a").text == "-3/25"
    assert not any(each.text or each.doubt for each in seen.values())


SLIPS = {
    "faint": lambda pen, one, other: pen.fill(one, 0.15),
    "erased": lambda pen, one, other: (pen.fill(one), pen.fill(other, 0.2)),
    "double": lambda pen, one, other: (pen.fill(one), pen.fill(other)),
    "crossed out": lambda pen, one, other: (pen.fill(one), pen.cross(one, reach=2.6)),
    "ringed": lambda pen, one, other: pen.ring(one),
    "creased": lambda pen, one, other: pen.line([(one[0], one[1] - 4), (one[0], one[1] + 4)], 0.9),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_doubtful_mark_is_not_read_and_spoils_nothing_else(named, pen, read, slip):
    grid = named.field("s1001", "1a").grids[0]
    SLIPS[slip](pen, *((option.x, option.y) for option in named.field("s1001", "3").options))
    SLIPS[slip](pen, grid.bubble(2, 3), grid.bubble(2, 6))
    assert {label for label, seen in read(pen).items() if seen.doubt} == {"1a", "3"}


def test_a_fold_through_bubbles_and_boxes_is_neither_a_mark_nor_a_doubt(named, pen, read):
    before, option = read(pen), named.field("s1001", "3").options[0]
    pen.line([(2, option.y), (208, option.y + 0.5)], darkness=0.5)
    pen.line([(option.x + 50, 2), (option.x + 56, 295)], darkness=0.3)
    assert read(pen) == before


def test_a_very_faint_tick_is_not_blank_but_a_mark_on_the_back_of_the_page_is(named, pen, read):
    option = named.field("s1001", "3").options[0]
    pen.tick((option.x, option.y), 0.15)
    pen.fill(named.field("s1001", "1a").grids[0].bubble(2, 3), 0.06)
    assert {label for label, seen in read(pen).items() if seen.doubt} == {"3"}


def test_faint_writing_in_a_box_counts_over_the_bubbles(named, pen, read):
    pen.write(named.field("s1001", "1b").boxes[0], characters=1, darkness=0.18)
    assert "written by hand" in read(pen)["1b"].doubt


@pytest.mark.parametrize(("keep", "cause"), [([0, 1], "written above"), ([0, 2], "left empty")])
def test_a_digit_that_is_not_bubbled_is_noticed(named, pen, read, keep, cause):
    field = named.field("s1001", "1a")
    whole = in_grids(field.grids, ["125"])
    pen.put(field, Filling([whole.bubbles[at] for at in keep], whole.cells if "above" in cause else ()))
    assert cause in read(pen)["1a"].doubt


@pytest.mark.parametrize("shade", [0, 255])
def test_what_is_torn_away_is_not_taken_for_blank(named, pen, read, shade):
    ImageDraw.Draw(pen.page).polygon([(0, 0), (75 * PER_MM, 0), (0, 100 * PER_MM)], shade)
    seen = read(pen)
    assert {label for label in seen if seen[label].doubt} == {"1a"}


def png_that_claims(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(b""))
        + chunk(b"IEND", b"")
    )


def test_a_bad_file_affects_only_itself(office):
    good = office.scan("scans/good.pdf", office.exam.sit("s1001"))
    photo = office.scan("scans/cut.jpg", office.exam.sit("s1002")[:1])
    photo.write_bytes(photo.read_bytes()[:20_000])
    bad = {"half.pdf": good.read_bytes()[:9000], "empty.tif": b"", "phone.heic": b"ftypheic"}
    bad |= {"huge.png": png_that_claims(12_000), "vast.png": png_that_claims(90_000)}
    for name, data in bad.items():
        (good.parent / name).write_bytes(data)
    Image.new("L", (1, 1)).save(good.parent / "dot.png")
    assert office.grade(good.parent)["s1001"].status == "marked"
    waiting = {name: reason for name, (fate, reason) in office.fates().items() if fate == "review"}
    assert waiting.keys() == {*bad, "cut.jpg", "dot.png"}
    assert all("million pixels" in waiting[name] for name in ("huge.png", "vast.png"))


def test_a_bad_file_on_its_own_is_refused(office):
    (path := office.folder / "scan.pdf").write_bytes(b"%PDF-1.4 and no more")
    with pytest.raises(workings.WorkingsError, match=r"scan\.pdf is damaged"):
        office.grade(path)
    assert not office.results.exists()
