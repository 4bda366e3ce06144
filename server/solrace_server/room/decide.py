"""From a request to the events that it causes, or a `Refusal`. The room is not changed here."""

import itertools
from typing import TypeAlias, assert_never

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.rules.notation import parse_move
from solrace_protocol.settings import Strength, parse_settings
from solrace_server.room import events
from solrace_server.room.events import Event
from solrace_server.room.race import Race
from solrace_server.room.state import Person, Room
from solrace_server.room.text import clean_remark, look_alike

Command: TypeAlias = (
    ask.Join | ask.Leave | ask.Ready | ask.Play | ask.Done | ask.Say | ask.HostRequest
)

_BOT_NAMES = ("Pip", "Cog", "Dot", "Bolt", "Fizz", "Gizmo", "Rivet", "Widget")


def decide(room: Room, who: Person, command: Command, now: int) -> list[Event]:
    """No events means that the command has already had its effect."""
    match command:
        case ask.Play():
            return _move(room, who.player, command, now)
        case ask.Done(race):
            return _done(room, who.player, race, now)
        case ask.Join():
            return _join(room, who, now)
        case ask.Leave():
            belongs = who.player in room.seats or room.is_host(who.player)
            return [events.Left(now, who.player)] if belongs else []
        case ask.Ready(ready):
            return _ready(room, who.player, ready, now)
        case ask.Say(text):
            return [events.Said(now, who.player, who.name, clean_remark(text))]
        case _:
            if not room.is_host(who.player):
                raise Refusal(Code.FORBIDDEN, "not_host")
            return _as_host(room, command, now)


def presence(room: Room, player: str, online: bool, now: int) -> list[Event]:
    """Spectators come and go unrecorded: only a seat or the host's role can keep others waiting."""
    matters = player in room.seats or room.is_host(player)
    if matters and online != (player in room.online):
        return [events.Presence(now, player, online)]
    return []


def check_welcome(room: Room, player: str) -> None:
    if player in room.removed:
        raise Refusal(Code.FORBIDDEN, "removed")


def check_watch(room: Room, player: str) -> None:
    check_welcome(room, player)
    if room.is_racing(player):
        raise Refusal(Code.FORBIDDEN, "racing_cannot_watch")


def check_hint(room: Room, player: str) -> Race:
    race = room.running
    if race is None or player not in race.playing:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    if len(race.people) > 1:
        raise Refusal(Code.FORBIDDEN, "no_hints")
    return race


def check_review(room: Room, player: str) -> Race:
    race = room.race
    if race is None or player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    if race.ending is None:
        raise Refusal(Code.FORBIDDEN, "review_too_early")
    return race


def _move(room: Room, player: str, play: ask.Play, now: int) -> list[Event]:
    move, race = parse_move(play.move), room.race
    if race is None or player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    if play.race != race.number:
        raise Refusal(Code.NOT_RACING, "other_race", race=play.race, current=race.number)

    racer, text = race.racers[player], str(move)
    stored = len(racer.moves)
    if 1 <= play.seq <= stored and racer.moves[play.seq - 1].move == text:
        return []
    if player not in race.playing:
        raise Refusal(Code.NOT_RACING, "race_over" if race.ending else "you_are_done")
    if play.seq != stored + 1:
        raise Refusal(Code.OUT_OF_ORDER, "out_of_order", seq=play.seq, expected=stored + 1)
    if stored >= limits.MOVES_IN_A_RACE:
        raise Refusal(Code.RATE_LIMITED, "too_many_moves", most=limits.MOVES_IN_A_RACE)
    racer.line.check(move)
    return [events.Moved(now, player, text)]


def _done(room: Room, player: str, number: int | None, now: int) -> list[Event]:
    race = room.race
    if race is None or player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race")
    if number not in (None, race.number):
        raise Refusal(Code.NOT_RACING, "other_race", race=number, current=race.number)
    return [events.Stopped(now, player)] if player in race.playing else []


def _join(room: Room, who: Person, now: int) -> list[Event]:
    check_welcome(room, who.player)
    if seat := room.seats.get(who.player):
        may_rename = seat.name != who.name and room.between_races and not _twin_of(room, who)
        return [events.Renamed(now, *who)] if may_rename else []
    _check_free_seat(room)
    if twin := _twin_of(room, who):
        raise Refusal(Code.NAME_TAKEN, "name_taken", name=twin)
    return [events.Joined(now, *who)]


