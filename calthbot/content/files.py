"""Finding and reading data files."""

import codecs
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


class ContentError(Exception):
    """A file that cannot be used. Each problem is one line that names its place."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


_PLAIN = str.maketrans({"\u201c": '"', "\u201d": '"', "\u00a0": " ", "\u2018": "'", "\u2019": "'"})


@cache
def data_folder() -> Path:
    """`calthbot/data` in a wheel, and `data` beside the package in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


def read_toml(path: Path) -> dict[str, Any]:
    try:
        text = _decode(path.read_bytes())
    except OSError as error:
        raise ContentError(f"cannot be read: {error.strerror}") from error
    except UnicodeError as error:
        raise ContentError("is not a text file") from error
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Curly quotes are fine inside a string, so they are straightened only as a second try.
        try:
            return tomllib.loads(text.translate(_PLAIN))
        except tomllib.TOMLDecodeError:
            raise ContentError(f"is not valid TOML: {error}") from error


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
