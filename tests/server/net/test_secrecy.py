"""Two servers differ only in cards that nobody has seen. Everyone asks both for everything.

runtime/test_secrecy.py does the same for many games, with only the requests of play. This file
fails when a request, a message or a route is added that it does not try.
"""

import base64
import itertools
import json
import random
from collections import defaultdict
from types import SimpleNamespace

import pytest
from aiohttp.web import DynamicResource

from solrace_protocol.messages.codecs import MESSAGES, REQUESTS
from solrace_protocol.rules.deals import deal
from solrace_server.net.http.documents import Documents
from solrace_server.net.http.routes import ROUTES
from tests.support.cards import permuted
from tests.support.clock import ManualClock
from tests.support.rooms import SEED
from tests.support.wire import ADMIN, api, http

FIRST_SEED = "f" * 32  # of a round that is over, whose cards are nobody's secret
UNSEEN = {("stock", n) for n in range(3, 24)} | {(c, n) for c in range(7) for n in range(c)}
SEEN = {("stock", 0), ("stock", 1)}
PLAN = {"format": "swiss", "rounds": 2, "manual": True}
TAKING_PATCHES = {"Bob", "caster", "outsider"}
PICKING_SECRETS = ["runtime.rooms", "clubs.members", "store.changes"] + [
    f"accounts.{name}" for name in ("identities", "codes", "default_names", "moderation")
]
ENDING_THE_RACE = {"end", "cancel", "void"}


def every_request(target, replay):
    """With those that give up a seat or a place last."""
    about = {"player": target}
    bare = (
        "ping peek list_rooms transfer timelines rounds review start add_bot deal_random conclude"
    )
    return {
        **{name: {} for name in f"{bare} retry ready hint end cancel void".split()},
        **dict.fromkeys(("player", "sync", "approve", "mute", "new_link"), about),
        "hello": {"name": "Again"},
        "report": {"replay": replay, **about},
        "lock": {"locked": False},
        "slow_chat": {"seconds": 0},
        "create": {"ghosts": replay},
        "rename": {"name": "Other"},
        "plan": {"settings": {"tournament": PLAN}, "players": 4},
        "follow": {"players": [target]},
        "move": {"race": 2, "seq": 2, "move": "7-1x3"},
        "chat": {"text": "Good luck"},
        "announce": {"text": "Tea is served"},
        "configure": {"settings": {}},
        "roster": {"file": base64.b64encode(b"Eve\nFay").decode()},
        "roster_preview": {"file": base64.b64encode(b"Eve\nFay").decode()},
        "roster_check": {"rows": [{"row": 1, "name": "Eve"}]},
        "set_roster": {"names": ["Eve"]},
        "correct_name": {**about, "name": "Anne"},
        "tickets": {},
        "pause": {"paused": False},
        "add_time": {"seconds": 60},
        "disqualify": {**about, "disqualified": False},
        "appoint": {**about, "appointed": False},
        **{name: {"player": "nobody"} for name in ("remove", "hand_over")},
        **{name: {} for name in ("join", "watch", "done", "withdraw", "leave")},
    }


def predictable(seed):
    rng = random.Random(seed)
    return SimpleNamespace(
        choice=rng.choice,
        randbelow=rng.randrange,
        token_bytes=rng.randbytes,
        token_hex=lambda size: rng.randbytes(size).hex(),
        token_urlsafe=lambda size: rng.randbytes(size).hex(),
    )


class Evening:
    def __init__(self, site, clock):
        self.site, self.clock, self.heard = site, clock, {}

    async def arrive(self, role, path=None, how=None, **hello):
        peer = await self.site.connect(path)
        heard, receive = self.heard.setdefault(role, []), peer.next

        async def record():
            heard.append(await receive())
            return heard[-1]

        peer.next = record
        await peer.hello(patches=role in TAKING_PATCHES, **hello or {"name": role})
        if how:
            await self.ask(peer, how)
        return peer

    async def ask(self, peer, request, **fields):
        await peer.send(request, **fields)
        if request == "ping":
            await peer.expect("pong")
        await peer.send("ping")
        while (await peer.next())["type"] != "pong":
            pass
        self.clock.advance(1000)

    async def create(self, host, **settings):
        await host.send(
            "create", settings={"game": "klondike", "deal": "random", "countdown": 0, **settings}
        )
        return (await host.expect("created"))["room"]


