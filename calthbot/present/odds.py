"""Exact odds in words and as a chart."""

from dataclasses import replace
from itertools import accumulate

from calthbot.dice.distribution import Distribution
from calthbot.dice.expression import Expression
from calthbot.players.forecast import Forecast, forecast, mishap_chance
from calthbot.present.descriptions import describe
from calthbot.present.names import clip, dice_count, listed, percent, quoted, sentence
from calthbot.present.narration import cover_text
from calthbot.present.refusals import Refused
from calthbot.present.rolls import notes, reading
from calthbot.present.screen import Screen
from calthbot.rules import bout as bouts
from calthbot.rules.bout import Bout
from calthbot.rules.declare import critical_offers
from calthbot.rules.game import View
from calthbot.rules.scenario import Content
from calthbot.rules.strike import Attack
from render.scene import Chart, Series

_MOST_BARS, _MOST_ROWS = 40, 140
_ROOM = 2300
"""For the list of results."""
_TAIL = 0.0005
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


def roll_screen(text: str, expression: Expression, odds: Distribution) -> Screen:
    results, chances = list(odds.chances), list(odds.chances.values())
    at_least = list(accumulate(reversed(chances)))[::-1]
    usual = [
        k
        for k in range(len(results))
        if at_least[k] > _TAIL and at_least[k] - chances[k] < 1 - _TAIL
    ]
    top = max(chances)
    likeliest = [str(r) for r, chance in odds.chances.items() if chance > top - 1e-15]
    peak = f" Likeliest {listed(likeliest, 'or')} ({percent(top)})."
    lines = [
        f"**Odds for** {quoted(text, 500)}",
        f"Average **{odds.mean:,.2f}**.{peak if len(likeliest) <= 2 else ''}",
        _at_least(dict(zip(results, at_least, strict=True)), usual, bool(odds.cut_offs)),
    ]
    if expression.target and expression.target.on_total:
        lines[1:] = [f"**{percent(odds.chances.get(1, 0))}** to succeed."]
    once = replace(expression, repeats=1)
    opening = "Exact, for each roll of" if expression.repeats > 1 else "Exact, for"
    chart = _histogram(expression, {results[k]: chances[k] for k in usual}, reading(once))
    return Screen(
        "\n".join(lines),
        chart,
        "A bar chart of the chance of each result.",
        notes(once, opening, *odds.cut_offs),
    )


def _at_least(chances: dict[int, float], usual: list[int], is_endless: bool) -> str:
    """Every result. If they cannot all fit, the rarest go first, and it says what is left out."""
    results = list(chances)
    most = min(_MOST_ROWS, _ROOM // (max(len(str(results[k])) for k in (0, -1)) + 12))
    rows, step = results, 1
    if is_endless or len(results) > most:
        step = -(-len(usual) // most)
        rows = [results[k] for k in usual[::step]]
    text = "At least: " + " · ".join(f"**{r}** {percent(min(1, chances[r]))}" for r in rows)
    if step > 1:
        return f"{text}\n-# There are too many results for one message, so this is one in {step}."
    rare = f"\n-# Other results come up less than once in {1 / (2 * _TAIL):,.0f} rolls."
    return text + rare * (rows != results)


def _histogram(expression: Expression, chances: dict[int, float], title: str) -> Chart:
    low, high = min(chances), max(chances)
    width = -(-(high - low + 1) // _MOST_BARS)
    if len(chances) <= _MOST_BARS and width > 1:
        labels, bars, width = list(chances), list(chances.values()), 1
    else:
        labels = list(range(low, high + 1, width))
        bars = [0.0] * len(labels)
        for result, chance in chances.items():
            bars[(result - low) // width] += chance
    axis = "Successes" if expression.target else "Result"
    axis += f", in steps of {width}" if width > 1 else ""
    return Chart(clip(title, 70), axis, tuple(map(str, labels)), (Series("", tuple(bars)),))
