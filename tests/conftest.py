import os
import shutil
import signal
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A job in the background, as CI may be, would pass on its deafness to the Ctrl-C that tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Most builds have no use for 12 MB of checker. A test that has asks for the `runtime` fixture.
RUNTIME_FOLDER = os.environ.get("WORKINGS_RUNTIME", "").removeprefix("off")
os.environ["WORKINGS_RUNTIME"] = "off"


@pytest.fixture(scope="session")
def runtime_on():
    """A context in which Python for the browser is got as on an instructor's machine."""
    return lambda: mock.patch.dict(os.environ, WORKINGS_RUNTIME=RUNTIME_FOLDER)


@pytest.fixture
def runtime(runtime_on):
    from workings.support.runtime import runtime

    with runtime_on():
        yield runtime()


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium, which `.ci/run` installs."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"])), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()
