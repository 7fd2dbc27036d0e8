from pathlib import Path

import pytest

import workings

EXERCISES = '''
from sympy import Rational
from workings import Choice, Matrix, Mistake, Number, Solution, Text, Vector, YesNo, exercise


@exercise("shares", topic="Sharing out")
class Shares:
    """The same question every time."""

    people: int

    @classmethod
    def draw(cls, rng):
        return cls(7)

    def solve(self):
        share = Rational(1000, self.people)
        return Solution(
            [
                Number("one", share, mistakes=[Mistake(1000 * self.people, "Divide, do not multiply.")]),
                Number("three", 3 * share, follows=lambda one: 3 * one),
                YesNo("whole", False),
            ]
        )


@exercise("forms", topic="Other <b>forms</b>")
class Forms:
    """One part for each way of entering an answer."""

    size: int

    @classmethod
    def draw(cls, rng):
        return cls(2)

    def solve(self):
        return Solution(
            [
                Matrix("matrix", [[1, 2], [3, 4]]),
                Vector("pair", [5, 6], entries=["<i>x", "y"]),
                Choice("word", "skip", options=["keep", "skip"]),
                Text("why", "Because."),
            ]
        )
'''

SHARES = r"""
{% block question %}
A sum of $10^3$ is shared by ${{ people }}$ people.
{{ graph([("A", "B")]) }}
{% call part("one") %}Find one share.{% endcall %}
{% call part("three") %}Find three shares.{% endcall %}
{% call part("whole") %}Is a share whole?{% endcall %}
{% endblock %}
{% block solution %}
{% call part("one") %}Long division gives it.{% endcall %}
{% endblock %}
"""

FORMS = """
{% block question %}
{% for name in ["matrix", "pair", "word", "why"] %}
{% call part(name) %}Give the {{ name }}.{% endcall %}
{% endfor %}
{% endblock %}
{% block solution %}{% endblock %}
"""


@pytest.fixture(scope="session")
def own(tmp_path_factory) -> Path:
    """An instructor's file, whose questions do not change when the catalogue does."""
    folder = tmp_path_factory.mktemp("own")
    for name, text in {"own.py": EXERCISES, "shares.md.j2": SHARES, "forms.md.j2": FORMS}.items():
        (folder / name).write_text(text)
    return folder / "own.py"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Where progress is kept, so that no test touches the user's own."""
    monkeypatch.setenv("WORKINGS_PROGRESS", str(tmp_path / "progress"))
    return tmp_path / "progress"


@pytest.fixture
def practice(own):
    return workings.Practice(own, seed=1)
