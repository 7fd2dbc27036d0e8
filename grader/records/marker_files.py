"""Each marker's decisions are in a file that only grows, so the files merge by lying side by side.

A marker has another file in each copy of the results. So no file has two writers, even if they share a name.
"""

import platform
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from grader.errors import WorkingsError
from grader.files import file_name, replacing
from grader.records.decisions import Decision, Made, digest
from grader.records.key import FORMAT, Record, load_record

_END = b"\n]}\n"


class MarkerFile(Record):
    format: int
    assignment: str
    marker: str
    decisions: tuple[Decision, ...]


_DECISIONS = TypeAdapter(tuple[Decision, ...])


@dataclass
class _Read:
    content: bytes
    marker: str
    decisions: list[Decision]


class MarkerFiles:
    """Each decision has a line, so that a marker's thousandth costs little more than their first."""

    def __init__(self, folder: Path, assignment: str) -> None:
        self._folder, self._assignment = folder, assignment
        self._read: dict[Path, _Read] = {}

    def everything(self) -> list[Made]:
        self.added()
        return [
            (file.marker, decision) for _, file in sorted(self._read.items()) for decision in file.decisions
        ]

    def added(self) -> list[Made] | None:
        """The decisions that have come since the last look, or None if a file has changed in another way."""
        earlier, now = self._read, {}
        added: list[Made] = []
        has_only_grown = True
        for path in sorted(path for path in self._folder.glob("*.json") if not path.name.startswith(".")):
            content, known = path.read_bytes(), earlier.get(path)
            more = _continuation(known.content, content) if known else None
            if known and more is not None:
                now[path] = _Read(content, known.marker, [*known.decisions, *more])
            else:
                file = self._whole(path)
                now[path], more = _Read(content, file.marker, [*file.decisions]), file.decisions
                has_only_grown &= not known
            added += [(now[path].marker, decision) for decision in more]
        self._read = now
        return added if has_only_grown and earlier.keys() <= now.keys() else None

    def _whole(self, path: Path) -> MarkerFile:
        file = load_record(MarkerFile, path)
        if file.assignment != self._assignment:
            raise WorkingsError(
                f"The decisions of {file.marker!r} in {self._folder} are about {file.assignment!r}, "
                f"not {self._assignment!r}. Move that file away."
            )
        return file

    def _own_file(self, marker: str) -> Path:
        # Nothing that is stored can tell copies apart, since it would be copied too.
        results = self._folder.parent.resolve()
        copy = digest(marker, platform.node(), results, results.stat().st_ino)
        return self._folder / f"{file_name(marker)}-{copy[:8]}.json"

    def append(self, marker: str, decisions: Sequence[Decision]) -> None:
        """All or none of them are on disk when this returns. The folder must be locked."""
        path = self._own_file(marker)
        head = MarkerFile(format=FORMAT, assignment=self._assignment, marker=marker, decisions=())
        start = head.model_dump_json().removesuffix("]}").encode() + b"\n"
        content = path.read_bytes() if path.exists() else b""
        if content.startswith(start) and content.endswith(b"}" + _END):
            start = content.removesuffix(_END) + b",\n"
        elif content:
            decisions = [*self._whole(path).decisions, *decisions]
        lines = b",\n".join(
            decision.model_dump_json(exclude_defaults=True).encode() for decision in decisions
        )
        with replacing(path, durable=True) as file:
            file.writelines([start, lines, _END])


def _continuation(earlier: bytes, content: bytes) -> tuple[Decision, ...] | None:
    if content == earlier:
        return ()
    start = earlier.removesuffix(_END) + b","
    with suppress(ValidationError):
        if content.startswith(start) and content.endswith(_END):
            return _DECISIONS.validate_json(b"[" + content[len(start) : -len(_END)] + b"]")
    return None
