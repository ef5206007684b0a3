"""A game whose panels can be pressed, with no Discord and no database."""

import random

from calthbot.core.screen import Screen
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Orders
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.present.desk import Desk
from calthbot.games.hulk.present.screens.panel import follow
from calthbot.games.hulk.rules.mission import GENESTEALERS, team_of
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.procedure import Question


class Table:
    """One person holds each team."""

    def __init__(self, mission, seed=0, asks=(), position=None):
        self.play, self.luck = Play(shipped()[mission], position), random.Random(seed)
        self.habits, self.conduct = StandingOrders(asks=asks), Conduct()
        self._run()

    @property
    def game(self):
        return self.play.game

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

    def press(self, route):
        """The screen that comes next, which is the same person's."""
        seat, found = self.play.decision.seats[0], self.follow(route)
        if isinstance(found, Orders):
            self.give(found)
        return found if isinstance(found, Screen) else self.follow(seat=seat)

    def give(self, orders):
        if self.play.decision.question is Question.ACT:
            self.conduct = Conduct(orders.seat, list(orders.orders))
        else:
            self.play.answer(orders.seat, orders.orders[0].answers[0])
        self._run()

    def _run(self):
        self.conduct.run(self.play, self.luck, dict.fromkeys(self.game.mission.seats, self.habits))


def buttons(screen):
    return [*screen.choices, *screen.extras, *screen.footer]


def controls(screen):
    return [*buttons(screen), *(option for menu in screen.menus for option in menu.options)]


def find(screen, words):
    """The first control whose label has these words."""
    found = [one for one in controls(screen) if words in one.label]
    assert found, [one.label for one in controls(screen)]
    return found[0]
