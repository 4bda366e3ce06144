import pytest

from solrace_cli.tui.destinations import Menu
from solrace_cli.tui.menu.entries import LINES
from tests.support.wire import eventually


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_each_way_to_play_stands_whole_beside_its_line(terminal, site, language):
    async with terminal(Menu(), language=language, server=site.url) as ann:
        say = ann.app.ui.say
        await ann.shows(say("term.daily_deal"), say("menu.quit"))
        rows = [" ".join(row.strip("│").split()) for row in ann.text().splitlines()]
        assert {f"{say(label)} {say(line)}" for label, line in LINES.items()} <= set(rows)
        # A light terminal's own background shows nowhere.
        assert not any(part.style.bgcolor.is_default for row in ann.strips() for part in row)


async def test_an_entry_that_needs_a_server_asks_for_one_once(terminal, site):
    async with terminal(Menu()) as ann:
        await ann.shows("once you play on a server")
        await ann.click("Schedule")
        await ann.says("needs a server that stays up")
        await ann.enter("ftp://q")
        await ann.says("not a server's address")
        await ann.enter(site.url)
        await ann.shows("No listed event")
        await ann.press("q")
        await ann.shows("Today's deal")
        await ann.press("up", "enter")  # The cursor was still on the schedule.
        await ann.shows("Found a club")


async def test_q_leaves_each_window_and_then_the_menu(terminal):
    async with terminal(Menu()) as ann:
        await ann.click("Learn to play")
        await ann.shows("Esc goes back")
        await ann.press("й")  # q, on a Russian layout
        await ann.shows("q quit")
        await ann.press("?")
        await ann.shows("On every screen")
        await ann.press("q")
        await ann.shows("q quit")
        await ann.press("q")
        await eventually(lambda: ann.app.return_code == 0)
