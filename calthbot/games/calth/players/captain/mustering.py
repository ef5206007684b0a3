"""The captain's choices before round 1: weapons, places and starting cards."""

import random
import statistics
import time
from dataclasses import replace

from ...rules import forces, setup
from ...rules.answers import Answer, Deploy, Divide, Equip, Moves, Pick
from ...rules.armoury import Kit, Slot
from ...rules.deployment import suggestion
from ...rules.game import Game, View
from ...rules.play import Play
from ...rules.position import Model, Position, Unit
from ...rules.procedure import Decision, Question
from ...rules.scenario import Force
from ...rules.terms import HEX_CAPACITY, Side
from .. import blows
from ..recruit import minor_answer
from ..staging import varied
from .chart import Chart, Line, chart_of
from .judgement import Network
from .kinds import kinds_of

_NEAR, _FAR = 3, 5
"""The ranges at which weapons are compared."""
_IN_MELEE = 0.4
"""How often a unit fights, for each shot that it fires at one range."""
_AS_GOOD = 0.96
_MOST_TRIES = 600


def set_up(
    view: View, side: Side, judge: Network, rng: random.Random, looks: float, until: float
) -> Deploy | Divide | Equip:
    """Starts from the default, and climbs by one change at a time, as round 1 would open."""
    for force in setup.equippable(view, side):
        usual = forces.preset(view.content, force, force.preset)
        if view.position.loadouts[force.id] == usual:
            slots = forces.slots(view.content, force)
            chosen = {slot.id: _best_kit(view, force, slot, rng) for slot in slots}
            if chosen != usual:
                return Equip(force.id, tuple(chosen.items()))
    default = suggestion(view)
    if isinstance(default, Divide) or not (opening := _as_it_would_open(view, rng)):
        return default

    def chance(moves: Moves) -> float:
        moved = _with_moves(opening, moves)
        return judge.chance(Game(view.content, moved), side) if moved else -1

    best, score = default.moves, chance(default.moves)
    for _ in range(min(int(looks), _MOST_TRIES)):
        if time.monotonic() > until:
            break
        moves = _swapped(best, rng) if rng.random() < 0.3 else varied(view, best, rng)
        if (new := chance(moves)) > score and not setup.fault(view, side, Deploy(moves)):
            best, score = moves, new
    return Deploy(best)


def starting_card(decision: Decision, judge: Network, rng: random.Random) -> Answer:
    """One of those that did most in self-play. A card that it has never met counts as middling."""
    middling = statistics.median(judge.cards.values() or [1])
    options = [option for option in decision.options if isinstance(option, Pick)]
    return max(options, key=lambda one: judge.cards.get(one.id, middling) * rng.uniform(0.5, 1))


def _as_it_would_open(view: View, rng: random.Random) -> Position | None:
    """If both sides took the default from here on. None if nobody would ever act."""
    play = Play(view.content, view.position)
    while (asked := play.roll_on(rng)) and asked.question is not Question.ACTIVATE:
        play.answer(asked.side, minor_answer(play.game, asked, rng))
    return play.game.position if asked else None


def _with_moves(opening: Position, moves: Moves) -> Position | None:
    """None if they would meet a unit that has yet to be placed."""
    position, goes = opening.copy(), dict(moves)
    position.units = {}
    for unit in opening.units.values():
        for model in unit.models:
            hex = goes.get(model.id, unit.hex)
            there = position.units.setdefault(hex, Unit(unit.side, hex, (), unit.points))
            if there.models and (there.models[0].id in goes) is not (model.id in goes):
                return None
            there.models += (model,)
    return position


def _swapped(moves: Moves, rng: random.Random) -> Moves:
    (one, here), (other, there) = rng.choice(moves), rng.choice(moves)
    return tuple((dict(moves) | {one: there, other: here}).items())


def _best_kit(view: View, force: Force, slot: Slot, rng: random.Random) -> Kit:
    """By exact odds against the enemy's models, with plain comrades filling its hex."""
    chart, kinds = chart_of(view.content, view.position.closed), kinds_of(view.content)
    everyone = [*view.position.reserves, *(m for unit in view.units() for m in unit.models)]
    foes = [kinds.of(_in_company(view, m, m)) for m in everyone if m.side is not force.side]
    lines = [line for far in (_NEAR, _FAR) if (line := _clear_line(chart, far))]

    def harm(kit: Kit) -> float:
        loadout = view.position.loadouts[force.id] | {slot.id: kit}
        squad = forces.muster(view.content, force, loadout)
        bearer = next(model for model in squad if model.id == f"{force.id}{slot.model}")
        unit = kinds.of(_in_company(view, bearer, squad[-1]))
        dealt = [(1.0, unit.shot(chart, foe, line)) for foe in foes for line in lines]
        dealt += [(_IN_MELEE, unit.melee(chart, foe)) for foe in foes]
        return sum(often * (blow.harm + blows.VITAL * blow.mortal) for often, blow in dealt)

    harms = {kit: harm(kit) for kit in slot.options}
    # A kit that has all of another's gear and more, such as a standard, is never the worse.
    whole = [kit for kit in harms if not any(set(kit) < set(other) for other in harms)]
    return rng.choice(
        [kit for kit in whole if harms[kit] >= _AS_GOOD * max(map(harms.__getitem__, whole))]
    )


def _in_company(view: View, model: Model, comrade: Model) -> tuple[Model, ...]:
    profile = view.profile(comrade)
    room = 0 if profile.character else (HEX_CAPACITY - view.bulk([model])) // profile.bulk
    return model, *(
        replace(comrade, id=f"{comrade.id}+{n}", gear=profile.gear) for n in range(room)
    )


def _clear_line(chart: Chart, distance: int) -> Line | None:
    for origin in chart.bit:
        for target in chart.bit:
            if chart.game.range(origin, target) == distance:
                line = chart.line(origin, target)
                if line and not line.cover.dice:
                    return line
        if distance > (chart.game.scenario.sight_limit or distance):
            break
    return None
