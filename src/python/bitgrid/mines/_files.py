"""Boards and games in files."""

import ctypes
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import values
from bitgrid._core.calls import call
from bitgrid._core.collector import Collector
from bitgrid._core.handles import owned
from bitgrid._core.runtime import read_runtime
from bitgrid.mines._games import Games, Moves, PackedGames, collected_boards, collected_games


def load(paths: values.Path | Iterable[values.Path]) -> NDArray[np.bool_]:
    """Return the boards of files in the classroom format, text grids, MBF, RAWVF or .npy."""
    return collected_boards(_collect(load_packed(paths, read_runtime({}))))


def load_game(path: values.Path, game: int = 1) -> Games:
    """Return one game of such a file, with all its moves. Games count from 1, as in `judge`."""
    loaded = owned(functions.loaded_boards_free, structs.LoadedBoards)
    request = values.text("path", path), values.integer("game", game, 1), read_runtime({})
    call(functions.mines_load_game, *request, loaded)
    return collected_games(_collect(loaded))


def save(
    path: values.Path, boards: ArrayLike, moves: Moves | None = None, *, format: str | None = None
) -> None:
    """Save boards as "classroom", "mbf" or "npy"; by default, as the path's extension says.

    Only the classroom format holds moves. A path that ends in ".gz" is compressed.
    """
    games, name = PackedGames(boards, moves), values.text("path", path)
    kind = functions.game_format_of(name)
    if format is not None:
        kind = enums.GAME_FORMAT.value("format", format)
    writer = owned(functions.game_writer_free)
    call(functions.game_writer_open, name, kind, games.count, read_runtime({}), writer)
    size = ctypes.sizeof(structs.Game)
    for index in range(games.count):
        call(functions.game_writer_add, writer, games.address + index * size)
    call(functions.game_writer_finish, writer)


def load_packed(paths: object, runtime: structs.Runtime) -> Any:
    """Return the boards of files as the library holds them."""
    names = values.texts("path", values.several("path", paths))
    loaded = owned(functions.loaded_boards_free, structs.LoadedBoards)
    call(functions.mines_load_boards, names, len(names), runtime, loaded)
    return loaded


def _collect(loaded: Any) -> Collector:
    found = Collector()
    functions.collect_loaded(found.context, loaded)
    found.check()
    return found
