"""Calling the library: its failures become exceptions, and its reports reach their listeners."""

import sys
import threading
import warnings
from types import FrameType
from typing import Any

from bitgrid._c import enums, functions, structs
from bitgrid._core.errors import BitgridWarning, Error, failure
from bitgrid._core.progress import Meter, Progress


class _Listeners(threading.local):
    meter: Meter | None = None


_listeners = _Listeners()


def _on_progress(unit: str, done: int, total: int) -> None:
    meter, _listeners.meter = _listeners.meter, None
    try:  # Calls that the meter makes itself are not to report to it.
        if meter:
            meter.report(unit, done, total)
    finally:
        _listeners.meter = meter


def _on_warning(message: bytes) -> None:
    """Warn, and blame the nearest line outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("bitgrid."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message.decode(errors="replace"), BitgridWarning, stacklevel=level)


functions.python_listen(_on_progress, _on_warning)


# The way out, in Python's terms.
_HINTS = {
    "no_such_pattern": "; bitgrid.patterns() lists the bundled names",
    "unknown_format": "; or for a picture, give save the format png",
    "needs_repair": "; or give repair=True",
    "no_mine_count": "; or give mines",
}


def _exception(error: structs.Error) -> Error:
    status = enums.STATUS[error.status].removeprefix("error_")
    reason = enums.REASON[error.reason]
    exception = failure(status, error.message.decode(errors="replace") + _HINTS.get(reason, ""))
    exception.reason = reason if error.reason else None
    exception.line = error.line or None
    return exception


def query(function: Any, arguments: tuple[object, ...]) -> Any:
    """Return what a function does, unless a signal's handler or a listener raised meanwhile."""
    try:
        return function(*arguments)
    finally:
        functions.python_raise_kept()


def call(function: Any, *arguments: object) -> None:
    """Call a function that can fail."""
    _check(function, arguments)


def _check(function: Any, arguments: tuple[object, ...]) -> None:
    error = structs.Error()
    if query(function, (*arguments, error)):
        raise _exception(error)


def watch(progress: Progress | None, function: Any, *arguments: object) -> None:
    """Call a function that can fail, and show its progress."""
    if progress is None:
        _check(function, arguments)
        return
    meter, outer = Meter(progress), _listeners.meter
    try:
        _listeners.meter = meter
        functions.python_expect_progress()
        _check(function, arguments)
        meter.complete()
    finally:
        _listeners.meter = outer
        meter.close()
