"""Taking back a roll of real dice that was entered wrongly."""

from dataclasses import replace

from calthbot.core.people import mention
from calthbot.core.refusals import Refused
from calthbot.store import history
from calthbot.store.games import SavedGame
from calthbot.store.history import Turn
from calthbot.table.commit import Cause, commit
from calthbot.table.hall import Hall
from ..present.wording.names import SIDE, dice
from ..rules.play import Play, Record
from ..rules.scenario import Content
from ..rules.terms import Side
from .progress import Before, Mark
from .session import Calth


async def take_back_roll(hall: Hall, seen: SavedGame, user: int) -> Calth:
    """Either player may, as either may enter it. The channel is told, and it is asked for again."""
    async with hall.as_seen(seen) as loaded:
        table = Calth.of(loaded)
        table.require_live()
        table.own_sides(user)
        now, saved = table.play, table.saved
        if (last := now.last_entered) is None:
            raise Refused(
                "There is no roll to take back: it must be real dice, before the next action is "
                "begun. `/undo` takes back a whole action."
            )
        record, logged = last
        then = _before_last_roll(now.game.content, record)
        position = then.game.position
        if not position.real_cards and position.cards != now.game.position.cards:
            raise Refused(
                "A card has been drawn or played since that roll, so it stands. `/game adjust` "
                "can put its result right, as with `turn red` for the Initiative."
            )
        assert then.decision
        side, faces = then.decision.side, record.faces[len(then.record.faces) :]
        notice = f"↩️ {mention(user)} takes back the {SIDE[side]}' roll: {dice(faces)}"

        # The whole step is struck out and logged again, so that its events stay together.
        first = saved.event_count - logged
        turn = await history.last_turn(hall.database, saved.id, list(Side))
        turn = turn if turn and turn.first_event >= first else None
        undoing = Turn(first, side, saved.counter, Before(position=record.start))
        cause = Cause(user, table.awaited, notice, same_wait=True, undoing=undoing)
        again = turn and replace(turn, first_event=saved.event_count)
        table.mark = Mark(0, turn=again, begins=bool(turn), in_person=turn.side if turn else None)
        table.play, table.saved = then, replace(saved, posted_count=saved.event_count)
        await commit(hall.ledger, table, cause)
        return table


def _before_last_roll(content: Content, record: Record) -> Play:
    """A Damage Card that the bot has drawn since stays drawn, so nobody can fish for another."""
    reached = Play.resume(content, replace(record, faces=record.faces[:-1])).record
    draws = reached.draws if record.start.real_cards else record.draws
    return Play.resume(content, replace(reached, draws=draws))
