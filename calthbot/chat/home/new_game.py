"""A new game in three taps: what, against whom, and which side. Then where, if not here."""

from dataclasses import replace

import discord

from calthbot.chat import starting
from calthbot.chat.game import Game
from calthbot.chat.home import front
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit
from calthbot.core.people import SEATS, level_of, mention
from calthbot.core.refusals import LeftOut, Refused
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import clip
from calthbot.present import home
from calthbot.present.home import ANYONE, HOME, MYSELF, Offer
from calthbot.store import games, listings, servers
from calthbot.store.games import SavedGame, Status
from calthbot.table.ruleset import Invitation

_MOST_PLACES = 3


async def follow(interaction: discord.Interaction, words: list[str], visit: Visit) -> Reply:
    if len(words) < 2:
        if not (offers := await front.offers(visit)):
            raise LeftOut
        return Reply(home.what_screen(offers))
    name, key, *chosen = words
    game = next((game for game in visit.desk.hosted if game.name == name), None)
    if game is None or (ruleset := game.ruleset) is None:
        raise LeftOut
    if not chosen:
        offer = await _offer(visit, game, key)
        return Reply(home.whom_screen(offer, bool(visit.guild), ruleset.levels))
    whom, *chosen = chosen
    named = {ANYONE: None, MYSELF: visit.user, **SEATS}
    rival = named[whom] if whom in named else int(whom)
    teams = {team: ruleset.name_of(team) for team in ruleset.seats.values()}
    if not chosen and rival != visit.user:
        return Reply(home.side_screen(await _offer(visit, game, key), whom, rival, teams))
    team = ruleset.team(chosen[0]) if chosen else next(iter(teams))
    wish = await game.invitation(visit, key, team, rival)
    route = home.new_route(name, key, whom, team)
    match chosen[1:]:
        case ["in" | "thread" as how, channel]:
            return await _start_in(interaction, wish, int(channel), thread=how == "thread")
        case ["instead", number]:
            await starting.require_room(interaction)
            await _give_up(visit, int(number))
            return await start(interaction, wish, route, thread=False)
    return await start(interaction, wish, route)


async def start(
    interaction: discord.Interaction, wish: Invitation, route: str, thread: bool | None = None
) -> Reply:
    """Here if it may be, and otherwise it asks where. `route` is the one that made `wish`."""
    visit = Visit.of(interaction)
    try:
        await starting.require_room(interaction, thread)
    except Refused as refusal:
        return Reply(Screen(str(refusal), choices=await _places(interaction, route), footer=[HOME]))
    try:
        return await starting.invite(interaction, wish, thread)
    except Refused:
        saved = await games.latest(visit.database, visit.channel)
        if saved is None or not saved.is_unfinished:
            raise
    places = await _places(interaction, route)
    what = "a challenge waiting" if saved.status is Status.OPEN else "a game under way"
    text = f"**This channel has {what},** and holds one at a time."
    if _is_solo(visit, saved):
        places += [Button("Resign it, and play here", f"{route} instead {saved.id}", Tone.DANGER)]
    text += " Where shall the new one go?" if places else " Open `/play` in another channel."
    way_in = front.way_in(visit, saved, await listings.of_person(visit.database, visit.user))
    return Reply(Screen(text, choices=places, footer=[*way_in, HOME]), Address(saved.id))


async def _offer(visit: Visit, game: Game, key: str) -> Offer:
    for offer in await game.offers(visit):
        if offer.key == key:
            return offer
    raise Refused("That is no longer on offer here.")


def _is_solo(visit: Visit, saved: SavedGame) -> bool:
    """Nobody else loses anything if it ends."""
    people = {user for user in saved.players.values() if not level_of(user)}
    is_playable = saved.status is Status.LIVE and saved.kind in visit.database.kinds
    return is_playable and people == {visit.user}


async def _give_up(visit: Visit, number: int) -> None:
    saved = await visit.hall.find(visit.channel, number)
    if _is_solo(visit, saved):
        abandon = saved.campaign is not None
        await visit.hall.resign(visit.channel, number, visit.user, abandon)


async def _places(interaction: discord.Interaction, route: str) -> list[Button]:
    """A thread of this channel if there may be one, and otherwise other channels."""
    visit, found = Visit.of(interaction), []
    server = await servers.find(visit.database, visit.guild)
    here = visit.parent or visit.channel
    channels = interaction.guild.text_channels if interaction.guild else []
    for channel in sorted(channels, key=lambda channel: channel.id != here):
        if not starting.is_open_to(channel, interaction.user, server, thread=False):
            continue
        there = await games.latest(visit.database, channel.id)
        thread = channel.id == here or server.threads or bool(there and there.is_unfinished)
        if thread and not starting.is_open_to(channel, interaction.user, server, thread=True):
            continue
        if channel.id == here:
            return [Button("Play in a new thread", f"{route} thread {here}", Tone.GO)]
        label = f"{'Open a thread' if thread else 'Play'} in #{clip(channel.name, 20)}"
        found.append(Button(label, f"{route} {'thread' if thread else 'in'} {channel.id}", Tone.GO))
        if len(found) == _MOST_PLACES:
            break
    return found


async def _start_in(
    interaction: discord.Interaction, wish: Invitation, id: int, thread: bool
) -> Reply:
    visit = Visit.of(interaction)
    channel = interaction.guild and interaction.guild.get_channel(id)
    server = await servers.find(visit.database, visit.guild)
    if not (
        isinstance(channel, discord.TextChannel)
        and starting.is_open_to(channel, interaction.user, server, thread)
    ):
        raise Refused(f"A game can no longer be started in <#{id}>.")
    for user in set(wish.players.values()) - {visit.user, *SEATS.values()}:
        try:
            member = await channel.guild.fetch_member(user)
        except discord.NotFound:
            raise Refused(f"{mention(user)} has left this server.") from None
        if not channel.permissions_for(member).view_channel:
            raise Refused(f"{mention(user)} cannot see <#{id}>. Play in one that you share.")
    async with visit.desk.once(visit.channel, visit.user, f"play {id} {wish.bundle.hash}"):
        wish = replace(wish, channel_id=id)
        return await starting.begin(interaction, wish, channel if thread else None)
