"""Settings, from the environment or a `.env` file in the working directory."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, DotEnvSettingsSource, SettingsConfigDict

from calthbot.games.calth.players.veteran import BUDGET
from calthbot.store.backups import usual_folder

_HOME = user_data_path("calthbot", appauthor=False)
_QUOTES = tuple("\"'`“”„‘’«»")
_PREFIX = "CALTHBOT_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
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

    @field_validator("database", "practice_database", "packs", "backups", mode="before")
    @classmethod
    def _as_meant(cls, given: object) -> object:
        if isinstance(given, str) and any(letter < " " for letter in given):
            raise PydanticCustomError(
                "escapes", "Drop the double quotes: between them \\n, \\b and the like are escapes"
            )
        if isinstance(given, str) and given.startswith(_QUOTES):
            raise PydanticCustomError(
                "quotes", f"Drop the quotes: {given[0]} would be part of the path"
            )
        return given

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


def unknown_settings() -> list[str]:
    """A warning for each name that looks like one of ours, and so would be ignored by mistake."""
    known = {name.upper(): f"{_PREFIX}{name.upper()}" for name in Settings.model_fields}
    known["TOKEN"] = "DISCORD_TOKEN"
    given = {name.upper() for name in (*os.environ, *DotEnvSettingsSource(Settings).env_vars)}
    warnings = []
    for name in sorted(given - set(known.values())):
        if name.startswith(_PREFIX):
            like = get_close_matches(name.removeprefix(_PREFIX), known, 1, cutoff=0.75)
            hint = f"Did you mean {known[like[0]]}?" if like else "docs/hosting.md lists them."
            warnings.append(f"{name} is not a known setting, so it is ignored. {hint}")
    return warnings
