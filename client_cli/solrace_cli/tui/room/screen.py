"""A room on screen. All that it shows is drawn afresh from the client whenever that changes."""

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import ContentSwitcher, Static

from solrace_cli.client import Client
from solrace_cli.files.profile import Profile
from solrace_cli.tui.account.recovery_key import RecoveryKeyPage
from solrace_cli.tui.coach.offer import LobbyLesson
from solrace_cli.tui.destinations import TargetServer
from solrace_cli.tui.lobby.bots import next_bot_offer
from solrace_cli.tui.lobby.chat import remarks
from solrace_cli.tui.lobby.overview import between_races, lobby_notice
from solrace_cli.tui.room import sealed, status
from solrace_cli.tui.room.chat_box import ChatBox
from solrace_cli.tui.room.controls import Controls, PageId
from solrace_cli.tui.room.notices import Notices
from solrace_cli.tui.room.own_account import OwnAccount
from solrace_cli.tui.table.widget import Table
from solrace_cli.tui.tournament.pane import TournamentPane
from solrace_cli.tui.tournament.summary import summary
from solrace_cli.tui.tournament.view import TournamentView
from solrace_cli.tui.wall.bars import bars
from solrace_cli.tui.wall.live import LiveRace
from solrace_cli.tui.wall.sidebar import SIDE, WIDE, sidebar
from solrace_cli.tui.wall.widget import View, Wall
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.connected_screen import ConnectedScreen
from solrace_cli.tui.widgets.dialogs import Chat, ChatLog
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.messages import to_client as told
from solrace_protocol.messages.to_client import Phase
from solrace_protocol.rules.board import Board

_SMALLEST = (80, 24)


