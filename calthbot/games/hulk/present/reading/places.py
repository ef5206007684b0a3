"""Naming places and facings."""

from collections.abc import Sequence
from dataclasses import dataclass

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...rules.game import View
from ...rules.mission import Entry
from ...rules.position import Piece
from ...rules.squares import FACINGS as CLOCKWISE, Facing, Square, in_arc, span
from ..wording import names
from . import pieces
from .vocabulary import ENTRY, FACINGS, LADDER, QUARTERS, WEAK
from .words import Words, name_of

_SCREEN = {-1: Facing.WEST, 1: Facing.EAST}
_SHORT_WALK = 6


@dataclass(frozen=True, slots=True)
class Spot:
    name: str
    squares: tuple[Square, ...]

    @classmethod
    def at(cls, square: Square) -> "Spot":
        return cls(square, (square,))

    @property
    def middle(self) -> Square:
        return min(self.squares, key=lambda one: sum(span(one, other) for other in self.squares))


def landmarks(view: View) -> list[Spot]:
    """An objective takes the name of a room that is called after it."""
    rooms = (Spot(room.name, room.squares) for room in view.mission.map.rooms)
    every = view.mission.objectives
    objectives = (Spot(names.in_a_sentence(one.name), (one.square,)) for one in every)
    return list({name_of(spot.name): spot for spot in (*rooms, *objectives)}.values())


def spot(words: Words, view: View, piece: Piece | None = None) -> Spot | None:
    """The place that the next words name. Which ladder is meant depends on `piece`."""
    word, start = words.peek(), words.at
    if word.is_square:
        if word.text.upper() not in view.deck.floor:
            raise Refused(f"{word} is not a floor square. Name one that is on the board.")
        return Spot.at(words.pop().text.upper())
    if found_entry := entry(words, view):
        return Spot(f"entry {found_entry.id}", (found_entry.square,))
    if word.text == LADDER:
        words.pop()
        is_named = words.goes_on and words.peek().text.upper() in view.deck.ladders
        return Spot.at(words.pop().text.upper() if is_named else ladder(view, piece))
    found = words.named(((name_of(one.name), one) for one in landmarks(view)), WEAK)
    found = [one for one in found if name_of(one.name) == words.since(start)] or found
    if found[1:]:
        choices = listed((one.name for one in found), "or")
        raise Refused(f"{words.quote(start)} could be {choices}. Say which.")
    return found[0] if found else None


def spot_or_piece(words: Words, view: View, piece: Piece | None = None) -> Spot | None:
    if found := spot(words, view, piece):
        return found
    others = [one for one in pieces.everyone(view) if one.square and one != piece]
    other = pieces.one(words, view, others)
    return Spot(names.piece(view, other), view.footprint(other)) if other else None


def entry(words: Words, view: View) -> Entry | None:
    if words.peek().text != ENTRY:
        return None
    words.pop()
    if found := words.phrase({(one.id.lower(),): one for one in view.mission.entries}):
        return found
    choices = listed((one.id for one in view.mission.entries), "or")
    raise Refused(f"Which entry? Choose {choices}." if choices else "This map has no entries.")


def ladder(view: View, piece: Piece | None) -> Square:
    """The one that it stands on, or else the nearer end of the only one, or the only one near."""
    ends: Sequence[Square] = list(view.deck.ladders)
    if piece and piece.square:
        walks = view.deck.walks(piece.square)
        steps = {end: walks.get(end, len(walks)) for end in ends}
        feet = [end for end in ends if steps[end] < steps[view.deck.ladders[end]]]
        near = [end for end in feet if steps[end] <= _SHORT_WALK]
        ends = [piece.square] if piece.square in ends else near or feet
    if not ends:
        raise Refused("There is no ladder here. Name a square, such as `F4`.")
    if ends[1:]:
        raise Refused(f"There are ladders at {listed(ends)}. Name the square.")
    return ends[0]


def turned(facing: Facing, quarters: int) -> Facing:
    return CLOCKWISE[(CLOCKWISE.index(facing) + quarters) % len(CLOCKWISE)]


def bare_facing(words: Words, piece: Piece) -> Facing | None:
    """With no verb, "left" is refused unless the screen's left and the piece's are the same."""
    if facing := words.phrase(FACINGS):
        return facing
    word = words.peek()
    if (quarters := words.phrase(QUARTERS)) is None:
        return None
    own = turned(piece.facing, quarters)
    if _SCREEN.get(quarters, own) is not own:
        raise Refused(
            f"{word} could be {_SCREEN[quarters]} on the board, or a turn to the {own}. "
            f"Say `face {_SCREEN[quarters]}` or `face {own}`."
        )
    return own


def faced(words: Words, view: View, origin: Square, piece: Piece | None = None) -> Facing:
    """After "face": a direction on the screen, or something to look at from `origin`."""
    words.take(("to", "toward"))
    ahead = words.fork()
    if words.goes_on and (seen := spot_or_piece(ahead, view, piece)):
        words.at = ahead.at
        return _towards(origin, seen)
    if words.goes_on and (
        facing := words.phrase(FACINGS) or _SCREEN.get(words.phrase(QUARTERS) or 0)
    ):
        return facing
    raise Refused("Face which way? Say `north`, `east`, `south` or `west`, or name a square.")


def _towards(origin: Square, seen: Spot) -> Facing:
    ways = [facing for facing in CLOCKWISE if origin and in_arc(origin, facing, seen.middle)]
    if len(ways) != 1:
        choices = listed((f"`face {way}`" for way in ways or CLOCKWISE), "or")
        raise Refused(f"No one facing looks towards {seen.name} from there. Say {choices}.")
    return ways[0]
