"""Walks through the client that stop at each screen, in any language and on any device."""

import asyncio

from tests.support.cards import PYSOLFC

LONG_GAME = PYSOLFC["wins"][1]
NAMES = ["Mina", "Борис", "Maximiliana Featherstone", "Chen", "Ольга", "Tunde", "Ira", "Jo"]


def field_of(size):
    return [*NAMES, *(f"Player {number}" for number in range(9, size + 1))][:size]


async def board_of(peer):
    await peer.send("sync")
    return await peer.expect("board", player=peer.player)


async def send_an_ace_up(peer):
    """From the stock, so it needs no knowledge of the deal. `fixed_secret_deal` has one there."""
    while (await peer.play("d"))[0]["revealed"][0][0] != "A":
        pass
    await peer.play("w-f")


async def spread_out(peers):
    """Everyone plays a part of one winning line, and no two neighbours the same part."""
    moves = LONG_GAME["moves"].split()
    for stretch in range(3):
        lengths = [4 + (11 * n + 20 * stretch * (n % 3)) % 29 for n in range(len(peers))]
        plays = (p.play(*moves[p.seq :][:length]) for p, length in zip(peers, lengths, strict=True))
        await asyncio.gather(*plays)


async def playing(site, visit, device):
    code, bob = await site.room("Bob", listed=True, deal="1", countdown=600)
    ann = await visit(site.url, **device, reduced_motion="reduce")
    page = ann.page

    for fold in (0, 1):
        await page.locator("summary").nth(fold).click()
    yield "front", await ann.has(".listed .row a")
    await page.goto(site.link(code))
    yield "name", await ann.has(".message-page input")
    await ann.enter_as("Ann")
    await bob.send("chat", text="Good luck")
    yield "lobby", await ann.has(".remarks p")
    await page.locator(".masthead button").last.click()
    yield "preferences", await ann.has("dialog")
    await bob.send("start")
    yield "countdown", await ann.has(".count")
    await bob.send("cancel")
    await bob.send("configure", settings={"deal": "1", "countdown": 0})
    await bob.send("start")
    await ann.is_dealt()
    await ann.tap("stock", 12, 1)
    yield "table", await ann.has(".toast:not(:empty)")
    for key, name in [("?", "how to play"), ("o", "question"), ("t", "chat")]:
        await page.keyboard.press(key)
        yield name, ann
        await page.keyboard.press("Escape")
    await page.locator("[data-id=menu]").click()
    yield "menu", await ann.has("dialog")
    await bob.send("end")
    await bob.send("leave")
    yield "results", await ann.has(".chart")
    await page.locator(".quarters section:nth-child(3) button").nth(1).click()
    await page.locator("dialog summary").click()
    yield "settings", ann
    await page.goto(site.link("CCCCCC"))
    yield "no such room", await ann.has(".message-page [role=alert]")


async def watching(site, visit, device, size=8):
    deal = {key: LONG_GAME[key] for key in ("game", "deal")}
    _, *peers = await site.race(*field_of(size), listed=True, **deal)
    await spread_out(peers)
    fan = await visit(site.url, **device, reduced_motion="reduce")
    page = fan.page
    yield "live races", await fan.has(".live a")
    await page.locator(".live a").last.click()
    await fan.has(".board .view > *")
    await peers[-1].send("done")
    await peers[0].send("chat", text="Good luck")
    yield "wall", await fan.has(".ticker .done")
    await fan.tool("leader")
    yield "one board", await fan.has(".opened .card")
    await fan.tool("sideBySide")
    yield "two boards", await fan.has(".opened + .opened .card")
    await page.keyboard.press("c")
    yield "scores", await fan.has(".scores")
    await page.goto(f"{page.url}/overlay")
    yield "overlay", await fan.has(".bar")

    await peers[0].send("end")
    replay = (await peers[0].expect("filed"))["replay"]
    await page.goto(f"{site.url}/race/{replay}")
    await fan.has(".board")
    await page.keyboard.press("End")
    yield "replay", fan
    await page.locator(".hud .primary").click()
    yield "race this deal", await fan.has("dialog")
    await page.keyboard.press("Escape")
    await fan.tool("menu")
    await page.locator(".choices button").nth(1).click()
    yield "sharing", await fan.has("dialog [download]")
    await page.goto(f"{site.url}/race/file")
    await page.locator("[type=file]").set_input_files(__file__)
    yield "not a saved race", await fan.has(".error:not(:empty)")


