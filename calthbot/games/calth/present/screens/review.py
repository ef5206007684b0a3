"""A finished game's review: the chart, and a page for each turning point."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from calthbot.core.screen import ALT_TEXT_LIMIT, Screen
from calthbot.core.words import clip, count, estimate, listed, possessive
from render import scene as art
from ...content.library import Bundle
from ...players.danger import dangers_after
from ...players.review import (
    SIGN,
    Account,
    Choice,
    Judged,
    Step,
    cards_played,
    turning_points,
    unadjusted,
)
from ...rules import answers as an, events as ev
from ...rules.game import Game, View
from ...rules.hexes import place
from ...rules.terms import Side
from ..wording import clock
from ..wording.names import CREST, SIDE, title
from ..wording.order_words import order_text
from ..wording.report import alt_text
from ..wording.story import story
from .hints import reasons
from .risks import threats_text
from .scene import TEAM, board_scene, ways

UM, WB = Side
_STORY_LIMIT = 900
_NOTICEABLE = 0.02
_ASIDES = (ev.TakenBack, ev.TimedOut, ev.StandingOrder)
_SMALL_PRINT = (
    "-# Chances are the captain's estimates, and a point is 1% of chance. Unexplained is where it "
    "changed its mind, with no roll or order to blame."
)


def review_pages(
    bundle: Bundle, step_at: Callable[[int], Step], parts: Sequence[Sequence[Judged]]
) -> list[Screen]:
    judged = [one for part in parts for one in part]
    end = Game(bundle.content, step_at(len(judged) - 1).after).view_for(None)
    places = turning_points(judged)
    return [
        _overview(end, judged, places),
        *(
            _turning_point(end, step_at(at), judged[at], number)
            for number, at in enumerate(places, 1)
        ),
    ]


def _overview(end: View, judged: Sequence[Judged], places: Sequence[int]) -> Screen:
    account, outcome = Account.of(judged), end.position.outcome
    assert outcome
    side = outcome.winner or (UM if account.end >= account.start else WB)
    journey = (
        f"The {possessive(SIDE[side])} chance went from {_own(side, account.start)} to "
        f"{_own(side, account.end)}"
    )
    causes = {"Dice and cards": account.dice, "Decisions": account.decisions}
    causes |= {"Adjustments": account.adjustments} if account.adjustments else {}
    causes |= {"Unexplained": account.unexplained}
    parts = listed(f"{name.lower()} {_points(SIGN[side] * part)}" for name, part in causes.items())
    split = f"{journey}: {parts}."
    points = [_headline(end, judged[at], number) for number, at in enumerate(places, 1)]
    lines = [
        f"**{_verdict(side, account)}** {split}",
        *(_faults(one, judged, account) for one in Side),
        "### Turning points" if points else "No single action changed the chances much.",
        *points,
        _SMALL_PRINT,
    ]
    rounds = [one.round for one in judged]
    chart = art.Fortunes(
        end.scenario.name,
        "Chance to win",
        (SIDE[UM], SIDE[WB]),
        (*(one.before for one in judged), account.end),
        tuple((at, n) for at, n in enumerate(rounds) if not at or n != rounds[at - 1]),
        tuple(places),
        tuple(causes.items()),
    )
    ending = f"{clock.verdict(end, outcome)}. {clock.reason(end, outcome)}"
    heading = f"## Review of {title(end.scenario)}\n{ending}"
    return Screen(heading, chart, _alt(chart, side, split), "\n".join(lines))


def _alt(chart: art.Fortunes, side: Side, split: str) -> str:
    marks = "; ".join(
        f"{number}, from {_own(side, chart.chances[at])} to {_own(side, chart.chances[at + 1])}"
        for number, at in enumerate(chart.marks, 1)
    )
    rounds = ", ".join(f"round {n} {_own(side, chart.chances[at])}" for at, n in chart.rounds)
    text = f"A chart of each side's chance of winning, action by action. {split} "
    text += f"Turning points: {marks or 'none'}. As each round began: {rounds}."
    return clip(text, ALT_TEXT_LIMIT)


def _verdict(side: Side, account: Account) -> str:
    """Of what went this side's way, how much was which."""
    dice, decisions = (SIGN[side] * part for part in (account.dice, account.decisions))
    if SIGN[side] * account.adjustments > max(dice, decisions, _NOTICEABLE):
        return "Adjustments counted for more than luck or decisions."
    if max(dice, decisions) < _NOTICEABLE:
        return "The captain cannot put it down to luck or to decisions."
    is_partial = SIGN[side] * account.unexplained > (max(0, dice) + max(0, decisions)) / 2
    it = "What the captain can explain was" if is_partial else "It was"
    if dice <= -_NOTICEABLE:
        return f"{it} decisions, in spite of the luck."
    if decisions <= -_NOTICEABLE:
        return f"{it} luck, in spite of the decisions."
    share = round(10 * max(0, dice) / (max(0, dice) + max(0, decisions))) * 10
    if share in (0, 100):
        return f"{it} nearly all {'luck' if share else 'decisions'}."
    return f"{it} about {share}% luck and {100 - share}% decisions."


