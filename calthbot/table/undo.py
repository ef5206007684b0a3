"""Taking back an action."""

from dataclasses import replace

from calthbot.core.people import level_of
from calthbot.core.refusals import Refused
from calthbot.core.words import clip, count
from calthbot.store import history
from calthbot.store.history import Turn
from calthbot.table import waits
from calthbot.table.commit import Cause, commit
from calthbot.table.hall import Hall
from calthbot.table.session import Session


async def last_action(hall: Hall, table: Session, user: int) -> tuple[Turn, bool]:
    """The person's last action, and whether they may take it back without asking."""
    id = table.saved.id
    turn = await history.last_turn(hall.database, id, table.own_sides(user))
    latest = await history.last_turn(hall.database, id, list(table.saved.players))
    turn = latest if latest and latest.before.by_opponent else turn
    if turn is None:
        raise Refused("You have made no move in this game, so there is nothing to undo.")
    # What was itself undone has been seen all the same.
    seen = [event for _, event, _ in await history.entries(hall.database, id, turn.first_event)]
    if reason := table.bar_to_undo(seen):
        raise Refused(reason)
    if table.is_social and not table.rivals(*table.teams_of(user)):
        await _require_no_mates_move(hall, table, user, turn)
    is_own = turn == latest and not turn.before.imposed
    return turn, is_own and table.reveals_nothing(seen, turn.side)


async def _require_no_mates_move(hall: Hall, table: Session, user: int, turn: Turn) -> None:
    """Against the computer nobody's consent is asked, so a team-mate's move must stand."""
    mates = [s for s, one in table.saved.players.items() if one != user and not level_of(one)]
    theirs = await history.last_turn(hall.database, table.saved.id, mates)
    if theirs and theirs.first_event > turn.first_event:
        raise Refused("A team-mate has moved since, and an undo would take their move back too.")


async def is_theirs_to_take(hall: Hall, table: Session, user: int) -> bool:
    """Whether the person has an action that they could take back with nobody to ask."""
    try:
        _, is_free = await last_action(hall, table, user)
    except Refused:
        return False
    return is_free or not table.rivals(*table.teams_of(user))


async def what_goes(hall: Hall, table: Session, user: int) -> str:
    """The action that an undo would take back, for the person who is to agree."""
    turn, _ = await last_action(hall, table, user)
    events = await history.events(hall.database, table.saved.id, turn.first_event)
    lines = table.narrate([table.ruleset.public(e) for e in events])
    later = await history.count_turns(hall.database, table.saved.id, turn.first_event + 1)
    rest = f", with the {count(later, 'action')} since" if later else ""
    return f"their last action{rest}:\n> {clip(next(iter(lines), '…'), 300).splitlines()[0]}"


async def take_back(hall: Hall, table: Session, actor: int, turn: Turn, agreed: bool) -> None:
    cause, before = Cause(actor, table.awaited, undoing=turn), turn.before
    table.rewind(turn, agreed)
    table.saved = replace(table.saved, posted_count=table.saved.event_count)
    if table.is_social and not agreed and (before.timing or turn.side in cause.awaited):
        earlier, player = before.timing or table.timing, table.saved.players[turn.side]
        if any(table.team_of(seat) == table.team_of(turn.side) for seat in cause.awaited):
            player = table.timing.waiting_for or player  # The team's clock has run all along.
        table.timing = waits.taken_back(table.timing, earlier, player, table.clock(), before.at)
        cause = replace(cause, awaited=table.awaited, same_wait=True)
    await commit(hall.ledger, table, cause)
