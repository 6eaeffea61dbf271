"""Cellular automata and Minesweeper, bit-parallel, on NumPy arrays.

`step` and `trajectory` advance arrays, and a `World` is a board that lasts from call to call.
`sweep`, `measure`, `census`, `identify` and those in `mines` do what the commands of those names
do: keyword arguments are named after the options, and results after the fields.

Every call releases the GIL, and Ctrl-C stops it. A result depends on the input and the seed alone.
"""

from bitgrid import mines
from bitgrid._c import functions as _functions
from bitgrid._census import census
from bitgrid._core.errors import BitgridWarning, Error, InvalidTypeError, InvalidValueError
from bitgrid._core.runtime import JobOptions, Options
from bitgrid._core.table import Table
from bitgrid._identify import Identity, identify
from bitgrid._measure import measure
from bitgrid._rules import Rule, patterns, rule, rules
from bitgrid._stack import neighbours, step, trajectory
from bitgrid._sweep import sweep
from bitgrid._world import Settling, World

__version__: str = _functions.version().decode()

__all__ = [
    "BitgridWarning",
    "Error",
    "Identity",
    "InvalidTypeError",
    "InvalidValueError",
    "JobOptions",
    "Options",
    "Rule",
    "Settling",
    "Table",
    "World",
    "census",
    "identify",
    "measure",
    "mines",
    "neighbours",
    "patterns",
    "rule",
    "rules",
    "step",
    "sweep",
    "trajectory",
]