async def rating(site, visit, device):
    game = {"game": "sixty-thieves", "rated": True, "boards": "casters", "delay": 30}
    code, bob = await site.room("Bob", **game)
    ann = await (await visit(site.link(code), **device, reduced_motion="reduce")).enter_as("Ann")
    page = ann.page
    await page.locator("summary").click()
    yield "watch links", ann
    await bob.send("start")
    await ann.is_dealt()
    fan = await (await visit(site.link(code) + "?watch", **device)).enter_as("Fan")
    yield "closed boards", await fan.has(".scores .bar")
    await ann.page.keyboard.press("o")
    await page.locator("dialog .primary").click()
    await bob.take_board()
    await send_an_ace_up(bob)
    await bob.send("done")
    yield "rated results", await ann.has(".results .button")
    await page.goto(f"{site.url}/player/me")
    yield "player", await ann.has(".standings")
    await page.locator(".hero button").click()
    yield "rename", await ann.has("dialog")
    await page.keyboard.press("Escape")
    await page.locator(".standings a").first.click()
    yield "ratings", await ann.has(".tabs")


async def keeping_an_account(site, visit, device):
    code, _ = await site.room("Bob", tournament={"format": "swiss", "title": "Friday Night"})
    ann = await visit(f"{site.url}/me", **device, reduced_motion="reduce")
    page = ann.page
    yield "sign in", await ann.has(".message-page input")
    await page.goto(site.link(code))
    await ann.enter_as(NAMES[2])
    yield "recovery offer", await ann.has(".recovery-offer:not([hidden])")
    await page.goto(site.url)
    await page.locator(".own-player .link").nth(1).click()
    yield "switch", await ann.has("dialog")
    await page.goto(f"{site.url}/me")
    yield "account", await ann.has("#recovery")
    await page.locator("#recovery .primary").click()
    yield "recovery key", await ann.has(".recovery-key")
    await page.keyboard.press("Escape")
    await page.locator(".danger").click()
    yield "erase", await ann.has("dialog [type=checkbox]")
    await ann.context.clear_cookies()
    await page.goto(site.url)
    yield "signed out", await ann.has(".message-page h2")


async def play_round(host, peers):
    """Every peer at a table scores something, and the host ends the round."""
    await host.send("start")
    race = (await host.expect("room", phase="racing"))["race"]
    await host.expect("progress", race=race)
    racers = []
    for peer in peers:
        boards = [message for message in await peer.drain() if message["type"] == "board"]
        if boards:
            peer.race, peer.seq = race, 0
            racers.append(peer)
    await spread_out(racers[race % 2 :] + racers[: race % 2])
    await host.drain()


async def organising(site, visit, device, size=6):
    ann = await visit(f"{site.url}/tournament/new", **device, reduced_motion="reduce")
    page = ann.page
    await page.locator(".plan input").first.fill("Friday Night Patience")
    yield "plan", await ann.has(".outlook .advice")
    await page.locator(".plan [type=number]").first.fill("9")
    await page.locator(".plan .link").last.click()
    yield "impossible plan", await ann.has(".outlook .warning")
    await page.locator(".plan [type=number]").first.fill("")
    await page.locator(".outlook button").click()
    await ann.enter_as("Ann")
    yield "sign-up", await ann.has(".tools button")
    await page.locator(".tools button").nth(1).click()
    rows = [f"{number};{name}" for number, name in enumerate(field_of(size), 1)]
    await page.locator("textarea").fill("\n".join(["Our club", "", "No;Name", *rows]))
    yield "roster", await ann.has(".roster")
    await page.locator("dialog .primary").click()
    yield "links", await ann.has("dialog .ticket")
    link = await page.locator("dialog .ticket small").first.inner_text()
    await page.keyboard.press("Escape")
    mina = await visit(link, **device)
    yield "personal link", await mina.has(".message-page")
    await mina.page.locator(".message-page .primary").click()
    yield "entered", await mina.has(".own p")
    yield "roster's seats", ann


