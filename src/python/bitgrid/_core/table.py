"""Results as columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitgrid._c.enums import Enum


class Table(dict[str, NDArray[Any]]):
    """A command's CSV as a dict of NumPy columns, which `pandas.DataFrame` takes as it is.

    The fields of the command's JSON are attributes, and `totals` has them all. A column can be
    read as an attribute too, and a total by its key. A missing text is None. A missing number is
    NaN, so that its column is of floats, as when pandas reads the CSV.
    """

    def __init__(self, columns: Mapping[str, ArrayLike], **totals: Any) -> None:
        super().__init__({name: _column(each) for name, each in columns.items()})
        self.totals = totals

    def __getattr__(self, name: str) -> Any:
        for source in (vars(self).get("totals", {}), self):
            if name in source:
                return source[name]
        raise AttributeError(f"this table has no column or total {name!r}")

    def __missing__(self, name: str) -> Any:
        return self.totals[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self, *self.totals]

    def __repr__(self) -> str:
        rows = len(next(iter(self.values()), ()))
        figures = "".join(
            f"; {name}={value!r}"
            for name, value in self.totals.items()
            if isinstance(value, (int, float))
        )
        return f"<Table of {rows:,} rows: {', '.join(self)}{figures}>"


def _column(given: ArrayLike) -> NDArray[Any]:
    """Return an array of its own. Counts are signed, since unsigned ones wrap in a difference."""
    array = np.asarray(given)
    return array.astype(np.int64 if array.dtype.kind in "iu" else array.dtype)


def where_known(is_known: NDArray[np.bool_], counts: NDArray[Any]) -> NDArray[Any]:
    """Return a column that may have gaps."""
    return counts if is_known.all() else np.where(is_known, counts, np.nan)


def words(enum: Enum, values: NDArray[Any]) -> NDArray[Any]:
    """Return a column of an enum's words."""
    column: NDArray[Any] = np.array(enum.words, object)[values]
    return column


def repeated(columns: Mapping[str, NDArray[Any]], counts: Any) -> dict[str, NDArray[Any]]:
    """Return columns with each row so many times over."""
    return {name: np.repeat(column, counts) for name, column in columns.items()}
