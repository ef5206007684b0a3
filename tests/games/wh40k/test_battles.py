"""Missions and theatres of war, played through the same taps as the buttons make."""

import random
from contextlib import suppress

import pytest

from calthbot.core.scribe import Foul, Scribe
from calthbot.games.wh40k.present import typed
from calthbot.games.wh40k.present.briefing import page
from calthbot.games.wh40k.present.companion import COMPANION
from calthbot.games.wh40k.present.shelf import book, opened
from calthbot.games.wh40k.rules import clock, hiding, reserves, rolls, scoring, stratagems
from calthbot.games.wh40k.rules.battle import State
from calthbot.games.wh40k.rules.terms import Phase, Side
from calthbot.store import codec
from tests.games.dice import Script

ATTACKER, DEFENDER, ASSASSIN = Side
MISSIONS, THEATRES = book().missions, book().theatres


class Ones:
    def randrange(self, sides):
        return 0


class Game:
    """With `dice`, a step must use exactly those. Without, every die is a 1."""

    def __init__(self, mission, theatre=None, dice=None, luck=None, **options):
        self.luck, self.log, self.battle = luck or Ones(), [], None
        self.do(lambda _, pen: clock.begin(book(), pen, mission, theatre, **options), dice=dice)

    @property
    def state(self):
        return self.battle.state

    def do(self, rule, *arguments, dice=None, seats=(0, 1)):
        luck = self.luck if dice is None else Script(map(int, dice.replace(" ", "")))
        pen = Scribe(luck, seats, COMPANION.sides)
        self.battle = rule(self.battle, pen, *arguments)
        assert dice is None or not luck.left
        self.log.append(said := "\n".join(pen.lines))
        assert 0 < len(said) < 3500 and "{" not in said
        return said

    def tap(self, word, **how):
        assert word in COMPANION.offers(self.state)
        return self.do(lambda battle, pen: opened(COMPANION.taps[word](battle.state, pen)), **how)

    def go(self, round, phase, side=None):
        while (self.state.round, self.state.phase, self.battle.active) != (round, phase, side):
            self.tap("next")
        return self

    def use(self, key, *arguments, **how):
        return self.do(stratagems.use, key, *arguments, **how)

    def refuses(self, cause, rule, *arguments, **how):
        with pytest.raises(Foul, match=cause):
            self.do(rule, *arguments, **how)

    def finish(self):
        while not self.state.result:
            self.tap("next")
        return self.state.result


def play_at_random(mission, theatre, seed):
    """Uses each stratagem and roll at its first chance, and sometimes scores."""
    rng = random.Random(seed)
    game = Game(mission, theatre, luck=rng)
    used = set()
    if game.battle.mission.hideout:
        game.do(hiding.hide, "B")
    while not game.state.result:
        game.battle = game.battle.but(cp=dict.fromkeys(game.state.cp, 9))
        for side, one in stratagems.timely(game.battle, tuple(Phase)):
            if one.key not in used and not game.state.result:
                game.use(one.key, side)
                used.add(one.key)
        for rule in rolls.rollable(game.battle):
            with suppress(Foul):
                game.do(rolls.roll_rule, rule.key, 3 if rule.roll.each else None)
        for tally in scoring.open_tallies(game.battle):
            if tally.required:
                game.do(scoring.score, tally.id, 6)
        first, *others = COMPANION.offers(game.state)
        assert all(len(label) <= 80 for label in COMPANION.offers(game.state).values())
        word = (
            rng.choice(others) if others and game.state.round > 4 and rng.random() < 0.4 else first
        )
        game.tap(word)
        assert COMPANION.tracker(game.state).title == MISSIONS[mission].name
    assert codec.from_data(State, codec.to_data(game.state)) == game.state
    return game, used


def test_the_book_is_complete():
    assert (len(MISSIONS), len(THEATRES)) == (18, 19)
    for chapter in (*MISSIONS.values(), *THEATRES.values()):
        assert len(page(chapter)) < 3900 and "{" not in page(chapter)
        assert all(rule.at for rule in chapter.rules)


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_mission_plays_to_its_end_with_every_rule_and_stratagem(mission):
    game, used = play_at_random(mission, None, 1)
    chapter = MISSIONS[mission]
    assert {one.key for one in chapter.stratagems if one.at} <= used
    unseen = [rule for rule in chapter.rules if f"**{rule.name}:**" not in "".join(game.log)]
    assert all(rule.needs for rule in unseen)


