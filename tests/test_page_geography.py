"""The page's boards and graphs, against the command."""

import subprocess

import pytest
from conftest import ROOT
from playwright.sync_api import expect

ORANGE, BLUE, INK, PLUM = "#e69f00", "#0072b2", "#222222", "#5a1e46"
COURTYARD = ROOT / "examples/courtyard.txt"


@pytest.fixture
def view(open_view):
    return open_view("geography")


def empty_board(view, rows, columns):
    view.select("Kind of board", "Empty")
    view.fill("Rows", str(rows))
    view.fill("Columns", str(columns))
    view.button("Generate").click()
    expect(view.canvas).to_have_attribute("aria-label", f"Board of {rows} rows and {columns} columns")


def test_the_example_is_drawn_as_the_command_solves_it(view, ask):
    sets = ask("matching", COURTYARD)
    assert view.cells_in(ORANGE) == sets["missable"]
    view.choose("Regions")
    assert view.cells_in(BLUE) == sets["barrier"]
    view.root.get_by_label("Dominoes").check()
    view.settle()
    assert view.cells_in(PLUM) == sorted(cell for pair in sets["pairs"] for cell in pair)
    view.choose("Forced pairs")
    always = ask("matching", COURTYARD, "--structure")["always"]
    assert view.cells_in(PLUM) == sorted(cell for pair in always for cell in pair)


def test_a_stroke_changes_the_starts_and_its_certificate_verifies(view, ask):
    blocked = view.cells_in(INK)
    view.page.mouse.move(*view.on_screen((7, 4)))
    view.page.mouse.down()
    view.page.mouse.move(*view.on_screen((7, 9)))
    view.page.mouse.up()
    view.settle()
    assert view.cells_in(INK) == sorted(blocked + [[7, column] for column in range(4, 10)])

    board = view.download("Board (text)")
    starts = ask("geography", "solve", board)["winning_starts"]
    assert view.cells_in(ORANGE) == starts
    assert [[int(row["row"]), int(row["column"])] for row in view.download_rows("Winning starts (CSV)")] == starts
    assert ask("verify", board, view.download("Certificate (JSON)"))["accepted"]

    view.click("Undo")
    assert view.cells_in(INK) == blocked


def test_the_picture_is_the_commands(view, ask, tmp_path):
    ask("geography", "solve", COURTYARD, "--picture", tmp_path / "expected.svg")
    assert view.download("Picture (SVG)").read_text() == (tmp_path / "expected.svg").read_text()


