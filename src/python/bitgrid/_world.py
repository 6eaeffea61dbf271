"""Worlds."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from bitgrid import _new_world as new_world
from bitgrid import _picture as picture
from bitgrid._c import enums, functions, structs
from bitgrid._core import arrays, values
from bitgrid._core.calls import call, query, watch
from bitgrid._core.collector import Collector
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.handles import Handle, owned
from bitgrid._core.progress import Progress
from bitgrid._core.runtime import Options
from bitgrid._core.table import Table

if TYPE_CHECKING:
    import PIL.Image
    from typing_extensions import Self, Unpack


class Settling(NamedTuple):
    """How a world came to its cycle.

    Attributes:
        transient: The generations up to the first of the cycle; None if it has not settled.
        period: The exact length of the cycle; None likewise.
        flips: The changes of cells over the transient, or else over the limit.
    """

    transient: int | None
    period: int | None
    flips: int


class World:
    """A board of cells, the rule that it follows and the generation that it has reached.

    Coordinates are Golly's: y grows downwards, and the top-left cell of a bounded board is
    (-(width // 2), -(height // 2)). Threads that share a world take turns. After a call has failed
    or been interrupted the world is whole, and `generation` says where it stands.

    Args:
        pattern: A bundled pattern's name, a path or an apgcode; the content of a file, as bytes or
            text; an array of states; or None for no cells.
        rule: Default: the file's, or "B3/S23". It may have a suffix such as ":T64,64".
        size: A bounded board. Default: as the rule's suffix says; or else an array's own size, and
            the unbounded plane for any other pattern.
        edges: "wrap" (the default) or "dead"; or "unbounded", to put an array on the plane.
        engine: "auto", "dense", "tiles", "range" or "hash".
        synchrony: The chance that a cell follows the rule in a generation.
        noise: The chance that it then flips.
        seed: For those two.
        crop: Drop the cells of a file that fall off the board, with a warning.
        **options: See `Options`. They hold for all the world's calls, except for `progress`.
    """

    def __init__(
        self,
        pattern: new_world.Pattern | None = None,
        rule: str | None = None,
        edges: str | None = None,
        *,
        size: values.Size | None = None,
        engine: str = "auto",
        synchrony: float = 1,
        noise: float = 0,
        seed: int = 1,
        crop: bool = False,
        **options: Unpack[Options],
    ) -> None:
        chance = new_world.read_chance(synchrony, noise, seed)
        board = new_world.read_board(rule, size, edges, engine, chance)
        world = new_world.from_pattern(pattern, board, new_world.is_unbounded(edges), crop, options)
        self._adopt(world, engine, chance, options)

    def _adopt(
        self, world: ctypes.c_void_p, engine: str, chance: new_world.Chance, options: Options
    ) -> Self:
        self._handle = Handle(world, "world")
        # What a snapshot lacks, for pickling.
        self._settings = engine, chance, options | {"progress": None}
        return self

    @classmethod
    def random(
        cls,
        size: values.Size | None,
        density: float = 0.5,
        seed: int = 1,
        *,
        fill: values.Size | None = None,
        rule: str | None = None,
        edges: str | None = None,
        engine: str = "auto",
        synchrony: float = 1,
        noise: float = 0,
        **options: Unpack[Options],
    ) -> Self:
        """Make the board that `bitgrid run` makes for this density and seed.

        With `fill`, only so much in the middle is filled, and `size` may be None for the plane.
        """
        chance = new_world.read_chance(synchrony, noise, seed)
        board = new_world.read_board(rule, size, edges, engine, chance)
        area = values.size("fill", fill)
        soup = structs.RandomFill(
            values.real("density", density), values.integer("seed", seed), area.width, area.height
        )
        world = new_world.create(functions.world_create_random, options, soup, board)
        return cls.__new__(cls)._adopt(world, engine, chance, options)

    @classmethod
    def soup(
        cls,
        number: int,
        *,
        root: str = "bitgrid",
        symmetry: str = "C1",
        rule: str = "B3/S23",
        **options: Unpack[Options],
    ) -> Self:
        """Make one of the soups of a `census`."""
        soups = new_world.read_soups(root, symmetry, rule, values.integer("number", number))
        world = new_world.create(functions.world_create_soup, options, soups)
        return cls.__new__(cls)._adopt(world, "auto", None, options)

    def _call(self, function: Any, *arguments: object, progress: Progress | None = None) -> None:
        self._handle.use(lambda world: watch(progress, function, world, *arguments))

    def step(self, generations: int = 1, *, progress: Progress | None = None) -> None:
        """Advance the world. On the unbounded plane HashLife takes over where it is faster."""
        count = values.integer("generations", generations)
        self._call(functions.world_step, count, progress=progress)

    def settle(self, limit: int = 100_000, *, progress: Progress | None = None) -> Settling:
        """Run a finite world until its whole board repeats.

        It has settled if transient + period is at most `limit`, and is then left at the first
        generation of the cycle. Otherwise it is left `limit` generations on.
        """
        found = structs.Settling()
        self._call(functions.world_settle, values.integer("limit", limit), found, progress=progress)
        return Settling(
            found.transient if found.period else None, found.period or None, found.flips
        )

    def series(self, generations: int, every: int = 1) -> Table:
        """Advance the world, and return `generation` and `population`, now and at each `every`."""
        every = values.integer("every", every, 1)
        strides, rest = divmod(values.integer("generations", generations), every)
        rows = [(self.generation, self.population)]
        for _ in range(strides):
            self.step(every)
            rows.append((self.generation, self.population))
        self.step(rest)
        reached, counts = zip(*rows, strict=True)
        kind = np.int64 if max(counts) <= values.MOST_63 else object
        return Table({"generation": reached, "population": np.array(counts, kind)})

    def flip(self, x: int, y: int) -> None:
        """Bring a dead cell to life, or clear any other."""
        self._call(functions.world_flip_cell, values.coordinate("x", x), values.coordinate("y", y))

    def set(self, x: int, y: int, state: int = 1) -> None:
        """Give a cell a state."""
        place = values.coordinate("x", x), values.coordinate("y", y)
        self._call(functions.world_set_cell, *place, values.integer("state", state, 0, 255))

    def paste(self, cells: ArrayLike, x: int, y: int) -> None:
        """Give the cells from (x, y) on the states in an array, 0 included."""
        array = arrays.grid("cells", cells)
        self._handle.use(lambda world: new_world.paste(world, array, x, y))

    def _info(self) -> structs.WorldInfo:
        info = structs.WorldInfo()
        self._handle.use(lambda world: functions.world_describe(world, info))
        return info

    @property
    def rule(self) -> str:
        """The rule's canonical text, without a suffix."""
        return str(self._info().rule.decode())

    @property
    def topology(self) -> str | None:
        """The suffix, such as "T64,64"; None on the unbounded plane."""
        return values.decoded(self._info().topology)

    @property
    def width(self) -> int | None:
        """That of the board; None if it is unbounded."""
        return self._info().width or None

    @property
    def height(self) -> int | None:
        """That of the board; None if it is unbounded."""
        return self._info().height or None

    @property
    def generation(self) -> int:
        """The generation that the world has reached."""
        return int(self._info().generation)

    @property
    def states(self) -> int:
        """How many states a cell can have, counting 0."""
        return int(self._info().states)

    @property
    def engine(self) -> str:
        """The engine that holds the cells now."""
        return enums.ENGINE[self._info().engine]

    def _count(self, length: int) -> list[int]:
        counts = (structs.FullCount * length)()
        self._call(functions.world_count_fully, counts, length)
        return [int(count.text) for count in counts]

    @property
    def population(self) -> int:
        """The cells in any state but 0."""
        return self._count(1)[0]

    @property
    def state_counts(self) -> list[int]:
        """The cells in state 1, 2 and so on."""
        return self._count(self.states)[1:]

    @property
    def bbox(self) -> values.Region | None:
        """The bounding box of those cells, as (x, y, width, height); None if there are none."""
        box = self._handle.use(lambda world: query(functions.world_bounds, (world,)))
        return (box.x, box.y, box.width, box.height) if box.width else None

    @property
    def digest(self) -> str | None:
        """A hash of the cells and their places; None if they are far too many to go through."""
        summary = structs.WorldSummary()
        self._handle.use(lambda world: query(functions.world_summarize, (world, summary)))
        return None if summary.lacks_digest else f"{summary.digest:016x}"

    def to_array(self, region: values.Region | None = None) -> NDArray[np.uint8]:
        """Return the states in (x, y, width, height); by default the board, or else `bbox`."""
        return self._handle.use(lambda world: _read_states(world, region))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InvalidValueError("a world's cells are packed, so an array of them is a copy")
        return np.asarray(self.to_array(), dtype)

    def to_bytes(self, format: str = "rle") -> bytes:
        """Return what `save` would write."""
        written = Collector()
        request = values.text("format", format), functions.collect_bytes, written.context
        self._handle.use(lambda world: written.run(None, functions.world_write, world, *request))
        return written.read("rows", ctypes.c_uint8).tobytes()

    def save(
        self, path: values.Path, format: str | None = None, *, progress: Progress | None = None
    ) -> None:
        """Save the world in the format that is named, or else in that of the path's extension.

        The formats are "rle", "cells", "lif", "mc", "mcl", "pbm", "npy" and "bgs", each also with
        ".gz"; and "png", for the picture of `to_png`.
        """
        target = values.text("path", path), values.optional_text("format", format)
        if (target[1] or target[0].rpartition(b".")[2]).lower() == b"png":
            png = self.to_png()
            call(functions.python_write_file, target[0], png, len(png))
        else:
            self._call(functions.world_save, *target, progress=progress)

    def to_png(
        self, region: values.Region | None = None, scale: float | None = None, theme: str = "dark"
    ) -> bytes:
        """Return a picture.

        Args:
            region: As for `to_array`.
            scale: Pixels to a cell, such as 4; or such as 1/8, for a map of the density. Default:
                what fits 512 pixels.
            theme: "dark", or "light" for paper.
        """
        return self._handle.use(lambda world: picture.draw(world, region, scale, theme)).png()

    def to_image(
        self, region: values.Region | None = None, scale: float | None = None, theme: str = "dark"
    ) -> PIL.Image.Image:
        """Return the picture of `to_png` as an image of Pillow, which must be installed."""
        import PIL.Image

        drawn = self._handle.use(lambda world: picture.draw(world, region, scale, theme))
        image = PIL.Image.fromarray(drawn.pixels)
        image.putpalette(drawn.palette)
        return image

    def _repr_png_(self) -> bytes:
        return self.to_png()

    def __repr__(self) -> str:
        rule = ":".join(filter(None, [self.rule, self.topology]))
        return f"<World {rule}, generation {self.generation:,}, population {self.population:,}>"

    def copy(self) -> Self:
        """Return a world that goes on just as this one would, without the comments of its file."""
        twin = owned(functions.world_free)
        self._call(functions.world_copy, twin)
        copy = type(self).__new__(type(self))
        vars(copy).update(vars(self))
        return copy._adopt(twin, *self._settings)

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_handle": self.to_bytes("bgs")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        engine, chance, options = state["_settings"]
        board = new_world.read_board(None, None, None, engine, chance)
        world = new_world.from_pattern(state["_handle"], board, False, False, options)
        vars(self).update(state)
        self._adopt(world, engine, chance, options)


def _read_states(world: ctypes.c_void_p, region: values.Region | None) -> NDArray[np.uint8]:
    area = picture.area_of(world, region)
    states = arrays.empty((area.height, area.width), np.uint8)
    if states.size:
        call(functions.world_get_states, world, area, arrays.address(states), area.width)
    return states
