"""A companion as one of the bot's games, with its screens on /play."""

from functools import partial
from typing import Any

import discord

from calthbot.chat.companion import Aide
from calthbot.chat.game import Game, Responder
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit, respond, respond_with
from calthbot.chat.settings import Settings
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.present import trackers
from calthbot.present.home import TRACKER, Section, back, own_route
from calthbot.store import sittings


class Referee(Game):
    """Its routes on /play are nothing, `tracker`, `OPENING` and `OPENING SIDE`."""

    def __init__(self, aide: Aide[Any], settings: Settings) -> None:
        self.aide, self.commands = aide, (aide.group,)
        self.name, self.title = self.switch = aide.companion.name, aide.companion.title
        entry = Button(self.title, own_route(self.name), note=aide.group.description)
        self.entries = {Section.REFEREES: [entry]}

    def in_public(self, address: Address, words: list[str]) -> Responder | None:
        is_own = words[:2] == [trackers.ROUTE, self.name]
        return partial(self.aide.follow, address, words[2:]) if is_own else None

    async def follow_home(self, interaction: discord.Interaction, words: list[str]) -> None:
        openings = self.aide.openings()
        match words:
            case [key] if key == TRACKER:
                await respond_with(interaction, partial(self.aide.follow, None, ["status"]))
            case [key, "0" | "1" as side] if key in openings:
                await self.aide.begin(interaction, int(side), None, openings[key].start)
            case [key] if key in openings:
                await respond(interaction, partial(self._which_side, key))
            case _:
                await respond(interaction, self._front)

    async def _front(self, visit: Visit) -> Reply:
        sitting = await sittings.latest(visit.database, visit.channel, self.name)
        if sitting and sitting.live:
            here = f"{trackers.ROUTE} {self.name}"
            screen = Screen(
                f"## {self.title}\nA game is being kept in this channel.",
                choices=[
                    Button("Show the tracker", f"{here} status", Tone.MAIN),
                    Button("Close it", f"{here} end"),
                ],
                footer=[back("referees")],
            )
            return Reply(screen, Address(sitting.id, sitting.revision))
        openings = self.aide.openings()
        if len(openings) == 1:
            return await self._which_side(next(iter(openings)), visit)
        options = [Button(one.label, own_route(self.name, key)) for key, one in openings.items()]
        text = f"## {self.title}\n{self.aide.group.description}."
        menu = Menu("New game: what will you play?", options)
        return Reply(Screen(text, menus=[menu], footer=[back("referees")]))

    async def _which_side(self, key: str, visit: Visit) -> Reply:
        text = (
            f"## {self.title}\n{self.aide.openings()[key].label}. **Which side is yours?**\n"
            f"-# Your opponent presses **Join** on the tracker. `/{self.name} new` has options."
        )
        sides = [
            Button(side, own_route(self.name, key, number), Tone.GO)
            for number, side in enumerate(self.aide.companion.sides)
        ]
        return Reply(Screen(text, choices=sides, footer=[back("referees")]))
