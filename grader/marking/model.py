"""Trying a code part's own model answer, as if a student had handed it in."""

from pathlib import Path
from tempfile import TemporaryDirectory

from grader.marking.functions import mark_functions
from grader.records.key import Part
from grader.records.results import Outcome
from grader.sandbox.replies import Host
from grader.sandbox.starter import CODE_FILE, model_file
from grader.sandbox.trial import FindData


def mark_model(part: Part, runner: Host, find_data: FindData) -> Outcome:
    with TemporaryDirectory() as scratch:
        model = Path(scratch, CODE_FILE)
        model.write_text(model_file([part], "model", "AAAA-AA"), encoding="utf-8")
        return mark_functions(model, [part], runner, find_data=find_data)[0]
