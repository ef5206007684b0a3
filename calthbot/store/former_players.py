"""The teams that people sat on before they handed a seat over."""

from calthbot.core.people import Team
from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


async def teams_of(database: Database, game_id: int, user: int) -> set[str]:
    sql = "SELECT team FROM former_players WHERE game_id = ? AND user_id = ?"
    return {row[0] for row in await database.read(sql, game_id, user)}


async def add(connection: Transaction, game_id: int, user: int, team: Team) -> None:
    sql = "INSERT OR IGNORE INTO former_players VALUES (?, ?, ?)"
    await connection.execute(sql, (game_id, user, team))
