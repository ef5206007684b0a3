"""A referee for a real table. These need no game, and work in DMs and as a user app."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe

from calthbot.chat import slips
from calthbot.chat.commands.dice import PRIVATE, odds as odds_group
from calthbot.chat.commands.places import Commands, anywhere
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.replies import Place, Reply, Response, Visit, respond_with
from calthbot.chat.slips import address_of, place
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, Typed, head
from calthbot.store import codec
from calthbot.store.slips import Slip
from calthbot.table.tray import Also, Overtaken
from ..content.maps import read_hex
from ..present.reading import suggestions
from ..present.reading.descriptions import house_content, read_unit
from ..present.screens import odds, referee
from ..present.screens.referee import Notebook
from ..present.wording.stand_ins import stand_ins_line
from ..rules.bout import FARTHEST, USUAL_RANGE, Bout, with_damage
from ..rules.hexes import Hex
from ..rules.scenario import Content
from ..rules.strike import Cover
from ..rules.terms import HEX_CAPACITY, INITIATIVE_DICE, Side
from ..table import notebooks, refereeing
from ..table.refereeing import MOST_EXTRA_DICE, Match, Referee
from .reaching import look, shelf_of

Hexes = Range[int, 1, FARTHEST]
ExtraDice = Range[int, -MOST_EXTRA_DICE, MOST_EXTRA_DICE]


async def _units(visit: Visit, typed: Typed, text: str) -> Suggestions:
    recent = (await notebooks.find(visit.database, visit.user)).recent
    return suggestions.descriptions((await shelf_of(visit)).content, text, recent)


async def _hexes_or_units(visit: Visit, typed: Typed, text: str) -> Suggestions:
    on_board: Suggestions = {}
    with suppress(Refused):
        if (table := await look(visit)).is_live:
            units = suggestions.any_units(table.view()).items()
            start = head(text).upper()
            on_board = {label: hex for label, hex in units if hex.startswith(start)}
    return on_board | await _units(visit, typed, text)


_BOUT = {
    "attacker": "Such as: 2 boltgun, missile launcher",
    "defender": "Such as: terminator, veteran",
    "assault": "Melee instead of shooting",
    "range": f"In hexes (default {USUAL_RANGE})",
    "rubble": "The target is in rubble",
    "barricade": "The shot crosses the target's barricade",
    "obscured": "The shot is Obscured",
    "dice": "More or fewer Attack dice, for a card",
    "private": PRIVATE,
}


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
        content, cover = (await shelf_of(visit)).content, Cover(obscured, barricade, rubble)
        if any(hexes := [read_hex(head(text)) for text in (attacker, defender)]):
            if interaction.command is attack:
                raise Refused(
                    "`/attack` referees a real table, so describe both units, such as `2 boltgun`. "
                    "For hexes of this channel's game, use `/shoot`, `/assault` or `/odds attack`."
                )
            if cover.dice or range:
                raise Refused("Range and cover come from the board, so leave them out.")
            return await _odds_on_board(visit, hexes, assault, dice, private)
        if assault and (cover.dice or range):
            raise Refused("Range and cover do not count in an Assault, so leave them out.")
        units = read_unit(content, attacker), read_unit(content, defender)
        bout = Bout(*units, assault, range or USUAL_RANGE, cover, dice)
        if interaction.command is attack:
            # As a user app in someone else's server, there is no /pack.
            has_packs = not visit.guild or interaction.client.get_guild(visit.guild)
            aside = stand_ins_line(content, bout) if has_packs else ""
            return await new_attack(visit, content, bout, private, aside)
        damage = (await notebooks.find(visit.database, visit.user, visit.channel)).damage
        return attack_odds(content, with_damage(content, bout, damage), private)

    await respond_with(interaction, plan)


attack: app_commands.Command[Any, ..., None] = anywhere(
    command(name="attack", description="Referee a shot or a whole Assault on your own table")(_bout)
)
bout_odds: app_commands.Command[Any, ..., None] = odds_group.command(
    name="attack", description="Casualty odds, for two units described or two hexes of the game"
)(_bout)
_OR_A_HEX = {
    name: f"{_BOUT[name]}. Or a hex of this channel's game" for name in ("attacker", "defender")
}
describe(**_BOUT | _OR_A_HEX)(bout_odds)
autocomplete(attacker=suggesting(_hexes_or_units), defender=suggesting(_hexes_or_units))(bout_odds)


@command(description="Roll for the Initiative, ties and all")
@anywhere
@describe(
    ultramarines=f"Their dice (default {INITIATIVE_DICE}; our house rule adds one a Sergeant)",
    word_bearers=f"Their dice (default {INITIATIVE_DICE})",
    private=PRIVATE,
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
    models="How many (default 1)", vexilla="One has the vexilla, so all re-roll", private=PRIVATE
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


def attack_odds(content: Content, bout: Bout, private: bool) -> Response:
    odds.declared(content, bout)

    async def work() -> Reply:
        return Reply(await asyncio.to_thread(odds.attack_screen, content, bout))

    return Response(place(private), work)


async def _odds_on_board(
    visit: Visit, hexes: list[Hex | None], melee: bool, dice: int, private: bool
) -> Response:
    origin, target = hexes
    if not (origin and target):
        raise Refused("Give two hexes of this channel's game, or describe both units.")
    view = (await look(visit)).view()
    declared = await asyncio.to_thread(odds.declared_on_board, view, origin, target, melee, dice)

    async def work() -> Reply:
        return Reply(await asyncio.to_thread(odds.board_attack_screen, view, origin, declared))

    return Response(place(private), work)


async def new_attack(
    visit: Visit, content: Content, bout: Bout, private: bool, aside: str = ""
) -> Response:
    tray = visit.desk.tray
    judge = Referee(
        content,
        Match(bout),
        await notebooks.find(visit.database, visit.user, visit.channel),
        tray.luck,
    )
    judge.begin()

    async def work() -> Reply:
        slip = await tray.add(
            visit.user, visit.channel, judge.match, _noting(visit, visit.user, judge)
        )
        panel = await asyncio.to_thread(referee.panel, judge.sitting())
        return Reply(replace(panel, text=f"{panel.text}\n{aside}".strip()), address_of(slip))

    return Response(place(private), work)


async def follow_match(visit: Visit, slip: Slip, revision: int, words: list[str]) -> Response:
    """Anyone may press, since one phone or either can serve the whole table."""
    match = codec.from_data(Match, json.loads(slip.state))
    tray, content = visit.desk.tray, (await shelf_of(visit)).content
    judge = Referee(
        content, match, await notebooks.find(visit.database, slip.owner, slip.channel_id), tray.luck
    )
    if words == ["odds"]:
        return attack_odds(content, judge.wounded(), private=True)

    async def as_it_stands() -> Reply:
        panel = await asyncio.to_thread(referee.panel, judge.sitting())
        return Reply(panel.headed(f"-# {Overtaken()}"), address_of(slip))

    if revision != slip.revision:
        return Response(Place.SAME_MESSAGE, as_it_stands)
    judge.follow(words)

    async def work() -> Reply:
        revised = await tray.change(slip, judge.match, _noting(visit, slip.owner, judge))
        return Reply(await asyncio.to_thread(referee.panel, judge.sitting()), address_of(revised))

    return Response(Place.SAME_MESSAGE, work)


def _noting(visit: Visit, owner: int, judge: Referee) -> Also:
    return partial(notebooks.write, owner, visit.channel, judge.notebook, visit.desk.tray.clock())


COMMANDS: Commands = (attack, initiative, laststand)
