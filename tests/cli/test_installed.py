"""Installed outside the checkout, it still finds its data: `make test-install`."""

import os
import sqlite3
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.practice import practice_table

pytestmark = pytest.mark.installed
CHECKOUT = Path(__file__).parents[2]
UV = os.environ.get("UV", "uv")


def install(folder, requirement):
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, folder], check=True)
    subprocess.run([UV, "pip", "install", "-q", "--python", folder, requirement], check=True)
    return str(folder / "bin" / "calthbot")


def wheel(folder):
    subprocess.run([UV, "build", "-q", "-o", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl")).as_uri()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_the_practice_table(tmp_path, source):
    url = wheel(tmp_path / "dist") if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    calthbot = install(tmp_path / "venv", f"calthbot[practice] @ {url}")
    with practice_table(calthbot) as address, urllib.request.urlopen(address) as response:
        assert b"SimCord" in response.read()
    with sqlite3.connect(tmp_path / "practice.db") as database:
        posted = database.execute("SELECT count(*) FROM latest_posts").fetchone()
    assert posted == (1,), "the challenge was drawn and posted"


def test_production_needs_no_simcord(tmp_path):
    calthbot = install(tmp_path / "venv", f"calthbot @ {wheel(tmp_path / 'dist')}")
    subprocess.run([calthbot, "draw", "1"], check=True)
    assert (tmp_path / "board.png").stat().st_size > 10_000
    refusal = subprocess.run([calthbot, "practice"], capture_output=True, text=True)
    assert refusal.returncode and "needs the `practice` extra" in refusal.stderr
