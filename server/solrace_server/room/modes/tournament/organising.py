"""What a tournament's host and co-hosts can do. Each act leaves a line in a log that all read."""

from typing import assert_never

from msgspec.structs import replace

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.tables import Status
from solrace_server.pairing import formats
from solrace_server.pairing.history import EDITION
from solrace_server.room import events, orders
from solrace_server.room.events import Event
from solrace_server.room.modes.tournament.state import Tournament
from solrace_server.room.orders import Context
from solrace_server.room.roles import Person
from solrace_server.room.seating import check_free_seats, twin_of
from solrace_server.room.text import clean_name, clean_remark, first_twins

# These still work when the log is full, so that the tournament is not left stuck. In a log of
# twice the limit they leave no more lines.
_STEERING = (ask.Start, ask.End, ask.Cancel, ask.Void, ask.Conclude, ask.DealRandom, ask.Configure)


def decide(context: Context, tournament: Tournament, order: ask.Order) -> list[Event]:
    steers = isinstance(order, _STEERING) or order == ask.Pause(False)
    if len(context.room.actions) >= limits.LOG_ENTRIES and not steers:
        raise Refusal(Code.RATE_LIMITED, "log_full", most=limits.LOG_ENTRIES)
    decided = _Organiser(context, tournament).decide(order)
    if len(context.room.actions) >= 2 * limits.LOG_ENTRIES:
        return [event for event in decided if not isinstance(event, events.Noted)]
    return decided


def beginning(tournament: Tournament, now: int) -> events.Began:
    """Raises `Refusal` if the field cannot play the plan."""
    field, plan = tournament.would_enter(), tournament.plan
    if plan.check_in and len(field) < 2:
        raise Refusal(Code.BAD_SETTINGS, "too_few_checked_in", players=len(field))
    rounds = formats.length_for(plan.format, len(field), plan.rounds)
    return events.Began(now, field, rounds, EDITION)


