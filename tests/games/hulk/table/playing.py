"""People who play Space Hulk through the real bot, by its buttons."""

from dataclasses import replace
from unittest.mock import patch

from calthbot.core.people import SEATS
from calthbot.dice.stream import Stream
from calthbot.games.hulk.rules.mission import Sheet
from calthbot.games.hulk.store.bundles import Bundle
from calthbot.games.hulk.table.ruleset import RULES, HulkRules
from calthbot.table.ruleset import Invitation
from tests.chat.club import buttons, labels, text
from tests.games.hulk.board import kit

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


def board(map, *pieces, **more):
    """A `kit.board` with the sheets and the objective on the map that a panel needs."""
    way_out, sheets = replace(kit.NEVER, square="A1"), {"any": Sheet("Squad", ())}
    state = {"sheets": dict.fromkeys(more.get("seats", ["marines"]), "any")}
    return kit.board(map, *pieces, objectives=(way_out,), sheets=sheets, state=state, **more)


async def stage(club, board, players, clock=0):
    """Starts a game on a `board`, with a person or a level in each seat."""
    seats = {seat: SEATS[who] if isinstance(who, str) else who.id for seat, who in players.items()}
    first, *others = dict.fromkeys(who for who in players.values() if not isinstance(who, str))
    named = {seat: user for seat, user in seats.items() if user == first.id or user < 0}
    place = club.guild.id, club.channel.id, first.id
    wish = Invitation(
        RULES, Bundle.of(board.game.content), *place, named, turn_seconds=clock or None
    )
    with club.env.time_context(), patch(f"{HulkRules.__module__}.Play", lambda _: board.play):
        await club.hall.invite(wish)
    for who in others:
        await club.say(who, "game join")
    assert (await club.table()).saved.players == seats


def load_dice(monkeypatch, *faces):
    """The game's next dice. After them its own stream goes on."""
    queue, own = list(faces), Stream.randrange
    monkeypatch.setattr(
        Stream, "randrange", lambda self, sides: queue.pop(0) - 1 if queue else own(self, sides)
    )
