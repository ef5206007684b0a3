import pytest

from tests.evening import Evening


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    """No test sees the developer's token, `.env` or databases."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    for setting in ("SHARDS", "PACKS", "BACKUPS", "BACKUP_KEEP"):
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
