import json
import re
from functools import partial

import pytest

from solrace_cli.files.fetching import in_thread
from solrace_protocol.errors import Refusal
from solrace_protocol.locales import catalogue
from solrace_protocol.messages.moderation import Action, Role, Subject
from tests.support.commands import run, solrace
from tests.support.processes import free_port
from tests.support.terminal import finished_race
from tests.support.wire import api

SECRET = "the-operators-own-secret"


@pytest.fixture
async def site(serve):
    return await serve(admin_token=SECRET)


@pytest.fixture
def admin(site):
    return partial(run, "admin", "--server", site.url, "--admin-token", SECRET)


async def person(site, name):
    return await (await site.connect()).hello(name=name)


def test_all_that_a_server_may_answer_has_words():
    keys = [f"you_are_{role}" for role in Role] + [f"about_{subject}" for subject in Subject]
    keys += [f"did_{action}" for action in Action]
    assert [key for key in keys if f"shell.{key}" not in catalogue("en")] == []


async def test_a_ban_is_shown_logged_and_ended(site, admin):
    troll = await person(site, "Troll")
    with pytest.raises(Refusal, match="solrace admin players NAME"):
        await admin("ban", "Troll", "a name is not an id")
    assert troll.player in await admin("players", "ROL")
    said = await admin("ban", f"{site.url}/player/{troll.player}", "спам", "--for", "2h")
    assert re.search(r"Troll #\w{4}\n  Banned until 20.*: спам", said)
    assert (await troll.expect("error"))["reason"] == "banned_until"
    [action] = json.loads(await admin("log", "--json"))["actions"]
    assert round((action["until"] - action["at"]) / 60_000) == 120

    assert "Banned for good: again" in await admin("ban", troll.player, "again")
    assert "Banned" not in await admin("unban", troll.player)
    log = await admin("log")
    assert re.findall(r"\d  (.*) · the operator", log) == ["Ban ended", "Banned", "Banned"]
    assert "Ban ended" not in await admin("log", "--skip", 1)


async def test_a_player_is_renamed_unrated_and_let_back_in(site, admin):
    ann = await person(site, "Rude")
    assert "Ann #" in await admin("rename", ann.player, "Ann")
    assert "Name at the time: Rude" in await admin("log")
    await admin("unrate", ann.player, "a solver")
    assert "(out of the ratings)" in await admin("player", ann.player)
    assert "ratings" not in await admin("rate", ann.player)
    code = (await admin("sign-in", ann.player)).splitlines()[0]
    assert (await (await site.connect()).hello(transfer=code)).player == ann.player


async def test_a_report_is_shown_in_context_and_its_text_cannot_steer_the_terminal(site, admin):
    assert await admin("reports") == "There are no open reports.\n"
    code, ann, troll = await site.room("Ann", "Troll")
    await ann.send("chat", text="hello")
    await troll.expect("chat")
    await troll.send("chat", text="go away")
    line = await ann.expect("chat", lambda m: m["remark"]["name"] == "Troll")
    comment = "rude\x1b[2J\x9b0m\u202e"
    await ann.send("report", player=troll.player, line_at=line["remark"]["at"], comment=comment)
    await ann.expect("reported")

    said = await admin("reports")
    assert re.search(r"\n {4}[\d:]{8} Ann: hello\n  > [\d:]{8} Troll: go away\n", said)
    assert f"Room: {code}" in said
    as_json = await admin("reports", "--json")
    assert (said + as_json).replace("\n", "").isprintable()
    assert await admin("resolve", said.split()[0], "warned") == "The report is closed.\n"
    assert "no open reports" in await admin("reports")


async def test_a_room_is_closed_by_its_link(site, admin):
    code, ann = await site.room("Ann")
    assert await admin("close", site.link(code.lower()), "spam") == f"Room {code} is closed.\n"
    assert "spam" in (await ann.expect("error"))["message"]


