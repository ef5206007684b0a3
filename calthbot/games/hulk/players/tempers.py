"""What each kind of player cares for. The usual values are the recruit's."""

from dataclasses import dataclass

ORDERED, RECRUIT, VETERAN = "", "recruit", "veteran"
"""`ORDERED` carries out a person's group order."""


@dataclass(frozen=True, slots=True)
class Temper:
    # The Marines count in action points of one Marine's progress.

    width: int = 1
    """How many half-made plans for a squad are kept, after each Marine's part is added."""
    life: float = 17.0
    """Of a Marine."""
    kill: float = 7.0
    """Of a Genestealer."""
    cover: float = 0.5
    """In his own action points, a Marine's overwatch on a corridor that nobody else covers."""
    spends: bool = True
    """Otherwise command points buy only overwatch, guard and an objective's work."""

    # The Genestealers count in Purestrains when they attack, and in steps when they wait.

    prey: float = 6.0
    """Of a Marine."""
    head_off: float = 0.0
    """Of each step that a place to wait is nearer to the Marines' objective."""
    spread: float = 0.0
    """What it is marked down for each other piece that the same flames would catch."""
    converts: int = 9
    """A blip converts this near to a Marine, who would place its models if he saw it."""


TEMPERS = {
    ORDERED: Temper(width=2, cover=2.5, spends=False),
    RECRUIT: Temper(),
    VETERAN: Temper(width=4, life=13.0, kill=11.0, prey=3.0, head_off=0.5, spread=2.0, converts=5),
}
