"""/heresy: the companion for Horus Heresy, the 2010 board game."""

from collections.abc import Mapping
from typing import Any, Literal

import discord
from discord.app_commands import Choice, Range, choices, describe

from calthbot.chat.companion import Aide, Opening
from calthbot.chat.replies import Visit
from calthbot.core.screen import Screen
from calthbot.core.scribe import Scribe
from .present import COMPANION
from .present.sheet import ACTIONS, TOPICS, look_up, sheet
from .present.spaces import FURTHEST, spaces_from
from .rules import cover, ending, initiative, iterations, joining, retreat
from .rules.joining import Force
from .rules.state import Game, Ground
from .rules.terms import Action, Fortification, Heroes, Phase, Side, Way

AIDE = Aide(COMPANION, "Referee Horus Heresy, the 2010 board game, on a real table")
command = AIDE.group.command

SideName = Literal["Imperial", "Traitor"]
Number = Range[int, 0, 99]
Length = Range[int, 1, 16]
Space = Range[int, 0, FURTHEST]
Spaces = Range[str, 1, 100]


def _choices(labels: Mapping[Any, str]) -> list[Choice[str]]:
    return [Choice(name=label, value=str(value)) for value, label in labels.items()]


def _side(name: SideName | None) -> Side | None:
    return Side(name) if name else None


_FORTIFICATIONS = _choices({kind: kind.capitalize() for kind in Fortification})
_HEROES = _choices(
    {
        Heroes.UNWOUNDED: "At least one is unwounded",
        Heroes.WOUNDED: "All are wounded",
        Heroes.NONE: "None",
    }
)
_WAYS = _choices(
    {
        Way.OPEN: "An area with no Routed marker",
        Way.MARKED: "An area that has a Routed marker",
        Way.CREVASSE: "Only across a crevasse",
        Way.NONE: "Nowhere to go",
    }
)
_GROUND = {
    "fortification": "The target area's, against an attack from outside it",
    "crevasse": "Every attacking unit has to cross a crevasse",
    "thunderhawks": "There are Thunderhawks among the attackers",
}
_FLIGHT = {
    "to": "Where they would end up. Default: an area with no Routed marker",
    "thunderhawks": "They are all Thunderhawks, and so can cross a crevasse",
}


@command(description="Start keeping a game in this channel")
@describe(
    side="Yours. Default: Imperial",
    opponent="Default: leave the seat free",
    first="Who acts first, by your scenario. Default: Imperial",
)
async def new(
    interaction: discord.Interaction,
    side: SideName = "Imperial",
    opponent: discord.Member | None = None,
    first: SideName | None = None,
) -> None:
    await AIDE.begin(
        interaction,
        COMPANION.sides.index(side),
        opponent,
        lambda scribe: initiative.new_game(scribe, sheet(), _side(first)),
    )


AIDE.openings = lambda: {
    "game": Opening("A new game", lambda scribe: initiative.new_game(scribe, sheet()))
}


@command(description="Enter where the special phases are on your initiative track")
@describe(
    event="Event Phase spaces, counting the start as 0, such as: 4 12 20",
    orders="Draw Orders Phase spaces",
    refresh="Refresh Phase spaces",
    last="The track's last space",
    once="House rule: only the first marker to reach an icon sets it off",
)
async def track(
    interaction: discord.Interaction,
    event: Spaces | None = None,
    orders: Spaces | None = None,
    refresh: Spaces | None = None,
    last: Range[int, 1, FURTHEST] | None = None,
    once: bool | None = None,
) -> None:
    def lay(game: Game, scribe: Scribe) -> Game:
        typed = {Phase.EVENT: event, Phase.ORDERS: orders, Phase.REFRESH: refresh}
        spaces = {phase: spaces_from(text) for phase, text in typed.items() if text is not None}
        return initiative.lay_track(game, scribe, spaces, last, once)

    await AIDE.move(interaction, lay)


@command(description="Pay for the current player's action, after any battle that it starts")
@describe(action="What they did", cost="For an order from hand: the cost printed on it")
@choices(action=_choices(ACTIONS))
async def action(interaction: discord.Interaction, action: str, cost: Number | None = None) -> None:
    await AIDE.move(interaction, lambda g, s: initiative.act(g, s, sheet(), Action(action), cost))


@command(description="Put the initiative markers where they stand, setting nothing off")
@describe(
    imperial="The Imperial marker's space",
    traitor="The Traitor marker's space",
    turn="Whose turn it is, if they share a space",
)
async def markers(
    interaction: discord.Interaction,
    imperial: Space | None = None,
    traitor: Space | None = None,
    turn: SideName | None = None,
) -> None:
    await AIDE.move(
        interaction, lambda g, s: initiative.place_markers(g, s, imperial, traitor, _side(turn))
    )


@command(description="Start the battle that an order calls for, before you pay for the order")
@describe(iterations="How many the order gives", attacker="Default: the current player", **_GROUND)
@choices(fortification=_FORTIFICATIONS)
async def battle(
    interaction: discord.Interaction,
    iterations: Length,
    fortification: str = Fortification.NONE.value,
    crevasse: bool = False,
    thunderhawks: bool = False,
    attacker: SideName | None = None,
) -> None:
    ground = Ground(Fortification(fortification), crevasse, thunderhawks)
    await AIDE.move(
        interaction,
        lambda g, s: joining.join_battle(g, s, sheet(), iterations, ground, _side(attacker)),
    )


