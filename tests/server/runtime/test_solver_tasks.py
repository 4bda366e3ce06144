"""Winnable deals, bots, hints and reviews, through a real server and the real solver."""

import asyncio
import json

import pytest

from solrace_protocol.locales import catalogue
from solrace_server.app import Config, running
from solrace_server.coach import reviews
from solrace_server.runtime import solver_tasks
from solrace_server.workers.worker import WorkerFailed
from tests.support.cards import WIN, WINNABLE
from tests.support.wire import Site, eventually

HOPELESS = {"game": "bakers-dozen", "rules": {"build": "suit"}, "deal": "winnable"}


async def until(clock, waiting):
    """Let game time run, a second a step, until `waiting` is done."""
    task = asyncio.ensure_future(waiting)
    await eventually(lambda: clock.advance(1000) or task.done())
    return task.result()


async def test_a_winnable_deal_comes_with_its_solution_only_in_the_results(site):
    code, ann = await site.race("Ann", game="bakers-dozen", deal="winnable")
    fan = await site.enter(code, "watch", name="Fan")
    before = json.dumps([ann.board, await ann.drain(), await fan.drain()])
    await ann.send("done")
    results = await ann.expect("results")
    assert (results["seed"] in before, "solution" in before) == (False, False)
    _, again = await site.race("Ann", game="bakers-dozen", deal=results["seed"])
    assert again.board["columns"] == ann.board["columns"]
    assert (await again.play(*results["solution"]))[-1]["score"] == 52
    await ann.send("start")
    assert (await ann.take_board())["columns"] != again.board["columns"]


async def test_a_long_search_is_said_and_the_host_may_take_a_random_deal(
    timed_site, clock, monkeypatch
):
    monkeypatch.setattr(
        "solrace_server.workers.deal_pool.fresh_seed", lambda: "1"
    )  # it is lost by suit
    _, ann, bob = await timed_site.room("Ann", "Bob", **HOPELESS)
    await ann.send("start")
    await bob.expect("room", phase="countdown", looking=True)
    clock.advance(29_999)
    assert "notice" not in [message["type"] for message in await ann.drain()]
    clock.advance(1)
    assert "random deal" in (await ann.expect("notice"))["message"]
    await bob.expect("room", looking=True, random_offered=True)
    assert (await bob.refusal("deal_random"))["code"] == "forbidden"
    await ann.send("deal_random")
    await bob.expect("room", phase="racing", unproven=True)
    await ann.send("end")
    assert "solution" not in await bob.expect("results")
    await eventually(lambda: timed_site.server.services.solvers.pool.idle)


async def test_a_bot_moves_at_a_human_pace_and_goes_on_after_a_restart(tmp_path, clock):
    config = Config(port=0, data=tmp_path)
    async with running(config, clock) as server, Site(server) as site:
        code, ann = await site.room("Ann", deal="2")
        await ann.send("add_bot", strength="easy")
        await ann.send("start")
        bot = (await ann.expect("room", phase="racing"))["players"][1]
        assert (bot["name"], bot["bot"]) == ("Pip", "easy")
        assert (await ann.refusal("sync", player=bot["player"]))["code"] == "forbidden"
        racer, began = server.rooms._running[code].room.race.racers[bot["player"]], clock.now()
        await until(clock, eventually(lambda: len(racer.moves) >= 5))
        assert clock.now() - began >= 5 * 2000

    async with running(config, clock) as server, Site(server) as site:
        ann = await site.enter(code, token=ann.token)
        racer = server.rooms._running[code].room.race.racers[bot["player"]]
        stored = len(racer.moves)
        await until(clock, eventually(lambda: len(racer.moves) > stored >= 5))
        await ann.send("done")  # and the bot keeps nobody waiting
        rows = (await ann.expect("results"))["standings"]
        assert {row["name"]: row.get("bot") for row in rows} == {"Ann": None, "Pip": "easy"}


async def test_stopping_at_once_is_no_way_to_beat_a_bot(site):
    _, ann = await site.room("Ann", **WINNABLE)
    await ann.send("add_bot", strength="medium")
    await ann.send("start")
    await ann.take_board()
    await ann.play("1-f")
    await ann.send("done")
    first, second = (await ann.expect("results"))["standings"]
    assert (first["name"], first["best"] > 1, second["rank"]) == ("Pip", True, 2)


async def test_a_bot_sees_no_hidden_card_and_its_failure_holds_up_no_results(site, monkeypatch):
    shown = []

    async def failing(function, memory, strength, luck):
        shown.append(memory.dealt)
        raise WorkerFailed

    monkeypatch.setattr(site.server.services.solvers.bots, "run", failing)
    _, ann = await site.room("Ann", game="klondike")
    await ann.send("add_bot")
    await ann.send("start")
    await ann.send("done")
    await ann.expect("results")
    assert {*shown[0].stock, *shown[0].columns[6][:6]} == {"??"}


async def test_a_hint_is_a_legal_move_with_a_reason_and_marks_the_result(site):
    _, ann = await site.race("Ann", **WINNABLE)
    await ann.send("hint")
    await ann.expect("queued", request="hint")
    hint = await ann.expect("hint", seq=0)
    assert f"reason.{hint['reason']['kind']}" in catalogue("en")
    await ann.play(hint["move"])
    await ann.send("done")
    assert (await ann.expect("results"))["standings"][0]["hints"] == 1


async def test_a_hint_is_worked_out_from_no_hidden_card(site, monkeypatch):
    shown = []

    async def look(function, game, seen):
        shown.append(seen)

    monkeypatch.setattr(site.server.services.solvers.hints.worker, "run", look)
    _, ann = await site.race("Ann", game="klondike")
    await ann.send("hint")
    await ann.expect("hint", move=None)
    [board] = shown
    assert (set(board.stock), sum(column.count("??") for column in board.columns)) == ({"??"}, 21)


async def test_there_are_no_hints_against_people_even_when_they_are_done(site):
    _, ann, bob = await site.race("Ann", "Bob")
    await bob.send("done")
    assert (await ann.refusal("hint"))["code"] == "forbidden"


async def test_a_review_waits_for_the_end_of_the_race_and_gives_a_line_that_wins(site):
    _, ann, bob = await site.race("Ann", "Bob", **WINNABLE)
    await ann.play(*WIN[:31], "u")
    await ann.send("done")
    assert (await ann.refusal("review"))["code"] == "forbidden"
    await bob.send("done")
    await ann.expect("results")
    for _ in range(2):
        await ann.send("review")
    review = await ann.expect("review")
    assert (review["moves"], review["winnable_at"], review["lost_at"]) == (WIN[:30], 30, None)
    assert "review" not in [message["type"] for message in await bob.drain()]
    _, again = await site.race("Ann", **WINNABLE)
    assert (await again.play(*review["moves"], *review["line"]))[-1]["score"] == 52


@pytest.mark.parametrize(
    ("request_type", "module", "work"),
    [("hint", solver_tasks, "hint"), ("review", reviews, "review_of")],
)
async def test_a_solver_that_fails_is_an_error_and_can_be_asked_again(
    site, monkeypatch, request_type, module, work
):
    monkeypatch.setattr(module, work, abs)
    _, ann = await site.race("Ann")
    if request_type == "review":
        await ann.send("done")
    for _ in range(2):
        assert (await ann.refusal(request_type))["code"] == "unavailable"