@pytest.mark.parametrize("theatre", THEATRES)
def test_a_theatre_plays_to_its_end_with_every_rule_and_stratagem(theatre):
    game, used = play_at_random("breakout", theatre, 2)
    assert {one.key for one in THEATRES[theatre].stratagems} <= used
    assert all(f"**{rule.name}:**" in "".join(game.log) for rule in THEATRES[theatre].rules)


ENDINGS = """
skystrike | guns 4 | Major victory for the Attacker
skystrike | guns 3 | Minor victory for the Attacker
skystrike | guns 2 | Minor victory for the Defender
skystrike | guns 3, attacker_wiped 1 | Major victory for the Defender
skystrike | defender_wiped 1 | Major victory for the Attacker
bitter-reversal | escaped 1 | Major victory for the Defender
bitter-reversal | slain 1 | Major victory for the Attacker
bitter-reversal | hurt 1, attacker_wiped 1 | Major victory for the Defender
bitter-reversal | hurt 1 | Minor victory for the Attacker
bitter-reversal | | Minor victory for the Defender
confrontation | slain 1 | Major victory for the Attacker
confrontation | slain 1, attacker_wiped 1 | Major victory for the Defender
confrontation | | Minor victory for the Defender
saints-wall | breached 1 | Major victory for the Attacker
saints-wall | | Major victory for the Defender
underground-incursion | slain 1 | Major victory for the Attacker
underground-incursion | | Major victory for the Defender
delaying-action | attacker_power 31, defender_power 30 | Major victory for the Attacker
delaying-action | defender_power 1 | Major victory for the Defender
delaying-action | | A draw
break-the-ritual | magnus 1, psyker 1 | The Attacker wins
break-the-ritual | magnus 1 | The Defender wins
iglesor-magna | attacker_holds 1 | Major victory for the Attacker
iglesor-magna | defender_holds 1 | Major victory for the Defender
iglesor-magna | | A draw
draw-out-the-beast | attacker_strike 1, defender_holds 1, overrun 1 | The Attacker wins
draw-out-the-beast | defender_strike 1, attacker_holds 1 | A draw
armoured-interdiction | vehicles 6, commanders 3, escaped 3 | The Attacker wins
armoured-interdiction | vehicles 6, commanders 1 | The Defender wins
armoured-interdiction | vehicles 7, commanders 2, escaped 4 | The Defender wins
armoured-interdiction | vehicles 7, commanders 2, escaped 3 | The Attacker wins
armoured-interdiction | vehicles 6, commanders 2, escaped 3 | A draw
cleanse-the-hull | a 1, b 1, c 1 | The Defender wins
cleanse-the-hull | a 1, c 1 | The Attacker wins
breaching-the-qysberg | attacker_kills 25, defender_kills 13, defender_halves 23 | A draw
breaching-the-qysberg | defender_kills 12, attacker_halves 25 | The Attacker wins
merciless-ambush | attacker_mercy 1, defender_respite 1, resolve 1 | The Defender wins
hostile-acquisitions | defender_supplies 1, line 1, captives 3 | The Attacker wins
unexpected-quarters | by_attacker 1 | The Attacker wins
unexpected-quarters | by_assassin 1 | The Assassin wins
unexpected-quarters | escaped 1 | The Defender wins
unexpected-quarters | by_mishap 1 | The Attacker and Assassin draw, and the Defender loses
unexpected-quarters | | A draw
breakout | escaped 1, escaped 1, escaped 1 | The Defender wins
breakout | escaped 1, escaped 1 | The Attacker wins
layer-by-layer | layers 1, layers 1, layers 1 | The Attacker wins
layer-by-layer | layers 1, layers 1 | The Defender wins
"""


@pytest.mark.parametrize("ending", ENDINGS.strip().splitlines())
def test_victory_conditions(ending):
    mission, entries, result = map(str.strip, ending.split("|"))
    game = Game(mission)
    if game.state.roll_off_due:
        game.tap("next", dice="12")
    for id, amount in map(str.split, filter(None, entries.split(","))):
        while scoring.fault(game.battle, MISSIONS[mission].tally(id)):
            game.tap(next(iter(COMPANION.offers(game.state))))
        game.do(scoring.score, id, int(amount))
    assert game.finish() == result


