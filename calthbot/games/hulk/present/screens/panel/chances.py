"""The exact odds of a move's attack, in a button's words."""

from dataclasses import replace

from calthbot.core.words import listed, percent
from ....players import danger, goals, odds
from ....players.odds import Fight
from ....rules import assault, guns, shooting
from ....rules.answers import Assault, Shoot
from ....rules.game import View
from ....rules.mission import Aim
from ....rules.position import Ref
from ....rules.squares import Square
from ...wording import names
from .moves import Activation, Move

_MOST_NAMED = 4


def shot(move: Move) -> dict[Ref, float]:
    """For all that it rolls against, the chance that any of its shots tells."""
    there, action = move.there, move.action
    assert isinstance(action, Shoot)
    chances = odds.shot(there, action)
    if move.times == 1:
        return chances
    ((target, first),) = chances.items()
    piece, gun = there.position.pieces[action.piece], there.figures.gun(action.weapon)
    before = piece.misses if (piece.aim, piece.firing) == (target.id, gun) else 0
    survives = 1 - first
    for misses in range(before + 1, before + move.times):
        firer = replace(piece, aim=target.id, firing=gun, misses=misses)
        bonus = shooting.sustained(there, firer, action.weapon, target)
        survives *= 1 - odds.kill(there, action.weapon, target, bonus)
    return {target: 1 - survives}


def can_harm(move: Move) -> bool:
    """Anything but its own side."""
    assert move.action
    there, firer = move.there, move.there.position.pieces[move.action.piece]
    harmed = (target for target, chance in shot(move).items() if chance)
    return not all(shooting.is_friendly(there, firer, target.square) for target in harmed)


def fight(move: Move) -> Fight:
    """Over all of its rounds, once the attacker has arrived."""
    assert isinstance(move.action, Assault)
    once = odds.fight(move.there, move.action)
    rounds = sum((1 - once.kills - once.dies) ** before for before in range(move.times))
    return Fight(once.kills * rounds, once.dies * rounds)


def worth(activation: Activation, move: Move) -> float:
    """What an attack is likely to gain, for putting the best first. A door is worth little."""
    there, piece = move.there, activation.piece

    def value(target: Ref) -> float:
        if other := there.at.get(target.square):
            return -2.0 if other.is_marine == piece.is_marine else 1.0
        return 1.0 if target.square in there.fixtures else 0.01

    if isinstance(move.action, Shoot):
        gain = sum(value(target) * chance for target, chance in shot(move).items())
        gain += 10 * (bool(burns(move)) - wastes_the_flamer(move))
    else:
        ends = fight(move)
        gain = value(struck(move)) * ends.kills - ends.dies * (0.9 if piece.is_marine else 0.1)
    return gain * (1 - activation.peril(move.way))


def struck(move: Move) -> Ref:
    assert isinstance(move.action, Assault)
    attacker = move.there.position.pieces[move.action.piece]
    target = assault.target_of(move.there, attacker, move.action.target)
    assert target
    return target


def flames(move: Move) -> set[Square]:
    """The squares that it would set alight."""
    there, action = move.there, move.action
    if not isinstance(action, Shoot) or not there.weapon(action.weapon).flame:
        return set()
    return set(shooting.blast(there, action.target)).difference(there.position.closed)


def held_off(move: Move) -> int:
    """How many enemies could no longer attack the firer next turn, for its flames."""
    if not (area := flames(move)):
        return 0
    assert move.action
    there = move.there
    alight = View(there.content, there.position.copy(), there.viewer)
    alight.alter(flames=tuple(sorted(area.union(there.position.flames))))
    firer = there.position.pieces[move.action.piece]
    before, after = ({one.who for one in danger.threats(view, firer)} for view in (there, alight))
    return len(before - after)


def wastes_the_flamer(move: Move) -> bool:
    """It would leave the only flamer too few shots for the mission."""
    there, action = move.there, move.action
    if not isinstance(action, Shoot) or not flames(move) or burns(move):
        return False
    firer = there.position.pieces[action.piece]
    shots = guns.ammunition(there, firer, action.weapon)
    return goals.is_vital(there, firer) and shots is not None and shots <= goals.burns_left(there)


def burns(move: Move) -> list[str]:
    """The names of the objectives that its flames would meet."""
    there, area = move.there, flames(move)
    unmet = (one for one in there.mission.objectives if not there.is_met(one))
    return [one.name for one in unmet if one.aim is Aim.BURN and one.square in area]


def of_fight(move: Move) -> str:
    ends, target = fight(move), struck(move)
    if target.square in move.there.at:
        return f"kills {percent(ends.kills)}, dies {percent(ends.dies)}"
    return percent(ends.kills)


def of_several(move: Move, briefly: bool = False) -> str:
    """Who is caught, friends first, such as "⚠ own Sergeant 2 83% · #7 and #8 83% each".

    `briefly` gives each side a range. The picture has the odds for each.
    """
    assert move.action
    there, firer = move.there, move.there.position.pieces[move.action.piece]
    groups: dict[tuple[bool, str], dict[Ref, float]] = {}
    for target, chance in shot(move).items():
        is_enemy = not shooting.is_friendly(there, firer, target.square)
        if chance:
            groups.setdefault((is_enemy, "" if briefly else percent(chance)), {})[target] = chance
    parts = [f"burns {names.in_a_sentence(name)}" for name in burns(move)]
    for (is_enemy, _), caught in sorted(groups.items()):
        ends = dict.fromkeys(map(percent, (min(caught.values()), max(caught.values()))))
        whose, who = "" if is_enemy else "⚠ own ", _caught(there, list(caught), briefly)
        parts.append(f"{whose}{who} {'-'.join(ends)}" + " each" * (len(caught) > 1 and not briefly))
    if wastes_the_flamer(move):
        return "⚠ loses the mission"
    if not parts and (barred := held_off(move)):
        return f"holds off {barred}"
    return " · ".join(parts) or "catches nobody"


def _caught(view: View, caught: list[Ref], briefly: bool) -> str:
    if not caught[1:] and not briefly:
        return names.target(view, caught[0]).removeprefix("the ")
    if caught[2 if briefly else _MOST_NAMED :]:
        return f"{len(caught)} caught,"
    return listed(f"#{one.id[1:]}" if one.square in view.at else one.square for one in caught)
