"""Exceptions and warnings."""


class Error(Exception):
    """Any failure of bitgrid. The message is for people, and its words may change.

    Attributes:
        status: "argument", "input", "unsupported", "memory", "io", "outside" or "limit".
        reason: What lies behind the status, such as "no_such_pattern"; or None.
        line: The line of the file that is at fault, from 1; or None.
    """

    status: str = "argument"
    reason: str | None = None
    line: int | None = None


class InvalidValueError(Error, ValueError):
    """An argument has a wrong value."""


class InvalidTypeError(Error, TypeError):
    """An argument has a wrong type, or there is no such option."""


class BitgridWarning(UserWarning):
    """Something succeeded, but may surprise."""


def shown(value: object) -> str:
    """Return a value as a message quotes it: short, and on one line."""
    try:
        return " ".join(repr(value).split())[:60]
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a number so long"


def failure(status: str, message: str) -> Error:
    """Return the exception for a status."""
    error = InvalidValueError(message) if status == "argument" else Error(message)
    error.status = status
    return error