def test_random_battle_length():
    game = Game("bitter-reversal").go(5, Phase.ROUND_END)
    fifth = game.battle
    assert "Defender needs 3+ and rolls `2`. The battle **ends**" in game.tap("next", dice="2")
    game.battle = fifth
    game.tap("next", dice="3")
    sixth = game.go(6, Phase.ROUND_END).battle
    assert "Attacker needs 4+ and rolls `3`. The battle **ends**" in game.tap("next", dice="3")
    game.battle = sixth
    game.tap("next", dice="4")
    assert "ends with round 7" in game.go(7, Phase.ROUND_END).tap("next", dice="")


def test_a_mission_can_name_who_rolls_or_fix_its_length():
    assert "Attacker needs 3+" in Game("draw-out-the-beast").go(5, Phase.ROUND_END).tap("next")
    game = Game("layer-by-layer")
    game.go(5, Phase.ROUND_END).tap("next", dice="")
    assert "ends with round 6" in game.go(6, Phase.ROUND_END).tap("next", dice="")


def test_all_or_nothing_skips_one_roll():
    game = Game("break-the-ritual").go(4, Phase.ROUND_END)
    game.refuses("before round 5", stratagems.use, "all-or-nothing")
    game.go(5, Phase.ROUND_END).use("all-or-nothing")
    game.refuses("already in effect", stratagems.use, "all-or-nothing")
    game.tap("next", dice="")
    assert "**ends**" in game.go(6, Phase.ROUND_END).tap("next", dice="3")


def test_the_first_turn_is_chosen_after_a_roll_off_or_bought():
    game = Game("armoured-interdiction", dice="")
    assert "first.defender" not in COMPANION.offers(game.state)
    assert "**Defender** wins" in game.tap("next", dice="44 16")
    game.refuses("must first choose", clock.advance)
    game.tap("first.defender")
    assert game.state.order == (DEFENDER, ATTACKER)
    game.do(clock.end_battle)
    game.refuses("Vehicle units", clock.advance)
    game = Game("bitter-reversal")
    game.use("head-start")
    game.tap("next")
    assert game.battle.active is ATTACKER and game.state.cp == {ATTACKER: 10, DEFENDER: 12}


def test_the_assassin_plays_first_with_its_own_points_from_the_attackers_seat():
    game = Game("unexpected-quarters", cp=3, income=False).go(1, Phase.MOVEMENT, ASSASSIN)
    game.refuses("Only the Attacker player", stratagems.use, "assassin-shot", seats=(1,))
    game.use("assassin-shot", seats=(0,))
    assert game.state.cp == {ATTACKER: 3, DEFENDER: 3, ASSASSIN: 2}
    assert "Attacker’s turn" in game.tap("next")
    assert "Defender’s turn" in game.tap("next")


def test_the_anti_air_guns_with_evasion_and_rerolls():
    game = Game("skystrike").go(1, Phase.ROUND_END)
    game.tap("next", dice="456 456 456 123 5")
    assert game.battle.count("aircraft") == 9
    game.do(scoring.score, "guns", 2)
    game.go(2, Phase.ROUND_END).use("evasive-manoeuvres")
    game.use("intensify-fire")
    game.tap("next", dice="456 144 5411 5")
    assert game.battle.count("aircraft") == 12
    game.go(3, Phase.ROUND_END).tap("next", dice="444 111")
    assert game.state.result == "Major victory for the Defender"


def test_a_stratagem_needs_its_side_its_moment_and_its_points():
    game = Game("iglesor-magna", cp=0)
    game.refuses("belongs to: Movement", stratagems.use, "swift-advance")
    game.go(1, Phase.MOVEMENT, ATTACKER)
    game.refuses("costs 1 CP, and the Defender has 0", stratagems.use, "prepared-traps")
    game.refuses("not one of the Defender’s", stratagems.use, "swift-advance", DEFENDER)
    game.refuses("hold both seats", stratagems.use, "command-re-roll")
    game.refuses("stays between", stratagems.adjust, -1, DEFENDER)
    game.do(stratagems.adjust, 5, DEFENDER)
    game.refuses("their own turn", stratagems.use, "unexpected-ambush")
    assert "takes **4** (D6) mortal wounds" in game.use("prepared-traps", dice="4")
    game.refuses("once a battle", stratagems.use, "prepared-traps")
    game.use("breaking-their-spirit")
    assert game.state.cp == {ATTACKER: 2, DEFENDER: 4}


