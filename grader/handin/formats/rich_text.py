"""An .rtf file, as TextEdit and WordPad save by default. Only plain words are read with certainty."""

import re

from striprtf.striprtf import rtf_to_text

from grader.handin.formats.transcript import Doubt, Transcript, check_markup

_CHANGES_MEANING = re.compile(
    r"\\(?:super|sub|strike|striked1|deleted|v|(?:up|dn)[1-9]\d*|mmath|object|trowd|shptxt|footnote|annotation)\b"
)
_PICTURE = re.compile(r"\\(?:pict|NeXTGraphic)\b")
_EMBEDDED = re.compile(r"(?<=\s)(?:[0-9a-f]{64,}\s*)++")
_LIST_NUMBER = re.compile(r"\{\\(?:listtext|pntext)\b ?")


def read_rich_text(data: bytes) -> Transcript:
    source = _EMBEDDED.sub("", data.decode("cp1252", errors="replace"))
    check_markup(len(source), source.count("\\") + source.count("{"))
    # A list's numbers are written out for readers that cannot count, but the library passes over them.
    text = rtf_to_text(_LIST_NUMBER.sub("{", source), errors="replace")
    # Styles are defined before the first paragraph, and are spelled out again where they are used.
    is_doubtful = _CHANGES_MEANING.search(source.replace("\\\\", "").split("\\pard", 1)[-1])
    doubts = {Doubt.FORMATTING} if is_doubtful else set()
    return Transcript(text.split("\n"), doubts=doubts, has_pictures=bool(_PICTURE.search(source)))
