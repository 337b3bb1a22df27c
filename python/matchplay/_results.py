"""Results and lists of teams, as the files that the readers take."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._arena import Path
from ._errors import InputError

File = Path | tuple[str, bytes]


def _table(name: str, rows: Iterable[Iterable[Any]]) -> tuple[str, bytes]:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return name, text.getvalue().encode()


def results_file(source: Any) -> File:
    if isinstance(source, str | os.PathLike):
        return source
    if hasattr(source, "to_csv") and source.ndim == 2:
        is_labelled = source.index.dtype.kind not in "iu" or set(source.index) == set(source.columns)
        return "table", source.to_csv(index=is_labelled, quoting=csv.QUOTE_ALL).encode()
    if isinstance(source, Mapping) or hasattr(source, "to_csv"):
        return _table("ratings", [("team", "rating"), *source.items()])
    if isinstance(source, np.ndarray) and source.dtype.kind in "biuf":
        if source.ndim != 2 or source.shape[0] != source.shape[1]:
            raise InputError(f"an array of results or chances must be square, and this has the shape {source.shape}")
        text, teams = io.BytesIO(), np.arange(len(source))
        np.savetxt(
            text,
            np.column_stack([teams, source]),
            "%.17g",
            ",",
            header=",".join(["team", *map(str, teams)]),
            comments="",
        )
        return "array", text.getvalue()
    rows = [tuple(row) for row in source]
    header = ("home", "away", "home score", "away score") if rows and len(rows[0]) == 4 else ("winner", "loser")
    return _table("matches", [header, *rows])


def list_file(name: str, teams: Path | Iterable[Any] | None) -> File | None:
    if teams is None or isinstance(teams, str | os.PathLike):
        return teams
    return name, "".join(f"{'bye' if team is None else ' '.join(str(team).split())}\n" for team in teams).encode()
