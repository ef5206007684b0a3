"""What data can say about Command Cards and their markers."""

from dataclasses import dataclass, fields
from enum import StrEnum
from functools import lru_cache

from calthbot.core.source import Source
from .terms import Action, Side


@dataclass(frozen=True, slots=True)
class Boost:
    """A change to one attack, whichever side it comes from."""

    dice: int = 0
    defence: int = 0
    """Added to each Defence Roll."""
    counter: int = 0
    """Added to the target's strike-back."""
    reroll_blanks: bool = False
    reroll_misses: bool = False
    reroll_any: bool = False
    reroll_defence: bool = False
    ignore_cover: bool = False
    sure_critical: bool = False
    no_critical: bool = False
    aimed: bool = False
    """The attacker picks the target models."""
    pierce: bool = False
    stand: bool = False
    """The target does not Retreat."""
    rout: bool = False
    """The target also Retreats when the losses are equal."""

    def __add__(self, other: "Boost") -> "Boost":
        return _sum(self, other)


@lru_cache(maxsize=1024)
def _sum(one: Boost, other: Boost) -> Boost:
    both = {f.name: (getattr(one, f.name), getattr(other, f.name)) for f in fields(Boost)}
    return Boost(
        **{name: a or b if isinstance(a, bool) else a + b for name, (a, b) in both.items()}
    )


class Window(StrEnum):
    TURN = "turn"
    """On your turn, before you activate a unit."""
    RUN = "run"
    SHOOT = "shoot"
    ASSAULT = "assault"
    SHOT_AT = "shot-at"
    ASSAULTED = "assaulted"
    ENEMY_MOVED = "enemy-moved"
    ANY = "any"
    """For a plain card: on your turn, or in an attack by either side."""
    CASUALTY = "casualty"
    """One of your models is about to be removed."""
    INITIATIVE = "initiative"
    """Before the Initiative is rolled for."""
    ROUND_START = "round-start"
    """After cards and tactical points, before the round's first activation."""

    def covers(self, when: "Window") -> bool:
        return self is when or (self is Window.ANY and (when is Window.TURN or when.is_attack))

    @property
    def is_attack(self) -> bool:
        return self in (Window.SHOOT, Window.ASSAULT, Window.SHOT_AT, Window.ASSAULTED)

    @property
    def is_own_action(self) -> bool:
        return self in (Window.RUN, Window.SHOOT, Window.ASSAULT)

    @property
    def is_between_rounds(self) -> bool:
        return self in (Window.INITIATIVE, Window.ROUND_START)

    @property
    def is_reaction(self) -> bool:
        """Its moment may come while its player is away, so it can be armed."""
        return not (self is Window.TURN or self.is_own_action)


class Choice(StrEnum):
    """The unit that a card has its player choose."""

    FRIEND = "friend"
    ENEMY = "enemy"
    PARTNER = "partner"
    """A second unit that pays a tactical point and joins a Ranged Attack."""


@dataclass(frozen=True, slots=True)
class Needs:
    """When a card may be played. `unit` is the player's own, `foe` the enemy one."""

    within: int | None = None
    beyond: int | None = None
    sight: bool = False
    pinned: bool | None = None
    points: int = 0
    """Tactical points that the unit must have left, after paying for its activation."""
    spent: bool = False
    foe_points: int = 0
    charging: bool = False
    """The Assault begins with a move."""


class Do(StrEnum):
    POINTS = "points"
    FOE_POINTS = "foe-points"
    ACT = "act"
    SHOOT = "shoot"
    BLAST = "blast"
    SACRIFICE = "sacrifice"
    MARKER = "marker"
    INITIATIVE = "initiative"
    DRAW = "draw"
    LASTING = "lasting"
    SAVE = "save"
    DISCARD = "discard"


class Whom(StrEnum):
    """Whom a lasting effect is on: the card's own unit, its enemy, or a whole side."""

    FRIEND = "friend"
    FRIENDS = "friends"
    ENEMY = "enemy"
    ENEMIES = "enemies"

    @property
    def is_friendly(self) -> bool:
        return self in (Whom.FRIEND, Whom.FRIENDS)


class Combat(StrEnum):
    SHOTS = "shots"
    MELEE = "melee"


@dataclass(frozen=True, slots=True)
class Deed:
    """Something a card does once the action it was played on is over. A save is made at once."""

    do: Do
    amount: int = 0
    actions: tuple[Action, ...] = ()
    marker: str = ""
    units: int = 0
    """How many units may each `act`. With 0, it is the card's own unit."""
    within: int | None = None
    """How near to the card's own unit those must be."""
    on: Whom | None = None
    only: Combat | None = None
    attacking: Boost = Boost()
    defending: Boost = Boost()


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    side: Side
    source: Source
    text: str
    when: Window
    choose: Choice | None = None
    needs: Needs = Needs()
    boost: Boost = Boost()
    then: tuple[Deed, ...] = ()

    @property
    def is_plain(self) -> bool:
        """It is only text, and its player picks what it does."""
        return not (self.choose or self.then) and self.boost == Boost()

    @property
    def save_dice(self) -> int:
        """With none, its save is sure."""
        return sum(deed.amount for deed in self.then if deed.do is Do.SAVE)

    def does(self, do: Do) -> bool:
        return any(deed.do is do for deed in self.then)


@dataclass(frozen=True, slots=True)
class Marker:
    """Helps its side's units up to `within` hexes away, until an enemy enters its hex."""

    id: str
    name: str
    side: Side
    source: Source
    text: str
    glyph: str
    within: int
    attacking: Boost = Boost()
    defending: Boost = Boost()
