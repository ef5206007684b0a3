"""A command for everything that a player can do on their turn."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import autocomplete, command, describe

from calthbot.chat import playing
from calthbot.chat.commands.places import Commands, at_home
from calthbot.chat.commands.suggest import Callback
from calthbot.chat.replies import Reply, Visit, respond
from calthbot.core.refusals import Refused
from calthbot.core.typed import one_of, plain
from ..present.reading import commands, suggestions
from ..present.reading.typed import hex_from
from ..present.screens.panel import Seat
from ..present.wording.refusals import answer_first
from ..rules.answers import Answer, Hold
from ..rules.procedure import Question
from ..rules.terms import Action
from ..table.retracting import take_back_roll
from .reaching import Asked, building, from_seat, is_asked, look

_UNIT = "The hex of the unit to activate, such as C4"
_CARD = "A Command Card to play with it"
_FOR_CARDS = Question.ACTIVATE, Question.REACTION


async def _order(
    interaction: discord.Interaction,
    read: Callable[[Seat], Answer],
    question: Asked = Question.ACTIVATE,
) -> None:
    assert isinstance(interaction.command, app_commands.Command)
    typed = f"{interaction.command.name} {sorted(interaction.namespace)}"

    async def work(visit: Visit) -> Reply:
        async with visit.desk.once(visit.channel, visit.user, typed):
            table = await look(visit)
            seat = table.seat(visit.user)
            if not is_asked(seat, question):
                raise Refused(answer_first(seat.decision.question, seat.side_to_name))
            return await playing.move(visit, table, read(seat))

    await respond(interaction, work)


def _units(action: Action) -> Callback:
    return from_seat(lambda seat, _: suggestions.units(seat, action))


def _places(action: Action) -> Callback:
    return from_seat(partial(suggestions.places, action))


def _ways(action: Action) -> Callback:
    return from_seat(partial(suggestions.ways, action))


def _cards(action: Action) -> Callback:
    return from_seat(partial(suggestions.order_cards, action))


@command(description="Set up your models. With no options, the suggested way")
@at_home
@describe(hex="Where they stand", models="Who, such as: sergeant, 2 veterans")
@autocomplete(
    hex=from_seat(lambda seat, _: suggestions.deployment_hexes(seat), Question.SET_UP),
    models=building(
        lambda seat, _, text: suggestions.deployment_models(seat, text), Question.SET_UP
    ),
)
async def deploy(
    interaction: discord.Interaction, hex: str | None = None, models: str | None = None
) -> None:
    await _order(interaction, lambda seat: commands.deploy(seat.view, hex, models), Question.SET_UP)


@command(description="Choose a squad's weapons, before you set it up")
@at_home
@describe(choice="A preset, or one weapon", squad="Which squad, if you have several")
@autocomplete(
    choice=from_seat(suggestions.loadouts, Question.SET_UP),
    squad=from_seat(lambda seat, _: suggestions.squads(seat), Question.SET_UP),
)
async def loadout(interaction: discord.Interaction, choice: str, squad: str | None = None) -> None:
    def read(seat: Seat) -> Answer:
        force = commands.squad(seat.view, seat.side, squad)
        return one_of(choice, commands.loadouts(seat.view, force), "something this squad can take")

    await _order(interaction, read, Question.SET_UP)


@command(description="Move a unit one hex")
@at_home
@describe(unit=_UNIT, to="An empty hex next to it")
@autocomplete(unit=_units(Action.ADVANCE), to=_places(Action.ADVANCE))
async def advance(interaction: discord.Interaction, unit: str, to: str) -> None:
    await _order(interaction, lambda _: commands.advance(unit, to))


@command(description="Move a unit up to two hexes")
@at_home
@describe(unit=_UNIT, to="Where it ends", via="The hex to pass through, if it matters", card=_CARD)
@autocomplete(
    unit=_units(Action.RUN), to=_places(Action.RUN), via=_ways(Action.RUN), card=_cards(Action.RUN)
)
async def run(
    interaction: discord.Interaction,
    unit: str,
    to: str,
    via: str | None = None,
    card: str | None = None,
) -> None:
    await _order(interaction, lambda seat: commands.run(seat.view, seat.side, unit, to, via, card))


@command(description="Split or merge: move a unit's models one hex each")
@at_home
@describe(unit=_UNIT, moves="Who goes where, such as: sergeant D4, 2 veterans E5")
@autocomplete(unit=_units(Action.CONSOLIDATE), moves=building(suggestions.moves, Question.ACTIVATE))
async def consolidate(interaction: discord.Interaction, unit: str, moves: str) -> None:
    await _order(interaction, lambda seat: commands.consolidate(seat.view, seat.side, unit, moves))


@command(description="Make a Ranged Attack")
@at_home
@describe(
    unit=_UNIT,
    target="The enemy's hex, or an Obstruction such as D2/E2",
    card=_CARD,
    partner="The second unit, for Concentrated Fire",
    mode="What a combi-weapon fires as (default: boltgun)",
)
@autocomplete(
    unit=_units(Action.SHOOT),
    target=_places(Action.SHOOT),
    card=_cards(Action.SHOOT),
    partner=from_seat(suggestions.partners),
    mode=from_seat(suggestions.modes),
)
async def shoot(
    interaction: discord.Interaction,
    unit: str,
    target: str,
    card: str | None = None,
    partner: str | None = None,
    mode: str | None = None,
) -> None:
    await _order(
        interaction,
        lambda seat: commands.shoot(seat.view, seat.side, unit, target, card, partner, mode),
    )


@command(description="Make a Melee Attack, moving one hex first if you need to")
@at_home
@describe(unit=_UNIT, target="The enemy's hex", via="The hex to attack from", card=_CARD)
@autocomplete(
    unit=_units(Action.ASSAULT),
    target=_places(Action.ASSAULT),
    via=_ways(Action.ASSAULT),
    card=_cards(Action.ASSAULT),
)
async def assault(
    interaction: discord.Interaction,
    unit: str,
    target: str,
    via: str | None = None,
    card: str | None = None,
) -> None:
    await _order(
        interaction, lambda seat: commands.assault(seat.view, seat.side, unit, target, via, card)
    )


@command(description="Make the scenario's special action")
@at_home
@describe(unit=_UNIT)
@autocomplete(unit=_units(Action.SPECIAL))
async def special(interaction: discord.Interaction, unit: str) -> None:
    await _order(interaction, lambda seat: commands.special(seat.view, seat.side, unit))


@command(description="Spend a unit's tactical point and do nothing")
@at_home
@describe(unit=_UNIT)
@autocomplete(unit=_units(Action.HOLD))
async def hold(interaction: discord.Interaction, unit: str) -> None:
    await _order(interaction, lambda _: Hold(hex_from(unit)))


@command(description="Play a Command Card before you activate a unit, or when you are asked")
@at_home
@describe(card="The card", on="The hex of the unit that it affects")
@autocomplete(
    card=from_seat(lambda seat, _: suggestions.turn_cards(seat), _FOR_CARDS),
    on=from_seat(suggestions.card_targets, _FOR_CARDS),
)
async def card(interaction: discord.Interaction, card: str, on: str | None = None) -> None:
    await _order(
        interaction, lambda seat: commands.lone_card(seat.view, seat.decision, card, on), _FOR_CARDS
    )


@command(description="Answer the question in front of you, such as which Critical Effect")
@at_home
@describe(option="Your answer")
@autocomplete(option=from_seat(lambda seat, _: suggestions.choices(seat), None))
async def choose(interaction: discord.Interaction, option: str) -> None:
    await _order(interaction, lambda seat: commands.choice(seat.view, seat.decision, option), None)


@command(description="Enter what your real dice showed")
@at_home
@describe(faces="Every die, such as: 2 hits, 1 crit, 3 blanks. Or a letter each: hhcbbb. Or undo")
async def dice(interaction: discord.Interaction, faces: str) -> None:
    async def take_back(visit: Visit) -> Reply:
        hall = visit.hall
        async with visit.desk.once(visit.channel, visit.user, "dice undo"):
            seen = await hall.find(visit.channel)
            return playing.panel(await take_back_roll(hall, seen, visit.user), visit.user)

    if plain(faces) == "undo":
        await respond(interaction, take_back)
    else:
        await _order(interaction, lambda seat: commands.rolled(seat.decision, faces), Question.DICE)


COMMANDS: Commands = (
    deploy,
    loadout,
    advance,
    run,
    consolidate,
    shoot,
    assault,
    special,
    hold,
    card,
    choose,
    dice,
)
