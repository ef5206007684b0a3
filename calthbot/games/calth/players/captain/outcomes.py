"""The positions that an order may lead to, and their chances.

The real rules play the order once for each number of losses, with the dice loaded to give it, and
exact odds say how likely that is. So it is with who takes the next round's Initiative. Rarer
chances, such as a Last Stand, are sampled.
"""

import random
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from operator import mul
from typing import Any, NamedTuple

from calthbot.dice.faces import DIE, Face
from calthbot.dice.odds import binomial, chance_of, chance_of_any
from ...rules import orders
from ...rules.activation import take_turn
from ...rules.answers import Assault, No, Order, PlayCard, Shoot
from ...rules.deck import Do
from ...rules.declare import blast, critical_offers, melee_attack
from ...rules.game import Game
from ...rules.position import Phase
from ...rules.procedure import Decision, Draw, Procedure, Purpose, Question, Roll
from ...rules.rounds import initiative_dice, open_round
from ...rules.strike import Strike
from ...rules.terms import Side
from ...rules.victory import GameOver
from ..forecast import forecast
from ..recruit import minor_answer
from ..standing import offered

Outcomes = list[tuple[float, Game]]

_RARE = 0.06
"""A result that is less likely than this is counted with its neighbour."""
_PLENTY = 64
_SAMPLES = 2
_DECLINED = (Question.REACTION, Question.ATTACK_REROLL, Question.DEFENCE_REROLL, Question.PUSH_LUCK)


class _Result(NamedTuple):
    """Of one Attack Roll."""

    losses: int
    drains: bool = False


def outcomes(game: Game, order: Order | PlayCard, seed: int) -> Outcomes:
    """Each is over, or waits for an activation. Orders with one seed meet the same samples."""
    found: Outcomes = []
    for chance, results in (cases := _cases(game, order)):
        first = _Trial(game, results, seed)
        trials = [first]
        if first.play(order) and len(cases) == 1:
            trials += [_Trial(game, results, seed + n) for n in range(1, _SAMPLES)]
            for trial in trials[1:]:
                trial.play(order)
        for n, trial in enumerate(trials):
            opened = _opened(trial.game, seed + len(Side) * n)
            found += [(chance / len(trials) * share, after) for share, after in opened]
    return found


def _opened(game: Game, seed: int) -> Outcomes:
    """If the round is over, the next one, with each side going first."""
    if game.position.phase is not Phase.OPENING:
        return [(1, game)]
    found: Outcomes = []
    for n, side in enumerate(Side):
        trial = _Trial(game, (), seed + n, leader=side)
        trial.open_round()
        chance = _outrolls(initiative_dice(game, side), initiative_dice(game, side.enemy))
        found.append((chance, trial.game))
    return found


@lru_cache(maxsize=256)
def _outrolls(dice: int, against: int) -> float:
    """The chance of more Hits, if a tie is rolled again."""
    ours, theirs = (binomial(n, chance_of(Face.HIT)) for n in (dice, against))
    ahead = sum(chance * sum(theirs[:count]) for count, chance in enumerate(ours))
    return ahead / (1 - sum(map(mul, ours, theirs)))


def _cases(game: Game, order: Order | PlayCard) -> list[tuple[float, tuple[_Result, ...]]]:
    units = game.position.units
    if isinstance(order, PlayCard):
        deeds = [deed for deed in game.content.cards[order.card].then if deed.do is Do.BLAST]
        if not (deeds and order.chosen):
            return [(1, ())]
        attack = blast(game, units[order.chosen], deeds[0].amount)
    elif isinstance(order, Shoot | Assault):
        attack = orders.attack_of(game, order)
    else:
        return [(1, ())]
    foe = units.get(attack.target)
    mortal = bool(foe and any(model.profile in game.scenario.vital for model in foe.models))
    effects = [arm.gear.critical for arm in critical_offers(game, attack) if arm.gear.critical]
    drain = any(effect.drain for effect in effects) * chance_of_any(Face.CRITICAL, attack.dice)
    drain /= len(effects) or 1
    cases: list[tuple[float, tuple[_Result, ...]]] = []
    for losses, chance in _likely(forecast(game, attack).losses, _RARE / (1 + 5 * mortal)):
        if not foe or (losses >= len(foe.models) and not game.profile(foe.models[0]).locations):
            cases.append((chance, (_Result(losses),)))
        elif isinstance(order, Assault):
            survivors = replace(foe, models=foe.models[losses:] or foe.models)
            reply = melee_attack(game, survivors, units[order.unit], Strike.STRIKE_BACK)
            for lost, then in _likely(forecast(game, reply).losses, _RARE / chance):
                cases.append((chance * then, (_Result(losses), _Result(lost))))
        elif chance * drain < _RARE:
            cases.append((chance, (_Result(losses),)))
        else:
            cases.append((chance * drain, (_Result(losses, drains=True),)))
            cases.append((chance * (1 - drain), (_Result(losses),)))
    return cases


def _likely(chances: Iterable[float], rare: float) -> list[tuple[int, float]]:
    every = dict(enumerate(chances))
    kept = {n: 0.0 for n, chance in every.items() if chance >= min(rare, max(every.values()))}
    for n, chance in every.items():
        kept[min(kept, key=lambda other: abs(other - n))] += chance
    return list(kept.items())


class _Trial:
    def __init__(
        self, game: Game, results: tuple[_Result, ...], seed: int, leader: Side | None = None
    ) -> None:
        self.game, self._results = Game(game.content, game.position.copy()), deque(results)
        self._seed, self._rng, self._leader = seed, _UNUSED, leader
        self._result: _Result | None = None
        self._was_sampled = False

    def play(self, order: Order | PlayCard) -> bool:
        """Returns whether anything was left to chance."""
        turn = take_turn(self.game)
        next(turn)
        self._run(turn, order)
        return self._was_sampled

    def open_round(self) -> None:
        while self.game.position.phase is Phase.OPENING:
            self._run(open_round(self.game), None)

    def _run(self, procedure: Procedure[None], reply: Any) -> None:
        while True:
            try:
                request = procedure.send(reply)
            except StopIteration:
                return
            except GameOver as over:
                self.game.position.phase, self.game.position.outcome = Phase.OVER, over.outcome
                return
            if self._rng is _UNUSED:
                self._rng = random.Random(self._seed)
            if isinstance(request, Roll):
                reply = self._roll(request)
            elif isinstance(request, Draw):
                reply, self._was_sampled = self._rng.choice(request.options), True
            else:
                reply = self._answer(request)

    def _roll(self, roll: Roll) -> tuple[Face, ...]:
        if roll.purpose is Purpose.ATTACK:
            result = self._result = self._results.popleft() if self._results else None
            if result:
                return (Face.CRITICAL,) * result.drains + (Face.HIT,) * _PLENTY * bool(
                    result.losses
                )
        elif roll.purpose is Purpose.DEFENCE and (result := self._result):
            self._result = result._replace(losses=result.losses - 1)
            return () if result.losses > 0 else (Face.SHIELD,) * 2 * _PLENTY
        self._was_sampled = True
        leads = roll.purpose is Purpose.INITIATIVE and roll.side is self._leader
        return (*(self._rng.choice(DIE) for _ in range(roll.dice)), *(Face.HIT,) * _PLENTY * leads)

    def _answer(self, decision: Decision) -> Any:
        if decision.question is Question.CRITICAL and self._result:
            arms = offered(decision).items()
            return next((o for o, a in arms if a.gear.critical and a.gear.critical.drain), No())
        if decision.question in _DECLINED:
            return No()
        return minor_answer(self.game, decision, self._rng)


_UNUSED = random.Random()