async def competing(site, visit, device, size=6, format="swiss"):
    deal = {key: LONG_GAME[key] for key in ("game", "deal")}
    plan = {"format": format, "title": "Friday Night Patience", "break": 300}
    code, host, *peers = await site.room(*field_of(size - 1), tournament=plan, **deal)
    ann = await (await visit(site.link(code), **device, reduced_motion="reduce")).enter_as("Ann")
    page = ann.page
    projector = await visit(site.link(code) + "?projector", **device, reduced_motion="reduce")
    yield "projector before", await projector.has(".names li")
    await play_round(host, peers)
    await host.send("end")
    await host.send("announce", text="Tea is served in the next room.")
    yield "break", await ann.has(".own p + p")
    await play_round(host, peers)
    yield "projector", await projector.has(".now, .bracket .ahead")
    if format != "knockout":
        yield "head to head", await ann.has(".bar.me")
        await host.send("pause")
        yield "pause", await ann.has(".under-cover")
    await host.send("end")
    for number in (1, 2, 3, 0):
        await page.locator(".sheets .tabs button").nth(number).click()
        await page.locator(".sheets").evaluate("sheets => sheets.scrollIntoView()")
        yield f"sheet {number}", ann
    await host.send("conclude")
    await page.goto(site.url + await page.locator(".next-up a.primary").get_attribute("href"))
    yield "final table", await ann.has(".sheet *")


async def practising(site, visit, device):
    ann = await visit(site.url, **device, reduced_motion="reduce")
    page = ann.page
    await page.locator("summary").first.click()
    await page.locator("details .toggle").click()
    await page.locator(".ways .solo").first.click()
    await ann.is_dealt()
    yield "untimed table", ann
    await ann.tool("pause")
    yield "paused", await ann.has(".under-cover")
    maker, invited = await site.player(NAMES[2]), [await ann.player()]
    closes_at = maker.welcome["now"] + 3_600_000
    wanted = {"closes_at": closes_at, "invited": invited, "settings": {"deal": "random"}}
    await site.call("POST /api/challenges", maker.token, **wanted)
    await page.locator(".table-message button").last.click()
    await ann.has("[data-section=waiting]")
    await ann.in_view(page.locator(".launch .primary"))
    yield "front with an agenda", ann
    await page.locator("[data-section=games] a").click()
    await page.locator(".table-message .primary").click()
    await ann.tool("done")
    await page.locator("dialog .primary").click()
    yield "practice results", await ann.has(".results .button")
    replay = await page.locator(".results a.button").get_attribute("href")
    await page.goto(f"{site.url}/player/me")
    yield "practice on a player's page", await ann.has(".standings")
    await page.goto(site.url + replay)
    yield "replay of practice", await ann.has(".board")


async def finding_nothing(site, visit, device):
    """A server on which nobody has played, links that lead nowhere, and a server in trouble."""
    ann = await visit(f"{site.url}/ratings", **device, reduced_motion="reduce")
    page = ann.page
    yield "no ratings", await ann.has(".panel .primary")
    await page.locator(".sections [href='/clubs']").click()
    yield "no clubs", await ann.has(".club")
    for kind in ("race", "watch", "page"):
        await page.goto(f"{site.url}/{kind}/nothing")
        yield f"no such {kind}", await ann.has(".message-page [role=alert]")

    asked = asyncio.Queue()
    await page.route("**/ratings/*.json", lambda route: asked.put_nowait(route))
    await page.locator(".sections [href='/ratings']").click()
    yield "slow server", await ann.has("#app[aria-busy]")
    await (await asked.get()).fulfill(status=503)
    yield "server in trouble", await ann.has("#app:not([aria-busy]) .message-page")
    for status in (404, 503):
        ann.was_refused(status)
