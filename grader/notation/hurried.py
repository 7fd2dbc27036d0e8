"""Short cuts that hurried people take with numbers and lists, written out in full."""

import re
from collections.abc import Mapping, Sequence

from grader.errors import Unreadable
from grader.notation.brackets import outline
from grader.notation.names import find_name
from grader.notation.units import MEASURE

_NUMBER = r"[-+−]?(?<![\d.])[\d.]++(?:/\d+|%)?"
_LAST = r"(?:^|(?<=[=≈:])) *"
_RAISED_POINT = re.compile(rf"{_LAST}[-−]?(\d+)·\d+$")
_DIGIT_GROUPS = re.compile(
    rf"{_LAST}-?(?:[1-9]\d{{0,2}}(?: \d{{3}})+|\d+\.\d{{3}}(?: \d{{3}})*(?: \d{{1,3}}))$"
)
_SHARE = re.compile(rf"{_LAST}(\d+) (?:in|of|out of) (\d+)$")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d.]|,\d)")
_NO_NOUN = (
    rf"(?:{MEASURE}|times|plus|minus|less|halves|thirds|quarters|\w+ths|tens|dozens|hundreds|thousands|millions"
    r"|billions|bits|nats|perhaps|guess|not|or|and|to|over|under|of|at|in|by|per|more|maybe|thousand|million|hundred)\b"
)
_THINGS = re.compile(rf"(?<=\d)(?: (?!{_NO_NOUN})[a-z]{{3,}})? (?!{_NO_NOUN})[a-z]{{3,}}s(?: left)?\.?$")
_NEXT_LABEL = re.compile(r"(?<=[\d)\]%]) +(?=[^\W\d][\w'/∂]*(?:\([^()]*\)| \d+)? ?[=:])")
_SLASHED = re.compile(r"-?[\d.]+%?(?: ?/ ?-?[\d.]+%?)+")
_VALUE_FIRST = re.compile(rf"({_NUMBER}) +(?:(?:for|in|on) )?\(?([^\W\d][\w ]{{0,30}}?)\)?(?=, |,? and |$)")
_GROUPED = re.compile(r"\b([^\W\d]+) ?= ?[(\[]([^()\[\]]+)[)\]]")
_ROW_SLASH = re.compile(r"(?<=\d) / (?=[^\W\d]{3,}:? )")
_THEN = re.compile(r"(?<=[\d)\]]),? (?:and )?(?:then|finally|followed by) (?=[-−\d(\[])")
_ROWS_ARE = re.compile(r"(?i)^(?:the )?rows(?: are|:)? (?=[\[(])")
_ROW_BY_PLACE = re.compile(
    r"(?i)(?:[,;]? (?:and )?|^)(?:the )?"
    r"(top|first|1st|middle|second|2nd|third|3rd|bottom|last) row(?: is|:| =)? "
)
_ROW_PLACES = ("top first 1st", "middle second 2nd", "third 3rd", "bottom last")
_NAMED_ROW = re.compile(r"(?<!\S)(\S+) row(?: is|:| =) ")
_EVERY_ROW = re.compile(
    r"(?i)(?:both|all(?: the| \w+)?|each|every) rows?(?: [a-z]+){0,3}?:? ([\[(][^][()]+[\])])"
)
_BARE_ROW = re.compile(r"-?[\d.]+(?:,? +-?[\d.]+)+")
_INDEXED_NAME = re.compile(r"\b[^\W\d]+(\d+)(?= ?[=:])")
_RANGE = re.compile(r"(?<![\w.-])(\d{1,3}) ?(?:[-–]|\.\.|to|through) ?(\d{1,3})(?![\w.-])")
_EITHER_SIGN = re.compile(r"(?:±|\+/?[-−]|\\pm) *")
_SIGNED_TERM = re.compile(rf"{_LAST}{_EITHER_SIGN.pattern}(?=[^-−+±\s=≈]+ *(?:[=≈]|$))")
_NAME = r"(?<![\w'])(?!and\b)[^\W\d][\w']*+"
_PAIR = re.compile(
    rf"[({{] ?({_NAME})(?:, ?| and | ?[-–—&]+ ?)({_NAME}) ?[)}}]|({_NAME})(?: and | ?[-–—&]+ ?)({_NAME})"
)
_SENSES = {
    "increase": (r"add|(?:it )?(?:gains|(?:goes up|increases|rises|grows) by)|an increase of", "more|extra"),
    "at least": (r"at least|(?:[^\W\d]\w* ?)?(?:≥|>=)", "or more|at least"),
    "at most": (r"at most|up to|no more than|(?:[^\W\d]\w* ?)?(?:≤|<=)", "or (?:fewer|less)|at most"),
}
_WORD = re.compile(r"[^\W\d_]{3,}")


