"""Writing a zip file, whole or not at all."""

import os
import zipfile
from collections.abc import Iterable
from pathlib import Path


def write_zip(path: Path, members: Iterable[tuple[str, Path | bytes]]) -> None:
    """Members are written one at a time, and the same members always give the same bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with zipfile.ZipFile(partial, "w") as archive:
            for name, content in members:
                info = zipfile.ZipInfo(name)
                info.external_attr = 0o100644 << 16
                data = content.read_bytes() if isinstance(content, Path) else content
                archive.writestr(info, data, zipfile.ZIP_DEFLATED)
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
