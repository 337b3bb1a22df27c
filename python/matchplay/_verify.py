"""The independent checker."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._arena import Arena
from ._errors import InputError, RejectedError, refuse_unknown
from ._limits import limits
from ._reading import ArenaOptions, Path, as_json, file_content, reading_among
from ._results import Cells, LeagueOptions, Rules, convert, team_list

if TYPE_CHECKING:
    from typing_extensions import Unpack


class VerifyOptions(ArenaOptions, LeagueOptions, total=False):
    """The question that an answer must be to: the flags of the command's `verify`."""

    draw: Path | Iterable[Any]
    threads: int


@dataclass(frozen=True)
class Ruling:
    """What the checker makes of one answer. It is true if the answer is accepted."""

    accepted: bool
    reason: str
    question: list[str]
    """How the input was read, and each option of the answer that is not a default, in words."""

    def __bool__(self) -> bool:
        return self.accepted


def rulings(
    source: Any, answer: Mapping[str, Any] | Path, *, strict: bool = False, **options: "Unpack[VerifyOptions]"
) -> list[Ruling]:
    """A ruling on each answer in `answer`, a mapping or a saved file, which says what question it settles.

    An answer must have been made with each option that is given here and, if `strict`, with no other.
    """
    refuse_unknown(options, VerifyOptions)
    saved = ("answer", json.dumps(dict(answer)).encode()) if isinstance(answer, Mapping) else answer
    threads = options.get("threads")
    subject = source if isinstance(source, str | os.PathLike) else _in_memory(source, answer, threads)
    question = (Rules.among(options), team_list(options.get("draw")))
    found = _native.verify(subject, saved, as_json(options), question, strict, limits(threads))
    return [Ruling(*ruling) for ruling in found]


def verify(
    source: Any, answer: Mapping[str, Any] | Path, *, strict: bool = False, **options: "Unpack[VerifyOptions]"
) -> None:
    """Raises `RejectedError` unless `answer` is proven for `source`. The arguments are those of `rulings`."""
    for ruling in rulings(source, answer, strict=strict, **options):
        if not ruling.accepted:
            raise RejectedError(ruling.reason)


def _in_memory(
    source: Any, answer: Mapping[str, Any] | Path, threads: int | None
) -> Path | Cells | _native.Results | _native.Arena:
    """Pairs of names may be matches or edges, and only the answer tells which."""
    try:
        keys = answer if isinstance(answer, Mapping) else dict(json.loads(file_content(answer)[1]))
    except (TypeError, ValueError) as error:
        raise InputError(f"this is not one saved answer: {error}") from error
    if keys.get("kind") not in ("fix", "winners", "upsets"):
        return Arena(source, threads=threads)._core
    certificate = keys.get("certificate")
    recorded = certificate.get("options") if isinstance(certificate, Mapping) else None
    return convert(source, reading_among(recorded) if isinstance(recorded, Mapping) else {})
