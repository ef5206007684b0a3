"""One piece's screens: its likely moves, a destination, and all else that it can do."""

from collections.abc import Sequence

from calthbot.core.screen import Button, Menu, Screen
from calthbot.core.words import listed, percent
from ....players.routes import Route
from ....rules import sight
from ....rules.answers import Step, Turn
from ....rules.squares import Square
from ...wording import names
from . import guide, labels, likely, marks, powers, turns
from .moves import Activation, Move
from .sitting import MOST_OPTIONS, Sitting, lines

_MOST_MOVES, _MOST_SQUARES, _MOST_ENDINGS = 4, 4, 6


def main(sitting: Sitting, id: str) -> Screen:
    activation = Activation(sitting, id)
    return _main(sitting, activation, likely.first(activation)[:_MOST_MOVES])


def if_likely(sitting: Sitting, id: str) -> Screen | None:
    """Its main screen, unless that would have no move to offer."""
    activation = Activation(sitting, id)
    moves = likely.first(activation)[:_MOST_MOVES]
    return _main(sitting, activation, moves) if moves else None


def _main(sitting: Sitting, activation: Activation, moves: Sequence[Move]) -> Screen:
    piece, id, squares = activation.piece, activation.piece.id, likely.squares(activation)
    near = [s for s in squares if activation.squares[s].cost <= activation.ap or not piece.ap]
    near = near[:_MOST_SQUARES]
    places = [Button(square, f"move {id} {square}") for square in near]
    if piece.square and likely.facings(activation, piece.square)[1:]:
        places.append(Button("Turn", f"move {id} {piece.square}"))
    offered = [*labels.buttons(activation, moves), *powers.buttons(activation)[:2]]
    has_more = not {one.route for one in offered}.issuperset(_routes(activation))
    return sitting.screen(
        lines(_heading(sitting, activation), guide.for_piece(activation, moves)),
        marks.around(sitting, activation, moves, near),
        caption=lines(_warning(activation, activation.stay), turns.switching(sitting, piece)),
        choices=[*offered, *places, *[Button("More…", f"all {id}")] * has_more],
        menus=_destinations(activation, squares) if squares != near else [],
        extras=turns.others(sitting, piece),
        footer=turns.footer(sitting, activation.seat),
    )


def _routes(activation: Activation) -> list[str]:
    """Of the buttons that `everything` would have."""
    moves = _in_order(activation, activation.deeds(activation.stay))
    return [*map(activation.route, moves), *(one.route for one in powers.buttons(activation))]


def everything(sitting: Sitting, id: str) -> Screen:
    """All that it can do where it stands."""
    activation = Activation(sitting, id)
    deeds = activation.deeds(activation.stay)
    if sitting.desk.decision and sitting.desk.decision.who:
        deeds = [move for move in deeds if move.is_attack and not move.price]
    moves = _in_order(activation, deeds)
    steps = [move.action.to for move in moves if isinstance(move.action, Step)]
    back = "next" if activation.is_reaction else f"piece {id}"
    return sitting.screen(
        _heading(sitting, activation),
        marks.around(sitting, activation, moves, steps),
        caption=turns.switching(sitting, activation.piece) if moves else "Nothing more from here.",
        choices=[*labels.buttons(activation, moves), *powers.buttons(activation)],
        footer=[Button("Back", back)],
    )


def all_squares(sitting: Sitting, id: str) -> Screen:
    activation = Activation(sitting, id)
    squares = [square for square in sitting.view.deck.squares if square in activation.squares]
    return sitting.screen(
        lines(_heading(sitting, activation), "Where to?"),
        marks.around(sitting, activation, [], squares),
        choices=[Button(square, f"move {id} {square}") for square in squares],
        footer=[Button("Back", f"piece {id}")],
    )


def destination(sitting: Sitting, id: str, square: Square, in_full: bool) -> Screen:
    """How to face there and what to do then, with the cost and the risk of each."""
    activation = Activation(sitting, id)
    way = likely.facings(activation, square)[0]
    every = [
        move
        for one in likely.facings(activation, square)
        for move in (activation.walk(one), *_in_order(activation, activation.deeds(one)))
        if one.actions
    ]
    moves = every if in_full else likely.endings(activation, square)[:_MOST_ENDINGS]
    way = moves[0].way if moves else way
    more = (
        [] if in_full or len(every) <= len(moves) else [Button("More…", f"move {id} {square} all")]
    )
    return sitting.screen(
        lines(_heading(sitting, activation), _journey(activation, way)),
        marks.arriving(sitting, activation, way, moves),
        caption=lines(_warning(activation, way), turns.switching(sitting, activation.piece)),
        choices=labels.buttons(activation, moves),
        footer=[*more, Button("Back", f"piece {id}")],
    )


def _in_order(activation: Activation, deeds: Sequence[Move]) -> list[Move]:
    """Attacks, repeated and once, then the rest, and last a reaction's steps and turns."""
    attacks = likely.ranked(activation, deeds)
    both = [one for move in attacks for one in (activation.repeated(move), move) if one]
    rest = likely.distinct(move for move in deeds if not move.is_attack)
    return [*both, *sorted(rest, key=lambda move: isinstance(move.action, Step | Turn))]


def _heading(sitting: Sitting, activation: Activation) -> str:
    view, piece = sitting.view, activation.piece
    title = f"**{names.piece(view, piece)}** · {labels.state(view, piece)}"
    if activation.is_control:
        return f"{title}\nControl has **{activation.ap} AP** to move it with."
    points = f" · **{view.command_left(piece.seat)} CP**" if view.has_command(piece.seat) else ""
    carried = labels.carried(view, piece)
    return lines(
        title + points, f"-# Turn {view.position.turn} of {view.last_turn} · {carried}".rstrip(" ·")
    )


def _journey(activation: Activation, way: Route) -> str:
    if way.square == activation.piece.square:
        return "Which way to face?"
    return f"To **{way.square}**" + ("." if activation.piece.is_blip else ", facing which way?")


def _warning(activation: Activation, way: Route) -> str:
    view, piece = activation.view, activation.piece
    if activation.is_control:
        return ""
    if piece.is_marine:
        return labels.warning(view, way.facing, activation.threats(way))
    if not way.square or not (watchers := sight.watchers(activation.there(way), way.square)):
        return "" if not way.actions else "No Marine sees that square."
    who = listed(names.piece(view, marine) for marine in watchers)
    return f"⚠ Seen by {who}. The Marines may also spend CP on it, which no odds here count."


def _destinations(activation: Activation, squares: Sequence[Square]) -> list[Menu]:
    id = activation.piece.id
    options = [_option(activation, activation.squares[s]) for s in squares[:MOST_OPTIONS]]
    if squares[MOST_OPTIONS:]:
        options[-1] = Button("Somewhere else…", f"squares {id}")
    return [Menu("Move to…", options)]


def _option(activation: Activation, way: Route) -> Button:
    piece, note = activation.piece, ""
    if chance := activation.peril(way):
        note = f"☠ {percent(chance)} on the way"
    elif piece.is_marine:
        note = _warning(activation, way)
    label = f"{way.square} · {labels.cost(activation, activation.walk(way))}"
    return Button(label, f"move {piece.id} {way.square}", note=note)
