"""Serving the practice page to this machine alone."""

import socket
import threading
import webbrowser
from contextlib import suppress

import click
from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from grader.errors import WorkingsError

HOST = "127.0.0.1"
USUAL_PORT = 8642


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


def serve(app: Flask, port: int | None, *, browser: bool) -> None:
    """Until Ctrl-C."""
    with server_for(app, port) as server, suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{server.port}/"
        click.echo(f"Practice is at {address}\nPress Ctrl-C to stop.")
        if browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
