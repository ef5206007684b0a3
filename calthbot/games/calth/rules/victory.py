"""Victory. The first condition met ends the game at once (ruling 39)."""

from typing import NamedTuple, NoReturn

from .game import Game
from .position import Ending, Grade, Outcome
from .scenario import Effect, Rule
from .terms import Side


class GameOver(Exception):
    """Unwinds whatever procedures were under way."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Score(NamedTuple):
    models: int
    units: int


def sheltered(game: Game, side: Side, *, sealed_only: bool = True) -> Score:
    """What the side has behind sealed doors, or behind any door."""
    doors = game.board.doors.values()
    safe = {
        hex
        for door in doors
        if door.edge in game.position.closed or not sealed_only
        for hex in door.behind
    }
    units = [unit for unit in game.units(side) if unit.hex in safe]
    return Score(sum(len(unit.models) for unit in units), len(units))


def end_by(game: Game, rule: Rule) -> NoReturn:
    if rule.do is Effect.SCORE:
        scores = {side: sheltered(game, side) for side in Side}
        winner = next((side for side in Side if scores[side] > scores[side.enemy]), None)
        raise GameOver(Outcome(winner, Ending.SCORE, rule.name))
    raise GameOver(Outcome(rule.winner, Ending.RULE, rule.name, _grade(game, rule)))


def resignation(game: Game, side: Side, ending: Ending = Ending.RESIGNED) -> Outcome:
    graded = any(rule.major_if_standing or rule.major_if_fallen for rule in game.scenario.rules)
    return Outcome(side.enemy, ending, grade=Grade.MAJOR if graded else None)


def _grade(game: Game, rule: Rule) -> Grade | None:
    if rule.major_if_standing:
        return Grade.MAJOR if game.standing(rule.major_if_standing) else Grade.MINOR
    if rule.major_if_fallen:
        return Grade.MINOR if game.standing(rule.major_if_fallen) else Grade.MAJOR
    return None
