"""Whether a gun can fire, and the actions that see to it: stands, jams, reloads and morphing."""

from . import dice
from .answers import ClearJam, Guard, Morph, Overwatch, Reload, Volley
from .events import GunChanged, Mishap, Morphed, Stood, VolleyBegan
from .figures import Deed, Trait
from .game import Game
from .position import Phase, Piece, Stand
from .refusals import Fault, Why
from .rule import Rule


def weapons(game: Game, piece: Piece) -> list[str]:
    """Each way to fire each gun that it has."""
    every = game.figures.fighters[piece.kind].weapons
    return [id for id in every if game.figures.gun(id) in piece.weapons]


def morphs(game: Game, piece: Piece) -> list[str]:
    if not game.has(piece, Trait.OBLITERATOR):
        return []
    return list(dict.fromkeys(map(game.figures.gun, game.figures.fighters[piece.kind].weapons)))


def shot_cost(game: Game, piece: Piece, id: str) -> int:
    """Of a shot that is not free. Each caster has its own for a psychic attack."""
    return game.fighter(piece).powers.get(id, game.figures.weapons[id].ap)


def ammunition(game: Game, piece: Piece, id: str) -> int | None:
    """None if it never runs out."""
    owner = game.figures.fighters[piece.kind]
    return dice.shots_left(game.figures.weapons[id], owner, piece.fired.get(id, 0))


def has_flame(game: Game, piece: Piece) -> bool:
    held = morphs(game, piece) or piece.weapons
    return any(game.figures.weapons[id].flame and ammunition(game, piece, id) != 0 for id in held)


def fault(game: Game, piece: Piece, id: str) -> Fault | None:
    if id not in weapons(game, piece):
        return Fault(Why.NO_SUCH_WEAPON, id)
    weapon = game.figures.weapons[id]
    if piece.jammed and dice.jam_stops(weapon, game.fighter(piece)):
        return Fault(Why.JAMMED, id)
    if piece.must_morph:
        return Fault(Why.MUST_MORPH, id)
    if game.figures.gun(id) in piece.recharging:
        return Fault(Why.RECHARGING, id)
    if ammunition(game, piece, id) == 0:
        return Fault(Why.EMPTY, id)
    if not weapon.psychic and any(map(game.is_jinxed, game.footprint(piece))):
        return Fault(Why.JINXED, id)
    return None


def overwatch_weapon(game: Game, piece: Piece) -> str | None:
    is_mounted = game.has(piece, Trait.DREADNOUGHT)
    for id in piece.weapons:
        weapon = game.figures.weapons[id]
        if weapon.overwatch and weapon.hull == is_mounted:
            return id
    return None


def fires_on_the_move(game: Game, piece: Piece, id: str) -> bool:
    weapon = game.figures.weapons[id]
    return weapon.on_the_move and weapon.hull == game.has(piece, Trait.DREADNOUGHT)


def _overwatch_price(game: Game, piece: Piece, action: Overwatch) -> int | Fault:
    moves, id = game.moves(piece), overwatch_weapon(game, piece)
    cost = moves.cost(Deed.STAND) or moves.cost(Deed.OVERWATCH)
    if cost is None or id is None:
        return Fault(Why.CANNOT)
    return Fault(Why.ALREADY) if piece.stand is Stand.OVERWATCH else fault(game, piece, id) or cost


def _guard_price(game: Game, piece: Piece, action: Guard) -> int | Fault:
    if piece.stand is Stand.GUARD:
        return Fault(Why.ALREADY)
    return game.moves(piece).cost(Deed.STAND) or Fault(Why.CANNOT)


def _stand(game: Game, piece: Piece, action: Overwatch | Guard) -> None:
    stand = Stand.GUARD if isinstance(action, Guard) else Stand.OVERWATCH
    game.change(piece, stand=stand)
    game.emit(Stood(piece.ref, stand))


def _clear_price(game: Game, piece: Piece, action: ClearJam) -> int | Fault:
    if not piece.jammed:
        return Fault(Why.NOT_JAMMED)
    return game.moves(piece).cost(Deed.OVERLOAD) or game.rules.jam_ap


def _clear(game: Game, piece: Piece, action: ClearJam) -> None:
    game.change(piece, jammed=False)
    game.emit(GunChanged(piece.ref, Mishap.CLEARED))


def _reloadable(game: Game, piece: Piece) -> str | None:
    return next((id for id in piece.fired if game.figures.weapons[id].reload_ap), None)


def _reload_price(game: Game, piece: Piece, action: Reload) -> int | Fault:
    if piece.reloaded or (id := _reloadable(game, piece)) is None:
        return Fault(Why.NO_RELOAD)
    return game.figures.weapons[id].reload_ap or 0


def _reload(game: Game, piece: Piece, action: Reload) -> None:
    fired = {id: shots for id, shots in piece.fired.items() if id != _reloadable(game, piece)}
    game.change(piece, fired=fired, reloaded=True)
    game.emit(GunChanged(piece.ref, Mishap.RELOADED))


def _morph_price(game: Game, piece: Piece, action: Morph) -> int | Fault:
    if not game.has(piece, Trait.OBLITERATOR):
        return Fault(Why.CANNOT)
    if action.weapon not in morphs(game, piece):
        return Fault(Why.NO_SUCH_WEAPON, action.weapon)
    if action.weapon in piece.weapons:
        return Fault(Why.ALREADY)
    return 0 if game.is_setting_out(piece.seat) else game.rules.morph_ap


def _morph(game: Game, piece: Piece, action: Morph) -> None:
    game.change(piece, weapons=(action.weapon,), must_morph=False)
    game.emit(Morphed(piece.ref, action.weapon))


def _volley_price(game: Game, piece: Piece, action: Volley) -> int | Fault:
    if not game.has(piece, Trait.DREADNOUGHT):
        return Fault(Why.CANNOT)
    if game.position.phase is not Phase.MARINES:
        return Fault(Why.OWN_TURN_ONLY)
    if not action.weapons:
        return Fault(Why.NO_SUCH_WEAPON)
    faults = (fault(game, piece, id) for id in action.weapons)
    return next(filter(None, faults), None) or game.figures.volley_cost(action.weapons)


def _volley(game: Game, piece: Piece, action: Volley) -> None:
    cost = game.figures.volley_cost(action.weapons)
    game.change(piece, volley=dict.fromkeys(map(game.figures.gun, action.weapons), cost))
    game.emit(VolleyBegan(piece.ref, action.weapons, cost))


RULES = {
    Overwatch: Rule(_overwatch_price, _stand),
    Guard: Rule(_guard_price, _stand),
    ClearJam: Rule(_clear_price, _clear),
    Reload: Rule(_reload_price, _reload),
    Morph: Rule(_morph_price, _morph),
    Volley: Rule(_volley_price, _volley),
}
