"""Dice notation: reading it, rolling it, and its exact odds."""

import os
import random
import re
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import icepool
import pytest
from hypothesis import given, settings, strategies as st

from calthbot.chat.layout import Address, view_for
from calthbot.cli import main
from calthbot.core.pictures import png
from calthbot.dice import cost, throwing
from calthbot.dice.distribution import distribution
from calthbot.dice.expression import DiceError
from calthbot.dice.hints import hints
from calthbot.dice.notation import read
from calthbot.present import rolls
from calthbot.present.roll_odds import roll_screen
from calthbot.present.rolls import Roll
from tests.limits import check_components

EXAMPLES = 20_000 if os.environ.get("CALTHBOT_SOAK") else 150
thorough = settings(max_examples=EXAMPLES, deadline=None, derandomize=True, database=None)


def loaded(*faces):
    queue = [face - 1 for face in faces]
    return SimpleNamespace(randrange=lambda sides: queue.pop(0), left=queue)


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("2D6+2", (3, 4), "[3, 4] + 2 = **9**"),
        (" 2 d 6 + 2 ", (3, 4), "[3, 4] + 2 = **9**"),
        ("d3", (3,), "[3] = **3**"),
        ("D66", (7 + 2,), "[23] = **23**"),
        ("2d+4", (6, 1), "[6, 1] + 4 = **11**"),
        ("d%", (100,), "[100] = **100**"),
        ("(d6+1)*3-d4/2", (2, 3), "([2] + 1) × 3 − [3] ÷ 2 = **8**"),
        ("d6 x -2", (2,), "[2] × −2 = **-4**"),
        ("4d6kh3", (1, 5, 3, 6), "[~~1~~, 5, 3, 6] = **14**"),
        ("2d20kl", (15, 4), "[~~15~~, 4] = **4**"),
        ("4d6dl1dh1", (1, 5, 3, 6), "[~~1~~, 5, 3, ~~6~~] = **8**"),
        ("2d6ro1", (1, 1, 4), "[1→1, 4] = **5**"),
        ("2d6rr1", (1, 1, 2, 4), "[1→1→2, 4] = **6**"),
        ("2d6!", (6, 6, 1, 2), "[6!, 6!, 1, 2] = **15**"),
        ("d6e5e6", (5, 2), "[5!, 2] = **7**"),
        ("3d6 3+", (2, 3, 6), "[2, **3**, **6**] → **2 successes**"),
        ("3d 3+", (2, 3, 6), "[2, **3**, **6**] → **2 successes**"),
        ("3d6>=3", (2, 3, 6), "[2, **3**, **6**] → **2 successes**"),
        ("3d6<3", (2, 3, 6), "[**2**, 3, 6] → **1 success**"),
        ("3d6+1 4+", (2, 3, 6), "[2, **3**, **6**] → **2 successes**"),
        ("2d6! - 1 5+ # hits", (6, 5, 5), "[**6!**, 5, 5] → **1 success**"),
        ("(2d6)>=7", (3, 4), "([3, 4]) = 7 → **success**"),
        ("4C", (6, 4, 1, 3), "💥🎯🛡️⬜ **2 Hits** (1 Critical among them; 1 Shield)"),
        ("2x 2d6", (1, 2, 3, 4), "[1, 2] = **3**\n[3, 4] = **7**"),
        ("2d6 7+", (3, 4), "[3, 4] = 7 → **success**"),
        ("2d6<=8", (6, 5), "[6, 5] = 11 → **failure**"),
        ("2d6!!kh1", (6, 6, 1, 5), "[6!+6!+1, ~~5~~] = **13**"),
        ("2d6!!kl1", (6, 1, 5), "[~~6!+1~~, 5] = **5**"),
        ("3d6!! 8+", (6, 1, 6, 2, 5), "[6!+1, **6!+2**, 5] → **1 success**"),
        ("(d6)d6", (2, 5, 6), "([2]) dice: [5, 6] = **11**"),
        ("(d6)d6 4+", (4, 1, 2, 3, 6), "([4]) dice: [1, 2, 3, **6**] → **1 success**"),
        ("(d6-1)d6", (1,), "([1] − 1) dice: [] = **0**"),
        ("(d3)c", (2, 3, 4), "([2]) dice: 💥🛡️ **1 Hit** (1 Critical among them; 1 Shield)"),
        (
            "11d6ro1 5+",
            (6, 1, 2, 4, 5, 2, 6, 3, 3, 2, 4, 6),
            "[1→2, 2, 2, 3, 3, 4, 4, **5**, **6**, **6**, **6**] → **4 successes**\n"
            "-# 2 ×3, 3 ×2, 4 ×2, **5** ×1, **6** ×3",
        ),
        ("201d6 6+", (6, *[1] * 200), "[1 ×200, **6** ×1] → **1 success**"),
    ],
)
def test_each_notation_rolls_exactly_its_dice(text, faces, shown):
    expression, luck = read(text), loaded(*faces)
    assert "\n".join(rolls.lines(expression, throwing.throw(expression, luck))) == shown
    assert not luck.left


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2d+4", "2d6 + 4"),
        ("10d6+1 4+", "10d6, +1 on each die, counting each that is 4 or more"),
        ("3x 4d6ro1kh3", "3 times: 4d6 (re-roll 1s once, keep the highest 3), added up"),
        ("d66/2", "1d66 (tens and units) ÷ 2 rounded down"),
        ("6c", "the Hits on 6 Calth dice"),
        ("2d6 4+", "2d6, counting each that is 4 or more"),
        ("2d6+2 8+", "2d6 + 2, testing for a total of 8 or more"),
        ("(d3+1)d6", "(1d3 + 1)d6 (roll for the number of dice), added up"),
        ("d6!!", "1d6 (6s roll again and add to their die)"),
    ],
)
def test_the_reply_says_how_it_was_read(text, reading):
    assert rolls.reading(read(text)) == reading


