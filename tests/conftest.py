import itertools
import logging
import os

import pytest
import simcord

from calthbot.app import create_bot
from tests import maps
from tests.chat.club import Club
from tests.evening import Evening
from tests.limits import check_everything

# For what test modules work out as they are imported.
maps.use(shipped=False)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of time-outs only wait."""
    return os.cpu_count() + 1


@pytest.fixture(autouse=True)
def which_maps(request):
    maps.use(shipped=bool(request.node.get_closest_marker("shipped_maps")))


@pytest.fixture(autouse=True, scope="session")
def patient_simcord():
    """SimCord has no setting for its five-second limit on a start, which a busy machine misses."""
    settle = simcord.Env._settle_internal

    async def patiently(env, **options):
        env.settle_timeout = max(env.settle_timeout, 30)
        await settle(env, **options | {"timeout": env.settle_timeout})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(simcord.Env, "_settle_internal", patiently)
        yield


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    """No test sees the developer's token, `.env` or databases."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    for setting in ("SHARDS", "PACKS", "BACKUPS", "BACKUP_KEEP", "GAMES"):
        monkeypatch.delenv(f"CALTHBOT_{setting}", raising=False)
    monkeypatch.setenv("CALTHBOT_PAINTERS", "0")
    monkeypatch.setenv("CALTHBOT_BACKUP_HOURS", "0")
    monkeypatch.setenv("CALTHBOT_PRESSES_A_MINUTE", "1000000")
    monkeypatch.setenv("CALTHBOT_DATABASE", str(tmp_path / "games.db"))
    monkeypatch.setenv("CALTHBOT_PRACTICE_DATABASE", str(tmp_path / "practice.db"))
    monkeypatch.setenv("CALTHBOT_SEARCH_NODES", "24")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def evening(tmp_path):
    evening = Evening(tmp_path / "games.db")
    await evening.restart()
    yield evening
    await evening.hall.database.close()


@pytest.fixture
def simcord_bot(monkeypatch):
    secrets = (bytes([number]) * 32 for number in itertools.count(1))
    monkeypatch.setattr("calthbot.table.ledger.new_secret", lambda: next(secrets))
    return create_bot()


@pytest.fixture
async def club(simcord_env, caplog):
    """Fails the test on any error log, and on any payload that Discord would refuse."""
    club = Club(simcord_env)
    yield club
    await simcord_env.bot.put_away()
    check_everything(simcord_env)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(errors) == club.errors_expected, errors
