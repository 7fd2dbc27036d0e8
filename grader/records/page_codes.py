"""What the QR codes on an answer sheet say. They hold digests, and so no name, id or answer."""

import hashlib
import re
from base64 import b32encode
from dataclasses import dataclass
from typing import Self

from grader.records.paper import Paper

_TEXT = re.compile(r"W([A-Z2-7]{5})([A-Z2-7]{4})([A-Z2-7]{6})(\d{3})([0-7])")


def _tag(length: int, *texts: str) -> str:
    return b32encode(hashlib.sha256("\0".join(texts).encode()).digest()).decode()[:length]


def exam_tag(secret: str, assignment: str) -> str:
    return _tag(5, secret, assignment)


def holder_tag(secret: str, id: str) -> str:
    """It only says where in the key to look. Two ids may share one."""
    return _tag(4, secret, id)


def stamp(id: str, sheet_code: str, paper: Paper) -> str:
    """It changes with whose paper it is, what is asked, and where anything is printed."""
    return _tag(6, id, sheet_code, paper.model_dump_json(exclude_defaults=True))


@dataclass(frozen=True)
class PageCode:
    """Its 20 characters are the most that the smallest QR code holds with medium error correction."""

    exam: str
    holder: str
    stamp: str
    page: int
    is_model: bool = False
    """Whether the page was printed with the right answers filled in."""

    @classmethod
    def of_questions(cls, exam: str) -> Self:
        """Every page of an exam's question papers has this one."""
        return cls(exam, "AAAA", "AAAAAA", 0)

    def text(self, corner: int) -> str:
        return f"W{self.exam}{self.holder}{self.stamp}{self.page:03}{corner + 4 * self.is_model}"

    @classmethod
    def read(cls, text: str) -> tuple[Self, int] | None:
        """With the corner that it is in. None for a code that is not one of ours."""
        if not (found := _TEXT.fullmatch(text)):
            return None
        is_model, corner = divmod(int(found[5]), 4)
        return cls(found[1], found[2], found[3], int(found[4]), bool(is_model)), corner
