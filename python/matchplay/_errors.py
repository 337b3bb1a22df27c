"""Exceptions, with the command's messages. A file that cannot be read or written raises `OSError`."""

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


def pass_on(notes: Iterable[str]) -> None:
    for note in dict.fromkeys(notes):
        warnings.warn(note, InputNote, stacklevel=4)
