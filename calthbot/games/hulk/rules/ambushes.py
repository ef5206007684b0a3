"""The Hive's special reinforcements, which come as Marines near and enter its objectives' rooms."""

from dataclasses import replace

from . import blips, conversion, shooting
from .events import PlatformMarked, RoomEntered
from .figures import Model
from .game import PLATFORM_HYBRID, Game
from .mission import GENESTEALERS, Aim, Area, Objective
from .position import Ref
from .procedure import Procedure, Question, pick


def unsprung(game: Game) -> list[tuple[Objective, Area]]:
    """Each objective whose room Marines have yet to enter, and that room."""
    every = (*game.objectives(Aim.REGULATOR), *game.objectives(Aim.CONSOLE)) if game.is_hive else ()
    waiting = (one for one in every if one.id not in game.position.sprung)
    return [(one, room) for one in waiting if (room := game.deck.room.get(one.square))]


def spring(game: Game) -> Procedure[None]:
    position = game.position
    marines = {square for square, piece in game.at.items() if piece.is_marine}
    for objective, room in unsprung(game):
        if not marines.isdisjoint(room.squares):
            yield from _enter(game, objective)
        elif objective.platform and objective.id not in position.warned:
            near = game.figures.mission.platform_warning
            walks = (game.deck.walks(square) for square in room.squares)
            if any(walk.get(square, near + 1) <= near for walk in walks for square in marines):
                position.warned += (objective.id,)
                game.emit(PlatformMarked(objective.id))


def _enter(game: Game, objective: Objective) -> Procedure[None]:
    position = game.position
    wakes = not position.sprung
    position.sprung += (objective.id,)
    position.warned = tuple(id for id in position.warned if id != objective.id)
    game.emit(RoomEntered(objective.id, wakes))
    free = [square for square in objective.platform if game.is_free(square)]
    hybrids = []
    for square in free[: game.figures.mission.platform_hybrids]:
        who = Ref(blips.new_id(game), PLATFORM_HYBRID, square)
        guns = game.figures.fighters[who.kind].weapons
        gun = yield from pick(GENESTEALERS, Question.ARM, guns, who)
        hybrid = conversion.new_model(game, who.id, GENESTEALERS, Model(who.kind, (gun,)))
        hybrids.append((yield from conversion.appear(game, replace(hybrid, square=square))))
    yield from shooting.overwatch(game, hybrids)
    if wakes:
        yield from _seed_core(game)


def _seed_core(game: Game) -> Procedure[None]:
    rooms = (game.deck.room.get(totem.square) for totem in game.objectives(Aim.TOTEM))
    core = [square for room in rooms if room for square in room.squares]
    for _ in range(game.figures.mission.core_blips):
        free = [square for square in core if game.is_free(square)]
        if free and (blip := (yield from blips.draw(game))):
            square = yield from pick(GENESTEALERS, Question.PLACE, free, blip.ref)
            blips.put_down(game, blip, square)
