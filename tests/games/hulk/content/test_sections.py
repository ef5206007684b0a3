"""The sections that a map is divided into."""

import pytest

from calthbot.games.hulk.content.missions import read, shipped
from calthbot.games.hulk.rules.deck import deck_of

JUNCTION = """
# # . # # #
. . . . # #
# # . # # #
"""


def sections(grid, **more):
    mission = read({"game": "hulk", "map": {"grid": grid, **more}}).scenario
    return {frozenset(section) for section in mission.map.sections}


def test_a_square_that_is_left_over_joins_the_section_beside_it():
    assert sections(JUNCTION) == {frozenset({"C1", "A2", "B2", "C2", "D2", "C3"})}


def test_a_section_of_one_square_is_kept_if_the_file_gives_it():
    assert frozenset({"A2"}) in sections(JUNCTION, sections=["A2"])


@pytest.mark.parametrize("id", shipped())
def test_every_square_of_a_mission_is_in_one_section_with_another(id):
    map = shipped()[id].scenario.map
    assert sorted(sum(map.sections, ())) == sorted(deck_of(map).squares)
    assert all(len(section) > 1 for section in map.sections)
