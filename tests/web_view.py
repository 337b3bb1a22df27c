"""One view of the browser page, as a user sees it."""

import csv
import json

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

PIXELS = """(canvas, points) => points.map(([x, y]) => {
    const pixel = canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1);
    const [red, green, blue] = pixel.data;
    return "#" + [red, green, blue].map((channel) => channel.toString(16).padStart(2, "0")).join("");
})"""
LARGEST_CELL = 72


class View:
    def __init__(self, page, name, folder):
        self.page, self.folder = page, folder
        self.root = page.locator(f"#{name}-view")
        self.canvas = self.root.locator("canvas")
        self.headline = self.root.locator(".outputs h2").first
        self.alert = self.root.get_by_role("alert")
        self.settle()

    def settle(self):
        """Waits until all that was asked is answered."""
        expect(self.root.locator(".outputs")).to_be_visible()
        expect(self.root.locator("[aria-busy=true]")).to_have_count(0)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()
        self.settle()

    def choose(self, name):
        self.root.get_by_role("radio", name=name, exact=True).check()
        self.settle()

    def unfold(self):
        self.root.locator("details").evaluate_all("(folds) => folds.forEach((fold) => { fold.open = true; })")

    def field(self, label):
        """The first of that label."""
        self.unfold()
        return self.root.get_by_label(label, exact=True).first

    def fill(self, label, text):
        self.field(label).fill(text)
        self.settle()

    def select(self, label, option):
        self.field(label).select_option(label=option)
        self.settle()

    def open(self, path, group=None, settle=True):
        opener = self.field(group) if group else self.root.locator(".opener").first
        opener.locator("input[type=file]").set_input_files(path)
        expect(opener.locator(".file strong")).to_have_text(path.name)
        if settle:
            self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.button(f"Download {label}").click()
        path = self.folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def download_json(self, label):
        return json.loads(self.download(label).read_text())

    def download_rows(self, label):
        return list(csv.DictReader(self.download(label).read_text().splitlines()))

    def table(self):
        """The cells of each team in sight, by its name."""
        read = "(rows) => rows.map((row) => [row.querySelector('th > *'), ...row.querySelectorAll('td')]"
        rows = self.root.locator("tbody tr").evaluate_all(read + ".map((cell) => cell.textContent))")
        return {name: cells for name, *cells in rows}

    def reload(self):
        # A transaction that reads waits for those that write, and the page may follow one with another.
        flushed = """() => new Promise((done) => { indexedDB.open("matchplay").onsuccess = ({ target }) => {
            target.result.transaction("work").objectStore("work").count().onsuccess = done; }; })"""
        for _ in range(2):
            self.page.evaluate(flushed)
        self.page.reload()
        self.settle()

    def board_size(self):
        return [int(word) for word in self.canvas.get_attribute("aria-label").split() if word.isdigit()]

    def points(self, cells):
        """Where cells, counted from 1, are on the canvas while it shows the whole board."""
        rows, columns = self.board_size()
        width, height = self.canvas.evaluate("(canvas) => [canvas.clientWidth, canvas.clientHeight]")
        side = min(width / columns, height / rows, LARGEST_CELL)
        left, top = (width - side * columns) / 2, (height - side * rows) / 2
        return [(left + side * (column - 0.5), top + side * (row - 0.5)) for row, column in cells]

    def on_screen(self, cell):
        self.canvas.scroll_into_view_if_needed()
        box = self.canvas.bounding_box()
        ((x, y),) = self.points([cell])
        return box["x"] + x, box["y"] + y

    def click_cell(self, cell):
        self.page.mouse.click(*self.on_screen(cell))
        self.settle()

    def cells_in(self, colour):
        """The cells whose middles are drawn in this colour."""
        rows, columns = self.board_size()
        cells = [[row, column] for row in range(1, rows + 1) for column in range(1, columns + 1)]
        colours = self.canvas.evaluate(PIXELS, self.points(cells))
        return [cell for cell, drawn in zip(cells, colours, strict=True) if drawn == colour]
