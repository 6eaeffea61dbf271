import copy
import io
import pickle
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from numpy.testing import assert_array_equal
from support import as_json, expect_csv, life, program, program_json, run_python, soup

import bitgrid
from bitgrid import World

WORLDS = {
    "acorn": lambda: World("acorn"),
    "xq4_153 --size 9x7 --edges dead": lambda: World("xq4_153", size=(9, 7), edges="dead"),
    "gosper-gun --engine hash": lambda: World("gosper-gun", engine="hash"),
    "bosco": lambda: World("bosco"),
    "glider --rule B3/S23:K20*,30": lambda: World("glider", rule="B3/S23:K20*,30"),
    "glider --rule B013/S23": lambda: World("glider", rule="B013/S23"),
    "--size 70x40 --density .4 --seed 9": lambda: World.random((70, 40), 0.4, seed=9),
    "--fill 20 --density .3 --rule 345/2/4": lambda: World.random(
        None, 0.3, fill=20, rule="Star Wars"
    ),
    "--size 40 --density .5 --noise .01 --synchrony .9 --seed 3": lambda: World.random(
        40, seed=3, noise=0.01, synchrony=0.9
    ),
}


def expect_run(world, arguments):
    theirs = program_json(f"run {arguments}")
    names = ["rule", "topology", "width", "height", "generation", "population", "bbox", "digest"]
    for name in names + ["state_counts"] * (world.states > 2):
        assert as_json(getattr(world, name)) == theirs[name], name


@pytest.mark.parametrize("arguments", WORLDS)
@pytest.mark.parametrize(
    "duplicate", [World.copy, copy.copy, copy.deepcopy, lambda w: pickle.loads(pickle.dumps(w))]
)
def test_a_world_and_its_copy_go_on_as_the_program_does(arguments, duplicate):
    world = WORLDS[arguments]()
    world.step(31)
    world.label = "mine"
    twin = duplicate(world)
    twin.step(20)
    expect_run(world, f"{arguments} -g 31")
    del world
    expect_run(twin, f"{arguments} -g 51")
    assert twin.label == "mine"


def test_a_huge_world_is_counted_pickled_and_drawn():
    world = World("gosper-gun")
    world.step(2**50)
    twin = pickle.loads(pickle.dumps(world))
    expect_run(twin, "gosper-gun -g 2^50")
    assert max(PIL.Image.open(io.BytesIO(world._repr_png_())).size) <= 512
    with pytest.raises(bitgrid.Error, match="memory"):
        world.to_array()


def test_arrays_and_their_places():
    cells = soup(5, 8)
    assert World(cells).topology == "T8,5"
    assert_array_equal(World(cells, edges="dead"), cells)
    assert_array_equal(World(cells, size=20).to_array(region=(-4, -2, 8, 5)), cells)
    assert_array_equal(World(cells, edges="unbounded").to_array((0, 0, 8, 5)), cells)
    assert World(cells, rule="B3/S23:P30,10").to_array().shape == (10, 30)
    assert World().to_array().shape == (0, 0)
    assert World().bbox is None


def test_editing():
    world = World(size=(4, 3), rule="Brian's Brain")
    world.paste([[1, 2], [0, 1]], -2, -1)
    world.flip(-2, -1)
    world.flip(1, 1)
    world.set(1, -1, 2)
    assert world.to_array().tolist() == [[0, 2, 0, 2], [0, 1, 0, 0], [0, 0, 0, 1]]
    assert repr(world) == "<World /2/3:T4,3, generation 0, population 4>"


def test_settle():
    boards = [soup(10, 10)]
    while not any(np.array_equal(boards[-1], earlier) for earlier in boards[:-1]):
        boards.append(life(boards[-1]))
    transient = next(i for i, board in enumerate(boards) if np.array_equal(board, boards[-1]))
    flips = np.count_nonzero(np.diff(boards[: transient + 1], axis=0))
    world = World(boards[0])
    assert world.copy().settle(1)[:2] == (None, None)
    assert world.settle(1000) == (transient, len(boards) - 1 - transient, flips)
    assert world.generation == transient


def test_series():
    world = World("acorn")
    expect_csv(world.series(30, every=3), "run acorn -g 30 --every 3 --series - -q")
    assert world.generation == 30


@pytest.mark.parametrize("name", ["rle", "cells", "lif", "mc.gz", "pbm", "npy", "bgs"])
def test_files(name):
    world, path = World("acorn"), Path(f"ours.{name}")
    world.step(100)
    world.save(path)
    program(f"run acorn -g 100 -o theirs.{name}")
    assert path.read_bytes() == world.to_bytes(name) == Path(f"theirs.{name}").read_bytes()
    assert_array_equal(World(path), world)
    assert_array_equal(World(path.read_bytes()), world)


def test_patterns_as_text_and_soups():
    assert World("bo$2bo$3o!").digest == World(".O.\n..O\nOOO\n").digest == World("glider").digest
    theirs = World(program("census --root r --symmetry D2_x --show 7"))
    assert_array_equal(World.soup(7, root="r", symmetry="D2_x"), theirs)


def test_pictures_are_the_programs():
    world = World.random((30, 20), 0.5, rule="Star Wars")
    world.step(3)
    program("run --size 30x20 --density .5 --rule 345/2/4 -g 3 --scale 16 -o theirs.png")
    world.save("ours.png")
    theirs = np.asarray(PIL.Image.open("theirs.png").convert("RGB"))
    assert_array_equal(PIL.Image.open("ours.png").convert("RGB"), theirs)
    assert_array_equal(world.to_image().convert("RGB"), theirs)
    assert world.to_image(region=(0, 0, 8, 4), scale=1 / 2, theme="light").size == (4, 2)
    assert PIL.Image.open(io.BytesIO(World()._repr_png_())).size == (16, 16)


@pytest.mark.parametrize("name", ["old.png", "old.rle"])
def test_an_old_file_survives_a_failed_save(name):
    Path(name).write_text("old")
    code = f"""
        import resource, bitgrid
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        try:
            bitgrid.World.random(64).save({name!r})
        except bitgrid.Error as error:
            print(error.status)
    """
    assert run_python(code) == "io\n"
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "old")]


def test_a_failure_has_its_details_and_leaves_the_world_whole():
    with pytest.raises(bitgrid.Error) as caught:
        World("no-such-thing")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.status, error.reason, error.line) == ("io", "no_such_pattern", None)
    world = World.random(None, fill=200, rule="B2/S", max_memory=1 << 20)
    with pytest.raises(bitgrid.Error, match="memory"):
        world.step(100_000)
    expect_run(world, f"--fill 200 --density .5 --rule B2/S -g {world.generation}")