@pytest.mark.parametrize(
    "text",
    [
        *("2d6 7+", "2d6>6", "2d6=7", "2d6<7", "2d6<=6", "2d6 13+", "2d6+2 7+"),
        *("3d6 10+", "3d6kh2+2 8+", "d6+d8+1 9+", "2d6! 7+", "d6! 7+", "6d6 7+", "(d6)d6 7+"),
    ],
)
def test_a_target_that_makes_no_sense_for_a_die_tests_the_total(text):
    dice, test = re.fullmatch(r"(.+?)( \d+\+|[<>=]+\d+)", text).groups()
    assert read(text).target == read(f"({dice}){test}").target


@pytest.mark.parametrize(
    "text",
    [
        *("2d6 4+", "2d6 6+", "2d6 1+", "2d6<=5", "10d6 7+", "10d6 1+", "3d6+2 8+", "10d6-1 6+"),
        *("d6 7+", "d20+5 22+", "d6+d8 8+", "5d6!! 8+", "2d6+2 cs>=8"),
    ],
)
def test_any_other_target_counts_dice(text):
    assert read(text).counts_successes


@pytest.mark.parametrize(
    ("clean", "others"),
    [
        ("10d6ro1 3+", "10d6 3+ ro1|10d6 3+ reroll 1s|10d6, 3+, re-rolling ones|ro1 10d6 3+"),
        ("10d6ro1 3+", "3+ ro1 10d6|10d6>=3 r1|10d 3+ ro1|10d6 t3 reroll 1's"),
        ("10d6ro1ro2 3+", "10d6 3+ reroll misses|10d6 3+ re-roll 1s and 2s|10d6 3+ ro<=2"),
        ("10d6-1 4+", "10d6 4+ -1|10d6 4+-1|10d6>=4 −1"),
        ("10d6ro1+1 4+", "10d6+1 ro1 4+|10d6 4+ +1 ro1|10d6 4+ ro1+1|10d6ro1 4+ +1"),
        ("10d6ro1ro2ro3ro4-1 4+", "10d6 4+ reroll failures -1"),
        ("10d6 4+", "10d6 t4|10d6 4++|10d6 4+++|10d6cs>=4|>=4 10d6"),
        ("10d6ro1", "10d6 r1"),
        ("10d6ro1ro2", "10d6ro<3"),
        ("10d6rr1", "10d6 ir1|10d6rr<2"),
        ("3d6kh2", "3d6k2|3d6 keep 2|3d6 keep the highest 2"),
        ("3d6dl1", "3d6d1|3d6 d1|3d6pl1|3d6 drop lowest"),
        ("3d6e5e6", "3d6e>4|3d6!5!6|3d6 ie5 ie6|3d6 explode on >=5"),
        ("2d6+3", '2d6+3"|2D6 + 3”|/r 2d6+3|roll 2d6+3'),
        ("3x 2d6", "3#2d6|2d6 3x|2d6 3 times"),
        ("(2d6+1)>=7", "(2d6)>=7 +1"),
        ("(d6)d6ro1 3+", "(d6)d6 3+ ro1"),
        ("3d6", "(2+1)d6"),
        ("10d6 3+ # to Hit", "10d6 3+ to Hit|10d6 3+ to # Hit|10d 3+ to Hit"),
        ("10d6 3+ # to Hit", "10d6 to Hit 3+|10d6 to Hit >=3|10d6 to 3+ Hit"),
        ("10d6ro1 3+ # hitting on", "10d6 hitting on 3+ ro1|10d6, hitting on 3+, rerolling 1s"),
        ("10d6ro1 3+ # to hit", "10d6 3+ to hit reroll 1s|10d6 reroll 1s to hit 3+"),
        ("d20+5 # dex check!", "d20+5 dex check!"),
        ("10d6ro1 3+ # charge", "10d6 3+ reroll 1s charge|10d6, 3+, ro1, charge"),
        ("2d6+3+-1", "2d6 + 3+ -1"),
        ("2d3+1", "2d 3+ 1"),
    ],
)
def test_what_people_type_means_the_same_as_the_clean_form(clean, others):
    for text in others.split("|"):
        assert read(text) == read(clean), text


