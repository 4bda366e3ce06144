"""Challenges, daily deals and quick races, each at its largest."""

import asyncio
import gzip
import json

from bench.costs.asking import ask, call
from bench.daily.entrants import LINE, Field, fill
from bench.neighbours.viewers import Viewers
from solrace_cli.load.wire import LoadError
from solrace_protocol import limits
from solrace_protocol.messages.challenges import Kind
from solrace_server.challenges import daily
from solrace_server.challenges.quick import quick_settings
from solrace_server.challenges.repository import new_id
from solrace_server.clock import Clock
from solrace_server.services import Services
from solrace_server.store.stored import AttemptResult, FinishedRace, Result, SealedDeal

_ENTRANTS = 1000  # bench/daily shows that more cost no more
_DAY_MS = 24 * 3600_000
_ON_A_FRONT_PAGE = 40
_OFFERS_SIFTED = 200
_RACES_OF_RIVALS = 20


class _Earlier(Clock):
    def __init__(self, days: int) -> None:
        super().__init__()
        self._offset -= days * _DAY_MS


async def try_all(viewers: Viewers, url: str, services: Services) -> None:
    field = await _of_the_daily_deal(url, services)
    await _of_a_challenge(viewers, url, services, field)
    await _of_rivals(url, services, field)
    await _of_a_quick_race(url, services, field)


async def _of_the_daily_deal(url: str, services: Services) -> Field:
    """Its first entrant has also played on each of the 62 days before."""
    for days in range(1, 63):
        await fill(services.store, 1, _Earlier(days))
    field = await fill(services.store, _ENTRANTS, services.clock)
    token, path = field.entrants[0].token, f"/api/challenges/{field.challenge}"
    last_month = daily.Daily(_Earlier(31), services.challenges.repo).today[:7]
    await call(url, token, f"GET /api/daily/{LINE.game}")
    await call(url, token, f"GET /api/daily/{LINE.game}/calendar?month={last_month}")
    await call(url, token, f"GET {path}?skip={_ENTRANTS // 2}")
    return field


async def _of_a_challenge(viewers: Viewers, url: str, services: Services, field: Field) -> None:
    """It has as many invited as it may, and its maker's front page is full of such."""
    maker, *invited = field.entrants[: limits.INVITED + 1]
    closes_at = services.clock.now() + _DAY_MS
    terms = {"deal": "random", "countdown": 0, "rated": True}
    body = {"closes_at": closes_at, "settings": terms, "invited": [one.player for one in invited]}
    for _ in range(_ON_A_FRONT_PAGE):
        made = await call(url, maker.token, "POST /api/challenges", json.dumps(body))
    path = f"/api/challenges/{made['challenge']}"
    for one in (maker, *invited[1:]):  # with all of them it would close by itself
        room = (await call(url, one.token, f"POST {path}/attempt"))["room"]
        await ask(seat := await viewers.hello(room, token=one.token), "join")
        await ask(seat, "start", "board")
        await ask(seat, "move", "ack", race=1, seq=1, move="d")
        await ask(seat, "done", "results")
        viewers.hang_up(seat)
    await call(url, maker.token, "GET /api/home")
    await call(url, maker.token, f"PATCH {path}", json.dumps({"closes_at": closes_at + 1}))
    await call(url, maker.token, f"POST {path}/close")
    while not (await call(url, maker.token, f"GET {path}"))["closed"]:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    for request in (f"GET {path}/review", f"POST {path}/again", f"POST {path}/seen"):
        await call(url, maker.token, request)
    await call(url, maker.token, "GET /api/me/export")


async def _of_rivals(url: str, services: Services, field: Field) -> None:
    """Each of their latest races had as large a field as counts."""
    people = field.entrants[-limits.INVITED :]
    results = [Result(one.player, 1, 0, 0) for one in people]
    file = gzip.compress(b'{"players": []}')  # rivals are found from the results alone
    for _ in range(_RACES_OF_RIVALS):
        race = FinishedRace(new_id(), LINE.game, services.clock.now(), False, False, results, file)
        await services.archive.races.file(race)
        await services.archive.players.add(race)
    await call(url, people[0].token, "GET /api/me/rivals")


async def _of_a_quick_race(url: str, services: Services, field: Field) -> None:
    """There are as many recordings on offer as one request looks through."""
    asker, *makers = field.entrants[: _OFFERS_SIFTED + 1]
    challenges, game = services.challenges, LINE.game
    for one in makers:
        id_ = await _sealed_quick_race(services, one.player)
        await challenges.attempts._count(id_, one.player, AttemptResult([1000], 1000, False))
        await challenges.quick.update_offer(await challenges.repo.load(id_))
    answer = await call(url, asker.token, "POST /api/quick", json.dumps({"game": game}))
    if answer["rival"] != "recorded":
        raise LoadError("The quick race found none of the recordings.")


async def _sealed_quick_race(services: Services, player: str) -> str:
    """Its deal is given, or the solver would search for each."""
    repo, now = services.challenges.repo, services.clock.now()
    challenge = repo.draft(Kind.QUICK, quick_settings(LINE.game, rated=True), now + _DAY_MS)
    challenge.maker, challenge.invited = player, [player]
    await repo.seal(id_ := new_id(), SealedDeal(LINE.deal, " ".join(LINE.moves)))
    await repo.create(id_, challenge)
    return id_
