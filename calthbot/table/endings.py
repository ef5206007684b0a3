"""Ending a game by other means than its rules, and playing it again."""

from dataclasses import replace

from calthbot.core.people import FORGOTTEN
from calthbot.core.refusals import Refused
from calthbot.games.calth.content.shelf import Shelf
from calthbot.games.calth.players.autopilot import default_answer
from calthbot.games.calth.rules.events import TimedOut
from calthbot.games.calth.rules.position import Ending, Outcome
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.rules.victory import resignation
from calthbot.games.calth.table.progress import Change
from calthbot.present.notices import moment
from calthbot.store import games, outbox
from calthbot.store.games import Status
from calthbot.store.timings import Lateness
from calthbot.table import waits
from calthbot.table.hall import Challenge, Hall
from calthbot.table.table import Table


async def end(hall: Hall, table: Table, actor: int, ending: Ending, notice: str = "") -> None:
    """With no winner. Closing a game closes its campaign."""
    change = Change.aside(table, actor, notice)
    table.play.end(Outcome(None, ending))
    await hall.ledger.commit(table, change, abandon=ending is Ending.CLOSED)


async def deserter(hall: Hall, table: Table) -> Side | None:
    """The side that the game has waited too long for, if any."""
    stranded = await outbox.is_held_up(hall.database, table.saved.channel_id)
    too_long = table.clock() >= waits.abandoned_at(table.timing, stranded)
    return table.waiting if table.is_social and too_long else None


def late_side(table: Table, user: int) -> Side:
    """The person's opponent, provided that they have run out of time."""
    table.require_begun()
    sides, timing = table.own_sides(user), table.timing
    if not timing.deadline:
        raise Refused(
            "This game has no clock. Once it has waited a week for your opponent, `/game close` "
            "ends it and `/game handover` gives their seat to someone else."
        )
    if table.waiting in sides:
        raise Refused("The game is waiting for you, so there is nothing to claim.")
    if timing.lateness is not Lateness.OVERDUE:
        raise Refused(f"Your opponent's time runs out {moment(timing.deadline)}.")
    return sides[0].enemy


async def claim(hall: Hall, channel_id: int, game_id: int, user: int, win: bool) -> None:
    """The win, or else the default order in place of the late player's."""
    async with hall.at(channel_id, game_id) as table:
        late, play = late_side(table, user), table.play
        if win:
            change = Change.aside(table, user)
            play.end(resignation(play.game, late, Ending.TIME))
        elif play.game.position.on_a_table:
            raise Refused("I cannot play for someone whose dice or cards are on a real table.")
        else:
            change = replace(
                Change.move(table, user, imposed=True),
                record=None,
                in_person=None,
                absent=late,
                preface=(TimedOut(late),),
            )
            assert play.decision
            play.answer(late, default_answer(table.view(late), play.decision, table.orders[late]))
        await hall.ledger.commit(table, change)


async def rematch(hall: Hall, channel_id: int, game_id: int | None, user: int) -> Table:
    """The same again with the sides swapped. If the other player has asked already, it begins."""
    latest = await hall.look(channel_id)
    is_asked = latest.saved.status is Status.OPEN and latest.saved.challenger != user
    if is_asked and game_id is None:
        game_id = await games.id_before(hall.database, latest.saved)
    table = await hall.look(channel_id, game_id)
    if is_asked and _is_rematch(table, latest):
        return await hall.join(channel_id, latest.saved.id, user)
    side, saved, position = table.own_sides(user)[0], table.saved, table.play.game.position
    if table.is_live:
        raise Refused("Finish this game first.")
    if FORGOTTEN in saved.players.values():
        raise Refused("Your opponent has left. `/game new` challenges someone else.")
    number = table.play.game.scenario.number
    bundles = {number: saved.bundle}
    if saved.campaign is not None:
        bundles = await games.campaign_bundles(hall.database, saved)
    wish = Challenge(
        saved.guild_id,
        channel_id,
        user,
        saved.players[side.enemy],
        side.enemy,
        None if saved.campaign is not None else number,
        saved.round_limit,
        position.real_dice,
        position.real_cards,
        table.timing.pace,
        table.timing.turn_seconds if table.is_social else None,
        Shelf(bundles),
    )
    return await hall.challenge(wish)


def _is_rematch(old: Table, new: Table) -> bool:
    def terms(table: Table) -> tuple[object, ...]:
        saved = table.saved
        return saved.bundle.hash if saved.campaign is None else None, table.timing.turn_seconds

    swapped = {side.enemy: user for side, user in old.saved.players.items()}
    return new.saved.players == swapped and terms(old) == terms(new)
