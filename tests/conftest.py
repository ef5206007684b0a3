import pytest


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    """No test sees the developer's token, `.env` or databases."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("CALTHBOT_SHARDS", raising=False)
    monkeypatch.setenv("CALTHBOT_DATABASE", str(tmp_path / "games.db"))
    monkeypatch.setenv("CALTHBOT_PRACTICE_DATABASE", str(tmp_path / "practice.db"))
    monkeypatch.setenv("CALTHBOT_SEARCH_NODES", "24")
    monkeypatch.chdir(tmp_path)
