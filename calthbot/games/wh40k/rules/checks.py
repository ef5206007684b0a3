"""Psychic tests, Deny the Witch, Morale tests, charges, Advances and roll-offs."""

from calthbot.core.scribe import Foul, Scribe, shown
from calthbot.core.words import count
from .amounts import handful
from .book import Core
from .terms import PLAYERS, Side


def psychic_test(
    core: Core,
    scribe: Scribe,
    warp_charge: int,
    modifier: int = 0,
    wounds: int | None = None,
    *,
    blackout: bool = False,
    null_field: bool = False,
) -> bool:
    rolled = scribe.dice(2 + blackout)
    low, high = sorted(rolled)[:2]
    total = low + high + modifier
    passed = total >= warp_charge
    scribe.say(
        f"🔮 Psychic test, warp charge {warp_charge}: {shown(rolled)}"
        f"{' less the highest' * blackout}{_signed(modifier)} = **{total}**, "
        f"**{'passed' if passed else 'failed'}**."
    )
    if low == high and (null_field or low in core.perils_doubles.values):
        passed &= _survives_perils(core, scribe, wounds, null_field)
    if passed:
        scribe.say(f'-# One enemy psyker within 24" may deny it by beating {total}.')
    return passed


def _survives_perils(core: Core, scribe: Scribe, wounds: int | None, null_field: bool) -> bool:
    die = core.perils_die.value
    suffered = core.null_field_perils.value if null_field else scribe.die(die)
    scribe.say(f"⚡ **Perils of the Warp:** {count(suffered, 'mortal wound')}.")
    death = f'the power fails, and each unit within 6" takes D{die} mortal wounds.'
    if wounds is None:
        scribe.say(f"If that destroys the psyker’s unit, {death}")
    elif suffered >= wounds:
        scribe.say(f"The psyker’s unit is **destroyed**: {death}")
    return wounds is None or suffered < wounds


def deny_the_witch(scribe: Scribe, test: int, modifier: int = 0) -> bool:
    total = sum(dice := scribe.dice(2)) + modifier
    scribe.say(
        f"✋ Deny the Witch, to beat {test}: {shown(dice)}{_signed(modifier)} = **{total}**, "
        f"**{'denied' if total > test else 'not denied'}**."
    )
    return total > test


def morale_test(
    core: Core,
    scribe: Scribe,
    leadership: int,
    lost: int,
    left: int,
    started: int | None = None,
    modifier: int = 0,
    extra: int = 0,
) -> int:
    """Gives the number that flee."""
    started = started or left + lost
    if started < left:
        raise Foul(f"A unit that started with {count(started, 'model')} cannot have {left} left.")
    total = (die := scribe.die()) + lost + modifier
    passed = die == 1 or total <= leadership
    verdict = "**passed**" if passed else "**failed**"
    scribe.say(
        f"🏳️ Morale, Leadership {leadership}: `{die}` + {lost} lost{_signed(modifier)} = "
        f"**{total}**, {verdict}{' on a natural 1' * (passed and total > leadership)}."
    )
    if passed:
        return 0
    fled = min(left, 1 + extra)
    if rest := left - fled:
        worst = (core.attrition_below_half if 2 * rest < started else core.attrition).value
        dice = scribe.dice(rest)
        scribe.say(
            f"{fled} gone at once. Combat Attrition, fleeing on {'1–' * (worst > 1)}{worst}: "
            f"{handful(dice)}"
        )
        fled += sum(die <= worst for die in dice)
    scribe.say(f"**{count(fled, 'model')} fled**, leaving {left - fled}.")
    return fled


def charge(
    core: Core, scribe: Scribe, need: int | None = None, modifier: int = 0, reroll: bool = False
) -> int:
    if reroll and need is None:
        raise Foul("Give `need` as well, so that I know when to re-roll.")
    total = max(0, sum(dice := scribe.dice(2)) + modifier)
    told = shown(dice)
    if reroll and need and total < need:
        total = max(0, sum(dice := scribe.dice(2)) + modifier)
        told += f", re-rolled {shown(dice)}"
    verdict = ""
    if need:
        verdict = f' Needing {need}", it **{"succeeds" if total >= need else "fails"}**.'
    scribe.say(f'🏃 Charge: {told}{_signed(modifier)} = **{total}"**.{verdict}')
    if total > core.charge_range.value:
        scribe.say(f'-# Its targets must still have been within {core.charge_range.value}".')
    return total


def advance(scribe: Scribe, move: int = 0, modifier: int = 0, dice: int = 1) -> int:
    extra = max(0, max(rolled := scribe.dice(dice)) + modifier)
    whole = f', so {move + extra}" in all' if move else ""
    scribe.say(
        f"🏃 Advance: {'best of ' * (dice > 1)}{shown(rolled)}{_signed(modifier)} = "
        f'**+{extra}"**{whole}.'
    )
    return move + extra


def roll_off(scribe: Scribe) -> tuple[Side, str]:
    """The winner, and the dice in words."""
    throws = [scribe.dice(2)]
    while throws[-1][0] == throws[-1][1]:
        throws.append(scribe.dice(2))
    winner = PLAYERS[throws[-1][1] > throws[-1][0]]
    told = ", then ".join(f"`{attacker}` to `{defender}`" for attacker, defender in throws)
    return winner, f"the **{winner.label}** wins (Attacker against Defender: {told})"


def announce_roll_off(scribe: Scribe) -> None:
    scribe.say(f"🎲 Roll-off: {roll_off(scribe)[1]}.")


def _signed(modifier: int) -> str:
    return f" {'+' if modifier > 0 else '−'} {abs(modifier)}" if modifier else ""
