"""Clubs: their members, events, series and seasons, and the schedule."""

from typing import cast

from solrace_protocol.messages import clubs as api
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.accounts import Empty, SignedIn
from solrace_protocol.messages.moderation import Paging
from solrace_server.net.http.routes.route import Call, Routes, Who

CLUB = "/api/clubs/{club}"

route = Routes()


@route("GET", "/api/clubs", Who.ANYONE_OR_PLAYER)
async def clubs(call: Call) -> api.Clubs:
    """Your own clubs, and the listed ones."""
    return await call.use_cases.club_pages.clubs(call.caller)


@route("GET", "/api/schedule", Who.ANYONE)
async def schedule(call: Call) -> list[api.Scheduled]:
    """Up to 100 listed events to come, soonest first."""
    return await call.use_cases.club_pages.schedule(call.caller)


@route("POST", "/api/clubs")
async def found(call: Call, request: api.NewClub) -> api.Invite:
    """Found a club, and be its owner. Its page is /club/ID."""
    return await call.use_cases.club_members.found(call.caller, request)


@route("GET", CLUB, Who.ANYONE_OR_PLAYER)
async def page(call: Call, club: str) -> api.ClubPage:
    """Its events and its leaders. Only members can read any of a private club."""
    return await call.use_cases.club_pages.page(call.caller, club)


@route("PATCH", CLUB)
async def change(call: Call, club: str, request: api.ChangeClub) -> api.ClubPage:
    """Organiser: change what is given."""
    await call.use_cases.club_members.change(call.caller, club, request)
    return await page(call, club)


@route("DELETE", CLUB)
async def dissolve(call: Call, club: str) -> Empty:
    """Owner: delete it, with its seasons. The races that it played stay."""
    await call.use_cases.club_members.dissolve(call.caller, club)
    return Empty()


# Members.


@route("POST", f"{CLUB}/invite")
async def new_invite(call: Call, club: str) -> api.Invite:
    """Organiser: replace the invitation. The old one stops working."""
    return await call.use_cases.club_members.new_invite(call.caller, club)


@route("POST", f"{CLUB}/door", Who.ANYONE_OR_PLAYER)
async def door(call: Call, club: str, request: api.ClubKey) -> api.Door:
    """What an invitation or a personal link leads to. It changes nothing."""
    return await call.use_cases.club_members.door(call.caller, club, request)


@route("POST", f"{CLUB}/members")
async def join(call: Call, club: str, request: api.ClubKey) -> api.ClubCard:
    """Join. With an unused `ticket`, you take that member's place."""
    return await call.use_cases.club_members.join(call.caller, club, request)


@route("POST", f"{CLUB}/sign-in", Who.ANYONE)
async def sign_in(call: Call, club: str, request: api.ClubKey) -> SignedIn:
    """Become the member whose `ticket` this is. The first time, that makes a new player."""
    await call.use_cases.club_members.sign_in(call.caller, club, request)
    return SignedIn(*call.caller.person, call.caller.token)


@route("GET", f"{CLUB}/members")
async def members(call: Call, club: str, request: Paging) -> api.Members:
    """Member: who else is."""
    return await call.use_cases.club_pages.members(call.caller, club, int(request.skip))


@route("PATCH", f"{CLUB}/members/{{player}}")
async def set_role(call: Call, club: str, player: str, request: api.ChangeMember) -> Empty:
    """Owner: appoint or dismiss an organiser, or hand the club over. An organiser may step down."""
    await call.use_cases.club_members.set_role(call.caller, club, player, request.role)
    return Empty()


@route("DELETE", f"{CLUB}/members/{{player}}")
async def remove(call: Call, club: str, player: str) -> Empty:
    """Leave, or as an organiser remove someone. An owner who leaves last dissolves the club."""
    await call.use_cases.club_members.remove(call.caller, club, player)
    return Empty()


@route("POST", f"{CLUB}/teams")
async def set_team(call: Call, club: str, request: api.SetTeam) -> Empty:
    """Organiser: put members in a team. A team exists while it has a member."""
    await call.use_cases.club_members.set_team(call.caller, club, request)
    return Empty()


@route("POST", f"{CLUB}/roster_preview")
async def preview_roster(call: Call, club: str, request: ask.PreviewRoster) -> tell.RosterPreview:
    """Organiser: every row of a file, with its faults."""
    preview = await call.use_cases.club_members.read_roster(call.caller, club, request)
    return cast("tell.RosterPreview", preview)


@route("POST", f"{CLUB}/roster_check")
async def check_roster(call: Call, club: str, request: ask.CheckRoster) -> tell.RosterCheck:
    """Organiser: the faults that are left in a preview after these changes."""
    check = await call.use_cases.club_members.read_roster(call.caller, club, request)
    return cast("tell.RosterCheck", check)


