import pytest

from solrace_protocol.locales import catalogue
from solrace_server.limits import Limits
from tests.support.filing import last_move_of_a_rated_race, rated_race, until_the_outbox_is_empty
from tests.support.stores import all_that_is_stored, declared_shelves
from tests.support.wire import ADMIN

pytestmark = pytest.mark.usefixtures("quick_filing")

DAY = 24 * 3600_000


def about(peer, action):
    return f"POST /api/admin/players/{peer.player}/{action}"


async def appointed(site, name="Mod"):
    moderator = await site.call("POST /api/players", name=name)
    await site.call(f"POST /api/admin/players/{moderator['player']}/appoint", ADMIN)
    return moderator["token"]


async def test_a_ban_reaches_every_node_with_its_whole_reason_and_runs_out(two_nodes, clock):
    one, other = two_nodes
    code, ann, troll = await one.room("Ann", "Troll")
    await troll.send("chat", text="noise")
    await ann.expect("chat")
    reason = "A long story. " * 30 + "The end."
    await other.call(about(troll, "ban"), await appointed(other), reason=reason, minutes=5)
    assert (await troll.expect("error"))["message"].endswith(f"1970-01-01 00:21 UTC: {reason}")
    assert (await ann.expect("chat_history"))["remarks"] == []
    assert (await (await one.connect(code)).refusal("hello", token=troll.token))[
        "code"
    ] == "forbidden"
    assert await one.refused("POST /api/rooms", troll.token) == (403, "banned_until")
    assert (await one.call("GET /api/me/export", troll.token))["account"]["ban"]["reason"] == reason
    clock.advance(5 * 60_000)
    await one.enter(code, token=troll.token)


async def test_a_ban_needs_a_reason_and_a_moderator_cannot_touch_another(two_nodes):
    site, _ = two_nodes
    moderator, ann = await appointed(site), await site.player("Ann")
    assert await site.refused(about(ann, "ban"), moderator, reason=" ") == (400, "reason_needed")
    await site.call(about(ann, "appoint"), ADMIN)
    assert await site.refused(about(ann, "ban"), moderator, reason="x") == (403, "not_operator")
    await site.call(about(ann, "ban"), ADMIN, reason="x")
    assert await site.refused("GET /api/admin/log", ann.token) == (403, "banned")
    await site.call(about(ann, "unban"), ADMIN)
    await site.call(about(ann, "dismiss"), ADMIN)
    assert await site.refused("GET /api/admin/log", ann.token) == (403, "not_moderator")


@pytest.mark.parametrize("token", [None, " ", "None", "admin", ADMIN])
async def test_with_no_admin_token_there_is_none(site, token):
    assert await site.refused("GET /api/admin/me", token) == (403, "not_moderator")


async def test_guesses_at_the_admin_token_run_out(serve, clock):
    site = await serve(clock, admin_token=ADMIN, limits=Limits(wrong_codes_a_minute=2))
    statuses = [(await site.refused("GET /api/admin/me", one))[0] for one in ("a", "b", ADMIN)]
    assert statuses == [403, 403, 429]


async def test_a_rename_reaches_rooms_and_old_replays_and_holds_for_a_week(two_nodes, clock):
    one, other = two_nodes
    rude, ann = await one.player("Rudeword"), await one.player("Ann")
    replay = (await rated_race(one, rude, ann))["replay"]
    code, host = await one.room("Host")
    seat = await one.enter(code, token=rude.token)
    await seat.send("chat", text="hello")
    await host.expect("chat")
    await other.call(about(rude, "rename"), ADMIN, name="Polite")
    await host.expect("room", lambda room: room["players"][-1]["name"] == "Polite")
    assert [line["name"] for line in (await host.expect("chat_history"))["remarks"]] == ["Polite"]
    assert (await one.document(f"/race/{replay}.json"))["players"][0]["name"] == "Polite"
    stored = await all_that_is_stored(one.server.services.store)
    assert stored.count(b"Rudeword") == 1  # in the moderators' log
    assert await one.refused("PATCH /api/me", rude.token, name="Rudeword") == (403, "name_fixed")
    clock.advance(7 * DAY)
    await one.call("PATCH /api/me", rude.token, name="Reformed")
    assert (await one.document(f"/race/{replay}.json"))["players"][0]["name"] == "Reformed"


