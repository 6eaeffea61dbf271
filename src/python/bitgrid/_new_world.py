"""Making a `bg_world`, from whatever a pattern may be."""

import ctypes
import os
from collections.abc import Callable
from typing import Any, TypeAlias

from numpy.typing import ArrayLike, NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import arrays, values
from bitgrid._core.calls import call, watch
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.handles import owned
from bitgrid._core.runtime import Options, read_runtime

Pattern: TypeAlias = values.Path | bytes | ArrayLike
"""A bundled pattern's name, a path or an apgcode; the content of a file; or an array."""
Chance: TypeAlias = tuple[float, float, int] | None
"""Synchrony, noise and seed; or None for a world without chance."""


def read_chance(synchrony: float, noise: float, seed: int) -> Chance:
    """Return the options as a `Chance`."""
    odds = values.real("synchrony", synchrony), values.real("noise", noise)
    seed = values.integer("seed", seed)
    return None if odds == (1, 0) else (*odds, seed)


def read_board(
    rule: str | None, size: values.Size | None, edges: str | None, engine: str, chance: Chance
) -> structs.WorldOptions:
    """Return the options as a `bg_world_options`."""
    sides = values.size("size", size)
    if is_unbounded(edges):
        values.forbid_with("edges='unbounded'", size=size)
    return structs.WorldOptions(
        values.optional_text("rule", rule),
        sides.width,
        sides.height,
        values.edges(None if is_unbounded(edges) else edges),
        enums.ENGINE.value("engine", engine),
        ctypes.pointer(structs.Randomness(*chance)) if chance else None,
    )


def is_unbounded(edges: object) -> bool:
    """Tell the word for the endless plane, which only an array needs, from the library's."""
    return isinstance(edges, str) and edges == "unbounded"


def is_file(pattern: object) -> bool:
    """Tell a pattern that the library reads from an array."""
    return isinstance(pattern, (str, os.PathLike, bytes))


def read_file(pattern: object, crop: bool = False) -> structs.Pattern:
    """Return a `bg_pattern`. A string with a line break, or that ends as RLE does, is content."""
    if isinstance(pattern, str) and ("\n" in pattern or pattern.endswith("!")):
        pattern = values.text("pattern", pattern)
    if not isinstance(pattern, bytes):
        return structs.Pattern(values.text("pattern", pattern), crop=bool(crop))
    content = ctypes.cast(ctypes.c_char_p(pattern), ctypes.c_void_p)
    return structs.Pattern(b"the pattern", content, len(pattern), crop=bool(crop))


def read_soups(root: str, symmetry: str, rule: str, first: int) -> structs.CensusOptions:
    """Return the options that say which soups are meant."""
    return structs.CensusOptions(
        values.text("root", root),
        values.text("symmetry", symmetry),
        values.text("rule", rule),
        first,
    )


def create(function: Callable[..., int], options: Options, *request: object) -> ctypes.c_void_p:
    """Call one of the functions that make a world."""
    world: ctypes.c_void_p = owned(functions.world_free)
    watch(options.get("progress"), function, *request, read_runtime(options), world)
    return world


def from_array(
    cells: Any, board: structs.WorldOptions, on_plane: bool, options: Options
) -> ctypes.c_void_p:
    """Make a world of an array: centred on a board, or from (0, 0) on the plane, as a file is."""
    array = arrays.grid("pattern", cells)
    height, width = array.shape
    has_suffix = b":" in (board.rule or b"")
    if not (on_plane or has_suffix or board.width):
        board.width, board.height = width, height
    world = create(functions.world_create, options, board)
    x, y = (-(width // 2), -(height // 2)) if board.width or has_suffix else (0, 0)
    paste(world, array, x, y)
    return world


def paste(world: ctypes.c_void_p, array: NDArray[Any], x: int, y: int) -> None:
    """Give a rectangle of cells the states in an array."""
    height, width = array.shape
    area = structs.Rect(values.coordinate("x", x), values.coordinate("y", y), width, height)
    states = arrays.states("cells", array)
    call(functions.world_set_states, world, area, arrays.address(states), width)


def from_pattern(
    pattern: Pattern | None,
    board: structs.WorldOptions,
    on_plane: bool,
    crop: bool,
    options: Options,
) -> ctypes.c_void_p:
    """Make a world of any pattern, or an empty one."""
    if is_file(pattern):
        return create(functions.world_load, options, read_file(pattern, crop), board)
    if crop:
        raise InvalidValueError("crop is for files; slice an array instead")
    if pattern is None:
        return create(functions.world_create, options, board)
    return from_array(pattern, board, on_plane, options)
