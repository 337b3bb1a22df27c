"""Knockout tournaments: who can win, how often, and how likely.

`results` is a path; a pandas table laid out like a file; (winner, loser) or (team, team, score, score) tuples; a
mapping from team to rating; a directed NetworkX graph with an arc from each winner; or a square array of results or
chances, whose teams are "0", "1", ... Records are taken at their word, so a team may have any name. Teams come back as
strings.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError, pass_on, refuse_unknown
from ._reading import Path, as_json, paths_among, reading_among
from ._results import LeagueOptions, Rules, convert, team_list, team_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Answer", "Options", "best", "count", "count_part", "fix", "merge_parts", "odds", "winners"]


class Options(LeagueOptions, total=False):
    """What every question takes. Each is the command's flag of that name."""

    seed: int
    threads: int
    time_limit: float


class Answer(Mapping[str, Any]):
    """The command's JSON answer, with counts as integers. Its keys are also attributes, as in `answer.verdict`."""

    _core: _native.Answer | None = None
    """What draws the picture and the report. A copy from a pickle has none, and has `_svg` and `_html` instead."""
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
        html = self._core.report(False) if self._core else self._html
        return {
            "_keys": self._keys,
            "_svg": self._as_svg(),
            "_html": html,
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

    def save_picture(self, path: Path) -> None:
        """Draws the bracket as .svg or .png."""
        if not (self._core.has_picture() if self._core else self._svg):
            raise InputError("this answer has no bracket")
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in (".svg", ".png"):
            raise InputError("a picture's name must end in .svg or .png")
        if self._core:
            picture = self._core.picture(f"bracket{suffix}")
        else:
            picture = self._svg if suffix == ".svg" else _native.svg_to_png(self._svg)
        _native.write_file(path, picture, self._inputs)

    def save_report(self, path: Path) -> None:
        """Writes the HTML report of `winners`, `count` or `odds`."""
        html = self._core.report(True) if self._core else self._html
        if not html:
            raise InputError("this answer has no report")
        _native.write_file(path, html, self._inputs)

    def _as_svg(self) -> bytes:
        """Empty if there is no bracket."""
        return self._core.picture("bracket.svg") if self._core and self._core.has_picture() else self._svg

    def _repr_svg_(self) -> str | None:
        return self._as_svg().decode() or None


def _with_integers(keys: dict[str, Any]) -> dict[str, Any]:
    # By way of Decimal, since int() refuses a string of over 4,300 digits.
    return keys | {key: int(Decimal(keys[key])) for key in ("total", "brackets") if key in keys}


def _ask(
    source: Any, options: Options, question: Callable[[_native.League], _native.Answer], draw: Any = None
) -> Answer:
    refuse_unknown(options, Options)
    results = convert(source, reading_among(options))
    if not isinstance(results, _native.Results):
        results = _native.Results.read(results, as_json(options))
    pass_on(results.notes())
    limits = (options.get("threads"), options.get("time_limit"))
    league = _native.League(results, Rules.among(options), options.get("seed") or 0, limits)
    pass_on(league.notes())

    core = question(league)
    answer = Answer(json.loads(core.json(), object_hook=_with_integers))
    answer._core = core
    answer.reading = results.reading()
    answer._inputs = paths_among(source, options.get("teams"), options.get("seeds"), draw)
    return answer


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


def count(results: Any, *, samples: int | None = None, **options: "Unpack[Options]") -> Answer:
    """How many legal draws each team wins: exact up to 32 teams, or 16 with seeds, and otherwise an estimate."""
    return _ask(results, options, lambda league: league.count(samples))


def count_part(results: Any, index: int, parts: int, **options: "Unpack[Options]") -> Answer:
    """Part `index`, from 0, of an exact count in `parts` parts."""
    if not 0 <= index < parts:
        raise InputError(f"there is no part {index} among {parts}, counted from 0")
    return _ask(results, options, lambda league: league.count_part(index, parts))


def merge_parts(results: Any, parts: Iterable[Mapping[str, Any]], **options: "Unpack[Options]") -> Answer:
    """Adds up the parts of a count. It refuses any that are missing, repeated or from another input."""
    return _ask(results, options, lambda league: league.merge([json.dumps(dict(part)) for part in parts]))


def odds(
    results: Any,
    *,
    draw: Path | Iterable[Any] | None = None,
    scale: float | None = None,
    samples: int | None = None,
    exact: bool = False,
    **options: "Unpack[Options]",
) -> Answer:
    """Title chances in a random legal draw, or in `draw` (teams in bracket order, None for a bye) with an audit."""
    return _ask(
        results, options, lambda league: _on_scale(league, scale).odds(team_list(draw), scale, samples, exact), draw
    )


def best(
    results: Any, team: Any, *, worst: bool = False, scale: float | None = None, **options: "Unpack[Options]"
) -> Answer:
    """The legal draw with the highest, or lowest, title chance for `team`."""
    return _ask(results, options, lambda league: _on_scale(league, scale).best(team_name(team), worst, scale))
