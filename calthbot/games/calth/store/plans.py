"""What `/games` says about plans, read without loading any game."""

from calthbot.store.database import Database


async def stopped_plans(database: Database, user: int) -> set[int]:
    """The games in which their plan has stopped since they last moved."""
    rows = await database.read(
        "SELECT g.id FROM players p JOIN games g ON g.id = p.game_id"
        " JOIN seats s ON s.game_id = g.id AND s.side = p.seat"
        " WHERE p.user_id = ?1 AND g.status = 'live' AND g.kind = 'calth'"
        " AND json_valid(s.orders) AND json_extract(s.orders, '$.plan.unread')"
        " AND json_extract(s.orders, '$.plan.stop') NOT IN ('done', 'round-over')",
        user,
    )
    return {row[0] for row in rows}
