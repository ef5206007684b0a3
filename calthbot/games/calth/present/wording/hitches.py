"""Why a card can do nothing, or was not played. Only its holder may be told."""

from calthbot.core.words import count, percent
from ...rules.deck import Card, Choice, Window
from ...rules.game import View
from ...rules.hitches import Hitch, Lack, Miss
from ...rules.terms import Action
from .names import ACTION, SIDE

_MOMENTS = {
    Window.SHOT_AT: "against the shot from {}",
    Window.ASSAULTED: "against the Assault from {}",
    Window.ENEMY_MOVED: "when the enemy moved to {}",
    Window.CASUALTY: "for the casualty in {}",
    Window.INITIATIVE: "before the Initiative roll",
    Window.ROUND_START: "as the round started",
    Window.ANY: "against the attack from {}",
}


def idle_text(card: Card, hitch: Hitch) -> str:
    """Of several units that fall short, it names the one that comes closest."""
    reason = _reason(card, hitch, past=False)
    return f"{reason}, and no other unit qualifies" if hitch.unit else reason


def miss_text(view: View, miss: Miss) -> str:
    card = view.content.cards[miss.card]
    reason = _reason(card, miss.hitch, past=True)
    if miss.hitch.unit and card.choose in (Choice.FRIEND, Choice.ENEMY):
        reason += ", and no other unit qualified"
    return f"🃏 **{card.name}** was not played {_MOMENTS[card.when].format(miss.hex)}: {reason}."


def _reason(card: Card, hitch: Hitch, past: bool) -> str:
    be, have, can = ("was", "had", "could not") if past else ("is", "has", "cannot")
    unit, foe, needs = hitch.unit, hitch.foe, card.needs
    action = ACTION[Action(card.when)] if card.when.is_own_action else ""
    paid = f" after its {action}" if action else ""
    return {
        Lack.NO_UNIT: f"there {be} no unit to play it on",
        Lack.NO_FOE: "no enemy unit's attack caused it",
        Lack.TOO_FAR: f"{unit} {be} more than {_hexes(needs.within)} from {foe}",
        Lack.TOO_NEAR: f"{unit} {be} within {_hexes(needs.beyond)} of {foe}",
        Lack.NO_SIGHT: f"{unit} {can} see {foe}",
        Lack.OUT_OF_REACH: f"{unit} {have} no weapon that reaches {foe}",
        Lack.INACTIVE: f"{unit} {be} Inactive",
        Lack.PINNED: f"{unit} {be} Pinned",
        Lack.NOT_PINNED: f"{unit} {be} not Pinned",
        Lack.FEW_POINTS: f"{unit} {have} {_under(needs.points)} TP left{paid}",
        Lack.NOT_SPENT: f"{unit} still {have} TP{paid}",
        Lack.NO_VICTIM: f"{unit} {have} no model to spare",
        Lack.FOE_POINTS: f"the enemy in {foe} {have} {_under(needs.foe_points)} TP left",
        Lack.NO_ORDER: f"none of your units can {action}",
        Lack.NO_CHARGE: f"{unit} is already in contact, so it cannot move first",
        Lack.NO_PARTNER: f"{unit} has no second unit with a TP to join its shot",
        Lack.CANNOT_ACT: "no unit that it is for could make the action",
        Lack.EMPTY_DECK: "your deck is empty",
        Lack.EMPTY_HAND: f"the {SIDE[card.side.enemy]} hold no cards",
        Lack.LAST_ROUND: "this is the last round",
        Lack.UNLIKELY: f"it waits for a likely kill, and the chance was {percent(hitch.chance)}",
        Lack.NO_LEADER: "it waits for a Sergeant or character",
        Lack.NOT_WORTH_IT: (
            "it waits for a model that the mission depends on"
            if card.when is Window.CASUALTY
            else "it would have done too little"
        ),
        Lack.OTHER_CARD: "another card was, and only one may be",
    }[hitch.lack]


def _under(points: int) -> str:
    return "no" if points == 1 else f"fewer than {points}"


def _hexes(number: int | None) -> str:
    return count(number or 0, "hex", "hexes")
