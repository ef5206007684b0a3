"""The Genestealers' turn, and their orders to several pieces at once."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import percent
from render.squares import scene as art
from ....players import odds
from ....players.errands import Errand, Orders
from ....players.groups import Charge, Fusillade, Gather
from ....players.ways import foothold
from ....rules import options
from ....rules.answers import Shoot
from ....rules.game import View
from ....rules.mission import GENESTEALERS
from ....rules.position import Piece
from ....rules.squares import Square
from ...wording import names
from ..scene import xy
from . import charges, codes, guide, labels, likely, marks, places, turns
from .sitting import MOST_OPTIONS, Sitting, first_script, lines

_MOST_CHARGES, _NEAR = 3, 12
_FAIR = 0.25
"""A lone charger with worse odds is not urged on."""
_BACK = Button("Back", "brood")
_FIRST_ODDS = "-# A charge's odds are for its first attacker's way in and first assault."


def ready(view: View) -> list[Piece]:
    return turns.ready(view, view.pieces(GENESTEALERS))


def main(sitting: Sitting) -> Screen:
    view, able = sitting.view, ready(sitting.view)
    rushes, shots = charges.possible(view), _shots(view, able)
    shots = shots if shots and _does_something(view, Fusillade()) else {}
    can_gather = _does_something(view, *closing_in(view))
    orders = [_fusillade(view, shots, codes.ALL)] if shots else []
    shown = rushes[:_MOST_CHARGES]
    fair = [
        rush for rush in shown if rush.first.kills >= _FAIR or len(charges.chargers(view, rush)) > 1
    ]
    orders += [charges.button(view, rush, codes.ALL) for rush in fair]
    orders += [Button("Gather near the Marines, unseen", "order close all", Tone.GO)] * can_gather
    forlorn = [charges.button(view, rush, codes.ALL) for rush in shown if rush not in fair]
    plans = [
        Button(f"Charge {names.piece(view, r.target)}", f"charge {r.target.id}") for r in rushes
    ]
    plans = plans[: MOST_OPTIONS // 2] + [Button("Fusillade", "fusillade")] * bool(shots)
    gathering = places.for_brood(view).items() if able else ()
    plans += [Button(f"Gather near {name}", f"gather {s}", note=s) for s, name in gathering]
    # The whole of a large ship is too small to choose between charges on.
    fray = [s for r in shown for s in (r.target.square, foothold(view, r.leader))]
    odds_on = tuple(art.Target(xy(r.target.square), percent(r.first.kills)) for r in shown)
    return sitting.screen(
        lines(
            sitting.title(names.team(view.mission, GENESTEALERS), f"{len(able)} with AP"),
            guide.for_brood(view, [rush.target for rush in fair], can_gather),
        ),
        sitting.picture(fray or _busiest_front(view, able), margin=4, targets=odds_on),
        caption=_FIRST_ODDS if rushes else "",
        choices=[*orders, *(replace(one, tone=Tone.PLAIN) for one in forlorn)],
        menus=[
            *([Menu("Order some of them…", plans[:MOST_OPTIONS])] if plans else []),
            *turns.roster(view, able, "Move one piece…"),
        ],
        footer=[
            Button("Standing orders", "habits"),
            turns.end(sitting, [GENESTEALERS], is_settled=not orders),
        ],
    )


def _busiest_front(view: View, able: Sequence[Piece]) -> list[Square]:
    """On a ship of several levels, the Marine whom most can gather near, and where those are."""
    fronts = [
        [front, *(foothold(view, piece) for piece in _near(view, able, front))]
        for front in (places.fronts(view) if view.mission.map.levels[1:] else ())
    ]
    return max(fronts, key=len, default=[])


def _near(view: View, pieces: Sequence[Piece], square: Square) -> list[Piece]:
    return [one for one in pieces if likely.distance(view, foothold(view, one), [square]) <= _NEAR]


def _does_something(view: View, *errands: Errand) -> bool:
    return first_script(view, GENESTEALERS, *errands) is not None


def _ids(pieces: Sequence[Piece]) -> tuple[str, ...]:
    return tuple(piece.id for piece in pieces)


def closing_in(view: View, pieces: Sequence[Piece] = ()) -> list[Gather]:
    """Each of those, or each that has not acted, gathers near the squad that is nearest to it."""
    fronts, groups = places.fronts(view), dict[Square, list[str]]()
    for piece in pieces or [one for one in ready(view) if not one.acted]:
        nearest = min(fronts, key=lambda s: likely.distance(view, foothold(view, piece), [s]))
        groups.setdefault(nearest, []).append(piece.id)
    return [Gather(square, tuple(ids)) for square, ids in groups.items()]


def pieces(sitting: Sitting) -> Screen:
    """For when there are more than a menu holds."""
    view = sitting.view
    able = sorted(ready(view), key=lambda piece: piece.number)
    return sitting.screen(
        "**Which piece?**",
        sitting.picture(),
        choices=[turns.choose(piece) for piece in able],
        footer=[_BACK],
    )


def charge(sitting: Sitting, id: str, chosen: Sequence[str]) -> Screen:
    view = sitting.view
    marine = {marine.id: marine for marine in view.marines()}[id]
    if (by_all := charges.at(view, marine)) is None:
        raise Refused(f"Nobody can reach {names.piece(view, marine)} now.")
    able = charges.chargers(view, by_all)
    going = _chosen(able, chosen)
    rush = charges.at(view, marine, going)
    return sitting.screen(
        f"**Charge {names.piece(view, marine)}** with {labels.some(view, going)}\n"
        "They go in turn until he falls, and blips convert as they are needed.",
        _picture(sitting, marine.square, able),
        caption=_FIRST_ODDS if rush else "None of those has a clear way to him. Choose others too.",
        choices=[charges.button(view, rush, codes.packed(going))] if rush else [],
        menus=[_who(view, able, going, f"charge {id}")],
        footer=[_BACK],
    )


def gather(sitting: Sitting, square: Square, chosen: Sequence[str]) -> Screen:
    view, name = sitting.view, places.for_brood(sitting.view).get(square, square)
    walks = view.deck.walks(square)
    able = sorted(ready(view), key=lambda piece: walks.get(foothold(view, piece), len(walks)))
    near = _near(view, able, square)
    going = _chosen(able, chosen) if chosen else []
    groups = {"Those chosen": going}
    if not chosen:
        idle = [piece for piece in able if not piece.acted]
        groups = {"All that have not acted": idle, f"Those within {_NEAR} squares": near}
    buttons: dict[str, Button] = {}
    for label, who in groups.items():
        route = f"order gather {square} {codes.packed(who)}"
        if who and route not in buttons and _does_something(view, Gather(square, _ids(who))):
            buttons[route] = Button(f"{label} · {len(who)}", route, Tone.GO)
    return sitting.screen(
        f"**Gather near {name}**\nEach gets as near as it can, and stays out of sight.",
        _picture(sitting, square, going or near),
        caption="" if buttons else "None of those can find a better place.",
        choices=list(buttons.values()),
        menus=[_who(view, able, going, f"gather {square}")] if able else [],
        footer=[_BACK],
    )


def fusillade(sitting: Sitting, chosen: Sequence[str]) -> Screen:
    view = sitting.view
    shots = _shots(view, ready(view))
    able = [view.position.pieces[id] for id in shots]
    going = _chosen(able, chosen)
    fires = _does_something(view, Fusillade(_ids(going)))
    aims = [shots[piece.id].target for piece in going]
    return sitting.screen(
        f"**Fusillade** by {labels.some(view, going)}\nEach fires while its AP last.",
        sitting.picture([*aims, *(piece.square for piece in able)], targets=marks.named(aims)),
        caption="" if fires else "None of those has a shot worth taking. Choose others too.",
        choices=[_fusillade(view, {p.id: shots[p.id] for p in going}, codes.packed(going))] * fires,
        menus=[_who(view, able, going, "fusillade")],
        footer=[_BACK],
    )


def ordered(sitting: Sitting, route: Sequence[str]) -> Orders:
    view = sitting.view
    *order, who = route
    ids = _ids(codes.unpacked(who, ready(view)))
    if not ids:
        raise LookupError(who)
    ids = () if who == codes.ALL else ids
    errand: Errand
    match order:
        case ["charge", id] if view.position.pieces[id].is_marine:
            errand = Charge(id, ids)
        case ["gather", square] if square in view.deck.floor:
            errand = Gather(square, ids)
        case ["close"]:
            return Orders(GENESTEALERS, tuple(closing_in(view)))
        case ["fusillade"]:
            errand = Fusillade(ids)
        case _:
            raise ValueError(f"No order {order}")
    return Orders(GENESTEALERS, (errand,))


def _chosen(pieces: Sequence[Piece], ids: Sequence[str]) -> list[Piece]:
    """All of them, until some are chosen."""
    if found := [piece for piece in pieces if piece.id in ids or not ids]:
        return found
    raise LookupError(ids)


def _who(view: View, able: Sequence[Piece], going: Sequence[Piece], here: str) -> Menu:
    options = [turns.entry(view, piece, f"{here} {piece.id}") for piece in able[:MOST_OPTIONS]]
    return Menu("Choose who…", options, many=True, chosen=[f"{here} {p.id}" for p in going])


def _picture(sitting: Sitting, square: Square, pieces: Sequence[Piece]) -> art.Scene:
    spots = [foothold(sitting.view, piece) for piece in pieces]
    return sitting.picture([square, *spots], targets=marks.named([square]))


def _shots(view: View, pieces: Sequence[Piece]) -> dict[str, Shoot]:
    """The best shot at a Marine, of each piece that has one where it stands."""
    best = {}
    for piece in pieces:
        legal = options.of(view, GENESTEALERS, piece) if piece.weapons else {}
        shots = [one for one in legal if isinstance(one, Shoot) and one.target in view.at]
        if shots:
            best[piece.id] = max(shots, key=lambda shot: _chance(view, shot))
    return best


def _chance(view: View, shot: Shoot) -> float:
    return odds.shot(view, shot).get(view.at[shot.target].ref, 0.0)


def _fusillade(view: View, shots: dict[str, Shoot], who: str) -> Button:
    best = max(shots.values(), key=lambda shot: _chance(view, shot))
    target = names.piece(view, view.at[best.target])
    label = f"Fusillade by {len(shots)} · best shot {percent(_chance(view, best))} at {target}"
    return Button(label, f"order fusillade {who}", Tone.GO)
