"""The `workings` command: the `command` of each module in `workings.cli.commands`."""

import atexit
import gc
import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from workings.cli import commands


class _Workings(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # In an ASCII locale Python can open no file with an accent in its name, unless started in UTF-8 mode.
        if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
            os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})
        return super().__call__(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        from grader.errors import WorkingsError

        try:
            return super().invoke(ctx)
        except WorkingsError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from None


@click.group(cls=_Workings, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="workings")
def main() -> None:
    """A sheet for every student, exact answers and marks."""
    # Nearly all garbage is young. By default, a twentieth of a build goes on searching the old objects.
    gc.set_threshold(3000, 50)
    atexit.register(gc.freeze)  # There is no point in searching for garbage on the way out.
    # Names and maths must not stop a run on a console that lacks their characters.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")


@click.group()
def export() -> None:
    """Write files for another system."""


for _module in iter_modules(commands.__path__):
    _group = export if _module.name.startswith("export_") else main
    _group.add_command(import_module(f"{commands.__name__}.{_module.name}").command)
if export.commands:  # The students' wheel has none.
    main.add_command(export)
