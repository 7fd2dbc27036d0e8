"""Finding the pictures that an instructor's Markdown names."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from exercises import printing
from grader.errors import AuthorError, suggest
from templates.content import PartText, QuestionText
from templates.figures.picture import BadPicture, Picture, read_picture

_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
_PICTURE = re.compile(
    r"""(?P<ticks>`++|~{3,})(?s:.+?)(?P=ticks) | \\. | <img\b(?P<tag>)
    | [ ]*!\[(?P<alt>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*+)\]
      \(\s*<?(?P<file>(?:[^()<>"\n]|\([^()\n]*\))*?)>?(?:\s+"[^"]*")?\s*\)
      (?:\{\s*width\s*=\s*(?P<width>[^{}]*?)\s*\})?[ ]*""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class PictureFolder:
    path: Path
    """Where the names of pictures start from."""
    course: Path
    """No picture may be outside it."""

    def placed(self, markdown: str, drawn: Container[str] = ()) -> tuple[str, dict[str, Picture]]:
        """The text with each picture under the name that it is handed out by, and the pictures by name."""
        pictures: dict[str, Picture] = {}
        if "![" not in markdown and "<img" not in markdown:
            return markdown, pictures

        def place(found: re.Match[str]) -> str:
            if found["tag"] is not None:
                raise BadPicture(
                    "HTML is printed as it stands. Write a picture as ![what it shows](file.png)"
                )
            if found["file"] is None or found["file"] in drawn:
                return found[0]
            picture = self._picture(found["file"], found["alt"], found["width"])
            pictures[picture.name] = picture
            shown = f"![{printing.text(picture.alt)}]({picture.name})"
            in_table = markdown.startswith("|", markdown.rfind("\n", 0, found.start()) + 1)
            return f" {shown} " if in_table else f"\n\n{shown}\n\n"

        text = _PICTURE.sub(place, markdown)
        return re.sub(r"\n{3,}", "\n\n", text).strip() if pictures else markdown, pictures

    def illustrated(self, question: QuestionText) -> QuestionText:
        """The question with every picture that it names among its figures."""
        figures = dict(question.figures)

        def placed(markdown: str) -> str:
            try:
                text, pictures = self.placed(markdown, figures)
            except BadPicture as problem:
                raise AuthorError(str(problem)) from None
            figures.update(pictures)
            return text

        def in_part(part: PartText) -> PartText:
            options = tuple(map(placed, part.options))
            prompt, working, answer = map(placed, (part.prompt, part.working, part.answer))
            return replace(
                part,
                prompt=prompt,
                options=options,
                working=working,
                answer=answer,
                meaning=placed(part.meaning),
            )

        parts, stem, working = (
            tuple(map(in_part, question.parts)),
            placed(question.stem),
            placed(question.working),
        )
        return replace(question, stem=stem, parts=parts, working=working, figures=figures)

    def _picture(self, name: str, alt: str, width: str | None) -> Picture:
        if not alt.strip():
            raise BadPicture(
                f"the picture {name} needs words for those who cannot see it: ![what it shows]({name})"
            )
        if width is not None and not re.fullmatch(r"([1-9]\d?|100)%", width):
            raise BadPicture(f"give the width of {name} as a share of the page, as in {{width=40%}}")
        try:
            path = self._file(name)
            return read_picture(
                path,
                " ".join(re.sub(r"\\(\W|_)", r"\1", alt).split()),
                int(width[:-1]) / 100 if width else None,
            )
        except (OSError, ValueError, RuntimeError) as error:
            raise BadPicture(f"the picture {name[:80]} cannot be opened ({error})") from None

    def _file(self, name: str) -> Path:
        path, course = (self.path / unquote(name).replace("\\", "/")).resolve(), self.course.resolve()
        if "://" in name or name.startswith("data:") or not path.is_relative_to(course):
            raise BadPicture(
                f"the picture {name[:80]} is outside the course's folder, {course}. Put a copy in there"
            )
        if not path.is_file():
            near = [each.name for each in path.parent.glob("*") if each.suffix.lower() in _SUFFIXES]
            advice = suggest(path.name, near) if near else "Check its name and its folder"
            raise BadPicture(f"there is no picture {path}. {advice}".rstrip("."))
        return path
