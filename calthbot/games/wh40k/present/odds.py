"""The exact odds of an attack, in words and as a chart."""

from calthbot.core.screen import Screen
from calthbot.core.words import percent
from render.scene import Chart, Series
from ..rules.amounts import Chances, mapped
from ..rules.attack import NO_SAVE, Target, Weapon, needs, summary
from ..rules.odds import wounds_lost
from .shelf import book

_MOST_BARS, _MOST_ROWS = 21, 12
_TAIL = 0.002


def odds_screen(weapon: Weapon, target: Target) -> Screen:
    lost = wounds_lost(book().core, weapon, target)
    slain = mapped(lost, lambda wounds: wounds // target.wounds)
    wounds = mapped(lost, lambda wounds: wounds - target.hurt)
    # Against something too tough to be likely to die, wounds say more than models do.
    by_wounds = target.wounds > 1 and (target.models == 1 or _mean(slain) < 1)
    what, chances = ("Wounds lost", wounds) if by_wounds else ("Models destroyed", slain)
    need = needs(book().core, weapon, target)
    steps = [
        "Hit automatically" if need.hit == 1 else f"Hit on {need.hit}+",
        f"wound on {need.wound}+",
        "no save"
        if need.save == NO_SAVE
        else f"{'invulnerable ' * need.invulnerable}save on {need.save}+",
    ]
    likely = [n for n in range(max(chances) + 1) if _at_least(chances, n) > _TAIL]
    usual = [n for n in likely if _at_least(chances, n + 1) < 1 - _TAIL]
    rows = [n for n in usual[:: -(-len(usual) // _MOST_ROWS)] if n] or [1]
    lines = [
        f"Odds for {summary(weapon, target)}",
        f"{', '.join(steps)}.",
        f"On average **{_mean(slain):.2f}** models destroyed"
        + (f", and **{_mean(wounds):.2f}** wounds lost." if target.wounds > 1 else "."),
        f"{what}, at least: "
        + " · ".join(f"**{n}** {percent(_at_least(chances, n))}" for n in rows),
    ]
    if target.models:
        lines.append(f"**{percent(slain.get(target.models, 0))}** to destroy the unit.")
    width = -(-len(usual) // _MOST_BARS)
    starts = usual[::width]
    bars = tuple(sum(chances.get(n + k, 0) for k in range(width)) for n in starts)
    axis = what + (f", in steps of {width}" if width > 1 else "")
    chart = Chart(", ".join(steps), axis, tuple(map(str, starts)), (Series("", bars),))
    alt = f"A bar chart of the chance of each number of {what.lower()}."
    return Screen("\n".join(lines), chart, alt, "-# Exact.")


def _mean(chances: Chances) -> float:
    return sum(value * chance for value, chance in chances.items())


def _at_least(chances: Chances, least: int) -> float:
    return min(1, sum(chance for value, chance in chances.items() if value >= least))
