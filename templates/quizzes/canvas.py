"""Canvas QTI 1.2: a quiz with a group for each pool, from which a student gets one question.

The rules are those of canvas-lms's gems/plugins/qti_exporter and app/models/quizzes/quiz_question.
"""

import hashlib
import re
from collections.abc import Sequence
from fractions import Fraction
from html import unescape
from math import ceil, floor
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from grader.files import zipped
from grader.notation.reals import rounded
from grader.records.key import Part
from templates.quizzes.content import (
    Essay,
    Field,
    Grid,
    Group,
    Interval,
    Menu,
    NumberBox,
    Pool,
    Quiz,
    QuizCase,
    System,
)
from templates.quizzes.fields import in_full
from templates.quizzes.markup import add, after, heading, shortened, with_folder, xml_file

_STEP = Fraction(1, 10_000)
"""Classic Quizzes round what a student types to this."""
_LONGEST_TEXT = 14_000
"""Of 16,384 characters. The title and Canvas's own addresses for the pictures take the rest."""
_LONGEST_NAME = 200
_PICTURES = "pictures"
_RESPONSE = "response1"
_BLANK = re.compile(r"\[(?=answer_[a-z]\])")


def _is_whole(interval: Interval) -> bool:
    return interval.value.denominator == 1 and interval.allowance < _STEP


def _ends(interval: Interval) -> tuple[Fraction, Fraction]:
    """Widened to four places, so that rounding cannot carry a right answer outside."""
    value, allowance = interval.value, interval.allowance
    if _is_whole(interval):
        return value, value
    return floor((value - allowance) / _STEP) * _STEP, ceil((value + allowance) / _STEP) * _STEP


def _objection(grid: Grid) -> str:
    box, *others = grid
    if others:
        return "Canvas marks one number to a question"
    is_blurred = any(right.allowance < _STEP and not _is_whole(right) for right in box.right)
    would_pass = any(
        low - _STEP / 2 <= typed <= high + _STEP / 2
        for low, high in map(_ends, box.right)
        for wrong in box.wrong
        for typed in ([wrong.value, Fraction(rounded(wrong.value, 3))] if wrong.allowance else [wrong.value])
    )
    return "Canvas keeps four decimal places, which is too few for it" if is_blurred or would_pass else ""


def _together(parts: Sequence[Part]) -> list[list[Part]]:
    """Drop-down lists can share a question if they have equal marks. A number has one to itself."""
    groups: dict[object, list[Part]] = {}
    for part in parts:
        is_list = part.kind.picked and not (part.form.get("lettered") or part.kind.entry().several)
        groups.setdefault(part.marks if is_list else part.name, []).append(part)
    return list(groups.values())


def _bundles(pools: Sequence[Pool]) -> list[list[Pool]]:
    return [[pool] for pool in pools]


def _warning(field: Field) -> str:
    """A wrong tick costs just what a right one earns."""
    if isinstance(field, Menu) and field.several:
        right = sum(option.right for option in field.options)
        if len(field.options) / 2 < right < len(field.options):
            return "most of its options are right, so Canvas pays something for ticking them all"
    return ""


def _letters(case: QuizCase) -> list[str]:
    several = len(case.parts) > 1
    return [f"<strong>({letter})</strong>" * several for letter in ascii_lowercase[: len(case.parts)]]


def _without_blanks(text: str) -> str:
    """Canvas would put a drop-down list in place of "[answer_a]", so an invisible character breaks it."""
    return _BLANK.sub("[\u2060", text)


def _question_text(case: QuizCase) -> str:
    first = case.parts[0]
    if isinstance(first.field, Grid):
        mark = " Use the decimal mark of your language in Canvas." * ("decimal" in first.field.how)
        return f"{case.stem}{first.prompt}{first.field.note}<p><small>{first.field.how}{mark}</small></p>"
    if len(case.parts) == 1:
        return case.stem + first.prompt
    return _without_blanks(case.stem) + "".join(
        after(lead, _without_blanks(part.prompt)) + f"<p>[answer_{letter}]</p>"
        for lead, letter, part in zip(_letters(case), ascii_lowercase, case.parts, strict=False)
    )


def _has_room(case: QuizCase) -> bool:
    return len(_question_text(case)) <= _LONGEST_TEXT


def _add_html(parent: Element, path: str, text: str) -> None:
    add(parent, f"{path}/mattext", with_folder(text, _PICTURES), texttype="text/html")


