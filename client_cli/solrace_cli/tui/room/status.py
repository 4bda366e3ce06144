"""The race at a glance: the top line, and the notice under the table."""

import math
from functools import lru_cache

from rich.text import Text

from solrace_cli.client import Client
from solrace_cli.tui.room import sealed
from solrace_cli.tui.tournament.phrases import round_of, title_of
from solrace_cli.tui.tournament.situation import awaited_line, opponent_line, own_line
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.shortening import cut
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.rules import room_rules, sealed_rules
from solrace_cli.wording.times import clock_face, duration
from solrace_protocol.messages.tables import PlayerState, Status
from solrace_protocol.messages.to_client import Phase
from solrace_protocol.ranking import people_present, ranked
from solrace_protocol.rules.advice import no_useful_move
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import is_dead_end
from solrace_protocol.text import printable

_LAST_MINUTE_MS = 60_000
# The other reasons for closed boards have a page of their own, or last only a moment.
_SAID_REASONS = ("sitting_out", "casters_only", "boards_closed")
_NARROWEST_TITLE = 24  # wide enough for the name of every game


def headline(ui: UiStyle, client: Client, width: int, *, alone: bool, watching: bool) -> Text:
    room = client.room
    title, left = ui.say(f"game.{client.game.id}"), Text()
    if (state := room.tournament) and (plan := room.settings.tournament):
        title = title_of(ui, plan)
        if watching and room.phase is Phase.FINISHED:
            left.append(f" · {_whose_boards(ui, client)}")
        elif state.status is Status.RUNNING:
            left.append(f" · {round_of(ui, state)}")
    if club := room.club:
        title = f"{printable(club.title) or title} · {printable(club.name)}"
    if kind := sealed.kind_label(ui, room):
        left.append(f" · {kind}", colours.RIVAL)
    if room.settings.open_deal:
        left.append(f" · {ui.say('status.open_deal')}", colours.QUIET)
    if room.unproven:
        left.append(f" · {ui.say('status.random_deal')}", colours.QUIET)
    if sealed.is_rated(room):
        left.append(f" · {ui.say('rules.rated')}", colours.QUIET)
    if not (alone or client.watch_only or room.duel or room.club):
        left.append(f" · {room.room}", colours.QUIET)
    if room.locked:
        left.append(f" · {ui.say('term.locked')}", colours.ACCENT)
    if room.slow_chat:
        left.append(f" · {ui.say('term.slowed')}", colours.ACCENT)

    parts = [Text(f" {ui.say('tournament.paused')} ", "bold reverse")] * client.paused
    if not client.online:
        queued = client.own_board.pending if client.own_board else 0
        text = ui.say("status.queued", count=queued) if queued else ui.say("status.offline")
        parts.append(Text(f" {text} ", f"bold reverse {colours.BAD}"))
    if watching and room.settings.delay and room.phase is Phase.RACING and client.sees_boards:
        delay = ui.say("wall.delay", time=duration(ui.words, room.settings.delay))
        parts.append(Text(delay, colours.ACCENT))
    if watching and room.watching:
        parts.append(Text(ui.say("wall.watching", count=room.watching), colours.QUIET))
    if client.own_board and room.phase is Phase.RACING:
        parts.append(Text(f"{client.own_board.board.score}/{client.own_board.game.cards}"))
        places = {row.player: rank for rank, row in ranked(client.progress.values())}
        if len(places) > 1 and client.player in places:
            place = ui.say("status.place", place=places[client.player], of=len(places))
            parts.append(Text(place, f"bold {colours.ACCENT}"))
    if room.untimed and room.zero_at is not None and room.phase is Phase.RACING:
        parts.append(Text(f"↑ {clock_face(client.race_time() - room.zero_at)}", "bold"))
    elif room.ends_at is not None:
        left_ms = room.ends_at - client.race_time()
        urgent = colours.BAD if left_ms < _LAST_MINUTE_MS else ""
        parts.append(Text(clock_face(left_ms + 999), f"bold {urgent}"))

    right = Text("  ").join(parts)
    title = cut(title, max(_NARROWEST_TITLE, width - left.cell_len - right.cell_len - 2))
    return spread(Text.assemble((title, "bold"), left), right, width)


def _whose_boards(ui: UiStyle, client: Client) -> str:
    """Name the boards' round: in a break, the tournament's own round is already the next one."""
    replay = client.filed and client.filed.replay
    fetched = client.rounds.sheets.values()
    sheet = next((sheet for sheet in fetched if replay and sheet.replay == replay), None)
    return ui.say("term.boards_of_round", round=sheet.round) if sheet else ui.say("wall.final")