@pytest.mark.parametrize(
    "words",
    [
        *("AP-1", "AP -1", "D1", "T4", "squad 2", "(melta)", "[fire]", "plus one", "to hit kh"),
        *("reroll hits", "re roll", "rerolls", "reroll 2 dice", "total", "or less", "+ strength"),
        *("on threes", "need nine", "twenty-one", "no reroll 1s", "don’t reroll 1s"),
    ],
)
def test_words_that_may_change_a_roll_are_a_label_only_after_a_hash(words):
    with pytest.raises(DiceError):
        read(f"10d6 3+ {words}")
    assert read(f"10d6 3+ # {words}") == replace(read("10d6 3+"), label=words)


@pytest.mark.parametrize(
    ("text", "mean", "form"),
    [
        ("2d20+5 d1", 26, "2d20dl1+5"),
        ("3d6!>4", 1.2, "3d6e5e6"),
        ("+d20 + 1", 11.5, "2d20kh1+1"),
        ("-d20", -10.5, "2d20kl1"),
        ("2d6 4+", 1, "(2d6)>=4"),
        ("d20+d4+5>=15", 0.55, "(d20+d4+5)>=15"),
        ("2d6+2 8+", 26 / 36, "2d6+2 cs>=8"),
        ("3+ 10d6", 38, "10d6 3+"),
        ("2d6 x3", 21, "3x 2d6"),
        ("d6x6", 21, "d6!"),
        ("d6 ! fire", 4.2, "d6 # label"),
        ("d6r1", 47 / 12, "d6rr1"),
        ("d6ro<3", 25 / 6, "d6ro<=3"),
        ("6d6>4", 2, "6d6>=4"),
        ("4d6d3", 6797 / 1296, "(4d6)d3"),
    ],
)
def test_a_form_that_means_something_else_elsewhere_gets_a_hint(text, mean, form, capsys):
    expression = read(text)
    exact = distribution(expression)
    assert exact.mean == pytest.approx(mean)
    roll = Roll(text, throwing.throw(expression, random.Random(1)))
    assert f"`{form}`" in rolls.roll_screen(roll, 1).text
    assert f"`{form}`" in roll_screen(text, expression, exact).caption
    for flags in ([], ["--odds"], ["--json"]):
        main(["roll", *flags, "--", text])
        assert f"`{form}`" in capsys.readouterr().out


