"""A finished game as the captain judges it: each action's cost, and its luck.

A chance here is always the Ultramarines', in which a draw counts as half a win.
"""

import random
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ..content.library import Bundle
from ..rules import events as ev, orders
from ..rules.activation import acting_side
from ..rules.answers import Order, PlayCard
from ..rules.game import Game, View
from ..rules.position import HIDDEN, Ending, Phase, Position
from ..rules.scenario import Content
from ..rules.terms import Side
from .captain.judgement import network
from .captain.outcomes import outcomes
from .captain.search import LOOKS_A_NODE, Search
from .recruit import Idea
from .retracing import Events, retrace

SIGN = {Side.ULTRAMARINES: 1, Side.WORD_BEARERS: -1}
TURNING_POINTS = 3

_MOVES_WORTH = 10
"""A whole review searches as much as the captain does for this many moves."""
_FEWEST_LOOKS, _MOST_LOOKS, _FOR_AN_EXTRA_ACTION = 24, 900, 20
_SECONDS = 35
"""The searches of a whole review are cut short to fit this, on a huge map or a slow machine."""
_OVERTIME = 1.5
"""Listing the orders cannot be cut short. Past this, only actions that mattered are looked into."""
_LOOKS_A_SAMPLE, _MOST_SAMPLES = 30, 16
_AS_GOOD = 0.02
"""The captain cannot tell orders apart that are nearer than this."""
_BLUNDER, _NOTICEABLE = 0.05, 0.01
_DWARFED = 5
"""A swing is no turning point beside one that is this many times as large."""
_BY_THE_RULES = (Ending.RULE, Ending.SCORE, Ending.ROUND_LIMIT)
_ROLLS = (ev.Attacked, ev.InitiativeTaken, ev.Drew, ev.Discarded, ev.LastStand)


@dataclass(frozen=True, slots=True)
class Step:
    """An order or a card, with any extra actions and the round's end that followed it."""

    before: Position
    events: Events
    after: Position


@dataclass(frozen=True, slots=True)
class Choice:
    given: Order | PlayCard
    expected: float
    """The chance after that order, averaged over its dice."""
    better: Idea | None = None
    """The captain's order, if that was clearly better."""
    missed: float = 0
    """What the captain's order would have added to the side's own chance."""
    granted_in: Position | None = None
    """For an action that a card granted, the position once the card had been played."""


@dataclass(frozen=True, slots=True)
class Judged:
    round: int
    side: Side
    before: float
    after: float
    choice: Choice | None
    """None if today's rules allow no order that fits the events, or there was no time for it."""
    luck: float = 0
    adjusted: float = 0
    """The change that followed an order after which the players adjusted the game."""
    cards: float = 0
    """What an order with the side's own cards added, before its dice. The chart reads no hand."""

    @property
    def cost(self) -> float:
        """What the order missed, as far as the side's chance fell by it. An opening that the chart
        never showed is not charged, or it would be at every turn that it stayed open."""
        if self.choice is None:
            return 0
        fall = SIGN[self.side] * (self.before - self.choice.expected)
        return max(0, min(self.choice.missed, fall))

    @property
    def swing(self) -> float:
        """As much of its change in the chance as its cost, its cards and its luck explain."""
        change = self.after - self.before
        explained = self.luck + self.cards - SIGN[self.side] * self.cost
        return min(abs(change), abs(explained)) if change * explained > 0 else 0


@dataclass(frozen=True, slots=True)
class Account:
    """Where the chance went. The four parts add up to its whole change."""

    start: float
    end: float
    dice: float
    adjustments: float
    given_away: dict[Side, float]

    @property
    def decisions(self) -> float:
        return -sum(SIGN[side] * cost for side, cost in self.given_away.items())

    @property
    def unexplained(self) -> float:
        """The captain changed its mind, through no roll and no order that it could fault."""
        return self.end - self.start - self.dice - self.decisions - self.adjustments

    @classmethod
    def of(cls, judged: Sequence[Judged]) -> "Account":
        return cls(
            judged[0].before,
            judged[-1].after,
            sum(one.luck + one.cards for one in judged),
            sum(one.adjusted for one in judged),
            {side: sum(one.cost for one in judged if one.side is side) for side in Side},
        )


def chance(content: Content, position: Position) -> float:
    """What the chart shows. A game that was given up or called off is judged as it stood."""
    if position.outcome and position.outcome.ending not in _BY_THE_RULES:
        position = replace(position, phase=Phase.ACTION, outcome=None)
    return network().chance(Game(content, position), Side.ULTRAMARINES)


def judge(bundle: Bundle, steps: Sequence[Step], of: int, nodes: int) -> list[Judged]:
    """Some of a game's steps, where it has `of` in all."""
    looks = max(_FEWEST_LOOKS, min(_MOVES_WORTH * nodes * LOOKS_A_NODE / of, _MOST_LOOKS))
    seconds = _SECONDS / max(of, 20)
    late = time.monotonic() + _OVERTIME * seconds * len(steps)
    return [_judged(bundle.content, step, looks, seconds, late) for step in steps]


