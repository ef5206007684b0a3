"""Installed outside the checkout, it still finds its data: `make test-install`."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from benchmarks.browser import practice_table

pytestmark = pytest.mark.installed
CHECKOUT = Path(__file__).parents[2]
PAGE = CHECKOUT / "calthbot/cli/practice/page"
UV = os.environ.get("UV", "uv")


def install(folder, requirement):
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, folder], check=True)
    subprocess.run([UV, "pip", "install", "-q", "--python", folder, requirement], check=True)
    return str(folder / "bin" / "calthbot")


def wheel(folder):
    subprocess.run([UV, "build", "-q", "-o", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl")).as_uri()


async def visit(address):
    """Every file of the page is served, and a board is drawn and posted."""
    async with aiohttp.ClientSession(address, raise_for_status=True) as web:
        for name in ["", "heading.ttf", *(file.name for file in PAGE.iterdir())]:
            assert await (await web.get(name)).read()
        await web.post("run", json={"seat": "", "channel": "", "line": "/tutorial"})
        async with web.ws_connect("watch") as page:
            assert "board.png" in await page.receive_str()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_the_practice_table(tmp_path, source):
    url = wheel(tmp_path / "dist") if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    calthbot = install(tmp_path / "venv", f"calthbot[practice] @ {url}")
    with practice_table(calthbot) as address:
        asyncio.run(visit(address))


def test_production_needs_no_simcord(tmp_path):
    calthbot = install(tmp_path / "venv", f"calthbot @ {wheel(tmp_path / 'dist')}")
    subprocess.run([calthbot, "draw", "1"], check=True)
    assert (tmp_path / "board.png").stat().st_size > 10_000
    subprocess.run([calthbot, "check", "hulk-hive"], check=True)
    assert list((tmp_path / "venv").glob("**/calthbot/data/hulk/reference/glossary.toml"))
    refusal = subprocess.run([calthbot, "practice"], capture_output=True, text=True)
    assert refusal.returncode and "needs the `practice` extra" in refusal.stderr
