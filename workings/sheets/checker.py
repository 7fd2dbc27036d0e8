"""The grader that sheets run in a browser.

A build has one copy, which all its sheets load. One in each would make a class of 300 take five gigabytes.
"""

from grader.files import write_atomically
from templates.documents.assets import checker_name
from workings.course.build_folder import BuildFolder
from workings.support.runtime import NoRuntime, runtime


def runtime_script(*, with_numpy: bool) -> tuple[bytes, list[str]]:
    """The script, or else none and what to tell the instructor."""
    try:
        found = runtime()
    except NoRuntime as missing:
        return b"", [
            f"The pages take and save answers, but cannot show how they are read or run code. {missing}"
        ]
    return found.checker() + (found.numpy() if with_numpy else b""), []


def place_checker(build: BuildFolder, *, wanted: bool) -> list[str]:
    """Leave the build with the checker that its sheets name, and no other. Returns what to say of it."""
    path = build.path / checker_name()
    for other in build.checkers:
        if other != path or not wanted:
            other.unlink()
    if not wanted or path.is_file():
        return []
    script, notes = runtime_script(with_numpy=True)
    if script:
        write_atomically(path, script)
        notes.append(
            f"If you send out sheet.html, send {path} too: with it, the page shows how answers are read."
        )
    return notes
