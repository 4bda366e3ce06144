"""What each player has going on: their challenges, unfinished games, streaks and recent rivals."""

from datetime import date, timedelta

from solrace_server.archive.retention import empty_shelf
from solrace_server.clock import DAY_MS, Clock
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Shelf, Store
from solrace_server.store.stored import Streak, UnfinishedGame, pack, readable

RATED_MEETINGS = 3  # of the same two in quick races, in a week

_WEEK_MS = 7 * DAY_MS
_CHALLENGES_SHOWN = 40
_INVITATIONS_SHOWN = 20
_GAMES_SHOWN = 20


class PlayerActivity:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    async def add(self, player: str, challenge: str) -> None:
        """List a challenge that the player has made or begun."""
        await self._put(shelves.activity(player), challenge)

    async def invite(self, player: str, challenge: str) -> None:
        """Anyone can send these, so they are kept apart and crowd out nothing else."""
        await self._put(shelves.invitations(player), challenge)

    async def mark_seen(self, player: str, challenge: str) -> None:
        """It leaves the order, and stays for the export."""
        key = f"challenge:{challenge}"
        for shelf in _challenge_shelves(player):
            if value := (await self._store.get(shelf, key))[0]:
                await self._store.put(shelf, Item(key, value))

    async def unseen(self, player: str) -> list[str]:
        own = await self._store.top(shelves.activity(player), _CHALLENGES_SHOWN)
        invitations = await self._store.top(shelves.invitations(player), _INVITATIONS_SHOWN)
        return [key.removeprefix("challenge:") for key in dict([*own, *invitations])]

    async def all_challenges(self, player: str) -> list[str]:
        keys = {
            item.key
            for shelf in _challenge_shelves(player)
            async for item in self._store.items(shelf)
        }
        return sorted(
            key.removeprefix("challenge:") for key in keys if key.startswith("challenge:")
        )

    async def put_game(self, player: str, replay: str, game: UnfinishedGame | None) -> None:
        item = Item(replay, pack(game), game.began_at) if game else Item(replay, None)
        await self._store.put(shelves.unfinished_games(player), item)

    async def games(self, player: str) -> list[UnfinishedGame]:
        """A server that died as a game ended has left its row, which the race's file gives away."""
        rows = await self._store.top(shelves.unfinished_games(player), _GAMES_SHOWN)
        filed = await self._store.get(shelves.RACES, *(replay for replay, _ in rows))
        games = []
        for (replay, value), is_filed in zip(rows, filed, strict=True):
            if not is_filed and (game := readable(value, UnfinishedGame)):
                games.append(game)
            else:
                await self.put_game(player, replay, None)
        return games

    async def extend_streak(self, player: str, game: str, day: str) -> None:
        streak = await self._streak(player, game)
        if streak.day < day:
            days = streak.days + 1 if streak.day == _day_before(day) else 1
            await self._store.put(
                shelves.activity(player), Item(f"streak:{game}", pack(Streak(day, days)))
            )

    async def streak(self, player: str, game: str, today: str) -> int:
        """It still stands while today's deal is unplayed."""
        streak = await self._streak(player, game)
        return streak.days if streak.day >= _day_before(today) else 0

    async def latest_quick(self, player: str, game: str) -> str | None:
        [value] = await self._store.get(shelves.activity(player), f"quick:{game}")
        return value.decode(errors="replace") if value else None

    async def set_latest_quick(self, player: str, game: str, challenge: str) -> None:
        await self._store.put(shelves.activity(player), Item(f"quick:{game}", challenge.encode()))

    async def may_be_rated(self, player: str, *others: str) -> list[bool]:
        stored = await self._store.get(shelves.activity(player), *(f"met:{one}" for one in others))
        return [len(self._this_week(value)) < RATED_MEETINGS for value in stored]

    async def claim_meeting(self, one: str, other: str) -> bool:
        """Whether these two have a rated race left. The lesser id's list decides, and is copied."""
        first, second = sorted((one, other))
        shelf, key = shelves.activity(first), f"met:{second}"
        while True:
            [stored] = await self._store.get(shelf, key)
            if len(times := self._this_week(stored)) >= RATED_MEETINGS:
                return False
            value = pack([*times, self._clock.now()])
            if await self._store.put(shelf, Item(key, value), expecting={key: stored}):
                await self._store.put(shelves.activity(second), Item(f"met:{first}", value))
                return True

    async def erase(self, player: str) -> None:
        for shelf in (*_challenge_shelves(player), shelves.unfinished_games(player)):
            await empty_shelf(self._store, shelf)

    async def _put(self, shelf: Shelf, challenge: str) -> None:
        now = self._clock.now()
        await self._store.put(shelf, Item(f"challenge:{challenge}", b"%d" % now, now))

    def _this_week(self, meetings: bytes | None) -> list[int]:
        since = self._clock.now() - _WEEK_MS
        return [at for at in readable(meetings, list[int]) or () if at > since]

    async def _streak(self, player: str, game: str) -> Streak:
        [value] = await self._store.get(shelves.activity(player), f"streak:{game}")
        return readable(value, Streak) or Streak("", 0)


def _challenge_shelves(player: str) -> tuple[Shelf, Shelf]:
    return shelves.activity(player), shelves.invitations(player)


def _day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(days=1)).isoformat()