@command(description="Start a battle in an area that both sides share")
async def coexistence(interaction: discord.Interaction) -> None:
    await AIDE.move(interaction, lambda g, s: joining.join_coexistence(g, s, sheet()))


@command(description="Work out the combat and hero cards that each side draws")
@describe(
    imperial="The combat ratings of the engaged Imperial units, added up",
    traitor="The combat ratings of the engaged Traitor units, added up",
    imperial_heroes="Engaged Imperial Heroes. Default: none",
    traitor_heroes="Engaged Traitor Heroes. Default: none",
)
@choices(imperial_heroes=_HEROES, traitor_heroes=_HEROES)
async def draw(
    interaction: discord.Interaction,
    imperial: Number,
    traitor: Number,
    imperial_heroes: str = Heroes.NONE.value,
    traitor_heroes: str = Heroes.NONE.value,
) -> None:
    forces = Force(imperial, Heroes(imperial_heroes)), Force(traitor, Heroes(traitor_heroes))
    await AIDE.move(interaction, lambda g, s: joining.draw(g, s, sheet(), *forces))


@command(description="The active player plays cards")
@describe(cards="How many, hero cards included. 0 passes", damage="Their regular damage in all")
async def play(interaction: discord.Interaction, cards: Number, damage: Number) -> None:
    await AIDE.move(interaction, lambda g, s: iterations.play(g, s, sheet(), cards, damage))


@command(description="The active player uses a card's effect, and the other may counter it")
@describe(
    free="It is a free effect. Default: the iteration's one special effect",
    cost="If countered: the shields that it takes",
    cards="If countered: how many cards the passive player spends",
    shields="If countered: the shields on those cards",
)
async def effect(
    interaction: discord.Interaction,
    free: bool = False,
    cost: Range[int, 1, 99] | None = None,
    cards: Number = 0,
    shields: Number = 0,
) -> None:
    await AIDE.move(interaction, lambda g, s: iterations.effect(g, s, free, cost, cards, shields))


@command(description="The passive player resists the damage, which finishes the iteration")
@describe(cards="How many they play", shields="The shields on those cards")
async def resist(interaction: discord.Interaction, cards: Number, shields: Number) -> None:
    await AIDE.move(interaction, lambda g, s: iterations.resist(g, s, sheet(), cards, shields))


@command(name="retreat", description="The active player retreats, which ends the battle")
@describe(**_FLIGHT)
@choices(to=_WAYS)
async def fall_back(
    interaction: discord.Interaction, to: str = Way.OPEN.value, thunderhawks: bool = False
) -> None:
    await AIDE.move(interaction, lambda g, s: retreat.retreat(g, s, sheet(), Way(to), thunderhawks))


@command(description="A card routs units in the battle")
@describe(side="Whose units", everyone="That leaves them no unit or Hero in the battle", **_FLIGHT)
@choices(to=_WAYS)
async def rout(
    interaction: discord.Interaction,
    side: SideName,
    everyone: bool = False,
    to: str = Way.OPEN.value,
    thunderhawks: bool = False,
) -> None:
    await AIDE.move(
        interaction, lambda g, s: retreat.rout(g, s, Side(side), everyone, Way(to), thunderhawks)
    )


@command(description="One side has no unit or Hero left in the battle")
@describe(side="The side that is gone")
async def wiped(interaction: discord.Interaction, side: SideName) -> None:
    await AIDE.move(interaction, lambda g, s: ending.wipe_out(g, s, Side(side)))


@command(name="cover", description="Change the defender's cover mid-battle, as after a breach")
@describe(**_GROUND)
@choices(fortification=_FORTIFICATIONS)
async def change_cover(
    interaction: discord.Interaction,
    fortification: str | None = None,
    crevasse: bool | None = None,
    thunderhawks: bool | None = None,
) -> None:
    walls = Fortification(fortification) if fortification else None
    await AIDE.move(
        interaction, lambda g, s: cover.change_ground(g, s, sheet(), walls, crevasse, thunderhawks)
    )


@command(description="An ability or effect has changed a hand, or the battle's length")
@describe(
    imperial="The cards that Imperial now holds, hero cards included",
    traitor="The cards that Traitor now holds, hero cards included",
    length="The battle's iterations in all",
)
async def adjust(
    interaction: discord.Interaction,
    imperial: Number | None = None,
    traitor: Number | None = None,
    length: Length | None = None,
) -> None:
    await AIDE.move(interaction, lambda g, s: iterations.adjust(g, s, imperial, traitor, length))


@command(description="What a bombardment does to an area. It needs no game")
@describe(damage="The bombardment's damage", fortification="The area's. Default: none")
@choices(fortification=_FORTIFICATIONS)
async def bombard(
    interaction: discord.Interaction, damage: Number, fortification: str = Fortification.NONE.value
) -> None:
    await AIDE.roll(
        interaction, lambda s: cover.bombard(s, sheet(), damage, Fortification(fortification))
    )


@command(description="Look up movement, transport, activation and more, just for you")
@describe(topic="What to look up")
@choices(topic=_choices({topic: topic for topic in TOPICS}))
async def rules(interaction: discord.Interaction, topic: str) -> None:
    async def show(visit: Visit, game: Game | None) -> Screen:
        return look_up(topic)

    await AIDE.look_up(interaction, show)
