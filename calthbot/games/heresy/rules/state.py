"""What is remembered of a game. None of it is secret: the cards stay in the players' hands."""

from dataclasses import dataclass, replace

from calthbot.core.scribe import Foul
from .terms import Ending, Fortification, Phase, Side, Stage

_WAITING = {
    Stage.JOINING: "The cards are not drawn yet. Use `/heresy draw` first.",
    Stage.CHOOSING: "The defender has yet to choose who is active first, with the buttons.",
    Stage.PLAYING: "No cards have been played in this iteration. Use `/heresy play` first.",
    Stage.RESISTING: "This iteration's cards are already played. `/heresy resist` finishes it.",
}


@dataclass(frozen=True, slots=True)
class Pair:
    """A number for each side."""

    imperial: int = 0
    traitor: int = 0

    def __getitem__(self, side: Side) -> int:
        return self.imperial if side is Side.IMPERIAL else self.traitor

    def plus(self, side: Side, more: int) -> "Pair":
        if side is Side.IMPERIAL:
            return replace(self, imperial=self.imperial + more)
        return replace(self, traitor=self.traitor + more)

    def corrected(self, imperial: int | None, traitor: int | None) -> "Pair":
        return Pair(
            self.imperial if imperial is None else imperial,
            self.traitor if traitor is None else traitor,
        )


@dataclass(frozen=True, slots=True)
class Icon:
    space: int
    phase: Phase


@dataclass(frozen=True, slots=True)
class Track:
    icons: tuple[Icon, ...] = ()
    """In the order in which a marker meets them."""
    last: int | None = None
    once: bool = False
    """Only the first marker to reach an icon sets it off."""


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What the latest action has set off."""

    mover: Side
    change: bool
    phases: tuple[Phase, ...]


@dataclass(frozen=True, slots=True)
class Ground:
    fortification: Fortification = Fortification.NONE
    crevasse: bool = False
    """Every attacking unit has to cross one."""
    thunderhawks: bool = False


@dataclass(frozen=True, slots=True)
class Play:
    """The active player's cards, until they are resisted."""

    damage: int
    special: bool = False
    free: bool = False


@dataclass(frozen=True, slots=True)
class Battle:
    attacker: Side
    iterations: int
    ground: Ground = Ground()
    coexistence: bool = False
    stage: Stage = Stage.JOINING
    hands: Pair = Pair()
    """Combat cards and hero combat cards together."""
    iteration: int = 1
    active: Side = Side.IMPERIAL
    play: Play = Play(0)
    taken: Pair = Pair()
    struck: Side | None = None
    """Who was damaged in the iteration just finished."""
    ending: Ending | None = None
    removed: Side | None = None

    @property
    def defender(self) -> Side:
        return self.attacker.enemy

    @property
    def passive(self) -> Side:
        return self.active.enemy

    def limit(self, side: Side) -> int:
        """The most cards that it can attack or resist with."""
        return min(self.iteration, self.hands[side])


@dataclass(frozen=True, slots=True)
class Game:
    current: Side
    markers: Pair
    track: Track = Track()
    aftermath: Aftermath | None = None
    battle: Battle | None = None
    """A finished one stays until the next action."""
    unfought: Side | None = None
    """Who has just paid to execute an order, with no battle entered before it. It outlasts their
    next battle, which may have been for that order and not for the one that they pay for next."""

    @property
    def fighting(self) -> Battle | None:
        return self.battle if self.battle and self.battle.stage is not Stage.OVER else None

    @property
    def mid_order(self) -> bool:
        """The current player's order has started a battle, and its cost is still to come."""
        battle = self.battle
        return battle is not None and not battle.coexistence and battle.attacker is self.current

    def battle_at(self, *stages: Stage) -> Battle:
        """The battle under way, which must be at one of `stages` if any is given."""
        if (battle := self.fighting) is None:
            raise Foul("No battle is under way. `/heresy battle` starts one.")
        if stages and battle.stage not in stages:
            raise Foul(_WAITING[battle.stage])
        return battle

    def require_peace(self) -> None:
        if self.fighting:
            raise Foul("A battle is under way. Finish it first, or `/heresy undo` a slip.")
