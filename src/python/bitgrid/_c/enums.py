"""The C enums, as the words that the commands use for their values."""

from bitgrid._core.errors import InvalidValueError, shown


class Enum:
    """An enum's words, in the order of their values. A word's C name is PREFIX + WORD."""

    def __init__(self, c_name: str, prefix: str, words: str) -> None:
        self.c_name = c_name
        self.prefix = prefix
        self.words = words.split()

    def __getitem__(self, value: int) -> str:
        return self.words[value]

    def value(self, option: str, word: object) -> int:
        """Return the value of the word that was given for an option."""
        if isinstance(word, str) and word in self.words:
            return self.words.index(word)
        choices = ", ".join(repr(each) for each in self.words if each != "default")
        raise InvalidValueError(f"{option} is one of {choices}, not {shown(word)}")


STATUS = Enum(
    "bg_status",
    "BG_",
    "ok error_argument error_input error_unsupported error_memory error_io error_outside "
    "error_limit cancelled suspended",
)
REASON = Enum(
    "bg_reason",
    "BG_REASON_",
    "none memory_limit unknown_format no_such_pattern needs_repair no_mine_count",
)
ISA = Enum("bg_isa", "BG_ISA_", "auto scalar sse2 avx2 avx512 neon")
EDGES = Enum("bg_edges", "BG_EDGES_", "default wrap dead")
ENGINE = Enum("bg_engine", "BG_ENGINE_", "auto dense tiles range hash")
THEME = Enum("bg_theme", "BG_THEME_", "dark light")
ENDING = Enum("bg_ending", "BG_", "unsettled extinct still periodic")
KIND = Enum("bg_kind", "BG_KIND_", "unsettled still_life oscillator spaceship settles dies grows")
GROWTH = Enum("bg_growth", "BG_GROWTH_", "none linear replicator quadratic explosive")
LEVEL = Enum("bg_level", "BG_LEVEL_", "beginner intermediate expert")
START = Enum("bg_start", "BG_START_", "any safe opening")
PLAY = Enum("bg_play", "BG_PLAY_", "first_click won lost unfinished mixed")
REVEAL = Enum("bg_reveal", "BG_REVEAL_", "ring flood")
VERDICT = Enum("bg_verdict", "BG_", "unfinished won lost")
STRATEGY = Enum("bg_strategy", "BG_STRATEGY_", "fast strong best logic")
ADVICE = Enum(
    "bg_advice_reason",
    "BG_ADVICE_",
    "finished safe endgame sealed_region forced_guess look_ahead safest",
)
GAME_FORMAT = Enum("bg_game_format", "BG_GAME_FORMAT_", "classroom mbf npy")
AUTORESET = Enum("bg_autoreset", "BG_AUTORESET_", "next_step same_step")

BG_HIDDEN = 9
BG_CENSUS_UNSETTLED = 1000
