"""Calth, as the bot is given it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from calthbot.chat.forms import Asking
from calthbot.chat.game import Request
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Response, Visit, respond
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions
from calthbot.present.home import Offer
from calthbot.store.slips import Slip
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Session
from ..present.reading import suggestions
from ..present.screens import offers
from ..present.screens.guide import help_screen
from ..rules.terms import Side
from ..table.ruleset import RULES
from ..table.session import Calth
from . import box, computer, controls, home, looking, orders, packs, preparing, refereeing, starting
from .reaching import WithPacks, shelf_of


class CalthGame(WithPacks):
    name, title, ruleset = offers.NAME, "Betrayal at Calth", RULES
    entries = offers.ENTRIES
    commands = (
        starting.campaign,
        packs.pack,
        *orders.COMMANDS,
        *looking.COMMANDS,
        *refereeing.COMMANDS,
        *computer.COMMANDS,
    )
    subcommands: Sequence[Any] = (starting.adjust, refereeing.bout_odds)

    def guide(self) -> Screen:
        return help_screen()

    async def offers(self, visit: Visit) -> Sequence[Offer]:
        return offers.offers(await shelf_of(visit))

    async def invitation(self, visit: Visit, key: str, team: Side, rival: int | None) -> Invitation:
        return await home.invitation(visit, key, team, rival)

    async def scenarios(self, visit: Visit) -> Suggestions:
        return suggestions.scenarios(await shelf_of(visit))

    async def requested(self, visit: Visit, request: Request) -> Invitation:
        return await starting.requested(visit, replace(request, scenario=request.scenario or "1"))

    async def topics(self, visit: Visit, text: str) -> Suggestions:
        return await looking.topics(visit, text)

    async def look_up(self, visit: Visit, topic: str) -> Reply:
        return await looking.look_up(visit, topic)

    async def hint(self, visit: Visit, table: Session, allow: bool | None) -> Reply:
        return await computer.give_hint(visit, Calth.of(table), allow)

    async def standing_orders(self, visit: Visit) -> Reply:
        return await looking.standing_orders(visit)

    async def follow_home(self, interaction: discord.Interaction, words: list[str]) -> None:
        await respond(interaction, partial(home.look_up, " ".join(words[1:])))

    async def form(self, address: Address, words: list[str], visit: Visit) -> Asking | None:
        if words[:1] == ["pack"]:
            return await box.form(words[1:], visit)
        return home.look_up_form(visit) if words == [offers.NAME, "rules"] else None

    async def follow(self, address: Address, words: list[str], visit: Visit) -> Reply:
        return await controls.follow(address, words, visit)

    async def take_orders(self, visit: Visit, table: Session, text: str) -> Reply:
        return await preparing.take_orders(visit, Calth.of(table), text)

    def suggest_orders(self, table: Session, user: int, text: str) -> Suggestions:
        return preparing.suggest_orders(Calth.of(table), user, text)

    async def follow_slip(
        self, slip: Slip, revision: int, words: list[str], visit: Visit
    ) -> Response:
        return await refereeing.follow_match(visit, slip, revision, words)
