"""Reports, the moderators' and the operator's tools, and what the server says of itself."""

from solrace_protocol.messages import moderation as api
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.accounts import Empty
from solrace_protocol.messages.moderation import PlayerStanding, Role
from solrace_server.net.http.routes.route import Call, Routes, Who

PLAYER = "/api/admin/players/{player}"

route = Routes()


@route("GET", "/api/server", Who.ANYONE)
async def server(call: Call) -> api.ServerInfo:
    """Its name, contact and notice, and what it stores for how long."""
    return await call.use_cases.server.info()


@route("GET", "/api/server/key", Who.ANYONE)
async def server_key(call: Call) -> api.ServerKey:
    """The public key with which it signs races' files and final tables."""
    return await call.use_cases.server.key()


@route("POST", "/api/reports")
async def report(call: Call, request: ask.Report) -> tell.Reported:
    """Tell the moderators of a name or a race. A line is reported on its room's socket."""
    await call.use_cases.moderation.report(call.caller, request)
    return tell.Reported()


@route("GET", "/api/admin/me", Who.MODERATOR)
async def staff(call: Call) -> api.Staff:
    """Whether this token is a moderator's or the operator's."""
    return api.Staff(Role.MODERATOR if call.caller.identity else Role.OPERATOR)


@route("GET", "/api/admin/reports", Who.MODERATOR)
async def reports(call: Call, request: api.Paging) -> api.Reports:
    """The open reports."""
    return await call.use_cases.moderation.reports(call.caller, int(request.skip))


@route("POST", "/api/admin/reports/{report}/resolve", Who.MODERATOR)
async def resolve(call: Call, report: str, request: api.Reason) -> Empty:
    """Delete a report that has been dealt with."""
    await call.use_cases.moderation.resolve(call.caller, report, request.reason)
    return Empty()


@route("GET", "/api/admin/log", Who.MODERATOR)
async def log(call: Call, request: api.Paging) -> api.Actions:
    """What the moderators and the operator have done."""
    return await call.use_cases.moderation.actions(int(request.skip))


@route("GET", "/api/admin/moderators", Who.MODERATOR)
async def moderators(call: Call) -> list[PlayerStanding]:
    """Those whom the operator has appointed."""
    return await call.use_cases.moderation.moderators()


@route("GET", "/api/admin/players", Who.MODERATOR)
async def search(call: Call, request: api.NameSearch) -> list[PlayerStanding]:
    """Up to 50 players, by a part of their name or by their id."""
    return await call.use_cases.moderation.search(request.name)


@route("GET", PLAYER, Who.MODERATOR)
async def standing(call: Call, player: str) -> PlayerStanding:
    """One player. Only the operator can act on a moderator."""
    return await call.use_cases.moderation.standing(player)


@route("POST", f"{PLAYER}/ban", Who.MODERATOR)
async def ban(call: Call, player: str, request: api.BanOrder) -> PlayerStanding:
    """Close their sockets on every node, and refuse them with this reason."""
    await call.use_cases.moderation.ban(call.caller, player, request)
    return await standing(call, player)


@route("POST", f"{PLAYER}/unban", Who.MODERATOR)
async def unban(call: Call, player: str) -> PlayerStanding:
    """End their ban."""
    await call.use_cases.moderation.unban(call.caller, player)
    return await standing(call, player)


@route("POST", f"{PLAYER}/rename", Who.MODERATOR)
async def rename(call: Call, player: str, request: api.NewName) -> PlayerStanding:
    """Replace their name everywhere, old replays included. They cannot change it for a week."""
    await call.use_cases.moderation.rename(call.caller, player, request.name)
    return await standing(call, player)


@route("POST", f"{PLAYER}/unrate", Who.MODERATOR)
async def unrate_player(call: Call, player: str, request: api.Reason) -> PlayerStanding:
    """Take them off the leaderboards. Their next races move nobody's rating by them."""
    await call.use_cases.moderation.set_rated(call.caller, player, request.reason, rated=False)
    return await standing(call, player)


@route("POST", f"{PLAYER}/rate", Who.MODERATOR)
async def rate_player(call: Call, player: str) -> PlayerStanding:
    """Put them back, with the ratings that they had."""
    await call.use_cases.moderation.set_rated(call.caller, player, "", rated=True)
    return await standing(call, player)


@route("POST", f"{PLAYER}/appoint", Who.OPERATOR)
async def appoint(call: Call, player: str) -> PlayerStanding:
    """Make them a moderator."""
    await call.use_cases.moderation.appoint(call.caller, player, appointed=True)
    return await standing(call, player)


@route("POST", f"{PLAYER}/dismiss", Who.OPERATOR)
async def dismiss(call: Call, player: str) -> PlayerStanding:
    """They are a moderator no longer."""
    await call.use_cases.moderation.appoint(call.caller, player, appointed=False)
    return await standing(call, player)


@route("POST", f"{PLAYER}/sign-in", Who.OPERATOR)
async def sign_in(call: Call, player: str) -> api.Transfer:
    """A code with which someone who has lost every device and key becomes this player again."""
    return await call.use_cases.moderation.sign_in(call.caller, player)


@route("POST", "/api/admin/rooms/{code}/close", Who.MODERATOR)
async def close_room(call: Call, request: api.Reason) -> Empty:
    """Call off its race, send everyone away with this reason, and let nobody in again."""
    await call.use_cases.moderation.close_room(call.caller, call.runner, request.reason)
    return Empty()


@route("POST", "/api/admin/clubs/{club}/unlist", Who.MODERATOR)
async def unlist_club(call: Call, club: str, request: api.Reason) -> Empty:
    """Make it private for good, which takes it and its events off the front page."""
    await call.use_cases.moderation.unlist_club(call.caller, club, request.reason)
    return Empty()


@route("POST", "/api/admin/races/{replay}/unrate", Who.MODERATOR)
async def unrate_race(call: Call, replay: str, request: api.Reason) -> Empty:
    """Take back what it did to everyone's rating. Its file and its results stay."""
    await call.use_cases.moderation.unrate_race(call.caller, replay, request.reason)
    return Empty()


@route("GET", "/api/admin/races/{replay}/evidence", Who.MODERATOR)
async def evidence(call: Call, replay: str) -> api.Evidence:
    """How fast each person moved, and how often as the solver would. It may take many seconds."""
    return await call.use_cases.moderation.evidence(replay)


@route("PATCH", "/api/admin/server", Who.OPERATOR)
async def change_server(call: Call, request: api.ChangeServer) -> api.ServerInfo:
    """Set its name, its contact, or the notice that everyone connected gets at once."""
    await call.use_cases.moderation.change_server(call.caller, request)
    return await server(call)
