"""The browser client's one page, at each of its addresses, with that link's preview in its head."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from aiohttp import web

from solrace_protocol.errors import Refusal
from solrace_server.net.http import site
from solrace_server.net.http.messages import ARRIVAL, file_response, server_url, words_for
from solrace_server.net.http.preview_tags import Preview, default_preview, tags
from solrace_server.net.http.previews import Asked, Previews
from solrace_server.services import Services
from solrace_server.store.contract import StoreError

ID = "{id:[A-Za-z0-9_-]{1,64}}"

# How long a page waits for its preview. A person loses nothing without one, whereas a chat service
# keeps whatever it is given first.
_BROWSER_SECONDS, _CHAT_SECONDS = 0.1, 3

_Previewer = Callable[[Asked], Awaitable[Preview | None]]


class Pages:
    def __init__(self, services: Services, previews: Previews) -> None:
        self._services, self._previews = services, previews

    def routes(self) -> list[web.RouteDef]:
        previews = self._previews
        pages: dict[str, _Previewer | None] = {
            "/r/{code:[^/]+}": previews.invitation,
            f"/watch/{ID}": previews.watch_link,
            f"/watch/{ID}/overlay": None,
            f"/race/{ID}": previews.race,
            f"/player/{ID}": None,
            f"/tournament/{ID}": previews.final_table,
            f"/challenge/{ID}": previews.challenge,
            f"/daily/{ID}": previews.daily,
            "/clubs": None,
            f"/club/{ID}": previews.club,
            f"/club/{ID}/{{tab:members|settings}}": None,
            f"/club/{ID}/{{part:join|event|season}}/{{key:[A-Za-z0-9_-]{{1,64}}}}": (
                previews.club_part
            ),
            f"/learn/{ID}": None,
            "/puzzles": None,
            f"/puzzles/{ID}": None,
            "/me": None,
            "/admin": None,
            "/privacy": None,
            "/ratings": None,
            f"/ratings/{ID}": None,
        }
        return [
            web.get("/", partial(self._page, None)),
            *(
                web.get(path + end, partial(self._page, previewer))
                for path, previewer in pages.items()
                for end in ("", "/")
            ),
        ]

    async def _page(self, previewer: _Previewer | None, request: web.Request) -> web.Response:
        server = server_url(request)
        if previewer and (preview := await self._preview(previewer, request)):
            head = tags(preview, server, request.rel_url.raw_path_qs)
        else:
            head = tags(default_preview(words_for(request)), server, None)
        response = file_response(request, await site.page_at(request.path, head))
        response.headers["Vary"] += ", Accept-Language"
        return response

    async def _preview(self, previewer: _Previewer, request: web.Request) -> Preview | None:
        """Whatever goes wrong here, the page is served, and its script says what is the matter."""
        address, now = request[ARRIVAL].limits, self._services.clock.steady()
        # Previews leave half of an address's documents for what its pages go on to ask for.
        if address.documents.left(now) <= self._services.limits.documents_a_minute / 2:
            return None
        address.documents.spend(now)
        with suppress(Refusal, StoreError, TimeoutError):
            async with asyncio.timeout(_BROWSER_SECONDS if _is_browser(request) else _CHAT_SECONDS):
                return await previewer(Asked(request.match_info, words_for(request), address))
        return None


async def page_not_found(request: web.Request) -> web.Response:
    """For a person with a broken link. The page's script says so, and leads to the sections."""
    page = await site.page_at("/not-found", "<title>solrace</title>")
    return web.Response(status=404, body=page.body, headers={"Content-Type": page.content_type})


def _is_browser(request: web.Request) -> bool:
    """Browsers send the first over HTTPS and the second over HTTP. A bot may be built on one."""
    is_opened = any(map(request.headers.get, ("Sec-Fetch-Mode", "Upgrade-Insecure-Requests")))
    return is_opened and "bot" not in request.headers.get("User-Agent", "").lower()
