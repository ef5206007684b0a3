"""What Calth's buttons on /play do. Its route there is `rule TOPIC`."""

import asyncio
from dataclasses import replace

from calthbot.chat import rulebooks
from calthbot.chat.forms import Asking
from calthbot.chat.replies import Reply, Visit
from calthbot.core.form import Field, Filled, Form
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.present.home import back
from calthbot.table.ruleset import Invitation
from ..content.library import TUTORIAL
from ..present.screens import lookup
from ..present.screens.offers import CAMPAIGN, LOOK_UP
from ..rules.terms import Side
from ..table.challenge import Challenge
from .looking import game_here
from .reaching import shelf_of


async def invitation(visit: Visit, key: str, side: Side, rival: int | None) -> Invitation:
    shelf, number = await shelf_of(visit), None if key == CAMPAIGN else int(key)
    if number not in (None, TUTORIAL, *shelf.scenarios):
        raise Refused(f"Scenario {number} came from a pack that is no longer installed.")
    wish = Challenge(visit.guild, visit.channel, visit.user, rival, side, number, shelf=shelf)
    return wish.invitation()


async def look_up(topic: str, visit: Visit) -> Reply:
    shelf, game = await shelf_of(visit), await game_here(visit)
    text = await asyncio.to_thread(lookup.topic_text, shelf, topic, game=game)
    return Reply(Screen(text, footer=[LOOK_UP, back("rules")]))


def look_up_form(visit: Visit) -> Asking:
    async def submit(filled: Filled) -> Reply:
        reply = await rulebooks.look_up(visit, filled["topic"])
        return replace(reply, screen=replace(reply.screen, footer=[LOOK_UP, back("rules")]))

    hint = "A rule, weapon, model, card or scenario, or a mark on the board"
    topic = Field("topic", "What to look up", hint=hint, most=100)
    return Asking(Form("The rules", [topic], back("rules").route), submit)
