import base64
import re
from io import BytesIO

import pytest
from PIL import Image

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">'
    '<rect width="40" height="20" fill="red"/>%s</svg>'
)


def ask(course, picture):
    return course.ask(f"- text: |\n    Look: {picture} Well?\n  answer: 1")


def test_only_a_pictures_pixels_are_handed_out(course):
    course.write(SVG % "<title>overfit</title><script>alert(1)</script>", "overfit 1.svg")
    ask(course, "![A <b>red</b> box](overfit 1.svg)").build(formats="md,html,tex,pdf")
    folder = course.out / "students/variant-1"
    assert not [path for path in folder.iterdir() if re.search(rb"overfit|alert\(1\)", path.read_bytes())]
    pixels, alt = re.search(
        '<img src="data:image/png;base64,(.*?)" alt="(.*?)"', (folder / "sheet.html").read_text()
    ).groups()
    assert alt == "A &lt;b&gt;red&lt;/b&gt; box"
    assert Image.open(BytesIO(base64.b64decode(pixels))).convert("RGB").getpixel((9, 9)) == (255, 0, 0)


def test_a_photo_is_turned_upright_shrunk_and_stripped(course):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "the answer"})
    Image.new("RGB", (3200, 800)).save(course.folder / "photo.JPG", exif=exif)
    ask(course, "![A board](photo.JPG)").build()
    (file,) = (course.out / "students/variant-1").glob("picture-*.jpg")
    assert Image.open(file).size == (400, 1600) and b"answer" not in file.read_bytes()


def test_a_bank_finds_pictures_from_its_own_folder_and_by_a_drawn_name(course):
    (course.folder / "banks").mkdir()
    course.write(SVG % "", "box-7.svg")
    course.write("- {text: '![A box](../box-{{ n }}.svg)', draw: {n: [7]}, answer: n}", "banks/one.yaml")
    course.ask("- {pick: 1, from: banks/one.yaml}").build()
    assert "![A box](picture-" in course.printed()


@pytest.mark.parametrize(
    ("picture", "said"),
    [
        ("![A box](bxo.svg)", "Did you mean 'box.svg'?"),
        ("![](box.svg)", "needs words"),
        ("![A box](box.svg){width=9cm}", "{width=40%}"),
        ('<img src="box.svg">', "Write a picture as"),
        ("![A box](../outside.png)", "outside the course's folder"),
        ("![A box](link.png)", "outside the course's folder"),
        ("![A box](https://example.org/box.png)", "outside the course's folder"),
        ("![A box](linking.svg)", "links to no other file"),
        ("![A box](set.yaml)", "not a whole PNG, JPEG or SVG"),
        ("![A box](heavy.png)", "the most is 5 MB"),
        ("![A box](vast.png)", "million pixels"),
    ],
)
def test_a_picture_that_cannot_be_used_is_refused_with_its_line(course, picture, said):
    Image.new("1", (9, 9)).save(outside := course.folder.parent / "outside.png")
    (course.folder / "link.png").symlink_to(outside)
    course.write(SVG % "", "box.svg").write(
        SVG % f'<image href="{outside}" width="9" height="9"/>', "linking.svg"
    )
    if "heavy" in picture:
        (course.folder / "heavy.png").write_bytes(bytes(5_000_001))
    if "vast" in picture:
        Image.new("1", (8000, 8000)).save(course.folder / "vast.png")
    refusal = ask(course, picture).refusal()
    assert "line 2: " in refusal and said in refusal
