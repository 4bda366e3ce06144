"""What each kind of link says of itself in a chat.

A preview is made for a stranger who holds the link, whoever asks, and making one changes nothing.
Where there is nothing that such a stranger may see, the answer is None or a `Refusal`.
"""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from solrace_protocol.limits import SEASON_EVENTS
from solrace_protocol.links import tidy_code
from solrace_protocol.locales import Catalogue, catalogue
from solrace_protocol.messages.challenges import Kind
from solrace_protocol.messages.clubs import ClubCard, EventKind, Stage
from solrace_server.challenges import daily
from solrace_server.challenges.repository import LoadedChallenge
from solrace_server.net.http.event_words import event_title, in_a_line, terms
from solrace_server.net.http.lookups import Lookups
from solrace_server.net.http.preview_tags import Picture, Preview
from solrace_server.net.limits import AddressLimits
from solrace_server.room.code_masking import text_without_code
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.workers.summaries import LEADERS, Leader, RoomSummary

_EVENT_PICTURES = {
    EventKind.ROOM: Picture.RACE,
    EventKind.TOURNAMENT: Picture.TOURNAMENT,
    EventKind.CHALLENGE: Picture.CHALLENGE,
}


class Asked(NamedTuple):
    path: Mapping[str, str]  # the parts that its route names
    words: Catalogue  # the reader's. A club's links are in the club's language
    address: AddressLimits


