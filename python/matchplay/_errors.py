"""Exceptions, with the command's messages. A file that cannot be read or written raises `OSError`."""

import inspect
import os
import warnings
from collections.abc import Iterable


class Error(Exception):
    """The base of matchplay's exceptions."""


class InputError(Error, ValueError):
    """Bad input or usage."""


class IllegalMoveError(InputError):
    """A move that the rules do not allow."""


class TimeLimitError(Error, TimeoutError):
    """The time limit passed before anything was known."""


class RejectedError(Error):
    """The checker does not accept an answer."""


class InputNote(UserWarning):
    """Something that a reader decided or dropped."""


def refuse_unknown(options: Iterable[str], known: type) -> None:
    """Refuses keywords that the typed dictionary `known` does not list, as Python would for named parameters."""
    if unknown := set(options) - set(known.__annotations__):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def pass_on(notes: Iterable[str]) -> None:
    """Warns of each note once, at the line that called the package."""
    for note in dict.fromkeys(notes):
        level, frame = 1, inspect.currentframe()
        while frame and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
            level, frame = level + 1, frame.f_back
        warnings.warn(note, InputNote, stacklevel=level)
