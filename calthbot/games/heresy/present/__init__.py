"""The Horus Heresy companion. It keeps no secrets."""

from calthbot.present.trackers import Companion
from ..rules.state import Game
from ..rules.terms import Side
from .card import TITLE, tracker
from .taps import TAPS, offers

COMPANION = Companion(
    "heresy", (Side.IMPERIAL, Side.TRAITOR), Game, tracker, taps=TAPS, offers=offers, title=TITLE
)
