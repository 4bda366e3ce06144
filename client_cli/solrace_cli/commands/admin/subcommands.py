"""The subcommands' arguments. `session` does the work, and is imported late."""

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from solrace_cli.commands.flags import (
    Data,
    Json,
    Language,
    Name,
    Race,
    Server,
    argument,
    data_folder,
    flag,
    one_of,
)
from solrace_cli.commands.help import Command, Group
from solrace_cli.commands.language import answer_catalogue
from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import LOCAL_SERVER

if TYPE_CHECKING:
    from solrace_cli.commands.admin.session import Session

_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
_SERVER_FIELDS = ("name", "contact", "notice")


class _Group(Group):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """The group's own flags may also follow the subcommand, as other commands' flags do."""
        flags = {option.opts[0]: cast("Any", option).is_flag for option in self.params}
        own: list[str] = []
        rest: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                rest += [word, *words]
            elif word.partition("=")[0] not in flags:
                rest.append(word)
            elif "=" in word or flags[word]:
                own.append(word)
            elif (value := next(words, None)) is None:
                return super().parse_args(ctx, [word])  # This reports the missing value.
            else:
                own += [word, value]
        return super().parse_args(ctx, own + rest)


class _Subcommand(Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A player's id may begin with a hyphen, and must not be read as a row of flags."""
        if any(re.fullmatch(r"-[A-Za-z0-9_-]{11}", word) for word in args):
            ctx.ignore_unknown_options, ctx.help_option_names = True, ["--help"]
        return super().parse_args(ctx, args)


app = typer.Typer(cls=_Group, no_args_is_help=True, rich_markup_mode=None)
subcommand = partial(
    app.command, cls=_Subcommand, epilog="help.admin_footer", rich_help_panel="help.moderators"
)
operator_subcommand = partial(subcommand, rich_help_panel="help.operator_only")


def _no_longer_than(most: int, text: str) -> str:
    if len(text) > most:
        raise Refusal(Code.BAD_MESSAGE, "admin_too_long", length=len(text), most=most)
    return text


def _reason(text: str) -> str:
    return _no_longer_than(limits.REASON_LENGTH, text)


Player = Annotated[str, argument("PLAYER")]
Reason = Annotated[str, argument("REASON", callback=_reason)]
Skip = Annotated[int, flag("skip", "N", min=0)]


@app.callback()
def admin(
    context: typer.Context,
    server: Server = None,
    admin_token: Annotated[str | None, flag("admin-token", "SECRET")] = None,
    name: Name = None,
    as_json: Json = False,
    lang: Language = None,
    data: Data = None,
) -> None:
    from solrace_cli.commands.admin.session import Session

    context.obj = Session(
        answer_catalogue(lang),
        server or LOCAL_SERVER,
        admin_token,
        name,
        data_folder(data),
        as_json,
    )


def _session(context: typer.Context) -> "Session":
    return cast("Session", context.obj)


@subcommand()
def whoami(context: typer.Context) -> None:
    _session(context).show_role()


@subcommand()
def reports(context: typer.Context, skip: Skip = 0) -> None:
    _session(context).show_reports(skip)


@subcommand()
def resolve(
    context: typer.Context,
    report: Annotated[str, argument("REPORT")],
    reason: Reason = "",
) -> None:
    _session(context).resolve(report, reason)


@subcommand()
def players(context: typer.Context, name: Annotated[str, argument("NAME")]) -> None:
    _session(context).find_players(name)


@subcommand()
def player(context: typer.Context, player: Player) -> None:
    _session(context).show_player(player)


@subcommand()
def ban(
    context: typer.Context,
    player: Player,
    reason: Reason,
    length: Annotated[str | None, flag("for", "TIME")] = None,
) -> None:
    _session(context).ban(player, reason, None if length is None else _minutes_in(length))


def _minutes_in(length: str) -> int:
    match = re.fullmatch(r"([1-9][0-9]{0,2}) ?([mhdw])", length.strip())
    if not match:
        raise Refusal(Code.BAD_MESSAGE, "admin_bad_length", text=length)
    return int(match[1]) * _MINUTES[match[2]]


@subcommand()
def unban(context: typer.Context, player: Player) -> None:
    _session(context).change_player(player, "unban")


@subcommand()
def rename(context: typer.Context, player: Player, name: Annotated[str, argument("NAME")]) -> None:
    _session(context).rename(player, name)


@subcommand()
def unrate(context: typer.Context, player: Player, reason: Reason = "") -> None:
    _session(context).unrate_player(player, reason)


@subcommand()
def rate(context: typer.Context, player: Player) -> None:
    _session(context).change_player(player, "rate")


@subcommand()
def evidence(context: typer.Context, race: Race) -> None:
    _session(context).show_evidence(race)


@subcommand()
def unrate_race(context: typer.Context, race: Race, reason: Reason = "") -> None:
    _session(context).unrate_race(race, reason)


@subcommand()
def close(
    context: typer.Context,
    room: Annotated[str, argument("ROOM")],
    reason: Reason = "",
) -> None:
    _session(context).close_room(room, reason)


@subcommand()
def log(context: typer.Context, skip: Skip = 0) -> None:
    _session(context).show_log(skip)


@subcommand()
def moderators(context: typer.Context) -> None:
    _session(context).show_moderators()


@operator_subcommand()
def appoint(context: typer.Context, player: Player) -> None:
    _session(context).change_player(player, "appoint")


@operator_subcommand()
def dismiss(context: typer.Context, player: Player) -> None:
    _session(context).change_player(player, "dismiss")


@operator_subcommand()
def sign_in(context: typer.Context, player: Player) -> None:
    _session(context).sign_in(player)


@subcommand()
def server(context: typer.Context) -> None:
    _session(context).show_server()


@operator_subcommand("set")
def set_field(
    context: typer.Context,
    field: Annotated[str, argument(**one_of(_SERVER_FIELDS))],
    text: Annotated[str, argument("TEXT")],
) -> None:
    if field not in _SERVER_FIELDS:
        raise Refusal(Code.BAD_MESSAGE, "admin_bad_field", text=field)
    most = limits.TITLE_LENGTH if field == "name" else limits.REASON_LENGTH
    _session(context).change_server(field, _no_longer_than(most, text))