def server_notice(ui: UiStyle, client: Client) -> Text:
    if not client.notice:
        return Text()
    said = ui.say("term.server_notice", text=printable(client.notice))
    return Text(said, f"bold {colours.RIVAL}")


def felt_message(ui: UiStyle, client: Client) -> Text:
    """What is on the felt while there is no board to show."""
    room = client.room
    if client.paused:
        about = "term.paused_own" if client.access.pauses else "term.paused_other"
        about = "tournament.paused_about" if room.tournament else about
        return Text(ui.say(about), f"bold {colours.ACCENT}")
    if room.phase is not Phase.COUNTDOWN:
        return Text()
    if room.starts_at is None:
        message = ui.say("notice.no_winnable_deal" if room.random_offered else "notice.looking")
    else:
        message = ui.say(
            "lobby.countdown", count=max(1, math.ceil((room.starts_at - client.race_time()) / 1000))
        )
    rival = sealed.about_rival(ui, client) or opponent_line(ui, client)
    rules = sealed_rules if sealed.is_hostless(room) else room_rules
    return Text.assemble(
        (message, f"bold {colours.ACCENT}"),
        "\n\n",
        f"{rival}\n\n" if rival else "",
        rules(ui.words, room.settings),
    )


def lasting_notice(ui: UiStyle, client: Client, *, under_tabs: bool) -> Text | None:
    """What stays true, and is shown whenever there is nothing newer to say.

    Under a tournament's tabs the player's situation is left out, since the summary has it.
    """
    lines = [_about_race(ui, client, under_tabs), _about_connection(ui, client)]
    return Text("\n").join(filter(None, lines)) or None


def _about_connection(ui: UiStyle, client: Client) -> Text:
    if client.trouble is None:
        return Text()
    keys = ["notice.reconnecting"]
    if client.racing and not client.paused:
        keys.append("term.play_on")
    elif client.has_unsent and not client.racing:
        keys.append("term.finish_queued")
    return Text(" ".join([ui.explain(client.trouble), *map(ui.say, keys)]), colours.BAD)


def _about_race(ui: UiStyle, client: Client, under_tabs: bool) -> Text:
    room, own, say = client.room, client.own_board, ui.say
    if room.phase is Phase.COUNTDOWN and room.unproven:
        return Text(
            say("term.sealed_unproven" if sealed.is_hostless(room) else "notice.unproven"),
            colours.ACCENT,
        )
    if room.phase is not Phase.RACING or client.paused:
        return Text()
    if room.closes_at is not None:
        left = clock_face(room.closes_at - client.race_time() + 999)
        return Text(say("notice.closing", time=left), colours.ACCENT)
    if own and client.racing:
        if key := _about_board(own.game, own.board):
            return Text(say(key), f"bold {colours.ACCENT}")
        is_usual = client.situation.opponent_state is PlayerState.RACING
        rival = "" if under_tabs else opponent_line(ui, client)
        return Text(rival, colours.QUIET if is_usual else colours.ACCENT)
    if own and client.has_unsent:
        return Text(say("race.solved" if own.board.won else "term.you_are_done"), colours.GOOD)
    if room.tournament and not under_tabs:
        return Text(f"{own_line(ui, client)} {awaited_line(ui, client)}".strip(), colours.GOOD)
    if room.attempt:
        return Text(say("term.counting") if own else "", colours.GOOD)
    if _waits_for_bots(client):
        return Text(say("notice.bots_finishing"), colours.ACCENT)
    if own is None:
        seated = not room.tournament and any(s.player == client.player for s in room.players)
        closed = client.access.boards_closed
        keys = ["notice.next_race"] * seated + [f"refusal.{closed}"] * (closed in _SAID_REASONS)
        return Text(" ".join(map(say, keys)), colours.QUIET)
    if own.board.won and not client.is_excluded:
        return Text(say("notice.won"), colours.GOOD)
    return Text() if room.tournament else Text(say("notice.done"), colours.GOOD)


def _waits_for_bots(client: Client) -> bool:
    rows = client.progress.values()
    finished = {person.done for person in people_present(rows)}
    return finished == {True} and any(row.bot for row in rows)


@lru_cache(maxsize=1)
def _about_board(game: Game, board: Board) -> str | None:
    if collect_order(board):
        return "notice.collect"
    if no_useful_move(game, board):
        return "notice.dead_end" if is_dead_end(game, board) else "notice.no_useful_move"
    return None
