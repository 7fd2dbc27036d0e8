"""How near one collection of members is to another."""

from collections.abc import Sequence


def is_one_out(shared: int, strays: int, missing: int) -> bool:
    """Whether one member is missing, extra or exchanged, among enough right ones to rule out a guess."""
    return max(strays, missing) == 1 and shared >= (2 if strays else 1)


def what_is_out(strays: Sequence[str], missing: int) -> str:
    """It names one stray at most, and no missing member, so that a second try still takes thought."""
    words = [f"Check whether {strays[0]} belongs."] if strays else []
    return " ".join([*words, "Something is missing."] if missing else words)