@pytest.mark.parametrize("text", ["2d6+2", "2d6 7+", "10d6 3+", "d20+5", "4d6kh3", "6c", "3d6!"])
def test_a_plain_roll_has_no_hint(text):
    assert hints(read(text)) == []


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("10d6 3", "10d6 3+"),
        ("10d63+", "10d6 3+"),
        ("10d6>=3+", "10d6 3+"),
        ("10d6>=3+2", "10d6+2>=3"),
        ("10d6>=3 + 2", "10d6>=5"),
        ("2d6 7 or less", "2d6<=7"),
        ("charge 2d6", "2d6 # charge"),
        ("2d6 [fire]", "2d6 # [fire]"),
        ("d20+5 adv", "2d20kh1+5"),
        ("d20 with disadvantage", "2d20kl1"),
        ("10d6 d8", "10d6+d8"),
        ("d3d6", "(1d3)d6"),
        ("6 4d6", "6x 4d6"),
        ("4dF", "4d3-8"),
        ("10 dice", "10d6"),
        ("(2d6", "(2d6)"),
        ("hello", "2d6+2"),
    ],
)
def test_a_refusal_offers_what_was_probably_meant(text, form):
    with pytest.raises(DiceError) as refusal:
        read(text)
    assert f"`{form}`" in str(rolls.refusal(text, refusal.value))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("10d6 hitting on threes", "10d6 3+ # hitting on"),
        ("10d6 wounding on fours", "10d6 4+ # wounding on"),
        ("10d6 hit on 3's", "10d6 3+ # hit on"),
        ("10d6 three-up # Squad two", "10d6 3+ # Squad two"),
        ("2d6 need nine", "2d6 9+ # need"),
        ("2d6 needing seven", "2d6 7+ # needing"),
        ("2d6 need seven or less", "2d6<=7 # need"),
        ("2d6 at least seven", "2d6 7+"),
        ("2d6 under seven", "2d6<7"),
        ("2d6 7 or more", "2d6 7+"),
        ("2d6 to charge 9", "2d6 9+ # to charge"),
        ("1d20+5 to hit 15", "d20+5 15+ # to hit"),
        ("two d6", "2d6"),
        ("3d6 pick highest", "3d6kh1"),
        ("4d6 best three", "4d6kh3"),
        ("d6 minus one", "d6-1"),
        ("2d6 plus one", "2d6+1"),
        ("2d6 twice", "2x 2d6"),
        ("3d6 exploding on 5+", "3d6e5e6"),
    ],
)
def test_a_roll_in_words_is_refused_with_one_form_that_keeps_its_meaning(text, meant):
    with pytest.raises(DiceError) as refusal:
        read(text)
    assert [read(form) for form in refusal.value.forms] == [read(meant)]


@pytest.mark.parametrize(
    "text", ["10d6 failing on 3+", "10d6 not 3+", "2d6 damage 3+2", "2d6 + strength 3+ -1"]
)
def test_words_that_may_change_what_follows_them_are_no_label(text):
    with pytest.raises(DiceError):
        read(text)


