"""What has happened in a game that keeps it from being rated."""

from enum import StrEnum

from calthbot.store.transaction import Transaction


class Aid(StrEnum):
    COMPUTER = "computer"
    ADJUSTMENT = "adjustment"
    HINT = "hint"
    SUBSTITUTE = "substitute"


async def note(connection: Transaction, game_id: int, aid: Aid) -> None:
    await connection.execute("INSERT OR IGNORE INTO aids VALUES (?, ?)", (game_id, aid))


async def of_game(connection: Transaction, game_id: int) -> set[Aid]:
    rows = await connection.ask("SELECT aid FROM aids WHERE game_id = ?", (game_id,))
    return {Aid(aid) for (aid,) in rows}
