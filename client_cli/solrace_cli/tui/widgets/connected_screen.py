"""The part of a room's screen that its panes and tools use. They never import the screen itself."""

from solrace_cli.client import Client
from solrace_cli.client.api import Api
from solrace_cli.files.profile import Profile
from solrace_cli.tui.destinations import Destination, TargetServer
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.keyed_screen import KeyedScreen
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.rules.notation import Move


class ConnectedScreen(KeyedScreen[Destination | bool]):
    """Its result is where the person goes next, or else whether they have kept a seat."""

    def __init__(
        self, client: Client, ui: UiStyle, profile: Profile, target: TargetServer, *, alone: bool
    ) -> None:
        super().__init__(ui)
        self.client, self.profile, self.target = client, profile, target
        self.embedded = target.embedded  # the room's server ends with this screen
        self.alone = alone
        self._is_over = False

    def play(self, move: Move) -> None:
        self._notice = None
        self.client.act(lambda own: own.play(move))

    async def signed_in_api(self) -> Api:
        return Api(self.client.server, self.client.token)

    @property
    def may_pause(self) -> bool:
        return self.client.access.pauses and self.client.racing

    async def confirm(self, what: str, *notes: str) -> bool:
        say = self.ui.say
        options = [(say("ask.stay"), False), (say(f"ask.{what}_yes"), True)]
        return bool(await self.ask(Choice(" ".join([say(f"ask.{what}"), *notes]), options)))

    def stand_up(self) -> None:
        self.client.send("leave")
        self.client.send("watch")

    def close(self, outcome: Destination | bool = False) -> None:
        if not self._is_over:
            self._is_over = True
            self.close_dialogs()
            self.dismiss(outcome)