class _Organiser:
    def __init__(self, context: Context, tournament: Tournament) -> None:
        self._context, self._room, self._now = context, context.room, context.now
        self._tournament = tournament

    def decide(self, order: ask.Order) -> list[Event]:
        context, tournament, now = self._context, self._tournament, self._now
        match order:
            case ask.Start():
                return self._start()
            case ask.Configure():
                if tournament.status is not Status.SIGNUP and not tournament.is_filed:
                    raise Refusal(Code.FORBIDDEN, "tournament_under_way")
                return orders.decide(context, order)
            case ask.AddBot():
                raise Refusal(Code.BAD_SETTINGS, "no_bots_in_tournament")
            case ask.Retry():
                raise Refusal(Code.FORBIDDEN, "only_alone")
            case ask.DealRandom():
                taken = orders.decide(context, order)
                return [*taken, self._note("deal_random")] if taken else []
            case ask.End():
                ended = orders.decide(context, order)
                return [*self._unpaused(), self._note("end_round"), *ended]
            case ask.Cancel():
                cancelled = orders.decide(context, order)
                return [*self._unpaused(), self._note("void"), *cancelled]
            case ask.Void(race):
                return self._void(race)
            case ask.Conclude():
                self._check_running()
                orders.check_between_races(self._room)
                return [*self._unpaused(), self._note("conclude"), events.Concluded(now)]
            case ask.Pause(paused):
                self._check_running()
                if paused == (self._room.paused_at is not None):
                    return []
                return [events.Paused(now, paused), self._note("pause" if paused else "resume")]
            case ask.AddTime(seconds):
                return self._add_time(seconds)
            case ask.Announce(text):
                text = clean_remark(text, self._room.limits.chat_length)
                return [self._note("announce", text=text)]
            case ask.SetRoster(names):
                return self._set_roster(names)
            case ask.CorrectName(player, name):
                return self._correct_name(player, name)
            case ask.NewLink(player):
                self._check_not_racing()
                if player not in self._room.seats or player in self._room.roles.removed:
                    raise Refusal(Code.BAD_MESSAGE, "no_such_player")
                return [events.TicketIssued(now, player), self._note("new_link", player)]
            case ask.Disqualify(player, disqualified):
                return self._disqualify(player, disqualified)
            case ask.Remove(player):
                removal, note = orders.decide(context, order), self._note("remove", player)
                if player in tournament.history.seeds and tournament.status is Status.RUNNING:
                    removal.insert(0, events.Disqualified(now, player, True, context.by.player))
                return [*removal, note]
            case ask.Mute(player, muted):
                note = self._note("mute" if muted else "unmute", player)
                return [*orders.decide(context, order), note]
            case ask.Lock(locked):
                changed = orders.decide(context, order)
                return [*changed, self._note("lock" if locked else "unlock")] if changed else []
            case ask.SlowChat(seconds):
                changed = orders.decide(context, order)
                return [*changed, self._note("slow_chat", seconds=seconds)] if changed else []
            case ask.Approve(player, approved):
                if approved:
                    self._check_not_racing()
                note = self._note("approve" if approved else "revoke", player)
                return [*orders.decide(context, order), note]
            case ask.Appoint(player, appointed):
                self._check_may_delegate()
                note = self._note("appoint" if appointed else "unappoint", player)
                return [events.Appointed(now, *context.person(player), appointed), note]
            case ask.HandOver(player):
                self._check_may_delegate()
                return [*orders.decide(context, order), self._note("hand_over", player)]
            case _:
                assert_never(order)

    def _start(self) -> list[Event]:
        if self._tournament.status is Status.SIGNUP:
            return [beginning(self._tournament, self._now), self._note("start")]
        self._check_running()
        orders.check_between_races(self._room)
        return [*self._unpaused(), events.RoundCalled(self._now), self._note("next_round")]

    def _void(self, race: int | None) -> list[Event]:
        if not self._room.between_races:
            return self.decide(ask.Cancel(race))
        if not self._tournament.history.rounds:
            raise Refusal(Code.NOT_RACING, "no_round_yet")
        orders.check_race(race, self._tournament.void_race)
        return [
            *self._unpaused(),
            events.Voided(self._now, self._context.by.player),
            self._note("void"),
        ]

    def _add_time(self, seconds: int) -> list[Event]:
        race = self._room.running
        if race is None and self._tournament.next_at is None:
            raise Refusal(Code.NOT_RACING, "no_clock")
        if race and race.limit_ms / 1000 + seconds > limits.LONGEST_RACE:
            most = limits.LONGEST_RACE
            raise Refusal(
                Code.BAD_SETTINGS, "bad_seconds", setting="time_limit", least=1, most=most
            )
        note = self._note("add_time", seconds=seconds)
        return [events.TimeAdded(self._now, seconds * 1000), note]

    def _set_roster(self, typed: list[str]) -> list[Event]:
        self._check_not_racing()
        names = checked = list(map(self._clean_name, typed))
        if self._tournament.status is not Status.SIGNUP:
            if not (self._room.roster.closed and self._tournament.takes_late_entries):
                raise Refusal(Code.FORBIDDEN, "entries_closed")
            seated = [seat.name for seat in self._room.seats.values()]
            names = [name for name in names if name not in seated]
            if not names:
                return []
            checked = seated + names
        check_free_seats(self._room, len(checked) - len(self._room.seats))
        if twins := first_twins(name for name in checked if name != limits.ERASED_NAME):
            raise Refusal(Code.NAME_TAKEN, "roster_twins", name=twins[0], other=twins[1])
        return [events.RosterSet(self._now, names), self._note("roster")]

    def _correct_name(self, player: str, typed: str) -> list[Event]:
        room, seat = self._room, Person(player, self._clean_name(typed))
        if player not in room.seats:
            raise Refusal(Code.BAD_MESSAGE, "no_such_player")
        if self._tournament.status is Status.OVER:
            raise Refusal(Code.FORBIDDEN, "table_is_final")
        if twin := twin_of(room, seat):
            raise Refusal(Code.NAME_TAKEN, "roster_twins", name=seat.name, other=twin)
        if (old := room.seats[player].name) == seat.name:
            return []
        note = replace(self._note("correct_name", player, text=old), whom=seat.name)
        return [events.NameCorrected(self._now, *seat), note]

    def _clean_name(self, typed: str) -> str:
        return clean_name(typed, self._room.limits.roster_name_length)

    def _disqualify(self, player: str, disqualified: bool) -> list[Event]:
        history = self._tournament.history
        if player not in history.seeds:
            raise Refusal(Code.BAD_MESSAGE, "not_an_entrant")
        if disqualified == (player in history.disqualified):
            return []
        note = self._note("disqualify" if disqualified else "reinstate", player)
        race, is_in = self._room.running, not disqualified and player not in history.withdrawn
        # Anyone else who was not dealt in may have been watching the boards.
        has_a_board = (
            race is not None and player in race.racers.keys() | self._tournament.held_boards
        )
        plays_on = is_in and has_a_board
        by = self._context.by.player
        return [events.Disqualified(self._now, player, disqualified, by, plays_on), note]

    def _check_not_racing(self) -> None:
        orders.check_not_racing(self._room, self._context.by.player)

    def _check_running(self) -> None:
        if self._tournament.status is not Status.RUNNING:
            raise Refusal(Code.FORBIDDEN, "tournament_not_running")

    def _check_may_delegate(self) -> None:
        if not self._room.roles.is_host(self._context.by.player):
            raise Refusal(Code.FORBIDDEN, "not_host")
        self._check_not_racing()

    def _unpaused(self) -> list[Event]:
        """An act that moves the tournament on also ends its pause."""
        return self.decide(ask.Pause(False)) if self._room.paused_at is not None else []

    def _note(
        self,
        action: str,
        about: str | None = None,
        *,
        text: str | None = None,
        seconds: int | None = None,
    ) -> events.Noted:
        by, whom = self._context.by, self._context.person(about).name if about is not None else None
        return events.Noted(self._now, action, by.name, whom, text, seconds, by.player, about)
