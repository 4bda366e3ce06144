"""The drill's rooms: one Swiss tournament after another, and tables that race again and again."""

import asyncio
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack
from typing import Any

from solrace_cli.client import Lobby
from solrace_protocol.messages.tables import Status
from solrace_protocol.messages.to_client import Phase, PlayerPage

from .player import Player

_AT_A_TABLE = 8
_GAMES = ("sixty-thieves", "klondike", "big-bakers-dozen", "forty-thieves")
_TERMS = {"deal": "random", "countdown": 0.5}
_SWISS = {"tournament": {"format": "swiss", "break": 2}}


class Room:
    def __init__(self, players: list[Player], settings: dict[str, Any]) -> None:
        self.players, self.host = players, players[0]
        self.code = self.host.room.room
        self.pages: list[PlayerPage] = []
        self._settings = settings

    @property
    def is_racing(self) -> bool:
        return self.host.room.phase is Phase.RACING

    @property
    def is_at_rest(self) -> bool:
        """Everyone has heard that the last race is filed, and no other is coming."""
        return all(
            player.online
            and (player.room.phase is Phase.LOBBY or player.filed)
            and not (player.room.tournament and player.room.tournament.status is Status.RUNNING)
            for player in self.players
        )

    async def read_pages(self) -> None:
        self.pages = [await player.request("player", PlayerPage) for player in self.players]

    async def keep_going(self) -> None:
        """Any request may be lost with its connection, so it is made until it has had effect."""
        while True:
            await asyncio.sleep(0.5)
            if self.host.room.tournament is None:
                self._ask_for_a_rematch()
            elif self.host.online:
                self._organise()

    def _ask_for_a_rematch(self) -> None:
        for player in self.players:
            room, wanted = player.room, not player.is_leaving
            is_ready = any(seat.ready for seat in room.players if seat.player == player.player)
            if player.online and room.phase in (Phase.LOBBY, Phase.FINISHED) and is_ready != wanted:
                player.send("ready", ready=wanted)

    def _organise(self) -> None:
        host, tournament = self.host, self.host.room.tournament
        assert tournament is not None
        if host.is_leaving:
            if tournament.status is Status.RUNNING and host.room.phase is Phase.FINISHED:
                host.send("conclude")
        elif tournament.status is Status.SIGNUP:
            host.send("start")
        elif tournament.link:
            host.send("configure", settings=self._settings)


async def fill(
    stack: AsyncExitStack, servers: Sequence[str], players: int, seed: int, time_limit: int
) -> list[Room]:
    """A fifth of the players are in the tournament."""

    async def seat(number: int, size: int) -> Room:
        kind: dict[str, Any] = {"game": _GAMES[number % 4]} if number else _SWISS
        settings = {**_TERMS, **kind, "time_limit": time_limit}
        lobby = Lobby(servers[number % len(servers)], name="Host")
        link, seated = await lobby.create(**settings), []
        for place in range(size):
            name, token = f"Player {place + 1}", None if place else lobby.token
            player = Player(link, servers, f"{seed}/{number}/{place}", name, token)
            seated.append(await stack.enter_async_context(player))
        # These races are ended by the clock, on whichever node has it by then.
        seated[-1].says_done = number % 4 != 1
        return Room(seated, settings)

    entrants = max(4, players // 10 * 2)
    tables, sizes = max(1, (players - entrants) // _AT_A_TABLE), [entrants]
    sizes += [len(range(table, players - entrants, tables)) for table in range(tables)]
    return [await seat(number, size) for number, size in enumerate(sizes)]


def chores(rooms: Sequence[Room]) -> list[Coroutine[Any, Any, None]]:
    playing = [player.play_on() for room in rooms for player in room.players]
    return [*playing, *(room.keep_going() for room in rooms)]
