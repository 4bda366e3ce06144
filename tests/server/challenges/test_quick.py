import asyncio

import pytest

from solrace_server.challenges.quick import HELD_MS, OPEN_MS
from solrace_server.room.modes.duel import RIVAL_WAIT_MS
from solrace_server.store import shelves
from solrace_server.store.contract import Item
from solrace_server.store.stored import Rating, pack
from tests.support.challenges import DAY, HOUR, dealt_in, finish, moves_to, page_when
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.usefixtures("sealed")

GAME = "bakers-dozen"


async def ask(site, player):
    return await site.call("POST /api/quick", player.token, game=GAME)


async def sit(site, player, answer):
    return await dealt_in(site, await site.enter(answer["room"], token=player.token))


async def until_offered(site, player, id_):
    store, offers = site.server.services.store, None
    async with asyncio.timeout(PATIENCE):
        while id_.encode() not in (offers or b""):
            await asyncio.sleep(0.01)
            [offers] = await store.get(shelves.offers(GAME), player.player)


async def set_the_pace(site, player, cards=1):
    answer = await ask(site, player)
    assert answer["rival"] == "next_comer"
    await finish(site, await sit(site, player, answer), cards)
    await until_offered(site, player, answer["challenge"])
    return answer["challenge"]


async def ratings(site):
    return {row["name"]: row["rating"] for row in await site.document(f"/ratings/{GAME}.json")}


async def test_the_second_races_the_firsts_recording_and_both_are_rated(two_nodes):
    one, other = two_nodes
    ann, bob = await one.player("Ann"), await one.player("Bob")
    id_ = await set_the_pace(one, ann)
    answer = await ask(other, bob)
    assert (answer["rival"], answer["challenge"]) == ("recorded", id_)
    assert await ask(one, bob) == answer
    await finish(other, await sit(other, bob, answer), 2)
    await page_when(one, id_)
    [result] = (await one.call("GET /api/home", ann.token))["results"]
    now = await ratings(one)
    assert now["Bob"] > 1000 > now["Ann"] == result["own"]["rating"]["after"]


async def test_nobody_meets_themselves_or_a_deal_twice(timed_site):
    site = timed_site
    ann, bob, cat = [await site.player(name) for name in ("Ann", "Bob", "Cat")]
    offered = [await set_the_pace(site, ann) for _ in range(2)]
    assert [(await ask(site, player))["challenge"] for player in (bob, cat)] == offered
    assert len({(await page_when(site, id_, bool))["commitment"] for id_ in offered}) == 2
    assert (await ask(site, await site.player("Dan")))["rival"] == "next_comer"


async def test_walking_away_from_a_recording_is_a_loss(timed_site, clock):
    site = timed_site
    ann, bob = await site.player("Ann"), await site.player("Bob")
    id_ = await set_the_pace(site, ann)
    seat = await sit(site, bob, answer := await ask(site, bob))
    await seat.send("leave")
    await seat.socket.close()
    assert await ask(site, bob) == answer
    clock.advance(HOUR)
    await page_when(site, id_)
    assert (await ratings(site))["Bob"] < 1000


async def test_an_offer_comes_back_if_its_taker_never_comes_and_lapses_unrated(timed_site, clock):
    site = timed_site
    ann, bob = await site.player("Ann"), await site.player("Bob")
    id_ = await set_the_pace(site, ann)
    answer = await ask(site, bob)
    clock.advance(HELD_MS)
    await until_offered(site, ann, id_)
    late = await site.enter(answer["room"], token=bob.token)
    assert (await late.expect("error"))["reason"] == "challenge_closed"
    clock.advance(OPEN_MS)
    assert (await page_when(site, id_))["finished"] == 1
    assert (await ask(site, bob))["rival"] == "next_comer"
    assert await ratings(site) == {}


async def test_the_nearest_rating_is_met_and_a_far_one_only_after_a_while(timed_site, clock):
    site, ids = timed_site, {}
    for name, mu in (("Far", 45), ("Near", 35), ("Me", 33), ("Weak", 15)):
        player = ids[name] = await site.player(name)
        rating = Rating(mu, 5, 1)
        await site.server.services.store.put(
            shelves.ratings(GAME), Item(player.player, pack(rating), rating.shown)
        )
    far, near = await set_the_pace(site, ids["Far"]), await set_the_pace(site, ids["Near"])
    assert (await ask(site, ids["Weak"]))["rival"] == "next_comer"
    assert (await ask(site, ids["Me"]))["challenge"] == near
    clock.advance(DAY)
    assert (await ask(site, ids["Weak"]))["challenge"] == far


async def test_two_identities_are_rated_against_each_other_three_times_a_week(timed_site, clock):
    site, rated = timed_site, []
    main, feeder = await site.player("Main"), await site.player("Feeder")
    for pause in (0, 0, 0, 0, 7 * DAY):
        clock.advance(pause)
        id_ = await set_the_pace(site, feeder, cards=0)
        clock.advance(12 * HOUR)
        rated.append((await finish(site, await sit(site, main, await ask(site, main)), 1))["rated"])
        await page_when(site, id_)
    assert rated == [True, True, True, False, True]
    assert [row["races"] for row in await site.document(f"/ratings/{GAME}.json")] == [4, 4]


