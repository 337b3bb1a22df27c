import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from web_view import View

ROOT = Path(__file__).parent.parent
NO_TOOLCHAIN = 3


@pytest.fixture(scope="session")
def command():
    """The command, as it is built for the tests in Rust."""
    subprocess.run(["scripts/tested-cargo", "test", "--quiet", "--no-run"], cwd=ROOT, check=True)
    return str(ROOT / "target/debug/matchplay")


@pytest.fixture
def ask(command):
    """The command's JSON answer to these arguments."""
    return lambda *arguments: json.loads(subprocess.check_output([command, *map(str, arguments), "--json"], cwd=ROOT))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def page_file():
    """The built browser page. Its tests are skipped on a machine that cannot build it, but never in CI."""
    built = subprocess.run(["scripts/web"], cwd=ROOT, stderr=subprocess.PIPE, text=True)
    if built.returncode == NO_TOOLCHAIN and not os.environ.get("CI"):
        pytest.skip(built.stderr.strip())
    assert built.returncode == 0, built.stderr
    return ROOT / "dist/matchplay.html"


@pytest.fixture
def open_view(page_file, browser, tmp_path):
    """Opens a view of the page for a new user. No test may see the page throw, or ask for any other address."""
    faults, contexts = [], []

    def opened(name, address=None, **options):
        address = address or f"{page_file.as_uri()}#{name}"
        own = (address.split("#")[0], "blob:", "data:")
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(address)
        return View(page, name, tmp_path)

    yield opened
    for context in contexts:
        context.close()
    assert not faults
