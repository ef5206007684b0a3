"""Dice and a referee for a real table. These need no game, and work in DMs and as a user app."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe

from calthbot.chat import slips
from calthbot.chat.commands.places import anywhere
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.replies import Response, Visit, respond_with
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, Typed
from calthbot.games.calth.present.reading import suggestions
from calthbot.games.calth.present.reading.descriptions import house_content, read_unit
from calthbot.games.calth.present.screens import referee
from calthbot.games.calth.present.screens.referee import Notebook
from calthbot.games.calth.rules.bout import FARTHEST, USUAL_RANGE, Bout, with_damage
from calthbot.games.calth.rules.strike import Cover
from calthbot.games.calth.rules.terms import HEX_CAPACITY, INITIATIVE_DICE, Side
from calthbot.games.calth.table import refereeing
from calthbot.games.calth.table.refereeing import MOST_EXTRA_DICE, Match, Referee

Hexes = Range[int, 1, FARTHEST]
ExtraDice = Range[int, -MOST_EXTRA_DICE, MOST_EXTRA_DICE]


async def _units(visit: Visit, typed: Typed, text: str) -> Suggestions:
    recent = (await visit.desk.tray.notebook(visit.user)).recent
    return suggestions.descriptions((await visit.shelf()).content, text, recent)


_PRIVATE = "Show it only to you"
_DICE = "Such as 2d6+2, 10d6 3+, 4d6kh3 or 6c for Calth dice. A label goes after #"
_BOUT = {
    "attacker": "Such as: 2 boltgun, missile launcher",
    "defender": "Such as: terminator, veteran",
    "assault": "Melee instead of shooting",
    "range": f"In hexes (default {USUAL_RANGE})",
    "rubble": "The target is in rubble",
    "barricade": "The shot crosses the target's barricade",
    "obscured": "The shot is Obscured",
    "dice": "More or fewer Attack dice, for a card",
    "private": _PRIVATE,
}
odds = anywhere(app_commands.Group(name="odds", description="Exact chances, with a chart"))


@command(description="Roll any dice")
@anywhere
@describe(dice=_DICE, private=_PRIVATE)
async def roll(interaction: discord.Interaction, dice: str, private: bool = False) -> None:
    async def plan(visit: Visit) -> Response:
        return slips.new_roll(visit, dice, private)

    await respond_with(interaction, plan)


@odds.command(name="roll", description="The exact chance of each result of a roll")
@describe(dice=_DICE, private=_PRIVATE)
async def roll_odds(interaction: discord.Interaction, dice: str, private: bool = False) -> None:
    async def plan(visit: Visit) -> Response:
        return slips.roll_odds(visit, dice, private)

    await respond_with(interaction, plan)


@describe(**_BOUT)
@autocomplete(attacker=suggesting(_units), defender=suggesting(_units))
async def _bout(
    interaction: discord.Interaction,
    attacker: Range[str, 1, 300],
    defender: Range[str, 1, 300],
    assault: bool = False,
    range: Hexes | None = None,
    rubble: bool = False,
    barricade: bool = False,
    obscured: bool = False,
    dice: ExtraDice = 0,
    private: bool = False,
) -> None:
    """Both /attack and /odds attack, which take the same options."""

    async def plan(visit: Visit) -> Response:
        content, cover = (await visit.shelf()).content, Cover(obscured, barricade, rubble)
        if assault and (cover.dice or range):
            raise Refused("Range and cover do not count in an Assault, so leave them out.")
        units = read_unit(content, attacker), read_unit(content, defender)
        bout = Bout(*units, assault, range or USUAL_RANGE, cover, dice)
        if interaction.command is attack:
            return await slips.new_attack(visit, content, bout, private)
        damage = (await visit.desk.tray.notebook(visit.user, visit.channel)).damage
        return slips.attack_odds(content, with_damage(content, bout, damage), private)

    await respond_with(interaction, plan)


attack: app_commands.Command[Any, ..., None] = anywhere(
    command(name="attack", description="Referee a shot or a whole Assault on your own table")(_bout)
)
odds.command(name="attack", description="Casualty odds, for each Critical Effect on offer")(_bout)


@command(description="Roll for the Initiative, ties and all")
@anywhere
@describe(
    ultramarines=f"Their dice (default {INITIATIVE_DICE}; our house rule adds one a Sergeant)",
    word_bearers=f"Their dice (default {INITIATIVE_DICE})",
    private=_PRIVATE,
)
async def initiative(
    interaction: discord.Interaction,
    ultramarines: Range[int, 1, 12] = INITIATIVE_DICE,
    word_bearers: Range[int, 1, 12] = INITIATIVE_DICE,
    private: bool = False,
) -> None:
    async def plan(visit: Visit) -> Response:
        dice = {Side.ULTRAMARINES: ultramarines, Side.WORD_BEARERS: word_bearers}
        taken = refereeing.initiative(dice, visit.desk.tray.luck)
        return slips.showing(slips.place(private), Screen(referee.initiative_text(taken)))

    await respond_with(interaction, plan)


@command(description="Roll a Desperate Last Stand for models that cannot Retreat")
@anywhere
@describe(
    models="How many (default 1)", vexilla="One has the vexilla, so all re-roll", private=_PRIVATE
)
async def laststand(
    interaction: discord.Interaction,
    models: Range[int, 1, HEX_CAPACITY] = 1,
    vexilla: bool = False,
    private: bool = False,
) -> None:
    async def plan(visit: Visit) -> Response:
        unit = read_unit(
            house_content(), ", ".join(["vexilla" if vexilla else "veteran", *["veteran"] * 2])
        )
        bout = Bout(unit, unit, melee=True)
        judge = Referee(house_content(), Match(bout), Notebook(), visit.desk.tray.luck)
        judge.stand(bout, models)
        sitting = judge.sitting()
        assert sitting.after
        return slips.showing(
            slips.place(private), Screen(referee.story(sitting.after, sitting.events))
        )

    await respond_with(interaction, plan)


COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...] = (
    roll,
    odds,
    attack,
    initiative,
    laststand,
)
