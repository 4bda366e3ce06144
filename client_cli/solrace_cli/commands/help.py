"""`--help` and usage errors, in the user's language.

No command declares a text. Each is found in the catalogue by what one types: "help.solrace serve"
is about a command, and "help.solrace serve --port" about its flag. A flag or an argument that means
the same in several commands is described once, under their parent: "help.solrace --data".

Contexts and parameters are typed `Any`, because the releases of Typer differ in their classes.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from typer.core import TyperCommand, TyperGroup

from solrace_cli.commands.language import conversation_catalogue
from solrace_protocol.locales import Catalogue, catalogue
from solrace_protocol.rules.games import GAMES

ARGUMENTS = "solrace.arguments"  # where a context's `meta` has the whole command line


class _Explained:
    """What a command and a group of commands do alike."""

    def format_help(self, context: Any, formatter: Any) -> None:
        words, command = _words_of(context), context.command
        formatter.write(_usage(words, context) + "\n\n")
        with formatter.indentation():
            formatter.write_text(words.say(f"help.{' '.join(_path(context))}"))
        for heading, rows in _sections(words, context).items():
            if rows:
                with formatter.section(words.say(heading)):
                    formatter.write_dl(rows)
        if command.epilog:
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(words.say(command.epilog))

    def shell_complete(self, context: Any, incomplete: str) -> Any:
        """Some shells show a line of help beside each word that they offer."""
        words, path = _words_of(context), _path(context)
        for parameter in context.command.get_params(context):
            parameter.help = _about(words, path, parameter)
        for name, command in getattr(self, "commands", {}).items():
            command.short_help = _summary(words, [*path, name])
        return super().shell_complete(context, incomplete)  # type: ignore[misc]


class Command(_Explained, TyperCommand):
    """Its `epilog`, and the `rich_help_panel` under which it is listed, are catalogue entries."""


class Group(_Explained, TyperGroup):
    pass


def explain_usage_error(words: Catalogue, error: Any) -> str:
    lines = []
    if context := error.ctx:
        hint = words.say("help.try", command=context.command_path)
        lines = [_usage(words, context), hint, ""]
    problem = _translated(words, error.format_message())
    return "\n".join([*lines, words.say("help.error", problem=problem)])


def _translated(words: Catalogue, message: str) -> str:
    """Typer's errors are English sentences, with no codes. The "usage." entries are their patterns.

    A sentence that matches none stays in English.
    """
    for key, sentence in catalogue("en").entries.items():
        if key.startswith("usage."):
            pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*?)", re.escape(str(sentence)))
            if match := re.fullmatch(pattern, message, re.DOTALL):
                details = match.groupdict()
                if "problem" in details:
                    details["problem"] = _translated(words, details["problem"])
                if "name" in details:
                    details["name"] = _placeholders(words, details["name"])
                return words.say(key, **details)
    return message


def _words_of(context: Any) -> Catalogue:
    return conversation_catalogue(context.meta.get(ARGUMENTS, []))


def _path(context: Any) -> list[str]:
    return [*_path(context.parent), context.info_name] if context.parent else ["solrace"]


def _usage(words: Catalogue, context: Any) -> str:
    pieces = ["[OPTIONS]"]
    for argument in filter(_is_argument, context.command.params):
        pieces.append(argument.metavar if argument.required else f"[{argument.metavar}]")
    if isinstance(context.command, Group):
        pieces.append("COMMAND [ARGS]...")
    typed = _placeholders(words, " ".join(pieces))
    return f"{words.say('help.usage')} {context.command_path} {typed}"


def _sections(words: Catalogue, context: Any) -> dict[str, list[tuple[str, str]]]:
    """The rows of the help, by the catalogue entry of their heading."""
    path = _path(context)
    sections: dict[str, list[tuple[str, str]]] = {}
    for name, command in getattr(context.command, "commands", {}).items():
        row = (name, _summary(words, [*path, name]))
        sections.setdefault(command.rich_help_panel, []).append(row)
    sections |= {"help.arguments": [], "help.options": []}
    for parameter in context.command.get_params(context):
        about = _about(words, path, parameter)
        if notes := "; ".join(_notes(words, parameter)):
            about += f"  [{notes}]"
        heading = "help.arguments" if _is_argument(parameter) else "help.options"
        sections[heading].append((_placeholders(words, _as_typed(parameter)), about))
    return sections


def _summary(words: Catalogue, path: Sequence[str]) -> str:
    return words.say(f"help.{' '.join(path)}").partition("\n")[0]


def _about(words: Catalogue, path: Sequence[str], parameter: Any) -> str:
    name = parameter.metavar if _is_argument(parameter) else max(parameter.opts, key=len)
    key = f"help.{' '.join(path)} {name}"
    if key in words or len(path) == 1:
        return words.say(key, games=", ".join(GAMES))
    return _about(words, path[:-1], parameter)


def _as_typed(parameter: Any) -> str:
    names = "" if _is_argument(parameter) else ", ".join(sorted(parameter.opts, key=len))
    return f"{names} {parameter.metavar or ''}".strip()


def _notes(words: Catalogue, parameter: Any) -> Iterator[str]:
    least, most = getattr(parameter, "min", None), getattr(parameter, "max", None)
    if least is not None:
        yield words.say("help.at_least" if most is None else "help.between", least=least, most=most)
    if parameter.required:
        yield words.say("help.required")
    elif parameter.metavar and parameter.default not in (None, ""):
        yield words.say("help.default", value=parameter.default)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _placeholders(words: Catalogue, text: str) -> str:
    """Translate the words in capitals, such as FILE. Some, such as URL, need no entry."""

    def translate(word: re.Match[str]) -> str:
        key = f"metavar.{word[0]}"
        return words.say(key) if key in words else word[0]

    return re.sub("[A-Z]+", translate, text)
