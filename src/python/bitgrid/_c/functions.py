"""The C functions. `world_step` is `bg_world_step`."""

import ctypes
from ctypes import (
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint64,
    c_void_p,
    py_object,
)
from pathlib import Path
from typing import Any

from bitgrid._c import structs as s

# ctypes releases the GIL for the calls of a CDLL. It keeps it for those of a PyDLL, and then raises
# any exception that they have set.
LIBRARY = ctypes.CDLL(str(Path(__file__).parent.parent / "lib" / "libbitgrid.so"))
_WITH_GIL = ctypes.PyDLL(LIBRARY._name)


def _to(kind: Any) -> Any:
    return ctypes.POINTER(kind)


def _plain(name: str, result: Any, *parameters: Any, library: ctypes.CDLL = LIBRARY) -> Any:
    function = library["bg_" + name]
    function.restype, function.argtypes = result, parameters
    return function


def _fallible(name: str, *parameters: Any) -> Any:
    """Declare a function that returns a status, and takes an error after these parameters."""
    return _plain(name, c_int, *parameters, _to(s.Error))


def _address(name: str) -> int | None:
    """Return a function that only C calls."""
    return ctypes.cast(LIBRARY["bg_" + name], c_void_p).value


_runtime = _to(s.Runtime)
_handle = _array = _callback = _context = c_void_p
_new_world = (_to(s.WorldOptions), _runtime, _to(_handle))

version = _plain("version", c_char_p)
step_stack = _fallible("step_stack", _to(s.StackOptions), _array, _runtime, _array)
count_neighbours = _fallible(
    "count_neighbours", _array, c_size_t, c_uint64, c_uint64, c_bool, _runtime, _array
)
bundled_pattern = _plain("bundled_pattern", c_char_p, c_size_t, _to(c_char_p))
rule_describe = _fallible("rule_describe", c_char_p, _runtime, _to(_to(s.RuleInfo)))
rule_info_free = _address("rule_info_free")
list_rules = _fallible(
    "list_rules", c_char_p, _to(s.RuleListOptions), _runtime, _to(_to(s.RuleList))
)
rule_list_free = _address("rule_list_free")

world_create = _fallible("world_create", *_new_world)
world_create_random = _fallible("world_create_random", _to(s.RandomFill), *_new_world)
world_create_soup = _fallible("world_create_soup", _to(s.CensusOptions), _runtime, _to(_handle))
world_load = _fallible("world_load", _to(s.Pattern), *_new_world)
world_copy = _fallible("world_copy", _handle, _to(_handle))
world_free = _address("world_free")
world_save = _fallible("world_save", _handle, c_char_p, c_char_p)
world_write = _fallible("world_write", _handle, c_char_p, _callback, _context)
world_step = _fallible("world_step", _handle, c_uint64)
world_settle = _fallible("world_settle", _handle, c_uint64, _to(s.Settling))
world_set_states = _fallible("world_set_states", _handle, _to(s.Rect), _array, c_size_t)
world_get_states = _fallible("world_get_states", _handle, _to(s.Rect), _array, c_size_t)
world_set_cell = _fallible("world_set_cell", _handle, c_int64, c_int64, c_uint8)
world_flip_cell = _fallible("world_flip_cell", _handle, c_int64, c_int64)
world_count_fully = _fallible("world_count_fully", _handle, _to(s.FullCount), c_size_t)
world_bounds = _plain("world_bounds", s.Rect, _handle)
world_describe = _plain("world_describe", None, _handle, _to(s.WorldInfo))
world_summarize = _plain("world_summarize", None, _handle, _to(s.WorldSummary))
world_draw = _fallible("world_draw", _handle, _to(s.PictureOptions), _runtime, _to(s.PictureInfo))

sweep = _fallible("sweep", _to(s.SweepOptions), _runtime)
enumerate_states = _fallible(
    "enumerate", _to(s.WorldOptions), _to(s.LongJob), _runtime, _to(_to(s.Enumeration))
)
enumeration_free = _address("enumeration_free")
measure = _fallible("measure", _to(s.MeasurementOptions), _runtime)

identify_fully = _fallible("identify_fully", _handle, c_uint64, _to(_to(s.Identity)))
identity_free = _address("identity_free")
identify_many = _fallible(
    "identify_many", _to(s.IdentifyOptions), _runtime, _to(_to(s.IdentifyResult))
)
identify_result_free = _address("identify_result_free")
object_name = _plain("object_name", c_char_p, c_char_p, c_char_p)
census = _fallible("census", _to(s.CensusOptions), _runtime, _to(_to(s.CensusResult)))
census_result_free = _address("census_result_free")
census_haul = _plain("census_haul", c_size_t, _to(s.CensusResult), c_char_p, c_size_t)

