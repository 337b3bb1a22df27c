"""The page's draws and the odds in them, against the command."""

import pytest
from conftest import ROOT
from playwright.sync_api import expect
from web_view import View

CUP = ROOT / "examples/cup.csv"
SLAM = ROOT / "examples/slam.csv"


@pytest.fixture
def view(open_view):
    return open_view("draw")


def names_in(view, round_name):
    """The lines of a round from the top, with None for an empty one."""
    lines = view.root.get_by_role("region", name=round_name, exact=True).locator(".line")
    return lines.evaluate_all("(lines) => lines.map((line) => line.querySelector('.name')?.textContent ?? null)")


def pick(view, round_name, team):
    view.root.get_by_role("region", name=round_name, exact=True).get_by_title(team, exact=True).click()
    view.settle()


def titles(view):
    return {row["team"]: float(row["title"]) for row in view.download_rows("Odds (CSV)")}


def test_a_seed_gives_the_commands_draw_and_files(view, ask, tmp_path):
    view.select("Same region", "as late as their number allows")
    view.fill("Random seed", "18446744073709551615")
    files = ["--csv", tmp_path / "a.csv", "--save-draw", tmp_path / "a.txt", "--picture", tmp_path / "a.svg"]
    expected = ask("knockout", "draw", CUP, "--apart", "region:max", "--seed", 2**64 - 1, *files)
    assert names_in(view, "round of 16") == expected["draw"]
    assert view.download("Draw (CSV)").read_text() == (tmp_path / "a.csv").read_text()
    assert view.download("Draw (text)").read_text() == (tmp_path / "a.txt").read_text()


def test_other_entries_get_a_fresh_seed_and_their_ratings_may_come_apart(view, ask):
    view.open(SLAM)
    view.fill("Pots", "tennis")
    seed = view.field("Random seed").input_value()
    assert seed != "2026"
    assert names_in(view, "round of 128") == ask("knockout", "draw", SLAM, "--pots", "tennis", "--seed", seed)["draw"]
    expect(view.root.get_by_text("To see the odds")).to_be_visible()

    view.open(ROOT / "examples/slam-ratings.csv", "Ratings")
    view.alert.get_by_role("button", name="“Rating of newcomers").first.click()
    view.page.keyboard.type("lowest")
    view.settle()
    flags = ["--entries", SLAM, "--default-rating", "lowest", "--draw", view.download("Draw (text)"), "--samples", 1]
    expected = ask("knockout", "odds", "examples/slam-ratings.csv", *flags)["teams"]
    assert titles(view) == pytest.approx({team["team"]: team["title"] for team in expected}, abs=1e-12)


def test_winners_move_the_odds_and_a_changed_one_clears_later_rounds(view, ask, tmp_path):
    first, second = names_in(view, "round of 16")[2:4]
    pick(view, "round of 16", first)
    pick(view, "quarter-final", first)
    view.reload()
    assert names_in(view, "semi-final") == [first, None, None, None]

    (tmp_path / "played.csv").write_text(f"winner,loser\n{first},{second}\n{first},Falcons\n")
    flags = ["--draw", view.download("Draw (text)"), "--played", tmp_path / "played.csv", "--samples", 1]
    expected = {team["team"]: team["title"] for team in ask("knockout", "odds", CUP, *flags)["teams"]}
    assert titles(view) == pytest.approx(expected, abs=1e-12)
    assert view.table()["Falcons"][0] == "0%"

    pick(view, "round of 16", second)
    assert names_in(view, "quarter-final")[:2] == ["Falcons", second]
    assert names_in(view, "semi-final") == [None] * 4
    view.click("Undo a result")
    assert names_in(view, "semi-final")[0] == first
    pick(view, "round of 16", first)
    assert names_in(view, "quarter-final")[:2] == ["Falcons", None]


def test_a_new_draw_can_be_taken_back(view):
    drawn = names_in(view, "round of 16")
    pick(view, "round of 16", drawn[2])
    view.click("New draw")
    view.click("New draw")
    view.reload()
    assert view.field("Random seed").input_value() != "2026"
    view.click("Go back")
    view.click("Go back")
    assert names_in(view, "quarter-final")[1] == drawn[2]


def test_results_outlast_a_corrected_rating_and_a_withdrawal_can_be_taken_back(view):
    entries = "name,rating\nAsh,1500\nBeech,1500\nCedar,1500\nElm,1500\n"
    view.fill("Entries, as text", CUP.read_text()[:-1])
    view.fill("Entries, as text", entries)
    winner = names_in(view, "semi-final")[0]
    view.root.get_by_title(winner, exact=True).dblclick()
    view.fill("Entries, as text", entries.replace("Elm,1500", "Elm,1600"))
    assert names_in(view, "final") == [winner, None]

    view.fill("Entries, as text", entries.replace("Elm,1500\n", ""))
    expect(view.alert).to_contain_text("no longer fit")
    view.click("Go back")
    assert names_in(view, "final") == [winner, None]
    expect(view.alert).to_have_count(0)


def test_a_tab_takes_up_what_was_done_in_another(view, tmp_path):
    tab = view.page.context.new_page()
    tab.goto(view.page.url)
    other = View(tab, "draw", tmp_path)
    other.fill("Entries, as text", "Ash\nBeech\nCedar\n")
    other.reload()
    view.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(view.field("Random seed")).to_have_value(other.field("Random seed").input_value())
    view.settle()
    assert names_in(view, "semi-final") == names_in(other, "semi-final")


def test_rules_that_no_draw_obeys_get_their_reason(view):
    view.select("Same region", "not in the first three rounds")
    expect(view.alert).to_contain_text("“Keep apart: Same region, as late as their number allows”")
    expect(view.root.locator(".bracket")).to_have_count(0)


def test_a_large_draw_is_shown_in_sections(view, ask, tmp_path):
    (tmp_path / "many.txt").write_text("".join(f"Team {number}\n" for number in range(300)))
    view.open(tmp_path / "many.txt")
    view.fill("Random seed", "5")
    view.select("Part of the bracket", "Section 3 of 8")
    assert (
        names_in(view, "round of 512") == ask("knockout", "draw", tmp_path / "many.txt", "--seed", 5)["draw"][128:192]
    )
