"""Sweeps: many runs, each to its exact transient and period."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bitgrid import _new_world as new_world
from bitgrid import _points as points
from bitgrid._c import enums, functions, structs
from bitgrid._core import values
from bitgrid._core.calls import watch
from bitgrid._core.collector import Collector
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.handles import owned
from bitgrid._core.runtime import Job, JobOptions
from bitgrid._core.table import Table, repeated, where_known, words

if TYPE_CHECKING:
    from typing_extensions import Unpack


def sweep(
    *,
    size: values.Sizes = 64,
    density: values.Floats | None = None,
    rule: points.Names | None = None,
    rules: points.Names | None = None,
    sample: int | None = None,
    pattern: points.Paths | None = None,
    fill: values.Size | None = None,
    edges: str = "wrap",
    seed: int = 1,
    runs: int | None = None,
    max_generations: int = 100_000,
    summary: bool = False,
    exhaustive: bool = False,
    **options: Unpack[JobOptions],
) -> Table:
    """Run boards until they repeat, for each rule, size, and density or pattern.

    Args:
        size: One size, or a list of them. A tuple of two numbers is one: (width, height).
        density: One or a list. Default: 0.5.
        rule: One or a list. Default: each pattern's own, or "B3/S23".
        rules: "MIN..MAX", "all" or "no-b0"; or a list.
        sample: Only so many rules of that range, drawn from the seed.
        pattern: Names or paths, to run once each in place of random boards.
        fill: Fill only so much, in the middle.
        edges: "wrap" or "dead".
        seed: A row's own `seed` gives its board to `World.random`.
        runs: For each point. Default: 100.
        max_generations: The limit for a run.
        summary: A row for each point, and not for each run.
        exhaustive: Run every state of one board of up to 40 cells.
        **options: See `JobOptions`.

    Returns:
        The columns rule, width, height, edges, density and pattern. Then run, seed, outcome,
        transient, period and population; or for a summary runs, extinct, still, periodic,
        unsettled, mean_settled_transient, mean_final_density, final_density_sd and
        final_density_ci95. An exhaustive sweep has period and count, and totals such as
        fixed_points and longest_transient.
    """
    job, texts = Job(options), points.list_rules(rule, rules, sample, seed)
    if exhaustive:
        values.forbid_with(
            "exhaustive", density=density, pattern=pattern, fill=fill, runs=runs, summary=summary
        )
        return _run_every_state(texts, size, edges, job)
    if pattern is not None:
        values.forbid_with("pattern", runs=runs)
    found = Collector()
    request = structs.SweepOptions(
        **points.read_points(texts, size, density, pattern, fill, edges, seed),
        runs=values.integer("runs", 100 if runs is None else runs, 1),
        limit=values.integer("max_generations", max_generations, 0, 2**48),
        on_run=None if summary else functions.collect_run,
        on_point=functions.collect_summary,
        context=found.context,
        long_job=job.long_job,
    )
    found.run(job.progress, functions.sweep, request, job.runtime)
    return _tabulate(found, request, job)


def _tabulate(found: Collector, request: structs.SweepOptions, job: Job) -> Table:
    summaries = found.read("summaries", structs.SweepSummary)
    columns = points.point_columns(found, found.texts())
    if request.on_run:
        columns = repeated(columns, summaries["runs"].astype(np.intp))
        columns |= _run_columns(found.read("rows", structs.SweepRun), columns["density"])
    else:
        columns |= _summary_columns(summaries)
    if request.fill.width:
        columns["fill"] = points.fill_column(request.fill, len(columns["rule"]))
    updates = int(summaries["cell_updates"].sum())
    return Table(columns, seconds=job.seconds, cell_updates=updates)


def _run_columns(runs: NDArray[Any], densities: NDArray[Any]) -> dict[str, NDArray[Any]]:
    has_settled = runs["period"] > 0
    return {
        "run": runs["run"],
        "seed": where_known(~np.isnan(densities), runs["seed"]),
        "outcome": words(enums.ENDING, runs["ending"]),
        "transient": where_known(has_settled, runs["transient"]),
        "period": where_known(has_settled, runs["period"]),
        "population": runs["population"],
    }


def _summary_columns(summaries: NDArray[Any]) -> dict[str, NDArray[Any]]:
    endings = dict(zip(enums.ENDING.words, summaries["endings"].T, strict=True))
    figures = "mean_settled_transient mean_final_density final_density_sd final_density_ci95"
    return {
        "runs": summaries["runs"],
        **{name: endings[name] for name in ("extinct", "still", "periodic", "unsettled")},
        **{name: summaries[name] for name in figures.split()},
    }


def _run_every_state(rules: list[str], size: values.Sizes, edges: str, job: Job) -> Table:
    sizes = values.sizes(size)
    if len(rules) > 1 or len(sizes) > 1:
        raise InvalidValueError("an exhaustive sweep takes one rule and one size")
    width, height = sizes[0].width, sizes[0].height
    board = new_world.read_board(rules[0] if rules else None, (width, height), edges, "auto", None)
    result = owned(functions.enumeration_free, structs.Enumeration)
    watch(job.progress, functions.enumerate_states, board, job.long_job, job.runtime, result)
    found = result.contents
    periods = found.periods[: found.period_count]
    example = [found.longest_example >> bit & 1 for bit in range(width * height)]
    return Table(
        {"period": [each.period for each in periods], "count": [each.states for each in periods]},
        rule=found.rule.decode(),
        states=found.states,
        fixed_points=found.fixed_points,
        longest_transient=found.longest_transient,
        longest_transient_to_fixed_point=(
            found.longest_transient_to_fixed_point if found.fixed_points else None
        ),
        longest_example=np.array(example, np.uint8).reshape(height, width),
        periods={each.period: each.states for each in periods},
        seconds=job.seconds,
    )
