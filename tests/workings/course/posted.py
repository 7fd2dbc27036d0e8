"""What a student gets out of the page of feedback that is posted for the class."""

import csv
import hashlib
import json
import re
import zlib
from base64 import b64decode

from cryptography.hazmat.primitives.ciphers.aead import AESGCM


def code_in(note):
    return re.search(r"\b\w{4} \w{4} \w{4} \w{4}(?=\s*$)", note if isinstance(note, str) else note.decode())[
        0
    ]


def rows(back):
    with back.codes.open(encoding="utf-8-sig") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def opened(page, code):
    """The source of the entry that a code opens, less its styles and scripts. None if there is none."""
    data = json.loads(re.search(r'id="class">(.*?)</script>', page.read_text(encoding="utf-8"), re.S)[1])
    typed = code.replace(" ", "").lower().encode()
    slow = hashlib.pbkdf2_hmac("sha256", typed, data["salt"].encode(), data["rounds"])
    digest = hashlib.sha512(slow).digest()
    if not (entry := data["entries"].get(digest[32:44].hex())):
        return None
    sealed = b64decode(entry)
    pieces = json.loads(zlib.decompress(AESGCM(digest[:32]).decrypt(sealed[:12], sealed[12:], None)))
    return "".join(piece for piece in pieces if isinstance(piece, str))


def entry_of(back, student):
    return opened(back.page, rows(back)[student]["code"])
