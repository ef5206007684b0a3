"""Exact odds in words and as a chart."""

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.words import dice_count, listed, percent, sentence
from render.scene import Chart, Series
from ...players.forecast import Forecast, forecast, mishap_chance
from ...rules import bout as bouts
from ...rules.bout import Bout
from ...rules.declare import critical_offers
from ...rules.game import View
from ...rules.scenario import Content
from ...rules.strike import Attack
from ..reading.descriptions import describe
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
    options = by_effect(view, attack)
    what = "locations damaged" if view.profile(attack.defenders[0]).locations else "casualties"
    lines = [f"{setting(content, bout)} · {dice_count(attack.dice)}"]
    if any(model.damage for model in (*bout.attackers, *bout.defenders)):
        lines.append(damage_text(content, bout))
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
    note = "-# Exact. The defender follows the standing orders" + (
        ", and strikes back afterwards." if bout.melee else "."
    )
    return Screen(
        "\n".join(lines), chart, f"A bar chart of the chance of each number of {what}.", note
    )
