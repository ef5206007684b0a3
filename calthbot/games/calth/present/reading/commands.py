"""Typed orders as answers. Where an order is illegal, it is built anyway: the rules say why."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.typed import head, one_of, plain
from calthbot.core.words import dice_count, listed, quoted
from calthbot.dice.faces import FACE, Face
from ...content.shelf import Shelf
from ...rules import answers as an, forces, orders, setup
from ...rules.answers import Answer
from ...rules.declare import can_switch_mode, guns
from ...rules.deployment import suggestion
from ...rules.game import View
from ...rules.hexes import touching
from ...rules.plain import MOST_CHANGE
from ...rules.position import Model
from ...rules.procedure import Decision, Question
from ...rules.scenario import Force, Method
from ...rules.terms import Action, Side
from ..screens.choices import best_runs, question_options
from ..wording.names import force_name, kit_name, models_name
from . import routes
from .effects import read_typed
from .typed import NUMBERS, hex_from, in_full, maybe_hex, models_from, target_from

OFF_THE_BOARD = "off"


def scenario_number(text: str, shelf: Shelf) -> int:
    scenarios = {n: bundle.content.scenario for n, bundle in shelf.scenarios.items()}
    names = {f"{n} {s.name}": n for n, s in scenarios.items()}
    names |= {s.name: n for n, s in scenarios.items()} | {str(n): n for n in scenarios}
    return one_of(re.sub(r"(?i)^\s*(scenario|s(?=\d))", "", text), names, "a scenario")


def advance(unit: str, to: str) -> an.Advance:
    leaves = plain(to).startswith((OFF_THE_BOARD, "exit"))
    return an.Advance(hex_from(unit), None if leaves else hex_from(to))


def run(view: View, side: Side, unit: str, to: str, via: str | None, card: str | None) -> an.Run:
    origin, end = hex_from(unit), hex_from(to)
    play = card_play(view, side, card, None)
    if via:
        return an.Run(origin, (hex_from(via), end), play)
    ready = not orders.unit_fault(view, side, origin)
    if ready and (best := best_runs(view, view.position.units[origin]).get(end)):
        return an.Run(origin, best.path, play)
    if end in touching(origin):
        return an.Run(origin, (end,), play)
    middles = [hex for hex in touching(origin) if end in touching(hex) and end != origin]
    middles.sort(key=lambda hex: (not view.board.can_stand(hex), hex in view.position.units))
    return an.Run(origin, (middles[0], end) if middles else (origin, origin, end), play)


def consolidate(view: View, side: Side, unit: str, moves: str) -> an.Consolidate:
    """Read "sergeant D4, 2 veterans E5". A hex alone takes everyone who is left."""
    origin = hex_from(unit)
    if orders.unit_fault(view, side, origin):
        return an.Consolidate(origin, ())
    left = list(view.position.units[origin].models)
    steps = []
    rest = head(moves)
    while plain(rest):
        found = re.search(r"(?i)(?:\bto\s+|->\s*|\b)([a-z] ?\d{1,2})\s*(?:[,;]|$|\band\b)", rest)
        if not found:
            raise Refused(
                f"{quoted(rest)} does not end in a hex. Write who goes where, such as "
                "`sergeant D4, 2 veterans E5`."
            )
        for model in models_from(rest[: found.start()], view.content, left):
            steps.append((model.id, hex_from(found[1])))
            left.remove(model)
        rest = rest[found.end() :]
    return an.Consolidate(origin, tuple(step for step in steps if step[1] != origin))


def shoot(
    view: View,
    side: Side,
    unit: str,
    target: str,
    card: str | None,
    partner: str | None,
    mode: str | None,
) -> an.Shoot:
    if partner and not card:
        raise Refused("A partner joins in only with a card: add `card:Concentrated Fire`.")
    order = an.Shoot(hex_from(unit), target_from(target), card_play(view, side, card, partner))
    if (
        order.card
        and not partner
        and not orders.fault(view, side, an.Shoot(order.unit, order.target))
    ):
        order = replace(order, card=_only(order.card, orders.card_plays(view, order)))
    if not mode or orders.fault(view, side, order):
        return order
    modes = fire_modes(view, order)
    return replace(order, secondary=one_of(mode, modes, "a fire mode for this shot"))


def fire_modes(view: View, order: an.Shoot) -> dict[str, tuple[str, ...]]:
    """What the combi-weapons in a legal shot can fire as, and who switches for each."""
    units = orders.firing_units(view, order)
    able = can_switch_mode(view, units, order.target)
    modes: dict[str, tuple[str, ...]] = {"boltgun": ()}
    for model in (model for unit in units for model in unit.models if model.id in able):
        name = next(g.name for g in guns(view, model, able) if g not in guns(view, model))
        modes[name] = (*modes.get(name, ()), model.id)
    return modes | ({"both": tuple(able)} if len(modes) > 2 else {})


def assault(
    view: View, side: Side, unit: str, target: str, via: str | None, card: str | None
) -> an.Assault:
    origin, foe = hex_from(unit), hex_from(target)
    step = hex_from(via) if via else None
    if not via and not orders.unit_fault(view, side, origin):
        legal = orders.orders_for(view, view.position.units[origin], Action.ASSAULT)
        ways = [o.via for o in legal if isinstance(o, an.Assault) and o.target == foe and o.via]
        if ways[1:]:
            raise Refused(
                f"{origin} must move first, and has a choice: add `via:` {listed(ways, 'or')}."
            )
        step = ways[0] if ways else None
    return an.Assault(origin, foe, step, card_play(view, side, card, None))


def special(view: View, side: Side, unit: str) -> an.Special:
    origin = hex_from(unit)
    if orders.unit_fault(view, side, origin):
        return an.Special(origin, "")
    rules = orders.special_rules(view, view.position.units[origin])
    return an.Special(origin, rules[0].name if rules else "")


def card_play(view: View, side: Side, card: str | None, chosen: str | None) -> an.PlayCard | None:
    if not card:
        return None
    held = {one.name: one.id for one in view.hand(side)}
    name, effects = card_and_effects(card, held)
    id = held.get(name) or one_of(name, held, "a card in your hand")
    return an.PlayCard(id, hex_from(chosen) if chosen else None, effects)


def card_and_effects(text: str, names: Collection[str]) -> tuple[str, an.Effects | None]:
    """Read "Name: +2 dice, re-roll", for a plain card."""
    name, colon, rest = head(text).rpartition(":")
    if not colon or plain(head(text)) in map(plain, names):
        return text, None
    if (effects := read_typed(rest)) is None:
        raise Refused(
            f"{quoted(rest)} is not a list of effects. After the card's name and a "
            f"colon, write any "
            f"of `+2 dice, -1 armour, re-roll, free action, marker, draw`, up to "
            f"{MOST_CHANGE} each way."
        )
    return name, effects


def turn_card(view: View, side: Side, card: str, on: str | None) -> an.PlayCard:
    return lone_card(view, Decision(side, Question.ACTIVATE), card, on)


def lone_plays(view: View, decision: Decision) -> list[an.PlayCard]:
    """The cards that go with no order: on a turn, or as the answer to a question."""
    if decision.question is Question.ACTIVATE:
        return orders.turn_cards(view, decision.side)
    return [option for option in decision.options if isinstance(option, an.PlayCard)]


def lone_card(view: View, decision: Decision, card: str, on: str | None) -> an.PlayCard:
    play = card_play(view, decision.side, card or "?", on)
    assert play
    return play if on else _only(play, lone_plays(view, decision))


def rolled(decision: Decision, text: str) -> an.Rolled:
    """Read "2 hits, one crit, the rest blanks", or a letter a die: "hhcbbb"."""
    assert decision.roll
    letters = {face.value[0]: face for face in Face}
    faces: list[Face] = []
    for symbol, face in zip(FACE.values(), FACE, strict=True):
        text = text.replace(symbol[0], f" {face} ")
    counts = NUMBERS | {"a": 1, "no": 0, "and": "", "the": ""}
    text = " ".join(" ".join(str(counts.get(word, word)) for word in plain(text).split()).split())
    for number, word in re.findall(r" ?(\d+|rest\b|all\b|) ?([a-z]*)", text):
        if word and not number and set(word) <= set(letters):
            faces += [letters[letter] for letter in word]
        elif word:
            names = {face.value: face for face in Face} | {"critical": Face.CRITICAL} | letters
            names |= dict.fromkeys(("miss", "misses"), Face.BLANK)
            many = decision.roll.dice - len(faces) if number.isalpha() else int(number[:4] or 1)
            faces += [one_of(word, names, "a face")] * min(many, 999)
        elif number:
            raise Refused(
                f"Say which face the {number} is of: `2 hits, 1 crit, 1 shield` or `hhcs`."
            )
    if len(faces) != decision.roll.dice:
        raise Refused(
            f"This roll has {dice_count(decision.roll.dice)}, and that is {len(faces)}. Give every "
            "die, such as `2 hits, 1 crit, 1 blank` or `hhcb`."
        )
    return an.Rolled(tuple(faces))


def choice(view: View, decision: Decision, text: str) -> Answer:
    names = {head(option.label): option.answer for option in question_options(view, decision)}
    hexes = {name: answer for name, answer in names.items() if maybe_hex(name)}
    if (hex := maybe_hex(text)) in hexes:
        return hexes[hex]
    aliases = {"yes": an.Yes(), "no": an.No(), "none": an.No()}
    names |= {word: answer for word, answer in aliases.items() if answer in decision.options}
    return one_of(text, names, "one of the choices")


def deploy(view: View, hex: str | None, models: str | None) -> Answer:
    """With neither argument, the default for this step of the set-up."""
    method = setup.stage(view).method
    if not hex and not models:
        return an.Hurry() if method is Method.ALTERNATE else suggestion(view)
    if method is Method.DIVIDE:
        return _division(view, hex, models or "")
    if not hex:
        raise Refused("Say where they stand too, with `hex:`.")
    if not models:
        raise Refused("Say who stands there too, with `models:`. `/deploy` alone sets up everyone.")
    if method is Method.ALTERNATE:
        groups, full = group_names(view), in_full(models, view.content)
        group = groups.get(models) or one_of(full, groups, "a unit that is still to be placed")
        ids = [model.id for model in group]
    else:
        ids = [model.id for model in models_from(models, view.content, setup.waiting(view))]
    return an.Deploy(tuple((id, hex_from(hex)) for id in ids))


def group_names(view: View) -> dict[str, tuple[Model, ...]]:
    own = view.position.turn
    return {
        f"{'my' if group[0].side is own else 'their'} {models_name(view.content, group)}": group
        for group in setup.groups(view)
    }


def squad(view: View, side: Side, text: str | None) -> Force:
    squads = {force_name(view.content, force): force for force in setup.equippable(view, side)}
    if not squads:
        raise Refused("All your squads have begun to set up, so their weapons are fixed.")
    if text:
        return one_of(text, squads, "a squad that you can still arm")
    if len(squads) > 1:
        raise Refused(f"Which squad? Add `squad:` {listed(squads, 'or')}.")
    return next(iter(squads.values()))


def loadouts(view: View, force: Force) -> Mapping[str, an.Equip]:
    """The squad's presets, and each single change."""
    content = view.content
    presets = content.squads[force.squad].presets
    return {name: routes.preset_answer(view, force.id, name) for name in presets} | {
        f"{slot.name}: {kit_name(content, kit)}": an.Equip(force.id, ((slot.id, kit),))
        for slot in forces.slots(content, force)
        for kit in slot.options
    }


def _only(play: an.PlayCard, legal: list[an.PlayCard]) -> an.PlayCard:
    """A card with just one unit to choose needs no choosing."""
    same = [other for other in legal if other.card == play.card]
    return replace(play, chosen=same[0].chosen) if len(same) == 1 else play


def _division(view: View, hex: str | None, text: str) -> an.Divide:
    if hex:
        raise Refused(
            "First divide your force: `/deploy` alone, or `models:` with `;` between units."
        )
    left, groups = setup.waiting(view), []
    for part in filter(plain, text.split(";")):
        chosen = models_from(part, view.content, left)
        groups.append(tuple(model.id for model in chosen))
        left = [model for model in left if model not in chosen]
    return an.Divide(tuple(groups))
