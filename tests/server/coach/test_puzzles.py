import asyncio

import pytest

from solrace_protocol.rules.games import BIG_BAKERS_DOZEN, SIXTY_THIEVES
from solrace_server.coach.puzzles import rating_change
from solrace_server.maintenance.check import Check
from solrace_server.store import shelves
from tests.support.puzzles import PUZZLES, moves_of, stock_puzzles
from tests.support.wire import PATIENCE

THIEVES, BAKERS = SIXTY_THIEVES.id, BIG_BAKERS_DOZEN.id
CRAMPED_DEAL, LOSING_MOVE = "187", "1-5"  # of Big Baker's Dozen. Only 5-10 keeps its win


async def next_for(site, player, game=THIEVES):
    return await site.call("POST /api/puzzles/next", player.token, game=game)


async def answer(site, player, puzzle, move):
    return await site.call(f"POST /api/puzzles/{puzzle['puzzle']}/answer", player.token, move=move)


async def made_for(site, player, game):
    async with asyncio.timeout(10 * PATIENCE):
        while not (puzzle := (await next_for(site, player, game))["puzzle"]):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    return puzzle


@pytest.fixture
async def stocked(site):
    await stock_puzzles(site)
    return site


async def test_each_puzzle_is_given_once_the_nearest_in_rating_first_on_any_node(two_nodes):
    for node in two_nodes:
        await stock_puzzles(node)
    here, there = two_nodes
    ann, ratings = await here.player("Ann"), []
    while puzzle := (given := await next_for(here, ann))["puzzle"]:
        assert await next_for(there, ann) == given
        assert not {"wins", "failures", "keeps", "line"} & puzzle.keys()
        ratings.append(puzzle["rating"])
        await answer(there, ann, puzzle, moves_of(puzzle["puzzle"])[1])
    assert ratings == sorted(one.rating for one in PUZZLES if one.game == THIEVES)
    assert (given["own"]["tried"], given["own"]["solved"]) == (3, 0)
    assert [fault async for fault in Check(here.server.services.store).faults()] == []


async def test_only_the_first_answer_moves_the_players_rating_and_the_puzzles(stocked):
    ann, bob = await stocked.player("Ann"), await stocked.player("Bob")
    puzzle = (await next_for(stocked, ann))["puzzle"]
    right, wrong = moves_of(puzzle["puzzle"])
    first, second = await asyncio.gather(*(answer(stocked, ann, puzzle, wrong) for _ in range(2)))
    assert min(first["change"], second["change"]) < 0 == max(first["change"], second["change"])
    assert (first["solved"], first["failing"][0], right in first["keeps"]) == (False, wrong, True)
    assert first["line"][0] in first["keeps"]

    again = await answer(stocked, ann, puzzle, right)
    assert (again["solved"], again["line"][0], again["failing"]) == (True, right, [])
    assert (again["change"], again["own"]) == (0, first["own"])
    assert (first["own"]["tried"], first["own"]["solved"]) == (1, 0)

    harder = (await next_for(stocked, bob))["puzzle"]
    assert (harder["puzzle"], harder["rating"] > puzzle["rating"]) == (puzzle["puzzle"], True)
    solved = await answer(stocked, bob, harder, right)
    assert solved["own"] == {"rating": 1200 + solved["change"], "tried": 1, "solved": 1}
    assert solved["change"] > 0


def test_an_upset_moves_a_rating_more_and_a_settled_one_moves_less():
    assert rating_change(1200, 1200, 0, won=True) == 60 == -rating_change(1200, 1200, 0, won=False)
    assert rating_change(1200, 1600, 0, won=True) == 109
    assert rating_change(1200, 1200, 500, won=True) == 12


async def test_what_is_no_answer_costs_nothing(stocked):
    ann, bob = await stocked.player("Ann"), await stocked.player("Bob")
    given = await next_for(stocked, ann)
    request = f"POST /api/puzzles/{given['puzzle']['puzzle']}/answer"
    for move, reason in {"1-1": "same_column", "d": "stock_empty", "?": "bad_notation"}.items():
        assert (await stocked.refused(request, ann.token, move=move))[1] == reason
    assert await stocked.refused(request, bob.token, move="1-2") == (404, "no_such_puzzle")
    refused = await stocked.refused("POST /api/puzzles/next", ann.token, game="klondike")
    assert refused == (400, "no_puzzles_of")
    assert await next_for(stocked, ann) == given


async def test_a_new_puzzle_replaces_the_oldest_which_can_still_be_answered(stocked, monkeypatch):
    ann, repo = await stocked.player("Ann"), stocked.server.services.coach.repo
    puzzle = (await next_for(stocked, ann))["puzzle"]
    monkeypatch.setattr("solrace_server.coach.repository.MOST_PUZZLES", 1)
    await repo.share(PUZZLES[2])
    assert list(await repo.ratings(THIEVES)) == [PUZZLES[2].id] != [puzzle["puzzle"]]
    assert await repo.shared(THIEVES, puzzle["puzzle"]) is None
    assert (await answer(stocked, ann, puzzle, moves_of(puzzle["puzzle"])[0]))["solved"]


async def test_a_players_puzzles_are_exported_and_erased(stocked):
    ann, store = await stocked.player("Ann"), stocked.server.services.store
    puzzle = (await next_for(stocked, ann))["puzzle"]
    exported = (await stocked.call("GET /api/me/export", ann.token))["puzzles"]
    assert exported["seen"] == {THIEVES: [puzzle["puzzle"]]}
    await stocked.call("DELETE /api/me", ann.token)
    assert await store.get(shelves.PUZZLERS, ann.player) == [None]


async def test_a_server_with_no_puzzles_makes_one_when_asked(site):
    puzzle = await made_for(site, await site.player("Ann"), BAKERS)
    assert (puzzle["game"], len(puzzle["columns"]), puzzle["replay"]) == (BAKERS, 13, None)


@pytest.mark.usefixtures("quick_filing")
async def test_a_lost_game_becomes_its_players_puzzle_but_not_while_it_is_raced(site, monkeypatch):
    monkeypatch.setattr("solrace_server.coach.puzzles._IN_STOCK", 0)
    _, ann, bob = await site.race("Ann", "Bob", game=BAKERS, deal=CRAMPED_DEAL)
    await ann.play(LOSING_MOVE)
    await ann.send("end")
    replay = (await ann.expect("filed"))["replay"]
    puzzle = await made_for(site, ann, BAKERS)
    assert (puzzle["replay"], puzzle["columns"]) == (replay, ann.board["columns"])
    assert (await next_for(site, bob, BAKERS))["puzzle"] is None

    _, cat, _ = await site.race("Cat", "Dan", game=BAKERS, deal=CRAMPED_DEAL)
    assert (await next_for(site, ann, BAKERS))["puzzle"] is None
    request = f"POST /api/puzzles/{puzzle['puzzle']}/answer"
    assert await site.refused(request, ann.token, move=LOSING_MOVE) == (403, "deal_is_raced")
    await cat.send("end")
    await cat.expect("results")
    assert not (await answer(site, ann, puzzle, LOSING_MOVE))["solved"]
    assert (await next_for(site, ann, BAKERS))["puzzle"] is None
