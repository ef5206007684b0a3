"""A squad's screens: its Marines, its sheet, and one order for a quiet turn."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import listed
from ....players.errands import Orders
from ....players.groups import Advance
from ....rules import command
from ....rules.answers import Muster
from ....rules.game import View
from ....rules.mission import Squad
from ....rules.position import Piece
from ....rules.squares import Square
from ...wording import names
from . import codes, guide, labels, marks, places, turns
from .sitting import MOST_OPTIONS, Sitting, first_script, lines

_MOST_ADVANCES = 2


def named(view: View, id: str) -> Squad:
    return {squad.id: squad for squad in view.mission.squads}[id]


def members(view: View, squad: Squad) -> list[Piece]:
    return [marine for marine in view.marines() if marine.squad == squad.id]


def held(sitting: Sitting) -> list[Squad]:
    """Those that this person can still order in this turn."""
    view, seats = sitting.view, sitting.desk.awaited
    return [one for one in view.mission.squads if one.seat in seats and members(view, one)]


def sheets(view: View, squad: Squad) -> list[str]:
    """Those that it could change to."""
    musters = (Muster(squad.id, sheet) for sheet in squad.sheets)
    return [one.sheet for one in musters if not command.muster_fault(view, squad.seat, one)]


def can_advance(view: View, squad: Squad) -> bool:
    """An order to advance on its likeliest objective would still have somebody act."""
    able = turns.ready(view, members(view, squad))
    square = next(iter(places.for_marines(view, able)), "")
    return _advances(view, able, square, view.command_left(squad.seat))


def _advances(view: View, going: Sequence[Piece], square: Square, cp: int) -> bool:
    order = Advance(square, tuple(marine.id for marine in going), with_cp=cp > 0)
    return bool(going and first_script(view, going[0].seat, order))


def _is_in(view: View, marines: Sequence[Piece], square: Square) -> bool:
    """That square stands for a room, which the squad has reached."""
    room = view.deck.room.get(square)
    is_goal = any(one.square == square for one in view.mission.objectives)
    return bool(room and not is_goal and any(one.square in room.squares for one in marines))


def command_points(view: View, seat: str) -> str:
    """That seat's, and in small type those of the rest of its team."""
    seats = [one for one in view.mission.marine_seats if one != seat and view.has_command(one)]
    rest = " · ".join(f"{names.seat(view.mission, s)}: **{view.command_left(s)}**" for s in seats)
    own = f"**{view.command_left(seat)} CP**" if view.has_command(seat) else "no CP"
    return lines(own, f"-# CP of {rest}" if rest else "")


def main(sitting: Sitting, id: str) -> Screen:
    view, squad = sitting.view, named(sitting.view, id)
    seat, marines, seats = sitting.awaited(squad.seat), members(view, squad), sitting.desk.awaited
    able = turns.ready(view, marines)
    goals = list(places.for_marines(view, able).items())
    cp = view.command_left(seat)
    likeliest = [(s, name) for s, name in goals[:_MOST_ADVANCES] if not _is_in(view, marines, s)]
    usual = [(s, name) for s, name in likeliest if _advances(view, able, s, cp)]
    ends = [turns.end(sitting, [seat], is_settled=not usual)]
    if seats[1:]:
        is_settled = not usual and not any(can_advance(view, one) for one in held(sitting))
        own = replace(ends[0], tone=Tone.PLAIN) if is_settled else ends[0]
        ends = [own, turns.end(sitting, seats, is_settled)]
    concerned = marines if usual else [piece for one in seats for piece in view.pieces(one)]
    return sitting.screen(
        lines(
            sitting.title(squad.name, command_points(view, seat)),
            _muster(view, squad),
            guide.for_squad(view, seat, bool(usual)),
        ),
        sitting.picture([marine.square for marine in marines], margin=4),
        caption=turns.loose_ends(view, concerned),
        choices=[_advance(squad, able, s, f"Advance on {name}", cp) for s, name in usual],
        menus=[*_elsewhere(squad, goals), *_sheets(view, squad), *_other_squads(sitting, squad)],
        extras=[turns.choose(marine) for marine in marines if turns.can_act(view, marine)],
        footer=[*turns.redraw(sitting, seat), Button("Standing orders", "habits"), *ends],
    )


