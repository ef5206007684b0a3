"""The full lists behind a unit's screen: every unit, every target or hex, and a card."""

from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count, listed
from render.scene import Scene
from ....players.danger import dangers_after
from ....rules import movement, orders
from ....rules.answers import Advance, Assault, Consolidate, Run, Shoot
from ....rules.deck import Card
from ....rules.events import Gait
from ....rules.position import Unit
from ....rules.terms import Action
from ...reading.effects import controls, read_token
from ...reading.routes import STAY, do, drafted, spot
from ...wording.names import the_model
from ...wording.reference import card_text
from .. import hand
from ..choices import Option, card_option, cards_for, ending_roll, order_options, unit_label
from ..risks import danger_button, danger_lines, risk_note, with_risks
from ..scene import board_scene, hinted
from .seat import MOST_DETAILS, Seat, details

HOW = {
    Action.ADVANCE: "Advance one hex. Where to?",
    Action.RUN: "Run up to two hexes. Where to?",
    Action.SHOOT: "Shoot at whom? The odds are for at least one loss.",
    Action.ASSAULT: "Assault whom? The odds are for at least one loss. Survivors strike back.",
}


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
        footer=[danger_button(), *secrets],
    )


def targets(seat: Seat, unit: Unit, action: Action, card: str) -> Screen:
    view = seat.view
    options = order_options(view, unit, action, card)
    here = f"act {unit.hex} {action}"
    cards = [view.content.cards[id] for id in cards_for(view, unit, action)]
    text = f"**{unit.hex}:** {HOW[action]}"
    lines = prospects(options)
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
        marked(seat, unit, options),
        seat.alt,
        caption="\n".join(lines),
        choices=seat.buttons(options),
        menus=menus,
        extras=extras,
        footer=[Button("Back", here if card else f"unit {unit.hex}"), danger_button(unit.hex)],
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
    order = Consolidate(unit.hex, moves)
    dangers = list(dangers_after(view, unit, order))
    risk = risk_note(max(dangers, key=lambda danger: danger.risk))
    label = f"Move {count(len(moves), 'model')} to {listed(ends)}{rolls}{risk}"
    return Screen(
        f"**{unit.hex}:** like this?",
        with_risks(hinted(scene, chosen=[unit.hex, *ends], crop=True), dangers),
        seat.alt,
        "\n".join(danger_lines(dangers)),
        [Button(label, do(view, order), Tone.GO)],
        footer=footer,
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


def prospects(options: list[Option]) -> list[str]:
    """What each attack rolls, and then what each hex risks."""
    attacks = [option for option in options if isinstance(option.answer, Shoot | Assault)]
    dangers = [danger for option in options for danger in option.dangers]
    return [*list(dict.fromkeys(details(attacks)))[:MOST_DETAILS], *danger_lines(dangers)]


def marked(seat: Seat, unit: Unit, options: list[Option], crop: bool = True) -> Scene:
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
    scene = hinted(
        seat.scene(),
        chosen=[unit.hex],
        steps=list(dict.fromkeys(steps)),
        strides=strides,
        targets=list(targets.items()),
        crop=crop,
    )
    return with_risks(scene, [danger for option in options for danger in option.dangers])
