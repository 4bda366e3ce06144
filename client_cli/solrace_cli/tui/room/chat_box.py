"""The box in which a line of chat is typed. A line that the server refuses comes back to it."""

from rich.text import Text

from solrace_cli.tui.lobby.chat import remarks
from solrace_cli.tui.people.everyone import is_muted
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.connected_screen import ConnectedScreen
from solrace_cli.tui.widgets.dialogs import Chat
from solrace_cli.wording.times import chat_pace
from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_client as told

_REFUSALS = ("chat_is_slow", "chat_too_fast", "chat_busy", "muted")


class ChatBox:
    def __init__(self, screen: ConnectedScreen) -> None:
        self._screen, self._client, self._ui = screen, screen.client, screen.ui
        self._sent = ""
        self._refused = ""

    async def open(self) -> None:
        client = self._client
        box = Chat(self._prompt(), lambda: remarks(client, client.chat), self._say, self._refused)
        await self._screen.ask(box)

    def handle(self, message: told.AnyMessage | None) -> None:
        if isinstance(message, told.Error) and message.reason in _REFUSALS and self._sent:
            self._refused = self._sent
            said = f"{self._ui.explain(message.to_refusal())} {self._ui.say('term.line_kept')}"
            self._screen.show_notice(Text(said, colours.BAD))

    def _prompt(self) -> str:
        client, say = self._client, self._ui.say
        if is_muted(client.room, client.player):
            return say("term.you_are_muted")
        unheard = client.room.phase is told.Phase.RACING and not client.racing
        prompt = say("chat.prompt_aside" if unheard else "chat.prompt")
        if client.room.slow_chat:
            return f"{chat_pace(self._ui.words, client.room.slow_chat)}. {prompt}"
        return prompt

    def _say(self, text: str) -> str:
        try:
            self._client.send("chat", text=text)
        except Refusal as refusal:
            return self._ui.explain(refusal)
        self._sent, self._refused = text, ""
        return ""
