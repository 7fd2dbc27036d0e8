"""A PDF, read in a process of its own so that one that crashes or hangs stops nothing else."""

import json
import os
import subprocess
import sys

from grader.errors import Unreadable
from grader.handin.formats.transcript import Doubt, Transcript

MOST_SECONDS = 20


def read_pdf(data: bytes) -> Transcript:
    command = [sys.executable, "-P", "-m", f"{__package__}.pdf_drawing"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS, env=environment)
    except subprocess.TimeoutExpired:
        raise Unreadable(f"is a PDF that takes more than {MOST_SECONDS} seconds to read") from None
    done.check_returncode()
    read = json.loads(done.stdout)
    if "refusal" in read:
        raise Unreadable(read["refusal"])
    return Transcript(read["lines"], read["margins"], set(map(Doubt, read["doubts"])), read["has_pictures"])
