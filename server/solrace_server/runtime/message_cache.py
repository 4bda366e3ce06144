"""The large messages that are alike for every viewer, each kept until what it tells changes."""

from solrace_protocol.messages import to_client as tell
from solrace_server.room import views
from solrace_server.room.race import Race
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience
from solrace_server.runtime.prepared import PreparedMessage


class MessageCache:
    def __init__(self, room: Room, audience: Audience) -> None:
        self._room = room
        self._audience = audience
        self._room_state: PreparedMessage | None = None
        self._results: tuple[Race, PreparedMessage] | None = None
        self._of_mode: dict[type[tell.Message], PreparedMessage] = {}

    def room_state(self) -> PreparedMessage:
        if self._room_state is None:
            self._room_state = PreparedMessage(
                views.room_state(self._room, self._audience.spectators)
            )
        return self._room_state

    def forget_room_state(self) -> None:
        self._room_state = None

    def results(self, race: Race) -> PreparedMessage:
        if self._results is None or self._results[0] is not race:
            self._results = race, PreparedMessage(views.results(self._room, race))
        return self._results[1]

    def forget_results(self) -> None:
        """They keep their whole race in memory."""
        self._results = None

    def of_mode(self, message: tell.Message) -> PreparedMessage:
        """A mode returns the same object for as long as it has the same to tell."""
        kept = self._of_mode.get(type(message))
        if kept is None or kept.content is not message:
            kept = self._of_mode[type(message)] = PreparedMessage(message)
        return kept
