"""What cards have done, as everyone may be told: saves, discards and lasting effects."""

from collections.abc import Sequence

from calthbot.core.words import listed, sentence
from ...content.card_words import lasting_text
from ...rules import events as ev, lasting
from ...rules.game import View
from ...rules.position import Lasting, Model, Unit
from ...rules.terms import Side
from .names import SIDE, dice, model_name


def event_text(view: View, event: ev.Event) -> str | None:
    match event:
        case ev.Discarded():
            return f"🃏 The {SIDE[event.side]} discard **{view.content.cards[event.card].name}**."
        case ev.EffectBegan():
            name, whom = view.content.cards[event.card].name, event.hex or f"the {SIDE[event.side]}"
            return f"⏳ **{name}** is on {whom} until the round ends."
        case ev.SaveTried():
            who = sentence(model_name(view.content, event.model))
            fate = "**is saved**" if event.saved else "is not saved"
            rolled = f": {dice(event.faces)}" if event.faces else "."
            return f"{who} in {event.hex} {fate}{rolled}"
    return None


def is_saved_next(model: Model, following: Sequence[ev.Event | None]) -> bool:
    """Whether the events after its death was rolled begin with a card that saves it."""
    match following:
        case [ev.CardPlayed(), ev.SaveTried(saved=True) as save, *_]:
            return save.model.id == model.id
    return False


def in_force(view: View) -> list[tuple[Side, str]]:
    """Short enough for the board: each side that is under lasting effects, and their names."""
    found = []
    for side in Side:
        names = dict.fromkeys(
            f"{view.content.cards[effect.card].name} ({listed(hexes) if effect.models else 'all'})"
            for effect in view.position.lasting
            if lasting.side_under(view, effect) is side and (hexes := _hexes(view, effect))
        )
        found += [(side, f"This round: {', '.join(names)}")] if names else []
    return found


def lasting_lines(view: View, unit: Unit | None = None) -> list[str]:
    """What each does. With a `unit`, only those that are on it."""
    lines = []
    for effect in view.position.lasting:
        hexes = _hexes(view, effect)
        if hexes and (unit is None or unit.hex in hexes):
            side = lasting.side_under(view, effect)
            whom = listed(hexes) if effect.models else f"the {SIDE[side]}"
            what = lasting_text(lasting.deed_of(view, effect), whom)
            lines.append(f"⏳ **{view.content.cards[effect.card].name}**, this round: {what}.")
    return lines


def _hexes(view: View, effect: Lasting) -> list[str]:
    return [unit.hex for unit in view.units() if lasting.is_on(view, effect, unit.models)]
