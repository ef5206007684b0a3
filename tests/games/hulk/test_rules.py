"""Space Hulk's rules, with scripted dice."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from calthbot.core.refusals import Refused
from calthbot.core.scribe import Foul, Scribe
from calthbot.games.hulk.referee.present import look_up
from calthbot.games.hulk.referee.present.companion import HULK, offers
from calthbot.games.hulk.referee.present.reading import (
    hulk,
    markers_from,
    models,
    shot_from,
    weapons_from,
    who_from,
)
from calthbot.games.hulk.referee.rules import (
    ammunition,
    assault,
    blips,
    command,
    dreadnoughts,
    mission,
    obliterators,
    psychic,
    roster,
    shooting,
    turns,
    wounds,
)
from calthbot.games.hulk.referee.rules.game import (
    FOE,
    MARINES,
    Blips,
    Facing,
    Fight,
    Game,
    Shot,
    Who,
)
from calthbot.store import codec
from tests.games.dice import scribe


class Table:
    """Every action must use exactly the dice that it is given."""

    def __init__(self, game):
        self.game, self.said = game, ""

    def do(self, rule, *arguments, dice=""):
        pen = scribe(*map(int, dice.split()))
        self.game, self.said = rule(self.game, hulk(), pen, *arguments), "\n".join(pen.lines)
        assert not pen.luck.left, f"dice were left over after {self.said}"
        assert codec.from_data(Game, codec.to_data(self.game)) == self.game
        return self.said

    def act(self, rule, who, *arguments, dice=""):
        return self.do(rule, who_from(who), *arguments, dice=dice)

    def shoot(self, who, target, dice="", weapon="", **options):
        shot = replace(shot_from(self.game, who, target, weapon), **options)
        return self.do(shooting.shoot, shot, dice=dice)

    def fight(self, who, target, dice="", facing="front", **options):
        fight = Fight(who_from(who), who_from(target), Facing(facing), **options)
        return self.do(assault.assault, fight, dice=dice)

    def volley(self, weapons, who="Dreadnought"):
        return self.act(dreadnoughts.declare, who, weapons_from(weapons, who_from(who)))

    def end_turns(self, number):
        pen = Scribe(Random(1))
        for _ in range(number):
            self.game = turns.end_turn(self.game, hulk(), pen)

    @property
    def hive(self):
        return self.game.hive

    @property
    def slain(self):
        """In the last action."""
        lines = [line for line in self.said.splitlines() if line.startswith("💀")]
        return [line.split("**")[1].removesuffix(" is slain.") for line in lines]


@pytest.fixture
def hive():
    """Blips 1 to 3 hold one Purestrain, and 4 to 6 hold two."""
    return Table(turns.start_mission(hulk(), scribe(1, 1, 1, 1, 1, 1), sections=2))


@pytest.fixture
def core(hive):
    hive.do(mission.enter_communication_room, dice="1 1 1")
    return hive


@pytest.fixture
def chaos():
    """The Chaos turn, with Abaddon and 3 CPs."""
    table = Table(turns.start_chaos_battle(hulk(), scribe(1), abaddon=True))
    table.do(turns.end_turn, dice="1")
    return table


def refused(cause):
    return pytest.raises(Foul, match=cause)


# The mission


def test_the_cult_wins_when_the_tenth_turn_ends(hive):
    hive.end_turns(19)
    assert (hive.game.turn, hive.game.side, hive.game.winner) == (10, FOE, None)
    assert "Psychic Scream" in hive.do(turns.end_turn) and hive.game.winner == FOE
    with refused("mission is over"):
        hive.shoot("Terminator", "Totem")


def test_each_regulator_destroyed_adds_a_turn(hive):
    for number in (1, 2):
        hive.shoot("Assault Cannon Marine", f"Regulator {number}", "5 6 5")
        assert hive.hive.regulators[number - 1] == 3
        assert "no explosion" in hive.shoot("Terminator", f"Regulator {number}", "6 6 4")
        assert mission.last_turn(hive.hive, hulk()) == 10 + number
    with refused("already destroyed"):
        hive.shoot("Terminator", "Regulator 1")
    hive.end_turns(24)
    assert (hive.game.turn, hive.game.winner) == (12, FOE)


def test_an_explosion_hits_the_attacker_and_those_adjacent_at_minus_four(core):
    with refused("straight after a Regulator explodes"):
        core.act(mission.caught_in_blast, "Terminator")
    core.shoot("Assault Cannon Marine", "Regulator 1", "5 5 5")
    assert "no damage" in core.fight("Captain", "Regulator 1", "3")
    core.do(assault.again, dice="4 5 5")
    assert "Save on 6+" in core.said and core.slain == ["Captain"]
    assert "blast-terminator" in offers(core.game)
    assert "holds" in core.act(mission.caught_in_blast, "Terminator", dice="6")
    for who, slain in (("Deathwatch Axe", 1), ("Hybrid", 1), ("Platform Hybrid", 0)):
        core.act(mission.caught_in_blast, who)
        assert len(core.slain) == slain
    core.end_turns(1)
    assert not core.game.blast


def test_ten_damage_to_the_totem_wins(hive):
    for _ in range(3):
        hive.shoot("Assault Cannon Marine", "Totem", "5 5 6")
    assert (hive.hive.totem, hive.game.winner) == (9, None)
    hive.fight("Terminator", "Totem", "4")
    assert hive.game.winner == MARINES and offers(hive.game) == {}


def test_each_array_takes_two_off_the_totem_and_can_finish_it(core):
    core.do(mission.disrupt_array, 1)
    with refused("already disrupted"):
        core.do(mission.disrupt_array, 1)
    core.shoot("Assault Cannon Marine", "Totem", "5 5 6")
    core.shoot("Assault Cannon Marine", "Totem", "5 5 6")
    assert (mission.totem_strength(core.hive, hulk()), core.game.winner) == (8, None)
    core.do(mission.disrupt_array, 2)
    assert core.game.winner == MARINES


def test_special_reinforcements_come_once(hive):
    with refused("not active"):
        hive.shoot("Magus", "Terminator")
    assert "marker" in hive.do(mission.approach_regulator, 2)
    assert "2 Platform Hybrids" in hive.do(mission.enter_regulator_room, 2, dice="1 1 1")
    assert hive.hive.awake and len(hive.hive.blips.hidden) == 9
    assert "2 Platform Hybrids" in hive.do(mission.enter_regulator_room, 1)
    for rule in (mission.approach_regulator, mission.enter_regulator_room):
        with refused("already entered"):
            hive.do(rule, 1)


def test_disrupting_an_array_means_that_its_room_was_entered(hive):
    assert "core room" in hive.do(mission.disrupt_array, 1, dice="1 1 1")


def test_the_cult_wins_when_every_squad_is_wiped_out(hive):
    for squad in hulk().mission.squads:
        assert hive.game.winner is None
        hive.do(mission.wipe_out, squad)
    assert hive.game.winner == FOE


# Blips and psychic forces


def every_blip(table):
    held = table.hive.blips
    return Counter([*held.pool, *held.hidden.values(), *held.used])


def test_the_pool_gains_six_threes_before_turn_six(hive):
    start = {"1": 3, "2": 3, "3": 3, "A": 2, "B": 2, "C": 2, "H": 2, "J": 1}
    assert len(hive.hive.blips.hidden) == 6
    hive.end_turns(9)
    assert every_blip(hive) == start
    hive.end_turns(1)
    assert hive.game.turn == 6 and every_blip(hive) == start | {"3": 9}
    hive.end_turns(4)
    assert every_blip(hive) == start | {"3": 9}


def test_six_blips_are_drawn_less_one_for_each_lost_squad(hive):
    assert "6 blips (7–12)" in hive.do(turns.end_turn, dice="1 1 1 1 1 1")
    hive.do(mission.wipe_out, "Upper 1")
    hive.do(mission.wipe_out, "Lower 3")
    hive.do(turns.end_turn, dice="1 1")
    assert "4 blips (13–16)" in hive.do(turns.end_turn, dice="1 1 1 1")


def test_revealed_blips_refill_an_empty_pool(hive):
    hive.end_turns(4)
    assert "Blip 4 is **2 Purestrains**" in hive.do(blips.reveal, [4])
    with refused("Blip 4 is not on the board"):
        hive.do(blips.reveal, [4])
    assert "5 blips short" in hive.do(turns.end_turn, dice="1")
    assert hive.hive.blips.hidden[4] == "2"


def test_the_numbers_of_new_blips_do_not_show_which_came_from_a_refill(hive):
    game = replace(hive.game, hive=replace(hive.hive, blips=Blips(("1",), {}, ("J",))))
    outcomes = [blips.draw(game, hulk(), scribe(1, 1, die, 1), 2, "") for die in (1, 2)]
    assert [one.hive.blips.hidden for one in outcomes] == [{1: "1", 2: "J"}, {1: "J", 2: "1"}]


def test_a_turn_is_ended_by_its_own_side_or_for_a_seat_that_is_free(hive):
    for side in (MARINES, FOE):
        game, other = replace(hive.game, side=side), (1 - side,)
        with refused(f"Only the {HULK.sides[side]} player can end"):
            turns.end_turn(game, hulk(), Scribe(Random(1), other, HULK.sides))
        assert turns.end_turn(game, hulk(), Scribe(Random(1), other, free=(side,))).side != side


def test_only_the_cult_learns_what_a_blip_holds(hive):
    pens = [scribe(*[1] * 6, seats=(MARINES,)), scribe(*[7] * 6, seats=(MARINES, FOE))]
    games = [turns.end_turn(hive.game, hulk(), pen) for pen in pens]
    assert games[0].hive.blips.hidden != games[1].hive.blips.hidden
    assert pens[0].lines == pens[1].lines and HULK.tracker(games[0]) == HULK.tracker(games[1])
    assert pens[0].whispers == [] and len(pens[1].whispers) == 6
    assert HULK.secrets(games[0], MARINES) == []
    with refused("Only the"):
        blips.reveal(hive.game, hulk(), pens[0], [1])


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ("1", "**Miasma**"),
        ("2", "**Jinx**"),
        ("3 2", "**Switch**. Open or close `2`"),
        ("4 3", "**Teleport**. Move one blip, or `3`"),
        ("5", "**Control**"),
        ("6 1", "**Player's choice**"),
    ],
)
def test_a_six_for_a_section_brings_a_force_until_the_next_cult_turn_ends(hive, dice, told):
    hive.end_turns(1)
    assert told in hive.do(turns.end_turn, dice=f"5 6 {dice}")
    hive.end_turns(1)
    assert [force.section for force in hive.hive.forces] == [2]
    hive.do(turns.end_turn, 3, dice="1 2 5")
    assert hive.hive.forces == () and hive.hive.sections == 3


def test_powers_cost_each_caster_its_own_price(core):
    assert "(4 AP)" in core.act(psychic.cast, "Patriarch", "summons", dice="1")
    assert len(core.hive.blips.hidden) == 10
    assert "(3 AP)" in core.act(psychic.cast, "Magus", "teleport")
    assert "(2 AP)" in core.act(psychic.cast, "Patriarch", "miasma")
    with refused("cannot use Teleport"):
        core.act(psychic.cast, "Patriarch", "teleport")


# Shooting


@pytest.mark.parametrize(
    ("who", "weapon", "ap", "reach", "needs", "save"),
    [
        ("Hybrid", "pistol", 2, 6, 6, 2),
        ("Hybrid", "rifle", 2, None, 6, 2),
        ("Hybrid", "special", 2, 12, 6, 3),
        ("Hybrid", "heavy", 3, None, 6, 4),
        ("Patriarch", "blast", 2, 12, 5, 4),
        ("Magus", "blast", 3, 12, 5, 4),
        ("Patriarch", "hellfire", 3, 8, 4, 3),
        ("Magus", "hellfire", 4, 8, 4, 3),
        ("Patriarch", "arc", 3, 8, 5, 2),
        ("Magus", "arc", 4, 8, 5, 2),
    ],
)
def test_the_cults_shooting_table(core, who, weapon, ap, reach, needs, save):
    assert "a miss" in core.shoot(who, "Terminator", f"{needs - 1}", weapon, distance=reach or 99)
    assert f"({ap} AP)" in core.said
    assert "holds" in core.shoot(who, "Terminator", f"{needs} {save}", weapon)
    core.shoot(who, "Deathwatch Fist", f"{needs} {save}", weapon)
    assert core.slain == ["Deathwatch Fist"]
    if reach:
        with refused(f"reaches {reach} squares"):
            core.shoot(who, "Terminator", "", weapon, distance=reach + 1)


def test_an_area_weapon_rolls_for_everyone_and_lightning_for_three(core):
    core.shoot("Flamer Marine", "2 Purestrains, Hybrid", "2 1 6")
    assert core.slain == ["Purestrain", "Hybrid"] and "5 ammo left" in core.said
    assert core.shoot("Magus", "3 Terminators", "1 1 1", "arc").count("a miss") == 3
    with refused("takes 3 targets"):
        core.shoot("Magus", "4 Terminators", "", "arc")


@pytest.mark.parametrize(
    ("who", "weapon", "shots", "dice"),
    [
        ("Flamer Marine", "flamer", 6, "1"),
        ("Cyclone Marine", "cyclone", 6, "1"),
        ("Frost", "grenade", 6, "1"),
        ("Assault Cannon Marine", "cannon", 10, "1 1 1"),
        ("Combi-flamer Terminator", "flamer", 6, "1"),
    ],
)
def test_ammunition_runs_out(chaos, who, weapon, shots, dice):
    for _ in range(shots):
        chaos.shoot(who, "Purestrain", dice, weapon)
    assert "fire" not in offers(chaos.game)
    with refused("is empty"):
        chaos.shoot(who, "Purestrain", dice, weapon)


def test_a_cannon_reloads_once_and_then_bursts_on_a_triple(hive):
    who = "Assault Cannon Marine 2"
    hive.shoot(who, "Purestrain", "1 1 1")
    assert "(4 AP)" in hive.act(ammunition.reload, who)
    assert "9 ammo left" in hive.shoot(who, "Purestrain", "1 1 2")
    with refused("no reload left"):
        hive.act(ammunition.reload, who)
    hive.shoot(who, "Purestrain", "5 5 5")
    assert hive.slain == ["Purestrain", who]


def test_sustained_fire_follows_a_miss_and_not_a_kill(hive):
    hive.shoot("Terminator", "Purestrain", "5 5")
    hive.do(shooting.again, dice="5 1")
    assert hive.slain == ["Purestrain"]
    assert "a miss" in hive.do(shooting.again, dice="5 1")


def test_a_double_on_overwatch_still_kills_and_jams_that_gun_alone(hive):
    with refused("12 squares on overwatch"):
        hive.shoot("Terminator", "Purestrain", overwatch=True, distance=13)
    assert "jammed" in hive.shoot("Terminator", "Purestrain", "6 6", overwatch=True)
    assert hive.slain == ["Purestrain"]
    with refused("jammed"):
        hive.shoot("Terminator", "Purestrain")
    assert "(1 AP)" in hive.act(ammunition.clear_jam, "Terminator")
    assert "jammed" in hive.do(shooting.again, dice="2 2")
    assert "jammed" not in hive.shoot("Terminator 2", "Purestrain", "1 2", overwatch=True)
    hive.end_turns(1)
    assert hive.game.models == ()


def test_hard_to_kill_takes_two_hits_at_once(hive):
    for who in ("Patriarch", "Magus", "Platform Hybrid"):
        assert "Hard to Kill" in hive.shoot("Terminator", who, "6 5") and not hive.slain
        hive.shoot("Terminator", who, "6 6")
        assert hive.slain == [who]
    with refused("has been slain"):
        hive.shoot("Terminator", "Magus")


def test_tough_makes_an_attacker_re_roll_the_highest_die(hive):
    assert "a miss" in hive.shoot("Terminator", "Aberrant", "6 2 3")
    hive.shoot("Terminator", "Aberrant", "6 6 3")
    assert hive.slain == ["Aberrant"]
    hive.fight("Terminator", "Aberrant", "6 3 3 2")
    assert hive.slain == ["Terminator"]
    assert "Tough" not in hive.fight("Aberrant", "Terminator", "3 3 6")


def test_a_cannons_burst_hits_the_rest_of_its_section_on_four_with_no_save(hive):
    hive.shoot("Assault Cannon Marine", "Purestrain", "1 1 2")
    with refused("straight after"):
        hive.act(wounds.caught_in_burst, "Terminator")
    hive.act(ammunition.reload, "Assault Cannon Marine")
    hive.shoot("Assault Cannon Marine", "Purestrain", "1 1 1")
    assert "unharmed" in hive.act(wounds.caught_in_burst, "Terminator", dice="3")
    hive.act(wounds.caught_in_burst, "Terminator", dice="4")
    assert hive.slain == ["Terminator"] and "burst-purestrain" in offers(hive.game)


@pytest.mark.parametrize(("who", "weapon"), [("Cyclone Marine", "cyclone"), ("Frost", "grenade")])
def test_a_jammed_storm_bolter_leaves_a_second_weapon_free(hive, who, weapon):
    assert "jammed" in hive.shoot(who, "Purestrain", "2 2", overwatch=True)
    assert "5 ammo left" in hive.shoot(who, "Purestrain", "1", weapon)
    with refused("is jammed"):
        hive.shoot(who, "Purestrain")


def test_flames_spare_doors_and_burn_blips_and_whoever_moves_in_them(hive):
    with refused("heavy flamer does not harm a door"):
        hive.shoot("Flamer Marine", "Door")
    said = hive.shoot("Flamer Marine", "Door, Blip 4, Blip 5, Purestrain", "2 1 1")
    assert "door is unharmed" in said and "Purestrains" not in said
    assert sorted(hive.hive.blips.hidden) == [1, 2, 3, 5, 6] and every_blip(hive).total() == 18
    with refused("Blip 4 is not on the board"):
        hive.shoot("Flamer Marine", "Blip 4")
    with refused("needs a target in sight"):
        hive.shoot("Terminator", "Blip 5")
    hive.act(shooting.move_in_flames, "Purestrain", dice="2")
    assert hive.slain == ["Purestrain"]
    said = hive.shoot("Flamer Marine", "nobody")
    assert "4 ammo left" in said and "section burns" in said


def test_in_the_mission_a_door_is_shot_as_a_genestealer_is_and_a_bulkhead_not_at_all(hive):
    assert "a miss" in hive.shoot("Deathwatch Axe", "Door", "5")
    assert "door is destroyed" in hive.do(shooting.again, dice="5")
    assert "fire" not in offers(hive.game)
    for barrier in ("Bulkhead", "blast door"):
        with refused("does not harm a bulkhead"):
            hive.shoot("Assault Cannon Marine", barrier)


def test_sustained_fire_adds_up_to_three_in_a_chaos_battle_alone(hive, chaos):
    for table, scores in ((hive, "5555"), (chaos, "5433")):
        table.shoot("Terminator", "Purestrain", "1 1")
        for score in scores:
            assert f"on {score}+" in table.do(shooting.again, dice="1 1")
    assert "on 3+" in chaos.shoot("Terminator", "Purestrain", "1 1", sustained=True)
    assert "on 5+" in chaos.shoot("Terminator", "Patriarch", "1 1", sustained=True)


# The dead


@pytest.mark.parametrize(
    ("who", "another"),
    [
        ("Flamer Marine", "Flamer Marine 2"),
        ("Sergeant 2", "Sergeant 3"),
        ("Terminator 1", "Terminator 2"),
        ("Deathwatch Axe", "Deathwatch Axe 2"),
    ],
)
def test_a_slain_model_stays_slain(hive, who, another):
    hive.shoot("Hybrid", who, "6 1")
    hive.end_turns(2)
    for attacker, defender in ((who, "Purestrain"), ("Purestrain", who)):
        with refused(f"{who} has been slain. If this is another, number it: `{another}`"):
            hive.fight(attacker, defender)
    assert who not in models(hive.game) and another in models(hive.game)


def test_the_rank_and_file_need_no_numbers(hive):
    for _ in range(2):
        hive.shoot("Hybrid", "Terminator", "6 1")
        hive.shoot("Terminator", "Purestrain 2", "6 1")
    assert hive.game.losses == {"marines": 2, "cult": 2}


def test_the_dead_are_not_offered_frosts_wound(hive):
    hive.shoot("Hybrid", "Deathwatch Axe", "6 1")
    hive.shoot("Hybrid", "Frost", "6 1")
    assert "shield-dw-claw" in offers(hive.game) and "shield-dw-axe" not in offers(hive.game)


def test_only_so_many_models_weapons_are_kept(hive):
    for number in range(1, 61):
        hive.shoot(f"Flamer Marine {number}", "Nobody")
    with refused("60 models"):
        hive.shoot("Flamer Marine 61", "Nobody")
    assert "4 ammo left" in hive.shoot("Flamer Marine 60", "Nobody")


# Lists


@pytest.mark.parametrize(
    "text",
    [
        *("Purestrain x3", "purestrain X 3", "Purestrains ×3", "Purestrain*3", "Purestrain (x3)"),
        *("3 Purestrains", "3x Purestrain", "3purestrains", "x3 stealers", "Purestrain 3x"),
        *("three genestealers", "\uff13 purestrians", "a Purestrain and two Purestrains"),
        *("Purestrain; Purestrain / the Purestrain", "Purestrain · 2 Purestrains"),
        "Purestrain 1, Purestrain 2, Purestrain #3",
    ],
)
def test_three_targets_however_they_are_typed(hive, text):
    hive.shoot("Flamer Marine", text, "2 2 2")
    assert hive.game.losses == {"cult": 3} and "5 ammo left" in hive.said


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Purestrain 3", "could be 3 models or one"),
        ("Terminators 3", "could be 3 models or one"),
        ("Terminator (3)", "could be 3 models or one"),
        ("Purestrains", "does not say how many"),
        ("Purestrains Hybrid", "cannot tell"),
        ("2 Purestrains 1 Hybrid", "cannot tell"),
        ("2-3 Purestrains", "cannot tell"),
        ("Purestrain 1-3", "cannot tell"),
        ("2 Purestrains x3", "cannot tell"),
        ("2 Purestrain 3", "only one Purestrain 3"),
        ("2 Sergeants", "Name each Sergeant"),
        ("2 blips", "by the number on its marker"),
        ("Purestrain x0", "counts none"),
    ],
)
def test_a_doubtful_list_is_not_rolled(hive, text, doubt):
    with pytest.raises((Foul, Refused), match=doubt):
        hive.shoot("Flamer Marine", text)


def test_a_count_is_not_taken_for_a_models_number_or_a_name_for_a_count(hive):
    with pytest.raises(Refused, match="cannot tell"):
        who_from("Terminator x2")
    with refused("takes 1 target a shot, and not 3"):
        hive.shoot("Terminator", "Purestrain x3")
    shot = shot_from(hive.game, "flamermarine2", "two sword captain, Terminator 3", "")
    assert shot.who == Who("flamer-marine", 2)
    assert shot.targets == (Who("two-sword-captain"), Who("terminator", 3))


def test_a_volleys_weapons_are_read_as_strictly():
    who = who_from("Dreadnought")
    assert weapons_from("cannon x2 and flamer", who) == [*["assault-cannon"] * 2, "heavy-flamer"]
    for text in ("heavy flamer cannon", "plasma"):
        with pytest.raises(Refused, match=r"cannot tell|could mean"):
            weapons_from(text, who)


# Close assault


@pytest.mark.parametrize(
    ("who", "dice", "bonus", "parries"),
    [
        ("Terminator", 1, 0, 0),
        ("Flamer Marine", 1, 0, 0),
        ("Assault Cannon Marine", 1, 0, 0),
        ("Cyclone Marine", 1, 0, 0),
        ("Sergeant", 1, 1, 0),
        ("Captain", 1, 2, 1),
        ("Two-sword Captain", 1, 2, 2),
        ("Shield Sergeant", 1, 1, 1),
        ("Shield Marine", 1, 0, 0),
        ("Chaplain", 2, 2, 0),
        ("Inquisitor Frost", 1, 2, 1),
        ("Deathwatch Sergeant", 1, 2, 1),
        ("Deathwatch Terminator", 1, 1, 0),
        ("Deathwatch Assault Cannon", 1, 1, 0),
        ("Deathwatch Cyclone", 1, 1, 0),
        ("Deathwatch Flamer", 1, 1, 0),
        ("Deathwatch Fist", 1, 1, 0),
        ("Deathwatch Claw", 1, 1, 0),
        ("Deathwatch Axe", 1, 1, 0),
        ("Deathwatch Swords", 1, 1, 2),
    ],
)
def test_every_marines_close_assault(hive, who, dice, bonus, parries):
    las, pain = "1 " * ("Frost" in who), "1" * (who == "Chaplain")
    said = hive.fight(who, "Hybrid", f"{las}{'2 ' * dice}6 {'6 ' * parries}{pain}")
    assert f"= **{2 + bonus}** ·" in said and said.count("Parry") == parries
    assert hive.slain == [who]


def test_a_parry_replaces_only_the_highest_die(hive):
    assert "A draw" in hive.fight("Purestrain", "Captain", "6 5 1  3  2")
    hive.do(assault.again, dice="6 2 1  4  3")
    assert hive.slain == ["Purestrain"]


def test_a_re_roll_is_not_risked_on_a_draw_that_it_would_probably_lose(hive):
    assert "A draw" in hive.fight("Hybrid", "Captain", "3 1")
    assert "A draw" in hive.fight("Hybrid", "Terminator", "4 4", guard=True)
    assert "Guard" in hive.fight("Hybrid", "Terminator", "3 3 4", guard=True)


def test_guard_re_rolls_once_after_the_parry(hive):
    hive.fight("Purestrain", "Captain", "6 1 1  1  5  4", guard=True)
    assert hive.said.index("Parry") < hive.said.index("Guard") and hive.slain == ["Purestrain"]
    hive.fight("Purestrain", "Terminator", "6 1 1  1  2", guard=True)
    assert hive.slain == ["Terminator"]


def test_a_defender_who_faces_away_has_no_bonus_and_kills_nobody(hive):
    hive.fight("Purestrain", "Shield Sergeant", "4 1 1  3", "side")
    assert hive.slain == ["Shield Sergeant"]
    assert "may turn" in hive.fight("Purestrain", "Terminator", "1 1 1  6", "rear")
    assert not hive.slain


def test_mighty_blow_and_inspiration_work_to_the_front_only(core):
    assert "Patriarch `4 4 4` = **4**" in core.fight("Terminator", "Patriarch", "5  4 4 4", "rear")
    assert core.slain == ["Patriarch"]
    core.fight("Purestrain", "Terminator", "4 1 1  3", "side", inspired=True)
    assert core.slain == ["Terminator"]


def test_a_parry_that_was_passed_over_does_not_come_after_guard(hive):
    hive.fight("Hybrid", "Deathwatch Sergeant", "3 1  1", guard=True)
    assert "Guard" in hive.said and "Parry" not in hive.said


def test_only_a_natural_six_breaks_a_door(hive):
    assert "door holds" in hive.fight("Captain", "Door", "5")
    assert "door is destroyed" in hive.do(assault.again, dice="6")


@pytest.mark.parametrize(
    ("marine", "dice", "odds"),
    [("terminator", 4, [17.4, 16.7, 66.0]), ("shield-marine", 3, [58.3, 14.8, 26.9])],
)
def test_a_marines_chances_against_a_genestealer(hive, marine, dice, odds):
    game = replace(hive.game, book={"shield-marine": (1, 2)})
    fight, throws = Fight(Who("purestrain"), Who(marine)), list(product(range(1, 7), repeat=dice))
    dead = Counter(tuple(assault.assault(game, hulk(), scribe(*t), fight).losses) for t in throws)
    assert [round(100 * dead[k] / len(throws), 1) for k in (("cult",), (), ("marines",))] == odds


def test_a_storm_shield_takes_a_die_away_but_not_the_last(hive):
    assert "Purestrain `1 2`" in hive.fight("Purestrain", "Shield Marine", "1 2 3")
    assert "Purestrain `1 2`" in hive.fight("Shield Marine", "Purestrain", "3 1 2")
    assert "Hybrid `1`" in hive.fight("Hybrid", "Shield Marine", "1 3")


def test_mighty_blow_adds_the_highest_and_lowest_dice(core):
    assert "Mighty Blow = **7**" in core.fight("Patriarch", "Terminator", "5 4 2  6")
    core.fight("Patriarch", "Terminator", "4 4 1  6")
    assert core.slain == ["Patriarch"]


def test_inspiration_adds_one_to_other_marines_while_the_chaplain_lives(hive):
    hive.fight("Purestrain", "Sergeant", "4 1 1  3", inspired=True)
    assert hive.slain == ["Purestrain"]
    with refused("other than the Chaplain"):
        hive.fight("Purestrain", "Chaplain", inspired=True)
    hive.fight("Purestrain", "Chaplain", "6 1 1  1 1  3")
    with refused("inspires nobody"):
        hive.fight("Purestrain", "Sergeant", inspired=True)


def test_feel_no_pain_ignores_a_wound_on_four(hive):
    assert "ignores" in hive.fight("Purestrain", "Chaplain", "6 1 1  1 1  4")
    assert "ignores" in hive.shoot("Hybrid", "Chaplain", "6 1 4") and not hive.game.fallen


def test_a_digital_weapon_can_end_the_fight_before_it_starts(hive):
    hive.fight("Purestrain", "Frost", "6")
    assert hive.slain == ["Purestrain"]
    assert "Digital" not in hive.fight("Purestrain", "Frost", "1 1 1 1", "rear")


def test_look_out_sir_passes_the_wound_on_only_at_once(hive):
    hive.shoot("Frost", "Hybrid", "1", "grenade launcher")
    hive.shoot("Hybrid", "Frost", "6 1")
    hive.act(wounds.look_out_sir, "Deathwatch Axe")
    assert hive.slain == ["Deathwatch Axe"] and hive.game.losses == {"marines": 1}
    assert "4 ammo left" in hive.shoot("Frost", "Hybrid", "1", "grenade launcher")
    hive.shoot("Hybrid", "Frost", "6 1")
    hive.end_turns(1)
    with refused("straight after"):
        hive.act(wounds.look_out_sir, "Deathwatch Claw")


# Chaos


@pytest.mark.parametrize(
    ("who", "weapon", "dice", "ap", "scores"),
    [
        ("Terminator", "storm bolter", 2, 1, "6 4 6 6 -"),
        ("Dreadnought", "heavy bolters", 4, 1, "6 4 6 6 -"),
        ("Combi-melta Terminator", "bolter", 1, 1, "6 4 6 - -"),
        ("Flamer Marine", "heavy flamer", 1, 2, "2 A 2 - -"),
        ("Assault Cannon Marine", "assault cannon", 3, 1, "5 3 5 5 6"),
        ("Frost", "grenade launcher", 1, 1, "4 2 6 5 -"),
        ("Obliterator", "conversion beamer", 1, 2, "4 5 2 A A"),
        ("Dreadnought", "missile launcher", 1, 2, "2 A 3 A 5"),
        ("Dreadnought", "plasma missile", 1, 2, "4 2 6 6 -"),
        ("Dreadnought", "heavy plasma gun", 1, 1, "4 2 4 4 6"),
        ("Dreadnought", "maximal", 1, 3, "2 A 2 2 4"),
    ],
)
def test_the_chaos_rules_scores_to_kill(chaos, who, weapon, dice, ap, scores):
    targets = ("Purestrain", "Hybrid", "Terminator", "Door", "Bulkhead")
    faces = "6 " * (dice + (who == "Obliterator"))
    for target, score in zip(targets, scores.split(), strict=True):
        table = Table(chaos.game)
        if score == "-":
            with refused("does not harm"):
                table.shoot(who, target, "", weapon)
            continue
        said = table.shoot(who, target, faces, weapon)
        assert ("on any roll" if score == "A" else f"on {score}+") in said and f"({ap} AP" in said
        assert "is slain" in said or "is destroyed" in said


def test_the_chaos_figures_stay_out_of_the_mission(hive, chaos):
    assert "on 6+" in hive.shoot("Terminator", "Hybrid", "1 2")
    assert "A draw" in hive.fight("Hybrid", "Terminator", "3 3")
    assert "A draw" in chaos.fight("Hybrid", "Terminator", "5 3")
    hive.shoot("Frost", "Hybrid", "1", "grenade", distance=9)
    with refused("reaches 8 squares"):
        chaos.shoot("Frost", "Hybrid", "", "grenade", distance=9)


def test_abaddon_adds_two_command_points_while_he_lives(chaos):
    assert chaos.game.warband.cp == 3
    chaos.shoot("Assault Cannon Marine", "Abaddon", "6 1 1")
    assert "**4 CP**" in chaos.do(command.roll, dice="4")
    assert command.spend(chaos.game, scribe(), 3).warband.cp == 1
    with refused("has 4 CP left"):
        command.spend(chaos.game, scribe(), 5)


def test_dreadnoughts_alone_get_no_command_points():
    game = turns.start_chaos_battle(hulk(), scribe(6), abaddon=False)
    assert game.warband.cp == 6
    table = Table(command.leave_dreadnoughts(game, scribe(), True))
    assert "no CPs" in table.do(turns.end_turn) and table.game.warband.cp == 0


def test_abaddons_profile_depends_on_his_facing(chaos):
    said = chaos.fight("Purestrain", "Abaddon", "6 6 1  1 1  2 3")
    assert said.count("Parry") == 2 and chaos.slain == ["Purestrain"]
    said = chaos.fight("Purestrain", "Abaddon", "6 1 1  1  2", "side")
    assert said.count("Parry") == 1 and "beaten off" in said
    chaos.fight("Purestrain", "Abaddon", "6 1 1  1", "rear")
    assert chaos.slain == ["Abaddon"]


def test_abaddon_shoots_after_a_draw_to_his_front_only(chaos):
    assert "free shot" in chaos.fight("Abaddon", "Purestrain", "2 1  6 6 1  2 6  3")
    assert chaos.slain == ["Purestrain"]
    assert "free shot" not in chaos.fight("Purestrain", "Abaddon", "6 1 1  2", "rear")


def test_a_storm_bolter_needs_sustained_fire_to_hit_abaddon(chaos):
    assert "on 7+: `6 6` a miss" in chaos.shoot("Terminator", "Abaddon", "6 6")
    chaos.do(shooting.again, dice="6 1")
    assert chaos.slain == ["Abaddon"]


def test_the_talon_never_jams_and_the_reaper_has_no_overwatch(chaos):
    assert "jam" not in chaos.shoot("Abaddon", "Terminator", "3 3", overwatch=True)
    for who in ("Reaper Terminator", "Obliterator"):
        with refused("cannot fire on overwatch"):
            chaos.shoot(who, "Terminator", "", "reaper", overwatch=True)


def test_the_dreadnought_example(chaos):
    said = chaos.volley("heavy bolters, assault cannon, heavy flamer, missile launcher, maximal")
    assert "(3 AP)" in said
    chaos.shoot("Dreadnought", "Genestealer", "6 1 2 3", "heavy bolters")
    assert chaos.slain == ["Purestrain"]
    assert "a miss" in chaos.do(shooting.again, dice="5 1 2 3")
    assert "sustained fire" in chaos.do(shooting.again, dice="5 1 2 3") and chaos.slain
    with refused("has 0 left"):
        chaos.shoot("Dreadnought", "Genestealer", "", "heavy bolters")

    assert "1 AP left" in chaos.shoot("Dreadnought", "3 Genestealers", "2 3 4", "flamer")
    with refused("takes 2 AP, and has 1 left"):
        chaos.shoot("Dreadnought", "Genestealer", "", "flamer")
    assert "0 AP left" in chaos.shoot("Dreadnought", "2 Genestealers", "6 6", "maximal")
    for burst in ("5 1 1", "1 1 1", "4 1 1"):
        chaos.shoot("Dreadnought", "Genestealer", burst, "cannon", sustained=burst[0] == "4")
    assert "1 AP left" in chaos.shoot("Dreadnought", "Genestealer", "6", "missile")
    assert chaos.game.volley is None and chaos.game.losses == {"cult": 10}
    assert dreadnoughts.ap_left(chaos.game, hulk(), who_from("Dreadnought")) == 1
    assert "fire" not in offers(chaos.game)


def test_a_dreadnoughts_cannon_and_flamer_never_fail(chaos):
    for _ in range(11):
        chaos.shoot("Dreadnought", "Terminator", "1 1 1", "cannon")
        chaos.shoot("Dreadnought", "Terminator", "1", "flamer")
        chaos.end_turns(2)
    assert chaos.game.losses == {} and "ammo" not in chaos.said


def test_a_volley_does_not_go_back_to_a_weapon(chaos):
    assert "(2 AP)" in chaos.volley("2 assault cannon, flamer")
    chaos.shoot("Dreadnought", "Terminator", "1 1 1")
    chaos.shoot("Dreadnought", "Terminator", "1", "flamer")
    with refused("not in this volley"):
        chaos.shoot("Dreadnought", "Terminator", "", "heavy bolters")
    chaos.shoot("Dreadnought", "Terminator", "1 1 1")
    chaos.shoot("Dreadnought", "Terminator", "1 1 1")
    assert chaos.game.volley is None
    with refused("at most 4 mounts"):
        chaos.volley("missile, maximal")


@pytest.mark.parametrize(("who", "ap"), [("Dreadnought", 4), ("Long-legged Dreadnought", 6)])
def test_a_dreadnought_spends_its_aps_and_then_command_points(chaos, who, ap):
    for _ in range(ap // 2):
        assert "(2 AP)" in chaos.shoot(who, "Terminator", "1", "flamer")
    assert "(2 CP)" in chaos.volley("flamer, cannon", who)
    with refused("has 0 AP in this turn, and Chaos has 1 CP"):
        chaos.volley("flamer", who)
    chaos.end_turns(1)
    with refused("one weapon at a time"):
        chaos.volley("cannon, heavy bolters", who)
    assert "(1 CP)" in chaos.shoot(who, "Terminator", "1 1 1", "cannon")
    chaos.end_turns(1)
    assert dreadnoughts.ap_left(chaos.game, hulk(), who_from(who)) == ap


def test_plasma_on_maximal_recharges_until_the_next_chaos_turn(chaos):
    chaos.shoot("Dreadnought", "Terminator", "1", "maximal")
    with refused("until the next Chaos turn"):
        chaos.shoot("Dreadnought", "Terminator", "", "heavy plasma gun")
    chaos.end_turns(1)
    with refused("until the next Chaos turn"):
        chaos.volley("maximal")
    chaos.end_turns(1)
    assert "(3 AP)" in chaos.shoot("Dreadnought", "Terminator", "1", "maximal")


def test_a_jam_in_either_heavy_bolter_silences_a_dreadnought(chaos):
    chaos.end_turns(1)
    with refused("Only a Dreadnought's heavy bolters"):
        chaos.shoot("Dreadnought", "Terminator", "", "cannon", overwatch=True)
    assert "jammed" not in chaos.shoot("Dreadnought", "Terminator", "1 2 2 1", overwatch=True)
    assert "jammed" in chaos.do(shooting.again, dice="1 2 3 3")
    chaos.end_turns(1)
    with refused("jammed"):
        chaos.volley("flamer")
    assert "(1 AP)" in chaos.act(ammunition.clear_jam, "Dreadnought")
    assert "rubble" in chaos.shoot("Assault Cannon Marine", "Dreadnought", "6 1 1", needs=6)


def test_an_obliterator_starts_with_any_weapon_and_pays_two_to_morph(chaos):
    assert "starts the game" in chaos.act(obliterators.morph, "Obliterator", "melta-gun")
    chaos.shoot("Obliterator", "Terminator", "2  1")
    chaos.shoot("Obliterator", "Terminator", "1")
    with refused("has the melta gun"):
        chaos.shoot("Obliterator", "Terminator", "", "flamer")
    assert "(2 AP)" in chaos.act(obliterators.morph, "Obliterator", "heavy-flamer")
    for _ in range(7):
        assert "ammo" not in chaos.shoot("Obliterator", "Terminator", "1")


def test_an_obliterator_that_rolls_a_one_must_morph_before_it_shoots(chaos):
    assert "fires" not in chaos.shoot("Obliterator", "Terminator", "1", "reaper")
    with refused("must morph"):
        chaos.shoot("Obliterator", "Terminator")
    with refused("already has"):
        chaos.act(obliterators.morph, "Obliterator", "reaper")
    assert "cut down" in chaos.fight("Obliterator", "Bulkhead")
    chaos.act(obliterators.morph, "Obliterator", "storm-bolter")
    assert "fires the storm bolter" in chaos.shoot("Obliterator", "Terminator", "1 2")
    with refused("already rolled"):
        chaos.act(obliterators.activate, "Obliterator")
    chaos.end_turns(2)
    assert "holds" in chaos.act(obliterators.activate, "Obliterator", dice="2")


def test_a_combi_melta_fires_once_a_turn_and_its_bolter_goes_on(chaos):
    who = "Combi-melta Terminator"
    with refused("one barrel at a time"):
        chaos.shoot(who, "Terminator")
    chaos.shoot(who, "Terminator", "1", "melta")
    for _ in range(2):
        with refused("until the next Chaos turn"):
            chaos.shoot(who, "Terminator", "", "melta")
        chaos.shoot(who, "Terminator", "1", "bolter")
        chaos.end_turns(1)
    chaos.shoot(who, "Terminator", "2", "melta")
    assert chaos.slain == ["Terminator"]
    with refused("has no reload"):
        chaos.act(ammunition.reload, "Combi-flamer Terminator")


def test_a_chain_axe_and_abaddon_cut_what_others_roll_for(chaos):
    assert "cut down" in chaos.fight("Chain Axe Terminator", "Bulkhead")
    assert "(1 AP)" in chaos.fight("Abaddon", "Door") and "cut down" in chaos.said
    assert "holds" in chaos.fight("Chaos Terminator", "Door", "5")
    assert "destroyed" in chaos.do(assault.again, dice="6")
    with refused("nothing that cuts"):
        chaos.fight("Chaos Terminator", "Bulkhead")


@pytest.mark.parametrize("facing", ["front", "side", "rear"])
def test_a_power_mace_protects_on_every_facing(chaos, facing):
    assert "A draw" in chaos.fight("Terminator", "Power Mace Terminator", "4 3", facing)


def test_the_players_book_replaces_a_stand_in(chaos):
    assert "Stand-in" in chaos.shoot("Reaper Terminator", "Terminator", "1 1")
    chaos.do(roster.amend, "reaper", 3, 3)
    assert "Stand-in" not in chaos.shoot("Reaper Terminator", "Terminator", "1 1 3")
    assert chaos.slain == ["Terminator"]
    chaos.do(roster.amend, "hybrid", 1, -1)
    assert "A draw" in chaos.fight("Hybrid", "Terminator", "4 3")
    chaos.do(roster.amend, "storm-bolter", 1, 5)
    assert "on 5+" in chaos.shoot("Terminator", "Hybrid", "1")
    with refused("printed"):
        chaos.do(roster.amend, "captain", 3, 3)


# Words and figures


@pytest.mark.parametrize(
    ("topic", "facts"),
    [
        ("Terminator", ["4 AP", "Forward† 1", "Back† 2", "Guard 2", "bulkhead 2", "blast door 3"]),
        ("Deathwatch Axe", ["Turn 180° 1", "**Frag grenade:** 2 AP", "save 3+"]),
        ("Frost", ["Turn 90°† 1"]),
        ("Dreadnought", ["Back† 2", "Turn 180°† 2", "Hybrid any", "Bulkhead 6+"]),
        ("Hybrid", ["6 AP", "Sideways 1", "Turn 180° 2", "Clear overload 4"]),
        ("Patriarch", ["Sideways 2", "Summons:** 4 AP"]),
        ("Magus", ["Turn 180° 1", "Summons:** 6 AP", "Blast:** 3 AP"]),
        ("Hellfire", ["4 AP for the Magus", "3 AP for the Patriarch"]),
    ],
)
def test_action_point_costs_can_be_looked_up(topic, facts):
    sheet = look_up.look_up(None, topic).text
    assert [fact for fact in facts if fact not in sheet] == []


def test_every_topic_and_model_is_found_by_its_own_name():
    for topic in look_up.topics():
        page = look_up.look_up(None, topic).text
        assert topic == "Mission" or page.lower().startswith(f"**{topic.lower()}")
    assert all(who_from(fighter.name).kind == id for id, fighter in hulk().fighters.items())
    assert who_from("DW sergeant 2") == who_from("dw sgt 2") == who_from("Deathwatch Sergeant 2")
    with pytest.raises(Refused, match="could mean"):
        who_from("deathwatch")


def test_a_sources_exceptions_name_real_keys():
    figures = hulk()
    tables = (figures.weapons, figures.fighters, figures.moves)
    for entry in (figures.mission, figures.rules, *(e for t in tables for e in t.values())):
        assert all(hasattr(entry, key) for key in entry.except_for)
    assert not figures.weapons.keys() & figures.fighters.keys()


def test_every_button_offered_can_be_pressed():
    rng, figures = Random(2), hulk()
    names = [fighter.name for fighter in figures.fighters.values()] + ["Regulator 1"] * 5
    pressed = set()
    for battle in range(8):
        pen = Scribe(rng)
        game = turns.start_chaos_battle(figures, pen, True)
        if battle % 2:
            game = turns.start_mission(figures, pen)
        cast = [who_from(name) for name in names]
        for _ in range(250):
            who, target = rng.choice(cast), rng.choice(cast)
            shot = Shot(who, (target,), rng.choice(["", *figures.fighters[who.kind].weapons]))
            try:
                if rng.random() < 0.5:
                    game = assault.assault(game, figures, pen, Fight(who, target))
                else:
                    shot = replace(shot, overwatch=rng.random() < 0.3)
                    game = shooting.shoot(game, figures, pen, shot)
            except Foul:
                continue
            for word in offers(game):
                assert HULK.tracker(HULK.taps[word](game, pen)).rows
                pressed.add(word.split("-")[0])
            if rng.random() < 0.1 and game.winner is None:
                game = turns.end_turn(game, figures, pen)
    assert pressed >= {"next", "fire", "fight", "clear", "shield"}


def test_blips_and_models_go_by_everyday_words():
    assert markers_from("blips 2 and 3") == markers_from("Blip 2 & 3") == [2, 3]
    assert (who_from("termie").kind, who_from("sarge 2").kind) == ("terminator", "sergeant")


def test_the_rules_know_overwatch_and_a_fighters_other_names():
    assert "up to 12 squares" in look_up.look_up(None, "overwatch").text
    assert look_up.look_up(None, "genestealer").text.startswith("**Purestrain**")
