"""What Moodle and Canvas make of an export, written from their own rules and sharing no code with ours.

Moodle: question/format/xml/format.php, question/type/multianswer/questiontype.php, and
question/type/numerical/{question,questiontype}.php.
Canvas: gems/plugins/qti_exporter/lib/qti/, app/models/quizzes/quiz_question/numerical_question.rb, and the
quiz page's script, which rounds what is typed.
"""

import re
import zipfile
from base64 import b64decode
from dataclasses import dataclass, field, replace
from decimal import Decimal
from html import unescape
from xml.etree import ElementTree


@dataclass
class Choice:
    text: str
    credit: float
    feedback: str = ""


@dataclass
class Buttons:
    choices: list
    weight: float = 1

    def pick(self, text):
        (choice,) = [choice for choice in self.choices if unescape(choice.text) == text]
        return choice


@dataclass
class Ticks:
    choices: list
    weight: float = 1

    def tick(self, *words):
        """The credit for the choices that end in these words."""
        ticked = [choice for choice in self.choices if unescape(choice.text).endswith(words)]
        return min(1, max(0, sum(choice.credit for choice in ticked)))


@dataclass
class Question:
    name: str
    text: str
    solution: str
    gaps: list
    files: dict = field(default_factory=dict)
    if_wrong: str = ""


