"""The C structs. `SweepOptions` is `bg_sweep_options`, and the headers describe the fields.

Each is declared as runs of fields that have one type. Enums are `c_int`; `c_void_p` stands for a
callback, and for a pointer that Python never follows.
"""

from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any


class Sized(Structure):
    """A struct that starts with its own size."""

    def __init__(self, *fields: Any, **named: Any) -> None:
        Structure.__init__(self, sizeof(self), *fields, **named)


def _fields(*runs: tuple[Any, str]) -> list[tuple[str, Any]]:
    return [(name, kind) for kind, names in runs for name in names.split()]


def _sized(*runs: tuple[Any, str]) -> list[tuple[str, Any]]:
    return _fields((c_size_t, "struct_size"), *runs)


class Error(Structure):
    _fields_ = _fields((c_int, "status reason"), (c_uint64, "line"), (c_char * 512, "message"))


class Runtime(Sized):
    _fields_ = _sized(
        (c_uint32, "threads"),
        (c_int, "isa"),
        (c_uint64, "max_memory"),
        (c_void_p, "progress warning context team"),
        (c_uint64, "no_jit"),
    )


class LongJob(Sized):
    _fields_ = _sized(
        (c_char_p, "checkpoint"),
        (c_double, "checkpoint_seconds"),
        (c_uint32, "shard shards"),
        (c_char_p, "part"),
        (c_void_p, "note"),
        (c_size_t, "note_bytes"),
        (c_void_p, "parts"),
        (c_size_t, "part_count"),
        (POINTER(c_double), "seconds"),
        (c_uint64, "keep_partial"),
    )


class Rect(Structure):
    _fields_ = _fields((c_int64, "x y"), (c_uint64, "width height"))


class Size(Structure):
    _fields_ = _fields((c_uint64, "width height"))


class StackOptions(Sized):
    _fields_ = _sized(
        (c_uint64, "count width height"),
        (c_char_p, "rule"),
        (c_int, "edges"),
        (c_uint64, "generations every"),
    )


class Randomness(Sized):
    _fields_ = _sized((c_double, "synchrony noise"), (c_uint64, "seed"))


class WorldOptions(Sized):
    _fields_ = _sized(
        (c_char_p, "rule"),
        (c_uint64, "width height"),
        (c_int, "edges engine"),
        (POINTER(Randomness), "randomness"),
    )


class RandomFill(Sized):
    _fields_ = _sized((c_double, "density"), (c_uint64, "seed width height"))


class Pattern(Sized):
    _fields_ = _sized(
        (c_char_p, "name"),
        (c_void_p, "bytes"),
        (c_size_t, "byte_count"),
        (c_uint32, "crop own_size"),
    )


class WorldInfo(Sized):
    _fields_ = _sized(
        (c_char_p, "rule topology"),
        (c_uint64, "width height generation dense_generations"),
        (c_int, "engine isa"),
        (c_uint64, "threads states"),
    )


class WorldSummary(Sized):
    _fields_ = _sized(
        (c_uint64, "population"), (Rect, "bounding_box"), (c_uint64, "digest lacks_digest")
    )


class FullCount(Structure):
    _fields_ = _fields((c_uint64, "low high"), (c_char * 40, "text"))


class Settling(Sized):
    _fields_ = _sized((c_uint64, "transient period flips"))


class PictureOptions(Sized):
    _fields_ = _sized(
        (POINTER(Rect), "area"),
        (c_uint64, "cells_per_square pixels_per_square sampled_rows"),
        (c_int, "theme"),
        (c_void_p, "pixels"),
        (c_size_t, "pixel_capacity"),
        (c_void_p, "on_row context"),
    )


class PictureInfo(Sized):
    _fields_ = _sized(
        (Rect, "area"), (c_uint64, "width height colour_count"), (c_uint8 * 3 * 256, "colours")
    )


class RuleInfo(Structure):
    _fields_ = _fields(
        (c_char_p, "rule topology family neighbourhood"),
        (c_uint32, "states range neighbours has_b0 symmetries"),
        (c_char_p, "name catagolue map"),
        (POINTER(c_uint8), "table"),
        (c_int, "isa"),
        (c_uint32, "operations uses_jit"),
    )


class RuleListOptions(Sized):
    _fields_ = _sized((c_uint64, "without_b0 sample seed"))


class RuleList(Structure):
    _fields_ = _fields((POINTER(c_char_p), "rules"), (c_size_t, "count"))


class SweepPoint(Structure):
    _fields_ = _fields(
        (c_char_p, "rule"),
        (Size, "size"),
        (c_int, "edges"),
        (c_double, "density"),
        (c_char_p, "pattern"),
    )


