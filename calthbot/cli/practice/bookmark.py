"""What the practice table remembers beside its database, so that a restart loses nobody's place."""

import secrets
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Thread(BaseModel):
    id: int
    parent: int
    name: str


class Bookmark(BaseModel):
    port: int = Field(0, ge=0, le=65535)
    token: str = Field(default_factory=new_token, pattern=r"^[\w-]{32}$")
    threads: list[Thread] = []
    _file: Path

    @classmethod
    def beside(cls, database: Path) -> "Bookmark":
        file = database.with_name(f"{database.name}.json")
        try:
            bookmark = cls.model_validate_json(file.read_bytes())
        except (FileNotFoundError, ValidationError):
            bookmark = cls()
        bookmark._file = file
        return bookmark

    def save(self) -> None:
        self._file.touch(mode=0o600)
        self._file.write_text(self.model_dump_json(), encoding="utf-8")
