"""Labels for the legal options, with their odds. Buttons and autocomplete both show these."""

from dataclasses import dataclass, replace

from calthbot.core.words import clip, dice_count, listed, percent, sentence
from calthbot.dice.faces import DIE, Face, hits
from calthbot.dice.odds import chance_of, chance_of_any
from ...players.danger import Danger, dangers_after
from ...players.forecast import Forecast, forecast, forecast_roll, mishap_chance, wreck_chance
from ...players.melee import assault_odds
from ...players.retreats import best_retreats
from ...players.standing import offered
from ...rules import answers as an, orders
from ...rules.answers import Answer, Order
from ...rules.board import Terrain
from ...rules.conditions import rules_for
from ...rules.deck import Do
from ...rules.declare import blast, can_switch_mode, combi_modes
from ...rules.game import View, distinct
from ...rules.hexes import Hex, edge, place
from ...rules.position import Unit
from ...rules.procedure import Decision, Question
from ...rules.scenario import Effect, Trigger as When
from ...rules.shooting import flames, joined_flames
from ...rules.specials import dice_for, is_spent
from ...rules.strike import NO_EFFECT, Attack, location_armour, stamina
from ...rules.terms import Action
from ..reading.effects import read_token
from ..wording.names import dice, kit_name, model_name, models_name, modes_name
from ..wording.narration import cover_text, target_name
from ..wording.reference import critical_text
from .risks import danger_text, risk_note

_TELEPORT_ODDS = f"{percent(1 - DIE.count(Face.BLANK) / len(DIE))} to arrive"


@dataclass(frozen=True, slots=True)
class Option:
    answer: Answer
    label: str
    detail: str = ""
    """A line of explanation, for where there is room."""
    odds: str = ""
    dangers: tuple[Danger, ...] = ()
    """What the unit risks where a move, an Assault or a Hold leaves it."""
    retreat: str = ""
    """An Assault's chance to force one, in words, if it has any."""


def unit_label(view: View, unit: Unit) -> str:
    return f"{unit.hex} · {models_name(view.content, unit.models)} · {unit.points} TP"


def order_options(view: View, unit: Unit, action: Action, card: str = "") -> list[Option]:
    """The unit's orders of one kind, played with `card` or with none."""
    legal, (card, effects) = orders.orders_for(view, unit, action), read_token(card)
    if action is Action.RUN:
        legal = list(best_runs(view, unit).values())
    return [
        order_option(view, unit, _with_effects(variant, effects))
        for order in legal
        for variant in orders.variants(view, order)
        if card_of(variant) == card
    ]


def cards_for(view: View, unit: Unit, action: Action) -> list[str]:
    """The cards in hand that some order of this kind could take."""
    legal = orders.orders_for(view, unit, action)
    carded = [order for order in legal if isinstance(order, an.Run | an.Shoot | an.Assault)]
    return list(dict.fromkeys(p.card for order in carded for p in orders.card_plays(view, order)))


def best_runs(view: View, unit: Unit) -> dict[Hex, an.Run]:
    """One Run to each hex: the one that opens a door or tramples a marker, else the shortest."""

    def gains(run: an.Run) -> int:
        hostile = [
            h
            for id, h in view.position.markers.items()
            if view.content.markers[id].side is not unit.side
        ]
        doors = [r for h in run.path for r in rules_for(view, When.MOVED, replace(unit, hex=h))]
        opened = {rule.door for rule in doors if not is_spent(view, rule)}
        return len(opened) + sum(hex in hostile for hex in run.path)

    best: dict[Hex, an.Run] = {}
    for run in orders.orders_for(view, unit, Action.RUN):
        assert isinstance(run, an.Run)
        if (rival := best.get(run.path[-1])) is None or gains(run) > gains(rival):
            best[run.path[-1]] = run
    return dict(sorted(best.items(), key=lambda item: place(item[0])))


