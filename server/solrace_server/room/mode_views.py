"""What a mode adds to the messages of its room."""

from collections.abc import Callable
from typing import TypeAlias

from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages.tables import RoundSheet, TournamentState
from solrace_server.room.events import Event

# It makes its sheet when first called. What the room does meanwhile has no effect on it.
SheetMaker: TypeAlias = Callable[[], RoundSheet]


class ModeViews:
    """What a mode adds to that which every room tells. By default, nothing.

    A message is never changed once it is returned. While the same object is returned, it is not
    encoded again.
    """

    def summary(self) -> TournamentState | None:
        """This and the next two are its part of the `room` message."""
        return None

    def attempt(self) -> tell.AttemptState | None:
        return None

    def duel(self) -> tell.DuelState | None:
        return None

    def table(self) -> tell.Table | None:
        """It is sent to everyone whenever it is another object than the last."""
        return None

    def sheets(self) -> list[SheetMaker]:
        """A maker of the sheet of each round that has been played.

        They are too much work to make all at once.
        """
        return []

    def situations(self) -> Callable[[str], tell.Situation] | None:
        return None

    def opponents(self) -> dict[str, str]:
        """In a large field, an opponent's progress is never held back."""
        return {}

    def on_entering(self) -> list[tell.Message]:
        return []

    def after(self, event: Event) -> list[tell.Message]:
        """For everyone, when a countdown begins and when a race or a round is over."""
        return []