class RoomScreen(ConnectedScreen):
    def __init__(
        self, client: Client, ui: UiStyle, profile: Profile, target: TargetServer, *, alone: bool
    ) -> None:
        super().__init__(client, ui, profile, target, alone=alone)
        self.table = Table(ui, self.play, self.show_refusal)
        self.wall = Wall(ui, self.draw_soon)
        self.tournament_pane = TournamentPane(self, self.wall)
        self._chat, self._account = ChatBox(self), OwnAccount(self)
        self._lesson = LobbyLesson(self)
        self._controls = Controls(self, self.tournament_pane, self._chat, self._account)
        self._started_race = 0  # the last race for which `_start_own_board` ran
        self._on_final_boards = False
        self._notices = Notices(self, self.table, self._shows_chat, self._shows_banner)

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        with Horizontal(id="body"):
            with ContentSwitcher(initial="lobby"):
                with Vertical(id="lobby", classes="alone" * self.alone):
                    with VerticalScroll(id="notices", can_focus=False):
                        yield Static(id="overview")
                    yield ChatLog()
                yield Static(id="message")
                yield self.table
                yield self.wall
                with Vertical(id="tournament"):
                    yield Static(id="summary")
                    yield self.tournament_pane.tabs
            with Vertical(id="side"):
                yield Static(id="side-bars")
                yield ChatLog()
        yield Static(id="bars")
        yield Static(id="banner")
        yield Static(id="notice")
        yield Static(id="hints")

    def on_mount(self) -> None:
        self._live = LiveRace(self.client)
        self._stage = (self.client.room.phase, self.client.room.race)
        self.client.listen(self._handle)
        self._handle(None)  # catch up with what arrived before this screen opened
        self._start_own_board()
        self.set_interval(0.25, self._draw_clocks)
        self.set_interval(1, self._grow_chart)

    @property
    def page(self) -> PageId:
        client, phase = self.client, self.client.room.phase
        if client.room.tournament:
            return self.tournament_pane.page
        if phase in (Phase.LOBBY, Phase.FINISHED):
            return "wall" if self._on_final_boards else "lobby"
        if client.paused and client.own_board:
            return "message"
        if client.own_board and (client.racing or not client.sees_boards):
            return "table"
        return "wall" if phase is Phase.RACING and client.progress else "message"

    def _shows_chat(self) -> bool:
        return self.page == "lobby" or self.query_one("#side").display

    def _shows_banner(self) -> bool:
        """Cards need every row, so what can wait is shown on the other pages only."""
        return self.page in ("lobby", "tournament")

    def _board_in_view(self) -> Board | None:
        if self.page != "wall":
            return self.table.board
        snapshot = self.client.boards.get(self.wall.chosen or "")
        return snapshot.to_board() if snapshot and self.wall.view is not View.ALL else None

    # From the player.

    def controls(self) -> list[Control]:
        of_page = [*self._view_controls(), *self._lesson.controls()]
        return self._controls.available(self.page, of_page, self._board_in_view())

    def _view_controls(self) -> list[Control]:
        if self.client.room.tournament:
            return self.tournament_pane.controls()
        if self.page == "wall":
            back = Control("escape", "term.results", self._switch_final_boards)
            return self.wall.controls() + [back] * self._on_final_boards
        boards = Control("right", "term.final_boards", self._switch_final_boards)
        return [boards] if self.client.results and not self.client.room.attempt else []

    def press(self, key: str) -> bool:
        if self.table.take_key(key) or super().press(key):
            self._lay_out()
            return True
        if key in ("up", "down", "pageup", "pagedown"):
            lines = (10 if "page" in key else 1) * (-1 if "up" in key else 1)
            self.query_one("#notices").scroll_relative(y=lines, animate=False)
        return False

    def _switch_final_boards(self) -> None:
        self._on_final_boards = not self._on_final_boards

    # From the client.

    def _handle(self, message: told.AnyMessage | None) -> None:
        client = self.client
        if self._is_over:
            return
        if client.closed:
            self.app.call_later(self.close)
            return
        if self._stage != (client.room.phase, client.room.race):
            self._enter_phase()
        self._live.handle(message)
        self.tournament_pane.handle(message)
        self._notices.handle(message)
        self._chat.handle(message)
        if isinstance(message, told.BoardState):
            self._start_own_board()
        self._update_table()
        self.draw_soon()

    def _enter_phase(self) -> None:
        room = self.client.room
        if room.phase is not Phase.FINISHED or self._stage[1] != room.race:
            self._live = LiveRace(self.client)
        self.wall.reset()
        self._stage, self._notice, self._on_final_boards = (room.phase, room.race), None, False
        self.tournament_pane.enter_phase()
        if room.tournament and self.client.watching:
            return  # an organiser's dialogs stay open, and a spectator needs no bell
        if room.phase is Phase.LOBBY and not room.tournament:
            self.show_notice(Text(self.ui.say("notice.cancelled"), colours.ACCENT))
        else:
            self.app.call_later(self.close_dialogs, keep=(Chat, RecoveryKeyPage))
        if room.phase is Phase.RACING:
            self.app.bell()

    def _start_own_board(self) -> None:
        client = self.client
        if client.own_board and client.racing and self._started_race != client.own_board.race:
            self._started_race = client.own_board.race
            if not (client.own_board.acked or self.fresh_notice()):
                self.show_notice(Text(self.ui.say("notice.first_move")))
            client.act(lambda own: own.send_safe_cards(self.profile.saved.send_safe))

    def _update_table(self) -> None:
        """This does not wait for a redraw, so that a quick second key acts on the new board."""
        client = self.client
        board = client.own_board.board if client.own_board and self.page == "table" else None
        self.table.show(client.game, board, playable=client.racing and board is not None)

    def _lay_out(self) -> None:
        self._update_table()
        if self.page == "wall":
            self.wall.show(self._live.race_view(), with_ticker=self.size.width < WIDE)
            self._live.watch(self.wall.on_screen())
        elif self.client.following:
            self.client.follow([])

    # Drawing.

    def draw(self) -> None:
        client, page = self.client, self.page
        self._lay_out()
        self.query_one(ContentSwitcher).current = page
        if page == "lobby":
            width = self.size.width - 3  # less the margins and a scroll bar
            self.fill("#overview", self._overview(width))
        elif page == "tournament":
            self.tournament_pane.tabs.show(TournamentView.of(client))
        self._draw_bars()
        self._draw_banner()
        for log in self.query(ChatLog):
            log.show(remarks(client, client.chat))
        if isinstance(self.app.screen, Chat):
            self.app.screen.redraw()
        self.fill("#hints", self.hints())
        self._draw_clocks()

    def _overview(self, width: int) -> RenderableType:
        if sealed.is_hostless(self.client.room):
            return sealed.overview(self.ui, self.client, width)
        return between_races(self.ui, self.client, width, alone=self.alone, embedded=self.embedded)

    def _grow_chart(self) -> None:
        """Redraw the wall, since the chart's time axis grows even while nobody moves."""
        if self.page == "wall":
            self.draw_soon()

    def _draw_banner(self) -> None:
        lines = [status.server_notice(self.ui, self.client), self._account.offer()]
        if self._shows_banner():
            lines += [self._lesson.offer(), next_bot_offer(self)]
        banner = Text("\n").join(filter(None, lines))
        self.query_one("#banner").display = bool(banner) and self._shows_banner()
        self.fill("#banner", banner)

    def _draw_bars(self) -> None:
        ui, page, (width, height) = self.ui, self.page, self.size
        rival = self.client.situation.opponent
        has_rivals = page == "table" and (len(self.client.progress) > 1 or not self.alone)
        self.query_one("#side").display = width >= WIDE and (
            has_rivals or page in ("wall", "tournament")
        )
        self.query_one("#bars").display = width < WIDE and has_rivals
        if page == "wall" and width >= WIDE:
            self.fill("#side-bars", sidebar(ui, self._live.race_view(), height * 3 // 4))
        elif width >= WIDE:
            self.fill("#side-bars", bars(ui, self._live.race_view(), SIDE, height // 2, rival))
        elif has_rivals:
            rows = max(2, (height - 24) // 3)
            self.fill("#bars", bars(ui, self._live.race_view(), width - 2, rows, rival))

    def _draw_clocks(self) -> None:
        client, ui, (width, height) = self.client, self.ui, self.size
        watching = self.page == "wall"
        self.fill(
            "#headline",
            status.headline(ui, client, width - 2, alone=self.alone, watching=watching),
        )
        notice = self.fresh_notice() or status.lasting_notice(
            ui, client, under_tabs=self.page == "tournament"
        )
        if notice is None and (width < _SMALLEST[0] or height < _SMALLEST[1]):
            notice = Text(ui.say("notice.too_small"), colours.QUIET)
        if notice is None and self.page == "lobby" and not sealed.is_hostless(client.room):
            notice = lobby_notice(ui, client)
        self.fill("#notice", notice or Text())
        if self.page == "tournament":
            self.fill("#summary", summary(ui, client, embedded=self.embedded))
        self.fill("#message", status.felt_message(ui, client))
