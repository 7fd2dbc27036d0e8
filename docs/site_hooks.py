"""What MkDocs needs to make a site of pages that are written to be read in the repository."""

import html
import os
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from templates.documents.maths import Formula, typeset

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
_CODE_OR_LINK = re.compile(r"(?s)```.*?```|`[^`]*`|\]\((?!\w+:)(?P<path>[^)#\s]+)")
_MATHS = re.compile(r'(?s)\$<code>(?P<inline>.*?)</code>\$|<div class="math">(?P<displayed>.*?)</div>')
_CELL = re.compile(r"<td>.*</td>")
_LAYOUT = ROOT / "templates" / "layout"
_FOR_MATHS = [_LAYOUT / "content.css", _LAYOUT / "page/maths.woff2", _LAYOUT / "page/maths-licence.txt"]
_PICTURES = {".jpg", ".pdf", ".png", ".svg"}


def _address(path: Path) -> Path:
    """Where a file of the repository is on the site. One outside docs/ gets a page under repository/."""
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS)
    address = Path("repository", path.relative_to(ROOT))
    return address if path.suffix in {".md", *_PICTURES} else Path(f"{address}.md")


def _relinked(markdown: str, source: Path, linked: list[Path]) -> str:
    """The text with its links as they are on the site. Their targets are added to `linked`."""

    def relink(match: re.Match[str]) -> str:
        if not match["path"]:
            return match[0]
        target = (source.parent / match["path"]).resolve()
        if not (target.is_relative_to(ROOT) and target.exists()):
            raise PluginError(f"{source.relative_to(ROOT)} links to {match['path']}, which does not exist.")
        linked.append(target)
        return "](" + Path(os.path.relpath(_address(target), _address(source).parent)).as_posix()

    return _CODE_OR_LINK.sub(relink, markdown)


def _as_markdown(path: Path) -> str:
    title = f"# `{path.relative_to(ROOT).as_posix()}`\n\n"
    if path.is_dir():
        names = sorted(child.name for child in path.iterdir() if not child.name.startswith((".", "__")))
        return title + "".join(f"- [`{name}`]({path.name}/{name})\n" for name in names)
    text = path.read_text(encoding="utf-8")
    return text if path.suffix == ".md" else f"{title}`````{path.suffix[1:]}\n{text}\n`````\n"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Publishes whatever the pages link to outside docs/, so the site needs no hosted repository."""
    for asset in _FOR_MATHS:
        files.append(File.generated(config, asset.name, abs_src_path=str(asset)))
    linked: list[Path] = []
    for file in files.documentation_pages():
        file.content_string = _relinked(file.content_string, DOCS / file.src_uri, linked)
    while linked:
        path = linked.pop()
        address = _address(path).as_posix()
        if path.is_relative_to(DOCS) or address in files.src_uris:
            continue
        if path.suffix in _PICTURES:
            files.append(File.generated(config, address, abs_src_path=str(path)))
        else:
            text = _relinked(_as_markdown(path), path, linked)
            files.append(File.generated(config, address, content=text, inclusion=InclusionLevel.NOT_IN_NAV))
    return files


def on_page_content(content: str, page: Page, **_: object) -> str:
    # Within code in a table, GitHub takes \| for a bar, and Python-Markdown keeps the backslash.
    return _with_mathml(_CELL.sub(lambda cell: cell[0].replace(r"\|", "|"), content), page)


def _with_mathml(content: str, page: Page) -> str:
    """Sets the mathematics as MathML, as on a sheet, so that reading it needs no script."""
    formulas = [
        Formula(html.unescape(match["inline"] or match["displayed"]), displayed=not match["inline"])
        for match in _MATHS.finditer(content)
    ]
    typeset_formulas = typeset(formulas, "html")
    if None in typeset_formulas:
        raise PluginError(f"{page.file.src_uri}: cannot typeset {formulas[typeset_formulas.index(None)]}.")
    remaining = iter(typeset_formulas)
    return _MATHS.sub(lambda _: next(remaining), content)
