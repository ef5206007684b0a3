"""Undo, draws, pauses, claims and closing: what their commands and controls do."""

from dataclasses import replace

import discord

from calthbot.chat import starting
from calthbot.chat.replies import Reply, Visit, note
from calthbot.core.people import mentions
from calthbot.core.screen import Button, Screen, Tone
from calthbot.present.home import ended
from calthbot.present.public_posts import CLAIMS
from calthbot.store.games import SavedGame, Status
from calthbot.table import consent, endings
from calthbot.table.consent import Kind, Motion
from calthbot.table.ledger import Unreadable
from calthbot.table.session import Session

_DONE = {Kind.ADJUST: "Adjusted", Kind.UNDO: "Taken back", Kind.CLOSE: "That game is closed"}


async def propose(visit: Visit, saved: SavedGame, motion: Motion) -> Reply:
    moderator = visit.moderates(saved.channel_id)
    asked = await consent.propose(visit.hall, saved, visit.user, motion, moderator)
    text = f"✅ {_DONE.get(motion.kind, 'Done')}."
    if asked:
        table = await visit.hall.look(saved.channel_id, saved.id)
        voters = table.voters(table.proposal) if table.proposal else [asked]
        text = f"✅ Proposed. Now {mentions(voters, 'or')} must agree."
    return Reply(Screen(text), elsewhere=saved.channel_id)


async def answer(visit: Visit, game: int | None, number: int | None, agreed: bool) -> Reply:
    await consent.answer(visit.hall, visit.channel, game, visit.user, number, agreed)
    return note("✅ Agreed." if agreed else "✅ Refused.")


async def close(visit: Visit, saved: SavedGame, unasked: bool = False) -> Reply:
    """With `unasked`, a player closes it as a moderator would."""
    hall = visit.hall
    visit = replace(visit, rights=discord.Permissions(manage_guild=True)) if unasked else visit
    moderator = visit.moderates(saved.channel_id)
    try:
        if saved.status is not Status.OPEN:
            return await propose(visit, saved, Motion(Kind.CLOSE))
        await hall.withdraw(saved.channel_id, saved.id, visit.user, moderator)
    except Unreadable:
        await hall.close_unread(saved.channel_id, saved.id, visit.user, moderator)
    return Reply(ended("✅ That game is closed."), elsewhere=saved.channel_id)


def offer_claims(table: Session, user: int) -> Reply:
    endings.late_side(table, user)
    return Reply.at(table, Screen("Your opponent has run out of time.", choices=CLAIMS))


def confirm_claim(table: Session, user: int) -> Reply:
    late = endings.late_side(table, user)
    buttons = [Button("End the game", "claim win", Tone.DANGER), Button("Keep waiting", "board")]
    return Reply.at(
        table,
        Screen(
            f"End the game now? The {table.name_of(table.team_of(late))} lose on time.",
            choices=buttons,
        ),
    )


async def claim(visit: Visit, game: int, win: bool) -> Reply:
    await endings.claim(visit.hall, visit.channel, game, visit.user, win)
    return Reply(ended("✅ You have won on time.")) if win else note("✅ The default was played.")


async def rematch(visit: Visit, game: int | None) -> Reply:
    await starting.require_allowed(visit)
    table = await endings.rematch(visit.hall, visit.channel, game, visit.user)
    if table.is_live:
        return starting.begun(visit, table, note("✅ The rematch has begun."))
    return note("✅ You have asked for a rematch, with the sides swapped.")
