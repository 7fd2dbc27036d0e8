"""The sheet and the class page in Chromium: how soon they work, against Pyodide's bare start, and their size.

    python benchmarks/pages.py [--students 300] [--rounds 5]

The bare start is the published Pyodide, which npm gets, in a worker, from a local server, importing nothing.
The pages take turns, each in a fresh profile, and the median round is shown.
"""

import argparse
import shutil
import subprocess
import tempfile
import threading
import time
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

import workings

TYPED = "entropy, norms, conditional-table, conv-shape, bn-joint, d-separation, early-stopping, id3"
ASSIGNMENTS = {"typed": TYPED, "with code": f"{TYPED}, code-entropy, code-lp-norm, code-d-separated"}
PINS = Path(__file__).parents[1] / "workings/support/runtime/pins.toml"
BOX = '[data-shape="text"] input'
WORKER = (
    'import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs"; await loadPyodide(); postMessage(0);'
)
BARE = """<script>window.ready = new Promise((done) => {
  new Worker("worker.js", { type: "module" }).onmessage = () => done(performance.now());
})</script>"""
# From now until the reading of a new text is on the page, and the page's clock at that moment.
TYPE = """([selector, text]) => new Promise((done) => {
  const box = document.querySelector(selector), start = performance.now();
  const line = box.closest("fieldset").parentElement.querySelector(".reading");
  new MutationObserver(() => line.textContent && done([performance.now() - start, performance.now()]))
    .observe(line, { childList: true });
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def bare(page: Page, address: str) -> dict[str, float]:
    page.goto(f"{address}/bare.html")
    return {"Pyodide's bare start": page.evaluate("ready")}


def sheet(page: Page, path: Path) -> dict[str, float]:
    page.goto(path.as_uri(), wait_until="commit")
    typing = page.wait_for_function("document.getElementById('progress')?.textContent && performance.now()")
    _, ready = page.evaluate(TYPE, [BOX, "1"])
    page.wait_for_timeout(2000)
    text = "-(9/14)*log2(9/14) - (5/14)*log2(5/14)"
    keys = [page.evaluate(TYPE, [BOX, text[:length]])[0] for length in range(1, len(text) + 1)]
    return {
        "sheet: typing is kept": typing.json_value(),
        "sheet: first reading": ready,
        "a keystroke's reading, median": median(keys),
        "a keystroke's reading, 95th percentile": quantiles(keys, n=20)[-1],
    }


def class_page(page: Page, path: Path) -> dict[str, float]:
    page.goto(path.as_uri())
    loaded = page.evaluate("performance.now()")
    page.fill("#id", "variant-1")
    entered = page.evaluate("document.querySelector('form').requestSubmit(), performance.now()")
    typing = page.wait_for_function("document.getElementById('progress')?.textContent && performance.now()")
    _, ready = page.evaluate(TYPE, [BOX, "1"])
    return {
        "class page: loaded": loaded,
        "class page: from the id to typing": typing.json_value() - entered,
        "class page: from the id to the first reading": ready - entered,
    }


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title, questions in ASSIGNMENTS.items():
            (assignment := folder / f"{title}.yaml").write_text(f"questions: [{questions}]")
            workings.build(
                assignment, variants=arguments.students, out=folder / title, formats="html", seed=1
            )
            started = time.perf_counter()
            page = workings.hand_out(folder / title, out=folder / title, formats="page").files["page"]
            took, disk = time.perf_counter() - started, page.stat().st_size / 1e6
            print(
                f"class page for {arguments.students}, {title}: {disk:.1f} MB, made in {took:.1f} s",
                flush=True,
            )
        (folder / "package.json").write_text("{}")
        package = f"pyodide@{tomllib.loads(PINS.read_text())['pyodide']}"
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", package], cwd=folder, check=True)
        (folder / "worker.js").write_text(WORKER)
        (folder / "bare.html").write_text(BARE)
        times: dict[str, list[float]] = {}
        with (
            ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=name)) as server,
            sync_playwright() as playwright,
        ):
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for measure in arguments.rounds * [
                partial(bare, address=f"http://127.0.0.1:{server.server_port}"),
                partial(sheet, path=folder / "typed/students/variant-1/sheet.html"),
                partial(class_page, path=folder / "typed/class.html"),
            ]:
                with browser.new_context() as context:
                    for what, milliseconds in measure(context.new_page()).items():
                        times.setdefault(what, []).append(milliseconds)
            server.shutdown()
    for what, each in times.items():
        ratio = median(
            ours / theirs for ours, theirs in zip(each, times["Pyodide's bare start"], strict=True)
        )
        print(
            f"{what:46}{median(each):8.1f} ms" + (f"  {ratio:.2f} of a bare start" if "first" in what else "")
        )


if __name__ == "__main__":
    main()
