"""Two who keep meeting live cannot feed each other's rating."""

import asyncio

import pytest

from solrace_server.challenges.activity import RATED_MEETINGS
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.usefixtures("sealed")


async def test_live_races_of_the_same_two_are_rated_only_so_often(timed_site, monkeypatch):
    monkeypatch.setattr("solrace_server.challenges.matchmaking.WAIT_SECONDS", PATIENCE)
    site, rated = timed_site, []
    pair = [await site.player(name) for name in ("Main", "Feeder")]
    for _ in range(RATED_MEETINGS + 1):
        asking = (site.call("POST /api/quick", one.token, game="bakers-dozen") for one in pair)
        code = (await asyncio.gather(*asking))[0]["room"]
        room = await site.call(f"GET /api/rooms/{code}", pair[0].token)
        rated.append(room["settings"]["rated"])
    assert rated == [True] * RATED_MEETINGS + [False]
