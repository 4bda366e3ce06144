"""What happens in a room with nobody asking: races start and end, and the host's role passes on.

A timer holds no intent of its own. It only asks again what is due, so a stale one does nothing.
"""

from collections.abc import Callable

from solrace_protocol.messages.to_client import Phase
from solrace_protocol.settings import Finish
from solrace_server.room import alone, events
from solrace_server.room.events import Ending, Event
from solrace_server.room.mode import FAR_OFF_MS
from solrace_server.room.orders import countdown
from solrace_server.room.race import Race
from solrace_server.room.state import Room

_WAKE_EARLY_MS = 60_000


def next_deadline(room: Room) -> int | None:
    if _stands_still(room):
        return None
    clocks = [room.starts_at, room.offer_at, room.closes_at, room.host_due_at]
    if race := room.running:
        clocks += [race.ends_at, race.next_ghost_at, alone.auto_pause_at(room)]
    return min((at for at in (*clocks, room.mode.next_deadline()) if at is not None), default=None)


def is_asleep(room: Room) -> bool:
    """Whether the store will have the room loaded in time for its next deadline."""
    return room.wakes_at is not None and room.wakes_at <= (next_deadline(room) or 0)


def wake_up_wanted(room: Room, now: int) -> int | None:
    """The time for which a wake-up should be stored, so that the room can leave memory."""
    deadline = next_deadline(room) if room.between_races else None
    if deadline is None or deadline - now <= FAR_OFF_MS or is_asleep(room):
        return None
    return deadline - _WAKE_EARLY_MS


def next_consequences(room: Room, now: int, fresh_seed: Callable[[], str]) -> list[Event]:
    """The next events that are due. Apply them and ask again, until there are none."""
    if _due(room.wakes_at, now):
        return [events.WakeUpSet(now, None)]
    if _stands_still(room):
        return []
    if auto_pause := alone.auto_pause(room, now):
        return auto_pause
    if (race := room.running) and (ending := _ending(race, room.closes_at, now)):
        stayed = race.people if room.mode.policy.counts_leavers else room.online
        return [events.Finished(now, ending, race.absent_at_end(stayed))]
    if race and _due(race.next_ghost_at, now):
        return [events.GhostsMoved(now)]
    if room.phase is Phase.COUNTDOWN and (step := _towards_the_deal(room, now, fresh_seed)):
        return [step]
    if (room.roles.host is None or _due(room.host_due_at, now)) and (people := room.people):
        online = (player for player in people if player in room.online)
        return [events.HostChanged(now, next(online, people[0]))]
    return room.mode.due(now)


def _towards_the_deal(room: Room, now: int, fresh_seed: Callable[[], str]) -> Event | None:
    """The search for a winnable deal runs during the countdown, which mostly hides it."""
    if not room.mode.next_racers():
        return events.Cancelled(now)
    if room.looking and not room.needs_deal:
        return countdown(room, now)  # once more, so that the race takes nobody by surprise
    if _due(room.offer_at, now):
        return events.RandomOffered(now)
    if not _due(room.starts_at, now):
        return None
    if room.needs_deal:
        return events.LookingBegan(now)
    if room.found:
        return events.Dealt(now, room.found.seed)
    return events.Dealt(now, room.settings.deal if room.settings.open_deal else fresh_seed())


def _ending(race: Race, closes_at: int | None, now: int) -> Ending | None:
    if race.has_winner and race.settings.finish is Finish.FIRST:
        return Ending.FIRST_WIN
    if not race.awaited and (not race.unplanned or race.ends_at <= now):
        return Ending.HOST if race.cut_short_by else Ending.ALL_DONE
    if closes_at is not None and closes_at < race.ends_at and closes_at <= now:
        return Ending.ABANDONED
    return Ending.TIME if race.ends_at <= now else None


def _stands_still(room: Room) -> bool:
    return room.paused_at is not None or room.house_rules.closed is not None


def _due(at: int | None, now: int) -> bool:
    return at is not None and at <= now
