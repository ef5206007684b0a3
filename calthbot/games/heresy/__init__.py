"""A referee for the board game Horus Heresy, on a real table."""
