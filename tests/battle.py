"""Positions and scripted dice, so that a test reads like one of the rulebook's examples."""

import json
from dataclasses import replace

from calthbot.dice.faces import DIE, Face
from calthbot.games.calth.content import library
from calthbot.games.calth.content.schema import build_content
from calthbot.games.calth.players.standing import Cue, Orders, standing_answer
from calthbot.games.calth.present.wording.refusals import explain
from calthbot.games.calth.rules import orders
from calthbot.games.calth.rules.answers import (
    Advance,
    Assault,
    Consolidate,
    Hold,
    PlayCard,
    Run,
    Shoot,
)
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.position import Cards, Model, Phase, Unit
from calthbot.games.calth.rules.procedure import Decision, Question, Roll
from calthbot.games.calth.rules.setup import new_position
from calthbot.games.calth.rules.terms import Action, Side

UM, WB = Side.ULTRAMARINES, Side.WORD_BEARERS
OPEN = ". . . . . . . . .\n" * 9


def grid(**kinds):
    """An open 9 by 9 map, with hexes such as wall="C2 C3", rubble="D4" or abyss="E5"."""
    rows = [["."] * 9 for _ in range(9)]
    for kind, hexes in kinds.items():
        for hex in hexes.split():
            symbol = {"wall": "#", "rubble": "r", "abyss": "~"}[kind]
            rows[int(hex[1:]) - 1][ord(hex[0]) - ord("A")] = symbol
    return "\n".join(" ".join(row) for row in rows)


def sandbox(map):
    """The built-in models and cards, on this map, with no special rules."""
    tables = json.loads(library.scenarios()[1].text)
    tables["map"] = {"grid": OPEN} | map
    for stage in tables["scenario"]["setup"]:
        stage["zone"] = ""
    tables["scenario"]["rules"] = []
    return build_content(tables)


def models(content, side, hex, text):
    """Read "2 boltgun, sergeant+power-fist, terminator". Gear alone is a Veteran's."""
    found = []
    for part in text.split(","):
        *number, kind = part.split()
        first, *rest = kind.split("+")
        profile, gear = (first, rest) if first in content.profiles else ("veteran", [first, *rest])
        for _ in range(int(number[0]) if number else 1):
            gear = tuple(gear) or content.profiles[profile].gear
            found.append(Model(f"{hex}.{len(found) + 1}", side, "", profile, gear))
    return tuple(found)


def position(
    ultramarines=None,
    word_bearers=None,
    *,
    scenario=None,
    turn=UM,
    hand="",
    points=None,
    damage=(),
    reserves="",
    state=None,
    **map,
):
    """Round 1, with 2 TP a unit. Models are named after their first hex: "B2.1", "B2.2"..."""
    content = library.scenarios()[scenario].content if scenario else sandbox(map)
    start = new_position(content)
    start.reserves = tuple(model for model in start.reserves if model.force in reserves.split())
    start.phase, start.round, start.turn = Phase.ACTION, 1, turn
    for side, units in ((UM, ultramarines), (WB, word_bearers)):
        for hex, text in (units or {}).items():
            unit = models(content, side, hex, text)
            unit = tuple(replace(m, damage=damage) if m.profile == "gharax" else m for m in unit)
            start.units[hex] = Unit(side, hex, unit, (points or {}).get(hex, 2))
        held = tuple(id for id in hand.split() if content.cards[id].side is side)
        start.cards[side] = Cards(held, deck=6)
    return Battle(content, replace(start, **(state or {})))


class _Scripted:
    def __init__(self, values):
        self.values = list(values)

    def randrange(self, sides):
        return self.values.pop(0)


