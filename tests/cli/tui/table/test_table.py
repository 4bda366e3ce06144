"""Playing cards in the terminal."""

import pytest

from solrace_cli.tui.destinations import Alone
from solrace_cli.tui.table.selection import COLUMN_KEYS, STOCK
from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.notation import parse_move
from tests.support.cards import WIN, WINNABLE
from tests.support.terminal import THIEVES, entering


async def test_a_whole_game_by_keys_ends_with_auto_collect(terminal):
    async with terminal(Alone(WINNABLE)) as ann:
        await ann.shows("0/52")
        await ann.press("x")
        await ann.shows("Auto-collect can't finish yet")
        for move in map(parse_move, WIN):
            if collect_order(ann.board):
                break
            target = "enter" if move.target == "f" else COLUMN_KEYS[move.target - 1]
            await ann.press(COLUMN_KEYS[move.source - 1], target)
        await ann.shows("Auto-collect can finish the game")
        await ann.press("x")
        await ann.shows("52/52", "s play again")


async def test_targets_refusals_undo_redo_and_restart(terminal):
    async with terminal(Alone(THIEVES)) as ann:
        await ann.shows("0/104")
        await ann.press("i")
        await ann.shows("[i]", "▼f▼")
        await ann.press("k")
        await ann.shows("2♠ can't go on 3♣: Sixty Thieves builds in suit.")
        await ann.press("Д")  # Shift+L on a Russian layout
        await ann.shows("1/104")
        await ann.press("u")
        await ann.shows("0/104")
        await ann.press("y", "space", "v")
        await ann.shows("The waste, top card first: 1 card")
        await ann.press("escape", "n")
        await ann.click("Restart")
        await ann.shows("0/104")
        assert len(ann.board.stock) == 44


async def test_the_mouse_clicks_drags_and_sends(terminal):
    async with terminal(Alone(THIEVES)) as ann:
        await ann.shows("╰44─╯")
        await ann.pilot.click(offset=ann.where(STOCK))
        await ann.shows("╰43─╯")
        await ann.pilot.mouse_down(offset=ann.where(9))
        await ann.pilot.mouse_up(offset=ann.where(6))
        assert ann.board.columns[5][-2:] == ("3S", "2S")
        await ann.pilot.click(offset=ann.where(12), button=3)
        await ann.pilot.click(offset=ann.where(6))
        await ann.pilot.click(offset=ann.where("f"))
        await ann.pilot.click(offset=ann.where(6), times=2)
        await ann.shows("3/104")
        await ann.click("u undo")
        await ann.shows("2/104")


async def test_safe_cards_go_up_if_asked_and_that_is_remembered(terminal):
    for keys in (["z"], []):
        async with terminal(Alone(THIEVES)) as ann:
            await ann.shows("/104")
            await ann.press(*keys)
            await ann.shows("1/104")


async def test_a_dead_end_is_announced(terminal):
    async with terminal(Alone({**WINNABLE, "rules": {"build": "suit"}})) as ann:
        await ann.shows("0/52")
        client = ann.room.client
        while moves := client.legal_moves():
            await ann.play(moves[0])
        await ann.shows("Dead end")


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_help_is_whole_in_80_by_24(terminal, language):
    async with terminal(Alone(THIEVES), language=language) as ann:
        await ann.shows("0/104")
        await ann.press("?")
        await ann.shows(*{"en": ("Advice", "Mouse"), "ru": ("Совет", "Мышь")}[language])


async def test_ascii_and_no_color(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with terminal(Alone({"game": "klondike", "deal": "3"}), ascii=True) as ann:
        await ann.shows(".8D-")
        for key, text in (("g", "[g]"), ("?", "Advice"), ("escape", "[g]"), ("q", "Give up")):
            await ann.press(key)
            await ann.shows(text)
            assert ann.text().isascii()
        styles = [segment.style for strip in ann.strips() for segment in strip if segment.style]
        assert all(
            c is None or c.is_default for style in styles for c in (style.color, style.bgcolor)
        )


async def test_a_small_window_is_said_to_be_so(terminal, site):
    code, _ = await site.room("Bob")
    async with terminal(entering(site, code), size=(50, 12)) as ann:
        await ann.shows("80×24")
