"""Owning what the library makes, and keeping it to one call at a time."""

import ctypes
import os
import threading
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from bitgrid._c import functions
from bitgrid._core.errors import Error, InvalidTypeError

Result = TypeVar("Result")


def owned(free: int | None, struct: type[ctypes.Structure] | None = None) -> Any:
    """Return a NULL pointer for the library to set, which is freed once nothing refers to it.

    It has its owner before the call, so no exception can leak the result.
    """
    owner = functions.python_owner(free)
    kind: Any = ctypes.POINTER(struct) if struct else ctypes.c_void_p
    pointer = kind.from_address(functions.python_place(owner))
    pointer.owner = owner
    return pointer


class Handle:
    """A world or an environment, which C lets only one call use at a time.

    Other threads wait for their turn. A callback cannot, since the call waits for it; nor can a
    forked process, which lacks the thread that was making the call. Both find the handle busy.
    """

    def __init__(self, pointer: ctypes.c_void_p, noun: str) -> None:
        self._pointer = pointer
        self._noun = noun
        self._is_busy = False
        # By process: a lock that was held during a fork is never released in the child.
        self._locks: dict[int, threading.RLock] = {}

    def use(self, action: Callable[[ctypes.c_void_p], Result]) -> Result:
        """Return what the action makes of the pointer, which is its alone meanwhile."""
        with self._locks.setdefault(os.getpid(), threading.RLock()):
            if self._is_busy:
                raise Error(
                    f"this {self._noun} is in the middle of a call: neither that call's callbacks "
                    "nor a process that was forked during it can use it"
                )
            try:
                self._is_busy = True
                return action(self._pointer)
            finally:
                self._is_busy = False

    def __reduce__(self) -> NoReturn:
        raise InvalidTypeError(f"this {self._noun} cannot be pickled or copied; make another")
