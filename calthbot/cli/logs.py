"""Logging that can be pasted into a bug report: no token, hand or dice secret."""

import logging
import re
import sqlite3
import traceback
from typing import Any

_SECRETS = re.compile(r"\b[0-9a-f]{64}\b|[\w-]{23,}\.[\w-]{6,}\.[\w-]{27,}|[\w-]{90,}")
"""A dice secret, a bot's token, or an interaction's."""
_QUOTABLE = (OSError, sqlite3.Error)


class Discreet(logging.Formatter):
    """An exception's own text may quote a game's state, so only its type and place are shown."""

    def __init__(self, token: str = "") -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token.strip()

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        text = super().format(record)
        return _SECRETS.sub(
            "[secret]", text.replace(self._token, "[secret]") if self._token else text
        )

    def formatException(self, ei: Any) -> str:
        error = ei[1]
        parts: list[str] = []
        while error is not None and len(parts) < 5:
            said = f": {error}" if isinstance(error, _QUOTABLE) else ""
            parts.append(
                f"{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}{said}"
            )
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to\n".join(reversed(parts))


def log_from(level: int, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(level=level, handlers=[handler])
