"""What waits for another person's consent. A game has at most one."""

from dataclasses import dataclass

from calthbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Proposal:
    id: int
    revision: int
    proposer: int
    answer: str


async def put(
    connection: Transaction, game_id: int, revision: int, proposer: int, answer: str
) -> int:
    return await connection.insert(
        "REPLACE INTO proposals VALUES (NULL, ?, ?, ?, ?)", (game_id, revision, proposer, answer)
    )


async def drop(connection: Transaction, game_id: int) -> None:
    await connection.execute("DELETE FROM proposals WHERE game_id = ?", (game_id,))
