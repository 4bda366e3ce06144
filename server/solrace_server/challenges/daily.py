"""The daily deal is a challenge whose id is its game and its day, so all nodes agree on it."""

from datetime import UTC, datetime

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.challenges import Kind
from solrace_protocol.rules.games import HEADLINE_GAMES
from solrace_protocol.settings import parse_settings
from solrace_server.challenges.repository import ChallengeRepository, LoadedChallenge, Participation
from solrace_server.clock import DAY_MS, Clock
from solrace_server.store.stored import Challenge, Turnout

GAMES = tuple(game.id for game in HEADLINE_GAMES)


def daily_id(game: str, day: str) -> str:
    if game not in GAMES:
        raise Refusal(Code.NOT_FOUND, "no_daily_deal", games=", ".join(GAMES))
    return f"daily-{game}-{day}"


def _day_of(at: int) -> str:
    return datetime.fromtimestamp(at / 1000, UTC).date().isoformat()


class Daily:
    def __init__(self, clock: Clock, repo: ChallengeRepository) -> None:
        self._clock, self._repo = clock, repo

    @property
    def today(self) -> str:
        return _day_of(self._clock.now())

    async def prepare(self) -> None:
        """Tomorrow's too, so that nobody waits for the solver at midnight."""
        for at in (now := self._clock.now(), now + DAY_MS):
            for game in GAMES:
                await self._make(game, at)

    async def todays(self, game: str) -> str:
        return await self._make(game, self._clock.now())

    async def preview(self, game: str, player: str) -> LoadedChallenge:
        """Today's, as it is or would be. A look at the front page starts no search."""
        challenge = self._draft(game, self._clock.now())
        id_ = daily_id(game, challenge.day or "")
        return await self._repo.find(id_, player) or LoadedChallenge(
            id_, challenge, Turnout(), None, Participation(), {}
        )

    async def load(self, id_: str, player: str) -> LoadedChallenge:
        """Any challenge, as people see it: today's deal always exists, and tomorrow's not yet."""
        for game in GAMES:
            if id_ == daily_id(game, self.today) and not await self._repo.find(id_):
                await self.todays(game)
        loaded = await self._repo.load(id_, player)
        if (loaded.challenge.day or "") > self.today:
            raise Refusal(Code.NOT_FOUND, "no_such_challenge")
        return loaded

    async def _make(self, game: str, at: int) -> str:
        if not await self._repo.find(id_ := daily_id(game, _day_of(at))):
            await self._repo.create(id_, self._draft(game, at))
        return id_

    def _draft(self, game: str, at: int) -> Challenge:
        settings = parse_settings({"game": game, "boards": "nobody"})
        challenge = self._repo.draft(Kind.DAILY, settings, closes_at=(at // DAY_MS + 1) * DAY_MS)
        challenge.day = _day_of(at)
        return challenge
