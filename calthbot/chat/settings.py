"""Settings, from the environment or a `.env` file in the working directory."""

import logging
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from calthbot.core.people import SEARCH_NODES
from calthbot.store.backups import usual_folder

_HOME = user_data_path("calthbot", appauthor=False)
_QUOTES = tuple("\"'`“”„‘’«»")
_PREFIX, _TOKEN = "CALTHBOT_", "DISCORD_TOKEN"
_FILE, _ENCODING = ".env", "utf-8-sig"
_VARIABLE = re.compile(r"\$\{?[A-Za-z_]\w*\}?|%\w+%")

# It complains at each reading, and names no file. `unknown_settings` reports those lines.
logging.getLogger("dotenv.main").setLevel(logging.ERROR)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=_FILE,
        env_file_encoding=_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr = Field(SecretStr(""), validation_alias=_TOKEN)
    database: Path = _HOME / "calthbot.db"
    practice_database: Path = _HOME / "practice.db"
    packs: Path | None = None
    games: str = ""
    """The names of those that are played, as they were typed. With none, all are."""
    search_nodes: int = Field(SEARCH_NODES, ge=12, le=10_000)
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
        # A path that exists under such a name may hold games.
        if path and (variable := _VARIABLE.search(str(path))) and not os.path.lexists(path):
            raise PydanticCustomError(
                "variable",
                f"{variable[0]} would be a name in the path. Write it out, or use ~ for your home",
            )
        return path and path.expanduser()

    @field_validator("database")
    @classmethod
    def _a_file(cls, path: Path) -> Path:
        if os.path.lexists(path) and path.is_dir():
            raise PydanticCustomError(
                "folder", f"{path} is a folder. Name a file, such as {path / 'calthbot.db'}"
            )
        return path

    @property
    def backup_folder(self) -> Path:
        return self.backups or usual_folder(self.database)

    @property
    def has_token(self) -> bool:
        return bool(self.token.get_secret_value().strip())


def unknown_settings() -> list[str]:
    """A warning for each line or name that would be ignored by mistake. None quotes a value."""
    known = {name.upper(): f"{_PREFIX}{name.upper()}" for name in Settings.model_fields}
    known["TOKEN"] = _TOKEN
    warnings, written = [], {}
    for key, value, (text, line), is_wrong in _file_lines():
        if is_wrong or (key and (value is None or ":" in key)):
            line += text[: -len(text.lstrip())].count("\n")
            warnings.append(
                f"Line {line} of {_FILE} cannot be read, so it is ignored. Write NAME=value on one "
                "line, and close any quotes."
            )
        elif key:
            written[key.upper()] = value
    given = written | {name.upper(): value for name, value in os.environ.items() if value}
    for name in sorted(given.keys() - known.values()):
        bare = re.sub(r"^((CALTH|DISCORD|BOT)[_-]?)+", "", name)
        like = [known[one] for one in get_close_matches(bare, known, 1, cutoff=0.75)]
        # Other programs have settings too, so a near miss counts only where ours is not set.
        is_near = like and not given.get(like[0]) and (name in written or bare == "TOKEN")
        if name.startswith(_PREFIX) or is_near:
            hint = f"Did you mean {like[0]}?" if like else "docs/hosting.md lists them."
            warnings.append(f"{name} is not a known setting, so it is ignored. {hint}")
    return warnings


def _file_lines() -> list[Binding]:
    if not Path(_FILE).is_file():
        return []
    with Path(_FILE).open(encoding=_ENCODING) as file:
        return list(parse_stream(file))