async def test_a_closed_room_ends_its_race_and_lets_nobody_in(two_nodes, clock):
    one, other = two_nodes
    code, ann, _ = await one.race("Ann", "Bob", listed=True)
    await other.call(f"POST /api/admin/rooms/{code}/close", ADMIN, reason="Spam")
    assert (await ann.expect("error"))["message"].endswith("closed this room. Spam")
    clock.advance(DAY)
    back = await (await other.connect(code)).hello(token=ann.token)
    for request in ("peek", "join", "watch"):
        assert (await back.refusal(request))["reason"] == "room_closed"
    assert await one.refused(f"POST /api/rooms/{code}/start", ann.token) == (403, "room_closed")
    assert (await one.document(f"/player/{ann.player}.json"))["races"] == []
    assert one.server.rooms.listed() == []


async def test_a_report_quotes_the_line_in_its_context_and_is_resolved_once(two_nodes, clock):
    one, other = two_nodes
    code, ann, troll = await one.room("Ann", "Troll")
    for peer, text in ((ann, "hi"), (troll, "abuse"), (ann, "stop")):
        await peer.send("chat", text=text)
        await peer.drain()
        clock.advance(1)
    for comment in ("first try", "Look at this"):
        await ann.send("report", player=troll.player, line_at=clock.now() - 2, comment=comment)
        await ann.expect("reported")
    assert (await ann.refusal("report", player=troll.player, line_at=5))["reason"] == "no_such_line"
    assert (await ann.refusal("report"))["reason"] == "report_what"
    assert (await ann.refusal("report", replay="none"))["reason"] == "no_such_race"

    moderator = await appointed(other)
    [report] = (await other.call("GET /api/admin/reports", moderator))["reports"]
    assert (report["subject"], report["room"], report["comment"]) == ("line", code, "Look at this")
    lines = [(line["text"], line["reported"]) for line in report["lines"]]
    assert lines == [("hi", False), ("abuse", True), ("stop", False)]
    clock.advance(1)
    await other.call(resolve := f"POST /api/admin/reports/{report['report']}/resolve", moderator)
    assert await other.refused(resolve, moderator) == (404, "no_such_report")
    actions = (await one.call("GET /api/admin/log", moderator))["actions"]
    assert [(one["action"], one["by"] and one["by"]["name"]) for one in actions] == [
        ("resolve", "Mod"),
        ("appoint", None),
    ]


async def test_the_log_keeps_the_order_of_actions_and_comes_in_pages(serve, clock):
    site = await serve(clock, admin_token=ADMIN)
    for number in range(60):
        await site.call("PATCH /api/admin/server", ADMIN, name=str(number))
        clock.advance(1)
    first = await site.call("GET /api/admin/log", ADMIN)
    rest = await site.call(f"GET /api/admin/log?skip={first['more']}", ADMIN)
    texts = [action["text"] for action in first["actions"] + rest["actions"]]
    assert (texts, rest["more"]) == ([f"name: {number}" for number in range(59, -1, -1)], None)


async def test_the_notice_reaches_everyone_connected_and_each_newcomer(two_nodes):
    one, other = two_nodes
    _, ann = await one.room("Ann")
    await other.call("PATCH /api/admin/server", ADMIN, name="Club", notice="Back at\x1b five")
    assert (await ann.expect("server_notice"))["text"] == "Back at five"
    assert (await (await one.player("Bob")).next())["text"] == "Back at five"
    await other.call("PATCH /api/admin/server", ADMIN, notice="")
    assert (await ann.expect("server_notice"))["text"] == ""
    assert (await one.call("GET /api/server"))["name"] == "Club"


async def test_reports_and_actions_go_when_the_privacy_page_says(serve, clock):
    site = await serve(clock, admin_token=ADMIN, keep_days=30)
    ann = await site.player("Ann")
    await site.call("POST /api/reports", ann.token, player=ann.player)
    await site.call(about(ann, "unban"), ADMIN)
    kept = {row["what"]: row["minutes"] for row in (await site.call("GET /api/server"))["stored"]}
    assert kept["races"] == 30 * 24 * 60
    began = clock.now()
    for what, path in (("reports", "reports"), ("actions", "log")):
        for late, left in ((0, 1), (3600_000, 0)):
            clock.advance(began + round(kept[what] * 60_000) + late - clock.now())
            await site.server.cleanup.tidy()
            assert len((await site.call(f"GET /api/admin/{path}", ADMIN))[what]) == left


