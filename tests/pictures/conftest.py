import os
from shutil import which

import pytest
from selenium import webdriver

BROWSERS = "chromium", "chromium-browser", "google-chrome"


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium, cut off from the network."""
    program, driver = next(filter(None, map(which, BROWSERS)), None), which("chromedriver")
    if not (program and driver):
        give_up = pytest.fail if os.environ.get("OCTOSNAIL_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("the web page's tests need chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    for flag in (
        "--headless",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium's sandbox refuses to run as root.
        options.add_argument("--no-sandbox")
    without_sanitizers = os.environ | {"LD_PRELOAD": ""}
    service = webdriver.ChromeService(driver, env=without_sanitizers)
    with webdriver.Chrome(options, service) as chromium:
        yield chromium
