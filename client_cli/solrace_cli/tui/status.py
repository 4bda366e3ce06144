"""The race at a glance: the top line, the rivals' bars, and the notice under the table."""

import math
from functools import lru_cache

from rich.text import Text

from solrace_cli.client import Client
from solrace_cli.tui import look as colours
from solrace_cli.tui.look import Look
from solrace_cli.words import clock_face, room_rules
from solrace_protocol.errors import printable
from solrace_protocol.messages.to_client import Phase, ProgressRow
from solrace_protocol.ranking import ranked
from solrace_protocol.rules.advice import no_useful_move
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import is_dead_end
from solrace_protocol.settings import Boards

_NARROWEST_BAR = 26
_LAST_MINUTE_MS = 60_000


def headline(look: Look, client: Client, shown: str | None, width: int, *, alone: bool) -> Text:
    room = client.room
    left = Text(look.say(f"game.{client.game.id}"), "bold")
    if room.settings.open_deal:
        left.append(f" · {look.say('status.open_deal')}", colours.QUIET)
    if room.unproven:
        left.append(f" · {look.say('status.random_deal')}", colours.QUIET)
    if not alone:
        left.append(f" · {room.room}", colours.QUIET)

    parts: list[Text] = []
    if not client.online:
        queued = client.seat.pending if client.seat else 0
        text = look.say("status.queued", count=queued) if queued else look.say("status.offline")
        parts.append(Text(f" {text} ", f"bold reverse {colours.BAD}"))
    if shown and shown != client.player and shown in client.progress:
        name = printable(client.progress[shown].name)
        parts.append(Text(look.say("status.watching", name=name), colours.ACCENT))
    elif client.seat and room.phase is Phase.RACING:
        parts.append(Text(f"{client.seat.board.score}/{client.seat.game.cards}"))
        places = {row.player: rank for rank, row in ranked(client.progress.values())}
        if len(places) > 1 and client.player in places:
            place = look.say("status.place", place=places[client.player], of=len(places))
            parts.append(Text(place, f"bold {colours.ACCENT}"))
    if room.ends_at is not None:
        left_ms = room.ends_at - client.now()
        urgent = colours.BAD if left_ms < _LAST_MINUTE_MS else ""
        parts.append(Text(clock_face(left_ms + 999), f"bold {urgent}"))

    right = Text("  ").join(parts)
    left.truncate(max(0, width - right.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right, no_wrap=True)


def bars(look: Look, client: Client, width: int, rows: int) -> Text:
    """As many of the leaders as fit, and always the player."""
    standing = ranked(client.progress.values())
    across = max(1, min(len(standing), (width + 2) // _NARROWEST_BAR))
    shown = standing[: across * rows]
    mine = [entry for entry in standing[len(shown) :] if entry[1].player == client.player]
    if mine:
        shown[-1:] = mine
    each = (width + 2) // across - 2
    name_width = min(each // 3, max((Text(row.name).cell_len for _, row in shown), default=0))
    cells = [_bar(look, client, rank, row, each, name_width) for rank, row in shown]
    lines = (Text("  ").join(cells[n : n + across]) for n in range(0, len(cells), across))
    return Text("\n", no_wrap=True).join(lines)


def _bar(look: Look, client: Client, rank: int, row: ProgressRow, width: int, pad: int) -> Text:
    colour = colours.ACCENT if row.player == client.player else colours.GOOD
    total = client.game.cards
    name = Text(printable(row.name), f"bold {colour}" if row.player == client.player else "")
    name.truncate(pad, overflow="ellipsis", pad=True)
    state = _state(client, row, total)
    notes = filter(None, ("bot.label" if row.bot else None, state))
    label = Text("".join(f" {look.say(note)}" for note in notes), colours.QUIET)
    ends = Text.assemble(f"{rank} ", name, f" {row.best:>3} ")
    length = max(0, width - ends.cell_len - label.cell_len)
    now, best = (-(-cards * length // total) for cards in (row.score, row.best))
    bar = Text.assemble(
        ("━" * now + "╍" * (best - now), colour), ("─" * (length - best), "#56605b")
    )
    cell = Text.assemble(ends, bar, label)
    cell.truncate(width)
    return cell


def _state(client: Client, row: ProgressRow, total: int) -> str | None:
    if row.best == total:
        return "state.won"
    if row.done:
        return "state.done"
    if any(seat.player == row.player and not seat.online for seat in client.room.players):
        return "state.offline"
    return "state.stuck" if row.stuck else None


def before_the_cards(look: Look, client: Client) -> Text:
    """What is on the felt while there is no board to show."""
    room = client.room
    if room.phase is not Phase.COUNTDOWN:
        hidden = room.settings.boards is not Boards.EVERYONE and client.progress
        return Text(look.say("refusal.boards_closed") if hidden else "")
    if room.starts_at is None:
        news = look.say("notice.no_winnable_deal" if room.random_offered else "notice.looking")
    else:
        news = look.say(
            "lobby.countdown", count=max(1, math.ceil((room.starts_at - client.now()) / 1000))
        )
    return Text.assemble(
        (news, f"bold {colours.ACCENT}"), "\n\n", room_rules(look.words, room.settings)
    )


def standing_notice(look: Look, client: Client) -> Text | None:
    """What stays true, and is shown whenever there is nothing newer to say."""
    room, seat = client.room, client.seat
    if client.trouble:
        cause = client.trouble.explain(look.words.language)
        return Text(f"{cause} {look.say('notice.reconnecting')}", colours.BAD)
    if room.phase is Phase.COUNTDOWN and room.unproven:
        return Text(look.say("notice.unproven"), colours.ACCENT)
    if room.phase is not Phase.RACING:
        return None
    if room.closes_at is not None:
        left = clock_face(room.closes_at - client.now() + 999)
        return Text(look.say("notice.closing", time=left), colours.ACCENT)
    if seat is None:
        seated = any(other.player == client.player for other in room.players)
        return Text(look.say("notice.next_race"), colours.QUIET) if seated else None
    if not seat.playing:
        return Text(look.say("notice.won" if seat.board.won else "notice.done"), colours.GOOD)
    key = _about_board(seat.game, seat.board)
    return Text(look.say(key), f"bold {colours.ACCENT}") if key else None


@lru_cache(maxsize=1)
def _about_board(game: Game, board: Board) -> str | None:
    if collect_order(board):
        return "notice.collect"
    if no_useful_move(game, board):
        return "notice.dead_end" if is_dead_end(game, board) else "notice.no_useful_move"
    return None
