"""A side's secrets: its cards, and what it has armed."""

from collections.abc import Sequence

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count, listed
from ...players.standing import Cue, Orders
from ...rules.deck import Card, Window
from ...rules.game import View
from ...rules.hitches import Hitch
from ...rules.idle import idle_cards
from ...rules.terms import Side
from ..reading.effects import controls, effects_text, token
from ..wording.hitches import idle_text, miss_text
from ..wording.names import CREST, SIDE
from ..wording.reference import card_text
from . import decks

OFF = "off"
_MOST_TEXT = 3000
_MOST_MENUS = 10
"""`/arm` reaches any more."""
CUES = {
    Cue.FIRST: "at the first chance",
    Cue.DEADLY: "when the attack is likely to kill",
    Cue.LEADER: "when the target has a Sergeant or character",
}
_ROUND_CUES = {Cue.FIRST: "as soon as it can", Cue.DEADLY: "in a round where it would help"}
_OWN_CUES = {
    Window.CASUALTY: {
        Cue.FIRST: "for the first casualty",
        Cue.DEADLY: "for a model that the mission needs, if any",
        Cue.LEADER: "for a Sergeant or character",
    },
    Window.INITIATIVE: _ROUND_CUES,
    Window.ROUND_START: _ROUND_CUES,
}


def cues_for(card: Card) -> dict[Cue, str]:
    return _OWN_CUES.get(card.when, CUES)


def news(view: View, orders: Orders) -> list[str]:
    """Why each armed card was last passed over. For its owner's eyes alone."""
    return [] if view.position.outcome else [miss_text(view, miss) for miss in orders.missed]


def reactions(view: View, side: Side) -> list[Card]:
    """The cards that can be armed. Real ones are not: their player is asked each time."""
    return [] if view.position.real_cards else [c for c in view.hand(side) if c.when.is_reaction]


def can_ward(view: View, side: Side) -> bool:
    position = view.position
    unspent = view.scenario.ward is side and position.ward_round is None
    return unspent and not (position.outcome or position.on_a_table)


def offer(view: View, side: Side, orders: Orders) -> tuple[list[str], list[Button]]:
    """News of armed cards, a reminder of what could be armed, and the button that leads there."""
    idle = [
        card.name
        for card in reactions(view, side)
        if card.id not in orders.armed and card.when is not Window.ANY
    ]
    lines = [f"-# Not armed, so it will not be played: {listed(idle)}."] if idle else []
    if can_ward(view, side):
        plan = "will be" if orders.ward else "will not be"
        lines.append(f"-# If you lose the next Initiative, the Mystic Ward {plan} declared.")
    if view.position.outcome or not lines:
        return news(view, orders), []
    button = Button("Arm a reaction" if idle else "Mystic Ward", "hand")
    return [*news(view, orders), *lines], [button]


def hand_screen(seats: Sequence[tuple[View, Side, Orders]], my_turn: bool) -> Screen:
    """One hand, or both for someone who holds both seats."""
    lines: list[str] = []
    menus, buttons = [], []
    for (view, side, orders), held in zip(seats, _fitted(seats), strict=True):
        cards = view.position.cards[side]
        lines.append(f"### {CREST[side]} {SIDE[side]}: {count(len(cards.hand), 'card')}")
        if view.position.real_cards:
            lines.append("You hold real cards: name each one as you play it.")
        lines += held
        if not view.position.round and not cards.hand:
            lines.append("Cards are dealt when both sides have set up.")
        played = listed(view.content.cards[id].name for id in cards.played) or "none"
        lost = listed(view.content.cards[id].name for id in cards.discarded)
        lines.append(f"-# Deck: {cards.deck}. Played: {played}.{lost and f' Discarded: {lost}.'}")
        if not view.position.outcome:
            menus += [_arming(card, orders) for card in reactions(view, side) if not card.is_plain]
            buttons += [
                _plain_arming(card, orders) for card in reactions(view, side) if card.is_plain
            ]
        if can_ward(view, side):
            lines.append(
                "**Mystic Ward.** If you win the Initiative you are asked. If you lose it, "
                f"the Ward **{'will' if orders.ward else 'will not'}** be declared."
            )
            label, route = (
                ("Keep the Ward back", OFF) if orders.ward else ("Declare it next round", "on")
            )
            buttons.append(Button(label, f"ward {route}"))
    if menus or any(button.route.startswith("arming") for button in buttons):
        lines.append("A reaction plays itself when its moment comes, but only once you arm it:")
    footer = [Button("Take turn", "turn", Tone.MAIN)] if my_turn else []
    return Screen(
        "\n".join(lines),
        menus=menus[:_MOST_MENUS],
        choices=buttons,
        extras=decks.buttons(),
        footer=footer,
        route="hand",
    )


def _fitted(seats: Sequence[tuple[View, Side, Orders]]) -> list[list[str]]:
    """Each seat's cards and news. Hands too long for one message give only names and marks."""
    full, brief = [], []
    for view, side, orders in seats:
        cards = [] if view.position.real_cards else view.hand(side)
        idle = idle_cards(view, side) if cards else {}
        marks = [(card, idle.get(card.id)) for card in cards]
        full.append([*(_marked(card, hitch) for card, hitch in marks), *news(view, orders)])
        brief.append([f"{'💤 ' * bool(hitch)}**{card.name}**" for card, hitch in marks])
    return full if sum(len(line) for lines in full for line in lines) <= _MOST_TEXT else brief


def _marked(card: Card, hitch: Hitch | None) -> str:
    if hitch is None:
        return card_text(card)
    return f"💤 {card_text(card)}\n-# It can do nothing now: {idle_text(card, hitch)}."


def arming_screen(card: Card, word: str) -> Screen:
    menus, extras = controls(word, "arming {}".format, in_attack=True)
    options = [Button(f"Arm it {text}", f"arm {word} {cue}") for cue, text in CUES.items()]
    return Screen(
        f"🃏 {card_text(card)}\n**Pick what it does when you are attacked, and then when.**",
        menus=[*menus, Menu("Arm it…", [*options, Button("Disarm it", f"arm {card.id} {OFF}")])],
        extras=extras,
        footer=[Button("Back", "hand")],
    )


def _plain_arming(card: Card, orders: Orders) -> Button:
    if card.id not in orders.armed:
        return Button(f"Arm {card.name}…", f"arming {card.id}")
    effects = orders.effects.get(card.id)
    label = f"{card.name}: armed for {effects_text(effects)}"
    return Button(label, f"arming {token(card.id, effects)}")


def _arming(card: Card, orders: Orders) -> Menu:
    options = [Button(f"{card.name}: not armed", f"arm {card.id} {OFF}")]
    options += [
        Button(f"{card.name}: {text}", f"arm {card.id} {cue}")
        for cue, text in cues_for(card).items()
    ]
    return Menu(card.name, options, f"arm {card.id} {orders.armed.get(card.id, OFF)}")