def names_forms_that_work(error):
    for form in error.forms:
        throwing.throw(read(form), random.Random(1))
    return bool(error.forms)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2d6+", "a number or dice should follow the +"),
        ("2d6>=", "a number should follow the >="),
        ("(2d6", "a ) is missing"),
        ("2d6)", "a ) has no ("),
        ("2d6fireball", '"fireball" is not dice notation'),
        ("2d6 plus strength", '"plus" may be meant to change the roll'),
        ("2d6 to squad 2 and 3", '"2" may be meant to change the roll'),
        ("d6" + " a r1" * 90, "the label in one place"),
        ("10d6 3+ 4+", "one target number"),
        ("2d6+d8 4+ ro1", "put ro straight after its own"),
        ("2d6 7+ reroll misses", "a target for each"),
        ("(d6!)d6", "must have a limit"),
        ("(d6-2)d6", "not be negative"),
        ("(d2000)d6", "2,001 dice"),
        ("d1000ro<500", "name each face"),
        ("d6ro>6", "ro>6 names a face"),
        ("10d6 3", "write it with a +"),
        ("10d6>=3+2", "the dice or the target"),
        ("2d6 $", '"$" is not dice notation'),
        ("# only a label", "type some dice"),
        ("5+5", "no dice"),
        ("0d6", "at least one die"),
        ("d0", "sides"),
        ("4d6kh5", "cannot keep 5 of 4"),
        ("2d6dl2", "cannot drop 2 of 2"),
        ("d6ro7", "a face that the die does not have"),
        ("6ckh2", "Calth dice have no numbers"),
        ("6c 4+", "already count Hits"),
        ("2d6*2 4+", "put it all in brackets"),
        ("1001d6", "1,001 dice"),
        ("11x 100d6", "1,100 dice"),
        ("101x d6", "repeated"),
        ("d6+" * 170 + "1", "511 characters"),
        ("(" * 21 + "d6" + ")" * 21, "20 deep"),
        ("d1!", "explode, for ever"),
        ("d2rr1!", "explode, for ever"),
        ("d2rr1rr2", "re-rolled, for ever"),
        ("d6/0", "divides by zero"),
        ("d6" + "*999999" * 4, "larger than"),
        ("1000d40" + "".join(f"e{n}" for n in range(2, 41)), "ran past"),
    ],
)
def test_a_mistake_is_pointed_at(text, message):
    with pytest.raises(DiceError) as refusal:
        expression = read(text)
        throwing.result(expression, throwing.throw(expression, random.Random(1))[0])
    assert message in str(refusal.value) and names_forms_that_work(refusal.value)


@pytest.mark.parametrize("text", ["d6", "d66", "d20", "c"])
def test_faces_are_fair(text):
    expression, rng = read(f"1000{text}"), random.Random(7)
    sides = expression.pools[0].sides
    faces = Counter(die.face for _ in range(36) for die in throwing.throw(expression, rng)[0][0])
    chi_squared = sum((n - 36_000 / sides) ** 2 for n in faces.values()) * sides / 36_000
    assert len(faces) == sides
    assert chi_squared < {6: 20.5, 20: 43.8, 36: 66.6}[sides]  # p = 0.001


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("2d6+2", 9),
        ("d66", 38.5),
        ("6c", 3),
        ("4d6kh3", 15869 / 1296),
        ("d6ro1", 47 / 12),
        ("d6rr1", 4),
        ("d6!", 4.2),
        ("10d6+1 4+", 20 / 3),
        ("(2d6)>=7", 21 / 36),
        ("d6/2", 1.5),
        ("1000d6 4+", 500),
        ("2d6 9+", 10 / 36),
        ("2d6>=7", 21 / 36),
        ("6d6 > 30", 462 / 6**6),
        ("2d6<=8", 26 / 36),
        ("2d6+2 8+", 26 / 36),
        ("2d6!!kh1", 5.8),
        ("10d6 3+ ro1", 70 / 9),
        ("10d6 4+ -1", 10 / 3),
        ("10d6 t4", 5),
        ("(d6)d6", 12.25),
        ("(2d6)d6 3+", 14 / 3),
    ],
)
def test_exact_means(text, mean):
    cost.check(read(text))
    exact = distribution(read(text))
    assert exact.mean == pytest.approx(mean, abs=1e-8)
    assert sum(exact.chances.values()) == pytest.approx(1)
    assert bool(exact.cut_offs) is ("!" in text)


