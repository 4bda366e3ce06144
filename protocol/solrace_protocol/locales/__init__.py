"""Every sentence that a player reads: one JSON catalogue a language, for all clients.

An entry is a sentence with `{placeholders}`, or a map from CLDR plural forms to such sentences,
chosen by `{count}`. `{game}` takes a game's id and shows its name.
"""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files


def _english_plural(count: int) -> str:
    return "one" if count == 1 else "other"


def _russian_plural(count: int) -> str:
    if 11 <= count % 100 <= 14:
        return "many"
    return {1: "one", 2: "few", 3: "few", 4: "few"}.get(count % 10, "many")


_PLURALS: dict[str, Callable[[int], str]] = {"en": _english_plural, "ru": _russian_plural}
LANGUAGES = tuple(_PLURALS)


class Catalogue:
    def __init__(self, language: str) -> None:
        self.language = language
        source = files(__name__).joinpath(f"{language}.json").read_text(encoding="utf-8")
        self.entries: dict[str, str | dict[str, str]] = json.loads(source)

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def say(self, key: str, /, **details: object) -> str:
        entry = self.entries[key]
        if isinstance(entry, dict):
            entry = entry[_PLURALS[self.language](int(str(details["count"])))]
        if "game" in details:
            details["game"] = self.entries.get(f"game.{details['game']}", details["game"])
        return entry.format_map(details)


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)
