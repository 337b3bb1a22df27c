"""Boards, beside LEMON's MaxMatching and SuiteSparse's btf_maxtrans."""

from statistics import geometric_mean

from .harness import PEER, figure, header, instance, matching_facts, measured, peer_seconds, row, solve_seconds

RANDOM = [f"board-2000-{blocked}-1" for blocked in (0.02, 0.05, 0.1, 0.2, 0.3, 0.4)]
LEMON_CAP, BTF_CAP = 120, 10


def main() -> None:
    header("Seconds", "LEMON", "`btf_maxtrans`", "1 thread", "2 threads", "LEMON ÷ 2 threads")
    ratios = {}
    for name in [*RANDOM, "maze-2001-1", "rooms-1500-1", "open-2001"]:
        path = instance(name)
        facts = matching_facts(path)
        lemon = peer_seconds([PEER, "lemon", path], facts, LEMON_CAP)
        btf = peer_seconds([PEER, "btf", path], facts, BTF_CAP)
        one, two = (solve_seconds("geography", "solve", path, threads=threads) for threads in (1, 2))
        ratios[name] = (lemon or LEMON_CAP) / two
        row([name, figure(lemon, LEMON_CAP), figure(btf, BTF_CAP), figure(one), figure(two), figure(ratios[name])])
    print(f"\nGeometric mean over the random boards: {figure(geometric_mean(ratios[name] for name in RANDOM))}× LEMON.")

    header("Growth, 2 threads", "Seconds", "÷ the row above", "Peak bytes a cell")
    before = None
    for side in (3162, 10000):
        path = instance(f"board-{side}-0.1-1")
        _, peak = measured("geography", "solve", path, "--summary")
        seconds = solve_seconds("geography", "solve", path)
        row([path.name, figure(seconds), figure(seconds / before) if before else "", figure(peak / side**2)])
        before = seconds
