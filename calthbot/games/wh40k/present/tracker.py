"""The tracker card. It is public, so of a secret it shows only that there is one."""

import re
from collections.abc import Iterator

from calthbot.core.words import clip, count, sentence
from render.scene import Banner, Fact, Gauge, Heading, Team, Track, Tracker
from ..rules.battle import Battle, State
from ..rules.book import Tally
from ..rules.terms import PLAYERS, Phase, Side
from .shelf import opened

Row = Heading | Fact | Gauge | Track

_TEAMS = {Side.ATTACKER: Team.BLUE, Side.DEFENDER: Team.RED}
_MOST_GAUGED = 15


def tracker(state: State) -> Tracker:
    battle = opened(state)
    status = f"Round {state.round}" if state.round else ""
    banners = tuple(_banner(battle, side) for side in PLAYERS)
    rows = [*_clock(battle), *_tallies(battle), *_off_the_table(battle)]
    if not state.result:
        rows.append(Heading("To win"))
        rows += [Fact(side.label, goal) for side, goal in battle.mission.goals.items()]
    theatres = " · ".join(theatre.name for theatre in battle.theatres)
    if theatres and not state.rolled:
        rows.insert(0, Fact("Theatre", theatres))
    elif theatres:
        rows.append(Heading(theatres))
        rows += [Fact(name, sentence(_bare(text))) for name, text in state.rolled.items()]
    return Tracker(battle.mission.name, status, banners, tuple(rows))


def _banner(battle: Battle, side: Side) -> Banner:
    points = "" if battle.mission.verdicts else f" · {battle.vp(side)} VP"
    badge = "Turn" if battle.active is side else ""
    return Banner(_TEAMS[side], side.label, f"{battle.state.cp[side]} CP{points}", badge)


def _clock(battle: Battle) -> Iterator[Row]:
    state = battle.state
    for side in battle.mission.sides[len(PLAYERS) :]:
        yield Fact(f"{side.label}’s CP", str(state.cp[side]))
    if state.result:
        yield Fact("Result", state.result, urgent=True)
        return
    turn = f"{battle.active.label}’s " if battle.active else ""
    ending = f"{turn}turn, ending" if state.phase is Phase.TURN_END else turn + state.phase.label
    yield Fact("Now", ending)
    if state.phase is not Phase.RECKONING:
        fewest = (
            "" if battle.mission.rounds else f", {battle.book.core.certain_rounds.value} at least"
        )
        yield Gauge(f"Round{fewest}", state.round, battle.last_round)


def _tallies(battle: Battle) -> Iterator[Row]:
    recorded: dict[str, list[str]] = {}
    for tally in battle.mission.tallies:
        value = battle.count(tally.id)
        if tally.steps:
            yield Track(tally.name, tuple((step, n < value) for n, step in enumerate(tally.steps)))
        elif tally.side and not tally.vp and tally.most <= _MOST_GAUGED:
            yield Gauge(tally.name, min(value, tally.most), tally.most, _TEAMS[tally.side])
        elif value:
            under = f"{tally.side.label}’s VP" if tally.side and tally.vp else "Recorded"
            recorded.setdefault(under, []).append(_entry(tally, value))
    for under, entries in recorded.items():
        yield Fact(under, " · ".join(entries))


def _entry(tally: Tally, value: int) -> str:
    if tally.vp:
        return f"{re.split(r': | [(]', tally.name)[0]} {value * tally.vp}"
    return tally.name + (f" {value}" if tally.most > 1 else "")


def _off_the_table(battle: Battle) -> Iterator[Row]:
    state = battle.state
    if state.result:
        return
    if battle.hidden:
        secret = count(len(state.markers), "marker") if state.markers else "The Attacker’s Warlord"
        yield Fact("Hidden", secret)
    waiting: dict[str, list[str]] = {}
    for unit in state.waiting:
        under = "Coming back" if unit.destroyed else f"{unit.side.label} reserves"
        waiting.setdefault(under, []).append(_bare(unit.name))
    for under, names in waiting.items():
        yield Fact(under, clip(", ".join(names), 300))


def _bare(markdown: str) -> str:
    return markdown.replace("`", "").replace("\u200b", "")
