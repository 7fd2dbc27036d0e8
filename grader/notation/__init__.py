"""Our own notation: how students' text and the key's formulas are read. Nothing is run as Python."""

from grader.notation.brackets import split_outside, unwrap
from grader.notation.characters import normalise
from grader.notation.limits import quoted
from grader.notation.names import find_name, match_name, name_key, split_names
from grader.notation.statements import strip_lead_in
from grader.notation.stored import evaluate

__all__ = [
    "evaluate",
    "find_name",
    "match_name",
    "name_key",
    "normalise",
    "quoted",
    "split_names",
    "split_outside",
    "strip_lead_in",
    "unwrap",
]
