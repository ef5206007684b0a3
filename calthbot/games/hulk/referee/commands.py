"""/hulk: Space Hulk on a real table."""

from dataclasses import replace
from typing import Literal

import discord
from discord.app_commands import Choice, Range, autocomplete, choices, describe

from calthbot.chat.companion import Aide, Opening
from calthbot.chat.replies import Visit
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.scribe import Scribe
from ..rules.figures import Trait
from .present import look_up, reading
from .present.companion import ACTS, EVENTS, HULK, move
from .present.reading import hulk, who_from
from .rules import assault, blips, command, dreadnoughts, obliterators, roster, shooting, turns
from .rules.game import FOE, MARINES, Facing, Fight, Game

AIDE = Aide(HULK, "A referee for Space Hulk on your table")

_WHO = "The model. Add a number to tell two apart, such as: Flamer Marine 2"
_SECTIONS = "How many board sections roll for psychic forces"

_models = AIDE.suggest(lambda game, seats, typed: reading.models(game))
_targets = AIDE.suggest(lambda game, seats, typed: reading.targets(game, typed))


@AIDE.group.command(description="Start a game in this channel")
@describe(
    side="The side that you play. Default: Marines",
    opponent="Default: whoever joins",
    battle="Default: the Hive Gemn-Thios mission",
    sections=f"{_SECTIONS}. Default: {hulk().mission.sections}",
)
async def new(
    interaction: discord.Interaction,
    side: Literal["Marines", "Cult or Chaos"] = "Marines",
    opponent: discord.Member | None = None,
    battle: Literal["Hive Gemn-Thios", "Chaos", "Chaos with Abaddon"] = "Hive Gemn-Thios",
    sections: Range[int, 1, 30] | None = None,
) -> None:
    def start(scribe: Scribe) -> Game:
        if battle == "Hive Gemn-Thios":
            return turns.start_mission(hulk(), scribe, sections)
        if sections:
            raise Refused("A Chaos battle has no psychic forces, so leave out `sections`.")
        return turns.start_chaos_battle(hulk(), scribe, battle == "Chaos with Abaddon")

    await AIDE.begin(interaction, MARINES if side == "Marines" else FOE, opponent, start)


AIDE.openings = lambda: {
    "hive": Opening("Hive Gemn-Thios", lambda scribe: turns.start_mission(hulk(), scribe, None)),
    "chaos": Opening("Chaos", lambda scribe: turns.start_chaos_battle(hulk(), scribe, False)),
    "abaddon": Opening(
        "Chaos with Abaddon", lambda scribe: turns.start_chaos_battle(hulk(), scribe, True)
    ),
}


@AIDE.group.command(name="next", description="End your side's turn, and make the rolls that follow")
@describe(sections=f"{_SECTIONS} from now on")
async def next_turn(
    interaction: discord.Interaction, sections: Range[int, 1, 30] | None = None
) -> None:
    await AIDE.move(
        interaction, lambda game, scribe: turns.end_turn(game, hulk(), scribe, sections)
    )


@AIDE.group.command(description="Fire a weapon or a psychic attack")
@describe(
    who=_WHO,
    target="For an area weapon, list them: 3 Purestrains, Hybrid, Blip 4. Or: Nobody",
    weapon="Default: its usual one",
    distance="In squares, to have the range checked",
    overwatch="Fired on overwatch",
    sustained="Its last shot was at this target, and it has not moved",
    needs="The score to hit before modifiers, if your book differs for this target",
)
@autocomplete(
    who=AIDE.suggest(lambda game, seats, typed: reading.models(game, armed=True)),
    target=_targets,
    weapon=AIDE.suggest(lambda game, seats, typed: reading.weapons(game, typed)),
)
async def shoot(
    interaction: discord.Interaction,
    who: str,
    target: str,
    weapon: str = "",
    distance: Range[int, 1, 99] | None = None,
    overwatch: bool = False,
    sustained: bool = False,
    needs: Range[int, 1, 9] | None = None,
) -> None:
    def fire(game: Game, scribe: Scribe) -> Game:
        shot = reading.shot_from(game.moving_on(), who, target, weapon)
        shot = replace(
            shot, distance=distance, overwatch=overwatch, sustained=sustained, needs=needs
        )
        return shooting.shoot(game, hulk(), scribe, shot)

    await AIDE.move(interaction, fire)


@AIDE.group.command(name="assault", description="Fight a close assault, or strike an objective")
@describe(
    who="The attacker",
    target="The defender, objective or door",
    facing="Which side of the defender is attacked. Default: front",
    guard="The defender is on Guard",
    inspired="The Marine is within 3 squares of the Chaplain",
)
@autocomplete(who=_models, target=_targets)
async def close_assault(
    interaction: discord.Interaction,
    who: str,
    target: str,
    facing: Literal["front", "side", "rear"] = "front",
    guard: bool = False,
    inspired: bool = False,
) -> None:
    def strike(game: Game, scribe: Scribe) -> Game:
        fight = Fight(who_from(who), who_from(target), Facing(facing), guard, inspired)
        return assault.assault(game, hulk(), scribe, fight)

    await AIDE.move(interaction, strike)