class SweepRun(Structure):
    _fields_ = _fields(
        (c_void_p, "point"),
        (c_uint64, "run seed"),
        (c_int, "ending"),
        (c_uint64, "transient period population"),
    )


class SweepSummary(Structure):
    _fields_ = _fields(
        (c_void_p, "point"),
        (c_uint64, "runs"),
        (c_uint64 * 4, "endings"),
        (c_double, "mean_settled_transient mean_final_density"),
        (c_double, "final_density_sd final_density_ci95 cell_updates"),
    )


class SweepOptions(Sized):
    _fields_ = _sized(
        (POINTER(c_char_p), "rules"),
        (c_size_t, "rule_count"),
        (POINTER(Size), "sizes"),
        (c_size_t, "size_count"),
        (POINTER(c_double), "densities"),
        (c_size_t, "density_count"),
        (POINTER(c_char_p), "patterns"),
        (c_size_t, "pattern_count"),
        (c_uint64, "runs seed"),
        (Size, "fill"),
        (c_uint64, "limit"),
        (c_int, "edges"),
        (c_void_p, "on_run on_point context"),
        (POINTER(LongJob), "long_job"),
    )


class PeriodCount(Structure):
    _fields_ = _fields((c_uint64, "period states"))


class Enumeration(Structure):
    _fields_ = _fields(
        (c_char_p, "rule"),
        (c_uint64, "states fixed_points longest_transient"),
        (c_uint64, "longest_transient_to_fixed_point longest_example"),
        (POINTER(PeriodCount), "periods"),
        (c_size_t, "period_count"),
    )


class Estimate(Structure):
    _fields_ = _fields((c_double, "mean sd ci95"))


class Measurement(Structure):
    _fields_ = _fields(
        (c_void_p, "layout point"),
        (c_double, "synchrony noise"),
        (c_uint64, "runs"),
        (c_void_p, "estimates"),
        (c_double, "cell_updates"),
    )


class MeasurementOptions(Sized):
    _fields_ = _sized(
        (POINTER(c_char_p), "rules"),
        (c_size_t, "rule_count"),
        (POINTER(Size), "sizes"),
        (c_size_t, "size_count"),
        (POINTER(c_double), "densities"),
        (c_size_t, "density_count"),
        (POINTER(c_char_p), "patterns"),
        (c_size_t, "pattern_count"),
        (Size, "fill"),
        (c_int, "edges"),
        (POINTER(c_double), "synchronies"),
        (c_size_t, "synchrony_count"),
        (POINTER(c_double), "noises"),
        (c_size_t, "noise_count"),
        (c_uint64, "runs seed generations"),
        (c_char_p, "of at"),
        (POINTER(c_uint64), "burn_in"),
        (c_void_p, "on_layout on_point context"),
        (POINTER(LongJob), "long_job"),
    )


class ObjectCount(Structure):
    _fields_ = _fields(
        (c_char_p, "code"),
        (c_uint64, "count"),
        (c_uint64 * 10, "samples"),
        (c_size_t, "sample_count"),
    )


class Identity(Structure):
    _fields_ = _fields(
        (c_int, "kind"),
        (c_uint64, "period"),
        (c_int64, "dx dy"),
        (c_char_p, "apgcode"),
        (c_uint64, "lifespan final_population"),
        (POINTER(ObjectCount), "objects"),
        (c_size_t, "object_count"),
        (c_int, "growth"),
        (c_uint64, "board_period"),
        (c_char_p, "min_rule max_rule still_life"),
        (c_uint64, "limit_population halfway_population"),
        (c_char_p, "trend"),
    )


class IdentifyOptions(Sized):
    _fields_ = _sized(
        (POINTER(Pattern), "each"),
        (c_uint64, "box_width box_height"),
        (c_char_p, "rule"),
        (c_uint64, "limit"),
        (c_void_p, "on_pattern context"),
        (POINTER(LongJob), "long_job"),
    )


class PatternLifespan(Structure):
    _fields_ = _fields(
        (c_uint64, "index"), (c_char_p, "pattern"), (c_uint64, "lifespan final_population")
    )


class IdentifyResult(Structure):
    _fields_ = _fields(
        (c_uint64, "patterns"),
        (POINTER(c_uint64), "kinds"),
        (c_size_t, "kind_count"),
        (POINTER(ObjectCount), "objects"),
        (c_size_t, "object_count"),
        (POINTER(PatternLifespan), "longest"),
        (c_size_t, "longest_count"),
    )


