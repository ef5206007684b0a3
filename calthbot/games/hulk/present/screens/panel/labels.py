"""A move as a button: what it does, what it costs, and what it risks."""

from collections.abc import Iterable, Sequence

from calthbot.core.screen import Button, Tone
from calthbot.core.words import count, listed, percent, sentence
from ....players import danger
from ....players.danger import Threat
from ....players.routes import Route
from ....rules import guns
from ....rules.answers import (
    Assault,
    Cast,
    ClearJam,
    Convert,
    Door,
    Guard,
    Leave,
    Morph,
    Overwatch,
    Reload,
    Seal,
    Shoot,
    Step,
    Turn,
    Use,
    Volley,
)
from ....rules.figures import Model
from ....rules.game import View
from ....rules.position import Piece, Ref, Stand
from ....rules.squares import Facing, ahead_of, quarter_turns
from ...wording import names
from . import chances
from .moves import Activation, Move

ARROWS = dict(zip(Facing, "↑→↓←", strict=True))
_BARE = {
    Overwatch: "overwatch",
    Guard: "guard",
    ClearJam: "clear the jam",
    Reload: "reload",
    Convert: "convert",
    Seal: "seal the entry",
    Leave: "leave the ship",
}
_SIDES = ("front", "side", "rear")
_MOST_NAMED = 3
_LONGEST = 72
"""Discord shows 80 characters, and a reaction adds its Marine's number."""


def button(activation: Activation, move: Move) -> Button:
    """Green buttons are the ones that make a move."""
    return Button(label(activation, move), activation.route(move), Tone.GO)


def buttons(activation: Activation, moves: Iterable[Move]) -> list[Button]:
    return list({one.route: one for one in (button(activation, move) for move in moves)}.values())


def label(activation: Activation, move: Move, briefly: bool = False) -> str:
    what, odds = _deed(move, briefly)
    doing = sentence(", ".join(filter(None, (_going(activation, move.way), what))))
    price, peril = cost(activation, move), risk(activation, move)
    if briefly:
        price = price.replace(" ", "") if "+" in price else price
        peril = "reveals" if peril.startswith("reveals") else peril.removesuffix(" on the way")
    text = " · ".join(filter(None, (doing, price, odds, peril)))
    return text if briefly or len(text) <= _LONGEST else label(activation, move, briefly=True)


def cost(activation: Activation, move: Move) -> str:
    cp = activation.cp(move)
    parts = (f"{points} {unit}" for points, unit in ((move.cost - cp, "AP"), (cp, "CP")) if points)
    return " + ".join(parts) or "free"


def risk(activation: Activation, move: Move) -> str:
    """Of the way there, and for a Marine of being assaulted where he is not facing."""
    view, piece, way = activation.view, activation.piece, move.way
    if chance := activation.peril(way):
        return f"☠ {percent(chance)} on the way"
    if not piece.is_marine or activation.is_control:
        return ""
    if seen := danger.reveals(view, piece, way):
        return f"reveals {some(view, seen)}"
    if activation.springs(way):
        return "⚠ ambush"
    if activation.is_reaction or not way.actions:
        return ""
    threats = activation.threats(way)
    if move.is_attack:
        threats = [one for one in threats if one.side is not way.facing and not one.shoots]
    return exposed(way.facing, threats)


def exposed(facing: Facing, threats: Sequence[Threat]) -> str:
    """The worst of them, in two words."""
    if turns := [quarter_turns(facing, one.side) for one in threats if not one.shoots]:
        return f"⚠ {_SIDES[max(turns)]}"
    return "⚠ gunfire" if threats else ""


def warning(view: View, facing: Facing, threats: Sequence[Threat]) -> str:
    """Who could attack him next turn, and from where."""

    def who(shoot: bool) -> str:
        refs = list(dict.fromkeys(one.who for one in threats if one.shoots is shoot))
        return names.piece(view, refs[0]) if len(refs) == 1 else f"{len(refs)} enemies"

    turns = sorted({quarter_turns(facing, one.side) for one in threats if not one.shoots})
    said = [f"{who(False)} could assault his {listed(_SIDES[n] for n in turns)}"] if turns else []
    if any(one.shoots for one in threats):
        is_same = len({one.who for one in threats}) == 1
        shot = f"{who(True)} could shoot him"
        said.append(shot if not said else "or shoot him" if is_same else f"and {shot}")
    return f"⚠ Next turn {', '.join(said)}." if said else ""


