"""Each drop-in beside its original, from 8 vertices up, and many small graphs in one call. Conversions are included."""

import math
import timeit
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import networkx as nx
import numpy as np
from matchplay import matching
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from .harness import agree, figure, header, row, wall

Call = Callable[[], Any]

ROWS = [8, 100, 1000, 10_000]
VERTICES = [8, 32, 100, 300]
SEED = 1
MEAN_DEGREE = 3
GRAPHS_A_CALL = 2000
# NetworkX takes too long for all of them.
GRAPHS_FOR_NETWORKX = 10
# A turn is long enough for the clock, and short enough that some turns pass without an interruption.
SECONDS_A_TURN = 0.0005
SECONDS_A_CELL = 0.3
FEWEST_TURNS = 3


def least_seconds(*calls: Call) -> list[float]:
    """The least time of each call. They take turns, so a busy machine slows them alike."""
    repeats = [math.ceil(SECONDS_A_TURN / wall(call)) for call in calls]
    least = [math.inf] * len(calls)
    turns = 0
    spent = 0.0
    while turns < FEWEST_TURNS or spent < SECONDS_A_CELL:
        for index, call in enumerate(calls):
            seconds = timeit.timeit(call, number=repeats[index])
            least[index] = min(least[index], seconds / repeats[index])
            spent += seconds
        turns += 1
    return least


@dataclass(frozen=True)
class Times:
    theirs: float
    ours: float

    def ratio(self) -> float:
        return self.theirs / self.ours


def compared(theirs: Call, ours: Call, fact: Callable[[Any], object], what: str) -> Times:
    """The two answers must agree on the `fact`."""
    agree(fact(theirs()), fact(ours()), what)
    return Times(*least_seconds(theirs, ours))


def worst_of(families: Iterable[Times]) -> str:
    """Both times in microseconds, and their ratio, for the family on which that is least."""
    worst = min(families, key=Times.ratio)
    return f"{figure(worst.theirs * 1e6)} ÷ {figure(worst.ours * 1e6)} = {figure(worst.ratio())}"


def random_matrix(rows: int, columns: int, entries_a_row: int) -> Any:
    rng = np.random.default_rng(SEED)
    count = rows * entries_a_row
    places = (rng.integers(0, rows, count, np.int32), rng.integers(0, columns, count, np.int32))
    return sparse.csr_array((np.ones(count), places), shape=(rows, columns))


def band(rows: int) -> Any:
    return sparse.diags_array([1.0, 1.0, 1.0], offsets=[-1, 0, 1], shape=(rows, rows), format="csr")


def shuffled(matrix: Any) -> Any:
    rng = np.random.default_rng(SEED)
    return matrix[rng.permutation(matrix.shape[0])][:, rng.permutation(matrix.shape[1])].sorted_indices()


def triangle(rows: int) -> Any:
    return sparse.csr_array(sparse.triu(random_matrix(rows, rows, 10)) + sparse.eye_array(rows))


