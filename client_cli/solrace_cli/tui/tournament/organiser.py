"""The tools of a tournament's host and co-hosts."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias

from solrace_cli.tui.host.tools import remove, room_tools, warnings
from solrace_cli.tui.people.everyone import everyone
from solrace_cli.tui.tournament.plan_form import PlanForm
from solrace_cli.tui.tournament.roster.importing import offer_roster
from solrace_cli.tui.tournament.roster.links import issue_link, offer_links
from solrace_cli.tui.widgets.connected_screen import ConnectedScreen
from solrace_cli.tui.widgets.dialogs import Choice, Question, SearchableChoice
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.wording.times import duration
from solrace_protocol.errors import Refusal
from solrace_protocol.messages.tables import Status, TournamentState
from solrace_protocol.messages.to_client import Phase, Pong

_Tool: TypeAlias = tuple[str, Callable[[], Awaitable[None]]]
_STOPPING = ("end", "disqualify")
_QUESTIONS = {
    "organiser.disqualify": "organiser.ask_disqualify",
    "organiser.end_round": "organiser.ask_end_round",
    "organiser.void": "organiser.ask_void",
    "organiser.conclude": "organiser.ask_conclude",
}
_MORE_SECONDS = (30, 60, 120, 300, 600, 1800)


class Organiser:
    def __init__(self, screen: ConnectedScreen) -> None:
        self._screen, self._client, self._say = screen, screen.client, screen.ui.say

    def controls(self, state: TournamentState) -> list[Control]:
        """The few tools that have a key of their own."""
        client = self._client
        if not client.is_organiser:
            return []
        if state.status is Status.SIGNUP:
            roster = Control("n", "term.roster", partial(offer_roster, self._screen))
            return [
                Control(
                    "s", "do.start", self._request_tool("organiser.start", "start", confirm=True)[1]
                ),
                Control("o", "do.settings", self._plan),
                *([] if client.room.club else [roster]),
            ]
        if state.status is Status.RUNNING and client.room.phase in (Phase.LOBBY, Phase.FINISHED):
            return [
                Control(
                    "s",
                    "term.next_round",
                    self._request_tool("organiser.next_round", "start", confirm=True)[1],
                )
            ]
        return []

    async def offer_tools(self) -> None:
        state = self._client.room.tournament
        assert state is not None
        await self._offer(self._say("organiser.title"), self._tournament_tools(state))

    async def _offer(self, title: str, tools: list[_Tool]) -> None:
        if tool := await self._screen.ask(Choice(title, tools)):
            await tool()

    def _tournament_tools(self, state: TournamentState) -> list[_Tool]:
        client, say, tool_for = self._client, self._say, self._request_tool
        in_break = client.room.phase in (Phase.LOBBY, Phase.FINISHED)
        racing, running = client.room.phase is Phase.RACING, state.status is Status.RUNNING
        signup, over = state.status is Status.SIGNUP, state.status is Status.OVER
        pause = tool_for(
            "organiser.resume" if client.paused else "organiser.pause",
            "pause",
            paused=not client.paused,
        )
        has_own_roster = client.room.club is None  # a club's members are the roster of its events
        round_to_void = state.round - (in_break and not over)
        tools: list[tuple[object, _Tool]] = [
            (signup, tool_for("organiser.start", "start", confirm=True)),
            (running, pause),
            (racing or state.next_at, (say("organiser.add_time"), self._add_time)),
            (running and in_break, tool_for("organiser.next_round", "start")),
            (True, (say("organiser.announce"), self._announce)),
            (True, (say("organiser.people"), self._people)),
            (
                signup or (over and has_own_roster),
                (say("term.new_plan" if over else "term.change_plan"), self._plan),
            ),
            (
                has_own_roster and (signup or (state.closed and state.late_entry)),
                (
                    say("organiser.roster" if signup else "term.add_names"),
                    partial(offer_roster, self._screen),
                ),
            ),
            (
                has_own_roster and not over and client.room.players,
                (say("organiser.links"), partial(offer_links, self._screen)),
            ),
            (racing, tool_for("organiser.end_round", "end", confirm=True, race=client.room.race)),
            (
                not signup and round_to_void,
                tool_for(
                    "organiser.void",
                    "void",
                    confirm=True,
                    about={"round": round_to_void},
                    race=state.void_race,
                ),
            ),
            (running and in_break, tool_for("organiser.conclude", "conclude", confirm=True)),
        ]
        return [tool for offered, tool in tools if offered] + room_tools(self._screen)

    def _request_tool(
        self,
        label: str,
        request: str,
        *,
        confirm: bool = False,
        about: dict[str, object] | None = None,
        **fields: Any,
    ) -> _Tool:
        """A tool that sends one request. With `confirm`, the organiser is asked first."""
        text = self._say(label, **about or {})
        asked = self._say(_QUESTIONS[label], **about or {}) if label in _QUESTIONS else f"{text}?"

        async def send() -> None:
            ui, client = self._screen.ui, self._client
            notes = warnings(ui, client, fields.get("player")) if request in _STOPPING else []
            if not confirm or await self._screen.agrees(" ".join([asked, *notes])):
                client.send(request, **fields)

        return text, send

    async def _plan(self) -> None:
        if settings := await self._screen.ask(PlanForm(self._screen.ui, self._client)):
            self._client.send("configure", settings=settings)

    async def _add_time(self) -> None:
        options = [(f"+{duration(self._screen.ui.words, each)}", each) for each in _MORE_SECONDS]
        if seconds := await self._screen.ask(Choice(self._say("organiser.add_time"), options)):
            self._client.send("add_time", seconds=seconds)

    async def _announce(self) -> None:
        if text := await self._screen.ask(Question(self._say("organiser.announce"))):
            self._client.send("announce", text=text)

    async def _correct_name(self, player: str, name: str) -> None:
        title, error_text = self._say("organiser.correct_name", name=name), ""
        while typed := await self._screen.ask(Question(title, name, error_text)):
            try:
                self._client.send("correct_name", player=player, name=typed)
                # Any refusal of the request arrives before the pong.
                await self._client.request("ping", Pong)
            except Refusal as refusal:
                name, error_text = typed, self._screen.ui.explain(refusal)
            else:
                return

    async def _people(self) -> None:
        names = everyone(self._client)
        roles = self._roles()
        options = [
            (" · ".join([name, *map(self._say, roles.get(player, []))]), player)
            for player, name in sorted(names.items(), key=lambda item: item[1].casefold())
        ]
        finder = SearchableChoice(self._say("organiser.people"), self._say("term.find"), options)
        if player := await self._screen.ask(finder):
            await self._offer(names[player], self._person_tools(player, names[player]))

    def _roles(self) -> dict[str, list[str]]:
        room, rows = self._client.room, self._client.standings.rows
        seated = {seat.player for seat in room.players}
        cohost = "club.role_organiser" if room.club else "tournament.cohost"
        holders = {
            "lobby.host": [room.host or ""],
            cohost: [one.player for one in room.cohosts],
            "term.spectator": [one.player for one in room.spectators if one.player not in seated],
            "wall.caster": [one.player for one in room.casters],
            "tournament.muted": [one.player for one in room.muted],
            "csv.disqualified": [row.player for row in rows if row.out == "disqualified"],
        }
        roles: dict[str, list[str]] = {}
        for role, players in holders.items():
            for player in players:
                roles.setdefault(player, []).append(role)
        return roles

    def _person_tools(self, player: str, name: str) -> list[_Tool]:
        client, roles = self._client, self._roles().get(player, [])
        tool_for = partial(self._request_tool, about={"name": name}, player=player)
        seat = next((seat for seat in client.room.players if seat.player == player), None)
        entered = any(row.player == player for row in client.standings.rows)
        is_other, is_someone = player != client.player, not (seat and seat.unclaimed)
        out, muted = "csv.disqualified" in roles, "tournament.muted" in roles
        casts, cohosts = "wall.caster" in roles, "tournament.cohost" in roles
        removal = self._say("host.remove", name=name)
        may_appoint = client.is_host and is_other and is_someone
        tools: list[tuple[object, _Tool]] = [
            (
                is_someone,
                tool_for(
                    "host.unapprove" if casts else "host.approve", "approve", approved=not casts
                ),
            ),
            (
                is_other,
                tool_for(
                    "organiser.unmute" if muted else "organiser.mute", "mute", muted=not muted
                ),
            ),
            (
                seat and not client.room.club,
                (
                    self._say("organiser.new_link", name=name),
                    partial(issue_link, self._screen, player),
                ),
            ),
            (
                seat,
                (
                    self._say("organiser.correct_name", name=name),
                    partial(self._correct_name, player, name),
                ),
            ),
            (
                may_appoint,
                tool_for(
                    "organiser.unappoint" if cohosts else "organiser.appoint",
                    "appoint",
                    appointed=not cohosts,
                ),
            ),
            (may_appoint and seat, tool_for("host.hand_over", "hand_over", confirm=True)),
            (entered and out, tool_for("organiser.reinstate", "disqualify", disqualified=False)),
            (entered and not out, tool_for("organiser.disqualify", "disqualify", confirm=True)),
            (
                is_other and player != client.room.host,
                (removal, partial(remove, self._screen, player, removal)),
            ),
        ]
        return [tool for offered, tool in tools if offered]
