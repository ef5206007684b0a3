"""What each kind of player cares for. The Marines count in action points of progress."""

from dataclasses import dataclass

ORDERED, RECRUIT, VETERAN = "", "recruit", "veteran"
"""`ORDERED` carries out a person's group order."""


@dataclass(frozen=True, slots=True)
class Temper:
    width: int = 2
    """How many half-made plans for a squad are kept, after each Marine's part is added."""
    life: float = 18.0
    """Of a Marine."""
    vital: float = 3.0
    """In Marines, one without whom the mission is lost."""
    kill: float = 3.0
    """Of a Genestealer."""
    damage: float = 3.0
    """Of a point of damage to an objective."""
    flame: float = 4.0
    """Of a flamer's round."""
    cover: float = 0.5
    """In his own action points, a Marine's overwatch on a corridor that nobody else covers."""
    gap: float = 1.0
    """Of each square between a straggler and the nearest of his squad."""
    queue: float = 0.6
    """What a Marine's progress promises for each who is behind him."""
    command: float = 1.2
    """Of a command point that another Marine could still use."""
    key: float = 1.0
    """How much more the progress of the one who must get there counts."""
    pace: float = 3.5
    """The progress that a squad counts on in a turn. It hurries if that would be too late."""
    spends: bool = True
    """Otherwise command points buy only overwatch, guard and an objective's work."""
    prey: float = 6.0
    """To the Genestealers, a Marine is worth this many of them."""
    mass: float = 0.0
    """How much more he is worth for each further one that can rush him."""
    flank: float = 0.0
    """The steps that one goes out of its way, for each that is already sent at the same Marine."""
    head_off: float = 0.0
    """Of each step that a place to wait is nearer to the Marines' objective."""
    spread: float = 0.0
    """The steps that it is marked down for each other piece that the same flames would catch."""
    stand_off: int = 0
    """They wait no nearer than this."""
    converts: int = 7
    """A blip converts this near to a Marine, who would place its models if he saw it."""


TEMPERS = {
    ORDERED: Temper(cover=2.5, spends=False),
    RECRUIT: Temper(),
    VETERAN: Temper(width=8),
}
