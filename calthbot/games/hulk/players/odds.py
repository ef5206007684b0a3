"""Exact chances, for a side that takes each re-roll that is likelier to help than to harm."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import prod

from ..rules import assault, dice, guns, shooting, sight, wounds
from ..rules.answers import Action, Assault, Door, Shoot, Step, Turn
from ..rules.dice import Angle, Hand, Stance, Verdict
from ..rules.figures import Trait, Weapon
from ..rules.game import BULKHEAD, DOOR, RUBBLE, Game
from ..rules.mission import Aim
from ..rules.movement import is_in_flames, swing
from ..rules.position import Piece, Ref, Stand

_Test = tuple[int, int, bool, int, float]
"""What `_graded` is given."""
_Rolls = tuple[tuple[tuple[int, ...], float, float], ...]
"""Each way that the dice can end, its chance, and the chance that it kills."""


@dataclass(frozen=True, slots=True)
class Fight:
    kills: float
    """Or breaks, or damages."""
    dies: float = 0.0


def shot(game: Game, action: Shoot) -> dict[Ref, float]:
    """For all that it rolls against, the chance to kill, break or damage it."""
    piece = game.position.pieces[action.piece]
    targets = shooting.targets(game, action)
    return {target: _fired(game, piece, action.weapon, target)[0] for target in targets}


def kill(game: Game, id: str, target: Ref, bonus: int = 0) -> float:
    return sum(share * deadly for _, share, deadly in _graded(*_test(game, id, target, bonus)))


def fight(game: Game, action: Assault) -> Fight:
    attacker = game.position.pieces[action.piece]
    if defender := game.at.get(action.target):
        return duel(game, attacker, defender)
    target = assault.target_of(game, attacker, action.target)
    assert target
    is_door = target.kind in (DOOR, BULKHEAD)
    if target.kind == RUBBLE or (is_door and game.has(attacker, Trait.CUTTER)):
        return Fight(1.0)
    needs = game.rules.door if is_door else game.figures.mission.struck
    blows = [_passes(needs)] * game.fighter(attacker).front.dice
    if is_door:
        return Fight(_at_least(1, blows))
    if assault.has_free_shot(game, attacker, Trait.DIGITAL_WEAPON):
        blows.append(kill(game, dice.DIGITAL_WEAPON, target))
    objective, figures = game.fixtures[target.square], game.figures.mission
    if objective.aim is not Aim.REGULATOR:
        return Fight(_at_least(1, blows))
    falls = _at_least(objective.needs - game.position.progress.get(objective.id, 0), blows)
    blast = _passes(figures.explodes) * _one_hit(game, attacker.ref, figures.blast_save)
    return Fight(_at_least(1, blows), falls * blast)


def duel(game: Game, attacker: Piece, defender: Piece) -> Fight:
    """As the two stand, which need not be as they are on the board."""

    def free_shot(trait: Trait, id: str, at: Piece) -> float:
        pairs = assault.free_shooters(game, attacker, defender, trait)
        return kill(game, id, at.ref) if any(other is at for _, other in pairs) else 0.0

    ends = verdicts(
        *assault.stances(game, attacker, defender),
        assault.angle(game, attacker, defender),
        defender.stand is Stand.GUARD,
    )
    chances, first = [], []
    for verdict, loser in ((Verdict.WON, defender), (Verdict.LOST, attacker)):
        talon = free_shot(Trait.DESPOILER, dice.FREE_SHOT, loser)
        chances.append(
            ends[verdict] * _unsaved(game, loser.ref, None) + ends[Verdict.DRAWN] * talon
        )
        first.append(free_shot(Trait.DIGITAL_WEAPON, dice.DIGITAL_WEAPON, loser))
    fought = 1 - sum(first)
    return Fight(first[0] + fought * chances[0], first[1] + fought * chances[1])


@cache
def verdicts(ours: Stance, theirs: Stance, angle: Angle, guard: bool) -> dict[Verdict, float]:
    ends = dict.fromkeys(Verdict, 0.0)
    for (own, share), (other, also) in product(_throws(ours.number), _throws(theirs.number)):
        for verdict, chance in _settled(ours.hand(own), theirs.hand(other), angle, guard).items():
            ends[verdict] += share * also * chance
    return ends


def gauntlet(game: Game, piece: Piece, actions: Iterable[Action]) -> float:
    """The chance that overwatch or flames kill a piece that takes these steps, turns and doors.

    It leaves out what the Marines may buy with command points, which is their secret. It also
    takes the rest of the board as fixed: no blip converts, and a bursting cannon frees no line of
    fire and kills no other gunner.
    """
    trial, lives = Game(game.content, game.position.copy()), 1.0
    shots = dict[str, list[Ref]]()
    for action in actions:
        if isinstance(action, Step):
            piece = trial.change(piece, square=action.to, entry="")
            if is_in_flames(trial, piece, action.to):
                lives *= 1 - kill(trial, dice.FLAMER, piece.ref)
        elif isinstance(action, Door):
            swing(trial, piece, action.square)
        elif not isinstance(action, Turn):
            break
        for marine in () if piece.is_marine else sight.watchers(trial, piece.square):
            if shooting.covers(trial, marine, piece.square):
                shots.setdefault(marine.id, []).append(piece.ref)
    misses = (_all_miss(game, game.position.pieces[id], at) for id, at in shots.items())
    return 1 - lives * prod(misses)


def _all_miss(game: Game, marine: Piece, targets: list[Ref]) -> float:
    id = guns.overwatch_weapon(game, marine)
    assert id
    firing, stopped = 1.0, 0.0
    for target in targets[: guns.ammunition(game, marine, id)]:
        _, stops, goes_on = _fired(game, marine, id, target)
        stopped, firing = stopped + firing * stops, firing * goes_on
        misses = marine.misses + 1 if marine.aim == target.id else 1
        marine = replace(marine, aim=target.id, firing=game.figures.gun(id), misses=misses)
    return firing + stopped


def _fired(game: Game, gunner: Piece, id: str, target: Ref) -> tuple[float, float, float]:
    """That he kills it, that he fails and would stop on overwatch, and that he fails and fires on.

    A cannon that bursts may kill it that way.
    """
    test = _test(game, id, target, shooting.sustained(game, gunner, id, target))
    caught = 0.0
    if gunner.reloaded and game.now(target) and target.square in game.deck.section[gunner.square]:
        caught = _passes(game.rules.burst) * _one_hit(game, target, None)
    return _ends(game.weapon(id), gunner.reloaded, caught, test)


@cache
def _ends(weapon: Weapon, reloaded: bool, caught: float, test: _Test) -> tuple[float, float, float]:
    kills = stops = goes_on = 0.0
    for rolled, share, deadly in _graded(*test):
        bursts = dice.bursts(weapon, rolled, reloaded)
        fatal = deadly + (1 - deadly) * caught * bursts
        kills += share * fatal
        if bursts or dice.jams(weapon, rolled):
            stops += share * (1 - fatal)
        else:
            goes_on += share * (1 - fatal)
    return kills, stops, goes_on


def _test(game: Game, id: str, target: Ref, bonus: int) -> _Test:
    weapon, fighter = game.weapon(id), game.fighter(target)
    needs = shooting.needs(game, weapon, target, bonus)
    return (
        weapon.dice * weapon.barrels,
        7 if needs is None else needs,
        Trait.TOUGH in fighter.traits,
        dice.hits_to_kill(game.rules, fighter),
        _unsaved(game, target, weapon.save),
    )


@cache
def _graded(number: int, needs: int, tough: bool, least: int, unsaved: float) -> _Rolls:
    ends = Counter[tuple[int, ...]]()
    for rolled in product(range(1, 7), repeat=number):
        if tough and max(rolled) >= needs:
            ends.update(dice.highest_as(rolled, n) for n in range(1, 7))
        else:
            ends[rolled] += 6
    graded, total = [], ends.total()
    for rolled, ways in ends.items():
        hits = sum(die >= needs for die in rolled)
        deadly = 1 - (1 - unsaved) ** hits if hits >= least else 0.0
        graded.append((rolled, ways / total, deadly))
    return tuple(graded)


def _unsaved(game: Game, target: Ref, modifier: int | None) -> float:
    """The chance that one hit kills. Look Out Sir only changes who dies."""
    save = wounds.save_needed(game, target, modifier)
    shrugs = game.rules.feel_no_pain if game.has(target, Trait.FEEL_NO_PAIN) else None
    return prod(1 - _passes(needs) for needs in (save, shrugs) if needs)


def _one_hit(game: Game, target: Ref, modifier: int | None) -> float:
    """The chance that a lone hit kills."""
    is_enough = dice.hits_to_kill(game.rules, game.fighter(target)) == 1
    return is_enough * _unsaved(game, target, modifier)


def _at_least(number: int, chances: list[float]) -> float:
    ends = product(*(((1, chance), (0, 1 - chance)) for chance in chances))
    return sum(prod(share for _, share in end) for end in ends if sum(n for n, _ in end) >= number)


def _passes(needs: int) -> float:
    return min(6, max(0, 7 - needs)) / 6


def _throws(number: int) -> Iterator[tuple[tuple[int, ...], float]]:
    ways = Counter(tuple(sorted(rolled)) for rolled in product(range(1, 7), repeat=number))
    return ((rolled, count / 6**number) for rolled, count in ways.items())


@cache
def _settled(attack: Hand, defence: Hand, angle: Angle, guard: bool) -> dict[Verdict, float]:
    if (reroll := dice.best_reroll(attack, defence, guard)) is None:
        return {dice.verdict(attack, defence, angle): 1.0}
    ends = dict.fromkeys(Verdict, 0.0)
    for again, share in _throws(reroll.number):
        ours, theirs, still = dice.rerolled(attack, defence, guard, reroll, again)
        for verdict, chance in _settled(ours, theirs, angle, still).items():
            ends[verdict] += share * chance
    return ends
