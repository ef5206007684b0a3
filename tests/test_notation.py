"""Dice notation: reading it, rolling it, and its exact odds."""

import os
import random
from collections import Counter
from types import SimpleNamespace

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calthbot.chat.layout import Address, view_for
from calthbot.dice import cost, throwing
from calthbot.dice.distribution import distribution
from calthbot.dice.expression import DiceError
from calthbot.dice.notation import read
from calthbot.present import odds, rolls
from calthbot.present.rolls import Roll
from calthbot.present.scene import png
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
    ],
)
def test_the_reply_says_how_it_was_read(text, reading):
    assert rolls.reading(read(text)) == reading


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2d6+", "a number or dice should follow the +"),
        ("2d6>=", "a number should follow the >="),
        ("(2d6", "a ) is missing"),
        ("2d6)", "a ) has no ("),
        ("2d6 fireball", '"fireball" is not dice notation. A label goes after a #'),
        ("10d6 3", "write it with a +"),
        ("10d6>=3+2", '"+2" cannot follow'),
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
    assert message in str(refusal.value)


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
    ["3d6ro1rr2", "3d6ro1! 5+", "3d4!kh2", "4d4e1dl1dh1", "3d6kh2 4+", "d6*d4-2c", "2d6+d8-1>4"],
)
def test_the_odds_agree_with_the_rolls(text):
    expression, rng = read(text), random.Random(3)
    rolled = Counter(
        throwing.result(expression, throwing.throw(expression, rng)[0]) for _ in range(6000)
    )
    exact = distribution(expression).chances
    assert set(rolled) <= set(exact)
    assert all(abs(rolled[result] / 6000 - chance) < 0.025 for result, chance in exact.items())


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
    "text", ["500d6", "d1000*d1000", "d1000000", "2d1000kh", "500d100kh250", "900d6!dl"]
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


def survives(text):
    """Anything is either refused in words, or rolled and shown inside Discord's limits."""
    try:
        expression = read(text)
        thrown = throwing.throw(expression, random.Random(1))
        screen = rolls.roll_screen(Roll(text, thrown), 10**18)
    except DiceError as error:
        assert 0 < len(str(rolls.refusal(text, error))) < 400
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
    "²",
    "٣",
]
numbers = st.integers(1, 8)
pools = st.builds(
    "{}d{}{}".format,
    numbers,
    st.sampled_from([2, 3, 6, 10, 66]),
    st.lists(st.sampled_from(["kh", "dl", "ro1", "rr2", "!", "kl2"]), max_size=2).map("".join),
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
@given(sums, st.sampled_from(["", " 4+", "<3"]))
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
    assert png(odds.roll_screen(body, expression, exact).picture)
