"""What is true for each person in a tournament just now, and what it is waiting for."""

from solrace_protocol.messages.tables import PlayerState, Status, WaitsFor
from solrace_protocol.messages.to_client import Phase, Situation
from solrace_server.pairing import formats
from solrace_server.pairing.history import Pairing
from solrace_server.room.modes.tournament.state import Tournament
from solrace_server.room.race import Race


def waits_for(tournament: Tournament) -> WaitsFor | None:
    room = tournament.room
    if tournament.status is Status.OVER:
        return None
    if tournament.status is Status.SIGNUP:
        if tournament.next_at is not None:
            return WaitsFor.START_TIME
        return WaitsFor.MISSED_START if tournament.plan.starts_at else WaitsFor.ORGANISER
    if room.paused_at is not None:
        return WaitsFor.PAUSE
    if not room.between_races:
        return WaitsFor.COUNTDOWN if room.phase is Phase.COUNTDOWN else WaitsFor.PLAYERS
    if tournament.pairing and not tournament.can_go_on:
        return WaitsFor.RETURNS
    return WaitsFor.ORGANISER if tournament.next_at is None else WaitsFor.BREAK


class Situations:
    """One look at the room, from which any number of viewers are told theirs."""

    def __init__(self, tournament: Tournament) -> None:
        self._room, self._tournament = tournament.room, tournament
        history, pairing = tournament.history, tournament.pairing or Pairing()
        self._opponents = pairing.opponents()
        self._byes = set(pairing.byes)
        self._walkovers = dict(pairing.walkovers)
        self._eliminated = formats.eliminated(history)
        if self._room.running:
            self._eliminated |= self._walkovers.keys()

    def of(self, player: str) -> Situation:
        opponent = self._opponents.get(player)
        if opponent is None or player in self._tournament.history.disqualified:
            return Situation(self._state(player))
        return Situation(self._state(player), opponent, self._state(opponent))

    def _state(self, player: str) -> PlayerState:
        tournament, race = self._tournament, self._room.running
        if player not in self._room.roster.entrants:
            return self._not_entered(player)
        if player in tournament.history.disqualified:
            return PlayerState.DISQUALIFIED
        if player in self._eliminated:
            return PlayerState.ELIMINATED
        if tournament.status is Status.OVER:
            return PlayerState.FINISHED
        if race and player in race.racers:
            return self._in_race(race, player)
        if player in tournament.history.withdrawn:
            return PlayerState.WITHDRAWN
        return self._without_board(player)

    def _not_entered(self, player: str) -> PlayerState:
        seat, tournament = self._room.seats.get(player), self._tournament
        if seat is None:
            return PlayerState.WATCHING
        if tournament.status is not Status.SIGNUP:
            return PlayerState.NOT_ENTERED
        if not tournament.plan.check_in:
            return PlayerState.SIGNED_UP
        return PlayerState.CHECKED_IN if seat.ready else PlayerState.MUST_CHECK_IN

    def _in_race(self, race: Race, player: str) -> PlayerState:
        is_absent = race.racers[player].absent
        if player in race.playing:
            return PlayerState.ABSENT if is_absent else PlayerState.RACING
        if is_absent:
            return PlayerState.FORFEITED
        is_withdrawn = player in self._tournament.history.withdrawn
        return PlayerState.WITHDRAWN if is_withdrawn else PlayerState.DONE

    def _without_board(self, player: str) -> PlayerState:
        tournament, has_opponent = self._tournament, player in self._opponents
        if tournament.pairing is None:
            return PlayerState.WAITING
        if player in self._byes:
            return PlayerState.WALKOVER if player in self._walkovers.values() else PlayerState.BYE
        if self._room.running:
            return PlayerState.FORFEITED if has_opponent else PlayerState.LEFT_OUT
        plays = has_opponent or not formats.is_head_to_head(tournament.plan.format)
        return PlayerState.PAIRED if plays else PlayerState.LEFT_OUT
