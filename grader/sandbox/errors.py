"""Why a student's code was not run. Neither is the student's doing, so neither costs marks."""

from grader.errors import WorkingsError


class RunnerFault(WorkingsError):
    """The process for a student's code could not be started, or was ended from outside."""


class NoConfinement(RunnerFault):
    """This machine cannot keep a student's code away from the key."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return (
            f"Students' code cannot be confined on this machine ({self.cause}), so it was not run. "
            "Grade in CI or in a Linux container, or give --unconfined if you trust the code."
        )