def test_costs_that_vary():
    game = Game("merciless-ambush", income=False).go(1, Phase.MOVEMENT, ATTACKER)
    game.refuses("1 or 2 CP", stratagems.use, "daring-ambush", None, 3)
    assert "for 2 CP" in game.use("daring-ambush", None, 2)
    assert "for 1 CP" in game.go(2, Phase.MOVEMENT, ATTACKER).use("fierce-assault")
    assert "for 2 CP" in game.go(3, Phase.MOVEMENT, ATTACKER).use("fierce-assault")
    assert "for 1 CP" in game.use("take-cover")
    assert "for 3 CP" in Game("breakout", "daemon-world-pariah").use("insane-bravery", DEFENDER)
    derelict = Game("breakout", "derelict-world")
    derelict.refuses("cannot be used", stratagems.use, "command-re-roll", DEFENDER)


def test_a_round_is_scored_once_and_can_be_corrected():
    game = Game("hostile-acquisitions").go(1, Phase.MOVEMENT, ATTACKER)
    game.refuses("belongs to: End of the round", scoring.score, "defender_supplies")
    game.go(1, Phase.ROUND_END).tap("score.defender_supplies")
    game.refuses("already recorded", stratagems.use, "seize-supplies")
    game.do(scoring.score, "defender_supplies", -1)
    game.use("seize-supplies")
    game.refuses("already recorded", scoring.score, "attacker_supplies")
    assert (game.battle.vp(ATTACKER), game.battle.vp(DEFENDER)) == (1, 0)


def test_a_missed_point_is_entered_later_and_still_counts_once_a_round():
    game = Game("hostile-acquisitions").go(3, Phase.MOVEMENT, DEFENDER)
    assert "late, for round 2" in game.do(scoring.score, "attacker_supplies")
    game.refuses("recorded for round 2. If an earlier", scoring.score, "defender_supplies")
    game.refuses("no chance .* round 3", scoring.score, "defender_supplies", 1, 3)
    game.do(scoring.score, "defender_supplies", 1, 1)
    assert "late" not in game.go(3, Phase.ROUND_END).tap("score.defender_supplies")
    game.refuses("is 0 for round 2", scoring.score, "defender_supplies", -1, 2)
    game.do(scoring.score, "attacker_supplies", -1)
    game.do(scoring.score, "defender_supplies", 1, 2)
    assert (game.battle.vp(ATTACKER), game.battle.vp(DEFENDER)) == (0, 3)
    assert (game.state.round, game.state.phase) == (3, Phase.ROUND_END)
    game.refuses("belongs to: Final scoring", scoring.score, "captives")


def test_a_point_of_one_round_or_one_turn_can_be_entered_late():
    game = Game("draw-out-the-beast").go(3, Phase.ROUND_END)
    assert "First Strike: Attacker" in typed.tallies(game.state, (0,), {}).values()
    assert "for round 1" in game.do(scoring.score, "attacker_strike")
    game = Game("layer-by-layer").go(1, Phase.MOVEMENT, DEFENDER)
    assert "for round 1" in game.do(scoring.score, "layers")
    game = Game("bitter-reversal").go(1, Phase.MOVEMENT, ATTACKER)
    assert "Major victory for the Defender" in game.do(scoring.score, "escaped")


def test_a_late_point_changes_a_result_unless_the_battle_ended_on_the_spot():
    game = Game("breakout")
    assert game.finish() == "The Attacker wins"
    for round in (None, 1, 2):
        game.do(scoring.score, "escaped", 1, round)
    assert (game.state.result, game.state.phase) == ("The Defender wins", Phase.OVER)
    game = Game("underground-incursion").go(1, Phase.MOVEMENT, ATTACKER)
    game.tap("score.slain")
    game.refuses("battle is over", scoring.score, "slain", -1)


