"""Discord: commands, controls and posting. The only package that imports discord."""

from calthbot.chat.client import CalthBot, create_bot

__all__ = ["CalthBot", "create_bot"]
