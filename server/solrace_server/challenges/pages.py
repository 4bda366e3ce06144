"""All that people are told of challenges. A deal is in it only once its challenge is closed."""

from calendar import monthrange

from solrace_protocol.messages import challenges as api
from solrace_protocol.messages.challenges import OwnStage, Summary
from solrace_protocol.messages.to_client import RatingChange
from solrace_protocol.rules.deals import commitment
from solrace_server.accounts.accounts import Accounts
from solrace_server.archive.ratings import Ratings
from solrace_server.challenges import daily, ranks
from solrace_server.challenges.activity import PlayerActivity
from solrace_server.challenges.daily import Daily
from solrace_server.challenges.repository import ChallengeRepository, LoadedChallenge
from solrace_server.clock import Clock
from solrace_server.store import shelves
from solrace_server.store.contract import Store
from solrace_server.store.stored import AttemptResult

_ROWS_A_PAGE = 50


class ChallengePages:
    """A viewer is a player's id, or the empty string for a stranger."""

    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ChallengeRepository,
        days: Daily,
        activity: PlayerActivity,
        accounts: Accounts,
        ratings: Ratings,
    ) -> None:
        self._store, self._clock, self._repo, self._daily = store, clock, repo, days
        self._activity, self._accounts, self._ratings = activity, accounts, ratings

    async def page(self, id_: str, viewer: str, skip: int = 0) -> api.ChallengePage:
        loaded = await self._daily.load(id_, viewer)
        challenge, deal, settings = loaded.challenge, loaded.deal, loaded.challenge.settings
        if not challenge.closed and self._clock.now() >= challenge.closes_at:
            # It is in the queue already, unless a backup of Redis was made as it was created.
            await self._repo.reconcile_later(id_, challenge.closes_at)
        summary = await self.summary(loaded, viewer)
        counts, invited, standings = None, {}, []
        if not _hides_rival(loaded, viewer):
            [counts] = await self._store.get(shelves.challenge(id_), ranks.ROOT)
            invited = await self._accounts.named(challenge.invited or ())
            standings = await self._standings(id_, skip)
        return api.ChallengePage(
            **{name: getattr(summary, name) for name in Summary.__struct_fields__},
            created_at=challenge.created_at,
            commitment=commitment(settings.game, deal.seed) if deal else None,
            seed=deal.seed if deal and challenge.closed else None,
            unproven=bool(deal and settings.winnable and not deal.solution),
            invited=None if challenge.invited is None else list(invited.values()),
            histogram=ranks.histogram(counts, settings.variant.cards),
            standings=standings,
            more=skip + _ROWS_A_PAGE if skip + _ROWS_A_PAGE < loaded.turnout.finished else None,
            again=challenge.again,
        )

    async def summary(self, loaded: LoadedChallenge, viewer: str) -> Summary:
        """Its club's name is left for the caller to fill in."""
        challenge, turnout, club = loaded.challenge, loaded.turnout, loaded.challenge.club
        maker = None if _hides_rival(loaded, viewer) else challenge.maker
        return Summary(
            challenge=loaded.id,
            kind=api.Kind(challenge.kind),
            settings=challenge.settings,
            maker=(await self._accounts.named([maker])).get(maker or ""),
            day=challenge.day,
            closes_at=challenge.closes_at,
            closed=challenge.closed,
            playing=0 if challenge.closed else turnout.playing,
            finished=turnout.finished,
            own=await self._own(loaded, viewer) if viewer else None,
            replay=challenge.replay if challenge.closed and turnout.finished else None,
            opens_at=challenge.opens_at,
            club=club and api.OfClub(club.club, "", club.event, club.title),
        )

    async def home(self, viewer: str) -> api.Home:
        todays = [await self._daily.preview(game, viewer) for game in daily.GAMES]
        home = api.Home([await self.summary(one, viewer) for one in todays], [], [], [], [])
        if not viewer:
            return home
        home.games = [api.UnfinishedGame(*game) for game in await self._activity.games(viewer)]
        for id_ in await self._activity.unseen(viewer):
            if any(id_ == one.id for one in todays):
                continue
            loaded = await self._repo.find(id_, viewer)
            if loaded and (section := self._section_of(home, loaded, viewer)) is not None:
                section.append(await self.summary(loaded, viewer))
            else:
                await self._activity.mark_seen(viewer, id_)
        return home

    async def calendar(self, game: str, month: str | None, viewer: str) -> api.Calendar:
        today = self._daily.today
        month, summaries = month or today[:7], []
        for number in range(monthrange(int(month[:4]), int(month[5:]))[1]):
            id_ = daily.daily_id(game, day := f"{month}-{number + 1:02}")
            if day == today:
                summaries.append(
                    await self.summary(await self._daily.preview(game, viewer), viewer)
                )
            elif day < today and (loaded := await self._repo.find(id_, viewer)):
                summaries.append(await self.summary(loaded, viewer))
        return api.Calendar(month, today, summaries)

    async def all_of(self, player: str) -> list[Summary]:
        found = [
            await self._repo.find(one, player)
            for one in await self._activity.all_challenges(player)
        ]
        return [await self.summary(loaded, player) for loaded in found if loaded]

    def _section_of(
        self, home: api.Home, loaded: LoadedChallenge, viewer: str
    ) -> list[Summary] | None:
        """None for an invitation that has lapsed."""
        part, challenge = loaded.part, loaded.challenge
        is_theirs = part.has_begun or challenge.maker == viewer
        if challenge.closed:
            return home.results if is_theirs else None
        if part.result is None and (
            part.has_begun or not loaded.why_not(viewer, self._clock.now())
        ):
            return home.waiting
        return home.open if is_theirs or challenge.shut_at is None else None

    async def _own(self, loaded: LoadedChallenge, viewer: str) -> api.Own:
        challenge, result = loaded.challenge, loaded.part.result
        game, own = challenge.settings.game, api.Own(OwnStage.FINISHED)
        if challenge.day:
            own.streak = await self._activity.streak(viewer, game, self._daily.today)
        if result is None:
            is_playing = loaded.part.has_begun and challenge.shut_at is None
            own.stage = OwnStage.PLAYING if is_playing else OwnStage.UNPLAYED
            if not is_playing and (refusal := loaded.why_not(viewer, self._clock.now())):
                own.refusal = refusal.reason
            return own
        ahead, behind = await self._repo.ahead_and_behind(loaded.id, result)
        own.best, own.best_ms, own.rank = result.best, result.best_ms, ahead + 1
        if (others := max(loaded.turnout.finished - 1, ahead + behind)) > 0:
            own.percentile = 100 * behind // others
        if challenge.closed and challenge.settings.rated:
            for change in await self._ratings.changes_by(game, challenge.replay):
                if change.player == viewer:
                    own.rating = RatingChange(viewer, change.before, change.after)
        return own

    async def _standings(self, id_: str, skip: int) -> list[api.ChallengeRow]:
        results = await self._repo.results(id_, _ROWS_A_PAGE, skip)
        named, rows = await self._accounts.named(results), []
        above: AttemptResult | None = None
        for place, (player, result) in enumerate(results.items(), skip + 1):
            if above is None:  # it may tie with rows of the page before
                rank = 1 + (await self._repo.ahead_and_behind(id_, result))[0] if skip else 1
            elif ranks.order(result) != ranks.order(above):
                rank = place
            rows.append(
                api.ChallengeRow(
                    player,
                    named[player].name,
                    rank,
                    result.best,
                    result.best_ms,
                    result.declared_bot,
                )
            )
            above = result
        return rows


def _hides_rival(loaded: LoadedChallenge, viewer: str) -> bool:
    """Whoever could see a quick race's pace before being dealt in could pick only slow ones."""
    challenge = loaded.challenge
    is_in = loaded.part.has_begun or viewer == challenge.maker
    return challenge.kind == api.Kind.QUICK and not (challenge.closed or is_in)
