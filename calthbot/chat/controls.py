"""Buttons and menus. Each carries its game, revision and route, so it outlives any restart."""

import re
from functools import partial
from typing import Any, Self

import discord
from discord import ui

from calthbot.chat import (
    agreeing,
    finishing,
    forms,
    playing,
    privacy,
    remembering,
    sitting_down,
    slips,
    starting,
)
from calthbot.chat.home import front, routes as home
from calthbot.chat.layout import BUTTON_ID, MENU_ID, PEOPLE_ID, Address
from calthbot.chat.replies import Reply, Visit, apologise, respond, respond_with
from calthbot.core.form import FORM
from calthbot.core.people import SEATS
from calthbot.core.refusals import LeftOut, Refused
from calthbot.core.screen import Screen
from calthbot.present import roster, trackers
from calthbot.present.home import ROUTE as HOME, ended
from calthbot.present.rolls import SLIP
from calthbot.store import erasure


class RouteButton(ui.DynamicItem[ui.Button[Any]], template=BUTTON_ID):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.Button(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        await _press(interaction, self.custom_id)


class RouteMenu(ui.DynamicItem[ui.Select[Any]], template=MENU_ID):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.Select(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        await _press(interaction, self.custom_id, " ".join(self.item.values))


class PeopleMenu(ui.DynamicItem[ui.UserSelect[Any]], template=PEOPLE_ID):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.UserSelect(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        (person,) = self.item.values
        try:
            starting.require_playable(person)
        except Refused as refusal:
            await apologise(interaction, refusal)
        else:
            await _press(interaction, f"{self.custom_id} {person.id}")


async def _press(interaction: discord.Interaction, id: str, chosen: str | None = None) -> None:
    _, _, game, revision, own = id.split(":", 4)
    address, route = Address(int(game), int(revision)), own if chosen is None else chosen
    words, games = route.split(), Visit.of(interaction).desk.games
    if words[:1] == [FORM]:
        await forms.show(interaction, find_form, address, words[1:])
    elif words[:1] == [HOME]:
        await home.press(interaction, words[1:])
    elif words[:1] == ["page"] and words[2:3] == [HOME]:
        await home.press(interaction, words)
    elif route.startswith(SLIP):
        words = [word for word in words if word != SLIP]
        await respond_with(interaction, partial(slips.follow, address, words))
    elif claim := next(filter(None, (game.in_public(address, words) for game in games)), None):
        await respond_with(interaction, claim)
    else:
        await respond(interaction, partial(follow, address, route))


async def find_form(address: Address, words: list[str], visit: Visit) -> forms.Asking:
    """The form that the route `form WORDS` opens."""
    if words[:1] == [HOME] and (asking := await home.form(words[1:], visit)):
        return asking
    for game in visit.desk.games:
        if asking := await game.form(address, words, visit):
            return asking
    raise Refused("That form is no longer offered here.")


async def follow(address: Address, route: str, visit: Visit) -> Reply:
    """Do what a control stands for. These routes are every game's, and the rest are its own."""
    hall, user, words = visit.hall, visit.user, route.split()
    match words:
        case ["join"]:
            return await starting.join(visit, address.game)
        case ["computer", level] if level in SEATS:
            return await starting.join(visit, address.game, level)
        case [roster.ROUTE, *_]:
            return await sitting_down.follow(visit, address.game, words)
        case ["help", *name]:
            return front.guide(visit, "".join(name))
        case [trackers.ROUTE, *_]:
            raise LeftOut  # A companion that is played has claimed its own controls by now.
        case ["privacy"]:
            return await privacy.show(visit)
        case ["forget"]:
            return privacy.confirm(await erasure.is_in_a_club(visit.database, user))
        case ["forget", "me"]:
            return await privacy.forget(visit)
        case ["decline"]:
            await hall.withdraw(visit.channel, address.game, user)
            return Reply(ended("✅ The challenge is off."))
        case ["agree" | "refuse" as reply, number] if number.isdecimal():
            return await agreeing.answer(visit, address.game, int(number), reply == "agree")
        case ["claim"]:
            return agreeing.confirm_claim(await hall.look(visit.channel, address.game), user)
        case ["claim", "win" | "order" as what]:
            return await agreeing.claim(visit, address.game, win=what == "win")
        case ["close"]:
            return await agreeing.close(visit, await hall.locate(visit.guild, address.game))
        case ["rematch"]:
            return await agreeing.rematch(visit, address.game)
        case ["resign" | "abandon" as how]:
            await hall.resign(visit.channel, address.game, user, abandon=how == "abandon")
            goes_on = (await hall.find(visit.channel)).is_unfinished
            return Reply((Screen if goes_on else ended)("✅ You have resigned."))
        case ["turn"]:
            table = await hall.look(visit.channel, address.game)
            return await table.unhurried(playing.panel, table, user)
        case ["board"]:
            return playing.board(await hall.look(visit.channel, address.game), user)
        case ["recap"] | ["recap", "again"]:
            table = await hall.look(visit.channel, address.game)
            return await remembering.recap(visit, table, again=bool(words[1:]))
        case ["action", number] if number.isdecimal():
            table = await hall.look_up(visit.guild, visit.channel, user, address.game)
            return await remembering.action(visit, table, int(number))
        case ["finish"]:
            return await finishing.offer(visit, address.game)
        case ["finish", "now"]:
            return await finishing.finish(visit, address.game)
        case ["replay"]:
            return await remembering.replay(visit, await hall.look(visit.channel, address.game))
        case ["review", *digits] if (page := "".join(["0", *digits])).isdecimal():
            table = await hall.look_up(visit.guild, visit.channel, user, address.game)
            return await remembering.review(visit, table, int(page))
        case ["log", *digits] if "".join(["0", *digits]).isdecimal():
            table = await hall.look_up(visit.guild, visit.channel, user, address.game)
            return await remembering.log(visit, table, int("".join(["0", *digits])) or None)
    return await (await visit.desk.game_of(address.game)).follow(address, words, visit)
