"""An activation: pick a unit, pick an action, pick where."""

from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count, listed
from render.scene import Scene
from ....rules import movement, orders
from ....rules.answers import Advance, Assault, Consolidate, Run, Shoot
from ....rules.deck import Card
from ....rules.events import Gait
from ....rules.position import Unit
from ....rules.terms import Action
from ...reading.effects import controls, read_token
from ...reading.routes import STAY, do, drafted, spot
from ...wording.names import ACTION, models_name, the_model
from ...wording.reference import card_text
from ...wording.report import unit_state
from .. import hand
from ..choices import Option, card_option, cards_for, ending_roll, order_options, unit_label
from ..scene import board_scene, hinted
from .seat import MOST_DETAILS, Seat, details

_HOW = {
    Action.ADVANCE: "Advance one hex. Where to?",
    Action.RUN: "Run up to two hexes. Where to?",
    Action.SHOOT: "Shoot at whom? The odds are for at least one loss.",
    Action.ASSAULT: "Assault whom? The odds are for at least one loss. Survivors strike back.",
}


def opening(seat: Seat) -> Screen:
    ready = orders.ready_units(seat.view, seat.side)
    if orders.bonus(seat.view):
        first, *others = orders.actions_for(seat.view, ready[0])
        if others == [Action.HOLD] and first in _HOW:
            screen = targets(seat, ready[0], first, "")
            decline = seat.buttons(order_options(seat.view, ready[0], Action.HOLD), Tone.PLAIN)
            return replace(screen.headed("A free action."), footer=decline)
    if len(ready) == 1 and not orders.turn_cards(seat.view, seat.side):
        return actions(seat, ready[0])
    return units(seat)


def units(seat: Seat) -> Screen:
    view = seat.view
    ready = orders.ready_units(view, seat.side)
    playable = dict.fromkeys(play.card for play in orders.turn_cards(view, seat.side))
    cards = [view.content.cards[id] for id in playable]
    reminder, secrets = hand.offer(view, seat.side, seat.orders)
    return Screen(
        "**Which unit will you activate?**",
        hinted(seat.scene(), chosen=[unit.hex for unit in ready]),
        seat.alt,
        caption="\n".join([*_card_lines(seat, cards), *reminder]),
        choices=[Button(unit_label(view, unit), f"unit {unit.hex}", Tone.MAIN) for unit in ready],
        extras=[Button(f"🃏 {card.name}", f"card {card.id}") for card in cards],
        footer=secrets,
    )


def actions(seat: Seat, unit: Unit) -> Screen:
    view = seat.view
    legal = orders.actions_for(view, unit)
    buttons, shown = [], []
    cards: dict[str, None] = {}
    for action in legal:
        if action is Action.CONSOLIDATE:
            buttons.append(Button(ACTION[action], f"spread {unit.hex}", Tone.MAIN))
            continue
        options = order_options(view, unit, action)
        if action in _HOW:
            shown += options
            cards |= dict.fromkeys(cards_for(view, unit, action))
            buttons.append(Button(ACTION[action], f"act {unit.hex} {action}", Tone.MAIN))
        else:
            buttons += seat.buttons(options, Tone.GO if action is Action.SPECIAL else Tone.PLAIN)
    lines = [f"**{unit.hex}: {models_name(view.content, unit.models)}** · {unit_state(view, unit)}"]
    if pending := orders.bonus(view):
        lines.append(
            "It may make this extra action, for free." if pending.free else "It must act now."
        )
    elif view.is_pinned(unit):
        by = listed(foe.hex for foe in view.enemies_beside(unit.hex, unit.side))
        lines.append(f"Pinned by {by}, so it cannot Run or Shoot.")
    alone = len(orders.ready_units(view, seat.side)) == 1
    reminder, secrets = hand.offer(view, seat.side, seat.orders) if alone else ([], [])
    return Screen(
        "\n".join(lines),
        _marked(seat, unit, shown),
        seat.alt,
        caption="\n".join(
            [*_card_lines(seat, [view.content.cards[id] for id in cards]), *reminder]
        ),
        choices=buttons,
        footer=[Button("Back", "units"), *secrets],
    )


