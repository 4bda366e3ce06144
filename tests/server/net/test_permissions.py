"""Who may do what: one table for every route and every message.

A request counts as allowed unless it is refused for who sent it. Each is tried in a tournament of
its own, by a stranger, a player, the host, a moderator and the operator.
"""

from collections import defaultdict
from types import SimpleNamespace

import pytest
from aiohttp.web import DynamicResource

from solrace_protocol.messages.codecs import REQUESTS
from solrace_server.limits import Limits
from solrace_server.net.http.documents import Documents
from solrace_server.net.http.routes import ROUTES
from tests.support.challenges import DAY, challenge
from tests.support.wire import ADMIN, api, http

ANYONE = {"stranger", "player", "host", "moderator", "operator"}
PLAYERS = {"player", "host", "moderator"}  # the operator's token is no player's
ALL_BUT_THE_OPERATOR = PLAYERS | {"stranger"}
HOST = {"host"}
MEMBERS = {"player", "host"}  # of a private club, whose owner is the host
STAFF = {"moderator", "operator"}
OPERATOR = {"operator"}

ORDERS = """start configure add_bot deal_random remove hand_over approve end cancel mute lock
slow_chat set_roster correct_name new_link pause add_time void conclude disqualify announce appoint
retry roster roster_preview roster_check"""
CHALLENGE, CLUB = "/api/challenges/{challenge}", "/api/clubs/{club}"
ROOM, PLAYER = "/api/rooms/{code}", "/api/admin/players/{player}"


def each(who, prefix, names):
    return dict.fromkeys((prefix + name for name in names.split()), who)


WHO_MAY = {
    **each(ANYONE, "", "hello peek"),
    **each(PLAYERS, "", "ping create list_rooms rename transfer player plan report"),
    **each(PLAYERS, "", "join watch leave ready move done sync follow timelines rounds chat"),
    **each(PLAYERS, "", "hint review withdraw"),
    **each(HOST, "", f"{ORDERS} tickets"),
    **each(HOST, f"POST {ROOM}/", ORDERS),
    f"GET {ROOM}/tickets": HOST,
    f"GET {ROOM}": PLAYERS,
    **each(PLAYERS, f"GET {ROOM}/", "results filed table rounds log"),
    **each(ANYONE, "POST /api/", "players recover passkey passkey/options browser"),
    **each(ANYONE, "GET /api/", "server server/key"),
    **each(PLAYERS, "GET /api/", "me me/export me/events me/devices me/passkeys"),
    **each(PLAYERS, "POST /api/", "rooms reports me/recovery-key me/passkeys me/passkeys/options"),
    **each(
        PLAYERS, "DELETE /api/", "me me/devices/{device} me/passkeys/{passkey} me/hidden/{player}"
    ),
    **each(ANYONE, "GET /api/", "daily/{game}"),
    **each(ALL_BUT_THE_OPERATOR, "GET /api/", "home challenges/{challenge} daily/{game}/calendar"),
    **each(PLAYERS, "POST /api/", "challenges quick"),
    **each(PLAYERS, f"POST {CHALLENGE}/", "attempt again seen"),
    **each(PLAYERS, "GET /api/", "me/rivals challenges/{challenge}/review"),
    f"POST {CHALLENGE}/close": HOST,  # who is its maker here
    f"PATCH {CHALLENGE}": HOST,
    **each(PLAYERS, "POST /api/", "coach/outlook puzzles/next puzzles/{puzzle}/answer"),
    "GET /api/schedule": ANYONE,
    "GET /api/clubs": ALL_BUT_THE_OPERATOR,
    "POST /api/clubs": PLAYERS,
    f"POST {CLUB}/sign-in": ANYONE,
    f"GET {CLUB}": MEMBERS,
    **each(MEMBERS, f"GET {CLUB}/", "members events events/{event} table"),
    **each(MEMBERS, f"GET {CLUB}/", "seasons/{season} seasons/{season}/csv"),
    **each(MEMBERS, f"POST {CLUB}/", "door members"),  # with no invitation
    **dict.fromkeys((f"PATCH {CLUB}", f"DELETE {CLUB}", f"PUT {CLUB}/seasons/{{season}}"), HOST),
    **each(HOST, f"GET {CLUB}/", "links webhooks"),
    **each(HOST, f"POST {CLUB}/", "invite teams roster_preview roster_check links events series"),
    **each(HOST, f"POST {CLUB}/", "members/{player}/link seasons/{season}/end"),
    **each(HOST, f"POST {CLUB}/", "webhooks webhooks/{hook}/test webhooks/{hook}/on"),
    **each(HOST, f"PATCH {CLUB}/", "members/{player} events/{event} series/{series}"),
    **each(HOST, f"DELETE {CLUB}/", "members/{player} series/{series} webhooks/{hook}"),
    "POST /api/admin/clubs/{club}/unlist": STAFF,
    "PATCH /api/me": PLAYERS,
    "PUT /api/me/hidden/{player}": PLAYERS,
    **each(STAFF, "GET /api/admin/", "me reports log moderators players players/{player}"),
    **each(STAFF, f"POST {PLAYER}/", "ban unban rename unrate rate"),
    **each(STAFF, "POST /api/admin/", "reports/{report}/resolve rooms/{code}/close"),
    "POST /api/admin/races/{replay}/unrate": STAFF,
    "GET /api/admin/races/{replay}/evidence": STAFF,
    **each(OPERATOR, f"POST {PLAYER}/", "sign-in appoint dismiss"),
    "PATCH /api/admin/server": OPERATOR,
}
# Every other document is anyone's. /metrics has a token of its own, which is none of theirs.
DOCUMENTS = """/ /static/{name} /rooms.json /healthz /me /admin /privacy /challenge/{id} /daily/{id}
/ratings /ratings/{id}
/ratings/{id}.json /r/{code} /r/{code}/qr.svg /watch/{id} /watch/{id}/overlay /race/{id}
/race/{id}.json /race/{id}/solution.json /deal/{id}/{seed}.json /player/{id} /player/{id}.json
/tournament/{id} /tournament/{id}.json /tournament/{id}.csv /tournament/{id}.{language}.csv
/r/{code}/event.ics /clubs /club/{id} /club/{id}/{tab} /club/{id}/{part}/{key}
/club/{id}/calendar.ics /learn/{id} /puzzles /puzzles/{id} /service-worker.js"""