def one_number(text: str, *, whole: bool) -> str:
    """The last step of an answer that is one number.

    >>> [one_number(text, whole=False) for text in ("0·3", "14 400", "1 in 4")]
    ['0.3', '14400', '1/4']
    >>> one_number("7,000 faulty parts", whole=True)
    '7000'
    """
    if whole:
        return without_thousands(_THINGS.sub("", text))
    if raised := _RAISED_POINT.search(text):
        if raised[1] != "0":
            raise Unreadable('The "·" could be a decimal point or a product. Write . or * in its place.')
        return ".".join(text.rsplit("·", 1))
    return _SHARE.sub(r"\1/\2", _DIGIT_GROUPS.sub(lambda digits: digits[0].replace(" ", ""), text))


def without_sense(text: str, sense: str) -> str:
    """Without words that only repeat what sort of amount is asked for.

    >>> without_sense("m ≥ 186", "at least"), without_sense("m ≥ 186", "at most")
    ('186', 'm ≥ 186')
    """
    before, after = _SENSES[sense]
    return re.sub(rf"(?i)^(?:{before}) *(?=[\d.])|(?<=\d) (?:{after})\.?$", "", text)


def one_sign(text: str) -> str:
    """Without a "±" that governs the whole answer, and not just a term or an entry.

    >>> one_sign("v = ±(3, 4)/5"), one_sign("±3, 4"), one_sign("±3 + 4")
    ('v = (3, 4)/5', '±3, 4', '±3 + 4')
    """
    outside = outline(text)
    if re.search(r"[,;\n]", outside):
        return text
    for sign in reversed(list(_SIGNED_TERM.finditer(outside))):
        text = text[: sign.start()] + _EITHER_SIGN.sub("", sign[0]) + text[sign.end() :]
    return text


def without_thousands(text: str) -> str:
    return _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)


def entries(text: str, labels: Sequence[str], length: int) -> str:
    """A list or table that is to have these labels. `length` is 0 unless it is a list of known length.

    >>> entries("train=1,200 val=40", ["training", "validation"], 2), entries("5 / 3 / 1", [], 0)
    ('training=1200, validation=40', '5, 3, 1')
    """
    if _SLASHED.fullmatch(text) and (text.count("/") > 1 or length == 2):
        slash = " / " if text.count(" / ") + 1 == length > 1 else "/"  # Closer slashes are then fractions.
        return ", ".join(map(str.strip, text.split(slash)))
    # Commas with no space are within numbers, where something else parts the entries and all are whole.
    counts = without_thousands(text)
    if counts != text and "." not in text and not re.search(r"\d,\d", counts) and re.search(r"\d,? ", text):
        text = counts
    text = _THEN.sub(", ", text)
    for label in labels:
        if (root := label.removeprefix("squared ")) != label:
            text = re.sub(rf"(?i)(?<!squared )\b{re.escape(root)}(?:\^2|²|\*\*2| squared)(?!\d)", label, text)
    if len(labels) > 1:
        text = _WORD.sub(lambda word: _label_word(word[0], labels), text)
        text = _ROW_SLASH.sub("; ", _GROUPED.sub(lambda group: _ungrouped(group, labels), text))
        if all(label.startswith("row ") for label in labels):
            text = _INDEXED_NAME.sub(r"row \1", text)
        known = {label.casefold() for label in labels}
        text = _VALUE_FIRST.sub(lambda m: f"{m[2]}: {m[1]}" if m[2].casefold() in known else m[0], text)
    return text if any("=" in label for label in labels) else _NEXT_LABEL.sub(", ", text)


