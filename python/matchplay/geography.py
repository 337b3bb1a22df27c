"""Geography: the placer puts a token down, the mover moves it first, and who cannot reach a new vertex loses."""

import json
import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from numpy.typing import NDArray

from . import _native
from ._arena import Arena
from ._errors import IllegalMoveError, InputError
from ._reading import Path

__all__ = ["Explanation", "Game", "Mistake", "Solution", "explain", "solve"]


@dataclass(frozen=True, eq=False)
class Solution:
    """The starts at which the placer wins: rows of (row, column) on a board, and vertices on a graph."""

    winning_starts: NDArray[Any]
    matching_size: int
    _arena: Arena = field(repr=False)
    _solved: ClassVar[_native.Solved | None] = None
    """The matching behind the starts, which `solve` sets on each solution. It cannot be copied, so it is no field."""

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_solved"}

    @property
    def placer_wins(self) -> bool:
        """Whether there is a winning start."""
        return len(self.winning_starts) > 0

    def certificate(self) -> dict[str, Any]:
        """The command's JSON answer with its proof, for `matchplay.verify`. A copy from a pickle solves again."""
        limits = self._arena._limits()
        solved = self._solved
        if solved is None:
            _, _, solved = _native.solve(self._arena._core, limits)
        return dict(json.loads(solved.certificate(limits)))

    def save_picture(self, path: Path, *, dominoes: bool = False, regions: bool = False) -> None:
        """Draws a board as .svg or .png, or a graph as .dot."""
        self._arena._save_picture(path, dominoes, regions)

    def _repr_png_(self) -> bytes | None:
        return self._arena._thumbnail(detailed=False)


def solve(
    source: Any, *, vertices: int | None = None, threads: int | None = None, time_limit: float | None = None
) -> Solution:
    """Every winning start of a board or graph, given in any form that `Arena` takes."""
    arena = Arena(source, vertices=vertices, threads=threads)
    size, starts, solved = _native.solve(arena._core, arena._limits(time_limit))
    solution = Solution(arena._vertices(starts), size, arena)
    vars(solution)["_solved"] = solved
    return solution


@dataclass(frozen=True, eq=False)
class Explanation:
    """How the winner of a start wins: by answering each move to a vertex with the move to its partner."""

    start: Any
    winner: str
    """Who wins: "placer" or "mover". The mover's first move is to the partner of the start."""
    pairs: NDArray[Any]
    """A maximum matching, which misses the start if the placer wins."""
    path: NDArray[Any]
    """The alternating path from the start along which the solver's matching was flipped to free it.

    It is the start alone if that was free already, and empty if the mover wins.
    """
    _arena: Arena = field(repr=False)

    def partner(self, vertex: Any) -> Any:
        """The winner's answer to a move to `vertex`; None if it has no partner."""
        number = self._arena._number(vertex)
        return None if number < 0 else self._partners.get(self._arena._vertex(number))

    @cached_property
    def _partners(self) -> dict[Any, Any]:
        pairs = self.pairs.tolist()
        if self._arena._core.shape():
            pairs = [(tuple(a), tuple(b)) for a, b in pairs]
        return dict(pairs) | {b: a for a, b in pairs}

    def save_picture(self, path: Path) -> None:
        """Draws a board as .svg or .png, or a graph as .dot."""
        _native.write_file(path, self._picture(os.fspath(path)), self._arena._inputs)

    def _repr_png_(self) -> bytes | None:
        return self._picture("board.png") if self._arena._suits_dominoes() else None

    def _picture(self, name: str) -> bytes:
        arena = self._arena
        return _native.draw_explanation(
            arena._core, arena._number(self.start), name, arena._printed_labels(), arena._limits()
        )


def explain(
    source: Any, at: Any, *, vertices: int | None = None, threads: int | None = None, time_limit: float | None = None
) -> Explanation:
    """Who wins if the token is put down `at` this cell or vertex, and how."""
    arena = Arena(source, vertices=vertices, threads=threads)
    start = arena._number(at)
    if not arena._core.holds(start):
        raise InputError(f"{at!r} is no {'open cell of this board' if arena._core.shape() else 'vertex of this graph'}")
    winner, pairs, path = _native.explain(arena._core, start, arena._limits(time_limit))
    return Explanation(
        arena._vertex(start), winner, arena._vertices(pairs.reshape(-1, 2)), arena._vertices(path), arena
    )


@dataclass(frozen=True)
class Mistake:
    """A move that threw away a win. The placing has index 0."""

    index: int
    player: str
    played: Any
    better: Any


class Game:
    """A position that knows who wins. It is solved once, and each move repairs the matching.

    Threads may share one. Their calls take turns.
    """

    def __init__(self, source: Any, moves: Iterable[Any] = (), *, threads: int | None = None) -> None:
        self._arena = Arena(source, threads=threads)
        self._core = _native.Game(self._arena._core, self._arena._limits())
        self._moves: list[Any] = []
        # The core lets go of the GIL while it works, and `_moves` must keep in step with it.
        self._turn = threading.RLock()
        for move in moves:
            self.play(move)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._arena, self.moves)

    def play(self, vertex: Any) -> None:
        """Makes a move; the first puts the token down."""
        number = self._arena._number(vertex)
        with self._turn:
            if reason := self._core.play(number):
                raise IllegalMoveError(f"move {len(self._moves) + 1}, to {vertex!r}, is illegal: {reason}")
            self._moves.append(self._arena._vertex(number))

    def undo(self) -> Any:
        """Takes back the last move and returns it; None if there is none."""
        with self._turn:
            return None if self._core.undo() is None else self._moves.pop()

    @property
    def moves(self) -> list[Any]:
        """The moves so far."""
        with self._turn:
            return list(self._moves)

    @property
    def to_move(self) -> str:
        """Whose turn it is: "placer" or "mover"."""
        with self._turn:
            return self._core.to_move()

    @property
    def winner(self) -> str:
        """Who wins from here with perfect play."""
        with self._turn:
            return self._core.winner()

    def best_move(self) -> Any:
        """A winning move if there is one, else any legal move; None once the game is over."""
        with self._turn:
            number = self._core.best_move()
        return None if number is None else self._arena._vertex(number)

    def partner(self, vertex: Any) -> Any:
        """The partner of `vertex` in a pairing that the winner can follow from here; None if it has none."""
        with self._turn:
            number = self._core.partner(self._arena._number(vertex))
        return None if number is None else self._arena._vertex(number)

    def legal_moves(self) -> NDArray[Any]:
        """The moves allowed now."""
        with self._turn:
            return self._arena._vertices(self._core.legal_moves())

    def winning_moves(self) -> NDArray[Any]:
        """Every move that wins."""
        with self._turn:
            return self._arena._vertices(self._core.winning_moves(self._arena._limits()))

    def mistakes(self) -> list[Mistake]:
        """The moves so far that turned a won position into a lost one."""
        with self._turn:
            return [
                Mistake(index, player, self._moves[index], self._arena._vertex(better))
                for index, player, better in self._core.mistakes()
            ]
