"""/wh40k. Importing `battle` and `dice` adds their commands to the group."""

from . import battle, dice
from .aide import AIDE

__all__ = ["AIDE", "battle", "dice"]
