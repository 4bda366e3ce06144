"""Which language a command speaks.

Help, usage errors and the screens talk to a person, so they follow the choice made in the menu.
A printed answer may be read by a script, so only --lang and the locale change it.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path

from solrace_cli.commands.flags import data_folder, variable_of
from solrace_cli.wording.language import system_language
from solrace_protocol.locales import LANGUAGES, Catalogue, catalogue


def answer_catalogue(lang: str | None) -> Catalogue:
    return catalogue(lang if lang in LANGUAGES else system_language())


def conversation_catalogue(arguments: Sequence[str]) -> Catalogue:
    lang = flag_value(arguments, "lang")
    return answer_catalogue(lang if lang in LANGUAGES else _chosen_in_menu(arguments))


def flag_value(arguments: Sequence[str], name: str) -> str | None:
    """Look for a flag without parsing: --help and a usage error both cut the parsing short."""
    value = os.environ.get(variable_of(name))
    for word, following in pairwise([*takewhile(lambda word: word != "--", arguments), ""]):
        flag, equals, attached = word.partition("=")
        if flag == f"--{name}":
            value = attached if equals else following
    return value


def _chosen_in_menu(arguments: Sequence[str]) -> str | None:
    """Importing `Profile` would slow the help, and a damaged file must not keep it from anyone."""
    data = flag_value(arguments, "data")
    with suppress(OSError, ValueError, LookupError, TypeError, RuntimeError):
        profile = data_folder(Path(data) if data else None) / "profile.json"
        return str(json.loads(profile.read_bytes())["language"])
    return None
