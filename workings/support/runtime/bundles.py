"""Files as one statement of JavaScript."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping


def script(name: str, files: Mapping[str, bytes]) -> bytes:
    """A bundle is a line of JSON with each file's size, and then the files, all gzipped.

    Files under `site/` are put where Python finds packages.
    """
    paths = sorted(files)
    sizes = json.dumps([[path, len(files[path])] for path in paths]).encode()
    packed = gzip.compress(b"".join([sizes, b"\n", *(files[path] for path in paths)]), mtime=0)
    return b'(globalThis.workingsRuntime ??= {}).%s = "%s";\n' % (name.encode(), b64encode(packed))
