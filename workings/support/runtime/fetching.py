"""Getting Pyodide and the grader's libraries through this machine's own npm (or Deno) and pip.

So their settings for a mirror or a proxy apply, and no registry's address is ours to keep.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tomllib
from base64 import b64decode
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from grader.errors import WorkingsError
from grader.files import write_atomically
from workings.support.runtime.bundles import script

_HERE = Path(__file__).parent
_PINS = tomllib.loads((_HERE / "pins.toml").read_text(encoding="utf-8"))
_PACKAGE = f"pyodide@{_PINS['pyodide']}"
_MOST_SECONDS = 600
_NOT_RUN = re.compile(
    r"(^|/)(tests|include|f2py|_examples|_pyinstaller)/|\.(pyi|pxd|a)$|/RECORD$|^pydantic/v1/"
)

EDITION = hashlib.sha256(
    b"".join(
        (_HERE / name).read_bytes() for name in ("pins.toml", "precompile.mjs", "bundles.py", "fetching.py")
    )
).hexdigest()[:12]
"""It changes with whatever shapes the cached files."""


def fetch(folder: Path) -> None:
    """Write `python.js` and `numpy.js` into `folder`."""
    with TemporaryDirectory(prefix="workings-runtime-") as name:
        scratch = Path(name)
        libraries = _libraries(scratch)
        engine = _install_pyodide(scratch)
        pyodide = {file: _checked(scratch / "node_modules" / "pyodide" / file) for file in _PINS["files"]}
        bytecode = _bytecode(engine, scratch)
    with ZipFile(BytesIO(pyodide["python_stdlib.zip"])) as archive:
        standard = {name: archive.read(name) for name in archive.namelist()}
    pyodide["python_stdlib.zip"] = _stored(_compiled(standard, bytecode))
    site = {f"site/{path}": content for path, content in _compiled(libraries, bytecode).items()}
    numpy = {path: site.pop(path) for path in list(site) if path.startswith("site/numpy")}
    write_atomically(folder / "numpy.js", script("numpy", numpy))
    write_atomically(folder / "python.js", script("python", pyodide | site))


def _run(client: str, command: Sequence[str], scratch: Path) -> None:
    try:
        done = subprocess.run(
            command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True, timeout=_MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise WorkingsError(f"{client} took over {_MOST_SECONDS // 60} minutes.") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["no reason"]
        said = next((line for line in lines if "error" in line[:30].lower()), lines[-1])
        raise WorkingsError(f"{client} failed ({said[:200]}).")


def _pip(scratch: Path, *arguments: str) -> None:
    quick = [
        "--quiet",
        "--disable-pip-version-check",
        "--retries=1",
        "--timeout=10",
        "--only-binary=:all:",
        "--no-deps",
    ]
    _run("pip", [sys.executable, "-m", "pip", *arguments, *quick], scratch)


def _libraries(scratch: Path) -> dict[str, bytes]:
    """The files of the wheels, by path. The wheels themselves are left in `wheels/`."""
    wanted = [f"{name} --hash=sha256:{digest}\n" for name, digest in _PINS["wheels"].items()]
    (scratch / "wanted.txt").write_text("".join(wanted), encoding="utf-8")
    target = [f"--python-version={_PINS['python']}", f"--platform={_PINS['platform']}"]
    _pip(scratch, "download", "--require-hashes", "--requirement=wanted.txt", "--dest=wheels", *target)
    files: dict[str, bytes] = {}
    for wheel in (scratch / "wheels").iterdir():
        with ZipFile(wheel) as archive:
            kept = [name for name in archive.namelist() if name[-1] != "/" and not _NOT_RUN.search(name)]
            files |= {name: archive.read(name) for name in kept}
    return files


def _install_pyodide(scratch: Path) -> list[str]:
    """Install it in `node_modules/`. Returns the command that runs JavaScript here."""
    (scratch / "package.json").write_text("{}", encoding="utf-8")
    if (npm := shutil.which("npm")) and (node := shutil.which("node")):
        quick = ["--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0"]
        _run("npm", [npm, "install", _PACKAGE, *quick], scratch)
        return [node]
    _pip(scratch, "install", "--target=deno", _PINS["deno"])
    if not (deno := shutil.which("deno", path=scratch / "deno" / "bin")):
        raise WorkingsError("there is no npm, and pip's Deno does not run here. Install Node.js.")
    _run("Deno", [deno, "cache", "--node-modules-dir=auto", f"npm:{_PACKAGE}"], scratch)
    return [deno, "run", "--node-modules-dir=auto", "--allow-read", "--allow-write=.", "--allow-env"]


def _checked(path: Path) -> bytes:
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != _PINS["files"][path.name]:
        raise WorkingsError(f"{path.name} is not the file that Pyodide published. Check your npm mirror.")
    return content


def _bytecode(engine: Sequence[str], scratch: Path) -> dict[str, bytes]:
    """Compiling is most of a bare start, and only Pyodide's own Python writes bytecode that it can read."""
    shutil.copy(_HERE / "precompile.mjs", scratch)
    _run(Path(engine[0]).stem, [*engine, "precompile.mjs"], scratch)
    compiled = json.loads((scratch / "bytecode.json").read_bytes())
    return {path: b64decode(code) for path, code in compiled.items()}


def _compiled(files: Mapping[str, bytes], bytecode: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        f"{path}c" if path in bytecode else path: bytecode.get(path, source) for path, source in files.items()
    }


def _stored(files: Mapping[str, bytes]) -> bytes:
    """A zip with no compression of its own: the bundle's is better, and is undone outside Python."""
    with ZipFile(output := BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content)
    return output.getvalue()
