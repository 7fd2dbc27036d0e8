"""One offline page for a whole class. Each sheet is encrypted under a key made slowly from its student's id.

layout/page/class.js undoes what is done here.
"""

import hashlib
import hmac
import json
import re
import unicodedata
import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from templates.documents.style import layouts

ROUNDS = 200_000
"""Of PBKDF2. Every guess at an id costs this much, and so does every student when the page is made."""
_ASSET = re.compile(r"(<style>.*?</style>|<script[^>]*>.*?</script>)", re.DOTALL)


def plain_id(student_id: str) -> str:
    """
    >>> plain_id(" AB 12 ")
    'ab12'
    """
    folded = unicodedata.normalize("NFKC", student_id).lower()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def shared_assets(first: str, second: str) -> tuple[str, ...]:
    """The styles and scripts that two students' pages have in common, which are stored once, unencrypted."""
    return tuple(asset for asset in _ASSET.findall(first) if asset in second)


@dataclass(frozen=True)
class ClassPage:
    secret: str
    """Makes the salt and nonces, so that the same sheets always give the same page."""
    shared: tuple[str, ...]
    rounds: int = ROUNDS
    """A long random code needs only one."""
    data_files: Mapping[str, bytes] = field(default_factory=dict)
    """Stored once, unencrypted. In a student's files, each is None."""

    def _keyed(self, message: bytes) -> bytes:
        return hmac.digest(self.secret.encode(), b"class page " + message, "sha256")

    @property
    def _salt(self) -> str:
        return self._keyed(b"salt")[:16].hex()

    def seal(self, student_id: str, page: str, files: Mapping[str, str | None]) -> tuple[str, str]:
        """A student's entry, after the tag by which it is found."""
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        slow = hashlib.pbkdf2_hmac("sha256", plain_id(student_id).encode(), self._salt.encode(), self.rounds)
        digest = hashlib.sha512(slow).digest()
        pieces = [self.shared.index(piece) if piece in self.shared else piece for piece in _ASSET.split(page)]
        packed = zlib.compress(json.dumps({"page": pieces, "files": files}, ensure_ascii=False).encode(), 9)
        nonce = self._keyed(packed)[:12]
        return digest[32:44].hex(), b64encode(
            nonce + AESGCM(digest[:32]).encrypt(nonce, packed, None)
        ).decode()

    def html(
        self,
        title: str,
        asks_for: str,
        entries: Iterable[tuple[str, str]],
        *,
        opens: str = "sheet",
        runtime: str = "",
    ) -> str:
        # Sorted by tag, the entries say nothing of the roster's order.
        data = {
            "salt": self._salt,
            "data": {name: b64encode(content).decode() for name, content in self.data_files.items()},
            "rounds": self.rounds,
            "shared": self.shared,
            "entries": dict(sorted(entries)),
        }
        return layouts(None).fill(
            "class.html.j2", title=title, asks_for=asks_for, opens=opens, runtime=runtime, data=data
        )
