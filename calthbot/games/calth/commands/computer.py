"""/tutorial, and Calth's part of /hint."""

import discord
from discord.app_commands import command

from calthbot.chat.commands.places import Commands, at_home
from calthbot.chat.home import new_game
from calthbot.chat.replies import Reply, Visit, note, respond
from calthbot.chat.staying import staying
from calthbot.core.people import SEATS
from calthbot.core.refusals import Refused
from calthbot.table.ruleset import Invitation
from ..content.library import TUTORIAL
from ..players.computer import advise
from ..present.screens.hints import hint_screen
from ..present.screens.offers import LEARN
from ..present.wording.refusals import pending
from ..present.wording.tutorial import LEARNER
from ..rules.procedure import Question
from ..table import secrets
from ..table.challenge import Challenge
from ..table.session import Calth


def _first_blood(visit: Visit) -> Invitation:
    wish = Challenge(visit.guild, visit.channel, visit.user, SEATS["recruit"], LEARNER, TUTORIAL)
    return wish.invitation()


async def begin_tutorial(visit: Visit) -> Reply:
    table = await visit.hall.invite(_first_blood(visit))
    return staying(visit, None, table, note("✅ The tutorial has begun."))


@command(description="Learn the game in a ten-minute skirmish against the computer")
@at_home
async def tutorial(interaction: discord.Interaction) -> None:
    async def work(visit: Visit) -> Reply:
        return await new_game.start(interaction, _first_blood(visit), LEARN.route, thread=False)

    await respond(interaction, work)


async def give_hint(visit: Visit, table: Calth, allow: bool | None) -> Reply:
    if allow is not None:
        table = await secrets.allow_hints(visit.hall, table.saved, visit.user, allow)
        waiting = "They start when your opponent types `/hint allow:True` too."
        state = "Hints are on for both of you." if table.hints_allowed else waiting
        return note(f"✅ {state}" if allow else "✅ You no longer allow your opponent hints.")
    seat = table.seat(visit.user)
    if not table.hints_allowed:
        raise Refused("Against a person, both players must first type `/hint allow:True`.")
    if (question := seat.decision.question) is not Question.ACTIVATE:
        raise Refused(
            f"Hints are for choosing an order, and {pending(question, seat.side_to_name)}. "
            "**Take turn** shows a suggestion, or the odds of each choice."
        )
    if seat.view.viewer is None:
        raise Refused("Hints are only for your own activations.")
    problem = table.problem(visit.user, visit.desk.opponent.nodes)
    idea = await visit.desk.workers.run(advise, problem, asker=visit.user)
    return Reply.at(table, hint_screen(seat, idea))


COMMANDS: Commands = (tutorial,)
