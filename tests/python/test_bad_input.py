"""Whatever an argument is, a call works or raises bitgrid.Error with one line."""

import copy
import functools
import warnings

import numpy as np
import pytest
from support import run_python

import bitgrid
from bitgrid import World, mines

BOARD = np.eye(4, dtype=bool)
NEVER_RIGHT = [object(), "a\0b", "\ud800", -(2**64), 10**5000, 1j, [[1], []], [object()]]
ODD = [None, -1, 0, 0.5, np.nan, np.inf, "", b"", [], (), np.zeros((0, 0)), (0, 0), (2**40, 2**40)]
POINTS = {"size": 8, "density": 0.5, "rule": "Life", "rules": "B/S..B/S0", "sample": 1, "fill": 4}
RANDOM = {"size": 5, "mines": 3, "seed": 1, "start": "safe"}
RUNTIME = {"threads": 1, "isa": "auto", "max_memory": 1 << 30, "progress": None}
PICTURE = {"region": (0, 0, 2, 2), "scale": 2, "theme": "dark"}


def method(name):
    return lambda **given: getattr(World("glider", size=8), name)(**given)


CALLS = {
    "step": (bitgrid.step, {"cells": BOARD, "generations": 1, "rule": "Life", "edges": "dead"}),
    "runtime": (functools.partial(bitgrid.step, BOARD), RUNTIME),
    "trajectory": (bitgrid.trajectory, {"cells": BOARD, "generations": 2, "every": 1}),
    "neighbours": (bitgrid.neighbours, {"cells": BOARD, "edges": "dead"}),
    "World": (World, {"pattern": BOARD, "rule": "Life", "size": 9, "engine": "auto", "noise": 0.1}),
    "random": (World.random, {"size": 8, "density": 0.5, "seed": 1, "fill": 4, "synchrony": 1}),
    "soup": (World.soup, {"number": 1, "root": "r", "symmetry": "C1", "rule": "Life"}),
    "World.step": (method("step"), {"generations": 1}),
    "settle": (method("settle"), {"limit": 9}),
    "series": (method("series"), {"generations": 2, "every": 1}),
    "set": (method("set"), {"x": 0, "y": 0, "state": 1}),
    "paste": (method("paste"), {"cells": BOARD, "x": 0, "y": 0}),
    "to_array": (method("to_array"), {"region": (0, 0, 2, 2)}),
    "to_png": (method("to_png"), PICTURE),
    "save": (method("save"), {"path": "out", "format": "rle"}),
    "save a picture": (method("save"), {"path": "out", "format": "png"}),
    "rule": (bitgrid.rule, {"rule": "Life"}),
    "rules": (bitgrid.rules, {"rules": "all", "sample": 1, "seed": 1}),
    "sweep": (bitgrid.sweep, POINTS | {"runs": 1, "max_generations": 9, "checkpoint_every": None}),
    "exhaustive": (functools.partial(bitgrid.sweep, exhaustive=True), {"size": 2, "edges": "dead"}),
    "measure": (bitgrid.measure, POINTS | {"generations": 2, "of": "live", "at": 1, "noise": 0}),
    "census": (bitgrid.census, {"soups": 1, "first": 0, "root": "r", "checkpoint": None}),
    "identify": (bitgrid.identify, {"pattern": "glider", "rule": "Life", "max_generations": 9}),
    "each": (bitgrid.identify, {"each": [BOARD], "box": None}),
    "generate": (mines.generate, RANDOM | {"count": 1, "first_click": (0, 0), "play": "won"}),
    "stats": (mines.stats, {"boards": BOARD, "count": None, "level": None}),
    "solve": (mines.solve, {"boards": BOARD, "first_click": (0, 1), "strategy": "fast"}),
    "mines.sweep": (mines.sweep, {"size": 4, "density": 0.1, "count": 1}),
    "judge": (mines.judge, {"boards": BOARD, "moves": [(0, 1)], "reveal": "ring"}),
    "replay": (mines.replay, {"board": BOARD, "moves": [(0, 1)]}),
    "odds": (mines.odds, {"position": [[-1, 1]], "mines": 1}),
    "mines.save": (mines.save, {"path": "out", "boards": BOARD, "format": "npy"}),
    "VectorEnv": (mines.VectorEnv, RANDOM | {"num_envs": 1, "max_steps": 5}),
}
OPTIONS = [(name, option) for name, (_, given) in CALLS.items() for option in given]


