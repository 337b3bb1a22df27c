"""A maximum matching with the Gallai-Edmonds sets, of one board or graph or of many."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, repeat
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arena import Arena
from ._errors import InputError
from ._limits import limits
from ._reading import Path
from ._values import is_collection, is_frame, is_networkx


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
        """The command's JSON answer with its proof, for `matchplay.verify`. Its matching is `pairs`."""
        arena = self._arena
        ends = arena._numbers_of(self.pairs).ravel()
        return dict(json.loads(_native.certify_matching(arena._core, ends, arena._limits())))

    def save_picture(self, path: Path) -> None:
        """Draws a board as .svg or .png, or a graph as .dot. It solves again, without `start`."""
        self._arena._save_picture(path, dominoes=True, regions=True)

    def _repr_png_(self) -> bytes | None:
        return self._arena._thumbnail(detailed=True)


def decompose(
    source: Any,
    *,
    vertices: int | None = None,
    start: Iterable[Sequence[Any]] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Decomposition:
    """Decomposes a board or graph in any form that `Arena` takes, perhaps from the pairs in `start`."""
    arena = Arena(source, vertices=vertices, threads=threads)
    ends = None if start is None else [arena._number(end) for a, b in start for end in (a, b)]
    return labelled(arena, _native.decompose(arena._core, ends, arena._limits(time_limit)))


def labelled(arena: Arena, lists: Iterable[NDArray[np.int64]]) -> Decomposition:
    pairs, missable, barrier, rest, component = lists
    vertices = arena._vertices
    return Decomposition(
        vertices(pairs.reshape(-1, 2)), vertices(missable), vertices(barrier), vertices(rest), component, arena
    )


# The pairs, D, A, C and the components of D.
_LISTS_A_GRAPH = 5


@dataclass(frozen=True, eq=False)
class Decompositions(Sequence[Decomposition]):
    """A `Decomposition` for each of many graphs, which is put together when it is asked for."""

    sizes: NDArray[np.int64]
    """The number of pairs in each."""
    _arenas: list[Arena] = field(repr=False)
    _lists: NDArray[np.int64] = field(repr=False)
    """Those of all graphs, end to end."""
    _bounds: NDArray[np.int64] = field(repr=False)

    def __len__(self) -> int:
        return len(self._arenas)

    @overload
    def __getitem__(self, index: int) -> Decomposition: ...
    @overload
    def __getitem__(self, index: slice) -> list[Decomposition]: ...
    def __getitem__(self, index: int | slice) -> Decomposition | list[Decomposition]:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no graph {index} among these {len(self)}")
        first = _LISTS_A_GRAPH * range(len(self))[index]
        bounds = self._bounds[first : first + _LISTS_A_GRAPH + 1].tolist()
        return labelled(self._arenas[index], [self._lists[start:end].copy() for start, end in pairwise(bounds)])


def decompose_many(
    sources: Iterable[Any],
    *,
    vertices: int | Iterable[int] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Decompositions:
    """`decompose` for each of many boards or graphs, which the threads share out.

    `vertices` is one number for all of them, or one for each. The time limit is for all together.
    """
    if not is_collection(sources) or isinstance(sources, Mapping) or is_networkx(sources) or is_frame(sources):
        raise InputError(f"expected a list of boards or graphs; found {type(sources).__name__}")
    checked_limits = limits(threads, time_limit)
    sources = list(sources)
    counts = list(vertices if isinstance(vertices, Iterable) else repeat(vertices, len(sources)))
    if len(counts) != len(sources):
        raise InputError(f"vertices has {len(counts)} numbers for {len(sources)} graphs")

    arenas = []
    subjects = []
    for index, source in enumerate(sources):
        try:
            arena = Arena(source, vertices=counts[index], threads=threads)
            subjects.append(arena._subject())
        except InputError as error:
            raise InputError(f"graph {index}: {error}") from None
        arenas.append(arena)
    lists, bounds = _native.decompose_many(subjects, checked_limits)
    ends_of_pairs = np.diff(bounds)[::_LISTS_A_GRAPH]
    return Decompositions(ends_of_pairs // 2, arenas, lists, bounds)
