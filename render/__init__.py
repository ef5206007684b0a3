"""Draws a Scene with Pillow. Knows shapes and colours, and nothing of the rules."""

from render.chart import draw_chart
from render.picture import draw, draw_key
from render.type import Fonts

__all__ = ["Fonts", "draw", "draw_chart", "draw_key"]
