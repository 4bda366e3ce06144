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
async def page(call: Call, request: Paging) -> ChallengePage:
    """Its terms and its table so far."""
    return await call.use_cases.challenges.page(
        call.caller, call.path["challenge"], int(request.skip)
    )


@route("POST", f"{CHALLENGE}/attempt")
async def attempt(call: Call) -> api.AttemptRoom:
    """Your own room for it, the same each time. The attempt begins with `start` there."""
    return api.AttemptRoom(
        await call.use_cases.challenges.room_for(call.caller, call.path["challenge"])
    )


@route("PATCH", CHALLENGE)
async def extend(call: Call, request: api.NewDeadline) -> ChallengePage:
    """Maker: keep it open for longer."""
    await call.use_cases.challenges.extend(call.caller, call.path["challenge"], request.closes_at)
    return await page(call, Paging())


@route("POST", f"{CHALLENGE}/close")
async def close(call: Call) -> ChallengePage:
    """Maker: take no more attempts. It closes when those under way have ended."""
    await call.use_cases.challenges.close(call.caller, call.path["challenge"])
    return await page(call, Paging())


@route("POST", f"{CHALLENGE}/again")
async def again(call: Call) -> ChallengeId:
    """Once it is closed: a new deal for the same people. All who ask get the same one."""
    return ChallengeId(await call.use_cases.challenges.again(call.caller, call.path["challenge"]))


@route("GET", f"{CHALLENGE}/review")
async def review(call: Call) -> tell.Review:
    """Once it is closed: where your own game was lost. It may take many seconds."""
    return await call.use_cases.challenges.review(call.caller, call.path["challenge"])


@route("POST", f"{CHALLENGE}/seen")
async def seen(call: Call) -> Empty:
    """Take it off your front page."""
    await call.use_cases.challenges.mark_seen(call.caller, call.path["challenge"])
    return Empty()


@route("GET", "/api/daily/{game}", Who.ANYONE)
async def daily(call: Call) -> ChallengeId:
    """Today's deal of a headline game, by UTC."""
    return ChallengeId(await call.use_cases.challenges.todays(call.caller, call.path["game"]))


@route("GET", "/api/daily/{game}/calendar", Who.ANYONE_OR_PLAYER)
async def calendar(call: Call, request: api.Month) -> api.Calendar:
    """A month's daily deals. By default, this month's."""
    return await call.use_cases.challenges.calendar(call.caller, call.path["game"], request.month)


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
