"""Maximum matchings and their structure, and drop-in replacements for SciPy's and NetworkX's."""

import json
import os
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _graphs, _matrices, _native, _sparse
from ._arena import Arena
from ._errors import InputError, pass_on, refuse_unknown
from ._reading import MatrixOptions, Path, as_json, file_content, paths_among
from ._values import objects

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "BlockForm",
    "Decomposition",
    "decompose",
    "dmperm",
    "maximum_bipartite_matching",
    "maximum_matching",
    "structural_rank",
]


@dataclass(frozen=True, eq=False)
class Decomposition:
    """A maximum matching, and the Gallai-Edmonds sets D (`missable`), A (`barrier`) and C (`rest`)."""

    pairs: NDArray[Any]
    missable: NDArray[Any]
    barrier: NDArray[Any]
    rest: NDArray[Any]
    component: NDArray[np.int64]
    """For each entry of `missable`, the number of its component of D."""
    _arena: Arena = field(repr=False)

    @property
    def size(self) -> int:
        """The number of pairs."""
        return len(self.pairs)

    def certificate(self) -> dict[str, Any]:
        """The command's JSON answer with its proof, for `matchplay.verify`. It solves again, without `start`."""
        return dict(json.loads(self._arena._core.certify_matching()))

    def save_picture(self, path: Path) -> None:
        """Draws a board as .svg or .png, or a graph as .dot. It solves again, without `start`."""
        self._arena._save_picture(path, dominoes=True, regions=True)

    def _repr_png_(self) -> bytes | None:
        return self._arena._thumbnail(detailed=True)


def decompose(
    source: Any,
    *,
    start: Iterable[Sequence[Any]] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Decomposition:
    """Decomposes a board or graph in any form that `Arena` takes, perhaps from the pairs in `start`."""
    arena = Arena(source)
    ends = None if start is None else [arena._number(end) for a, b in start for end in (a, b)]
    pairs, missable, barrier, rest, members, sizes = arena._core.decompose(ends, (threads, time_limit))
    component = np.repeat(np.arange(len(sizes)), sizes)[np.argsort(members)]
    vertices = arena._vertices
    return Decomposition(
        vertices(pairs.reshape(-1, 2)), vertices(missable), vertices(barrier), vertices(rest), component, arena
    )


@dataclass(frozen=True, eq=False)
class BlockForm:
    """`matrix[row_order][:, column_order]` is block upper triangular.

    Each block and part is given as [first row, end row, first column, end column] of that matrix.
    """

    structural_rank: int
    row_order: NDArray[np.int64]
    column_order: NDArray[np.int64]
    blocks: NDArray[np.int64]
    under_determined: NDArray[np.int64]
    well_determined: NDArray[np.int64]
    over_determined: NDArray[np.int64]
    driver_count: int | None
    """For a directed network, or a square array with an entry (u, v) for each arc, the least number of input signals.

    A cycle that no driver reaches must be wired to one of them as well.
    """
    possible_drivers: NDArray[np.int64]
    names: NDArray[np.object_] | None
    """The name of each column, where the input has names. Those of the rows are `row_names`."""
    _recipe: Any = field(repr=False)
    _inputs: tuple[str, ...] = field(default=(), repr=False)
    row_names: NDArray[np.object_] | None = None
    reading: str | None = None
    """How its file was read, in a line."""

    def save_picture(self, path: Path) -> None:
        """Draws the permuted pattern as .svg or .png."""
        _native.write_file(path, _matrix(self._recipe).picture(os.fspath(path)), self._inputs)

    def _repr_png_(self) -> bytes:
        return _matrix(self._recipe).picture("matrix.png")


def _matrix(recipe: Any) -> _native.Matrix:
    return _native.Matrix.read(*recipe) if len(recipe) == 2 else _native.Matrix.from_entries(recipe)


def dmperm(source: Any, *, time_limit: float | None = None, **options: "Unpack[MatrixOptions]") -> BlockForm:
    """The Dulmage-Mendelsohn decomposition of a file, a matrix, or a graph in any form that `Arena` takes.

    A graph stands for its adjacency matrix, with its directions. With `bipartite`, the first ends of its edges are the
    rows, and the second ends the columns.
    """
    refuse_unknown(options, MatrixOptions)
    recipe: Any
    if isinstance(source, str | os.PathLike):
        recipe = (file_content(source), as_json(options))
        matrix = _matrix(recipe)
        row_names, names = map(objects, listed) if (listed := matrix.names()) else (None, None)
        is_network = True
    else:
        found = _matrices.convert(source, options)
        recipe, row_names, names, is_network = found.entries, found.rows, found.columns, found.is_network
        matrix = _matrix(recipe)
    pass_on(matrix.notes())
    rank, needed, (row_order, column_order, blocks, parts, drivers) = matrix.dmperm((None, time_limit))
    under, well, over = parts.reshape(3, 4)
    return BlockForm(
        structural_rank=rank,
        row_order=row_order,
        column_order=column_order,
        blocks=blocks.reshape(-1, 4),
        under_determined=under,
        well_determined=well,
        over_determined=over,
        driver_count=needed if is_network else None,
        possible_drivers=drivers if is_network else drivers[:0],
        names=names,
        _recipe=recipe,
        _inputs=paths_among(source),
        row_names=row_names,
        reading=matrix.reading(),
    )


def maximum_bipartite_matching(graph: Any, perm_type: str = "row") -> NDArray[np.int32]:
    """As `scipy.sparse.csgraph.maximum_bipartite_matching`, for any sparse format. Stored zeros are edges.

    With "row", entry j is the row matched to column j. With "column", entry i is the column matched to row i. An
    unmatched one has -1.
    """
    if not _sparse.is_sparse(graph):
        raise TypeError("graph must be sparse")
    return _native.match_bipartite(_sparse.entries(graph, keep_zeros=True), perm_type == "column")


def structural_rank(graph: Any) -> int:
    """As `scipy.sparse.csgraph.structural_rank`, for any sparse format. Stored zeros are entries."""
    return int(np.count_nonzero(maximum_bipartite_matching(graph) >= 0))


def maximum_matching(G: Any, top_nodes: Iterable[Hashable] | None = None) -> dict[Any, Any]:
    """As `networkx.bipartite.maximum_matching`: a mapping from each matched node to its mate."""
    from networkx import bipartite

    top, _ = bipartite.sets(G, top_nodes)
    if strangers := [node for node in top if node not in G]:
        raise InputError(f"top_nodes holds {strangers[0]!r}, which is no node of the graph")
    edges = []
    for a, b in G.edges():
        if (a in top) == (b in top):
            raise InputError(f"top_nodes must be one side of the graph, but the edge {(a, b)!r} lies within a side")
        edges.append((a, b) if a in top else (b, a))
    pairs = decompose(_graphs.of_pairs(edges)).pairs.tolist()
    return dict(pairs) | {b: a for a, b in pairs}
