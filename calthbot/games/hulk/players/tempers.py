"""What each kind of player cares for. The Marines count in action points of progress."""

from dataclasses import dataclass

ORDERED, RECRUIT, VETERAN = "", "recruit", "veteran"
"""`ORDERED` carries out a person's group order."""


@dataclass(frozen=True, slots=True)
class Temper:
    life: float = 20.0
    """Of a Marine."""
    kill: float = 3.0
    """Of a Genestealer."""
    cover: float = 0.6
    """Of overwatch along a corridor that nobody else covers, with no enemy near."""
    queue: float = 0.3
    """How much more a Marine's progress counts for each who is behind him."""
    command: float = 1.6
    """Of a command point beyond a Marine's share."""
    reserve: int = 2
    """Command points that are kept for the enemy's turn, if it is near."""
    spends: bool = True
    """Otherwise command points buy only overwatch, guard and an objective's work."""
    prey: float = 6.0
    """To the Genestealers, a Marine is worth this many of them."""


TEMPERS = {
    ORDERED: Temper(cover=5.0, spends=False),
    RECRUIT: Temper(),
    VETERAN: Temper(),
}
