"""Between NumPy's arrays and the library's bytes and words."""

import contextlib
import ctypes
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from bitgrid._c import functions, structs
from bitgrid._core.calls import call
from bitgrid._core.errors import InvalidTypeError, InvalidValueError
from bitgrid._core.values import MOST_64

_FEW_CELLS = 1 << 25
_first_byte: Any = ctypes.c_char.from_buffer


def address(array: NDArray[Any]) -> int:
    """Return where a contiguous array starts. The caller keeps the array alive."""
    try:
        return ctypes.addressof(_first_byte(array))
    except (TypeError, ValueError):  # It is read-only or empty. This way takes longer.
        return int(array.ctypes.data)


def empty(
    shape: tuple[int, ...], dtype: DTypeLike, runtime: structs.Runtime | None = None
) -> NDArray[Any]:
    """Return an array for the library to fill, unless it is too large for the memory."""
    if not 0 < math.prod(shape) <= _FEW_CELLS:
        # NumPy refuses an absurd side even beside one of 0.
        size = math.prod(filter(None, shape)) * np.dtype(dtype).itemsize
        call(functions.check_array, runtime or structs.Runtime(), min(size, MOST_64))
    return np.empty(shape, dtype)


def numbers(name: str, given: ArrayLike) -> NDArray[Any]:
    """Return an array of any bool, integer or float type."""
    try:
        array = np.asarray(given)
    except ValueError:
        raise InvalidValueError(f"the rows of {name} differ in length") from None
    if array.dtype.kind not in "buif":
        raise InvalidTypeError(f"{name} must hold bools, integers or floats, not {array.dtype}")
    return array


def wrong_shape(name: str, array: NDArray[Any], expected: str) -> InvalidValueError:
    """Return the exception for an array that should have another shape."""
    return InvalidValueError(f"{name} must have the shape {expected}, not {array.shape}")


def grid(name: str, given: ArrayLike) -> NDArray[Any]:
    """Return one board."""
    array = numbers(name, given)
    if array.ndim != 2 or array.size == 0:
        raise wrong_shape(name, array, "(height, width), with at least one cell")
    return array


def require_all(is_right: NDArray[np.bool_], name: str, array: NDArray[Any], meant: str) -> None:
    """Blame the first element that is not right."""
    if np.count_nonzero(is_right) < is_right.size:
        index = np.unravel_index(np.argmin(is_right), array.shape)
        place = ", ".join(map(str, index))
        raise InvalidValueError(f"{name}[{place}] is {array[index]}, which is not {meant}")


def exact(name: str, array: NDArray[Any], dtype: DTypeLike, meant: str) -> NDArray[Any]:
    """Return the same values, contiguous and in another type. It may be the array itself."""
    if array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned:
        return array
    converted = empty(array.shape, dtype)
    with np.errstate(invalid="ignore") if array.dtype.kind == "f" else contextlib.nullcontext():
        converted[...] = array
    if array.dtype != dtype:
        require_all(converted == array, name, array, meant)
    return converted


def states(name: str, array: NDArray[Any]) -> NDArray[np.uint8]:
    """Return a byte for each cell. The library checks that the rule has those states."""
    if array.dtype.kind == "b":
        array = array.view(np.uint8)
    return exact(name, array, np.uint8, "a state of a cell")


def pack(name: str, array: NDArray[Any]) -> NDArray[np.uint64]:
    """Return cells that are 0 or 1 as words, with 64 cells of a row in each."""
    packed = np.packbits(exact(name, array, np.bool_, "0 or 1"), axis=-1, bitorder="little")
    words = np.zeros((*array.shape[:-1], -(-array.shape[-1] // 64)), "<u8")
    words.view(np.uint8)[..., : packed.shape[-1]] = packed
    return words


def unpack(words: NDArray[np.uint64], width: int) -> NDArray[np.bool_]:
    """Return the cells of rows of words."""
    cells = np.unpackbits(words.view(np.uint8), axis=-1, count=width, bitorder="little")
    return cells.view(np.bool_)


def record_type(kind: Any) -> np.dtype[Any]:
    """Return NumPy's type for a C type, with an integer in place of each pointer."""
    if kind is ctypes.c_char_p or issubclass(kind, ctypes._Pointer):
        return np.dtype(np.uintp)
    if issubclass(kind, ctypes.Structure):
        return np.dtype([(name, record_type(part)) for name, part, *_ in kind._fields_], align=True)
    plain: np.dtype[Any] = np.dtype(kind)
    return plain