def _faults(side: Side, judged: Sequence[Judged], account: Account) -> str:
    own = [one.choice for one in judged if one.side is side and one.choice]
    who, orders = f"{CREST[side]} **{SIDE[side]}**:", count(len(own), "order")
    if not own:
        return f"{who} no orders to judge."
    faults = sum(choice.better is not None for choice in own)
    cost = count(round(100 * account.given_away[side]), "point")
    return f"{who} {orders} gave away {cost}. The captain would change {faults or 'none'}."


def _causes(judged: Judged) -> dict[str, float]:
    """What made it a turning point, for the side that acted. Its page tells each of these."""
    cards, luck = (SIGN[judged.side] * part for part in (judged.cards, judged.luck))
    parts = {"order": -judged.cost, "card": cards, "luck": luck}
    names = ["order"] * bool(judged.choice and judged.choice.better)
    names += [name for name in ("card", "luck") if abs(parts[name]) >= _NOTICEABLE]
    return {name: parts[name] for name in names or [max(parts, key=lambda n: abs(parts[n]))]}


def _headline(end: View, judged: Judged, number: int) -> str:
    side, choice = judged.side, judged.choice
    causes = [f"{name} {_points(part)}" for name, part in _causes(judged).items()]
    order = f" {order_text(end.content, choice.given)}" if choice else ""
    return (
        f"**{number}.** Round {judged.round}, {CREST[side]}{order}: their chance "
        f"{_own(side, judged.before)} → {_own(side, judged.after)} ({', '.join(causes)})"
    )


def _turning_point(end: View, step: Step, judged: Judged, number: int) -> Screen:
    side, choice = judged.side, judged.choice
    game = Game(end.content, (choice.granted_in if choice else None) or step.before)
    view = game.view_for(None)
    events = [ev.as_seen_by(None, e) for e in unadjusted(step.events) if not isinstance(e, _ASIDES)]
    heading = (
        f"## Turning point {number} · Round {judged.round}\n"
        f"{CREST[side]} The {possessive(SIDE[side])} chance went from "
        f"**{_own(side, judged.before)}** to **{_own(side, judged.after)}**."
    )
    lines = _comparison(game.view_for(side), side, choice) if choice else []
    lines += [*_cards(end, judged, events), *_luck(judged, events)]
    lines += ["### What happened", story(end, events, _STORY_LIMIT)]
    scene = board_scene(view, side)
    scene = replace(
        _with_orders(scene, end, side, choice) if choice else scene,
        header=scene.header and replace(scene.header, title=f"Turning point {number}"),
    )
    marked = " ".join(caption.text + "." for caption in scene.captions) if choice else ""
    alt = clip(f"The board before the order. {marked} {alt_text(view, side)}", ALT_TEXT_LIMIT)
    return Screen(heading, scene, alt, "\n".join(lines))


