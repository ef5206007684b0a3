"""People who play Space Hulk through the real bot, by its buttons."""

from dataclasses import replace

from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.store import snapshots
from calthbot.store import games
from tests.chat.club import buttons, labels, text

MOST_PRESSES = 40


def route(button):
    return button["custom_id"].split(":", 4)[-1]


async def panel(club, who):
    post = next(post for post in reversed(club.posts()) if "Take turn" in labels(post))
    return await club.press(who, post, "Take turn")


async def take_turn(club, who, between=None):
    """With group orders, each at most once. `between` is awaited after the first of them."""
    message, pressed = await panel(club, who), set()
    turn = (await club.table()).seen().turn
    for _ in range(MOST_PRESSES):
        offered = {route(button): button["custom_id"] for button in buttons(message)}
        chosen = _next(offered, pressed)
        assert chosen, f"no way on among {labels(message)} under {text(message)!r}"
        pressed.add(tuple(chosen.split()[:3]))
        message = await club.press_id(who, message, offered[chosen])
        table = await club.table()
        if not table.is_turn_of(who.id) or table.seen().turn != turn:
            return message
        if between and chosen.startswith("order"):
            await between()
            message, between = await panel(club, who), None
    raise AssertionError(f"the turn did not end: {text(message)}")


def _next(offered, pressed):
    for word in ("arrange", "order", "squad", "brood", "end", "ending"):
        for one in offered:
            is_fresh = tuple(one.split()[:3]) not in pressed or word in ("arrange", "end", "ending")
            if one.split()[0] == word and is_fresh:
                return one
    return None


async def awaited(club, *people):
    table = await club.table()
    return next((who for who in people if table.is_turn_of(who.id)), None)


async def stage(club, edit):
    """Swaps in the position as `edit` leaves the game."""
    table = await club.table()
    game = table.play.game
    edit(game)
    snapshot = snapshots.save(Play(game.content, game.position))
    staged = replace(table.saved, snapshot=snapshot, revision=table.saved.revision + 1)
    async with club.hall.database.transaction() as connection:
        await games.update(connection, staged)
