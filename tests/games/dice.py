"""Scripted dice for the companions' rules."""

from calthbot.core.scribe import Scribe


class Script:
    """Gives these faces, counted from 1, and fails if more are asked for."""

    def __init__(self, faces):
        self.left = list(faces)

    def randrange(self, sides):
        assert self.left, "more dice were rolled than the test gave"
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0) - 1


def scribe(*faces, seats=(0, 1)):
    return Scribe(Script(faces), seats)
