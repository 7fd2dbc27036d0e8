"""Which of a template's stories a variant is told in."""

import hashlib
import json
from collections.abc import Collection

from exercises.exercise import NO_STORY, PLAIN
from exercises.variant import Variant
from grader.errors import WorkingsError


def story_of(variant: Variant, names: Collection[str]) -> str:
    """The instructor's choice, or else the one that was issued, or else one that the givens decide."""
    exercise, issued = variant.exercise, variant.stored_givens.get("story")
    if exercise.story is not None:
        possible = [name for name in names if name in (PLAIN, issued) or not exercise.draws_story]
        if (chosen := PLAIN if exercise.story == NO_STORY else exercise.story) in possible:
            return chosen
        offered = ", ".join(NO_STORY if name == PLAIN else name for name in possible)
        advice = f"Choose from: {offered}." if offered else "Leave `story:` out."
        raise WorkingsError(f"{exercise.name}, as it is set, cannot have `story: {exercise.story}`. {advice}")
    if issued in names:
        return str(issued)
    # Each name has a score of its own, so that adding a story rewords as few sheets as it can.
    givens = json.dumps(variant.stored_givens, sort_keys=True)
    told = [name for name in names if name != PLAIN] or [PLAIN]
    return max(told, key=lambda name: hashlib.sha256((name + givens).encode()).digest())
