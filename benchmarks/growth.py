"""Time and memory of each command, whole process, at a usual size and at ten times that."""

import random
import subprocess
from functools import partial
from math import isqrt
from pathlib import Path

from .harness import TOOL, WORK, figure, header, instance, row, typical, wall

SAVED, MEMORY = WORK / "answer", WORK / "memory"


def written(name: str, lines: list[str]) -> Path:
    path = WORK / name
    path.write_text("\n".join(lines) + "\n")
    return path


def commands(scale: int) -> dict[str, str]:
    """Shell lines for 10⁶ · scale cells, 3·10⁵ · scale vertices, 10⁵ · scale matches or 400 · scale teams."""
    side, vertices, teams, dice = isqrt(10**6 * scale), 300_000 * scale, 400 * scale, random.Random(1)
    board, graph = instance(f"board-{side}-0.2-1"), instance(f"gnm-{vertices}-3-1")
    matrix, ground = instance(f"bipartite-{vertices // 2}-3-1"), instance(f"open-{side | 1}")
    # A fifth of the open board, row by row in a zigzag.
    zigzag = (f"{r},{c}" for r in range(1, side // 5) for c in range(1, (side | 1) + 1)[:: 1 if r % 2 else -1])
    moves = written("moves.txt", list(zigzag))
    named = written(
        "named.csv", ["from,to", *(f"v{a},v{b}" for _, a, b in map(str.split, graph.read_text().splitlines()[1:]))]
    )
    games = (f"T{a},T{b}" for a, b in (sorted(dice.sample(range(200), 2)) for _ in range(10**5 * scale)))
    matches = written("matches.csv", ["winner,loser", *games])
    ratings = written("ratings.csv", ["team,elo", *(f"T{team},{2000 - team / scale}" for team in range(teams))])
    table, draw = instance(f"condorcet-{teams}-0.3-1"), WORK / "draw.txt"
    return {
        "`generate board`": f"generate board {side} 0.2",
        "`geography solve --certificate`, board": f"geography solve {board} --certificate",
        "`verify` of that board": f"verify {board} {SAVED}",
        "`geography solve --picture`, PNG": f"geography solve {board} --picture {WORK}/board.png",
        "`judge solve jsoi2009`": f"judge solve jsoi2009 < {board}",
        "`geography hint`": f"geography hint {ground} --moves {moves}",
        "`geography review`": f"geography review {ground} --moves {moves}",
        "`matching --certificate`, graph": f"matching {graph} --certificate",
        "`verify` of that graph": f"verify {graph} {SAVED}",
        "`matching`, named vertices": f"matching {named} --json",
        "`dmperm`": f"dmperm {matrix} --json",
        "`knockout odds`, match list": f"knockout odds {matches} --samples 1000",
        "`knockout fix` †": f"knockout fix {ratings} --for T0 --save-draw {draw}",
        "`knockout odds --draw` †": f"knockout odds {ratings} --draw {draw} --samples 100",
        "`knockout best` †": f"knockout best {ratings} --for T9",
        "`knockout count` †": f"knockout count {table} --samples 10000",
        "`knockout winners --certificate` †": f"knockout winners {table} --certificate",
        "`verify` of those †": f"verify {table} {SAVED}",
    }


def measure(line: str) -> tuple[float, float]:
    """Seconds and peak MiB. The output is kept for a `verify` that follows."""
    script = f"/usr/bin/time -f%M -o {MEMORY} {TOOL} {line} > {SAVED}.new 2> {WORK}/notes"
    seconds = typical(partial(wall, partial(subprocess.run, script, shell=True, check=True)))
    Path(f"{SAVED}.new").replace(SAVED)
    return seconds, int(MEMORY.read_text()) / 1024


def main() -> None:
    usual, large = ({name: measure(line) for name, line in commands(scale).items()} for scale in (1, 10))
    header("Command", "Seconds", "At 10×", "Ratio", "Peak MiB", "At 10×", "Ratio")
    for name in usual:
        pairs = zip(usual[name], large[name], strict=True)
        row([name, *(figure(value) for small, big in pairs for value in (small, big, big / small))])