@dataclass
class MoodleBox:
    answers: list
    weight: float

    def type(self, text):
        text = text.replace(" ", "")
        text = text.replace(",", "" if "." in text or text.count(",") > 1 else ".")
        if number := re.match(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?", text):
            for answer in self.answers:
                value, tolerance = map(float, answer.text.split(":"))
                if abs(float(number[0]) - value) <= tolerance + 1e-14 * max(1, abs(value)):
                    return answer
        return Choice(text, 0)


_ALTERNATIVE = (
    r"(=|%-?\d+%)?(.+?(?<!\\)(?<!&)(?<!&amp;)(?=[~#}]|$))"  # the credit, and the answer
    r"(?:#(.*?(?<!\\)(?=[~}]|$)))?"  # the feedback
)
_GAP = re.compile(
    rf"\{{(?P<weight>\d*):(?P<type>[A-Z_]+):(?P<all>{_ALTERNATIVE}(?:~{_ALTERNATIVE})*)\}}", re.DOTALL
)


def _decoded(text):
    return unescape(text).replace("\\}", "}").replace("\\#", "#")


def _gap(found):
    choices = [
        Choice(
            _decoded(answer), 1 if credit == "=" else float(credit.strip("%") or 0) / 100, _decoded(feedback)
        )
        for credit, answer, feedback in re.findall(f"(?s)~?{_ALTERNATIVE}", found["all"])
    ]
    assert any(choice.credit == 1 for choice in choices), "Moodle refuses a gap with no right answer"
    if found["type"] == "NUMERICAL":
        assert all(re.fullmatch(r"-?\d+\.?\d*:\d+\.?\d*", choice.text) for choice in choices)
        return MoodleBox(choices, int(found["weight"]))
    if found["type"] == "MULTIRESPONSE":
        total = sum(choice.credit for choice in choices if choice.credit > 0)
        shares = [replace(each, credit=each.credit / total) if each.credit > 0 else each for each in choices]
        return Ticks(shares, int(found["weight"]))
    assert found["type"] in ("MULTICHOICE_V", "MULTICHOICE_H")
    assert len(choices) > 1
    return Buttons(choices, int(found["weight"]))


def _with_files(element):
    text = element.findtext("text")
    files = {file.get("name"): b64decode(file.text) for file in element.findall("file")}
    assert re.findall('src="([^"]*)"', text) == [
        f"@@PLUGINFILE@@/{name}" for name in re.findall('src="@@PLUGINFILE@@/([^"]*)"', text) if name in files
    ]
    return text, files


def read_moodle(path):
    """{a category's path: its questions}. In a question's text, {#1} stands for the first gap."""
    categories = {}
    for element in ElementTree.parse(path).getroot():
        if element.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", element.findtext("category/text"))
            questions = categories.setdefault(tuple(name.replace("//", "/").strip() for name in names), [])
            continue
        if element.get("type") in ("description", "essay"):
            text, files = _with_files(element.find("questiontext"))
            solution = element.findtext("graderinfo/text", "")
            questions.append(Question(element.findtext("name/text"), text, solution, [], files))
            continue
        assert element.get("type") == "cloze"
        (text, files), (solution, more) = (
            _with_files(element.find(tag)) for tag in ("questiontext", "generalfeedback")
        )
        assert not re.search(r"\{#\d+\}", text), "Moodle would take this for a gap"
        gaps = []
        while found := _GAP.search(text):
            gaps.append(_gap(found))
            text = text.replace(found[0], f"{{#{len(gaps)}}}", 1)
        assert sum(gap.weight for gap in gaps) < 100_000
        questions.append(Question(element.findtext("name/text"), text, solution, gaps, files | more))
    return categories


@dataclass
class CanvasBox:
    ranges: list
    weight: float = 1

    def type(self, text):
        """Every listed number is right, whatever score the file gives it."""
        typed = Decimal(f"{float(text):.4f}")
        return Choice(text, float(any(low <= typed <= high for low, high in self.ranges)))


@dataclass
class Group:
    title: str
    points: float
    questions: list


def _xml(archive, name):
    root = ElementTree.fromstring(archive.read(name))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _range(condition):
    if (exact := condition.findtext("or/varequal")) is not None:
        margin = Decimal(condition.findtext("or/and/varlte")) - Decimal(exact)
        return Decimal(exact) - margin, Decimal(exact) + margin
    return Decimal(condition.findtext("vargte")), Decimal(condition.findtext("varlte"))


def _list(response, item, feedback):
    choices = {
        label.get("ident"): Choice(label.findtext("material/mattext"), 0)
        for label in response.iter("response_label")
    }
    for rule in item.iter("respcondition"):
        for test in rule.findall(f"conditionvar/varequal[@respident='{response.get('ident')}']"):
            choices[test.text].credit = float(float(rule.findtext("setvar", "0")) > 0)
            for shown in rule.findall("displayfeedback"):
                choices[test.text].feedback = feedback[shown.get("linkrefid")]
    return Buttons(list(choices.values()))


def _item(item, points, files):
    fields = {
        each.findtext("fieldlabel"): each.findtext("fieldentry") for each in item.iter("qtimetadatafield")
    }
    feedback = {each.get("ident"): each.findtext(".//mattext") for each in item.findall("itemfeedback")}
    text, responses = (
        item.findtext("presentation/material/mattext"),
        item.findall("presentation/response_lid"),
    )
    assert len(text) <= 16_384
    assert float(fields["points_possible"]) == points
    assert set(re.findall('src="([^"]*)"', text + feedback["general_fb"])) <= files.keys()
    gaps = [_list(response, item, feedback) for response in responses]
    if fields["question_type"] == "numerical_question":
        gaps = [CanvasBox([_range(each) for each in item.iter("conditionvar") if each.find("other") is None])]
    elif fields["question_type"] == "multiple_dropdowns_question":
        for number, response in enumerate(responses, 1):
            blank = f"[{response.get('ident').removeprefix('response_')}]"
            assert text.count(blank) == 1
            text = text.replace(blank, f"{{#{number}}}")
    elif fields["question_type"] == "multiple_answers_question":
        right = [test.text for test in item.findall(".//conditionvar/and/varequal")]
        for label, choice in zip(item.iter("response_label"), gaps[0].choices, strict=True):
            choice.credit = (1 if label.get("ident") in right else -1) / len(right)
        gaps = [Ticks(gaps[0].choices)]
    elif fields["question_type"] != "essay_question":
        assert (fields["question_type"], len(gaps)) == ("multiple_choice_question", 1)
    return Question(
        item.get("title"), text, feedback["general_fb"], gaps, files, feedback.get("general_incorrect_fb", "")
    )


def read_canvas(path):
    """The quiz's settings, and its groups."""
    with zipfile.ZipFile(path) as archive:
        manifest = _xml(archive, "imsmanifest.xml")
        files = {file.get("href"): archive.read(file.get("href")) for file in manifest.iter("file")}
        quiz = _xml(archive, manifest.find(".//resource[@type='imsqti_xmlv1p2']/file").get("href"))[0]
        settings = {each.tag: each.text for each in _xml(archive, f"{quiz.get('ident')}/assessment_meta.xml")}
    idents = [each.get("ident") for tag in ("section", "item") for each in quiz.iter(tag)]
    assert len(set(idents)) == len(idents)
    groups = []
    for section in quiz.findall("section/section"):
        assert section.findtext(".//selection_number") == "1"
        points = float(section.findtext(".//points_per_item"))
        groups.append(
            Group(section.get("title"), points, [_item(i, points, files) for i in section.iter("item")])
        )
    instructions = quiz.findtext("section/item/presentation/material/mattext", "")
    assert set(re.findall('src="([^"]*)"', instructions)) <= files.keys()
    return settings | {"ident": quiz.get("ident"), "instructions": instructions}, groups
