"""Stored games of a kind that this bot does not play. They wait, unchanged, for one that does."""

import json

from calthbot.store.database import Database
from calthbot.store.timings import Lateness
from calthbot.store.transaction import Transaction

_PLAYED = "(SELECT kind FROM games WHERE id = game_id) IN (SELECT value FROM json_each(:kinds))"
_SINCE = "json_extract(state, '$.left_out_at')"


def played(database: Database) -> str:
    """The kinds that it does play, for SQL's `json_each`."""
    return json.dumps(list(database.kinds))


async def hold_clocks(database: Database, connection: Transaction, now: float) -> None:
    """Stop the clocks and reminders of games left out, and restart those of games put back."""
    values = {"kinds": played(database), "now": now}
    lost = f"max(0, :now - max({_SINCE}, coalesce(json_extract(state, '$.paused_until'), 0)))"
    is_overdue = f"json_extract(state, '$.lateness') IS {Lateness.OVERDUE:d}"
    await connection.execute(
        "UPDATE timings SET due_at = :now, state = json_set(json_remove(state, '$.left_out_at'),"
        f" '$.deadline', json_extract(state, '$.deadline') + iif({is_overdue}, 0, {lost}),"
        f" '$.counted_from', coalesce(json_extract(state, '$.counted_from') + {lost}, :now))"
        f" WHERE json_valid(state) AND {_SINCE} IS NOT NULL AND {_PLAYED}",
        values,
    )
    await connection.execute(
        "UPDATE timings SET waiting_for = NULL, turn_seconds = NULL, due_at = NULL,"
        " state = json_set(state, '$.left_out_at', :now)"
        " WHERE (waiting_for IS NOT NULL OR due_at IS NOT NULL) AND json_valid(state)"
        f" AND {_SINCE} IS NULL AND NOT {_PLAYED}",
        values,
    )
