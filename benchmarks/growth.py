"""Each command with its default flags, at a usual size and at ten times that: time, memory, and how soon it stops."""

import json
import random
import signal
import subprocess
import time
from functools import partial
from math import isqrt
from pathlib import Path

from .harness import TOOL, WORK, figure, header, instance, output, row, typical, wall

SAVED, MEMORY = WORK / "answer", WORK / "memory"
# Ctrl-C is pressed at these shares of a command's time, so that it falls in reading, in solving and in writing.
MOMENTS = (0.1, 0.3, 0.5, 0.7, 0.9)
# Before this, the signal may find the shell or the loader, and not yet the command.
START_SECONDS = 0.02
STOPPED = 3


def written(name: str, lines: list[str]) -> Path:
    path = WORK / name
    path.write_text("\n".join(lines) + "\n")
    return path


def board_commands(scale: int) -> dict[str, str]:
    """Shell lines for 10⁶ · scale cells."""
    side = isqrt(10**6 * scale)
    board, ground = instance(f"board-{side}-0.2-1"), instance(f"open-{side | 1}")
    # A fifth of the open board, row by row in a zigzag.
    zigzag = (f"{r},{c}" for r in range(1, side // 5) for c in range(1, (side | 1) + 1)[:: 1 if r % 2 else -1])
    moves = written(f"moves-{scale}.txt", list(zigzag))
    return {
        "`generate board`": f"generate board {side} 0.2",
        "`geography solve --certificate`, board": f"geography solve {board} --certificate",
        "`verify` of that board": f"verify {board} {SAVED}",
        "`geography solve --picture`, PNG": f"geography solve {board} --picture {WORK}/board.png",
        "`judge solve jsoi2009`": f"judge solve jsoi2009 < {board}",
        "`judge check` of that": f"judge check jsoi2009 {board} {SAVED} {SAVED}",
        "`geography explain`": f"geography explain {ground} --at 1,1 --json",
        "`geography hint`": f"geography hint {ground} --moves {moves}",
        "`geography review`": f"geography review {ground} --moves {moves}",
        "`matching --structure`, board": f"matching {board} --structure --json",
    }


def graph_commands(scale: int) -> dict[str, str]:
    """Shell lines for 3·10⁵ · scale vertices."""
    vertices = 300_000 * scale
    graph, matrix = instance(f"gnm-{vertices}-3-1"), instance(f"bipartite-{vertices // 2}-3-1")
    edges = [line.split()[1:] for line in graph.read_text().splitlines()[1:]]
    named = written(f"named-{scale}.csv", ["from,to", *(f"v{a},v{b}" for a, b in edges)])
    nodes = (f'<node id="v{vertex}"/>' for vertex in range(1, vertices + 1))
    links = (f'<edge source="v{a}" target="v{b}"/>' for a, b in edges)
    graphml = written(
        f"named-{scale}.graphml", ['<graphml><graph edgedefault="undirected">', *nodes, *links, "</graph></graphml>"]
    )
    return {
        "`matching --certificate`, graph": f"matching {graph} --certificate",
        "`verify` of that graph": f"verify {graph} {SAVED}",
        "`matching`, named vertices": f"matching {named} --json",
        "`matching`, GraphML": f"matching {graphml} --json",
        "`matching --structure`, graph": f"matching {graph} --structure --json",
        "`dmperm`": f"dmperm {matrix} --json",
        "`dmperm --links`, named network": f"dmperm {named} --links --json",
    }


def knockout_commands(scale: int) -> dict[str, str]:
    """Shell lines for 10⁵ · scale matches or 400 · scale teams. `pairings` and `upsets` get fewer teams."""
    teams, dice = 400 * scale, random.Random(1)
    games = (f"T{a},T{b}" for a, b in (sorted(dice.sample(range(200), 2)) for _ in range(10**5 * scale)))
    matches = written(f"matches-{scale}.csv", ["winner,loser", *games])
    rated = [f"T{team},{2000 - team / scale}" for team in range(teams)]
    ratings = written(f"ratings-{scale}.csv", ["team,elo", *rated])
    entrants = [f"T{team},{team + 1 if team < 32 else ''},C{team % (teams // 40)}" for team in range(teams)]
    entries = written(f"entries-{scale}.csv", ["team,seed,club", *entrants])
    fewer_entries = written(f"fewer-entries-{scale}.csv", ["team,seed,club", *entrants[: teams // 4]])
    draw = WORK / f"draw-{scale}.txt"
    places = json.loads(output([TOOL, "knockout", "draw", entries, "--seed", 1, "--save-draw", draw, "--json"]))["draw"]
    first_round = (f"{a},{b}" for a, b in zip(places[::2], places[1::2], strict=True) if a and b)
    played = written(f"played-{scale}.csv", ["winner,loser", *first_round])
    table, small_table = instance(f"condorcet-{teams}-0.3-1"), instance(f"condorcet-{teams // 10}-0.3-1")
    rules = "--pots tennis --apart club"
    return {
        "`knockout odds`, match list": f"knockout odds {matches}",
        "`knockout fix` †": f"knockout fix {ratings} --for T0",
        "`knockout odds` †": f"knockout odds {ratings}",
        "`knockout odds --draw` †": f"knockout odds {ratings} --draw {draw}",
        "`knockout odds --played --report` †": (
            f"knockout odds {ratings} --draw {draw} --played {played} --report {WORK}/odds.html"
        ),
        "`knockout best` †": f"knockout best {ratings} --for T9",
        "`knockout count` †": f"knockout count {table}",
        "`knockout winners --certificate` †": f"knockout winners {table} --certificate",
        "`verify` of those †": f"verify {table} {SAVED}",
        "`knockout winners --report` †": f"knockout winners {table} --report {WORK}/winners.html",
        "`knockout upsets`, from 40 teams †": f"knockout upsets {small_table}",
        "`knockout upsets --draw` †": f"knockout upsets {ratings} --draw {draw}",
        "`knockout draw --picture`, SVG": f"knockout draw {entries} --seed 1 --picture {WORK}/draw.svg",
        "`knockout draw --pots --apart`": f"knockout draw {entries} {rules} --seed 1",
        "`knockout pairings --pots --apart`, from 100 teams †": f"knockout pairings {fewer_entries} {rules}",
    }


def measure(line: str) -> tuple[float, float]:
    """Seconds and peak MiB. The output is kept for a check that follows."""
    script = f"/usr/bin/time -f%M -o {MEMORY} {TOOL} {line} > {SAVED}.new 2> {WORK}/notes"
    seconds = typical(partial(wall, partial(subprocess.run, script, shell=True, check=True)))
    return seconds, int(MEMORY.read_text()) / 1024


def seconds_to_stop(line: str, after: float) -> float:
    """From Ctrl-C to the end of the process. It is 0 if that had ended by itself."""
    with subprocess.Popen(f"exec {TOOL} {line} > /dev/null 2>&1", shell=True) as process:
        time.sleep(max(after, START_SECONDS))
        process.send_signal(signal.SIGINT)
        seconds = wall(process.wait)
    if process.returncode not in (0, STOPPED):
        raise SystemExit(f"exit status {process.returncode} after Ctrl-C in {line}")
    return seconds if process.returncode == STOPPED else 0


def measure_all(scale: int, with_stops: bool) -> dict[str, tuple[float, float, float]]:
    found = {}
    for name, line in (board_commands(scale) | graph_commands(scale) | knockout_commands(scale)).items():
        seconds, memory = measure(line)
        stop = max(seconds_to_stop(line, share * seconds) for share in MOMENTS) if with_stops else 0
        Path(f"{SAVED}.new").replace(SAVED)
        found[name] = (seconds, memory, stop)
    return found


def main() -> None:
    usual, large = measure_all(1, with_stops=False), measure_all(10, with_stops=True)
    header("Command", "Seconds", "At 10×", "Ratio", "Peak MiB", "At 10×", "Ratio", "Longest stop")
    for name, (seconds, memory, _) in usual.items():
        large_seconds, large_memory, stop = large[name]
        times = (seconds, large_seconds, large_seconds / seconds)
        sizes = (memory, large_memory, large_memory / memory)
        row([name, *map(figure, (*times, *sizes)), f"{stop:.2f}"])
