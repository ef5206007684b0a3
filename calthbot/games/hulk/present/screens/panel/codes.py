"""Actions and sets of pieces as the words of a route. Posted buttons keep these for ever."""

from collections.abc import Iterable, Sequence

from ....rules.answers import (
    Action,
    Assault,
    Cast,
    ClearJam,
    Convert,
    Door,
    Guard,
    Leave,
    Morph,
    Overwatch,
    Reload,
    Seal,
    Shoot,
    Step,
    Turn,
    Use,
    Volley,
)
from ....rules.game import Game
from ....rules.position import Piece
from ....rules.squares import Facing

ALL = "all"
_BARE: dict[str, type[Overwatch | Guard | ClearJam | Reload | Convert | Seal | Use | Leave]] = {
    "watch": Overwatch,
    "guard": Guard,
    "clear": ClearJam,
    "reload": Reload,
    "convert": Convert,
    "seal": Seal,
    "use": Use,
    "leave": Leave,
}


def words(game: Game, action: Action) -> list[str]:
    match action:
        case Step(_, to, facing):
            return ["step", to, facing]
        case Turn(_, facing):
            return ["face", facing]
        case Door(_, square):
            return ["close" if square not in game.position.closed else "open", square]
        case Shoot(_, weapon, target, also):
            return ["shoot", weapon, target, *also]
        case Assault(_, target):
            return ["hit", target]
        case Morph(_, weapon):
            return ["morph", weapon]
        case Cast(_, power, target):
            return ["cast", power, *target.split()]
        case Volley(id, weapons):
            # Five weapons' ids would not fit. A kind's list of them never changes in a game.
            every = game.fighter(game.position.pieces[id]).weapons
            return ["volley", *(str(n) for n, weapon in enumerate(every) if weapon in weapons)]
    return [next(word for word, kind in _BARE.items() if isinstance(action, kind))]


def action(game: Game, piece: Piece, route: Sequence[str]) -> Action:
    id = piece.id
    match route:
        case ["step", to, facing]:
            return Step(id, to, Facing(facing))
        case ["face", facing]:
            return Turn(id, Facing(facing))
        case ["open" | "close" as verb, square]:
            if (verb == "open") != (square in game.position.closed):
                raise ValueError(f"Nothing to {verb} at {square}")
            return Door(id, square)
        case ["shoot", weapon, target, *also]:
            return Shoot(id, weapon, target, tuple(also))
        case ["hit", target]:
            return Assault(id, target)
        case ["morph", weapon]:
            return Morph(id, weapon)
        case ["cast", power, *target]:
            return Cast(id, power, "".join(target))
        case ["volley", *numbers]:
            return Volley(id, tuple(game.fighter(piece).weapons[int(n)] for n in numbers))
        case [word]:
            return _BARE[word](id)
    raise ValueError(f"No action {route}")


def packed(pieces: Iterable[Piece]) -> str:
    """One team's pieces as one short word, with a bit for each number."""
    return f"{sum(1 << piece.number for piece in pieces):x}"


def unpacked(word: str, pieces: Iterable[Piece]) -> list[Piece]:
    """Those of `pieces` that the word names."""
    return [piece for piece in pieces if word == ALL or int(word, 16) >> piece.number & 1]
