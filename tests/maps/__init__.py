"""The maps that tests name hexes on, so that redrawing a shipped map breaks no test.

The six scenarios are played on these unless a test is marked `shipped_maps`. Some also fix the
squads' presets. The rules are the shipped ones either way, and a process that a test starts has the
shipped maps.
"""

from functools import cache
from pathlib import Path

from calthbot.core.data import read_toml
from calthbot.games.calth.content import library, shelf

_shipped_tables = library.scenario_tables.__wrapped__


@cache
def _tables(shipped):
    if shipped:
        return _shipped_tables()
    folder = Path(__file__).parent
    return {n: one | read_toml(folder / f"{n}.toml") for n, one in _tables(True).items()}


def use(*, shipped):
    tables = _tables(shipped)
    if library.scenario_tables() is not tables:
        library.scenario_tables = lambda: tables
        library.scenarios.cache_clear()
        shelf.built_in.cache_clear()