@route("POST", f"{CLUB}/links")
async def add_members(call: Call, club: str, request: api.NewMembers) -> list[api.PersonalLink]:
    """Organiser: add members by name, but for names that it has. Answers with the new links."""
    return await call.use_cases.club_members.add(call.caller, club, request.names)


@route("GET", f"{CLUB}/links")
async def links(call: Call, club: str, request: api.AskLinks) -> list[api.PersonalLink]:
    """Organiser: the personal links that nobody has opened yet."""
    return await call.use_cases.club_members.unused_links(call.caller, club, request.server)


@route("POST", f"{CLUB}/members/{{player}}/link")
async def new_link(call: Call, club: str, player: str, request: api.AskLinks) -> api.PersonalLink:
    """Organiser, or that member: replace a personal link. The old one stops working."""
    return await call.use_cases.club_members.new_link(call.caller, club, player, request.server)


# Events.


@route("POST", f"{CLUB}/events")
async def new_event(call: Call, club: str, request: api.NewEvent) -> api.EventPage:
    """Organiser: open a room, a tournament or a challenge for the members."""
    event = await call.use_cases.club_events.create(call.caller, club, request)
    return await call.use_cases.club_pages.event(call.caller, club, event.id)


@route("GET", f"{CLUB}/events", Who.ANYONE_OR_PLAYER)
async def events(call: Call, club: str, request: Paging) -> api.Events:
    """Those to come, and then the past."""
    return await call.use_cases.club_pages.events(call.caller, club, int(request.skip))


@route("GET", f"{CLUB}/events/{{event}}", Who.ANYONE_OR_PLAYER)
async def event_page(call: Call, club: str, event: str, request: Paging) -> api.EventPage:
    """One event, with its result. Its page is /club/ID/event/EVENT."""
    return await call.use_cases.club_pages.event(call.caller, club, event, int(request.skip))


@route("PATCH", f"{CLUB}/events/{{event}}")
async def change_event(
    call: Call, club: str, event: str, request: api.ChangeEvent
) -> api.EventPage:
    """Organiser: move or skip an event or a series' planned date, or correct its result."""
    await call.use_cases.club_events.change(call.caller, club, event, request)
    return await event_page(call, club, event, Paging())


@route("POST", f"{CLUB}/series")
async def new_series(call: Call, club: str, request: api.NewSeries) -> api.Series:
    """Organiser: have an event recur. Each date opens a week ahead."""
    return await call.use_cases.club_events.add_series(call.caller, club, request)


@route("PATCH", f"{CLUB}/series/{{series}}")
async def pause_series(call: Call, club: str, series: str, request: api.ChangeSeries) -> Empty:
    """Organiser: pause it, or have it go on. Dates that have opened stay."""
    await call.use_cases.club_events.pause_series(call.caller, club, series, paused=request.paused)
    return Empty()


@route("DELETE", f"{CLUB}/series/{{series}}")
async def end_series(call: Call, club: str, series: str) -> Empty:
    """Organiser: end it, and cancel its dates that have not begun."""
    await call.use_cases.club_events.end_series(call.caller, club, series)
    return Empty()


# Seasons.


@route("GET", f"{CLUB}/table", Who.ANYONE_OR_PLAYER)
async def table(call: Call, club: str) -> api.SeasonTable:
    """This season's whole table, in rank order."""
    return await call.use_cases.club_pages.table(call.caller, club)


@route("GET", f"{CLUB}/seasons/{{season}}", Who.ANYONE_OR_PLAYER)
async def grid(call: Call, club: str, season: str, request: api.GridQuery) -> api.SeasonGrid:
    """A part of a season's table, with each event's points. Its page is /club/ID/season/N."""
    return await call.use_cases.club_pages.grid(call.caller, club, season, request)


@route("GET", f"{CLUB}/seasons/{{season}}/csv", Who.ANYONE_OR_PLAYER)
async def spreadsheet(call: Call, club: str, season: str, request: api.CsvQuery) -> api.CsvFile:
    """All of a season's table, for a spreadsheet."""
    return await call.use_cases.club_pages.spreadsheet(call.caller, club, season, request.language)


@route("PUT", f"{CLUB}/seasons/{{season}}")
async def set_terms(call: Call, club: str, season: str, request: api.SeasonTerms) -> api.SeasonGrid:
    """Organiser: replace the terms of the season under way. Its table is worked out again."""
    await call.use_cases.club_events.set_terms(call.caller, club, season, request)
    return await grid(call, club, season, api.GridQuery())


@route("POST", f"{CLUB}/seasons/{{season}}/end")
async def end_season(call: Call, club: str, season: str) -> api.SeasonGrid:
    """Organiser: keep its table as it stands, and begin the next season on the same terms."""
    await call.use_cases.club_events.end_season(call.caller, club, season)
    return await grid(call, club, season, api.GridQuery())
