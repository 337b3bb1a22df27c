"""The keywords that take numbers, checked before they cross into the extension module."""

import operator
from typing import Any, SupportsFloat

from ._errors import InputError

Limits = tuple[int | None, float | None]
"""`threads` and `time_limit`."""

_MOST_THREADS = 1024
_LARGEST_WHOLE = 2**64 - 1


def whole(keyword: str, value: Any, least: int = 0, most: int = _LARGEST_WHOLE) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{keyword} must be a whole number, and is {value!r}") from None
    if not least <= number <= most:
        raise InputError(f"{keyword} must be from {least} to {most}, and is {number}")
    return number


def optional_whole(keyword: str, value: Any, least: int = 0) -> int | None:
    return None if value is None else whole(keyword, value, least)


def limits(threads: Any, time_limit: Any = None) -> Limits:
    count = None if threads is None else whole("threads", threads, 1, _MOST_THREADS)
    if time_limit is None:
        return count, None
    # NaN fails the comparison too.
    if not isinstance(time_limit, SupportsFloat) or not float(time_limit) >= 0:
        raise InputError(f"time_limit must be 0 or more seconds, and is {time_limit!r}")
    return count, float(time_limit)
