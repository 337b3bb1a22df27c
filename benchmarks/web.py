"""The browser page, in Chromium, beside the command on one thread."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from .harness import TOOL, agree, answer, figure, header, instance, row, wall

PAGE = Path("dist/matchplay.html")
BOARDS = ["board-1000-0.02-1", "board-1000-0.1-1", "board-1000-0.3-1", "maze-1000-1"]
FIELDS = ["local-64-3-1", "local-64-3-2", "condorcet-64-0.1-1"]
HARD_FIELDS = ["clusters-64", "condorcet-64", "mallows-64"]
REPEATS = 15
STROKES = 200

# Each measurement runs from an event to the moment when the page has drawn the answer to it.
STOPWATCH = """(eventName) => {
    window.laps = [];
    let began;
    addEventListener(eventName, () => { began = performance.now(); }, { capture: true });
    const outputs = document.querySelector(".outputs");
    new MutationObserver(() => {
        if (outputs.ariaBusy === "false" && began !== undefined) {
            laps.push(performance.now() - began);
            began = undefined;
            window.onLap?.();
        }
    }).observe(outputs, { attributeFilter: ["aria-busy"] });
}"""
NEXT_LAP = "(count) => new Promise((done) => { (window.onLap = () => laps.length > count && done(laps[count]))(); })"


def open_view(browser: Browser, view: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{PAGE.resolve().as_uri()}#{view}")
    page.wait_for_selector(".outputs[aria-busy=false] h2")
    return page


def page_times(browser: Browser, view: str, path: Path) -> tuple[list[float], str]:
    """The milliseconds from choosing the file to seeing its answer, in a fresh page and again; and the headline."""
    page = open_view(browser, view)
    page.evaluate(STOPWATCH, "change")
    laps = []
    for number in range(REPEATS + 1):
        # Under another name the engine has to read the file again.
        copy = shutil.copy(path, path.parent / f"page-input-{number}")
        page.set_input_files("input[type=file]", copy)
        laps.append(page.evaluate(NEXT_LAP, number))
    headline = page.inner_text(".outputs h2")
    page.close()
    return laps, headline


def command_time(*arguments: str | Path) -> float:
    """The milliseconds of the whole process, which prints all that the page shows."""
    command = [TOOL, *map(str, arguments), "--json", "--threads", "1"]
    times = [wall(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)) for _ in range(REPEATS)]
    return 1000 * median(times)


def compare(browser: Browser, view: str, question: str, key: str, path: Path) -> None:
    (first, *later), headline = page_times(browser, view, path)
    numbers = re.findall(r"\d[\d,]*", headline) or ["0"]
    agree(int(numbers[0].replace(",", "")), answer(view, question, path, "--summary")[key], path)
    ours = command_time(view, question, path)
    row([path.name.removesuffix(".txt"), *map(figure, (ours, first, median(later), median(later) / ours))])


def painting_times(browser: Browser) -> list[float]:
    """The milliseconds from pressing on a cell of a 100×100 board to the drawing of its new winning starts."""
    page = open_view(browser, "geography")
    page.set_input_files("input[type=file]", instance("board-100-0.2-1"))
    box = page.get_by_label("Board of 100 rows").bounding_box()
    assert box
    page.evaluate(STOPWATCH, "pointerdown")
    laps = []
    for number in range(STROKES):
        page.mouse.click(box["x"] + box["width"] / 2 + number - STROKES / 2, box["y"] + 20 + 2 * number)
        laps.append(page.evaluate(NEXT_LAP, number))
    return laps


def main() -> None:
    subprocess.run(["scripts/web"], stdout=subprocess.DEVNULL, check=True)
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        header("Milliseconds", "Command", "Page, first time", "Page", "Page ÷ command")
        for name in BOARDS:
            compare(browser, "geography", "solve", "winning_start_count", instance(name))
        hard = [Path(shutil.copy(f"benchmarks/hard/{name}.txt", "target/benchmarks")) for name in HARD_FIELDS]
        for field in [*map(instance, FIELDS), *hard]:
            compare(browser, "knockout", "winners", "yes_count", field)

        laps = painting_times(browser)
        header("Painting on 100×100, milliseconds", "Median", "95th percentile", "Worst")
        row([f"{STROKES} clicks", *map(figure, (median(laps), quantiles(laps, n=20)[-1], max(laps)))])
        print(f"\nThe page has {PAGE.stat().st_size / 1e6:.2f} MB. Chromium {browser.version}.")
