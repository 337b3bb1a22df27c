"""General graphs beside LEMON and petgraph, and bipartite ones beside igraph and SciPy."""

import sys
from pathlib import Path
from statistics import geometric_mean

from .harness import (
    PEER,
    answer,
    figure,
    header,
    instance,
    matching_facts,
    measured,
    peer_seconds,
    row,
    solve_seconds,
    typical,
)

GENERAL = ["gnm-1000000-3", "gnm-1000000-5", "triangular-1000-0.1", "triangular-1000-0.3", "geometric-1000000-6"]
PETGRAPH = "target/release/petgraph-peer"
LONG_CAP, SHORT_CAP = 120, 10


def read_seconds(path: Path, threads: int) -> float:
    return typical(lambda: answer("matching", path, "--summary", "--threads", threads)["seconds"]["read"])


def general() -> None:
    header("Seconds", "LEMON `run`", "LEMON sparse", "petgraph", "matchplay", "Better LEMON ÷ matchplay")
    ratios = []
    for name in GENERAL:
        path = instance(f"{name}-1")
        facts = matching_facts(path)
        lemon = [peer_seconds([PEER, mode, path], facts, LONG_CAP) for mode in ("lemon", "lemon-sparse")]
        petgraph = peer_seconds([PETGRAPH, path], facts, SHORT_CAP)
        ours = solve_seconds("matching", path)
        ratios.append(min(time or LONG_CAP for time in lemon) / ours)
        peers = [*(figure(time, LONG_CAP) for time in lemon), figure(petgraph, SHORT_CAP)]
        row([path.name, *peers, figure(ours), figure(ratios[-1])])
    print(f"\nGeometric mean: {figure(geometric_mean(ratios))}× LEMON.")


def bipartite() -> None:
    header("Seconds", "igraph", "SciPy", "petgraph", "matchplay", "igraph ÷ matchplay")
    for degree in (3, 5):
        path = instance(f"bipartite-1000000-{degree}-1")
        facts, script = matching_facts(path), [sys.executable, "benchmarks/peers/bipartite.py"]
        igraph = peer_seconds([*script, "igraph", path], facts, LONG_CAP)
        others = [
            figure(peer_seconds([*peer, path], facts, SHORT_CAP), SHORT_CAP)
            for peer in ([*script, "scipy"], [PETGRAPH])
        ]
        ours = solve_seconds("matching", path)
        row([path.name, figure(igraph, LONG_CAP), *others, figure(ours), figure((igraph or LONG_CAP) / ours)])


def growth() -> None:
    header("Seconds by vertices", "10⁵", "10⁶", "10⁷", "10⁶ ÷ 10⁵", "10⁷ ÷ 10⁶")
    for family in ("ladder", "path", "blossoms"):
        names = [f"ladder-{10**k // 6}" if family == "ladder" else f"{family}-{10**k + 1}-1" for k in (5, 6, 7)]
        small, medium, large = (solve_seconds("matching", instance(name)) for name in names)
        row([family, *map(figure, (small, medium, large, medium / small, large / medium))])


def reading() -> None:
    dimacs = instance("gnm-1000000-5-1")
    edges = [line.split()[1:] for line in dimacs.read_text().splitlines()[1:]]
    numbered = dimacs.with_name(f"{dimacs.name}-edges")
    numbered.write_text("# Undirected graph\n" + "".join(f"{a} {b}\n" for a, b in edges))
    named = dimacs.with_name(f"{dimacs.name}-named")
    named.write_text("# Undirected graph\nfrom,to\n" + "".join(f"user{a},user{b}\n" for a, b in edges))
    header("gnm-1000000-5-1", "Seconds to read and build, 1 thread", "2 threads", "Peak bytes an edge")
    for name, path in (("DIMACS", dimacs), ("Edge list", numbered), ("CSV with names", named)):
        _, peak = measured("matching", path, "--summary")
        row([name, figure(read_seconds(path, 1)), figure(read_seconds(path, 2)), figure(peak / len(edges))])


def main() -> None:
    general()
    bipartite()
    growth()
    reading()
