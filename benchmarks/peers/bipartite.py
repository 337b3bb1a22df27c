"""Times igraph or SciPy on a DIMACS file whose first half of the vertices is one side, and prints one JSON object."""

import json
import sys
import time

import igraph
import numpy as np
from scipy.sparse import csgraph, csr_array


def main(peer: str, path: str) -> None:
    with open(path) as file:
        side = int(file.readline().split()[2]) // 2
        edges = np.loadtxt(file, dtype=np.int32, usecols=(1, 2)) - 1
    if peer == "igraph":
        graph, types = igraph.Graph(n=2 * side, edges=edges), [False] * side + [True] * side
        start = time.perf_counter()
        # The C routine alone: the public wrapper adds a check of the result in Python.
        mates = igraph.GraphBase._maximum_bipartite_matching(graph, types)
        seconds, size = time.perf_counter() - start, sum(mate >= 0 for mate in mates) // 2
    else:
        matrix = csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1] - side)), shape=(side, side))
        start = time.perf_counter()
        mates = csgraph.maximum_bipartite_matching(matrix)
        seconds, size = time.perf_counter() - start, int((mates >= 0).sum())
    print(json.dumps({"seconds": seconds, "size": size}))


if __name__ == "__main__":
    main(*sys.argv[1:])
