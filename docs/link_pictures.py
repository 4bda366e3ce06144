"""Draws the pictures that chat services show beside our links, and the home screen's icon.

.venv/bin/python -m docs.link_pictures
"""

import asyncio
import re
from pathlib import Path

from solrace_server.net.http.preview_tags import PICTURE_HEIGHT, PICTURE_WIDTH, Picture
from tests.support.browser import chromium

WEB = Path(__file__).parents[1] / "server" / "solrace_server" / "web"
SUITS = dict(re.findall(r'([HDSC]): "(M.+)"', (WEB / "table" / "card-art.js").read_text()))
FELT, RAIL, PAPER, GOLD, INK, RED = "#17694a", "#0d3b27", "#fffefb", "#ffd35c", "#1a2420", "#b3261e"


def pip(suit, x, y, size, colour=None):
    colour = colour or (RED if suit in "HD" else INK)
    place = f"translate({x} {y}) scale({size / 20})"
    return f'<path d="{SUITS[suit]}" fill="{colour}" transform="{place}"/>'


def box(x, y, width, height, colour, radius=12):
    size = f'width="{width}" height="{height}"'
    return f'<rect x="{x}" y="{y}" {size} rx="{radius}" fill="{colour}"/>'


def text(words, x, y, size, colour):
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{words}</text>'


def card(name, x, y, scale=1.0, turn=0):
    """Such as "AS", around its centre. With no name it lies face down."""
    face = box(-52, -72, 104, 144, RAIL, 11) + box(-50, -70, 100, 140, PAPER, 9)
    if name:
        rank, suit = name
        face += text(rank, -31, -41, 28, RED if suit in "HD" else INK) + pip(suit, 0, 14, 58)
    else:
        face += box(-43, -63, 86, 126, RED, 5) + text("?", 0, 25, 72, PAPER)
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{face}</g>'


def race():
    for y, length, name in ((100, 480, "9H"), (245, 720, "KS"), (390, 300, "5D")):
        yield box(150, y - 24, 900, 48, RAIL, 24)
        yield box(150, y - 24, length, 48, GOLD if name == "KS" else "#6fd39d", 24)
        yield card(name, 150 + length, y, 0.95, 8)


def tournament():
    lines = "M260 125H370V365H260M370 245H830M940 125H830V365H940"
    yield f'<path d="{lines}" fill="none" stroke="{GOLD}" stroke-width="10"/>'
    for name, x, y in (("KS", 220, 125), ("QH", 220, 365), ("JC", 980, 125), ("KD", 980, 365)):
        yield card(name, x, y, 1.2)
    yield card("AS", 600, 245, 2.3)


def challenge():
    yield card("AH", 380, 265, 2.1, -14) + card("AC", 820, 265, 2.1, 14) + card("", 600, 245, 2.6)


def result():
    for place, name, x, height in ((2, "KH", 370, 140), (1, "AS", 600, 200), (3, "QD", 830, 100)):
        yield box(x - 110, 490 - height, 220, height + 20, GOLD if place == 1 else "#cfe8da")
        yield text(place, x, 515 - height / 2, 72, RAIL) + card(name, x, 370 - height, 1.5)


def club():
    for index, name in enumerate(("JD", "QS", "KH", "QD", "AC")):
        yield f'<g transform="rotate({13 * (index - 2)} 600 900)">{card(name, 600, 215, 2)}</g>'


def drawing(scene):
    """What matters is near the middle, since some services crop a picture to a square."""
    return (
        f'<svg width="{PICTURE_WIDTH}" height="{PICTURE_HEIGHT}" text-anchor="middle" '
        f'font-family="DejaVu Sans" font-weight="bold" style="position: fixed; inset: 0">'
        f"{box(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, FELT, 0)}{''.join(scene())}"
        f"{box(0, 490, PICTURE_WIDTH, 140, RAIL, 0)}"
        f"{pip('S', 430, 560, 70, GOLD)}{text('solrace', 645, 588, 80, PAPER)}</svg>"
    )


def icon(size):
    """A phone cuts its own shape out of it, which may be the circle of 80% of its width."""
    return (
        f'<svg viewBox="0 0 100 100" width="{size}" style="position: fixed; inset: 0">'
        f"{box(0, 0, 100, 100, FELT, 0)}{pip('S', 50, 50, 56, PAPER)}</svg>"
    )


async def main():
    scenes = {scene.__name__: scene for scene in (race, tournament, challenge, result, club)}
    async with chromium() as browser:
        page = await browser.new_page(viewport={"width": PICTURE_WIDTH, "height": PICTURE_HEIGHT})
        for picture in Picture:
            await page.set_content(drawing(scenes[picture]))
            await page.screenshot(path=WEB / "pictures" / f"{picture}.png")
        for size in (192, 512):
            await page.set_viewport_size({"width": size, "height": size})
            await page.set_content(icon(size))
            await page.screenshot(path=WEB / "pictures" / f"icon-{size}.png")


if __name__ == "__main__":
    asyncio.run(main())
