"""Each challenge's record. It is on one shelf, so one conditional write changes any of it."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.settings import Settings
from solrace_server.challenges import ranks
from solrace_server.clock import Clock
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import (
    AttemptResult,
    Challenge,
    SealedDeal,
    Turnout,
    pack,
    readable,
    unpack,
)
from solrace_server.work_queue import WorkQueue


class Participation(NamedTuple):
    """One player's part in a challenge."""

    room: str | None = None
    has_begun: bool = False
    result: AttemptResult | None = None


class LoadedChallenge(NamedTuple):
    """A challenge as it was read at one moment."""

    id: str
    challenge: Challenge
    turnout: Turnout
    deal: SealedDeal | None
    part: Participation  # of the player who was asked about
    stored: dict[str, bytes | None]  # for a write that expects nothing to have changed

    def expecting(self, *keys: str) -> dict[str, bytes | None]:
        return {key: self.stored[key] for key in keys}

    @property
    def is_cancelled(self) -> bool:
        """A club cancels one by having it open only as it closes."""
        return self.challenge.opens_at == self.challenge.closes_at

    def why_not(self, player: str, now: int) -> Refusal | None:
        """Why this player cannot begin an attempt."""
        challenge = self.challenge
        if challenge.shut_at is not None or now >= challenge.closes_at:
            return Refusal(Code.NOT_RACING, "challenge_closed")
        if now < (challenge.opens_at or 0):
            reason = "event_cancelled" if self.is_cancelled else "challenge_not_open"
            return Refusal(Code.NOT_RACING, reason)
        if challenge.invited is not None and player not in challenge.invited:
            return Refusal(Code.FORBIDDEN, "not_invited")
        return None


def new_id() -> str:
    """It is the key to a private challenge, or to its replay."""
    return secrets.token_hex(10)


class ChallengeRepository:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self.due = WorkQueue(store, clock, shelves.CHALLENGES_DUE, "A challenge's work", batch=32)

    def draft(self, kind: str, settings: Settings, closes_at: int) -> Challenge:
        return Challenge(str(kind), settings, self._clock.now(), closes_at, new_id())

    async def create(self, id_: str, challenge: Challenge) -> None:
        """A challenge that exists already stays as it is."""
        await self.reconcile_later(id_, challenge.closes_at)
        item = Item("challenge", pack(challenge))
        await self._store.put(shelves.challenge(id_), item, expecting={item.key: None})
        await self.reconcile_later(id_)

    async def find(self, id_: str, player: str = "") -> LoadedChallenge | None:
        own = [f"{part}:{player}" for part in ("room", "began", "result")]
        keys = ["challenge", "turnout", "deal", *own]
        values = await self._store.get(shelves.challenge(id_), *keys)
        challenge, turnout, deal, room, began, result = values
        if challenge is None:
            return None
        return LoadedChallenge(
            id_,
            unpack(challenge, Challenge),
            readable(turnout, Turnout) or Turnout(),
            unpack(deal, SealedDeal) if deal else None,
            Participation(
                room.decode(errors="replace") if room else None,
                bool(began),
                readable(result, AttemptResult),
            ),
            dict(zip(keys, values, strict=True)),
        )

    async def load(self, id_: str, player: str = "") -> LoadedChallenge:
        if loaded := await self.find(id_, player):
            return loaded
        raise Refusal(Code.NOT_FOUND, "no_such_challenge")

    async def change(
        self, id_: str, edit: Callable[[LoadedChallenge], object], player: str = ""
    ) -> LoadedChallenge:
        """`edit` changes the `challenge` in place. It is called again after a lost race."""
        while True:
            edit(loaded := await self.load(id_, player))
            item = Item("challenge", pack(loaded.challenge))
            expected = loaded.expecting("challenge", "turnout")
            if item.value == expected[item.key]:
                return loaded
            if await self._store.put(shelves.challenge(id_), item, expecting=expected):
                return loaded

    async def seal(self, id_: str, deal: SealedDeal) -> None:
        """The first deal that is found stays."""
        await self._store.put(
            shelves.challenge(id_), Item("deal", pack(deal)), expecting={"deal": None}
        )

    async def results(self, id_: str, count: int, skip: int = 0) -> dict[str, AttemptResult]:
        """A page of results by player, the best first."""
        rows = await self._store.top(shelves.challenge(id_), count, skip)
        found = (
            (key.removeprefix("result:"), readable(value, AttemptResult)) for key, value in rows
        )
        return {player: result for player, result in found if result}

    async def moves(self, id_: str, *players: str) -> list[bytes | None]:
        """Each player's timed moves, as JSON."""
        return await self._store.get(shelves.challenge_moves(id_), *players)

    async def ahead_and_behind(self, id_: str, result: AttemptResult) -> tuple[int, int]:
        stored = await self._store.get(shelves.challenge(id_), *ranks.keys(result))
        return ranks.ahead_and_behind(result, stored)

    async def reconcile_later(self, id_: str, at: int | None = None) -> None:
        """Have some node do whatever is due for it, at that time or else at once.

        Each time has a key of its own, so a node that is done with one cannot delete the next.
        """
        key = f"{id_}:{secrets.token_hex(4) if at is None else at}"
        await self._store.post([shelves.CHALLENGES_DUE], key, id_.encode(), at or self._clock.now())
        if at is None:
            self.due.wake()
