"""A refusal names the rule and the way out."""

from collections.abc import Iterable

from calthbot.core.words import count, listed
from ...rules import movement, orders, setup
from ...rules.answers import Advance, Answer, Assault, Deploy, Order, Run, Shoot
from ...rules.board import Terrain
from ...rules.game import View
from ...rules.hexes import place
from ...rules.idle import idle_cards
from ...rules.position import Unit
from ...rules.procedure import Question
from ...rules.refusals import Fault, Why
from ...rules.scenario import Method
from ...rules.terms import HEX_CAPACITY, Action, Side
from .hitches import idle_text
from .names import ACTION, SIDE, models_name
from .reference import WHEN
from .report import task


def not_your_turn(waiting: Side, question: Question) -> str:
    return (
        f"It is not your turn: {pending(question, waiting)}. "
        "You will be pinged when it is. Meanwhile, `/board` and `/hand` work."
    )


def pending(question: Question, side: Side | None = None) -> str:
    """Give the `side` where either player may be the one who is reading."""
    return f"{f'the {SIDE[side]}' if side else 'you'} are to {task(question)}"


def answer_first(question: Question, side: Side | None = None) -> str:
    command = {
        Question.SET_UP: "`/deploy`",
        Question.ACTIVATE: "a command such as `/run`",
        Question.DICE: "`/dice`",
    }
    return (
        f"That cannot be done now: {pending(question, side)}. "
        f"Press **Take turn**, or use {command.get(question, '`/choose`')}."
    )


def explain(view: View, side: Side, fault: Fault, answer: Answer) -> str:
    """For a fault in an order, a card or a placement."""
    cause = _unit(view, fault) or _move(view, fault) or _attack(view, fault) or _card(view, fault)
    return f"{cause or _set_up(view, fault)} {_way_out(view, side, fault, answer)}".strip()


def _unit(view: View, fault: Fault) -> str | None:
    hex = fault.about
    match fault.why:
        case Why.NO_UNIT:
            return f"There is no unit in {hex}."
        case Why.ENEMY_UNIT:
            return f"{hex} is an enemy unit."
        case Why.INACTIVE:
            return f"{hex} is Inactive, and cannot act yet."
        case Why.NO_POINTS:
            return f"{hex} has no tactical points left this round."
        case Why.MUST_ACT:
            return f"{hex} has just been released and must make an action, so it cannot Hold."
        case Why.BONUS_FIRST if (pending := orders.bonus(view)) and not pending.free:
            return "The unit that has just been released must act first."
        case Why.BONUS_FIRST if (pending := orders.bonus(view)) and pending.among:
            what = listed((ACTION[one] for one in pending.actions if one is not Action.HOLD), "or")
            return f"The card lets each of its units {what} once. A Hold declines the rest."
        case Why.BONUS_FIRST:
            return "An extra action must be made first, or declined with Hold."
        case Why.PINNED:
            unit = view.position.units[hex]
            by = listed(foe.hex for foe in view.enemies_beside(hex, unit.side))
            return f"{hex} is Pinned by {by}, so it cannot {ACTION[Action(fault.other)]}."
        case Why.CANNOT_RUN:
            return f"{hex} has damaged legs, so it cannot Run."
        case Why.NO_SPECIAL:
            return f"{hex} has no special action here: see the scenario in `/rules`."
    return None


def _move(view: View, fault: Fault) -> str | None:
    hex, other = fault.about, fault.other
    match fault.why:
        case Why.IMPASSABLE if view.board.terrain.get(hex) is Terrain.ABYSS:
            return f"{hex} is the Abyss."
        case Why.IMPASSABLE:
            return f"{hex} is a wall, or off the map."
        case Why.NOT_ADJACENT:
            return f"{hex} is not next to {other}."
        case Why.EDGE_CLOSED:
            door = next((d.name for d in view.board.doors.values() if d.edge == hex), None)
            return f"The {door} door is sealed." if door else f"An Obstruction blocks {hex}."
        case Why.OCCUPIED:
            return (
                f"{hex} is occupied. Only Consolidate can enter a unit's hex, and only a friend's."
            )
        case Why.TOO_FAR:
            return f"A Run from {other} cannot end in {hex}: it moves one or two hexes."
        case Why.RUN_ENDS_IN_RUBBLE:
            return f"The Run would end in {hex}, which is rubble."
        case Why.RUN_ENDS_AT_ENEMY:
            return f"The Run would end in {hex}, which is next to the enemy in {other}."
        case Why.NO_EXIT:
            return f"{hex} cannot leave the board from here."
        case Why.NO_SUCH_MODEL:
            return "One of those models is not there to be moved."
        case Why.NOBODY_MOVES:
            return "At least one model must move."
        case Why.MIXED_HEX:
            return f"{hex} would hold models of both sides."
        case Why.OUT_OF_RANGE:
            return f"The {hex} must be from {other}."
        case Why.CANNOT_DISCARD:
            return "Only a real card that has not been played yet can be marked as played."
        case Why.MID_ACTION:
            return "An adjustment comes between actions. Finish the set-up or this action first."
        case Why.WRONG_DICE:
            return "That is not the number of dice that this roll has."
        case Why.OVER_CAPACITY:
            return f"That is too many for {hex}: a hex holds Bulk {HEX_CAPACITY}."
    return None


