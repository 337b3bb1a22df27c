"""Results, rules and lists of teams, from the forms that users hold them in."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypedDict

import numpy as np

from . import _native
from ._errors import InputError, pass_on
from ._limits import optional_whole
from ._reading import Path, ResultsOptions
from ._values import has_weights, is_collection, is_frame, is_missing, is_networkx, whole_graph

_ACCEPTED = (
    "expected a path, (winner, loser) or (team, team, score, score) tuples, a mapping from team to rating, a square "
    "array, a pandas table, or a directed NetworkX graph"
)
# A larger graph would not make a knockout without a choice of the field, and its table would take gigabytes.
_MOST_TEAMS = 4096

# The headers under which the reader takes records.
_WINS = ("winner", "loser")
_SCORES = ("home", "away", "home score", "away score")
_RATINGS = ("team", "rating")


class DrawRules(TypedDict, total=False):
    """How a draw is made. `pots` is "tennis", "fixed" or sizes, and `apart` one column such as "club:2" or several."""

    seeds: Path | Iterable[Any]
    pots: str | Iterable[int]
    apart: str | Iterable[str]


class LeagueOptions(ResultsOptions, DrawRules, total=False):
    """How results are read, and who plays. A list of teams may also be a path."""

    teams: Path | Iterable[Any]
    entries: Any
    top: int
    min_matches: int
    undecided: str
    default_rating: float | str


@dataclass(frozen=True)
class Cells:
    """A table whose columns the reader finds by name. The header comes first."""

    cells: list[list[str]]


@dataclass(frozen=True)
class Rules:
    """The keywords that choose the field and its rules."""

    teams: Path | list[str | None] | None
    seeds: Path | list[str | None] | None
    entries: Path | Cells | list[str] | None
    scalars: str

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> "Rules":
        scalars: dict[str, Any] = {key: optional_whole(key, options.get(key)) for key in ("top", "min_matches")}
        scalars["undecided"] = options.get("undecided")
        pots, apart, rating = (options.get(key) for key in ("pots", "apart", "default_rating"))
        scalars["pots"] = ",".join(map(str, pots)) if pots is not None and is_collection(pots) else _optional_text(pots)
        scalars["apart"] = [str(column) for column in ([apart] if isinstance(apart, str) else apart or [])]
        scalars["default_rating"] = _optional_text(rating)
        entries = None if options.get("entries") is None else entry_list(options["entries"])
        return cls(team_list(options.get("teams")), team_list(options.get("seeds")), entries, json.dumps(scalars))


def _optional_text(value: Any) -> str | None:
    return None if value is None else str(value)


def entry_list(entries: Any) -> Path | Cells | list[str]:
    """A path, a pandas table, a mapping for each entrant, or their names."""
    if isinstance(entries, str | os.PathLike):
        return entries
    if is_frame(entries):
        return _frame(entries, has_positions=False)
    rows = list(entries) if is_collection(entries) and not isinstance(entries, Mapping) else [[]]
    if rows and all(isinstance(row, Mapping) for row in rows):
        return _records(rows)
    if any(is_collection(row) for row in rows):
        raise InputError("expected entries as a path, a pandas table, a list of names, or a list of mappings")
    return [team_name(row) for row in rows]


def played_list(played: Any) -> Path | Cells | _native.Results | None:
    """Results as `convert` takes them, but there may be none yet."""
    if played is None:
        return None
    if isinstance(played, str | os.PathLike) or is_frame(played) or is_networkx(played):
        return convert(played, {})
    rows = list(played)
    return convert(rows, {}) if rows else Cells([])


def team_list(teams: Path | Iterable[Any] | None) -> Path | list[str | None] | None:
    if teams is None or isinstance(teams, str | os.PathLike):
        return teams
    return [None if team is None else team_name(team) for team in teams if team is None or str(team).strip()]


def team_name(team: Any) -> str:
    if is_missing(team):
        raise InputError(f"{team} is no team; a bye in a draw is None")
    return str(team)


def convert(source: Any, reading: Mapping[str, Any]) -> Path | Cells | _native.Results:
    """`source` as results, or as something to read them from.

    Plain records are taken at their word. Only what needs reading goes to the reader: a file, a pandas object, rows
    as they come from a file (with a header, blanks or numbers as text), or anything with options for reading.
    """
    has_reading_options = bool(reading)
    source = whole_graph(source)
    if isinstance(source, str | os.PathLike):
        return source
    if is_networkx(source):
        return _graph(source, has_reading_options)
    if is_frame(source):
        return _frame(source, any(str(column).isdigit() for column in reading.get("columns", ())))
    if hasattr(source, "to_csv"):
        return _series(source)
    if isinstance(source, Mapping):
        return _ratings(list(source.items()), has_reading_options)
    if isinstance(source, np.ndarray) and source.dtype.kind in "biuf":
        return _chances(source, has_reading_options)
    rows = list(source) if is_collection(source) else [source]
    if rows and all(isinstance(row, Mapping) for row in rows):
        return _records(rows)
    if not all(is_collection(row) and not isinstance(row, Mapping | Set) for row in rows):
        raise InputError(_ACCEPTED)
    return _matches([tuple(row) for row in rows], has_reading_options)


def _text(value: Any) -> str:
    return "" if is_missing(value) else str(value)


def _cells(rows: Iterable[Iterable[Any]]) -> Cells:
    return Cells([[_text(cell) for cell in row] for row in rows])


def _records(rows: list[Mapping[Any, Any]]) -> Cells:
    header = list(dict.fromkeys(key for row in rows for key in row))
    return _cells([header, *([row.get(key) for key in header] for row in rows)])


def _frame(frame: Any, has_positions: bool) -> Cells:
    """A pandas table, with a row for each level of its header. Its index is data too, unless it only counts rows."""
    rows = [*zip(*_rows_of(frame.columns.to_frame()), strict=True), *_rows_of(frame)]
    has_name = frame.index.name is not None and frame.index.name not in frame.columns
    is_cross_table = set(frame.index) == set(frame.columns) and not has_positions
    if frame.index.dtype.kind in "iu" and not has_name and not is_cross_table:
        return _cells(rows)
    labels = [frame.index.names] * frame.columns.nlevels + _rows_of(frame.index.to_frame())
    # A position counts the table's own columns, so then the index goes after them.
    pairs = zip(labels, rows, strict=True)
    return _cells((*row, *label) if has_positions else (*label, *row) for label, row in pairs)


def _series(series: Any) -> Cells:
    if "rank" in str(series.name).lower():
        pass_on([f"{series.name!r} seems to hold ranks, but a higher rating is the better"])
    return _cells([_RATINGS, *series.items()])


def _rows_of(frame: Any) -> list[list[Any]]:
    """With None for each kind of missing value."""
    rows: list[list[Any]] = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return rows


def _graph(graph: Any, needs_reader: bool) -> Cells | _native.Results:
    """An arc is a win of its tail. A simple graph is a cross table, and a multigraph a list of matches."""
    if not graph.is_directed():
        raise InputError("a graph of results must be directed, from each winner to the loser")
    if has_weights(graph):
        pass_on(["the weights of arcs are ignored: each arc is one win"])
    if graph.is_multigraph() or needs_reader or len(graph) > _MOST_TEAMS:
        if idle := [team for team, arcs in graph.degree() if not arcs]:
            pass_on([f"teams without a match are left out, such as {idle[0]!r}"])
        return _matches(list(graph.edges()), needs_reader)
    index = {team: number for number, team in enumerate(graph)}
    chances = np.full((len(index), len(index)), np.nan)
    for winner, loser in graph.edges():
        if winner == loser:
            raise InputError(f"{winner!r} beats itself")
        chances[index[winner], index[loser]] = 0.5 if graph.has_edge(loser, winner) else 1
    return _native.Results.from_chances([team_name(team) for team in graph], chances)


def _ratings(entries: list[tuple[Any, Any]], needs_reader: bool) -> Cells | _native.Results:
    if any(is_collection(rating) for _, rating in entries):
        raise InputError("a mapping must give each team's rating; make columns a pandas table, and wins a DiGraph")
    if needs_reader or not all(isinstance(rating, Real) and not is_missing(rating) for _, rating in entries):
        return _cells([_RATINGS, *entries])
    return _native.Results.from_ratings([(_text(team), float(rating)) for team, rating in entries])


def _chances(array: Any, needs_reader: bool) -> Cells | _native.Results:
    if array.ndim != 2 or array.shape[0] != array.shape[1]:
        raise InputError(f"an array of results or chances must be square, and this has the shape {array.shape}")
    chances = np.asarray(np.ma.filled(array.astype(np.float64), np.nan))
    if needs_reader:
        rows = [(team, *row) for team, row in enumerate(chances.tolist())]
        return _cells([("team", *range(len(chances))), *rows])
    return _native.Results.from_chances([str(team) for team in range(len(chances))], chances)


def _matches(rows: list[tuple[Any, ...]], needs_reader: bool) -> Cells | _native.Results:
    _refuse_numbers_as_teams(rows)
    header = _SCORES if rows and len(rows[0]) == len(_SCORES) else _WINS
    if needs_reader or not all(_is_plain(row, header) for row in rows):
        return _cells([header, *rows])
    if header == _WINS:
        return _native.Results.from_matches([(str(winner), str(loser)) for winner, loser in rows])
    return _native.Results.from_matches([(str(home), str(away), _scores(*scores)) for home, away, *scores in rows])


def _refuse_numbers_as_teams(rows: list[tuple[Any, ...]]) -> None:
    """A team may be a whole number. But a fraction is a chance, and a number after each name is its rating."""
    teams = [row[:2] for row in rows]
    if any(isinstance(team, float) and math.isfinite(team) and team % 1 for pair in teams for team in pair):
        raise InputError("a fraction is no team; pass chances as a NumPy array, and ratings as a mapping")
    if rows and all(
        len(row) == 2 and isinstance(row[0], str) and isinstance(row[1], Real) and not is_missing(row[1])
        for row in rows
    ):
        raise InputError("names with numbers may be matches or ratings; pass teams as strings, or ratings as a mapping")


def _is_plain(row: tuple[Any, ...], header: tuple[str, ...]) -> bool:
    """Whether a row is two names, and scores that are numbers or None, as many as `header` has."""
    names = tuple(_text(team).strip().lower() for team in row[:2])
    has_numbers = all(score is None or isinstance(score, Real) for score in row[2:])
    return len(row) == len(header) and all(names) and names != _WINS and has_numbers


def _scores(first: Any, second: Any) -> tuple[float, float] | None:
    """None for a match that is not yet played."""
    own, other = (math.nan if score is None else float(score) for score in (first, second))
    return None if math.isnan(own) and math.isnan(other) else (own, other)
