"""The Dulmage-Mendelsohn decomposition of a matrix, and the control of a network."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _matrices, _native
from ._errors import pass_on, refuse_unknown
from ._limits import Limits, limits
from ._reading import MatrixOptions, Path, as_json, file_content, paths_among
from ._values import objects

if TYPE_CHECKING:
    from typing_extensions import Unpack

Labels = NDArray[Any]
"""Names where the input has them, and otherwise its own indices."""

_NO_NODES = "this was not read as a directed network, so it has no driver nodes; a state matrix needs adjacency=True"


class Members(NamedTuple):
    """The equations and the variables of a block or part."""

    rows: Labels
    columns: Labels


@dataclass(frozen=True, eq=False)
class BlockForm:
    """`matrix[row_order][:, column_order]` is block upper triangular.

    Each block and part is given as [first row, end row, first column, end column] of that matrix, and `members` names
    what is in it. Nodes and links are given by name, or by their indices in the input where it has no names.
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
    """As indices into `names`. The same nodes by name are the critical and the intermittent ones."""
    names: NDArray[np.object_] | None
    """The name of each column, where the input has names. Those of the rows are `row_names`."""
    _recipe: Any = field(repr=False)
    _inputs: tuple[str, ...] = field(default=(), repr=False)
    row_names: NDArray[np.object_] | None = None
    reading: str | None = None
    """How its file was read, in a line."""
    critical_nodes: Labels | None = None
    """The nodes that are in every least set of drivers. This and the next two are None unless it is a network."""
    intermittent_nodes: Labels | None = None
    """Those that are in some, but not all."""
    redundant_nodes: Labels | None = None
    """Those that are in none."""
    critical_links: Labels | None = None
    """The (row, column) of each entry that is in every maximum matching. This and the next two need `links=True`."""
    ordinary_links: Labels | None = None
    """Those that are in some, but not all."""
    redundant_links: Labels | None = None
    """Those that are in none."""
    _is_transposed: bool = field(default=False, repr=False)
    _threads: int | None = field(default=None, repr=False)

    @property
    def diagonal_offset(self) -> int:
        """The matching is this diagonal of the permuted matrix, as in `numpy.diagonal`."""
        return len(self.column_order) - self.structural_rank

    @property
    def pairs(self) -> Labels:
        """The (row, column) of each entry of that matching, down the diagonal."""
        rows = self.row_order[: self.structural_rank]
        columns = self.column_order[self.diagonal_offset :]
        return _entries(rows, columns, self.row_names, self.names)

    def members(self, block: NDArray[np.int64]) -> Members:
        """The rows and the columns of one of the `blocks`, or of a part such as `over_determined`."""
        first_row, end_row, first_column, end_column = block
        rows = _labels(self.row_order[first_row:end_row], self.row_names)
        columns = _labels(self.column_order[first_column:end_column], self.names)
        return Members(rows, columns)

    def save_picture(self, path: Path) -> None:
        """Draws the permuted pattern as .svg or .png."""
        _native.write_file(path, self._picture(os.fspath(path)), self._inputs)

    def _repr_png_(self) -> bytes:
        return self._picture("matrix.png")

    def _picture(self, name: str) -> bytes:
        allowed = limits(self._threads)
        matrix = _matrix(self._recipe, allowed)
        return (matrix.transposed(allowed) if self._is_transposed else matrix).picture(name, allowed)


def dmperm(
    source: Any,
    *,
    vertices: int | None = None,
    links: bool = False,
    transpose: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    **options: "Unpack[MatrixOptions]",
) -> BlockForm:
    """The Dulmage-Mendelsohn decomposition of a file, a matrix, or a graph in any form that `Arena` takes.

    A graph stands for its adjacency matrix, with its directions. With `bipartite`, the first ends of its edges are the
    rows, and the second ends the columns. With `vertices`, it is the arcs of a network, numbered as for `Arena`.

    `links` classifies the entries too. `transpose` swaps rows and columns first: a state matrix needs that, since its
    entry (i, j) is an arc from j to i.
    """
    refuse_unknown(options, MatrixOptions)
    allowed = limits(threads, time_limit)
    recipe: Any
    if isinstance(source, str | os.PathLike) and vertices is None:
        recipe = (file_content(source), as_json(options))
        matrix = _matrix(recipe, allowed)
        row_names, names = map(objects, listed) if (listed := matrix.names()) else (None, None)
        is_network = True
    else:
        found = _matrices.convert(source, options, vertices)
        recipe, row_names, names, is_network = found.entries, found.rows, found.columns, found.is_network
        matrix = _matrix(recipe, allowed)
    pass_on(matrix.notes())
    if transpose and matrix.is_square_without_nodes():
        pass_on([_NO_NODES])
    if transpose:
        matrix = matrix.transposed(allowed)
        row_names, names = names, row_names

    form = matrix.dmperm(links, allowed)
    has_drivers = is_network and form["driver_count"] is not None
    under, well, over = form["parts"].reshape(3, 4)
    critical_nodes, intermittent_nodes, redundant_nodes = (
        _labels(nodes, names) if has_drivers else None for nodes in form["nodes"]
    )
    critical_links, ordinary_links, redundant_links = (
        None if ends is None else _entries(ends[::2], ends[1::2], row_names, names)
        for ends in form["links"] or (None, None, None)
    )
    return BlockForm(
        structural_rank=form["structural_rank"],
        row_order=form["row_order"],
        column_order=form["column_order"],
        blocks=form["blocks"].reshape(-1, 4),
        under_determined=under,
        well_determined=well,
        over_determined=over,
        driver_count=form["driver_count"] if has_drivers else None,
        possible_drivers=form["possible_drivers"] if has_drivers else form["possible_drivers"][:0],
        names=names,
        _recipe=recipe,
        _inputs=paths_among(source),
        row_names=row_names,
        reading=matrix.reading(),
        critical_nodes=critical_nodes,
        intermittent_nodes=intermittent_nodes,
        redundant_nodes=redundant_nodes,
        critical_links=critical_links,
        ordinary_links=ordinary_links,
        redundant_links=redundant_links,
        _is_transposed=transpose,
        _threads=threads,
    )


def _matrix(recipe: Any, allowed: Limits) -> _native.Matrix:
    if len(recipe) == 2:
        content, settings = recipe
        return _native.Matrix.read(content, settings, allowed)
    return _native.Matrix.from_entries(recipe, allowed)


def _labels(indices: NDArray[np.int64], names: Labels | None) -> Labels:
    return indices if names is None else names[indices]


def _entries(
    rows: NDArray[np.int64], columns: NDArray[np.int64], row_names: Labels | None, column_names: Labels | None
) -> Labels:
    return np.stack([_labels(rows, row_names), _labels(columns, column_names)], axis=1)
