"""Armed cards: which plays itself when its moment comes, and why the others do not."""

from collections.abc import Mapping
from enum import StrEnum

from ..rules.answers import PlayCard
from ..rules.deck import Do, Window
from ..rules.declare import arms_in_reach
from ..rules.deeds import snap_shot
from ..rules.game import Game
from ..rules.hitches import Hitch, Lack, Miss
from ..rules.procedure import Decision
from .card_worth import CARD, deeds_worth, play_worth
from .forecast import forecast
from .mission import Bearings
from .worth import is_vital


class Cue(StrEnum):
    """When an armed reaction card plays itself."""

    FIRST = "first"
    DEADLY = "deadly"
    """When it matters: an attack is likely to kill, or the card would do enough good."""
    LEADER = "leader"


_LIKELY = 0.5


def armed_play(
    view: Game, decision: Decision, cues: Mapping[str, Cue]
) -> tuple[PlayCard | None, list[Miss]]:
    """The first card whose cue has come, in its best way, and why each other is passed over."""
    merits: dict[PlayCard, float] = {}
    hitches: dict[str, list[Hitch]] = {}
    for play in decision.options:
        if isinstance(play, PlayCard) and play.card in cues:
            verdict = _verdict(view, decision, play, cues[play.card])
            if isinstance(verdict, Hitch):
                hitches.setdefault(play.card, []).append(verdict)
            else:
                merits[play] = verdict
    best = max(merits, key=merits.__getitem__, default=None)
    why = {card: max(found, key=lambda one: one.chance) for card, found in hitches.items()}
    why |= {play.card: Hitch(Lack.OTHER_CARD) for play in merits}
    passed = [card for card in why if best is None or card != best.card]
    return best, [Miss(card, why[card], decision.hex or "") for card in passed]


def _verdict(view: Game, decision: Decision, play: PlayCard, cue: Cue) -> float | Hitch:
    """How good the play is, if its cue has come."""
    units, card, attack = view.position.units, view.content.cards[play.card], decision.attack
    if decision.window is Window.CASUALTY:
        return _for_a_casualty(view, decision, play, cue)
    if decision.window and decision.window.is_between_rounds:
        return _if_worth(play_worth(Bearings(view, card.side), play), cue)
    if attack is None:
        unit, foe = units[play.chosen or ""], units[decision.hex or ""]
        if not arms_in_reach(view, unit, foe.hex):
            return _if_worth(deeds_worth(Bearings(view, card.side), card, unit, foe), cue)
        attack = snap_shot(view, unit, foe)
    odds = forecast(view, attack)
    if cue is Cue.DEADLY and odds.any < _LIKELY:
        return Hitch(Lack.UNLIKELY, chance=odds.any)
    if cue is Cue.LEADER and not any(view.profile(m).leader for m in attack.defenders):
        return Hitch(Lack.NO_LEADER, attack.target)
    return odds.mean


def _if_worth(gain: float, cue: Cue) -> float | Hitch:
    return gain if cue is Cue.FIRST or gain > CARD else Hitch(Lack.NOT_WORTH_IT)


def _for_a_casualty(view: Game, decision: Decision, play: PlayCard, cue: Cue) -> float | Hitch:
    """A save comes before a card that only avenges, and a sure save before a rolled one."""
    card, unit = view.content.cards[play.card], view.position.units[decision.hex or ""]
    model = next(model for model in unit.models if model.id == decision.model)
    if cue is Cue.LEADER and not view.profile(model).leader:
        return Hitch(Lack.NO_LEADER, unit.hex)
    if not card.does(Do.SAVE):
        return 0.0
    vital = [m for friend in view.units(unit.side) for m in friend.models if is_vital(view, m)]
    if cue is Cue.DEADLY and vital and model not in vital:
        return Hitch(Lack.NOT_WORTH_IT, unit.hex)
    return card.save_dice or float("inf")