def test_calling_the_battle_at_a_rounds_end_still_applies_that_stops_rules():
    game = Game("extraction")
    game.do(hiding.hide, "A")
    game.go(1, Phase.ROUND_END).do(clock.end_battle)
    assert (game.battle.vp(ATTACKER), game.state.result) == (1, "The Attacker wins")
    game = Game("skystrike").go(1, Phase.ROUND_END)
    game.battle = game.battle.but(tallies={"aircraft": 14, "guns": 3})
    assert game.do(clock.end_battle, dice="411").count("Major victory for the Defender") == 1
    game = Game("hostile-acquisitions").go(2, Phase.ROUND_END)
    assert "still takes this round’s: Vital Supplies" in game.do(clock.end_battle)
    assert "for round 2" in game.do(scoring.score, "attacker_supplies")


def test_a_stratagem_used_again_and_again_is_remembered_once_a_round():
    game = Game("breakout")
    for _ in range(3):
        game.use("codex-stratagem", DEFENDER, 0)
    assert len(game.state.deeds) == 1


def test_an_inevitable_breach_leaves_the_uplinks_for_the_same_round():
    game = Game("layer-by-layer").go(4, Phase.ROUND_START)
    game.use("inevitable-breach")
    game.tap("next")
    assert "Smashing the Uplinks" in game.tap("next")
    game.tap("score.layers")
    game.refuses("already recorded", scoring.score, "layers")
    assert "Detonating the Cores" in game.go(5, Phase.TURN_END, ATTACKER).log[-1]


def test_preliminary_bombardment():
    game = Game("saints-wall").go(1, Phase.ROUND_START)
    said = game.do(rolls.roll_rule, "preliminary-bombardment", 4, dice="6516")
    assert [line[:8] for line in said.splitlines()[1:]] == ["- Unit 1", "- Unit 4"]
    assert "**5** (D6) mortal wounds" in game.tap("roll.bombardment-damage", dice="5")
    assert "**2** (D3) mortal wounds, and it loses" in game.tap("roll.go-to-ground", dice="2")
    game.go(2, Phase.MOVEMENT, ATTACKER)
    game.refuses("after round 1", rolls.roll_rule, "preliminary-bombardment")


def waiting(game):
    return [unit.name for unit in game.state.waiting]


def test_reserves_arrive_on_three_from_the_second_turn_even_if_the_roll_is_forgotten():
    game = Game("saints-wall")
    game.refuses("no Reserves", reserves.hold, ATTACKER, ["Cultists"])
    game.do(reserves.hold, DEFENDER, ["Aggressors", "Captain"])
    game.go(1, Phase.MOVEMENT, DEFENDER).refuses("No unit is due", reserves.roll_arrivals)
    assert "reinforcement edge" in game.go(2, Phase.MOVEMENT, DEFENDER).tap("arrivals", dice="32")
    game.tap("next", dice="")
    assert waiting(game) == ["Captain"]
    game.go(3, Phase.MOVEMENT, DEFENDER).do(clock.end_turn, dice="3")
    assert waiting(game) == []


@pytest.mark.parametrize("onward", [clock.advance, clock.end_turn])
def test_reinforcements_are_rolled_as_movement_ends_and_the_turn_goes_on(onward):
    game = Game("iglesor-magna")
    assert "1 unit: Crisis" in game.do(reserves.hold, ATTACKER, ["Crisis"])
    game.go(2, Phase.MOVEMENT, ATTACKER)
    assert COMPANION.offers(game.state) == {
        "next": "End Movement phase",
        "arrivals": "Roll reinforcements",
    }
    assert "**arrives**" in game.do(onward, dice="3")
    assert (game.battle.active, game.state.phase) == (ATTACKER, Phase.PSYCHIC)
    assert "Defender’s turn" in game.tap("turn", dice="")


def test_sustained_assault_brings_troops_back_on_two_and_others_on_four():
    game = Game("saints-wall")
    game.do(reserves.destroyed, ["Cultists", "Marines"], True)
    game.do(reserves.destroyed, ["Havocs", "Possessed"], False)
    game.go(1, Phase.MOVEMENT, ATTACKER).tap("arrivals", dice="12 34")
    assert waiting(game) == ["Cultists", "Havocs"]
    Game("breakout").refuses("does not use", reserves.destroyed, ["Boyz"], True)


