"""What a file's name says that it is."""

import re
from enum import Enum
from pathlib import Path


class Sort(Enum):
    """Each value matches whole file names, in lower case. The first that matches counts."""

    CLUTTER = r"\..*|~\$.*|.*(~|\.pyc|\.swp)|thumbs\.db|desktop\.ini|.*-checkpoint\.\w+"
    HANDOUT = (
        r"sheet([ -]\(?\d+\)?)?\.(md|tex|html|json|pdf)|test_functions.*\.py|.*\.svg"
        r"|picture-[0-9a-f]{10}\.(png|jpg)"
    )
    OTHER_TEXT = (
        r"(readme|licen[cs]e|requirements|changelog|makefile|conftest|setup|__init__)(\.(md|txt|py))?"
    )
    CODE = r".*\.(py|ipynb)([ -]\(?\d+\)?)?(\.txt|\.json)?"
    TEXT = r".*\.(txt|text|md)|[^.]*|.*answer.*\.(csv|ya?ml|dat)"
    DOCUMENT = r".*\.(docx?|rtf|pdf|odt|pages|html?)"
    """All that `read_document` may be able to read."""
    PICTURE_OR_PAGE = (
        r".*\.(jpe?g|png|gif|bmp|hei[cf]|tiff?|webp|xlsx?|ods|numbers|tex)|.*(answer|function).*"
    )
    OTHER = r".*"


def sort_of(name: str) -> Sort:
    return next(sort for sort in Sort if re.fullmatch(sort.value, name.lower(), re.DOTALL))


def is_needed(name: str) -> bool:
    """Whether marking, or a marker, may have to open a file of this name."""
    return sort_of(name) is not Sort.CLUTTER


def is_code(path: Path) -> bool:
    """Whether a file is Python or a notebook.

    >>> is_code(Path("functions.py.txt")), is_code(Path("setup.py")), is_code(Path("answers.txt"))
    (True, True, False)
    """
    return bool(re.fullmatch(Sort.CODE.value, path.name.lower(), re.DOTALL))
