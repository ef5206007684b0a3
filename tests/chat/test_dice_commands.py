"""/roll, /odds, /attack, /initiative, /laststand and /sight, in a channel and in a DM."""

import re

import pytest

from calthbot.store.slips import LIFE
from tests.battle import position
from tests.chat.club import Phone, labels, text

HIT, CRIT, SHIELD, BLANK = 0, 2, 3, 5


@pytest.fixture(params=["channel", "dm"])
def phone(request, club):
    return Phone(club, club.alice, dm=request.param == "dm")


async def test_the_table_commands_can_be_installed_by_a_user_and_the_games_cannot(club):
    synced = [command.to_dict(club.env.bot.tree) for command in club.env.bot.tree.get_commands()]
    anywhere = {
        c["name"] for c in synced if c["integration_types"] == [0, 1] and c["contexts"] == [0, 1, 2]
    }
    assert anywhere == {
        "roll",
        "odds",
        "attack",
        "initiative",
        "laststand",
        "sight",
        "rules",
        "help",
        "games",
        "privacy",
        "reminders",
    }


async def test_a_roll_is_shown_rolled_again_and_asked_for_its_odds(club, phone):
    club.load_dice(2, 3, 5, 5)
    first = await phone.say("roll", dice="2D6+2 # @everyone **charge**")
    assert not first.ephemeral and "[3, 4] + 2 = **9**" in text(first)
    assert "`@\u200beveryone **charge**`" in text(first) and "Read as: 2d6 + 2" in text(first)
    second = await phone.press(first, "Roll again")
    assert "= **14**" in text(second) and "= **9**" in text(first) and not second.ephemeral
    odds = await phone.press(first, "Odds")
    assert odds.ephemeral and "Average **9.00**" in text(odds) and club.image(odds)


async def test_a_test_of_the_total_reads_the_same_on_every_button(club):
    alice = Phone(club, club.alice)
    club.load_dice(2, 3, 0, 1)
    first = await alice.say("roll", dice="2d6 7+ to Charge")
    assert "`2d6 7+` · `to Charge`\n[3, 4] = 7 → **success**" in text(first)
    assert "testing for a total of 7 or more" in text(first)
    assert "[1, 2] = 3 → **failure**" in text(await alice.press(first, "Roll again"))
    assert "**58%** to succeed" in text(await alice.press(first, "Odds"))
    assert "**58%** to succeed" in text(await alice.say("odds roll", dice="2d6 7+ to Charge"))


async def test_a_private_roll_stays_private_and_a_mistake_always_is(club, phone):
    secret = await phone.say("roll", dice="6c", private=True)
    assert secret.ephemeral and (await phone.press(secret, "Roll again")).ephemeral
    mistake = await phone.say("roll", dice="2d6+")
    assert text(mistake) == "🚫 `2d6+`: a number or dice should follow the +. Try `2d6+2`."
    assert "too long" in text(await phone.say("odds roll", dice="999d99"))
    assert "divides by zero" in text(await phone.say("odds roll", dice="6/(d2-1)"))
    assert club.posts() == []


async def test_chosen_dice_are_rerolled_once_by_their_roller_even_after_a_restart(club):
    alice, bob = Phone(club, club.alice), Phone(club, club.bob)
    club.load_dice(0, 1, 5)
    first = await alice.say("roll", dice="3d6 4+")
    assert "Only whoever rolled" in text(await bob.press(first, "Re-roll some"))
    await club.restart()
    club.load_dice(4, 0)
    picker = await alice.pick(await alice.press(first, "Re-roll some"), "1", "2")
    assert picker.ephemeral and labels(picker) == ["Re-roll 2 dice"]
    second = await alice.press(picker, "Re-roll 2")
    assert not second.ephemeral and "[1→**5**, 2→1, **6**] → **2 successes**" in text(second)
    assert "Re-roll some" not in labels(second)
    assert "one re-roll" in text(await alice.press(picker, "Re-roll 2"))


async def test_old_buttons_expire_with_a_word(club):
    alice = Phone(club, club.alice)
    old = await alice.say("roll", dice="d6")
    async with club.hall.database.transaction() as connection:
        await connection.execute("UPDATE slips SET used_at = used_at - ? - 1", (LIFE,))
    await alice.say("roll", dice="d6")
    assert "expired" in text(await alice.press(old, "Roll again"))


async def test_odds_compare_the_critical_effects_and_say_where_explosions_stop(club, phone):
    attack = await phone.say(
        "odds attack", attacker="2 boltgun, meltagun", defender="terminator", range=2
    )
    assert all(name in text(attack) for name in ("Boltgun:", "Meltagun:", "No Critical Effect:"))
    assert club.image(attack) and not attack.ephemeral
    assert "cut off after 12 explosions" in text(await phone.say("odds roll", dice="3d6!"))


async def test_one_phone_answers_for_both_players_through_a_shot(club, phone):
    club.load_dice(CRIT, HIT, HIT, *[BLANK] * 6, HIT, BLANK, SHIELD, BLANK, *[SHIELD] * 5)
    panel = await phone.say(
        "attack", attacker="2 boltgun, missile launcher", defender="terminator, veteran"
    )
    assert "Which Critical Effect" in text(panel)
    panel = await phone.press(panel, "Missile launcher")
    assert "4 Hits left" in text(panel)
    panel = await phone.press(panel, "Veteran")
    assert "Veteran against 4 Hits: 🛡️⬜ ☠️ **slain**" in text(panel)
    assert "Result: the defender loses 1 model" in text(panel) and "A1" not in text(panel)
    assert text(panel).endswith("🧱 **Terminator**\nShoot at range 3")
    assert labels(await phone.press(panel, "Put the casualties back"))[0].startswith("Again")


