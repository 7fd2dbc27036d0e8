"""Serving a page to this machine alone, and to no other site that is open in its browser."""

import socket
import threading
import webbrowser
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import wraps
from typing import TypeAlias

import click
from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from grader.errors import WorkingsError

HOST = "127.0.0.1"
USUAL_PORT = 8642

View: TypeAlias = Callable[..., ResponseReturnValue]

_HEADERS = {
    # MathML from pandoc is spaced with style attributes.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "style-src-attr 'unsafe-inline'; img-src 'self' data:; font-src data:; connect-src 'self'; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _refuse_other_origins(linked: Collection[str]) -> None:
    is_followed_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if is_followed_link and request.path in linked:
        return
    own = request.host_url.removesuffix("/")
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.headers.get("Origin", own) != own or site not in ("same-origin", "none"):
        abort(403, "Another site sent this request, so it was refused.")


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def guarded_app(most_bytes: int, linked: Collection[str] = ()) -> Flask:
    """Another site may link to the paths in `linked`, so opening one of those must change nothing."""
    app = Flask(__name__, static_folder=None)
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=most_bytes)
    app.before_request(lambda: _refuse_other_origins(linked))
    app.after_request(_with_headers)
    return app


def one_at_a_time() -> Callable[[View], View]:
    """A decorator whose views take turns, since mpmath, sympy and the views themselves keep state."""
    lock = threading.Lock()

    def alone(view: View) -> View:
        @wraps(view)
        def locked(**arguments: object) -> ResponseReturnValue:
            request.get_data()  # A slow sender must not hold the lock.
            with lock:
                return view(**arguments)

        return locked

    return alone


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """A line for each keystroke would bury the address."""


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listening(0)
        cause = str(getattr(error, "strerror", error)).split(" (")[0]
        raise WorkingsError(
            f"Port {port} cannot be used: {cause}. Leave out --port to get a free one."
        ) from None


def server_for(app: Flask, port: int | None) -> BaseWSGIServer:
    """With no `port`, the usual one or else any that is free."""
    # Left to bind for itself, Werkzeug ends the process when the port is busy.
    with _listening(port) as listener:
        return make_server(
            HOST, listener.getsockname()[1], app, threaded=True, request_handler=_Quiet, fd=listener.fileno()
        )


def serve(app: Flask, port: int | None, *, browser: bool, name: str = "Practice", path: str = "") -> None:
    """Until Ctrl-C."""
    with server_for(app, port) as server, suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{server.port}/{path}"
        click.echo(f"{name} is at {address}\nPress Ctrl-C to stop.")
        if browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
