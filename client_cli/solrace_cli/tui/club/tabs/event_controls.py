"""Where an event leads a viewer: to play it, to watch it, or to its result."""

from collections.abc import Awaitable, Callable
from functools import partial

from solrace_cli.tui.club.session import destination_at
from solrace_cli.tui.destinations import Destination, Enter, OpenChallenge
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_protocol.links import ChallengeLink, RoomLink
from solrace_protocol.messages.clubs import ClubEvent, EventKind, Stage

_RESULTS = {
    EventKind.ROOM: "term.replay",
    EventKind.TOURNAMENT: "term.its_table",
    EventKind.CHALLENGE: "term.its_page",
}

_Go = Callable[[Destination], Awaitable[None]]


def is_ahead(event: ClubEvent) -> bool:
    return event.stage in (Stage.PLANNED, Stage.UPCOMING, Stage.UNDER_WAY)


def entry_controls(server: str, event: ClubEvent, go: _Go) -> list[Control]:
    """For a member. An event that is over or only planned has none."""
    if not is_ahead(event):
        return []
    if event.challenge:
        page = OpenChallenge(ChallengeLink(server, event.challenge))
        return [Control("enter", "term.play_it", partial(go, page))]
    if event.room:
        room = RoomLink(server, event.room)
        return [
            Control("enter", "term.play_it", partial(go, Enter(room))),
            Control("w", "term.watch_it", partial(go, Enter(room, watch=True))),
        ]
    return []


def result_control(server: str, kind: EventKind, path: str, go: _Go) -> Control:
    return Control("enter", _RESULTS[kind], lambda: go(destination_at(server, path)))
