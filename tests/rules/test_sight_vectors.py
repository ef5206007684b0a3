import json
from pathlib import Path

import pytest

from calthbot.cli import main

VECTORS = json.loads((Path(__file__).parents[1] / "vectors" / "sight.json").read_text())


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
