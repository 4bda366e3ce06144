"""Making a challenge, and getting a room in which to play one or a quick race."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import challenges as api
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages.accounts import Named
from solrace_protocol.messages.challenges import Kind, Rival
from solrace_protocol.messages.clubs import ChangeEvent, EventKind, NewEvent
from solrace_protocol.rules.games import find_game
from solrace_server.accounts.accounts import is_rated
from solrace_server.challenges.quick import quick_settings
from solrace_server.challenges.repository import LoadedChallenge, new_id
from solrace_server.challenges.terms import sealed_settings
from solrace_server.clock import DAY_MS
from solrace_server.net.caller import STRANGER, Caller
from solrace_server.net.use_cases.club_events import ClubEventCases
from solrace_server.net.use_cases.rooms import RoomCases
from solrace_server.room.events import Booking
from solrace_server.room.views import with_rivals
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services

_LONGEST_MS = limits.CHALLENGE_DAYS * DAY_MS
_SHORTEST_AGAIN_MS = 3600_000
# A new challenge's maker waits this long for its deal, so that its page has a commitment, but never
# more than a tenth of the time for which it is open.
_DEAL_SECONDS = 5


class ChallengeCases:
    def __init__(
        self, services: Services, rooms: Rooms, room_cases: RoomCases, club_events: ClubEventCases
    ) -> None:
        self._services, self._rooms, self._room_cases = services, rooms, room_cases
        self._challenges, self._repo = services.challenges, services.challenges.repo
        self._clubs, self._club_events = services.clubs.repo, club_events

    # Reading.

    async def page(self, caller: Caller, id_: str, skip: int = 0) -> api.ChallengePage:
        page = await self._challenges.pages.page(id_, viewer := caller.asking(), skip)
        if page.club:
            loaded = await self._clubs.as_reader(page.club.club, viewer)
            page.club.name = loaded.club.name
            if page.own and page.own.stage is api.OwnStage.UNPLAYED and not loaded.member:
                page.own.refusal = page.own.refusal or "members_only"
        return page

    async def home(self, caller: Caller) -> api.Home:
        """It leaves out the challenges of clubs that they are no longer in."""
        home = await self._challenges.pages.home(viewer := caller.asking())
        for section in (home.waiting, home.open, home.results):
            for summary in list(section):
                if summary.club is None:
                    continue
                if (loaded := await self._clubs.find(summary.club.club, viewer)) and loaded.member:
                    summary.club.name = loaded.club.name
                else:
                    section.remove(summary)
        return home

    async def todays(self, caller: Caller, game: str) -> str:
        caller.asking()
        return await self._challenges.daily.todays(game)

    async def calendar(self, caller: Caller, game: str, month: str | None) -> api.Calendar:
        return await self._challenges.pages.calendar(game, month, caller.asking())

    async def rivals(self, caller: Caller) -> list[Named]:
        players = await self._services.archive.players.rivals(caller.asking())
        names = await self._services.accounts.names(*players)
        return [Named(one, name) for one, name in zip(players, names, strict=True) if name]

    async def mark_seen(self, caller: Caller, id_: str) -> None:
        await self._challenges.activity.mark_seen(caller.asking(), id_)

    async def review(self, caller: Caller, id_: str) -> tell.Review:
        loaded = await self._closed(id_, player := caller.asking())
        [moves] = await self._repo.moves(id_, player)
        if not (loaded.deal and loaded.part.result and moves):
            raise Refusal(Code.FORBIDDEN, "not_played")
        services, game, seed = self._services, loaded.challenge.settings.variant, loaded.deal.seed
        solution = loaded.deal.solution.split()
        review = await services.coach.reviews.ask(player, game, seed, solution, moves)
        leaders = await self._repo.results(id_, limits.REVIEW_RIVALS + 1)
        named = await services.accounts.named(leaders)
        field = (tell.Rival(one, named[one].name, None, leaders[one].timeline) for one in leaders)
        return with_rivals(review, player, field)

    # A challenge's maker.

    async def create(self, caller: Caller, request: api.NewChallenge) -> str:
        create = self._create_in_club if request.club else self._create
        id_ = await create(caller, request)
        open_seconds = (request.closes_at - self._services.clock.now()) / 1000
        with suppress(TimeoutError):
            async with asyncio.timeout(min(_DEAL_SECONDS, open_seconds / 10)):
                while (await self._repo.load(id_)).deal is None:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        return id_

    async def _create_in_club(self, caller: Caller, request: api.NewChallenge) -> str:
        if request.invited is not None:
            raise Refusal(Code.BAD_MESSAGE, "club_or_invited")
        terms = NewEvent(
            kind=EventKind.CHALLENGE,
            settings=request.settings,
            password=request.password,
            closes_at=request.closes_at,
        )
        event = await self._club_events.create(caller, request.club or "", terms)
        assert event.challenge is not None
        return event.challenge

    async def _create(self, caller: Caller, request: api.NewChallenge) -> str:
        self._room_cases.check_password(caller, request.password)
        maker = caller.person.player
        has_guests = bool(set(request.invited or ()) - {maker})
        settings = sealed_settings(request.settings, is_by_invitation=has_guests)
        self._check_deadline(request.closes_at)
        invited = (
            None if request.invited is None else list(dict.fromkeys([maker, *request.invited]))
        )
        if not all(await self._services.accounts.names(*invited or ())):
            raise Refusal(Code.NOT_FOUND, "unknown_player")
        self._room_cases.count_room(caller)
        challenge = self._repo.draft(Kind.CHALLENGE, settings, request.closes_at)
        challenge.maker, challenge.invited = maker, invited
        await self._repo.create(id_ := new_id(), challenge)
        await self._invite(invited or [maker], id_, maker)
        return id_

    async def extend(self, caller: Caller, id_: str, closes_at: int) -> None:
        def extend(loaded: LoadedChallenge) -> None:
            _check_maker(loaded, caller.person.player)
            if loaded.challenge.shut_at is not None:
                raise Refusal(Code.NOT_RACING, "challenge_closed")
            if closes_at < loaded.challenge.closes_at:
                raise Refusal(Code.BAD_MESSAGE, "deadline_earlier")
            if closes_at > loaded.challenge.created_at + _LONGEST_MS:
                raise Refusal(Code.BAD_MESSAGE, "open_too_long", days=limits.CHALLENGE_DAYS)
            loaded.challenge.closes_at, loaded.challenge.cut_from = closes_at, None

        loaded = await self._repo.load(id_, caller.asking())
        if club := loaded.challenge.club:
            change = ChangeEvent(closes_at=closes_at)
            await self._club_events.change(caller, club.club, club.event, change)
            return
        extend(loaded)
        self._check_deadline(closes_at)
        await self._repo.reconcile_later(id_, closes_at)
        await self._repo.change(id_, extend)

    async def close(self, caller: Caller, id_: str) -> None:
        player, now = caller.asking(), self._services.clock.now()

        def close(loaded: LoadedChallenge) -> None:
            _check_maker(loaded, player)
            if now < (challenge := loaded.challenge).closes_at:
                challenge.closes_at, challenge.cut_from = now, challenge.closes_at

        if club := (await self._repo.load(id_)).challenge.club:
            await self._club_events.close_challenge(caller, club.club, club.event)
        else:
            await self._repo.change(id_, close)
        await self._repo.reconcile_later(id_)

    async def again(self, caller: Caller, id_: str) -> str:
        """Make the next challenge, on the same terms and open for as long.

        Whoever asks first is its maker.
        """
        loaded = await self._closed(id_, player := caller.asking())
        old = loaded.challenge
        if old.club:
            raise Refusal(Code.FORBIDDEN, "set_by_the_club")
        if old.kind != Kind.CHALLENGE or not (loaded.part.result or player == old.maker):
            raise Refusal(Code.FORBIDDEN, "not_played")
        if old.again is None:
            self._room_cases.count_room(caller)
            old = (await self._repo.change(id_, _name_the_next)).challenge
        assert old.again is not None
        if await self._repo.find(old.again) is None:
            open_ms = max((old.cut_from or old.closes_at) - old.created_at, _SHORTEST_AGAIN_MS)
            challenge = self._repo.draft(
                old.kind, old.settings, self._services.clock.now() + open_ms
            )
            challenge.maker, challenge.invited = player, old.invited
            await self._repo.create(old.again, challenge)
            played = await self._repo.results(id_, limits.INVITED)
            await self._invite(
                {player, old.maker or player, *(old.invited or played)}, old.again, player
            )
        return old.again

    # Playing.

    async def room_for(self, caller: Caller, id_: str) -> str:
        """The code of the room in which they play it, which is made if they have none.

        An idle room is deleted, so someone who never started may need another.
        """
        player = caller.asking()
        while True:
            loaded = await self._challenges.daily.load(id_, player)
            part, challenge = loaded.part, loaded.challenge
            is_playing = part.has_begun and not part.result
            if challenge.club and not is_playing:
                await self._clubs.as_member(challenge.club.club, player)
            if part.room and (is_playing or await self._is_theirs(part.room, id_, player)):
                return part.room
            if part.has_begun:
                raise Refusal(Code.NOT_RACING, "one_attempt")
            if refusal := loaded.why_not(player, self._services.clock.now()):
                raise refusal
            booking = Booking([player], id_, challenge.kind, challenge.settings.rated)
            settings = replace(challenge.settings, rated=False)  # the challenge is what is rated
            code = await self._rooms.create(caller.person, settings, booking=booking)
            if await self._challenges.attempts.give_room(loaded, player, code):
                return code

    async def quick_race(self, caller: Caller, game: str) -> api.QuickRace:
        player, account, quick = caller.asking(), caller.account, self._challenges.quick
        unfinished = await quick.unfinished(player, game := find_game(game).id)
        if unfinished and (unfinished.part.has_begun or unfinished.challenge.maker != player):
            return await self._quick_attempt(caller, unfinished.id)
        self._room_cases.count_room(caller)
        pool = f"{game}:{is_rated(account):d}"
        if room := await self._challenges.matchmaker.meet(
            pool, player, partial(self._open_duel, caller, game)
        ):
            return api.QuickRace(room, Rival.LIVE, None)
        id_ = await quick.take(player, account, game) or (unfinished and unfinished.id)
        return await self._quick_attempt(caller, id_ or await quick.create(player, account, game))

    async def _quick_attempt(self, caller: Caller, id_: str) -> api.QuickRace:
        is_first = (await self._repo.load(id_)).challenge.maker == caller.person.player
        rival = Rival.NEXT_COMER if is_first else Rival.RECORDED
        return api.QuickRace(await self.room_for(caller, id_), rival, id_)

    async def _open_duel(self, caller: Caller, game: str, rival: str) -> str:
        player, activity = caller.person.player, self._challenges.activity
        rated = is_rated(caller.account) and await activity.claim_meeting(player, rival)
        settings = quick_settings(game, rated=rated)
        return await self._rooms.create(STRANGER, settings, booking=Booking([rival, player]))

    async def _is_theirs(self, code: str, id_: str, player: str) -> bool:
        try:
            booking = (await self._rooms.loader.read(code)).room.booking
        except Refusal:
            return False
        return booking is not None and (booking.challenge, booking.players) == (id_, [player])

    async def _closed(self, id_: str, player: str) -> LoadedChallenge:
        if not (loaded := await self._challenges.daily.load(id_, player)).challenge.closed:
            raise Refusal(Code.NOT_RACING, "challenge_open")
        return loaded

    async def _invite(self, players: Collection[str], id_: str, maker: str) -> None:
        """Those who hide the maker's chat do not get their invitations either."""
        accounts = await self._services.accounts.of(*players)
        for player, account in zip(players, accounts, strict=True):
            if player == maker:
                await self._challenges.activity.add(player, id_)
            elif not (account.erased or maker in account.hidden):
                await self._challenges.activity.invite(player, id_)

    def _check_deadline(self, closes_at: int) -> None:
        if not 0 < closes_at - self._services.clock.now() <= _LONGEST_MS:
            raise Refusal(Code.BAD_MESSAGE, "bad_deadline", days=limits.CHALLENGE_DAYS)


def _name_the_next(loaded: LoadedChallenge) -> None:
    loaded.challenge.again = loaded.challenge.again or new_id()


def _check_maker(loaded: LoadedChallenge, player: str) -> None:
    if loaded.challenge.kind != Kind.CHALLENGE or loaded.challenge.maker != player:
        raise Refusal(Code.FORBIDDEN, "not_maker")
