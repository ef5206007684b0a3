"""What one person has in front of them."""

from dataclasses import dataclass

from ..players.standing import StandingOrders
from ..rules.game import View
from ..rules.procedure import Decision


@dataclass(frozen=True, slots=True)
class Desk:
    view: View
    decision: Decision | None
    """None unless it is put to their team."""
    seats: tuple[str, ...]
    """All that they hold, which are of one team."""
    habits: StandingOrders

    @property
    def awaited(self) -> tuple[str, ...]:
        """Those of their seats that may answer now."""
        asked = self.decision.seats if self.decision else ()
        return tuple(seat for seat in self.seats if seat in asked)
