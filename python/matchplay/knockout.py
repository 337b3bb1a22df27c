"""Knockout tournaments: who can win, how often, and how likely.

`results` is a path; a pandas table laid out like a file; (winner, loser) or (team, team, score, score) tuples; a
mapping from team to rating; or a square array of results or chances, whose teams are "0", "1", ... Teams come back
as strings.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._arena import Path
from ._errors import InputError, pass_on
from ._results import list_file, results_file

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Answer", "Options", "best", "count", "count_part", "fix", "merge_parts", "odds", "winners"]


class Options(TypedDict, total=False):
    """What every question takes. Each is the command's flag of that name; a list of teams may also be a path."""

    teams: Path | Iterable[Any]
    seeds: Path | Iterable[Any]
    top: int
    min_matches: int
    undecided: str
    format: str
    columns: Sequence[str]
    team_column: str
    rating_column: str
    seed: int
    threads: int
    time_limit: float


class Answer(Mapping[str, Any]):
    """The command's JSON answer, with counts as integers. Its keys are also attributes, as in `answer.verdict`."""

    def __init__(self, keys: dict[str, Any], svg: bytes = b"", html: bytes = b"") -> None:
        self._keys, self._svg, self._html = keys, svg, html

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
        suffix = os.path.splitext(path)[1].lower()
        if not self._svg or suffix not in (".svg", ".png"):
            raise InputError("a picture's name must end in .svg or .png" if self._svg else "this answer has no bracket")
        _native.write_file(path, self._svg if suffix == ".svg" else _native.svg_to_png(self._svg))

    def save_report(self, path: Path) -> None:
        """Writes the HTML report of `winners`, `count` or `odds`."""
        if not self._html:
            raise InputError("this answer has no report")
        _native.write_file(path, self._html)

    def _repr_svg_(self) -> str | None:
        return self._svg.decode() or None


def _with_integers(keys: dict[str, Any]) -> dict[str, Any]:
    # By way of Decimal, since int() refuses a string of over 4,300 digits.
    return keys | {key: int(Decimal(keys[key])) for key in ("total", "brackets") if key in keys}


def _ask(question: str, results: Any, options: Options, draw: Any = None, **request: Any) -> Answer:
    if unknown := set(options) - set(Options.__annotations__):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    reading: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    lists = [list_file(name, reading.pop(name, None)) for name in ("teams", "seeds")] + [list_file("draw", draw)]
    limits = (reading.pop("threads", None), reading.pop("time_limit", None))
    request |= {"question": question, "seed": reading.pop("seed", 0)}
    (keys, svg, html), notes = _native.knockout(
        results_file(results), json.dumps(reading), lists, json.dumps(request), limits
    )
    pass_on(notes)
    return Answer(json.loads(keys, object_hook=_with_integers), svg, html)


def fix(results: Any, team: Any, *, certificate: bool = False, **options: "Unpack[Options]") -> Answer:
    """A bracket that `team` wins (`rounds`), or why there is none (`reason`)."""
    return _ask("fix", results, options, team=str(team), certificate=certificate)


def winners(results: Any, *, certificate: bool = False, **options: "Unpack[Options]") -> Answer:
    """That answer for every team. A time limit leaves some verdicts "unknown"."""
    return _ask("winners", results, options, certificate=certificate)


def count(results: Any, *, samples: int | None = None, **options: "Unpack[Options]") -> Answer:
    """How many legal draws each team wins: exact up to 32 teams, or 16 with seeds, and otherwise an estimate."""
    return _ask("count", results, options, samples=samples)


def count_part(results: Any, index: int, parts: int, **options: "Unpack[Options]") -> Answer:
    """Part `index`, from 0, of an exact count in `parts` parts."""
    if not 0 <= index < parts:
        raise InputError(f"there is no part {index} among {parts}, counted from 0")
    return _ask("part", results, options, part=(index + 1, parts))


def merge_parts(results: Any, parts: Iterable[Mapping[str, Any]], **options: "Unpack[Options]") -> Answer:
    """Adds up the parts of a count. It refuses any that are missing, repeated or from another input."""
    return _ask("merge", results, options, saved_parts="\n".join(json.dumps(dict(part)) for part in parts))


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
    return _ask("odds", results, options, draw, scale=scale, samples=samples, exact=exact)


def best(
    results: Any, team: Any, *, worst: bool = False, scale: float | None = None, **options: "Unpack[Options]"
) -> Answer:
    """The legal draw with the highest, or lowest, title chance for `team`."""
    return _ask("best", results, options, team=str(team), worst=worst, scale=scale)
