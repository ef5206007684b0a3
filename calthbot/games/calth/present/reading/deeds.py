"""What one clause of a typed step does: an exact order, an intent, a stance or a card."""

import re
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.typed import plain, ranked
from calthbot.core.words import quoted
from ...players import plans
from ...players.landmarks import Landmark
from ...players.plans import Intent, Move, Step, ids
from ...rules import orders
from ...rules.answers import Assault, Hold, Order, PlayCard, Run
from ...rules.deck import Choice, Window
from ...rules.game import View
from ...rules.position import Unit
from ...rules.refusals import Why
from ..wording.reference import WHEN
from ..wording.refusals import explain
from . import commands
from .landmarks import Goal, character, goal_from, unit_hex
from .typed import maybe_hex

HEX = r"([a-z] ?\d{1,2})"
VERBS = "advance|run|shoot|fire|assault|close|consolidate|special|hold|move|go|toward|march|play"
EXAMPLES = (
    "Write steps such as `C4 run E5; E5 shoot F6`, `C4 shoot the best target, else move toward "
    "J5`, or `all hold and fire`."
)
STANCES = (
    "`all` takes a stance: `hold and fire`, `advance on J5`, `march to J5` or `close and assault`."
)
_VIA = rf" (?:via|from) {HEX}"
_BEST = r"(?:the )?best(?: target)?|at will"
_FIRE = rf"(shoot|fire)(?: (?:{_BEST}|(?:at )?(.+)))?"
_TOWARD = r"(?:(?:move |head |go |run |advance )?(?:towards?|for)|(?:move|go|head) (?:in)?to) (.+)"
_MAY_CHANGE = (
    Why.PINNED,
    Why.OCCUPIED,
    Why.EDGE_CLOSED,
    Why.RUN_ENDS_AT_ENEMY,
    Why.NO_SIGHT,
    Why.TOO_DARK,
    Why.OUT_OF_REACH,
    Why.ALREADY_IN_CONTACT,
)
"""What is wrong with an order on this board, but may not be when its turn comes."""
_WINDOWS = {
    Intent.FIRE: (Window.SHOOT,),
    Intent.ADVANCE: (Window.RUN,),
    Intent.CLOSE: (Window.ASSAULT, Window.RUN),
    Intent.ASSAULT: (Window.ASSAULT,),
}


def is_card(text: str) -> bool:
    return bool(re.match(r"(?i)plays?\b", text))


def read(trial: View, unit: Unit | None, text: str, everyone: bool, may_fail: bool) -> Step:
    """An order that `may_fail` has a condition or an else, so it need not be legal yet."""
    text = re.sub(rf"(?i)^({VERBS})(?:s|es)\b", r"\1", text)
    if is_card(text):
        return exact(trial, _card(trial, unit, text), may_fail)
    if unit is None:
        raise Refused(f"Say which unit is to {quoted(text)}: put its hex first.")
    deed, *card = re.split(r"(?i) with (?!$)", _without_close_with(text), maxsplit=1)
    step = _stance(trial, unit, plain(deed), everyone)
    if not (step or everyone):
        require_points(trial, unit)
    if step := step or _intent(trial, unit, deed):
        return with_card(trial, step, card[0]) if card else step
    if everyone:
        if plain(text) != "hold":
            raise Refused(STANCES)
        return plans.exact(trial, Hold(unit.hex))
    step = exact(trial, order := _order(trial, unit, text), may_fail)
    return replace(step, via=isinstance(order, Run) and bool(re.search(f"(?i){_VIA}", text)))


def fire_or_move(trial: View, unit: Unit, first: str, second: str) -> Step | None:
    """A shot with a goal for its else is one intent, which shoots anyone before it moves."""
    fire = re.fullmatch(_FIRE, plain(first))
    move = re.fullmatch(rf"(?:to )?{HEX}|{_TOWARD}", plain(second))
    if not (fire and move) or re.search(r"(?i)/|\b(with|as)\b", f"{first} {second}"):
        return None
    require_points(trial, unit)
    step = Step(ids(unit), Intent.FIRE, target=_prey(trial, fire[2]))
    return aimed(step, goal_from(trial, move[1] or move[2]))


def aimed(step: Step, goal: Goal | None) -> Step:
    return replace(step, landmark=goal) if isinstance(goal, Landmark) else replace(step, goal=goal)


def exact(trial: View, move: Move, may_fail: bool = False) -> Step:
    assert trial.viewer
    fault = orders.fault(trial, trial.viewer, move)
    if fault and not (may_fail and _may_change(trial, move, fault.why)):
        raise Refused(explain(trial, trial.viewer, fault, move))
    return plans.exact(trial, move)


def require_points(trial: View, unit: Unit) -> Unit:
    if unit.points < orders.cost(trial):
        raise Refused(f"{unit.hex} will have no tactical points left for that.")
    return unit


def cards_for(trial: View, intent: Intent) -> list[str]:
    """The cards in hand that could go with the intent. One with a partner needs an exact order."""
    assert trial.viewer
    return [
        card.id
        for card in trial.hand(trial.viewer)
        if any(map(card.when.covers, _WINDOWS[intent])) and card.choose is not Choice.PARTNER
    ]


def with_card(trial: View, step: Step, name: str) -> Step:
    assert trial.viewer and step.intent
    play = commands.card_play(trial, trial.viewer, name, None)
    assert play
    if play.card not in cards_for(trial, step.intent):
        card = trial.content.cards[play.card]
        if card.choose is Choice.PARTNER:
            raise Refused(f"{card.name} needs an exact target: `C4 shoot F6 with {card.name}`.")
        raise Refused(f"{card.name} does not go with that step. {WHEN[card.when]}: {card.text}")
    return replace(step, card=play)