def some(view: View, pieces: Sequence[Piece | Ref]) -> str:
    """By name, or if there are many then by number."""
    if len(pieces) == 1:
        return names.piece(view, pieces[0])
    numbers = [f"#{piece.id[1:]}" for piece in pieces]
    if len(numbers) > _MOST_NAMED + 1:
        numbers[_MOST_NAMED:] = [f"{len(numbers) - _MOST_NAMED} more"]
    return listed(numbers)


def state(view: View, piece: Piece) -> str:
    """Such as "C4 → · 4 AP · overwatch"."""
    where = f"entry {piece.entry}" if piece.entry else piece.square
    facing = f" {ARROWS[piece.facing]}" if piece.square and not piece.is_blip else ""
    stand = "" if piece.stand is Stand.NONE else piece.stand.value
    jam = ("jammed" if piece.is_marine else "overloaded") if piece.jammed else ""
    return " · ".join(filter(None, (where + facing, f"{piece.ap} AP", stand, jam)))


def carried(view: View, piece: Piece) -> str:
    """Its weapons with their ammunition, or what a blip of one's own holds."""
    if piece.is_blip:
        kind = view.mission.blips.get(piece.holds)
        models = kind.models if kind else ()
        return listed(_held(view, one) for one in models)
    shots = {id: guns.ammunition(view, piece, id) for id in piece.weapons}
    return ", ".join(
        names.weapon(view, id) + ("" if left is None else f" ({left} left)")
        for id, left in shots.items()
    )


def _held(view: View, model: Model) -> str:
    """A gun is named only if it is not the first that its kind lists."""
    usual = view.figures.fighters[model.kind].weapons[:1]
    others = listed(names.weapon(view, id) for id in model.weapons if id not in usual)
    return f"{model.count} × {names.kind(view, model.kind)}{f' ({others})' * bool(others)}"


def _going(activation: Activation, way: Route) -> str:
    if not way.actions:
        return ""
    if activation.piece.is_blip:
        return f"to {way.square}"
    to = "face" if way.square == activation.piece.square else way.square
    return f"{to} {ARROWS[way.facing]}"


def _deed(move: Move, briefly: bool) -> tuple[str, str]:
    """What is done at the end of the way, and its odds."""
    there, times = move.there, f" ×{move.times}" if move.times > 1 else ""
    match move.action:
        case None:
            return "", ""
        case Shoot() as shot:
            return _shot(move, shot, times, briefly)
        case Assault():
            return f"assault {_target(there, chances.struck(move))}{times}", chances.of_fight(move)
        case Step(_, to, facing):
            return f"{to} {ARROWS[facing]}", ""
        case Turn(_, facing):
            return f"face {ARROWS[facing]}", ""
        case Door(_, square):
            verb = "open" if square in there.position.closed else "close"
            return f"{verb} {names.barrier(there, square).replace('the ', '')}", ""
        case Use(id):
            marine = there.position.pieces[id]
            ahead = (ahead_of(square, marine.facing) for square in there.footprint(marine))
            console = next(there.fixtures[square] for square in ahead if square in there.fixtures)
            return f"work {names.objective(there, console.id)}", ""
        case Morph(_, weapon):
            return f"morph: {names.weapon(there, weapon)}", ""
        case Volley(_, weapons):
            return f"volley of {count(len(set(map(there.figures.gun, weapons))), 'gun')}", ""
        case Cast(_, power, target):
            return f"{there.figures.powers[power].name} {target}".strip(), ""
    return _BARE[type(move.action)], ""


def _shot(move: Move, shot: Shoot, times: str, briefly: bool) -> tuple[str, str]:
    there = move.there
    weapon, firer = there.weapon(shot.weapon), there.position.pieces[shot.piece]
    if weapon.area or shot.also:
        at = f" at {shot.target}" if weapon.area else ""
        return (
            f"{weapon.name.removesuffix(' launcher') if briefly else weapon.name}{at}",
            chances.of_several(move, briefly),
        )
    ((target, chance),) = chances.shot(move).items()
    verb = f"{weapon.name} at" if guns.weapons(there, firer)[1:] else "shoot"
    return f"{verb} {shot.target if briefly else _target(there, target)}{times}", percent(chance)


def _target(view: View, target: Ref) -> str:
    return names.target(view, target).removeprefix("the ")
