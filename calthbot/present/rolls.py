"""A roll in words: how it was read, every die, and the result."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from calthbot.core.people import mention
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import clip, count, dice_count, listed, quoted
from calthbot.dice import throwing
from calthbot.dice.expression import Bracket, DiceError, Expression, Kind, Node, Pool, Target
from calthbot.dice.faces import DIE, FACE, Face
from calthbot.dice.hints import hints
from calthbot.dice.notation import read
from calthbot.dice.throwing import Die, Handful, Spot, Throw

SLIP = "slip"
"""Begins the route of a control whose state is in the dice tray."""
_ROOM = 2200
"""For the dice themselves. The expression, its reading and hints take the rest of a message."""
_LONGEST_READING = 700
_MOST_UNSORTED = 10
_MOST_SHOWN, _MOST_TALLIED, _MOST_OPTIONS = 200, 20, 25
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_COMPARED = {
    ">=": "{} or more",
    ">": "more than {}",
    "<=": "{} or less",
    "<": "less than {}",
    "=": "exactly {}",
}
_KEEPS = {
    "kh": "keep the highest",
    "kl": "keep the lowest",
    "dh": "drop the highest",
    "dl": "drop the lowest",
}


@dataclass(frozen=True, slots=True)
class Roll:
    text: str
    thrown: Throw
    private: bool = False
    rerolled: bool = False
    """Its one re-roll of chosen dice has been used."""


def refusal(text: str, error: DiceError) -> Refused:
    why = re.sub(r"[*_~|\\\[]", r"\\\g<0>", error.why).replace("`", "'").replace("@", "@\u200b")
    return Refused(f"{quoted(text)}: {why}. Try {listed(map(quoted, error.forms), 'or')}.")


def reading(expression: Expression) -> str:
    """How the expression was understood."""
    target = expression.target
    if target and not target.on_total:
        text = " and ".join(_pool_reading(pool) for pool in expression.scoring)
        each = f", {target.modifier:+} on each die" if target.modifier else ""
        text += f"{each}, counting each that is {_goal(target)}"
    else:
        text = _node_reading(expression.body, alone=True)
        text += f", testing for a total of {_goal(target)}" if target else ""
    return f"{expression.repeats} times: {text}" if expression.repeats > 1 else text


def notes(expression: Expression, opening: str, *more: str) -> str:
    """The small print under a roll or its odds: the reading, and any hints."""
    first = " ".join([f"{opening} {clip(reading(expression), _LONGEST_READING)}.", *more])
    return "\n".join(f"-# {line}" for line in (first, *hints(expression)))


def lines(expression: Expression, thrown: Throw) -> list[str]:
    """One for each repeat. Many dice are tallied, and very many repeats give only their results."""
    for detailed in (True, False):
        shown = [_line(expression, handfuls, detailed) for handfuls in thrown]
        shown += _tallies(expression, thrown[0]) if detailed and not thrown[1:] else []
        if sum(len(line) + 1 for line in shown) <= _ROOM:
            return shown
    results = [throwing.result(expression, handfuls) for handfuls in thrown]
    return [clip(", ".join(f"{result}" for result in results), _ROOM), "-# Too many dice to show."]


def roll_screen(roll: Roll, user: int, second: bool = False) -> Screen:
    expression = read(roll.text)
    typed = quoted(expression.notation, 500)
    label = f" · {quoted(expression.label, 500)}" if expression.label else ""
    head = f"🎲 {mention(user)} {'re-rolls some of' if second else 'rolls'} {typed}{label}"
    note = notes(expression, "Read as:")
    buttons = [Button("Roll again", "slip again", Tone.MAIN), Button("Odds", "slip odds")]
    if not roll.rerolled and throwing.rerollable(expression, roll.thrown):
        buttons.append(Button("Re-roll some", "slip choose"))
    return Screen("\n".join([head, *lines(expression, roll.thrown), note]), footer=buttons)


def groups(roll: Roll) -> list[tuple[str, list[Spot]]]:
    """What can be chosen for a re-roll: each die, or with many dice, all that show one face."""
    expression = read(roll.text)
    pools, spots = expression.pools, throwing.rerollable(expression, roll.thrown)
    found: dict[object, list[Spot]] = {}
    for spot in sorted(spots, key=lambda s: (s[1], pools[s[1]].worth(_at(roll, s).face), s)):
        shown = _face(pools[spot[1]], _at(roll, spot).face)
        found.setdefault(spot if len(spots) <= _MOST_OPTIONS else (spot[1], shown), []).append(spot)
    named = []
    for group in list(found.values())[:_MOST_OPTIONS]:
        repeat, number, _ = group[0]
        name = _face(pools[number], _at(roll, group[0]).face, named=True)
        name = f"All {len(group)} showing {name}" if group[1:] else name
        name += f" ({_notation(pools[number])})" if expression.scoring[1:] else ""
        named.append(
            (name + (f", roll {repeat + 1}" if roll.thrown[1:] and not group[1:] else ""), group)
        )
    return named


def reroll_screen(roll: Roll, chosen: Collection[int]) -> Screen:
    offered = groups(roll)
    options = [Button(name, f"slip {number}") for number, (name, _) in enumerate(offered)]
    menu = Menu(
        "Dice to re-roll", options, many=True, chosen=[f"slip {number}" for number in chosen]
    )
    dice = sum(len(offered[number][1]) for number in chosen)
    route = f"slip reroll {sum(1 << number for number in chosen):x}"
    confirm = [Button(f"Re-roll {dice_count(dice)}", route, Tone.GO)] if dice else []
    text = "\n".join(
        [*lines(read(roll.text), roll.thrown), "**Choose the dice.** You can do this once."]
    )
    return Screen(text, menus=[menu], footer=confirm)


def _at(roll: Roll, spot: Spot) -> Die:
    return roll.thrown[spot[0]][spot[1]][spot[2]]


def _goal(target: Target) -> str:
    return _COMPARED[target.compare].format(target.number)


def _notation(pool: Pool) -> str:
    size = {Kind.CALTH: "c", Kind.TENS_AND_UNITS: "d66"}.get(pool.kind, f"d{pool.sides}")
    return f"{_node_reading(pool.rolled_count or pool.count)}{size}"


def _pool_reading(pool: Pool) -> str:
    if pool.kind is Kind.CALTH:
        number = _node_reading(pool.rolled_count or pool.count)
        return f"the Hits on {number} Calth {'die' if number == '1' else 'dice'}"
    asides = ["roll for the number of dice"] if pool.rolled_count else []
    asides += ["tens and units"] if pool.kind is Kind.TENS_AND_UNITS else []
    for faces, text in (
        (pool.reroll_once, "re-roll {} once"),
        (pool.reroll_always, "re-roll {} until gone"),
        (
            pool.explode,
            "{} roll again and add to their die" if pool.compounds else "another die for {}",
        ),
    ):
        asides += [text.format(listed(f"{face}s" for face in sorted(faces)))] if faces else []
    asides += [f"{_KEEPS[keep.code]} {keep.count}" for keep in pool.keeps]
    return _notation(pool) + (f" ({', '.join(asides)})" if asides else "")


def _node_reading(node: Node, alone: bool = False) -> str:
    if isinstance(node, int):
        return str(node).replace("-", "−")
    if isinstance(node, Bracket):
        return f"({_node_reading(node.inside)})"
    if isinstance(node, Pool):
        return _pool_reading(node) + (
            ", added up" if alone and node.count > 1 and node.kind is not Kind.CALTH else ""
        )
    parts = [
        (s, _node_reading(part) + (" rounded down" if s == "/" else "")) for s, part in node.parts
    ]
    return _joined(parts)


def _joined(parts: list[tuple[str, str]]) -> str:
    (first, text), *rest = parts
    return "".join(
        ["−" if first == "-" else "", text, *(f" {_SIGNS[s]} {part}" for s, part in rest)]
    )


def _line(expression: Expression, handfuls: tuple[Handful, ...], detailed: bool) -> str:
    target, result = expression.target, throwing.result(expression, handfuls)

    def shown(node: Node, each: Target | None = None) -> str:
        if isinstance(node, Pool):
            dice = _handful(node, handfuls[node.number], each, detailed)
            return f"{shown(node.rolled_count)} dice: {dice}" if node.rolled_count else dice
        if isinstance(node, Bracket):
            return f"({shown(node.inside)})"
        return (
            _node_reading(node)
            if isinstance(node, int)
            else _joined([(s, shown(p)) for s, p in node.parts])
        )

    if target and not target.on_total:
        dice = " ".join(shown(pool, target) for pool in expression.scoring)
        return f"{dice} → **{count(result, 'success', 'successes')}**"
    if target:
        total = throwing.total(expression.body, handfuls)
        return f"{shown(expression.body)} = {total} → **{'success' if result else 'failure'}**"
    body = expression.body
    if isinstance(body, Pool) and body.kind is Kind.CALTH:
        faces = Counter(DIE[die.face] for die in handfuls[body.number])
        others = f"{count(faces[Face.CRITICAL], 'Critical')} among them; "
        others += count(faces[Face.SHIELD], "Shield")
        return f"{shown(body)} **{count(result, 'Hit')}** ({others})"
    return f"{shown(body)} = **{result}**"


def _face(pool: Pool, face: int, named: bool = False) -> str:
    if pool.kind is not Kind.CALTH:
        return str(face)
    return f"{FACE[DIE[face]]} {DIE[face].name.capitalize()}" if named else FACE[DIE[face]]


def _tallies(expression: Expression, handfuls: tuple[Handful, ...]) -> list[str]:
    """For each big handful that is shown die by die, and has many dice to a face."""
    target = expression.target if expression.counts_successes else None
    return [
        f"-# {f'{_notation(pool)}: ' if expression.scoring[1:] else ''}"
        + _tally(pool, handfuls[pool.number], target)
        for pool in expression.scoring
        if pool.kind is not Kind.CALTH
        and pool.sides <= _MOST_TALLIED
        and max(_MOST_UNSORTED, pool.sides) < len(handfuls[pool.number]) <= _MOST_SHOWN
    ]


def _tally(pool: Pool, handful: Handful, target: Target | None) -> str:
    scores = throwing.kept_scores(pool, handful)
    lost = len(throwing.scores(pool, handful)) - len(scores) if pool.keeps else 0
    dropped = f"; {lost} dropped" if lost else ""
    tally = Counter(map(partial(_face, pool), scores) if pool.kind is Kind.CALTH else scores)
    if len(tally) > _MOST_TALLIED:
        return f"{dice_count(len(scores))}, from {scores[0]} to {scores[-1]}{dropped}"
    passes = set(filter(target.met_by, set(scores))) if target else ()
    each = (f"**{face}** ×{n}" if face in passes else f"{face} ×{n}" for face, n in tally.items())
    return ", ".join(each) + dropped


def _handful(pool: Pool, handful: Handful, target: Target | None, detailed: bool) -> str:
    if len(handful) > _MOST_SHOWN or (not detailed and len(handful) > 6):
        return f"[{_tally(pool, handful, target)}]"
    is_plain = not (target or pool.keeps or pool.explode or pool.kind is Kind.CALTH)
    if is_plain and not any(die.before for die in handful):
        faces = [die.face for die in handful]
        return str(sorted(faces) if len(faces) > _MOST_UNSORTED else faces)
    kept, scores = throwing.kept(pool, handful), throwing.scores(pool, handful)
    if len(scores) > _MOST_UNSORTED:
        scores.sort()
    shown, name = [], partial(_face, pool) if pool.kind is Kind.CALTH else str

    def past(die: Die) -> str:
        return "".join(f"{name(face)}→" for face in die.before) if detailed else ""

    for score, start, stop in scores:
        die = handful[start]
        face = f"{name(die.face)}!" if die.face in pool.explode else name(die.face)
        for more in handful[start + 1 : stop] if pool.compounds else ():
            face += f"+{past(more)}{more.face}{'!' * (more.face in pool.explode)}"
        if start not in kept:
            face = f"~~{face}~~"
        elif target and target.met_by(score):
            face = f"**{face}**"
        shown.append(past(die) + face if die.before else face)
    if pool.kind is Kind.CALTH and handful and not any(die.before for die in handful):
        return "".join(sorted(shown, key=list(FACE.values()).index))
    return f"[{', '.join(shown)}]"
