"""Retreat, which a player chooses, and rout, which a card forces."""

from calthbot.core.scribe import Foul, Scribe
from .ending import remove
from .figures import Figures
from .iterations import may_retreat
from .state import Battle, Game
from .terms import Side, Stage, Way


def retreat(
    game: Game, scribe: Scribe, figures: Figures, way: Way = Way.OPEN, thunderhawks: bool = False
) -> Game:
    """`thunderhawks` is for a force of nothing else."""
    battle = game.battle_at(Stage.PLAYING)
    side = battle.active
    if not may_retreat(figures, battle):
        raise Foul(f"Nobody may retreat before iteration {figures.retreat.from_iteration}.")
    if obstacle := _obstacle(battle, side, way, thunderhawks):
        raise Foul(f"{side} cannot retreat: {obstacle}.")
    scribe.say(f"Iteration {battle.iteration}: **{side} retreats.**")
    scribe.say(_falling_back(battle, side, way))
    return remove(game, scribe, battle, side)


def rout(
    game: Game,
    scribe: Scribe,
    side: Side,
    everyone: bool = False,
    way: Way = Way.OPEN,
    thunderhawks: bool = False,
) -> Game:
    battle = game.battle_at()
    scribe.say(f"**{'All' if everyone else 'Some'} {side} units are routed.**")
    if way is Way.MARKED:
        scribe.say("They are **destroyed**: the area already has a Routed marker.")
    elif obstacle := _obstacle(battle, side, way, thunderhawks):
        scribe.say(f"They are **destroyed** (house rule): {obstacle}.")
    else:
        scribe.say(_falling_back(battle, side, way))
    return remove(game, scribe, battle, side) if everyone else game


def _obstacle(battle: Battle, side: Side, way: Way, thunderhawks: bool) -> str:
    if side is battle.attacker and not battle.coexistence:
        return ""
    if way is Way.NONE:
        return "there is no friendly or neutral area next to them"
    if way is Way.CREVASSE and not thunderhawks:
        return "only Thunderhawks can fall back over a crevasse"
    return ""


def _falling_back(battle: Battle, side: Side, way: Way) -> str:
    marker = "It keeps its Routed marker" if way is Way.MARKED else "Put a Routed marker there"
    if side is battle.attacker and not battle.coexistence:
        return f"They leave the fight and stay in their origin area. {marker}."
    if way is Way.CREVASSE:
        return f"They fly over the crevasse to an adjacent friendly or neutral area. {marker}."
    return (
        f"They move to an adjacent friendly or neutral area. {marker}. "
        "Only Thunderhawks may cross a crevasse."
    )
