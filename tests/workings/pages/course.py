"""A made-up assignment with every sort of box."""

import workings

QUESTIONS = [
    "early-stopping",
    "conditional-table",
    "code-entropy",
    "{id: variance, text: Which lower variance, options: [Bagging, Depth, Data], answer: [Bagging, Data]}",
    "{id: why, text: Say why., marks: 2}",
    "code-lp-norm",
]
ENTROPY = (
    "def entropy(p):\n    p = np.asarray(p)\n    print('<b>', len(p))\n    return -(p * np.log2(p)).sum()\n"
)


def build(folder, questions=QUESTIONS, students="ada,ben", **settings):
    (folder / "set.yaml").write_text(
        "title: Set 1\nquestions:\n" + "".join(f"  - {one}\n" for one in questions)
    )
    (folder / "roster.csv").write_text("\n".join(["id", *students.split(",")]))
    settings |= {
        "roster": folder / "roster.csv",
        "out": folder / "set",
        "formats": "html",
        "seed": 1,
        "jobs": 1,
    }
    return workings.build(folder / "set.yaml", **settings)