async def test_the_panel_sets_up_the_next_attack_and_rolls_only_on_its_green_button(club):
    alice, bob = Phone(club, club.alice), Phone(club, club.bob)
    await alice.say("attack", attacker="flamer", defender="sedd")
    club.load_dice(*[BLANK] * 4, HIT, HIT, HIT, *[BLANK] * 5)
    panel = await alice.say("attack", attacker="2 boltgun", defender="veteran")
    assert labels(panel)[0].startswith("Again · 4 dice")
    for label in ("Rubble", "Barricade", "−1 die"):
        panel = await bob.press(panel, label)
    assert labels(panel)[0].startswith("Roll · 3 dice") and "✓ Rubble" in labels(panel)
    panel = await bob.press(panel, "Roll")
    assert "(barricade, rubble): 🎯🎯🎯 3 Hits" in text(panel) and "⬜" * 5 in text(panel)
    await club.restart()
    panel = await alice.pick(await alice.press(panel, "Swap sides"), "⚔️ Veteran with flamer")
    assert text(panel).endswith("⚔️ **Veteran with flamer**\n🧱 **2 Veterans**\nShoot at range 3")
    panel = await alice.pick(panel, "Shoot, 4 to 6 hexes")
    assert labels(panel)[0].startswith("Out of reach")
    assert "Kurtha Sedd" in await club.suggest(club.alice, "attack", "defender")
    assert "2 boltgun, missile launcher" in await club.suggest(
        club.bob, "attack", "attacker", "2 boltgun, mis"
    )


async def test_a_whole_assault_with_strike_back_retreat_and_last_stand(club, phone):
    club.load_dice(HIT, HIT, BLANK, BLANK, BLANK, HIT, BLANK, SHIELD, SHIELD, SHIELD, HIT)
    panel = await phone.say("attack", attacker="3 veterans", defender="3 veterans", assault=True)
    assert "**Defender** strikes back" in text(panel) and "must Retreat" in text(panel)
    panel = await phone.press(panel, "Last Stand for 2")
    assert "🛡️ survives" in text(panel) and "🎯 ☠️ **slain**" in text(panel)


async def test_a_flamers_critical_sets_up_the_next_shot(club):
    alice = Phone(club, club.alice)
    club.load_dice(CRIT, *[BLANK] * 7)
    panel = await alice.say("attack", attacker="flamer, boltgun", defender="veteran")
    panel = await alice.press(await alice.press(panel, "Flamer"), "Flamers only")
    assert labels(panel)[0].startswith("Roll · 4 dice")


async def test_sor_gharaxs_damage_is_the_channels_until_it_is_reset(club):
    alice, bob = Phone(club, club.alice), Phone(club, club.bob)
    club.load_dice(HIT, HIT, 0, BLANK, BLANK, BLANK)
    panel = await alice.say("attack", attacker="boltgun", defender="gharax")
    assert "Sor Gharax: 1 of 4 hits.** Power Core" in text(panel)
    shot = {"attacker": "3 boltgun", "defender": "gharax"}
    here = text(await bob.say("odds attack", **shot))
    elsewhere = text(await Phone(club, club.alice, dm=True).say("odds attack", **shot))
    assert "1 of 4 hits.** Power Core" in here and "hits" not in elsewhere
    hurt, whole = (float(re.findall(r"([\d.]+) locations", odds)[0]) for odds in (here, elsewhere))
    assert hurt > whole
    club.load_dice(*[HIT] * 12, *([0, BLANK, BLANK] * 2), 0, BLANK, BLANK, BLANK)
    panel = await bob.say("attack", attacker="2 heavy bolter", defender="dreadnought")
    assert "Sor Gharax: destroyed" in text(panel) and not labels(panel)[0].startswith("Again")
    assert "is destroyed on this channel's table" in text(await alice.say("odds attack", **shot))
    panel = await alice.press(panel, "Reset")
    assert "0 of 4 hits" in text(panel) and labels(panel)[0].startswith("Again")


async def test_bad_attacks_are_refused_privately(club, phone):
    for options, cause in (
        ({"attacker": "lasgun"}, "not a model or a weapon"),
        ({"attacker": "flamer", "range": 5}, "no weapon that reaches 5"),
        ({"attacker": "flamer", "assault": True, "rubble": True}, "do not count in an Assault"),
    ):
        for command in ("attack", "odds attack"):
            assert cause in text(await phone.say(command, defender="veteran", **options))


async def test_initiative_and_last_stand(club, phone):
    club.load_dice(
        HIT, BLANK, BLANK, BLANK, CRIT, BLANK, BLANK, CRIT, *[BLANK] * 3, CRIT, HIT, BLANK
    )
    rolled = text(await phone.say("initiative", ultramarines=4))
    assert (
        "A tie" in rolled and "Word Bearers have the Initiative" in rolled and "Turmoil" in rolled
    )
    club.load_dice(BLANK, SHIELD, HIT, HIT)
    stand = text(await phone.say("laststand", models=2, vexilla=True))
    assert (stand.count("Re-roll"), stand.count("survives"), stand.count("slain")) == (2, 1, 1)


async def test_sight_draws_what_a_hex_can_see_in_the_channels_game(club):
    assert "no game" in text(await Phone(club, club.alice, dm=True).say("sight", hex="C4"))
    await club.stage(position({"G2": "boltgun", "G3": "boltgun"}, {"G4": "boltgun"}, scenario=1))
    seen = await club.say(club.carol, "sight", hex="g2")
    assert "**G4** 2 dice, Obscured" in text(seen)
    assert club.image(seen) != club.image(await club.say(club.carol, "board"))
    assert "Nobody can stand" in text(await club.say(club.carol, "sight", hex="H1"))
