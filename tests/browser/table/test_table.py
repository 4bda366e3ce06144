"""Playing cards: by finger, by mouse and by keyboard."""

import re
import time

import pytest
from playwright.async_api import expect

from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES
from solrace_protocol.rules.legality import legal_moves
from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import parse_move
from solrace_protocol.settings import parse_settings
from tests.support.browser import DESKTOP, PHONE, SIDEWAYS
from tests.support.cards import PYSOLFC, WIN, WINNABLE

THIEVES = {"deal": "1"}  # A♠ is exposed in column 12; 2♠ in 9 can go on 3♠ in 6; 4♠ is drawn first
KEYS = " abcdefghijklm"


def marked(tab, mark):
    cards = tab.page.locator(f".card.{mark}")
    return cards.evaluate_all("cards => cards.map(card => card.dataset.card).sort()")


async def choose_in_preferences(tab, label, option=None):
    await tab.click("Menu")
    await tab.click("Preferences")
    field = tab.page.get_by_label(label)
    await (field.select_option(label=option) if option else field.check())
    await tab.click("Close")


async def test_a_whole_big_bakers_dozen_by_taps_on_a_phone(racing):
    win = PYSOLFC["wins"][1]
    ann, bob = await racing(PHONE, game=win["game"], deal=win["deal"], finish="first")
    await choose_in_preferences(ann, "A tap on a card", "Picks it up; a second tap puts it")
    for move in map(parse_move, win["moves"].split()):
        await ann.tap(move.source, move.target)
    await ann.shows("You solved it!")
    assert (await bob.expect("results"))["standings"][0]["best"] == 104
    await ann.shows("You won the race!")


async def has_focus(tab, text):
    """The focus is in sight, and a control shows it by a ring."""
    focused = tab.page.locator(":focus")
    await expect(focused).to_have_accessible_name(re.compile(f"^{text}"))
    await expect(focused).to_be_in_viewport()
    if not await tab.page.locator("h1:focus").count():
        await expect(focused).to_have_css("outline-style", "solid")


async def tab_to(tab, text, key="Tab"):
    name = "document.activeElement.closest('label, summary, button')?.textContent ?? ''"
    for _ in range(30):
        await tab.page.keyboard.press(key)
        if (await tab.page.evaluate(name)).startswith(text):
            return await has_focus(tab, text)
    pytest.fail(f"{key} never reaches {text}")


async def test_a_race_and_its_rematch_by_keyboard_alone_from_the_front_page(site, visit):
    ann = await visit(site.url)
    press, write = ann.page.keyboard.press, ann.page.keyboard.type
    await ann.shows("Choose a game")
    await tab_to(ann, "Sixty Thieves")
    for _ in range(4):
        await press("ArrowRight")
    for fold in ("Rules and time", "More options"):
        await tab_to(ann, fold)
        await press("Enter")
    await tab_to(ann, "Deal number")
    await write(WINNABLE["deal"])
    await tab_to(ann, "Race friends")
    await press("Enter")
    await has_focus(ann, "What")
    await write("Ann\n")

    await has_focus(ann, "Baker's Dozen")
    await tab_to(ann, "The host's tools")
    await press("Enter")
    await ann.has("dialog")
    bob = await site.enter(ann.page.url.rpartition("/")[2], name="Bob")
    await ann.shows("0 of 2 ready")  # the button that opened the dialog has been drawn anew
    await press("Escape")
    await has_focus(ann, "The host's tools")
    await bob.send("ready", ready=True)
    await ann.shows("1 of 2 ready")
    await has_focus(ann, "The host's tools")
    await tab_to(ann, "I'm ready", "Shift+Tab")
    await press("Enter")
    await ann.is_dealt()
    await has_focus(ann, "Baker's Dozen")
    await bob.take_board()
    await bob.send("done")

    for key in ("ArrowRight", "Enter", "ArrowLeft", "Enter"):  # walk from column 1 to a foundation
        await press(key)
    await ann.shows("1/52")
    await has_focus(ann, "Foundation")
    await press("Control+z")
    game = GAMES[WINNABLE["game"]]
    line, moves = Line(game, "off", deal(game, WINNABLE["deal"])), map(parse_move, WIN)
    while not collect_order(line.board):
        line = line.play(move := next(moves))
        await press(KEYS[move.source])
        await press("Enter" if move.target == "f" else KEYS[move.target])
    await ann.shows("Every card can go up now.")
    await press("x")

    await has_focus(ann, "You won the race!")
    await press("Tab")
    await has_focus(ann, "Rematch")
    await press("Enter")
    await has_focus(ann, "Not ready")
    await bob.send("ready", ready=True)
    await has_focus(ann, "Baker's Dozen")