_boards = _to(s.Boards)
_loaded = _to(_to(s.LoadedBoards))
mines_set_level = _fallible("mines_set_level", _boards, c_int)
mines_usual_first_click = _plain("mines_usual_first_click", s.Move, _boards)
mines_generate = _fallible("mines_generate", _boards, _to(s.GenerateOptions), _runtime)
mines_measure = _fallible(
    "mines_measure", _boards, _to(s.MeasureOptions), _runtime, _to(_to(s.MinesStatistics))
)
mines_statistics_free = _address("mines_statistics_free")
mines_solve = _fallible(
    "mines_solve", _boards, _to(s.SolveOptions), _runtime, _to(c_uint64), _to(c_uint64)
)
mines_win_rate = _plain("mines_win_rate", c_double, c_uint64, c_uint64, *[_to(c_double)] * 3)
mines_sweep = _fallible("mines_sweep", _to(s.MinesSweepOptions), _runtime)
mines_judge = _fallible("mines_judge", _array, c_size_t, c_int, _runtime, _array)
mines_judge_file = _fallible("mines_judge_file", _to(s.GameFile), _runtime)
mines_replay = _fallible("mines_replay", _array, c_int, _runtime, _array, _to(s.Outcome))
mines_odds = _fallible("mines_odds", _to(s.Position), _runtime, _array, _to(s.Move))
mines_advise = _fallible(
    "mines_advise", _to(s.Position), _runtime, _array, _to(s.Move), _to(s.Advice)
)
mines_load_boards = _fallible("mines_load_boards", _to(c_char_p), c_size_t, _runtime, _loaded)
mines_load_game = _fallible("mines_load_game", c_char_p, c_uint64, _runtime, _loaded)
loaded_boards_free = _address("loaded_boards_free")
mines_load_position = _fallible("mines_load_position", c_char_p, _runtime, _to(_to(s.Position)))
mines_load_position_rows = _fallible(
    "mines_load_position_rows", c_char_p, c_uint64, _runtime, _to(_to(s.Position))
)
position_free = _address("position_free")
game_format_of = _plain("game_format_of", c_int, c_char_p)
game_writer_open = _fallible("game_writer_open", c_char_p, c_int, c_uint64, _runtime, _to(_handle))
game_writer_add = _fallible("game_writer_add", _handle, _array)
game_writer_finish = _fallible("game_writer_finish", _handle)
game_writer_free = _address("game_writer_free")
mines_env_create = _fallible(
    "mines_env_create", _boards, _to(s.MinesEnvOptions), _runtime, _to(_handle)
)
mines_env_reset = _plain("mines_env_reset", None, _handle, _to(c_uint64))
mines_env_step = _fallible("mines_env_step", _handle, _array, _to(s.MinesEnvResults))
mines_env_observe = _plain("mines_env_observe", None, _handle, _array)
mines_env_free = _address("mines_env_free")

# The rest is the package's own C, in the folder glue.
python_listen = _plain("python_listen", None, py_object, py_object, library=_WITH_GIL)
python_raise_kept = _plain("python_raise_kept", None, library=_WITH_GIL)
python_expect_progress = _plain("python_expect_progress", None)
python_progress = _address("python_progress")
python_warning = _address("python_warning")
python_owner = _plain("python_owner", py_object, _callback, library=_WITH_GIL)
python_place = _plain("python_place", c_void_p, py_object, library=_WITH_GIL)
python_write_file = _fallible("python_write_file", c_char_p, c_char_p, c_size_t)

check_array = _fallible("check_array", _runtime, c_uint64)
collector_create = _fallible("collector_create", _to(_to(s.Collector)))
collector_free = _address("collector_free")
collect_loaded = _plain("collect_loaded", c_bool, _context, _to(s.LoadedBoards))
collect_bytes = _address("collect_bytes")
collect_run = _address("collect_run")
collect_summary = _address("collect_summary")
collect_layout = _address("collect_layout")
collect_measurement = _address("collect_measurement")
collect_identity = _address("collect_identity")
collect_game = _address("collect_game")
collect_measures = _address("collect_measures")
collect_played = _address("collect_played")
collect_mines_point = _address("collect_mines_point")
collect_outcomes = _address("collect_outcomes")
