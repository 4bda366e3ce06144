"""Turns a room's messages into what the person is told: notices, hints and reviews."""

from typing import TYPE_CHECKING

from rich.text import Text

from solrace_cli.tui import look as colours
from solrace_cli.tui.lobby import remarks
from solrace_cli.tui.review import ReviewScreen
from solrace_cli.words import describe_move
from solrace_protocol.messages import to_client as told
from solrace_protocol.rules.notation import parse_move

if TYPE_CHECKING:
    from solrace_cli.tui.room import RoomScreen


class Tidings:
    def __init__(self, screen: "RoomScreen") -> None:
        self._screen, self._client, self._look = screen, screen.client, screen.look
        self._was_caster = False

    def hear(self, message: told.AnyMessage | None) -> None:
        screen, client, say = self._screen, self._client, self._look.say
        if client.is_caster and not self._was_caster:
            screen.tell(Text(say("notice.caster"), colours.GOOD))
        self._was_caster = client.is_caster
        match message:
            case told.Error() if message.reason != "paused" and not client.awaits_answer:
                screen.complain(message.to_refusal())
            case told.Queued():
                screen.tell(Text(say("notice.thinking")), seconds=60)
            case told.Hint():
                self._show_hint(message)
            case told.Review():
                screen.tell(Text(), seconds=0)
                screen.app.call_later(self._show_review, message)
            case told.Chat() if not screen.shows_chat:
                screen.tell(remarks(client, [message.remark]))

    def _show_hint(self, hint: told.Hint) -> None:
        screen, seat, say = self._screen, self._client.seat, self._look.say
        if seat is None or seat.pending or seat.acked != hint.seq:
            return  # the player has moved on
        if hint.move is None:
            screen.tell(Text(say("notice.no_hint")))
            return
        move = parse_move(hint.move)
        screen.table.mark(move)
        described = describe_move(self._look.words, seat.board, move)
        screen.tell(Text(say("notice.hint", move=described), f"bold {colours.ACCENT}"))

    def _show_review(self, review: told.Review) -> None:
        if self._client.results and self._client.results.race == review.race:
            self._screen.app.push_screen(ReviewScreen(self._look, self._client.game, review))
