import json
from pathlib import Path

import pytest

from calthbot.cli import main
from calthbot.games.calth.content import library
from calthbot.games.calth.rules.sight import Sight, glimpse, sight

VECTORS = json.loads((Path(__file__).parents[3] / "vectors" / "sight.json").read_text())


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["from"])
def test_the_sight_command_gives_every_expected_answer(vector, tmp_path, capsys):
    (tmp_path / "map.toml").write_text(vector["map"])
    main(
        [
            "sight",
            str(tmp_path / "map.toml"),
            vector["from"],
            "--json",
            "--occupied",
            *vector["occupied"],
        ]
    )
    assert json.loads(capsys.readouterr().out) == vector["expected"]


def test_a_hex_on_a_clear_line_between_two_walls_can_be_shot_at():
    board, closed = library.scenarios()[1].content.board, frozenset()
    assert sight(board, closed, (), "B1", "C6") is Sight.CLEAR
    assert sight(board, closed, {"C5"}, "B1", "C6") is Sight.OBSCURED
    assert sight(board, closed, {"C5"}, "B1", "C5") is Sight.OBSCURED
    x, y = glimpse(board, closed, "B1", "C5")
    across, down = 6 + 4 * x, 14 + 2 * y
    assert across / down == pytest.approx(6 / 18), "its arrow lies on the line to C6"