def _add_fields(parent: Element, **fields: str) -> None:
    for label, entry in fields.items():
        field = add(parent, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _add_rule(rules: Element, *, last: bool = False) -> tuple[Element, Element]:
    """A rule and its condition."""
    rule = add(rules, "respcondition", **{"continue": "No" if last else "Yes"})
    return rule, add(rule, "conditionvar")


def _show(rule: Element, feedback: str) -> None:
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _add_number(box: NumberBox, shown: Element, rules: Element) -> list[str]:
    """Canvas gives full marks for every number that is listed, so the mistakes are only described."""
    response = add(shown, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    for right in box.right:
        rule, condition = _add_rule(rules, last=True)
        low, high = (in_full(end, 20) for end in _ends(right))
        if low == high:
            either = add(condition, "or")
            add(either, "varequal", low, respident=_RESPONSE)
            condition = add(either, "and")
        add(condition, "vargte", low, respident=_RESPONSE)
        add(condition, "varlte", high, respident=_RESPONSE)
        add(rule, "setvar", "100", action="Set", varname="SCORE")
    return [
        f"If you gave {in_full(wrong.value, 4 if wrong.allowance else 15)}: {wrong.mistake}"
        for wrong in box.wrong
    ]


def _add_buttons(menu: Menu, shown: Element, rules: Element) -> dict[str, str]:
    """Returns the feedback for each option that has any."""
    ticks = "Multiple" if menu.several else "Single"
    buttons = add(add(shown, "response_lid", ident=_RESPONSE, rcardinality=ticks), "render_choice")
    options = {str(number): option for number, option in enumerate(menu.options, 101)}
    for ident, option in options.items():
        _add_html(add(buttons, "response_label", ident=ident), "material", option.text)
    for ident, option in sorted(options.items(), key=lambda each: each[1].right):
        if (option.right and not menu.several) or option.mistake:
            rule, condition = _add_rule(rules, last=option.right)
            add(condition, "varequal", ident, respident=_RESPONSE)
            if option.right:
                add(rule, "setvar", "100", action="Set", varname="SCORE")
            else:
                _show(rule, f"{ident}_fb")
    if menu.several:
        rule, condition = _add_rule(rules, last=True)
        every = add(condition, "and")
        for ident, option in options.items():
            add(every, "varequal" if option.right else "not/varequal", ident, respident=_RESPONSE)
        add(rule, "setvar", "100", action="Set", varname="SCORE")
    return {f"{ident}_fb": f"<p>{option.mistake}</p>" for ident, option in options.items() if option.mistake}


def _add_lists(menus: Sequence[Menu], shown: Element, rules: Element) -> list[str]:
    """Returns a line for each named mistake."""
    mistakes = []
    for place, menu in enumerate(menus):
        letter = ascii_lowercase[place]
        response = add(shown, "response_lid", ident=f"response_answer_{letter}")
        add(response, "material/mattext", f"answer_{letter}")
        choices = add(response, "render_choice")
        for ident, option in enumerate(menu.options, 1000 * (place + 1)):
            text = unescape(re.sub("</?span>", "", option.text))
            add(
                add(choices, "response_label", ident=str(ident)),
                "material/mattext",
                text,
                texttype="text/plain",
            )
            if option.right:
                rule = add(rules, "respcondition")
                add(rule, "conditionvar/varequal", str(ident), respident=f"response_answer_{letter}")
                add(rule, "setvar", f"{100 / len(menus):.2f}", action="Add", varname="SCORE")
            elif option.mistake:
                mistakes.append(f"If you gave “{option.text}” in ({letter}): {option.mistake}")
    return mistakes


def _add_item(group: Element, ident: str, name: str, title: str, case: QuizCase, marks: str) -> None:
    item = add(group, "item", ident=ident, title=name)
    metadata, shown = add(item, "itemmetadata/qtimetadata"), add(item, "presentation")
    top = _without_blanks(heading(shortened(title, _LONGEST_NAME)))
    _add_html(shown, "material", f"<div>{top}{_question_text(case)}</div>")
    rules = add(item, "resprocessing")
    add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    rule, condition = _add_rule(rules)
    add(condition, "other")
    _show(rule, "general_fb")
    solutions = (after(lead, part.solution) for lead, part in zip(_letters(case), case.parts, strict=True))
    feedback, mistakes = {"general_fb": case.working + "".join(solutions)}, []
    field = case.parts[0].field
    if isinstance(field, Grid):
        kind, mistakes = "numerical_question", _add_number(field.boxes[0][0], shown, rules)
    elif isinstance(field, Essay):
        kind, response = "essay_question", add(shown, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(response, "render_fib/response_label", ident="answer1", rshuffle="No")
        add(_add_rule(rules, last=True)[1], "other")
    elif len(case.parts) == 1:
        kind = "multiple_answers_question" if field.several else "multiple_choice_question"
        feedback |= _add_buttons(field, shown, rules)
    else:
        menus = [part.field for part in case.parts if isinstance(part.field, Menu)]
        kind, mistakes = "multiple_dropdowns_question", _add_lists(menus, shown, rules)
    if mistakes:
        feedback["general_incorrect_fb"] = "".join(f"<p>{line}</p>" for line in mistakes)
        rule, condition = _add_rule(rules)
        add(condition, "other")
        _show(rule, "general_incorrect_fb")
    _add_fields(metadata, question_type=kind, points_possible=marks)
    for label, text in feedback.items():
        _add_html(add(item, "itemfeedback", ident=label), "flow_mat/material", text)


def _add_group(section: Element, ident: str, group: Group) -> None:
    name, marks = f"{group.label}. {shortened(group.name, _LONGEST_NAME // 2)}", in_full(group.marks, 6)
    element = add(section, "section", ident=ident, title=name)
    selection = add(element, "selection_ordering/selection")
    add(selection, "selection_number", "1")
    add(selection, "selection_extension/points_per_item", marks)
    for number, problem in enumerate(group.problems, 1):
        (case,) = problem.cases
        _add_item(element, f"{ident}_{number}", f"{name}, variant {number}", problem.title, case, marks)


def _quiz(ident: str, title: str, quiz: Quiz) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=ident, title=title)
    _add_fields(add(assessment, "qtimetadata"), cc_maxattempts="1")
    section = add(assessment, "section", ident="root_section")
    if quiz.instructions.stem:
        item = add(section, "item", ident=f"{ident}_instructions", title="Instructions")
        _add_fields(
            add(item, "itemmetadata/qtimetadata"), question_type="text_only_question", points_possible="0"
        )
        _add_html(item, "presentation/material", f"<div>{quiz.instructions.stem}</div>")
    for place, group in enumerate(quiz.groups, 1):
        _add_group(section, f"{ident}_{place}", group)
    return root


def _settings(ident: str, title: str, marks: Fraction) -> Element:
    """Unpublished, and with the solutions hidden until the instructor shows them."""
    root = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    settings = {
        "title": title,
        "quiz_type": "assignment",
        "points_possible": in_full(marks, 6),
        "allowed_attempts": "1",
        "shuffle_answers": "false",
        "hide_results": "always",
        "available": "false",
    }
    for name, value in settings.items():
        add(root, name, value)
    return root


def _manifest(ident: str, pictures: Sequence[str]) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    root = Element("manifest", identifier=f"{ident}_manifest", xmlns=namespace)
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    quiz = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(quiz, "file", href=f"{ident}/{ident}.xml")
    add(quiz, "dependency", identifierref=f"{ident}_settings")
    settings = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    others = [(f"{ident}_settings", settings, f"{ident}/assessment_meta.xml")]
    others += [(f"{ident}_picture_{i}", "webcontent", path) for i, path in enumerate(pictures, 1)]
    for name, kind, path in others:
        add(add(resources, "resource", identifier=name, type=kind, href=path), "file", href=path)
    return root


def _write(quiz: Quiz) -> bytes:
    # An import replaces whatever has the same identifier, so other content must have another.
    digest = hashlib.sha256(repr((quiz.title, quiz.instructions.stem)).encode())
    problems = [problem for group in quiz.groups for problem in group.problems]
    for case in (cases := [quiz.instructions, *(problem.cases[0] for problem in problems)]):
        digest.update(repr((case.stem, case.parts, case.working)).encode())
    digest.update(repr([problem.title for problem in problems]).encode())
    ident, title = f"w{digest.hexdigest()[:24]}", shortened(quiz.title, _LONGEST_NAME)
    pictures = {f"{_PICTURES}/{name}": picture for case in cases for name, picture in case.pictures.items()}
    marks = sum((group.marks for group in quiz.groups), Fraction(0))
    members = {
        "imsmanifest.xml": xml_file(_manifest(ident, list(pictures))),
        f"{ident}/{ident}.xml": xml_file(_quiz(ident, title, quiz)),
        f"{ident}/assessment_meta.xml": xml_file(_settings(ident, title, marks)),
    }
    return zipped((members | pictures).items())


CANVAS = System(
    name="Canvas",
    suffix=".zip",
    objection=_objection,
    together=_together,
    bundles=_bundles,
    warning=_warning,
    has_room=_has_room,
    write=_write,
    next_step="Import it under Settings, Import Course Content, as a QTI .zip file. "
    "The quiz arrives unpublished, with its solutions hidden.",
)
