"""Between arrays of boards and moves, and the library's `bg_game`."""

import ctypes
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitgrid._c import structs
from bitgrid._core import arrays, values
from bitgrid._core.collector import Collector
from bitgrid._core.errors import InvalidValueError

Moves: TypeAlias = ArrayLike | Iterable[ArrayLike]
"""For one board, its moves as (row, column). For a stack, those of each board."""


class Games(NamedTuple):
    """A stack of boards, (count, height, width), and the moves of each, (moves, 2)."""

    boards: NDArray[np.bool_]
    moves: list[NDArray[np.int64]]


class PackedGames:
    """An array of `bg_game` at `address`, and all that they point to."""

    def __init__(self, boards: ArrayLike, moves: Moves | None = None) -> None:
        stack = arrays.numbers("boards", boards)
        if stack.ndim not in (2, 3) or 0 in stack.shape[-2:]:
            raise arrays.wrong_shape("boards", stack, "(count, height, width) or (height, width)")
        height, width = (values.integer("a side", n, 1, values.MOST_32) for n in stack.shape[-2:])
        self._words = arrays.pack("boards", stack)
        self.count = len(stack) if stack.ndim == 3 else 1
        self._games = np.zeros(self.count, arrays.record_type(structs.Game))
        fields = self._games["field"]
        fields["width"], fields["height"] = width, height
        board_bytes = height * self._words.shape[-1] * self._words.itemsize
        fields["mines"] = arrays.address(self._words) + board_bytes * np.arange(self.count)
        if moves is not None:
            self._add_moves(moves if stack.ndim == 3 else [moves])
        self.address = arrays.address(self._games)

    def _add_moves(self, moves: Any) -> None:
        lists = [_read_moves(each) for each in moves] if values.is_list(moves) else []
        if len(lists) != self.count:
            raise InvalidValueError(f"moves must have a list for each of {self.count:,} boards")
        joined = np.concatenate([np.empty((0, 2), np.uint32), *lists])
        self._moves = arrays.exact("moves", joined, np.uint32, "a row or a column")
        counts = np.array([len(each) for each in lists], np.int64)
        starts = (np.cumsum(counts) - counts) * ctypes.sizeof(structs.Move)
        self._games["moves"] = arrays.address(self._moves) + starts
        self._games["move_count"] = counts


def _read_moves(given: ArrayLike) -> NDArray[Any]:
    moves = arrays.numbers("moves", given)
    if moves.size and moves.shape[1:] != (2,):
        raise arrays.wrong_shape("the moves of a game", moves, "(moves, 2)")
    return moves.reshape(-1, 2)


def collected_boards(found: Collector) -> NDArray[np.bool_]:
    """Return the boards of the games that were collected, of which there is at least one."""
    fields = found.read("games", structs.Game)["field"]
    widths, heights = fields["width"], fields["height"]
    if (widths != widths[0]).any() or (heights != heights[0]).any():
        raise InvalidValueError("the boards differ in size, so no one array can hold them")
    words = found.read("mines", ctypes.c_uint64).reshape(len(fields), heights[0], -1)
    return arrays.unpack(words, int(widths[0]))


def collected_games(found: Collector) -> Games:
    """Return those boards with their moves."""
    ends = np.cumsum(found.read("games", structs.Game)["move_count"].astype(np.intp))
    moves = found.read("moves", ctypes.c_uint32).reshape(-1, 2).astype(np.int64)
    return Games(collected_boards(found), np.split(moves, ends[:-1]))
