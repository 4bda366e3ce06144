"""A club with so many members and a season of so many events, put straight into a store."""

import random
from typing import NamedTuple

from solrace_protocol import limits
from solrace_protocol.settings import parse_settings
from solrace_server.clubs.members import new_key, new_member
from solrace_server.clubs.repository import Draft
from solrace_server.services import Services
from solrace_server.store import shelves
from solrace_server.store.contract import Item
from solrace_server.store.stored import pack
from solrace_server.store.stored_clubs import Club, ClubEvent, EventResult, Placing, Season

_HOUR_MS = 3600_000
_TEAMS = 16


class Filled(NamedTuple):
    path: str
    tokens: list[str]  # of its members, the owner's first
    players: list[str]
    events: list[str]


async def fill(services: Services, members: int, events: int) -> Filled:
    """A quarter of the members play each event, and all of them the last."""
    clubs, now, dice = services.clubs, services.clock.now(), random.Random(1)
    people = [await services.identities.create(f"Member {n}", None, "") for n in range(members)]
    teams = {one.person.player: f"Team {n % _TEAMS}" for n, one in enumerate(people)}
    players = list(teams)
    club = await clubs.members.found(Club("Thieves", now, players[0], new_key(), new_key(), "en"))

    async def join(draft: Draft) -> None:
        for player in players[1:]:
            member = new_member(draft, now)
            member.team = teams[player]
            draft.put(player, None, member)

    await clubs.repo.change(club, join)
    starts = [(now - (events - number) * _HOUR_MS, f"e{number}") for number in range(events)]
    shelf = shelves.season(club, 1)
    for at, id_ in starts:
        field = dice.sample(players, members if id_ == starts[-1][1] else members // 4)
        placings = [Placing(one, rank, 50, 50, teams[one]) for rank, one in enumerate(field, 1)]
        result = EventResult(club, id_, f"/race/{id_}", placings)
        event = ClubEvent(id_, "room", f"Evening {id_}", parse_settings({}), at, at, is_over=True)
        event.season, event.result, event.players = 1, result.path, len(field)
        await clubs.events.create(club, event)
        await services.store.put(shelf, Item(f"result:{id_}", pack(result)))
    season = Season(starts[0][0], best=limits.SEASON_EVENTS // 10, events=events)
    await services.store.put(shelf, Item("events", pack(starts)), Item("season", pack(season)))
    await clubs.seasons.reconcile(club)
    tokens = [one.token for one in people]
    return Filled(f"/api/clubs/{club}", tokens, players, [id_ for _, id_ in starts])
