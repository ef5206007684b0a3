"""/pack."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from calthbot.chat.commands.places import at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.postman import NETWORK
from calthbot.chat.replies import Reply, Visit, answered, note, respond
from calthbot.core.files import MOST_BYTES, TOO_BIG, ContentError, game_named_in, top_level
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, Typed, narrowed, one_of
from calthbot.core.words import clip, inert
from calthbot.present.home import HOME, NEW_GAME
from calthbot.store.pack_rows import StoredPack
from calthbot.table.ruleset import Report
from ..content.shelf import Pack
from ..present.screens import packs
from . import box
from .reaching import shelf_of, shelves

pack = at_home(
    app_commands.Group(name="pack", description="Your own maps, profiles, cards and scenarios")
)

_FILE = "A pack: one TOML file. /pack export gives one to start from"


async def _receive(
    interaction: discord.Interaction, file: discord.Attachment, install: bool
) -> None:
    async def work(visit: Visit) -> Reply:
        if install:
            box.require_pack_owner(visit)
        name = clip(inert(file.filename), 60)
        try:
            if file.size > MOST_BYTES:
                raise ContentError(TOO_BIG)
            read = await asyncio.to_thread(_read, await _download(file), file.filename)
            report, updates = await _add(visit, read, install)
        except ContentError as error:
            return Reply(packs.problems_screen(name, error.problems))
        done = "is updated" if updates else "is added"
        headline = (
            f"✅ **{read.name}** {done}. New games use it, and those under way do not."
            if install
            else f"👁️ **{read.name}** is valid. Nothing was installed: `/pack add` does that."
        )
        screen = packs.report_screen(headline, report.changes, report.maps)
        return Reply(replace(screen, footer=[NEW_GAME, HOME]) if install else screen)

    await respond(interaction, work)


def _read(raw: bytes, file_name: str) -> Pack:
    """Another game's file goes by its own `name` if it has one, since a download may be renamed."""
    read = Pack.read(raw, file_name)
    name = game_named_in(read.text) and inert(top_level(read.text, "name"))[:40]
    return replace(read, name=name or read.name)


async def _add(visit: Visit, read: Pack, install: bool) -> tuple[Report, bool]:
    """A file that names another game goes to the host, which keeps it for that game."""
    owner, of_server = visit.owner, bool(visit.guild)
    if kind := await asyncio.to_thread(game_named_in, read.text):
        theirs = StoredPack(kind, f"{kind}:{read.key}", read.name, read.text)
        return await visit.desk.packs.add(owner, of_server, theirs, install, visit.user)
    return await shelves(visit).add(owner, of_server, read, install, visit.user)


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except NETWORK:
        raise Refused("Discord would not hand over that file. Attach it again.") from None


@pack.command(description="Install a pack here. The same name again updates it")
@describe(file=_FILE)
async def add(interaction: discord.Interaction, file: discord.Attachment) -> None:
    await _receive(interaction, file, install=True)


@pack.command(description="Check a pack and draw its maps, without installing it")
@describe(file=_FILE)
async def preview(interaction: discord.Interaction, file: discord.Attachment) -> None:
    await _receive(interaction, file, install=False)


@pack.command(name="list", description="The packs that apply here")
@answered
async def list_packs(visit: Visit) -> Reply:
    stack, others = await shelves(visit).stack(visit.owner), visit.desk.packs
    hosts = [*shelves(visit).hosts, *(Pack(one.name, one.text) for one in others.hosts)]
    lines = [packs.list_text(hosts, await _own(visit), stack.idle, stack.shelf)]
    for game in visit.desk.hosted:
        if game.ruleset and await others.texts(visit.owner, game.ruleset.key):
            names = (label.replace(" · ", " ", 1) for label in await game.scenarios(visit))
            lines.append(f"-# {game.title}: {', '.join(names)}")
    return note("\n".join(lines))


async def _own(visit: Visit) -> list[Pack]:
    """Those that were added here: Calth's, and then the other games'."""
    others = await visit.desk.packs.own(visit.owner)
    own = (await shelves(visit).stack(visit.owner)).own
    return [*own, *(Pack(one.name, one.text) for one in others)]


async def _installed(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return narrowed({p.name: p.name for p in await _own(visit)}, text)


@pack.command(description="Remove a pack. Games under way keep what they began with")
@describe(name="Which pack")
@autocomplete(name=suggesting(_installed))
@answered
async def remove(visit: Visit, name: str) -> Reply:
    box.require_pack_owner(visit)
    own = {one.name: one for one in await _own(visit)}
    chosen = own.get(name) or one_of(name, own, "a pack that was added here")
    others = {Pack(one.name, one.text): one for one in await visit.desk.packs.own(visit.owner)}
    if chosen in others:
        await visit.desk.packs.remove(visit.owner, others[chosen])
    else:
        await shelves(visit).remove(visit.owner, chosen)
    copy = packs.export(await shelf_of(visit), [chosen], f"pack {chosen.name}")
    return Reply(
        Screen(f"✅ **{chosen.name}** is removed. Here it is, should you want it back.", file=copy)
    )


@pack.command(description="What is still a house value, and not from the box")
@answered
async def status(visit: Visit) -> Reply:
    return await box.home(visit)


@pack.command(description="Enter your box's profiles, cards and maps by form, with no file")
@answered
async def edit(visit: Visit) -> Reply:
    box.require_pack_owner(visit)
    return await box.home(visit)


async def _all_packs(visit: Visit) -> list[Pack]:
    return [*await _own(visit), *shelves(visit).hosts]


async def _exports(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return narrowed(packs.exports(await shelf_of(visit), await _all_packs(visit)), text)


@pack.command(description="Profiles, a deck, a scenario or a pack, as a file to edit")
@describe(what="What to export")
@autocomplete(what=suggesting(_exports))
@answered
async def export(visit: Visit, what: str) -> Reply:
    shelf, installed = await shelf_of(visit), await _all_packs(visit)
    known = packs.exports(shelf, installed)
    known |= {word: word for word in known.values()}
    chosen = known.get(what) or one_of(what, known, "something that can be exported")
    file = await asyncio.to_thread(packs.export, shelf, installed, chosen)
    if chosen == packs.SHEET:
        text = "Lay a board out on this, and copy it row by row. Columns B, D, F… sit lower."
        return Reply(Screen(text, file, "A blank map, with each hex named."))
    return Reply(
        Screen(
            "`/pack preview` checks your changes, and `/pack add` installs them."
            if file.name.endswith(".toml")
            else "Give this to your editor.",
            file=file,
        )
    )
