"""Draws a board of squares: the corridors and rooms of a derelict ship."""
