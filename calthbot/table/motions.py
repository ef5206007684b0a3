"""What can be proposed, and how long a proposal stands."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from calthbot.core.people import Seat
from calthbot.store import codec
from calthbot.store.proposals import Proposal
from calthbot.table.ruleset import Ruleset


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
    adjust: Any = None
    """The game's own dataclass."""
    days: int = 0
    """Of a pause. With none, it ends one."""
    side: Seat | None = None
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
    agreed: tuple[str, ...] = ()
    """The teams that have voted for it so far, beside the proposer's."""

    @classmethod
    def read(cls, row: Proposal, ruleset: Ruleset) -> "Proposed | None":
        """One that cannot be read must not keep its game from loading."""
        try:
            data = json.loads(row.answer)
            motion = codec.from_data(Motion, data)
            side = motion.side and ruleset.seat(motion.side)
            adjust = motion.adjust and ruleset.read_adjustment(motion.adjust)
            motion, agreed = replace(motion, side=side, adjust=adjust), data.get("agreed", ())
            return cls(row.id, row.revision, row.proposer, data["asked"], motion, tuple(agreed))
        except (ValueError, LookupError, StopIteration):
            return None

    def stands(self, revision: int, overdue: bool, own_seats: Collection[Seat]) -> bool:
        """A pause, or an offer of the proposer's own seat, is not about one position."""
        kind = self.motion.kind
        return (
            revision == self.revision
            or (kind is Kind.PAUSE and not overdue)
            or (kind is Kind.HANDOVER and self.motion.side in own_seats)
        )
