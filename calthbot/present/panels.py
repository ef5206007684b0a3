"""What any game's private panel says between one move and the next."""

from calthbot.core.screen import Button

UNDO = Button("Undo", "undo")
THINKING = "⏳ The computer is thinking…"
STALLED = (
    "⏳ The computer could not move just now, and will try again by itself. Its post will have "
    "**Take turn**."
)
NEWS_LIMIT = 900
"""In characters. The post above the panel has room for more."""
