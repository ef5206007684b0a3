"""Naming pieces: by number, by kind, by square or by squad."""

from collections.abc import Iterator, Sequence
from math import inf

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...rules import guns
from ...rules.game import View
from ...rules.mission import Squad
from ...rules.position import Piece
from ...rules.squares import Square
from ..wording import names
from .vocabulary import ENEMY, NEAREST, SQUAD, WEAK
from .words import AND, COMMA, Name, Word, Words, name_of

_MOST_NAMED = 8


def some(view: View, pieces: Sequence[Piece], last: str = "or") -> str:
    shown = [names.piece(view, piece) for piece in pieces[:_MOST_NAMED]]
    return listed(shown + ["others"] * (len(pieces) > _MOST_NAMED), last)


def everyone(view: View) -> list[Piece]:
    return sorted(view.position.pieces.values(), key=lambda one: (not one.is_marine, one.number))


def candidates(words: Words, view: View, among: Sequence[Piece]) -> list[Piece]:
    """Those that the next words could name. No word is taken if there are none."""
    word = words.peek()
    if word.is_number or word.is_square:
        found = [piece for piece in among if _is_marked(view, piece, word)]
        words.at += bool(found)
        return found
    ids = words.named(names_of(view, among), WEAK)
    found = [piece for piece in among if piece.id in ids]
    word = words.peek()
    if not found or word.is_apart or words.peek(-1).is_plural:
        return found
    if marked := [piece for piece in found if _is_marked(view, piece, word)]:
        words.pop()
        return marked
    if word.is_number and not word.gap:
        raise Refused(f"No {words.peek(-1)} has the number {word}. Choose {some(view, found)}.")
    return found


def one(words: Words, view: View, among: Sequence[Piece]) -> Piece | None:
    start = words.at
    found = candidates(words, view, among)
    if found[1:]:
        raise which(view, words.quote(start), found)
    return found[0] if found else None


def after_nearest(words: Words, view: View, among: Sequence[Piece]) -> list[Piece] | None:
    """Those that "the nearest" or "the nearest sergeant" chooses between, if that comes next."""
    if not words.take(NEAREST):
        return None
    is_kind = words.goes_on and not words.peek().gap and not words.peek().is_number
    return (candidates(words, view, among) if is_kind else []) or list(among)


def nearest(view: View, among: Sequence[Piece], starts: Sequence[Square]) -> Piece:
    """By the walk from any of those squares. A tie is refused."""
    walks = {one.id: view.deck.walks(one.square) for one in among}
    steps = {id: min(walk.get(s, inf) for s in starts) for id, walk in walks.items()}
    found = [one for one in among if steps[one.id] == min(steps.values())]
    if found[1:]:
        raise which(view, "`nearest`", found)
    return found[0]


def which(view: View, typed: str, found: Sequence[Piece]) -> Refused:
    example = names.piece(view, found[0]).lower()
    return Refused(f"{typed} could be {some(view, found)}. Say which, such as `{example}`.")


def several(words: Words, view: View, among: Sequence[Piece]) -> list[Piece]:
    """A list such as "3, 4 and the sergeant". A plural is all of that kind."""
    chosen: list[Piece] = []
    while not chosen or _is_listed(words):
        start = words.at
        found = candidates(words, view, among)
        if not found:
            break
        if found[1:] and not words.peek(-1).is_plural:
            raise which(view, words.quote(start), found)
        chosen += (piece for piece in found if piece not in chosen)
    return chosen


def squads(words: Words, among: Sequence[Squad]) -> list[Squad]:
    """A list such as "lower 1 and lower 2". "The lower squads" is all that fit."""
    known, chosen = [(name_of(one.name), one) for one in among], list[Squad]()
    while not chosen or (words.goes_on and words.peek().gap & {COMMA, AND}):
        ahead = words.fork()
        is_bare = ahead.peek().text == SQUAD and not ahead.fork().named(known, WEAK)
        ahead.at += is_bare
        found = ahead.named(known, WEAK)
        if is_bare and not found and not chosen and not ahead.peek().is_number:
            found = list(among)
        if not found:
            break
        ahead.take((SQUAD,))
        if found[1:] and not ahead.peek(-1).is_plural:
            raise Refused(f"Which squad? Choose {listed((one.name for one in found), 'or')}.")
        words.at, chosen = ahead.at, chosen + found
    return list(dict.fromkeys(chosen))


def _is_listed(words: Words) -> bool:
    word = words.peek()
    return words.goes_on and bool(word.gap & {COMMA, AND} or (word.is_number and not word.gap))


def _is_marked(view: View, piece: Piece, word: Word) -> bool:
    if word.is_number:
        return piece.number == int(word.text)
    return word.text.upper() in view.footprint(piece)


def names_of(view: View, among: Sequence[Piece]) -> Iterator[tuple[Name, str]]:
    """Each name that one of them answers to, with its id."""
    return ((name, piece.id) for piece in among for name in _names(view, piece))


def _names(view: View, piece: Piece) -> Iterator[Name]:
    fighter = view.figures.fighters[piece.kind]
    yield from map(name_of, (fighter.name, *fighter.also))
    if piece.is_marine:
        yield ("marine",)
        yield from (name_of(names.weapon(view, id)) for id in guns.weapons(view, piece))
    if view.viewer and piece.is_marine != (view.viewer in view.mission.marine_seats):
        yield (ENEMY,)
