"""Running a student's code on the public examples. It is only for a browser's worker: never serve it."""

import io
import sys
from base64 import b64decode
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy  # noqa: F401 (importing it later would count against the code's time)

from grader import page
from grader.handin.source import Source
from grader.kinds.base import Form
from grader.marking.functions import check_source
from grader.records.key import PublicPart
from grader.sandbox.in_process import InProcess

_MOST_PRINTED = 5000
_HEADLINES = {"blank": "Not written yet.", "unmarked": "It could not be run here."}


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(_MOST_PRINTED - self.tell(), 0)])
        return len(text)


def run(form: Form, source: str, data: dict[str, str]) -> dict[str, str]:
    """`source` is all of functions.py. `data` has the files that it may read, in base 64."""
    part = PublicPart(name="", label="", marks=Fraction(0), form=form)
    output = _Output()
    with TemporaryDirectory() as name:
        for file, content in data.items():
            Path(name, file).write_bytes(b64decode(content))
        outcome = check_source(Source((source,)), part, InProcess(output), lambda file: Path(name, file.name))
    lines = [outcome.message, outcome.fault]
    if outcome.verdict == "correct":
        lines.append("Marks come from other, harder cases.")
    elif others := form.get("allow_imports"):
        lines.append(
            f"This page has numpy, but not {' or '.join(others)}. Code that needs more can still be saved."
        )
    passes = outcome.read_as and f"It {outcome.read_as}."
    return {
        "verdict": outcome.verdict,
        "headline": passes or _HEADLINES.get(outcome.verdict, "It does not run yet."),
        "message": "\n".join(filter(None, lines)),
        "printed": output.getvalue() + "…" * (output.tell() == _MOST_PRINTED),
    }


def reply(message: str) -> str:
    sys.stdin = io.StringIO()  # So that `input()` fails as it does when it is marked.
    return page.reply(message, {"run": run})
