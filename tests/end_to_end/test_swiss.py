"""A whole Swiss of scripted clients, with and without its server being killed."""

import asyncio

from tests.support.cards import WINNABLE, moves_to
from tests.support.processes import ServerProcess
from tests.support.wire import Site

NAMES = [f"{first} {second}" for first in "ACEFHKMN" for second in "PRSTUVWX"]
ROUNDS = 3


async def final_table(folder, *, kills):
    with ServerProcess("--data", folder, "--unlimited") as server:
        async with Site(server.url) as site:
            plan = {"format": "swiss", "rounds": ROUNDS, "break": 3600}
            code, *players = await site.room(*NAMES, **WINNABLE, tournament=plan)

            async def restart():
                server.kill()
                server.start()
                players[:] = [await site.enter(code, token=player.token) for player in players]

            for round_ in range(1, ROUNDS + 1):
                await players[0].send("start")
                # Nobody's score is that of anyone whom they can meet, so no time decides a table.
                tables = (await players[0].expect("pairings", round=round_))["tables"]
                rivals = {one: other for table in tables for one, other in (table, table[::-1])}
                luck = {p.player: (n * (6 * round_ + 1)) % 64 for n, p in enumerate(players)}
                lines = [
                    moves_to(1 + luck[p.player] // 8 + (luck[p.player] > luck[rivals[p.player]]))
                    for p in players
                ]
                await asyncio.gather(*(player.take_board() for player in players))
                if kills and round_ == 2:
                    for player, line in zip(players, lines, strict=True):
                        await player.offer(*line[: len(line) // 2 + 1])
                    await players[0].expect("ack")
                    await restart()
                    await asyncio.gather(*(player.take_board() for player in players))
                await asyncio.gather(
                    *(p.play(*line[p.seq :]) for p, line in zip(players, lines, strict=True))
                )
                for player in players:
                    await player.send("done")
                standings = await players[0].expect("standings", round=round_)
                if kills and round_ == 2:
                    await restart()
    assert standings["final"]
    return [
        (row["name"], row["rank"], row["points"], row["tiebreaks"]) for row in standings["rows"]
    ]


async def test_64_players_end_with_the_same_table_though_killed_in_a_round_and_in_a_break(tmp_path):
    calm = await final_table(tmp_path / "calm", kills=False)
    assert sum(points for _, _, points, _ in calm) == 32 * ROUNDS
    assert await final_table(tmp_path / "killed", kills=True) == calm
