"""Each player's page: their races, their totals for each game, and how they have done of late."""

from collections import Counter, defaultdict

from msgspec.structs import asdict

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.ranking import people_present, ranks_last, winners
from solrace_protocol.rules.games import GAMES
from solrace_server.accounts.accounts import Accounts, is_rated, tag_of
from solrace_server.archive.rating_model import rated_results
from solrace_server.archive.ratings import Ratings
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import FinishedRace, PastRace, RaceIndex, Tally, pack, readable

_RACES_A_PAGE = 20
_RACES_SIFTED = 200  # for one page of someone else's, most of which may be private
_RACES_SUMMED_UP = 500  # for the chart, the best results and the record against the viewer
_BEST = 5


class PlayerPages:
    def __init__(self, store: Store, accounts: Accounts, ratings: Ratings) -> None:
        self._store = store
        self._accounts = accounts
        self._ratings = ratings

    async def add(self, race: FinishedRace) -> None:
        won, present = winners(race.results), people_present(race.results)
        is_public = race.listed or bool(rated_results(race))  # so that anyone can audit a rating
        for result in present:
            past = PastRace(
                replay=race.id,
                game=race.game,
                at=race.began_at,
                rank=result.rank,
                players=len(race.results),
                best=result.best,
                best_ms=result.best_ms,
                listed=is_public,
                state=result.state,
                practice=race.practice,
            )
            await self._add_row(result.player, past, won=result.player in won and not race.practice)
        accounts = await self._accounts.of(*(result.player for result in present))
        for result, account in zip(present, accounts, strict=True):
            if account.erased:
                await self.erase(result.player)

    async def page(self, player: str, viewer: str | None, skip: int = 0) -> tell.PlayerPage:
        [name], [account] = await self._accounts.names(player), await self._accounts.of(player)
        if name is None:
            raise Refusal(Code.NOT_FOUND, "no_such_page")
        stored = await self._store.get(shelves.player(player), *map(_tally_key, GAMES))
        page = tell.PlayerPage(player, name, [], [], tag=tag_of(player), declared_bot=account.bot)
        for totals in filter(None, (readable(value, Tally) for value in stored)):
            tally = tell.Tally(**asdict(totals))
            [rating] = await self._ratings.of(tally.game, player)
            if rating.races and is_rated(account):
                tally.rating, tally.rated_races = rating.shown, rating.races
            page.games.append(tally)
        await self._list_races(page, viewer, skip)
        await self._add_ratings(page, page.races)
        if not skip:
            await self._sum_up(page, viewer)
        return page

    async def all_races(self, page: tell.PlayerPage) -> list[tell.PastRace]:
        """The private ones too, the newest first."""
        races: list[tell.PastRace] = []
        skip = 0
        while rows := await self._store.top(shelves.player(page.player), _RACES_SIFTED, skip):
            some = [_as_message(past) for _, value in rows if (past := readable(value, PastRace))]
            await self._add_ratings(page, some)
            races, skip = races + some, skip + len(rows)
        return races

    async def latest_races(self, player: str, count: int) -> list[PastRace]:
        rows = await self._store.top(shelves.player(player), count)
        return [past for _, value in rows if (past := readable(value, PastRace))]

    async def has_raced(self, player: str) -> bool:
        return bool(await self._store.top(shelves.player(player), 1))

    async def rivals(self, player: str) -> list[str]:
        """The people in their latest races, the latest first."""
        replays = [key for key, _ in await self._store.top(shelves.player(player), _RACES_A_PAGE)]
        indexes = (
            readable(one, RaceIndex) for one in await self._store.get(shelves.RACES, *replays)
        )
        fields = (one.players for one in indexes if one and len(one.players) <= limits.INVITED)
        return list({one: None for field in fields for one in field if one != player})[
            : limits.INVITED
        ]

    async def erase(self, player: str) -> None:
        """Delete their page and their ratings. Each row goes after the ratings that it leads to."""
        shelf = shelves.player(player)
        while rows := await self._store.top(shelf, _RACES_SIFTED):
            replays = defaultdict(list)
            for past in filter(None, (readable(value, PastRace) for _, value in rows)):
                replays[past.game].append(past.replay)
            for game, some in replays.items():
                await self._ratings.erase(game, player, some)
            await self._store.put(shelf, *(Item(key, None) for key, _ in rows))
        for game in GAMES:
            await self._ratings.erase(game, player, ())
        await self._store.put(shelf, *(Item(_tally_key(game), None) for game in GAMES))

    async def _add_ratings(self, page: tell.PlayerPage, races: list[tell.PastRace]) -> None:
        for game in (tally.game for tally in page.games if tally.rated_races):
            some = [race for race in races if race.game == game and race.rating is None]
            ratings = await self._ratings.after(game, page.player, [race.replay for race in some])
            for race, shown in zip(some, ratings, strict=True):
                race.rating = shown

    async def _sum_up(self, page: tell.PlayerPage, viewer: str | None) -> None:
        rows = await self._store.top(shelves.player(page.player), _RACES_SUMMED_UP)
        races = [_as_message(past) for _, value in rows if (past := readable(value, PastRace))]
        stored = await self._store.get(shelves.player(viewer or ""), *(r.replay for r in races))
        met = {past.replay: past for value in stored if (past := readable(value, PastRace))}
        await self._add_ratings(page, races)
        rated_games = {tally.game for tally in page.games if tally.rated_races}
        for race in reversed(races):
            if race.rating is not None and race.game in rated_games:
                page.ratings.setdefault(race.game, []).append((race.at, race.rating))
        for tally in page.games:  # A race that was taken back has moved the rating since.
            chart = page.ratings.get(tally.game)
            if chart and tally.rating is not None and chart[-1][1] != tally.rating:
                chart.append((chart[-1][0], tally.rating))
        seen = (one for one in races if (one.listed or one.replay in met) and not one.practice)
        page.best = sorted(
            (race for race in seen if race.best and race.game in GAMES and not ranks_last(race)),
            key=lambda race: (-race.best / GAMES[race.game].cards, race.best_ms),
        )[:_BEST]
        if met and viewer != page.player:
            gaps = (met[race.replay].rank - race.rank for race in races if race.replay in met)
            signs = Counter((gap > 0) - (gap < 0) for gap in gaps)
            page.versus = tell.Versus(ahead=signs[1], behind=signs[-1], level=signs[0])

    async def _list_races(self, page: tell.PlayerPage, viewer: str | None, skip: int) -> None:
        """A private race is listed only to those who raced in it. Others get a count of them."""
        rows = await self._store.top(shelves.player(page.player), _RACES_SIFTED, skip)
        shared = await self._store.get(shelves.player(viewer or ""), *(key for key, _ in rows))
        page.more = skip + len(rows) if len(rows) == _RACES_SIFTED else None
        for index, ((_, value), viewer_raced) in enumerate(zip(rows, shared, strict=True)):
            if (past := readable(value, PastRace)) is None:
                continue
            if not (past.listed or viewer_raced):
                page.private += 1
            elif len(page.races) < _RACES_A_PAGE:
                page.races.append(_as_message(past))
            else:
                page.more = skip + index
                return

    async def _add_row(self, player: str, past: PastRace, *, won: bool) -> None:
        """One write adds the row and moves the totals, unless the row is there already."""
        shelf, key = shelves.player(player), _tally_key(past.game)
        while True:
            added, stored = await self._store.get(shelf, past.replay, key)
            if added:
                return
            tally = readable(stored, Tally) or Tally(past.game)
            tally.races += 1
            tally.wins += won
            if not (ranks_last(past) or past.practice):
                tally.solved += past.best == GAMES[past.game].cards
                if (past.best, -past.best_ms) > (tally.best, -tally.best_ms):
                    tally.best, tally.best_ms = past.best, past.best_ms
            items = Item(past.replay, pack(past), past.at), Item(key, pack(tally))
            if await self._store.put(shelf, *items, expecting={past.replay: None, key: stored}):
                return


def _as_message(past: PastRace) -> tell.PastRace:
    return tell.PastRace(**asdict(past))


def _tally_key(game: str) -> str:
    return f"tally:{game}"
