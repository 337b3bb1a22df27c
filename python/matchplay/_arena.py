"""A board or a graph, from a file or from memory, with the labels of its vertices."""

import os
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _graphs, _native
from ._errors import InputError, pass_on, refuse_unknown
from ._limits import Limits, limits
from ._reading import ArenaOptions, Path, as_json, file_content, paths_among
from ._values import objects

if TYPE_CHECKING:
    from typing_extensions import Unpack

# The longest sides of boards that a notebook shows at all, and with their matching.
_LONGEST_THUMBNAIL = 2000
_LONGEST_WITH_DOMINOES = 200


class Arena:
    """A board or a graph, converted once so that several calls can share it.

    `source` is a path; rows of `.` and `#`; a Boolean mask in which true is open; pairs of vertices, or an array of
    shape (m, 2); a mapping from each vertex to its neighbours; a NetworkX graph; a SciPy sparse adjacency matrix; or a
    pandas table of edges or of adjacency.

    Pairs and arrays have only the vertices that occur in them. With `vertices`, they have all from 0 to `vertices` − 1.
    `threads` holds for reading and building it, and for each call on it that names no other number.
    """

    _inputs: tuple[str, ...] = ()
    """The file that it was read from, which no picture may replace."""
    _threads: int | None = None
    _original: "Arena | None" = None
    """The arena that this is a copy of. Whichever is used first builds the graph for both."""

    def __init__(self, source: Any, *, vertices: int | None = None, threads: int | None = None) -> None:
        threads, _ = limits(threads)
        self._labels: NDArray[Any] | None = None
        if vertices is not None:
            self._take(_graphs.of_numbers(source, vertices))
        elif isinstance(source, Arena):
            self.__dict__.update(source.__dict__)
            self._original = source._original or source
        elif isinstance(source, str | os.PathLike):
            self.__dict__.update(_read_without_options(source, threads).__dict__)
        else:
            self._take(_graphs.convert(source))
        if threads is not None:
            self._threads = threads

    def _take(self, content: _graphs.Rows | _graphs.Mask | _graphs.Edges) -> None:
        self._recipe: tuple[Any, ...]
        if isinstance(content, _graphs.Edges):
            pass_on(content.notes())
            self._recipe = ("edges", content.count, content.ends)
            self._labels = content.labels
        elif isinstance(content, str):
            self._recipe = ("rows", content)
        else:
            self._recipe = ("mask", content.astype(np.uint8))

    @property
    def reading(self) -> str | None:
        """How its file was read, in a line. None if it came from memory."""
        return self._core.reading()

    def _limits(self, time_limit: float | None = None) -> Limits:
        return limits(self._threads, time_limit)

    @cached_property
    def _core(self) -> _native.Arena:
        shared = vars(self._original or self)
        core: _native.Arena = shared.get("_core") or self._build()
        shared["_core"] = core
        return core

    def _build(self) -> _native.Arena:
        kind, *parts = self._recipe
        if kind == "file":
            content, settings = parts
            natives, _ = _native.read_arenas(content, settings, self._limits())
            return natives[0]
        if kind == "edges":
            count, ends = parts
            return _native.Arena.from_edges(count, ends, self._limits())
        (cells,) = parts
        return _native.Arena.from_mask(cells) if kind == "mask" else _native.Arena.from_rows(cells, self._limits())

    def _subject(self) -> _native.Arena | tuple[int, NDArray[np.int64]]:
        """For a call that takes many. Edges are left for its threads to build into a graph."""
        is_unbuilt = self._recipe[0] == "edges" and "_core" not in self.__dict__
        return self._recipe[1:] if is_unbuilt else self._core

    def __getstate__(self) -> dict[str, Any]:
        return {"_recipe": self._recipe, "_labels": self._labels, "_inputs": self._inputs, "_threads": self._threads}

    def _vertices(self, numbers: NDArray[np.int64]) -> NDArray[Any]:
        if shape := self._core.shape():
            return np.stack(np.divmod(numbers, shape[1]), axis=-1)
        return numbers if self._labels is None else self._labels[numbers]

    def _numbers_of(self, vertices: NDArray[Any]) -> NDArray[np.int64]:
        """Undoes `_vertices`."""
        if shape := self._core.shape():
            vertices = vertices[..., 0] * shape[1] + vertices[..., 1]
        elif self._labels is not None:
            vertices = np.reshape([self._numbers[label] for label in vertices.ravel().tolist()], vertices.shape)
        return np.asarray(vertices, dtype=np.int64)

    def _vertex(self, number: int) -> Any:
        vertex = self._vertices(np.array([number])).tolist()[0]
        return tuple(vertex) if self._core.shape() else vertex

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {} if self._labels is None else {label: number for number, label in enumerate(self._labels.tolist())}

    def _number(self, vertex: Any) -> int:
        """-1 for what is no vertex."""
        if shape := self._core.shape():
            return _number_of_cell(vertex, *shape)
        if self._labels is not None:
            try:
                return self._numbers.get(vertex, -1)
            except TypeError:
                return -1
        _, count, _ = self._recipe
        is_vertex = (
            isinstance(vertex, int | float | np.integer | np.floating) and 0 <= vertex < count and vertex % 1 == 0
        )
        return int(vertex) if is_vertex else -1

    def _printed_labels(self) -> list[str]:
        """For the picture of a graph."""
        labels = self._labels if self._labels is not None else range(len(self._core.names()))
        return [str(label) for label in labels]

    def _picture(self, name: str, dominoes: bool, regions: bool) -> bytes:
        return self._core.picture(name, dominoes, regions, self._printed_labels(), self._limits())

    def _suits_dominoes(self) -> bool:
        """Whether this is a board whose dominoes a notebook can show."""
        shape = self._core.shape()
        return shape is not None and max(shape) <= _LONGEST_WITH_DOMINOES

    def _save_picture(self, path: Path, dominoes: bool, regions: bool) -> None:
        _native.write_file(path, self._picture(os.fspath(path), dominoes, regions), self._inputs)

    def _thumbnail(self, detailed: bool) -> bytes | None:
        """A PNG for notebooks, if this is a board of a size that suits one."""
        shape = self._core.shape()
        if not shape or max(shape) > _LONGEST_THUMBNAIL:
            return None
        return self._picture("board.png", detailed and self._suits_dominoes(), detailed)