class CensusOptions(Sized):
    _fields_ = _sized(
        (c_char_p, "root symmetry rule"), (c_uint64, "first soups"), (POINTER(LongJob), "long_job")
    )


class SoupLifespan(Structure):
    _fields_ = _fields((c_uint64, "soup lifespan"))


class CensusResult(Structure):
    _fields_ = _fields(
        (c_char_p, "root symmetry rule"),
        (c_uint64, "first soups"),
        (POINTER(ObjectCount), "objects"),
        (c_size_t, "object_count"),
        (POINTER(SoupLifespan), "longest"),
        (c_size_t, "longest_count"),
        (c_uint64, "unsettled_count"),
        (POINTER(c_uint64), "unsettled"),
        (POINTER(ObjectCount), "soup_entries"),
        (c_size_t, "soup_entry_count"),
    )


class Minefield(Structure):
    _fields_ = _fields((c_uint32, "width height"), (c_void_p, "mines"))


class Move(Structure):
    _fields_ = _fields((c_uint32, "row column"))


class Game(Structure):
    _fields_ = _fields((Minefield, "field"), (c_void_p, "moves"), (c_size_t, "move_count"))


class Outcome(Structure):
    _fields_ = _fields((c_int, "verdict"), (c_uint64, "moves revealed remaining"))


class GameFile(Sized):
    _fields_ = _sized(
        (c_char_p, "name"),
        (c_void_p, "bytes"),
        (c_size_t, "byte_count"),
        (c_int, "reveal"),
        (c_uint32, "classroom"),
        (c_void_p, "on_outcomes on_turn context"),
    )


class LoadedBoards(Structure):
    _fields_ = _fields((c_void_p, "games"), (c_size_t, "count"))


class Boards(Sized):
    _fields_ = _sized(
        (c_uint64, "count"),
        (c_void_p, "games"),
        (Move, "first_click"),
        (c_uint32, "width height"),
        (c_uint64, "mines seed"),
        (c_int, "start"),
        (c_uint32, "no_guess"),
        (c_uint64, "repair"),
    )


class GenerateOptions(Sized):
    _fields_ = _sized((c_int, "play reveal"), (c_void_p, "on_game context"))


class BoardMeasures(Structure):
    _fields_ = _fields((c_uint32, "width height"), (c_uint64, "mines three_bv openings islands"))


class MeasureOptions(Sized):
    _fields_ = _sized((c_void_p, "on_board context"), (POINTER(LongJob), "long_job"))


class HistogramBar(Structure):
    _fields_ = _fields((c_uint64, "value count"))


class MinesStatistics(Structure):
    _fields_ = _fields(
        (c_uint64, "boards"),
        (c_double, "mean_3bv sd_3bv mean_openings"),
        (POINTER(HistogramBar), "histogram_3bv"),
        (c_size_t, "bar_count"),
    )


class PlayedGame(Structure):
    _fields_ = _fields((c_bool, "won"), (c_uint64, "guesses three_bv"), (c_void_p, "game"))


class SolveOptions(Sized):
    _fields_ = _sized(
        (c_int, "strategy"),
        (c_uint32, "keep_moves"),
        (c_void_p, "on_game context"),
        (POINTER(LongJob), "long_job"),
    )


class MinesPoint(Structure):
    _fields_ = _fields(
        (c_uint32, "width height"),
        (c_uint64, "mines"),
        (c_double, "density"),
        (c_uint64, "games wins"),
        (c_double, "mean_cleared"),
    )


class MinesSweepOptions(Sized):
    _fields_ = _sized(
        (POINTER(Size), "sizes"),
        (c_size_t, "size_count"),
        (POINTER(c_double), "densities"),
        (c_size_t, "density_count"),
        (c_uint64, "count seed"),
        (c_int, "start strategy"),
        (c_void_p, "on_point context"),
        (POINTER(LongJob), "long_job"),
    )


class Position(Structure):
    _fields_ = _fields((c_uint32, "width height"), (c_uint64, "mines"), (c_void_p, "cells"))


class Advice(Structure):
    _fields_ = _fields((Move, "cell"), (c_int, "reason"))


class MinesEnvOptions(Sized):
    _fields_ = _sized((c_int, "autoreset"), (c_uint32, "max_steps"))


class MinesEnvResults(Sized):
    _fields_ = _sized((c_void_p, "rewards terminated truncated won opened final_observations"))


class Packer(Structure):
    _fields_ = _fields((c_void_p, "bytes"), (c_size_t, "length capacity"), (c_bool, "failed"))


class Collector(Structure):
    _fields_ = _fields(
        (Packer, "rows summaries points generations estimates games mines moves texts"),
        (c_bool, "is_full"),
    )
