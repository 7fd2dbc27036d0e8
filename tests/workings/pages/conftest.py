import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from selenium import webdriver

import workings
from tests.workings.pages.course import build


@pytest.fixture(scope="session")
def course(tmp_path_factory, runtime_on):
    """A folder with `set/`, built with its checker, and `class.html`."""
    folder = tmp_path_factory.mktemp("course")
    with runtime_on():
        notes = build(folder).notes
        assert list(folder.glob("set/checker-*.js")), notes
        workings.hand_out(folder / "set", out=folder)
    return folder


@pytest.fixture(scope="session")
def served(course):
    """The address of that folder on a plain web server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=course)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    """A sheet with every built-in exercise, and its solution."""
    from exercises.registry import Registry

    folder = tmp_path_factory.mktemp("catalogue")
    build(folder, [exercise.name for exercise in Registry()], students="ada")
    return [folder / "set/students/ada/sheet.html", folder / "set/private/solutions/ada/solution.html"]


@pytest.fixture(scope="session")
def cut_off():
    return Path(__file__).with_name("cut_off.js").read_text(encoding="utf-8").partition("\n")[2]


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("Firefox and geckodriver are not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.enable_bidi = True
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)  # It would take the focus.
    # No name is ever found, so it is offline but for our own server.
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        phone = {"width": 375, "height": 700}
        browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=phone)
        yield browser
