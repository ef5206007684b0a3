"""What the controls under **Seats** do. `present.roster` lists their routes."""

from calthbot.chat import agreeing, starting
from calthbot.chat.replies import Reply, Visit
from calthbot.core.people import SEATS, level_of
from calthbot.core.refusals import Stale
from calthbot.core.screen import Button, Screen
from calthbot.present import roster
from calthbot.present.public_posts import TAKE_TURN
from calthbot.table import claiming
from calthbot.table.hall import open_challenge
from calthbot.table.motions import Kind, Motion
from calthbot.table.session import Session


async def follow(visit: Visit, game: int, words: list[str]) -> Reply:
    """Several options of a menu come as one route after another."""
    hall, user, chosen = visit.hall, visit.user, words[2::3]
    match words[1:]:
        case ["take", *_]:
            whole = roster.WHOLE_TEAM
            teams = [one.removeprefix(whole) for one in chosen if one.startswith(whole)]
            seats = [one for one in chosen if not one.startswith(whole)]
            table = await claiming.take(hall, visit.channel, game, user, seats, teams)
            return starting.seated(visit, table)
        case ["return", *_]:
            table = await claiming.give_back(hall, visit.channel, game, user, chosen)
            return panel(table, user).headed("✅ Given back.")
        case ["cover", seat]:
            table = await claiming.cover(hall, visit.channel, game, user, seat)
            return panel(table, user).headed("✅ The computer plays that seat for this turn.")
        case ["offer", seat, *heir]:
            return await _offer(visit, await hall.look(visit.channel, game), seat, heir)
        case ["start"]:
            table = await hall.look(visit.channel, game)
            open_challenge(table)
            free = table.chairs(table.empty_seats)
            return Reply.at(table, roster.start_screen(free, table.ruleset.levels))
    return panel(await hall.look(visit.channel, game), user)


def panel(table: Session, user: int) -> Reply:
    """Who sits where, with what this person can do about it."""
    table.require_live()
    players, teams = table.saved.players, table.teams_of(user)
    own = [seat for seat in players if players[seat] == user]
    free = claiming.free_seats(table)
    menus = roster.taking(table.chairs(s for s in free if not teams or table.team_of(s) in teams))
    footer: list[Button] = []
    if table.is_live and own:
        menus += roster.offering(table.chairs(s for s in players if s in own or s in free))
        footer = [TAKE_TURN] if table.is_turn_of(user) else []
    elif own and table.empty_seats:
        menus += roster.returning(table.chairs(own))
        footer = [roster.START]
    text = roster.text(table.chairs(table.seats), players, table.timing.covered)
    covers = roster.covering(table.chairs(claiming.coverable(table, user)))
    screen = Screen(f"### Seats\n{text}", choices=covers, menus=menus, footer=footer)
    return Reply.at(table, screen)


async def _offer(visit: Visit, table: Session, seat: str, named: list[str]) -> Reply:
    table.require_begun()
    if seat not in table.seats:
        raise Stale
    side = table.ruleset.seat(seat)
    match named:
        case [heir] if heir in SEATS or heir.isdecimal():
            motion = Motion(Kind.HANDOVER, side=side, heir=SEATS.get(heir) or int(heir))
            return await agreeing.propose(visit, table.saved, motion)
    levels = () if level_of(table.saved.players[side]) else table.ruleset.levels
    return Reply.at(table, roster.heir_screen(table.chairs([side])[0], levels))
