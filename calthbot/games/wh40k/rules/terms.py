"""The game's words. Their values are stored."""

from enum import StrEnum, auto
from typing import Literal

Source = Literal["rulebook", "house"]


class Side(StrEnum):
    ATTACKER = auto()
    DEFENDER = auto()
    ASSASSIN = auto()

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def seat(self) -> int:
        """With two players, the Attacker also commands the Assassin's force."""
        return int(self is Side.DEFENDER)


PLAYERS = (Side.ATTACKER, Side.DEFENDER)


class Phase(StrEnum):
    DEPLOYMENT = auto()
    ROUND_START = auto()
    COMMAND = auto()
    MOVEMENT = auto()
    PSYCHIC = auto()
    SHOOTING = auto()
    CHARGE = auto()
    FIGHT = auto()
    MORALE = auto()
    TURN_END = auto()
    ROUND_END = auto()
    RECKONING = auto()
    OVER = auto()

    @property
    def label(self) -> str:
        return _LABELS.get(self, f"{self.capitalize()} phase")

    @property
    def following(self) -> "Phase":
        phases = list(Phase)
        return phases[phases.index(self) + 1]

    @property
    def in_turn(self) -> bool:
        phases = list(Phase)
        return phases.index(Phase.COMMAND) <= phases.index(self) <= phases.index(Phase.TURN_END)


_LABELS = {
    Phase.DEPLOYMENT: "Deployment",
    Phase.ROUND_START: "Start of the round",
    Phase.TURN_END: "End of the turn",
    Phase.ROUND_END: "End of the round",
    Phase.RECKONING: "Final scoring",
    Phase.OVER: "Battle over",
}