def _may_change(trial: View, move: Move, why: Why) -> bool:
    if isinstance(move, PlayCard):
        card, on = trial.content.cards[move.card], trial.position.units.get(move.chosen or "")
        fits = on and (on.side is card.side) is (card.choose is not Choice.ENEMY)
        is_refused_for_now = why in (Why.CARD_NOT_NOW, Why.CARD_CHOICE)
        return bool(fits and card.choose and card.when is Window.TURN and is_refused_for_now)
    return why in _MAY_CHANGE or (why is Why.NOT_ADJACENT and isinstance(move, Assault))


def _without_close_with(text: str) -> str:
    return re.sub(rf"(?i)^close with (?={HEX}\b)", "close on ", text)


def _stance(trial: View, unit: Unit, deed: str, everyone: bool) -> Step | None:
    if deed == "hold and fire":
        return Step(ids(unit), Intent.FIRE, stance=True)
    if deed == "close and assault":
        return Step(ids(unit), Intent.CLOSE, stance=True)
    step = Step(ids(unit), Intent.ADVANCE, stance=True)
    if found := re.fullmatch(r"march (?:(?:on to|on|to|into|towards?|for) )?(.+)", deed):
        return aimed(replace(step, march=True), goal_from(trial, found[1]))
    found = re.fullmatch(r"advance on (.+)", deed)
    if everyone and not found:
        found = re.fullmatch(_TOWARD, deed) or re.fullmatch(
            rf"(?:(?:advance|run|move|head|go) )?(?:to )?{HEX}", deed
        )
        found = found or re.fullmatch(r"(?:advance |run )?to (.+)", deed)
    return aimed(step, goal_from(trial, found[1])) if found else None


def _intent(trial: View, unit: Unit, text: str) -> Step | None:
    deed = plain(text)
    if (found := re.fullmatch(_FIRE, deed)) and (found[1] == "fire" or not found[2]):
        return Step(ids(unit), Intent.FIRE, target=_prey(trial, found[2]))
    if found := re.fullmatch(_TOWARD, deed) or re.fullmatch(
        r"(?:run|advance|move) (?:to )?(?!off\b|exit\b|to$)([a-z ]{3,})", deed
    ):
        return aimed(Step(ids(unit), Intent.ADVANCE), goal_from(trial, found[1]))
    if found := re.fullmatch(r"close(?: in)?(?: (?:on |and assault )?(.+))?", deed):
        return Step(ids(unit), Intent.CLOSE, target=_prey(trial, found[1]))
    return (
        Step(ids(unit), Intent.ASSAULT)
        if re.fullmatch(rf"assault(?: (?:{_BEST}))?", deed)
        else None
    )


def _order(trial: View, unit: Unit, text: str) -> Order:
    side, hex = unit.side, unit.hex
    if found := re.fullmatch(r"(?i)consolidate\b\s*(?:to )?(.*)", text):
        return commands.consolidate(trial, side, hex, found[1])
    found = re.fullmatch(
        rf"(?i)(\w+)\s*(?:to |at )?(.*?)(?:{_VIA})?(?: as (.+?))?"
        rf"(?: with (.+?)(?: (?:and|from|on) {HEX})?)?",
        text,
    )
    verb, rest, via, mode, card, partner = found.groups("") if found else [""] * 6
    rest = unit_hex(trial, rest) if character(trial, rest) else rest
    match verb.lower(), bool(via), bool(mode or partner), bool(card):
        case "advance", False, False, False if rest:
            return commands.advance(hex, rest)
        case "run", _, False, _ if rest:
            return commands.run(trial, side, hex, rest, via, card)
        case "shoot", False, _, _:
            return commands.shoot(trial, side, hex, rest, card, partner, mode)
        case "assault", _, False, _:
            return commands.assault(trial, side, hex, rest, via, card)
        case "special", False, False, False:
            special = commands.special(trial, side, hex)
            if not special.rule or ranked(rest, [special.rule, "action"]):
                return special
        case "hold", False, False, False if not rest:
            return Hold(hex)
    if to := maybe_hex(rest) or maybe_hex(text):
        raise Refused(
            f"{quoted(text)} is not an order. Write `{hex} run {to}`, `{hex} advance {to}`, "
            f"`{hex} toward {to}`, `{hex} shoot {to}` or `{hex} assault {to}`."
        )
    raise Refused(f"{quoted(text)} is not an order. {EXAMPLES}")


def _card(trial: View, unit: Unit | None, text: str) -> PlayCard:
    assert trial.viewer
    name, on = text.partition(" ")[2], None
    found = re.fullmatch(r"(?i)(.+) (?:on|at) (.+)", name)
    if found and (maybe_hex(found[2]) or character(trial, found[2])):
        name, on = found[1], unit_hex(trial, found[2])
    if not name:
        raise Refused("Say which card, as in `play Frag Grenades on F6`. `/hand` shows yours.")
    play = commands.turn_card(trial, trial.viewer, name, on)
    if unit and not on and trial.content.cards[play.card].choose is Choice.FRIEND:
        return replace(play, chosen=unit.hex)
    return play


def _prey(trial: View, text: str | None) -> tuple[str, ...]:
    if not text:
        return ()
    foe = trial.position.units.get(hex := unit_hex(trial, text))
    if foe is None or foe.side is trial.viewer:
        raise Refused(f"There is no enemy in {hex}.")
    return ids(foe)
