"""Running one job per student on several cores, with a progress bar on a terminal.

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
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

import psutil

from grader.errors import WorkingsError

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_POOL = 3.0
"""Seconds of remaining work above which starting workers pays."""
_BACKLOG = 32
"""Jobs handed out ahead, per worker. It bounds the results held in memory."""
_BUDGET = 720 * 2**20
"""Bytes for this process and its workers. The rest of a gigabyte is for the libraries that they share."""
_SECONDS_BETWEEN_CENSUSES = 2.0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(job: Callable[[T], R], items: Sequence[T], *, doing: str, jobs: int | None = None) -> Iterator[R]:
    """Yield `job(item)` for each item, in order. `job` is pickled once per worker.

    With `jobs` left out, as many cores are used as a gigabyte allows, unless the work is too short to gain.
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
        yield from _pooled(job, items, workers, budgeted=not jobs)
        return
    for done, item in enumerate(items, 1):
        started = time.monotonic()
        yield job(item)
        # The first job also pays for imports, so it says little about the rest.
        if workers > 1 and done > 1 and (time.monotonic() - started) * (len(items) - done) > _WORTH_A_POOL:
            yield from _pooled(job, items[done:], workers, budgeted=True)
            return


def _unshared_memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        memory = process.memory_info()
        return int(memory.rss - getattr(memory, "shared", 0))
    return 0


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
        self._family: list[psutil.Process] = []
        self._next_census = 0.0

    def memory(self) -> int:
        """With that of the programs that it has started, which are slow to find."""
        if time.monotonic() >= self._next_census:
            self._next_census = time.monotonic() + _SECONDS_BETWEEN_CENSUSES
            with suppress(psutil.Error):
                own = psutil.Process(self._process.pid)
                self._family = [own, *own.children(recursive=True)]
        return sum(map(_unshared_memory, self._family))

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


class _Pool:
    """On a budget, it starts small and keeps as many workers as would fit if each were like the largest."""

    def __init__(self, job: Callable[[Any], Any], most: int, budgeted: bool) -> None:
        self._job, self._most, self._budgeted = job, most, budgeted
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._lock = threading.Lock()
        self._largest = 1
        self._is_stopped = False
        self.workers: set[_Worker] = set()

    def start(self) -> None:
        for _ in range(2 if self._budgeted else self._most):
            self._add()

    def _add(self) -> None:
        self.workers.add(worker := _Worker(self._job))
        self._idle.put(worker)

    def run(self, item: Any) -> Any:
        worker = self._idle.get()
        try:
            if self._is_stopped:
                raise CancelledError
            return worker.run(item)
        finally:
            self._take_back(worker)

    def _affordable(self, worker: _Worker) -> int:
        self._largest = max(self._largest, worker.memory())
        return max(1, min(self._most, (_BUDGET - _unshared_memory(psutil.Process())) // self._largest))

    def _take_back(self, worker: _Worker) -> None:
        with self._lock:
            room = self._affordable(worker) - len(self.workers) if self._budgeted else 0
            if room < 0:
                self.workers.remove(worker)
                worker.close()
                return
            self._idle.put(worker)
            if room > 0 and not self._is_stopped:
                self._add()

    def stop(self) -> None:
        """Items that are waiting for a worker are dropped."""
        self._is_stopped = True

    def close(self) -> None:
        for worker in self.workers:
            worker.close()


def _pooled(job: Callable[[T], R], items: Sequence[T], most: int, *, budgeted: bool) -> Iterator[R]:
    pool, threads = _Pool(job, most, budgeted), ThreadPoolExecutor(most)
    with ExitStack() as stack:
        stack.callback(pool.close)
        stack.callback(threads.shutdown, cancel_futures=True)
        stack.callback(pool.stop)
        pool.start()
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(threads.submit(pool.run, item))
            if len(pending) >= _BACKLOG * len(pool.workers):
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