def slashed_rows(text: str) -> str:
    """A table whose rows, all of one length, have slashes between them.

    >>> slashed_rows("6 12 / 24 41"), slashed_rows("6 12 1 / 2 4")
    ('6 12; 24 41', '6 12 1 / 2 4')
    """
    rows = text.split(" / ")
    is_table = all(map(_BARE_ROW.fullmatch, rows)) and len({len(row.split()) for row in rows}) == 1
    return "; ".join(rows) if is_table else text


def worded_rows(text: str, labels: Sequence[str]) -> str:
    """A table whose rows are told apart by words.

    >>> worded_rows("top row 7, -3 and bottom row 8, 9", []), worded_rows("both rows are [1, 2]", ["a", "b"])
    ('7, -3; 8, 9', '[1, 2], [1, 2]')
    """
    if labels and (row := _EVERY_ROW.fullmatch(text)):
        return ", ".join([row[1]] * len(labels))
    lead, *pieces = _ROW_BY_PLACE.split(text)
    places = [at for word in pieces[::2] for at, words in enumerate(_ROW_PLACES) if word.lower() in words]
    if not lead and len(places) > 1 and places == sorted(set(places)):
        return "; ".join(pieces[1::2])
    text = _NAMED_ROW.sub(lambda row: f"{row[1]}: " if find_name(row[1], labels) else row[0], text)
    return re.sub(r"(?<=[\])]),? and (?=[\[(])", ", ", _ROWS_ARE.sub("", text))


def _ungrouped(group: re.Match[str], labels: Sequence[str]) -> str:
    """From "w = (1, 2)", "w1 = 1, w2 = 2"."""
    names = [label for label in labels if label.rstrip("0123456789") == group[1] != label]
    values = group[2].split(",")
    if len(names) != len(values) or len(names) == len(labels):
        return group[0]
    return ", ".join(f"{name} = {value.strip()}" for name, value in zip(names, values, strict=True))


def _label_word(word: str, labels: Sequence[str]) -> str:
    """The one word of the labels that this is short for, or long for: "val", or "testing"."""
    known = {each.casefold() for label in labels for each in _WORD.findall(label)}
    typed = word.casefold()
    meant = [each for each in known if each.startswith(typed) or typed == each + "ing"]
    return meant[0] if len(meant) == 1 and typed not in known | {"not", "non"} else word


def numbered(text: str) -> str:
    """A list of numbered things.

    >>> numbered("#1, 6-8")
    '1, 6, 7, 8'
    """

    def spelt_out(span: re.Match[str]) -> str:
        first, last = int(span[1]), int(span[2])
        return ", ".join(map(str, range(first, last + 1))) if first < last else span[0]

    return _RANGE.sub(spelt_out, re.sub(r"#(?=\d)", "", text))


def paired(text: str, members: Mapping[frozenset[str], str], stray: str) -> str:
    """With each pair of names as the member that it stands for, or else as `stray`.

    >>> paired("W-U, (X, Y)", {frozenset("UW"): "1", frozenset("UX"): "2", frozenset("WY"): "3"}, "?")
    '1, ?'
    """
    names = sorted({name for pair in members for name in pair})

    def member(pair: re.Match[str]) -> str:
        ends = [name for end in pair.groups() if end and (name := find_name(end, names))]
        return members.get(frozenset(ends), stray) if ends else pair[0]

    return _PAIR.sub(member, text)
