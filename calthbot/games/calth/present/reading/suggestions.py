"""Autocomplete: the engine's legal options, as a label and the value that it types."""

import re
from collections.abc import Iterable, Sequence

from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed, head, narrowed, plain, ranked
from ...content.shelf import Shelf
from ...rules import movement, orders, setup
from ...rules.answers import Advance, Assault, Deploy, Run, Shoot
from ...rules.deployment import suggestion
from ...rules.game import View, distinct
from ...rules.position import Unit
from ...rules.scenario import Content, Method
from ...rules.terms import Action
from ..screens import hand
from ..screens.choices import card_option, cards_for, order_options, question_options, unit_label
from ..screens.panel import Seat
from ..wording.names import force_name, model_name, models_name
from . import commands
from .descriptions import vocabulary
from .typed import maybe_hex, models_from

WARD = "Mystic Ward"


def scenarios(shelf: Shelf) -> Suggestions:
    return {f"{n} · {b.content.scenario.name}": str(n) for n, b in shelf.scenarios.items()}


def descriptions(content: Content, text: str, recent: Sequence[str]) -> Suggestions:
    """Recent units, and ways to finish the word being typed."""
    last = re.split(r"(?i)(?:,|\bwith\b|\band\b|\d)\s*", text)[-1]
    start = text.removesuffix(last)
    endings = [f"{start}{name}" for name in ranked(last, vocabulary(content))]
    return _as_themselves([*(unit for unit in recent if plain(text) in plain(unit)), *endings])


def any_units(view: View) -> Suggestions:
    return {unit_label(view, unit): unit.hex for unit in view.units()}


def units(seat: Seat, action: Action) -> Suggestions:
    view = seat.view
    ready = orders.ready_units(view, seat.side)
    return {unit_label(view, u): u.hex for u in ready if action in orders.actions_for(view, u)}


def places(action: Action, seat: Seat, typed: Typed) -> Suggestions:
    """Where the unit named so far can move, or what it can attack."""
    unit = _unit(seat, typed)
    found: dict[str, str] = {}
    for option in order_options(seat.view, unit, action) if unit else ():
        label = " · ".join(filter(None, [option.label, option.detail]))
        match option.answer:
            case Advance(to=to):
                found[to or commands.OFF_THE_BOARD] = label
            case Run(path=path):
                found[path[-1]] = label
            case Shoot(target=target):
                found.setdefault(target, label)
            case Assault(target=target, via=via):
                found.setdefault(target, label.replace(f" from {via}", ""))
    return {label: value for value, label in found.items()}


def ways(action: Action, seat: Seat, typed: Typed) -> Suggestions:
    """The hexes that a Run or an Assault could go through."""
    unit = _unit(seat, typed)
    end = maybe_hex(typed.get("to") or typed.get("target") or "")
    hexes = []
    for order in orders.orders_for(seat.view, unit, action) if unit else ():
        if isinstance(order, Run) and order.path[1:] and end in (None, order.path[-1]):
            hexes.append(order.path[0])
        elif isinstance(order, Assault) and order.via and end in (None, order.target):
            hexes.append(order.via)
    return _as_themselves(hexes)


def order_cards(action: Action, seat: Seat, typed: Typed) -> Suggestions:
    unit = _unit(seat, typed)
    return _cards(seat.view, cards_for(seat.view, unit, action) if unit else ())


def partners(seat: Seat, typed: Typed) -> Suggestions:
    shot = _shot(seat, {**typed, "card": "", "partner": ""})
    plays = orders.card_plays(seat.view, shot) if shot else []
    return {
        unit_label(seat.view, seat.view.position.units[p.chosen]): p.chosen
        for p in plays
        if p.chosen
    }


def modes(seat: Seat, typed: Typed) -> Suggestions:
    shot = _shot(seat, typed)
    return _as_themselves(commands.fire_modes(seat.view, shot) if shot else ())


