"""Taking a turn in any hosted game: its panel, its board and a move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from calthbot.chat import agreeing
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit
from calthbot.chat.staying import staying
from calthbot.core.refusals import Refused, Stale
from calthbot.core.screen import Button, Screen, Tone
from calthbot.present.public_posts import Occasion
from calthbot.present.roster import SEATS_BUTTON
from calthbot.table import team_turns
from calthbot.table.motions import Kind, Motion
from calthbot.table.session import Session


async def follow(address: Address, words: list[str], visit: Visit) -> Reply:
    """A press in the panel. One that is out of date shows how things stand."""
    table = await visit.hall.look(visit.channel, address.game)
    try:
        table.own_sides(visit.user)
        if words == ["undo"]:
            table.require_revision(address.revision)
            return await _undo_pressed(visit, table)
        team_turns.require_only_mates(table, visit.user, address.revision)
        chosen = await table.unhurried(_followed, table, visit.user, words, address.revision)
        if isinstance(chosen, Screen):
            return Reply.at(table, chosen)
        await team_turns.require_same_meaning(
            visit.database, table, visit.user, address.revision, words
        )
        return await move(visit, table, chosen, words)
    except Stale as stale:
        return await as_it_stands(visit, address.game, stale)


def _followed(table: Session, user: int, route: Sequence[str], seen: int) -> Screen | Any:
    try:
        return table.follow(user, route)
    except (ValueError, LookupError):
        raise Stale from None
    except Refused:
        table.require_revision(seen)  # If a team-mate's move is why, the new panel shows it.
        raise


async def move(visit: Visit, seen: Session, answer: Any, route: Sequence[str] = ()) -> Reply:
    """`route` is that of the button that gave the answer, if one did."""
    table, events = await visit.hall.move(seen.saved, visit.user, answer, route=route)
    reply = Reply.at(table, table.confirmation(seen, visit.user, answer, events))
    is_told = table.reveals_nothing(events, seen.own_sides(visit.user)[0])
    return staying(visit, seen, table, reply, is_told)


async def undo(visit: Visit, seen: Session) -> Reply:
    reply = await agreeing.propose(visit, seen.saved, Motion(Kind.UNDO))
    table = await visit.hall.look(visit.channel, seen.saved.id)
    is_done = table.saved.revision != seen.saved.revision
    return staying(visit, seen, table, reply, is_told=True) if is_done else reply


async def _undo_pressed(visit: Visit, table: Session) -> Reply:
    """A refusal must not cost them the panel."""
    try:
        return await undo(visit, table)
    except Stale:
        raise
    except Refused as refusal:
        return await table.unhurried(current, table, visit.user, f"🚫 {refusal}")


async def as_it_stands(visit: Visit, game: int, stale: Stale) -> Reply:
    table = await visit.hall.look(visit.channel, game)
    return await table.unhurried(current, table, visit.user, f"🚫 {stale}")


def panel(table: Session, user: int) -> Reply:
    table.require_live()
    table.own_sides(user)
    return Reply.at(table, table.follow(user, []))


def current(table: Session, user: int, notice: str) -> Reply:
    """The position as it now stands, under a notice: the panel if it is their turn."""
    return (
        panel(table, user).headed(notice) if table.is_turn_of(user) else board(table, user, notice)
    )


def board(table: Session, user: int, text: str = "", events: Sequence[Any] | None = None) -> Reply:
    return _with_turn(table, user, replace(table.board(events or ()), text=text))


def board_in_words(table: Session, user: int) -> Reply:
    return _with_turn(table, user, Screen(table.in_words()))


def confirm_resignation(table: Session, user: int, abandon: bool) -> Reply:
    table.require_live()
    text = table.resignation(table.own_sides(user)[0], abandon)
    end = Button("Abandon the campaign", "abandon") if abandon else Button("Resign", "resign")
    buttons = [replace(end, tone=Tone.DANGER), Button("Keep playing", "board")]
    if table.has_teams:
        text += "\n-# That ends it for your whole team. To leave alone, hand your seats over."
        buttons.append(SEATS_BUTTON)
    return Reply.at(table, Screen(text, choices=buttons))


def _with_turn(table: Session, user: int, screen: Screen) -> Reply:
    if table.awaited:
        told = table.ruleset.telling(table.saved.bundle, table.post(Occasion.ACTION), False)
        buttons = told.buttons if table.is_turn_of(user) else ()
        seats = [SEATS_BUTTON] if table.has_teams else []
        screen = replace(screen, caption=told.turn, footer=[*buttons, *seats])
    return Reply.at(table, screen)
