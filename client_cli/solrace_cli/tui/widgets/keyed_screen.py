"""A screen whose keys, line of hints and menu are all drawn from one list of controls.

Three keys mean the same on every screen: q leaves it, ? explains it, and Esc takes back the last
step or, with none to take back, opens the menu of all keys.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.screen import Screen
from textual.widgets import Static

from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import Dialog, KeyedChoice
from solrace_cli.tui.widgets.keys import key_of
from solrace_cli.tui.widgets.layout import key_hint
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.language import capital
from solrace_protocol.errors import Refusal

_T = TypeVar("_T")
_Result = TypeVar("_Result")
Action: TypeAlias = Callable[[], Awaitable[None] | None]

_NOTICE_SECONDS = 6
_KEY_NAMES = {"escape": "Esc", "right": "→", "left": "←", "up": "↑", "down": "↓"}
_KEY_NAMES |= {"pageup": "PgUp", "pagedown": "PgDn"}


class Control(NamedTuple):
    key: str | None  # None for those that are only in the menu
    label: str  # a catalogue entry
    action: Action
    hinted: bool = True


class KeyedScreen(Screen[_Result]):
    AUTO_FOCUS = ""

    def __init__(self, ui: UiStyle) -> None:
        super().__init__()
        self.ui = ui
        self.asker = Asker(ui, self.ask)
        self._notice: Text | None = None
        self._redraw_is_due = False
        self._ready_for_keys = asyncio.Event()
        self._ready_for_keys.set()

    def controls(self) -> list[Control]:
        """What can be done now. Of two with one key, the first has it."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def navigation(self, help: Action | None = None) -> list[Control]:
        """The end of each screen's controls. With no `help`, ? lists the keys, as Esc does."""
        return [
            Control("?", "do.help", help or self.offer_menu, hinted=help is not None),
            Control("q", "term.close", self.close),
            Control("escape", "do.menu", self.offer_menu),
        ]

    def close(self) -> None:
        if self.is_active:
            self.dismiss(None)

    # From the person.

    async def take_key(self, event: events.Key) -> None:
        """If the key opens a dialog, return only once that is ready for the keys after it."""
        if self.press(key_of(event)):
            await self._ready_for_keys.wait()

    def press(self, key: str) -> bool:
        control = next((c for c in self.controls() if c.key == key.lower()), None)
        if control is not None:
            self.perform(control)
        return control is not None

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            self.press(key)

    def perform(self, control: Control) -> None:
        async def finish(work: Awaitable[None]) -> None:
            try:
                await work
            except Refusal as refusal:
                self.show_refusal(refusal)
            finally:
                self._ready_for_keys.set()

        self._notice = None
        try:
            if (work := control.action()) is not None:
                self._ready_for_keys.clear()
                self.app.run_worker(finish(work))
        except Refusal as refusal:
            self.show_refusal(refusal)
        self.draw_soon()

    async def wait_for(self, slow: Awaitable[_T]) -> _T:
        """Keys keep working while a control waits for the network."""
        self._ready_for_keys.set()
        return await slow

    # To the person.

    async def ask(self, dialog: "Dialog[_T] | KeyedScreen[_T | None]") -> _T | None:
        if self not in self.app.screen_stack:
            return None  # it was closed in the middle of a series of questions
        answer: asyncio.Future[_T | None] = asyncio.get_running_loop().create_future()
        await self.app.push_screen(dialog, answer.set_result)
        return await self.wait_for(answer)

    async def agrees(self, question: str) -> bool:
        return await self.asker.agrees(question)

    def show_notice(self, text: Text, seconds: float = _NOTICE_SECONDS) -> None:
        def expire() -> None:
            if self._notice is text:
                self._notice = None
                self.draw_soon()

        self._notice = text
        asyncio.get_running_loop().call_later(seconds, expire)
        self.draw_soon()

    def show_refusal(self, refusal: Refusal) -> None:
        self.show_notice(Text(self.ui.explain(refusal), colours.BAD))

    def fresh_notice(self) -> Text | None:
        return self._notice

    def close_dialogs(self, keep: tuple[type, ...] = ()) -> None:
        while self in self.app.screen_stack[:-1] and not isinstance(self.app.screen, keep):
            self.app.screen.dismiss(None)

    async def offer_menu(self) -> None:
        def line(control: Control) -> Text:
            key, label = self.key_name(control.key or ""), self.ui.say(control.label)
            return Text.assemble((f"{key:7}", f"bold {colours.ACCENT}"), capital(label))

        options = [(line(c), c) for c in self.controls() if c.action != self.offer_menu]
        keys = {control.key or "": control for _, control in reversed(options)}
        if chosen := await self.ask(KeyedChoice(capital(self.ui.say("do.menu")), options, keys)):
            self.perform(chosen)

    def key_name(self, key: str) -> str:
        if key == "space":
            return self.ui.say("key.space")
        return _KEY_NAMES.get(key, key.capitalize() if len(key) > 1 else key)

    def hints(self) -> Text:
        hints: dict[str, Text] = {}
        for key, label, _, hinted in self.controls():
            if key and hinted and key not in hints:
                hints[key] = key_hint(self.key_name(key), self.ui.say(label))
                hints[key].apply_meta({"press": key})
        # The way out and the menu always fit. In a race, where q is not hinted, help stays instead.
        kept = ("q" if "q" in hints else "?", "escape")
        spare = [key for key in hints if key not in kept]
        while spare and Text("  ").join(hints.values()).cell_len > self.size.width - 2:
            del hints[spare.pop()]
        return Text("  ", no_wrap=True).join(hints.values())

    # Drawing.

    def on_resize(self) -> None:
        self.draw_soon()

    def on_screen_resume(self) -> None:
        self.draw_soon()

    def draw_soon(self) -> None:
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.call_later(self._draw_now)

    def _draw_now(self) -> None:
        self._redraw_is_due = False
        self.draw()

    def fill(self, selector: str, content: RenderableType) -> None:
        widget = self.query_one(selector, Static)
        if widget.content != content:
            widget.update(content)
