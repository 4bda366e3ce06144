"""Looking after a room: the host's tools, hiding, reporting, the server's notice and bots."""

import pytest

from solrace_cli.tui.destinations import Host, Replay
from tests.support.cards import WINNABLE
from tests.support.terminal import entering, event_room, finish, finished_race
from tests.support.wire import api

OPERATOR = "the-operators-secret"


@pytest.fixture
async def site(serve):
    return await serve(admin_token=OPERATOR)


async def reports(site):
    found = (await api(site.url, "GET", "/api/admin/reports", OPERATOR))[1]["reports"]
    return [(report["subject"], report["comment"]) for report in reversed(found)]


async def choose(screen, key, *labels):
    await screen.press(key)
    for label in labels:
        await screen.click(label)


async def test_a_host_mutes_slows_locks_and_removes_with_the_chat(terminal, site):
    async with terminal(Host({}), server=site.url) as ann:
        await ann.shows("Ann (host)")
        code = ann.room.client.room.room
        troll = await site.enter(code, name="Troll")
        await troll.send("chat", text="rubbish")
        await ann.shows("Troll: rubbish")
        await ann.press("p")
        await ann.shows("Mute Troll")
        await ann.press("enter")  # The first tool is the mildest, and not handing the room over.
        await ann.shows("Troll (muted)")
        await choose(ann, "p", "pace of the chat", "one line each in 30 s")
        await choose(ann, "p", "Lock the room")
        await ann.shows(f"{code} · locked · slow chat")
        await troll.expect("room", locked=True, slow_chat=30)
        await choose(ann, "p", "Remove Troll", "take back what they said")
        await troll.expect("dismissed")
        await ann.hides("rubbish")
        await choose(ann, "p", "Unlock the room")
        await choose(ann, "p", "pace of the chat", "full speed")
        await ann.hides("· locked")
        await ann.hides("slow chat")


async def test_a_line_that_the_room_refuses_is_not_lost(terminal, site):
    code, bob = await site.room("Bob")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("r ready")
        await bob.send("slow_chat", seconds=300)
        await ann.shows("one line each in 5 min")
        await ann.press("t", *"one", "enter", "t", *"two", "enter")
        await ann.says("You can write again in", "t brings your line back")
        await bob.send("slow_chat", seconds=0)
        await bob.send("mute", player=ann.room.client.player)
        await ann.shows("You are muted")
        await bob.send("mute", player=ann.room.client.player, muted=False)
        await ann.shows("You may chat again")
        await ann.press("t", "enter")
        await bob.expect("chat", lambda m: m["remark"]["text"] == "two")


async def test_an_organisers_room_tools_are_in_the_log(terminal, site, keep):
    code, olga, _ = await event_room(site, "Bob", format="swiss")
    keep(site, olga)
    async with terminal(entering(site, code, watch=True), name=None) as screen:
        await screen.shows("p organiser")
        await choose(screen, "p", "Lock the room")
        await screen.shows("· locked")
        await choose(screen, "p", "Unlock the room")
        await choose(screen, "p", "pace of the chat", "in 1 min")
        await screen.press("2")
        await screen.shows(
            "locked to newcomers (Olga)", "unlocked (Olga)", "one line each in 1 min (Olga)"
        )


async def test_a_hidden_persons_chat_stays_hidden_until_it_is_shown_again(terminal, site):
    code, bob, cat = await site.room("Bob", "Cat")
    await bob.send("chat", text="rubbish")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("Bob: rubbish")
        await ann.press('"', *"bob", "enter")  # where a Russian layout has @
        await ann.click("Hide their chat")
        await ann.shows("You no longer see what Bob says")
        await ann.hides("rubbish")
    async with terminal(entering(site, code)) as ann:
        await cat.send("chat", text="hello")
        await ann.shows("Cat: hello")
        assert "rubbish" not in ann.text()
        await choose(ann, "@", "Bob · hidden", "Show their chat")
        await ann.shows("Bob: rubbish")


async def test_a_name_a_line_and_a_race_are_reported(terminal, site):
    link, bob = await finished_race(site, "Bob")
    await bob.send("chat", text="rubbish")
    async with terminal(entering(site, bob.room["room"], watch=True)) as ann:
        await ann.shows("Bob: rubbish")
        for choice, comment in (("Report this name", ""), ("Report a line", "rude")):
            await ann.press("@", *"bob", "enter")
            await ann.click(choice)
            if comment:
                await ann.shows("Which line?")
                await ann.press("enter")
                await ann.enter("x" * 501)
                await ann.shows("at most 500")
            await ann.enter(comment)
            await ann.shows("The moderators have your report")
            await ann.press("escape")
    async with terminal(Replay(link), name=None) as guest:
        await guest.shows("race this deal")
        await guest.press("?", "end")
        await guest.click("Report this race")
        await guest.enter("too fast")
        await guest.shows("The moderators have your report")
    assert sorted(await reports(site)) == [("line", "rude"), ("name", ""), ("race", "too fast")]


async def test_the_servers_notice_is_shown_in_the_lobby_and_in_a_race(terminal, site):
    async def post(notice):
        await api(site.url, "PATCH", "/api/admin/server", OPERATOR, {"notice": notice})

    await post("[b]Closing at nine")
    code, bob = await site.room("Bob")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("From the server: [b]Closing at nine")
        await bob.send("start")
        await ann.shows("0/104")
        await post("Closing now")
        await ann.shows("From the server: Closing now")
        await post("")
        await ann.hides("From the server")


async def test_a_declared_bot_is_labelled_beside_its_results(terminal, site):
    code, bob = await site.room("Bob", **WINNABLE)
    robot = await site.enter(code, name="Rob", bot=True)
    async with terminal(entering(site, code, watch=True)) as fan:
        await fan.shows("Rob (bot)")
        await bob.send("start")
        await fan.shows("─ bot")
        await finish(robot, 2)
        await finish(bob, 1)
        await fan.says("Race 1 is over", "Rob (bot) 2/52")
        await fan.shows("y replay")
        await fan.press("y")
        await fan.shows("race this deal", "─ bot")


async def test_a_declared_bot_is_labelled_in_a_tournament(terminal, site):
    code, olga, bob = await event_room(site, "Bob", format="swiss", rounds=1)
    robot = await site.enter(code, name="Rob", bot=True)
    await olga.send("start")
    await finish(robot, 2)
    await finish(bob, 1)
    async with terminal(entering(site, code, watch=True)) as fan:
        await fan.says("Rob (bot) wins", "1 Rob (bot)")
        await fan.press("2")
        await fan.says("Rob (bot) 2")
