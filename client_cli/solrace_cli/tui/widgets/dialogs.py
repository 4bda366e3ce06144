"""The small windows: a choice, a question, a page to read, and the chat.

Esc closes each, and so does q unless it is being typed into a box.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, OptionList, Static

from solrace_cli.tui.widgets.keys import key_of
from solrace_cli.tui.widgets.style import style_of
from solrace_protocol import limits

_T = TypeVar("_T")


class Dialog(ModalScreen[_T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,й", "close")]  # й is q on a Russian layout
    KEYS = ""  # the catalogue entry that names its keys, on the window's lower edge

    def on_mount(self) -> None:
        if self.KEYS:
            self.query_one(".window").border_subtitle = style_of(self).say(self.KEYS)
        # Textual would give the focus a moment later, too late for keys that are on their way.
        widgets = self.query(self.AUTO_FOCUS or "*")
        self.set_focus(next((widget for widget in widgets if widget.focusable), None))

    def action_close(self) -> None:
        self.answer(None)

    def answer(self, result: _T | None) -> None:
        if self.is_active:  # a second click may already be on its way
            self.dismiss(result)

    def on_click(self, event: events.Click) -> None:
        # The click was outside the window.
        if self.get_widget_at(event.screen_x, event.screen_y)[0] is self:
            self.answer(None)


class Choice(Dialog[_T]):
    KEYS = "term.choice_keys"

    def __init__(self, question: str | Text, options: Sequence[tuple[str | Text, _T]]) -> None:
        super().__init__()
        self._question = question
        self._options = options

    def compose(self) -> ComposeResult:
        with Vertical(classes="window"):
            yield Static(self._question, classes="title", markup=False)
            yield Options(*(label for label, _ in self._options))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._options[event.option_index][1])


class KeyedChoice(Choice[_T]):
    """Some of the options also answer to a key of their own."""

    def __init__(
        self, question: str, options: Sequence[tuple[str | Text, _T]], keys: Mapping[str, _T]
    ) -> None:
        super().__init__(question, options)
        self._keys = keys

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and key_of(event) in self._keys:
            event.stop()
            self.answer(self._keys[key_of(event)])


class ChoicePage(Choice[_T]):
    """A page to read, with a list to choose from beneath it."""

    def __init__(
        self,
        title: str,
        body: RenderableType,
        options: Sequence[tuple[str | Text, _T]],
        place: int = 0,
    ) -> None:
        super().__init__(title, options)
        self._body, self._place = body, place

    def on_mount(self) -> None:
        self.query_one(Options).highlighted = self._place if self._options else None

    def compose(self) -> ComposeResult:
        with Vertical(classes="window wide"):
            yield Static(self._question, classes="title", markup=False)
            yield Static(self._body)
            yield Options(*(label for label, _ in self._options))


class SearchableChoice(Choice[_T]):
    """A long list, which typing narrows."""

    BINDINGS: ClassVar[list[BindingType]] = [("down", "move(1)"), ("up", "move(-1)")]

    def __init__(self, question: str, hint: str, options: Sequence[tuple[str, _T]]) -> None:
        super().__init__(question, options)
        self._hint, self._all = hint, options

    def compose(self) -> ComposeResult:
        with Vertical(classes="window"):
            yield Static(self._question, classes="title", markup=False)
            yield Input(placeholder=self._hint, compact=True)
            yield Options(*(label for label, _ in self._options))

    def on_input_changed(self, event: Input.Changed) -> None:
        typed = event.value.casefold()
        self._options = [option for option in self._all if typed in option[0].casefold()]
        self.query_one(Options).set_options(label for label, _ in self._options).action_first()

    def on_input_submitted(self) -> None:
        self.query_one(Options).action_select()

    def action_move(self, step: int) -> None:
        options = self.query_one(Options)
        (options.action_cursor_down if step > 0 else options.action_cursor_up)()


class Options(OptionList):
    def __init__(self, *labels: str | Text, id: str | None = None) -> None:
        super().__init__(*labels, id=id, markup=False, compact=True)


class Question(Dialog[str]):
    KEYS = "term.question_keys"

    def __init__(
        self,
        question: str,
        value: str = "",
        error_text: str = "",
        *,
        secret: bool = False,
        optional: bool = False,
        suggester: Suggester | None = None,
    ) -> None:
        super().__init__()
        self._secret, self._optional, self._suggester = secret, optional, suggester
        self._question, self._value, self._error_text = question, value, error_text

    def compose(self) -> ComposeResult:
        with Vertical(classes="window"):
            yield Static(self._question, classes="title", markup=False)
            yield Input(self._value, password=self._secret, suggester=self._suggester, compact=True)
            yield Static(self._error_text, classes="error", markup=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() or self._optional:
            self.answer(event.value.strip())


class Page(Dialog[None]):
    def __init__(self, title: str, body: RenderableType, footer: str) -> None:
        super().__init__()
        self._title, self._body, self._footer = title, body, footer

    def compose(self) -> ComposeResult:
        with Vertical(classes="window wide"):
            yield Static(self._title, classes="title", markup=False)
            if self._body:
                with VerticalScroll():
                    yield Static(self._body)
            yield Static(self._footer, classes="footer", markup=False)

    def on_key(self, event: events.Key) -> None:
        if key_of(event) in ("enter", "space", "v", "?"):
            event.stop()
            self.answer(None)


class ChatLog(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        self._lines = Static()
        super().__init__(self._lines)

    def show(self, said: Text) -> None:
        if self.is_mounted and self._lines.content != said:
            self._lines.update(said)
            self.scroll_end(animate=False)


class Chat(Dialog[None]):
    """`say` returns why the line could not be sent, if so. The line then stays in the box."""

    def __init__(
        self, prompt: str, said: Callable[[], Text], say: Callable[[str], str], typed: str = ""
    ) -> None:
        super().__init__()
        self._prompt, self._said, self._say, self._typed = prompt, said, say, typed

    def compose(self) -> ComposeResult:
        with Vertical(classes="window wide"):
            yield ChatLog()
            yield Input(
                self._typed, max_length=limits.CHAT_LENGTH, compact=True, select_on_focus=False
            )
            yield Static(self._prompt, classes="footer", markup=False)

    def on_mount(self) -> None:
        self.call_after_refresh(self.redraw)

    def redraw(self) -> None:
        for log in self.query(ChatLog):
            log.show(self._said())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and (error_text := self._say(event.value)):
            self.query_one(".footer", Static).update(error_text)
        else:
            self.answer(None)
