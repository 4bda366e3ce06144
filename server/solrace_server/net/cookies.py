"""A browser keeps each of its players' tokens in a cookie that its scripts cannot read.

A cookie alone signs nobody in. The page must also name the player, in `hello` or in a header,
which another site's page cannot do: its origin is refused, and the cookies are SameSite.
"""

import re

from aiohttp import web

from solrace_server.cluster.forwarding import Headers

PLAYER_HEADER = "Solrace-Player"
MOST_COOKIES = 64

_PREFIX = "solrace-"
_SECONDS = 400 * 24 * 3600  # browsers allow no more, so each visit renews them
_PLAIN = re.compile(r"[\w-]{1,128}", re.ASCII)


class Cookies:
    def __init__(self, headers: Headers) -> None:
        self._header = "; ".join(headers("Cookie"))
        # Over plain HTTP a browser would drop a Secure cookie.
        self._is_secure = any(origin.startswith("https:") for origin in headers("Origin"))
        self._changes: dict[str, str | None] = {}

    def tokens(self) -> dict[str, str]:
        """The browser's tokens, by player.

        Cookies know no ports, so a dead one may be another server's.
        """
        from werkzeug.http import parse_cookie

        ours = [
            (name.removeprefix(_PREFIX), token)
            for name, token in parse_cookie(self._header).items()
            if name.startswith(_PREFIX) and _PLAIN.fullmatch(name) and _PLAIN.fullmatch(token)
        ]
        return dict(ours[:MOST_COOKIES])

    def keep(self, player: str, token: str) -> None:
        self._changes[player] = token

    def drop(self, player: str, token: str) -> None:
        if self.tokens().get(player) == token:
            self._changes[player] = None

    def write_to(self, response: web.Response) -> None:
        for player, token in self._changes.items():
            response.set_cookie(
                _PREFIX + player,
                token or "",
                max_age=_SECONDS if token else 0,
                secure=self._is_secure or None,
                httponly=True,
                samesite="Strict",
            )
