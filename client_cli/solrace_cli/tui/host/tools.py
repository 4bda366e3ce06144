"""What a host can do to the race and to the people in the room."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from rich.text import Text

from solrace_cli.client import Client
from solrace_cli.tui.people.everyone import everyone, is_muted
from solrace_cli.tui.widgets.connected_screen import ConnectedScreen
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.times import chat_pace
from solrace_protocol.messages.to_client import Phase
from solrace_protocol.settings import Boards
from solrace_protocol.text import printable

_CHAT_SECONDS = (0, 5, 15, 30, 60, 300)


class Tool(NamedTuple):
    label: str
    request: str
    fields: dict[str, Any] = {}  # noqa: RUF012


async def offer_host_tools(screen: ConnectedScreen) -> None:
    ui, client = screen.ui, screen.client
    tools = [*caster_tools(ui, client), *_race_tools(ui, client), *_people_tools(ui, client)]
    options: list[tuple[str, Callable[[], Awaitable[None]]]]
    options = [(tool.label, partial(_use, screen, tool)) for tool in tools]
    if not screen.alone:
        options += room_tools(screen)
    title = ui.say("organiser.title" if client.room.club else "host.title")
    if not options:
        screen.show_notice(Text(ui.say("host.nothing")))
    elif action := await screen.ask(Choice(title, options)):
        await action()


async def _use(screen: ConnectedScreen, tool: Tool) -> None:
    if tool.request == "remove":
        await remove(screen, tool.fields["player"], tool.label)
        return
    notes = warnings(screen.ui, screen.client) if tool.request == "end" else []
    question = " ".join([f"{tool.label}?", *notes])
    if tool.request in ("approve", "mute") or await screen.agrees(question):
        screen.client.send(tool.request, **tool.fields)


def room_tools(screen: ConnectedScreen) -> list[tuple[str, Callable[[], Awaitable[None]]]]:
    """Locking the room and slowing its chat, which are alike in a tournament."""
    client, say = screen.client, screen.ui.say
    locked = client.room.locked

    async def lock() -> None:
        client.send("lock", locked=not locked)

    async def slow_chat() -> None:
        paces = [(chat_pace(screen.ui.words, seconds), seconds) for seconds in _CHAT_SECONDS]
        paces = [pace for pace in paces if pace[1] != client.room.slow_chat]
        if (seconds := await screen.ask(Choice(say("term.slow_chat"), paces))) is not None:
            client.send("slow_chat", seconds=seconds)

    return [
        (say("term.unlock" if locked else "term.lock"), lock),
        (say("term.slow_chat"), slow_chat),
    ]


async def remove(screen: ConnectedScreen, player: str, label: str) -> None:
    client, say = screen.client, screen.ui.say
    answers: list[tuple[str, bool | None]] = [(say("ask.no"), None)]
    if any(remark.player == player for remark in client.chat):
        answers += [(say("term.remove_and_chat"), False), (say("term.remove_keep_chat"), True)]
    else:
        answers.append((say("ask.yes"), False))
    question = " ".join([f"{label}?", *warnings(screen.ui, client, player)])
    if (keep_chat := await screen.ask(Choice(question, answers))) is not None:
        client.send("remove", player=player, keep_chat=keep_chat)


def warnings(ui: UiStyle, client: Client, player: str | None = None) -> list[str]:
    """Warnings about stopping this player now, or everyone if no player is given."""
    room, row = client.room, client.progress.get(player or "")
    if room.phase is not Phase.RACING or (player and (row is None or row.bot or row.ghost)):
        return []
    keys = []
    if room.tournament and room.tournament.waiting_for == [player]:
        keys.append("organiser.ends_round")
    if room.settings.rated and not (row and row.state):
        is_racing = client.player in client.progress
        keys.append("unrated.warning_racing" if is_racing else "unrated.warning")
    return list(map(ui.say, keys))


def caster_tools(ui: UiStyle, client: Client) -> list[Tool]:
    room = client.room
    if room.settings.boards is not Boards.CASTERS:
        return []
    casters = {caster.player for caster in room.casters}
    return [
        Tool(
            ui.say("host.unapprove" if player in casters else "host.approve", name=name),
            "approve",
            {"player": player, "approved": player not in casters},
        )
        for player, name in {
            person.player: printable(person.name) for person in (*room.spectators, *room.casters)
        }.items()
    ]


def _race_tools(ui: UiStyle, client: Client) -> list[Tool]:
    """Each request names its race, so it cannot affect one begun while the list was open."""
    requests = {Phase.RACING: ("end", "cancel"), Phase.COUNTDOWN: ("cancel",)}
    phase = client.room.phase
    race = {"race": client.room.race + (phase is Phase.COUNTDOWN)}
    return [Tool(ui.say(f"host.{each}"), each, race) for each in requests.get(phase, ())]


def _people_tools(ui: UiStyle, client: Client) -> list[Tool]:
    room, people = client.room, everyone(client)
    people.pop(client.player, None)
    machines = {seat.player: seat for seat in room.players if seat.bot or seat.ghost}
    removable = people | {
        player: printable(seat.name)
        for player, seat in machines.items()
        if not (seat.ghost and room.phase is Phase.RACING)
    }
    # A club's room has no host, so it cannot be handed to anyone.
    seated = set() if room.club else {seat.player for seat in room.players}

    def tool(label: str, request: str, player: str, **fields: bool) -> Tool:
        return Tool(ui.say(label, name=removable[player]), request, {"player": player, **fields})

    return [
        *(
            tool("organiser.unmute", "mute", player, muted=False)
            if is_muted(room, player)
            else tool("organiser.mute", "mute", player, muted=True)
            for player in people
        ),
        *(tool("host.remove", "remove", player) for player in removable),
        *(tool("host.hand_over", "hand_over", player) for player in people if player in seated),
    ]
