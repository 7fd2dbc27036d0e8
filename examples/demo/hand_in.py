"""Play the made-up class: turn the model answers of a built set into right, wrong and messy submissions."""

import re
import sys
from pathlib import Path

built, submissions = map(Path, sys.argv[1:])


def model(student: str) -> str:
    return (built / "private" / "solutions" / student / "answers.txt").read_text(encoding="utf-8")


def with_slips(text: str) -> str:
    text = re.sub(r"(?m)^1b: (.*)", r"1b: (\1) * ln(2)", text)  # nats for bits
    text = re.sub(r"(?m)^2b: (.*)", r"2b: (\1)^2", text)  # the root forgotten
    text = re.sub(
        r"(?m)^(6[ab]): (\w+)", lambda part: f"{part[1]}: {'no' if part[2] == 'yes' else 'yes'}", text
    )
    return re.sub(r"(?m)^5b: .*", "5b:", text)


def untidy(text: str) -> str:
    text = re.sub(r"(?m)^#.*\n", "", text)
    text = re.sub(r"(?m)^1b: (.*)", r"1b:\nH(Y) ≈ \1 bits", text)
    text = re.sub(r"(?m)^2a: ", "2a: ||x||_1 = ", text).replace(": yes", ": Yes, independent.")
    return re.sub(r"(?m)^(\d)([a-z]):", r"Q\1(\2) =", text).replace("\n", "\r\n")


for student, content in {
    "right": model("right").encode(),
    "wrong": with_slips(model("wrong")).encode(),
    "messy": untidy(model("messy")).encode("utf-16"),
    "copied": model("right").encode(),
}.items():
    (submissions / student).mkdir(parents=True, exist_ok=True)
    (submissions / student / "answers.txt").write_bytes(content)
