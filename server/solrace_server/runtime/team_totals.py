"""Tells a club's room how its teams stand, whenever that has changed."""

from solrace_protocol.messages import to_client as tell
from solrace_server.room.state import Room
from solrace_server.room.teams import live_totals
from solrace_server.runtime.audience import Audience
from solrace_server.runtime.prepared import PreparedMessage


class TeamTotals:
    def __init__(self, room: Room, audience: Audience) -> None:
        self._room, self._audience = room, audience
        self._told = live_totals(room)

    def as_told(self) -> list[PreparedMessage]:
        return [PreparedMessage(self._told)] if self._told else []

    def tell_changes(self) -> None:
        if (totals := live_totals(self._room)) != self._told:
            self._told = totals
            self._audience.tell(self._audience.everyone(), totals or tell.Teams(0, [], []))