def targets(seat: Seat, unit: Unit, action: Action, card: str) -> Screen:
    view = seat.view
    options = order_options(view, unit, action, card)
    here = f"act {unit.hex} {action}"
    cards = [view.content.cards[id] for id in cards_for(view, unit, action)]
    text = f"**{unit.hex}:** {_HOW[action]}"
    lines = list(dict.fromkeys(details(options)))[:MOST_DETAILS]
    menus: list[Menu] = []
    extras = [Button(f"🃏 With {c.name}", f"{here} {c.id}") for c in cards if c.id != card]
    if card:
        played = {one.id: one for one in cards}[read_token(card)[0]]
        text += f"\n🃏 Playing {card_text(played)}"
        if played.is_plain:
            menus, extras = controls(card, f"{here} {{}}".format, action is not Action.RUN)
    else:
        lines += _card_lines(seat, cards)
    return Screen(
        text,
        _marked(seat, unit, options),
        seat.alt,
        caption="\n".join(lines),
        choices=seat.buttons(options),
        menus=menus,
        extras=extras,
        footer=[Button("Back", here if card else f"unit {unit.hex}")],
    )


def consolidation(seat: Seat, unit: Unit, draft: str) -> Screen:
    """One model at a time, then a look at the result."""
    view, here = seat.view, f"spread {unit.hex}"
    moves = drafted(unit.models, draft)
    preview = view.view_for(seat.side)
    movement.move_models(preview, preview.position.units[unit.hex], moves, Gait.CONSOLIDATE)
    scene = board_scene(preview, seat.side, preview.events)
    footer = [Button("Back", f"{here} {draft[:-2]}".strip() if draft else f"unit {unit.hex}")]
    if rest := unit.models[len(draft) // 2 :]:
        hexes = movement.spread_options(view, unit, moves, rest[0])
        choices = [Button(hex, f"{here} {draft}{spot(hex)}", Tone.MAIN) for hex in hexes]
        if moves or rest[1:]:
            choices.append(Button("Stay", f"{here} {draft}{STAY}"))
        number = f"{len(unit.models) - len(rest) + 1} of {len(unit.models)}"
        text = f"**{unit.hex}:** where does {the_model(view.content, rest[0])} go? ({number})"
        note = "-# A model that joins a unit takes that unit's tactical points."
        picture = hinted(scene, chosen=[unit.hex], steps=hexes, crop=True)
        return Screen(text, picture, seat.alt, note, choices, footer=footer)
    ends = list(dict.fromkeys(hex for _, hex in moves))
    rolls = "".join(ending_roll(view, preview.position.units[hex], hex) for hex in ends)
    label = f"Move {count(len(moves), 'model')} to {listed(ends)}{rolls}"
    confirm = Button(label, do(view, Consolidate(unit.hex, moves)), Tone.GO)
    picture = hinted(scene, chosen=[unit.hex, *ends], crop=True)
    return Screen(
        f"**{unit.hex}:** like this?", picture, seat.alt, choices=[confirm], footer=footer
    )


def card(seat: Seat, word: str) -> Screen:
    view, (id, effects) = seat.view, read_token(word)
    plays = [
        replace(p, effects=effects) for p in orders.turn_cards(view, seat.side) if p.card == id
    ]
    extras: list[Button] = []
    note = "It will still be your turn afterwards."
    if view.content.cards[id].is_plain:
        on_a_unit = bool(effects and (effects.act or effects.marker))
        plays = [play for play in plays if bool(play.chosen) is on_a_unit]
        _, extras = controls(word, "card {}".format, in_attack=False)
        note += " For dice, Armour or a re-roll, play it with a Shoot or an Assault instead."
    if not plays:
        raise LookupError(id)
    options = [card_option(view, play) for play in plays]
    marks = [(p.chosen, o.odds) for p, o in zip(plays, options, strict=True) if p.chosen]
    return Screen(
        f"🃏 {card_text(view.content.cards[id])}\n-# {note}",
        hinted(seat.scene(), targets=marks),
        seat.alt,
        caption="\n".join(details(options)[:MOST_DETAILS]),
        choices=seat.buttons(options),
        extras=extras,
        footer=[Button("Back", "units")],
    )


def _card_lines(seat: Seat, cards: list[Card]) -> list[str]:
    """With real cards these are only the ones that might be held, and the player has the text."""
    return [] if seat.view.position.real_cards else [f"🃏 {card_text(card)}" for card in cards]


def _marked(seat: Seat, unit: Unit, options: list[Option]) -> Scene:
    steps, strides = [], []
    targets: dict[str, str] = {}
    for option in options:
        match option.answer:
            case Advance(to=str(hex)) | Run(path=(hex,)) | Assault(via=str(hex)):
                steps.append(hex)
            case Run(path=path):
                strides.append(path[-1])
        if isinstance(option.answer, Shoot | Assault):
            targets.setdefault(option.answer.target, option.odds)
    return hinted(
        seat.scene(),
        chosen=[unit.hex],
        steps=list(dict.fromkeys(steps)),
        strides=strides,
        targets=list(targets.items()),
        crop=True,
    )
