"""Exact odds in words and as a chart."""

from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.words import dice_count, listed, percent, sentence
from render.scene import Chart, Series
from ...players.danger import assaults_on
from ...players.forecast import Forecast, forecast, mishap_chance
from ...players.melee import assault_odds
from ...rules import bout as bouts
from ...rules.answers import Shoot
from ...rules.bout import Bout
from ...rules.deck import Boost
from ...rules.declare import combi_modes, critical_offers, melee_attack, ranged_attack, shot_fault
from ...rules.game import View
from ...rules.hexes import Hex
from ...rules.orders import in_each_mode
from ...rules.position import Unit
from ...rules.refusals import Why
from ...rules.scenario import Content
from ...rules.strike import Attack, Strike
from ..reading.descriptions import describe
from ..wording.names import models_name, modes_name
from ..wording.narration import cover_text

NO_EFFECT = "No Critical Effect"


def declared(content: Content, bout: Bout) -> tuple[View, Attack]:
    view = bouts.staged(content, bout)
    if wrecked := bouts.wrecked(content, bout):
        raise Refused(
            f"{view.profile(wrecked[0]).name} is destroyed on this channel's table. `/attack` "
            "him, and press **Reset**."
        )
    if not bouts.is_possible(view, bout):
        raise Refused(
            f"{describe(content, bout.attackers)} has no weapon that reaches {bout.range} hexes. "
            "Pistols and flamers reach 3. Try a shorter range, or an Assault."
            + (f"\n{damage_text(content, bout)}" if bout.attackers[0].damage else "")
        )
    return view, bouts.attack_in(view, bout)


def damage_text(content: Content, bout: Bout) -> str:
    """For the first model that has locations."""
    for model in (*bout.attackers, *bout.defenders):
        if (profile := content.profiles[model.profile]).locations:
            hit = [at.name for at in profile.locations if at.id in model.damage]
            is_up = len(hit) < profile.falls_at
            state = f"{len(hit)} of {profile.falls_at} hits" if is_up else "destroyed"
            return f"🔧 **{profile.name}: {state}.** {listed(hit)}".strip()
    return ""


def setting(content: Content, bout: Bout) -> str:
    """Who attacks whom, and how."""
    how = "Assault" if bout.melee else f"Shoot at range {bout.range}"
    notes = [
        how,
        "" if bout.melee else cover_text(bout.cover),
        f"{bout.dice:+} dice" if bout.dice else "",
    ]
    return (
        f"⚔️ **{describe(content, bout.attackers)}**\n🧱 **{describe(content, bout.defenders)}**\n"
        + " · ".join(filter(None, notes))
    )


def by_effect(view: View, attack: Attack) -> dict[str, tuple[Forecast, str]]:
    """The odds if each Critical Effect on offer is always used, with what else it does."""
    found = {}
    for arm in critical_offers(view, attack):
        effect = arm.gear.critical
        assert effect
        asides = {
            f"{percent(mishap_chance(effect))} to overheat if used": effect.overheats_on,
            "re-rolling until every die hits": effect.rerolls_at_will,
            "and the target loses 1 TP": effect.drain,
            "and a second shot": effect.spreads,
        }
        aside = next((text for text, applies in asides.items() if applies), "")
        found[sentence(arm.gear.name)] = forecast(view, attack, [effect]), aside
    return found | {NO_EFFECT: (forecast(view, attack, []), "")}


def attack_screen(content: Content, bout: Bout) -> Screen:
    view, attack = declared(content, bout)
    lines = [f"{setting(content, bout)} · {dice_count(attack.dice)}"]
    if any(model.damage for model in (*bout.attackers, *bout.defenders)):
        lines.append(damage_text(content, bout))
    return _charted(view, view.position.units[bouts.ORIGIN], attack, lines)