async def test_a_program_is_not_offered_to_a_person(timed_site):
    robot = await (await timed_site.connect()).hello(name="Robot", bot=True)
    await set_the_pace(timed_site, robot)
    assert (await ask(timed_site, await timed_site.player("Ann")))["rival"] == "next_comer"


@pytest.fixture
async def pair(two_nodes, monkeypatch):
    """Two of one name, who have asked on different nodes."""
    monkeypatch.setattr("solrace_server.challenges.matchmaking.WAIT_SECONDS", PATIENCE)
    players = [await site.player("Ann") for site in two_nodes]
    answers = await asyncio.gather(*map(ask, two_nodes, players))
    assert answers[0] == answers[1]
    assert answers[0]["rival"] == "live"
    return answers[0]["room"], players


async def ratings_after_one_card(seat, clock):
    """By player, once the time of a rival who has gone is up."""
    await seat.play(*moves_to(seat, 1))
    await seat.send("done")
    await seat.drain()
    clock.advance(HOUR)
    return {one["player"]: one["after"] for one in (await seat.expect("filed"))["ratings"]}


async def test_two_who_ask_together_race_live_and_leaving_dodges_no_loss(two_nodes, pair, clock):
    (one, other), (code, (ann, leaver)) = two_nodes, pair
    spy = await (await one.connect(code)).hello(name="Spy")
    assert (await spy.refusal("join"))["reason"] == "private_room"
    seat, gone = await one.enter(code, token=ann.token), await other.enter(code, token=leaver.token)
    await dealt_in(one, seat)
    await gone.take_board()
    for order in ("cancel", "end", "remove"):
        assert (await gone.refusal(order, player=ann.player))["code"] == "forbidden"
    await gone.socket.close()
    await seat.expect(
        "room", lambda room: room["phase"] == "racing" and not room["players"][1]["online"]
    )
    changes = await ratings_after_one_card(seat, clock)
    assert changes[ann.player] > 1000 > changes[leaver.player]
    await seat.send("ready")
    await seat.drain()
    assert (await one.call(f"GET /api/rooms/{code}", ann.token))["phase"] == "finished"


async def test_a_live_rival_who_does_not_come_is_not_waited_for(two_nodes, pair, clock):
    site, (code, (ann, late)) = two_nodes[0], pair
    seat = await site.enter(code, token=ann.token)
    clock.advance(RIVAL_WAIT_MS)
    await seat.expect("room", duel={"rival_missing": True})
    assert (await site.enter(code, token=late.token)).room["phase"] == "lobby"


async def test_going_offline_in_the_countdown_dodges_no_loss(two_nodes, pair, clock):
    site, (code, (ann, leaver)) = two_nodes[0], pair
    seat, gone = [await site.enter(code, token=one.token) for one in (ann, leaver)]
    await seat.expect("room", phase="countdown")
    await gone.socket.close()
    await seat.expect("room", lambda room: not room["players"][1]["online"])
    clock.advance(1000 * seat.room["settings"]["countdown"])
    await seat.take_board()
    changes = await ratings_after_one_card(seat, clock)
    assert changes[ann.player] > 1000 > changes[leaver.player]


async def test_a_recording_is_hidden_until_one_is_dealt_in(timed_site):
    site = timed_site
    ann, bob = await site.player("Ann"), await site.player("Bob")
    id_ = await set_the_pace(site, ann, cards=3)
    answer = await ask(site, bob)
    for token in (bob.token, None):
        page = await site.call(f"GET /api/challenges/{id_}", token)
        assert "Ann" not in str(page)
        assert ann.player not in str(page)
        assert not any(page["histogram"])
    await sit(site, bob, answer)
    for player in (ann, bob):
        [row] = (await site.call(f"GET /api/challenges/{id_}", player.token))["standings"]
        assert (row["name"], row["best"]) == ("Ann", 3)


async def test_a_recording_that_one_let_lapse_is_left_for_someone_else(timed_site, clock):
    site = timed_site
    ann, bob, cat = [await site.player(name) for name in ("Ann", "Bob", "Cat")]
    id_ = await set_the_pace(site, ann)
    await ask(site, bob)
    clock.advance(HELD_MS)
    await until_offered(site, ann, id_)
    assert (await ask(site, bob))["rival"] == "next_comer"
    assert (await ask(site, cat))["challenge"] == id_


async def test_an_offer_that_nobody_took_is_withdrawn_as_it_closes(timed_site, clock):
    id_ = await set_the_pace(timed_site, await timed_site.player("Ann"))
    clock.advance(OPEN_MS)
    await page_when(timed_site, id_)
    assert await timed_site.server.services.store.top(shelves.offers(GAME), 1) == []


async def test_asking_for_many_races_at_once_gets_no_more_rated_ones(two_nodes):
    one, other = (site.server.services.challenges.activity for site in two_nodes)
    claims = [one.claim_meeting("a", "b") for _ in range(5)]
    claims += [other.claim_meeting("b", "a") for _ in range(5)]
    assert sum(await asyncio.gather(*claims)) == 3
