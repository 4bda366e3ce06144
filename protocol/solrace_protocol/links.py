"""Room codes, and the links that lead to a room or to any other page of a server."""

import re
from dataclasses import astuple, dataclass, field
from ipaddress import ip_address
from typing import ClassVar, Self, TypeAlias, get_args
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
ID_PATTERN = "[A-Za-z0-9_-]{1,64}"  # of a player, a race, a club or anything else in a path
_CLUB_PATH = re.compile(
    rf"(?P<server>.*)/club/(?P<club>{ID_PATTERN})"
    rf"(?:/join/(?P<invite>{ID_PATTERN})|/event/(?P<event>{ID_PATTERN})"
    r"|/season/(?P<season>[0-9]{1,9})|/\w+)?"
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
        return cls(parse_server(match[1]), tidy_code(match[2]), _ticket_in(text))

    @property
    def socket(self) -> str:
        return f"{lobby_socket(self.server)}/{quote(self.code)}"

    def __str__(self) -> str:
        return f"{self.server}/r/{self.code}" + (f"#{self.ticket}" if self.ticket else "")


@dataclass(frozen=True)
class _PageLink:
    """SERVER/PAGE/ID. A subclass names its page, and adds one field for the id."""

    page: ClassVar[str]
    endings: ClassVar[str] = ""  # a pattern for what may follow the id, and leads to the same page
    server: str

    @classmethod
    def matching(cls, text: str) -> Self | None:
        match = re.fullmatch(rf"(.*)/{cls.page}/({ID_PATTERN})(?:{cls.endings})?", _bare(text))
        return cls(parse_server(match[1]), *match.groups()[1:]) if match else None

    def __str__(self) -> str:
        server, id_ = astuple(self)
        return f"{server}/{self.page}/{quote(id_)}"


class _PageWithFile(_PageLink):
    @property
    def file(self) -> str:
        return f"{self}.json"


@dataclass(frozen=True)
class WatchLink(_PageLink):
    """It leads into a room without telling its code."""

    page, endings = "watch", "/overlay"
    key: str

    @property
    def socket(self) -> str:
        return f"{lobby_socket(self.server)}/watch/{self.key}"

    @property
    def overlay(self) -> str:
        return f"{self}/overlay"


@dataclass(frozen=True)
class RaceLink(_PageWithFile):
    """The lasting link of a finished race."""

    page, endings = "race", r"\.json"
    replay: str

    @property
    def solution(self) -> str:
        return f"{self}/solution.json"


@dataclass(frozen=True)
class TableLink(_PageWithFile):
    """The lasting link of a tournament's final table."""

    page, endings = "tournament", r"\.json|(?:\.[a-z]{2})?\.csv"
    table: str


@dataclass(frozen=True)
class PlayerLink(_PageLink):
    page = "player"
    player: str


@dataclass(frozen=True)
class RatingsLink(_PageWithFile):
    """A game's leaderboard."""

    page = "ratings"
    game: str


@dataclass(frozen=True)
class ChallengeLink(_PageLink):
    """The one link of a sealed deal: a challenge, one day's deal or a recorded quick race."""

    page = "challenge"
    challenge: str


@dataclass(frozen=True)
class DailyLink(_PageLink):
    """It leads to a game's daily deal of whichever day it is opened on."""

    page = "daily"
    game: str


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

    @classmethod
    def matching(cls, text: str) -> Self | None:
        if not (match := _CLUB_PATH.fullmatch(_bare(text))):
            return None
        server, club, invite, event, season = match.groups()
        number = int(season) if season else None
        return cls(parse_server(server), club, invite, _ticket_in(text), event, number)

    def __str__(self) -> str:
        parts = {"join": self.invite, "event": self.event, "season": self.season}
        path = "".join(f"/{name}/{quote(str(value))}" for name, value in parts.items() if value)
        ticket = f"#{self.ticket}" if self.ticket else ""
        return f"{self.server}/club/{quote(self.club)}{path}{ticket}"


_AnyPageLink: TypeAlias = (
    WatchLink | RaceLink | TableLink | PlayerLink | RatingsLink | ChallengeLink | DailyLink
)
Link: TypeAlias = RoomLink | ClubLink | _AnyPageLink


def parse_link(text: str, server: str | None = None) -> Link:
    """Read any of our links, or a bare code of a room on `server`."""
    kinds: list[type[_AnyPageLink | ClubLink]] = [*get_args(_AnyPageLink), ClubLink]
    for kind in kinds:
        if link := kind.matching(text):
            return link
    return RoomLink.parse(text, server)


def _ticket_in(link: str) -> str | None:
    ticket = _TICKET.search(link.strip())
    return ticket[1] if ticket else None


def _bare(link: str) -> str:
    """Without what browsers and messengers add at the end."""
    return re.split("[?#]", link.strip())[0].rstrip("/")
