"""The flags that most commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path

from solrace_cli.words import system_language
from solrace_protocol.locales import LANGUAGES, Catalogue, catalogue

_language = system_language()  # of error messages, until a flag says otherwise


def flag(name: str, help: str, **more: Any) -> Any:
    """An option, and the SOLRACE_* variable that stands in for it."""
    variable = "SOLRACE_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=help, **more)


def _choose_language(language: str | None) -> str | None:
    global _language
    if language is not None and language not in LANGUAGES:
        raise typer.BadParameter(f"choose one of: {', '.join(LANGUAGES)}")
    _language = language or _language
    return language


Data = Annotated[Path | None, flag("data", "The data folder.", show_default="your user's")]
Language = Annotated[
    str | None, flag("lang", "en or ru.", show_default="the locale's", callback=_choose_language)
]
Json = Annotated[bool, flag("json", "Print JSON.")]


def spoken() -> Catalogue:
    return catalogue(_language)


def data_folder(data: Path | None) -> Path:
    return data.expanduser() if data else user_data_path("solrace", appauthor=False)
