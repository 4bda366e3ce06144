"""Room codes, and the links that lead to a room or to any other page of a server."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import TypeAlias
from urllib.parse import quote, urlsplit

from solrace_protocol.errors import Code, Refusal

DEFAULT_PORT = 8052
LOCAL_SERVER = f"http://127.0.0.1:{DEFAULT_PORT}"

# No vowels, so no words; nothing that looks like another sign (0 1 5 8 B G S Z); and few that
# rhyme when read aloud (B D N P V).
CODE_ALPHABET = "CFHJKLMQRTWXY234679"
CODE_LENGTH = 6

_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
_CODE_AS_TYPED = re.compile(rf"(?:[0-9A-Za-z][ -]*){{{CODE_LENGTH}}}")
_ROOM_PATH = re.compile(r"(.*)/(?:r|ws)/([^/]+)")
_ID = "[A-Za-z0-9_-]{1,64}"
_WATCH_PATH = re.compile(rf"(.*?)(?:/ws)?/watch/({_ID})(?:/overlay)?")
_RACE_PATH = re.compile(rf"(.*)/race/({_ID})(?:\.json)?")
_TABLE_PATH = re.compile(rf"(.*)/tournament/({_ID})(?:\.json|(?:\.[a-z]{{2}})?\.csv)?")
_PLAYER_PATH = re.compile(rf"(.*)/player/({_ID})")
_RATINGS_PATH = re.compile(rf"(.*)/ratings/({_ID})")
_CHALLENGE_PATH = re.compile(rf"(.*)/challenge/({_ID})")
_DAILY_PATH = re.compile(rf"(.*)/daily/({_ID})")
_CLUB_PATH = re.compile(
    rf"(?P<server>.*)/club/(?P<club>{_ID})"
    rf"(?:/join/(?P<invite>{_ID})|/event/(?P<event>{_ID})|/season/(?P<season>[0-9]{{1,9}})|/\w+)?"
)
_TICKET = re.compile("#([A-Za-z0-9_-]{12,64})$")
_WEB_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}


def is_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


def tidy_code(text: str) -> str:
    """A code as the server spells it, from `kx7 m-3r` or the like."""
    return re.sub(r"[\s-]", "", text).upper()


def parse_server(text: str) -> str:
    """A server's address as an http(s) URL with no trailing slash. A bare host gets our port."""
    bare = "://" not in text
    try:
        url = urlsplit(f"http://{text.strip()}" if bare else text.strip())
        port = url.port
    except ValueError:
        raise Refusal(Code.BAD_MESSAGE, "bad_address", text=text) from None
    if url.scheme not in _WEB_SCHEMES or not url.hostname or re.search(r"[\s@]", url.netloc):
        raise Refusal(Code.BAD_MESSAGE, "bad_address", text=text)
    place = url.netloc.lower() + (f":{DEFAULT_PORT}" if bare and port is None else "")
    return f"{_WEB_SCHEMES[url.scheme]}://{place}{url.path.rstrip('/').removesuffix('/ws')}"


def is_loopback(host: str | None) -> bool:
    """Whether a host name or address means "this machine", and so is of no use to a friend."""
    try:
        return ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"


def lobby_socket(server: str) -> str:
    return "ws" + server.removeprefix("http") + "/ws"


@dataclass(frozen=True)
class RoomLink:
    server: str
    code: str
    ticket: str | None = field(default=None, repr=False)  # makes it a tournament's personal link

    @classmethod
    def parse(cls, text: str, server: str | None = None) -> "RoomLink":
        """Read a whole link, or a bare code of a room on `server`."""
        text = text.strip()
        if server and _CODE_AS_TYPED.fullmatch(text):
            return cls(parse_server(server), tidy_code(text))
        match = _ROOM_PATH.fullmatch(_bare(text))
        if not match:
            raise Refusal(Code.BAD_MESSAGE, "bad_link", text=text, length=CODE_LENGTH)
        ticket = _TICKET.search(text)
        return cls(parse_server(match[1]), tidy_code(match[2]), ticket[1] if ticket else None)

    @property
    def socket(self) -> str:
        return f"{lobby_socket(self.server)}/{quote(self.code)}"

    def __str__(self) -> str:
        return f"{self.server}/r/{self.code}" + (f"#{self.ticket}" if self.ticket else "")


