"""The coach's word on a position, and the deals on which it keeps silent."""

import asyncio

import pytest

from solrace_protocol.lessons import lesson_for
from solrace_protocol.rules.games import BIG_BAKERS_DOZEN
from solrace_protocol.rules.notation import parse_move
from solrace_server.limits import Limits
from solrace_server.solver.lines import boards_along
from tests.support.wire import PATIENCE, api

pytestmark = pytest.mark.usefixtures("quick_filing")

OUTLOOK = "POST /api/coach/outlook"
LESSON = lesson_for(BIG_BAKERS_DOZEN.id)
DEAL = {"game": BIG_BAKERS_DOZEN.id, "deal": "996"}
NEARLY_WON = [
    move
    for step in LESSON.steps
    if step.kind not in ("bury", "undo_move")
    for move in [*step.first, step.move]
    if move
]
POSITION = {"game": BIG_BAKERS_DOZEN.id, "seed": "996", "moves": NEARLY_WON}


async def comes_to_answer(site, token, wanted):
    """Another node learns of a race from the store, a moment after its own has."""
    async with asyncio.timeout(PATIENCE):
        while True:
            _, answer = await api(site.url, *OUTLOOK.split(), token, POSITION)
            if wanted in (answer.get("prospect"), answer.get("reason")):
                return
            await asyncio.sleep(0.05)


async def test_a_winnable_position_comes_with_a_line_that_wins(site):
    outlook = await site.call(OUTLOOK, (await site.player("Ann")).token, **POSITION)
    moves = list(map(parse_move, NEARLY_WON + outlook["line"]))
    assert outlook["prospect"] == "winnable"
    assert boards_along(BIG_BAKERS_DOZEN, LESSON.dealt, moves)[-1].won


async def test_a_position_is_lost_or_unknown_by_its_own_rules(site, monkeypatch):
    token = (await site.player("Ann")).token
    start = POSITION | {"moves": []}
    by_suit = await site.call(OUTLOOK, token, **start, rules={"build": "suit"})
    assert by_suit == {"prospect": "lost", "line": []}
    monkeypatch.setattr("solrace_server.workers.practice._POSITIONS", 5)
    assert await site.call(OUTLOOK, token, **start) == {"prospect": "unknown", "line": []}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"moves": ["5-f", "u"]}, "no_going_back"),
        ({"moves": ["5-f", "5-f"]}, "foundation_needs"),
        ({"moves": ["up"]}, "bad_notation"),
        ({"seed": "winnable"}, "bad_seed"),
        ({"game": "spider"}, "unknown_game"),
        ({"rules": {"draw": 3}}, "draw_not_offered"),
    ],
)
async def test_a_bad_question_names_its_fault(site, change, reason):
    token = (await site.player("Ann")).token
    assert (await site.refused(OUTLOOK, token, **POSITION | change))[1] == reason


async def test_each_person_has_a_share_of_the_coach(serve, clock):
    site = await serve(clock, limits=Limits(coaching_a_minute=2))
    ann, bob = await site.player("Ann"), await site.player("Bob")
    for _ in range(2):
        await site.call(OUTLOOK, ann.token, **POSITION)
    assert await site.refused(OUTLOOK, ann.token, **POSITION) == (429, "too_much_coaching")
    assert await site.call(OUTLOOK, bob.token, **POSITION)


async def test_no_node_coaches_a_deal_until_its_race_is_over(two_nodes):
    here, there = two_nodes
    _, ann, bob = await here.race("Ann", "Bob", **DEAL, rules={"empty": "kings"})
    cat = await there.player("Cat")
    await comes_to_answer(there, cat.token, "deal_is_raced")
    await ann.send("done")
    await ann.drain()
    assert await here.refused(OUTLOOK, ann.token, **POSITION) == (403, "deal_is_raced")
    await bob.send("done")
    await comes_to_answer(there, cat.token, "winnable")


async def test_someone_who_races_alone_bars_only_themselves(site):
    _, ann = await site.race("Ann", **DEAL)
    assert await site.refused(OUTLOOK, ann.token, **POSITION) == (403, "own_race_first")
    assert await site.call(OUTLOOK, (await site.player("Bob")).token, **POSITION)
    await ann.send("done")
    await ann.expect("results")
    assert await site.call(OUTLOOK, ann.token, **POSITION)


async def test_a_mark_that_a_dead_node_has_left_lapses(serve, clock):
    site = await serve(clock)
    deals = site.server.services.coach.raced_deals
    deals.mark("a-deal", "GONE", ["ann", "bob"], clock.now() + 60_000)
    assert (await deals.refusal_for("a-deal", "cat")).reason == "deal_is_raced"
    deals.mark("a-deal", "GONE", ["ann", "bob"], clock.now() - 2 * 3600_000)
    assert await deals.refusal_for("a-deal", "cat") is None


async def test_a_review_waits_for_other_races_and_has_times_and_rivals(site):
    _, ann, bob, _ = await site.race("Ann", "Bob", "Idle", **DEAL)
    await ann.play(*NEARLY_WON[:2], "u", *NEARLY_WON[1:])
    await bob.play("5-f")
    await ann.send("end")
    await ann.expect("results")
    _, cat, _ = await site.race("Cat", "Dan", **DEAL)
    assert (await ann.refusal("review"))["reason"] == "deal_is_raced"
    assert site.server.services.solvers.reviews.worker._pid is None, "it cost no search"
    await cat.send("end")
    await cat.expect("results")

    await ann.send("review")
    review = await ann.expect("review")
    assert (review["seed"], review["moves"]) == ("996", NEARLY_WON)
    assert (len(review["times"]), sorted(review["times"])) == (len(NEARLY_WON), review["times"])
    assert [(one["name"], len(one["timeline"])) for one in review["rivals"]] == [("Bob", 1)]
