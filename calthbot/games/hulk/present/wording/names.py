"""What things are called."""

from collections import Counter

from calthbot.core.words import count, listed
from ...rules.figures import Model, singly
from ...rules.game import BULKHEAD, DOOR, RUBBLE, Game
from ...rules.mission import GENESTEALERS, MARINES, Barrier, Edition, Mission, team_of
from ...rules.position import Piece, Ref

_BARRIERS = {Barrier.DOOR: "door", Barrier.BULKHEAD: "bulkhead", Barrier.BLAST_DOOR: "blast door"}
_SHORT = {"purestrain": "Genestealer"}
"""Outside the Hive, whose text says Purestrain."""


def team(mission: Mission, seat: str) -> str:
    """As it is written after "the"."""
    if team_of(seat) == MARINES:
        return "Chaos Marines" if mission.edition is Edition.CHAOS else "Marines"
    return "Genestealers" if mission.edition is Edition.BASE else "Cult"


def seat(mission: Mission, seat: str) -> str:
    """A squad that has a seat of its own, or else the team."""
    if seat in (MARINES, GENESTEALERS):
        return team(mission, seat)
    return next(squad.name for squad in mission.squads if squad.seat == seat)


def kind(game: Game, kind: str) -> str:
    name = game.figures.fighters[kind].name
    return name if game.is_hive else _SHORT.get(kind, name)


def piece(game: Game, who: Piece | Ref) -> str:
    """With the number on its counter, such as "Sergeant 2" or "Blip 7"."""
    return f"{kind(game, who.kind)} {who.id[1:]}"


def barrier(game: Game, square: str) -> str:
    return f"the {_BARRIERS[game.deck.doors[square]]} at {square}"


def objective(game: Game, id: str) -> str:
    return in_a_sentence(next(one.name for one in game.mission.objectives if one.id == id))


def in_a_sentence(name: str) -> str:
    return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name


def target(game: Game, what: Ref) -> str:
    """A piece, a door, an objective or rubble."""
    if what.kind in (DOOR, BULKHEAD):
        return barrier(game, what.square)
    if what.kind == RUBBLE:
        return f"the rubble at {what.square}"
    return objective(game, what.id) if what.square in game.fixtures else piece(game, what)


def weapon(game: Game, id: str) -> str:
    return game.figures.weapons[id].name


def models(game: Game, models: tuple[Model, ...]) -> str:
    """Such as "2 Aberrants and 1 Hybrid"."""
    kinds = Counter(kind(game, model.kind) for model in singly(models))
    return listed(count(number, name) for name, number in kinds.items())
