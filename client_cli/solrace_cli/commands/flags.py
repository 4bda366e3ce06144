"""How flags and arguments are declared, and those that most commands share.

Their help is in the catalogues: see `help`.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from solrace_protocol.locales import LANGUAGES, catalogue
from solrace_protocol.rules.games import GAMES


def flag(name: str, metavar: str | None = None, **more: Any) -> Any:
    """An option, and the SOLRACE_* variable that stands in for it."""
    variable = variable_of(name)
    return typer.Option(f"--{name}", envvar=variable, show_envvar=False, metavar=metavar, **more)


def variable_of(flag_name: str) -> str:
    return "SOLRACE_" + flag_name.upper().replace("-", "_")


def argument(metavar: str, **more: Any) -> Any:
    return typer.Argument(metavar=metavar, **more)


def one_of(words: Iterable[str]) -> dict[str, Any]:
    """List the values for the help and for completion. The command itself refuses a wrong one."""
    known = list(words)
    return {"metavar": "|".join(known), "autocompletion": completing(known)}


def completing(words: Iterable[str]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [word for word in words if word.startswith(incomplete)]

    return complete


def bad_value(entry: str, **details: object) -> typer.BadParameter:
    """It is raised in English, as Typer's own are, and translated with them."""
    return typer.BadParameter(catalogue("en").say(entry, **details))


def data_folder(data: Path | None) -> Path:
    from platformdirs import user_data_path

    return data.expanduser() if data else user_data_path("solrace", appauthor=False)


def _known_language(language: str | None) -> str | None:
    if language is not None and language not in LANGUAGES:
        raise bad_value("usage.choose", choices=", ".join(LANGUAGES))
    return language


Data = Annotated[Path | None, flag("data", "FOLDER")]
Language = Annotated[str | None, flag("lang", callback=_known_language, **one_of(LANGUAGES))]
Json = Annotated[bool, flag("json")]
Name = Annotated[str | None, flag("name", "NAME")]
Server = Annotated[str | None, flag("server", "URL")]
Game = Annotated[str, argument("GAME", autocompletion=completing(GAMES))]
OptionalGame = Annotated[str | None, argument("GAME", autocompletion=completing(GAMES))]
Race = Annotated[str, argument("RACE")]
