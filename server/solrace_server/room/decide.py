"""From a request to the events that it causes, or a `Refusal`. The room is not changed here."""

import math
from collections.abc import Iterable
from typing import TypeAlias

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.rules.line import check_move
from solrace_protocol.rules.notation import COMMON_MOVES, parse_move
from solrace_server.room import alone, club, events, orders, seating
from solrace_server.room.events import Event
from solrace_server.room.mode import SeatRequest
from solrace_server.room.race import Race
from solrace_server.room.roles import Person
from solrace_server.room.state import Room
from solrace_server.room.text import clean_remark

Command: TypeAlias = SeatRequest | ask.Play | ask.Done | ask.Say | ask.Order


def decide(
    room: Room, who: Person, command: Command, now: int, spectators: Iterable[Person] = ()
) -> list[Event]:
    """No events means that the command has already had its effect."""
    match command:
        case ask.Play():
            return decide_move(room, who.player, command, now)
        case ask.Done(race):
            return _done(room, who.player, race, now)
        case ask.Say(text):
            return [_say(room, who, text, now)]
        case ask.Join() | ask.Leave() | ask.Ready() | ask.Withdraw():
            if isinstance(command, ask.Join):
                seating.check_welcome(room, who.player)
                if command.ticket is None:
                    seating.check_newcomer(room, who)
            return room.mode.decide_seat(who, command, now)
        case _:
            # A lone player's pause is their own, though the host's role may have passed on.
            if not (isinstance(command, ask.Pause) and who.player == room.lone_player):
                orders.check_organiser(room, who.player)
            club.check_order(room, command)
            return room.mode.decide_order(_as_seated(room, who), command, now, spectators)


def _say(room: Room, who: Person, text: str, now: int) -> Event:
    if who.player in room.roles.muted:
        raise Refusal(Code.FORBIDDEN, "muted")
    wait_ms = (
        0 if room.roles.is_organiser(who.player) else room.house_rules.wait_ms(who.player, now)
    )
    if wait_ms:
        raise Refusal(Code.RATE_LIMITED, "chat_is_slow", seconds=math.ceil(wait_ms / 1000))
    return events.Said(now, *_as_seated(room, who), clean_remark(text, room.limits.chat_length))


def _as_seated(room: Room, who: Person) -> Person:
    """A seat may have another name than its holder: a roster's, or one from before a change."""
    return Person(who.player, room.seats[who.player].name) if who.player in room.seats else who


def check_watch(room: Room, player: str) -> None:
    seating.check_welcome(room, player)
    if room.is_racing(player):
        raise Refusal(Code.FORBIDDEN, "racing_cannot_watch")


def check_hint(room: Room, player: str) -> Race:
    race = room.running
    if race is None or player not in race.playing:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    if not room.gives_hints:
        raise Refusal(Code.FORBIDDEN, "no_hints")
    return race


def check_review(room: Room, player: str) -> Race:
    race = room.race
    if race is None or player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    if room.mode.policy.is_sealed:
        raise Refusal(Code.FORBIDDEN, "sealed")
    if race.ending is None:
        raise Refusal(Code.FORBIDDEN, "review_too_early")
    return race


def decide_move(room: Room, player: str, play: ask.Play, now: int) -> list[Event]:
    move, race = parse_move(play.move), room.race
    if race is None or player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    if play.race != race.number:
        raise Refusal(Code.NOT_RACING, "other_race", race=play.race, current=race.number)

    racer, text = race.racers[player], play.move if play.move in COMMON_MOVES else str(move)
    stored = len(texts := racer.moves.texts)
    if 1 <= play.seq <= stored and texts[play.seq - 1] == text:
        return []
    if player not in race.playing:
        why = "you_are_out" if racer.put_out else "you_are_done"
        raise Refusal(Code.NOT_RACING, "race_over" if race.ending else why)
    if room.paused_at is not None:
        raise Refusal(Code.NOT_RACING, "paused")
    if play.seq != stored + 1:
        raise Refusal(Code.OUT_OF_ORDER, "out_of_order", seq=play.seq, expected=stored + 1)
    if stored >= room.limits.moves_a_race:
        raise Refusal(Code.RATE_LIMITED, "too_many_moves", most=room.limits.moves_a_race)
    check_move(racer.moves, move)
    return [events.Moved(now, player, text)]


def _done(room: Room, player: str, number: int | None, now: int) -> list[Event]:
    race = room.race
    if race is None or player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    orders.check_race(number, race.number)
    if player not in race.playing:
        return []
    return [*alone.unpaused(room, now), events.Stopped(now, player)]
