"""A game with one person in it is their own: they can pause it, put it down and try it again."""

from solrace_protocol.errors import Code, Refusal
from solrace_server.room import events
from solrace_server.room.events import Event
from solrace_server.room.race import Race
from solrace_server.room.state import Room

# An untimed game pauses by itself after so long without a move.
OFFLINE_MS = 30_000
IDLE_MS = 30 * 60_000


def own_game(room: Room) -> tuple[str, Race] | None:
    player, race = room.lone_player, room.running
    return (player, race) if player and race else None


def may_pause(room: Room, player: str) -> bool:
    """Not while someone else has sat down for the next race, which a pause would put off."""
    return room.lone_player == player and (room.people == [player] or is_set_aside(room))


def is_set_aside(room: Room) -> bool:
    """A game that is paused or untimed may never end, so nobody may sit down to wait for it."""
    race = room.running
    return bool(race and room.lone_player and (race.is_untimed or room.paused_at is not None))


def pause(room: Room, player: str, paused: bool, now: int) -> list[Event]:
    if not may_pause(room, player):
        raise Refusal(Code.FORBIDDEN, "only_alone")
    return [] if paused == (room.paused_at is not None) else [events.Paused(now, paused)]


def unpaused(room: Room, now: int) -> list[Event]:
    """Whatever ends their game ends its pause first."""
    return [events.Paused(now, False)] if room.lone_player and room.paused_at is not None else []


def may_retry(room: Room, player: str) -> bool:
    race = room.race
    is_alone = room.mode.policy.plays_alone and room.people == [player]
    return (
        is_alone
        and race is not None
        and race.ending is not None
        and race.game == room.settings.variant
    )


def retry(room: Room, player: str, now: int) -> events.DealFound:
    if not (room.race and may_retry(room, player)):
        raise Refusal(Code.FORBIDDEN, "only_alone" if room.people != [player] else "no_results")
    return events.DealFound(now, room.race.seed, " ".join(room.race.solution), is_retry=True)


def auto_pause_at(room: Room) -> int | None:
    """When an untimed game will pause by itself."""
    race, player = room.running, room.lone_player
    if not (race and player and race.is_untimed and player in race.playing):
        return None
    moves = race.racers[player].moves
    last_ms = max(race.attended_ms, moves.times[-1] if moves else 0)
    return race.zero_at + last_ms + (IDLE_MS if player in room.online else OFFLINE_MS)


def auto_pause(room: Room, now: int) -> list[Event]:
    """If the server was down when that was due, the clock gets the time since then back."""
    if (at := auto_pause_at(room)) is None or at > now:
        return []
    return [events.Stalled(now, now - at), events.Paused(now, True)]
