"""A room on screen. All that it shows is drawn afresh from the client whenever that changes."""

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import ContentSwitcher, Static

from solrace_cli.client import Client
from solrace_cli.profile import Profile
from solrace_cli.tui import look as colours
from solrace_cli.tui import status
from solrace_cli.tui.controls import Control, Controls
from solrace_cli.tui.dialogs import Chat, ChatLog, Dialog
from solrace_cli.tui.keys import key_of
from solrace_cli.tui.lobby import between_races, remarks
from solrace_cli.tui.look import Look
from solrace_cli.tui.review import ReviewScreen
from solrace_cli.tui.table import Table
from solrace_cli.words import describe_move
from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_client as told
from solrace_protocol.messages.to_client import Phase
from solrace_protocol.ranking import ranked
from solrace_protocol.rules.notation import Move, parse_move
from solrace_protocol.settings import Boards

_T = TypeVar("_T")

_SMALLEST = (80, 24)
_NOTICE_SECONDS = 6
_WIDE = 124  # from this width the bars and the chat stand beside the table
_SIDE = 32


class RoomScreen(Screen[bool]):
    """Its result says whether the person has kept a seat to come back to."""

    AUTO_FOCUS = ""

    def __init__(
        self, client: Client, look: Look, profile: Profile, *, serves: bool, alone: bool
    ) -> None:
        super().__init__()
        self.client, self.look, self.profile = client, look, profile
        self.serves = serves  # the room's server ends with this screen
        self.alone = alone
        self.table = Table(look, self.play, self.complain)
        self.controls = Controls(self)
        self._shown: str | None = None  # whose board is on the table
        self._stage = (client.room.phase, client.room.race)
        self._notice: tuple[Text, float] | None = None
        self._redraw_is_due = False
        self._is_over = False
        self._ready_for_keys = asyncio.Event()
        self._ready_for_keys.set()

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        with Horizontal(id="body"):
            with ContentSwitcher(initial="lobby"):
                with Vertical(id="lobby"):
                    with VerticalScroll(id="notices", can_focus=False):
                        yield Static(id="overview")
                    yield ChatLog()
                yield Static(id="message")
                yield self.table
            with Vertical(id="side"):
                yield Static(id="side-bars")
                yield ChatLog()
        yield Static(id="bars")
        yield Static(id="notice")
        yield Static(id="hints")

    def on_mount(self) -> None:
        self.client.listen(self._hear)
        self._take_seat()
        self.set_interval(0.25, self._draw_clocks)
        self._draw_soon()

    def on_resize(self) -> None:
        self._draw_soon()

    def on_screen_resume(self) -> None:
        self._draw_soon()

    # From the player.

    async def take_key(self, event: events.Key) -> None:
        """If the key opens a dialog, return only once that is ready for the keys after it."""
        key = key_of(event)
        if self.table.take_key(key) or self.action_press(key.lower()):
            await self._ready_for_keys.wait()
        elif key in ("up", "down", "pageup", "pagedown"):
            lines = (10 if "page" in key else 1) * (-1 if "up" in key else 1)
            self.query_one("#notices").scroll_relative(y=lines, animate=False)

    def action_press(self, key: str) -> bool:
        control = next((c for c in self.controls.available() if c.key == key), None)
        if control is not None:
            self.perform(control)
        return control is not None

    def perform(self, control: Control) -> None:
        async def finish(dialogue: Awaitable[None]) -> None:
            try:
                await dialogue
            except Refusal as refusal:
                self.complain(refusal)
            finally:
                self._ready_for_keys.set()

        self._notice = None
        try:
            if (dialogue := control.run()) is not None:
                self._ready_for_keys.clear()
                self.app.run_worker(finish(dialogue))
        except Refusal as refusal:
            self.complain(refusal)
        self._draw_soon()

    async def ask(self, dialog: Dialog[_T]) -> _T | None:
        answer: asyncio.Future[_T | None] = asyncio.get_running_loop().create_future()
        await self.app.push_screen(dialog, answer.set_result)
        self._ready_for_keys.set()
        return await answer

    def play(self, move: Move) -> None:
        self._notice = None
        self.client.act(lambda seat: seat.play(move))

    def viewable(self) -> list[str]:
        """The players whose boards this person may turn to."""
        client, room = self.client, self.client.room
        if client.results:
            return [row.player for row in client.results.standings]
        if client.racing or room.settings.boards is not Boards.EVERYONE:
            return [client.player] if client.seat else []
        return list(client.progress)

    def turn_to(self, step: int) -> None:
        """Show the next or the previous board. After a race, the results are one of the pages."""
        pages: list[str | None] = [*self.viewable(), *([None] if self.client.results else [])]
        index = pages.index(self._shown) if self._shown in pages else 0
        self._show(pages[(index + step) % len(pages)])

    def tell(self, text: Text, seconds: float = _NOTICE_SECONDS) -> None:
        self._notice = (text, time.monotonic() + seconds)
        self._draw_soon()

    def complain(self, refusal: Refusal) -> None:
        self.tell(Text(refusal.explain(self.look.words.language), colours.BAD))

    def close(self, *, keeping_seat: bool = False) -> None:
        if not self._is_over:
            self._is_over = True
            self._close_dialogs(keep=())
            self.dismiss(keeping_seat)

    # From the client.

    def _hear(self, message: told.AnyMessage | None) -> None:
        client = self.client
        if self._is_over:
            return
        if client.closed:
            self.app.call_later(self.close)
            return
        if self._stage != (client.room.phase, client.room.race):
            self._stage, self._shown = (client.room.phase, client.room.race), None
            self._enter_phase()
        match message:
            case told.BoardState(player=client.player):
                self._take_seat()
            case told.Error():
                self.complain(message.to_refusal())
            case told.Queued():
                self.tell(Text(self.look.say("notice.thinking")), seconds=60)
            case told.Hint():
                self._show_hint(message)
            case told.Review():
                self._notice = None
                self.app.call_later(self._show_review, message)
            case told.Chat() if self.table.display and self.size.width < _WIDE:
                self.tell(remarks(client, [message.remark]))
        self._lay_table()
        self._draw_soon()

    def _show_hint(self, hint: told.Hint) -> None:
        seat, say = self.client.seat, self.look.say
        if seat is None or seat.pending or seat.acked != hint.seq:
            return  # the player has moved on
        if hint.move is None:
            self.tell(Text(say("notice.no_hint")))
            return
        move = parse_move(hint.move)
        self.table.mark(move)
        described = describe_move(self.look.words, seat.board, move)
        self.tell(Text(say("notice.hint", move=described), f"bold {colours.ACCENT}"))

    def _show_review(self, review: told.Review) -> None:
        if self.client.results and self.client.results.race == review.race:
            self.app.push_screen(ReviewScreen(self.look, self.client.game, review))

    def _enter_phase(self) -> None:
        self._notice = None
        if self.client.room.phase is Phase.LOBBY:
            self.tell(Text(self.look.say("notice.cancelled"), colours.ACCENT))
        else:
            self.app.call_later(self._close_dialogs)
        if self.client.room.phase is Phase.RACING:
            self.app.bell()

    def _take_seat(self) -> None:
        client = self.client
        if client.seat and client.racing and self._shown != client.player:
            self._shown = client.player
            if not client.seat.acked:
                self.tell(Text(self.look.say("notice.first_move")))
            client.act(lambda seat: seat.send_safe_cards(self.profile.saved.send_safe))

    def _close_dialogs(self, keep: tuple[type, ...] = (Chat,)) -> None:
        while isinstance(dialog := self.app.screen, Dialog) and not isinstance(dialog, keep):
            dialog.dismiss(None)

    def _show(self, player: str | None) -> None:
        self._shown = player
        has_own = player == self.client.player and self.client.seat is not None
        self.client.follow([] if player is None or has_own else [player])
        self._lay_table()

    def _lay_table(self) -> None:
        """Not left to the next redraw, so that a quick second key acts on the new board."""
        client, viewable = self.client, self.viewable()
        if client.room.phase is Phase.RACING and viewable and self._shown not in viewable:
            leaders = (row.player for _, row in ranked(client.progress.values()))
            return self._show(client.player if client.seat else next(leaders))
        if client.seat and self._shown == client.player:
            return self.table.show(client.seat.game, client.seat.board, playable=client.racing)
        snapshot = client.boards.get(self._shown or "")
        return self.table.show(
            client.game, snapshot.to_board() if snapshot else None, playable=False
        )

    # Drawing.

    def _draw_soon(self) -> None:
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._redraw_is_due = False
        client, look, (width, height) = self.client, self.look, self.size
        self._lay_table()
        phase = client.room.phase
        if self._shown is not None:
            page = "table"
        else:
            page = "lobby" if phase in (Phase.LOBBY, Phase.FINISHED) else "message"
        self.query_one(ContentSwitcher).current = page
        if page == "lobby":
            self._update("#overview", between_races(look, client, alone=self.alone))

        has_bars, wide = (
            phase is Phase.RACING and (len(client.progress) > 1 or not self.alone),
            width >= _WIDE,
        )
        self.query_one("#side").display = has_bars and wide
        self.query_one("#bars").display = has_bars and not wide
        if has_bars and wide:
            self._update("#side-bars", status.bars(look, client, _SIDE - 2, height // 2))
        elif has_bars:
            rows = max(2, (height - 24) // 3) if page == "table" else height // 2
            self._update("#bars", status.bars(look, client, width - 2, rows))

        for log in self.query(ChatLog):
            log.show(remarks(client, client.chat))
        if isinstance(self.app.screen, Chat):
            self.app.screen.redraw()
        self._update("#hints", self._hints(width - 2))
        self._draw_clocks()

    def _draw_clocks(self) -> None:
        client, look = self.client, self.look
        headline = status.headline(look, client, self._shown, self.size.width - 2, alone=self.alone)
        self._update("#headline", headline)
        if self._notice and self._notice[1] < time.monotonic():
            self._notice = None
        notice = self._notice[0] if self._notice else status.standing_notice(look, client)
        if notice is None and any(
            has < needs for has, needs in zip(self.size, _SMALLEST, strict=True)
        ):
            notice = Text(look.say("notice.too_small"), colours.QUIET)
        self._update("#notice", notice or Text())
        self._update("#message", status.before_the_cards(look, client))

    def _hints(self, width: int) -> Text:
        """Help and the menu come last and always fit: they lead to everything else."""
        hints = [
            Text.assemble(
                (self.controls.key_name(control), f"bold {colours.ACCENT}"),
                " " + self.look.say(f"do.{control.label}"),
                meta={"press": control.key},
            )
            for control in self.controls.available()
            if control.key and control.hinted
        ]
        while len(hints) > 3 and Text("  ").join(hints).cell_len > width:
            del hints[-3 if self.client.racing else -4]
        return Text("  ", no_wrap=True).join(hints)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            self.action_press(key)

    def _update(self, selector: str, content: RenderableType) -> None:
        widget = self.query_one(selector, Static)
        if widget.content != content:
            widget.update(content)
