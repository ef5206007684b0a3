"""What can be proposed, and how long a proposal stands."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from calthbot.games.calth.rules.answers import Adjust
from calthbot.games.calth.rules.terms import Side
from calthbot.store import codec
from calthbot.store.proposals import Proposal


class Kind(StrEnum):
    ADJUST = "adjustment"
    UNDO = "undo"
    DRAW = "draw"
    PAUSE = "pause"
    CLOSE = "closure"
    HANDOVER = "handover"


@dataclass(frozen=True, slots=True)
class Motion:
    """Stored while it waits."""

    kind: Kind
    adjust: Adjust | None = None
    days: int = 0
    """Of a pause. With none, it ends one."""
    side: Side | None = None
    heir: int = 0

    @property
    def name(self) -> str:
        if self.kind is not Kind.PAUSE:
            return self.kind.value
        return f"{self.days}-day pause" if self.days else "end of the pause"


@dataclass(frozen=True, slots=True)
class Proposed:
    id: int
    revision: int
    proposer: int
    asked: int
    motion: Motion

    @classmethod
    def read(cls, row: Proposal) -> "Proposed | None":
        """One that cannot be read must not keep its game from loading."""
        try:
            data = json.loads(row.answer)
            motion = codec.from_data(Motion, data)
            return cls(row.id, row.revision, row.proposer, data["asked"], motion)
        except (ValueError, LookupError):
            return None

    def stands(self, revision: int, overdue: bool, own_seats: Collection[Side]) -> bool:
        """A pause, or an offer of the proposer's own seat, is not about one position."""
        kind = self.motion.kind
        return (
            revision == self.revision
            or (kind is Kind.PAUSE and not overdue)
            or (kind is Kind.HANDOVER and self.motion.side in own_seats)
        )

    def is_met_by(self, user: int, motion: Motion) -> bool:
        """To propose the same thing back is to agree. Each player's undo is a different thing."""
        return (user, motion) == (self.asked, self.motion) and motion.kind is not Kind.UNDO
