"""A key and the results that were marked against it."""

from pathlib import Path

from grader.errors import WorkingsError
from grader.records.decisions import Decisions
from grader.records.key import Key, KeyFolder
from grader.records.results import Results, load_results
from grader.records.sitting import key_for


def key_of_results(built: Path, results: Path) -> KeyFolder:
    """The key in `built`, for a folder that must already hold results."""
    key = key_for(built, results)
    if not (results / "results.json").exists():
        raise WorkingsError(
            f"There are no results in {results}. Give the folder that `workings grade` wrote."
        )
    return key


def open_marked_class(built: Path, results: Path) -> tuple[KeyFolder, Key, Results]:
    key = key_of_results(built, results)
    index, marked = key.index(), load_results(results)
    if marked.assignment != index.assignment:
        raise WorkingsError(
            f"{results} holds the results of {marked.assignment!r}, but {built} is {index.assignment!r}. "
            "Give the folders of one assignment."
        )
    if Decisions.load(results / "decisions").state != marked.decisions:
        raise WorkingsError(
            f"Markers' decisions have changed since {results} was marked. "
            f"Run `workings grade {built} --out {results}` first."
        )
    return key, index, marked
