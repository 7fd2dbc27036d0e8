"""Using Workings from outside: its commands, the folders that it writes and its pages' downloads."""

from click.testing import CliRunner

from workings.cli import main


def run(*arguments, **options):
    """Run a command in this process. Anything but a clean exit raises."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()
