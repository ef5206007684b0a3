"""Buttons and menus. Each carries its game, revision and route, so it outlives any restart."""

import re
from functools import partial
from typing import Any, Self

import discord
from discord import ui

from calthbot.chat import desk, slips, starting
from calthbot.chat.desk import Reply
from calthbot.chat.layout import BUTTON_ID, MENU_ID, Address
from calthbot.chat.replies import Visit, note, respond, respond_with
from calthbot.players.computer import SEATS
from calthbot.players.standing import Cue
from calthbot.present import hand
from calthbot.present.guide import help_screen
from calthbot.present.routes import SLIP, read_answer
from calthbot.table import consent
from calthbot.table.hall import Stale
from calthbot.table.table import Table


class RouteButton(ui.DynamicItem[ui.Button[Any]], template=BUTTON_ID):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.Button(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        match = self.template.fullmatch(self.custom_id)
        assert match
        await _press(interaction, _address(match), match["route"])


class RouteMenu(ui.DynamicItem[ui.Select[Any]], template=MENU_ID):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.Select(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        match = self.template.fullmatch(self.custom_id)
        assert match
        await _press(interaction, _address(match), " ".join(self.item.values))


async def _press(interaction: discord.Interaction, address: Address, route: str) -> None:
    if route.startswith(SLIP):
        words = [word for word in route.split() if word != SLIP]
        await respond_with(interaction, partial(slips.follow, address, words))
    else:
        await respond(interaction, partial(follow, address, route))


async def follow(address: Address, route: str, visit: Visit) -> Reply:
    """Do what a control stands for. `present.routes` lists the routes."""
    hall, user, words = visit.desk.hall, visit.user, route.split()
    match words:
        case ["help"]:
            return Reply(help_screen())
        case ["join"]:
            return await starting.join(visit, address.game)
        case ["computer", level] if level in SEATS:
            return await starting.join(visit, address.game, level)
        case ["tutorial"]:
            return await starting.tutorial(visit)
        case ["decline"]:
            await hall.withdraw(visit.channel, address.game, user)
            return note("✅ The challenge is off.")
        case ["agree" | "refuse" as reply, number] if number.isdecimal():
            await consent.answer(
                hall, visit.channel, address.game, user, int(number), reply == "agree"
            )
            return note("✅ Agreed." if reply == "agree" else "✅ Refused.")
        case ["resign" | "abandon" as how]:
            await hall.resign(visit.channel, address.game, user, abandon=how == "abandon")
            return note("✅ You have resigned.")
    table = await hall.look(visit.channel, address.game)
    match words:
        case ["turn"]:
            return desk.panel(table, user)
        case ["board"]:
            return desk.board(table, user)
        case ["hand"]:
            return desk.secrets(table, user)
        case ["recap"]:
            return await visit.desk.recap(table, user)
        case ["arm", card, cue] if cue in (hand.OFF, *Cue):
            armed = None if cue == hand.OFF else Cue(cue)
            return desk.secrets(await hall.arm(table.saved, user, card, armed), user)
        case ["ward", plan]:
            return desk.secrets(await hall.plan_ward(table.saved, user, plan != hand.OFF), user)
    try:
        return await _in_turn(table, address, words, visit)
    except Stale as stale:
        return desk.current(await hall.look(visit.channel, address.game), user, f"🚫 {stale}")


async def _in_turn(table: Table, address: Address, words: list[str], visit: Visit) -> Reply:
    table.own_sides(visit.user)
    if address.revision != table.saved.revision:
        raise Stale
    try:
        if words[:1] != ["do"]:
            return desk.panel(table, visit.user, words)
        answer = read_answer(table.seat(visit.user).view, words[1:])
    except (ValueError, LookupError):
        raise Stale from None
    return await visit.desk.move(table, visit.user, answer)


def _address(match: re.Match[str]) -> Address:
    return Address(int(match["game"]), int(match["revision"]))
