"""The options that say which boards a call works on."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from bitgrid._c import enums, functions, structs
from bitgrid._core import values
from bitgrid._core.calls import call
from bitgrid._core.errors import InvalidValueError
from bitgrid.mines._files import load_packed
from bitgrid.mines._games import PackedGames

Boards: TypeAlias = ArrayLike | values.Path | Iterable[values.Path]
"""A board, a stack of them, or files."""


class RandomBoards(TypedDict, total=False):
    """Random boards, each exactly uniform among those that fit.

    Attributes:
        level: "beginner", "intermediate" or "expert", which is the default.
        size: In place of a level, with `mines`.
        mines: On each board.
        seed: Default: 1.
        start: What is kept free of mines. With "any", nothing; with "safe", the first click; with
            "opening", its neighbours too. Default: "safe" where boards are played or need no
            guess, and otherwise "any".
        first_click: Default: (0, 0); for an opening (2, 2), or (3, 3) on an expert board.
        no_guess: Only boards that deduction finishes.
        repair: With `no_guess`: move mines until it does. Such boards are not uniform.
    """

    level: str | None
    size: values.Size | None
    mines: int | None
    seed: int
    start: str | None
    first_click: tuple[int, int] | None
    no_guess: bool
    repair: bool


def split_options(options: Mapping[str, Any]) -> tuple[dict[str, Any], Any]:
    """Return the options that are given of `RandomBoards`, and all the others."""
    own = RandomBoards.__optional_keys__
    return (
        {name: value for name, value in options.items() if name in own and value is not None},
        {name: value for name, value in options.items() if name not in own},
    )


def random_boards(given: Mapping[str, Any], count: int, start: str) -> structs.Boards:
    """Return a `bg_boards`. `start` is the default."""
    no_guess, repair = bool(given.get("no_guess")), bool(given.get("repair"))
    if repair and not no_guess:
        raise InvalidValueError("repair needs no_guess")
    boards = structs.Boards(
        count=count,
        seed=values.integer("seed", given.get("seed", 1)),
        start=enums.START.value("start", given.get("start", "safe" if no_guess else start)),
        no_guess=no_guess,
        repair=repair,
    )
    _set_size(boards, given.get("level"), given.get("size"), given.get("mines"))
    boards.first_click = functions.mines_usual_first_click(boards)
    _set_first_click(boards, given.get("first_click"))
    return boards


def _set_size(boards: structs.Boards, level: str | None, size: object, mines: object) -> None:
    if size is None and mines is None:
        name = "expert" if level is None else level
        call(functions.mines_set_level, boards, enums.LEVEL.value("level", name))
    elif level is not None or size is None or mines is None:
        raise InvalidValueError("give either level, or both size and mines")
    else:
        sides = values.size("size", size, values.MOST_32)
        boards.width, boards.height = sides.width, sides.height
        boards.mines = values.integer("mines", mines)


def _set_first_click(boards: structs.Boards, click: object) -> None:
    if click is not None:
        place = values.exactly(2, "first_click", "(row, column)", click)
        row, column = (values.integer("first_click", n, 0, values.MOST_32) for n in place)
        boards.first_click = structs.Move(row, column)


def are_files(boards: object) -> bool:
    """Tell a path, or a list of them, from an array."""
    first = boards[0] if isinstance(boards, (list, tuple)) and boards else boards
    return isinstance(first, (str, os.PathLike))


def choose_boards(
    boards: Boards | None,
    given: Mapping[str, Any],
    count: int | None,
    start: str,
    runtime: structs.Runtime,
) -> structs.Boards:
    """Return the caller's boards, or else random ones, as a `bg_boards` that keeps them alive."""
    if boards is None:
        total = values.integer("count", 10_000 if count is None else count, 1, values.MOST_63)
        return random_boards(given, total, start)
    values.forbid_with("boards", **{**given, "count": count, "first_click": None})
    chosen = structs.Boards(start=enums.START.value("start", start))
    if are_files(boards):
        chosen.owner = loaded = load_packed(boards, runtime)
        chosen.games, chosen.count = loaded.contents.games, loaded.contents.count
    else:
        stack: Any = boards
        chosen.owner = games = PackedGames(stack)
        chosen.games, chosen.count = games.address, games.count
    _set_first_click(chosen, given.get("first_click"))
    return chosen