def declared_on_board(view: View, origin: Hex, target: Hex, melee: bool, dice: int) -> Attack:
    """Between two units of a game, whether or not it is the attacker's turn."""
    for hex in (origin, target):
        if hex not in view.position.units:
            raise Refused(f"There is no unit in {hex}. Pick one from the list as you type.")
    unit, foe = view.position.units[origin], view.position.units[target]
    if unit.side is foe.side:
        raise Refused(f"{origin} and {target} are on the same side. Pick one unit from each.")
    if melee:
        vias = [order.via for order in assaults_on(view, unit, target)]
        charged = replace(unit, hex=next(filter(None, vias), origin))
        return melee_attack(view, charged, foe, boost=Boost(dice=dice))
    if fault := shot_fault(view, unit, target):
        cause = "has no weapon that reaches" if fault.why is Why.OUT_OF_REACH else "cannot see"
        raise Refused(f"{origin} {cause} {target}. For melee odds, add `assault:True`.")
    shots = in_each_mode(view, Shoot(origin, target), [unit])
    attacks = (ranged_attack(view, [unit], target, s.secondary, Boost(dice=dice)) for s in shots)
    return max(attacks, key=lambda attack: forecast(view, attack).any)


def board_attack_screen(view: View, origin: Hex, attack: Attack) -> Screen:
    unit, target, content = view.position.units[origin], attack.target, view.content
    if attack.strike is Strike.MELEE:
        facts = ["Assault"]
        caveat = "" if assaults_on(view, unit, target) else f"{target} is out of its reach for now."
    else:
        facts = [f"Shoot at range {view.range(origin, target)}", cover_text(attack.cover)]
        facts.append(modes_name(content, combi_modes(view, attack)))
        caveat = "It is Pinned, so it cannot Shoot until it is free." * view.is_pinned(unit)
    lines = [
        f"⚔️ **{origin}: {models_name(content, unit.models)}**",
        f"🧱 **{target}: {models_name(content, attack.defenders)}**",
        " · ".join(filter(None, [*facts, dice_count(attack.dice)])),
    ]
    return _charted(view, unit, attack, [*lines, caveat] if caveat else lines)


def _both_sides(view: View, unit: Unit, attack: Attack) -> str:
    odds = assault_odds(view, unit, attack)
    kill = "damage" if view.profile(attack.defenders[0]).locations else "kill"
    lose = "be hurt" if view.profile(unit.models[0]).locations else "lose a model"
    return (
        f"**{percent(odds.kill)}** to {kill} · **{percent(odds.lose)}** to {lose} · "
        f"**{percent(odds.retreat)}** to force a Retreat"
    )


def _charted(view: View, unit: Unit, attack: Attack, heading: list[str]) -> Screen:
    options, melee = by_effect(view, attack), attack.strike is Strike.MELEE
    what = "locations damaged" if view.profile(attack.defenders[0]).locations else "casualties"
    lines = [*heading, _both_sides(view, unit, attack)] if melee else [*heading]
    for name, (odds, aside) in options.items():
        spread = " · ".join(f"{n}: {percent(chance)}" for n, chance in enumerate(odds.losses))
        lines.append(
            f"- **{name}:** {odds.mean:.2f} {what} on average" + (f", {aside}" if aside else "")
        )
        lines.append(f"-# {spread}")
    same: dict[tuple[float, ...], list[str]] = {}
    for name, (odds, _) in options.items():
        same.setdefault(tuple(round(chance, 12) for chance in odds.losses), []).append(name)
    series = tuple(Series(" / ".join(names), losses) for losses, names in same.items())
    labels = tuple(map(str, range(max(len(one.chances) for one in series))))
    chart = Chart(f"{dice_count(attack.dice)}, by Critical Effect", sentence(what), labels, series)
    note = "-# Exact. The defender follows the default standing orders" + (
        ", and strikes back afterwards." if melee else "."
    )
    return Screen(
        "\n".join(lines), chart, f"A bar chart of the chance of each number of {what}.", note
    )
