"""What is told of a tournament. All of it is public: it holds no card, seed or ticket."""

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages.tables import (
    FinalTable,
    Problem,
    RoundSheet,
    Score,
    Slot,
    Status,
    TableRow,
    TournamentState,
)
from solrace_protocol.plan import Format
from solrace_protocol.settings import Settings
from solrace_server.room.organising import beginning
from solrace_server.room.state import Room
from solrace_server.room.tournament import Tournament
from solrace_server.tournament import formats, knockout
from solrace_server.tournament.history import History


def outlook(settings: Settings, players: int) -> tell.Outlook:
    if (plan := settings.tournament) is None:
        raise Refusal(Code.BAD_SETTINGS, "no_tournament")
    rounds = formats.length_for(plan.format, players, plan.rounds)
    return tell.Outlook(rounds, _longest_ms(settings, range(rounds)))


def state(room: Room, tournament: Tournament) -> TournamentState:
    history, problem = tournament.history, None
    rounds: int | None = history.length
    entrants = len(history.seeds)
    if tournament.status is Status.SIGNUP:
        entrants = len(tournament.would_enter())
        try:
            rounds = beginning(tournament, 0).rounds
        except Refusal as refusal:
            rounds, problem = None, refusal
    elif tournament.in_break and tournament.pairing and not tournament.racers():
        problem = Refusal(Code.NOT_RACING, "nobody_to_race")

    begun = len(history.rounds) + (not room.between_races)
    longest_ms = _longest_ms(room.settings, range(begun, rounds or 0))
    return TournamentState(
        status=tournament.status,
        round=tournament.round,
        rounds=rounds,
        entrants=entrants,
        closed=tournament.closed,
        late_entry=tournament.takes_late_entries,
        longest_ms=longest_ms,
        next_at=tournament.next_at,
        ends_by=None if problem else _ends_by(room, tournament, longest_ms),
        problem=Problem(str(problem), problem.reason, problem.details) if problem else None,
        link=room.keys.final_table(tournament.number) if tournament.is_filed else None,
    )


def pairings(tournament: Tournament) -> tell.Pairings | None:
    if tournament.pairing is None or not formats.is_head_to_head(tournament.plan.format):
        return None
    return tell.Pairings(tournament.round, [*tournament.pairing.tables], [*tournament.pairing.byes])


def standings(tournament: Tournament, table: tell.Table) -> tell.Standings:
    played = len(tournament.history.rounds)
    return tell.Standings(played, tournament.status is Status.OVER, table.rows)


def table(room: Room, tournament: Tournament) -> tell.Table:
    history, sheet = tournament.history, None
    if tournament.status is Status.SIGNUP:
        return tell.Table([])
    if pairing := tournament.pairing:
        sheet = RoundSheet(tournament.round, room.settings.game, [*pairing.tables], [*pairing.byes])
    rows = [
        TableRow(
            row.player,
            room.seats[row.player].name,
            row.rank,
            row.points,
            dict(row.tiebreaks),
            row.ahead_by,
            _out(history, row.player, row.points),
        )
        for row in tournament.standings()
    ]
    return tell.Table(rows, sheet, _bracket(history))


def rounds(tournament: Tournament) -> list[RoundSheet]:
    history, sheets = tournament.history, []
    for index, ((pairing, runs), raced) in enumerate(
        zip(history.rounds, tournament.raced, strict=True)
    ):
        scores = {
            player: Score(points, *runs.get(player, (0, 0, player not in pairing.byes)))
            for player, points in formats.round_points(history, index).items()
        }
        tables, byes = [*pairing.tables], [*pairing.byes]
        sheets.append(RoundSheet(index + 1, raced.game, tables, byes, scores, raced.replay))
    return sheets


def final_table(room: Room, tournament: Tournament) -> FinalTable:
    final = table(room, tournament)
    return FinalTable(
        id=room.keys.final_table(tournament.number),
        settings=room.settings.for_round(0),
        began_at=tournament.began_at,
        rows=final.rows,
        rounds=rounds(tournament),
        bracket=final.bracket,
        log=list(tournament.log),
    )


def _out(history: History, player: str, points: float) -> str | None:
    if player in history.disqualified:
        return "disqualified"
    if history.format is Format.KNOCKOUT and points < len(history.rounds):
        return "eliminated"
    return "withdrawn" if player in history.withdrawn else None


def _bracket(history: History) -> list[list[Slot]] | None:
    return knockout.bracket(history) if history.format is Format.KNOCKOUT else None


def _longest_ms(settings: Settings, rounds: range) -> int:
    """From the first one's countdown to the last one's limit."""
    assert settings.tournament is not None
    racing = sum(settings.countdown + settings.for_round(index).time_limit for index in rounds)
    breaks = 0 if settings.tournament.manual else max(0, len(rounds) - 1)
    return round(1000 * (racing + breaks * settings.tournament.break_))


def _ends_by(room: Room, tournament: Tournament, longest_ms: int) -> int | None:
    if tournament.plan.manual:
        return None
    if room.between_races:
        return tournament.next_at and tournament.next_at + longest_ms
    rest = longest_ms and longest_ms + round(tournament.plan.break_ * 1000)
    if room.running:
        return room.running.ends_at + rest
    return room.starts_at and room.starts_at + round(room.settings.time_limit * 1000) + rest
