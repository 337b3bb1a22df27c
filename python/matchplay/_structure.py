"""What all maximum matchings of a board or graph share."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arena import Arena
from ._decomposition import Decomposition, labelled
from ._reading import Path


@dataclass(frozen=True, eq=False)
class Structure:
    """The edges that are in every maximum matching, in some and in none; the regions; and the least covers."""

    decomposition: Decomposition
    always: NDArray[Any]
    sometimes: NDArray[Any]
    never: NDArray[Any]
    monomer_regions: NDArray[np.int64]
    """The sizes of the components of D and A, joined by the edges that touch D, largest first."""
    perfect_regions: NDArray[np.int64]
    """The sizes of the components of C, largest first."""
    region: NDArray[np.int64]
    """The index of each vertex's region, with the monomer regions before the perfect ones.

    It has a board's shape, with -1 for a blocked cell. On a graph it is in the order of `vertices`.
    """
    edge_cover: NDArray[Any]
    """The fewest edges that touch every vertex that has one."""
    vertex_cover: NDArray[Any] | None
    """The fewest vertices that touch every edge; None unless the graph is bipartite."""
    independent_set: NDArray[Any] | None
    """All other vertices, which are the most of which no two are neighbours; None unless it is bipartite."""

    @property
    def unique(self) -> bool:
        """Whether there is only one maximum matching."""
        return len(self.sometimes) == 0

    @property
    def vertices(self) -> NDArray[Any]:
        """A graph's vertices in the order of `region`, or a board's open cells in that of `region[region >= 0]`."""
        return self.decomposition._arena._vertices(np.flatnonzero(self.region >= 0))

    def save_picture(self, path: Path) -> None:
        """Draws a board as .svg or .png, or a graph as .dot. It solves again."""
        _native.write_file(path, self._picture(os.fspath(path)), self.decomposition._arena._inputs)

    def _repr_png_(self) -> bytes | None:
        return self._picture("board.png") if self.decomposition._arena._suits_dominoes() else None

    def _picture(self, name: str) -> bytes:
        arena = self.decomposition._arena
        return _native.draw_structure(arena._core, name, arena._printed_labels(), arena._limits())


def structure(
    source: Any, *, vertices: int | None = None, threads: int | None = None, time_limit: float | None = None
) -> Structure:
    """What all maximum matchings share, for a board or graph in any form that `Arena` takes."""
    arena = Arena(source, vertices=vertices, threads=threads)
    shared = _native.structure(arena._core, arena._limits(time_limit))

    def edges(ends: NDArray[np.int64]) -> NDArray[Any]:
        return arena._vertices(ends.reshape(-1, 2))

    def members(numbers: NDArray[np.int64] | None) -> NDArray[Any] | None:
        return None if numbers is None else arena._vertices(numbers)

    return Structure(
        decomposition=labelled(arena, shared["decomposition"]),
        always=edges(shared["always"]),
        sometimes=edges(shared["sometimes"]),
        never=edges(shared["never"]),
        monomer_regions=shared["monomer_regions"],
        perfect_regions=shared["perfect_regions"],
        region=shared["region"].reshape(arena._core.shape() or -1),
        edge_cover=edges(shared["edge_cover"]),
        vertex_cover=members(shared["vertex_cover"]),
        independent_set=members(shared["independent_set"]),
    )
