"""The Horus Heresy companion. It keeps no secrets."""

from calthbot.games.heresy.present.card import TITLE, tracker
from calthbot.games.heresy.present.taps import TAPS, offers
from calthbot.games.heresy.rules.state import Game
from calthbot.games.heresy.rules.terms import Side
from calthbot.present.trackers import Companion

COMPANION = Companion(
    "heresy", (Side.IMPERIAL, Side.TRAITOR), Game, tracker, taps=TAPS, offers=offers, title=TITLE
)
