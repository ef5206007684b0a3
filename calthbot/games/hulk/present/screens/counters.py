"""How each piece is drawn."""

from render.squares import scene as art
from render.squares.scene import Body, Weapon
from ...rules.figures import Faction, Trait
from ...rules.game import View
from ...rules.position import HIDDEN, Phase, Piece, Stand
from .ship import xy

_BODIES = {
    "blip": Body.BLIP,
    "purestrain": Body.GENESTEALER,
    "aberrant": Body.ABERRANT,
    "magus": Body.MAGUS,
    "patriarch": Body.PATRIARCH,
    "abaddon": Body.ABADDON,
    "obliterator": Body.OBLITERATOR,
}
_GUNS = {
    "heavy-flamer": Weapon.FLAMER,
    "combi-flamer": Weapon.FLAMER,
    "assault-cannon": Weapon.ASSAULT_CANNON,
    "cyclone": Weapon.CYCLONE,
    "grenade-launcher": Weapon.MISSILE,
    "missile-launcher": Weapon.MISSILE,
    "melta-gun": Weapon.MELTA,
    "combi-melta": Weapon.MELTA,
    "heavy-plasma-gun": Weapon.PLASMA,
    "conversion-beamer": Weapon.PLASMA,
    "special-weapon": Weapon.PLASMA,
    "reaper": Weapon.HEAVY_GUN,
    "heavy-weapon": Weapon.HEAVY_GUN,
    "talon": Weapon.CLAWS,
}
_PLAIN_GUNS = {
    "storm-bolter": Weapon.STORM_BOLTER,
    "bolter": Weapon.BOLTER,
    "cult-rifle": Weapon.BOLTER,
}
_STANCES = {Stand.OVERWATCH: art.Stance.OVERWATCH, Stand.GUARD: art.Stance.GUARD}


def counter(view: View, piece: Piece) -> art.Piece:
    return art.Piece(
        xy(piece.square),
        _body(view, piece),
        art.Facing(piece.facing),
        label=str(piece.number),
        squad=squad_colour(view, piece.squad),
        weapon=_weapon(view, piece),
        leader=view.has(piece, Trait.LEADER),
        stance=_stance(view, piece),
        spent=_is_finished(view, piece),
        value=known_value(piece),
    )


def known_value(piece: Piece) -> str:
    return "" if piece.holds == HIDDEN else piece.holds


def squad_colour(view: View, squad: str) -> int:
    return next((n for n, one in enumerate(view.mission.squads) if one.id == squad), 0)


def _body(view: View, piece: Piece) -> Body:
    fighter = view.figures.fighters[piece.kind]
    if piece.kind in _BODIES:
        return _BODIES[piece.kind]
    if Trait.DREADNOUGHT in fighter.traits:
        return Body.DREADNOUGHT
    if fighter.faction is Faction.CHAOS:
        return Body.CHAOS_TERMINATOR
    if fighter.faction is Faction.CULT:
        return Body.HYBRID
    return Body.POWER_ARMOUR if fighter.moves == "power-armour" else Body.TERMINATOR


def _weapon(view: View, piece: Piece) -> Weapon | None:
    """What sets it apart: a special gun, then what it fights with, then a plain gun."""
    special = next((_GUNS[id] for id in piece.weapons if id in _GUNS), None)
    plain = next((_PLAIN_GUNS[id] for id in piece.weapons if id in _PLAIN_GUNS), None)
    if view.has(piece, Trait.OBLITERATOR):
        return special or plain
    return special or _blade(view, piece) or plain


def _blade(view: View, piece: Piece) -> Weapon | None:
    if view.has(piece, Trait.STORM_SHIELD):
        return Weapon.SHIELD
    if view.has(piece, Trait.CUTTER):
        return Weapon.AXE
    if view.has(piece, Trait.ALL_ROUND) or view.has(piece, Trait.INSPIRATION):
        return Weapon.HAMMER
    return Weapon.SWORD if view.fighter(piece).front.parries else None


def _stance(view: View, piece: Piece) -> art.Stance | None:
    if view.is_dormant(piece):
        return art.Stance.DORMANT
    return art.Stance.JAMMED if piece.jammed else _STANCES.get(piece.stand)


def _is_finished(view: View, piece: Piece) -> bool:
    """Only in its own side's turn."""
    own = Phase.MARINES if piece.is_marine else Phase.GENESTEALERS
    return view.position.phase is own and not piece.ap and not view.is_dormant(piece)
