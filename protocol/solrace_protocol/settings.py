"""What a host chooses for a room, and the one place where those choices are checked."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any, Literal

import msgspec

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.rules.deals import parse_seed
from solrace_protocol.rules.games import SIXTY_THIEVES, Build, Empty, Game, find_game
from solrace_protocol.rules.line import UndoRule

WINNABLE = "winnable"
RANDOM = "random"


class Difficulty(StrEnum):
    """Of a winnable deal, as the solver's effort. People may feel otherwise."""

    EASIER = "easier"
    ANY = "any"
    HARDER = "harder"


class Strength(StrEnum):
    """Of a bot."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Finish(StrEnum):
    ALL = "all"
    FIRST = "first"


class Boards(StrEnum):
    EVERYONE = "everyone"
    CASTERS = "casters"
    NOBODY = "nobody"


class Overrides(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a room's rules differ from its game's."""

    build: Build | None = None
    groups: bool | None = None
    empty: Empty | None = None
    draw: Literal[1, 3] | None = None

    def applied_to(self, game_id: str) -> Game:
        options = msgspec.structs.asdict(self).items()
        return replace(find_game(game_id), **{name: v for name, v in options if v is not None})


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    game: str = SIXTY_THIEVES.id
    rules: Overrides = Overrides()
    deal: str = WINNABLE
    difficulty: Difficulty = Difficulty.ANY
    countdown: int | float = 5
    time_limit: int | float
    undo: UndoRule = UndoRule.UNLIMITED
    finish: Finish = Finish.ALL
    boards: Boards = Boards.EVERYONE
    delay: int | float = 0
    rated: bool = False
    listed: bool = False

    @property
    def variant(self) -> Game:
        """The game as this room plays it."""
        return self.rules.applied_to(self.game)

    @property
    def open_deal(self) -> bool:
        """Whether anyone could know the cards beforehand."""
        return self.deal not in (WINNABLE, RANDOM)

    @property
    def winnable(self) -> bool:
        return self.deal == WINNABLE


_CHOICES: dict[str, list[Any]] = {
    "difficulty": list(Difficulty),
    "undo": list(UndoRule),
    "finish": list(Finish),
    "boards": list(Boards),
    "build": list(Build),
    "empty": list(Empty),
    "draw": [1, 3],
}


def parse_settings(wanted: Mapping[str, Any]) -> Settings:
    """Check what a client asked for, and fill in the defaults."""
    chosen = {key: value for key, value in wanted.items() if value is not None}
    _check_keys(chosen, Settings)
    if isinstance(chosen.get("rules"), dict):
        _check_keys(chosen["rules"], Overrides)

    game = find_game(str(chosen.get("game", SIXTY_THIEVES.id)))
    try:
        settings = msgspec.convert({"time_limit": game.minutes * 60, **chosen}, Settings)
    except msgspec.ValidationError as error:
        raise Refusal(Code.BAD_SETTINGS, "bad_setting", problem=error) from None

    _check_seconds("countdown", settings.countdown, 0, limits.LONGEST_COUNTDOWN)
    _check_seconds("time_limit", settings.time_limit, 1, limits.LONGEST_RACE)
    _check_seconds("delay", settings.delay, 0, limits.LONGEST_DELAY)
    if settings.rated and settings.open_deal:
        raise Refusal(Code.BAD_SETTINGS, "rated_needs_secret")
    if settings.rated and settings.boards is Boards.EVERYONE:
        raise Refusal(Code.BAD_SETTINGS, "rated_needs_closed")
    if settings.rules.draw is not None and not game.redeal:
        raise Refusal(Code.BAD_SETTINGS, "draw_not_offered", game=game.id)
    if settings.difficulty is not Difficulty.ANY and not settings.winnable:
        raise Refusal(Code.BAD_SETTINGS, "difficulty_needs_winnable")
    if settings.open_deal:
        return msgspec.structs.replace(settings, deal=parse_seed(settings.deal))
    return settings


def _check_keys(chosen: Mapping[str, Any], shape: type[msgspec.Struct]) -> None:
    """A misspelt setting must not quietly give another race than the one that was meant."""
    for key, value in chosen.items():
        if key not in shape.__struct_fields__:
            known = ", ".join(shape.__struct_fields__)
            raise Refusal(Code.BAD_SETTINGS, "unknown_setting", setting=key, known=known)
        if key in _CHOICES and value is not None and value not in _CHOICES[key]:
            choices = ", ".join(map(str, _CHOICES[key]))
            raise Refusal(Code.BAD_SETTINGS, "bad_choice", setting=key, text=value, choices=choices)


def _check_seconds(setting: str, seconds: float, least: int, most: int) -> None:
    if not least <= seconds <= most:
        raise Refusal(Code.BAD_SETTINGS, "bad_seconds", setting=setting, least=least, most=most)
