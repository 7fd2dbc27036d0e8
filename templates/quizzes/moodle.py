"""Moodle XML: a category for each question, and in it a cloze question for each variant.

The rules are those of Moodle's question/type/multianswer/questiontype.php and question/format/xml/format.php.
"""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import count
from math import ceil, gcd, lcm
from string import ascii_lowercase
from xml.etree.ElementTree import Element, indent

from grader.notation.reals import rounded
from grader.records.key import Part
from templates.quizzes.content import (
    Asked,
    Essay,
    Field,
    Grid,
    Interval,
    Menu,
    NumberBox,
    Pool,
    Problem,
    Quiz,
    QuizCase,
    System,
)
from templates.quizzes.fields import in_full
from templates.quizzes.markup import add, after, heading, pictures_in, shortened, with_folder, xml_file

_MOST_WEIGHT = Fraction(50_000)
"""The weights add up to the question's default mark, which has five digits before the point."""
_SLACK = Fraction(1, 10**14)
"""Moodle adds this to every tolerance."""
_LONGEST_NAME = 200
"""Of 255 characters, which leaves room for what we add."""
_SHORT_OPTIONS = 40
_GAP_START = re.compile(r"\{(?=[0-9]*:|#)")
_EMOTICON = re.compile(r"\((?=[ynh ]\))|:(?=[()])", re.IGNORECASE)
"""The start of what a filter, which is on by default, would draw as a picture: the (y) of P(y)."""
_GAP_SYNTAX = re.compile(rf"[{{}}~]|(?<!&)#|\\$|{_EMOTICON.pattern}", re.IGNORECASE)
_NEW_CASE = "<hr><p><em>A separate problem.</em></p>"


def _objection(grid: Grid) -> str:
    is_lost = any(0 < right.allowance < 10 * _SLACK for box in grid for right in box.right)
    return "it is too small for Moodle to tell from its neighbours" if is_lost else ""


def _entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def _outside_gap(text: str) -> str:
    return _GAP_START.sub("&#123;", text)


def _inside_gap(text: str) -> str:
    r"""Moodle decodes entities once and then drops the backslash of `\}`, so ours are encoded twice."""
    return _GAP_SYNTAX.sub(_entity, text).replace("&", "&amp;")


def _alternative(text: str, right: bool, mistake: str) -> str:
    return ("=" if right else "%0%") + text + (f"#{_inside_gap(mistake)}" if mistake else "")


def _number(interval: Interval) -> str:
    """A short value, since students are shown it, and a tolerance that still covers all that is right."""
    value, allowance = interval.value, interval.allowance
    shorter = (Fraction(rounded(value, figures)) for figures in range(6, 15))
    shown = next((near for near in shorter if abs(near - value) <= allowance / 1000), value)
    margin = allowance + abs(shown - value)
    if rounded(margin, 6) != margin:
        margin *= Fraction(100_001, 100_000)
    return f"{in_full(shown, 15)}:{in_full(margin, 6)}"


def _box(box: NumberBox, weight: int) -> str:
    """Moodle takes the first alternative that matches, so the right ones come first."""
    alternatives = [_alternative(_number(each), True, "") for each in box.right]
    alternatives += [_alternative(_number(each), False, each.mistake) for each in box.wrong]
    return f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}}}"


def _grid(grid: Grid, weight: int) -> str:
    how = f"<p><small>{grid.how}</small></p>"
    if not grid.columns:
        return f"{_outside_gap(grid.note)}<p>{_box(grid.boxes[0][0], weight)}</p>{how}"

    def header(label: str, scope: str) -> str:
        return f'<th scope="{scope}">{_outside_gap(label)}</th>'

    cells = [[f"<td>{_box(box, weight)}</td>" for box in row] for row in grid.boxes]
    if grid.rows:
        rows = ["<td></td>" + "".join(header(label, "col") for label in grid.columns)]
        rows += [header(label, "row") + "".join(row) for label, row in zip(grid.rows, cells, strict=True)]
    else:
        rows = [header(label, "row") + cell for label, cell in zip(grid.columns, cells[0], strict=True)]
    return f'<table cellpadding="4"><tbody><tr>{"</tr><tr>".join(rows)}</tr></tbody></table>{how}'


def _menu(menu: Menu, weight: int) -> str:
    """Buttons, because a drop-down list cannot show maths."""
    layout = "H" if sum(len(option.text) for option in menu.options) <= _SHORT_OPTIONS else "V"
    alternatives = (_alternative(_inside_gap(each.text), each.right, each.mistake) for each in menu.options)
    if not menu.several:
        return f"<div>{{{weight}:MULTICHOICE_{layout}:{'~'.join(alternatives)}}}</div>"
    # Moodle shares 100% among the right ticks. The wrong ones take that away, in whole percentages.
    cost = ceil(100 / max(1, sum(not option.right for option in menu.options)))
    ticks = (re.sub("^%0%", f"%-{cost}%", alternative) for alternative in alternatives)
    return f"<div>{{{weight}:MULTIRESPONSE:{'~'.join(ticks)}}}</div>"


