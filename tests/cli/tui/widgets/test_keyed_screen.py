from rich.text import Text

from solrace_cli.tui.destinations import Learn


async def test_a_notice_goes_after_its_own_time_and_not_an_earlier_ones(terminal):
    async with terminal(Learn("sixty-thieves")) as ann:
        await ann.shows("Step 1")
        screen = ann.app.screen
        screen.show_notice(Text("Brief"), seconds=0)
        screen.show_notice(Text("Lasting"), seconds=600)
        await ann.shows("Lasting")
        screen.show_notice(Text("Brief"), seconds=0)
        await ann.hides("Lasting")
        await ann.hides("Brief")
