"""Referees for other tabletop games, a pure package each. `scribe` is what they share."""
