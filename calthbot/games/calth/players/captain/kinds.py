"""Kinds of unit, and what each does to each other. Cards and markers are left out."""

from dataclasses import replace
from functools import lru_cache

from ...rules.answers import Shoot
from ...rules.declare import arms_in_reach, melee_attack, ranged_attack
from ...rules.game import Game
from ...rules.hexes import Hex
from ...rules.orders import in_each_mode
from ...rules.position import Model, Position, Unit
from ...rules.scenario import Content
from .. import blows
from ..blows import Blow
from ..mission import mission
from .chart import Chart, Line

_DEAREST = 4
"""The most that a model counts for, if its death does not end the game."""
_MOST_KNOWN = 4000


class Kind:
    """Every unit with the same profiles, gear and damage."""

    def __init__(self, content: Content, models: tuple[Model, ...]) -> None:
        self.models, self.side, self.size = models, models[0].side, len(models)
        game = _staged(content, frozenset(), {"A1": self})
        quest, quarry = mission(content, self.side).quest, mission(content, self.side.enemy).quarry
        leaders = [model for model in models if model.profile in quarry]
        self.leader = sum(blows.value(game, model) for model in leaders) / blows.VITAL
        """What is left of a model whose death loses the game, from 0 to 1."""
        self.value = sum(min(blows.value(game, m), _DEAREST) for m in models if m not in leaders)
        self.is_hero = any(quest and model.profile == quest.profile for model in models)
        self.is_relentless = game.is_relentless(models)
        self.is_lame = any(hurt.stops_running for m in models for hurt in game.damage(m))
        self.room = game.room("A1")
        self.initiative = sum(game.profile(model).initiative_dice for model in models)
        self.shots: dict[tuple[Kind, int], Blow] = {}
        self.melees: dict[Kind, Blow] = {}

    def shot(self, chart: Chart, foe: "Kind", line: Line) -> Blow:
        """In its deadliest fire modes."""
        if (known := self.shots.get((foe, line.key))) is None:
            places = {line.origin: self, line.target: foe}
            game = _staged(chart.game.content, chart.game.position.closed, places)
            unit, known = game.position.units[line.origin], Blow()
            if arms_in_reach(game, unit, line.target):
                for order in in_each_mode(game, Shoot(line.origin, line.target), [unit]):
                    attack = ranged_attack(game, [unit], line.target, order.secondary)
                    known = max(known, blows.blow(game, replace(attack, cover=line.cover)))
            known = self.shots[foe, line.key] = _apart(known)
        return known

    def melee(self, chart: Chart, foe: "Kind") -> Blow:
        if (known := self.melees.get(foe)) is None:
            game = _staged(chart.game.content, frozenset(), {"A1": self, "A2": foe})
            attack = melee_attack(game, game.position.units["A1"], game.position.units["A2"])
            known = self.melees[foe] = _apart(blows.blow(game, attack))
        return known


class Kinds:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._by_models: dict[tuple[Model, ...], Kind] = {}
        self._by_make: dict[object, Kind] = {}

    def of(self, models: tuple[Model, ...]) -> Kind:
        if (kind := self._by_models.get(models)) is None:
            if len(self._by_models) >= _MOST_KNOWN:
                self._by_models, self._by_make = {}, {}
            alike = sorted(models, key=_make)
            key = models[0].side, *map(_make, alike)
            kind = self._by_make.get(key) or Kind(self._content, tuple(alike))
            self._by_models[models] = self._by_make[key] = kind
        return kind


kinds_of = lru_cache(maxsize=16)(Kinds)


def _make(model: Model) -> tuple[str, tuple[str, ...], str]:
    return model.profile, model.gear, " ".join(sorted(model.damage))


def _apart(blow: Blow) -> Blow:
    """With its harm no longer counting the model that must live."""
    return blow._replace(
        harm=max(0, blow.harm - blows.VITAL * blow.mortal), mortal=min(blow.mortal, 1)
    )


def _staged(content: Content, closed: frozenset[str], places: dict[Hex, Kind]) -> Game:
    """Each unit has a double off the board, so that none is the last of its side."""
    doubles = {f"{column}0": kind for column, kind in zip("AB", places.values(), strict=False)}
    units = {hex: Unit(kind.side, hex, kind.models) for hex, kind in (places | doubles).items()}
    side = next(iter(places.values())).side
    return Game(content, Position(side, side, units=units, closed=closed))
