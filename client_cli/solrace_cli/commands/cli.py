"""The `solrace` command. Each subcommand imports what it needs late, so that all start quickly."""

import io
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from solrace_cli.commands import load, operating, playing, tools
from solrace_cli.commands.admin import subcommands as admin
from solrace_cli.commands.flags import Language
from solrace_cli.commands.help import ARGUMENTS, Command, Group, explain_usage_error
from solrace_cli.commands.language import answer_catalogue, conversation_catalogue, flag_value
from solrace_cli.wording.language import explain
from solrace_protocol.errors import SolraceError

_UsageError: Any = typer.BadParameter.__base__  # Typer does not export it
_WITH_SCREENS: dict[str, Callable[..., None]] = {
    "play": playing.play,
    "host": playing.host,
    "join": playing.open_link,
    "watch": playing.open_link,
    "replay": playing.replay,
}
_COMMANDS_BY_READER: dict[str, dict[str, Callable[..., None]]] = {
    "help.players": {
        **_WITH_SCREENS,
        "games": tools.games,
        "deal": tools.deal,
        "solve": tools.solve,
    },
    "help.organisers": {"roster": tools.roster, "verify": tools.verify},
    "help.operators": {
        "serve": operating.serve,
        "backup": operating.backup,
        "restore": operating.restore,
        "check": operating.check,
        "load": load.load,
    },
}


class _Root(Group):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`--lang` may also stand before a command, to which it is then handed."""
        ctx.meta.setdefault(ARGUMENTS, list(args))
        if args and args[0].partition("=")[0] == "--lang":
            at = 1 if "=" in args[0] else 2
            if args[at:] and args[at] in self.commands:
                args = [args[at], *args[:at], *args[at + 1 :]]
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=_Root,
    epilog="help.footer",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # importing rich would slow every start
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for reader, commands in _COMMANDS_BY_READER.items():
    for name, command in commands.items():
        app.command(name, cls=Command, rich_help_panel=reader)(command)
app.add_typer(admin.app, name="admin", rich_help_panel="help.operators")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("solrace", version("solrace"))
        raise typer.Exit


@app.callback()
def _before_any_command(
    lang: Language = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def run(arguments: Sequence[str]) -> int:
    """Run a command line, print what went wrong if anything did, and return the exit code."""
    try:
        return int(app(arguments, prog_name="solrace", standalone_mode=False) or 0)
    except _UsageError as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            error.show()
        else:
            print(explain_usage_error(conversation_catalogue(arguments), error), file=sys.stderr)
        return 2
    except SolraceError as error:
        words = answer_catalogue(flag_value(arguments, "lang"))
        if arguments[0] in _WITH_SCREENS:
            words = conversation_catalogue(arguments)
        print(f"solrace: {explain(words, error)}", file=sys.stderr)
        return 1


def main() -> None:
    for stream in (sys.stdout, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    sys.exit(run(sys.argv[1:]))
