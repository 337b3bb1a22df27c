"""What holds for the browser page as a whole, and its check of saved answers."""

import functools
import http.server
import re
import subprocess
import threading

import pytest
from conftest import ROOT
from playwright.sync_api import expect

VIEWS = ["geography", "knockout", "draw", "check"]
NAMES = ["<img src=x onerror=alert(1)>", "</script>&amp;", "=1+1", "北京国安足球俱乐部" + " Association" * 8]


def test_the_file_is_under_three_megabytes(page_file):
    assert page_file.stat().st_size < 3e6


@pytest.mark.parametrize("name", VIEWS)
def test_each_view_opens_on_an_answer_that_fits_a_phone_in_the_dark(open_view, name):
    view = open_view(name, viewport={"width": 320, "height": 640}, color_scheme="dark")
    expect(view.root.locator("canvas, tbody, .ruling.accepted")).to_be_visible()
    expect(view.alert).to_have_count(0)
    view.unfold()
    assert view.page.evaluate("document.documentElement.scrollWidth") <= 320
    assert view.page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 25, 28)"


def test_it_works_from_a_static_host(open_view, page_file):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=page_file.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        view = open_view("knockout", f"http://127.0.0.1:{server.server_port}/{page_file.name}#knockout")
        server.shutdown()
    expect(view.headline).to_have_text("10 of the 12 teams can win.")


@pytest.mark.parametrize(("name", "label", "table"), [("knockout", "Results", "Table"), ("draw", "Entries", "Draw")])
def test_names_stay_text(open_view, name, label, table):
    view = open_view(name, viewport={"width": 390, "height": 800})
    view.fill(f"{label}, as text", "team\trating\n" + "".join(f"{team}\t{15 + len(team)}00\n" for team in NAMES))
    assert sorted(view.table()) == sorted(NAMES)
    expect(view.root.locator("img:not(.picture img)")).to_have_count(0)
    assert view.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert "'=1+1" in [row["team"] for row in view.download_rows(f"{table} (CSV)")]


@pytest.mark.parametrize(("name", "file"), [("knockout", None), ("draw", None), ("draw", "examples/slam.csv")])
def test_a_bracket_prints_alone_on_one_sheet(open_view, name, file):
    view = open_view(name)
    if file:
        view.open(ROOT / file)
    view.page.emulate_media(media="print")
    expect(view.root.locator(".picture img")).to_be_visible()
    assert view.page.inner_text("body").strip() == ""
    assert len(re.findall(rb"/Type /Page\b", view.page.pdf())) == 1


def test_a_saved_answer_is_accepted_and_a_forged_one_rejected(open_view):
    view = open_view("check")
    ruling = view.root.locator(".ruling")
    expect(ruling).to_contain_text("Accepted: 3 teams can win")
    results = (ROOT / "examples/four.csv").read_text()
    view.fill("Input, as text", results.replace("Elm,Ash", "Ash,Elm"))
    expect(ruling).to_contain_text("Rejected")
    view.fill("Answer, as text", "{")
    expect(view.alert).to_contain_text("The answer")


def test_the_menus_of_formats_have_the_commands_names(command):
    source = (ROOT / "web/src/parts/settings.ts").read_text()
    for menu, question in [("BOARD_FORMATS", ["matching"]), ("RESULT_FORMATS", ["knockout", "winners"])]:
        usage = subprocess.check_output([command, *question, "-h"], text=True)
        names = re.search(r"--format.*?possible\s+values:(.*?)]", usage, re.S)[1].replace(",", " ").split()
        offered = re.findall(r"^  (\w+):", source.split(menu)[1].split("};")[0], re.M)
        assert set(offered) == set(names) - {"sparse6"}


def test_a_file_may_be_dropped_anywhere_and_what_it_replaces_comes_back(open_view):
    view = open_view("knockout")
    view.fill("Seeds", "Falcons")
    view.headline.evaluate("""(target) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["winner,loser\\nAsh,Beech\\n"], "two.csv"));
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }""")
    expect(view.headline).to_have_text("1 of the 2 teams can win.")
    view.click("Go back")
    expect(view.field("Seeds")).to_have_value("Falcons")
    assert len(view.table()) == 12