@pytest.mark.parametrize(
    "text",
    [
        *("3d6ro1rr2", "3d6ro1! 5+", "3d4!kh2", "4d4e1dl1dh1", "3d6kh2 4+", "d6*d4-2c"),
        *("2d6+d8-1>4", "3d4!!dl1dh1", "3d4!!ro1 6+", "(d4-1)d4!dl1", "(d3)d6 4+ reroll misses"),
    ],
)
def test_the_odds_agree_with_the_rolls(text):
    expression, rng = read(text), random.Random(3)
    rolled = Counter(
        throwing.result(expression, throwing.throw(expression, rng)[0]) for _ in range(6000)
    )
    exact = distribution(expression).chances
    assert set(rolled) <= set(exact)
    assert all(abs(rolled[result] / 6000 - chance) < 0.025 for result, chance in exact.items())


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("3d6!!kh2", lambda d6: d6.explode(depth=12).highest(3, 2)),
        ("3d6!! 8+", lambda d6: 3 @ (d6.explode(depth=12) >= 8)),
        ("(2d6)d6", lambda d6: (2 @ d6) @ d6),
        ("(d6-1)d6kh2", lambda d6: d6.map(lambda n: d6.highest(n - 1, 2) if n > 1 else 0)),
    ],
)
def test_compounding_and_a_rolled_number_of_dice_agree_with_icepool(text, theirs):
    die = theirs(icepool.d6)
    chances = {n: ways / die.denominator() for n, ways in die.items()}
    assert distribution(read(text)).chances == chances


def listed_odds(text):
    shown = roll_screen(text, read(text), distribution(read(text))).text
    return [int(result) for result in re.findall(r"\*\*(-?\d+)\*\* ", shown)], shown


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("3d6", 3, 18), ("20d6", 20, 120), ("d100", 1, 100), ("30d6 3+", 0, 30)],
)
def test_odds_list_every_total(text, low, high, capsys):
    assert listed_odds(text)[0] == list(range(low, high + 1))
    main(["roll", text, "--odds"])
    printed = re.findall(r"^ +(\d+) ", capsys.readouterr().out, re.MULTILINE)
    assert printed == [str(total) for total in range(low, high + 1)]


def test_odds_that_cannot_all_fit_say_what_is_left_out():
    for text in ("100d6", "3d6!"):
        results, shown = listed_odds(text)
        assert results == list(range(results[0], results[-1] + 1))
        assert "less than once in 1,000 rolls" in shown
    assert "one in 8" in listed_odds("d1000")[1]
    assert len(listed_odds("d999*999999999999")[1]) < 2400


@pytest.mark.parametrize("die", ["d1", "d6", "d6ro1", "d8rr3", "d66"])
@pytest.mark.parametrize("target", [None, 4])
def test_the_highest_and_lowest_dice_agree_with_icepool(die, target):
    one = icepool.Die(cost.weights(read(die).pools[0]))
    score = {face: int(face >= target) for face in one} if target else None
    for count, kept in [(1, 1), (2, 1), (4, 3), (5, 5), (9, 4)]:
        for code, places in (("kh", slice(-kept, None)), ("kl", slice(kept))):
            text = f"{count}{die}{code}{kept}" + (f" {target}+" if target else "")
            theirs = one.pool(count)[places].sum(score)
            chances = {n: ways / theirs.denominator() for n, ways in theirs.items() if ways}
            assert distribution(read(text)).chances == chances, text


@pytest.mark.parametrize(
    "text",
    [
        "500d6",
        "d1000*d1000",
        "d1000000",
        "2d1000kh",
        "500d100kh250",
        "900d6!dl",
        "(d200)d6",
        "90d20!!dl",
    ],
)
def test_costly_odds_are_refused_before_they_start(text):
    with pytest.raises(DiceError, match="too long"):
        cost.check(read(text))