@AIDE.group.command(
    description="Clear a jam, reload, use a power, or take a blast, flames or Frost's wound"
)
@describe(action="What happens", who=_WHO)
@choices(action=[Choice(name=name, value=name) for name in ACTS])
@autocomplete(who=_models)
async def act(interaction: discord.Interaction, action: str, who: str) -> None:
    await AIDE.move(
        interaction, lambda game, scribe: ACTS[action](game, hulk(), scribe, who_from(who))
    )


@AIDE.group.command(description="Record an array, a room or a lost squad")
@describe(event="What the Marines have done")
@choices(event=[Choice(name=name, value=name) for name in EVENTS])
async def mission(interaction: discord.Interaction, event: str) -> None:
    await AIDE.move(interaction, move(EVENTS[event]))


@AIDE.group.command(description="Cult: turn a blip over")
@describe(blip="Its number, or several: 2, 5")
@autocomplete(blip=AIDE.suggest(reading.hidden_blips))
async def reveal(interaction: discord.Interaction, blip: str) -> None:
    await AIDE.move(
        interaction,
        lambda game, scribe: blips.reveal(game, hulk(), scribe, reading.markers_from(blip)),
    )


@AIDE.group.command(description="Declare a Dreadnought's volley")
@describe(who="The Dreadnought", weapons="With commas: heavy bolters, heavy flamer")
@autocomplete(
    who=AIDE.suggest(lambda game, seats, typed: reading.models(game, Trait.DREADNOUGHT)),
    weapons=AIDE.suggest(lambda game, seats, typed: reading.volleys(game, typed)),
)
async def volley(interaction: discord.Interaction, who: str, weapons: str) -> None:
    def declare(game: Game, scribe: Scribe) -> Game:
        model = who_from(who)
        return dreadnoughts.declare(
            game, hulk(), scribe, model, reading.weapons_from(weapons, model)
        )

    await AIDE.move(interaction, declare)


@AIDE.group.command(description="Change an Obliterator's weapon, or choose its first")
@describe(weapon="The new weapon", who="Default: the first Obliterator")
@autocomplete(
    weapon=AIDE.suggest(lambda game, seats, typed: reading.weapons(game, typed, "obliterator")),
    who=AIDE.suggest(lambda game, seats, typed: reading.models(game, Trait.OBLITERATOR)),
)
async def morph(interaction: discord.Interaction, weapon: str, who: str = "Obliterator") -> None:
    def change(game: Game, scribe: Scribe) -> Game:
        model = who_from(who)
        return obliterators.morph(game, hulk(), scribe, model, reading.weapon_from(weapon, model))

    await AIDE.move(interaction, change)


@AIDE.group.command(description="Spend Chaos command points, or record that they are lost")
@describe(spend="Default: 1", dreadnoughts_only="Whether Chaos has only Dreadnoughts left")
async def cp(
    interaction: discord.Interaction,
    spend: Range[int, 1, 8] | None = None,
    dreadnoughts_only: bool | None = None,
) -> None:
    def record(game: Game, scribe: Scribe) -> Game:
        if dreadnoughts_only is None:
            return command.spend(game, scribe, spend or 1)
        if spend:
            raise Refused("Give `spend` or `dreadnoughts_only`, not both.")
        return command.leave_dreadnoughts(game, scribe, dreadnoughts_only)

    await AIDE.move(interaction, record)


@AIDE.group.command(description="Replace house figures with your book's, for this game")
@describe(
    entry="A weapon or fighter",
    dice="How many dice it rolls",
    number="A weapon's score to hit, or a fighter's close assault bonus",
)
@autocomplete(
    entry=AIDE.suggest(lambda game, seats, typed: {n: n for n in roster.amendable(hulk()).values()})
)
async def book(
    interaction: discord.Interaction, entry: str, dice: Range[int, 1, 6], number: Range[int, -6, 9]
) -> None:
    def amend(game: Game, scribe: Scribe) -> Game:
        return roster.amend(game, hulk(), scribe, reading.entry_from(entry), dice, number)

    await AIDE.move(interaction, amend)


@AIDE.group.command(description="Look up action point costs, a fighter, a weapon or the mission")
@describe(topic="A fighter, a weapon, Blips or Psychic forces. Default: Mission")
@autocomplete(topic=AIDE.suggest(lambda game, seats, typed: look_up.topics()))
async def rules(interaction: discord.Interaction, topic: str = "Mission") -> None:
    async def show(visit: Visit, game: Game | None) -> Screen:
        return look_up.look_up(game, topic)

    await AIDE.look_up(interaction, show)
