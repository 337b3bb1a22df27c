"""The SciPy drop-in beside SciPy, from a CSR array to the result, conversion included."""

import sys
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from matchplay.matching import maximum_bipartite_matching
from scipy import sparse

from .harness import WORK, figure, header, instance, peer_seconds, row, typical, wall

NAMES = ["board-1000-0.1", "board-1000-0.2", "board-1000-0.3", "board-1000-0.4"]
NAMES += ["bipartite-10000-3", "bipartite-100000-3", "bipartite-100000-5", "bipartite-1000000-3"]
CAP = 30


def matrix_of(name: str) -> Any:
    """A board's light cells against its dark ones, or one side of a graph against the other."""
    first, *lines = instance(f"{name}-1").read_text().splitlines()
    if first.startswith("p"):
        side = int(first.split()[2]) // 2
        ends = np.loadtxt(lines, dtype=np.int32, usecols=(1, 2)) - 1
        return sparse.csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1] - side)), shape=(side, side))
    is_open = np.array([[mark == "." for mark in line] for line in lines])
    dark = np.indices(is_open.shape).sum(0) % 2 == 1
    line = sparse.diags_array([1.0, 1.0], offsets=[-1, 1], shape=is_open.shape)
    return sparse.csr_array(sparse.kronsum(line, line))[(is_open & ~dark).ravel()][:, (is_open & dark).ravel()]


def main() -> None:
    header("`maximum_bipartite_matching`, seconds", "SciPy", "matchplay", "Ratio")
    ratios = []
    for name in NAMES:
        matrix, saved = matrix_of(name), WORK / "matrix.npz"
        sparse.save_npz(saved, matrix, compressed=False)
        size = int((maximum_bipartite_matching(matrix) >= 0).sum())
        theirs = peer_seconds([sys.executable, "benchmarks/peers/scipy_matching.py", saved], {"size": size}, CAP + 1)
        ours = typical(partial(wall, partial(maximum_bipartite_matching, matrix)))
        ratios.append(min(theirs or CAP, CAP) / ours)
        row([f"{name}-1", figure(theirs, CAP), figure(ours), figure(ratios[-1])])
    print(f"\nGeometric mean: {figure(geometric_mean(ratios))}× SciPy, counting a run past {CAP} s as {CAP} s.")
