"""Challenges, daily deals, quick races, and the front page that lists them."""

from solrace_protocol.messages import challenges as api
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages.accounts import Empty, Named
from solrace_protocol.messages.challenges import ChallengeId, ChallengePage
from solrace_protocol.messages.moderation import Paging
from solrace_server.net.http.routes.route import Call, Routes, Who

CHALLENGE = "/api/challenges/{challenge}"

route = Routes()


@route("POST", "/api/challenges")
async def create(call: Call, request: api.NewChallenge) -> ChallengeId:
    """Seal a deal, for people to play once each before `closes_at`. Its page is /challenge/ID."""
    return ChallengeId(await call.use_cases.challenges.create(call.caller, request))


@route("GET", CHALLENGE, Who.ANYONE_OR_PLAYER)
async def page(call: Call, challenge: str, request: Paging) -> ChallengePage:
    """Its terms and its table so far."""
    return await call.use_cases.challenges.page(call.caller, challenge, int(request.skip))


@route("POST", f"{CHALLENGE}/attempt")
async def attempt(call: Call, challenge: str) -> api.AttemptRoom:
    """Your own room for it, the same each time. The attempt begins with `start` there."""
    return api.AttemptRoom(await call.use_cases.challenges.room_for(call.caller, challenge))


@route("PATCH", CHALLENGE)
async def extend(call: Call, challenge: str, request: api.NewDeadline) -> ChallengePage:
    """Maker: keep it open for longer."""
    await call.use_cases.challenges.extend(call.caller, challenge, request.closes_at)
    return await page(call, challenge, Paging())


@route("POST", f"{CHALLENGE}/close")
async def close(call: Call, challenge: str) -> ChallengePage:
    """Maker: take no more attempts. It closes when those under way have ended."""
    await call.use_cases.challenges.close(call.caller, challenge)
    return await page(call, challenge, Paging())


@route("POST", f"{CHALLENGE}/again")
async def again(call: Call, challenge: str) -> ChallengeId:
    """Once it is closed: a new deal for the same people. All who ask get the same one."""
    return ChallengeId(await call.use_cases.challenges.again(call.caller, challenge))


@route("GET", f"{CHALLENGE}/review")
async def review(call: Call, challenge: str) -> tell.Review:
    """Once it is closed: where your own game was lost. It may take many seconds."""
    return await call.use_cases.challenges.review(call.caller, challenge)


@route("POST", f"{CHALLENGE}/seen")
async def seen(call: Call, challenge: str) -> Empty:
    """Take it off your front page."""
    await call.use_cases.challenges.mark_seen(call.caller, challenge)
    return Empty()


@route("GET", "/api/daily/{game}", Who.ANYONE)
async def daily(call: Call, game: str) -> ChallengeId:
    """Today's deal of a headline game, by UTC."""
    return ChallengeId(await call.use_cases.challenges.todays(call.caller, game))


@route("GET", "/api/daily/{game}/calendar", Who.ANYONE_OR_PLAYER)
async def calendar(call: Call, game: str, request: api.Month) -> api.Calendar:
    """A month's daily deals. By default, this month's."""
    return await call.use_cases.challenges.calendar(call.caller, game, request.month)


@route("POST", "/api/quick")
async def quick_race(call: Call, request: api.AskQuickRace) -> api.QuickRace:
    """A room with whoever else asks within three seconds, or else with a recording or none."""
    return await call.use_cases.challenges.quick_race(call.caller, request.game)


@route("GET", "/api/home", Who.ANYONE_OR_PLAYER)
async def home(call: Call) -> api.Home:
    """What there is to play, and the results that have come in."""
    return await call.use_cases.challenges.home(call.caller)


@route("GET", "/api/me/rivals")
async def rivals(call: Call) -> list[Named]:
    """The people in your latest 20 races, whom you might invite."""
    return await call.use_cases.challenges.rivals(call.caller)
