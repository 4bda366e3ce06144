"""The one place that decides who sees what.

Until a race is over, a card leaves only through `_visible` or as the `revealed` of a move that has
been played. The seed, the solution and the whole deal leave only through `results` and `review`.
"""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import TypeVar

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.rules.legality import is_dead_end
from solrace_protocol.rules.notation import Move
from solrace_protocol.settings import Boards
from solrace_server.room.race import Race, Racer, Seat
from solrace_server.room.state import Person, Room

_SPECTATORS_NAMED = 20

_Snapshot = TypeVar("_Snapshot", bound=tell.Snapshot)


def room_state(room: Room, spectators: Collection[Person]) -> tell.RoomState:
    return tell.RoomState(
        room=room.code,
        phase=room.phase,
        host=room.host.player if room.host else None,
        settings=room.settings,
        players=[_seated(room, player, seat) for player, seat in room.seats.items()],
        race=room.races,
        watching=len(spectators),
        spectators=[tell.Spectator(*person) for person in islice(spectators, _SPECTATORS_NAMED)],
        starts_at=room.starts_at,
        ends_at=room.running.ends_at if room.running else None,
        closes_at=room.closes_at,
        commitment=room.running.commitment if room.running else None,
        looking=room.looking,
        random_offered=room.looking and room.offer_at is None,
        unproven=room.unproven,
    )


def _seated(room: Room, player: str, seat: Seat) -> tell.Seated:
    ready, online = (True, True) if seat.bot else (seat.ready, player in room.online)
    return tell.Seated(player, seat.name, ready, online, room.wins[player], seat.bot)


def listing(room: Room) -> tell.Listing | None:
    if not (room.settings.listed and room.host and room.online):
        return None
    return tell.Listing(room.code, room.phase, room.host.name, len(room.seats), room.settings)


def may_see(room: Room, viewer: str, player: str) -> bool:
    race = room.race
    if race is None or player not in race.racers:
        return False
    if viewer == player or race.ending:
        return True
    return viewer not in race.playing and race.settings.boards is Boards.EVERYONE


def board(room: Room, viewer: str, player: str) -> tell.BoardState:
    race, racer = _racer_for(room, viewer, player)
    if viewer != player:
        return _visible(tell.BoardState, race, racer)
    moves = [(played.move, played.revealed) for played in racer.moves]
    history = tell.History(race.dealt.visible_columns(), len(race.dealt.stock), moves)
    return _visible(tell.BoardState, race, racer, history=history)


def live_board(room: Room, viewer: str, player: str) -> tell.LiveBoard:
    """The same for every viewer who gets it, so it may be encoded once."""
    return _visible(tell.LiveBoard, *_racer_for(room, viewer, player))


def ack(race: Race, player: str, seq: int) -> tell.Ack:
    played = race.racers[player].moves[seq - 1]
    return tell.Ack(race.number, seq, played.score, played.revealed)


def progress_rows(race: Race, players: Iterable[str]) -> list[tell.ProgressRow]:
    return [
        tell.ProgressRow(
            racer.player,
            racer.name,
            racer.line.board.score,
            racer.best,
            racer.best_ms,
            done=racer.player not in race.playing,
            stuck=is_dead_end(race.game, racer.line.board),
            bot=racer.bot,
        )
        for racer in map(race.racers.__getitem__, players)
    ]


def results(race: Race) -> tell.Results:
    assert race.ending is not None, "the seed stays secret until the race is over"
    standings = [
        tell.Standing(
            r.player, r.name, rank, r.best, r.best_ms, len(r.moves), r.timeline, r.bot, r.hints
        )
        for rank, r in race.standings()
    ]
    return tell.Results(
        race=race.number,
        game=race.game.id,
        rules=race.settings.rules,
        seed=race.seed,
        ended=race.ending,
        duration_ms=race.ends_at - race.began_at,
        standings=standings,
        commitment=race.commitment,
        solution=race.solution or None,
    )


def review(
    race: Race, player: str, winnable_at: int | None, lost_at: int | None, line: Iterable[Move]
) -> tell.Review:
    assert race.ending is not None, "the whole deal stays secret until the race is over"
    return tell.Review(
        race=race.number,
        columns=race.dealt.columns,
        face_down=race.dealt.face_down,
        stock=race.dealt.stock,
        moves=list(map(str, race.racers[player].line.moves())),
        winnable_at=winnable_at,
        lost_at=lost_at,
        line=list(map(str, line)),
    )


def may_hear(room: Room, viewer: str, remark: tell.Remark) -> bool:
    """Those who can see boards must not be able to coach."""
    racing = room.running if room.is_racing(viewer) else None
    return not (racing and remark.aside and remark.at >= racing.began_at)


def chat_history(room: Room, viewer: str) -> tell.ChatHistory:
    return tell.ChatHistory([remark for remark in room.chat if may_hear(room, viewer, remark)])


def _racer_for(room: Room, viewer: str, player: str) -> tuple[Race, Racer]:
    race = room.race
    if race is None:
        raise Refusal(Code.NOT_RACING, "no_race")
    if player not in race.racers:
        raise Refusal(Code.NOT_RACING, "not_in_race" if player == viewer else "no_such_player")
    if not may_see(room, viewer, player):
        raise Refusal(Code.FORBIDDEN, "rival_board" if viewer in race.playing else "boards_closed")
    return race, race.racers[player]


def _visible(kind: type[_Snapshot], race: Race, racer: Racer, **more: tell.History) -> _Snapshot:
    cards = racer.line.board
    return kind(
        race=race.number,
        player=racer.player,
        seq=len(racer.moves),
        columns=cards.visible_columns(),
        waste=cards.waste,
        stock=len(cards.stock),
        foundations=cards.foundation_tops(),
        score=cards.score,
        ends_at=race.ends_at,
        commitment=race.commitment,
        last_move=racer.moves[-1].move if racer.moves else None,
        **more,
    )