def moves(seat: Seat, typed: Typed, text: str) -> Suggestions:
    """Each suggestion is the finished moves so far, and one more."""
    view, unit = seat.view, _unit(seat, typed)
    if unit is None:
        return {}
    for done in (text, text.rpartition(",")[0]):
        try:
            chosen = commands.consolidate(view, seat.side, unit.hex, done).moves
            break
        except Refused:
            chosen, done = (), ""
    prefix = f"{done.strip(' ,')}, " if chosen else ""
    left = [model for model in unit.models if model.id not in dict(chosen)]
    lines = [prefix.strip(" ,")] if chosen else []
    for model in distinct(left):
        name = model_name(view.content, model)
        lines += [f"{prefix}{name} {h}" for h in movement.spread_options(view, unit, chosen, model)]
    return _as_themselves(lines)


def turn_cards(seat: Seat) -> Suggestions:
    return _cards(seat.view, (play.card for play in commands.lone_plays(seat.view, seat.decision)))


def card_targets(seat: Seat, typed: Typed) -> Suggestions:
    named = commands.card_play(seat.view, seat.side, typed.get("card"), None)
    plays = [
        p for p in commands.lone_plays(seat.view, seat.decision) if named and p.card == named.card
    ]
    return {card_option(seat.view, play).label: play.chosen for play in plays if play.chosen}


def choices(seat: Seat) -> Suggestions:
    return {o.label: head(o.label) for o in question_options(seat.view, seat.decision)}


def deployment_hexes(seat: Seat) -> Suggestions:
    view, stage = seat.view, setup.stage(seat.view)
    if stage.method is Method.ALTERNATE:
        return _as_themselves(setup.open_hexes(view))
    zone = view.board.zones[stage.zone].hexes if stage.zone else ()
    return {f"{hex} · room for Bulk {view.room(hex)}": hex for hex in zone if view.room(hex)}


def deployment_models(seat: Seat, text: str) -> Suggestions:
    view = seat.view
    if setup.stage(view).method is Method.ALTERNATE:
        return narrowed(_as_themselves(commands.group_names(view)), text)
    if setup.stage(view).method is Method.DIVIDE:
        return {}
    done, _, last = text.rpartition(",")
    waiting = setup.waiting(view)
    chosen = models_from(done, view.content, waiting) if plain(done) else []
    prefix = f"{done.strip()}, " if chosen else ""
    names = [model_name(view.content, m) for m in distinct(m for m in waiting if m not in chosen)]
    lines = [prefix + name for name in ranked(last, names)]
    if not text and isinstance(default := suggestion(view), Deploy):
        goes = dict(default.moves)
        whole = (
            [m for m in waiting if goes.get(m.id) == hex] for hex in dict.fromkeys(goes.values())
        )
        lines = [*(models_name(view.content, unit) for unit in whole), *lines]
    return _as_themselves(lines)


def squads(seat: Seat) -> Suggestions:
    content = seat.view.content
    return _as_themselves(force_name(content, f) for f in setup.equippable(seat.view, seat.side))


def loadouts(seat: Seat, typed: Typed) -> Suggestions:
    force = commands.squad(seat.view, seat.side, typed.get("squad"))
    return _as_themselves(commands.loadouts(seat.view, force))


def armable(view: View) -> Suggestions:
    assert view.viewer
    ward = {WARD: WARD} if hand.can_ward(view, view.viewer) else {}
    return _cards(view, (card.id for card in hand.reactions(view, view.viewer))) | ward


def _unit(seat: Seat, typed: Typed) -> Unit | None:
    hex = maybe_hex(typed.get("unit", ""))
    if hex is None or orders.unit_fault(seat.view, seat.side, hex):
        return None
    return seat.view.position.units[hex]


def _shot(seat: Seat, typed: Typed) -> Shoot | None:
    words = [typed.get(name, "") for name in ("unit", "target", "card", "partner")]
    shot = commands.shoot(seat.view, seat.side, words[0], words[1], words[2], words[3], None)
    return None if orders.fault(seat.view, seat.side, shot) else shot


def _cards(view: View, ids: Iterable[str]) -> Suggestions:
    cards = [view.content.cards[id] for id in ids]
    return {f"{card.name} · {card.text}": card.name for card in cards}


def _as_themselves(values: Iterable[str]) -> Suggestions:
    return {value: value for value in values}
