"""A server's set-up: /setup, and the same by buttons."""

from collections.abc import Mapping
from dataclasses import replace

from calthbot.chat.replies import Reply, Visit
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen
from calthbot.core.words import listed
from calthbot.present.home import ROUTE, back
from calthbot.store import servers
from calthbot.store.servers import Server

_HERE = f"{ROUTE} server"
_MOST_CHANNELS = 25


async def follow(words: list[str], visit: Visit) -> Reply:
    here = visit.parent or visit.channel
    match words:
        case ["threads", state]:
            return await change(visit, threads=state == "on")
        case ["allow"]:
            return await change(visit, allow=here)
        case ["disallow"]:
            return await change(visit, disallow=here)
        case ["anywhere"]:
            return await change(visit, anywhere=True)
        case ["switch", name, state]:
            return await change(visit, switches={name: state == "on"})
    return await change(visit)


async def change(
    visit: Visit,
    threads: bool | None = None,
    allow: int | None = None,
    disallow: int | None = None,
    anywhere: bool = False,
    switches: Mapping[str, bool | None] | None = None,
) -> Reply:
    """What is not given stays as it is."""
    visit.require_manager()
    async with visit.database.transaction() as connection:
        server = await servers.find(visit.database, visit.guild)
        if disallow and disallow not in server.channels:
            raise Refused(f"<#{disallow}> is not on the list. Use `allow:` to start one.")
        channels = dict.fromkeys([*(() if anywhere else server.channels), *filter(None, [allow])])
        channels.pop(disallow or 0, None)
        if len(channels) > _MOST_CHANNELS:
            raise Refused(f"The list holds {_MOST_CHANNELS} channels at most.")
        states = dict.fromkeys(server.off, False)
        states |= {name: on for name, on in (switches or {}).items() if on is not None}
        off = tuple(name for name, on in states.items() if not on)
        server = replace(server, channels=tuple(channels), off=off)
        server = server if threads is None else replace(server, threads=threads)
        await servers.put(connection, visit.guild, server)
    titles = dict(game.switch for game in visit.desk.games if game.switch)
    return Reply(_screen(server, titles, visit.parent or visit.channel))


def _screen(server: Server, titles: Mapping[str, str], here: int) -> Screen:
    places = listed(f"<#{id}>" for id in server.channels)
    places = f"in {places}, and their threads" if places else "anywhere"
    companions = ", ".join(f"`/{name}` {'off' if name in server.off else 'on'}" for name in titles)
    lines = [
        "### This server",
        f"- **A new game** {'opens a thread' if server.threads else 'stays in its channel'}.",
        f"- **Games may be started** {places}.",
        *([f"- **Companions:** {companions}."] if titles else []),
        "-# `/setup` has an option for each. Games under way stay where they are.",
    ]
    changes = {"threads off": "Keep games in their channel"} if server.threads else {}
    changes = changes or {"threads on": "Give each game a thread"}
    if not server.channels:
        changes["allow"] = "Games in this channel only"
    elif here not in server.channels:
        changes["allow"] = "Allow games here too"
    elif server.channels[1:]:
        changes["disallow"] = "No games here"
    if server.channels:
        changes["anywhere"] = "Allow games anywhere"
    flips = {name: "on" if name in server.off else "off" for name in titles}
    return Screen(
        "\n".join(lines),
        choices=[Button(label, f"{_HERE} {route}") for route, label in changes.items()],
        extras=[
            Button(f"Turn {to} {titles[n]}", f"{_HERE} switch {n} {to}") for n, to in flips.items()
        ],
        footer=[back("settings")],
    )
