"""The edges of the ratings: ties, concessions, races that are taken back, and the leaderboard."""

import asyncio

import pytest
from msgspec.structs import replace

from solrace_protocol.ranking import Practice
from solrace_server.archive.rating_model import changed_ratings, rated_results, without
from solrace_server.store import shelves
from solrace_server.store.stored import FinishedRace, Rating, RatingChange, Result

pytestmark = pytest.mark.usefixtures("quick_filing")

GAME = "klondike"


def race(id_, *players):
    """They finish in this order."""
    results = [Result(player, rank, 9 - rank, 1000) for rank, player in enumerate(players, 1)]
    return FinishedRace(id_, GAME, 0, True, False, results, b"")


@pytest.fixture
def archive(site):
    return site.server.services.archive


async def races_of(archive, *players):
    return [rating.races for rating in await archive.ratings.of(GAME, *players)]


def test_equals_gain_alike():
    field = [Result("ann", 1, 5, 1000), Result("bob", 1, 5, 1000), Result("cat", 3, 1, 1000)]
    after = changed_ratings(field, {one.player: Rating() for one in field})
    assert after["ann"] == after["bob"]
    assert after["bob"].mu > Rating().mu > after["cat"].mu


def test_a_host_who_concedes_to_one_gains_nothing_from_the_rest():
    field = [Result("host", 1, 5, 1000, conceded_to=("p2",))]
    field += [Result(f"p{rank}", rank, 1, 1000 * rank) for rank in range(2, 8)]
    assert changed_ratings(field, {one.player: Rating() for one in field}) == {}


def test_a_declared_bot_takes_no_part_in_a_rated_race():
    finished = race("one", "robot", "ann", "bob")
    finished.results[0].declared_bot = True
    assert [one.player for one in rated_results(finished)] == ["ann", "bob"]


def test_without_their_only_race_a_player_is_a_newcomer():
    by_the_first_release = RatingChange("ann", 1000, 1138)
    assert without(Rating(27.6, 8.07, 1), by_the_first_release) == Rating()


async def test_races_that_are_taken_back_together_all_go(archive):
    for id_ in "abc":
        await archive.ratings.count(race(id_, "ann", "bob"))
    await asyncio.gather(*(archive.ratings.take_back(GAME, id_) for id_ in "bc"))
    assert await races_of(archive, "ann", "bob") == [1, 1]


async def test_a_race_that_is_taken_back_while_it_is_being_rated_never_counts(
    site, archive, monkeypatch
):
    async def overtaken(function, *arguments):
        await archive.ratings.take_back(GAME, "one")
        return function(*arguments)

    monkeypatch.setattr(site.server.services.compute_worker, "run", overtaken)
    await archive.ratings.count(race("one", "ann", "bob"))
    assert await races_of(archive, "ann", "bob") == [0, 0]


async def test_the_leaderboard_is_in_order_after_a_race_is_taken_back(site, archive):
    ann, bob = [(await site.player(name)).player for name in ("Ann", "Bob")]
    await archive.ratings.count(race("one", ann, bob))
    await archive.ratings.count(race("two", bob, ann))
    await archive.ratings.take_back(GAME, "two")
    assert [row.name for row in await archive.ratings.leaderboard(GAME)] == ["Ann", "Bob"]


async def test_the_leaderboard_is_filled_from_below_those_who_are_out_of_it(
    site, archive, monkeypatch
):
    monkeypatch.setattr("solrace_server.archive.ratings._LEADERBOARD", 2)
    players = [(await site.player(name)).player for name in ("Cheat", "Ann", "Bob", "Cat")]
    await archive.ratings.count(race("one", *players))
    await site.server.services.accounts.update(players[0], unrated=True)
    assert [row.name for row in await archive.ratings.leaderboard(GAME)] == ["Ann", "Bob"]


async def test_taking_a_race_back_gives_an_erased_player_no_rating(site, archive):
    await archive.ratings.count(race("one", "ann", "bob"))
    await archive.ratings.erase(GAME, "bob", ["one"])
    await archive.ratings.take_back(GAME, "one")
    assert await site.server.services.store.get(shelves.ratings(GAME), "bob") == [None]


async def test_a_first_place_in_practice_is_no_win(site, archive):
    ann = (await site.player("Ann")).player
    await archive.players.add(replace(race("one", ann, "bob"), practice=(Practice.RETRIED,)))
    [tally] = (await archive.players.page(ann, ann)).games
    assert (tally.races, tally.wins) == (1, 0)
