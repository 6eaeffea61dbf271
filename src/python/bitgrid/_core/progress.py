"""What `progress=` takes."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from bitgrid._core.values import wrong_type


class Bar(Protocol):
    """A progress bar, such as tqdm's."""

    n: Any
    total: Any

    def update(self, n: int, /) -> object:
        """Add to the count."""


Progress: TypeAlias = Callable[[int, int | None], object] | Bar | type[Bar]
"""A function of (done, total), where total may be None; a bar; or a class of bars, such as tqdm."""


class Meter:
    """Shows the reports of one call on any kind of `Progress`."""

    def __init__(self, progress: Any) -> None:
        self._is_bar = hasattr(progress, "update")
        if not (self._is_bar or callable(progress)):
            raise wrong_type("progress", "a function of (done, total), or a tqdm bar", progress)
        self._owns_bar = self._is_bar and isinstance(progress, type)
        self._shown: Any = progress() if self._owns_bar else progress
        self._done = self._total = 0
        self._has_reports = False

    def report(self, unit: str, done: int, total: int) -> None:
        """Show how far the work is. A total of 0 is unknown."""
        self._done, self._total, self._has_reports = done, total, True
        if self._owns_bar:
            self._shown.unit = " " + unit
        self._show()

    def complete(self) -> None:
        """Show the end of the work, which the library does not report."""
        if not self._has_reports:  # It was over in a moment.
            self._total = getattr(self._shown, "total", None) or 1
        if self._done < self._total:
            self._done = self._total
            self._show()

    def close(self) -> None:
        """Close a bar that was made for this call."""
        if self._owns_bar:
            self._shown.close()

    def _show(self) -> None:
        if self._is_bar:
            self._shown.total = self._total or None
            self._shown.update(self._done - self._shown.n)
        else:
            self._shown(self._done, self._total or None)
