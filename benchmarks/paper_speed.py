"""`workings grade` against Auto Multiple Choice's `analyse`, on 200 dpi JPEG pages and one core.

    python benchmarks/paper_speed.py [--pages 200] [--rounds 3]

Each has a page of its own design with 36 five-option questions and a grid for a nine-digit id. `analyse` only
measures the boxes, where `grade` also marks them and writes the results. It needs `auto-multiple-choice`.
"""

import argparse
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parent.parent))

import workings
from benchmarks.paper_ink import Pen, Scanner, printed
from benchmarks.paper_marks import sit

QUESTIONS = 36
OURS = "title: Speed\non_paper: true\nid_digits: 9\nquestions:\n" + "".join(
    f"  - {{text: Question {number}, options: [a, b, c, d, e], answer: {'abcde'[number % 5]}}}\n"
    for number in range(QUESTIONS)
)
THEIRS = r"""\documentclass[a4paper]{article}
\usepackage[box,completemulti]{automultiplechoice}
\usepackage{multicol}
\begin{document}
\onecopy{COPIES}{\AMCcodeGridInt{id}{9}
\begin{multicols}{2} QUESTIONS \end{multicols}}
\end{document}
"""
ITEM = r"""\begin{question}{qNUMBER}\begin{choicescustom}[o]
\correctchoice{a}\wrongchoice{b}\wrongchoice{c}\wrongchoice{d}\wrongchoice{e}
\end{choicescustom}\end{question}
"""


def cpu(command, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def scanner(rng):
    return Scanner(turn=rng.uniform(-1, 1))


def ours(folder, pages, rng):
    """Prepares the scans, and returns what times one run."""
    (folder / "exam.yaml").write_text(OURS)
    (folder / "scans").mkdir()
    workings.build(folder / "exam.yaml", variants=1, out=folder / "exam", formats="md")
    for number in range(pages):
        (_,) = sit(folder / "exam", str(10**8 + number), "variant-1", rng, folder / "scans", scanner(rng), 0)

    def run():
        shutil.rmtree(folder / "results", ignore_errors=True)
        grade = [
            sys.executable,
            "-m",
            "workings",
            "grade",
            "exam",
            "scans",
            "--out",
            "results",
            "--jobs",
            "1",
        ]
        seconds = cpu(grade, folder)
        assert (folder / "results" / "grades.csv").read_text().count(",marked,") > 0.95 * pages
        return seconds

    return run


def theirs(folder, pages, rng):
    items = "".join(ITEM.replace("NUMBER", str(number)) for number in range(QUESTIONS))
    (folder / "exam.tex").write_text(THEIRS.replace("COPIES", str(pages)).replace("QUESTIONS", items))
    for name in ("blank", "scans"):
        (folder / name).mkdir()
    amc = "auto-multiple-choice"
    outputs = ["--out-sujet", "sheets.pdf", "--out-calage", "layout.xy", "--data", "blank"]
    cpu([amc, "prepare", "--mode", "s", "--with", "pdflatex", "--prefix", "./", *outputs, "exam.tex"], folder)
    cpu([amc, "meptex", "--src", "layout.xy", "--data", "blank"], folder)
    for number in range(1, pages + 1):
        page = Pen(printed(folder / "sheets.pdf", number), rng).page
        (folder / "scans" / f"{number}.jpg").write_bytes(scanner(rng).file(page, rng)[1])
    scans = sorted(map(str, (folder / "scans").iterdir()))

    def run():
        for name in ("data", "cr"):
            shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(folder / "blank", folder / "data")
        (folder / "cr").mkdir()
        seconds = cpu([amc, "analyse", "--projet", ".", "--data", "data", "--n-procs", "1", *scans], folder)
        with closing(sqlite3.connect(folder / "data" / "capture.sqlite")) as captured:
            assert captured.execute("select count(*) from capture_page").fetchone()[0] == pages
        return seconds

    return run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as here, tempfile.TemporaryDirectory() as there:
        rng = random.Random(1)
        runs = ours(Path(here), arguments.pages, rng), theirs(Path(there), arguments.pages, rng)
        rounds = [[run() for run in runs] for _ in range(arguments.rounds)]
    grade, analyse = (1000 * median(seconds) / arguments.pages for seconds in zip(*rounds, strict=True))
    print(f"CPU time a page: grade {grade:.1f} ms, analyse {analyse:.1f} ms ({analyse / grade:.1f} times)")


if __name__ == "__main__":
    main()
