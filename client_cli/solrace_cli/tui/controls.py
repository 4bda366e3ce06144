"""Everything that a person can do in a room besides moving cards, and when.

The keys, the line of hints and the menu are all drawn from `Controls.available`. No key here is a
column's, so that a race that ends under someone's fingers sets nothing off.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text

from solrace_cli.tui import look as colours
from solrace_cli.tui.dialogs import Chat, Choice, Page
from solrace_cli.tui.lobby import invitation, remarks
from solrace_cli.tui.pages import help_page, waste_page
from solrace_cli.tui.settings_form import SettingsForm
from solrace_protocol.errors import Refusal, printable
from solrace_protocol.messages.to_client import Phase
from solrace_protocol.rules.line import UndoRule
from solrace_protocol.rules.notation import Action
from solrace_protocol.seat import Seat
from solrace_protocol.settings import Strength

if TYPE_CHECKING:
    from solrace_cli.tui.room import RoomScreen


class Control(NamedTuple):
    key: str | None  # None for those that are only in the menu
    label: str  # a catalogue entry under `do.`
    run: Callable[[], Awaitable[None] | None]
    hinted: bool = True


class Controls:
    def __init__(self, screen: "RoomScreen") -> None:
        self._screen = screen
        self._client = screen.client
        self._look = screen.look
        self._hints_agreed = False

    def available(self) -> list[Control]:
        client, screen = self._client, self._screen
        if client.racing:
            controls = self._for_racer()
        elif client.room.phase in (Phase.LOBBY, Phase.FINISHED):
            controls = self._between_races()
        elif client.room.random_offered and client.is_host:
            controls = [Control("r", "deal_random", partial(client.send, "deal_random"))]
        else:
            controls = []
        if len(screen.viewable()) > 1 or (screen.viewable() and client.results):
            controls += [
                Control("right", "next_board", partial(screen.turn_to, 1)),
                Control("left", "previous_board", partial(screen.turn_to, -1), hinted=False),
            ]
        if screen.table.board and screen.table.board.waste:
            controls.append(Control("v", "waste", self._show_waste))
        if not screen.alone:
            controls += [
                Control("t", "chat", self._chat),
                Control(None, "invite", self._invite),
            ]
        if client.is_host:
            controls.append(Control("p", "host", self._host, hinted=not client.racing))
        colours_label = "two_colours" if self._look.four_colours else "four_colours"
        return [
            *controls,
            Control(None, colours_label, self._switch_colours),
            Control("?", "help", self._help),
            Control("q", "quit", self.quit, hinted=not client.racing),
            Control("escape", "menu", self._menu),
        ]

    def _for_racer(self) -> list[Control]:
        client, seat = self._client, self._client.seat
        assert seat is not None
        play, can_draw = self._screen.play, bool(seat.board.stock or seat.game.redeal)
        may_undo = client.room.settings.undo is not UndoRule.OFF
        is_only_person = sum(not row.bot for row in client.progress.values()) == 1
        safe = "safe_off" if self._screen.profile.saved.send_safe else "safe_on"
        return [
            *([Control("space", "draw", partial(play, Action.DRAW))] if can_draw else []),
            Control("u", "undo", partial(client.act, Seat.undo), hinted=may_undo),
            Control("y", "redo", partial(client.act, Seat.redo), hinted=seat.can_redo),
            Control("x", "collect", partial(play, Action.COLLECT), hinted=False),
            Control("n", "restart", self._restart, hinted=False),
            Control("z", safe, self._switch_safe, hinted=False),
            Control("o", "done", self._done),
            *([Control("!", "hint", self._hint)] if is_only_person else []),
        ]

    def _between_races(self) -> list[Control]:
        client, send = self._client, self._client.send
        me = next((seat for seat in client.room.players if seat.player == client.player), None)
        controls = []
        if me is None:
            controls.append(Control("r", "sit", partial(send, "join")))
        elif not self._screen.alone:
            label = "not_ready" if me.ready else "rematch" if client.results else "ready"
            controls.append(Control("r", label, partial(send, "ready", ready=not me.ready)))
            controls.append(Control(None, "stand", self._stand_up))
        if client.is_host:
            start = "again" if self._screen.alone else "start"
            controls.append(Control("s", start, partial(send, "start")))
            controls.append(Control("o", "settings", self._configure))
            controls.append(Control("n", "add_bot", self._add_bot, hinted=not client.results))
        standings = client.results.standings if client.results else []
        if any(row.player == client.player and row.best < client.game.cards for row in standings):
            controls.insert(1, Control("x", "review", partial(send, "review")))
        return controls

    async def _menu(self) -> None:
        options = [
            (self._menu_line(control), control)
            for control in self.available()
            if control.label != "menu"
        ]
        if chosen := await self._screen.ask(
            Choice(self._look.say("do.menu").capitalize(), options)
        ):
            self._screen.perform(chosen)

    def _menu_line(self, control: Control) -> Text:
        key = self.key_name(control) if control.key else ""
        label = self._look.say(f"do.{control.label}")
        return Text.assemble((f"{key:7}", f"bold {colours.ACCENT}"), label[0].upper() + label[1:])

    def key_name(self, control: Control) -> str:
        names = {"space": self._look.say("key.space"), "escape": "Esc", "right": "→", "left": "←"}
        return names.get(control.key or "", control.key or "")

    async def _restart(self) -> None:
        seat = self._client.seat
        assert seat is not None
        seat.line.check(Action.RESTART)
        if await self._confirm("restart") and seat is self._client.seat:
            self._screen.play(Action.RESTART)

    async def _done(self) -> None:
        seat = self._client.seat
        if await self._confirm("done") and seat is self._client.seat:
            self._client.done()

    async def quit(self) -> None:
        client, screen, say = self._client, self._screen, self._look.say
        leave: bool | None  # False keeps the seat, and None stays in the room
        if client.trouble and client.has_unsent:
            leave = False if await self._confirm("drop_unsent") else None
        elif screen.serves and not screen.alone:
            leave = await self._confirm("stop_server") or None
            if leave and client.room.phase is Phase.RACING and client.is_host and client.online:
                client.send("end")  # so that the others are left with results
                await client.until(lambda: client.results or not client.is_host or client.trouble)
        elif client.racing and screen.alone:
            leave = await self._confirm("give_up") or None
        elif client.racing:
            options = [
                (say("ask.stay"), None),
                (say("ask.keep_seat"), False),
                *([(say("ask.leave"), True)] if client.online else []),
            ]
            leave = await self._screen.ask(Choice(say("ask.quit"), options))
        else:
            leave = True
        if leave and client.online:
            client.send("leave")
        if leave is not None:
            screen.close(keeping_seat=not leave)

    async def _hint(self) -> None:
        seat = self._client.seat
        if self._hints_agreed or await self._confirm("hint"):
            self._hints_agreed = True
            if seat is self._client.seat:
                self._client.send("hint")

    async def _add_bot(self) -> None:
        say = self._look.say
        options = [(say(f"bot.{strength}").capitalize(), strength) for strength in Strength]
        if strength := await self._screen.ask(Choice(say("do.add_bot").capitalize(), options)):
            self._client.send("add_bot", strength=strength)

    def _stand_up(self) -> None:
        self._client.send("leave")
        self._client.send("watch")

    async def _configure(self) -> None:
        settings, save = self._client.room.settings, self._look.say("form.save")
        if chosen := await self._screen.ask(
            SettingsForm(self._look, settings, save, alone=self._screen.alone)
        ):
            self._client.send("configure", settings=chosen)

    async def _host(self) -> None:
        client, say = self._client, self._look.say
        room = client.room
        options: list[tuple[str, tuple[str, dict[str, str]]]] = []
        if room.phase is Phase.RACING:
            options.append((say("host.end"), ("end", {})))
        if room.phase in (Phase.RACING, Phase.COUNTDOWN):
            options.append((say("host.cancel"), ("cancel", {})))
        seated = {seat.player: seat.name for seat in room.players}
        others = {remark.player: remark.name for remark in client.chat}
        others |= {spectator.player: spectator.name for spectator in room.spectators}
        heirs = {seat.player: seat.name for seat in room.players if not seat.bot}
        for request, people in (("hand_over", heirs), ("remove", others | seated)):
            options += [
                (say(f"host.{request}", name=printable(name)), (request, {"player": player}))
                for player, name in people.items()
                if player != client.player
            ]
        if not options:
            self._screen.tell(Text(say("host.nothing")))
        elif chosen := await self._screen.ask(
            Choice(say("host.title"), [(o[0], o) for o in options])
        ):
            label, (request, fields) = chosen
            answers = [(say("ask.no"), False), (say("ask.yes"), True)]
            if await self._screen.ask(Choice(f"{label}?", answers)):
                client.send(request, **fields)

    async def _chat(self) -> None:
        def say(text: str) -> str:
            try:
                self._client.send("chat", text=text)
            except Refusal as refusal:
                return refusal.explain(self._look.words.language)
            return ""

        client = self._client
        aside = client.room.phase is Phase.RACING and not client.racing
        prompt = self._look.say("chat.prompt_aside" if aside else "chat.prompt")
        await self._screen.ask(Chat(prompt, lambda: remarks(client, client.chat), say))

    async def _invite(self) -> None:
        self._screen.app.copy_to_clipboard(self._client.invitation)
        say = self._look.say
        await self._screen.ask(
            Page(say("page.invite"), invitation(self._look, self._client), say("page.copied"))
        )

    async def _help(self) -> None:
        await self._screen.ask(help_page(self._look, self._client.room.settings.variant))

    async def _show_waste(self) -> None:
        if board := self._screen.table.board:
            await self._screen.ask(waste_page(self._look, board.waste))

    def _switch_safe(self) -> None:
        with self._screen.profile.editing() as saved:
            saved.send_safe = not saved.send_safe
        self._screen.tell(Text(self._look.say(f"notice.safe_{'on' if saved.send_safe else 'off'}")))
        self._client.act(lambda seat: seat.send_safe_cards(saved.send_safe))

    def _switch_colours(self) -> None:
        with self._screen.profile.editing() as saved:
            saved.four_colours = self._look.four_colours = not self._look.four_colours

    async def _confirm(self, what: str) -> bool:
        say = self._look.say
        options = [(say("ask.stay"), False), (say(f"ask.{what}_yes"), True)]
        return bool(await self._screen.ask(Choice(say(f"ask.{what}"), options)))
