"""Making, measuring and playing many boards."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import values
from bitgrid._core.calls import call
from bitgrid._core.collector import Collector
from bitgrid._core.handles import owned
from bitgrid._core.runtime import Job, JobOptions, Options, read_runtime
from bitgrid._core.table import Table
from bitgrid.mines._boards import Boards, RandomBoards, choose_boards, random_boards, split_options
from bitgrid.mines._games import Games, collected_boards, collected_games

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _BoardOptions(RandomBoards, Options, total=False):
    pass


class _BoardJobOptions(RandomBoards, JobOptions, total=False):
    pass


@overload
def generate(
    *, count: int = 1, play: None = None, reveal: str = "ring", **options: Unpack[_BoardOptions]
) -> NDArray[np.bool_]: ...


@overload
def generate(
    *, count: int = 1, play: str, reveal: str = "ring", **options: Unpack[_BoardOptions]
) -> Games: ...


def generate(
    *,
    count: int = 1,
    play: str | None = None,
    reveal: str = "ring",
    **options: Unpack[_BoardOptions],
) -> NDArray[np.bool_] | Games:
    """Make random boards, or whole games.

    Args:
        count: How many.
        play: Add moves that end "won", "lost", "unfinished" or "mixed".
        reveal: The rule that those moves are for: "ring" or "flood".
        **options: See `RandomBoards`, such as `level` and `seed`, and `bitgrid.Options`.

    Returns:
        An array of (count, height, width) that is true at the mines; with `play`, `Games`.
    """
    given, others = split_options(options)
    boards = random_boards(given, values.integer("count", count, 1, values.MOST_63), "any")
    runtime, found = read_runtime(others), Collector()
    cells = boards.count * boards.width * boards.height
    call(functions.check_array, runtime, min(cells, values.MOST_64))
    request = structs.GenerateOptions(
        play=0 if play is None else enums.PLAY.value("play", play),
        reveal=enums.REVEAL.value("reveal", reveal),
        on_game=functions.collect_game,
        context=found.context,
    )
    found.run(others.get("progress"), functions.mines_generate, boards, request, runtime)
    return collected_boards(found) if play is None else collected_games(found)


def stats(
    boards: Boards | None = None,
    *,
    count: int | None = None,
    summary: bool = False,
    **options: Unpack[_BoardJobOptions],
) -> Table:
    """Measure the 3BV, openings and islands of boards.

    Args:
        boards: A board, a stack, or files. Default: random ones.
        count: Of random boards. Default: 10,000.
        summary: Keep no rows, but only the totals, which is faster and takes no memory.
        **options: See `RandomBoards` and `bitgrid.JobOptions`.

    Returns:
        The columns board, width, height, mines, 3bv, openings and islands, and the totals boards,
        mean_3bv, sd_3bv, mean_openings, histogram_3bv and seconds.
    """
    given, others = split_options(options)
    job, found = Job(others), Collector()
    chosen = choose_boards(boards, given, count, "any", job.runtime)
    on_board = None if summary else functions.collect_measures
    request = structs.MeasureOptions(on_board, found.context, job.long_job)
    result = owned(functions.mines_statistics_free, structs.MinesStatistics)
    found.run(job.progress, functions.mines_measure, chosen, request, job.runtime, result)
    totals = result.contents
    return Table(
        _numbered(found, structs.BoardMeasures, "width height mines 3bv openings islands"),
        boards=totals.boards,
        mean_3bv=totals.mean_3bv,
        sd_3bv=totals.sd_3bv,
        mean_openings=totals.mean_openings,
        histogram_3bv={bar.value: bar.count for bar in totals.histogram_3bv[: totals.bar_count]},
        seconds=job.seconds,
    )


def solve(
    boards: Boards | None = None,
    *,
    count: int | None = None,
    strategy: str = "fast",
    save_games: bool = False,
    summary: bool = False,
    **options: Unpack[_BoardJobOptions],
) -> Table:
    """Play boards, seeing only what a player sees.

    Args:
        boards: A board, a stack, or files. Default: random ones.
        count: Of random boards. Default: 10,000.
        strategy: "fast", "strong", "best", or "logic", which never guesses.
        save_games: Keep the boards and the clicks, as `Games` in the total saved_games. They are
            for `judge` with `reveal="flood"`.
        summary: Keep no rows, but only the totals, which takes no memory.
        **options: See `RandomBoards` and `bitgrid.JobOptions`.

    Returns:
        The columns board, won, guesses and 3bv, and the totals games, wins, win_rate, ci95,
        win_rate_low, win_rate_high, strategy and seconds.
    """
    if not isinstance(save_games, (bool, np.bool_)):
        raise values.wrong_type("save_games", "True or False (mines.save writes files)", save_games)
    if summary:
        values.forbid_with("summary", save_games=save_games)
    given, others = split_options(options)
    job, found = Job(others), Collector()
    chosen = choose_boards(boards, given, count, "safe", job.runtime)
    request = structs.SolveOptions(
        strategy=enums.STRATEGY.value("strategy", strategy),
        keep_moves=bool(save_games),
        on_game=None if summary else functions.collect_played,
        context=found.context,
        long_job=job.long_job,
    )
    games, wins = ctypes.c_uint64(), ctypes.c_uint64()
    found.run(job.progress, functions.mines_solve, chosen, request, job.runtime, games, wins)
    return Table(
        _numbered(found, structs.PlayedGame, "won guesses 3bv"),
        **_win_rate(games.value, wins.value),
        strategy=strategy,
        seconds=job.seconds,
        saved_games=collected_games(found) if save_games and games.value else None,
    )


def sweep(
    *,
    size: values.Sizes = (30, 16),
    density: values.Floats | None = None,
    count: int = 1000,
    seed: int = 1,
    start: str = "safe",
    strategy: str = "fast",
    **options: Unpack[JobOptions],
) -> Table:
    """Play `count` games for each size and density; by default 0.02, 0.04 and so on to 0.3.

    Returns:
        The columns width, height, mines, density, games, wins, win_rate, ci95 and mean_cleared.
    """
    job, found = Job(options), Collector()
    sizes, densities = values.sizes(size), values.reals("density", density)
    request = structs.MinesSweepOptions(
        sizes=sizes,
        size_count=len(sizes),
        densities=densities,
        density_count=len(densities),
        count=values.integer("count", count, 1),
        seed=values.integer("seed", seed),
        start=enums.START.value("start", start),
        strategy=enums.STRATEGY.value("strategy", strategy),
        on_point=functions.collect_mines_point,
        context=found.context,
        long_job=job.long_job,
    )
    found.run(job.progress, functions.mines_sweep, request, job.runtime)
    return _tabulate_points(found.read("rows", structs.MinesPoint), job)


def _tabulate_points(points: NDArray[Any], job: Job) -> Table:
    rates = [_win_rate(int(point["games"]), int(point["wins"])) for point in points]
    columns = {name: points[name] for name in ("width", "height", "mines", "density")}
    for name in ("games", "wins", "win_rate", "ci95"):
        columns[name] = np.array([rate[name] for rate in rates])
    return Table(columns | {"mean_cleared": points["mean_cleared"]}, seconds=job.seconds)


def _numbered(found: Collector, kind: type, names: str) -> dict[str, NDArray[Any]]:
    rows = found.read("rows", kind)
    columns = {name: rows[name.replace("3bv", "three_bv")] for name in names.split()}
    return {"board": np.arange(len(rows)), **columns}


def _win_rate(games: int, wins: int) -> dict[str, Any]:
    low, high, ci95 = ctypes.c_double(), ctypes.c_double(), ctypes.c_double()
    return {
        "games": games,
        "wins": wins,
        "win_rate": functions.mines_win_rate(games, wins, low, high, ci95),
        "ci95": ci95.value,
        "win_rate_low": low.value,
        "win_rate_high": high.value,
    }
