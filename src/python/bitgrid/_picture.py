"""Pictures of worlds. The library draws them."""

import ctypes
import struct
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import arrays, values
from bitgrid._core.calls import call
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.runtime import read_runtime

_USUAL_SIDE = 512
_LARGEST_USUAL_CELL = 16


class Picture(NamedTuple):
    """Indices into a palette, which has three bytes for each colour."""

    pixels: NDArray[np.uint8]
    palette: bytes

    def png(self) -> bytes:
        """Encode it, so that a notebook shows a world without Pillow too."""
        height, width = self.pixels.shape
        eight_bit_palette = bytes([8, 3, 0, 0, 0])
        unfiltered_rows = np.pad(self.pixels, ((0, 0), (1, 0)))
        chunks = (
            b"IHDR" + struct.pack(">II", width, height) + eight_bit_palette,
            b"PLTE" + self.palette,
            b"IDAT" + zlib.compress(unfiltered_rows.tobytes()),
            b"IEND",
        )
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks
        )


def _lay_out(world: ctypes.c_void_p, options: structs.PictureOptions) -> structs.PictureInfo:
    info = structs.PictureInfo()
    call(functions.world_draw, world, options, read_runtime({}), info)
    return info


def area_of(world: ctypes.c_void_p, region: values.Region | None) -> structs.Rect:
    """Return the region; by default the board, or on an unbounded axis the pattern's extent."""
    if region is not None:
        return values.region(region)
    area: structs.Rect = _lay_out(world, structs.PictureOptions()).area
    return area


def _squares(scale: float | None, side: int) -> tuple[int, int]:
    """Return the side of a square in cells, and in pixels."""
    if scale is None:
        return -(-side // _USUAL_SIDE), min(max(_USUAL_SIDE // side, 1), _LARGEST_USUAL_CELL)
    scale = values.real("scale", scale)
    if scale >= 1:
        return 1, values.integer("scale", scale)
    if not scale >= 2**-62:
        raise InvalidValueError(f"scale takes pixels to a cell, such as 4 or 1/8, not {scale}")
    return round(1 / scale), 1


def draw(
    world: ctypes.c_void_p, region: values.Region | None, scale: float | None, theme: str
) -> Picture:
    """Draw a world. An area without cells is drawn as one cell, since no picture is empty."""
    area = area_of(world, region)
    area.width, area.height = area.width or 1, area.height or 1
    options = structs.PictureOptions(
        ctypes.pointer(area),
        *_squares(scale, max(area.width, area.height)),
        theme=enums.THEME.value("theme", theme),
    )
    info = _lay_out(world, options)
    pixels = arrays.empty((info.height, info.width), np.uint8)
    options.pixels, options.pixel_capacity = arrays.address(pixels), pixels.size
    call(functions.world_draw, world, options, read_runtime({}), None)
    return Picture(pixels, bytes(info.colours)[: 3 * info.colour_count])
