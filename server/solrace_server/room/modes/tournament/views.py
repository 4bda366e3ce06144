"""What is told of a tournament. All of it is public: it holds no card, seed or ticket."""

from collections.abc import Callable

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages.tables import (
    FinalTable,
    Match,
    Problem,
    RoundSheet,
    Status,
    TableRow,
    TournamentState,
)
from solrace_protocol.plan import Format
from solrace_protocol.settings import Settings
from solrace_server.pairing import formats, head_to_head, knockout
from solrace_server.pairing.history import History, Pairing
from solrace_server.room import events
from solrace_server.room.code_masking import table_without_code
from solrace_server.room.events import Event
from solrace_server.room.mode_views import ModeViews, SheetMaker
from solrace_server.room.modes.tournament.organising import beginning
from solrace_server.room.modes.tournament.results import Results
from solrace_server.room.modes.tournament.situations import Situations, waits_for
from solrace_server.room.modes.tournament.state import Tournament

_AWAITED_NAMED = 5


class TournamentViews(ModeViews):
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._results = Results(tournament)
        self._table = (-1, tell.Table([]))
        self._last_standings = tell.Standings(0, False, [])
        self._log = tell.Log([], whole=True)

    def summary(self) -> TournamentState:
        return _summary(self._tournament, self._results)

    def table(self) -> tell.Table:
        if self._table[0] != self._tournament.version:
            self._table = self._tournament.version, _table(self._tournament, self._results)
        return self._table[1]

    def sheets(self) -> list[SheetMaker]:
        return self._results.sheets()

    def situations(self) -> Callable[[str], tell.Situation]:
        return Situations(self._tournament).of

    def opponents(self) -> dict[str, str]:
        return (self._tournament.pairing or Pairing()).opponents()

    def on_entering(self) -> list[tell.Message]:
        room = self._tournament.room
        of_the_round = [] if room.between_races else self._pairings()
        if room.between_races and room.race:
            of_the_round = self._standings()  # which follow that round's results
        if self._log.entries != room.actions:
            self._log = tell.Log([*room.actions], whole=True)
        return [*of_the_round, self.table(), self._log]

    def after(self, event: Event) -> list[tell.Message]:
        match event:
            case events.RoundBegan():
                return self._pairings()
            case events.Finished() | events.Concluded():
                return self._standings()
            case events.RoundWalkedOver():
                rounds = self._tournament.history.rounds
                byes = [*rounds[-1].pairing.byes]
                return [tell.Pairings(len(rounds), [], byes), *self._standings()]
        return []

    def final_table(self, revision: int) -> FinalTable:
        room, final = self._tournament.room, self.table()
        table = FinalTable(
            id=room.keys.final_table(room.roster.number, revision),
            settings=room.settings.for_round(0),
            began_at=self._tournament.began_at,
            rows=final.rows,
            rounds=[make_sheet() for make_sheet in self.sheets()],
            bracket=final.bracket,
            log=room.actions,
            matches=final.matches,
            winners=_winners(self._tournament, self._results),
        )
        return table_without_code(room.code, table)

    def _pairings(self) -> list[tell.Message]:
        tournament, pairing = self._tournament, self._tournament.pairing
        if pairing is None or not formats.is_head_to_head(tournament.plan.format):
            return []
        return [tell.Pairings(tournament.round, [*pairing.pairs], [*pairing.byes])]

    def _standings(self) -> list[tell.Message]:
        played, rows = len(self._tournament.history.rounds), self.table().rows
        is_over = self._tournament.status is Status.OVER
        if self._last_standings.rows is not rows:
            self._last_standings = tell.Standings(played, is_over, rows)
        return [self._last_standings] if played or is_over else []


def estimate(settings: Settings, players: int) -> tell.PlanEstimate:
    if (plan := settings.tournament) is None:
        raise Refusal(Code.BAD_SETTINGS, "no_tournament")
    rounds = formats.length_for(plan.format, players, plan.rounds)
    ahead = range(rounds)
    return tell.PlanEstimate(rounds, _longest_ms(settings, ahead), _play_ms(settings, ahead))


