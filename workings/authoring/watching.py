"""A page that shows an assignment, and follows it while it is edited. It needs no server."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from grader.errors import WorkingsError
from grader.files import write_atomically
from templates.documents import render
from workings.authoring.showing import show

_PAUSE = 0.3
_PAUSES_BEFORE_A_RETRY = 6
"""The file that would mend a fault, such as a missing picture, may be one that we do not know of."""

# A page that was opened from a file cannot fetch, but it can load a script.
_RELOADER = """<script>
setInterval(() => {
  const probe = document.createElement("script");
  probe.src = "%s?" + Date.now();
  probe.onload = () => { probe.remove(); if (window.edition !== "%s") location.reload(); };
  probe.onerror = () => probe.remove();
  document.head.append(probe);
}, 400);
</script>"""
_BANNER = (
    '<pre role="alert" style="position:fixed;inset:0 0 auto;z-index:9;margin:0;padding:1em;'
    'white-space:pre-wrap;background:#a11;color:white">%s</pre>'
)


def _editions(paths: Iterable[Path]) -> list[int]:
    return [path.stat().st_mtime_ns if path.exists() else 0 for path in paths]


def _write(page: Path, html: str) -> None:
    edition, probe = hashlib.sha256(html.encode()).hexdigest()[:16], page.with_name(f"{page.name}.js")
    write_atomically(page, html + _RELOADER % (quote(probe.name), edition))
    write_atomically(probe, f'window.edition = "{edition}";\n')


def watch(name: str, page: Path, seed: str, options: Mapping[str, Any] | None = None) -> Iterator[str]:
    """Write `page`, and again after each edit, for ever. Each time it yields the fault, or else nothing.

    A fault is shown above the last page that had none.
    """
    if page.suffix != ".html":
        raise WorkingsError(f"With --watch, {page} must end in .html.")
    html, sources, last = '<!doctype html><meta charset="utf-8"><title>Preview</title>', [Path(name)], None
    while True:
        before, fault = dict(zip(sources, _editions(sources), strict=True)), ""
        try:
            shown = show(name, seed=seed, options=options)
            html, sources = (
                render(shown.sheet, ["html"], shown.templates)["solution.html"].decode(),
                shown.sources,
            )
        except (WorkingsError, OSError) as error:
            fault = str(error)
        seen = [before.get(path, now) for path, now in zip(sources, _editions(sources), strict=True)]
        if (html, fault) != last:
            last = html, fault
            _write(page, html + (_BANNER % escape(fault) if fault else ""))
            yield fault
        waited = 0
        while _editions(sources) == seen and not (fault and waited >= _PAUSES_BEFORE_A_RETRY):
            time.sleep(_PAUSE)
            waited += 1