def message_for(name, option, value):
    function, given = CALLS[name]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", bitgrid.BitgridWarning)
            function(**given | {option: value})
    except bitgrid.Error as error:
        return str(error)
    return None


@pytest.mark.parametrize(("name", "option"), OPTIONS)
def test_wrong_values(name, option):
    assert message_for(name, option, CALLS[name][1][option]) is None
    for index, value in enumerate(NEVER_RIGHT):
        assert message_for(name, option, value), index
    for value in ODD:
        assert "\n" not in (message_for(name, option, value) or "")


@pytest.mark.parametrize(
    ("action", "part"),
    [
        (lambda: bitgrid.step(BOARD, -1), "generations takes a number from 0"),
        (lambda: bitgrid.step(BOARD, 2**64 + 1), "generations takes a number from 0"),
        (lambda: bitgrid.step(BOARD, rule="B3/S23\0"), "rule has a NUL"),
        (lambda: bitgrid.step(BOARD, thread=2), "no option 'thread'"),
        (lambda: bitgrid.step(BOARD, edges="torus"), "one of 'wrap', 'dead'"),
        (lambda: bitgrid.step([0, 1]), "shape"),
        (lambda: bitgrid.trajectory(BOARD, 2**62), "memory"),
        (lambda: bitgrid.step(np.broadcast_to(0, (2**29, 2**29))), "memory"),
        (lambda: World("acorm"), r"patterns\(\) lists"),
        (lambda: mines.generate(size=30, mines=400, no_guess=True), "repair=True"),
        (lambda: World(size=8).flip(2**32, 0), "board"),
        (lambda: World(size=8).set(0, 0, 257), "state takes"),
        (lambda: World("glider").to_array((2**63 - 1, 0, 5, 5)), "."),
        (lambda: World("glider").paste(BOARD, 2**63 - 1, 0), "."),
        (lambda: World("glider").to_png(scale=10**9), "."),
        (lambda: World("glider").save("glider.jpg"), "bgs.*png"),
        (lambda: bitgrid.sweep(pattern="glider", density=0.5), "not both"),
        (lambda: mines.generate(size=2**32 + 5, mines=1), "size takes"),
        (lambda: mines.generate(count=10**15), "memory"),
        (lambda: mines.stats(BOARD, level="expert"), "not both"),
        (lambda: mines.stats(BOARD * 2), r"boards\[0, 0\] is 2"),
        (lambda: mines.judge(BOARD, [(2**32, 0)]), "not a row or a column"),
        (lambda: mines.judge(BOARD, [(4, 0)]), "board"),
        (lambda: mines.odds([[9]], 0), r"position\[0, 0\] is 9"),
        (lambda: mines.VectorEnv(10**15), "games"),
        (lambda: copy.deepcopy(mines.VectorEnv(1)), "cannot be pickled"),
    ],
)
def test_the_message_names_the_cause(action, part):
    with pytest.raises(bitgrid.Error, match=part):
        action()


def test_rows_that_outgrow_the_memory():
    code = """
        import os, pathlib, resource, bitgrid
        pages = int(pathlib.Path("/proc/self/statm").read_text().split()[0])
        limit = pages * os.sysconf("SC_PAGE_SIZE") + (16 << 20)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        try:
            bitgrid.mines.stats(size=2, mines=1, count=10**12, threads=1)
        except bitgrid.Error as error:
            print(error.status, error)
    """
    assert run_python(code) == "memory the results need more memory than is available\n"
