"""Stepping arrays."""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import arrays, values
from bitgrid._core.calls import watch
from bitgrid._core.errors import InvalidTypeError, InvalidValueError
from bitgrid._core.runtime import Options, read_runtime

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LIFE = "B3/S23"


def step(
    cells: ArrayLike,
    generations: int = 1,
    rule: str = _LIFE,
    edges: str | None = None,
    **options: Unpack[Options],
) -> NDArray[Any]:
    """Return what boards become.

    Args:
        cells: One board or a stack of them, (..., height, width), in any layout and any bool,
            integer or float type. Each value is a state of the rule. It is not changed.
        generations: How many to take.
        rule: Any rule, by its text or its name. A suffix such as ":K32*,32" gives another surface.
        edges: "wrap" for a torus, which is the default without a suffix; or "dead".
        **options: See `Options`.

    Returns:
        A new array of the same shape and type.
    """
    return _advance(cells, generations, 0, rule, edges, options)


def trajectory(
    cells: ArrayLike,
    generations: int,
    every: int = 1,
    rule: str = _LIFE,
    edges: str | None = None,
    **options: Unpack[Options],
) -> NDArray[Any]:
    """Return generations 0, `every`, 2 * `every` and so on, as far as `generations`.

    They lie along a new first axis. The rest is as for `step`.
    """
    return _advance(cells, generations, values.integer("every", every, 1), rule, edges, options)


def neighbours(
    cells: ArrayLike, edges: str = "wrap", **options: Unpack[Options]
) -> NDArray[np.uint8]:
    """Return how many of each cell's eight neighbours live, on one board of 0 and 1.

    With `edges="dead"`, these are the numbers of a Minesweeper board.
    """
    board = arrays.grid("cells", cells)
    words, runtime = arrays.pack("cells", board), read_runtime(options)
    counts = arrays.empty(board.shape, np.uint8, runtime)
    wraps = enums.EDGES[values.edges(edges)] != "dead"
    layout = arrays.address(words), words.shape[1], board.shape[1], board.shape[0], wraps
    progress = options.get("progress")
    watch(progress, functions.count_neighbours, *layout, runtime, arrays.address(counts))
    return counts


@functools.lru_cache(maxsize=64, typed=True)
def _plan(
    shape: tuple[int, ...], generations: int, every: int, rule: str, edges: str | None
) -> tuple[structs.StackOptions, tuple[int, ...]]:
    """Return the options, and the shape of the result.

    They are cached, since checking them takes about as long as stepping a small board.
    """
    if len(shape) < 2:
        raise InvalidValueError(f"cells must have the shape (..., height, width), not {shape}")
    stack = structs.StackOptions(
        count=math.prod(shape[:-2]),
        width=shape[-1],
        height=shape[-2],
        rule=None if rule is _LIFE else values.optional_text("rule", rule),
        edges=values.edges(edges),
        generations=values.integer("generations", generations),
        every=every,
    )
    return stack, (stack.generations // every + 1, *shape) if every else shape


def _advance(
    cells: ArrayLike, generations: int, every: int, rule: str, edges: str | None, options: Options
) -> NDArray[Any]:
    given = arrays.numbers("cells", cells)
    try:
        stack, shape = _plan(given.shape, generations, every, rule, edges)
    except InvalidTypeError:
        raise
    except TypeError:  # The cache takes only what can be hashed.
        stack, shape = _plan.__wrapped__(given.shape, generations, every, rule, edges)
    runtime = read_runtime(options)
    start, end = arrays.states("cells", given), arrays.empty(shape, np.uint8, runtime)
    source, target = arrays.address(start), arrays.address(end)
    watch(options.get("progress"), functions.step_stack, stack, source, runtime, target)
    if stack.rule:
        _check_states_fit(end, given.dtype)
    return _as_type(end, given.dtype, runtime)


def _check_states_fit(states: NDArray[np.uint8], dtype: np.dtype[Any]) -> None:
    most = {"?": 1, "b": 127}.get(dtype.char)
    if most and (highest := states.max(initial=0)) > most:
        raise InvalidValueError(
            f"the rule has made a cell of state {highest}, which {dtype} cannot hold; "
            "give cells as uint8"
        )


def _as_type(
    states: NDArray[np.uint8], dtype: np.dtype[Any], runtime: structs.Runtime
) -> NDArray[Any]:
    if dtype.itemsize == 1:
        return states.view(dtype)
    converted = arrays.empty(states.shape, dtype, runtime)
    converted[...] = states
    return converted
