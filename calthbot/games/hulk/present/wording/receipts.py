"""The private line that answers an order."""

from collections.abc import Sequence

from calthbot.core.words import clip
from ...players.conduct import Halt, News
from ...rules.events import Event, TurnEnded
from ...rules.game import View
from . import names, refusals, squads
from .story import in_full

_LONGEST = 200
_NEWS = {
    News.APPEARED: "something new has been seen",
    News.SIGHTED: "an enemy has come in sight",
    News.SLAIN: "a model has fallen",
    News.JAMMED: "a gun has jammed",
    News.ANSWERED: "a Marine has moved in reply",
}


def receipt(view: View, events: Sequence[Event], stops: Sequence[Halt], is_quiet: bool) -> str:
    """A quiet order is told here. Any other is told as news, with its dice."""
    lines = in_full(view, events).splitlines() if is_quiet else []
    told = " ".join(one.removeprefix("-# ") for one in lines)
    told = squads.in_a_line(view, events) if len(told) > _LONGEST else told
    if not told or len(told) > _LONGEST:
        told = "Turn ended." if any(isinstance(event, TurnEnded) for event in events) else "Done."
    dropped = " The rest of the line was not played." * any(one.ends_the_line for one in stops)
    return f"✅ {told} {halts(view, stops)}{dropped}".strip()


def halts(view: View, stops: Sequence[Halt]) -> str:
    """Why the last piece that stopped short did so."""
    if not stops:
        return ""
    why, piece = stops[-1].why, view.position.pieces.get(stops[-1].piece)
    if not isinstance(why, News):
        reason = refusals.explain(view, why, stops[-1].piece)
        return clip(f"{names.piece(view, piece)} stopped short. {reason}", 300) if piece else ""
    return f"{names.piece(view, piece)} stopped short: {_NEWS[why]}." if piece else ""
