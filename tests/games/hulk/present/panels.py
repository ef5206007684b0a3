"""A game whose panels can be pressed, with no Discord and no database."""

import random

from calthbot.core.screen import Screen, Tone
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Orders
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.present.desk import Desk
from calthbot.games.hulk.present.screens.panel import follow
from calthbot.games.hulk.rules import blips
from calthbot.games.hulk.rules.answers import Place
from calthbot.games.hulk.rules.mission import GENESTEALERS, Aim, Objective, team_of
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.procedure import Question
from tests.games.hulk.board.kit import Dice, board


class Table:
    """One person holds each team."""

    def __init__(self, content, position=None, seed=0, asks=()):
        self.play, self.luck = Play(content, position), random.Random(seed)
        self.habits, self.conduct = StandingOrders(asks=asks), Conduct()
        self._run(self.luck)

    @classmethod
    def on(cls, *layout, goal="", asks=(), **more):
        """From the arguments of the rules' `board`. `goal` is the exit, or else the last square."""
        way_out = Objective(
            "out", "The way out", Aim.EXIT, goal or board(*layout, **more).game.deck.squares[-1]
        )
        game = board(*layout, **{"objectives": (way_out,)} | more).game
        return cls(game.content, game.position, asks=asks)

    @property
    def game(self):
        return self.play.game

    def __getitem__(self, id):
        return self.game.position.pieces[id]

    def __contains__(self, id):
        return id in self.game.position.pieces

    def desk(self, seat=None):
        """That of the team that is to act, unless a seat is given."""
        decision = self.play.decision
        team = team_of(seat or decision.seats[0])
        seats = (team,) if team == GENESTEALERS else self.game.mission.marine_seats
        is_theirs = decision and team_of(decision.seats[0]) == team
        view = self.game.view_for(seats[0])
        return Desk(view, decision if is_theirs else None, seats, self.habits)

    def follow(self, route="", seat=None):
        return follow(self.desk(seat), route.split())

    def tap(self, *labels, dice=None):
        """From the opening screen, the controls with these words. Gives the last one's screen, or
        after an order the same person's next."""
        seat, found = self.play.decision.seats[0], self.follow()
        for label in labels:
            found = self.follow(find(found, label).route)
        if isinstance(found, Orders):
            self.give(found, dice)
        return found if isinstance(found, Screen) else self.follow(seat=seat)

    def give(self, orders, dice=None):
        if self.play.decision.question is Question.ACT:
            self.conduct = Conduct(orders.seat, list(orders.orders))
        else:
            self.play.answer(orders.seat, orders.orders[0].answers[0])
        luck = self.luck if dice is None else Dice(*dice)
        self._run(luck)
        assert dice is None or not luck.faces

    def place_blips(self):
        """Anywhere, which is quicker than the computer's choice."""
        while new := blips.unplaced(self.game):
            at = next(iter(blips.places(self.game, new[0])))
            self.give(Orders.of(GENESTEALERS, Place(new[0].id, at)))

    def _run(self, luck):
        self.conduct.run(self.play, luck, dict.fromkeys(self.game.mission.seats, self.habits))


def buttons(screen):
    return [*screen.choices, *screen.extras, *screen.footer]


def controls(screen):
    return [*buttons(screen), *(option for menu in screen.menus for option in menu.options)]


def green(screen):
    return [one for one in buttons(screen) if one.tone is Tone.GO]


def labels(screen):
    return [one.label for one in controls(screen)]


def find(screen, words):
    """The control with that label, or else the first whose label has these words."""
    found = [one for one in controls(screen) if words in one.label]
    assert found, labels(screen)
    return min(found, key=lambda one: one.label != words)
