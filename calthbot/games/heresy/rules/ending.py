"""The three ways in which a battle ends."""

from dataclasses import replace

from calthbot.core.scribe import Scribe
from .state import Battle, Game
from .terms import Ending, Side, Stage


def settle(game: Game, scribe: Scribe, battle: Battle) -> Game:
    """Cards already played are still resolved, so empty hands end it only between iterations."""
    if battle.stage is Stage.PLAYING and not any(battle.hands[side] for side in Side):
        return finish(game, scribe, battle, Ending.CARDS)
    return replace(game, battle=battle)


def wipe_out(game: Game, scribe: Scribe, side: Side) -> Game:
    # The last iteration's damage is assigned on the table after the battle has ended here.
    last = game.battle
    battle = last if last and last.struck is side and not last.removed else game.battle_at()
    scribe.say(f"**{side} is wiped out.**")
    return remove(game, scribe, battle, side)


def remove(game: Game, scribe: Scribe, battle: Battle, side: Side) -> Game:
    return finish(game, scribe, replace(battle, removed=side, struck=None), Ending.REMOVED)


def finish(game: Game, scribe: Scribe, battle: Battle, ending: Ending) -> Game:
    battle = replace(battle, stage=Stage.OVER, ending=ending)
    scribe.say(f"🏁 **The battle is over:** {ending_text(battle)}.")
    if battle.removed is battle.defender and not battle.coexistence:
        scribe.say(f"{battle.attacker} may move any attacking units and Heroes into the area.")
    elif not battle.removed and not battle.coexistence:
        scribe.say(f"-# {battle.attacker} may move in only if no defending unit is left.")
    return replace(game, battle=battle)


def ending_text(battle: Battle) -> str:
    if battle.removed:
        return f"no {battle.removed} unit or Hero is left in it"
    if battle.ending is Ending.CARDS:
        return "both sides are out of cards"
    return "its last iteration is done"
