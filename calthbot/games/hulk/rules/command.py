"""The Marines' squads, and their command points."""

from collections.abc import Iterator
from dataclasses import replace

from . import conversion
from .answers import Muster
from .events import CommandDrawn, Mustered
from .figures import Trait, singly
from .game import Game
from .mission import Squad
from .position import Piece
from .procedure import Procedure, roll
from .refusals import Fault, Why


def field(game: Game, squad: Squad, sheet_id: str) -> None:
    retired = game.position.retired
    for marine in game.marines():
        if marine.squad == squad.id:
            game.remove(marine)
    for piece in _models(game, squad, sheet_id):
        game.put(piece)
    game.position.sheets[squad.id], game.position.retired = sheet_id, retired


def _models(game: Game, squad: Squad, sheet_id: str) -> Iterator[Piece]:
    """In a mission with several squads, the second's Marines are numbered from 21, and so on."""
    squads, sheet = game.mission.squads, game.mission.sheets[sheet_id]
    first = 10 * (squads.index(squad) + 1) + 1 if squads[1:] else 1
    placed = zip(singly(sheet.models), sheet.squares or squad.squares, strict=False)
    for number, (model, square) in enumerate(placed, first):
        piece = conversion.new_model(game, f"m{number}", squad.seat, model)
        ap = game.moves(piece).ap
        yield replace(piece, square=square, facing=squad.facing, squad=squad.id, ap=ap)


def _squad(game: Game, id: str) -> Squad | None:
    return next((squad for squad in game.mission.squads if squad.id == id), None)


def muster_fault(game: Game, seat: str, muster: Muster) -> Fault | None:
    squad = _squad(game, muster.squad)
    if squad is None or squad.seat != seat:
        return Fault(Why.NOT_YOUR_PIECE, muster.squad)
    if muster.sheet not in squad.sheets:
        return Fault(Why.NO_SUCH_SHEET, muster.sheet)
    sheet = game.mission.sheets[muster.sheet]
    has_leader = any(Trait.LEADER in game.figures.fighters[m.kind].traits for m in sheet.models)
    if not game.is_setting_out(seat) or not _is_whole(game, squad):
        return Fault(Why.TOO_LATE)
    if game.command(seat).redrawn and not has_leader:
        return Fault(Why.TOO_LATE)
    if muster.sheet in game.position.sheets.values():
        return Fault(Why.SHEET_TAKEN, muster.sheet)
    own = {s for s, piece in game.at.items() if piece.squad == squad.id}
    squares = (s for piece in _models(game, squad, muster.sheet) for s in game.footprint(piece))
    taken = next((s for s in squares if not game.is_free(s) and s not in own), None)
    return Fault(Why.OCCUPIED, taken) if taken else None


def _is_whole(game: Game, squad: Squad) -> bool:
    """A team-mate's fire can cost it a model before it has acted."""
    return all(map(game.now, _models(game, squad, game.position.sheets[squad.id])))


def muster(game: Game, seat: str, muster: Muster) -> None:
    squad = _squad(game, muster.squad)
    assert squad
    field(game, squad, muster.sheet)
    game.note(seat, bonus=_bonus(game, seat))
    game.emit(Mustered(squad.id, muster.sheet))


def _bonus(game: Game, seat: str) -> int:
    is_led = any(game.has(piece, Trait.DESPOILER) for piece in game.pieces(seat))
    return game.rules.abaddon_cp if is_led else 0


def draw(game: Game, seat: str, again: bool = False) -> Procedure[None]:
    rolled = yield from roll(1, game.rules.most_cp)
    game.note(seat, drawn=rolled[0], bonus=_bonus(game, seat), redrawn=again)
    game.emit(CommandDrawn(seat, rolled, again))


def redraw_fault(game: Game, seat: str) -> Fault | None:
    if not any(game.has(piece, Trait.LEADER) for piece in game.pieces(seat)):
        return Fault(Why.NO_LEADER)
    command = game.command(seat)
    return Fault(Why.TOO_LATE) if command.redrawn or not command.fresh else None
