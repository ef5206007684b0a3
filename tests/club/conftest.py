from functools import partialmethod

import pytest
import simcord

from calthbot.core.pictures import png
from tests.club import thrift
from tests.club.server import DAY, Server, board_games


@pytest.fixture
def simcord_bot(monkeypatch):
    monkeypatch.setattr("calthbot.table.ledger.new_secret", lambda: bytes([1]) * 32)
    thrift.apply(monkeypatch)
    # Each timer that falls due costs one of SimCord's idle waits, and virtual weeks have hundreds.
    hasty = partialmethod(simcord.Env._settle_internal, idle=0.005)
    monkeypatch.setattr(simcord.Env, "_settle_internal", hasty)
    return board_games()


@pytest.fixture
def server(club):
    return Server(club)


@pytest.fixture
def painted(server, monkeypatch):
    """Pictures are really drawn."""
    monkeypatch.setattr("calthbot.chat.easel.png", png)


@pytest.fixture
def weeks(monkeypatch):
    """For a test of many days: the routine looks come less often."""
    for module in ("board", "runner"):
        monkeypatch.setattr(f"calthbot.chat.club.{module}.ROUTINE", 7 * DAY)