def _twin_of(room: Room, who: Person) -> str | None:
    """Another's name in this room that could pass for theirs."""
    others = (name for player, name in _names_in_use(room).items() if player != who.player)
    return next((name for name in others if look_alike(who.name, name)), None)


def approve(room: Room, host: str, caster: Person, approved: bool, now: int) -> list[Event]:
    if not room.is_host(host):
        raise Refusal(Code.FORBIDDEN, "not_host")
    if approved and room.settings.rated and room.running and host in room.running.racers:
        raise Refusal(Code.FORBIDDEN, "host_is_racing")
    if approved and caster.player not in room.casters and len(room.casters) >= limits.CASTERS:
        raise Refusal(Code.ROOM_FULL, "too_many_casters", most=limits.CASTERS)
    return [events.Approved(now, *caster, approved)]


def _add_bot(room: Room, strength: Strength, now: int) -> list[Event]:
    _check_between_races(room)
    _check_free_seat(room)
    if sum(bool(seat.bot) for seat in room.seats.values()) >= limits.BOTS:
        raise Refusal(Code.ROOM_FULL, "too_many_bots", most=limits.BOTS)
    taken = _names_in_use(room).values()
    names = itertools.chain(_BOT_NAMES, (f"Bot {number}" for number in itertools.count(1)))
    name = next(name for name in names if not any(look_alike(name, other) for other in taken))
    return [events.BotAdded(now, f"bot.{room.bots_added + 1}", name, strength)]


def _check_free_seat(room: Room) -> None:
    if len(room.seats) >= limits.SEATS:
        raise Refusal(Code.ROOM_FULL, "no_seats", most=limits.SEATS)


def _names_in_use(room: Room) -> dict[str, str]:
    """Someone who has left a running race is still on its bars. One may race one's own ghost."""
    names = {player: seat.name for player, seat in room.seats.items() if not seat.ghost}
    if race := room.running:
        names |= {player: racer.name for player, racer in race.racers.items() if not racer.ghost}
    return names


def _ready(room: Room, player: str, ready: bool, now: int) -> list[Event]:
    if player not in room.seats:
        raise Refusal(Code.FORBIDDEN, "no_seat")
    # A `ready` may cross the host's `start` on the wire, and is then simply too late to matter.
    if not room.between_races or room.seats[player].ready == ready:
        return []
    return [events.Readied(now, player, ready)]


def _as_host(room: Room, command: ask.HostRequest, now: int) -> list[Event]:
    match command:
        case ask.Start():
            _check_between_races(room)
            if not room.people:
                raise Refusal(Code.FORBIDDEN, "nobody_seated")
            if room.settings.rated and len(room.people) < 2:
                raise Refusal(Code.BAD_SETTINGS, "rated_needs_two")
            return [countdown(room, now)]
        case ask.Configure(settings):
            _check_between_races(room)
            return [events.Configured(now, parse_settings(settings))]
        case ask.AddBot(strength):
            return _add_bot(room, strength, now)
        case ask.DealRandom():
            # A deal may have been found while the request was on its way.
            return [events.RandomTaken(now)] if room.needs_deal else []
        case ask.Remove(player):
            if room.is_host(player):
                raise Refusal(Code.FORBIDDEN, "remove_self")
            if room.running and player in room.running.ghosts:
                raise Refusal(Code.FORBIDDEN, "race_under_way")
            return [events.Removed(now, player)]  # a spectator too, or someone who just left
        case ask.HandOver(player):
            if player not in room.people:
                raise Refusal(Code.BAD_MESSAGE, "no_such_player")
            return [events.HostChanged(now, player)]
        case ask.End():
            if not room.running:
                raise Refusal(Code.NOT_RACING, "no_race")
            return [events.Finished(now, events.Ending.HOST)]
        case ask.Cancel():
            if room.between_races:
                raise Refusal(Code.NOT_RACING, "no_race")
            return [events.Cancelled(now)]
        case _:
            assert_never(command)


def countdown(room: Room, now: int) -> Event:
    return events.CountdownBegan(now, now + round(room.settings.countdown * 1000))


def _check_between_races(room: Room) -> None:
    if not room.between_races:
        raise Refusal(Code.FORBIDDEN, "race_under_way")
