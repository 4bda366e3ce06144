"""A closed roster: from a file or the clipboard to a preview, and on to the personal links."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static, TextArea

from solrace_cli.fetching import aside, read_file
from solrace_cli.tui import look as colours
from solrace_cli.tui.dialogs import Choice, Dialog, Finder, Page, Question, Sheet
from solrace_cli.tui.look import Look
from solrace_cli.tui.pages import columns
from solrace_cli.tui.paths import path_question, undropped
from solrace_cli.tui.saving import save_as
from solrace_cli.tui.tournament.phrases import title_of
from solrace_cli.tui.tournament.tickets import printable_sheet
from solrace_cli.words import plain_name, roster_summary
from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal, printable
from solrace_protocol.links import RoomLink
from solrace_protocol.messages import to_client as told
from solrace_protocol.messages.tables import Status

if TYPE_CHECKING:
    from solrace_cli.tui.room import RoomScreen

_ABOUT_THE_COLUMN = ("roster_which_column", "roster_no_such_column")
_LONGEST_COLUMN = 64


class Paste(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+d", "submit", priority=True)]

    def __init__(self, look: Look, text: str, complaint: str) -> None:
        super().__init__()
        self._look, self._text, self._complaint = look, text, complaint

    def compose(self) -> ComposeResult:
        with Vertical(classes="window wide"):
            yield Static(self._look.say("term.paste_names"), classes="title")
            yield TextArea(self._text, compact=True, show_line_numbers=True, soft_wrap=False)
            yield Static(self._complaint, classes="complaint", markup=False)
            with Horizontal():
                yield Button(self._look.say("web.continue"), variant="success", compact=True)
                yield Static(self._look.say("term.paste_keys"), classes="footer")

    def on_button_pressed(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        self.answer(self.query_one(TextArea).text)


async def offer_roster(screen: "RoomScreen") -> None:
    say, state = screen.look.say, screen.client.room.tournament
    ways = [(say("term.roster_file"), "file"), (say("term.roster_paste"), "paste")]
    if state and state.closed:
        ways.append((say("organiser.links"), "links"))
        ways += [(say("term.reopen"), "reopen")] * (state.status is Status.SIGNUP)
    match await screen.ask(Choice(say("term.roster").capitalize(), ways)):
        case "links":
            await offer_links(screen)
        case "reopen" if await screen.agrees(f"{say('term.reopen')}?"):
            screen.client.send("set_roster", names=[])
        case "file" | "paste" as way:
            await _take_roster(screen, pasted=way == "paste")


async def _take_roster(screen: "RoomScreen", *, pasted: bool) -> None:
    """A mistake brings the question back, with what was typed."""
    look, typed, complaint = screen.look, "", ""
    while answer := await screen.ask(
        Paste(look, typed, complaint)
        if pasted
        else path_question(look, "term.roster_path", typed, complaint)
    ):
        typed, complaint = answer, ""
        try:
            if pasted:
                data = typed.encode(errors="replace")
            else:
                data = await aside(read_file, Path(undropped(typed)), limits.ROSTER_BYTES)
            if len(data) > limits.ROSTER_BYTES:
                raise Refusal(
                    Code.BAD_SETTINGS, "roster_too_large", most=limits.ROSTER_BYTES // 10**6
                )
            if names := await _agree_on_names(screen, data):
                screen.client.send("set_roster", names=names)
                await screen.client.request("ping", told.Pong)
                break
        except Refusal as refusal:
            complaint = look.explain(refusal)
    else:
        return
    await offer_links(screen)


async def _agree_on_names(screen: "RoomScreen", data: bytes) -> list[str] | None:
    look, column = screen.look, None
    while True:
        try:
            roster = await screen.client.request("roster", told.Roster, file=data, column=column)
        except Refusal as refusal:
            if refusal.reason not in _ABOUT_THE_COLUMN:
                raise
            complaint = look.explain(refusal)
        else:
            while (verdict := await screen.ask(_preview(screen, roster))) == "name":
                pass
            if verdict != "column":
                return [row.name for row in roster.players] if verdict else None
            complaint = ""
        if not (typed := await screen.ask(Question(look.say("term.which_column"), "", complaint))):
            return None
        column = typed[:_LONGEST_COLUMN]


def _preview(screen: "RoomScreen", roster: told.Roster) -> Sheet[str]:
    look, room = screen.look, screen.client.room
    body = Text(roster_summary(look.words, len(roster.players), roster.column, roster.skipped))
    if room.players and room.tournament and not room.tournament.closed:
        body.append(f"\n{look.say('term.roster_unseats')}", colours.BAD)
    rows = [
        columns(
            (4, 26, 14),
            f"{seed:>3}",
            plain_name(row.name),
            look.say("term.roster_row", row=row.row),
        )
        for seed, row in enumerate(roster.players, 1)
    ]
    options: list[tuple[str | Text, str]] = [
        (Text(look.say("term.use_names"), "bold"), "use"),
        (Text(look.say("term.other_column"), "bold"), "column"),
        *((row, "name") for row in rows),
    ]
    return Sheet(look.say("term.as_understood"), Group(body, ""), options)


async def offer_links(screen: "RoomScreen") -> None:
    """Those that nobody has opened yet."""
    look, client = screen.look, screen.client
    links = await _links(screen)
    if not links or not (plan := client.room.settings.tournament):
        screen.tell(Text(look.say("term.no_links")))
        return
    options = [
        (look.say("term.save_sheet"), ".html"),
        (look.say("term.save_links"), ".txt"),
        *((name, player) for player, (name, _) in links.items()),
    ]
    title = look.say("organiser.links") + (
        "" if client.reachable else f"\n{look.say('lobby.loopback')}"
    )
    while (chosen := await screen.ask(Finder(title, look.say("term.find"), options))) in links:
        await _show_link(screen, *links[chosen])
    if chosen == ".html":
        content = await aside(printable_sheet, look.words, title_of(look, plan), links.values())
    elif chosen == ".txt":
        content = "".join(f"{name}\t{link}\n" for name, link in links.values()).encode()
    else:
        return
    await save_as(screen, f"solrace-links-{client.room.room}{chosen}", content)


async def issue_link(screen: "RoomScreen", player: str) -> None:
    if await screen.agrees(screen.look.say("term.new_link_sure")):
        screen.client.send("new_link", player=player)
        if link := (await _links(screen)).get(player):
            await _show_link(screen, *link)


async def _links(screen: "RoomScreen") -> dict[str, tuple[str, str]]:
    """A name and a link for each player."""
    client = screen.client
    tickets = (await screen.wait_for(client.request("tickets", told.Tickets))).tickets
    server, code = client.public_server, client.room.room
    return {
        each.player: (plain_name(each.name), printable(str(RoomLink(server, code, each.ticket))))
        for each in tickets
    }


async def _show_link(screen: "RoomScreen", name: str, link: str) -> None:
    say = screen.look.say
    screen.app.copy_to_clipboard(link)
    body = Group(Text(link, f"bold {colours.ACCENT}"), "", Text(say("term.link_about")))
    await screen.ask(Page(name, body, say("page.copied")))
