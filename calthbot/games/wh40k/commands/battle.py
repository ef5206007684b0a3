"""The commands that run a mission."""

from typing import Literal

import discord
from discord.app_commands import Range, autocomplete, describe

from calthbot.chat.companion import Opening
from calthbot.chat.replies import Visit
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.scribe import Scribe
from ..present import typed
from ..present.briefing import briefing
from ..present.companion import move
from ..present.shelf import book
from ..rules import clock, hiding, reserves, rolls, scoring, stratagems
from ..rules.battle import Battle, State
from ..rules.terms import Side
from .aide import AIDE

Player = Literal["Attacker", "Defender"]
Force = Literal["Attacker", "Defender", "Assassin"]
Zone = Literal["A", "B", "C"]

command = AIDE.group.command


def _side(name: str | None) -> Side | None:
    return Side(name.lower()) if name else None


@command(description="Start a Psychic Awakening mission")
@describe(
    mission="Which of the 18",
    side="Yours. Default: Attacker",
    opponent="Or leave the seat free",
    theatre="A theatre of war to add",
    cp="Each side's starting command points. Default: 12",
    income="Gain 1 CP each turn. Default: yes",
)
@autocomplete(mission=AIDE.suggest(typed.missions), theatre=AIDE.suggest(typed.theatres))
async def new(
    interaction: discord.Interaction,
    mission: str,
    side: Player = "Attacker",
    opponent: discord.Member | None = None,
    theatre: str | None = None,
    cp: Range[int, 0, 50] | None = None,
    income: bool = True,
) -> None:
    def start(scribe: Scribe) -> State:
        where = typed.theatre(theatre) if theatre else None
        return clock.begin(book(), scribe, typed.mission(mission), where, cp, income).state

    await AIDE.begin(interaction, Side(side.lower()).seat, opponent, start)


def _opening(id: str) -> Opening[State]:
    name = book().missions[id].name
    return Opening(name, lambda scribe: clock.begin(book(), scribe, id, None, None, True).state)


AIDE.openings = lambda: {id: _opening(id) for id in book().missions}


@command(name="next", description="Go on to the next phase with something to remember")
@describe(to="Skip further", first="Who goes first, after a roll-off for it")
async def onward(
    interaction: discord.Interaction,
    to: Literal["End of the turn", "End of the battle"] | None = None,
    first: Player | None = None,
) -> None:
    def ruling(battle: Battle, scribe: Scribe) -> Battle:
        if to and first:
            raise Refused("Give `to` or `first`, not both.")
        if side := _side(first):
            return clock.choose_first(battle, scribe, side)
        skip = clock.end_turn if to == "End of the turn" else clock.end_battle
        return (skip if to else clock.advance)(battle, scribe)

    await AIDE.move(interaction, move(ruling))


@command(description="Record something that the mission counts")
@describe(
    what="Which tally",
    amount="To add. Negative corrects it. Default: 1",
    round="For one that was missed. Default: the latest",
)
@autocomplete(what=AIDE.suggest(typed.tallies))
async def score(
    interaction: discord.Interaction,
    what: str,
    amount: Range[int, -9999, 9999] = 1,
    round: Range[int, 1, 7] | None = None,
) -> None:
    await AIDE.move(
        interaction, move(lambda b, s: scoring.score(b, s, typed.tally(b, what), amount, round))
    )


@command(description="Pay for a stratagem, and roll for it")
@describe(name="Which", cost="If it has more than one", side="Default: yours")
@autocomplete(name=AIDE.suggest(typed.own_stratagems))
async def stratagem(
    interaction: discord.Interaction,
    name: str,
    cost: Range[int, 0, 9] | None = None,
    side: Force | None = None,
) -> None:
    def ruling(battle: Battle, scribe: Scribe) -> Battle:
        return stratagems.use(battle, scribe, typed.stratagem(battle, name), _side(side), cost)

    await AIDE.move(interaction, move(ruling))


@command(description="Add or remove command points")
@describe(change="Such as 1 or -2", side="Default: yours")
async def cp(
    interaction: discord.Interaction, change: Range[int, -50, 50], side: Force | None = None
) -> None:
    await AIDE.move(interaction, move(lambda b, s: stratagems.adjust(b, s, change, _side(side))))


@command(description="Roll for a rule of the mission or theatre, or a stratagem paid for")
@describe(
    rule="Which",
    number="How many units or models to roll for",
    modifier="To each roll",
    chosen="A set-up table's result, if you agree on one instead",
)
@autocomplete(rule=AIDE.suggest(typed.battle_rolls))
async def roll(
    interaction: discord.Interaction,
    rule: str,
    number: Range[int, 1, 40] | None = None,
    modifier: Range[int, -3, 3] = 0,
    chosen: Range[int, 1, 6] | None = None,
) -> None:
    def ruling(battle: Battle, scribe: Scribe) -> Battle:
        if chosen:
            return rolls.agree(battle, scribe, typed.roll(battle, rule), chosen)
        return rolls.roll_rule(battle, scribe, typed.roll(battle, rule), number, modifier)

    await AIDE.move(interaction, move(ruling))


@command(description="List units in Reserve, or destroyed under Sustained Assault")
@describe(units="Names, with commas between", status="Default: In Reserve", side="Default: yours")
async def reserve(
    interaction: discord.Interaction,
    units: Range[str, 1, 600],
    status: Literal["In Reserve", "Destroyed", "Destroyed Troops", "Arrived"] = "In Reserve",
    side: Force | None = None,
) -> None:
    def ruling(battle: Battle, scribe: Scribe) -> Battle:
        names = typed.units(units)
        if status.startswith("Destroyed"):
            troops = status == "Destroyed Troops"
            return reserves.destroyed(battle, scribe, names, troops, _side(side))
        change = reserves.arrived if status == "Arrived" else reserves.hold
        return change(battle, scribe, stratagems.side_of(battle, scribe, _side(side)), names)

    await AIDE.move(interaction, move(ruling))


@command(description="In secret: Concealed Deployment markers, or the Warlord's zone")
@describe(units="One for each marker, in order, with commas between", zone="For Extraction")
async def hide(
    interaction: discord.Interaction,
    units: Range[str, 1, 1200] | None = None,
    zone: Zone | None = None,
) -> None:
    def ruling(battle: Battle, scribe: Scribe) -> Battle:
        if units and not zone:
            return hiding.conceal(battle, scribe, typed.units(units))
        if zone and not units:
            return hiding.hide(battle, scribe, zone)
        raise Refused("Give either `units` or `zone`.")

    await AIDE.confide(interaction, move(ruling))


@command(description="Reveal your markers, or your hidden Warlord")
async def reveal(interaction: discord.Interaction) -> None:
    await AIDE.move(interaction, move(hiding.reveal))


@command(description="Search a zone for the hidden Warlord")
@describe(zone="Which")
async def search(interaction: discord.Interaction, zone: Zone) -> None:
    await AIDE.move(interaction, move(lambda battle, scribe: hiding.search(battle, scribe, zone)))


@command(description="Read a mission's or theatre's rules and stratagems")
@describe(about="Default: this mission")
@autocomplete(about=AIDE.suggest(typed.chapters))
async def brief(interaction: discord.Interaction, about: str | None = None) -> None:
    async def show(visit: Visit, state: State | None) -> Screen:
        return briefing(state, about)

    await AIDE.look_up(interaction, show)
