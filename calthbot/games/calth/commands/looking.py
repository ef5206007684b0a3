"""Calth's commands that show something, or change only the asker's own secrets."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, command, describe

from calthbot.chat.commands.places import Commands, anywhere, at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.replies import Reply, Visit, answered, note, respond
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, one_of
from ..content.library import Bundle
from ..players.standing import Cue
from ..present.reading import commands, suggestions
from ..present.reading.typed import hex_from
from ..present.screens import decks, habits, hand as hands, lookup
from ..table import panels, secrets
from ..table.session import Calth
from . import preparing, sighting
from .reaching import from_table, look, shelf_of


@command(description="Queue your next activations in secret, even on your opponent's turn")
@at_home
@describe(steps="Such as: C4 run E5; E5 shoot best, else toward J5; all hold and fire. Or: clear")
@autocomplete(steps=suggesting(preparing.step_suggestions))
async def plan(interaction: discord.Interaction, steps: Range[str, 1, 1500] | None = None) -> None:
    await respond(interaction, lambda visit: preparing.type_plan(visit, steps))


async def standing_orders(visit: Visit) -> Reply:
    game = 0
    with suppress(Refused):
        table = await look(visit)
        game = table.saved.id if table.is_live and table.sides_of(visit.user) else 0
    return await preparing.follow_orders(visit, game, [habits.THEIRS])


@command(description="Show your Command Cards, just to you")
@at_home
@answered
async def hand(visit: Visit) -> Reply:
    table = await look(visit)
    return Reply.at(table, await asyncio.to_thread(panels.cards, table, visit.user))


@command(description="Inspect a hex: its models, their weapons, and the ground")
@at_home
@describe(hex="Any hex, such as C4")
@autocomplete(hex=from_table(lambda table, _: suggestions.any_units(table.view())))
@answered
async def unit(visit: Visit, hex: str) -> Reply:
    table = await look(visit)
    return Reply(lookup.hex_screen(table.view(), hex_from(hex)))


@command(description="What a hex can see and who can see it, or a danger map of the board")
@anywhere
@describe(hex="Any open hex, such as C4. Leave it out for the danger map")
@autocomplete(hex=from_table(lambda table, _: suggestions.any_units(table.view())))
@answered
async def sight(visit: Visit, hex: str | None = None) -> Reply:
    return await sighting.follow(visit, ["danger"] if hex is None else ["sight", hex])


def _armable(table: Calth, user: int) -> Suggestions:
    views = [table.view(side) for side in table.own_sides(user)]
    return {label: name for view in views for label, name in suggestions.armable(view).items()}


@command(description="Secretly arm a reaction card, or the Mystic Ward")
@at_home
@describe(card="A reaction card in your hand", when="When it plays itself (default: first chance)")
@autocomplete(card=from_table(_armable))
@app_commands.choices(
    when=[Choice(name=text, value=cue.value) for cue, text in hands.CUES.items()]
    + [Choice(name="never: disarm it", value=hands.OFF)]
)
@answered
async def arm(visit: Visit, card: str, when: str = Cue.FIRST.value) -> Reply:
    hall, user = visit.hall, visit.user
    table = await look(visit)
    names = {name: name for name in _armable(table, user).values()}
    typed, effects = commands.card_and_effects(card, names)
    name = one_of(typed, names, "a reaction card in your hand")
    if name == suggestions.WARD:
        table = await secrets.plan_ward(hall, table.saved, user, when != hands.OFF)
    else:
        held = [one for side in table.own_sides(user) for one in table.view(side).hand(side)]
        id = next(one.id for one in held if one.name == name)
        table = await secrets.arm(
            hall, table.saved, user, id, None if when == hands.OFF else Cue(when), effects
        )
    return Reply.at(table, await asyncio.to_thread(panels.cards, table, user))


async def game_here(visit: Visit) -> Bundle | None:
    with suppress(Refused):
        bundle = (await visit.hall.find(visit.channel)).bundle
        return bundle if isinstance(bundle, Bundle) else None
    return None


async def topics(visit: Visit, text: str) -> Suggestions:
    shelf, game = await shelf_of(visit), await game_here(visit)
    return await asyncio.to_thread(lookup.suggestions, shelf, text, game)


async def look_up(visit: Visit, topic: str) -> Reply:
    shelf, game = await shelf_of(visit), await game_here(visit)
    entry, text = await asyncio.to_thread(lookup.topic, shelf, topic, game=game)
    if game is None or not decks.is_about_cards(entry):
        return note(text)
    table = await look(visit)
    if side := decks.side_of(entry):
        return Reply.at(table, panels.deck(table, visit.user, side))
    return Reply.at(table, Screen(text, footer=decks.buttons()))


COMMANDS: Commands = (hand, unit, sight, arm, plan)
