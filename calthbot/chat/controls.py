"""Buttons and menus. Each carries its game, revision and route, so it outlives any restart."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, Self

import discord
from discord import ui

from calthbot.chat import agreeing, desk, privacy, remembering, slips, starting
from calthbot.chat.aides import AIDES
from calthbot.chat.desk import Reply
from calthbot.chat.layout import BUTTON_ID, MENU_ID, Address
from calthbot.chat.replies import Visit, note, respond, respond_with
from calthbot.core.people import SEATS
from calthbot.games.calth.commands import preparing
from calthbot.games.calth.players.standing import Cue
from calthbot.games.calth.present.reading.effects import read_token
from calthbot.games.calth.present.reading.routes import SLIP, read_answer
from calthbot.games.calth.present.screens import hand
from calthbot.games.calth.present.screens.guide import help_screen
from calthbot.games.calth.table import secrets
from calthbot.games.calth.table.retracting import take_back_roll
from calthbot.present.trackers import ROUTE
from calthbot.table.consent import Kind, Motion
from calthbot.table.hall import Stale
from calthbot.table.table import Table

_CARD = re.compile(r"[^+]+(\+-?\d,-?\d,[a-z]*)?", re.ASCII)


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
    elif aide := next((a for a in AIDES if route.split()[:2] == [ROUTE, a.companion.name]), None):
        await respond_with(interaction, partial(aide.follow, address, route.split()[2:]))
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
        case ["privacy"]:
            return await privacy.show(visit)
        case ["forget"]:
            return privacy.confirm()
        case ["forget", "me"]:
            return await privacy.forget(visit)
        case ["tutorial"] if visit.desk.postman.practice:
            return await starting.tutorial(visit)
        case ["decline"]:
            await hall.withdraw(visit.channel, address.game, user)
            return note("✅ The challenge is off.")
        case ["agree" | "refuse" as reply, number] if number.isdecimal():
            return await agreeing.answer(visit, address.game, int(number), reply == "agree")
        case ["plan", *rest]:
            return await preparing.follow_plan(visit, address, rest)
        case ["page", _, "plan", *_]:
            return await preparing.follow_plan(visit, address, words)
        case ["orders", _, *_]:
            return await preparing.follow_orders(visit, address.game, words[1:])
        case ["claim", "win" | "order" as what]:
            return await agreeing.claim(visit, address.game, win=what == "win")
        case ["close"]:
            return await agreeing.close(visit, await hall.locate(visit.guild, address.game))
        case ["log", *digits] if "".join(["0", *digits]).isdecimal():
            table = await hall.look_up(visit.guild, visit.channel, user, address.game)
            return await remembering.log(visit, table, int("".join(["0", *digits])) or None)
        case ["rematch"]:
            return await agreeing.rematch(visit, address.game)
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
        case ["recap"] | ["recap", "again"]:
            return await visit.desk.recap(table, user, again=bool(words[1:]))
        case ["replay"]:
            return await remembering.replay(visit, table)
        case ["claim"]:
            return agreeing.confirm_claim(table, user)
        case ["arm", card, cue] if cue in (hand.OFF, *Cue) and _CARD.fullmatch(card):
            armed = None if cue == hand.OFF else Cue(cue)
            id, effects = read_token(card)
            return desk.secrets(
                await secrets.arm(hall, table.saved, user, id, armed, effects), user
            )
        case ["arming", card] if _CARD.fullmatch(card):
            return desk.arming(table, user, card)
        case ["page", page, "hand"] if page.isdecimal():
            return Reply.at(table, replace(desk.secrets(table, user).screen, page=int(page)))
        case ["ward", plan]:
            return desk.secrets(
                await secrets.plan_ward(hall, table.saved, user, plan != hand.OFF), user
            )
    try:
        return await _in_turn(table, address, words, visit)
    except Stale as stale:
        return desk.current(await hall.look(visit.channel, address.game), user, f"🚫 {stale}")


async def _in_turn(table: Table, address: Address, words: list[str], visit: Visit) -> Reply:
    table.own_sides(visit.user)
    if address.revision != table.saved.revision:
        raise Stale
    if words == ["undo"]:
        return await agreeing.propose(visit, table.saved, Motion(Kind.UNDO))
    if words == ["unroll"]:
        return desk.panel(
            await take_back_roll(visit.desk.hall, table.saved, visit.user), visit.user
        )
    try:
        if words[:1] != ["do"]:
            return desk.panel(table, visit.user, words)
        answer = read_answer(table.seat(visit.user).view, words[1:])
    except (ValueError, LookupError):
        raise Stale from None
    return await visit.desk.move(table, visit.user, answer)


def _address(match: re.Match[str]) -> Address:
    return Address(int(match["game"]), int(match["revision"]))
