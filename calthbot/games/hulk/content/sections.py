"""Dividing a map into board sections, as its tiles would: rooms, junctions and short corridors."""

from collections.abc import Iterable, Sequence

from ..rules.deck import spread
from ..rules.squares import AHEAD, Square, block, shifted

LONGEST_CORRIDOR = 5


def divide(
    squares: Sequence[Square], doors: Iterable[Square], given: Iterable[Sequence[Square]]
) -> tuple[tuple[Square, ...], ...]:
    """`given` sections are kept. A room takes its doors with it, and a square that is left over
    joins the smallest section beside it."""
    floor, shut = set(squares), set(doors)
    left, sections = dict.fromkeys(squares), list[tuple[Square, ...]]()

    def beside(square: Square) -> list[Square]:
        return [other for way in AHEAD.values() if (other := shifted(square, *way)) in floor]

    def take(wanted: Iterable[Square]) -> None:
        if section := tuple(square for square in dict.fromkeys(wanted) if square in left):
            sections.append(section)
            for square in section:
                del left[square]

    def joined(start: Square, within: set[Square]) -> list[Square]:
        return list(spread([start], lambda s: (o for o in beside(s) if o in within and o in left)))

    def with_doors(room: Sequence[Square]) -> list[Square]:
        return [*room, *(other for square in room for other in beside(square) if other in shut)]

    for section in given:
        take(with_doors(section))
    kept = set(sections)
    wide = {s for corner in squares if set(block(corner)) <= floor - shut for s in block(corner)}
    for square in squares:
        if square in wide and square in left:
            take(with_doors(joined(square, wide)))
    for square in squares:
        if square in left and len(beside(square)) > 2:
            take([square, *beside(square)])
    while left:
        end = min(left, key=lambda square: sum(other in left for other in beside(square)))
        run = joined(end, floor)
        parts = -(-len(run) // LONGEST_CORRIDOR)
        take(run[: -(-len(run) // parts)])
    for lone in [section for section in sections if len(section) == 1 and section not in kept]:
        near = [section for section in sections if not set(section).isdisjoint(beside(lone[0]))]
        if near and lone in sections:
            host = min(near, key=lambda section: (section in kept, len(section)))
            sections[sections.index(host)] = host + lone
            sections.remove(lone)
    return tuple(sections)
