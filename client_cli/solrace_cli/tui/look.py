"""Colours, and what is left of the screens on a terminal without colours or Unicode."""

from dataclasses import dataclass

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from solrace_cli.language import explain
from solrace_protocol.locales import Catalogue
from solrace_protocol.rules.cards import SUIT_SIGNS, Card, face, suit

FELT = "#0b4f30"
RAIL = "#10201a"
CHOSEN = "#1f5c8f"
FELT_INK = "#8fc7a6"
PAPER = "#fbfaf4"
EDGE = "#8a8a8a"
BACK = "#c9d6f2 on #274b9f"
PICKED = "#ffd75f"
TARGET = "#9be8a8"
ACCENT = "#ffd75f"
RIVAL = "#8ecbff"
GOOD = "#7ddc8f"
BAD = "#ff8787"
QUIET = "#9aa5a0"
FAINT = "#56605b"

_TWO_COLOURS = {"C": "#111111", "S": "#111111", "H": "#c40018", "D": "#c40018"}
_FOUR_COLOURS = _TWO_COLOURS | {"C": "#00701f", "D": "#0047d6"}
_HOLLOW_SIGNS = str.maketrans("♥♦", "♡♢")


@dataclass
class Look:
    """How this terminal shows things."""

    words: Catalogue
    colour: bool = True
    four_colours: bool = False
    unicode: bool = True

    def say(self, key: str, /, **details: object) -> str:
        return self.words.say(key, **details)

    def explain(self, error: Exception) -> str:
        return explain(self.words, error)

    def face(self, card: Card) -> str:
        """Without colour, red suits are told apart by hollow signs."""
        return face(card) if self.colour else face(card).translate(_HOLLOW_SIGNS)

    def ink(self, card: Card) -> str:
        return (_FOUR_COLOURS if self.four_colours else _TWO_COLOURS)[suit(card)]

    def paper(self, mark: str | None) -> str:
        """The background of a card, which `mark` lights up."""
        return "reverse" if mark and not self.colour else f"on {mark or PAPER}"


def _stand_ins() -> dict[int, str]:
    """One ASCII character for each sign that we or Textual draw, so that nothing shifts."""
    table = dict.fromkeys(range(0x2500, 0x2580), "+")  # box drawing
    table |= dict.fromkeys(range(0x2580, 0x25A0), " ")  # blocks, which Textual uses as borders
    table |= {ord(sign): letter for letter, sign in SUIT_SIGNS.items()}
    groups = {
        "H": "♡",
        "D": "♢",
        "-": "─╌–—·−",
        "=": "━½",
        "~": "╍",
        "x": "×",
        "|": "│┃╎",
        ".": "╭╮…",
        "'": "╰╯’",
        "#": "▒",
        '"': "“”«»",
        "<": "←",
        ">": "→▸▶",
        "^": "↑▲",
        "v": "↓▼",
        "*": "★✓●",
        "o": "↻○",
    }
    return table | {ord(sign): plain for plain, signs in groups.items() for sign in signs}


class AsciiOnly(LineFilter):
    """Replaces signs on their way to the terminal. Letters in names and chat stay as they are."""

    _table = _stand_ins()

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=segment.text.translate(self._table)) for segment in segments]
