"""What a pattern is, or what it turns into."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, cast, overload

import numpy as np
from numpy.typing import NDArray

from bitgrid import _new_world as new_world
from bitgrid._c import enums, functions, structs
from bitgrid._census import counts_of, samples_of
from bitgrid._core import values
from bitgrid._core.collector import Collector
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.handles import owned
from bitgrid._core.runtime import Job, JobOptions, Options
from bitgrid._core.table import Table, where_known, words
from bitgrid._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack

Patterns: TypeAlias = values.Path | bytes | Iterable[new_world.Pattern | World]


@dataclass(frozen=True)
class Identity:
    """The fields of `bitgrid identify --json`, with None for those that do not apply.

    `kind` is "still_life", "oscillator", "spaceship", "settles", "dies", "grows" or "unsettled".
    """

    kind: str
    rule: str
    topology: str | None = None
    growth: str | None = None
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    apgcode: str | None = None
    population: int | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    still_life: str | None = None
    lifespan: int | None = None
    final_population: int | None = None
    board_period: int | None = None
    objects: dict[str, int] | None = None
    generation: int | None = None
    halfway_population: int | None = None
    trend: str | None = None

    def __repr__(self) -> str:
        known = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Identity({', '.join(known)})"


@overload
def identify(
    pattern: new_world.Pattern | World,
    *,
    rule: str | None = None,
    max_generations: int = ...,
    **options: Unpack[Options],
) -> Identity: ...


@overload
def identify(
    *,
    each: Patterns | None = None,
    box: values.Size | None = None,
    rule: str | None = None,
    max_generations: int = ...,
    **options: Unpack[JobOptions],
) -> Table: ...


def identify(
    pattern: new_world.Pattern | World | None = None,
    *,
    each: Patterns | None = None,
    box: values.Size | None = None,
    rule: str | None = None,
    max_generations: int = 1_000_000,
    **options: Any,
) -> Identity | Table:
    """Say what one pattern is or becomes, or each of many.

    Args:
        pattern: A world, which is not changed; or what `World` takes. An array is put on the
            unbounded plane, unless the rule has a suffix.
        each: A list or a stack of such patterns; or a file of RLEs or of apgcodes.
        box: Every pattern with this bounding box, but for mirrors and rotations.
        rule: Overrides the pattern's own.
        max_generations: The longest lifespan to wait for.
        **options: See `Options`, and for many patterns `JobOptions`.

    Returns:
        For one pattern, its `Identity`. For many, the columns index, pattern, kind, period, dx, dy,
        apgcode, lifespan and final_population, and the totals patterns, kinds, objects, samples,
        longest and seconds.
    """
    if sum(given is not None for given in (pattern, each, box)) != 1:
        raise InvalidValueError("give one of pattern, each and box")
    limit = values.integer("max_generations", max_generations, 1 if pattern is None else 0)
    if pattern is None:
        return _identify_many(each, box, rule, limit, Job(cast(JobOptions, options)))
    progress = options.pop("progress", None)
    world = _as_world(pattern, rule, options)
    result = owned(functions.identity_free, structs.Identity)
    world._call(functions.identify_fully, limit, result, progress=progress)
    return _describe(result.contents, world, limit)


def _as_world(
    pattern: new_world.Pattern | World, rule: str | None, options: dict[str, Any]
) -> World:
    if isinstance(pattern, World):
        if rule is None and not options:
            return pattern
        pattern = pattern.to_bytes("bgs")
    return World(pattern, rule, "unbounded", **options)


def _has_motion(kind: Any, period: Any) -> Any:
    return (period > 0) & (kind != "grows")


def _has_lifespan(kind: Any, board_period: Any) -> Any:
    return (kind == "settles") | (kind == "dies") | (board_period > 0)


def _describe(found: structs.Identity, world: World, limit: int) -> Identity:
    kind = enums.KIND[found.kind]
    texts = ("apgcode", "min_rule", "max_rule", "still_life", "trend")
    fields: dict[str, Any] = {name: values.decoded(getattr(found, name)) for name in texts}
    fields.update(period=found.period or None, board_period=found.board_period or None)
    objects = counts_of(found.objects[: found.object_count])
    if _has_motion(kind, found.period):
        fields.update(dx=found.dx, dy=found.dy)
    if _has_lifespan(kind, found.board_period):
        fields.update(lifespan=found.lifespan, final_population=found.final_population)
        fields.update(objects=objects)
    if kind == "grows":
        fields.update(growth=enums.GROWTH[found.growth], objects=objects)
    if kind in ("still_life", "oscillator", "spaceship"):
        fields.update(population=world.population)
    if found.trend:
        fields.update(generation=limit, population=found.limit_population)
        fields.update(halfway_population=found.halfway_population)
    return Identity(kind, world.rule, world.topology, **fields)


def _as_file(each: Any, rule: str | None) -> structs.Pattern:
    """Return the patterns as the library reads them: a list becomes RLEs one after another."""
    if new_world.is_file(each):
        return new_world.read_file(each)
    worlds = (_as_world(pattern, rule, {}) for pattern in values.several("each", each))
    return new_world.read_file(b"".join(world.to_bytes() for world in worlds))


def _identify_many(
    each: Patterns | None, box: values.Size | None, rule: str | None, limit: int, job: Job
) -> Table:
    found, sides = Collector(), values.size("box", box)
    request = structs.IdentifyOptions(
        each=None if each is None else ctypes.pointer(_as_file(each, rule)),
        box_width=sides.width,
        box_height=sides.height,
        rule=values.optional_text("rule", rule),
        limit=limit,
        on_pattern=functions.collect_identity,
        context=found.context,
        long_job=job.long_job,
    )
    result = owned(functions.identify_result_free, structs.IdentifyResult)
    found.run(job.progress, functions.identify_many, request, job.runtime, result)
    return Table(_columns(found), **_totals(result.contents), seconds=job.seconds)


def _columns(found: Collector) -> dict[str, NDArray[Any]]:
    rows, texts = found.read("rows", structs.Identity), found.texts()
    kinds = words(enums.KIND, rows["kind"])
    moves, ends = _has_motion(kinds, rows["period"]), _has_lifespan(kinds, rows["board_period"])
    return {
        "index": np.arange(len(rows)),
        "pattern": texts[0::2],
        "kind": kinds,
        "period": where_known(rows["period"] > 0, rows["period"]),
        "dx": where_known(moves, rows["dx"]),
        "dy": where_known(moves, rows["dy"]),
        "apgcode": texts[1::2],
        "lifespan": where_known(ends, rows["lifespan"]),
        "final_population": where_known(ends, rows["final_population"]),
    }


def _totals(result: structs.IdentifyResult) -> dict[str, Any]:
    objects = result.objects[: result.object_count]
    kinds = enumerate(result.kinds[: result.kind_count])
    return {
        "patterns": result.patterns,
        "kinds": {enums.KIND[kind]: count for kind, count in kinds if count},
        "objects": counts_of(objects),
        "samples": samples_of(objects),
        "longest": [
            {
                "index": each.index,
                "pattern": each.pattern.decode(),
                "lifespan": each.lifespan,
                "final_population": each.final_population,
            }
            for each in result.longest[: result.longest_count]
        ],
    }
