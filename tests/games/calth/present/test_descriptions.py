"""Typed lists of models: for /attack, and for picking among the models of a game."""

import re
from itertools import product
from types import SimpleNamespace

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.calth.content import library
from calthbot.games.calth.present.reading import commands
from calthbot.games.calth.present.reading.descriptions import describe, house_content, read_unit
from calthbot.games.calth.present.reading.typed import models_from
from calthbot.games.calth.present.screens.odds import declared
from calthbot.games.calth.present.wording.names import models_name
from calthbot.games.calth.rules import setup
from calthbot.games.calth.rules.armoury import GearKind
from calthbot.games.calth.rules.bout import Bout
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.scenario import Method
from tests.battle import UM, models

CONTENT = house_content()
PRESENT = models(CONTENT, UM, "A1", "sergeant, 3 boltgun, flamer, heavy-bolter, 2 terminator")


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("2 boltgun, missile launcher", "2 Veterans, Veteran with missile launcher"),
        ("TERMINATOR,veteran", "Terminator, Veteran"),
        ("2x bolters and 1 plasma", "2 Veterans, Veteran with plasma gun"),
        ("sarge w/ plasma pistol + power fist", "Sergeant with plasma pistol and power fist"),
        ("heavy flamer, vexilla", "Terminator with heavy flamer, Veteran with vexilla"),
        ("termie lightning claws", "Terminator with paired claws"),
        ("combibolter", "Terminator"),
        ("dreadnought with assault canon", "Sor Gharax with assault cannon"),
        ("Aethon, meltgun", "Captain Aethon, Veteran with meltagun"),
        ("sergeant and flamer", "Sergeant, Veteran with flamer"),
        ("veteran and heavy bolter", "Veteran, Veteran with heavy bolter"),
        ("flamer + meltagun", "Veteran with flamer, Veteran with meltagun"),
        ("sergeant and power fist", "Sergeant with power fist"),
        (
            "sergeant (plasma pistol, power fist), vet",
            "Sergeant with plasma pistol and power fist, Veteran",
        ),
        ("two vets & a melta", "2 Veterans, Veteran with meltagun"),
        ("2 veterans 1 flamer", "2 Veterans, Veteran with flamer"),
        ("vet x2, 2xboltgun", "4 Veterans"),
        ("3 veterans with flamers", "3 Veterans each with flamer"),
        ("2 terminators with chainfist", "2 Terminators with chainfist"),
        ("chainfist Terminator", "Terminator with chainfist"),
        ("contemptor dreadnought", "Sor Gharax"),
        ("missile luancher", "Veteran with missile launcher"),
        ("sgt with plasma pistl", "Sergeant with plasma pistol"),
    ],
)
def test_descriptions_are_read_as_people_mean_them(typed, understood):
    assert describe(CONTENT, read_unit(CONTENT, typed)) == understood


