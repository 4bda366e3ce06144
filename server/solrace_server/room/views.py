"""The one place that decides who sees what.

Until a race is over, a card leaves only through `_visible` or as the `revealed` of a move that has
been played, and someone else's board only as old as the room's delay. The seed, the solution and
the whole deal leave only through `results`, `review` and `record`. A sealed deal never does.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.ranking import winners
from solrace_protocol.record import Record, Recording
from solrace_protocol.settings import Boards
from solrace_server.room import alone, club
from solrace_server.room.orders import check_not_racing, check_roster_keeper, is_in_race
from solrace_server.room.race import Race, Racer, Seat
from solrace_server.room.roles import Person
from solrace_server.room.seating import check_welcome
from solrace_server.room.state import Room

_SPECTATORS_NAMED = 50
_TIMELINES = 16

_Snapshot = TypeVar("_Snapshot", bound=tell.Snapshot)

# The room.


def room_state(room: Room, spectators: Collection[Person]) -> tell.RoomState:
    race, roles = room.running, room.roles
    return tell.RoomState(
        room=room.code,
        phase=room.phase,
        host=(roles.host.player or None) if roles.host else None,
        settings=room.settings,
        players=[_seated(room, player, seat) for player, seat in room.seats.items()],
        race=room.races,
        watching=len(spectators),
        spectators=[tell.Spectator(*person) for person in islice(spectators, _SPECTATORS_NAMED)],
        watch_key=room.keys.watch,
        casters=_people(roles.casters),
        starts_at=room.starts_at,
        zero_at=race.zero_at if race else None,
        ends_at=race.ends_at if race else None,
        closes_at=room.closes_at,
        commitment=race.commitment if race else None,
        looking=room.looking,
        random_offered=room.looking and room.offer_at is None,
        unproven=room.unproven,
        tournament=room.mode.views.summary(),
        paused_at=room.paused_at,
        cohosts=_people(roles.cohosts),
        muted=_people(roles.muted),
        locked=room.house_rules.admitted is not None,
        slow_chat=room.house_rules.slow_chat,
        untimed=bool(race and race.is_untimed),
        attempt=room.mode.views.attempt(),
        duel=room.mode.views.duel(),
        club=club.state(room),
    )


def invitation(room: Room, viewer: str, ticket: str | None) -> tell.Invitation:
    check_welcome(room, viewer)
    seat = room.roster.seat_behind(ticket) if ticket else None
    if ticket and seat is None and viewer not in room.seats:
        raise Refusal(Code.FORBIDDEN, "bad_ticket")
    return tell.Invitation(
        room.settings,
        closed=room.roster.closed,
        ticket_name=room.seats[seat].name if seat else None,
        seated=viewer in room.seats,
        racing=room.is_racing(viewer),
        organiser=room.may_send_roster(viewer),
        club=club.state(room),
    )


def access(room: Room, viewer: str, *, watch_only: bool) -> tell.Access:
    organises = room.roles.is_organiser(viewer) and room.mode.policy.has_host and not watch_only
    return tell.Access(
        boards_closed=_why_closed(room, viewer),
        hints=room.gives_hints and room.is_racing(viewer),
        organises=organises,
        delegates=organises and not is_in_race(room, viewer),
        pauses=alone.may_pause(room, viewer) and room.is_racing(viewer),
        retries=organises and alone.may_retry(room, viewer),
    )


def _people(names: dict[str, str]) -> list[tell.Spectator]:
    return [tell.Spectator(*person) for person in names.items()]


def tickets(room: Room, viewer: str) -> tell.Tickets:
    check_roster_keeper(room, viewer)
    check_not_racing(room, viewer)
    unused = room.roster.tickets
    return tell.Tickets(
        [
            tell.Ticket(id_, seat.name, unused[id_])
            for id_, seat in room.seats.items()
            if id_ in unused
        ]
    )


def _seated(room: Room, player: str, seat: Seat) -> tell.Seated:
    ready, online = (seat.ready, player in room.online) if seat.is_person else (True, True)
    return tell.Seated(
        player,
        seat.name,
        ready,
        online,
        room.wins[player],
        bot=seat.bot,
        ghost=bool(seat.ghost),
        unclaimed=seat.unclaimed,
        absent=seat.absent,
        declared_bot=seat.declared_bot,
    )


def listing(room: Room, watching: int) -> tell.Listing | None:
    if not (room.settings.listed and room.house_rules.is_open and room.roles.host and room.online):
        return None
    if alone.is_set_aside(room):
        return None
    row = tell.Listing(
        room.code,
        room.phase,
        room.roles.host.name,
        len(room.seats),
        room.settings,
        room.keys.watch,
        watching,
    )
    if race := room.running:
        _, leader = race.standings()[0]
        row.ends_at, row.best = race.ends_at, leader.best
        row.leader = leader.name if leader.best else None
    return row


# The chat.


def hears_asides(room: Room, viewer: str) -> bool:
    """Those who can see boards must not coach anyone who is racing, or may be reinstated."""
    return not (room.is_racing(viewer) or viewer in room.roles.disqualified)


def may_hear(room: Room, viewer: str, remark: tell.Remark) -> bool:
    race = room.running
    is_aside = race is not None and remark.aside and remark.at >= race.asides_from
    return not is_aside or hears_asides(room, viewer)


def chat_history(room: Room, viewer: str) -> tell.ChatHistory:
    return tell.ChatHistory([remark for remark in room.chat if may_hear(room, viewer, remark)])


# Boards.


def _why_closed(room: Room, viewer: str) -> str | None:
    """The reason of the refusal that this viewer would get for someone else's board."""
    race = room.race
    if race is None:
        return "no_race"
    if room.mode.policy.is_sealed:
        return "sealed"
    if race.ending:
        return None
    if viewer in race.playing:
        return "rival_board"
    if viewer in room.roles.disqualified:
        return "sitting_out"  # they may yet be reinstated, and play on
    if room.paused_at is not None:
        return "paused"
    if race.settings.boards is Boards.CASTERS:
        is_caster = viewer in room.roles.casters and viewer not in race.racers
        return None if is_caster else "casters_only"
    return None if race.settings.boards is Boards.EVERYONE else "boards_closed"