def _attack(view: View, fault: Fault) -> str | None:
    hex, other = fault.about, fault.other
    match fault.why:
        case Why.NO_TARGET:
            return f"There is no enemy in {hex}."
        case Why.NO_SIGHT:
            return f"{other} has no Line of Sight to {hex}."
        case Why.TOO_DARK:
            return f"{hex} is lost in the dark: nobody sees past {view.scenario.sight_limit} hexes."
        case Why.OUT_OF_REACH:
            return f"No weapon in {other} reaches {hex}."
        case Why.NO_SUCH_MODE:
            return f"{hex} has no combi-weapon whose second mode reaches that target."
        case Why.ALREADY_IN_CONTACT:
            return f"{hex} is already next to {other}, so it cannot move before an Assault."
    return None


def _card(view: View, fault: Fault) -> str | None:
    if fault.why is Why.CARD_NOT_HELD:
        return "That card is not in your hand: `/hand` shows what is."
    misplayed = {
        Why.NOT_PLAIN: "That card has effects of its own, so give only its name.",
        Why.NO_ROLL: (
            "Dice, Armour and re-rolls need a roll: play the card with a Shoot or an Assault."
        ),
        Why.NO_UNIT_NAMED: "A free action or a marker needs one of your units: name it with `on:`.",
    }
    if fault.why in misplayed:
        return misplayed[fault.why]
    if fault.why not in (Why.CARD_NOT_NOW, Why.CARD_CHOICE):
        return None
    card = view.content.cards[fault.about]
    if fault.why is Why.CARD_CHOICE:
        return (
            f"{card.name} needs you to choose one of these units: {_either(fault.other.split())}."
        )
    if not card.when.is_reaction and (hitch := idle_cards(view, card.side).get(card.id)):
        return f"{card.name} can do nothing now: {idle_text(card, hitch)}."
    arm = " Arm it with `/arm`." if card.when.is_reaction else ""
    return f"{card.name} cannot be played like that. {WHEN[card.when]}: {card.text}{arm}"


def _set_up(view: View, fault: Fault) -> str:
    stage = setup.stage(view)
    match fault.why:
        case Why.OUTSIDE_ZONE:
            return f"{fault.about} is outside the {view.board.zones[stage.zone].name}."
        case Why.TOO_MANY:
            return f"Only {count(setup.left_to_place(view), 'more model')} can be set up here."
        case Why.NO_ROOM_LEFT:
            return "That would leave no room for the rest of your models."
        case Why.TOO_CLOSE:
            return f"{fault.about} is in the objective, or within {stage.spacing} hexes of a unit."
        case Why.NOT_A_GROUP:
            units = "; ".join(models_name(view.content, group) for group in setup.groups(view))
            return f"Place one whole unit in one hex. Still to place: {units}."
        case Why.BAD_DIVISION:
            return (
                f"Use every model, in {stage.count} units of Bulk {stage.least_bulk} to "
                f"{HEX_CAPACITY}: {models_name(view.content, setup.waiting(view))}."
            )
    return (
        "That squad cannot take that now. Weapons are chosen before it is set up, with `/loadout`."
    )


def _way_out(view: View, side: Side, fault: Fault, answer: Answer) -> str:
    if isinstance(answer, Deploy) and fault.why is not Why.NOT_A_GROUP:
        stage = setup.stage(view)
        if stage.method is Method.ALTERNATE:
            return "Autocomplete and **Take turn** both show the hexes that are open."
        zone = view.board.zones[stage.zone].hexes
        return f"There is room in {_either(hex for hex in zone if view.room(hex))}."
    if not isinstance(answer, Order) or fault.why.name.startswith("CARD"):
        return ""
    if orders.unit_fault(view, side, answer.unit):
        return f"You can activate {_either(unit.hex for unit in orders.ready_units(view, side))}."
    unit = view.position.units[answer.unit]
    if places := _places(view, unit, answer.action):
        return f"It can {ACTION[answer.action]} {places}."
    return f"It can {listed((ACTION[action] for action in orders.actions_for(view, unit)), 'or')}."


def _places(view: View, unit: Unit, action: Action) -> str:
    legal = orders.orders_for(view, unit, action)
    if targets := [order.target for order in legal if isinstance(order, Shoot | Assault)]:
        return listed(dict.fromkeys(targets), "or")
    hexes = {order.path[-1] for order in legal if isinstance(order, Run)}
    hexes |= {order.to for order in legal if isinstance(order, Advance) and order.to}
    if legal and action is Action.CONSOLIDATE:
        hexes = {h for m in unit.models for h in movement.spread_options(view, unit, (), m)}
    return f"to {_either(hexes)}" if hexes else ""


def _either(hexes: Iterable[str]) -> str:
    return listed(sorted(hexes, key=place), "or")
