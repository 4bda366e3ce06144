from contextlib import asynccontextmanager

import pytest
from textual.css.stylesheet import Stylesheet

from solrace_cli.files.profile import Player, Profile
from solrace_cli.tui.app import Solrace
from solrace_cli.tui.destinations import Invocation
from solrace_protocol.rules.deals import deal
from solrace_server.workers.worker import Worker
from tests.support.cards import WINNABLE
from tests.support.terminal import Terminal
from tests.support.wire import eventually

_PARSED_STYLES = {}


@pytest.fixture
def quick_textual(monkeypatch):
    """Takes out Textual's waits, and the work that it would repeat for each application."""
    parse_rules = Stylesheet._parse_rules

    def parse_once(sheet, css, **how):
        key = (css, *how.values(), *sheet._variables.items())
        if key not in _PARSED_STYLES:
            _PARSED_STYLES[key] = parse_rules(sheet, css, **how)
        return _PARSED_STYLES[key]

    async def no_wait(*_):
        pass

    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_once)
    monkeypatch.setattr("textual.app.wait_for_idle", no_wait)
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "none")


@pytest.fixture
def few_workers(monkeypatch):
    """A worker's process takes a second to start, so only the solver's long searches get one."""
    in_worker = Worker.run

    async def run(worker, function, *arguments):
        if function.__module__.startswith("solrace_server.solver"):
            return await in_worker(worker, function, *arguments)
        return function(*arguments)

    monkeypatch.setattr(Worker, "run", run)


@pytest.fixture
def terminal(tmp_path, monkeypatch, quick_textual, few_workers):
    monkeypatch.setattr("solrace_cli.embedded.server.EMBEDDED_POOL", 0)
    monkeypatch.setattr("solrace_cli.tui.coach.offer.TAUGHT_GAMES", ())  # nobody is a newcomer

    @asynccontextmanager
    async def open_terminal(destination, size=(80, 24), **invocation):
        app = Solrace(Invocation(destination, tmp_path / "client", **{"name": "Ann", **invocation}))
        async with app.run_test(size=size):
            yield Terminal(app)
        # Releasing the profile is the application's last act, after its server has stopped.
        await eventually(lambda: app._profile._claim is None)

    return open_terminal


@pytest.fixture
def profile(tmp_path):
    """The one that every terminal of the test shares."""
    return Profile(tmp_path / "client")


@pytest.fixture
def keep(profile):
    """Makes a peer the terminal's usual player."""

    def remember(site, peer):
        player = Player(peer.player, peer.token, peer.welcome["name"])
        profile.remember(site.url, player, usual=True)

    return remember


@pytest.fixture
def rated(monkeypatch):
    """A rated room's settings. Its secret deals have the cards of the winnable one."""
    monkeypatch.setattr(
        "solrace_server.room.race.deal", lambda game, _: deal(game, WINNABLE["deal"])
    )
    return {**WINNABLE, "deal": "random", "rated": True, "boards": "nobody", "countdown": 0}