def board(room: Room, viewer: str, player: str, now: int) -> tell.BoardState:
    race, racer = _racer_for(room, viewer, player)
    if viewer != player:
        return _visible(tell.BoardState, race, racer, moves_shown(race, player, now))
    moves = list(zip(racer.moves.texts, racer.moves.reveals, strict=True))
    history = tell.History(race.dealt.visible_columns(), len(race.dealt.stock), moves)
    return _visible(tell.BoardState, race, racer, len(racer.moves), history=history)


def live_board(room: Room, viewer: str, player: str, now: int) -> tell.LiveBoard:
    """The same for every viewer who gets it, so it may be encoded once."""
    race, racer = _racer_for(room, viewer, player)
    return _visible(tell.LiveBoard, race, racer, moves_shown(race, player, now))


def moves_shown(race: Race, player: str, now: int) -> int:
    """How many of a player's moves are old enough for others to see."""
    moves = race.racers[player].moves
    if race.ending or not race.delay_ms:
        return len(moves)
    return bisect_right(moves.times, now - race.zero_at - race.delay_ms, lo=moves.oldest_sight)


def next_shown_at(race: Race, player: str, shown: int) -> int | None:
    """When others may see the move after those, if it has been made."""
    times = race.racers[player].moves.times
    return race.zero_at + times[shown] + race.delay_ms if shown < len(times) else None


def _racer_for(room: Room, viewer: str, player: str) -> tuple[Race, Racer]:
    race = room.race
    if race is None:
        raise Refusal(Code.NOT_RACING, "no_race")
    if player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race" if player == viewer else "no_such_player")
    if viewer != player and (reason := _why_closed(room, viewer)):
        raise Refusal(Code.FORBIDDEN, reason)
    return race, race.racers[player]


def _visible(
    kind: type[_Snapshot], race: Race, racer: Racer, seq: int, **more: tell.History
) -> _Snapshot:
    cards, moved = racer.moves.sight_after(seq)
    return kind(
        race=race.number,
        player=racer.player,
        seq=seq,
        columns=cards.visible_columns(),
        waste=cards.waste,
        stock=len(cards.stock),
        foundations=cards.foundation_tops(),
        score=cards.score,
        ends_at=race.ends_at,
        commitment=race.commitment,
        last_move=racer.moves.texts[seq - 1] if seq else None,
        last_cards=moved,
        **more,
    )


