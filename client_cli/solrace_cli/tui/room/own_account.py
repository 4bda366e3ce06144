"""What a player can do to their account without leaving the room: a name and a recovery key."""

from rich.text import Text

from solrace_cli.client.api import Api
from solrace_cli.files.profile import Player
from solrace_cli.tui.account.recovery_key import make_recovery_key
from solrace_cli.tui.entry.signing_in import SignIn
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.connected_screen import ConnectedScreen
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.wording.names import plain_name
from solrace_protocol.messages.to_client import Phase, Renamed


class OwnAccount:
    def __init__(self, screen: ConnectedScreen) -> None:
        self._screen, self._client, self._say = screen, screen.client, screen.ui.say
        self._made_key = False

    def controls(self) -> list[Control]:
        if self._client.racing:
            return []
        key = Control("*", "term.recovery_key", self._make_key, hinted=False)
        return [Control(None, "term.rename", self._rename), *[key] * self._lacks_key]

    def offer(self) -> Text:
        """A quiet line, once the player has something that would be lost with this machine."""
        client = self._client
        changes = client.filed.ratings if client.filed else []
        is_rated = any(change.player == client.player for change in changes)
        has_event = client.room.tournament and (client.is_organiser or not client.watching)
        if self._lacks_key and (is_rated or has_event):
            return Text(self._say("term.offer_key"), colours.QUIET)
        return Text()

    @property
    def _lacks_key(self) -> bool:
        """A server in this window would be lost with the profile, so a key is of no use there."""
        return not (self._screen.embedded or self._client.welcome.recoverable or self._made_key)

    async def _make_key(self) -> None:
        api = Api(self._client.server, self._client.token)
        self._made_key = await make_recovery_key(self._screen.asker, api)
        self._screen.draw_soon()

    async def _rename(self) -> None:
        screen, client = self._screen, self._client

        async def rename(name: str) -> Renamed:
            return await client.request("rename", Renamed, name=name)

        old = client.name or ""
        if not (renamed := await screen.asker.until_accepted(self._say("menu.name"), rename, old)):
            return
        client.name = renamed.name
        player = Player(client.player, client.token or "", old)
        SignIn(screen.asker, screen.profile, screen.target).renamed(player, renamed.name)
        if client.online and client.room.phase in (Phase.LOBBY, Phase.FINISHED):
            client.send("watch" if client.watching else "join")  # a room reads names only on entry
        said = self._say("term.you_are", name=plain_name(renamed.name))
        screen.show_notice(Text(said, colours.GOOD))
