"""Handing over what leads to a club: a link to copy or to scan, and a calendar's file."""

from rich.text import Text

from solrace_cli.files.fetching import download, in_thread
from solrace_cli.tui.club.session import address_of
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.dialogs import Page
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.times import local_time


class LinkPage(Page):
    """The link is copied as the page opens."""

    def __init__(self, ui: UiStyle, title: str, link: str, about: str) -> None:
        body = Text.assemble((link, f"bold {colours.ACCENT}"), f"\n\n{about}\n")
        super().__init__(title, body, ui.say("page.copied"))
        self._link = link

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._link)


async def calendar_file(server: str, path: str, starts_at: int) -> tuple[str, bytes]:
    """A name for an event's .ics file, and its content."""
    content = await in_thread(download, address_of(server, path))
    return f"solrace-event-{local_time(starts_at, '%Y%m%d-%H%M')}.ics", content or b""
