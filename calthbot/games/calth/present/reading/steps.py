"""The language of plans: who acts, on what condition, and what else. `deeds` reads the orders."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from calthbot.core.refusals import Refused
from calthbot.core.typed import plain
from calthbot.core.words import quoted
from ...players import intents
from ...players.conditions import OF_THE_UNIT, Fact
from ...players.plans import Intent, Step, holder, ids
from ...rules import orders
from ...rules.answers import Assault, Order, Shoot
from ...rules.game import View
from ...rules.position import Unit
from . import deeds
from .conditions import read_condition
from .deeds import EXAMPLES, HEX, VERBS
from .landmarks import character, unit_hex
from .typed import maybe_hex

ALL = "all"
NOTE = "«[^«»;]*»"
"""What autocomplete adds to a step. Discord sends it back if the line is then edited."""
ELSE = r"(?i)[\s,]*\b(?:(?:or )?else|otherwise)\b[\s,:]*"
IF = r"\b(?:if|unless)\b"
_MOST_ELSES = 3
_ANOTHER = rf"\bthen\b| (?:all|{HEX}) (?:and )?(?:{VERBS})s?\b| and (?:(?:all|{HEX}) )?play\b"


def parts(text: str) -> list[str]:
    found = list(filter(plain, re.sub(NOTE, " ", text).split(";")))
    if not found:
        raise Refused(f"{quoted(text)} has no steps. {EXAMPLES}")
    # A long run of commas would be slow to search.
    return [re.sub(r",[, ]*,", ",", " ".join(part.split())) for part in found]


def read(view: View, trial: View, text: str) -> list[Step]:
    """One step, or a stance for each unit. `trial` is the board after the steps before it."""
    return written(trial, partial(_steps, view, trial, text))


def written(trial: View, write: Callable[[], list[Step]]) -> list[Step]:
    """The step after a card that grants an extra action is that action, if it can be."""
    if pending := orders.bonus(trial):
        with suppress(Refused):
            step, *_ = write()
            unit = holder(trial, step.models)
            if unit and pending.is_for(unit) and not (step.stance or step.is_card):
                move = intents.resolve(trial, pending.side, step, unit, or_fire=False)
                if isinstance(move, Order):
                    return [replace(step, free=True)]
        trial.position.bonuses = ()
    return write()


def with_condition(trial: View, step: Step, text: str) -> Step:
    condition = read_condition(trial, step.models, text)
    if condition.fact in OF_THE_UNIT and not step.models:
        raise Refused(f"{quoted(text)} is about one of your units, and that card names none.")
    if condition.fact is Fact.ODDS and not attacks(step):
        raise Refused(f"{quoted(text)} needs a Shoot or an Assault to have odds.")
    return replace(step, condition=condition)


def with_else(step: Step, other: Step) -> Step:
    if step.stance and (other.is_card or other.models != step.models):
        raise Refused("A stance's `else` must be another order for the same unit.")
    if other.stance and not step.stance:
        raise Refused(
            "That `else` is a stance, for the whole round, but its step is one action. Write "
            "`else shoot`, `else toward J5` or `else close`."
        )
    return replace(step, otherwise=replace(other, stance=False, march=False))


def attacks(step: Step) -> bool:
    if step.exact:
        return isinstance(step.exact.order, Shoot | Assault)
    return step.intent not in (None, Intent.ADVANCE)


def subject(view: View, text: str) -> tuple[str, str]:
    """Who a clause begins with, if anyone, and the rest of it."""
    if found := re.fullmatch(rf"(?i)(all|everyone|{HEX})(?: units)?\b[\s:,]*(.*)", text):
        return (found[1] if maybe_hex(found[1]) else ALL), found[3]
    words = text.split()
    for length in (3, 2, 1):
        if character(view, " ".join(words[:length])):
            return " ".join(words[:length]), " ".join(words[length:])
    return "", text


def named(view: View, trial: View, who: str) -> Unit:
    """By where it will stand after the steps so far, or else by where it stands now."""
    hex = unit_hex(trial, who)
    for board in (trial, view):
        unit = board.position.units.get(hex)
        if unit and unit.side is view.viewer and (then := holder(trial, ids(unit))):
            return then
    yours = " or ".join(unit.hex for unit in trial.units(view.viewer)[:8])
    raise Refused(f"You have no unit in {hex}." + (f" Begin with {yours}." if yours else ""))


def _steps(view: View, trial: View, text: str) -> list[Step]:
    clauses = [_clause(trial, clause) for clause in re.split(ELSE, text)]
    if len(clauses) > 1 + _MOST_ELSES:
        raise Refused(f"A step takes `else` {_MOST_ELSES} times at most.")
    who, deed, _ = clauses[0]
    if not who and deeds.is_card(deed):
        return [_chain(view, trial, None, clauses)]
    if not (who and deed):
        raise Refused(f"{quoted(text)} does not begin with a unit's hex and an order. {EXAMPLES}")
    if who != ALL:
        return [_chain(view, trial, named(view, trial, who), clauses)]
    if not (units := trial.units(view.viewer)):
        raise Refused("You have no units on the board.")
    first = _chain(view, trial, units[0], clauses, everyone=True)
    return [for_unit(first, unit) for unit in units]


def for_unit(stance: Step, unit: Unit) -> Step:
    """The same stance, given to another unit."""
    condition, other = stance.condition, stance.otherwise
    if condition and condition.fact is Fact.HURT:
        condition = replace(condition, models=ids(unit))
    other = other and for_unit(other, unit)
    return replace(stance, models=ids(unit), condition=condition, otherwise=other)


def _clause(trial: View, text: str) -> tuple[str, str, str]:
    """Who, what and when. The condition may come first, after the unit, or last."""
    who, rest = subject(trial, text)
    when, joint = "", rf"({IF}.+?)[,:]? (?:then )?"
    found = re.fullmatch(rf"(?i){joint}((?:(?:all|{HEX})[:,]? )?(?:{VERBS})s?\b.*)", rest)
    if found:
        when, rest = found[1], found[2]
        who, rest = (who, rest) if who else subject(trial, rest)
    elif found := re.fullmatch(rf"(?i)(.*?)[\s,]*({IF}.*)", rest):
        rest, when = found[1], found[2]
    # As in the slash commands: "run C4 E5".
    if not who and (found := re.fullmatch(rf"(?i)(?!play)({VERBS}) {HEX}\b[,:]?(.*)", rest)):
        unit = trial.position.units.get(maybe_hex(found[2]) or "")
        if unit and unit.side is trial.viewer:
            who, rest = found[2], found[1] + found[3]
    if re.search(_ANOTHER, plain(rest)):
        raise Refused(
            f"{quoted(text)} looks like more than one step. Put `;` between steps, and begin each "
            "with its unit's hex: `B6 run D6; D6 shoot`."
        )
    return who, rest.strip(" ."), when


def _chain(
    view: View,
    trial: View,
    unit: Unit | None,
    clauses: Sequence[tuple[str, str, str]],
    everyone: bool = False,
    is_else: bool = False,
) -> Step:
    (_, deed, when), *others = clauses
    is_pair = len(others) == 1 and not (everyone or when or others[0][0] or others[0][2])
    if is_pair and unit and (both := deeds.fire_or_move(trial, unit, deed, others[0][1])):
        return both
    if is_else and plain(deed) in ("skip", "skip it", "nothing", "do nothing") and not others:
        step = Step(ids(unit) if unit else ())
    else:
        step = deeds.read(trial, unit, deed, everyone, may_fail=bool(when or others or is_else))
    if everyone and not (step.stance or is_else):
        raise Refused(deeds.STANCES)
    if when:
        step = with_condition(trial, step, when)
    if not others:
        return step
    who, deed, _ = others[0]
    if not deed:
        raise Refused("Say what follows `else`, such as `else shoot`, `else hold` or `else skip`.")
    own = named(view, trial, who) if who not in ("", ALL) else unit or holder(trial, step.models)
    return with_else(step, _chain(view, trial, own, others, everyone, is_else=True))
