"""Changing who plays a game, where, and at what pace."""

from dataclasses import replace

from calthbot.core.people import level_of, mention
from calthbot.core.refusals import Refused
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.present.screens.posts import Occasion, Post
from calthbot.games.calth.present.wording.names import SIDE
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.table.progress import Change
from calthbot.present.notices import moved_text, pace_text
from calthbot.store import games, outbox
from calthbot.store.games import SavedGame
from calthbot.store.timings import Pace
from calthbot.store.transaction import Conflict
from calthbot.table import waits
from calthbot.table.hall import NO_HANDS, Hall
from calthbot.table.table import TURNS, Table


def who_agrees(
    table: Table, user: int, side: Side, heir: int, moderator: bool, deserter: Side | None
) -> int | None:
    """A person agrees to take a seat. The opponent agrees to face the computer."""
    players = table.saved.players
    if not moderator and side not in table.own_sides(user) and side is not deserter:
        raise Refused(
            f"The {SIDE[side]}' seat is for {mention(players[side])} or a moderator to hand over, "
            "until the game has waited a week for it."
        )
    if heir in players.values():
        raise Refused(f"That would give both seats to {mention(heir)}, or change nothing.")
    if not level_of(heir):
        return None if heir == user else heir
    if table.has_computer:
        raise Refused("The computer has a seat already. `/game close` ends the game.")
    if table.play.game.position.on_a_table:
        raise Refused(NO_HANDS)
    return None if players[side.enemy] == user else players[side.enemy]


async def hand_over(hall: Hall, table: Table, side: Side, heir: int, actor: int | None) -> None:
    """The hand goes with the seat. Plans, armed cards and standing orders do not."""
    notice = (
        f"🤝 The {SIDE[side]} pass from {mention(table.saved.players[side])} to {mention(heir)}."
    )
    table.saved = replace(table.saved, players=table.saved.players | {side: heir})
    table.orders[side] = Orders(habits=await hall.ledger.usual_habits(heir))
    await hall.ledger.commit(table, replace(Change.aside(table, actor, notice), settles=True))


async def set_pace(hall: Hall, channel_id: int, user: int, pace: Pace) -> None:
    async with hall.at(channel_id, None) as table:
        table.require_begun()
        table.own_sides(user)
        if table.timing.pace is pace:
            raise Refused("That is this game's pace already.")
        table.timing, game = replace(table.timing, pace=pace), table.play.game
        text = pace_text(game.content, table.timing, game.position.round_limit)
        notice = f"{mention(user)} has changed the pace. {text}"
        # Standing orders may now finish an attack, after which a plan has its turn.
        change = Change.aside(table, user, notice)
        await hall.ledger.commit(
            table, replace(change, same_wait=True, runs_plans=table.question not in TURNS)
        )


async def move_to(hall: Hall, seen: SavedGame, channel_id: int, user: int) -> None:
    """Bring a game from another channel of its server, whatever has become of that channel."""
    taken = Refused("This channel has a game already. Try another, or a new thread.")
    there = await games.latest(hall.database, channel_id)
    if there and there.is_unfinished:
        raise taken
    async with hall.at(seen.channel_id, seen.id) as table:
        table.require_live()
        old, stranded = table.saved, await outbox.is_held_up(hall.database, seen.channel_id)
        table.saved = replace(old, channel_id=channel_id)
        hall.ledger.revise(table, old.status)
        # The mover may have chosen a channel that the other cannot see.
        if stranded or table.timing.waiting_for != user:
            table.timing = waits.wound(table.timing, hall.ledger.clock())
        occasion = Occasion.ACTION if table.is_live else Occasion.CHALLENGE
        post = table.post(occasion, user if table.is_live else old.challenger)
        try:
            async with hall.database.transaction() as connection:
                await games.update(connection, table.saved)
                await outbox.redirect(connection, old.id, channel_id)
                notice = f"{mention(user)} has moved this game here."
                await hall.ledger.announce(connection, table, replace(post, notice=notice))
                if not stranded:
                    gone = _word_left(table, user)
                    await hall.ledger.announce(connection, table, gone, old.channel_id)
        except Conflict:
            raise taken from None


def _word_left(table: Table, mover: int) -> Post:
    saved = table.saved
    other = next((user for user in saved.players.values() if user != mover), None)
    ping = other if table.is_social else None
    return replace(table.post(Occasion.GONE), ping=ping, notice=moved_text(saved, ping))