async def test_tap_drag_undo_redo_and_restart(racing):
    ann, _ = await racing(**THIEVES)
    await ann.tap(12, "stock")
    await ann.drag(9, 11)
    await ann.shows("2♠ can't go on 3♣: Sixty Thieves builds in suit.")
    await ann.drag(9, 6)
    assert (await ann.pile(6))[-2:] == ["3S", "2S"]
    await ann.drag(6, "f")
    await ann.shows("2/104")
    await ann.click("Undo")
    assert (await ann.pile(6))[-1] == "2S"
    await ann.click("Redo")
    assert await ann.pile("f") == ["AS", "2S"]
    await ann.click("Menu")
    await ann.click("Restart the deal")
    await ann.click("Restart")
    await ann.shows("0/104")
    assert (len(await ann.pile("stock")), await ann.page.locator(".card").count()) == (44, 104)


async def test_a_run_is_dragged_as_one_and_a_buried_card_says_why_not(racing):
    ann, _ = await racing(rules={"groups": True}, **THIEVES)
    await ann.tap(9, "stock")
    await expect(ann.page.get_by_role("button", name="Waste: four of spades")).to_be_attached()
    await ann.drag("w", 12)
    await ann.shows("4♠ can't go on A♠")
    await ann.page.mouse.click(*await ann.point_of(6, depth=3))
    await ann.shows("not a run")
    await ann.page.mouse.move(*await ann.point_of(6, depth=2))
    await ann.page.mouse.down()
    await ann.page.mouse.move(700, 700, steps=3)
    assert await marked(ann, "dragged") == ["2S", "3S"]
    await ann.page.mouse.up()


async def test_pointing_shows_related_cards_and_picking_lights_targets(racing):
    ann, _ = await racing(**THIEVES)
    await ann.page.mouse.move(*await ann.point_of(9))
    assert (await marked(ann, "twin"), await marked(ann, "base")) == (["2S"], ["3S", "3S"])
    await ann.page.keyboard.press("i")
    assert (await marked(ann, "held"), await marked(ann, "target")) == (["2S"], ["3S"])


async def test_a_tap_that_plays_a_card_leaves_no_related_card_lit(racing):
    ann, _ = await racing(PHONE, **THIEVES)
    await ann.tap(9)
    assert (await ann.pile(9))[-1] != "2S"
    assert (await marked(ann, "twin"), await marked(ann, "base")) == ([], [])


async def test_safe_cards_go_up_and_one_undo_brings_them_down_for_good(racing):
    ann, _ = await racing(game="klondike", deal="3")  # the first draw is an ace
    await choose_in_preferences(ann, "Send safe cards up by themselves")
    await ann.shows("2/52")
    await ann.tap("stock")
    await ann.shows("3/52")
    await ann.click("Undo")
    await ann.page.reload()
    await ann.shows("2/52")
    assert len(await ann.pile("stock")) == 24


async def test_the_waste_fans_out(racing):
    ann, _ = await racing(PHONE, **THIEVES)
    await ann.tap(*["stock"] * 30)
    in_view = ann.page.locator('.card[data-place="w"]:not(.covered):not([data-card="??"])')
    await ann.click("Waste")
    await expect(in_view).to_have_count(30)
    await ann.click("Waste")
    assert await in_view.count() <= 3


