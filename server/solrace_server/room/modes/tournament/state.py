"""What a tournament is now: the fold of its room's events.

Once it has begun no seat is ever removed, so every id in the history has a name.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from solrace_protocol.messages.tables import Status
from solrace_protocol.plan import Format, Seeding
from solrace_protocol.ranking import ResultState
from solrace_protocol.settings import Plan
from solrace_server.pairing import formats
from solrace_server.pairing.history import History, Pairing, Round, RoundResult, Row
from solrace_server.room import events
from solrace_server.room.events import Event
from solrace_server.room.mode import FAR_OFF_MS
from solrace_server.room.race import Race
from solrace_server.room.state import Room


class RoundRace(NamedTuple):
    """The race that decided a round of the history."""

    game: str
    replay: str | None  # None if nobody came
    race: int | None  # None if it had only walkovers


class VoidedRound(NamedTuple):
    game: str
    replay: str
    by: str


class Tournament:
    def __init__(self, room: Room, plan: Plan) -> None:
        self.room = room  # only to be read
        self.plan = plan
        self.status = Status.SIGNUP
        self.began_at = 0
        self.next_at = _start_of(plan)  # the start, or the end of the break
        self.paused_at: int | None = None

        self.history = History(plan.format, 0, ())
        self.raced: list[RoundRace] = []
        self.voided: list[VoidedRound] = []  # those whose rating changes are yet to be taken back
        self.pairing: Pairing | None = None  # of the round under way, or the next
        self.drawn = Pairing()  # the same, before walkovers
        self.needs_seeding = False
        self.expected_back: set[str] = set()  # the withdrawn who return by connecting
        # Those who would have been dealt in but for a disqualification that still stands.
        self.held_boards: set[str] = set()
        self._standings: tuple[History | None, list[Row]] = (None, [])

        self.version = 0  # counts the changes to its standings and its pairing
        self.results_version = 0  # counts those among them that a final table has to show
        self.filed_version = 0
        self.revision: int | None = None  # of the latest final table, from 0

    @property
    def round(self) -> int:
        """The one under way or the next; once it is over, the last."""
        return len(self.history.rounds) + (self.status is not Status.OVER)

    @property
    def in_break(self) -> bool:
        return self.status is Status.RUNNING and self.room.between_races

    @property
    def needs_pairing(self) -> bool:
        return self.in_break and self.pairing is None

    @property
    def needs_filing(self) -> bool:
        """The final table links to the rounds' replays, so those go first."""
        return self.status is Status.OVER and not (self.is_filed or self.room.unfiled)

    @property
    def is_filed(self) -> bool:
        return self.status is Status.OVER and self.filed_version == self.results_version

    @property
    def next_revision(self) -> int:
        """A final table never changes. A correction is filed beside it, with a link of its own."""
        return 0 if self.revision is None else self.revision + 1

    @property
    def is_walkover(self) -> bool:
        """Whether the round that is paired is decided with no race."""
        if self.pairing is None or self.plan.format is not Format.KNOCKOUT:
            return False
        return bool(self.pairing.byes) and not self.pairing.pairs

    @property
    def can_go_on(self) -> bool:
        return self.is_walkover or bool(self.racers())

    @property
    def void_race(self) -> int | None:
        return self.room.race_under_way or (self.raced[-1].race if self.raced else None)

    @property
    def takes_late_entries(self) -> bool:
        history = self.history
        in_time = self.status is Status.RUNNING and 2 * len(history.rounds) < history.length
        return in_time and formats.takes_late_entries(history.format)

    def standings(self) -> list[Row]:
        """A large table takes a while, and people who come and go do not change it."""
        scored = replace(self.history, withdrawn=frozenset())
        if scored != self._standings[0]:
            self._standings = (scored, formats.standings(scored))
        return self._standings[1]

    def would_enter(self) -> list[str]:
        """The field if it began now, in the order of the roster or of joining."""
        seats = self.room.seats
        field = [player for player, seat in seats.items() if seat.ready or not self.plan.check_in]
        if self.plan.seeding is Seeding.JOINING:
            field.sort(key=lambda player: (seats[player].unclaimed, seats[player].joined_at))
        return field

    def racers(self) -> list[str]:
        """Who gets a board in the round that is paired."""
        return self.with_a_game(self.history.active)

    def with_a_game(self, players: Iterable[str]) -> list[str]:
        if self.pairing is None:
            return []
        paired = self.pairing.opponents()
        everyone_races = not formats.is_head_to_head(self.plan.format)
        return [player for player in players if everyone_races or player in paired]

    def apply(self, event: Event) -> None:
        """The room has already applied it."""
        history = self.history
        match event:
            case events.Configured(_, settings) if settings.tournament:
                self._replan(settings.tournament)
            case events.Began():
                self._begin(event)
            case events.StartMissed() | events.RoundBegan():
                self.next_at = None
            case events.RoundCalled(at):
                self.next_at = at
            case events.TimeAdded(_, ms) if self.next_at is not None:
                self.next_at += ms
            case events.Stalled(_, ms):
                self._lengthen_break(ms)
            case events.ClockJumped(_, ms):
                self._follow_clock(ms)
            case events.Paused(at, paused):
                if self.paused_at is not None:
                    self._lengthen_break(at - self.paused_at)
                self.paused_at = at if paused else None

            case events.Seeded(_, ratings):
                self.needs_seeding = False
                by_rating = sorted(history.seeds, key=lambda player: -ratings.get(player, 0))
                self._set_history(replace(history, seeds=tuple(by_rating)))
            case events.Paired(_, pairs, byes):
                self.drawn = Pairing(tuple(pairs), tuple(byes))
                self.pairing = formats.as_played(history, self.drawn)
                self.version += 1
            case events.Dealt():
                self.held_boards = set(self.with_a_game(history.disqualified - history.withdrawn))
            case events.Finished(at) if self.room.race:
                self._close_round(self.room.race, at)
            case events.RoundWalkedOver(at):
                self._add_round(RoundRace(self.room.settings.game, None, None), {}, at)
            case events.Cancelled(at):
                self._end_round(history, at)
            case events.Voided(at, by):
                if by and (replay := self.raced[-1].replay):
                    self.voided.append(VoidedRound(self.raced[-1].game, replay, by))
                self._end_round(replace(history, rounds=history.rounds[:-1], ended_early=False), at)
                if self.raced.pop().race is None:
                    self.next_at = None  # or a short break would end in the same walkovers at once
            case events.RoundUnrated(_, replay):
                self.voided = [raced for raced in self.voided if raced.replay != replay]
            case events.Concluded(at):
                length = len(history.rounds) if history.edition == 1 else history.length
                self._end_round(replace(history, length=length, ended_early=True), at)
            case events.TableFiled(_, version, revision):
                self.filed_version = self.results_version if revision is None else version
                self.revision = revision or 0

            case events.Entered(_, player):
                self.expected_back.discard(player)
                seeds = history.seeds if player in history.seeds else (*history.seeds, player)
                withdrawn = history.withdrawn - {player}
                self._set_history(replace(history, seeds=seeds, withdrawn=withdrawn))
            case events.Withdrew(_, player, until_back):
                if until_back:
                    self.expected_back.add(player)
                else:
                    self.expected_back.discard(player)
                self._set_history(replace(history, withdrawn=history.withdrawn | {player}))
            case events.Disqualified(_, player):
                self.held_boards.discard(player)
                self._set_history(
                    replace(history, disqualified=frozenset(self.room.roles.disqualified))
                )
                self.results_version += 1
            case events.SeatPassed(_, old, player):
                self._pass_seat(old, player)
            case events.NameCorrected() | events.Relabelled() | events.DeclaredBot():
                self.version += 1

    def _replan(self, plan: Plan) -> None:
        """Unless the plan names another start, it stays as players were shown it."""
        if plan.starts_at != self.plan.starts_at:
            self.next_at = _start_of(plan)
        self.plan = plan

    def _lengthen_break(self, ms: int) -> None:
        if self.in_break and self.next_at:
            self.next_at += ms

    def _follow_clock(self, ms: int) -> None:
        """The start is a date, and so is the end of a long break, unless it is paused."""
        if self.paused_at is not None:
            self.paused_at += ms
        if self.paused_at is not None or self.plan.break_ * 1000 <= FAR_OFF_MS:
            self._lengthen_break(ms)

    def _close_round(self, race: Race, at: int) -> None:
        results = {
            player: RoundResult(racer.best, racer.best_ms, racer.state and self._forfeit_of(player))
            for player, racer in race.racers.items()
        }
        replay = self.room.keys.replay(race.number) if race.people - race.absent else None
        self._add_round(RoundRace(race.game.id, replay, race.number), results, at)

    def _add_round(self, raced: RoundRace, results: dict[str, RoundResult], at: int) -> None:
        assert self.pairing is not None
        for player in (*self.pairing.opponents(), *dict(self.pairing.walkovers)):
            results.setdefault(player, RoundResult(0, 0, self._forfeit_of(player)))
        self.raced.append(raced)
        rounds = (*self.history.rounds, Round(self.pairing, results))
        self._end_round(replace(self.history, rounds=rounds), at)

    def _forfeit_of(self, player: str) -> ResultState:
        is_disqualified = player in self.history.disqualified
        return ResultState.DISQUALIFIED if is_disqualified else ResultState.FORFEITED

    def _end_round(self, history: History, at: int) -> None:
        """Go on to the break before the next round, or to the end."""
        self._set_history(history)
        self.results_version += 1
        if formats.is_over(history):
            self.status, self.next_at = Status.OVER, None
        else:
            self.status = Status.RUNNING
            self.next_at = None if self.plan.manual else at + round(self.plan.break_ * 1000)

    def _set_history(self, history: History) -> None:
        """A round keeps its draw from its countdown on, and its walkovers from its deal on."""
        self.history = history
        self.version += 1
        if self.room.between_races:
            self.pairing = None
        elif not self.room.running:
            self.pairing = formats.as_played(history, self.drawn)

    def _begin(self, began: events.Began) -> None:
        plan = self.plan
        self.status, self.began_at, self.next_at = Status.RUNNING, began.at, began.at
        self.needs_seeding = plan.seeding is Seeding.RATING
        history = History(plan.format, began.rounds, tuple(began.entrants), edition=began.edition)
        self._set_history(replace(history, scoring=plan.scoring, drop_worst=plan.drop_worst))

    def _pass_seat(self, old: str, new: str) -> None:
        if old in self.expected_back:
            self.expected_back = self.expected_back - {old} | {new}
        if old in self.held_boards:
            self.held_boards = self.held_boards - {old} | {new}
        self.history = self.history.renamed(old, new)
        self.pairing = self.pairing and self.pairing.renamed(old, new)
        self.drawn = self.drawn.renamed(old, new)
        if self.status is not Status.SIGNUP:
            self.version += 1


def _start_of(plan: Plan) -> int | None:
    return round(plan.starts_at * 1000) if plan.starts_at else None
