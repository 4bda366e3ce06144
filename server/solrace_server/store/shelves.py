"""Every shelf, with what it holds. The types are in `stored`. A name here may never change."""

from solrace_protocol.rules.games import Game
from solrace_server.store.contract import QUEUE_PREFIX, Shelf

# Accounts.

TOKENS = Shelf("tokens")  # a token's hash → its player
NAMES = Shelf("names")  # a player → their name
ACCOUNTS = Shelf("accounts")  # a player → `Account`. One from format 1 may have none
RECOVERY_KEYS = Shelf("recovery-keys")  # a key's hash → its player
TRANSFERS = Shelf("transfers")  # a code's hash → `Transfer`, the oldest on top
NEW_LABELS = Shelf(f"{QUEUE_PREFIX}labels")  # a queue: a random key → `NewLabel`

# Looking after the server.

MODERATORS = Shelf("moderators")  # a player → when they were appointed
REPORTS = Shelf("reports")  # an id → `Report`, the newest on top
ACTIONS = Shelf("actions")  # an id → `Action`, the newest on top
SERVER = Shelf("server")  # `about` → `About`, and `signing-key` → a private Ed25519 key

# Rooms.

WATCH_KEYS = Shelf("watch-keys")  # a watch-only key → its room's code
NEW_ROOMS = Shelf("lobbies")  # a code → when it was last seen in use, the oldest on top
USED_ROOMS = Shelf("used-rooms")  # the same, for those that are kept though they are idle
WAKE_UPS = Shelf(f"{QUEUE_PREFIX}rooms")  # a queue: `wake_up_key` → the code of a room to load then
ROOM_LABELS = Shelf("room-labels")  # `CODE:RANDOM` → the list of `NewLabel` that the room must take


def wake_up_key(code: str, at: int) -> str:
    """With the time in it, a node that has lost the room cannot write over its owner's item."""
    return f"{code}:{at}"


def deal_pool(game: Game, difficulty: str) -> Shelf:
    """A seed → `PooledDeal`."""
    options = f"{game.build}:{game.groups:d}:{game.empty}:{game.draw}"
    return Shelf(f"pool:{game.id}:{options}:{difficulty}")


# The archive.

RACES = Shelf("races")  # a replay's id → `RaceIndex`, the oldest on top
TOURNAMENTS = Shelf("tournaments")  # a final table's id → its time, the oldest on top


def race(replay: str) -> Shelf:
    """`record` → the race's file, and `solution` → the solver's line. Both are gzipped JSON."""
    return Shelf(f"race:{replay}")


def tournament(table: str) -> Shelf:
    """`table` → the final table's file, as gzipped JSON."""
    return Shelf(f"tournament:{table}")


def player(player: str) -> Shelf:
    """A replay's id → `PastRace`, the newest on top; and `tally:GAME` → `Tally`."""
    return Shelf(f"player:{player}")


def ratings(game: str) -> Shelf:
    """A player → `Rating`, the best on top; `race:REPLAY` → a list of `RatingChange`, as proof
    that the race has been counted; `after:REPLAY:PLAYER` → the rating that it left them; and
    `unrated:REPLAY` → a mark that the race has been taken out of the ratings."""
    return Shelf(f"ratings:{game}")


def outbox(consumer: str) -> Shelf:
    """A queue: an entry's id → `Delivery`."""
    return Shelf(f"{QUEUE_PREFIX}{consumer}")


# Challenges.

CHALLENGES_DUE = Shelf(f"{QUEUE_PREFIX}challenges")  # a queue: `ID:TIME` → one to look at then
CLOSED_CHALLENGES = Shelf("closed-challenges")  # an id → when it closed, the oldest on top


def challenge(challenge: str) -> Shelf:
    """`challenge` → `Challenge`, `deal` → `SealedDeal` and `turnout` → `Turnout`. For a player,
    `room:ID` → their room's code, `began:ID` → a time, and `result:ID` → `AttemptResult`, the best
    on top. `count:…` → pairs by which a rank is found at once: see `challenges.ranks`."""
    return Shelf(f"challenge:{challenge}")


