"""The screen of a challenge, a daily deal or a recorded quick race, open or closed."""

import asyncio
from contextlib import suppress
from functools import partial

import msgspec
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from solrace_cli.client.api import segment
from solrace_cli.files.fetching import in_thread
from solrace_cli.files.records import load
from solrace_cli.tui.challenge import deadlines
from solrace_cli.tui.challenge.calendar import choose_day
from solrace_cli.tui.challenge.overview import headline, may_play, overview, takes_attempts
from solrace_cli.tui.destinations import (
    Alone,
    Destination,
    Enter,
    FindRival,
    OpenChallenge,
    OpenClub,
    RaceGhosts,
)
from solrace_cli.tui.entry.session import ServerSession
from solrace_cli.tui.lobby.invitation import qr_page
from solrace_cli.tui.lobby.results import seed_page
from solrace_cli.tui.people.reporting import SendReport
from solrace_cli.tui.replay.playback import Playback
from solrace_cli.tui.replay.screen import ReplayScreen
from solrace_cli.tui.review.screen import ReviewScreen
from solrace_cli.tui.table.pages import help_page
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.dialogs import Choice, Page
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.saving import save_record
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.challenges import lines_to_paste
from solrace_cli.wording.times import duration, zoned_time
from solrace_protocol.errors import Refusal
from solrace_protocol.links import ChallengeLink, ClubLink, DailyLink, RaceLink, RoomLink
from solrace_protocol.messages.challenges import (
    AttemptRoom,
    ChallengeId,
    ChallengePage,
    Kind,
    NewDeadline,
    OwnStage,
)
from solrace_protocol.messages.to_client import Review
from solrace_protocol.text import printable

_POLL_SECONDS = 5.0
_SCROLL_LINES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


async def fetch_challenge(session: ServerSession, link: ChallengeLink | DailyLink) -> ChallengePage:
    if isinstance(link, DailyLink):
        today = await session.api.call("GET", f"/api/daily/{segment(link.game)}", ChallengeId)
        link = ChallengeLink(link.server, today.challenge)
    return await session.api.call(
        "GET", f"/api/challenges/{segment(link.challenge)}", ChallengePage
    )


