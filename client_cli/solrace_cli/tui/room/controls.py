"""Everything that a person can do in a room besides moving cards, and when.

The keys, the line of hints and the menu are all drawn from `Controls.available`. No key here is a
column's, so that a race that ends under someone's fingers sets nothing off.
"""

from functools import partial
from typing import Literal, TypeAlias

from rich.text import Text

from solrace_cli.files.fetching import in_thread
from solrace_cli.files.records import load
from solrace_cli.tui.destinations import OpenClub
from solrace_cli.tui.host.tools import offer_host_tools
from solrace_cli.tui.lobby.bots import add_bot, next_bot_controls
from solrace_cli.tui.lobby.invitation import invitation, qr_page
from solrace_cli.tui.lobby.results import seed_page
from solrace_cli.tui.people.menu import offer_people
from solrace_cli.tui.people.reporting import report_race, through
from solrace_cli.tui.replay.from_room import show_replay
from solrace_cli.tui.room import sealed
from solrace_cli.tui.room.chat_box import ChatBox
from solrace_cli.tui.room.leaving import Leaving
from solrace_cli.tui.room.own_account import OwnAccount
from solrace_cli.tui.settings.form import SettingsForm
from solrace_cli.tui.table.pages import help_page, waste_page
from solrace_cli.tui.tournament.pane import TournamentPane
from solrace_cli.tui.widgets.connected_screen import ConnectedScreen
from solrace_cli.tui.widgets.dialogs import Page
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.tui.widgets.saving import save_record
from solrace_protocol.links import ClubLink, RaceLink
from solrace_protocol.messages.tables import Status
from solrace_protocol.messages.to_client import Results
from solrace_protocol.own_board import OwnBoard
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.line import UndoRule
from solrace_protocol.rules.notation import Action

PageId: TypeAlias = Literal["lobby", "message", "table", "wall", "tournament"]


