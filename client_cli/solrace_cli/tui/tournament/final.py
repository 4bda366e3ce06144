"""The screen of a final table, and saving one or choosing one of its replays."""

from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from solrace_cli.client.api import SignedInApi
from solrace_cli.files.fetching import download, fetch, in_thread
from solrace_cli.tui.destinations import Destination
from solrace_cli.tui.replay.playback import Playback
from solrace_cli.tui.replay.screen import ReplayScreen
from solrace_cli.tui.tournament.phrases import title_of
from solrace_cli.tui.tournament.summary import winners
from solrace_cli.tui.tournament.tabs import TournamentTabs
from solrace_cli.tui.tournament.view import TournamentView
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.saving import save_as
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.times import local_time
from solrace_protocol.links import RaceLink, TableLink
from solrace_protocol.messages.tables import FinalTable, RoundSheet
from solrace_protocol.spreadsheet import as_csv
from solrace_protocol.text import printable


async def save_table(screen: KeyedScreen[Any], link: TableLink) -> None:
    say = screen.ui.say
    kinds = [(say("term.as_csv"), "csv"), (say("term.as_json"), "json")]
    if kind := await screen.ask(Choice(say("term.save_table"), kinds)):
        table = await fetch(link.file, FinalTable)
        content = (
            as_csv(table, screen.ui.words)
            if kind == "csv"
            else await in_thread(download, link.file)
        )
        name = f"solrace-tournament-{local_time(table.began_at, '%Y%m%d-%H%M')}.{kind}"
        await save_as(screen, name, content or b"")


def replayable(view: TournamentView) -> list[RoundSheet]:
    """The rounds that have a replay, or may turn out to have one."""
    return [sheet for sheet in view.played if sheet.replay or sheet.round in view.missing]


async def choose_round(screen: KeyedScreen[Any], view: TournamentView) -> RoundSheet | None:
    say = screen.ui.say
    options = [
        (say("term.round_title", round=sheet.round, game=printable(sheet.game)), sheet)
        for sheet in reversed(replayable(view))
    ]
    return await screen.ask(Choice(say("replay.title"), options))


class FinalScreen(KeyedScreen[Destination | None]):
    def __init__(
        self, ui: UiStyle, link: TableLink, table: FinalTable, server: SignedInApi | None = None
    ) -> None:
        super().__init__(ui)
        self._server = server
        self._link, self._view, self._began_at = (
            link,
            TournamentView.finished(table),
            table.began_at,
        )
        self._tabs = TournamentTabs(ui)

    def compose(self) -> ComposeResult:
        title = Text(title_of(self.ui, self._view.plan), "bold")
        yield Static(title.append(f" · {local_time(self._began_at)}", colours.QUIET), id="headline")
        with Vertical(id="tournament"):
            yield Static(winners(self.ui, self._view), id="summary")
            yield self._tabs
        yield Static(id="notice")
        yield Static(id="hints")

    def controls(self) -> list[Control]:
        return [
            Control("y", "term.replay", self._replay),
            Control("z", "term.save", partial(save_table, self, self._link)),
            *self._tabs.controls(),
            *self.navigation(),
        ]

    async def _replay(self) -> None:
        if (sheet := await choose_round(self, self._view)) and sheet.replay:
            playback = await in_thread(Playback.load, RaceLink(self._link.server, sheet.replay))
            replay = ReplayScreen(self.ui, playback, server=self._server)
            if self.is_active and (elsewhere := await self.ask(replay)):
                self.dismiss(elsewhere)

    def draw(self) -> None:
        self._tabs.show(self._view)
        self.fill("#notice", self.fresh_notice() or Text())
        self.fill("#hints", self.hints())
