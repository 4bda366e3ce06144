"""Saves accounts, challenges and games put down, for test_stored_data.py. Run it once a format:

.venv/bin/python -m tests.data.make_regulars_fixture
"""

from tests.data.make_site_fixture import save_fixture
from tests.server.challenges.test_quick import set_the_pace
from tests.support.challenges import (
    DAY,
    begin,
    challenge,
    finish,
    moves_to,
    page_when,
    until_a_game_is_listed,
)


async def a_week(site):
    ann, boris = await site.player("Ann"), await site.player("Борис")
    closed = await challenge(site, ann, invited=[boris.player], rated=True)
    for player, cards in ((ann, 2), (boris, 1)):
        await finish(site, await begin(site, closed, player), cards)
    await page_when(site, closed, lambda page: page["own"]["rating"], ann.token)
    offered = await set_the_pace(site, boris)
    await challenge(site, boris, ms=DAY, invited=[ann.player])
    daily = (await site.call("GET /api/daily/big-bakers-dozen"))["challenge"]
    await finish(site, await begin(site, daily, ann), 1)

    under_way = await challenge(site, ann, ms=DAY)
    seat = await begin(site, under_way, ann)
    await seat.play(*moves_to(seat, 3))
    room = await site.call("POST /api/rooms", ann.token, settings={"countdown": 0})
    alone = await site.enter(room["room"], token=ann.token)
    await alone.send("start")
    await alone.take_board()
    await alone.send("pause")
    await alone.drain()
    await until_a_game_is_listed(site, ann)

    paths = ["/api/home", *(f"/api/challenges/{id_}" for id_ in (closed, daily, under_way))]
    return {
        "recovery_key": (await site.call("POST /api/me/recovery-key", ann.token))["key"],
        "offered": offered,
        "under_way": under_way,
        "answers": {path: await site.call(f"GET {path}", ann.token) for path in paths},
    }


if __name__ == "__main__":
    save_fixture("regulars", a_week)
