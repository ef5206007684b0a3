"""What a companion's rule is handed: the dice, who is asking, and somewhere to write."""

from dataclasses import dataclass, field

from calthbot.dice.stream import Luck


class Foul(Exception):
    """Something that cannot be done. The message names the cause, and nothing changes."""


@dataclass(slots=True)
class Scribe:
    luck: Luck
    seats: tuple[int, ...] = (0, 1)
    """The sides that the person asking holds."""
    sides: tuple[str, str] = ("first", "second")
    lines: list[str] = field(default_factory=list)
    whispers: list[str] = field(default_factory=list)
    free: tuple[int, ...] = ()
    """The sides that nobody holds."""

    def die(self, sides: int = 6) -> int:
        return self.luck.randrange(sides) + 1

    def dice(self, number: int, sides: int = 6) -> list[int]:
        return [self.die(sides) for _ in range(number)]

    def say(self, line: str) -> None:
        """Markdown for the whole table, and for the log."""
        self.lines.append(line)

    def whisper(self, line: str) -> None:
        """For the person asking alone. It is not logged."""
        self.whispers.append(line)

    def require(self, side: int) -> None:
        """Call this before anything that reads or changes that side's secrets."""
        if side not in self.seats:
            raise Foul(f"Only the {self.sides[side]} player can do that.")


def shown(dice: list[int] | tuple[int, ...]) -> str:
    return f"`{' '.join(map(str, dice))}`" if dice else "no dice"
