"""Horus Heresy, the 2010 board game: its initiative track and its battles. It has no dice."""
