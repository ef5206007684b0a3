"""What any game's private panel says between one move and the next."""

from calthbot.core.screen import Button

UNDO = Button("Undo", "undo")
THINKING = "⏳ The computer is thinking…"
STALLED = (
    "⏳ The computer could not move just now, and will try again by itself. Its post will have "
    "**Take turn**."
)
NEWS_LIMIT = 360
"""In characters: one attack with its dice, on a phone. The post above the panel has them all."""
