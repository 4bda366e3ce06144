"""Room codes and the links that carry them."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from solrace_protocol.errors import Code, Refusal

DEFAULT_PORT = 8052
LOCAL_SERVER = f"http://127.0.0.1:{DEFAULT_PORT}"

# No vowels, so no words; nothing that looks like another sign (0 1 5 8 B G S Z); and few that
# rhyme when read aloud (B D N P V).
CODE_ALPHABET = "CFHJKLMQRTWXY234679"
CODE_LENGTH = 6

_CODE_AS_TYPED = re.compile(rf"(?:[0-9A-Za-z][ -]*){{{CODE_LENGTH}}}")
_ROOM_PATH = re.compile(r"(.*)/(?:r|ws)/([^/]+)")
_WEB_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}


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

    @classmethod
    def parse(cls, text: str, server: str | None = None) -> "RoomLink":
        """Read a whole link, or a bare code of a room on `server`."""
        text = text.strip()
        if server and _CODE_AS_TYPED.fullmatch(text):
            return cls(parse_server(server), tidy_code(text))
        match = _ROOM_PATH.fullmatch(re.split("[?#]", text)[0].rstrip("/"))
        if not match:
            raise Refusal(Code.BAD_MESSAGE, "bad_link", text=text, length=CODE_LENGTH)
        return cls(parse_server(match[1]), tidy_code(match[2]))

    @property
    def socket(self) -> str:
        return f"{lobby_socket(self.server)}/{quote(self.code)}"

    def __str__(self) -> str:
        return f"{self.server}/r/{self.code}"
