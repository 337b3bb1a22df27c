"""The independent checker."""

import json
import os
from collections.abc import Mapping
from typing import Any

from . import _native
from ._arena import Arena, Path, file_content
from ._errors import RejectedError
from ._results import results_file


def verify(source: Any, answer: Mapping[str, Any] | Path) -> None:
    """Raises `RejectedError` unless `answer`, as a mapping or a saved file, is proven for `source`."""
    saved = ("answer", json.dumps(dict(answer)).encode()) if isinstance(answer, Mapping) else answer
    file: Path | tuple[str, bytes]
    if isinstance(source, str | os.PathLike):
        file = source
    else:
        with_kind = answer if isinstance(answer, Mapping) else json.loads(file_content(answer)[1])
        file = results_file(source) if with_kind.get("kind") in ("fix", "winners") else Arena(source)._as_file()
    for verdict in json.loads(_native.verify(file, saved)):
        if not verdict["accepted"]:
            raise RejectedError(verdict["reason"])
