import itertools
import logging

import pytest

from calthbot.app import create_bot
from tests.chat.club import Club
from tests.limits import check_everything


@pytest.fixture
def simcord_bot(monkeypatch):
    secrets = (bytes([number]) * 32 for number in itertools.count(1))
    monkeypatch.setattr("calthbot.table.ledger.new_secret", lambda: next(secrets))
    return create_bot()


@pytest.fixture
async def club(simcord_env, caplog):
    """Fails the test on any error log, and on any payload that Discord would refuse."""
    simcord_env.settle_timeout = 30
    club = Club(simcord_env)
    yield club
    await simcord_env.bot.put_away()
    check_everything(simcord_env)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(errors) == club.errors_expected, errors