def _number_of_cell(cell: Any, rows: int, columns: int) -> int:
    try:
        row, column = cell
        is_inside = 0 <= row < rows and 0 <= column < columns and row % 1 == 0 and column % 1 == 0
    except (TypeError, ValueError):
        return -1
    return int(row) * columns + int(column) if is_inside else -1


def read_all(path: Path, *, threads: int | None = None, **options: "Unpack[ArenaOptions]") -> list[Arena]:
    """Every board or graph in a file. The options are the command's flags."""
    refuse_unknown(options, ArenaOptions)
    content = file_content(path)
    settings = as_json(options)
    natives, notes = _native.read_arenas(content, settings, limits(threads))
    pass_on(notes)
    arenas = []
    for native in natives:
        arena = Arena.__new__(Arena)
        arena._inputs = paths_among(path)
        arena._threads = threads
        # One graph of many stands alone, so that its pickle and its certificate do not need the others.
        arena._recipe = ("file", content, settings) if len(natives) == 1 else ("file", ("input", native.text()), "{}")
        arena._labels = None if native.shape() else objects(native.names())
        if len(natives) == 1:
            arena.__dict__["_core"] = native
        arenas.append(arena)
    return arenas


def read(path: Path, *, threads: int | None = None, **options: "Unpack[ArenaOptions]") -> Arena:
    """The one board or graph in a file."""
    arenas = read_all(path, threads=threads, **options)
    if len(arenas) != 1:
        raise InputError(f"{os.fspath(path)} holds {len(arenas)} graphs; use read_all")
    return arenas[0]


def _read_without_options(path: Path, threads: int | None) -> Arena:
    """For calls that take a path and no keywords for reading it."""
    try:
        return read(path, threads=threads)
    except InputError as error:
        if "=" not in str(error) and "`" not in str(error):
            raise
        raise InputError(f"{error} (these are keywords of matchplay.read)") from None
