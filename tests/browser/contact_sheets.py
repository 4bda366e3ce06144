"""Pictures of every screen, side by side, for judging by eye. It needs ImageMagick.

SHEETS=sheets .venv/bin/pytest tests/browser/contact_sheets.py -k watching
"""

import asyncio
import os
from itertools import product
from pathlib import Path

import pytest

from solrace_protocol.locales import LANGUAGES
from tests.browser.moderating import ADMIN_TOKEN
from tests.browser.walks import WALKS, show_as
from tests.support.browser import SMALL_PHONE

# A screen's light and dark pictures stand together. The phone is last, since a walk goes on there.
COLUMNS = {"desktop": 4, "tablet": 6, "phone": 8}
ROWS = 2  # of one sheet. ImageMagick refuses a very large picture
SCHEMES = ["dark", "light"]
LAYOUT = "-font DejaVu-Sans -label %t -geometry +8+8 -gravity north"


@pytest.mark.timeout(900)
@pytest.mark.usefixtures("fixed_secret_deal", "fixed_sealed_deal")
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("walk", WALKS)
async def test_take_pictures(serve, visit, walk, language):
    folder = Path(os.environ["SHEETS"])
    pictures = {size: [] for size in COLUMNS}
    site = await serve(admin_token=ADMIN_TOKEN)
    async for name, tab in walk(site, visit, {**SMALL_PHONE, "locale": language}):
        is_whole = not await tab.page.locator("dialog[open]").count()
        for size, scheme in product(COLUMNS, SCHEMES):
            await show_as(tab, size, scheme)
            path = folder / language / size / f"{walk.__name__} {name} {scheme}.jpg"
            await tab.page.screenshot(path=path, full_page=is_whole)
            pictures[size].append(path)
    for size, paths in pictures.items():
        layout = f"{LAYOUT} -tile {COLUMNS[size]}x{ROWS}".split()
        sheet = folder / f"{walk.__name__}-{language}-{size}-%d.jpg"
        montage = await asyncio.create_subprocess_exec("montage", *layout, *paths, sheet)
        assert await montage.wait() == 0
