"""The HTML reports, in headless Chromium."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

MARKUP = "<b>R&D</b>"
SCRIPT = "</script><img src=x onerror=alert(1)>"
LONG = "北京国安足球俱乐部 Association of Extraordinarily Long Names"
RESULTS = f"winner,loser\n{MARKUP},{SCRIPT}\n{SCRIPT},{LONG}\n{LONG},{MARKUP}\n{MARKUP},Zed\n{SCRIPT},Zed\n{LONG},Zed\n"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def report(browser, command, tmp_path):
    faults = []

    def open_report(question, **options):
        (tmp_path / "r.csv").write_text(RESULTS)
        subprocess.run([command, "knockout", question, "r.csv", "--report", "r.html"], cwd=tmp_path, check=True)
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.endswith("r.html") or faults.append(request.url))
        page.goto((tmp_path / "r.html").as_uri())
        return page

    yield open_report
    assert not faults


def names(page):
    return page.locator("tbody th").all_text_contents()


@pytest.mark.parametrize("question", ["winners", "count", "odds"])
def test_names_stay_text_and_the_table_sorts(report, question):
    page = report(question)
    assert set(names(page)) == {MARKUP, SCRIPT, LONG, "Zed"} and names(page)[-1] == "Zed"
    page.locator("thead button").nth(1).click()
    assert names(page)[0] == "Zed"
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("question", ["winners", "count"])
def test_the_keyboard_opens_a_bracket_or_a_reason(report, question):
    page = report(question)
    assert "6 pairs decided by more wins" in page.inner_text("main") and "beats nobody" not in page.inner_text("main")
    for _ in range(page.locator("thead button").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator(".bracket .path b").all_text_contents() == [names(page)[0]] * 2
    page.get_by_role("button", name="Zed").press("Space")
    assert "It cannot win: it beats nobody." in page.inner_text("main")


def test_it_fits_a_phone_in_light_and_dark(report):
    backgrounds = set()
    for scheme in ("light", "dark"):
        page = report("count", viewport={"width": 360, "height": 700}, color_scheme=scheme)
        page.locator("tbody button").first.click()
        assert page.locator("table").bounding_box()["width"] <= 360
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
