"""The options that every call has. None of them changes a result."""

import ctypes
from collections.abc import Collection, Mapping
from typing import Any, TypedDict

from bitgrid._c import enums, functions, structs
from bitgrid._core import values
from bitgrid._core.errors import InvalidTypeError, InvalidValueError
from bitgrid._core.progress import Progress


class Options(TypedDict, total=False):
    """What a call may use of the machine, and where it reports.

    Attributes:
        threads: The most to use. Default: all that the process may.
        isa: "auto", "scalar", "sse2", "avx2", "avx512" or "neon".
        max_memory: Bytes. Default: nine tenths of what is available.
        no_jit: Generate no machine code for a rule.
        progress: `tqdm` itself, one of its bars, or a function of (done, total), where total is
            None if it is unknown. An exception from it stops the call.
    """

    threads: int | None
    isa: str | None
    max_memory: int | None
    no_jit: bool
    progress: Progress | None


class JobOptions(Options, total=False):
    """`Options`, and those with which a long job outlasts its process.

    Attributes:
        checkpoint: A file to continue from if it exists, and to save to: now and then, at the end,
            and when the call is interrupted.
        checkpoint_every: The seconds between saves. Default: 60.
    """

    checkpoint: values.Path | None
    checkpoint_every: float | None


def _listening() -> structs.Runtime:
    return structs.Runtime(progress=functions.python_progress, warning=functions.python_warning)


_DEFAULT = _listening()


def read_runtime(
    options: Mapping[str, Any], known: Collection[str] = Options.__optional_keys__
) -> structs.Runtime:
    """Return `Options` as a `bg_runtime`."""
    if not options:
        return _DEFAULT
    if unknown := options.keys() - known:
        raise InvalidTypeError(f"there is no option {min(unknown)!r} here")
    runtime = _listening()
    if (threads := options.get("threads")) is not None:
        runtime.threads = values.integer("threads", threads, 1, values.MOST_32)
    if (isa := options.get("isa")) is not None:
        runtime.isa = enums.ISA.value("isa", isa)
    if (max_memory := options.get("max_memory")) is not None:
        runtime.max_memory = values.integer("max_memory", max_memory, 1)
    runtime.no_jit = bool(options.get("no_jit"))
    return runtime


class Job:
    """`JobOptions`, as the library takes them."""

    def __init__(self, options: JobOptions) -> None:
        self.runtime = read_runtime(options, JobOptions.__optional_keys__)
        self.progress = options.get("progress")
        checkpoint = values.optional_text("checkpoint", options.get("checkpoint"))
        job = structs.LongJob(checkpoint, seconds=ctypes.pointer(ctypes.c_double()))
        if (every := options.get("checkpoint_every")) is not None:
            job.checkpoint_seconds = values.real("checkpoint_every", every)
            if checkpoint is None or not job.checkpoint_seconds > 0:
                raise InvalidValueError("checkpoint_every takes seconds above 0, with a checkpoint")
        self.long_job = ctypes.pointer(job)

    @property
    def seconds(self) -> float:
        """The time spent computing, with that of the calls that a checkpoint continues."""
        return float(self.long_job[0].seconds[0])