def test_the_keyboard_paints_and_says_what_is_under_the_cursor(view):
    empty_board(view, 3, 5)
    view.canvas.focus()
    for key in ["ArrowDown", "Space", "ArrowDown", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight"]:
        view.page.keyboard.press(key)
    view.settle()
    assert view.cells_in(INK) == [[2, 1], [3, 2], [3, 3], [3, 4]]
    expect(view.root.get_by_text("3,4: blocked")).to_be_visible()


def test_a_finger_paints_and_two_zoom_without_painting(open_view):
    view = open_view("geography", has_touch=True, viewport={"width": 390, "height": 800})
    blocked = view.cells_in(INK)
    view.page.touchscreen.tap(*view.on_screen((7, 4)))
    view.settle()
    assert view.cells_in(INK) == sorted([*blocked, [7, 4]])

    x, y = view.on_screen((5, 12))
    screen = view.page.context.new_cdp_session(view.page)
    for kind, spread in [("touchStart", [10]), ("touchStart", [10, -10]), ("touchMove", [60, -60]), ("touchEnd", [])]:
        points = [{"x": x + offset, "y": y, "id": finger} for finger, offset in enumerate(spread)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert view.cells_in(INK) != sorted([*blocked, [7, 4]])
    view.click("Fit")
    assert view.cells_in(INK) == sorted([*blocked, [7, 4]])


def test_a_large_board_zooms_and_pans_to_its_last_cell(view, command, ask, tmp_path):
    path = tmp_path / "large.txt"
    subprocess.run([command, "generate", "board", "600x900", "0", "--output", path], check=True)
    view.open(path)
    for _ in range(5):
        view.click("Zoom in")
    view.canvas.hover()
    view.page.mouse.wheel(1e6, 1e6)
    view.choose("Why?")
    box = view.canvas.bounding_box()
    view.page.mouse.click(box["x"] + box["width"] - 3, box["y"] + box["height"] - 3)
    expect(view.headline).to_contain_text("The mover wins if the token starts at 600,900")


@pytest.mark.parametrize("cell", [(1, 3), (1, 6)])
def test_a_chosen_cell_is_explained(view, ask, cell):
    why = ask("geography", "explain", COURTYARD, "--at", f"{cell[0]},{cell[1]}")
    view.choose("Why?")
    view.click_cell(cell)
    expect(view.headline).to_contain_text(f"The {why['winner']} wins if the token starts at {cell[0]},{cell[1]}")
    assert view.cells_in(PLUM) == sorted(cell for pair in why["pairs"] for cell in pair)


def test_following_the_hints_wins(view):
    view.choose("Play")
    for _ in range(75):
        view.click("Hint")
        view.click_cell(view.cells_in(ORANGE)[-1])
        if view.button("Hint").is_disabled():
            break
    expect(view.headline).to_have_text("The computer cannot move: you win.")
    expect(view.root.get_by_text("No move threw away a win.")).to_be_visible()


def test_a_mistake_is_reviewed_and_can_be_undone(view):
    empty_board(view, 1, 5)
    view.choose("Play")
    view.click_cell((1, 2))
    expect(view.headline).to_contain_text("The computer went to 1,1, and you cannot move")
    expect(view.root.get_by_text("Move 1: the placer went to 1,2")).to_be_visible()
    view.click("Undo")
    view.click_cell((1, 1))
    view.click_cell((1, 5))
    expect(view.root.get_by_text("You cannot go there")).to_be_visible()
    view.reload()
    expect(view.headline).to_have_text("The computer went to 1,2. Your move.")
    view.click("Undo")
    expect(view.headline).to_have_text("Put the token down.")


@pytest.mark.parametrize("name", ["board.png", "board.map", "edges.csv", "graph.dimacs", "matrix.mtx"])
def test_a_file_gets_the_commands_certificate(view, ask, name):
    path = ROOT / "tests/samples" / name
    view.open(path)
    assert view.download_json("Certificate (JSON)") == ask("geography", "solve", path, "--certificate")


def test_a_graph_is_listed_searched_and_played(view, tmp_path):
    (tmp_path / "roads.csv").write_text("from,to\nOslo,<b>Bern</b>\n<b>Bern</b>,Rome\n")
    view.open(tmp_path / "roads.csv")
    vertices = view.root.locator(".vertices button")
    expect(vertices).to_have_text(["Oslo", "<b>Bern</b>", "Rome"])
    expect(view.root.get_by_title("winning start")).to_have_text(["Oslo", "Rome"])
    view.fill("Find a vertex", "ro")
    expect(vertices).to_have_text(["Rome"])
    view.choose("Play")
    view.click("Rome")
    expect(vertices).to_have_text(["Oslo"])
    view.click("Oslo")
    expect(view.headline).to_have_text("The computer cannot move: you win.")


def test_a_link_holds_the_board_and_a_reload_keeps_what_is_painted_on_it(view, open_view):
    blocked = view.cells_in(INK)
    view.click_cell((7, 4))
    view.button("Copy a link").click()
    link = view.root.get_by_label("Link to this board").input_value()

    other = open_view("geography", link)
    assert other.cells_in(INK) == view.cells_in(INK)
    other.click_cell((7, 5))
    other.reload()
    assert other.cells_in(INK) == sorted([*view.cells_in(INK), [7, 5]])

    other.click("Undo")
    assert other.cells_in(INK) == blocked

    view.page.goto(link[:-3])
    expect(view.alert).to_contain_text("cut short")
