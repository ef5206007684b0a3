"""What an interaction is answered with."""

from dataclasses import dataclass, replace

from calthbot.chat.layout import Address
from calthbot.core.screen import Screen
from calthbot.table.session import Session


@dataclass(frozen=True, slots=True)
class Reply:
    screen: Screen
    address: Address = Address()
    elsewhere: int | None = None
    """Another channel that may now have posts to send."""
    whisper: str = ""
    """Follows a public reply, for the asker alone."""

    def headed(self, notice: str) -> "Reply":
        return replace(self, screen=self.screen.headed(notice))

    @classmethod
    def at(cls, table: Session, screen: Screen) -> "Reply":
        return cls(screen, Address(table.saved.id, table.saved.revision))