def card_option(view: View, play: an.PlayCard) -> Option:
    card = view.content.cards[play.card]
    if play.chosen is None:
        return Option(play, f"Play {card.name}")
    unit = view.position.units[play.chosen]
    for deed in card.then:
        if deed.do is Do.BLAST:
            return _attack_option(view, play, unit.hex, blast(view, unit, deed.amount))
    return Option(play, unit_label(view, unit))


def ending_roll(view: View, unit: Unit, hex: Hex) -> str:
    """The odds of a roll that the scenario makes when the unit ends an action in `hex`."""
    there = replace(unit, hex=hex)
    rules = [rule for rule in rules_for(view, When.ACTION_END, there) if not is_spent(view, rule)]
    if not rules or rules[0].test is None:
        return ""
    chance = chance_of_any(rules[0].test.needs, dice_for(view, rules[0], there))
    return f" · {rules[0].name} {percent(chance)}"


def question_options(view: View, decision: Decision) -> list[Option]:
    """For a question that lists its answers."""
    if decision.question is Question.RETREAT:
        ways = [
            Option(way, _retreat_label(view, decision, way))
            for way in best_retreats(view, decision)
        ]
        return list({way.label: way for way in ways}.values())
    return [_question_option(view, decision, answer) for answer in decision.options]


def _retreat_label(view: View, decision: Decision, retreat: an.Retreat) -> str:
    models, goes = view.position.units[decision.hex or ""].models, dict(retreat.moves)
    going = {
        hex: [m for m in models if goes.get(m.id) == hex]
        for hex in sorted({*goes.values()}, key=place)
    }
    return ", ".join(f"{models_name(view.content, who)} {hex}" for hex, who in going.items())


def _with_effects(order: Order, effects: an.Effects | None) -> Order:
    if effects and isinstance(order, an.Run | an.Shoot | an.Assault) and order.card:
        return replace(order, card=replace(order.card, effects=effects))
    return order


def card_of(order: Answer) -> str:
    return (
        order.card.card if isinstance(order, an.Run | an.Shoot | an.Assault) and order.card else ""
    )


def order_option(view: View, unit: Unit, order: Order) -> Option:
    match order:
        case an.Advance(to=None):
            return Option(order, "Off the board, and win")
        case an.Advance(to=str(to)):
            return _with_danger(view, unit, order, _step_label(view, unit, (to,)))
        case an.Run():
            return _with_danger(view, unit, order, _step_label(view, unit, order.path))
        case an.Shoot():
            attack = orders.attack_of(view, order)
            name = target_name(order.target).removeprefix("the ")
            name += "".join(f" with {partner}" for partner in attack.origins if partner != unit.hex)
            able = can_switch_mode(view, orders.firing_units(view, order), order.target)
            modes = [arm.gear.name for arm in attack.arms if arm.model.id in able]
            return _attack_option(view, order, " · ".join([name, *modes]), attack)
        case an.Assault():
            return _assault_option(view, unit, order)
        case an.Special():
            return Option(order, _special_label(view, unit, order))
        case an.Consolidate():
            return _with_danger(
                view, unit, order, listed(dict.fromkeys(hex for _, hex in order.moves))
            )
    assert isinstance(order, an.Hold)
    if not orders.cost(view):
        pending = orders.bonus(view)
        return Option(order, "No more free actions" if pending and pending.among else "Decline")
    return _with_danger(view, unit, order, f"Hold{ending_roll(view, unit, unit.hex)}")


def _with_danger(view: View, unit: Unit, order: Order, label: str) -> Option:
    dangers = tuple(dangers_after(view, unit, order))
    worst = max(dangers, key=lambda danger: danger.risk)
    return Option(order, label + risk_note(worst), danger_text(worst), dangers=dangers)


def _assault_option(view: View, unit: Unit, order: an.Assault) -> Option:
    attack = orders.attack_of(view, order)
    name = f"{order.target} from {order.via}" if order.via else order.target
    option, odds = _attack_option(view, order, name, attack), assault_odds(view, unit, attack)
    verb = "be hurt" if view.profile(unit.models[0]).locations else "lose"
    retreat = f"{percent(odds.retreat)} to force a Retreat" if odds.retreat else ""
    return replace(
        option,
        label=f"{option.label}, {percent(odds.lose)} to {verb}",
        detail=" · ".join(filter(None, [retreat, option.detail])),
        retreat=retreat,
        dangers=tuple(dangers_after(view, unit, order)),
    )


