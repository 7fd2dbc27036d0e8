"""The zipped XML of Word and OpenDocument files, within a limit, and with names free of their namespaces."""

import io
import zipfile
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from grader.handin.formats.transcript import LARGEST_MARKUP, check_markup


class ZippedXml:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._size = self._tags = 0
        self.names = set(self._zip.namelist())

    def tree(self, name: str) -> Element:
        """A member's root, which is empty if there is no such member."""
        if name not in self.names:
            return Element("")
        # Neither format allows other methods, and zipfile unpacks those without a limit.
        if self._zip.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(name)
        with self._zip.open(name) as member:
            data = member.read(LARGEST_MARKUP + 1)
        self._size += len(data)
        self._tags += data.count(b"<")
        check_markup(self._size, self._tags)
        parser = XMLParser(target=_LocalNames())
        parser.feed(data)
        root: Element = parser.close()
        return root


class _LocalNames(TreeBuilder):
    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        return super().start(_local(tag), {_local(name): value for name, value in attributes.items()})

    def doctype(self, *_: str) -> None:
        raise ValueError("A document type could declare entities that unpack without a limit.")


def _local(name: str) -> str:
    return name.rpartition("}")[2]
