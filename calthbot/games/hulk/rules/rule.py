"""The shape of an action's rule."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .game import Game
from .position import Piece
from .procedure import Procedure
from .refusals import Fault


@dataclass(frozen=True, slots=True)
class Rule:
    """Each function takes the game, the piece and the action."""

    price: Callable[[Game, Piece, Any], int | Fault]
    """The action's one fault function. If it is allowed, this is its cost in action points."""
    do: Callable[[Game, Piece, Any], Procedure[None] | None]
    """Once it is paid for."""
