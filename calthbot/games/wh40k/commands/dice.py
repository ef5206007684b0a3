"""The commands that roll the core rules. They need no game."""

from typing import Literal

import discord
from discord.app_commands import Range, describe

from calthbot.chat.replies import Visit
from calthbot.core.screen import Screen
from ..present import typed
from ..present.odds import odds_screen
from ..present.shelf import book
from ..rules import checks
from ..rules.attack import NO_SAVE, Reroll, Target, Weapon, attack, check
from ..rules.battle import State
from .aide import AIDE

Rerolls = Literal["Ones", "Failures"]
Modifier = Range[int, -6, 6]

command = AIDE.group.command


@describe(
    attacks="For each weapon, such as 10 or D6",
    skill="BS or WS. 1 hits automatically",
    strength="S",
    toughness="T",
    save="Sv. 7 is none",
    ap="Such as -1",
    damage="Such as 2, D3 or D6-1. Default: 1",
    weapons="How many. Default: 1",
    wounds="Of each target model. Default: 1",
    models="In the target unit",
    invulnerable="Its roll",
    kind="Of shooting",
    cover="Light: +1 save. Dense: -1 to hit",
    hit="Modifier",
    wound="Modifier",
    armour="Save modifier",
    reroll_hits="Which",
    reroll_wounds="Which",
    sixes="What natural 6s do",
    mortals="Mortal wounds besides, such as D3",
    ignore="The roll to ignore a lost wound",
    hurt="Wounds one model has already lost",
    overwatch="Only 6s hit",
    overwatch_on="Overwatch that hits on less, such as 5",
    aircraft="The target gains nothing from Dense cover",
)
async def _attack(
    interaction: discord.Interaction,
    attacks: str,
    skill: Range[int, 1, 6],
    strength: Range[int, 1, 40],
    toughness: Range[int, 1, 20],
    save: Range[int, 1, 7],
    ap: Modifier = 0,
    damage: str = "1",
    weapons: Range[int, 1, 60] = 1,
    wounds: Range[int, 1, 120] = 1,
    models: Range[int, 1, 60] | None = None,
    invulnerable: Range[int, 2, 6] = NO_SAVE,
    kind: Literal["Rapid Fire, in half range", "Blast"] | None = None,
    cover: Literal["Light", "Dense", "Both"] | None = None,
    hit: Modifier = 0,
    wound: Modifier = 0,
    armour: Modifier = 0,
    reroll_hits: Rerolls | None = None,
    reroll_wounds: Rerolls | None = None,
    sixes: Literal["Hit: wounds automatically", "Wound: adds a mortal", "Both"] | None = None,
    mortals: str = "0",
    ignore: Range[int, 2, 6] = NO_SAVE,
    hurt: Range[int, 0, 119] = 0,
    overwatch: bool = False,
    overwatch_on: Range[int, 2, 6] | None = None,
    aircraft: bool = False,
) -> None:
    """Both /wh40k attack and /wh40k odds, which take the same options."""

    def profiles() -> tuple[Weapon, Target]:
        weapon = Weapon(
            typed.amount(attacks, "attacks"),
            skill,
            strength,
            ap,
            typed.amount(damage, "damage"),
            weapons,
            rapid_fire=kind == "Rapid Fire, in half range",
            blast=kind == "Blast",
            overwatch=overwatch or overwatch_on is not None,
            overwatch_on=overwatch_on or 6,
            hit_modifier=hit,
            wound_modifier=wound,
            reroll_hits=Reroll[(reroll_hits or "none").upper()],
            reroll_wounds=Reroll[(reroll_wounds or "none").upper()],
            sixes_wound=sixes in ("Hit: wounds automatically", "Both"),
            sixes_mortal=sixes in ("Wound: adds a mortal", "Both"),
            mortals=typed.amount(mortals, "mortals"),
        )
        return weapon, Target(
            toughness,
            save,
            invulnerable,
            wounds,
            models,
            hurt,
            light_cover=cover in ("Light", "Both"),
            dense_cover=cover in ("Dense", "Both"),
            save_modifier=armour,
            ignore=ignore,
            aircraft=aircraft,
        )

    async def odds(visit: Visit, state: State | None) -> Screen:
        weapon, target = profiles()
        check(weapon, target)
        return await visit.desk.workers.run(odds_screen, weapon, target, asker=visit.user)

    assert interaction.command
    if interaction.command.name == "odds":
        await AIDE.look_up(interaction, odds)
    else:
        await AIDE.roll(interaction, lambda scribe: attack(book().core, *profiles(), scribe))


command(name="attack", description="Roll to hit, wound and save, and apply the damage")(_attack)
command(name="odds", description="The exact odds of an attack, just for you")(_attack)


@command(description="Take a Psychic test, with Perils of the Warp")
@describe(
    charge="Warp charge",
    modifier="To the total",
    wounds="That the psyker's unit has left",
    blackout="Devoured World: 3 dice, dropping the highest",
    null_field="Tomb World: any double is Perils",
)
async def psychic(
    interaction: discord.Interaction,
    charge: Range[int, 2, 15],
    modifier: Modifier = 0,
    wounds: Range[int, 1, 99] | None = None,
    blackout: bool = False,
    null_field: bool = False,
) -> None:
    await AIDE.roll(
        interaction,
        lambda scribe: checks.psychic_test(
            book().core, scribe, charge, modifier, wounds, blackout=blackout, null_field=null_field
        ),
    )


@command(description="Deny the Witch")
@describe(total="Of the Psychic test", modifier="To your roll")
async def deny(
    interaction: discord.Interaction, total: Range[int, 2, 18], modifier: Modifier = 0
) -> None:
    await AIDE.roll(interaction, lambda scribe: checks.deny_the_witch(scribe, total, modifier))


@command(description="Take a Morale test, with Combat Attrition")
@describe(
    leadership="The unit's highest",
    lost="Models destroyed this turn",
    left="Models still in the unit",
    started="Its starting size. Default: lost + left",
    modifier="To the total",
    extra="More models that flee if it fails",
)
async def morale(
    interaction: discord.Interaction,
    leadership: Range[int, 1, 15],
    lost: Range[int, 1, 60],
    left: Range[int, 1, 60],
    started: Range[int, 1, 60] | None = None,
    modifier: Modifier = 0,
    extra: Range[int, 0, 6] = 0,
) -> None:
    await AIDE.roll(
        interaction,
        lambda scribe: checks.morale_test(
            book().core, scribe, leadership, lost, left, started, modifier, extra
        ),
    )


@command(description="Roll a charge")
@describe(need="The roll that reaches", modifier="To the total", reroll="If it falls short")
async def charge(
    interaction: discord.Interaction,
    need: Range[int, 1, 18] | None = None,
    modifier: Modifier = 0,
    reroll: bool = False,
) -> None:
    await AIDE.roll(
        interaction, lambda scribe: checks.charge(book().core, scribe, need, modifier, reroll)
    )


@command(description="Roll an Advance")
@describe(move="The unit's Move", modifier="To the roll", dice="Roll this many and keep the best")
async def advance(
    interaction: discord.Interaction,
    move: Range[int, 1, 60] = 0,
    modifier: Modifier = 0,
    dice: Range[int, 1, 3] = 1,
) -> None:
    await AIDE.roll(interaction, lambda scribe: checks.advance(scribe, move, modifier, dice))


@command(description="Roll off, Attacker against Defender")
async def rolloff(interaction: discord.Interaction) -> None:
    await AIDE.roll(interaction, checks.announce_roll_off)
