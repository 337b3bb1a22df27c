"""Takes docs/page.png of the browser page that `scripts/web` built."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
        args=["--disable-background-networking"],
    )
    page = browser.new_page(viewport={"width": 1200, "height": 650})
    page.goto(Path("dist/matchplay.html").resolve().as_uri())
    page.get_by_label("Dominoes").check()
    page.get_by_text("matched pair").wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path="docs/page.png")
