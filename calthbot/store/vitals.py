"""Small files beside the database: when the bot was well and logged in, and any damage found."""

import json
from contextlib import suppress
from pathlib import Path

PULSE = 30
"""Seconds between signs of health."""
_STEADY = 600
_FREE_LOGINS, _FIRST_WAIT, _LONGEST_WAIT = 3, 10, 900


def mark_well(database: Path, now: float) -> None:
    with suppress(OSError):
        Path(f"{database}.health").write_text(str(now))


def mark_stopped(database: Path) -> None:
    with suppress(OSError):
        Path(f"{database}.health").unlink()


def is_well(database: Path, now: float) -> bool:
    try:
        return now - float(Path(f"{database}.health").read_text()) < 3 * PULSE
    except (OSError, ValueError):
        return False


def mark_damage(database: Path, how: str) -> None:
    with suppress(OSError):
        Path(f"{database}.damaged").write_text(how, "utf-8")


def clear_damage(database: Path) -> None:
    Path(f"{database}.damaged").unlink(missing_ok=True)


def damage(database: Path) -> str | None:
    """What was found wrong, since the last sound backup or restore."""
    try:
        return Path(f"{database}.damaged").read_text("utf-8")
    except OSError:
        return None


def login_wait(database: Path, now: float) -> float:
    """Count a start, and say how long it must wait: Discord resets a token at 1,000 logins a day.

    The count is forgotten once a start has lasted ten minutes.
    """
    path = Path(f"{database}.logins")
    try:
        last, count = json.loads(path.read_text())
        count = count + 1 if now < last + _STEADY else 1
    except (OSError, ValueError, TypeError):
        count = 1
    excess = min(count - _FREE_LOGINS, 10)
    wait = min(_FIRST_WAIT * 2.0 ** (excess - 1), _LONGEST_WAIT) if excess > 0 else 0
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([now + wait, count]))
    return wait
