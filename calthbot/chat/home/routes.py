"""Where each control of /play leads."""

from dataclasses import replace
from functools import partial

import discord

from calthbot.chat import slips
from calthbot.chat.club import routes as club
from calthbot.chat.forms import Asking
from calthbot.chat.home import dice, front, new_game, reminders, server
from calthbot.chat.replies import Reply, Response, Visit, respond, respond_with
from calthbot.core.refusals import LeftOut, Refused
from calthbot.core.screen import Screen
from calthbot.present.home import HOME


async def press(interaction: discord.Interaction, words: list[str]) -> None:
    games = {game.name: game for game in Visit.of(interaction).desk.games}
    match words:
        case ["dice", "roll", text]:

            async def roll(visit: Visit) -> Response:
                return slips.new_roll(visit, text, private=False)

            await respond_with(interaction, roll)
        case ["game", name, *own] if name in games:
            await games[name].follow_home(interaction, own)
        case _:
            await respond(interaction, partial(_or_home, interaction, words))


async def form(words: list[str], visit: Visit) -> Asking | None:
    match words:
        case ["dice"]:
            return dice.form(visit)
        case ["reminders"]:
            return await reminders.form(visit)
        case ["club", *own]:
            return await club.form(own, visit)
    return None


async def _or_home(interaction: discord.Interaction, words: list[str], visit: Visit) -> Reply:
    """A refusal takes the place of the screen that was pressed, so it needs a way back."""
    try:
        return await _follow(interaction, words, visit)
    except Refused as refusal:
        return Reply(Screen(f"🚫 {refusal}", footer=[HOME]))


async def _follow(interaction: discord.Interaction, words: list[str], visit: Visit) -> Reply:
    match words:
        case ["new", *chosen]:
            return await new_game.follow(interaction, chosen, visit)
        case ["page", number, "home", "new"]:
            reply = await new_game.follow(interaction, [], visit)
            return replace(reply, screen=replace(reply.screen, page=int(number)))
        case ["game", *_]:
            raise LeftOut
        case ["club", *own]:
            return await club.follow(own, visit)
        case ["dice"]:
            return dice.show(visit)
        case ["rules"]:
            return await front.rules(visit)
        case ["rules", name, *topic]:
            return await front.rule(visit, name, " ".join(topic))
        case ["referees"]:
            return await front.referees(visit)
        case ["settings"]:
            return front.settings(visit)
        case ["reminders"]:
            return await reminders.change(visit)
        case ["reminders", "nudge", hours]:
            return await reminders.change(visit, nudge=int(hours))
        case ["server", *change]:
            return await server.follow(change, visit)
    return await front.show(visit)
