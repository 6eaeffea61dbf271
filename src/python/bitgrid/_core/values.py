"""From Python's values to C's.

ctypes checks little: it would wrap a large or negative integer round, and C would read a string
only as far as its first NUL.
"""

import ctypes
import numbers
import operator
import os
import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from bitgrid._c import enums, structs
from bitgrid._core.errors import InvalidTypeError, InvalidValueError, shown

Path: TypeAlias = str | os.PathLike[str]
Size: TypeAlias = int | tuple[int, int] | str
"""The side of a square, (width, height), or "WxH"."""
Sizes: TypeAlias = Size | Iterable[Size]
Floats: TypeAlias = float | Iterable[float]
Region: TypeAlias = tuple[int, int, int, int]
"""(x, y, width, height)."""

MOST_32 = 2**32 - 1
MOST_63 = 2**63 - 1
MOST_64 = 2**64 - 1


def wrong_type(option: str, expected: str, value: object) -> InvalidTypeError:
    """Return the exception for an option that was not given what it takes."""
    return InvalidTypeError(f"{option} takes {expected}, not {shown(value)}")


def integer(option: str, value: Any, least: int = 0, most: int = MOST_64) -> int:
    """Return a whole number. It may be written as a float, as 1e6 is, and every number in R."""
    try:
        whole = operator.index(value)
    except TypeError:
        if not (isinstance(value, numbers.Real) and value % 1 == 0):
            raise wrong_type(option, "a whole number", value) from None
        whole = int(float(value))
    if least <= whole <= most:
        return whole
    raise InvalidValueError(
        f"{option} takes a number from {least:,} to {most:,}, not {shown(whole)}"
    )


def coordinate(option: str, value: object) -> int:
    """Return a position on an axis."""
    return integer(option, value, -MOST_63 - 1, MOST_63)


def real(option: str, value: object) -> float:
    """Return a number, whose range the library checks."""
    if not isinstance(value, numbers.Real):
        raise wrong_type(option, "a number", value)
    try:
        return float(value)
    except OverflowError:
        raise InvalidValueError(f"{option} is far too large") from None


def text(option: str, value: object) -> bytes:
    """Return a string or a path."""
    if not isinstance(value, (str, os.PathLike)):
        raise wrong_type(option, "a string", value)
    try:
        encoded = os.fsencode(value)
    except UnicodeEncodeError:
        raise InvalidValueError(f"{option} has a character that cannot be encoded") from None
    if 0 in encoded:
        raise InvalidValueError(f"{option} has a NUL character")
    return encoded


def optional_text(option: str, value: object) -> bytes | None:
    """Return a string, or NULL for the library's default."""
    return None if value is None else text(option, value)


def decoded(value: bytes | None) -> str | None:
    """Return a string of the library's, or None for one that is NULL or empty."""
    return os.fsdecode(value) if value else None


def edges(value: object) -> int:
    """Return a `bg_edges`."""
    return 0 if value is None else enums.EDGES.value("edges", value)


def is_list(value: object) -> bool:
    """Tell several values from one, which a string or an array without axes is."""
    is_scalar = isinstance(value, (str, bytes)) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar


def several(option: str, value: Any) -> list[Any]:
    """Return the values of an option that takes one or a list."""
    given = list(value) if is_list(value) else [value]
    if not given:
        raise InvalidValueError(f"{option} is an empty list")
    return given


def exactly(count: int, option: str, expected: str, value: Any) -> list[Any]:
    """Return the parts of a pair, or the like."""
    parts = list(value) if is_list(value) else []
    if len(parts) != count:
        raise wrong_type(option, expected, value)
    return parts


def size(option: str, value: object, most: int = MOST_64) -> structs.Size:
    """Return a `Size` as a `bg_size`; zeros for None."""
    if value is None:
        return structs.Size()
    if isinstance(value, str) and (match := re.fullmatch(r"(\d{1,20})(?:x(\d{1,20}))?", value)):
        value = int(match[1]), int(match[2] or match[1])
    elif isinstance(value, numbers.Real):
        value = value, value
    sides = exactly(2, option, "a side, (width, height) or 'WxH'", value)
    return structs.Size(*(integer(option, side, 1, most) for side in sides))


def region(value: object) -> structs.Rect:
    """Return a `Region` as a `bg_rect`."""
    x, y, *sides = exactly(4, "region", "(x, y, width, height)", value)
    corner = coordinate("region", x), coordinate("region", y)
    return structs.Rect(*corner, *(integer("a side of region", side) for side in sides))


def c_array(kind: Any, items: Sequence[Any]) -> Any:
    """Return a C array. A struct that is given it keeps it alive."""
    return (kind * len(items))(*items)


def sizes(value: object) -> Any:
    """Return `Sizes` as a C array. A tuple of two numbers is one size, as it is everywhere."""
    is_pair = (
        isinstance(value, tuple) and [isinstance(n, numbers.Real) for n in value] == [True] * 2
    )
    given = [value] if is_pair else several("size", value)
    return c_array(structs.Size, [size("size", each) for each in given])


def reals(option: str, value: object) -> Any:
    """Return `Floats` as a C array, which is empty for None."""
    given = [] if value is None else several(option, value)
    return c_array(ctypes.c_double, [real(option, each) for each in given])


def texts(option: str, value: object) -> Any:
    """Return one string or several as a C array, which is empty for None."""
    given = [] if value is None else several(option, value)
    return c_array(ctypes.c_char_p, [text(option, each) for each in given])


def forbid_with(option: str, **others: object) -> None:
    """Refuse any of the options that was given, since it means nothing beside `option`."""
    for name, value in others.items():
        if value is not None and value is not False:
            raise InvalidValueError(f"give {option} or {name}, not both")