class Controls:
    def __init__(
        self,
        screen: ConnectedScreen,
        tournament: TournamentPane,
        chat: ChatBox,
        account: OwnAccount,
    ) -> None:
        self._tournament_pane, self._chat, self._account = tournament, chat, account
        self._screen, self._leaving = screen, Leaving(screen, tournament)
        self._client = screen.client
        self._ui = screen.ui
        self._hints_agreed = False

    def available(self, page: PageId, of_page: list[Control], board: Board | None) -> list[Control]:
        """`of_page` are the controls of the page itself, and `board` is the one that it shows."""
        client, screen = self._client, self._screen
        if client.racing and page == "table":
            controls = self._for_racer()
        elif page == "lobby":
            controls = self._between_races()
        elif client.room.random_offered and client.is_organiser:
            controls = [Control("r", "do.deal_random", partial(client.send, "deal_random"))]
        else:
            controls = self._pausing()
        controls += of_page
        if board and board.waste:
            controls.append(Control("v", "do.waste", partial(self._show_waste, board)))
        may_invite = not (screen.alone or client.room.duel)
        if not screen.alone:
            controls += [
                Control("t", "do.chat", self._chat.open),
                *[Control(None, "do.invite", self._invite)] * may_invite,
                Control("@", "term.people", partial(offer_people, screen), hinted=False),
            ]
        if client.filed and not screen.embedded:
            report = partial(report_race, screen.asker, through(client), client.filed.replay)
            controls.append(Control(None, "term.report_race", report))
        controls += [*self._to_club(page), *self._account.controls()]
        if client.reachable and self._ui.unicode and may_invite:
            inviting = page == "lobby" and not client.results
            qr = Control("#", "term.qr", self._show_qr, hinted=inviting)
            controls.insert(1 if inviting else len(controls), qr)
        if client.room.tournament and client.is_organiser:
            offer = self._tournament_pane.organiser.offer_tools
            tools = Control("p", "term.organiser", offer, hinted=page != "table")
            controls.insert(0 if page == "tournament" else len(controls), tools)
        elif client.runs_room and not sealed.is_hostless(client.room):
            key, offer = None if self._screen.may_pause else "p", partial(offer_host_tools, screen)
            label = "term.organiser" if client.room.club else "do.host"
            controls.append(Control(key, label, offer, hinted=not client.racing))
        colours_label = "do.two_colours" if self._ui.four_colours else "do.four_colours"
        return [
            *controls,
            Control(None, colours_label, self._switch_colours),
            Control("?", "do.help", partial(self._help, watching=page == "wall")),
            Control("q", "do.quit", self._leaving.quit, hinted=page != "table"),
            Control("escape", "do.menu", screen.offer_menu),
        ]

    def _to_club(self, page: PageId) -> list[Control]:
        """The seat is kept, but a tournament's rounds would not wait for it."""
        client, club = self._client, self._client.room.club
        state = client.room.tournament
        is_between = page == "lobby" or (state and state.status is not Status.RUNNING)
        if club is None or client.watch_only or not is_between:
            return []
        leave = partial(self._screen.close, OpenClub(ClubLink(client.server, club.club)))
        return [Control(None, "term.to_club", leave)]

    def _pausing(self) -> list[Control]:
        label = "term.play_on_key" if self._client.paused else "term.pause"
        pause = Control("p", label, self._switch_pause)
        return (
            [pause, Control(None, "term.put_down", self._leaving.put_down)]
            if self._screen.may_pause
            else []
        )

    def _for_racer(self) -> list[Control]:
        client, own = self._client, self._client.own_board
        assert own is not None
        play, can_draw = self._screen.play, bool(own.board.stock or own.game.redeal)
        may_undo = client.room.settings.undo is not UndoRule.OFF
        safe = "do.safe_off" if self._screen.profile.saved.send_safe else "do.safe_on"
        return [
            *([Control("space", "do.draw", partial(play, Action.DRAW))] if can_draw else []),
            Control("u", "do.undo", partial(client.act, OwnBoard.undo), hinted=may_undo),
            Control("y", "do.redo", partial(client.act, OwnBoard.redo), hinted=own.can_redo),
            Control("x", "do.collect", partial(play, Action.COLLECT), hinted=False),
            Control("n", "do.restart", self._restart, hinted=False),
            Control("z", safe, self._switch_safe, hinted=False),
            Control("o", "do.done", self._done),
            *self._pausing(),
            *([Control("!", "do.hint", self._hint)] if client.access.hints else []),
        ]

    def _between_races(self) -> list[Control]:
        client, send = self._client, self._client.send
        if client.room.attempt:
            return sealed.controls(self._screen)
        is_host = client.runs_room and not client.room.duel
        controls = sealed.controls(self._screen) if client.room.duel else self._for_seat()
        if is_host:
            start = "do.again" if self._screen.alone else "do.start"
            controls.append(Control("s", start, partial(send, "start")))
        if client.access.retries:
            key = "r" if self._screen.alone else None
            controls.append(Control(key, "term.retry", partial(send, "retry")))
        if client.filed:
            link = RaceLink(client.server, client.filed.replay)
            controls.append(Control("y", "term.replay", partial(show_replay, self._screen, link)))
            controls.append(Control("z", "term.save", partial(self._save, link)))
        if is_host:
            controls.append(Control("o", "do.settings", self._configure))
            choose_bot = partial(add_bot, self._screen)
            controls.append(Control("n", "do.add_bot", choose_bot, hinted=not client.results))
            controls += next_bot_controls(self._screen)
        if (results := client.results) and results.commitment:
            controls.append(Control("v", "term.seed", partial(self._seed, results), hinted=False))
        standings = client.results.standings if client.results else []
        lost = any(
            row.player == client.player and row.best < client.game.cards for row in standings
        )
        if lost and not client.watch_only:
            controls.insert(1, Control("x", "do.review", partial(send, "review")))
        return controls

    def _for_seat(self) -> list[Control]:
        client, send = self._client, self._client.send
        me = next((seat for seat in client.room.players if seat.player == client.player), None)
        if client.watch_only or (me and self._screen.alone):
            return []
        if me is None:
            return [Control("r", "do.sit", partial(send, "join"))]
        label = "do.not_ready" if me.ready else "do.rematch" if client.results else "do.ready"
        return [
            Control("r", label, partial(send, "ready", ready=not me.ready)),
            Control(None, "do.stand", self._screen.stand_up),
        ]

    def _switch_pause(self) -> None:
        self._client.send("pause", paused=not self._client.paused)

    async def _restart(self) -> None:
        own = self._client.own_board
        assert own is not None
        own.line.check(Action.RESTART)
        if await self._screen.confirm("restart") and own is self._client.own_board:
            self._screen.play(Action.RESTART)

    async def _done(self) -> None:
        own = self._client.own_board
        if await self._screen.confirm("done") and own is self._client.own_board:
            self._client.done()

    async def _hint(self) -> None:
        own = self._client.own_board
        if self._hints_agreed or await self._screen.confirm("hint"):
            self._hints_agreed = True
            if own is self._client.own_board:
                self._client.send("hint")

    async def _save(self, link: RaceLink) -> None:
        await save_record(self._screen, await self._screen.wait_for(in_thread(load, link)))

    async def _configure(self) -> None:
        settings, save = self._client.room.settings, self._ui.say("form.save")
        of_club = self._client.room.club is not None
        form = SettingsForm(self._ui, settings, save, alone=self._screen.alone, of_club=of_club)
        if chosen := await self._screen.ask(form):
            self._client.send("configure", settings=chosen)

    async def _invite(self) -> None:
        self._screen.app.copy_to_clipboard(self._client.invitation)
        say = self._ui.say
        await self._screen.ask(
            Page(say("page.invite"), invitation(self._ui, self._client), say("page.copied"))
        )

    async def _seed(self, results: Results) -> None:
        promised = self._client.commitment or results.commitment or ""
        await self._screen.ask(seed_page(self._ui, results.seed, promised))

    async def _show_qr(self) -> None:
        await self._screen.ask(qr_page(self._ui, self._client.invitation))

    async def _help(self, *, watching: bool) -> None:
        game = self._client.room.settings.variant
        await self._screen.ask(help_page(self._ui, game, watching=watching))

    async def _show_waste(self, board: Board) -> None:
        await self._screen.ask(waste_page(self._ui, board.waste))

    def _switch_safe(self) -> None:
        with self._screen.profile.editing() as saved:
            saved.send_safe = not saved.send_safe
        self._screen.show_notice(
            Text(self._ui.say(f"notice.safe_{'on' if saved.send_safe else 'off'}"))
        )
        self._client.act(lambda own: own.send_safe_cards(saved.send_safe))

    def _switch_colours(self) -> None:
        with self._screen.profile.editing() as saved:
            saved.four_colours = self._ui.four_colours = not self._ui.four_colours
