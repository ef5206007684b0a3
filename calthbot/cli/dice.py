"""`roll` and `odds`."""

import json
import re
from argparse import Namespace
from dataclasses import replace

from calthbot.core.failure import Failure
from calthbot.core.refusals import Refused
from calthbot.core.typed import one_of
from calthbot.core.words import dice_count
from calthbot.dice import cost, throwing
from calthbot.dice.distribution import distribution
from calthbot.dice.expression import DiceError, Expression
from calthbot.dice.hints import hints
from calthbot.dice.notation import read
from calthbot.dice.stream import Entropy
from calthbot.games.calth.cli.loading import shelf_with
from calthbot.games.calth.players.forecast import forecast
from calthbot.games.calth.present.reading.descriptions import read_unit
from calthbot.games.calth.present.screens import odds as attacks
from calthbot.games.calth.rules.armoury import Critical
from calthbot.games.calth.rules.bout import Bout
from calthbot.games.calth.rules.declare import critical_offers
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.strike import Attack, Cover
from calthbot.present import rolls


def roll(options: Namespace) -> None:
    text = " ".join(options.dice)
    try:
        (_distribution if options.odds else _throw)(read(text), options.json)
    except DiceError as error:
        raise Failure(f"`{text[:60]}`: {error}") from None


def odds(options: Namespace) -> None:
    content = shelf_with(options.pack).content
    cover = Cover(options.obscured, options.barricade, options.rubble)
    if options.melee and cover.dice:
        raise Failure("Cover does not count in melee, so leave it out.")
    try:
        units = read_unit(content, options.attacker), read_unit(content, options.defender)
        bout = Bout(*units, options.melee, options.range, cover)
        view, attack = attacks.declared(content, bout)
        exact = forecast(view, attack, _effects(view, attack, bout, options.critical))
    except Refused as refusal:
        raise Failure(str(refusal)) from None
    if options.json:
        print(json.dumps({"casualties": exact.losses}))
        return
    print(f"{_plain(attacks.setting(content, bout))} · {dice_count(attack.dice)}")
    losses = "Locations" if view.profile(attack.defenders[0]).locations else "Casualties"
    _table(losses, dict(enumerate(exact.losses)), exact.mean)


def _effects(view: View, attack: Attack, bout: Bout, name: str | None) -> list[Critical] | None:
    """The named weapon's effect, if this attack can trigger it. None leaves the choice open."""
    if name is None:
        return None
    carried = [view.content.gear[id] for model in bout.attackers for id in model.gear]
    carried += [view.content.gear[id] for gear in carried for id in gear.modes or ()]
    known = {gear.name: gear.critical for gear in carried if gear.critical}
    effect = one_of(name, {**known, "none": None}, "one of the attacker's weapons")
    arms = tuple(arm for arm in attack.arms if arm.gear.critical == effect)
    return [effect] if effect and critical_offers(view, replace(attack, arms=arms)) else []


def _throw(expression: Expression, as_json: bool) -> None:
    thrown = throwing.throw(expression, Entropy())
    results = [throwing.result(expression, handfuls) for handfuls in thrown]
    if as_json:
        print(
            json.dumps(
                {
                    "results": results,
                    "reading": rolls.reading(expression),
                    "label": expression.label,
                    "hints": hints(expression),
                }
            )
        )
        return
    label = f" # {expression.label}" if expression.label else ""
    print(f"Read as: {rolls.reading(expression)}{label}", *hints(expression), sep="\n")
    print(_plain("\n".join(rolls.lines(expression, thrown))))


def _distribution(expression: Expression, as_json: bool) -> None:
    cost.check(expression)
    exact = distribution(expression)
    if as_json:
        print(json.dumps({"mean": exact.mean, "distribution": exact.chances}))
        return
    print(f"Read as: {rolls.reading(expression)}", *exact.cut_offs, *hints(expression), sep="\n")
    # An exploding die has no last result, so its list stops where the chances round to nothing.
    least = 5e-5 if exact.cut_offs else 0
    _table("Result", {result: p for result, p in exact.chances.items() if p >= least}, exact.mean)


def _table(heading: str, chances: dict[int, float], mean: float) -> None:
    print(f"{heading:>10}   Chance")
    top = max(chances.values(), default=1)
    for result, chance in chances.items():
        bar = "#" * round(40 * chance / top)
        print(f"{result:>10}  {chance:7.2%}  {bar}".rstrip())
    print(f"{'Mean':>10}  {mean:7.2f}")


def _plain(markdown: str) -> str:
    return re.sub(r"~~(.*?)~~", r"(\1)", markdown).replace("**", "").replace("-# ", "")
