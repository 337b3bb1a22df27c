"""Exact counts beside the plain evaluation of the sign sum, and exact odds on a case whose answer is known."""

import json
import math

from .harness import WORK, agree, answer, figure, header, instance, measured, output, row, solve_seconds

SAMPLES = 10**7


def full_count() -> None:
    path = instance("local-32-2-1")
    plain = json.loads(output([WORK / "sign_sum", path]))["seconds"]
    found, peak = measured("knockout", "count", path)
    counts = [int(team["brackets"]) for team in found["teams"]]
    agree(sum(counts), math.factorial(32) // 2**31, "the total")
    verdicts = answer("knockout", "winners", path)["teams"]
    agree([count > 0 for count in counts], [team["verdict"] == "yes" for team in verdicts], "who can win")
    sampled = answer("knockout", "count", path, "--samples", SAMPLES)["teams"]
    for exact, estimate in zip(found["teams"], sampled, strict=True):
        spread = math.sqrt(exact["share"] * (1 - exact["share"]) / SAMPLES)
        agree(abs(estimate["share"] - exact["share"]) < 5 * spread + 3 / SAMPLES, True, f"team {exact['team']}'s share")
    seconds = found["seconds"]["solve"]
    header("`count`, seconds", "Plain `f64`, 1 core", "matchplay", "Ratio", "Peak MiB")
    row([path.name, *map(figure, (plain, seconds, plain / seconds, peak / 2**20))])


def growth() -> None:
    header("`count`, teams", "Seconds", "ns for each of (byes + 1) · 2^teams")
    for teams in (16, 20, 24, 28):
        seconds = solve_seconds("knockout", "count", instance(f"local-{teams}-2-1"))
        row([teams, figure(seconds), figure(seconds * 1e9 / ((-teams % 16 + 1) * 2**teams))])


def equal_odds() -> None:
    equal = WORK / "equal-32.csv"
    equal.write_text("team,elo\n" + "".join(f"T{team},1500\n" for team in range(32)))
    found = answer("knockout", "odds", equal, "--threads", 2)
    error = max(abs(team["title"] - 1 / 32) for team in found["teams"])
    header("`odds`", "Seconds", "Largest error")
    row(["32 equal teams", figure(found["seconds"]["solve"]), f"{error:.1e}"])


def main() -> None:
    full_count()
    growth()
    equal_odds()
