"""Rows in bulk: C gathers them (glue/collector.h), and NumPy reads them all at once."""

import ctypes
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitgrid._c import functions, structs
from bitgrid._core.arrays import record_type
from bitgrid._core.calls import call, watch
from bitgrid._core.errors import Error, failure
from bitgrid._core.handles import owned
from bitgrid._core.progress import Progress


class Collector:
    """The results of one call. `context` goes to the callbacks that collect them."""

    def __init__(self) -> None:
        self._pointer = owned(functions.collector_free, structs.Collector)
        call(functions.collector_create, self._pointer)
        self.context = ctypes.addressof(self._pointer.contents)

    def run(self, progress: Progress | None, function: Any, *arguments: object) -> None:
        """Make the call."""
        try:
            watch(progress, function, *arguments)
        except Error:
            self.check()
            raise

    def check(self) -> None:
        """Fail if memory ran out, which the library takes for a request to stop."""
        if self._pointer.contents.is_full:
            raise failure("memory", "the results need more memory than is available") from None

    def read(self, part: str, kind: Any) -> NDArray[Any]:
        """Return a part as an array of a C type. It keeps the collector's memory alive."""
        packer = getattr(self._pointer.contents, part)
        if packer.length == 0:
            return np.empty(0, record_type(kind))
        memory: Any = (ctypes.c_char * packer.length).from_address(packer.bytes)
        memory.owner = self._pointer
        return np.frombuffer(memory, record_type(kind))

    def texts(self) -> NDArray[np.object_]:
        """Return the strings, with None for those that are missing."""
        joined = os.fsdecode(self.read("texts", ctypes.c_uint8).tobytes())
        return np.array([each or None for each in joined.split("\0")[:-1]], object)