async def everything_heard(serve, monkeypatch, folder, boards, places):
    def dealt(game, seed):
        return permuted(deal(game, seed), places) if seed == SEED else deal(game, seed)

    seeds = iter([FIRST_SEED, SEED, SEED])
    monkeypatch.setattr("solrace_server.room.race.deal", dealt)
    monkeypatch.setattr("solrace_server.runtime.runner.fresh_seed", seeds.__next__)
    monkeypatch.setattr("solrace_server.runtime.audience.SMALLEST_PATCHED", 0)
    for module in PICKING_SECRETS:
        monkeypatch.setattr(f"solrace_server.{module}.secrets", predictable(module))
    clock = ManualClock()
    site = await serve(
        clock,
        data=folder,
        pool=0,
        metrics_token="token",
        admin_token=ADMIN,
        public_url="http://a.test",
    )
    evening = Evening(site, clock)

    lobby = await evening.arrive("lobby")
    code = await evening.create(lobby, tournament=PLAN, listed=True, **boards)
    organiser = await evening.arrive("organiser", code, "watch", token=lobby.token)
    racers = [await evening.arrive(name, code, "join") for name in ("Ann", "Bob", "Cat", "Dan")]
    fan, caster = [await evening.arrive(name, code, "watch") for name in ("fan", "caster")]
    keys = site.server.rooms._running[code].room.keys
    outsider = await evening.arrive("outsider", f"watch/{keys.watch}", "watch")
    await evening.ask(organiser, "approve", player=caster.player)
    await organiser.send("start")
    await organiser.expect("progress", race=1)
    await organiser.send("end")
    await organiser.expect("filed")
    await organiser.expect("table", lambda table: table.get("round", {}).get("round") == 2)
    everyone = [organiser, *racers, fan, caster, outsider]
    for peer in everyone:
        await evening.ask(peer, "ping")
    for heard in evening.heard.values():
        # Filing and pairing end in either order, so of the first round only the kinds are kept.
        heard[:] = [{"type": kind} for kind in sorted({message["type"] for message in heard})]
    await organiser.send("start")
    await organiser.expect("progress", race=2)
    for racer in racers:
        await evening.ask(racer, "move", race=2, seq=1, move="d")

    await api(site.url, "PATCH", "/api/admin/server", ADMIN, {"notice": "Back soon"})
    site.server.rooms._running[code]._broadcaster.clock_jumped(0)
    ann, bob, *_ = racers
    requests = every_request(ann.player, keys.replay(2))
    assert requests.keys() == REQUESTS.keys()
    await evening.ask(fan, "report", player=ann.player)
    for peer in (lobby, fan, caster, outsider, bob, organiser):
        for request, fields in requests.items():
            if peer is not organiser or request not in ENDING_THE_RACE | {"new_link"}:
                await evening.ask(peer, request, **fields)
    await evening.arrive("Ann again", code, "join", token=ann.token)
    await ann.expect("dismissed")

    alone = await evening.arrive("alone", await evening.create(lobby), "join", token=lobby.token)
    await evening.ask(alone, "start")
    await alone.send("hint")
    await alone.expect("hint")

    table = keys.final_table(1, 0)
    paths = [f"/race/{keys.replay(2)}{end}" for end in (".json", "/solution.json")]
    paths += [
        f"/race/{keys.replay(1)}.json",
        f"/player/{ann.player}.json",
        "/ratings/klondike.json",
        "/deal/klondike/1.json",
    ]
    paths += [f"/tournament/{table}.json", f"/tournament/{table}.csv", "/rooms.json", "/healthz"]
    paths += [f"/r/{code}", f"/r/{code}/qr.svg", f"/watch/{keys.watch}/overlay"]
    paths += [f"/r/{code}/event.ics", "/club/none/calendar.ics", f"/watch/{keys.watch}"]
    paths += [f"/tournament/{table}.ru.csv", "/static/main.js", "/api", "/api/openapi.json"]
    documents = Documents(site.server.services, site.server.rooms, None).routes()
    for route in documents:
        if route.path.endswith((".json", ".csv", ".svg", ".ics")):
            pattern = DynamicResource(route.path).get_info()["pattern"]
            assert any(map(pattern.fullmatch, paths)), route.path
    pages = {path: (await http(site.url, path))[::2] for path in paths}
    ids = defaultdict(lambda: "none", code=code, player=racers[3].player, replay=keys.replay(2))
    for route, token in itertools.product(ROUTES, (fan.token, bob.token, organiser.token, ADMIN)):
        name = route.path.rpartition("/")[2]
        ends_race = name in {organiser.token: ENDING_THE_RACE, ADMIN: {"close"}}.get(token, ())
        # A quick race has a deal of its own, which challenges/test_challenges.py keeps secret.
        if not ends_race and route.name not in ("delete_me", "post_quick"):
            body = b"Eve" if route.takes_file else {"name": "New", **requests.get(name, {})}
            path = route.path.format_map(ids)
            pages[route.method, path, token] = await api(site.url, route.method, path, token, body)
    assert SEED.encode() not in (await http(site.url, "/metrics", Authorization="Bearer token"))[2]

    for peer in everyone:
        if peer is not ann:
            await evening.ask(peer, "ping")
    heard = {
        role: [json.dumps(message) for message in messages if message["type"] != "pong"]
        for role, messages in evening.heard.items()
    }
    kinds = {message["type"] for messages in evening.heard.values() for message in messages}
    # A review comes only after a race, and a notice only before its deal. Teams' totals are in a
    # club's room alone, and are sums of the scores that `progress` has.
    assert MESSAGES.keys() - kinds == {"review", "notice", "teams"}
    return heard | pages


@pytest.mark.parametrize("boards", [{"boards": "everyone"}, {"boards": "casters", "delay": 5}])
async def test_unseen_cards_change_no_message_and_no_page(serve, monkeypatch, tmp_path, boards):
    original, other, visibly_other = [
        await everything_heard(serve, monkeypatch, tmp_path / str(n), boards, places)
        for n, places in enumerate([set(), UNSEEN, SEEN])
    ]
    assert other == original
    assert SEED not in str(original)
    assert FIRST_SEED in str(original)
    assert visibly_other["caster"] != original["caster"]
    assert (visibly_other["fan"] == original["fan"]) == (boards["boards"] == "casters")
