"""The exact odds in a position."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import arrays, values
from bitgrid._core.calls import call, watch
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.handles import owned
from bitgrid._core.runtime import Options, read_runtime

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Odds:
    """The fields of `bitgrid mines odds --json`.

    Attributes:
        odds: The chance of a mine in each hidden cell, and NaN in each open one.
        best: The first of the safest cells; None if none is hidden.
        advice: With `advise`, the move that the strategy "best" would play, if there is one.
        reason: Why it would, such as "safe" or "endgame".
    """

    odds: NDArray[np.float64]
    best: tuple[int, int] | None
    advice: tuple[int, int] | None = None
    reason: str | None = None


def odds(
    position: ArrayLike | values.Path,
    mines: int | None = None,
    *,
    advise: bool = False,
    **options: Unpack[Options],
) -> Odds:
    """Give the exact chance of a mine in each hidden cell.

    Args:
        position: An array with 0 to 8 for an open cell and -1 for a hidden one, as `replay` and
            `VectorEnv` give; or a .mine file.
        mines: All of them. A file may say that itself.
        advise: Also find the best move, which need not be the safest.
        **options: See `bitgrid.Options`.
    """
    runtime, progress = read_runtime(options), options.get("progress")
    count = None if mines is None else values.integer("mines", mines)
    is_file = isinstance(position, (str, os.PathLike))
    given = _from_file(position, count, runtime) if is_file else _from_array(position, count)
    chances = arrays.empty((given.height, given.width), np.float64, runtime)
    best, advice = structs.Move(), structs.Advice()
    request = given, runtime, arrays.address(chances), best
    if advise:
        watch(progress, functions.mines_advise, *request, advice)
    else:
        watch(progress, functions.mines_odds, *request)
    return Odds(
        odds=chances,
        best=None if np.isnan(chances).all() else (best.row, best.column),
        advice=(advice.cell.row, advice.cell.column) if advice.reason else None,
        reason=enums.ADVICE[advice.reason] if advise else None,
    )


def _from_file(path: object, mines: int | None, runtime: structs.Runtime) -> Any:
    name, loaded = values.text("position", path), owned(functions.position_free, structs.Position)
    if mines is None:
        call(functions.mines_load_position, name, runtime, loaded)
    else:
        call(functions.mines_load_position_rows, name, mines, runtime, loaded)
    return loaded.contents


def _from_array(position: Any, mines: int | None) -> Any:
    if mines is None:
        raise InvalidValueError("give mines, the number of them on the whole board")
    array = arrays.grid("position", position)
    is_cell = np.isin(array, np.arange(-1, enums.BG_HIDDEN))
    arrays.require_all(is_cell, "position", array, "0 to 8, or -1 for a hidden cell")
    height, width = (values.integer("a side", side, 1, values.MOST_32) for side in array.shape)
    cells = np.where(array < 0, enums.BG_HIDDEN, array).astype(np.uint8, order="C")
    given = structs.Position(width, height, mines, arrays.address(cells))
    given.owner = cells
    return given
