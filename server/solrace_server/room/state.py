"""What a room is now. It is plain data, and only `fold` changes it."""

from collections import Counter, deque

from solrace_protocol import limits
from solrace_protocol.messages.tables import LogEntry
from solrace_protocol.messages.to_client import Phase, Remark
from solrace_server.limits import Limits
from solrace_server.room import events
from solrace_server.room.house_rules import HouseRules
from solrace_server.room.keys import Keys
from solrace_server.room.mode import Mode
from solrace_server.room.race import Race, ghost_seats
from solrace_server.room.roles import Person, Roles
from solrace_server.room.roster import Roster


class Room:
    mode: Mode  # `fold.open_room` gives it one

    def __init__(self, code: str, opened: events.Opened, allowed: Limits) -> None:
        self.code = code
        self.keys = Keys(opened.secret)
        self.limits = allowed
        self.booking = opened.booking
        self.settings = opened.settings
        self.last_event_at = self.active_at = opened.at

        # Its people.
        self.roles = Roles(Person(opened.host, opened.host_name))
        self.roster = Roster()
        self.house_rules = HouseRules()
        self.seats = ghost_seats(opened.ghosts)  # in the order of joining
        self.bots_added = 0
        self.online: set[str] = set()  # among the seated and the host
        self.wins: Counter[str] = Counter()
        self.chat: deque[Remark] = deque(maxlen=limits.CHAT_HISTORY)
        self.actions: list[LogEntry] = []  # what its organisers have done, for all to read

        # If it is a club's event.
        self.club = opened.club
        self.teams: dict[str, str] = {}  # by player, for those who have come
        self.counted_race: int | None = None  # the one that is the event's result

        # What its club or the schedule knows of it.
        self.announced = events.Announcement(opened.settings) if opened.club else None

        # Its races.
        self.phase = Phase.LOBBY
        self.races = 0
        self.race: Race | None = None  # running, or finished and not yet followed by a countdown
        self.unfiled: deque[Race] = deque()  # finished, and not known to be in the archive
        self.found: events.DealFound | None = None  # a winnable deal for the next race
        self.looking = False  # the countdown has run out, and waits for a winnable deal
        self.unproven = False  # the host has taken a random deal in its place

        # Its clocks.
        self.starts_at: int | None = None  # the countdown ends
        self.offer_at: int | None = None  # the host is offered a random deal
        self.closes_at: int | None = None  # the race stops waiting for offline players
        self.host_due_at: int | None = None  # an offline host loses the role
        self.paused_at: int | None = None
        self.wakes_at: int | None = None  # the store has it loaded then, for a far-off deadline

    @property
    def running(self) -> Race | None:
        return self.race if self.phase is Phase.RACING else None

    @property
    def between_races(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.FINISHED)

    @property
    def race_under_way(self) -> int | None:
        """The number of the race under way. A countdown has that of the race which it leads to."""
        return None if self.between_races else self.races + (self.phase is Phase.COUNTDOWN)

    @property
    def races_in_hand(self) -> list[Race]:
        """The races whose moves the room still needs, oldest first."""
        return list(dict.fromkeys([*self.unfiled, self.race] if self.race else self.unfiled))

    @property
    def people(self) -> list[str]:
        return [player for player, seat in self.seats.items() if seat.is_person]

    @property
    def needs_deal(self) -> bool:
        wanted = self.phase is Phase.COUNTDOWN and self.settings.winnable
        return wanted and not (self.found or self.unproven)

    @property
    def is_at_rest(self) -> bool:
        return self.between_races and not self.mode.has_more_to_come

    @property
    def gives_hints(self) -> bool:
        return self.mode.policy.gives_hints and self.race is not None and len(self.race.people) == 1

    @property
    def lone_player(self) -> str | None:
        """The only person in the race under way, where that makes it their own game."""
        race = self.running
        if race and len(race.people) == 1 and self.mode.policy.plays_alone:
            return next(iter(race.people))
        return None

    def is_racing(self, player: str) -> bool:
        return self.race is not None and player in self.race.playing

    def may_send_roster(self, player: str) -> bool:
        return self.mode.policy.has_roster and self.roles.is_organiser(player)