FOR_WHO_SENT_IT = {
    "hello_first",
    "no_token",
    "bad_token",
    "not_host",
    "not_maker",
    "members_only",
    "not_club_organiser",
    "not_moderator",
    "not_operator",
}


def fields(target):
    """Enough for any request, so that none is turned down for its shape."""
    return {
        "player": target,
        "players": [],
        "name": "New",
        "names": [],
        "text": "Hi",
        "reason": "Why",
        "seconds": 5,
        "game": "bakers-dozen",
        "race": 1,
        "seq": 1,
        "move": "d",
        "seed": "none",
        "moves": [],
        "key": "none",
        "credential": {},
        "settings": {"tournament": {"format": "swiss"}},
        "file": "RXZl",
        "rows": [],
        "kind": "room",
        "when": {"weekdays": [0], "time": "19:00", "zone": "UTC"},
        "role": "organiser",
        "team": None,
        "paused": True,
        "url": "ftp://no-hook.test",
    }


async def cast(site):
    code, host, player, target = await site.room(
        "Ann", "Bob", "Cat", tournament={"format": "swiss"}
    )
    moderator = await site.enter(code, name="Mod")
    await site.call(f"POST /api/admin/players/{moderator.player}/appoint", ADMIN)
    tokens = {"stranger": None, "player": player.token, "moderator": moderator.token}
    return code, target, tokens | {"host": host.token, "operator": ADMIN}


async def club_of(site, owner, *members):
    made = await site.call("POST /api/clubs", owner, name="Thieves")
    for token in members:
        await site.call(f"POST /api/clubs/{made['club']}/members", token, invite=made["invite"])
    return made["club"]


async def reason_on_the_socket(site, code, token, request, body):
    peer = await site.connect(None if request in ("create", "list_rooms", "transfer") else code)
    if token and request != "hello":
        await peer.send("hello", token=token)
        if (await peer.next())["type"] == "welcome":
            await peer.send("join")
            await peer.send("ping")
            while (await peer.next())["type"] != "pong":
                pass
    await peer.send(request, **body)
    await peer.send("hello", name="Marker")  # it is answered whoever sends it, and in its turn
    reasons = set()
    while (message := await peer.next())["type"] != "welcome":
        if message.get("reason") == "hello_twice":
            break
        reasons.add(message.get("reason"))
    await peer.socket.close()
    return reasons


async def reason_by_the_api(site, code, token, request, body):
    method, path = request.split()
    path = path.format_map(
        defaultdict(
            lambda: "none",
            code=code,
            season=1,
            **{name: body[name] for name in ("player", "challenge", "club")},
        )
    )
    _, answer = await api(site.url, method, path, token, body if method != "GET" else b"")
    return {answer.get("reason")} if "message" in answer else set()


def test_the_table_has_every_route_and_message():
    assert WHO_MAY.keys() == {f"{route.method} {route.path}" for route in ROUTES} | REQUESTS.keys()


@pytest.mark.usefixtures("sealed")
@pytest.mark.parametrize("ask", [reason_on_the_socket, reason_by_the_api])
async def test_each_is_allowed_to_those_in_the_table_and_to_nobody_else(serve, ask):
    site = await serve(admin_token=ADMIN, limits=Limits().lifted())
    requests = [name for name in WHO_MAY if (" " in name) == (ask is reason_by_the_api)]
    allowed = {request: set() for request in requests}
    for request in requests:
        code, target, tokens = await cast(site)
        body = fields(target.player) | ({"players": 4} if request == "plan" else {})
        body["closes_at"] = site.server.services.clock.now() + DAY
        body["challenge"] = (
            await challenge(site, SimpleNamespace(token=tokens["host"]), deal="random")
            if "{challenge}" in request
            else ""
        )
        is_of_a_club, members = "{club}" in request, (tokens["player"], target.token)
        body["club"] = await club_of(site, tokens["host"], *members) if is_of_a_club else None
        if request == "hello":
            del body["player"]
        for role, token in tokens.items():
            reasons = await ask(site, code, token, request, body)
            assert "bad_field" not in reasons, request
            if reasons.isdisjoint(FOR_WHO_SENT_IT):
                allowed[request].add(role)
    assert allowed == {request: WHO_MAY[request] for request in requests}


async def test_the_documents_are_known_and_the_metrics_are_none_of_theirs(serve):
    site = await serve(admin_token=ADMIN, metrics_token="metrics")
    routes = Documents(site.server.services, site.server.rooms, None).routes()
    paths = {DynamicResource(route.path).canonical.rstrip("/") or "/" for route in routes}
    assert paths == {*DOCUMENTS.split(), "/metrics"}
    for token in (await cast(site))[2].values():
        assert (await http(site.url, "/metrics", Authorization=f"Bearer {token}"))[0] == 403