# Each shelf, and the line of the privacy page that owns up to it. None holds nothing of a person.
ON_THE_PRIVACY_PAGE = {
    "account": ["NAMES", "ACCOUNTS", "MODERATORS", "NEW_LABELS", "ROOM_LABELS"],
    "devices": ["TOKENS", "RECOVERY_KEYS"],
    "ratings": ["ratings"],
    "visits": [],
    "clubs": [
        "CLUBS_DUE",
        "HOOK_DELIVERIES",
        "LISTED_CLUBS",
        "SCHEDULE",
        "club",
        "club_events",
        "club_series",
        "club_hooks",
        "season",
        "clubs_of",
    ],
    "puzzles": ["PUZZLERS", "puzzles"],
    "races": ["RACES", "TOURNAMENTS", "race", "tournament", "player", "outbox"],
    "challenges": [
        "CHALLENGES_DUE",
        "CLOSED_CHALLENGES",
        "SEEKS",
        "challenge",
        "challenge_moves",
        "activity",
        "invitations",
        "unfinished_games",
        "offers",
    ],
    "rooms": ["USED_ROOMS", "WATCH_KEYS", "WAKE_UPS", "LISTINGS", "racing"],
    "unused_rooms": ["NEW_ROOMS"],
    "reports": ["REPORTS"],
    "actions": ["ACTIONS"],
    "codes": ["TRANSFERS", "PASSKEY_CHALLENGES"],
    None: ["SERVER", "NODE_SECRET", "CHANGE_FEED", "deal_pool"],
}


async def test_the_privacy_page_accounts_for_every_shelf(site):
    declared = declared_shelves().keys()
    assert declared == {name for names in ON_THE_PRIVACY_PAGE.values() for name in names}
    listed = [row["what"] for row in (await site.call("GET /api/server"))["stored"]]
    assert [*listed, None] == list(ON_THE_PRIVACY_PAGE)
    assert all(f"privacy.{what}" in catalogue("ru").entries for what in listed)


async def test_a_player_who_is_half_erased_spoils_no_list(serve, clock):
    site = await serve(clock, admin_token=ADMIN)
    staying, going = await site.player("Ann"), await site.player("Anna")
    for peer in (staying, going):
        await site.call(about(peer, "appoint"), ADMIN)
    await site.server.services.accounts.update(going.player, erased=True)
    for route in ("players?name=ann", "moderators"):
        assert [one["name"] for one in await site.call(f"GET /api/admin/{route}", ADMIN)] == ["Ann"]


async def test_a_ban_takes_the_seat_and_the_chat_of_someone_who_has_gone(two_nodes):
    one, other = two_nodes
    _, ann, troll = await one.room("Ann", "Troll")
    await troll.send("chat", text="noise")
    await troll.drain()
    while not (await one.call("GET /api/me/export", troll.token))["rooms"]:
        pass
    await troll.socket.close()
    await ann.expect(
        "room", lambda room: [seat["online"] for seat in room["players"]] == [True, False]
    )
    ann.unread.clear()
    await other.call(about(troll, "ban"), ADMIN, reason="Noise")
    assert (await ann.expect("chat_history"))["remarks"] == []
    await ann.expect("room", lambda room: len(room["players"]) == 1)


async def test_a_cheat_who_is_banned_in_a_race_costs_nobody_a_rating(two_nodes):
    site, _ = two_nodes
    _, cheat, _ = await last_move_of_a_rated_race(site)
    await site.call(about(cheat, "ban"), ADMIN, reason="Solver")
    while not (await site.document(f"/player/{cheat.player}.json"))["games"]:
        pass
    await until_the_outbox_is_empty(site)
    assert await site.document("/ratings/bakers-dozen.json") == []


async def test_nobody_is_the_judge_or_the_reader_of_their_own_case(two_nodes):
    site, _ = two_nodes
    ann, judge = await site.player("Ann"), await site.player("Judge")
    await site.call(about(judge, "appoint"), ADMIN)
    replay = (await rated_race(site, ann, judge))["replay"]
    assert await site.refused(f"POST /api/admin/races/{replay}/unrate", judge.token) == (
        403,
        "not_operator",
    )
    await site.call("POST /api/reports", ann.token, player=judge.player)
    assert (await site.call("GET /api/admin/reports", judge.token))["reports"] == []
    [report] = (await site.call("GET /api/admin/reports", ADMIN))["reports"]
    await site.call(f"POST /api/admin/reports/{report['report']}/resolve", ADMIN, reason="Ann told")
    assert "Ann told" not in str(await site.call("GET /api/me/export", judge.token))


async def test_a_neighbours_guesses_do_not_lock_the_staff_out(serve, clock):
    site = await serve(clock, admin_token=ADMIN, limits=Limits(wrong_codes_a_minute=2))
    moderator = await appointed(site)
    for _ in range(3):
        await site.refused("POST /api/recover", key="wrong")
    assert (await site.call("GET /api/admin/me", ADMIN))["role"] == "operator"
    for _ in range(3):
        await site.refused("GET /api/admin/me", "wrong")
    assert (await site.call("GET /api/admin/me", moderator))["role"] == "moderator"
