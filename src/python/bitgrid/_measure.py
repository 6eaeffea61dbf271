"""Measurements: averages over many runs of fixed length."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from bitgrid import _points as points
from bitgrid._c import functions, structs
from bitgrid._core import values
from bitgrid._core.collector import Collector
from bitgrid._core.runtime import Job, JobOptions
from bitgrid._core.table import Table, repeated

if TYPE_CHECKING:
    from typing_extensions import Unpack


def measure(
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
    synchrony: values.Floats = 1,
    noise: values.Floats = 0,
    runs: int | None = None,
    generations: int = 1000,
    of: points.Names = "live",
    at: int | str | Iterable[int | str] | None = None,
    burn_in: int | None = None,
    **options: Unpack[JobOptions],
) -> Table:
    """Average density, activity, entropy and more over many runs.

    The boards are given as for `sweep`, and so are `synchrony` and `noise`: one value or a list.
    There are 100 `runs` by default, or one if nothing is random.

    `of` names one or more of "live", "activity", "entropy", "damage" and "extent". `at` has the
    generations to report, or "every:N" or "log:N"; by default "log:50". With `burn_in` in its
    place, a run gives its mean over the generations from that one to the last.

    Returns:
        The columns rule, width, height, edges, density, pattern, fill, synchrony, noise, runs and
        generation; and NAME_mean, NAME_sd and NAME_ci95 for each measure.
    """
    job, found = Job(options), Collector()
    texts = points.list_rules(rule, rules, sample, seed)
    synchronies, noises = values.reals("synchrony", synchrony), values.reals("noise", noise)
    request = structs.MeasurementOptions(
        **points.read_points(texts, size, density, pattern, fill, edges, seed),
        synchronies=synchronies,
        synchrony_count=len(synchronies),
        noises=noises,
        noise_count=len(noises),
        runs=0 if runs is None else values.integer("runs", runs, 1),
        generations=values.integer("generations", generations),
        of=b",".join(values.texts("of", of)),
        at=None if at is None else b",".join(map(_moment, values.several("at", at))),
        on_layout=functions.collect_layout,
        on_point=functions.collect_measurement,
        context=found.context,
        long_job=job.long_job,
    )
    if burn_in is not None:
        values.forbid_with("burn_in", at=at)
        request.burn_in = ctypes.pointer(ctypes.c_uint64(values.integer("burn_in", burn_in)))
    found.run(job.progress, functions.measure, request, job.runtime)
    return _tabulate(found, request.fill, job)


def _moment(at: int | str) -> bytes:
    return values.text("at", at) if isinstance(at, str) else b"%d" % values.integer("at", at)


def _tabulate(found: Collector, fill: structs.Size, job: Job) -> Table:
    results, texts = found.read("rows", structs.Measurement), found.texts()
    generations = found.read("generations", ctypes.c_uint64)
    names, texts = np.split(texts, [len(texts) - 2 * len(results)])
    columns = points.point_columns(found, texts)
    columns["fill"] = points.fill_column(fill, len(results))
    columns |= {name: results[name] for name in ("synchrony", "noise", "runs")}
    columns = repeated(columns, len(generations))
    columns["generation"] = np.tile(generations, len(results))
    estimates = found.read("estimates", structs.Estimate).reshape(-1, len(names))
    for name, estimate in zip(names, estimates.T, strict=True):
        columns |= {f"{name}_{part}": estimate[part] for part in ("mean", "sd", "ci95")}
    return Table(columns, seconds=job.seconds, cell_updates=int(results["cell_updates"].sum()))
