"""The shipped missions hold what their texts ask for."""

from collections import Counter

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.rules import movement, turns
from calthbot.games.hulk.rules.command import field
from calthbot.games.hulk.rules.deck import deck_of, spread
from calthbot.games.hulk.rules.figures import Faction, Trait
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.rules.mission import Aim, Barrier

HIVE, CHAOS = shipped()["hulk-hive"], shipped()["hulk-chaos"]


def test_the_hive_has_its_objectives_on_the_levels_that_its_text_gives():
    mission, deck = HIVE.scenario, deck_of(HIVE.scenario.map)
    found = Counter((one.aim, deck.level[one.square].name) for one in mission.objectives)
    assert found == {
        (Aim.CONSOLE, "Upper level"): HIVE.figures.mission.arrays,
        (Aim.REGULATOR, "Lower level"): HIVE.figures.mission.regulators,
        (Aim.TOTEM, "Lower level"): 1,
    }
    assert [one.aim for one in mission.objectives if one.required] == [Aim.TOTEM]
    assert set(deck.doors.values()) == set(Barrier)


def test_the_hives_zones_divide_its_whole_floor():
    zones = HIVE.scenario.map.zones
    assert len(zones) == HIVE.figures.mission.sections
    assert sorted(s for zone in zones for s in zone.squares) == sorted(
        deck_of(HIVE.scenario.map).floor
    )


def test_six_squads_choose_from_seven_sheets_and_none_can_seal_all_its_entries():
    mission = HIVE.scenario
    assert len(mission.sheets) == 7
    assert [len(squad.sheets) for squad in mission.squads] == [1, 1, 5, 5, 5, 5]
    assert len({squad.sheets[0] for squad in mission.squads}) == 6
    opposed = {id for entry in mission.entries if not entry.sealable for id in entry.against}
    assert opposed == set(mission.marine_seats)


def chaos_forces():
    (squad,) = CHAOS.scenario.squads
    for sheet in squad.sheets:
        game = Game(CHAOS, turns.opening(CHAOS))
        field(game, squad, sheet)
        yield game


def test_the_chaos_forces_have_every_special_model_between_them():
    fielded = {piece.kind for game in chaos_forces() for piece in game.marines()}
    assert fielded == {
        id for id, one in CHAOS.figures.fighters.items() if one.faction is Faction.CHAOS
    }


def test_a_dreadnought_can_walk_into_the_idols_room():
    game = next(game for game in chaos_forces() if game.has(game.marines()[0], Trait.DREADNOUGHT))
    dreadnought = game.marines()[0]
    game.alter(closed=())
    for other in game.marines()[1:]:
        game.remove(other)

    def onward(square):
        beside = game.deck.beside[square]
        return [to for to in beside if not movement.way_fault(game, dreadnought, square, to)]

    shrine = game.deck.room[CHAOS.scenario.objectives[0].square]
    reached = spread([dreadnought.square], onward)
    assert any(set(game.footprint(dreadnought, at)) <= set(shrine.squares) for at in reached)
