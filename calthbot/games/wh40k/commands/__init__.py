"""/wh40k. Importing `battle` and `dice` adds their commands to the group."""

from calthbot.games.wh40k.commands import battle, dice
from calthbot.games.wh40k.commands.aide import AIDE

__all__ = ["AIDE", "battle", "dice"]
