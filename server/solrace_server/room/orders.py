"""What the host of any room can do."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple, assert_never

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.settings import Strength, parse_settings
from solrace_server.pairing.history import EDITION
from solrace_server.room import alone, club, events
from solrace_server.room.events import Event
from solrace_server.room.roles import Person
from solrace_server.room.seating import check_free_seats, twin_of
from solrace_server.room.state import Room

_BOT_NAMES = ("Pip", "Cog", "Dot", "Bolt", "Fizz", "Gizmo", "Rivet", "Widget")


class Context(NamedTuple):
    """The circumstances of an organiser's request."""

    room: Room
    by: Person
    now: int
    spectators: Iterable[Person]

    def name_of(self, player: str) -> str | None:
        """The name of anyone who is here, has a role here, or has lately spoken here."""
        room, roles = self.room, self.room.roles
        if player in room.seats:
            return room.seats[player].name
        names = {remark.player: remark.name for remark in room.chat}
        names |= roles.casters | roles.cohosts | roles.muted
        return (names | {one.player: one.name for one in self.spectators}).get(player)

    def person(self, player: str) -> Person:
        if name := self.name_of(player):
            return Person(player, name)
        raise Refusal(Code.BAD_MESSAGE, "no_such_player")


def decide(context: Context, command: ask.HostRequest) -> list[Event]:
    room, now = context.room, context.now
    match command:
        case ask.Start():
            check_between_races(room)
            if not (people := set(room.people).intersection(room.mode.next_racers())):
                raise Refusal(Code.FORBIDDEN, "nobody_seated")
            if room.settings.rated and len(people) < 2:
                raise Refusal(Code.BAD_SETTINGS, "rated_needs_two")
            return [countdown(room, now)]
        case ask.Configure(wanted):
            check_between_races(room)
            return [events.Configured(now, club.configured(room, parse_settings(wanted)), EDITION)]
        case ask.AddBot(strength):
            return _add_bot(room, strength, now)
        case ask.DealRandom():
            # A deal may have been found while the request was on its way.
            return [events.RandomTaken(now)] if room.needs_deal else []
        case ask.Retry():
            return [alone.retry(room, context.by.player, now), countdown(room, now)]
        case ask.Remove(player, keep_chat):
            return _remove(context, player, keep_chat=keep_chat)
        case ask.Mute(player, muted):
            if muted and room.roles.is_organiser(player):
                raise Refusal(Code.FORBIDDEN, "mute_organiser")
            return [events.Muted(now, *context.person(player), muted)]
        case ask.Lock(locked):
            here = [*room.people, *(person.player for person in context.spectators)]
            changes = locked != (room.house_rules.admitted is not None)
            return [events.Locked(now, here if locked else None)] if changes else []
        case ask.SlowChat(seconds):
            changes = seconds != room.house_rules.slow_chat
            return [events.ChatSlowed(now, seconds)] if changes else []
        case ask.HandOver(player):
            if (
                player not in room.people
                or room.seats[player].unclaimed
                or player in room.roles.removed
            ):
                raise Refusal(Code.BAD_MESSAGE, "no_such_player")
            if room.settings.rated:  # or the new host could end the race at no cost to the old
                check_not_racing(room, context.by.player)
            return [events.HostChanged(now, player)]
        case ask.Approve(player, approved):
            return _approve(context, context.person(player), approved)
        case ask.End(meant):
            if not (race := room.running):
                raise Refusal(Code.NOT_RACING, "no_race")
            check_race(meant, race.number)
            return [] if race.cut_short_by else [events.CutShort(now, context.by.player)]
        case ask.Cancel(meant):
            if room.between_races:
                raise Refusal(Code.NOT_RACING, "no_race")
            check_race(meant, room.race_under_way)
            if (race := room.running) and context.by.player in race.people and race.would_be_rated:
                raise Refusal(Code.FORBIDDEN, "cancel_rated")
            return [events.Cancelled(now)]
        case _:
            assert_never(command)


def countdown(room: Room, now: int) -> events.CountdownBegan:
    return events.CountdownBegan(now, now + round(room.settings.countdown * 1000))


def check_organiser(room: Room, player: str) -> None:
    if not room.roles.is_organiser(player):
        raise Refusal(Code.FORBIDDEN, "not_host")


def check_roster_keeper(room: Room, player: str) -> None:
    check_organiser(room, player)
    if not room.mode.policy.has_roster:
        raise Refusal(Code.FORBIDDEN, "no_tournament")


def is_in_race(room: Room, player: str) -> bool:
    """From the countdown to the results, and also if they could still come back into it."""
    if race := room.running:
        return player in race.racers or player in room.roles.disqualified
    may_be_dealt_in = player in room.roster.entrants or player in room.mode.next_racers()
    return may_be_dealt_in and not room.between_races


def check_not_racing(room: Room, player: str) -> None:
    """Whatever lets another device see or play must not be in a racer's gift."""
    if is_in_race(room, player):
        raise Refusal(Code.FORBIDDEN, "host_is_racing")


def check_between_races(room: Room) -> None:
    if not room.between_races:
        raise Refusal(Code.FORBIDDEN, "race_under_way")


def check_race(meant: int | None, current: int | None) -> None:
    """A request that names its race cannot hit the next one, however late it comes."""
    if meant not in (None, current):
        raise Refusal(Code.NOT_RACING, "other_race", race=meant, current=current)


def _remove(context: Context, player: str, *, keep_chat: bool) -> list[Event]:
    """They may have no seat. Their name is barred, unless someone who stays has it too."""
    room, seat = context.room, context.room.seats.get(player)
    if room.roles.is_host(player) or player == context.by.player:
        raise Refusal(Code.FORBIDDEN, "remove_self")
    if room.running and seat and seat.ghost:
        raise Refusal(Code.FORBIDDEN, "race_under_way")
    name = None if seat and (seat.unclaimed or not seat.is_person) else context.name_of(player)
    here = [*context.spectators, *(Person(one, room.seats[one].name) for one in room.people)]
    if name and any(
        one.player != player and one.name.casefold() == name.casefold() for one in here
    ):
        name = None
    decided: list[Event] = [events.Removed(context.now, player, context.by.player, name)]
    if not keep_chat and any(remark.player == player for remark in room.chat):
        decided.append(events.ChatTakenBack(context.now, player))
    return decided


def _approve(context: Context, caster: Person, approved: bool) -> list[Event]:
    room = context.room
    if approved and room.settings.rated:
        check_not_racing(room, context.by.player)
    if approved and len(room.roles.casters.keys() - {caster.player}) >= limits.CASTERS:
        raise Refusal(Code.ROOM_FULL, "too_many_casters", most=limits.CASTERS)
    return [events.Approved(context.now, *caster, approved)]


def _add_bot(room: Room, strength: Strength, now: int) -> list[Event]:
    check_between_races(room)
    check_free_seats(room, 1)
    if sum(bool(seat.bot) for seat in room.seats.values()) >= limits.BOTS:
        raise Refusal(Code.ROOM_FULL, "too_many_bots", most=limits.BOTS)
    player = f"bot.{room.bots_added + 1}"
    names = itertools.chain(_BOT_NAMES, (f"Bot {number}" for number in itertools.count(1)))
    name = next(name for name in names if not twin_of(room, Person(player, name)))
    return [events.BotAdded(now, player, name, strength)]