def test_delayed_reinforcements_need_four_and_then_come_at_will():
    game = Game("merciless-ambush")
    game.do(reserves.hold, DEFENDER, ["Scions", "Ogryns"])
    game.go(2, Phase.MOVEMENT, DEFENDER).tap("arrivals", dice="34")
    assert "may arrive" in game.go(3, Phase.MOVEMENT, DEFENDER).log[-1]
    game.refuses("no Ogryns waiting", reserves.arrived, DEFENDER, ["Ogryns"])
    game.do(reserves.arrived, DEFENDER, ["scions"])
    assert waiting(game) == []


def test_dante_needs_the_beacon_in_each_round_before_the_fourth():
    game = Game("delaying-action")
    game.do(reserves.hold, DEFENDER, ["Dante"])
    assert not reserves.due(game.go(2, Phase.MOVEMENT, DEFENDER).battle)
    game.tap("score.beacon")
    game.tap("arrivals", dice="2")
    assert not reserves.due(game.go(3, Phase.MOVEMENT, DEFENDER).battle)
    assert reserves.due(game.go(4, Phase.MOVEMENT, DEFENDER).battle)


def test_the_assassins_need_not_roll():
    game = Game("unexpected-quarters")
    game.do(reserves.hold, ASSASSIN, ["Eversor", "Culexus"])
    game.go(2, Phase.MOVEMENT, ASSASSIN).tap("next", dice="")
    game.go(3, Phase.MOVEMENT, ASSASSIN).tap("arrivals", dice="43")
    assert waiting(game) == ["Culexus"]


def test_concealed_deployment_is_the_defenders_secret_until_revealed():
    game = Game("underground-incursion")
    game.refuses("Only the Defender", hiding.conceal, ["Ogryns"], seats=(0,))
    game.do(hiding.conceal, ["Ogryns", "Basilisk"], seats=(1,))
    assert "Ogryns" not in f"{game.log}{COMPANION.tracker(game.state)}"
    assert COMPANION.secrets(game.state, 0) == []
    assert COMPANION.secrets(game.state, 1) == ["Marker 1: Ogryns", "Marker 2: Basilisk"]
    game.refuses("must first reveal", clock.advance)
    game.refuses("Only the Defender", hiding.reveal, seats=(0,))
    assert "Marker 2: Basilisk" in game.tap("reveal", seats=(1,))
    game.refuses("before any are revealed", hiding.conceal, ["Baneblade"])


def test_nothing_public_depends_on_where_the_agent_hides():
    def seen(zone):
        game = Game("extraction")
        game.do(hiding.hide, zone)
        game.go(1, Phase.MOVEMENT, DEFENDER).tap("search.A")
        game.refuses("already searched", hiding.search, zone)
        game.go(2, Phase.MOVEMENT, DEFENDER)
        return game.log, COMPANION.tracker(game.state), COMPANION.offers(game.state)

    assert seen("B") == seen("C")


def test_the_agent_scores_while_hidden_and_is_found_and_silenced():
    game = Game("extraction")
    game.refuses("choose the Warlord’s zone", clock.advance)
    game.do(hiding.hide, "C")
    game.refuses("already chosen", hiding.hide, "A")
    game.go(3, Phase.MOVEMENT, DEFENDER).refuses("ruled out", scoring.score, "silenced")
    game.refuses("Attacker’s Movement", hiding.reveal)
    assert "found" in game.tap("search.C")
    game.go(4, Phase.MOVEMENT, DEFENDER).tap("score.silenced")
    assert (game.battle.vp(ATTACKER), game.battle.vp(DEFENDER)) == (2, 4)
    assert game.state.result == "The Defender wins"


def test_the_agent_breaks_cover_and_gets_home_wounded():
    game = Game("extraction")
    game.do(hiding.hide, "A")
    assert "zone **A**" in game.go(2, Phase.MOVEMENT, ATTACKER).tap("reveal")
    game.go(6, Phase.RECKONING).tap("score.edge")
    game.tap("score.wounded")
    game.refuses("rules that out", scoring.score, "home")
    assert (game.battle.vp(ATTACKER), game.battle.vp(DEFENDER)) == (3, 1)