class ChallengeScreen(KeyedScreen[Destination | None]):
    def __init__(
        self, ui: UiStyle, session: ServerSession, page: ChallengePage, report: SendReport
    ) -> None:
        super().__init__(ui)
        self._session, self._api, self._page, self._report = session, session.api, page, report
        self._path = f"/api/challenges/{segment(page.challenge)}"
        self._skips = [0]  # where each part of the table begins, up to the one on screen
        self._trouble: Refusal | None = None  # why the page may be out of date

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        with VerticalScroll(id="challenge", can_focus=False):
            yield Static(id="overview")
        yield Static(id="notice")
        yield Static(id="hints")

    def on_mount(self) -> None:
        self.run_worker(self._follow_until_closed())

    def draw(self) -> None:
        ui, page, width = self.ui, self._page, self.size.width
        self.fill("#headline", headline(ui, page, self._session, width - 2))
        self.fill("#overview", overview(ui, page, self._session, width - 3))
        self.fill("#hints", self.hints())
        trouble = Text(self.ui.explain(self._trouble) if self._trouble else "", colours.BAD)
        self.fill("#notice", self.fresh_notice() or trouble)

    async def _follow_until_closed(self) -> None:
        while not self._page.closed:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                await self._refresh()
            except Refusal as refusal:
                self._trouble = refusal
                self.draw_soon()
        if self._session.player:
            with suppress(Refusal):  # it then stays in the menu, which is no harm
                await self._mark_seen()

    async def _refresh(self) -> None:
        """The answer is dropped if the player has turned the page or changed something since."""
        before = self._page
        page = await self._fetch(self._skips)
        if self._page is before:
            self._show(page, self._skips)

    async def _fetch(self, skips: list[int]) -> ChallengePage:
        return await self._api.call("GET", self._path, ChallengePage, query={"skip": skips[-1]})

    def _show(self, page: ChallengePage, skips: list[int]) -> None:
        self._page, self._skips, self._trouble = page, skips, None
        self.draw_soon()

    async def _mark_seen(self) -> None:
        await self._api.call("POST", f"{self._path}/seen", msgspec.Raw)

    # What can be done.

    def controls(self) -> list[Control]:
        page = self._page
        controls = self._when_closed() if page.closed else self._when_open()
        if page.kind is Kind.DAILY:
            share = Control("c", "term.share", self._share)
            controls[:0] = [share] * self._has_finished
            controls.insert(1, Control("d", "term.past_days", self._choose_day))
        elif page.kind is Kind.QUICK:
            another = FindRival(self._api.server, page.settings.game)
            controls.insert(0, Control("n", "term.another_race", partial(self._go, another)))
        else:
            controls.append(Control("c", "term.copy_link", self._copy_link, not page.closed))
            controls += [Control("#", "term.qr", self._show_qr, hinted=False)] * self.ui.unicode
        if page.club:
            club = OpenClub(ClubLink(self._api.server, page.club.club))
            controls.append(Control("g", "term.to_club", partial(self._go, club)))
        if page.more is not None:
            later = partial(self._turn_to, [*self._skips, page.more])
            controls.append(Control("right", "term.next_page", later))
        if earlier := self._skips[:-1]:
            controls.append(Control("left", "term.previous_page", partial(self._turn_to, earlier)))
        return [
            *controls,
            *self.navigation(self._help),
        ]

    def _when_open(self) -> list[Control]:
        page, session, controls = self._page, self._session, []
        is_maker = page.maker is not None and page.maker.player == session.player
        if may_play(page, session):
            label = "term.resume" if self._stage is OwnStage.PLAYING else "term.play_it"
            controls.append(Control("enter", label, self._play))
        if page.kind is not Kind.CHALLENGE:
            return controls
        if is_maker and not page.club:  # a club's event is moved on the club's page
            controls.append(Control("o", "term.extend", self._extend))
            if takes_attempts(page, session):
                controls.append(Control("p", "term.close_now", self._close_now))
        elif self._stage is OwnStage.UNPLAYED and may_play(page, session):
            controls.append(Control(None, "term.decline", self._decline))
        return controls

    def _when_closed(self) -> list[Control]:
        page, controls = self._page, []
        is_maker = page.maker is not None and page.maker.player == self._session.player
        race = RaceLink(self._api.server, page.replay) if page.replay else None
        may_repeat = page.kind is Kind.CHALLENGE and not page.club
        if may_repeat and (page.again or is_maker or self._has_finished):
            label = "term.to_next_challenge" if page.again else "term.again"
            controls.append(Control("n", label, self._again))
        if race:
            controls.append(Control("y", "term.replay", partial(self._replay, race)))
        if page.own and page.own.best is not None and page.own.best < page.settings.variant.cards:
            controls.append(Control("x", "do.review", self._review))
        if page.seed:
            controls.append(Control("r", "term.practice", partial(self._practise, race)))
        if race:
            controls.append(Control("z", "term.save", partial(self._save, race)))
        if page.seed and page.commitment:
            controls.append(Control("v", "term.seed", self._show_seed, hinted=False))
        return controls

    @property
    def _stage(self) -> OwnStage | None:
        return self._page.own.stage if self._page.own else None

    @property
    def _has_finished(self) -> bool:
        return self._stage is OwnStage.FINISHED

    def press(self, key: str) -> bool:
        if lines := _SCROLL_LINES.get(key):
            self.query_one("#challenge").scroll_relative(y=lines, animate=False)
        return super().press(key)

    async def _help(self) -> None:
        await self.ask(help_page(self.ui, self._page.settings.variant, watching=False))

    def _go(self, destination: Destination) -> None:
        if self.is_active:
            self.dismiss(destination)

    def _open(self, challenge: str) -> None:
        self._go(OpenChallenge(ChallengeLink(self._api.server, challenge)))

    async def _turn_to(self, skips: list[int]) -> None:
        self._show(await self.wait_for(self._fetch(skips)), skips)
        self.query_one("#challenge").scroll_home(animate=False)

    # While it is open.

    async def _play(self) -> None:
        is_restricted = self._page.invited is not None or self._page.club is not None
        is_theirs = self._stage is OwnStage.PLAYING or is_restricted
        if await self.wait_for(self._session.as_player(stay_viewer=is_theirs)):
            attempt = await self._api.call("POST", f"{self._path}/attempt", AttemptRoom)
            self._go(Enter(RoomLink(self._api.server, attempt.room)))

    async def _decline(self) -> None:
        await self.wait_for(self._mark_seen())
        self.close()

    async def _close_now(self) -> None:
        if await self.asker.agrees(self.ui.say("term.ask_close"), "term.close_yes"):
            self._show(await self._api.call("POST", f"{self._path}/close", ChallengePage), [0])

    async def _extend(self) -> None:
        async def until(closes_at: int) -> None:
            body = NewDeadline(closes_at)
            self._show(await self._api.call("PATCH", self._path, ChallengePage, body), [0])
            said = say("term.extended", at=zoned_time(self._page.closes_at))
            self.show_notice(Text(said, colours.GOOD))

        say, now = self.ui.say, self._session.now
        start = max(self._page.closes_at, now())
        options = [
            (f"+ {duration(self.ui.words, span)}", span)
            for span in deadlines.SPANS
            if start + span * 1000 <= deadlines.latest_deadline(self._page.created_at)
        ]
        options.append((say("term.until_a_time"), deadlines.TYPED))
        span = await self.ask(Choice(say("term.ask_extend"), options))
        if span == deadlines.TYPED:
            await self.asker.until_accepted(
                f"{say('term.deadline')}: {say('term.deadline_hint')}",
                lambda typed: until(deadlines.parse_deadline(typed, now())),
            )
        elif span:
            await until(start + span * 1000)

    # Once it has closed.

    async def _again(self) -> None:
        if self._page.again:
            self._open(self._page.again)
        elif await self.agrees(self.ui.say("term.ask_again")):
            self.show_notice(Text(self.ui.say("term.loading")))
            self._open((await self._api.call("POST", f"{self._path}/again", ChallengeId)).challenge)

    async def _replay(self, race: RaceLink) -> None:
        playback = await self.wait_for(in_thread(Playback.load, race))
        replay = ReplayScreen(
            self.ui,
            playback,
            self._session.player,
            report=self._report,
            server=self._session.signed_in_api,
        )
        if self.is_active and (elsewhere := await self.ask(replay)):
            self._go(elsewhere)

    async def _save(self, race: RaceLink) -> None:
        await save_record(self, await self.wait_for(in_thread(load, race)))

    async def _review(self) -> None:
        self.show_notice(Text(self.ui.say("notice.thinking")), seconds=60)
        review = await self.wait_for(self._api.call("GET", f"{self._path}/review", Review))
        self.show_notice(Text(), seconds=0)
        if self.is_active:
            settings, server = self._page.settings, self._session.signed_in_api
            await self.ask(ReviewScreen(self.ui, settings.game, settings.rules, review, server))

    async def _practise(self, race: RaceLink | None) -> None:
        say, settings = self.ui.say, self._page.settings
        terms = {"game": settings.game, "deal": self._page.seed, "undo": settings.undo.value}
        terms |= {"rules": msgspec.to_builtins(settings.rules)}
        ways: list[tuple[str, Destination]] = [
            (say("menu.alone"), Alone({**terms, "time_limit": settings.time_limit})),
            (say("term.alone_untimed"), Alone({**terms, "untimed": True})),
        ]
        if race:
            ways.append((say("term.against_ghosts"), RaceGhosts(race)))
        if way := await self.ask(Choice(say("term.ask_practice"), ways)):
            self._go(way)

    async def _show_seed(self) -> None:
        await self.ask(seed_page(self.ui, self._page.seed or "", self._page.commitment or ""))

    # Telling others.

    @property
    def _link(self) -> str:
        return printable(str(ChallengeLink(self._session.public_server, self._page.challenge)))

    def _copy_link(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.show_notice(Text(self.ui.say("term.link_copied"), colours.GOOD))

    async def _show_qr(self) -> None:
        await self.ask(qr_page(self.ui, self._link))

    async def _share(self) -> None:
        ui, page = self.ui, self._page
        today = printable(str(DailyLink(self._session.public_server, page.settings.game)))
        link = self._link if page.closed else today
        lines = lines_to_paste(ui.words, page, link, unicode=ui.unicode)
        self.app.copy_to_clipboard(lines)
        await self.ask(Page(ui.say("term.share_title"), Text(lines), ui.say("term.lines_copied")))

    async def _choose_day(self) -> None:
        if day := await self.wait_for(choose_day(self.asker, self._api, self._page.settings.game)):
            self._open(day.challenge)