# Scores.


def ack(race: Race, player: str, seq: int) -> tell.Ack:
    moves = race.racers[player].moves
    return tell.Ack(race.number, seq, moves.scores[seq - 1], moves.reveals[seq - 1])


def progress_rows(race: Race, players: Iterable[str]) -> list[tell.ProgressRow]:
    return [
        tell.ProgressRow(
            racer.player,
            racer.name,
            racer.score,
            racer.best,
            racer.best_ms,
            done=racer.player not in race.playing,
            stuck=racer.stuck,
            bot=racer.bot,
            ghost=racer.ghost,
            state=racer.state,
            declared_bot=racer.declared_bot,
        )
        for racer in map(race.racers.__getitem__, players)
    ]


def timelines(room: Room) -> tell.Timelines:
    if room.race is None:
        raise Refusal(Code.NOT_RACING, "no_race")
    leaders = room.race.standings()[:_TIMELINES]
    return tell.Timelines(room.race.number, {r.player: r.timeline for _, r in leaders})


# After the race.


def finished_race(room: Room, *, is_filed: bool = False) -> Race:
    race = room.race
    if race is None or race.ending is None or (is_filed and race.ratings is None):
        raise Refusal(Code.NOT_RACING, "no_results")
    return race


def results(room: Room, race: Race) -> tell.Results:
    assert race.ending is not None, "the seed stays secret until the race is over"
    conceded, is_sealed = race.concessions(), room.mode.policy.is_sealed
    standings = [
        tell.Standing(
            r.player,
            r.name,
            rank,
            r.best,
            r.best_ms,
            0 if is_sealed and r.ghost else len(r.moves),
            r.timeline,
            r.bot,
            r.ghost,
            r.hints,
            r.state,
            conceded.get(r.player, ()),
            r.declared_bot,
        )
        for rank, r in race.standings()
    ]
    return tell.Results(
        race=race.number,
        game=race.game.id,
        rules=race.settings.rules,
        seed="" if is_sealed else race.seed,
        ended=race.ending,
        duration_ms=race.duration_ms,
        standings=standings,
        commitment=race.commitment,
        solution=race.solution or None,
        rated=race.unrated is None,
        unrated=None if is_sealed else race.unrated,
        winners=[] if race.practice else winners(race.racers.values()),
        practice=tuple(race.practice),
    )


def filed(room: Room, race: Race) -> tell.Filed:
    ratings = [tell.RatingChange(one.player, one.before, one.after) for one in race.ratings or ()]
    return tell.Filed(race.number, room.keys.replay(race.number), ratings)


def record(room: Room, race: Race, *, with_moves: bool = True) -> Record:
    assert race.ending is not None, "the seed stays secret until the race is over"
    conceded = race.concessions()
    recordings = [
        Recording(
            r.player,
            r.name,
            rank,
            r.best,
            r.best_ms,
            r.moves.timed() if with_moves else [],
            r.bot,
            r.ghost,
            r.hints,
            r.state,
            conceded.get(r.player, ()),
            r.declared_bot,
            r.ghost_of,
        )
        for rank, r in race.standings()
    ]
    return Record(
        id=room.keys.replay(race.number),
        game=race.game.id,
        rules=race.settings.rules,
        undo=race.settings.undo,
        seed=race.seed,
        commitment=race.commitment,
        began_at=race.began_at,
        time_limit_ms=race.limit_ms,
        duration_ms=race.duration_ms,
        ended=race.ending,
        rated=race.unrated is None,
        solution=race.solution or None,
        players=recordings,
        practice=tuple(race.practice),
    )


def review(race: Race, player: str, found: tell.Review) -> tell.Review:
    assert race.ending is not None, "the whole deal stays secret until the race is over"
    field = (
        tell.Rival(racer.player, racer.name, racer.bot, racer.timeline)
        for _, racer in race.standings()
        if racer.moves
    )
    return with_rivals(replace(found, race=race.number), player, field)


def with_rivals(review: tell.Review, player: str, field: Iterable[tell.Rival]) -> tell.Review:
    """A review compares its player with the best of the others. `field` has the best first."""
    others = (one for one in field if one.player != player)
    return replace(review, rivals=list(islice(others, limits.REVIEW_RIVALS)))
