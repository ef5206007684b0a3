"""Whether a scenario can be set up, played and won."""

from collections.abc import Sequence

from ..rules import forces, setup
from ..rules.board import steps_to
from ..rules.conditions import is_about_units
from ..rules.hexes import Hex
from ..rules.scenario import Content, Effect, Method, Rule, Scenario, Trigger
from ..rules.terms import HEX_CAPACITY, Side
from .checks import Found
from .vocabulary import MOST_MODELS_A_SIDE

_ENDINGS = (Effect.WIN, Effect.DRAW, Effect.SCORE)
_NEEDS = {
    Effect.SEAL: ("door",),
    Effect.OPEN: ("door",),
    Effect.RELEASE: ("door", "force", "to"),
    Effect.TELEPORT: ("force", "to"),
    Effect.DEEP_STRIKE: ("force",),
    Effect.WIN: ("winner",),
}
_ALLOWS = {
    Trigger.MOVED: (Effect.OPEN,),
    **dict.fromkeys((Trigger.CASUALTY, Trigger.LAST_CARD, Trigger.EXIT), _ENDINGS),
}
_MOST_GROUPS = 9


def shape(scenario: Scenario) -> Found:
    """What can be judged without the map or the models."""
    ids = [force.id for force in scenario.forces]
    for number, id in enumerate(ids, 1):
        if not (id.isalpha() and len(id) <= 4) or ids.count(id) > 1:
            yield f"forces.{number}.id", "give each force its own id of up to four letters."
    for side in Side:
        if not any(
            force.side is side and any(force.id in stage.forces for stage in scenario.setup)
            for force in scenario.forces
        ):
            yield "setup", f"the {side} set up nothing. Give them a force, and a stage for it."
    arriving = {id for stage in scenario.setup for id in stage.forces}
    arriving |= {rule.force for rule in scenario.rules}
    for number, id in enumerate(ids, 1):
        if id not in arriving:
            yield f"forces.{number}", f"{id!r} never arrives. Put it in a `setup` stage, or a rule."
    yield from _stages(scenario)
    for number, rule in enumerate(scenario.rules, 1):
        yield from ((f"rules.{number}", what) for what in _rule(rule))
    if not any(rule.do in _ENDINGS for rule in scenario.rules):
        yield "rules", 'nothing ends the game. Add a rule with do = "win", "draw" or "score".'


def _stages(scenario: Scenario) -> Found:
    owners, grouped = {force.id: force.side for force in scenario.forces}, False
    for number, stage in enumerate(scenario.setup, 1):
        where = f"setup.{number}"
        if stage.method is Method.ALTERNATE:
            if not grouped:
                yield where, "an alternate stage places the units of a divide stage. Put one first."
            grouped = False
            continue
        if not stage.forces or any(
            owners.get(id, stage.side) is not stage.side for id in stage.forces
        ):
            yield f"{where}.forces", f"name one or more forces of the {stage.side}."
        if stage.method is Method.DIVIDE:
            grouped = True
            if not stage.count or stage.count > _MOST_GROUPS:
                yield f"{where}.count", f"say how many units to form, from 1 to {_MOST_GROUPS}."
        elif grouped:
            yield where, "a divide stage must be followed by an alternate one, before this."
        elif not stage.zone:
            yield f"{where}.zone", "say which zone they set up in."
    if grouped:
        yield "setup", "the units of a divide stage are never placed. Add an alternate stage."


def _rule(rule: Rule) -> list[str]:
    found = [
        f"do = {rule.do.value!r} needs `{key}`."
        for key in _NEEDS.get(rule.do, ())
        if not getattr(rule, key)
    ]
    if rule.do not in (allowed := _ALLOWS.get(rule.when, tuple(Effect))):
        found.append(f"when = {rule.when.value!r} can only do {' or '.join(allowed)}.")
    by_the_round = rule.when in (Trigger.ROUND_START, Trigger.ROUND_END)
    if rule.do is Effect.HAZARD and by_the_round and not is_about_units(rule):
        found.append("a hazard must say where, with `zone`, `on`, `beside` or `model`.")
    if (rule.when is Trigger.LAST_CARD or rule.deck_empty or rule.none_left) and not rule.side:
        found.append("say whose, with `side`.")
    if rule.when is Trigger.CASUALTY and not (rule.model or rule.none_left):
        found.append("say which `model`, or write `none_left = true` with a `side`.")
    if rule.when is Trigger.EXIT and not is_about_units(rule):
        found.append("say where the exit is, with `zone`.")
    return found


def on_its_map(content: Content) -> Found:
    """Raises KeyError if something that it needs has been reported as missing."""
    scenario = content.scenario
    for number, force in enumerate(scenario.forces, 1):
        numbers = forces.numbers(content, force)
        if not numbers or numbers[-1] > len(content.squads[force.squad].models):
            yield (
                f"forces.{number}.size",
                f"write at most {len(content.squads[force.squad].models)}, the squad's size.",
            )
            return
    for side in Side:
        if (
            size := len(_bulks(content, [f.id for f in scenario.forces if f.side is side]))
        ) > MOST_MODELS_A_SIDE:
            yield "forces", f"the {side} have {size} models, and {MOST_MODELS_A_SIDE} is the most."
    yield from _room(content)
    yield from _reach(content)