class Previews:
    def __init__(self, services: Services, rooms: Rooms, lookups: Lookups) -> None:
        self._services, self._rooms, self._lookups = services, rooms, lookups

    # Rooms.

    async def invitation(self, asked: Asked) -> Preview | None:
        """It tells whether a code is right, so a wrong one counts as a guess.

        A person's browser goes on to try the same code by its socket. So that this second count
        locks nobody out, pages use only the first half of an address's guesses.
        """
        guesses, clock = asked.address.wrong_codes, self._services.clock
        reserve = self._services.limits.wrong_codes_a_minute / 2
        if guesses.left(clock.steady()) <= reserve:
            return None
        room = None
        try:
            room = await self._lookups.room(tidy_code(asked.path["code"]), asked.address)
        finally:
            # Other guesses may have been counted meanwhile. One that timed out counts too.
            may_know = guesses.left(clock.steady()) > reserve
            if may_know and room is None:
                guesses.spend(clock.steady())
        return await self._room(room, asked.words) if may_know else None

    async def watch_link(self, asked: Asked) -> Preview | None:
        code = await self._rooms.code_behind(asked.path["id"])
        room = await self._lookups.room(code, asked.address)
        if (preview := await self._room(room, asked.words, to_watch=True)) is None:
            return None
        return preview._replace(
            title=text_without_code(code, preview.title),
            description=text_without_code(code, preview.description),
        )

    async def _room(
        self, room: RoomSummary, words: Catalogue, *, to_watch: bool = False
    ) -> Preview | None:
        if room.is_booked or room.is_locked or room.is_closed:
            return None
        kind = EventKind.TOURNAMENT if room.settings.tournament else EventKind.ROOM
        by: str | None
        if room.club:
            club = await self._club_card(room.club)
            words, by = catalogue(club.language), club.name
        else:
            host = await self._name_of(room.host)
            by = host and words.say("preview.host", name=host)
        title = event_title(words, kind, room.title, room.settings)
        facts = in_a_line(by, _starts(words, room.starts_at), terms(words, room.settings))
        if to_watch:
            title = words.say("preview.watch_title", title=title)
        pitch = words.say("preview.watch" if to_watch else "preview.join")
        return Preview(words, title, f"{facts}. {pitch}", _EVENT_PICTURES[kind])

    # Challenges.

    async def challenge(self, asked: Asked) -> Preview | None:
        challenges = self._services.challenges
        for game in daily.GAMES:  # today's may not have been made yet
            if asked.path["id"] == daily.daily_id(game, challenges.daily.today):
                return _daily(asked.words, game)
        loaded = await challenges.repo.load(asked.path["id"])
        if loaded.is_cancelled or (loaded.challenge.day or "") > challenges.daily.today:
            return None
        return await self._challenge(loaded, asked.words)

    async def daily(self, asked: Asked) -> Preview | None:
        return _daily(asked.words, asked.path["id"]) if asked.path["id"] in daily.GAMES else None

    async def _challenge(self, loaded: LoadedChallenge, words: Catalogue) -> Preview:
        challenge, game, by = loaded.challenge, loaded.challenge.settings.game, None
        if of_club := challenge.club:
            club = await self._club_card(of_club.club)
            words, by = catalogue(club.language), club.name
            title = event_title(words, EventKind.CHALLENGE, of_club.title, challenge.settings)
        elif challenge.kind == Kind.QUICK:  # who set its pace is a secret
            title = words.say("preview.quick_title", game=game)
        elif challenge.day:
            title = in_a_line(words.say("preview.daily_title", game=game), challenge.day)
        elif maker := await self._name_of(challenge.maker):
            title = words.say("preview.challenge_by", name=maker, game=game)
        else:
            title = words.say("preview.challenge_title", game=game)
        if challenge.closed:
            leaders = await self._services.challenges.pages.page(loaded.id, "")
            first = [Leader(row.rank, row.name, row.best) for row in leaders.standings[:LEADERS]]
            outcome = _outcome(words, first, loaded.turnout.finished, "preview.cards")
            return Preview(words, title, in_a_line(by, outcome), Picture.RESULT)
        until = words.say("preview.open_until", time=_time(words, challenge.closes_at))
        facts = in_a_line(
            by, _starts(words, challenge.opens_at), until, terms(words, challenge.settings)
        )
        pitch = words.say("preview.challenge")
        return Preview(words, title, f"{facts}. {pitch}", Picture.CHALLENGE)

    # Results.

    async def race(self, asked: Asked) -> Preview:
        words, race = asked.words, await self._lookups.race(asked.path["id"], asked.address)
        title = words.say("preview.results", title=words.say("preview.room_title", game=race.game))
        outcome = _outcome(words, race.leaders, race.players, "preview.cards")
        return Preview(words, title, outcome, Picture.RESULT)

    async def final_table(self, asked: Asked) -> Preview:
        words, table = asked.words, await self._lookups.final_table(asked.path["id"], asked.address)
        title = table.title or words.say("preview.tournament_title", game=table.game)
        outcome = _outcome(words, table.leaders, table.players, "preview.points")
        return Preview(words, words.say("preview.results", title=title), outcome, Picture.RESULT)

    # Clubs.

    async def club(self, asked: Asked) -> Preview:
        club = await self._club_card(asked.path["id"])
        return _club(club, club.name)

    async def club_part(self, asked: Asked) -> Preview | None:
        club, key = asked.path["id"], asked.path["key"]
        if asked.path["part"] == "join":
            card = await self._services.clubs.pages.card(club, key)
            return _club(card, catalogue(card.language).say("preview.club_invite", name=card.name))
        if asked.path["part"] == "event":
            return await self._event(club, key)
        return await self._season(club, int(key)) if key.isdecimal() and len(key) < 10 else None

    async def _event(self, club: str, id_: str) -> Preview:
        event = await self._services.clubs.pages.event(club, id_, "")
        words = catalogue(event.club.language)
        title = event_title(words, event.kind, event.title, event.settings)
        if event.stage is Stage.FINISHED:
            placed = event.placings[:LEADERS]
            first = [Leader(one.rank, one.name, one.cards) for one in placed if one.rank]
            outcome = _outcome(words, [] if event.voided else first, event.players, "preview.cards")
            title = words.say("preview.results", title=title)
            return Preview(words, title, in_a_line(event.club.name, outcome), Picture.RESULT)
        if event.stage is Stage.CANCELLED:
            title = words.say("preview.cancelled", title=title)
        when = [_starts(words, event.starts_at)]
        if event.kind is EventKind.CHALLENGE:
            when.append(words.say("preview.open_until", time=_time(words, event.ends_at)))
        facts = in_a_line(event.club.name, *when, terms(words, event.settings))
        return Preview(words, title, facts, _EVENT_PICTURES[event.kind])

    async def _season(self, club: str, number: int) -> Preview:
        # Going back past every event leaves out the columns, which are most of the work.
        grid = await self._services.clubs.pages.seasons.grid(club, number, "", back=SEASON_EVENTS)
        words, season = catalogue(grid.club.language), grid.season
        name = season.terms.name or words.say("preview.season", number=season.season)
        first = [Leader(row.rank, row.name, row.points) for row in grid.rows[:LEADERS]]
        outcome = _outcome(words, first, season.players, "preview.points")
        return Preview(words, in_a_line(grid.club.name, name), outcome, Picture.RESULT)

    async def _club_card(self, club: str) -> ClubCard:
        """Raises `Refusal` for a private club."""
        return await self._services.clubs.pages.card(club)

    async def _name_of(self, player: str | None) -> str | None:
        """The player's present name, or None if they are erased."""
        return (await self._services.accounts.names(player))[0] if player else None


def _daily(words: Catalogue, game: str) -> Preview:
    title = words.say("preview.daily_title", game=game)
    return Preview(words, title, words.say("daily.about"), Picture.CHALLENGE)


def _club(club: ClubCard, title: str) -> Preview:
    words = catalogue(club.language)
    size = words.say("preview.club", count=club.members)
    return Preview(words, title, in_a_line(size, club.about), Picture.CLUB)


def _outcome(words: Catalogue, leaders: Iterable[Leader], players: int, unit: str) -> str:
    places = (f"{one.rank}. {one.name} ({_score(words, one.score, unit)})" for one in leaders)
    return in_a_line(*places, words.say("listing.players", count=players))


def _score(words: Catalogue, score: float, unit: str) -> str:
    if score % 1:
        return words.say("preview.part_points", points=f"{score:.2f}".rstrip("0").rstrip("."))
    return words.say(unit, count=int(score))


def _starts(words: Catalogue, at: int | None) -> str | None:
    return words.say("preview.starts", time=_time(words, at)) if at else None


def _time(words: Catalogue, at: int) -> str:
    """In UTC, since one preview serves a whole chat."""
    time = datetime.fromtimestamp(at // 1000, UTC)
    month = words.say("preview.months").split()[time.month - 1]
    return f"{time.day} {month} {time:%Y, %H:%M} UTC"
