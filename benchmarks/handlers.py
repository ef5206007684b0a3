"""What one interaction costs inside its handler, against drawing its board."""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks import crowd
from benchmarks.crowd import Opening, Place
from benchmarks.standin import StandIn
from benchmarks.timing import milliseconds, verdict
from benchmarks.users import Exchange, Json
from calthbot.chat.replies import Work, respond
from calthbot.core.pictures import png
from calthbot.games.calth.content import library
from calthbot.games.calth.present.screens.panel import screen_for
from calthbot.games.calth.present.screens.scene import board_scene, story_scene
from calthbot.games.calth.rules import orders
from calthbot.games.calth.rules.answers import Hold
from calthbot.games.calth.rules.terms import Action
from calthbot.games.calth.store.snapshots import load, save
from calthbot.games.calth.table.session import Calth
from calthbot.store.games import Status

_REPEATS = 41


async def handling(interaction: Awaitable[object]) -> float:
    """Milliseconds until every task that it starts has ended, the public post's included."""
    before, began = asyncio.all_tasks(), time.perf_counter()
    await interaction
    await asyncio.gather(*(asyncio.all_tasks() - before))
    return 1000 * (time.perf_counter() - began)


async def drawing(discord: StandIn, place: Place) -> float:
    table = Calth.of(await discord.bot.desk.hall.look(place.channel))
    return milliseconds(lambda: png(board_scene(table.view(), table.waiting)))


