import pytest


@pytest.fixture
def quickly(monkeypatch):
    """The computer thinks in this process, and a picture is its scene in words."""

    async def think(self, thinker, level, rival):
        return thinker(level)

    monkeypatch.setattr("calthbot.table.opponent.Opponent._think", think)
    monkeypatch.setattr("calthbot.chat.easel.png", lambda picture: repr(picture).encode())
