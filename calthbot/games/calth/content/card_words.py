"""A card's text, written from its effects, for a pack that gives none."""

from collections.abc import Mapping
from dataclasses import replace

from calthbot.core.words import count, dice_count, listed, sentence
from ..rules.deck import Boost, Card, Choice, Combat, Deed, Do, Marker, Whom, Window
from ..rules.terms import Action

_CHOOSE = {
    None: "",
    Choice.FRIEND: "choose one of your units",
    Choice.ENEMY: "choose an enemy",
    Choice.PARTNER: "a second unit that can see the target pays 1 TP and joins the shot",
}
_WHOM = {
    Whom.FRIEND: "the unit",
    Whom.FRIENDS: "your units",
    Whom.ENEMY: "that enemy",
    Whom.ENEMIES: "enemy units",
}
_ATTACKS = {None: "attacks", Combat.SHOTS: "shots", Combat.MELEE: "Melee Attacks"}


def worded(card: Card, markers: Mapping[str, Marker]) -> Card:
    return card if card.text else replace(card, text=described(card, markers))


def described(card: Card, markers: Mapping[str, Marker]) -> str:
    """What the engine does with it. Empty for a plain card."""
    if card.is_plain:
        return ""
    parts = [_CHOOSE[card.choose], _needs(card), boost_text(card.boost)]
    later = card.when.is_attack or card.when in (Window.RUN, Window.CASUALTY)
    for deed in sorted(card.then, key=lambda deed: deed.do is not Do.SAVE):
        text = _deed(card, deed, markers)
        if later and deed.do is not Do.SAVE:
            text, later = f"afterwards, {text}", False
        parts.append(text)
    return " ".join(f"{sentence(part)}." for part in parts if part)


def boost_text(boost: Boost) -> str:
    parts = {
        f"{_signed(boost.dice)} to the Attack Roll": boost.dice,
        f"{_signed(boost.defence)} to each Defence Roll": boost.defence,
        f"{_signed(boost.counter)} to the strike-back": boost.counter,
        "the attacker may re-roll blanks": boost.reroll_blanks,
        "the attacker may re-roll misses": boost.reroll_misses,
        "the attacker may re-roll any dice": boost.reroll_any,
        "the target may re-roll Defence dice": boost.reroll_defence,
        "cover gives no dice": boost.ignore_cover,
        "a Critical Effect needs no Critical": boost.sure_critical,
        "no Critical Effect": boost.no_critical,
        "the attacker picks the target models": boost.aimed,
        "the first target model has Armour 0": boost.pierce,
        "the target does not Retreat": boost.stand,
        "the target Retreats on equal losses too": boost.rout,
    }
    return listed(text for text, applies in parts.items() if applies)


def lasting_text(deed: Deed, whom: str) -> str:
    attacks = _ATTACKS[deed.only]
    ways = {"by": boost_text(deed.attacking), "on": boost_text(deed.defending)}
    return "; ".join(f"in {attacks} {way} {whom}, {text}" for way, text in ways.items() if text)


def _signed(dice: int) -> str:
    return f"{'+' if dice > 0 else '−'}{dice_count(abs(dice))}"


def _needs(card: Card) -> str:
    needs = card.needs
    own = {
        "is Pinned" if needs.pinned else "is not Pinned": needs.pinned is not None,
        f"has {needs.points} TP left": needs.points,
        "has no TP left": needs.spent,
        f"is within {_hexes(needs.within)} of the enemy": needs.within,
        f"is more than {_hexes(needs.beyond)} from the enemy": needs.beyond,
        "can see the enemy": needs.sight,
        "moves before it Assaults": needs.charging,
    }
    who = "one of your units" if card.choose is Choice.ENEMY else "the unit"
    parts = [
        f"{who} {text}" for text in [listed(t for t, applies in own.items() if applies)] if text
    ]
    parts += [f"the enemy has {needs.foe_points} TP"] if needs.foe_points else []
    return f"only if {', and '.join(parts)}" if parts else ""


def _hexes(number: int | None) -> str:
    return "1 hex" if number == 1 else f"{number} hexes"


def _deed(card: Card, deed: Deed, markers: Mapping[str, Marker]) -> str:
    amount, cards = deed.amount, count(deed.amount or 1, "card")
    change = f"{'loses' if amount < 0 else 'gains'} {abs(amount)} TP"
    match deed.do:
        case Do.POINTS:
            return f"the unit {change}"
        case Do.FOE_POINTS:
            return f"the enemy {change}"
        case Do.ACT:
            return _act(card, deed)
        case Do.SHOOT:
            return f"the unit {f'pays {amount} TP and ' * bool(amount)}shoots that enemy"
        case Do.BLAST:
            return f"attack the enemy with {dice_count(amount)}, ignoring cover"
        case Do.SACRIFICE:
            return "the unit sacrifices a model"
        case Do.MARKER:
            name = markers[deed.marker].name if deed.marker in markers else "marker"
            return f"place the {name} in the unit's hex"
        case Do.INITIATIVE:
            which = "this" if card.when is Window.INITIATIVE else "the next"
            return f"{_signed(amount)} to your roll for {which} round's Initiative"
        case Do.DRAW:
            return f"draw {cards}"
        case Do.DISCARD:
            return f"your opponent discards {cards} at random"
        case Do.SAVE if amount:
            return f"roll {dice_count(amount)}: on a Shield, the model is saved"
        case Do.SAVE:
            return "the model is saved"
        case Do.LASTING:
            return f"until the round ends, {lasting_text(deed, _WHOM[deed.on or Whom.FRIENDS])}"


def _act(card: Card, deed: Deed) -> str:
    names = (
        "make a special action" if action is Action.SPECIAL else action.capitalize()
        for action in deed.actions
    )
    what = f"{listed(names, 'or')} for free"
    if not deed.units:
        return f"the unit may {what}"
    units = f"of your {'other ' * card.when.is_own_action}units"
    near = f" within {_hexes(deed.within)} of it" if deed.within else ""
    if deed.units == 1:
        return f"one {units}{near} may {what}"
    return f"up to {deed.units} {units}{near} may each {what}"
