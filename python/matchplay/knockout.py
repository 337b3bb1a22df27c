"""Knockout tournaments: who can win, how often and how likely, and fair draws.

`results` is a path; a pandas table laid out like a file; (winner, loser) or (team, team, score, score) tuples; a
mapping from team to rating; a directed NetworkX graph with an arc from each winner; or a square array of results or
chances, whose teams are "0", "1", ... Records are taken at their word, so a team may have any name. Teams come back as
strings.

`entries` is a path, a pandas table or a list of mappings with an entrant a row, or a list of names.
"""

import json
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError, pass_on, refuse_unknown
from ._limits import limits, optional_whole, whole
from ._reading import Path, as_json, paths_among, reading_among
from ._results import DrawRules, LeagueOptions, Rules, convert, entry_list, played_list, team_list, team_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Answer",
    "EventOptions",
    "Options",
    "best",
    "count",
    "count_part",
    "draw",
    "fix",
    "merge_parts",
    "odds",
    "pairings",
    "upsets",
    "winners",
]

# A fresh seed is below this, so that any reader of JSON, and a spreadsheet, keeps all its digits.
_FRESH_SEEDS = 10**15


class Options(LeagueOptions, total=False):
    """What every question about results takes. Each is the command's flag of that name."""

    seed: int
    threads: int
    time_limit: float


class EventOptions(DrawRules, total=False):
    """What every question about entries takes. Each is the command's flag of that name."""

    team_column: str | int
    encoding: str
    sheet: str
    threads: int
    time_limit: float