def _step_label(view: View, unit: Unit, path: tuple[Hex, ...]) -> str:
    hex = path[-1]
    notes = ["rubble"] if view.board.terrain[hex] is Terrain.RUBBLE else []
    notes += ["Pins"] if view.enemies_beside(hex, unit.side) else []
    notes += ["vault"] if view.board.is_vault(hex) else []
    crossed = edge(path[-2] if path[1:] else unit.hex, hex)
    notes += (
        ["smash through"] if crossed in view.position.closed & {*view.board.obstructions} else []
    )
    return " · ".join([hex, *notes]) + ending_roll(view, unit, hex)


def _special_label(view: View, unit: Unit, order: an.Special) -> str:
    rule = next(rule for rule in orders.special_rules(view, unit) if rule.name == order.rule)
    if rule.do is Effect.TELEPORT:
        return f"{rule.name} · {_TELEPORT_ODDS}"
    foes = len(view.enemies_beside(unit.hex, unit.side)) if view.is_pinned(unit) else 0
    return f"{rule.name} · {percent((1 - chance_of(Face.HIT)) ** foes)}"


def _attack_option(view: View, answer: Answer, name: str, attack: Attack) -> Option:
    odds = forecast(view, attack)
    facts = [modes_name(view.content, combi_modes(view, attack))]
    facts += [models_name(view.content, attack.defenders), dice_count(attack.dice)]
    facts.append("" if attack.boost.ignore_cover else cover_text(attack.cover))
    facts.append(_mean(view, attack, odds) if attack.defenders else "")
    detail = " · ".join(filter(None, facts))
    return Option(answer, f"{name} · {_odds(view, attack, odds)}", detail, percent(odds.any))


def _mean(view: View, attack: Attack, odds: Forecast) -> str:
    by_location = any(view.profile(model).locations for model in attack.defenders)
    return f"{odds.mean:.1f} {'locations damaged' if by_location else 'losses'} on average"


def _odds(view: View, attack: Attack, odds: Forecast) -> str:
    if not attack.defenders:
        return f"{percent(odds.any)} to break"
    verb = "damage" if view.profile(attack.defenders[0]).locations else "kill"
    return f"{percent(odds.any)} to {verb}"


def _question_option(view: View, decision: Decision, answer: Answer) -> Option:
    question, attack = decision.question, decision.attack
    match answer:
        case an.Trigger():
            return _critical_option(view, decision, answer)
        case an.Reroll() if decision.first:
            criticals = decision.faces.count(Face.CRITICAL)
            risk = percent(mishap_chance(decision.first, criticals, len(answer.faces)))
            mishap = "overheat" if decision.first.overheats_on else "wreck it"
            return Option(answer, f"Re-roll {len(answer.faces)} · {risk} to {mishap}")
        case an.Reroll():
            return Option(answer, f"Re-roll {len(answer.faces)} · {clip(dice(answer.faces), 40)}")
        case an.Pick() if question is Question.SPREAD and attack and decision.hex:
            return _attack_option(
                view, answer, answer.id, flames(view, attack, decision.hex, answer.id)
            )
        case an.Shoot(card=an.PlayCard() as play) if attack:
            shot = joined_flames(view, attack, answer)
            modes = listed(arm.gear.name for arm in shot.arms if arm.model.id in answer.secondary)
            name = f"{answer.target} with {play.chosen}{modes and f' and its {modes}'}"
            option = _attack_option(view, answer, name, shot)
            return replace(
                option, detail=f"🃏 {view.content.cards[play.card].name} · {option.detail}"
            )
        case an.PlayCard():
            return _reaction_option(view, answer)
        case an.Pick():
            return _pick_option(view, decision, answer)
    if question is Question.CRITICAL and attack:
        odds = forecast_roll(view, attack, decision.faces, decision.fresh, NO_EFFECT)
        return Option(answer, f"No effect · {_odds(view, attack, odds)}", _mean(view, attack, odds))
    labels = {
        Question.FOLLOW_UP: (f"Follow up into {decision.hex}", "Stay"),
        Question.REACTION: ("", "No card"),
        Question.STRIKE_BACK: ("Strike back", "Hold back"),
        Question.PUSH_LUCK: ("", "Stop"),
        Question.WARD: ("Declare the Ward", "Not this round"),
    }.get(question, ("Yes", "Keep the dice"))
    return Option(answer, labels[0] if isinstance(answer, an.Yes) else labels[1])


