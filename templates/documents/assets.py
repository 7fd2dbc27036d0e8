"""The page's scripts and font, in forms that need no second file."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from grader.files import sources

PAGE = Path(__file__).parent.parent / "layout" / "page"
_NEIGHBOUR = re.compile(r'"\./([\w-]+\.js)"')


def base64(content: bytes) -> str:
    return b64encode(content).decode()


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64(content)}"


@cache
def checker_name() -> str:
    """Of the file that a sheet loads its grader from. It changes whenever the grader does."""
    return f"checker-{hashlib.sha256(b''.join(sources().values())).hexdigest()[:8]}.js"


@cache
def maths_font() -> str:
    return _data_url("font/woff2", (PAGE / "maths.woff2").read_bytes())


def modules(main: str, folders: Sequence[Path] = ()) -> dict[str, str]:
    """The source of a module and of all that it names as "./NAME.js", from `folders` or else from ours."""
    found: dict[str, str] = {}
    wanted = [main]
    while wanted:
        if (name := wanted.pop()) not in found:
            path = next((folder / name for folder in folders if (folder / name).is_file()), PAGE / name)
            found[name] = path.read_text(encoding="utf-8")
            wanted += _NEIGHBOUR.findall(found[name])
    return found


@cache
def scripts(main: str, *folders: Path) -> str:
    """Tags that run a module. A page in a folder may import no file, so an import map holds them all."""
    imports = {
        f"workings/{name}": _data_url("text/javascript", _NEIGHBOUR.sub(r'"workings/\1"', source).encode())
        for name, source in modules(main, folders).items()
    }
    return (
        f'<script type="importmap">{json.dumps({"imports": imports})}</script>\n'
        f'<script type="module">import "workings/{main}";</script>'
    )
