"""Publishes the final results of a challenge: to the archive as a race, and to its club."""

import msgspec
from msgspec.structs import replace

from solrace_protocol.messages.challenges import Kind
from solrace_protocol.ranking import ranked
from solrace_protocol.record import Record, Recording, write_record
from solrace_protocol.rules.deals import commitment
from solrace_server.accounts.accounts import Accounts
from solrace_server.archive.archive import Archive
from solrace_server.archive.outbox import Outbox
from solrace_server.challenges import ranks
from solrace_server.challenges.repository import ChallengeRepository, LoadedChallenge
from solrace_server.room.events import Ending
from solrace_server.store.stored_clubs import EventResult, Placing

IN_THE_FILE = 512  # the best of a larger field

_FILE_BYTES = 64 * 2**20
_PLAYERS_A_READ = 16  # whose moves are read at once
_RESULTS_A_READ = 100


class Filing:
    def __init__(
        self, repo: ChallengeRepository, accounts: Accounts, archive: Archive, outbox: Outbox
    ) -> None:
        self._repo, self._accounts, self._archive, self._outbox = repo, accounts, archive, outbox

    async def publish(self, loaded: LoadedChallenge) -> None:
        """It is safe to repeat. A club is told also if nobody has played."""
        if loaded.turnout.finished:
            await self._file(loaded)
        if club := loaded.challenge.club:
            path, placings = f"/challenge/{loaded.id}", await self._placings(loaded)
            await self._outbox.publish(EventResult(club.club, club.event, path, placings))

    async def _file(self, loaded: LoadedChallenge) -> None:
        """As an ordinary race, so that its replay, its ratings and its players' pages follow."""
        challenge, settings, deal = loaded.challenge, loaded.challenge.settings, loaded.deal
        assert deal is not None
        assert challenge.shut_at is not None
        results = await self._repo.results(loaded.id, IN_THE_FILE)
        moves = await self._moves(loaded.id, list(results))
        named = await self._accounts.named(results)
        recordings = [
            Recording(
                one,
                named[one].name,
                0,
                result.best,
                result.best_ms,
                [],
                declared_bot=result.declared_bot,
            )
            for one, result in results.items()
            if one in moves
        ]
        recordings = [replace(recording, rank=rank) for rank, recording in ranked(recordings)]
        people = [recording for recording in recordings if not recording.declared_bot]
        record = Record(
            id=challenge.replay,
            game=settings.game,
            rules=settings.rules,
            undo=settings.undo,
            seed=deal.seed,
            commitment=commitment(settings.game, deal.seed),
            began_at=challenge.shut_at,
            time_limit_ms=round(settings.time_limit * 1000),
            duration_ms=max(result.last_ms for result in results.values()),
            ended=Ending.ALL_DONE,
            rated=settings.rated and len(people) > 1 and any(one.best for one in people),
            solution=deal.solution.split() or None,
            players=recordings,
        )
        whole = [replace(one, moves=msgspec.Raw(moves[one.player])) for one in recordings]
        document = write_record(replace(record, players=whole))
        await self._archive.file(record, document, listed=challenge.kind == Kind.DAILY)

    async def _placings(self, loaded: LoadedChallenge) -> list[Placing]:
        """The placings of the whole field, though the race's file has only the best."""
        placings, rank_of = list[Placing](), dict[float, int]()
        for skip in range(0, loaded.turnout.finished, _RESULTS_A_READ):
            for player, one in (await self._repo.results(loaded.id, _RESULTS_A_READ, skip)).items():
                rank = rank_of.setdefault(ranks.order(one), len(placings) + 1)
                placings.append(Placing(player, rank, one.best, one.best))
        return placings

    async def _moves(self, id_: str, players: list[str]) -> dict[str, bytes]:
        """The moves of the first of these players, as far as they fit into a file."""
        moves: dict[str, bytes] = {}
        for start in range(0, len(players), _PLAYERS_A_READ):
            some = players[start : start + _PLAYERS_A_READ]
            stored = await self._repo.moves(id_, *some)
            moves |= {one: value or b"[]" for one, value in zip(some, stored, strict=True)}
            if sum(map(len, moves.values())) > _FILE_BYTES:
                break
        return moves