def _weights(parts: Sequence[Asked]) -> list[int]:
    """For each part, the weight of each of its gaps: whole numbers in the proportion of the marks."""
    shares = [part.marks / (len(list(part.field)) if isinstance(part.field, Grid) else 1) for part in parts]
    scale = Fraction(lcm(*(s.denominator for s in shares)), gcd(*(s.numerator for s in shares)))
    scale = min(scale, _MOST_WEIGHT / sum(part.marks for part in parts))
    return [max(1, round(share * scale)) for share in shares]


def _texts(title: str, cases: Sequence[QuizCase]) -> tuple[str, str]:
    """A variant's question and its worked solution."""
    parts = [part for case in cases for part in case.parts]
    weights, places = iter(_weights(parts)), count()
    question, solution, stem = _outside_gap(heading(title)), "", None
    for case in cases:
        if case.stem != stem:
            question += ("" if stem is None else _NEW_CASE) + _outside_gap(case.stem)
        stem = case.stem
        solution += ("<hr>" if solution else "") + case.working
        for part in case.parts:
            letter = f"<strong>({ascii_lowercase[next(places)]})</strong>" if len(parts) > 1 else ""
            marks = letter and f"{letter} [{in_full(part.marks, 4)}]"
            field, weight = part.field, next(weights)
            question += after(marks, _outside_gap(part.prompt))
            if not isinstance(field, Essay):
                question += _grid(field, weight) if isinstance(field, Grid) else _menu(field, weight)
            solution += after(letter, part.solution)
    return question, solution


def _add_html(parent: Element, tag: str, text: str, pictures: Mapping[str, bytes]) -> None:
    element = add(parent, tag, format="html")
    add(element, "text", with_folder(_EMOTICON.sub(_entity, text), "@@PLUGINFILE@@"))
    for name in pictures_in(text):
        add(element, "file", b64encode(pictures[name]).decode(), name=name, path="/", encoding="base64")


def _name(text: str) -> str:
    """Moodle strips tags from a name, and then prints it as HTML."""
    most = _LONGEST_NAME
    while len(name := escape(shortened(text, most), quote=False).replace("/", "//")) > _LONGEST_NAME:
        most -= 10
    return name.replace("//", "/")


def _together(parts: Sequence[Part]) -> list[list[Part]]:
    return [[part for part in parts if not part.by_hand], *([part] for part in parts if part.by_hand)]


def _is_essay(case: QuizCase) -> bool:
    return isinstance(case.parts[0].field, Essay)


def _bundles(pools: Sequence[Pool]) -> list[list[Pool]]:
    """A cloze question has no gap for an essay."""
    cloze = [pool for pool in pools if not _is_essay(pool.cases[0])]
    return [*([cloze] if cloze else []), *([pool] for pool in pools if _is_essay(pool.cases[0]))]


def _warning(field: Field) -> str:
    return ""


def _has_room(case: QuizCase) -> bool:
    """Moodle sets no limit on a question's text."""
    return True


def _add_category(root: Element, *folders: str) -> None:
    # A doubled slash is a slash. The spaces, which Moodle trims, keep it apart from the dividing ones.
    path = "/".join(f" {folder.replace('/', '//')} " if "/" in folder else folder for folder in folders)
    add(add(root, "question", type="category"), "category/text", f"$course$/top/{path}")


def _add_problem(root: Element, name: str, problem: Problem, marks: str) -> None:
    text, solution = _texts(problem.title, problem.cases)
    pictures = {file: picture for case in problem.cases for file, picture in case.pictures.items()}
    element = add(root, "question", type="essay" if _is_essay(problem.cases[0]) else "cloze")
    add(element, "name/text", name)
    _add_html(element, "questiontext", text, pictures)
    _add_html(element, "generalfeedback", solution, pictures)
    if _is_essay(problem.cases[0]):
        add(element, "defaultgrade", marks)
        add(element, "responseformat", "editor")
        _add_html(element, "graderinfo", solution, pictures)


def _write(quiz: Quiz) -> bytes:
    root = Element("quiz")
    if quiz.instructions.stem:
        _add_category(root, _name(quiz.title), "Instructions")
        element = add(root, "question", type="description")
        add(element, "name/text", "Instructions")
        _add_html(element, "questiontext", quiz.instructions.stem, quiz.instructions.pictures)
    for group in quiz.groups:
        marks = in_full(group.marks, 6)
        zeros = "0" * (len(str(quiz.groups[-1].number)) - len(str(group.number)))
        name = f"{zeros}{shortened(group.label, 20)}. {_name(group.name)}"
        _add_category(root, _name(quiz.title), f"{name} ({marks} mark{'' if marks == '1' else 's'})")
        for number, problem in enumerate(group.problems, 1):
            _add_problem(root, f"{name}, variant {number}", problem, marks)
    indent(root)
    return xml_file(root)


MOODLE = System(
    name="Moodle",
    suffix=".xml",
    objection=_objection,
    together=_together,
    bundles=_bundles,
    warning=_warning,
    has_room=_has_room,
    write=_write,
    next_step="Import it into the question bank as Moodle XML. "
    "Then add one random question from each category to a quiz, with the marks in the category's name.",
)
