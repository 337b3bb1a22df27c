"""The keywords that say how a file is read, and the files themselves."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, TypedDict

from ._errors import InputError

Path = str | os.PathLike[str]


class FileOptions(TypedDict, total=False):
    """For any file. Each is the command's flag of that name."""

    format: str | None
    columns: Sequence[str | int]
    encoding: str
    sheet: str


class MatrixOptions(FileOptions, total=False):
    """For a graph or a matrix."""

    keep_zeros: bool
    bipartite: bool
    adjacency: bool


class ArenaOptions(MatrixOptions, total=False):
    """For a board or a graph."""

    open: str
    blocked_marks: str


class ResultsOptions(FileOptions, total=False):
    """For results. `where` maps a column to the value that it must hold, or to several."""

    team_column: str | int
    rating_column: str | int
    since: str | int | date
    until: str | int | date
    where: Mapping[str, Any]


_KEYWORDS = (*ArenaOptions.__annotations__, *ResultsOptions.__annotations__)
_SWITCHES = ("keep_zeros", "bipartite", "adjacency")


def reading_among(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that say how a file is read, and are set."""
    return {key: options[key] for key in _KEYWORDS if options.get(key) is not None}


def as_json(options: Mapping[str, Any]) -> str:
    """The same, as the readers take them."""
    return json.dumps({key: _as_setting(key, value) for key, value in reading_among(options).items()})


def _as_setting(keyword: str, value: Any) -> Any:
    if keyword in _SWITCHES:
        return bool(value)
    if keyword == "columns":
        return value.split(",") if isinstance(value, str) else [str(column) for column in value]
    if keyword != "where":
        return str(value)
    if not isinstance(value, Mapping):
        raise InputError('where must map columns to values, as in where={"season": 2024}')
    return [[str(column), str(one)] for column, values in value.items() for one in _listed(values)]


def _listed(values: Any) -> Iterable[Any]:
    return values if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def file_content(path: Path) -> tuple[str, bytes]:
    """A file's name and bytes. Results keep these, so they do not depend on the file staying as it is."""
    with open(path, "rb") as file:
        return os.fspath(path), file.read()


def paths_among(*sources: Any) -> tuple[str, ...]:
    """Those that are paths, in a form that outlasts a change of folder."""
    return tuple(os.path.abspath(source) for source in sources if isinstance(source, str | os.PathLike))
