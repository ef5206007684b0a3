"""A position as a picture. A view's own blips show what they hold, so a public picture is made
from `view_for(None)`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from calthbot.core.screen import ALT_TEXT_LIMIT
from render.scene import Banner, Caption, Header, Team
from render.squares import scene as art
from render.squares.scene import Scene
from ...rules.events import Event
from ...rules.game import View
from ...rules.mission import GENESTEALERS, MARINES, Aim, Barrier, Objective
from ...rules.position import Force, Phase, Piece, Stand
from ..wording import names
from . import ship, traces
from .counters import counter, known_value, squad_colour
from .ship import all_xy, xy

__all__ = ["areas", "board", "in_words", "plain", "xy"]

_DOORS = {
    Barrier.DOOR: art.DoorKind.DOOR,
    Barrier.BULKHEAD: art.DoorKind.BULKHEAD,
    Barrier.BLAST_DOOR: art.DoorKind.BLAST,
}
_MARKERS = {Force.MIASMA: art.MarkerKind.MIASMA, Force.JINX: art.MarkerKind.JINX}
_AREA_MARGIN = 3


def plain(view: View, events: Sequence[Event] = ()) -> Scene:
    """With no header, to crop and to mark."""
    position = view.position
    return Scene(
        ship.deck(view),
        doors=tuple(_door(view, square) for square in view.deck.doors),
        entries=tuple(_entry(view, entry.id) for entry in view.mission.entries),
        flames=all_xy(position.flames),
        objectives=tuple(_objective(view, one) for one in view.mission.objectives),
        markers=tuple(_markers(view)),
        pieces=tuple(counter(view, piece) for piece in _aboard(view)),
        trails=traces.trails(view, events),
        deaths=traces.deaths(events),
    )


def board(view: View, events: Sequence[Event] = ()) -> Scene:
    captions = (Caption(line) for line in _progress(view))
    return replace(plain(view, events), header=_header(view), captions=tuple(captions))


def areas(view: View, whole: Scene) -> list[tuple[Scene, str]]:
    """If squads have seats of their own: around each that is left, and the same in words."""
    if len(view.mission.marine_seats) < 2:
        return []
    close, found = replace(whole, header=None, captions=()), []
    for squad in view.mission.squads:
        if marines := [one for one in view.marines() if one.squad == squad.id and one.square]:
            squares = all_xy(marine.square for marine in marines)
            title = f"{squad.name} · {view.mission.sheets[view.position.sheets[squad.id]].name}"
            crop = art.Crop(squares, _AREA_MARGIN, title, squad_colour(view, squad.id))
            words = _sentences([title, *(_piece_in_words(view, one) for one in marines)])
            found.append((replace(close, crop=crop), words))
    return found


def in_words(view: View) -> str:
    """For those who cannot see the picture. The Marines come first, and what is too long is cut."""
    header = _header(view)
    waiting = (
        f"{len(there)} waiting at entry {entry.id}"
        for entry in view.mission.entries
        if (there := view.waiting_at(entry.id))
    )
    pieces = (_piece_in_words(view, piece) for piece in _aboard(view))
    return _sentences([header.title, header.status, *_progress(view), *pieces, *waiting])


def _sentences(parts: list[str]) -> str:
    text = ". ".join(parts) + "."
    if len(text) <= ALT_TEXT_LIMIT:
        return text
    return text[: text.rfind(". ", 0, ALT_TEXT_LIMIT - 1)] + "…"


def _aboard(view: View) -> list[Piece]:
    return [piece for piece in (*view.marines(), *view.pieces(GENESTEALERS)) if piece.square]


def _piece_in_words(view: View, piece: Piece) -> str:
    facing = "" if piece.is_blip else f" facing {piece.facing}"
    stand = "" if piece.stand is Stand.NONE else f", on {piece.stand}"
    jam = ", jammed" if piece.jammed else ""
    return f"{names.piece(view, piece)} at {piece.square}{facing}{stand}{jam}"


def _door(view: View, square: str) -> art.Door:
    state = art.DoorState.CLOSED if square in view.position.closed else art.DoorState.OPEN
    if square in view.position.broken:
        state = art.DoorState.DESTROYED
    return art.Door(xy(square), state, _DOORS[view.deck.doors[square]])


def _entry(view: View, id: str) -> art.EntryState:
    waiting = view.waiting_at(id)
    blips = tuple(known_value(piece) for piece in waiting if piece.is_blip)
    return art.EntryState(id, blips, len(waiting) - len(blips), id in view.position.sealed)


def _objective(view: View, objective: Objective) -> art.Objective:
    is_done, kind = view.is_met(objective), art.ObjectiveKind[objective.aim.name]
    left = view.needs(objective) - view.position.progress.get(objective.id, 0)
    takes_damage = objective.aim in (Aim.REGULATOR, Aim.TOTEM) and not is_done
    return art.Objective(xy(objective.square), kind, is_done, left if takes_damage else 0)


def _markers(view: View) -> Iterator[art.Marker]:
    position = view.position
    for square in position.rubble:
        yield art.Marker(xy(square), art.MarkerKind.WRECKAGE)
    for objective in view.mission.objectives:
        if objective.id in position.warned:
            yield from (art.Marker(at, art.MarkerKind.AMBUSH) for at in all_xy(objective.platform))
    for marker in position.markers:
        yield art.Marker(xy(marker.square), _MARKERS[marker.force])


def _header(view: View) -> Header:
    position, mission = view.position, view.mission
    spent = sum(view.command(seat).spent for seat in mission.marine_seats)
    blips = sum(piece.is_blip for piece in view.pieces(GENESTEALERS))
    slain = position.slain.get(GENESTEALERS, 0)
    figures = {
        MARINES: f"{len(view.marines())} aboard · {spent} CP spent",
        GENESTEALERS: f"{blips} {'blip' if blips == 1 else 'blips'} · {slain} slain",
    }
    banners = tuple(
        Banner(colour, names.team(mission, team), figures[team], _badge(view, team))
        for colour, team in ((Team.BLUE, MARINES), (Team.PURPLE, GENESTEALERS))
    )
    return Header(mission.name, f"Turn {position.turn} of {view.last_turn}", banners=banners)


def _badge(view: View, team: str) -> str:
    position = view.position
    if position.outcome:
        return "Won" if position.outcome.winner == team else ""
    is_marines_turn = position.phase in (Phase.COMMAND, Phase.MARINES)
    return "To play" if is_marines_turn == (team == MARINES) else ""


def _progress(view: View) -> Iterator[str]:
    """A line for each objective that the Marines must meet."""
    for objective in view.mission.objectives:
        if objective.required:
            yield f"{objective.name} ({objective.square}): {_standing(view, objective)}"


def _standing(view: View, objective: Objective) -> str:
    count = f"{view.position.progress.get(objective.id, 0)} of {view.needs(objective)}"
    if objective.aim is Aim.EXIT:
        return f"{count} out"
    if objective.aim is Aim.BURN:
        return "burnt" if view.is_met(objective) else "to be burnt"
    if objective.aim is Aim.CONSOLE:
        return "used" if view.is_met(objective) else "to be used"
    return f"{count} damage"
