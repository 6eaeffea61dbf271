"""Judging and replaying games."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import arrays, values
from bitgrid._core.calls import watch
from bitgrid._core.collector import Collector
from bitgrid._core.runtime import Options, read_runtime
from bitgrid._core.table import Table, words
from bitgrid.mines._games import Games, Moves, PackedGames

if TYPE_CHECKING:
    from typing_extensions import Unpack


def judge(
    boards: ArrayLike | Games | values.Path,
    moves: Moves | None = None,
    *,
    reveal: str = "ring",
    **options: Unpack[Options],
) -> Table:
    """Play the moves of games, and say how each ends.

    Args:
        boards: A board or a stack, with `moves`; `Games`; or a file in the classroom format.
        moves: For one board, its moves as (row, column). For a stack, those of each board.
        reveal: What a cell with no mine next to it opens: its "ring" of neighbours, or a "flood".
        **options: See `bitgrid.Options`.

    Returns:
        The columns game (from 1), verdict, moves, revealed and remaining, and the totals games,
        won, lost and unfinished.
    """
    rule = enums.REVEAL.value("reveal", reveal)
    if isinstance(boards, (str, os.PathLike)):
        values.forbid_with("a file", moves=moves)
        return _tabulate(_judge_file(boards, rule, options))
    if isinstance(boards, Games):
        values.forbid_with("Games", moves=moves)
        boards, moves = boards
    games, runtime = PackedGames(boards, moves), read_runtime(options)
    outcomes = np.zeros(games.count, arrays.record_type(structs.Outcome))
    request = games.address, games.count, rule, runtime, arrays.address(outcomes)
    watch(options.get("progress"), functions.mines_judge, *request)
    return _tabulate(outcomes)


def replay(
    board: ArrayLike, moves: ArrayLike, *, reveal: str = "flood", **options: Unpack[Options]
) -> NDArray[np.int8]:
    """Return the position after some moves on one board. A mine that was hit stays hidden."""
    mines = arrays.grid("board", board)
    game, runtime = PackedGames(mines, moves), read_runtime(options)
    cells = arrays.empty(mines.shape, np.int8, runtime)
    request = game.address, enums.REVEAL.value("reveal", reveal), runtime, arrays.address(cells)
    watch(options.get("progress"), functions.mines_replay, *request, structs.Outcome())
    cells[cells == enums.BG_HIDDEN] = -1
    return cells


def _judge_file(path: object, reveal: int, options: Options) -> NDArray[Any]:
    found = Collector()
    file = structs.GameFile(
        name=values.text("path", path),
        reveal=reveal,
        on_outcomes=functions.collect_outcomes,
        context=found.context,
    )
    found.run(options.get("progress"), functions.mines_judge_file, file, read_runtime(options))
    return found.read("rows", structs.Outcome)


def _tabulate(outcomes: NDArray[Any]) -> Table:
    columns = {
        "game": np.arange(1, len(outcomes) + 1),
        "verdict": words(enums.VERDICT, outcomes["verdict"]),
        **{name: outcomes[name] for name in ("moves", "revealed", "remaining")},
    }
    counts = np.bincount(outcomes["verdict"], minlength=len(enums.VERDICT.words)).tolist()
    return Table(
        columns, games=len(outcomes), **dict(zip(enums.VERDICT.words, counts, strict=True))
    )
