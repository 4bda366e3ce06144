"""Makes the README's picture: one real race, on a desktop and on a phone.

.venv/bin/python -m docs.screenshot
"""

import asyncio
import base64
import tempfile
from pathlib import Path

from solrace_protocol.rules.notation import parse_move
from solrace_server.app import Config, running
from tests.support.browser import DESKTOP, PHONE, Tab, chromium
from tests.support.cards import PYSOLFC
from tests.support.wire import Site

PICTURE = Path(__file__).with_name("race.png")
FRAME = """<body style="margin: 0; display: flex; gap: 20px">
<style>img {{ height: 600px; border-radius: 12px }}</style>{}"""


async def main():
    win = PYSOLFC["wins"][1]
    moves = win["moves"].split()
    with tempfile.TemporaryDirectory() as data:
        config = Config(port=0, data=Path(data))
        async with running(config) as server, Site(server) as site, chromium() as browser:
            code, host = await site.room("Mina", game=win["game"], deal=win["deal"])
            ann = await (await Tab.open(browser, site.link(code), **DESKTOP)).enter_as("Ann")
            phone = {**PHONE, "locale": "ru-RU", "device_scale_factor": 2}
            boris = await (await Tab.open(browser, site.link(code), **phone)).enter_as("Борис")
            await host.send("chat", text="Good luck!")
            await host.send("start")
            await host.take_board()
            await host.play(*moves[:40])

            images = ""
            for tab, length in ((boris, 25), (ann, 60)):
                await tab.is_dealt()
                for move in map(parse_move, moves[:length]):
                    await tab.drag(move.source, move.target)
                await tab.page.mouse.move(0, 0)
            await asyncio.sleep(5)  # for the animations and the chat's toast to pass
            for tab in (ann, boris):
                encoded = base64.b64encode(await tab.page.screenshot()).decode()
                images += f'<img src="data:image/png;base64,{encoded}">'

            frame = await browser.new_page(viewport={"width": 1272, "height": 600})
            await frame.set_content(FRAME.format(images))
            await frame.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    asyncio.run(main())
