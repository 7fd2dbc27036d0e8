import io
import os
import stat
import struct
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import WorkingsError
from tests.workings.course.lms_files import write_tree, zipped
from tests.workings.intake.gathering import gathered
from workings.intake import unpacking

ANSWERS = "1a: 0.94\n"


def claiming(size, archive):
    """An archive whose directory says that its first member has this size."""
    at = archive.index(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


def tarred(*members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        for name, kind, content in members:
            info = tarfile.TarInfo(name)
            info.type, info.linkname, info.size = (
                (kind, "", len(content)) if kind == tarfile.REGTYPE else (kind, content, 0)
            )
            tar.addfile(info, io.BytesIO(content.encode()))
    return data.getvalue()


def zipped_link(name, target):
    info, data = zipfile.ZipInfo(name), io.BytesIO()
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(info, target)
    return data.getvalue()


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else {"answers.txt": ANSWERS})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("work.zip", b"not a zip", "is damaged"),
        ("work.zip", zipped({"answers.txt": ANSWERS})[:-30], "is damaged"),
        ("work.zip", zipped({}), "empty archive"),
        ("work.zip", claiming(3 * 10**9, zipped({"answers.txt": ANSWERS})), "more than 250 MB"),
        ("work.zip", claiming(5, zipped({"answers.txt": "1" * 10**6})), "is damaged"),
        ("work.zip", nested(6), "too many others"),
        ("work.zip", zipped({"../../../../../answers.txt": ANSWERS}), "leads out"),
        ("work.zip", zipped({"..\\zoe\\answers.txt": ANSWERS}), "leads out"),
        ("work.zip", zipped_link("answers.txt", "../zoe/answers.txt"), "is a link"),
        ("work.tgz", tarred(("answers.txt", tarfile.SYMTYPE, "../zoe/answers.txt")), "is a link"),
        ("work.tgz", tarred(("answers.txt", tarfile.LNKTYPE, "zoe/answers.txt")), "is a link"),
        ("work.tgz", tarred(("answers.txt", tarfile.REGTYPE, ANSWERS))[:40], "is damaged"),
        ("work.7z", b"7z", "opens zip and tar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("as_zip", [False, True])
def test_a_bad_archive_affects_only_its_student(gather, tmp_path, name, content, cause, as_zip):
    collection = gather({f"ada/{name}": content, "zoe/answers.txt": ANSWERS}, as_zip)
    ada, zoe = collection.submissions["ada"], collection.submissions["zoe"]
    assert ada.answers is None
    assert cause in ada.problems[0]
    assert (zoe.answers.read_text(), zoe.problems) == (ANSWERS, ())
    assert set(os.listdir(tmp_path)) <= {"in", "key", "scratch"}


def test_an_absolute_path_in_an_archive_writes_nothing(gather, tmp_path):
    collection = gather({str(tmp_path / "ada" / "answers.txt"): ANSWERS}, as_zip=True)
    assert [file.fate for file in collection.files] == ["review"]
    assert not (tmp_path / "ada").exists()


def test_links_and_pipes_in_a_folder_are_not_followed(gather, tmp_path):
    secret = write_tree(tmp_path / "secret", {"answers.txt": ANSWERS})
    source = write_tree(tmp_path / "in", {"ada/.keep": "", "00123/.keep": ""})
    (source / "ada" / "answers.txt").symlink_to(secret / "answers.txt")
    (source / "zoe").symlink_to(secret)
    os.mkfifo(source / "00123" / "answers.txt")
    submissions = gather({}).submissions
    assert {id: (found.answers, len(found.problems)) for id, found in submissions.items()} == dict.fromkeys(
        ["ada", "zoe", "00123"], (None, 1)
    )


def test_a_tar_and_a_zip_per_student(gather):
    files = {"ada.tar.gz": tarred(("./answers.txt", tarfile.REGTYPE, ANSWERS)), "zoe.zip": nested(1)}
    assert [found.answers.read_text() for found in gather(files).submissions.values()] == [ANSWERS] * 2


def test_names_in_utf8_without_the_flag_are_read_rightly(gather):
    archive = zipped({"ZoXX MXXller/answers.txt": ANSWERS}).replace(b"ZoXX MXXller", "Zoë Müller".encode())
    assert list(gather({"all.zip": archive}).submissions) == ["zoe"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (claiming(2 * 10**9 + 1, zipped({"ada/answers.txt": ANSWERS})), "more than 2 GB"),
        (b"1a: 3", "not an archive"),
    ],
    ids=["too large", "no archive"],
)
def test_a_download_that_cannot_be_used_is_refused_before_anything_is_unpacked(tmp_path, content, cause):
    (source := tmp_path / "all.zip").write_bytes(content)
    with pytest.raises(WorkingsError, match=cause):
        gathered(source, tmp_path)
    assert not (tmp_path / "scratch").exists()


def test_the_limit_holds_for_all_the_students_archives_together(gather, monkeypatch):
    monkeypatch.setattr(unpacking, "DOWNLOAD_BYTES", 1500)
    with pytest.raises(WorkingsError, match="which is the limit"):
        gather(dict.fromkeys(["ada.zip", "zoe.zip"], zipped({"answers.txt": "1" * 1000})))


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 10**4), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_zip_damaged_anywhere_is_accounted_for(tmp_path_factory, damage):
    archive = bytearray(zipped({"answers.txt": ANSWERS * 3, "functions.py": "def f(): return 1"}))
    for at, byte in damage:
        archive[at % len(archive)] = byte
    folder = tmp_path_factory.getbasetemp() / "damaged"
    collection = gathered(write_tree(folder / "in", {"ada.zip": archive}), folder)
    assert {file.student for file in collection.files} == {"ada"}
    assert "ada" in collection.submissions