async def test_a_dead_end_is_noticed_and_rivals_see_it(racing):
    settings = {**WINNABLE, "rules": {"build": "suit"}}
    ann, bob = await racing(**settings)
    game = parse_settings(settings).variant
    line = Line(game, "off", deal(game, settings["deal"]))
    while move := next(legal_moves(game, line.board), None):
        line = line.play(move)
        await ann.drag(move.source, move.target)
        await bob.play(str(move))
    await ann.shows("Dead end: no move is left.")
    await expect(ann.page.locator(".bar.stuck")).to_have_count(2)


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
async def test_the_longest_columns_fit_the_screen_with_every_index_in_view(racing, device):
    ann, _ = await racing(device, game="big-bakers-dozen")
    overflow = "document.documentElement.scrollWidth - innerWidth"
    boxes = await ann.page.evaluate(
        """async () => {
            const { layOut } = await importOwn("table/layout.js");
            const { GAMES } = await importOwn("rules/games.js");
            const { clientWidth, clientHeight } = document.querySelector(".table");
            const columns = Array(13).fill(Array(20).fill("KS"));
            const board = { columns, faceDown: Array(13).fill(0), foundations: Array(8).fill(0) };
            const game = GAMES["big-bakers-dozen"];
            const layout = layOut(game, board, clientWidth, clientHeight, false);
            const { pileLayouts, card, index } = layout;
            const { points } = pileLayouts.at(-1);
            return {
                right: clientWidth - points[19].x - card.width,
                bottom: clientHeight - points[19].y - card.height,
                index: points[1].y - points[0].y - 0.27 * index * card.width,
            };
        }"""
    )
    assert await ann.page.evaluate(overflow) == 0
    assert min(boxes.values()) >= 0, boxes


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
async def test_a_move_is_animated_unless_motion_is_reduced(racing, motion, animated):
    ann, _ = await racing({"reduced_motion": motion}, **THIEVES)
    moving = """async () => {
        await new Promise(requestAnimationFrame);
        dispatchEvent(new KeyboardEvent("keydown", { key: "L", shiftKey: true }));
        const ace = document.querySelector('.card[data-place="f"]');
        return ace.getAnimations().some((motion) => motion.transitionProperty === "translate");
    }"""
    assert await ann.page.evaluate(moving) == animated  # and the ace was placed in the same task


async def test_a_double_tap_plays_one_card_and_bare_felt_none(racing):
    ann, _ = await racing(**WINNABLE)  # A♦ lies on a 5♣ that could move too
    x, y = await ann.point_of(1)
    await ann.page.mouse.click(x, y + 400)
    assert len(await ann.pile(1)) == 4
    cdp = await ann.context.new_cdp_session(ann.page)
    start = time.time()
    for n, type_ in enumerate(["mousePressed", "mouseReleased"] * 2):  # the first one slips
        event = {"type": type_, "x": x + 9 * (n == 1), "y": y, "button": "left"}
        if n == 1:
            await cdp.send("Input.dispatchMouseEvent", {**event, "type": "mouseMoved"})
        await cdp.send("Input.dispatchMouseEvent", {**event, "timestamp": start + n / 20})
    assert (await ann.pile(1), await marked(ann, "held")) == (["6H", "JH", "5C"], [])


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["phone", "sideways"])
async def test_a_draw_of_three_shows_three(racing, device):
    ann, _ = await racing(device, game="klondike", rules={"draw": 3})
    await ann.tap("stock", "stock")
    await expect(ann.page.locator('.card[data-place="w"]:not(.covered)')).to_have_count(3)


async def test_the_menu_names_the_buttons_that_have_room_only_for_an_icon(racing):
    ann, _ = await racing(SIDEWAYS, **THIEVES)
    await ann.tap(12)
    await ann.shows("1/104")
    await ann.click("Menu")
    await ann.page.locator("dialog").get_by_role("button", name="Undo").click()
    await ann.shows("0/104")
