"""Every walk through the client, and a way to see one stop at another size or in other colours."""

from tests.browser import moderating, screens, situations
from tests.browser.challenge import walks as challenges
from tests.browser.club import walks as clubs
from tests.browser.coach import walks as coach

# With each walk, an address of each route that it answers for.
WALKS = {
    screens.playing: ["/r/CODE"],
    screens.watching: ["/watch/KEY", "/watch/KEY/overlay", "/race/ID", "/race/file"],
    screens.rating: ["/player/ID", "/ratings"],
    screens.practising: [],
    screens.organising: ["/tournament/new"],
    screens.competing: ["/tournament/ID"],
    screens.keeping_an_account: ["/me"],
    screens.finding_nothing: [],
    situations.swiss: [],
    situations.knockout: [],
    challenges.challenging: ["/challenge/ID"],
    challenges.playing_the_daily_deal: ["/daily/GAME"],
    challenges.racing_quickly: [],
    clubs.running_a_club: ["/club/ID"],
    coach.being_coached: ["/learn/GAME", "/puzzles"],
    moderating.hosting: [],
    moderating.administering: ["/admin", "/privacy"],
}

SIZES = {"phone": (360, 640), "sideways": (740, 360), "tablet": (820, 1180), "desktop": (1440, 900)}


async def show_as(tab, size, scheme):
    """The page follows both without a reload, and has done so two frames later."""
    width, height = SIZES[size]
    await tab.page.set_viewport_size({"width": width, "height": height})
    await tab.page.emulate_media(color_scheme=scheme)
    await tab.page.evaluate(
        "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
    )