def _comparison(view: View, side: Side, choice: Choice) -> list[str]:
    played = order_text(view.content, choice.given)
    given = f"**Played:** {played}, worth {_own(side, choice.expected)}."
    if choice.better is None:
        return [f"{given} It was as good as any order that the captain found."]
    better = choice.better.answer
    why = (
        [view.content.cards[better.card].text]
        if isinstance(better, an.PlayCard)
        else reasons(view, view.position.units[better.unit], better, choice.better.errand)
    )
    worth = _own(side, choice.expected + SIGN[side] * choice.missed)
    return [
        given,
        *_exposure(view, choice.given),
        f"**Better:** {order_text(view.content, better)}, worth {worth}. {' '.join(why)}",
        *_exposure(view, better),
    ]


def _exposure(view: View, order: an.Order | an.PlayCard) -> list[str]:
    """The worst attack that a move or a Hold leaves its unit open to, as the panel warned."""
    if not isinstance(order, an.Advance | an.Run | an.Consolidate | an.Hold):
        return []
    dangers = dangers_after(view, view.position.units[order.unit], order)
    return [f"-# Risk in **{d.hex}**: {threats_text(d.threats[:1])}" for d in dangers if d.threats]


def _cards(end: View, judged: Judged, events: Sequence[ev.Event]) -> list[str]:
    if (gain := _causes(judged).get("card")) is None:
        return []
    names = listed(f"**{end.content.cards[c].name}**" for c in cards_played(judged.side, events))
    return [
        f"🃏 Playing {names} added {count(round(100 * gain), 'point')}. The chart counts a card "
        "only once it is played."
    ]


def _luck(judged: Judged, events: Sequence[ev.Event]) -> list[str]:
    side, causes = judged.side, _causes(judged)
    if (luck := causes.get("luck")) is None:
        return []
    action = list(takewhile(lambda event: not isinstance(event, ev.RoundBegan), events))
    is_ambush = any(isinstance(e, ev.CardPlayed) and e.side is not side for e in action)
    what = "The dice and the enemy's cards" if is_ambush else "The dice"
    what += ", with those that opened the next round," * (len(action) < len(events))
    how = "then went" if len(causes) > 1 else "turned it: they went"
    return [
        f"🎲 {what} {how} {count(round(100 * abs(luck)), 'point')} "
        f"{'better' if luck > 0 else 'worse'} than the {SIDE[side]} could expect."
    ]


def _with_orders(scene: art.Scene, end: View, side: Side, choice: Choice) -> art.Scene:
    """The order given is A, with a solid arrow. The better one is B, with a dashed arrow."""
    shown = [("A", "Played", choice.given, art.TrailKind.MOVE)]
    if choice.better:
        shown.append(("B", "Better", choice.better.answer, art.TrailKind.PLANNED))
    trails, numbers, captions, hints = [], [], [], []
    for letter, word, order, kind in shown:
        paths = [(tuple(map(place, path)), how) for path, how in ways(order, kind)]
        trails += [art.Trail(cells, how, TEAM[side]) for cells, how in paths]
        if hex := order.chosen if isinstance(order, an.PlayCard) else order.unit:
            cells, how = paths[0] if paths else ((place(hex),), kind)
            # Along a short move, the letter would hide the arrow.
            numbers.append(art.Number(cells[-1:] if how is kind else cells, letter, TEAM[side]))
            hints.append(art.Hint(place(hex), art.HintKind.CHOSEN))
        if isinstance(order, an.Shoot | an.Assault) and "/" not in order.target:
            hints.append(art.Hint(place(order.target), art.HintKind.TARGET))
        text = f"{letter} · {word}: {order_text(end.content, order)}"
        captions.append(art.Caption(text, None if letter == "B" else TEAM[side]))
    return replace(
        scene,
        trails=tuple(dict.fromkeys(trails)),
        numbers=tuple(numbers),
        hints=tuple(dict.fromkeys(hints)),
        captions=tuple(captions),
    )


def _own(side: Side, chance: float) -> str:
    own = chance if side is UM else 1 - chance
    return f"{own:.0%}" if own in (0, 1) else estimate(own)


def _points(change: float) -> str:
    points = round(100 * change)
    return f"{points:+}".replace("-", "−") if points else "0"
