"""The menu's second list, which answers "what can I do now?"."""

import time
from typing import NamedTuple

from solrace_cli.client.api import Api
from solrace_cli.files.fetching import fetch
from solrace_cli.files.profile import PutDown
from solrace_cli.tui.destinations import Destination, Enter, OpenChallenge, OpenClub, Resume
from solrace_cli.tui.widgets.shortening import cut
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.challenges import in_brief, own_streak, title_of
from solrace_cli.wording.clubs import next_event
from solrace_cli.wording.names import plain_name
from solrace_cli.wording.times import local_time
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import ChallengeLink, ClubLink, RoomLink
from solrace_protocol.messages.challenges import Home, Kind, OwnStage, Summary, UnfinishedGame
from solrace_protocol.messages.clubs import Clubs, OwnClub
from solrace_protocol.messages.to_client import Listing
from solrace_protocol.text import printable

NOTHING = Home([], [], [], [], [])
_NAME_WIDTH = 24


class Entry(NamedTuple):
    id: str
    title: str
    detail: str
    destination: Destination


async def fetch_rooms(server: str) -> list[Listing]:
    return await fetch(f"{server}/rooms.json", list[Listing])


async def fetch_home(server: str, token: str | None) -> Home:
    """A dead token or a ban is explained when the person goes somewhere, and not here."""
    try:
        return await Api(server, token).call("GET", "/api/home", Home)
    except Refusal as refusal:
        if token is None or refusal.code not in (Code.BAD_TOKEN, Code.FORBIDDEN):
            raise
        return await fetch_home(server, None)


async def fetch_clubs(server: str, token: str) -> list[OwnClub]:
    """A server of an earlier release has none. Any other trouble shows in `fetch_home`."""
    try:
        return (await Api(server, token).call("GET", "/api/clubs", Clubs)).own
    except Refusal:
        return []


def sections(
    ui: UiStyle,
    server: str,
    viewer: str | None,
    home: Home,
    here: list[PutDown],
    live: list[Listing],
    clubs: list[OwnClub],
) -> dict[str, list[Entry]]:
    """By the catalogue entry of their heading. `here` are the games on this machine."""

    def unfinished(game: UnfinishedGame | PutDown, resume: Resume) -> Entry:
        title = ui.say("listing.game", game=printable(game.game))
        key = "term.begun_here" if resume.embedded and server else "term.begun"
        detail = ui.say(key, at=local_time(game.began_at))
        return Entry(f"{resume.server} {game.room}", title, detail, resume)

    def challenges(summaries: list[Summary]) -> list[Entry]:
        others = (each for each in summaries if each.challenge not in today)
        return [_challenge(ui, server, viewer, each) for each in others]

    today = {daily.challenge for daily in home.daily}
    games = [unfinished(game, Resume(game.room, viewer, server)) for game in home.games]
    games += [
        unfinished(game, Resume(game.room, game.player, game.folder, embedded=True))
        for game in reversed(here)
    ]
    listed = {
        "term.waiting_for_you": challenges(home.waiting),
        "term.new_results": challenges(home.results),
        "term.unfinished": games,
        "club.own": [_club(ui, server, club) for club in clubs],
        "term.daily_deal": [_today(ui, server, daily) for daily in home.daily],
        "web.live_now": [_race(ui, server, room) for room in live],
        "term.waiting_for_others": challenges(home.open),
    }
    return {heading: entries for heading, entries in listed.items() if entries}


def describe_room(ui: UiStyle, room: Listing) -> tuple[str, str]:
    """Whose it is and what is played, and then how it stands."""
    say, plan = ui.say, room.settings.tournament
    whose = (
        cut(printable(plan.title), _NAME_WIDTH) if plan else "",
        cut(plain_name(room.host_name), _NAME_WIDTH),
        say("listing.game", game=printable(room.settings.game)),
    )
    state = (
        say("listing.players", count=room.players),
        room.leader and say("web.leads", name=plain_name(room.leader), best=room.best),
    )
    return " · ".join(filter(None, whose)), " · ".join(filter(None, state))


def _race(ui: UiStyle, server: str, room: Listing) -> Entry:
    watch = Enter(RoomLink(server, room.room), watch=True)
    return Entry(room.room, *describe_room(ui, room), watch)


def _club(ui: UiStyle, server: str, club: OwnClub) -> Entry:
    page = OpenClub(ClubLink(server, club.club))
    detail = next_event(ui.words, club.next, round(time.time() * 1000))
    return Entry(club.club, printable(club.name), detail, page)


def _challenge(ui: UiStyle, server: str, viewer: str | None, challenge: Summary) -> Entry:
    game = ui.say("listing.game", game=printable(challenge.settings.game))
    details = [in_brief(ui.words, challenge)]
    is_unplayed = challenge.own is None or challenge.own.stage is OwnStage.UNPLAYED
    if is_unplayed and challenge.kind is Kind.CHALLENGE and not challenge.closed:
        details.insert(0, ui.say("term.until", at=local_time(challenge.closes_at)))
    title = f"{title_of(ui.words, challenge, viewer)} · {game}"
    page = OpenChallenge(ChallengeLink(server, challenge.challenge))
    return Entry(challenge.challenge, title, " · ".join(details), page)


def _today(ui: UiStyle, server: str, daily: Summary) -> Entry:
    game = ui.say("listing.game", game=printable(daily.settings.game))
    title = " · ".join(filter(None, [game, own_streak(ui.words, daily)]))
    page = OpenChallenge(ChallengeLink(server, daily.challenge))
    return Entry(daily.challenge, title, in_brief(ui.words, daily), page)
