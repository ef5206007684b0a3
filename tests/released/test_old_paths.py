"""Old import paths, in each way that Python lets one use them."""

import json
import pickle
import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from calthbot.games.calth.players import selfplay
from calthbot.games.calth.rules import answers, deck, game, terms
from calthbot.table import hall
from tests.release import FOLDER

ROOT = Path(__file__).parents[2]


def run(code):
    """The names that it binds."""
    exec(code, names := {})
    return names


def in_a_fresh_process(code):
    """The words that it prints."""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return done.stdout.split()


def recorded():
    """The release's names, by module."""
    modules = {}
    for path in json.loads((FOLDER / "02a657d.names").read_text("utf-8")):
        module, name = path.split(":")
        modules.setdefault(module, set()).add(name.partition(".")[0])
    return modules


@pytest.mark.parametrize(
    "code",
    [
        "from calthbot.rules.game import Game as found",
        "import calthbot.rules.game as g; found = g.Game",
        "import calthbot.rules.game; found = calthbot.rules.game.Game",
        "from calthbot.rules import game; found = game.Game",
        "from calthbot.rules.game import *; found = Game",
    ],
)
def test_each_form_of_import_gives_todays_own_class(code):
    assert run(code)["found"] is game.Game


def test_a_star_brings_every_name_that_a_module_had():
    modules = recorded() | {"calthbot.chat.commands.managing": {"game"}}  # Its `__all__`.
    assert len(modules) > 200
    for module, names in modules.items():
        assert not names - set(run(f"from {module} import *")), module


def test_a_module_taken_from_its_old_package_has_its_old_names(monkeypatch):
    import_module("calthbot.rules.deck")
    monkeypatch.delitem(sys.modules, "calthbot.rules.deck")
    monkeypatch.delitem(vars(sys.modules["calthbot.rules"]), "deck")
    assert run("from calthbot.rules import deck")["deck"].Timing is deck.Window


@pytest.mark.parametrize(
    "code",
    [
        "import calthbot.nothing",
        "import calthbot.rules.nothing",
        "import calthbot.rules.game.nothing",
        "from calthbot.rules.game import nothing",
        "from calthbot.table.hall import nothing",
    ],
)
def test_what_never_existed_is_an_import_error(code):
    with pytest.raises(ImportError, match="nothing"):
        run(code)


def test_a_pickle_that_names_old_paths_loads():
    written_by_the_release = (
        b"\x80\x02ccalthbot.rules.answers\nHold\nq\x00)\x81q\x01]q\x02X\x02\x00\x00\x00B2q\x03ab."
    )
    assert pickle.loads(written_by_the_release) == answers.Hold("B2")
    assert pickle.loads(b"ccalthbot.rules.deck\nTiming\n.") is deck.Window


@pytest.mark.parametrize(
    "path",
    [
        "rules.game:Game",
        "present.posts:Post",
        "store.history:Before",
        "chat.desk:Desk",
        "table.progress:Change",
        "table.archive:verify",
    ],
)
def test_what_an_old_path_gives_can_be_sent_to_a_worker(path):
    module, name = path.split(":")
    thing = getattr(import_module(f"calthbot.{module}"), name)
    assert pickle.loads(pickle.dumps(thing)) is thing


def test_a_patch_reaches_todays_module_and_is_undone(monkeypatch):
    capacity = terms.HEX_CAPACITY
    with monkeypatch.context() as patching:
        patching.setattr("calthbot.rules.terms.HEX_CAPACITY", 7)
        assert terms.HEX_CAPACITY == 7
    with patch("calthbot.rules.terms.HEX_CAPACITY", 8):
        with patch("calthbot.rules.terms.HEX_CAPACITY", 9):
            assert terms.HEX_CAPACITY == 9
        assert terms.HEX_CAPACITY == 8
    assert capacity == terms.HEX_CAPACITY


def test_a_patch_may_be_a_module():
    with patch("calthbot.players.selfplay.random", json):
        assert selfplay.random is json
    assert selfplay.random is random


def test_a_name_that_has_left_its_module_can_be_patched_there():
    challenge = hall.Challenge
    with patch("calthbot.table.hall.Challenge", "patched"):
        assert run("from calthbot.table.hall import Challenge")["Challenge"] == "patched"
    assert hall.Challenge is challenge


def test_a_folder_left_with_only_its_pycache_hides_no_old_path(tmp_path):
    for folder in ("rules", "present/panel"):
        (tmp_path / folder / "__pycache__").mkdir(parents=True)
    assert in_a_fresh_process(f"""
import calthbot, calthbot.present
calthbot.__path__.insert(0, {str(tmp_path)!r})
calthbot.present.__path__.insert(0, {str(tmp_path / "present")!r})
from calthbot.rules.terms import Side
from calthbot.present.panel import Seat
print(Side.ULTRAMARINES, Seat.__name__)
""") == ["ultramarines", "Seat"]


def test_the_store_loads_no_game_and_the_bot_nothing_released():
    loaded = in_a_fresh_process("""
import sys
import calthbot.store.people
print(*sys.modules, "then")
import calthbot.cli
from calthbot.app import create_bot
create_bot()
print(*sys.modules)
""")
    by_the_store = loaded[: loaded.index("then")]
    assert "calthbot.store.people" in by_the_store and "calthbot.games.calth" in loaded
    assert not [name for name in by_the_store if name.startswith("calthbot.games")]
    assert not [name for name in loaded if name.startswith("calthbot.released")]
