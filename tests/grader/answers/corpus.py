"""The labelled answers in this folder, as (text, arguments of `mark`, verdict)."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
VERDICTS = {"+": "correct", "-": "incorrect", "?": "unreadable"}


def samples():
    for line in (FOLDER / "samples.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        arguments = {name: row[name] for name in row.keys() - {"given", "verdict", "group", "why"}}
        yield row["given"], arguments, row["verdict"]


def further_answers():
    for path in sorted(FOLDER.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("@"):
                arguments = {"kind": "number"} | json.loads(line[1:])
            elif line and not line.startswith("#"):
                yield line[2:].replace("⏎", "\n").replace("⇥", "\t"), arguments, VERDICTS[line[0]]
