"""The Marines' work, and who has won."""

from . import guns, wounds
from .answers import Leave, Seal, Use
from .events import Cause, Left, Progressed, Sealed
from .game import Game
from .mission import GENESTEALERS, MARINES, Aim, Entry, Objective
from .position import Outcome, Piece, Reason, Ref
from .procedure import Procedure
from .refusals import Fault, Why
from .rule import Rule
from .squares import ahead_of


def advance(game: Game, objective: Objective, points: int = 1) -> None:
    needs = game.needs(objective)
    total = min(needs, game.position.progress.get(objective.id, 0) + points)
    game.position.progress[objective.id] = total
    game.emit(Progressed(objective.id, total, needs))


def damage(game: Game, target: Ref, points: int) -> Procedure[None]:
    objective, figures = game.fixtures[target.square], game.figures.mission
    advance(game, objective, points)
    if objective.aim is not Aim.REGULATOR or not game.is_met(objective):
        return
    if (yield from wounds.successes(game, Cause.EXPLOSION, target, 1, figures.explodes)):
        beside = (game.at[s] for s in game.deck.beside[target.square] if s in game.at)
        for caught in {piece.id: piece for piece in beside}.values():
            if piece := game.now(caught):
                yield from wounds.hit(game, piece, 1, figures.blast_save)


def outcome(game: Game) -> Outcome | None:
    """As soon as it is certain, since nothing before the status phase could change it."""
    unmet = [one for one in game.mission.objectives if one.required and not game.is_met(one)]
    if not unmet:
        return Outcome(MARINES, Reason.OBJECTIVES)
    marines = [piece for piece in game.position.pieces.values() if piece.is_marine]
    if not marines:
        return Outcome(GENESTEALERS, Reason.WIPED_OUT)
    for objective in unmet:
        if objective.aim is Aim.BURN and not any(guns.has_flame(game, one) for one in marines):
            return Outcome(GENESTEALERS, Reason.NO_FLAME)
        left = game.position.progress.get(objective.id, 0)
        if objective.aim is Aim.EXIT and left + len(marines) < objective.needs:
            return Outcome(GENESTEALERS, Reason.TOO_FEW)
    return None


def _console_ahead(game: Game, piece: Piece) -> Objective | None:
    ahead = {ahead_of(square, piece.facing) for square in game.footprint(piece)}
    return next((one for one in game.objectives(Aim.CONSOLE) if one.square in ahead), None)


def _use_price(game: Game, piece: Piece, action: Use) -> int | Fault:
    if not piece.is_marine:
        return Fault(Why.CANNOT)
    if (console := _console_ahead(game, piece)) is None:
        return Fault(Why.OUT_OF_REACH)
    return Fault(Why.ALREADY) if game.is_met(console) else game.figures.mission.array_ap


def _use(game: Game, piece: Piece, action: Use) -> None:
    console = _console_ahead(game, piece)
    assert console
    advance(game, console)


def _exit_under(game: Game, piece: Piece) -> Objective | None:
    squares = game.footprint(piece)
    return next((one for one in game.objectives(Aim.EXIT) if one.square in squares), None)


def _leave_price(game: Game, piece: Piece, action: Leave) -> int | Fault:
    if not piece.is_marine:
        return Fault(Why.CANNOT)
    if _exit_under(game, piece) is None:
        return Fault(Why.NO_EXIT)
    work = (one for one in game.mission.objectives if one.required and one.aim is not Aim.EXIT)
    if unmet := next((one for one in work if not game.is_met(one)), None):
        return Fault(Why.WORK_TO_DO, unmet.id)
    return game.rules.leave_ap


def _leave(game: Game, piece: Piece, action: Leave) -> None:
    exit = _exit_under(game, piece)
    assert exit
    game.emit(Left(piece.ref))
    game.remove(piece)
    advance(game, exit)


def _entry_under(game: Game, piece: Piece) -> Entry | None:
    squares = game.footprint(piece)
    return next((entry for entry in game.mission.entries if entry.square in squares), None)


def _seal_price(game: Game, piece: Piece, action: Seal) -> int | Fault:
    if not piece.is_marine:
        return Fault(Why.CANNOT)
    if (entry := _entry_under(game, piece)) is None:
        return Fault(Why.NO_ENTRY)
    if entry.id in game.position.sealed:
        return Fault(Why.ENTRY_SEALED, entry.id)
    return game.rules.seal_ap if entry.sealable else Fault(Why.UNSEALABLE, entry.id)


def _seal(game: Game, piece: Piece, action: Seal) -> None:
    entry = _entry_under(game, piece)
    assert entry
    waiting = game.waiting_at(entry.id)
    game.position.sealed += (entry.id,)
    game.emit(Sealed(piece.ref, entry.id, tuple(lost.ref for lost in waiting)))
    for lost in waiting:
        wounds.discard(game, lost)


RULES = {
    Use: Rule(_use_price, _use),
    Leave: Rule(_leave_price, _leave),
    Seal: Rule(_seal_price, _seal),
}