def deals(content: Content) -> Found:
    for side, deal in content.scenario.deal.items():
        own = [card.id for card in content.cards.values() if card.side is side]
        named = [id for id in deal.named if id in content.cards]
        if len(set(named) & set(own)) < len(named):
            yield f"deal.{side}.named", f"name each card once, and only cards of the {side}."
        if (needed := len(deal.named) + deal.random + deal.chosen + deal.deck) > len(own):
            yield (
                f"deal.{side}",
                (
                    f"this deals {needed} cards, and the {side} have {len(own)}. Add cards, or "
                    f"lower `deck`."
                ),
            )


def _bulks(content: Content, ids: Sequence[str]) -> list[int]:
    return [
        content.profiles[content.squads[force.squad].models[number - 1]].bulk
        for force in content.scenario.forces
        if force.id in ids
        for number in forces.numbers(content, force)
    ]


def _room(content: Content) -> Found:
    board, placed = content.board, dict.fromkeys((f.id for f in content.scenario.forces), 0)
    for number, stage in enumerate(content.scenario.setup, 1):
        where, bulks = f"setup.{number}", sorted(_bulks(content, stage.forces))
        if stage.method is Method.ALTERNATE or not bulks:
            continue
        bulks = bulks[sum(placed.get(id, 0) for id in stage.forces) :]
        if stage.method is Method.DIVIDE:
            count = stage.count or 1
            if (
                not setup.fit(bulks, [HEX_CAPACITY] * count)
                or sum(bulks) < count * stage.least_bulk
                or len(bulks) < count
            ):
                yield (
                    f"{where}.count",
                    (
                        f"Bulk {sum(bulks)} does not make {count} units of Bulk "
                        f"{stage.least_bulk} to {HEX_CAPACITY}."
                    ),
                )
            continue
        if len(bulks) < (stage.count or 1):
            yield (
                where,
                (
                    f"only {len(bulks)} of these models are left to set up. Lower a `count`, or "
                    f"remove the stage."
                ),
            )
            continue
        bulks, hexes = bulks[: stage.count], board.zones[stage.zone].hexes
        placed[stage.forces[0]] = placed.get(stage.forces[0], 0) + len(bulks)
        if unsafe := [hex for hex in hexes if not board.can_stand(hex)]:
            yield (
                f"{where}.zone",
                f"nobody can stand in {', '.join(unsafe[:6])}. Take it out of {stage.zone!r}.",
            )
        elif not setup.fit(bulks, [HEX_CAPACITY] * len(hexes)):
            needed = next(n for n in range(len(bulks) + 1) if setup.fit(bulks, [HEX_CAPACITY] * n))
            yield (
                f"{where}.zone",
                (
                    f"{stage.zone!r} is too small for its force: it has {len(hexes)} "
                    f"hex{'es' * (len(hexes) != 1)}, and needs {needed}."
                ),
            )


def _reach(content: Content) -> Found:
    """Obstructions can be broken, and a sealed door is a wall unless a rule opens it."""
    scenario, board = content.scenario, content.board
    opened = {rule.door for rule in scenario.rules if rule.do in (Effect.OPEN, Effect.RELEASE)}
    shut = frozenset(d.edge for d in board.doors.values() if d.sealed and d.name not in opened)
    reached = {side: steps_to(board, shut, _starts(content, side)) for side in Side}
    goals: list[tuple[str, str, Sequence[Hex], Side | None]] = [
        (f"aims.{side}.zones", repr(id), board.zones[id].hexes, side)
        for side, aim in scenario.aims.items()
        for id in aim.zones
    ]
    for number, rule in enumerate(scenario.rules, 1):
        owners = {f.side for f in scenario.forces if rule.model in content.squads[f.squad].models}
        if rule.model in content.profiles and not owners:
            yield f"rules.{number}.model", f"no force has {rule.model!r}. Add it to `forces`."
        if rule.zone and rule.do is not Effect.HAZARD:
            whose = rule.side or (owners.pop() if len(owners) == 1 else None)
            goals.append(
                (f"rules.{number}.zone", repr(rule.zone), board.zones[rule.zone].hexes, whose)
            )
        if rule.to and not any(map(board.can_stand, board.zones[rule.to].hexes)):
            yield f"rules.{number}.to", f"{rule.to!r} has no hex to stand in. Add one."
        if rule.do is Effect.SCORE:
            shelters = [door for door in board.doors.values() if door.behind]
            goals += [
                (f"rules.{number}", f"what is behind {d.name}", d.behind, None) for d in shelters
            ]
            if not shelters:
                yield (
                    f"rules.{number}",
                    "a score counts the models behind doors. Give a door its `behind`.",
                )
    for where, name, hexes, side in goals:
        if not any(hex in reached[one] for one in ([side] if side else Side) for hex in hexes):
            who = f"the {side}" if side else "either side"
            yield (
                where,
                (
                    f"{name} cannot be reached by {who}. Clear a way through the walls, the abyss "
                    f"or a sealed door."
                ),
            )


def _starts(content: Content, side: Side) -> tuple[Hex, ...]:
    scenario, board = content.scenario, content.board
    if any(stage.method is Method.DIVIDE and stage.side is side for stage in scenario.setup):
        return tuple(filter(board.can_stand, board.terrain))
    own = {force.id for force in scenario.forces if force.side is side}
    zones = [stage.zone for stage in scenario.setup if stage.side is side and stage.zone]
    zones += [rule.to for rule in scenario.rules if rule.to and rule.force in own]
    return tuple(hex for id in zones for hex in board.zones[id].hexes)
