"""A scenario's special rules and special actions, carried out."""

from collections.abc import Sequence

from calthbot.dice.faces import Face, counts_as, hits
from .board import ranges
from .casualties import give_up_one, lose_in_reserve
from .conditions import fits, is_about_units, rules_for
from .events import Cause, RuleUsed
from .game import Game, distinct
from .hexes import Hex, place
from .movement import place_models, set_door
from .position import Bonus, Model, Unit
from .procedure import Decision, Procedure, Purpose, Question, pick, picks, roll
from .scenario import Effect, Rule, Trigger
from .terms import POINTS_A_ROUND
from .victory import end_by


def round_rules(game: Game, trigger: Trigger) -> Procedure[None]:
    """Apply the rules for a round's start or end, in the order the scenario lists them."""
    for rule in rules_for(game, trigger):
        if not is_about_units(rule):
            yield from apply(game, rule, None)
            continue
        for unit in game.units():
            if unit.models and fits(game, rule, unit):
                yield from apply(game, rule, unit)


def action_ended(game: Game, units: Sequence[Unit]) -> Procedure[None]:
    for unit in units:
        for rule in rules_for(game, Trigger.ACTION_END, unit) if unit.models else ():
            yield from apply(game, rule, unit)


def special_action(game: Game, unit: Unit, rule: Rule) -> Procedure[None]:
    if game.is_pinned(unit):
        foes = game.enemies_beside(unit.hex, unit.side)
        faces = yield from roll(len(foes), unit.side.enemy, Purpose.RULE, rule.name)
        game.emit(RuleUsed(unit.side, rule.name, unit.hex, faces, worked=not hits(faces)))
        if hits(faces):
            return
    yield from apply(game, rule, unit)


def is_spent(game: Game, rule: Rule) -> bool:
    """Whether the rule has nothing left to do."""
    match rule.do:
        case Effect.OPEN:
            return game.board.doors[rule.door].edge not in game.position.closed
        case Effect.RELEASE | Effect.DEEP_STRIKE:
            return not _waiting(game, rule)
        case Effect.TELEPORT:
            return not (_waiting(game, rule) and _free(game, game.board.zones[rule.to].hexes))
    return False


def dice_for(game: Game, rule: Rule, unit: Unit | None) -> int:
    """How many dice the rule's test rolls."""
    if rule.test is None:
        return 0
    counted = [unit] if unit else []
    if rule.zone:
        zone = game.board.zones[rule.zone].hexes
        counted = [other for other in game.units(rule.side) if other.hex in zone]
    return rule.test.dice + rule.test.per_model * sum(len(other.models) for other in counted)


def apply(game: Game, rule: Rule, unit: Unit | None) -> Procedure[None]:
    if is_spent(game, rule):
        return
    side, hex = (unit.side, unit.hex) if unit else (rule.side, None)
    if rule.test:
        about = f"{rule.name}, {hex}" if hex else rule.name
        roller = side or game.position.turn
        faces = yield from roll(dice_for(game, rule, unit), roller, Purpose.RULE, about)
        passed = any(counts_as(face, rule.test.needs) for face in faces)
        game.emit(RuleUsed(side, rule.name, hex, faces, passed))
        if not passed:
            return
    match rule.do:
        case Effect.SEAL | Effect.OPEN:
            set_door(game, rule.door, sealed=rule.do is Effect.SEAL)
        case Effect.WAKE:
            game.position.inactive = frozenset()
            game.emit(RuleUsed(side, rule.name, None, (), worked=True))
        case Effect.RELEASE:
            _release(game, rule)
        case Effect.TELEPORT:
            yield from _teleport(game, rule, hex)
        case Effect.DEEP_STRIKE:
            yield from _deep_strike(game, rule)
        case Effect.HAZARD:
            assert unit
            yield from give_up_one(game, unit, unit.models, Cause.HAZARD)
        case Effect.SCORE | Effect.WIN | Effect.DRAW:
            end_by(game, rule)


def _release(game: Game, rule: Rule) -> None:
    """He takes the marked hex or the nearest free one, and must act at once (ruling 35)."""
    set_door(game, rule.door, sealed=False)
    model = _waiting(game, rule)[0]
    distance = ranges(game.board, game.position.closed, game.board.zones[rule.to].hexes[0])
    hex = min(_free(game, list(distance)), key=lambda hex: (distance[hex], place(hex)))
    place_models(game, [model], hex, rule.name).points = POINTS_A_ROUND
    game.position.bonuses = (Bonus(model.side, model.id, free=False), *game.position.bonuses)


def _teleport(game: Game, rule: Rule, panel: Hex | None) -> Procedure[None]:
    """Lost on a blank; otherwise it arrives with no tactical points (ruling 32)."""
    model = yield from _nominate(game, rule, panel)
    faces = yield from roll(1, model.side, Purpose.RULE, rule.name, blanks_matter=True)
    arrives = Face.BLANK not in faces
    game.emit(RuleUsed(model.side, rule.name, panel, faces, arrives))
    if arrives:
        yield from _arrive(game, rule, model, _free(game, game.board.zones[rule.to].hexes))
    else:
        lose_in_reserve(game, model, Cause.TELEPORT)


def _deep_strike(game: Game, rule: Rule) -> Procedure[None]:
    """One to a hex, beside the units that were there when the round began (ruling 38)."""
    side = _waiting(game, rule)[0].side
    beacons = sorted({h for unit in game.units(side) for h in game.adjacent(unit.hex)}, key=place)
    while (waiting := _waiting(game, rule)) and (free := _free(game, beacons)):
        model = waiting[0] if len(free) >= len(waiting) else (yield from _nominate(game, rule))
        yield from _arrive(game, rule, model, free)
    for model in _waiting(game, rule):
        lose_in_reserve(game, model, Cause.TELEPORT)


def _nominate(game: Game, rule: Rule, panel: Hex | None = None) -> Procedure[Model]:
    models = {model.id: model for model in distinct(_waiting(game, rule))}
    side = next(iter(models.values())).side
    question = Decision(side, Question.ARRIVING_MODEL, picks(list(models)), hex=panel)
    return models[(yield from pick(question))]


def _arrive(game: Game, rule: Rule, model: Model, hexes: Sequence[Hex]) -> Procedure[None]:
    hex = yield from pick(Decision(model.side, Question.ARRIVAL, picks(hexes), model=model.id))
    place_models(game, [model], hex, rule.name)


def _waiting(game: Game, rule: Rule) -> list[Model]:
    return [model for model in game.position.reserves if model.force == rule.force]


def _free(game: Game, hexes: Sequence[Hex]) -> list[Hex]:
    return [hex for hex in hexes if game.board.can_stand(hex) and hex not in game.position.units]
