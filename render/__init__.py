"""Draws a Scene with Pillow. Knows shapes and colours, and nothing of the rules."""

from render.chart import draw_chart
from render.film import animate
from render.fortunes import draw_fortunes
from render.picture import draw, draw_key
from render.tracker import draw_tracker
from render.type import Fonts

__all__ = ["Fonts", "animate", "draw", "draw_chart", "draw_fortunes", "draw_key", "draw_tracker"]
