"""A hint: what the computer would do in the player's place, and why."""

from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import dice_count, estimate, listed
from ...players.computer import Advice
from ...players.forecast import forecast
from ...players.mission import Bearings, Errand
from ...players.recruit import Idea, exposure
from ...rules import orders
from ...rules.answers import (
    Advance,
    Assault,
    Consolidate,
    Hold,
    Order,
    PlayCard,
    Run,
    Shoot,
    Special,
)
from ...rules.game import View
from ...rules.position import Unit
from ..reading.routes import do
from ..wording.names import ACTION, models_name
from ..wording.narration import cover_text
from .choices import card_option, order_option
from .panel.seat import Seat
from .scene import hinted

_ERRANDS = {
    Errand.WIN: "It brings your leader nearer to where the game is won.",
    Errand.SHELTER: "It is the best step towards shelter, before the doors seal.",
    Errand.POST: "It heads for a hex where the scenario gives you help.",
    Errand.BLOCK: "It gets in the way of the enemy's leader.",
    Errand.HUNT: "It closes with the enemy, for a better shot.",
}
_NOTICEABLE = 0.2


def hint_screen(seat: Seat, idea: Idea) -> Screen:
    view, answer = seat.view, idea.answer
    if isinstance(answer, PlayCard):
        card = view.content.cards[answer.card]
        label = card_option(view, answer).label
        advice, why = f"Play {card.name}", [card.text, "It does not use up your turn."]
        scene = hinted(seat.scene(), chosen=[answer.chosen] if answer.chosen else [])
    else:
        unit, end = view.position.units[answer.unit], _destination(answer)
        label = order_option(view, unit, answer).label
        label = label if isinstance(answer, Hold) else f"{ACTION[answer.action]}: {label}"
        advice = (
            f"{ACTION[answer.action]} with {unit.hex} ({models_name(view.content, unit.models)})"
        )
        why = reasons(view, unit, answer, idea.errand)
        targets = [(answer.target, "")] if isinstance(answer, Shoot | Assault) else []
        scene = hinted(seat.scene(), chosen=[unit.hex], steps=[end] if end else [], targets=targets)
    buttons = [Button(label, do(view, answer), Tone.GO), Button("Choose for myself", "turn")]
    text = f"💡 **{advice}.** {' '.join(why)}"
    if isinstance(idea, Advice):
        text += f"\n-# The captain puts your chance of winning after it at {estimate(idea.chance)}."
    return Screen(text, scene, seat.alt, choices=buttons)


def _destination(order: Order) -> str | None:
    match order:
        case Advance(to=hex) | Assault(via=hex):
            return hex
        case Run(path=path):
            return path[-1]
        case Consolidate(moves=moves):
            return moves[0][1]
    return None


def reasons(view: View, unit: Unit, order: Order, errand: Errand | None) -> list[str]:
    why = []
    if isinstance(order, Run | Shoot | Assault) and order.card:
        card = view.content.cards[order.card.card]
        why.append(f"Play **{card.name}** with it: {card.text}")
    if isinstance(order, Shoot | Assault):
        attack = orders.attack_of(view, order)
        if not attack.defenders:
            return [*why, "Breaking it opens a shorter way to the enemy."]
        cover = f", in spite of the cover ({text})" if (text := cover_text(attack.cover)) else ""
        against = models_name(view.content, attack.defenders)
        mean = forecast(view, attack).mean
        why.append(
            f"{dice_count(attack.dice)} against {against}{cover}: {mean:.1f} losses on average."
        )
        if view.position.units[order.target].points:
            why.append("That unit has still to act, so hurting it now also blunts its reply.")
        return why
    if isinstance(order, Special) or order == Advance(unit.hex, None):
        return ["This is what the scenario rewards."]
    if (end := _destination(order)) is None:
        if view.scenario.is_scored and view.board.is_vault(unit.hex):
            return ["It is in a vault, where it scores."]
        return ["It is well placed, and waiting makes the enemy show their hand first."]
    bearings = Bearings(view, unit.side)
    if errand and bearings.standing(unit, end, unit.points) > bearings.standing(
        unit, unit.hex, unit.points
    ):
        why.append(_ERRANDS[errand])
    if pinned := [
        foe.hex for foe in view.enemies_beside(end, unit.side) if not view.is_relentless(foe.models)
    ]:
        why.append(f"It Pins {listed(pinned)}, which then cannot Run or Shoot.")
    if (
        end not in view.position.units
        and exposure(bearings, unit, end) < exposure(bearings, unit, unit.hex) - _NOTICEABLE
    ):
        why.append(f"{end} is safer from enemy fire than {unit.hex}.")
    return why or ["Of the orders tried, it left the best chance of winning."]
