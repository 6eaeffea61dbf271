"""What random soups turn into."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from bitgrid import _new_world as new_world
from bitgrid._c import enums, functions, structs
from bitgrid._core import values
from bitgrid._core.calls import watch
from bitgrid._core.handles import owned
from bitgrid._core.runtime import Job, JobOptions
from bitgrid._core.table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


def census(
    soups: int = 100_000,
    *,
    root: str = "bitgrid",
    first: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    **options: Unpack[JobOptions],
) -> Table:
    """Count the objects that apgsearch's soups leave. `World.soup` makes any one of them.

    Returns:
        The columns apgcode, name, count and first_soup, the commonest object first. The totals are
        root, rule, symmetry, first, soups, objects, samples, longest, unsettled_count, unsettled,
        soup_entries and seconds, as in the command's JSON; and haul, the text of `--haul`.
    """
    job = Job(options)
    request = new_world.read_soups(root, symmetry, rule, values.integer("first", first))
    request.soups, request.long_job = values.integer("soups", soups, 1), job.long_job
    result = owned(functions.census_result_free, structs.CensusResult)
    watch(job.progress, functions.census, request, job.runtime, result)
    return _tabulate(result.contents, job)


def counts_of(objects: Sequence[structs.ObjectCount]) -> dict[str, int]:
    """Return how many there are of each apgcode."""
    return {each.code.decode(): each.count for each in objects}


def samples_of(objects: Sequence[structs.ObjectCount]) -> dict[str, list[int]]:
    """Return the first soups, or patterns of a batch, that had each apgcode."""
    return {each.code.decode(): each.samples[: each.sample_count] for each in objects}


def _haul(found: structs.CensusResult) -> str:
    text = ctypes.create_string_buffer(functions.census_haul(found, None, 0) + 1)
    functions.census_haul(found, text, len(text))
    return text.value.decode()


def _tabulate(found: structs.CensusResult, job: Job) -> Table:
    objects = found.objects[: found.object_count]
    names = [values.decoded(functions.object_name(each.code, found.rule)) for each in objects]
    columns = {
        "apgcode": np.array([each.code.decode() for each in objects], object),
        "name": np.array(names, object),
        "count": np.array([each.count for each in objects], np.uint64),
        "first_soup": np.array([each.samples[0] for each in objects], np.uint64),
    }
    longest = found.longest[: found.longest_count]
    return Table(
        columns,
        root=os.fsdecode(found.root),
        rule=found.rule.decode(),
        symmetry=found.symmetry.decode(),
        first=found.first,
        soups=found.soups,
        objects=counts_of(objects),
        samples=samples_of(objects),
        longest=[{"soup": each.soup, "lifespan": each.lifespan} for each in longest],
        unsettled_count=found.unsettled_count,
        unsettled=found.unsettled[: min(found.unsettled_count, enums.BG_CENSUS_UNSETTLED)],
        soup_entries=counts_of(found.soup_entries[: found.soup_entry_count]),
        seconds=job.seconds,
        haul=_haul(found),
    )
