"""The data files that a code exercise hands out."""

import hashlib
import inspect
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.blame import Slip, place_of
from grader.records.functions import DATA_NAME, DataFile

LARGEST_DATA = 10 * 2**20
"""Of one exercise's files together."""
_TAKEN = re.compile(r"(?i)(answers|sheet|solution|page)\..*|.*\.(py|ipynb)")


def data_of(cls: type) -> dict[DataFile, Path]:
    """The files that an exercise's `data` names, each with its path. That starts from the exercise's file."""
    named: str | Sequence[str] = getattr(cls, "data", ())
    paths = [
        Path(inspect.getfile(cls)).parent / name for name in ([named] if isinstance(named, str) else named)
    ]
    if problem := next(_problems(paths), ""):
        raise Slip(problem, place_of(cls, " data =", " data:"))
    return {
        DataFile(name=path.name, digest=hashlib.sha256(path.read_bytes()).hexdigest()): path for path in paths
    }


def _problems(paths: Sequence[Path]) -> Iterator[str]:
    names = [path.name.casefold() for path in paths]
    for path in paths:
        if not path.is_file():
            yield f"there is no data file {path}"
        if _TAKEN.fullmatch(path.name) or names.count(path.name.casefold()) > 1:
            yield f"the name {path.name} is too like that of a student's other files. Rename the data file"
        if not re.fullmatch(DATA_NAME, path.name):
            yield f"rename {path.name}, with only letters, digits, spaces, dots and hyphens"
    if sum(path.stat().st_size for path in paths) > LARGEST_DATA:
        yield f"the data files come to more than {LARGEST_DATA // 2**20} MB. Hand out a sample"


@contextmanager
def beside(data: Mapping[DataFile, Path]) -> Iterator[None]:
    """Work in a folder that has copies of these files, as a student's code does."""
    if not data:
        yield
        return
    with TemporaryDirectory() as folder:
        for file, path in data.items():
            shutil.copyfile(path, Path(folder, file.name))
        with chdir(folder):
            yield
