"""Running one job per student on every core, with a progress bar on a terminal.

Workers are fresh interpreters that we start ourselves. multiprocessing would import the user's main
script again, look in the current folder (where a course may have its own `solutions.py`), and leave its
workers waiting for ever when the parent is killed.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from grader.errors import WorkingsError

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_POOL = 3.0
"""Seconds of remaining work above which starting workers pays."""
_BACKLOG = 32
"""Jobs handed out ahead, per worker. It bounds the results held in memory."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(job: Callable[[T], R], items: Sequence[T], *, doing: str, jobs: int | None = None) -> Iterator[R]:
    """Yield `job(item)` for each item, in order. `job` is pickled once per worker.

    With `jobs` left out, every core is used unless the work turns out to be too short to gain by it.
    """
    results = _results(job, items, jobs)
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return iter(track(results, doing, total=len(items), console=Console(stderr=True), transient=True))


def _results(job: Callable[[T], R], items: Sequence[T], jobs: int | None) -> Iterator[R]:
    workers = min(jobs or cores(), len(items))
    if workers > 1 and (jobs or len(items) >= 100):
        yield from _pooled(job, items, workers)
        return
    for done, item in enumerate(items, 1):
        started = time.monotonic()
        yield job(item)
        # The first job also pays for imports, so it says little about the rest.
        if workers > 1 and done > 1 and (time.monotonic() - started) * (len(items) - done) > _WORTH_A_POOL:
            yield from _pooled(job, items[done:], workers)
            return


class _Worker:
    def __init__(self, job: Callable[[Any], Any]) -> None:
        home = str(Path(__file__).resolve().parents[2])
        start = "import sys; sys.path[:] = sys.argv[1:]; from workings.support.parallel import serve; "
        start += f"serve({gc.get_threshold()})"
        search_path = [entry for entry in sys.path if entry == home or entry not in ("", os.getcwd())]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", start, *search_path, home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._unsent = pickle.dumps(job)

    def run(self, item: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(self._unsent + pickle.dumps(item))
            self._process.stdin.flush()
            self._unsent = b""
            result, error = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkingsError("A worker process was stopped. Run the command again to finish.") from None
        if error is not None:
            raise error
        return result

    def close(self) -> None:
        with suppress(OSError), self._process:
            pass


def _pooled(job: Callable[[T], R], items: Sequence[T], workers: int) -> Iterator[R]:
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def run(item: T) -> Any:
        worker = idle.get()
        try:
            return worker.run(item)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        for _ in range(workers):
            worker = _Worker(job)
            stack.callback(worker.close)
            idle.put(worker)
        threads = ThreadPoolExecutor(workers)
        stack.callback(threads.shutdown, cancel_futures=True)
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(threads.submit(run, item))
            if len(pending) >= _BACKLOG * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def serve(gc_thresholds: tuple[int, int, int]) -> None:
    """A worker's life: read the job, then answer items until the parent goes away."""
    gc.set_threshold(*gc_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A print in an instructor's exercise must not land among the replies.
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        job = pickle.load(requests)
        while True:
            item = pickle.load(requests)
            try:
                reply = pickle.dumps((job(item), None))
            except (WorkingsError, OSError) as error:
                reply = pickle.dumps((None, error))
            except Exception:
                reply = pickle.dumps((None, RuntimeError(traceback.format_exc())))
            replies.write(reply)
            replies.flush()
