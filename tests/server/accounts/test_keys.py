"""A code, a key or a personal link leads to no more than it was made for."""

import asyncio

import pytest

from solrace_server.accounts.codes import hashed
from solrace_server.store.contract import Item
from solrace_server.store.shelves import RECOVERY_KEYS, TOKENS
from solrace_server.store.stored import Passkey
from tests.support.club_life import Club
from tests.support.filing import rated_race
from tests.support.wire import ADMIN

pytestmark = pytest.mark.usefixtures("sealed")


@pytest.fixture
async def site(serve, clock):
    return await serve(clock, admin_token=ADMIN)


async def test_a_code_that_many_send_at_once_works_for_one(site):
    transfers = site.server.services.identities.transfers
    await transfers.issue("CODE", "ann")
    answers = await asyncio.gather(*(transfers.redeem("CODE") for _ in range(3)))
    assert [one.player for one in answers if one] == ["ann"]


async def test_a_replaced_recovery_key_is_dead_though_the_server_died_before_deleting_it(site):
    ann = await site.player("Ann")
    old, _ = [(await site.call("POST /api/me/recovery-key", ann.token))["key"] for _ in range(2)]
    left_over = Item(hashed(old.replace("-", "")), ann.player.encode())
    await site.server.services.store.put(RECOVERY_KEYS, left_over)
    assert await site.refused("POST /api/recover", key=old) == (401, "bad_recovery_key")


@pytest.mark.parametrize("since", ["moderates", "has raced"])
async def test_an_unused_ticket_does_not_lead_to_a_player_who_has_gone_on(site, since):
    code, host = await site.room("Ann", tournament={"format": "swiss"})
    await site.call(f"POST /api/rooms/{code}/set_roster", host.token, names=["Eve"])
    [row] = (await site.call(f"GET /api/rooms/{code}/tickets", host.token))["tickets"]
    eve = await (await site.connect(code)).hello(ticket=row["ticket"])
    if since == "moderates":
        await site.call(f"POST /api/admin/players/{eve.player}/appoint", ADMIN)
    else:
        await rated_race(site, eve, host)
    assert (await (await site.connect(code)).hello(ticket=row["ticket"])).player != eve.player


@pytest.mark.parametrize(
    ("since", "reason"),
    [("join", "link_cannot_sign_in"), ("appoint", "link_cannot_sign_in"), ("ban", "banned")],
)
async def test_a_clubs_link_lets_nobody_into_another_club_or_a_role_or_past_a_ban(
    site, since, reason
):
    club, other = await Club.of(site, "Ann"), await Club.of(site, "Bob")
    [link] = await club.call("POST /links", names=["Eve"])
    eve = await club.call("POST /sign-in", None, ticket=link["ticket"])
    if since == "join":
        await site.call(f"POST /api/clubs/{other.id}/members", eve["token"], invite=other.invite)
    else:
        await site.call(f"POST /api/admin/players/{eve['player']}/{since}", ADMIN, reason="Why")
    assert await club.refused("POST /sign-in", None, ticket=link["ticket"]) == reason


async def test_a_clubs_link_does_not_lead_to_a_player_with_a_passkey(site):
    club = await Club.of(site, "Ann")
    [link] = await club.call("POST /links", names=["Eve"])
    eve = await club.call("POST /sign-in", None, ticket=link["ticket"])
    passkeys = {"one": Passkey(b"id", b"key", 0, "Phone", 0)}
    await site.server.services.accounts.update(eve["player"], passkeys=passkeys)
    assert await club.refused("POST /sign-in", None, ticket=link["ticket"]) == "link_cannot_sign_in"


async def test_a_token_that_is_none_of_its_players_devices_is_dead(site):
    ann = await site.player("Ann")
    await site.server.services.store.put(TOKENS, Item(hashed("stray"), ann.player.encode()))
    assert await site.refused("GET /api/me", "stray") == (401, "bad_token")
