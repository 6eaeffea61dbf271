"""Rules, and the bundled patterns."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import values
from bitgrid._core.calls import watch
from bitgrid._core.handles import owned
from bitgrid._core.runtime import Options, read_runtime

if TYPE_CHECKING:
    from typing_extensions import Unpack

# By their bits in bg_rule_info, from bit 1.
_SYMMETRIES = (
    "left-right mirror",
    "top-bottom mirror",
    "half turn",
    "diagonal mirror",
    "right turn",
    "left turn",
    "antidiagonal mirror",
)


@dataclass(frozen=True)
class Rule:
    """The fields of `bitgrid rule --json`, and for range 1 the rule's `table`.

    That has the next state of the centre of each block of 3x3 cells. In its index, bit
    3 * row + column is a cell.
    """

    rule: str
    topology: str | None
    name: str | None
    family: str
    states: int
    range: int
    neighbourhood: str
    neighbours: int
    has_b0: bool
    symmetries: list[str]
    catagolue: str | None
    map: str | None
    isa: str
    operations: int | None
    uses_jit: bool
    table: NDArray[np.uint8] | None = field(repr=False, compare=False)


def rule(rule: str, **options: Unpack[Options]) -> Rule:
    """Check a rule, and describe it."""
    found = owned(functions.rule_info_free, structs.RuleInfo)
    request = values.text("rule", rule), read_runtime(options)
    watch(options.get("progress"), functions.rule_describe, *request, found)
    info = found.contents
    return Rule(
        rule=info.rule.decode(),
        topology=values.decoded(info.topology),
        name=values.decoded(info.name),
        family=info.family.decode(),
        states=info.states,
        range=info.range,
        neighbourhood=info.neighbourhood.decode(),
        neighbours=info.neighbours,
        has_b0=bool(info.has_b0),
        symmetries=[name for n, name in enumerate(_SYMMETRIES, 1) if info.symmetries >> n & 1],
        catagolue=values.decoded(info.catagolue),
        map=values.decoded(info.map),
        isa=enums.ISA[info.isa],
        operations=info.operations if info.table else None,
        uses_jit=bool(info.uses_jit),
        table=np.array(info.table[:512], np.uint8) if info.table else None,
    )


def rules(
    rules: str, *, sample: int | None = None, seed: int = 1, **options: Unpack[Options]
) -> list[str]:
    """List the rules of "MIN..MAX", "all" or "no-b0"; or so large a `sample` of them."""
    text = values.text("rules", rules)
    choice = structs.RuleListOptions(
        without_b0=text == b"no-b0",
        sample=0 if sample is None else values.integer("sample", sample, 1),
        seed=values.integer("seed", seed),
    )
    found = owned(functions.rule_list_free, structs.RuleList)
    request = b"all" if choice.without_b0 else text, choice, read_runtime(options)
    watch(options.get("progress"), functions.list_rules, *request, found)
    return [each.decode() for each in found.contents.rules[: found.contents.count]]


def patterns() -> list[str]:
    """List the names of the bundled patterns."""
    names = (functions.bundled_pattern(index, None) for index in itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]
