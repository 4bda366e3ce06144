"""A quick race against a recording: a challenge for two, whose second player is whoever comes next.

The challenge says who its players are. The list of offers only helps to find it, and a row there
that is out of date is dropped by whoever meets it.
"""

from collections.abc import Callable

from msgspec.structs import replace

from solrace_protocol.messages.challenges import Kind
from solrace_protocol.settings import Settings, parse_settings
from solrace_server.accounts.accounts import Accounts, is_rated
from solrace_server.archive.ratings import Ratings
from solrace_server.challenges.activity import PlayerActivity
from solrace_server.challenges.repository import ChallengeRepository, LoadedChallenge, new_id
from solrace_server.clock import DAY_MS, Clock
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import Account, Offer, pack, readable

OPEN_MS = 7 * DAY_MS
HELD_MS = 2 * 60_000  # for a second player who does not come to their room

_NEAR = 300  # points of rating
_NEARER_AN_HOUR = 100  # so that in the end anyone may take an offer
_PLAYERS_SIFTED = 200
_OFFERS_A_PLAYER = 20


def quick_settings(game: str, *, rated: bool) -> Settings:
    return parse_settings({"game": game, "boards": "nobody", "rated": rated})


class QuickRaces:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ChallengeRepository,
        activity: PlayerActivity,
        accounts: Accounts,
        ratings: Ratings,
    ) -> None:
        self._store, self._clock, self._repo = store, clock, repo
        self._activity, self._accounts, self._ratings = activity, accounts, ratings

    async def unfinished(self, player: str, game: str) -> LoadedChallenge | None:
        """Their latest, if they are in the middle of it or can still begin it."""
        id_ = await self._activity.latest_quick(player, game)
        if id_ is None or (loaded := await self._repo.find(id_, player)) is None:
            return None
        if loaded.part.result or loaded.challenge.shut_at is not None:
            return None
        return (
            loaded
            if loaded.part.has_begun or not loaded.why_not(player, self._clock.now() + HELD_MS)
            else None
        )

    async def create(self, player: str, account: Account, game: str) -> str:
        settings = quick_settings(game, rated=is_rated(account))
        challenge = self._repo.draft(Kind.QUICK, settings, self._clock.now() + OPEN_MS)
        challenge.maker, challenge.invited = player, [player]
        await self._repo.create(id_ := new_id(), challenge)
        await self._activity.set_latest_quick(player, game, id_)
        return id_

    async def take(self, player: str, account: Account, game: str) -> str | None:
        """Become the second player of the nearest offer."""
        for _, _, maker, offers in await self._candidates(player, account, game):
            for offer in offers:
                loaded = await self._repo.find(offer.challenge, player)
                if loaded and loaded.part.room and self._is_free(loaded):
                    continue  # they have let this one lapse, and it is left for someone else
                is_taken = loaded and await self._take(loaded, player, account)
                await self._withdraw(game, maker, offer.challenge)
                if is_taken:
                    await self._activity.set_latest_quick(player, game, offer.challenge)
                    return offer.challenge
        return None

    async def update_offer(self, loaded: LoadedChallenge) -> None:
        """It is on offer from its first result on, for as long as no second player has begun."""

        def release(one: LoadedChallenge) -> None:
            challenge = one.challenge
            is_late = (
                challenge.taken_at is not None and challenge.taken_at + HELD_MS <= self._clock.now()
            )
            if is_late and (one.turnout.playing, one.turnout.finished) == (0, 1):
                challenge.invited, challenge.taken_at = [challenge.maker or ""], None

        loaded = await self._repo.change(loaded.id, release)
        challenge, offer = loaded.challenge, Offer(loaded.id, self._clock.now())
        if challenge.shut_at is not None:
            await self._withdraw(challenge.settings.game, challenge.maker or "", loaded.id)
        elif loaded.turnout.finished == 1 and challenge.taken_at is None:
            await self._edit_offers(
                challenge.settings.game,
                challenge.maker or "",
                lambda offers: [*(one for one in offers if one.challenge != loaded.id), offer],
            )

    async def erase(self, player: str, game: str) -> None:
        await self._store.put(shelves.offers(game), Item(player, None))

    async def _candidates(
        self, player: str, account: Account, game: str
    ) -> list[tuple[bool, int, str, list[Offer]]]:
        """The best first: whether it is unrated, the gap in rating, the maker, their offers."""
        rows = dict(await self._store.top(shelves.offers(game), _PLAYERS_SIFTED))
        rows.pop(player, None)
        own, *ratings = await self._ratings.of(game, player, *rows)
        accounts = await self._accounts.of(*rows)
        fresh = await self._activity.may_be_rated(player, *rows)
        found = []
        for (maker, value), rating, theirs, is_fresh in zip(
            rows.items(), ratings, accounts, fresh, strict=True
        ):
            offers, gap = readable(value, list[Offer]) or [], abs(rating.shown - own.shown)
            hours = (self._clock.now() - offers[0].at) / 3600_000 if offers else 0
            if theirs.erased or self._accounts.ban_of(theirs):
                await self.erase(maker, game)
            elif is_rated(theirs) == is_rated(account) and gap <= _NEAR + _NEARER_AN_HOUR * hours:
                found.append((not (is_fresh and is_rated(account)), gap, maker, offers))
        return sorted(found)

    def _is_free(self, loaded: LoadedChallenge) -> bool:
        challenge, held_until = loaded.challenge, self._clock.now() + HELD_MS
        return challenge.taken_at is None and not loaded.why_not(challenge.maker or "", held_until)

    async def _take(self, loaded: LoadedChallenge, player: str, account: Account) -> bool:
        if not self._is_free(loaded):
            return False
        maker, now = loaded.challenge.maker or "", self._clock.now()
        rated = is_rated(account) and await self._activity.claim_meeting(player, maker)

        def join(one: LoadedChallenge) -> None:
            if self._is_free(one):
                one.challenge.invited, one.challenge.taken_at = [maker, player], now
                one.challenge.settings = replace(one.challenge.settings, rated=rated)

        await self._repo.reconcile_later(loaded.id, now + HELD_MS)
        loaded = await self._repo.change(loaded.id, join, player)
        return player in (loaded.challenge.invited or ()) and not loaded.part.has_begun

    async def _withdraw(self, game: str, maker: str, id_: str) -> None:
        await self._edit_offers(
            game, maker, lambda offers: [one for one in offers if one.challenge != id_]
        )

    async def _edit_offers(
        self, game: str, maker: str, edit: Callable[[list[Offer]], list[Offer]]
    ) -> None:
        shelf = shelves.offers(game)
        while True:
            [stored] = await self._store.get(shelf, maker)
            offers = edit(readable(stored, list[Offer]) or [])[-_OFFERS_A_PLAYER:]
            item = Item(maker, pack(offers), -offers[0].at) if offers else Item(maker, None)
            if await self._store.put(shelf, item, expecting={maker: stored}):
                return
