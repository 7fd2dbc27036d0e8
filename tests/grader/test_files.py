import errno
import os
import zipfile

import pytest

from grader.files import write_atomically, write_zip, zipped


def test_a_file_that_is_open_elsewhere_is_named_and_kept(tmp_path, monkeypatch):
    def as_windows_does(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))

    (path := tmp_path / "grades.csv").write_text("old")
    monkeypatch.setattr(os, "replace", as_windows_does)
    with pytest.raises(PermissionError, match="open in another program") as raised:
        write_atomically(path, "new")
    assert raised.value.filename == str(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_a_missing_member_is_named_and_no_zip_is_left(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        write_zip(tmp_path / "all.zip", [("a", b"1"), ("b", tmp_path / "gone.pdf")])
    assert raised.value.filename == str(tmp_path / "gone.pdf")
    assert not list(tmp_path.iterdir())


def test_the_same_members_give_the_same_zip_and_scripts_can_be_run(tmp_path):
    members = [("run", b"#!/bin/sh\n"), ("note", b"text")]
    write_zip(path := tmp_path / "all.zip", members)
    assert path.read_bytes() == zipped(members)
    with zipfile.ZipFile(path) as archive:
        assert [entry.external_attr >> 16 & 0o777 for entry in archive.infolist()] == [0o755, 0o644]