MATRICES: dict[str, Callable[[int], Any]] = {
    "1 entry a row": lambda rows: random_matrix(rows, rows, 1),
    "3 a row": lambda rows: random_matrix(rows, rows, 3),
    "3 a row, CSC": lambda rows: random_matrix(rows, rows, 3).tocsc(),
    "3 a row, COO": lambda rows: random_matrix(rows, rows, 3).tocoo(),
    "3 a row, wide": lambda rows: random_matrix(rows, 2 * rows, 3),
    "3 a row, tall": lambda rows: random_matrix(rows, rows // 2, 3),
    "10 a row": lambda rows: random_matrix(rows, rows, 10),
    "dense": lambda rows: random_matrix(rows, rows, min(rows, 500)),
    "tridiagonal": band,
    "tridiagonal, shuffled": lambda rows: shuffled(band(rows)),
    "triangular, shuffled": lambda rows: shuffled(triangle(rows)),
}


def count_matched(mates: NDArray[np.int32]) -> int:
    return int(np.count_nonzero(mates >= 0))


def compare_with_scipy(name: str, family: str, rows: int) -> Times:
    matrix = MATRICES[family](rows)
    theirs, ours = (partial(getattr(module, name), matrix) for module in (csgraph, matching))
    fact = int if name == "structural_rank" else count_matched
    return compared(theirs, ours, fact, f"{name}, {family}, {rows} rows")


def scipy_table() -> None:
    header(f"Microseconds, SciPy ÷ matchplay, worst of {len(MATRICES)} families", *(f"{rows:,} rows" for rows in ROWS))
    for name in ("maximum_bipartite_matching", "structural_rank"):
        cells = [worst_of(compare_with_scipy(name, family, rows) for family in MATRICES) for rows in ROWS]
        row([f"`{name}`", *cells])


def connected_bipartite(vertices: int, edges: int) -> Any:
    """A random tree between the even and the odd numbers, with up to `edges` more."""
    rng = np.random.default_rng(SEED)
    graph = nx.empty_graph(vertices)
    graph.add_edges_from((vertex, int(rng.choice(range(vertex - 1, -1, -2)))) for vertex in range(1, vertices))
    graph.add_edges_from((2 * a, 2 * b + 1) for a, b in rng.integers(0, vertices // 2, (edges, 2)).tolist())
    return graph


def with_odd_cycles(graph: Any) -> Any:
    """The graph with edges within its even side, all edges weighing the same."""
    graph.add_edges_from((vertex, vertex + 2) for vertex in range(0, len(graph) - 2, 4))
    nx.set_edge_attributes(graph, 2.5, "weight")
    return graph


GRAPHS: dict[str, Callable[[int], Any]] = {
    "path": nx.path_graph,
    "star": lambda vertices: nx.Graph((0, leaf) for leaf in range(1, 2 * vertices - 2, 2)),
    "sparse": lambda vertices: connected_bipartite(vertices, vertices // 2),
    "dense": lambda vertices: connected_bipartite(vertices, vertices * min(vertices // 4, 10)),
}


@dataclass(frozen=True)
class DropIn:
    name: str
    original: Callable[..., Any]
    arguments: Callable[[Any], tuple[Any, ...]]
    """For a connected graph whose sides are the even and the odd numbers."""
    variant: str = ""
    fact: Callable[[Any], object] = len


def evens(graph: Any) -> list[int]:
    return [node for node in graph if node % 2 == 0]


DROP_INS = [
    DropIn("hopcroft_karp_matching", nx.bipartite.hopcroft_karp_matching, lambda graph: (graph,)),
    DropIn(
        "hopcroft_karp_matching",
        nx.bipartite.hopcroft_karp_matching,
        lambda graph: (graph, evens(graph)),
        ", top given",
    ),
    DropIn(
        "to_vertex_cover",
        nx.bipartite.to_vertex_cover,
        lambda graph: (graph, matching.maximum_matching(graph), evens(graph)),
        fact=set,
    ),
    DropIn("max_weight_matching", nx.max_weight_matching, lambda graph: (with_odd_cycles(graph),)),
    DropIn("min_edge_cover", nx.min_edge_cover, lambda graph: (with_odd_cycles(graph),)),
]


def compare_with_networkx(drop_in: DropIn, family: str, vertices: int) -> Times:
    arguments = drop_in.arguments(GRAPHS[family](vertices))
    theirs = partial(drop_in.original, *arguments)
    ours = partial(getattr(matching, drop_in.name), *arguments)
    return compared(theirs, ours, drop_in.fact, f"{drop_in.name}, {family}, {vertices} vertices")


def networkx_table() -> None:
    columns = (f"{vertices:,} vertices" for vertices in VERTICES)
    header(f"Microseconds, NetworkX ÷ matchplay, worst of {len(GRAPHS)}", *columns)
    for drop_in in DROP_INS:
        cells = [worst_of(compare_with_networkx(drop_in, family, size) for family in GRAPHS) for size in VERTICES]
        row([f"`{drop_in.name}`{drop_in.variant}", *cells])


def sizes_by_networkx(graphs: Iterable[Any]) -> list[int]:
    return [len(nx.max_weight_matching(graph)) for graph in graphs]


def sizes_one_by_one(graphs: NDArray[np.int64], vertices: int) -> list[int]:
    return [matching.decompose(edges, vertices=vertices).size for edges in graphs]


def many_graphs_table() -> None:
    header("Microseconds a graph", "NetworkX", "`decompose`", "`decompose_many`, 1 thread", "2 threads")
    rng = np.random.default_rng(SEED)
    for vertices in VERTICES:
        graphs = rng.integers(0, vertices, (GRAPHS_A_CALL, MEAN_DEGREE * vertices // 2, 2))
        theirs = partial(sizes_by_networkx, [nx.Graph(edges.tolist()) for edges in graphs[:GRAPHS_FOR_NETWORKX]])
        one_by_one = partial(sizes_one_by_one, graphs, vertices)
        at_once = [partial(matching.decompose_many, graphs, vertices=vertices, threads=count) for count in (1, 2)]

        sizes = one_by_one()
        agree(theirs(), sizes[:GRAPHS_FOR_NETWORKX], f"graphs of {vertices} vertices")
        for call in at_once:
            agree(call().sizes.tolist(), sizes, f"many graphs of {vertices} vertices")
        their_seconds, *our_seconds = least_seconds(theirs, one_by_one, *at_once)
        each = [their_seconds / GRAPHS_FOR_NETWORKX, *(seconds / GRAPHS_A_CALL for seconds in our_seconds)]
        row([f"{vertices:,} vertices", *(figure(seconds * 1e6) for seconds in each)])


def main() -> None:
    scipy_table()
    networkx_table()
    many_graphs_table()
