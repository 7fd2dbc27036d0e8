"""One offline page for a whole class. Each sheet is encrypted under a key made slowly from its student's id.

layout/page/class.js undoes what is done here.
"""

import hashlib
import hmac
import json
import re
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from templates.documents.assets import base64
from templates.documents.style import layouts

ROUNDS = 200_000
"""Of PBKDF2. Every guess at an id costs this much, and so does every student when the page is made."""
_ASSET = re.compile(
    r"(<style>.*?</style>|<script[^>]*>.*?</script>|;base64,[A-Za-z0-9+/=]{1000,})", re.DOTALL
)


def plain_id(student_id: str) -> str:
    """
    >>> plain_id(" AB 12 ")
    'ab12'
    """
    folded = unicodedata.normalize("NFKC", student_id).lower()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def shared_assets(pages: Iterable[str]) -> tuple[str, ...]:
    """The styles, scripts, pictures and files that are in more than one of the pages, to be stored once."""
    seen: set[bytes] = set()
    shared: dict[str, None] = {}
    for page in pages:
        for asset in dict.fromkeys(_ASSET.findall(page)):
            if (digest := hashlib.sha256(asset.encode()).digest()) in seen:
                shared[asset] = None
            seen.add(digest)
    return tuple(shared)


@dataclass(frozen=True)
class ClassPage:
    secret: str
    """Makes the salt and nonces, so that the same sheets always give the same page."""
    shared: tuple[str, ...]
    """Each is sealed under a key of its own, which is in the entries that use it."""
    rounds: int = ROUNDS
    """A long random code needs only one."""

    def _keyed(self, message: bytes) -> bytes:
        return hmac.digest(self.secret.encode(), b"class page " + message, "sha256")

    @property
    def _salt(self) -> str:
        return self._keyed(b"salt")[:16].hex()

    def _key_of(self, asset: str) -> bytes:
        return self._keyed(b"asset " + asset.encode())

    def _sealed(self, key: bytes, content: object) -> str:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        packed = zlib.compress(json.dumps(content, ensure_ascii=False).encode(), 9)
        nonce = self._keyed(packed)[:12]
        return base64(nonce + AESGCM(key).encrypt(nonce, packed, None))

    def seal(self, student_id: str, page: str) -> tuple[str, str]:
        """A student's entry, after the tag by which it is found."""
        # It gives what hashlib would, but brings a newer OpenSSL, which takes little over half the time.
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC

        slow = PBKDF2HMAC(SHA256(), 32, self._salt.encode(), self.rounds).derive(
            plain_id(student_id).encode()
        )
        digest = hashlib.sha512(slow).digest()
        pieces = [
            (self.shared.index(piece), base64(self._key_of(piece))) if piece in self.shared else piece
            for piece in _ASSET.split(page)
        ]
        return digest[32:44].hex(), self._sealed(digest[:32], pieces)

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
            "rounds": self.rounds,
            "shared": [self._sealed(self._key_of(asset), asset) for asset in self.shared],
            "entries": dict(sorted(entries)),
        }
        return layouts(None).fill(
            "class.html.j2", title=title, asks_for=asks_for, opens=opens, runtime=runtime, data=data
        )