async def whole_action(discord: StandIn) -> None:
    starts = [one for seed in range(4) for one in crowd.openings(library.scenarios()[4], seed)]
    places = await crowd.seat(discord.bot.desk.hall.database, starts * 2)
    actions, boards, spent = [], [], dict.fromkeys(("handler", "scene", "png"), 0.0)

    def timed(name: str, work: Callable[..., object]) -> Callable[..., object]:
        """In processor time, which leaves out any wait for the handler's own thread."""

        def timing(*given: object, **named: object) -> object:
            began, made = time.thread_time(), work(*given, **named)
            spent[name] = 1000 * (time.thread_time() - began)
            return made

        return timing

    async def handler(interaction: Any, work: Work) -> None:
        began = time.perf_counter()
        await respond(interaction, work)
        spent["handler"] = 1000 * (time.perf_counter() - began)

    with (
        patch("calthbot.chat.controls.respond", handler),
        patch(
            "calthbot.games.calth.present.screens.posts.story_scene", timed("scene", story_scene)
        ),
        patch("calthbot.chat.easel.png", timed("png", png)),
    ):
        for number, place in enumerate(places):

            async def press(id: str, under: Sequence[Json], place: Place = place) -> Exchange:
                user, posts = place.to_act or 0, discord.posts
                done = asyncio.ensure_future(discord.press(user, place.channel, id, under))
                await handling(done)
                if discord.posts > posts:
                    actions.append(spent["handler"])
                    boards.append(spent["scene"] + spent["png"])
                return done.result()

            await crowd.act(place, press, random.Random(number % len(starts)))
    action, board = (statistics.median(times[len(times) // 2 :]) for times in (actions, boards))
    print(f"One action in Scenario 4, with its post: {action:.1f} ms. Its board: {board:.1f} ms")
    print(f"  {action / board:.2f} times: {verdict(action / board <= 2)}")


async def hold(discord: StandIn, place: Place) -> float:
    table = Calth.of(await discord.bot.desk.hall.look(place.channel))
    assert table.waiting
    user, ready = place.players[table.waiting], orders.ready_units(table.view(), table.waiting)
    route = (
        f"do hold {ready[0].hex}"
        if table.play.fault(table.waiting, Hold(ready[0].hex)) is None
        else "do no"
    )
    return await handling(
        discord.press(user, place.channel, f"calth:b:{place.id}:{table.saved.revision}:{route}")
    )


async def growth(small: StandIn, large: StandIn) -> None:
    """Both sides only Hold, so that the board is the same at every move."""
    bundle = library.scenarios()[4]
    first = crowd.openings(bundle, 0, rounds=1)[0]
    play, _ = load(bundle.content, first.snapshot)
    play.record.start.round_limit = None
    start = replace(first, snapshot=save(play))
    await crowd.seat(small.bot.desk.hall.database, [start] * 94, status=Status.OVER)
    await crowd.seat(large.bot.desk.hall.database, [start] * 99_997, status=Status.OVER)
    young = await crowd.seat(small.bot.desk.hall.database, [start] * 3, first=200_000)
    old = await crowd.seat(small.bot.desk.hall.database, [start] * 3, first=300_000)
    crowded = await crowd.seat(large.bot.desk.hall.database, [start] * 3, first=200_000)
    for _ in range(190):
        for place in old:
            await hold(small, place)
    times = [
        (await hold(small, a), await hold(small, b), await hold(large, c))
        for _ in range(20)
        for a, b, c in zip(young, old, crowded, strict=True)
    ]
    early, late, many = map(statistics.median, zip(*times, strict=True))
    print(f"A Hold around move 10, with 100 games stored: {early:.1f} ms")
    print(f"  Around move 200, {late / early:.2f} times: {verdict(late / early <= 1.2)}")
    print(f"  With 100,000 games stored, {many / early:.2f} times: {verdict(many / early <= 1.2)}")


def busiest() -> tuple[Opening, str]:
    """Of many self-played turns, the unit with the most ways to attack, cards included."""

    def ways(start: Opening) -> tuple[int, str]:
        view = load(start.bundle.content, start.snapshot)[0].game.view_for(start.to_act)
        return max(
            (
                sum(
                    len(orders.variants(view, o))
                    for a in (Action.SHOOT, Action.ASSAULT)
                    for o in orders.orders_for(view, unit, a)
                ),
                unit.hex,
            )
            for unit in orders.ready_units(view, start.to_act)
        )

    starts = [
        s
        for b in library.scenarios().values()
        for seed in range(4)
        for s in crowd.openings(b, seed, 6)
    ]
    start = max(starts, key=ways)
    return start, ways(start)[1]


async def menus(discord: StandIn) -> None:
    start, unit = busiest()
    (place,) = await crowd.seat(discord.bot.desk.hall.database, [start], first=400_000)
    user = place.to_act or 0

    async def menu(*route: str) -> None:
        screen_for((Calth.of(await discord.bot.desk.hall.look(place.channel))).seat(user), route)

    works: dict[str, Callable[[], Awaitable[object]]] = {
        "The unit's menu": partial(menu, "unit", unit),
        "Its targets": partial(menu, "act", unit, "shoot"),
        "Autocomplete of a unit": partial(discord.suggest, user, place.channel, "shoot", "unit"),
        "Autocomplete of a target": partial(
            discord.suggest, user, place.channel, "shoot", "target", unit=unit
        ),
        "Autocomplete of /rules": partial(
            discord.suggest, user, place.channel, "rules", "topic", topic="pin"
        ),
    }
    rounds = [
        [await drawing(discord, place), *[await handling(work()) for work in works.values()]]
        for _ in range(_REPEATS)
    ]
    board, *costs = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"The busiest position, in {start.bundle.content.scenario.name}. Its board: {board:.1f} ms"
    )
    for name, cost in zip(works, costs, strict=True):
        print(f"  {name}, loading included: {cost:.1f} ms: {verdict(cost < board)}")


async def measure(folder: Path) -> None:
    bots = [
        crowd.stand_in(folder / f"{n}.db", presses_a_minute=10**6, painters=0) for n in range(3)
    ]
    try:
        for discord in bots:
            await discord.start()
        await whole_action(bots[0])
        await menus(bots[0])
        await growth(bots[1], bots[2])
    finally:
        for discord in bots:
            await discord.stop()


if __name__ == "__main__":
    # Beside the checkout, since a temporary folder may be in memory, where syncing is free.
    with tempfile.TemporaryDirectory(dir=".") as temporary:
        asyncio.run(measure(Path(temporary)))
