"""A server with an operator, and walks through the screens for keeping order on it."""

from tests.browser.screens import LONG_GAME, send_an_ace_up, spread_out
from tests.support.wire import api

ADMIN_TOKEN = "correct-horse-battery-staple"
NOTICE = "The server restarts at 22:00 UTC. Races under way will go on where they stopped."


async def operate(site, method, path, **body):
    status, answer = await api(site.url, method, f"/api/admin/{path}", ADMIN_TOKEN, body or b"")
    assert status == 200, answer
    return answer


async def say(peer, text):
    """The remark, once the room has it."""
    await peer.send("chat", text=text)
    return (await peer.expect("chat", lambda chat: chat["remark"]["text"] == text))["remark"]


async def report(peer, **fields):
    await peer.send("report", **fields)
    await peer.expect("reported")


async def rated_race(site):
    """Bob beats Cat. It needs `fixed_secret_deal`."""
    code, bob, cat = await site.race(
        "Bob", "Cat", game="sixty-thieves", rated=True, boards="nobody"
    )
    await send_an_ace_up(bob)
    for peer in (bob, cat):
        await peer.send("done")
    return code, bob, cat, (await bob.expect("filed"))["replay"]


async def as_operator(site, visit, query="", **device):
    tab = await visit(f"{site.url}/admin{query}", **device)
    await tab.page.locator("[type=password]").fill(ADMIN_TOKEN)
    await tab.page.keyboard.press("Enter")
    await tab.has(".admin")
    forget_refusals(tab)
    return tab


def forget_refusals(tab):
    for status in (400, 401, 403, 404):
        tab.was_refused(status)


async def hosting(site, visit, device):
    code, bob = await site.room("Bob", deal="1")
    troll = await site.enter(code, "watch", name="Maximiliana Featherstone")
    ann = await (await visit(site.link(code), **device, reduced_motion="reduce")).enter_as("Ann")
    page = ann.page
    choices = page.locator("dialog .choices button")
    ann_id = (await bob.expect("room", lambda room: len(room["players"]) == 2))["players"][1]
    robot = await site.enter(code, name="Deep Deal", bot=True)
    await operate(site, "PATCH", "server", notice=NOTICE)
    await say(bob, "Good luck")
    await say(troll, "You are all terrible at this")
    await bob.send("lock")
    await bob.send("slow_chat", seconds=30)
    await ann.has(".quarters .warning + .stack")
    for text in ("Hello", "Hello again"):
        await page.locator(".chat input").fill(text)
        await page.keyboard.press("Enter")
    yield "slowed", await ann.has(".chat .error:not(:empty)")
    await page.locator(".remarks .who").last.click()
    yield "someone", await ann.has("dialog .choices")
    await choices.nth(1).click()
    yield "report a line", await ann.has("dialog blockquote")
    await page.keyboard.press("Escape")
    await page.locator(".remarks .who").last.click()
    await choices.first.click()
    await bob.send("mute", player=ann_id["player"])
    await ann.has(".chat :disabled")
    yield "muted", await ann.has(".remarks > button")
    await bob.send("mute", player=ann_id["player"], muted=False)
    await bob.send("hand_over", player=ann_id["player"])
    await ann.has(".players .more")
    await page.locator(".players ~ .row button").last.click()
    yield "host's tools", await ann.has("dialog .choices")
    await choices.last.click()
    yield "host's tools for someone", await ann.has("dialog .choices")
    await choices.nth(2).click()
    yield "remove", await ann.has("dialog .toggle")
    await page.keyboard.press("Escape")
    await page.locator(".hero .launch button").last.click()
    await ann.is_dealt()
    await robot.take_board()
    await operate(site, "PATCH", "server", notice="Restarting in five minutes.")
    yield "table", await ann.has(".table .lasting:not(:empty)")
    await ann.tool("chat")
    yield "chat at the table", ann
    await page.keyboard.press("Escape")
    await page.keyboard.press("p")
    await choices.first.click()
    await page.locator("dialog .primary").click()
    yield "results", await ann.has(".results .button")
    await page.locator(".results button.link").last.click()
    yield "report a race", await ann.has("dialog select")


async def administering(site, visit, device):
    deal = {key: LONG_GAME[key] for key in ("game", "deal")}
    code, bob, troll = await site.race("Борис", "Maximiliana Featherstone", **deal)
    await spread_out([bob, troll])
    await bob.send("end")
    replay = (await bob.expect("filed"))["replay"]
    await say(bob, "Good game")
    remark = await say(troll, "You are all terrible at this")
    await say(bob, "Please stop")
    await report(bob, replay=replay, player=troll.player, comment="Far too fast")
    await report(bob, player=troll.player, line_at=remark["at"], comment="Rude all evening")
    about = {"name": "Friday Night Patience", "contact": "olga@example.org", "notice": NOTICE}
    await operate(site, "PATCH", "server", **about)

    olga = await visit(site.url, **device, reduced_motion="reduce")
    page = olga.page
    yield "front", await olga.has(".about-server strong")
    await page.locator(".about-server a").first.click()
    yield "privacy", await olga.has("[href^=mailto]")
    await page.locator("[href='/admin']").click()
    yield "token", await olga.has("[type=password]")
    await page.locator("[type=password]").fill(ADMIN_TOKEN)
    await page.keyboard.press("Enter")
    yield "reports", await olga.has("article mark")
    await page.locator("[href^='/admin?race']").click()
    yield "evidence", await olga.has(".evidence")
    await page.locator("[href='/admin?players']").click()
    await page.locator("[type=search]").fill("max")
    await page.keyboard.press("Enter")
    yield "players", await olga.has(".listed a")
    await page.locator(".listed a").click()
    await page.locator(".actions .danger").click()
    await page.locator("textarea").fill("Insulting other players")
    yield "ban", olga
    await page.locator("dialog .primary").click()
    yield "banned", await olga.has(".admin .warning")
    await page.locator(".actions button").last.click()
    await page.locator("dialog .primary").click()
    yield "sign-in code", await olga.has("dialog .code")
    await page.keyboard.press("Escape")
    await operate(site, "POST", f"rooms/{code}/close", reason="Abuse in the chat")
    await operate(site, "POST", f"players/{troll.player}/rename", name="Max")
    for tab, shown in [("rooms", ".finder"), ("log", ".listed li"), ("server", "textarea")]:
        await page.locator(f"[href='/admin?{tab}']").click()
        yield tab, await olga.has(shown)
    forget_refusals(olga)
