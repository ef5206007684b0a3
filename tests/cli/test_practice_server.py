"""The practice table's server, without a browser."""

import asyncio
import base64
import time
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.cli.practice.bookmark import Bookmark
from calthbot.cli.practice.server import served
from calthbot.cli.practice.table import opened, warm_up
from render import cache

pytestmark = pytest.mark.shipped_maps

RELEASED = {"seat": "1456074443980800048", "channel": "1456074443980800047"}
"""Player 1 and #practice-table, as the release's practice games know them."""


@asynccontextmanager
async def running():
    bot, bookmark = create_bot(), Bookmark.beside(Settings().database)
    try:
        async with (
            opened(bot, bookmark) as table,
            served(table, bookmark, None) as url,
            aiohttp.ClientSession(url) as web,
        ):
            yield table, URL(url), web
    finally:
        await bot.put_away()


async def ask(web, verb, place=RELEASED, **details):
    async with web.post(verb, json=place | details) as response:
        return await response.json()


def shown(table, seat="", channel=""):
    return table.view(table.place(seat, channel))["messages"]


async def test_only_its_own_page_is_let_in_and_a_private_reply_reaches_only_its_seat():
    async with running() as (table, url, web):
        page = await web.get("")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert (await web.get(url.with_path("/"))).status == 403
        assert (await web.get(url.with_path(f"/{'x' * 32}/table.js"))).status == 403
        assert (await web.get("", headers={"Host": f"table.example:{url.port}"})).status == 403
        for method, path in (("GET", "watch"), ("POST", "run")):
            refused = await web.request(method, path, headers={"Origin": "http://table.example"})
            assert refused.status == 403
        assert (await web.get("server.py")).status == 404
        assert "could not read" in (await ask(web, "run", line=7))["problem"]
        assert "has changed" in (await ask(web, "press", message=1, control="x"))["problem"]

        # Sent together, they take their turns.
        lines = ["/roll 2d6", "/roll 3d6 private:True", "/log page:0"]
        answers = await asyncio.gather(
            ask(web, "suggest", line="/rules pinn"), *(ask(web, "run", line=one) for one in lines)
        )
        assert "pinned" in answers[0]["suggestions"][0]["line"].lower()
        assert "page" in answers[3]["problem"]
        view = table.view(table.place("", ""))
        assert {key: view[key] for key in RELEASED} == RELEASED
        assert (len(view["messages"]), len(shown(table, view["seats"][1]["id"]))) == (2, 1)

        upload = {"file": [["box.toml", base64.b64encode(b"not = [a pack").decode()]]}
        await ask(web, "run", line="/pack preview", files=upload)
        assert "box.toml" in str(shown(table)[-1])
        direct = RELEASED | {"channel": view["channels"][-1]["id"]}
        assert await ask(web, "run", direct, line="/roll 1d6") == {"form": None}
        assert len(shown(table, **direct)) == 1


async def test_a_game_in_a_thread_outlives_a_restart_and_its_clock_runs(monkeypatch):
    async with running() as (table, first_url, web):
        await ask(web, "run", line="/game new opponent:@Player 2 thread:True clock:1 day a turn")
        view = table.view(table.place("", ""))
        (thread,) = (one["id"] for one in view["channels"] if one["thread"])
        rival = {"seat": view["seats"][1]["id"], "channel": thread}
        await ask(web, "run", rival, line="/game join")
    async with running() as (table, url, web):
        assert url == first_url
        (board,) = shown(table, **rival)
        assert "set up" in board["content"]
        tomorrow = time.time() + 25 * 3600
        monkeypatch.setattr("calthbot.cli.practice.simulation.time.time", lambda: tomorrow)
        ticker = asyncio.create_task(table.keep_time())
        async with web.ws_connect("watch", params=rival) as page:
            while "claim" not in (await page.receive_str(timeout=60)).lower():
                pass
        ticker.cancel()


async def test_after_the_warm_up_a_first_game_draws_no_map():
    cache.maps.clear()
    bot = create_bot()
    try:
        async with opened(bot, Bookmark.beside(Settings().database)) as table:
            await warm_up(bot)
            drawn, here = set(cache.maps), table.place("", "")
            rival = table.place(table.view(here)["seats"][1]["id"], "")
            await table.run(here, "/game new opponent:@Player 2")
            for place, line in ((rival, "/game join"), (rival, "/deploy"), (here, "/deploy")):
                await table.run(place, line)
            assert "Round 1" in str(shown(table))
            there = table.place("", table.view(here)["channels"][1]["id"])
            await table.run(there, "/tutorial")
            assert "Lesson 1" in str(table.view(there))
            assert set(cache.maps) == drawn
    finally:
        await bot.put_away()


async def test_the_ways_to_begin_are_suggested_first():
    async with running() as (table, _url, _web):
        for line, first in {"/": ["/play", "/game new"], "/g": ["/game new"]}.items():
            offered = await table.suggest(table.place("", ""), line)
            assert [one.label for one in offered[: len(first)]] == first