class Answer(Mapping[str, Any]):
    """The command's JSON answer, with counts as integers. Its keys are also attributes, as in `answer.verdict`."""

    _core: _native.Answer | None = None
    """What draws the picture and the report. A copy from a pickle has none, and has `_svg` and `_html` instead."""
    _csv: str | None = None
    _inputs: tuple[str, ...] = ()
    """The files that it was read from, which no picture or report may replace."""
    reading: str | None = None
    """How the file or the table was read, in a line. None for records, which are taken at their word."""

    def __init__(self, keys: dict[str, Any], svg: bytes = b"", html: bytes = b"") -> None:
        self._keys = keys
        self._svg = svg
        self._html = html

    def __getstate__(self) -> dict[str, Any]:
        # A report's reasons would take a search, which nobody expects of a pickle.
        html = self._core.report(False, None, None) if self._core else self._html
        return {
            "_keys": self._keys,
            "_svg": self._as_svg(),
            "_html": html,
            "_csv": self._core.csv() if self._core else self._csv,
            "_inputs": self._inputs,
            "reading": self.reading,
        }

    def __getitem__(self, key: str) -> Any:
        return self._keys[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._keys:
            raise AttributeError(f"this answer has no {key!r}")
        return self._keys[key]

    def __repr__(self) -> str:
        return f"Answer({self._keys!r})"

    def by_team(self, key: str) -> dict[str, Any]:
        """One key of each entry of `teams`, by name; None where a team lacks it."""
        return {team["team"]: team.get(key) for team in self["teams"]}

    def save_picture(self, path: Path, *, title: str | None = None, source: str | None = None) -> None:
        """Draws the bracket or the pairings as .svg or .png, with a `title` and a credit to a `source` if given."""
        self._check_words(title, source)
        if not (self._core.has_picture() if self._core else self._svg):
            raise InputError("this answer has no bracket")
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in (".svg", ".png"):
            raise InputError("a picture's name must end in .svg or .png")
        if self._core:
            picture = self._core.picture(f"bracket{suffix}", title, source)
        else:
            picture = self._svg if suffix == ".svg" else _native.svg_to_png(self._svg)
        _native.write_file(path, picture, self._inputs)

    def save_report(self, path: Path, *, title: str | None = None, source: str | None = None) -> None:
        """Writes the HTML report of `winners`, `count` or `odds`, with a `title` and a `source` if given."""
        self._check_words(title, source)
        html = self._core.report(True, title, source) if self._core else self._html
        if not html:
            raise InputError("this answer has no report")
        _native.write_file(path, html, self._inputs)

    def save_csv(self, path: Path) -> None:
        """Writes the answer of `draw` as a table, with a row for each place."""
        table = self._core.csv() if self._core else self._csv
        if table is None:
            raise InputError("this answer has no table")
        _native.write_file(path, table.encode(), self._inputs)

    def _check_words(self, title: str | None, source: str | None) -> None:
        if not self._core and (title, source) != (None, None):
            raise InputError("a copy from a pickle keeps its pictures as they were, and takes no title or source")

    def _as_svg(self) -> bytes:
        """Empty if there is no picture."""
        if not self._core or not self._core.has_picture():
            return self._svg
        try:
            return self._core.picture("bracket.svg", None, None)
        except InputError:
            # The pairings of a large field have none.
            return b""

    def _repr_svg_(self) -> str | None:
        return self._as_svg().decode() or None


def _with_integers(keys: dict[str, Any]) -> dict[str, Any]:
    # By way of Decimal, since int() refuses a string of over 4,300 digits.
    return keys | {
        key: int(Decimal(keys[key])) for key in ("total", "brackets", "first_rounds") if keys.get(key) is not None
    }


def _answer(core: _native.Answer, options: Mapping[str, Any], *inputs: Any) -> Answer:
    answer = Answer(json.loads(core.json(), object_hook=_with_integers))
    answer._core = core
    answer._inputs = paths_among(*inputs, *(options.get(key) for key in ("teams", "seeds", "entries")))
    return answer


def _ask(source: Any, options: Options, question: Callable[[_native.League], _native.Answer], *inputs: Any) -> Answer:
    """`inputs` are the other files that the question may read."""
    refuse_unknown(options, Options)
    allowed = limits(options.get("threads"), options.get("time_limit"))
    seed = whole("seed", options.get("seed") or 0)
    results = convert(source, reading_among(options))
    if not isinstance(results, _native.Results):
        results = _native.Results.read(results, as_json(options), allowed)
    pass_on(results.notes())
    league = _native.League(results, Rules.among(options), seed, allowed)
    pass_on(league.notes())

    answer = _answer(question(league), options, source, *inputs)
    answer.reading = results.reading()
    return answer


def _event(entries: Any, options: EventOptions) -> _native.Event:
    refuse_unknown(options, EventOptions)
    allowed = limits(options.get("threads"), options.get("time_limit"))
    event = _native.Event(entry_list(entries), as_json(options), Rules.among(options), allowed)
    pass_on(event.notes())
    return event


def _sample_count(samples: Any) -> int | None:
    return optional_whole("samples", samples, least=1)


def _on_scale(league: _native.League, scale: float | None) -> _native.League:
    """The league, once its user has heard whether its ratings suit the scale."""
    pass_on(league.notes_on_scale(scale))
    return league


def fix(results: Any, team: Any, *, certificate: bool = False, **options: "Unpack[Options]") -> Answer:
    """A bracket that `team` wins (`rounds`), or why there is none (`reason`)."""
    return _ask(results, options, lambda league: league.fix(team_name(team), certificate))


def winners(results: Any, *, certificate: bool = False, **options: "Unpack[Options]") -> Answer:
    """That answer for every team. A time limit leaves some verdicts "unknown"."""
    return _ask(results, options, lambda league: league.winners(certificate))


def upsets(
    results: Any,
    team: Any = None,
    *,
    draw: Path | Iterable[Any] | None = None,
    certificate: bool = False,
    **options: "Unpack[Options]",
) -> Answer:
    """The fewest matches that must go against the results for `team`, or for each, to win a legal draw or `draw`."""
    name = None if team is None else team_name(team)
    return _ask(results, options, lambda league: league.upsets(name, team_list(draw), certificate), draw)


def count(results: Any, *, samples: int | None = None, **options: "Unpack[Options]") -> Answer:
    """How many legal draws each team wins: exact up to 32 teams unless many are kept apart, or else an estimate."""
    samples = _sample_count(samples)
    return _ask(results, options, lambda league: league.count(samples))


def count_part(results: Any, index: int, parts: int, **options: "Unpack[Options]") -> Answer:
    """Part `index`, from 0, of an exact count in `parts` parts."""
    parts = whole("parts", parts)
    if not 0 <= index < parts:
        raise InputError(f"there is no part {index} among {parts}, counted from 0")
    index = whole("index", index)
    return _ask(results, options, lambda league: league.count_part(index, parts))


def merge_parts(results: Any, parts: Iterable[Mapping[str, Any]], **options: "Unpack[Options]") -> Answer:
    """Adds up the parts of a count. It refuses any that are missing, repeated or from another input."""
    return _ask(results, options, lambda league: league.merge([json.dumps(dict(part)) for part in parts]))


def odds(
    results: Any,
    *,
    draw: Path | Iterable[Any] | None = None,
    played: Any = None,
    scale: float | None = None,
    samples: int | None = None,
    exact: bool = False,
    **options: "Unpack[Options]",
) -> Answer:
    """Title chances in a random legal draw, or in `draw` (teams in bracket order, None for a bye) with an audit.

    `played` is the matches of that draw so far, in any form that `results` takes.
    """
    samples = _sample_count(samples)

    def question(league: _native.League) -> _native.Answer:
        return _on_scale(league, scale).odds(team_list(draw), played_list(played), scale, samples, exact)

    return _ask(results, options, question, draw, played)


def best(
    results: Any, team: Any, *, worst: bool = False, scale: float | None = None, **options: "Unpack[Options]"
) -> Answer:
    """The legal draw with the highest, or lowest, title chance for `team`."""
    return _ask(results, options, lambda league: _on_scale(league, scale).best(team_name(team), worst, scale))


def draw(entries: Any, *, seed: int | None = None, **options: "Unpack[EventOptions]") -> Answer:
    """A uniformly random legal `draw`, with None for a bye. Its `seed` is fresh unless one is given, and repeats it."""
    seed = secrets.randbelow(_FRESH_SEEDS) if seed is None else whole("seed", seed)
    return _answer(_event(entries, options).draw(seed), options, entries)


def pairings(
    entries: Any,
    *,
    procedure: str = "uniform",
    samples: int | None = None,
    seed: int = 0,
    **options: "Unpack[EventOptions]",
) -> Answer:
    """The chance of each first-round match. The `procedure` is "uniform", or "sequential" for UEFA's."""
    samples = _sample_count(samples)
    seed = whole("seed", seed)
    return _answer(_event(entries, options).pairings(procedure, samples, seed), options, entries)
