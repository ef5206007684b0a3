"""The Horus Heresy companion. It keeps no secrets."""

from calthbot.companions.heresy.state import Game
from calthbot.companions.heresy.terms import Side
from calthbot.present.companions.common import Companion
from calthbot.present.companions.heresy.card import tracker
from calthbot.present.companions.heresy.taps import TAPS, offers

COMPANION = Companion(
    "heresy", (Side.IMPERIAL, Side.TRAITOR), Game, tracker, taps=TAPS, offers=offers
)
