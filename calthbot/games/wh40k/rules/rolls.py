"""The rolls that missions, theatres and stratagems call for."""

import re

from calthbot.core.scribe import Foul, Scribe, shown
from .amounts import Amount, handful
from .battle import Battle
from .book import Roll, Rule, Stratagem
from .checks import roll_off

_SLOT = re.compile(r"\{([^}]+)\}")


def unrolled(text: str) -> str:
    return _SLOT.sub(r"\1", text)


def filled(text: str, scribe: Scribe) -> str:
    def roll(slot: re.Match[str]) -> str:
        if slot[1] == "roll-off":
            return f"in a roll-off {roll_off(scribe)[1]}"
        return f"**{_amount(slot[1]).roll(scribe)}** ({slot[1]})"

    return _SLOT.sub(roll, text)


def throw(roll: Roll, scribe: Scribe, count: int | None = None, modifier: int = 0) -> list[str]:
    """Gives the dice and what they do, a line at a time."""
    amount, count = _amount(roll.dice), count or roll.count
    aside = f" {modifier:+}" if modifier else ""
    if roll.distinct:
        return [roll.on[1].replace("{result}", shown(_distinct(amount, count, scribe)))]
    if count == 1:
        dice = scribe.dice(amount.dice, amount.sides)
        matched = roll.double if len(set(dice)) == 1 else ""
        what = matched or _outcome(roll, sum(dice) + modifier, scribe) or roll.otherwise
        return [f"{shown(dice)}{aside} → {what}" if dice else what]
    results, lines = [], []
    for number in range(1, count + 1):
        results.append(amount.roll(scribe))
        if what := _outcome(roll, results[-1] + modifier, scribe):
            lines.append(f"- {roll.each.capitalize()} {number}: {what}")
            if roll.until:
                break
    thrown = f"{handful(results)}{aside}" if amount.dice else ""
    return [thrown if lines else f"{thrown} → {roll.otherwise}", *lines]


def rollable(battle: Battle) -> list[Rule | Stratagem]:
    """A stratagem's roll comes with paying for it."""
    paid = [s for s in battle.stratagems if s.roll and s.roll.each and battle.ever_done(s.key)]
    return [*(rule for rule in battle.rules if rule.roll), *paid]


def roll_rule(
    battle: Battle, scribe: Scribe, key: str, count: int | None = None, modifier: int = 0
) -> Battle:
    battle.require_unfinished()
    rule = _find(battle, key)
    assert rule.roll
    if isinstance(rule, Rule):
        if rule.automatic:
            raise Foul(f"I roll {rule.name} when it is due, and it cannot be rolled again.")
        if fault := battle.mistimed(rule):
            raise Foul(fault)
    if count and count > 1 and not rule.roll.each:
        raise Foul(f"{rule.name} is a single roll. Leave out `number`.")
    if count and count > rule.roll.most:
        raise Foul(f"{rule.name} takes a `number` of {rule.roll.most} at most.")
    if modifier and (rule.roll.distinct or not _amount(rule.roll.dice).dice):
        raise Foul(f"{rule.name} takes no modifier.")
    first, *rest = throw(rule.roll, scribe, count, modifier)
    scribe.say("\n".join([f"🎲 **{rule.name}:** {first}".strip(), *rest]))
    return battle


def roll_automatic(battle: Battle, scribe: Scribe, rule: Rule) -> Battle:
    assert rule.roll
    first, *rest = throw(rule.roll, scribe)
    scribe.say("\n".join([f"🎲 **{rule.name}:** {rule.text} {first}", *rest]))
    if rule.fleeting:
        return battle
    kept = first.rpartition("→ ")[2]
    return battle.but(rolled={**battle.state.rolled, rule.name: kept})


def agree(battle: Battle, scribe: Scribe, key: str, result: int) -> Battle:
    battle.require_unfinished()
    rule = _find(battle, key)
    if not (isinstance(rule, Rule) and rule.agreeable and rule.roll):
        raise Foul(f"The result of {rule.name} cannot be chosen.")
    if battle.state.round > 1:
        raise Foul(f"It is too late to choose {rule.name}: the first round is over.")
    if not 1 <= result <= _amount(rule.roll.dice).most:
        raise Foul(f"{rule.name} is a {rule.roll.dice} table, so it has no result {result}.")
    what = _outcome(rule.roll, result, scribe)
    scribe.say(f"🤝 **{rule.name}**, by choice: {what}")
    return battle.but(rolled={**battle.state.rolled, rule.name: what})


def _find(battle: Battle, key: str) -> Rule | Stratagem:
    for rule in rollable(battle):
        if rule.key == key:
            return rule
    raise Foul("This battle has no such roll.")


def _outcome(roll: Roll, result: int, scribe: Scribe) -> str:
    reached = [least for least in roll.on if least <= max(1, result)]
    text = roll.on[max(reached)] if reached else ""
    return filled(text.replace("{result}", str(result)), scribe)


def _distinct(amount: Amount, count: int, scribe: Scribe) -> list[int]:
    if count > amount.most:
        raise Foul(f"There are only {amount.most} markers to choose from.")
    left = list(range(1, amount.most + 1))
    return [left.pop(scribe.die(len(left)) - 1) for _ in range(count)]


def _amount(text: str) -> Amount:
    amount = Amount.read(text)
    assert amount, text
    return amount
