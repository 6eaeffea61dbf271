"""Many games side by side, for an agent to learn on."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitgrid._c import enums, functions, structs
from bitgrid._core import arrays, values
from bitgrid._core.calls import call
from bitgrid._core.errors import InvalidValueError
from bitgrid._core.handles import Handle, owned
from bitgrid._core.runtime import read_runtime
from bitgrid.mines import _gymnasium
from bitgrid.mines._boards import RandomBoards, random_boards, split_options

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observations: TypeAlias = NDArray[np.int8]
Flags: TypeAlias = NDArray[np.bool_]
Step: TypeAlias = tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]


class _EnvOptions(RandomBoards, total=False):
    isa: str | None
    max_memory: int | None


class VectorEnv(_gymnasium.Base):
    """Games of Minesweeper with Gymnasium's vector interface.

    An observation has the number of each open cell, and -1 for a hidden one. An action is
    row * width + column. The reward is 1 for the click that wins, -1 for a mine, and otherwise 0.
    With Gymnasium installed this is one of its environments, and has its spaces.

    Args:
        num_envs: How many games.
        autoreset: When a finished game starts afresh. With "next_step", in the step after, which
            ignores its action. With "same_step", at once, and `info["final_obs"]` has its end.
        max_steps: Truncate a game after so many clicks.
        **options: See `RandomBoards`. A board is drawn at its first click, safe by default.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        autoreset: str = "next_step",
        max_steps: int | None = None,
        **options: Unpack[_EnvOptions],
    ) -> None:
        given, others = split_options(options)
        if "first_click" in given:
            raise InvalidValueError("the first click of a game is the agent's own")
        boards = random_boards(given, values.integer("num_envs", num_envs, 1), "safe")
        rules = structs.MinesEnvOptions(enums.AUTORESET.value("autoreset", autoreset))
        if max_steps is not None:
            rules.max_steps = values.integer("max_steps", max_steps, 1, values.MOST_32)
        env = owned(functions.mines_env_free)
        runtime = read_runtime(others, _EnvOptions.__optional_keys__)
        call(functions.mines_env_create, boards, rules, runtime, env)
        self._handle = Handle(env, "environment")
        self._shape: tuple[int, int, int] = boards.count, boards.height, boards.width
        self._resets_at_once = autoreset == "same_step"
        self.num_envs = boards.count
        _gymnasium.describe(self, boards.height, boards.width, autoreset)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Start every game afresh: on its next board, or with a seed on that seed's first.

        Returns:
            The observations, (num_envs, height, width), and an empty info.
        """
        if options:
            raise InvalidValueError("reset takes no options; all the games start afresh")
        seed = None if seed is None else values.integer("seed", seed)
        super().reset(seed=seed)
        return self._handle.use(lambda env: self._reset(env, seed)), {}

    def step(self, actions: ArrayLike) -> Step:
        """Click one cell in each game. If an action is off the board, no game changes.

        Returns:
            Observations, rewards, terminated, truncated and info. The info has "won", and "opened"
            for the cells that each click opened.
        """
        given = arrays.numbers("actions", actions)
        if given.shape != self._shape[:1]:
            raise arrays.wrong_shape("actions", given, str(self._shape[:1]))
        # A copy, so that no other thread can change an action once it has been checked.
        clicks = arrays.exact("actions", given, np.int64, "a cell").copy()
        return self._handle.use(lambda env: self._step(env, clicks))

    def _observe(self, env: ctypes.c_void_p) -> Observations:
        observations = arrays.empty(self._shape, np.int8)
        functions.mines_env_observe(env, arrays.address(observations))
        return observations

    def _reset(self, env: ctypes.c_void_p, seed: int | None) -> Observations:
        functions.mines_env_reset(env, None if seed is None else ctypes.c_uint64(seed))
        return self._observe(env)

    def _step(self, env: ctypes.c_void_p, clicks: NDArray[np.int64]) -> Step:
        count = len(clicks)
        rewards, opened = np.empty(count, np.float64), np.empty(count, np.uint32)
        terminated, truncated, won = np.empty((3, count), np.bool_)
        outputs: list[NDArray[Any]] = [rewards, terminated, truncated, won, opened]
        if self._resets_at_once:
            outputs.append(np.full(self._shape, -1, np.int8))
        results = structs.MinesEnvResults(*map(arrays.address, outputs))
        call(functions.mines_env_step, env, arrays.address(clicks), results)
        info = _masked(np.ones(count, np.bool_), won=won, opened=opened.astype(np.int64))
        if self._resets_at_once:
            info |= _masked(terminated | truncated, final_obs=outputs[-1], final_info=dict(info))
        return self._observe(env), rewards, terminated, truncated, info


def _masked(mask: Flags, **entries: Any) -> dict[str, Any]:
    """Return entries of an info as Gymnasium has them: "_KEY" says which games have "KEY"."""
    return entries | {"_" + key: mask.copy() for key in entries}
