"""The language, colours and characters with which this terminal draws."""

from dataclasses import dataclass
from typing import Any, cast

from textual.dom import DOMNode

from solrace_cli.tui.widgets.colours import PAPER
from solrace_cli.wording.language import explain
from solrace_protocol.locales import Catalogue
from solrace_protocol.rules.cards import Card, face, suit

_TWO_COLOURS = {"C": "#111111", "S": "#111111", "H": "#c40018", "D": "#c40018"}
_FOUR_COLOURS = _TWO_COLOURS | {"C": "#00701f", "D": "#0047d6"}
_HOLLOW_SIGNS = str.maketrans("♥♦", "♡♢")


@dataclass
class UiStyle:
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


def style_of(node: DOMNode) -> UiStyle:
    """For a widget that is too small to be handed the application's."""
    return cast(UiStyle, cast(Any, node.app).ui)