def test_every_model_with_any_gear_is_read_back_from_its_description():
    for profile in CONTENT.profiles.values():
        for gear in CONTENT.gear.values():
            unit = read_unit(CONTENT, f"{profile.name} with {gear.name}")
            (again,) = read_unit(CONTENT, describe(CONTENT, unit))
            assert gear.id in again.gear and set(again.gear) == set(unit[0].gear)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2 lasgun", "`lasgun` is not a model or a weapon"),
        ("veteran terminator", "two kinds of model"),
        ("boltgun flamer", "one model 2 guns, and it can carry 1"),
        ("5 chainsword " + "harness " * 35, "one model the grenade harness more than once"),
        ("veteran with vexilla and vexilla", "one model the vexilla more than once"),
        ("veteran (harness, vexilla)", "2 pieces of wargear, and it can carry 1"),
        ("gharax (flamer, meltagun, boltgun)", "3 guns, and it can carry 2"),
        ("gharax with chainsword and power sword", "2 melee weapons, and it can carry 1"),
        ("veteran veteran", "names a model twice"),
        ("sergeant, veterans", "How many `veterans`"),
        ("3 veterans with 2 flamers", "what the 2 counts"),
        ("2-3 veterans", "what the 3 counts"),
        ("2 boltgun, пушка", "`пушка` is not a model"),
        ("hand flamer", "`hand` is not a model"),
        ("combi-flama", "could mean combi-flamer or combi-plasma"),
        ("7 veterans", "from 1 to 6"),
        ("0 veterans", "from 1 to 6"),
        ("3", "needs a model"),
        (", ,", "Describe a unit"),
        ("gharax, veteran", "on his own"),
    ],
)
def test_a_description_that_cannot_be_read_says_why(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_unit(CONTENT, typed)


def test_a_veteran_and_a_heavy_bolter_roll_eight_dice():
    bout = Bout(read_unit(CONTENT, "veteran and heavy bolter"), read_unit(CONTENT, "veteran"))
    assert declared(CONTENT, bout)[1].dice == 8


@pytest.mark.parametrize(
    ("typed", "sizes"),
    [
        ("sergeant flamer", [1, 2]),
        ("sergeant, power fist", [1, 2]),
        ("sergeant with power fist and flamer", [1, 2]),
        ("sergeant with plasma pistol, power fist", [1, 2]),
        ("terminator with heavy flamer, chainfist", [1, 2]),
        ("terminator + chainfist", [1, 2]),
        ("3 veterans with missile launcher", [3, 3]),
        ("2 terminators with a chainfist", [2, 2]),
    ],
)
def test_a_doubt_is_refused_with_two_readings_that_can_both_be_typed(typed, sizes):
    with pytest.raises(Refused, match="Is that") as refusal:
        read_unit(CONTENT, typed)
    one, other = (read_unit(CONTENT, text) for text in re.findall("`(.*?)`", str(refusal.value)))
    assert one != other and [len(one), len(other)] == sizes


@pytest.mark.parametrize("profile", ["veteran", "sergeant", "terminator"])
def test_models_with_several_pieces_of_gear_are_read_back_from_their_description(profile):
    kinds = [[g.name for g in CONTENT.gear.values() if g.kind is kind] for kind in GearKind]
    for gun, blade, wargear in product(kinds[0][::2], kinds[1][::2], ["", *kinds[2]]):
        unit = read_unit(CONTENT, f"2 {profile}s each ({gun}, {blade}, {wargear}), flamer")
        again = read_unit(CONTENT, describe(CONTENT, unit))
        assert [set(model.gear) for model in again] == [set(model.gear) for model in unit]


def test_a_stored_description_is_in_no_doubt():
    for stored, understood in {
        "2 Veterans with flamer, Sergeant": "2 Veterans each with flamer, Sergeant",
        "Veteran with flamer and vexilla": "Veteran (flamer and vexilla)",
    }.items():
        assert describe(CONTENT, read_unit(CONTENT, stored, stored=True)) == understood


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("2 vets", "2 Veterans"),
        ("2 tacs", "2 Veterans"),
        ("two veterans", "2 Veterans"),
        ("all veterans", "3 Veterans"),
        ("vet x2", "2 Veterans"),
        ("2 vetrans", "2 Veterans"),
        ("sarge and a flamer", "Sergeant, flamer"),
        ("both termies", "2 Terminators"),
        ("heavy bolter, bolter", "heavy bolter, Veteran"),
    ],
)
def test_a_games_models_are_picked_by_the_same_words(typed, chosen):
    assert models_name(CONTENT, models_from(typed, CONTENT, PRESENT)) == chosen


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("veterans", "How many `veterans`"),
        ("sergeant vet", "two kinds of model"),
        ("4 vets", "more than there are"),
        ("sergeant, 🔥", "not one of these models"),
    ],
)
def test_a_games_models_are_never_picked_on_a_doubt(typed, cause):
    with pytest.raises(Refused, match=cause):
        models_from(typed, CONTENT, PRESENT)


@pytest.mark.parametrize(("scenario", "method"), [(1, Method.ZONE), (5, Method.ALTERNATE)])
def test_two_vets_are_deployed(scenario, method):
    content = library.scenarios()[scenario].content
    play = Play(content, setup.new_position(content))
    while setup.stage(play.game).method is not method:
        play.answer(play.acting, commands.deploy(play.game.view_for(play.acting), None, None))
    view = play.game.view_for(play.acting)
    whose = ""
    if method is Method.ALTERNATE:
        whose = next(n for n in commands.group_names(view) if n.endswith(" 2 Veterans")).split()[0]
    placed = commands.deploy(view, "B2", f"{whose} 2 vets")
    assert models_name(content, [view.reserve(id) for id, _ in placed.moves]) == "2 Veterans"


def test_sor_gharax_is_the_dread():
    assert describe(CONTENT, read_unit(CONTENT, "the dread")) == "Sor Gharax"


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("two hits, one crit, rest blanks", "hhcbbb"),
        ("2 hits and a crit, 3 misses", "hhcbbb"),
        ("no crits, 1 hit, the rest shields", "hsssss"),
        ("all blank", "bbbbbb"),
        ("H H 2 c 2s", "hhccss"),
    ],
)
def test_real_dice_are_counted_in_words(typed, faces):
    decision = SimpleNamespace(roll=SimpleNamespace(dice=6))
    assert "".join(face.value[0] for face in commands.rolled(decision, typed).faces) == faces
    with pytest.raises(Refused, match="has 6 dice, and that is 7"):
        commands.rolled(decision, f"{typed}, 1 hit")
