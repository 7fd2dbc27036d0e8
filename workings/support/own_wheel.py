"""A wheel of Workings made from its installed files.

Workings is not on PyPI, and the place it was installed from may be a laptop's folder or need a password. So
CI and Gradescope are handed the very release that the instructor runs.
"""

import base64
import csv
import hashlib
import io
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from grader import PACKAGES
from grader.files import zipped

_WHEEL = b"Wheel-Version: 1.0\nGenerator: workings\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _package_files() -> Iterator[tuple[str, bytes]]:
    home = Path(__file__).resolve().parents[2]
    for path in sorted(path for package in PACKAGES for path in (home / package).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith("."):
            yield path.relative_to(home).as_posix(), path.read_bytes()


def own_wheel() -> tuple[str, bytes]:
    """The wheel's file name and content."""
    installed = metadata.distribution("workings")
    stem = f"workings-{installed.version}"
    members = [*_package_files(), (f"{stem}.dist-info/WHEEL", _WHEEL)]
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := installed.read_text(name):
            members.append((f"{stem}.dist-info/{name}", text.encode()))
    record, record_name = io.StringIO(), f"{stem}.dist-info/RECORD"
    rows = csv.writer(record, lineterminator="\n")
    for name, content in members:
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([record_name, "", ""])
    return f"{stem}-py3-none-any.whl", zipped([*members, (record_name, record.getvalue().encode())])
