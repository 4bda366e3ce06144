"""How a tournament answers its room."""

from collections.abc import Iterable
from typing import Any, assert_never

import msgspec

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.tables import Status
from solrace_protocol.settings import Plan, Settings
from solrace_server.pairing import formats
from solrace_server.pairing.history import Pairing
from solrace_server.room import events, jobs, orders
from solrace_server.room.events import Event
from solrace_server.room.mode import Mode, Policy, SeatRequest
from solrace_server.room.modes.tournament import entries, organising
from solrace_server.room.modes.tournament.saved import SavedTournament
from solrace_server.room.modes.tournament.state import Tournament
from solrace_server.room.modes.tournament.views import TournamentViews
from solrace_server.room.roles import Person
from solrace_server.room.state import Room

NO_SHOW_MS = 2 * 60_000
RETURN_MS = 15_000  # after a restart. Clients try to reconnect every three seconds

_ROUND_ENDS = (events.Finished, events.Cancelled, events.Voided, events.RoundWalkedOver)


class TournamentMode(Mode):
    policy = Policy(host_stays=True, waits_for_absent=True, has_roster=True, gives_hints=False)
    views: TournamentViews

    def __init__(self, room: Room, plan: Plan) -> None:
        self._room = room
        self.tournament = Tournament(room, plan)
        self.views = TournamentViews(self.tournament)

    def decide_seat(self, who: Person, request: SeatRequest, now: int) -> list[Event]:
        match request:
            case ask.Join(ticket):
                return entries.join(self.tournament, who, ticket, now)
            case ask.Leave():
                return entries.leave(self.tournament, who.player, now)
            case ask.Ready(ready):
                return entries.ready(self.tournament, who.player, ready, now)
            case ask.Withdraw(withdrawn):
                return entries.withdraw(self.tournament, who.player, withdrawn, now)
            case _:
                assert_never(request)

    def decide_order(
        self, by: Person, order: ask.Order, now: int, spectators: Iterable[Person]
    ) -> list[Event]:
        context = orders.Context(self._room, by, now, spectators)
        return organising.decide(context, self.tournament, order)

    def next_racers(self) -> list[str]:
        return self.tournament.racers()

    def due(self, now: int) -> list[Event]:
        tournament, deadline = self.tournament, self.next_deadline()
        if deadline is None or deadline > now:
            return []
        if race := self._room.running:
            no_shows = sorted(race.absent & race.playing)
            return [events.Withdrew(now, player, until_back=True) for player in no_shows]
        if tournament.is_walkover:
            return self._unseen_winners(now) or [events.RoundWalkedOver(now)]
        if tournament.status is Status.RUNNING:
            return [events.RoundBegan(now, orders.countdown(self._room, now).starts_at)]
        try:
            return [organising.beginning(tournament, now), events.Noted(now, "start")]
        except Refusal:
            return [events.StartMissed(now), events.Noted(now, "start_missed")]

    def next_deadline(self) -> int | None:
        """A round waits for its pairing, and for someone to play it."""
        tournament = self.tournament
        if race := self._room.running:
            return race.zero_at + NO_SHOW_MS if race.absent & race.playing else None
        can_begin = tournament.in_break and tournament.can_go_on
        return tournament.next_at if can_begin or tournament.status is Status.SIGNUP else None

    def after_downtime(self, now: int) -> list[Event]:
        """A break that ran out meanwhile gets a new end, so that its players can come back."""
        next_at = self.tournament.next_at
        if next_at is None or next_at > now or self._room.paused_at is not None:
            return []
        if self._room.seats and (self.tournament.needs_pairing or self.next_deadline()):
            return [events.TimeAdded(now, now + RETURN_MS - next_at)]
        return []

    def job(self) -> jobs.Job | None:
        tournament = self.tournament
        if tournament.voided:
            game, replay, by = tournament.voided[0]
            return jobs.Unrate(game, replay, by, lambda _, now: [events.RoundUnrated(now, replay)])
        if tournament.needs_pairing:
            return self._seeding() if tournament.needs_seeding else self._pairing()
        return self._filing() if tournament.needs_filing else None

    def observe(self, event: Event) -> Settings | None:
        tournament = self.tournament
        tournament.apply(event)
        if isinstance(event, _ROUND_ENDS) and tournament.status is Status.RUNNING:
            return self._room.settings.for_round(len(tournament.history.rounds))
        return None

    def saved(self) -> object:
        return SavedTournament.of(self.tournament)

    def restore(self, saved: Any) -> None:
        msgspec.convert(saved, SavedTournament).put_back(self.tournament)

    def outlasts(self, settings: Settings) -> bool:
        """Before the start a new plan keeps the roster and the check-ins."""
        return settings.tournament is not None and self.tournament.status is Status.SIGNUP

    @property
    def round(self) -> int:
        return self.tournament.round

    @property
    def planned_start(self) -> int | None:
        return None if self.has_begun else self.tournament.next_at

    @property
    def has_begun(self) -> bool:
        return self.tournament.status is not Status.SIGNUP

    @property
    def has_more_to_come(self) -> bool:
        return self.tournament.status is not Status.OVER

    def _unseen_winners(self, now: int) -> list[Event]:
        """Someone who has never played and is not here does not win the final by a walkover."""
        history, byes = self.tournament.history, (self.tournament.pairing or Pairing()).byes
        if len(history.rounds) + 1 < history.length:
            return []
        unseen = (one for one in byes if not (one in self._room.online or history.has_played(one)))
        return [events.Withdrew(now, player, until_back=True) for player in unseen]

    def _seeding(self) -> jobs.ReadRatings:
        """Players are seeded by their rating in the first round's game."""

        def seeded(ratings: dict[str, int], now: int) -> list[Event]:
            return [events.Seeded(now, ratings)] if self.tournament.needs_pairing else []

        return jobs.ReadRatings(self._room.settings.game, self.tournament.history.seeds, seeded)

    def _pairing(self) -> jobs.Compute:
        tournament, history = self.tournament, self.tournament.history

        def paired(pairing: Pairing, now: int) -> list[Event]:
            # The field may have changed meanwhile. That calls for another try, but must not keep
            # a round that is due waiting for ever.
            latest, next_at = tournament.history, tournament.next_at
            is_due = next_at is not None and next_at <= now
            still_fits = latest.rounds == history.rounds and set(history.seeds) <= set(latest.seeds)
            if tournament.needs_pairing and (latest is history or (is_due and still_fits)):
                return [events.Paired(now, [*pairing.pairs], [*pairing.byes])]
            return []

        return jobs.Compute(formats.pair, history, paired)

    def _filing(self) -> jobs.FileTable:
        version, revision = self.tournament.results_version, self.tournament.next_revision

        def filed(is_taken: bool, now: int) -> list[Event]:
            # If another table has this link, nothing counts as filed, and the next is tried.
            return [events.TableFiled(now, -1 if is_taken else version, revision)]

        return jobs.FileTable(lambda: self.views.final_table(revision), filed, revision)