def turning_points(judged: Sequence[Judged]) -> list[int]:
    """The places of the largest swings, in order. A bad enough order is always among them."""
    places = sorted(range(len(judged)), key=lambda at: -judged[at].swing)
    worst = max(places, key=lambda at: judged[at].cost)
    chosen = [worst] * (judged[worst].cost >= _BLUNDER)
    least = max(_NOTICEABLE, judged[places[0]].swing / _DWARFED)
    chosen += [at for at in places if at not in chosen and judged[at].swing >= least]
    return sorted(chosen[:TURNING_POINTS])


def _judged(content: Content, step: Step, looks: float, seconds: float, late: float) -> Judged:
    game = Game(content, step.before)
    side, events = acting_side(game), unadjusted(step.events)
    before, after, choice = chance(content, step.before), chance(content, step.after), None
    if (now := time.monotonic()) < late or abs(after - before) >= _AS_GOOD:
        search = Search(random.Random(0), now + seconds)
        choice = _choice(as_known(game, side, events), events, search, looks)
    judged = Judged(step.before.round, side, before, after, choice)
    if choice and cards_played(side, events) and SIGN[side] * (choice.expected - before) > 0:
        judged = replace(judged, cards=choice.expected - before)
    surprise = after - (choice.expected if choice else before)
    if len(events) < len(step.events):
        return replace(judged, adjusted=surprise)
    return replace(judged, luck=surprise) if _had_luck(side, events) else judged


def unadjusted(events: Events) -> Events:
    """An adjustment has no step of its own, and is logged after the one before it."""
    return list(takewhile(lambda event: not isinstance(event, ev.Adjusted), events))


def cards_played(side: Side, events: Events) -> list[str]:
    """With the action itself, and not as the next round opened."""
    action = takewhile(lambda event: not isinstance(event, ev.RoundBegan), events)
    return [e.card for e in action if isinstance(e, ev.CardPlayed) and e.side is side]


def _had_luck(side: Side, events: Events) -> bool:
    """Dice, a draw, or a card that the enemy turned out to hold."""
    return any(
        isinstance(event, _ROLLS)
        or (isinstance(event, ev.RuleUsed) and event.faces)
        or (isinstance(event, ev.CardPlayed) and event.side is not side)
        for event in events
    )


def as_known(game: Game, side: Side, events: Events) -> View:
    """Of a hand of real cards, only those that it went on to play are known."""
    view = game.view_for(side)
    position, cards = view.position, view.position.cards[side]
    if position.real_cards:
        known = [e.card for e in events if isinstance(e, ev.CardPlayed) and e.side is side]
        hand = (*known, *[HIDDEN] * (len(cards.hand) - len(known)))
        position.cards[side], position.real_cards = replace(cards, hand=hand), False
    return view


def _choice(game: Game, events: Events, search: Search, looks: float) -> Choice | None:
    """The search picks the best order, and then both are measured afresh in the same way. The
    search's own figure would flatter its pick, which is the luckiest of many estimates."""
    if (found := retrace(game, events)) is None:
        return None
    (given, rest), side = found, acting_side(game)
    samples = max(1, min(int(looks / _LOOKS_A_SAMPLE), _MOST_SAMPLES))
    choice = Choice(given, _expected(game, given, rest, samples))
    best, *others = search.lines(game, looks)
    equals = [line for line in others[:2] if 0 <= best.score - line.score < _AS_GOOD / 2]
    if any(line.idea.answer == given for line in (best, *equals)):
        (_, after), *more = outcomes(game, given, 0)
        if more or not _owes_an_action(after) or acting_side(after) is not side:
            return choice
        extra = _choice(after, rest, search, looks)
        return replace(extra, granted_in=extra.granted_in or after.position) if extra else choice
    wanted, worth = best.idea.answer, choice.expected
    if isinstance(given, PlayCard) and not isinstance(wanted, PlayCard):
        # A card does not use up the turn, so the captain's order could still have followed it.
        worth = _expected(game, given, rest, samples, then=wanted)
    missed = SIGN[side] * (_expected(game, wanted, (), samples) - worth)
    return replace(choice, better=best.idea if missed >= _AS_GOOD else None, missed=max(0, missed))


def _expected(
    game: Game, order: Order | PlayCard, rest: Events, samples: int, then: Order | None = None
) -> float:
    """Any extra action that the order brings is the one in `rest`, or else the captain's."""
    means = [
        sum(share * _worth(after, rest, then) for share, after in found)
        for found in _sampled(game, order, samples)
    ]
    return sum(means) / len(means)


def _sampled(
    game: Game, order: Order | PlayCard, samples: int
) -> Iterator[Iterable[tuple[float, Game]]]:
    for sample in range(samples):
        yield (found := outcomes(game, order, 100 * sample))
        if len(found) == 1 or (sample and any(_owes_an_action(after) for _, after in found)):
            return


def _worth(game: Game, rest: Events, then: Order | None) -> float:
    if not _owes_an_action(game):
        if then and not (game.position.outcome or orders.fault(game, acting_side(game), then)):
            return _expected(game, then, (), 1)
        return chance(game.content, game.position)
    if found := retrace(game, rest):
        return _expected(game, *found, 1, then)
    own = Search(random.Random(0)).lines(game, _FOR_AN_EXTRA_ACTION)[0].chance
    return own if acting_side(game) is Side.ULTRAMARINES else 1 - own


def _owes_an_action(game: Game) -> bool:
    return not game.position.outcome and orders.bonus(game) is not None
