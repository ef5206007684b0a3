"""Settings, from the environment or a `.env` file in the working directory."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from calthbot.players.veteran import BUDGET
from calthbot.store.backups import usual_folder

_HOME = user_data_path("calthbot", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CALTHBOT_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr = Field(SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = _HOME / "calthbot.db"
    practice_database: Path = _HOME / "practice.db"
    packs: Path | None = None
    search_nodes: int = Field(BUDGET, ge=12, le=10_000)
    shards: Annotated[int, Field(ge=1)] | Literal["auto"] = 1
    painters: int = Field(1, ge=0, le=16)
    presses_a_minute: int = Field(120, ge=10)
    backups: Path | None = None
    backup_hours: int = Field(24, ge=0, le=24 * 365)
    backup_keep: int = Field(7, ge=1)

    @field_validator("database", "practice_database", "packs", "backups")
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()

    @property
    def backup_folder(self) -> Path:
        return self.backups or usual_folder(self.database)

    @property
    def has_token(self) -> bool:
        return bool(self.token.get_secret_value().strip())