def challenge_moves(challenge: str) -> Shelf:
    """A player → their timed moves, as JSON."""
    return Shelf(f"moves:{challenge}")


def activity(player: str) -> Shelf:
    """`challenge:ID` → a time, the latest on top until it is seen; `streak:GAME` → `Streak`;
    `quick:GAME` → their latest quick race; `met:PLAYER` → the times of rated quick races."""
    return Shelf(f"inbox:{player}")


def invitations(player: str) -> Shelf:
    """`challenge:ID` → a time, the latest on top until it is seen."""
    return Shelf(f"invited:{player}")


def unfinished_games(player: str) -> Shelf:
    """A replay's id → `UnfinishedGame`, the latest on top."""
    return Shelf(f"games:{player}")


def offers(game: str) -> Shelf:
    """A player → their list of `Offer`, the oldest on top."""
    return Shelf(f"offers:{game}")


# Clubs. Their types are in `stored_clubs`.

CLUBS_DUE = Shelf(f"{QUEUE_PREFIX}clubs")  # a queue: `CLUB:TASK:SUBJECT:TIME` → when it was due
HOOK_DELIVERIES = Shelf(f"{QUEUE_PREFIX}hooks")  # a queue of news for webhooks: see `stored_hooks`
LISTED_CLUBS = Shelf("listed-clubs")  # an id → a mark, the largest on top
SCHEDULE = Shelf("schedule")  # a room's code or `CLUB:EVENT` → `Scheduled`, the soonest on top


def club(club: str) -> Shelf:
    """`club` → `Club`; `member:ID` → `Member`, the earliest on top; `link:HASH` → its member;
    `removed:ID` → the invitation that held when they were removed."""
    return Shelf(f"club:{club}")


def club_events(club: str) -> Shelf:
    """An id → `ClubEvent`. Those to come are on top, the soonest first, and then the latest."""
    return Shelf(f"events:{club}")


def club_series(club: str) -> Shelf:
    """`all` → a map from ids to `Series`."""
    return Shelf(f"series:{club}")


def club_hooks(club: str) -> Shelf:
    """Its webhooks and their latest deliveries: see `stored_hooks`."""
    return Shelf(f"hooks:{club}")


def season(club: str, number: int) -> Shelf:
    """`season` → `Season`; `events` → the start and id of each; `result:EVENT` → `EventResult`;
    `row:PLAYER` → `SeasonRow`, the best on top; `teams` → a list of `TeamScore`."""
    return Shelf(f"season:{club}:{number}")


def clubs_of(player: str) -> Shelf:
    """A club's id → when they came to it."""
    return Shelf(f"clubs:{player}")


# Puzzles. Their types are in `stored_puzzles`.

PUZZLERS = Shelf("puzzlers")  # a player → `Puzzler`


def puzzles(game: str) -> Shelf:
    """`puzzle:ID` → `Puzzle`, and `ratings` → a map from each id to its `PuzzleRating`."""
    return Shelf(f"puzzles:{game}")


# Nodes. All of this lapses or is made anew.

LISTINGS = Shelf("nodes:listings")  # a node → when its post lapses, and its `rooms` message's rows
NODE_SECRET = Shelf("nodes:secret")  # `hops` → the key with which nodes sign what they forward
CHANGE_FEED = Shelf("nodes:bulletins")  # `last` → a number, and each recent number → its subject
SEEKS = Shelf("nodes:seeks")  # a game → a list of `Seek`
PASSKEY_CHALLENGES = Shelf("nodes:passkeys")  # a challenge's hash → `Transfer`, the oldest on top


def racing(deal: str) -> Shelf:
    """`room:CODE`, the latest on top, or `player:ID` → until when they may be racing that deal."""
    return Shelf(f"nodes:racing:{deal}")


def is_backed_up(shelf: str) -> bool:
    """The pool's seeds will be dealt, so an old backup must not give them away."""
    return not shelf.startswith(("pool:", "nodes:", TRANSFERS))


def has_totals(shelf: str) -> bool:
    """One write adds a race to it and moves its totals, so a backup must see both or neither."""
    return shelf.startswith(("player:", "ratings:", "challenge:", "club:", "season:", "puzzles:"))
