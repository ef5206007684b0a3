"""Which of a scenario's rules apply right now."""

from collections.abc import Iterator

from .game import Game, has
from .hexes import beside
from .position import Unit
from .scenario import Rule, Trigger


def rules_for(game: Game, trigger: Trigger, unit: Unit | None = None) -> Iterator[Rule]:
    """Lazy, so that each rule is judged after the one before it has had its effect."""
    for rule in game.scenario.rules:
        if rule.when is trigger and is_due(game, rule) and (not unit or fits(game, rule, unit)):
            yield rule


def is_due(game: Game, rule: Rule) -> bool:
    position = game.position
    return (
        rule.round in (None, position.round)
        and position.round >= rule.from_round
        and not (rule.deck_empty and rule.side and position.cards[rule.side].deck)
        and not (rule.none_left and game.units(rule.side))
    )


def is_about_units(rule: Rule) -> bool:
    return bool(rule.model or rule.zone or rule.beside_door or rule.on or rule.beside)


def fits(game: Game, rule: Rule, unit: Unit) -> bool:
    board = game.board
    return (
        rule.side in (None, unit.side)
        and (not rule.model or has(unit, rule.model))
        and (not rule.zone or unit.hex in board.zones[rule.zone].hexes)
        and (not rule.beside_door or unit.hex in beside(board.doors[rule.beside_door].edge))
        and (not rule.on or board.terrain[unit.hex] is rule.on)
        and (not rule.beside or game.is_beside(unit.hex, rule.beside))
    )
