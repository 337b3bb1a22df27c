"""The HTML reports, in headless Chromium."""

import subprocess

import pytest
from conftest import ROOT

MARKUP = "<b>R&D</b>"
SCRIPT = "</script><img src=x onerror=alert(1)>"
LONG = "北京国安足球俱乐部 Association of Extraordinarily Long Names"
RESULTS = f"winner,loser\n{MARKUP},{SCRIPT}\n{SCRIPT},{LONG}\n{LONG},{MARKUP}\n{MARKUP},Zed\n{SCRIPT},Zed\n{LONG},Zed\n"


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
    assert "6 pairs decided by more wins" in page.inner_text("main") and "No draw will" not in page.inner_text("main")
    for _ in range(page.locator("thead button").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator(".bracket .path b").all_text_contents() == [names(page)[0]] * 2
    page.get_by_role("button", name="Zed").press("Space")
    assert "No draw will do: Zed beats nobody." in page.inner_text("main")


def test_it_fits_a_phone_in_light_and_dark(report):
    backgrounds = set()
    for scheme in ("light", "dark"):
        page = report("count", viewport={"width": 360, "height": 700}, color_scheme=scheme)
        page.locator("tbody button").first.click()
        assert page.locator("table").bounding_box()["width"] <= 360
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_the_odds_of_a_draw_are_fit_to_publish(browser, command, tmp_path):
    files = [ROOT / "examples" / name for name in ("madness.csv", "madness-draw.txt", "madness-played.csv")]
    flags = ["--entries", files[0], "--draw", files[1], "--played", files[2], "--samples", "10"]
    words = ["--title", MARKUP, "--source", SCRIPT, "--report", tmp_path / "r.html"]
    subprocess.run([command, "knockout", "odds", files[0], *flags, *words], check=True)
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((tmp_path / "r.html").as_uri())
    text = page.inner_text("main")
    assert page.inner_text("h1") == MARKUP and f"Source: {SCRIPT}" in text
    assert "--" not in text and "madness" not in text
    headings = page.locator("thead th").all_text_contents()
    assert headings[:7] == ["name", "title", "last 32", "last 16", "quarter", "semi", "final"]
    assert page.locator(".seed").count() == 64 and page.locator("svg g").count() == 127

    title = page.locator("td.bar").first.bounding_box()
    assert title["x"] + title["width"] <= 360 and page.evaluate("document.documentElement.scrollWidth") <= 360
    lines_of = (
        "cell => { const text = new Range(); text.selectNodeContents(cell); return text.getClientRects().length }"
    )
    assert {cell.evaluate(lines_of) for cell in page.locator("tbody td[data-key]").all()[:10]} == {1}