def test_chosen_dice_are_rerolled_once_and_the_rest_stay():
    expression = read("4d6ro1kh3")
    thrown = throwing.throw(expression, loaded(1, 2, 3, 4, 5))
    assert throwing.rerollable(expression, thrown) == [(0, 0, 1), (0, 0, 2), (0, 0, 3)]
    again = throwing.reroll(expression, thrown, {(0, 0, 1)}, loaded(1))
    assert rolls.lines(expression, again) == ["[1→2, 3→~~1~~, 4, 5] = **11**"]


def test_the_dice_that_set_the_number_of_dice_cannot_be_rerolled():
    expression = read("(d6)d6")
    thrown = throwing.throw(expression, loaded(2, 3, 4))
    assert throwing.rerollable(expression, thrown) == [(0, 1, 0), (0, 1, 1)]
    assert [name for name, _ in rolls.groups(Roll("(d6)d6", thrown))] == ["3", "4"]


def survives(text):
    """Anything is either refused in words, or rolled and shown inside Discord's limits."""
    try:
        expression = read(text)
        thrown = throwing.throw(expression, random.Random(1))
        screen = rolls.roll_screen(Roll(text, thrown), 10**18)
    except DiceError as error:
        assert 0 < len(str(rolls.refusal(text, error))) < 500 and names_forms_that_work(error)
        return None
    assert len(screen.text) <= 4000
    check_components(view_for(screen, Address(10**9)).to_components())
    if throwing.rerollable(expression, thrown):
        picker = rolls.reroll_screen(Roll(text, thrown), [0])
        check_components(view_for(picker, Address(10**9)).to_components())
    return expression


@pytest.mark.parametrize(
    "text",
    [
        "1000d6",
        "1000c",
        "1000d1000000",
        "100x 10d1000",
        "+".join(["4d20"] * 60) + "#" + "x" * 190,
        "100x d999999*999999999",
    ],
)
def test_large_results_fit_one_message(text):
    assert survives(text)


PIECES = [
    *"0123456789dDcx+-*/()!%<>=# e",
    "kh",
    "kl",
    "dl",
    "dh",
    "ro",
    "rr",
    "d6",
    "66",
    " 3+",
    *("k", "r", "t", "cs", "!!", "(d3)", '"', ", ", " hit", " reroll ", "1s", "misses"),
    "²",
    "٣",
]
numbers = st.integers(1, 8)
pools = st.builds(
    "{}d{}{}".format,
    numbers | st.sampled_from(["(d3)", "(d4-1)", "(2c)"]),
    st.sampled_from([2, 3, 6, 10, 66]),
    st.lists(
        st.sampled_from(["kh", "dl", "ro1", "rr2", "!", "kl2", "!!", "k2", "d1", "r<3", "e>5"]),
        max_size=2,
    ).map("".join),
)
sums = st.recursive(
    pools | numbers.map(str) | numbers.map("{}c".format),
    lambda inner: st.builds("({}{}{})".format, inner, st.sampled_from("+-*/"), inner),
    max_leaves=3,
)


@thorough
@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_text_crashes_the_roller(text):
    survives(text)


@settings(thorough, max_examples=max(60, EXAMPLES // 20))
@given(
    sums | pools,
    st.sampled_from(["", " 4+", "<3", " 9+", "<=8", " t4 -1", " 3+ ro1", " 3+ reroll misses"]),
)
def test_a_roll_is_always_one_that_the_odds_allow(body, target):
    if (expression := survives(body + target)) is None:
        return
    try:
        cost.check(expression)
        exact = distribution(expression)
    except DiceError:
        return
    assert (
        throwing.result(expression, throwing.throw(expression, random.Random(1))[0])
        in exact.chances
    )
    assert png(roll_screen(body, expression, exact).picture)
