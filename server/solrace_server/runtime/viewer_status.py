"""`access` and `situation` differ from viewer to viewer, and go only to those whose has changed."""

from msgspec.structs import astuple

from solrace_protocol.messages.to_client import Access, Message, Situation
from solrace_server.room import views
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Visitor

_NOBODY = ""


def changed_statuses(
    room: Room, visitors: list[Visitor]
) -> list[tuple[list[Message], list[Visitor]]]:
    """The messages, each time with all the visitors who need just those. They count as told."""
    situation_of, known = room.mode.views.situations(), _known_to(room)
    parts: dict[tuple[str, bool], tuple[Access, Situation | None]] = {}
    groups: dict[tuple[object, ...], tuple[list[Message], list[Visitor]]] = {}
    for visitor in visitors:
        player, watch_only = visitor.person.player, visitor.watch_only
        if (viewer := (player if player in known else _NOBODY, watch_only)) not in parts:
            access = views.access(room, viewer[0], watch_only=watch_only)
            parts[viewer] = access, situation_of(viewer[0]) if situation_of else None
        access, situation = parts[viewer]
        changed: list[Message] = [] if access == visitor.access else [access]
        if situation and situation != visitor.situation:
            changed.append(situation)
        visitor.access, visitor.situation = access, situation
        if changed:
            groups.setdefault(tuple(map(astuple, changed)), (changed, []))[1].append(visitor)
    return list(groups.values())


def _known_to(room: Room) -> set[str]:
    """All others are alike to the room, so thousands of spectators cost it only one look."""
    roles = room.roles
    host = [roles.host.player] if roles.host else []
    racers = room.race.racers if room.race else ()
    return {*room.seats, *racers, *host, *roles.cohosts, *roles.casters, *roles.disqualified}