class Battle:
    """`dice` is each roll in turn, separated by |. A roll of the wrong size fails the test.

    Questions are answered by keyword, such as `critical=Trigger(...)`, or else by standing orders.
    Every reaction card in a hand is armed.
    """

    def __init__(self, content, start):
        self.play = Play(content, start)
        self.asked = []

    @property
    def game(self):
        return self.play.game

    @property
    def state(self):
        return self.play.game.position

    def unit(self, hex):
        return self.state.units.get(hex)

    def count(self, hex):
        return len(self.unit(hex).models) if self.unit(hex) else 0

    def ids(self, hex):
        return [model.id for model in self.unit(hex).models]

    def events(self, kind):
        return [event for event in self.game.events if isinstance(event, kind)]

    def questions(self, question):
        return [decision for decision in self.asked if decision.question is question]

    def legal(self, hex, action):
        return orders.orders_for(self.game, self.unit(hex), action)

    def actions(self, hex):
        return orders.actions_for(self.game, self.unit(hex))

    def run_ends(self, hex):
        return {run.path[-1] for run in self.legal(hex, Action.RUN)}

    def why(self, answer):
        fault = self.play.fault(self.play.decision.side, answer)
        if fault:
            assert self.refusal(answer)
        return fault and fault.why

    def refusal(self, answer):
        side = self.play.decision.side
        return explain(self.game.view_for(side), side, self.play.fault(side, answer), answer)

    def advance(self, unit, to, dice="", **answers):
        self.do(Advance(unit, to), dice, **answers)

    def run(self, unit, *path, card=None, dice="", **answers):
        self.do(Run(unit, path, card and PlayCard(card)), dice, **answers)

    def hold(self, unit, dice=""):
        self.do(Hold(unit), dice)

    def consolidate(self, unit, moves):
        self.do(Consolidate(unit, tuple(moves.items())))

    def shoot(self, unit, target, dice, card=None, partner=None, secondary=(), **answers):
        self.do(Shoot(unit, target, card and PlayCard(card, partner), secondary), dice, **answers)

    def assault(self, unit, target, dice, via=None, card=None, **answers):
        self.do(Assault(unit, target, via, card and PlayCard(card)), dice, **answers)

    def card(self, card, on=None, dice=""):
        self.do(PlayCard(card, on), dice)

    def next_round(self, dice="", **answers):
        """Skip what is left of this round."""
        start = self.state.copy()
        start.phase = Phase.OPENING
        self.play = Play(self.game.content, start)
        if self.play.record.start == start:
            self._finish(self.play.record, dice, answers)
        else:
            assert not dice

    def do(self, answer, dice="", **answers):
        step = self.play.record
        self.play.answer(self.play.decision.side, answer)
        self._finish(step, dice, answers)

    def _finish(self, step, dice, answers):
        play = self.play
        rolls = [[Face(word) for word in roll.split()] for roll in dice.split("|") if roll.strip()]
        draws = answers.pop("draws", "").split()
        planned = {
            Question(name.replace("_", "-")): given if isinstance(given, list) else [given]
            for name, given in answers.items()
        }
        while play.record is step:
            request = play.request
            if isinstance(request, Roll):
                assert rolls, f"an unscripted roll of {request.dice} dice"
                assert len(rolls[0]) == request.dice, f"{request.dice} dice, not {rolls[0]}"
                play.take_chance(_Scripted(DIE.index(face) for face in rolls.pop(0)))
            elif isinstance(request, Decision):
                self.asked.append(request)
                self._answer(request, planned.get(request.question))
            else:
                play.take_chance(_Scripted([request.options.index(draws.pop(0)) if draws else 0]))
        assert not rolls, f"dice were left over: {rolls}"
        assert not draws and not any(planned.values()), "a planned answer was never asked for"

    def _answer(self, decision, planned):
        if planned:
            self.play.answer(decision.side, planned.pop(0))
            return
        armed = Orders(dict.fromkeys(self.state.cards[decision.side].hand, Cue.FIRST))
        answer = standing_answer(self.game.view_for(decision.side), decision, armed)
        self.play.answer(decision.side, answer, automatic=True)


def roll(**faces):
    """roll(hit=2, blank=3) is "hit hit blank blank blank"."""
    return " ".join(face for face, number in faces.items() for _ in range(number))


def no_saves(profile):
    """A Defence Roll in the open, all blanks."""
    return roll(blank=library.shared_tables()["profiles"][profile]["armour"])


def rolls(*each):
    return " | ".join(each)
