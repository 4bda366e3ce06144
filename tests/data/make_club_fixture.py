"""Saves a club in its second season, for test_stored_data.py. Run it once a format:

.venv/bin/python -m tests.data.make_club_fixture
"""

from collections import namedtuple

from tests.data.make_site_fixture import save_fixture
from tests.support.club_life import QUICK, Club

SignedIn = namedtuple("SignedIn", "player name token")


async def two_seasons(site):
    club = await Club.of(site, "Ann", visibility="listed")
    link, _ = await club.call("POST /links", names=["Борис", "Never Came"])
    ann, boris = club.owner, SignedIn(**await club.call("POST /sign-in", ticket=link["ticket"]))
    await club.call("POST /teams", players=[boris.player], team="Red")
    first = await club.challenge({ann: 2, boris: 1}, title="Opening")
    await club.call("POST /seasons/1/end")
    await club.challenge({boris: 2, ann: 1})
    tuesdays = {"weekdays": [1], "time": "19:00", "zone": "Europe/Berlin"}
    await club.call("POST /series", kind="room", settings=QUICK, when=tuesdays)
    await club.settled()
    paths = ["", "/members", "/links", "/seasons/1", "/seasons/2", f"/events/{first['event']}"]
    return {
        "club": club.id,
        "invite": club.invite,
        "ticket": link["ticket"],
        "recovery_key": (await site.call("POST /api/me/recovery-key", ann.token))["key"],
        "answers": {path: await club.call(f"GET {path}") for path in paths},
    }


if __name__ == "__main__":
    save_fixture("club", two_seasons)
