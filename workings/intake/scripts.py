"""A student's scanned pages, put together as a script to mark."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.errors import WorkingsError
from grader.handin.submission import Script
from grader.records.decisions import digest
from grader.records.key import KeyFolder
from grader.records.paper import Box, Paper
from grader.records.results import FileFate
from workings.intake.paper_pages import Leaf
from workings.scans.pages import ScannedPage, Seen
from workings.scans.papers import printed_for


def paper_of(page: ScannedPage, key: KeyFolder) -> Paper:
    if printed := next((one for one in printed_for(key, page.holder) if one.stamp == page.stamp), None):
        return printed.paper
    raise WorkingsError(f"The key has lost a paper of {page.holder} that was scanned. Use its newest copy.")


def scans_by_page(leaves: Sequence[Leaf]) -> dict[int, list[Leaf]]:
    """Those that count, by page number. The first of each is the one that people are shown."""
    read = [leaf for leaf in leaves if leaf.page.stamp and not leaf.file.skipped]
    pages: dict[int, list[Leaf]] = {}
    for leaf in read:
        if leaf.page.stamp == read[0].page.stamp:
            pages.setdefault(leaf.page.number, []).append(leaf)
    return dict(sorted(pages.items()))


def script_of(leaves: Sequence[Leaf], key: KeyFolder, log_folder: Path) -> Script | None:
    """It also cuts out whatever a person has to read, where that has not been done before."""
    if not (scanned := scans_by_page(leaves)):
        return None
    some = next(iter(scanned.values()))[0].page
    paper, loose = paper_of(some, key), tuple(leaf.file.copy_at for leaf in loose_pages(leaves))
    typed, unread, pictures, missing = {}, dict[str, str](), dict[str, tuple[str, ...]](), []
    for number, page in enumerate(paper.pages, 1):
        if number not in scanned:
            missing.append(f"Page {number} of {len(paper.pages)} is missing.")
            unread |= {each.label: f"{missing[-1]} Scan it, or enter this part." for each in page.fields}
            pictures |= {each.label: loose for each in page.fields if loose}
            continue
        crops: dict[int, dict[str, Box]] = {}
        for each in page.fields:
            at = _likeliest([leaf.page.fields[each.label] for leaf in scanned[number]])
            leaf = scanned[number][at]
            if (seen := leaf.page.fields[each.label]).text:
                typed[each.label] = (seen.text,)
            pictures[each.label] = (leaf.file.copy_at,)
            if seen.doubt:
                unread[each.label] = seen.doubt
                pictures[each.label] = (f"pictures/{leaf.file.digest}-{each.label}.jpg",)
                crops.setdefault(at, {})[pictures[each.label][0]] = each.area
        for at, areas in crops.items():
            cut_out(scanned[number][at], areas, log_folder)
    content = digest([scans[0].file.digest for scans in scanned.values()])
    return Script(some.holder, some.sheet, content, typed, unread, pictures, tuple(missing))


def loose_pages(leaves: Sequence[Leaf]) -> list[Leaf]:
    """Those that markers assigned, though they could not be read as pages of an answer sheet."""
    return [leaf for leaf in leaves if not (leaf.page.stamp or leaf.file.skipped)]


def _likeliest(scans: Sequence[Seen]) -> int:
    """Ink that one scan shows is there, whatever another shows. What one scan hides, another may show."""
    return min(range(len(scans)), key=lambda at: (scans[at].is_hidden, not scans[at].doubt))


def cut_out(leaf: Leaf, areas: Mapping[str, Box], log_folder: Path) -> None:
    if wanted := {
        log_folder / name: area for name, area in areas.items() if not (log_folder / name).exists()
    }:
        from workings.scans.crops import write_crops

        write_crops(log_folder / leaf.file.copy_at, leaf.page, wanted)


def page_fates(student: str, leaves: Sequence[Leaf]) -> Iterator[FileFate]:
    """Pages that markers assigned are accounted for with the other files that had no owner."""
    firsts = {number: scans[0] for number, scans in scans_by_page(leaves).items()}
    for leaf in leaves:
        fate = FileFate(name=leaf.file.name, student=student, fate="ignored", reason=leaf.file.skipped)
        if leaf.is_assigned:
            continue
        if leaf.file.skipped:
            yield fate
        elif (first := firsts[leaf.page.number]) is leaf:
            yield fate.but(fate="marked", reason=f"page {leaf.page.number}")
        else:
            yield fate.but(reason=f"a repeat of {first.file.name}")
