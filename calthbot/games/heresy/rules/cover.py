"""Fortifications, breaches, crevasses and Thunderhawks."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe
from .figures import Figures
from .state import Battle, Game, Ground
from .terms import Fortification


def cover(figures: Figures, ground: Ground) -> int:
    """What the defenders take off regular damage. The bonuses do not add up."""
    if ground.fortification is Fortification.NONE and not ground.crevasse:
        return 0
    if ground.thunderhawks:
        return figures.cover.breached
    if ground.crevasse or ground.fortification is Fortification.UNBREACHED:
        return figures.cover.unbreached
    return figures.cover.breached


def passive_cover(figures: Figures, battle: Battle) -> int:
    return cover(figures, battle.ground) if battle.passive is battle.defender else 0


def to_resist(figures: Figures, battle: Battle) -> int:
    return max(0, battle.play.damage - passive_cover(figures, battle))


def cover_text(figures: Figures, ground: Ground) -> str:
    if not (bonus := cover(figures, ground)):
        return "none"
    causes = {
        f"{ground.fortification} fortification": ground.fortification is not Fortification.NONE,
        "crevasse": ground.crevasse,
        "against Thunderhawks": ground.thunderhawks,
    }
    return f"−{bonus} damage ({', '.join(cause for cause in causes if causes[cause])})"


def change_ground(
    game: Game,
    scribe: Scribe,
    figures: Figures,
    fortification: Fortification | None = None,
    crevasse: bool | None = None,
    thunderhawks: bool | None = None,
) -> Game:
    battle = game.battle_at()
    if battle.coexistence:
        raise Foul("A coexistence battle is fought inside one area, so nobody has cover.")
    ground = Ground(
        fortification or battle.ground.fortification,
        battle.ground.crevasse if crevasse is None else crevasse,
        battle.ground.thunderhawks if thunderhawks is None else thunderhawks,
    )
    text = cover_text(figures, ground)
    if ground == battle.ground:
        raise Foul(f"That changes nothing. The defender's cover: {text}.")
    scribe.say(f"{battle.defender} cover is now: {text}.")
    return replace(game, battle=replace(battle, ground=ground))


def bombard(scribe: Scribe, figures: Figures, damage: int, fortification: Fortification) -> int:
    bonus = cover(figures, Ground(fortification))
    left = max(0, damage - bonus)
    less = f", less {bonus} for the {fortification} fortification" if bonus else ""
    scribe.say(f"Bombardment of {damage}{less}: **{left} damage** to assign.")
    scribe.say("-# Heroes take none of it, and a crevasse is no help.")
    return left
