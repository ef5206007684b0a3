"""/wh40k. Importing `battle` and `dice` adds their commands to the group."""

from calthbot.chat.companions.wh40k import battle, dice
from calthbot.chat.companions.wh40k.aide import AIDE

__all__ = ["AIDE", "battle", "dice"]
