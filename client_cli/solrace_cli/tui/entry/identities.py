"""Which of the profile's players this terminal is, on each server."""

from collections.abc import Awaitable, Callable
from functools import partial

from solrace_cli.client import Client
from solrace_cli.client.api import Api
from solrace_cli.files.profile import Player, Profile
from solrace_cli.tui.destinations import TargetServer
from solrace_cli.tui.entry.signing_in import SignIn, Way
from solrace_cli.tui.widgets.asking import Asker
from solrace_protocol.errors import Code, Refusal


class Identities:
    def __init__(self, asker: Asker, profile: Profile, flagged: str | None) -> None:
        """`flagged` is the value of --name."""
        self._asker, self._profile, self._flagged = asker, profile, flagged
        self._own_name = flagged  # --name, or a name typed because the usual player is in use
        self._in_use: dict[str, str] = {}  # by server, a player's id

    def sign_in(self, target: TargetServer) -> SignIn:
        return SignIn(self._asker, self._profile, target)

    def kept(self, target: TargetServer) -> Player | None:
        """This terminal's player, if it has one, even while another terminal has them in a room."""
        profile, server = self._profile, target.key
        for player in profile.players(server):
            if player.id == self._in_use.get(server):
                return player
        if self._own_name:
            return profile.called(server, self._own_name)
        return profile.usual(server) or (None if profile.saved.name else profile.latest(server))

    def use(self, target: TargetServer, player: Player, *, as_usual: bool = False) -> Player:
        """Be this player for the rest of the run. With --name, the usual one does not change."""
        self._in_use[target.key] = player.id
        if as_usual and not self._flagged:
            return self._profile.remember(target.key, player, usual=True)
        return player

    def holder_of(self, target: TargetServer, ticket: str) -> Player | None:
        """The one of the profile's players who came in by this personal link."""
        return self._profile.holder_of(target.key, ticket)

    def adopt(self, target: TargetServer, player: Player, ticket: str) -> Player:
        """Keep a player whom a club's personal link has signed in, and be them from now on."""
        kept = self._settle(target, self._profile.remember(target.key, player, ticket=ticket))
        return self.use(target, kept, as_usual=True)

    def follow(self, target: TargetServer, before: Player, now: Player) -> None:
        """A player's id changes when the server first gives it, and when they are replaced."""
        if self._in_use.get(target.key) == before.id:
            self._in_use[target.key] = now.id

    async def for_pages(self, target: TargetServer) -> Player | None:
        """Someone to look at pages as. None means that the person has given up."""
        name = self._own_name or self._profile.saved.name
        if player := self.kept(target):
            return await self._confirm(target, player)
        return await self._take_up(target, self._free_guest(target), name, needs_name=False)

    async def api(self, target: TargetServer) -> Api | None:
        """The server's API, as whoever would look at its pages."""
        player = await self.for_pages(target)
        return Api(target.url, player.token) if player else None

    async def for_room(self, target: TargetServer, *, needs_name: bool) -> Player | None:
        """Someone whom no other terminal has in a room, unless --name or the person says so."""
        player, name = self._free_player(target)
        is_chosen = name or target.key in self._in_use
        if needs_name and player and player.named and not (player.usual or is_chosen):
            # They came by --name last time, so this may be someone else.
            return self._claim(target, await self.ask_name(target, None, player.name))
        return self._claim(target, await self._take_up(target, player, name, needs_name=needs_name))

    async def with_ticket(
        self,
        target: TargetServer,
        ticket: str,
        enter: Callable[[str | None, str | None], Awaitable[Client]],
    ) -> Client | None:
        """Nobody is asked for a name: a personal link brings one, if this terminal has none.

        `enter` takes a name and a token.
        """
        player, name = self._free_player(target)
        is_guess = player and player.named and not (player.usual or name)
        if is_guess and target.key not in self._in_use:
            player = None
        player = self.holder_of(target, ticket) or player
        if player and (player := await self._confirm(target, player)) is None:
            return None
        try:
            client = await (enter(None, player.token) if player else enter(name, None))
        except Refusal as refusal:
            if refusal.reason != "two_seats":
                raise
            client = await enter(None, None)
        welcome = client.welcome
        told = Player(welcome.player, welcome.token, welcome.name, welcome.named)
        kept = self.sign_in(target).keep(told, player)
        if player is None:
            kept = self._settle(target, kept)
        if not client.watching:  # an organiser who only watches has left the link to its player
            self._profile.remember(target.key, kept, ticket=ticket)
        self._claim(target, kept)
        return client

    async def rename_to_enter(
        self, target: TargetServer, player: Player, refusal: Refusal
    ) -> Player | None:
        why = self._asker.ui.explain(refusal)
        return self._claim(target, await self.ask_name(target, player, player.name, why))

    async def ask_name(
        self, target: TargetServer, player: Player | None, typed: str = "", error_text: str = ""
    ) -> Player | None:
        """The answer renames `player`, unless it chooses another one of the profile's."""

        async def answer(name: str) -> Player | None:
            other = self._profile.called(target.key, name)
            if other and not (player and other.id == player.id):
                return await self._confirm(target, other)
            sign_in = self.sign_in(target)
            return await (sign_in.rename(player, name) if player else sign_in.as_new(name))

        say = self._asker.ui.say
        question = say("term.rename_to_enter" if player and player.named else "menu.name")
        if not (named := await self._asker.until_accepted(question, answer, typed, error_text)):
            return None
        usual = self._profile.usual(target.key)
        takes_over = usual is None or (player and usual.id == player.id and not usual.named)
        named = self.use(target, named, as_usual=bool(takes_over))
        if named.usual:
            with self._profile.editing() as saved:
                saved.name = saved.name or named.name
        elif not self._flagged:
            self._own_name = named.name
        return named

    def _free_player(self, target: TargetServer) -> tuple[Player | None, str | None]:
        """Whom to be, and the name to give them if they are new or have none."""
        player = self.kept(target)
        is_chosen = self._own_name or target.key in self._in_use
        if player and not is_chosen and not self._profile.claim(player):
            # Another terminal has the usual player, so this one most likely is someone else's.
            guests = (p for p in self._profile.players(target.key) if not (p.named or p.replaced))
            return next(filter(self._profile.claim, guests), None), None
        is_usual = player is None or player.usual
        name = self._own_name or (self._profile.saved.name if is_usual else None)
        return player or self._free_guest(target), name

    def _free_guest(self, target: TargetServer) -> Player | None:
        """Someone who has played without a name stays who they are on giving one by --name."""
        usual = self._profile.usual(target.key)
        is_nameless = usual and not usual.named and self._profile.saved.name is None
        return usual if usual and is_nameless and self._profile.claim(usual) else None

    async def _take_up(
        self, target: TargetServer, player: Player | None, name: str | None, *, needs_name: bool
    ) -> Player | None:
        if player and (player := await self._confirm(target, player)) is None:
            return None
        sign_in = self.sign_in(target)
        if name is None and needs_name and not (player and player.named):
            return await self.ask_name(target, player)
        try:
            if player is None:
                player = await sign_in.as_new(name)
            elif name and not player.named:
                player = await sign_in.rename(player, name)
        except Refusal as refusal:
            if refusal.code != Code.BAD_NAME:
                raise
            return await self.ask_name(target, player, name or "", self._asker.ui.explain(refusal))
        return self._settle(target, player)

    def _settle(self, target: TargetServer, player: Player) -> Player:
        """Make sure that the same command will choose this player again."""
        profile, server = self._profile, target.key
        if self._flagged:
            chosen = profile.called(server, self._flagged)
            is_theirs = chosen.id == player.id if chosen else target.key not in self._in_use
            return profile.remember(server, player, label=self._flagged if is_theirs else None)
        usual = profile.usual(server)
        is_first = usual is None and (player.name == profile.saved.name or not player.named)
        return profile.remember(server, player, usual=is_first or usual == player)

    async def _confirm(self, target: TargetServer, player: Player) -> Player | None:
        """Hear from the server who the player is now."""
        confirmed = await self.sign_in(target).as_kept(player, self.anew(target, player))
        if confirmed:
            self.follow(target, player, confirmed)
        return confirmed

    def anew(self, target: TargetServer, refused: Player) -> Way:
        return partial(self.sign_in(target).as_new, refused.name if refused.named else None)

    def _claim(self, target: TargetServer, player: Player | None) -> Player | None:
        if player:
            self._profile.claim(self.use(target, player))
        return player