async def test_a_race_has_evidence_with_its_caution_and_can_be_unrated(site, admin, quick_filing):
    rated = {"rated": True, "deal": "random", "boards": "casters"}
    link, bob, _ = await finished_race(site, "Bob", "Cat", **rated)
    said = await admin("evidence", link)
    assert re.search(rf"\n +3 +\d+ .* {bob.player} Bob\n", said)
    assert "not a verdict" in said
    assert "не приговор" in await admin("evidence", link.replay, "--lang", "ru")
    assert await admin("unrate-race", link) == "The race is out of the ratings.\n"
    assert f"Race: {link}" in await admin("log")


async def test_the_servers_details_are_set_and_cleared(site, admin):
    await admin("set", "name", "Клуб")
    await admin("set", "notice", "Back at 9")
    assert "Notice: Back at 9" in await admin("server")
    await admin("set", "notice", "")
    _, key = await api(site.url, "GET", "/api/server/key")
    said = await run("admin", "server", f"--server={site.url}")
    assert said == f"Name: Клуб\nContact: –\nNotice: –\nKey: {key['fingerprint']}\n"


async def test_the_profiles_player_moderates_once_appointed(site, admin, tmp_path):
    own = partial(run, "admin", "--server", site.url, "--data", tmp_path)
    with pytest.raises(Refusal, match=r"no player on .*--admin-token"):
        await own("whoami")
    ann, bob = await person(site, "Ann"), await person(site, "Bob")
    profile = {"name": "Ann", "tokens": {site.url: {"Bob": bob.token, "Ann": ann.token}}}
    (tmp_path / "profile.json").write_text(json.dumps(profile))
    with pytest.raises(Refusal, match="Only a moderator"):
        await own("whoami")

    assert "(moderator)" in await admin("appoint", ann.player)
    assert await own("whoami") == f"You are a moderator of {site.url}.\n"
    assert ann.player in await own("moderators")
    for arguments, cause in [
        (["appoint", bob.player], "Only the server's operator"),
        (["whoami", "--name", "Bob"], "Only a moderator"),
        (["whoami", "--name", "Cat"], "no player called Cat"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await own(*arguments)
    await admin("dismiss", ann.player)
    assert await admin("moderators") == "There are no moderators.\n"


async def test_the_token_may_come_from_the_environment_and_is_never_printed(site):
    def whoami(token):
        return solrace("admin", "whoami", SOLRACE_SERVER=site.url, SOLRACE_ADMIN_TOKEN=token)

    assert "You are the operator" in (await in_thread(whoami, SECRET)).stdout
    refused = await in_thread(whoami, "hunter2")
    assert (refused.returncode, "hunter2" in refused.stderr) == (1, False)
    assert "does not accept that admin token" in refused.stderr


async def test_a_mistake_is_named(site, admin):
    ann = await person(site, "Ann")
    for arguments, cause in [
        (["player", "-hAb_12cd34e"], "no such player"),  # An id may look like flags.
        (["player", "--Ab_12cd34e"], "no such player"),
        (["player", "Ann Lee"], "neither an id nor a link"),
        (["player", "../me"], "neither an id nor a link"),
        (["evidence", site.link("CFH234")], "neither an id nor a link"),
        (["evidence", "nothing"], "no finished race"),
        (["ban", ann.player, " "], "Give a reason"),
        (["ban", ann.player, "bad \udcff"], "not valid Unicode"),
        (["ban", ann.player, "spam", "--for", "7"], "as in 30m"),
        (["ban", ann.player, "x" * 501], "the most is 500"),
        (["set", "name", "x" * 81], "the most is 80"),
        (["resolve", "nothing"], "no such open report"),
        (["close", "CFH234"], "room"),
        (["set", "title", "Club"], "name, contact or notice"),
        (["whoami", "--server", f"127.0.0.1:{free_port()}"], "Can't reach"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await admin(*arguments)
    with pytest.raises(Exception, match="No such option"):  # It must not become the reason.
        await admin("ban", ann.player, "--until=7d")
    assert await admin("log") == "The log is empty.\n"