def test_set_up_tables_are_rolled_once_and_kept_unless_the_players_choose():
    game = Game("breakout", "daemon-world-pariah", dice="6 4 2")
    assert [text.split()[1] for text in game.state.rolled.values()] == ["6", "4", "2"]
    game.refuses("cannot be rolled again", rolls.roll_rule, "battlefield-twist")
    game.refuses("no result 4", rolls.agree, "terrain-trait", 4)
    game.do(rolls.agree, "battlefield-twist", 1)
    assert game.state.rolled["Battlefield Twist"] == "result 1 in your book"
    assert "1s and 6s swap" in game.tap("next", dice="33")
    game.go(1, Phase.ROUND_END).tap("next", dice="34")
    assert game.state.rolled["Warped Perceptions"] == "no effect"


@pytest.mark.parametrize(
    ("theatre", "dice", "expected"),
    [
        ("high-altitude", "4", "towards edge 4"),
        ("high-altitude", "5", "calm"),
        ("hazardous-fumaroles", "123456 3", "Fumarole 6: result 6"),
        ("perilous-jungle", "2 4 5", "**5** (D6) mortal wounds"),
        ("daemon-world-ritual", "6", "result 6"),
    ],
)
def test_rolls_at_the_start_of_a_round(theatre, dice, expected):
    assert expected in Game("breakout", theatre, luck=random.Random(1)).tap("next", dice=dice)


@pytest.mark.parametrize(
    ("theatre", "rule", "number", "modifier", "dice", "expected"),
    [
        ("maiden-world", "vigour-of-the-world-spirit", 2, 0, "5 64", "Unit 2: heal 1 wound"),
        ("maiden-world", "unspoiled-paradise", 1, 2, "3", "+1 Strength"),
        ("high-altitude", "destabilised-platform", 2, 0, "4 53", "Unit 2: **3** (D6)"),
        ("warp-tear", "in-the-dark-places", 1, 0, "4", "1 mortal wound"),
        ("warp-tear", "devoured-by-warp-denizens", 1, -1, "4", "no effect"),
        ("planes-of-glass", "landscape-in-flux", 1, 0, "61 23", "**5** (2D3)"),
        ("cavern-warfare", "cave-in", 9, 0, "1452", "Unit 3: **2** (D3)"),
        ("forest-worlds", "falling-trunks", 2, 0, "21", "`2 1`\n- Miss 2: 1 mortal wound"),
        ("hostile-operatives", "lurking-in-the-shadows", 3, 0, "222", "`2 3 4`"),
        ("shrine-world", "constant-bombardment", 3, 0, "4563", "wound\n- Unit 3: **3** (D3)"),
        ("shrine-world", "mysterious-objectives", 1, 0, "62", "result **2** (D3)"),
        ("devoured-world", "digestive-spores", 2, 0, "32", "`3 2`\n- Model 2: 1 mortal"),
        ("hive-world", "daring-leap", 2, 0, "21", "`2 1`\n- Model 2: destroyed"),
        ("forge-world", "mysterious-objectives", 2, 0, "3 45", "Objective 2: mysterious"),
        ("perilous-jungle", "snarevines", 1, 0, "1", "−1 to hit"),
    ],
)
def test_a_theatres_rolls(theatre, rule, number, modifier, dice, expected):
    game = Game("breakout", theatre)
    assert expected in game.do(rolls.roll_rule, rule, number, modifier, dice=dice)


def test_a_stratagems_roll_must_be_paid_for():
    game = Game("breakout").go(1, Phase.MOVEMENT, ATTACKER)
    game.refuses("no such roll", rolls.roll_rule, "none-shall-escape", 3)
    game.use("none-shall-escape", dice="")
    assert "Model 2: 1 mortal" in game.do(rolls.roll_rule, "none-shall-escape", 3, dice="165")


def test_a_reminder_comes_at_its_phase_and_quiet_phases_are_skipped():
    game = Game("breakout", "tomb-world").go(1, Phase.MOVEMENT, ATTACKER)
    assert "Reanimation Nodes 2 CP" in game.log[-1]
    assert COMPANION.offers(game.state)["next"] == "Next: Psychic phase"
    assert "Null-field" in game.tap("next") and "Fade Into" not in game.log[-1]
    assert "Fade Into" in game.tap("next") and game.state.phase is Phase.MORALE
