"""The page's questions about a knockout, against the command."""

import subprocess

import pytest
from conftest import ROOT
from playwright.sync_api import expect

LEAGUE = ROOT / "examples/league.csv"


@pytest.fixture
def view(open_view):
    return open_view("knockout")


def ratings(teams):
    return "team,rating\n" + "".join(f"Team {number},{1500 + 7 * number}\n" for number in range(teams))


def titles(answer):
    return {team["team"]: team["title"] for team in answer["teams"]}


@pytest.mark.parametrize(
    "name", ["examples/league.csv", "benchmarks/hard/condorcet-64.txt", "tests/cases/results.xlsx"]
)
def test_verdicts_are_the_commands_and_verify(view, ask, name):
    view.open(ROOT / name)
    verdicts = {team["team"]: team["verdict"] for team in ask("knockout", "winners", name)["teams"]}
    assert {team: cells[1] for team, cells in view.table().items()} == verdicts
    assert {row["team"]: row["can win"] for row in view.download_rows("Table (CSV)")} == verdicts
    assert ask("verify", "--strict", name, view.download("Certificate (JSON)"))["accepted"]


def test_a_team_that_cannot_win_leads_to_its_fewest_upsets(view, ask):
    view.click("Ravens")
    expect(view.root.locator(".card")).to_contain_text("Ravens beats only 2 opponents")
    view.click("What would it take?")
    assert "What it would take for Ravens to win" in view.download("Bracket (SVG)").read_text()
    upsets = {team["team"]: str(team["upsets"]) for team in ask("knockout", "upsets", LEAGUE)["teams"]}
    assert {team: cells[0] for team, cells in view.table().items()} == upsets
    assert {row["team"]: row["upsets"] for row in view.download_rows("Table (CSV)")} == upsets
    assert ask("verify", view.download("Results"), view.download("Certificate (JSON)"))["accepted"]


def test_the_field_and_its_rules_reach_the_certificate_and_outlast_a_reload(view, ask):
    view.fill("Best teams only", "8")
    view.fill("Seeds", "Falcons\nbadgers")
    view.fill("Pots", "fixed")
    view.select("Level or never met", "Either may win")
    view.reload()
    flags = ["--top", 8, "--seeds", "Falcons,Badgers", "--pots", "fixed", "--undecided", "either"]
    assert ask("verify", "--strict", LEAGUE, view.download("Certificate (JSON)"), *flags)["accepted"]


def test_an_error_leads_to_the_field_that_mends_it(view):
    view.fill("Results, as text", "u,v,w,x\nAsh,Beech,1,2\nBeech,Cedar,3,0\n")
    assert "--" not in view.alert.inner_text()
    view.alert.get_by_role("button", name="“Columns").click()
    view.page.keyboard.type("u, v, w, x")
    expect(view.root.locator(".reading")).to_contain_text('teams from "u" and "v"')
    expect(view.headline).to_have_text("1 of the 3 teams can win.")

    view.fill("Best teams only", "many")
    expect(view.alert).to_have_text('“Best teams only”: expected a whole number, found "many".')


@pytest.mark.parametrize(("teams", "seeds"), [(12, ""), (18, ""), (18, "Team 17,Team 16,Team 15")])
def test_exact_odds_are_the_commands(view, ask, tmp_path, teams, seeds):
    (tmp_path / "r.csv").write_text(ratings(teams))
    view.open(tmp_path / "r.csv")
    view.fill("Seeds", seeds)
    view.choose("Odds")
    if view.button("Compute them").is_visible():
        view.click("Compute them")
    expected = titles(ask("knockout", "odds", tmp_path / "r.csv", *(["--seeds", seeds] if seeds else [])))
    rows = view.download_rows("Table (CSV)")
    # The terms of the sum nearly cancel, and the page rounds each multiply-add twice.
    assert {row["team"]: float(row["title"]) for row in rows} == pytest.approx(expected, abs=1e-10)


def test_a_long_sum_is_offered_after_the_estimate_and_can_be_stopped(view, ask, tmp_path):
    (tmp_path / "r.csv").write_text(ratings(32))
    view.open(tmp_path / "r.csv")
    view.choose("Odds")
    estimate = ask("knockout", "odds", tmp_path / "r.csv", "--samples", 100_000)
    assert titles(view.download_json("Odds (JSON)")) == pytest.approx(titles(estimate), abs=1e-12)

    view.button("Compute them").click()
    expect(view.root.locator(".activity")).to_contain_text("adding up")
    view.click("Stop")
    view.click("Back to the estimate")
    expect(view.headline).to_contain_text("Estimated title chances")


def test_stop_keeps_the_verdicts_so_far_while_other_views_work(view, command, ask, tmp_path):
    path = tmp_path / "hard.txt"
    subprocess.run([command, "generate", "local", "512", "12", "--seed", "2", "--output", path], check=True)
    view.open(path, settle=False)
    expect(view.root.locator(".activity")).to_contain_text("of 512 teams settled")
    view.page.get_by_role("link", name="Geography").click()
    expect(view.page.get_by_text("The placer can win")).to_be_visible()
    view.page.get_by_role("link", name="Knockout").click()
    view.click("Stop")
    expect(view.headline).to_contain_text("At least")
    partial = view.download_json("Certificate (JSON)")
    assert 0 < partial["unknown_count"] < 512