@dataclass(frozen=True)
class WatchLink:
    """It leads into a room without telling its code."""

    server: str
    key: str

    @property
    def socket(self) -> str:
        return f"{lobby_socket(self.server)}/watch/{self.key}"

    @property
    def overlay(self) -> str:
        return f"{self}/overlay"

    def __str__(self) -> str:
        return f"{self.server}/watch/{self.key}"


@dataclass(frozen=True)
class RaceLink:
    """The lasting link of a finished race."""

    server: str
    replay: str

    @property
    def file(self) -> str:
        return f"{self}.json"

    @property
    def solution(self) -> str:
        return f"{self}/solution.json"

    def __str__(self) -> str:
        return f"{self.server}/race/{quote(self.replay)}"


@dataclass(frozen=True)
class TableLink:
    """The lasting link of a tournament's final table."""

    server: str
    table: str

    @property
    def file(self) -> str:
        return f"{self}.json"

    def __str__(self) -> str:
        return f"{self.server}/tournament/{quote(self.table)}"


@dataclass(frozen=True)
class PlayerLink:
    server: str
    player: str

    def __str__(self) -> str:
        return f"{self.server}/player/{quote(self.player)}"


@dataclass(frozen=True)
class RatingsLink:
    """A game's leaderboard."""

    server: str
    game: str

    @property
    def file(self) -> str:
        return f"{self}.json"

    def __str__(self) -> str:
        return f"{self.server}/ratings/{quote(self.game)}"


@dataclass(frozen=True)
class ChallengeLink:
    """The one link of a sealed deal: a challenge, one day's deal or a recorded quick race."""

    server: str
    challenge: str

    def __str__(self) -> str:
        return f"{self.server}/challenge/{quote(self.challenge)}"


@dataclass(frozen=True)
class DailyLink:
    """It leads to a game's daily deal of whichever day it is opened on."""

    server: str
    game: str

    def __str__(self) -> str:
        return f"{self.server}/daily/{quote(self.game)}"


@dataclass(frozen=True)
class ClubLink:
    """A club's page. With one of the other fields it is an invitation, a member's personal link,
    or the page of an event or a season."""

    server: str
    club: str
    invite: str | None = field(default=None, repr=False)
    ticket: str | None = field(default=None, repr=False)
    event: str | None = None
    season: int | None = None

    def __str__(self) -> str:
        parts = {"join": self.invite, "event": self.event, "season": self.season}
        path = "".join(f"/{name}/{quote(str(value))}" for name, value in parts.items() if value)
        ticket = f"#{self.ticket}" if self.ticket else ""
        return f"{self.server}/club/{quote(self.club)}{path}{ticket}"


Link: TypeAlias = (
    RoomLink
    | WatchLink
    | RaceLink
    | TableLink
    | PlayerLink
    | RatingsLink
    | ChallengeLink
    | DailyLink
    | ClubLink
)

_KINDS: dict[re.Pattern[str], Callable[[str, str], Link]] = {
    _WATCH_PATH: WatchLink,
    _RACE_PATH: RaceLink,
    _TABLE_PATH: TableLink,
    _PLAYER_PATH: PlayerLink,
    _RATINGS_PATH: RatingsLink,
    _CHALLENGE_PATH: ChallengeLink,
    _DAILY_PATH: DailyLink,
}


def parse_link(text: str, server: str | None = None) -> Link:
    """Read any of our links, or a bare code of a room on `server`."""
    for path, kind in _KINDS.items():
        if match := path.fullmatch(_bare(text)):
            return kind(parse_server(match[1]), match[2])
    if match := _CLUB_PATH.fullmatch(_bare(text)):
        ticket, season = _TICKET.search(text.strip()), match["season"]
        return ClubLink(
            parse_server(match["server"]),
            match["club"],
            match["invite"],
            ticket[1] if ticket else None,
            match["event"],
            int(season) if season else None,
        )
    return RoomLink.parse(text, server)


def _bare(link: str) -> str:
    """Without what browsers and messengers add at the end."""
    return re.split("[?#]", link.strip())[0].rstrip("/")