def _summary(tournament: Tournament, results: Results) -> TournamentState:
    room, history, problem = tournament.room, tournament.history, None
    rounds: int | None = len(history.rounds) if history.ended_early else history.length
    entrants = len(history.seeds)
    if tournament.status is Status.SIGNUP:
        entrants = len(tournament.would_enter())
        try:
            rounds = beginning(tournament, 0).rounds
        except Refusal as refusal:
            rounds, problem = None, refusal
    elif tournament.in_break and tournament.pairing and not tournament.can_go_on:
        problem = Refusal(Code.NOT_RACING, "nobody_to_race")

    begun = len(history.rounds) + (not room.between_races)
    ahead = range(begun, rounds or 0) if tournament.status is not Status.OVER else range(0)
    longest_ms, race = _longest_ms(room.settings, ahead), room.running
    playing = [player for player in race.racers if player in race.playing] if race else []
    revision = tournament.revision if tournament.is_filed else None
    return TournamentState(
        status=tournament.status,
        round=tournament.round,
        rounds=rounds,
        entrants=entrants,
        closed=room.roster.closed,
        late_entry=tournament.takes_late_entries,
        longest_ms=longest_ms,
        next_at=tournament.next_at,
        ends_by=None if problem else _ends_by(tournament, longest_ms),
        problem=Problem(str(problem), problem.reason, problem.details) if problem else None,
        link=None if revision is None else room.keys.final_table(room.roster.number, revision),
        play_ms=_play_ms(room.settings, ahead),
        waits_for=waits_for(tournament),
        playing=len(playing),
        waiting_for=playing[:_AWAITED_NAMED],
        winners=_winners(tournament, results),
        void_race=tournament.void_race,
    )


def _table(tournament: Tournament, results: Results) -> tell.Table:
    room, history, sheet = tournament.room, tournament.history, None
    if tournament.status is Status.SIGNUP:
        return tell.Table([])
    if pairing := tournament.pairing:
        sheet = RoundSheet(tournament.round, room.settings.game, [*pairing.pairs], [*pairing.byes])
        sheet.matches = [*map(Match, pairing.pairs), *head_to_head.unplayed_matches(pairing)]
    eliminated = formats.eliminated(history)
    rows = [
        TableRow(
            row.player,
            room.seats[row.player].name,
            row.rank,
            row.points,
            dict(row.tiebreaks),
            row.ahead_by,
            _out(history, row.player, eliminated),
            room.seats[row.player].declared_bot,
        )
        for row in results.standings()
    ]
    if history.format is not Format.KNOCKOUT:
        return tell.Table(rows, sheet)
    bracket = knockout.bracket(history, tournament.pairing)
    return tell.Table(rows, sheet, [[match.players for match in row] for row in bracket], bracket)


def _winners(tournament: Tournament, results: Results) -> list[str]:
    is_over = tournament.status is Status.OVER
    return formats.winners(tournament.history, results.standings()) if is_over else []


def _out(history: History, player: str, eliminated: set[str]) -> str | None:
    if player in history.disqualified:
        return "disqualified"
    if player in eliminated:
        return "eliminated"
    return "withdrawn" if player in history.withdrawn else None


def _play_ms(settings: Settings, rounds: range) -> int:
    return round(1000 * sum(settings.for_round(index).time_limit for index in rounds))


def _longest_ms(settings: Settings, rounds: range) -> int:
    """The time from the first round's countdown to the last one's limit."""
    assert settings.tournament is not None
    breaks = 0 if settings.tournament.manual else max(0, len(rounds) - 1)
    waiting = len(rounds) * settings.countdown + breaks * settings.tournament.break_
    return _play_ms(settings, rounds) + round(1000 * waiting)


def _ends_by(tournament: Tournament, longest_ms: int) -> int | None:
    room = tournament.room
    if tournament.plan.manual:
        return None
    if room.between_races:
        return tournament.next_at and tournament.next_at + longest_ms
    rest = longest_ms and longest_ms + round(tournament.plan.break_ * 1000)
    if room.running:
        return room.running.ends_at + rest
    return room.starts_at and room.starts_at + round(room.settings.time_limit * 1000) + rest