def _reaction_option(view: View, play: an.PlayCard) -> Option:
    card = view.content.cards[play.card]
    where = f" {'on' if card.when.is_between_rounds else 'with'} {play.chosen}" * bool(play.chosen)
    chance = chance_of_any(Face.SHIELD, card.save_dice) if card.save_dice else 1
    return Option(play, card.name + where + f" · {percent(chance)} to save" * card.does(Do.SAVE))


def _critical_option(view: View, decision: Decision, answer: an.Trigger) -> Option:
    arms, attack = offered(decision), decision.attack
    arm = arms[answer]
    effect = arm.gear.critical
    assert effect and attack
    name = sentence(arm.gear.name)
    if sum(other.gear is arm.gear for other in arms.values()) > 1:
        name += f" ({view.profile(arm.model).name}, {arm.hex})"
    odds = forecast_roll(view, attack, decision.faces, decision.fresh, effect)
    detail = f"{critical_text(effect)} · {_mean(view, attack, odds)}"
    risk = ""
    if effect.overheats_on:
        risk = f" · {percent(mishap_chance(effect, attack=attack))} to die"
    if effect.breaks_on:
        misses = len(decision.faces) - hits(decision.faces)
        criticals = decision.faces.count(Face.CRITICAL)
        risk = f" · {percent(wreck_chance(effect, criticals, misses))} to wreck it"
        detail += ", with both odds for re-rolling until every die hits. You may stop sooner"
    elif effect.spreads:
        risk = " · and a second shot"
    return Option(answer, f"{name} · {_odds(view, attack, odds)}{risk}", detail)


def _pick_option(view: View, decision: Decision, answer: an.Pick) -> Option:
    content = view.content
    if decision.question is Question.STARTING_CARD:
        return Option(answer, content.cards[answer.id].name, content.cards[answer.id].text)
    if decision.question is Question.DISCARD:
        return Option(answer, content.cards[answer.id].name)
    if decision.question is Question.ARRIVAL:
        return Option(answer, answer.id)
    if decision.question is Question.DAMAGE_CARD:
        locations = [at for profile in content.profiles.values() for at in profile.locations]
        return Option(answer, next(at.name for at in locations if at.id == answer.id))
    if model := view.reserve(answer.id):
        odds = f" · {_TELEPORT_ODDS}" if decision.hex else ""
        return Option(answer, sentence(model_name(content, model)) + odds)
    models = view.position.units[decision.hex or ""].models
    for model in models:
        if model.id == answer.id:
            profile = view.profile(model)
            stats = _defence(decision, profile.armour, profile.stamina)
            if len({model_name(content, other) for other in distinct(models)}) < len(
                distinct(models)
            ):
                stats = kit_name(content, model.gear)
            return Option(answer, f"{sentence(model_name(content, model))} · {stats}")
    profile = view.profile(models[0])
    at = next(location for location in profile.locations if location.id == answer.id)
    armour = location_armour(profile, models[0].damage, at)
    return Option(answer, f"{at.name} · {_defence(decision, armour, at.stamina)}")


def _defence(decision: Decision, armour: int, toughness: int) -> str:
    """As the Critical Effect or a card leaves them."""
    armour = decision.attack.armour(armour, decision.first) if decision.attack else armour
    return f"Armour {armour}, Stamina {stamina(toughness, decision.first)}"
