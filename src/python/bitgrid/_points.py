"""The boards of a sweep or a measurement: rules x sizes x densities or patterns."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitgrid import _rules
from bitgrid._c import enums, structs
from bitgrid._core import values
from bitgrid._core.collector import Collector
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.table import words

Names: TypeAlias = str | Iterable[str]
Paths: TypeAlias = values.Path | Iterable[values.Path]


def list_rules(rule: Names | None, rules: Names | None, sample: int | None, seed: int) -> list[str]:
    """Return the rules that are named, followed by those of a range or a list."""
    named = [] if rule is None else values.several("rule", rule)
    if isinstance(rules, str):
        return named + _rules.rules(rules, sample=sample, seed=seed)
    if sample is not None:
        raise InvalidValueError("sample draws from rules='MIN..MAX', 'all' or 'no-b0'")
    return named if rules is None else named + values.several("rules", rules)


def read_points(
    rules: list[str],
    size: values.Sizes,
    density: values.Floats | None,
    pattern: Paths | None,
    fill: values.Size | None,
    edges: str | None,
    seed: int,
) -> dict[str, Any]:
    """Return the fields that the options of both jobs have."""
    if pattern is not None:
        values.forbid_with("pattern", density=density, fill=fill)
    elif density is None:
        density = 0.5
    fields: dict[str, Any] = {
        "rules": values.texts("rule", rules or None),
        "sizes": values.sizes(size),
        "densities": values.reals("density", density),
        "patterns": values.texts("pattern", pattern),
    }
    counts = ("rule_count", "size_count", "density_count", "pattern_count")
    return fields | {
        **dict(zip(counts, map(len, fields.values()), strict=True)),
        "fill": values.size("fill", fill),
        "edges": values.edges(edges),
        "seed": values.integer("seed", seed),
    }


def point_columns(found: Collector, texts: NDArray[np.object_]) -> dict[str, NDArray[Any]]:
    """Return a row for each point. `texts` has the rule and the pattern of each."""
    points = found.read("points", structs.SweepPoint)
    return {
        "rule": texts[0::2],
        "width": points["size"]["width"],
        "height": points["size"]["height"],
        "edges": words(enums.EDGES, points["edges"]),
        "density": points["density"],
        "pattern": texts[1::2],
    }


def fill_column(fill: structs.Size, rows: int) -> NDArray[np.object_]:
    """Return the fill as the commands print it."""
    return np.full(rows, f"{fill.width}x{fill.height}" if fill.width else None, object)