def advance(sitting: Sitting, id: str, square: Square, chosen: Sequence[str]) -> Screen:
    """For choosing who goes."""
    view, squad = sitting.view, named(sitting.view, id)
    able, here = turns.ready(view, members(view, squad)), f"advance {id} {square}"
    going = [marine for marine in able if marine.id in chosen or not chosen]
    name = places.for_marines(view, able)[square]
    budgets = dict.fromkeys((view.command_left(squad.seat), 0))
    useful = [cp for cp in budgets if _advances(view, going, square, cp)]
    options = [turns.entry(view, marine, f"{here} {marine.id}") for marine in able]
    return sitting.screen(
        f"**{squad.name}: advance on {name}**\n{labels.some(view, going)} will move, fire at "
        "what comes in sight, and cover the way.",
        sitting.picture([square, *(one.square for one in able)], targets=marks.named([square])),
        caption="" if useful else "None of those can find a better place.",
        choices=[_advance(squad, going, square, "Advance", cp) for cp in useful],
        menus=[Menu("Who goes…", options, many=True, chosen=[f"{here} {m.id}" for m in going])],
        footer=[Button("Back", f"squad {id}")],
    )


def advanced(sitting: Sitting, id: str, square: Square, who: str, with_cp: bool) -> Orders:
    view, squad = sitting.view, named(sitting.view, id)
    going = tuple(marine.id for marine in codes.unpacked(who, members(view, squad)))
    if not going or square not in view.deck.floor:
        raise LookupError(who)
    return Orders(sitting.awaited(squad.seat), (Advance(square, going, with_cp=with_cp),))


def _advance(squad: Squad, going: Sequence[Piece], square: Square, label: str, cp: int) -> Button:
    """`cp` is the most that it may spend, which is all that the squad has or none."""
    route = f"order advance {squad.id} {square} {codes.packed(going)} {'cp' if cp else 'ap'}"
    return Button(f"{label} · {f'up to {cp}' if cp else 'no'} CP", route, Tone.GO)


def _elsewhere(squad: Squad, goals: Sequence[tuple[Square, str]]) -> list[Menu]:
    options = [Button(f"Advance on {name}", f"advance {squad.id} {s}", note=s) for s, name in goals]
    return (
        [Menu("Advance elsewhere, with some, or with no CP…", options[:MOST_OPTIONS])]
        if options
        else []
    )


def _sheets(view: View, squad: Squad) -> list[Menu]:
    options = []
    for id in sheets(view, squad)[:MOST_OPTIONS]:
        sheet = view.mission.sheets[id]
        models = names.models(view, sheet.models)
        options.append(Button(sheet.name, f"sheet {squad.id} {id}", note=models))
    if not options:
        return []
    sheet = view.mission.sheets[view.position.sheets[squad.id]]
    own = f"Sheet: {sheet.name}. Change to…"
    return [Menu(own if view.mission.squads[1:] else "Change to another force…", options)]


def _muster(view: View, squad: Squad) -> str:
    """Who is in a side's only force, for as long as that can be changed."""
    if view.mission.squads[1:] or not sheets(view, squad):
        return ""
    who = listed(names.piece(view, marine) for marine in members(view, squad))
    return (
        f"**{view.mission.sheets[view.position.sheets[squad.id]].name}:** {who}. "
        "Until one acts, you may change to another force."
    )


def _other_squads(sitting: Sitting, squad: Squad) -> list[Menu]:
    view = sitting.view
    options = [
        Button(
            one.name,
            f"squad {one.id}",
            note=f"{len(turns.ready(view, members(view, one)))} with AP left",
        )
        for one in held(sitting)
        if one is not squad
    ]
    return [Menu("Another squad…", options)] if options else []
