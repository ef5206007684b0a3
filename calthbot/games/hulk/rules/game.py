"""A position with its content: the questions that every rule asks of the board."""

from dataclasses import replace
from typing import Any

from . import dice
from .deck import deck_of
from .events import Event
from .figures import Fighter, Moves, Trait, Weapon
from .mission import (
    FIXTURES,
    GENESTEALERS,
    MARINES,
    Aim,
    Barrier,
    Content,
    Edition,
    Entry,
    Objective,
    team_of,
)
from .position import BLIP, HIDDEN, Command, Force, Phase, Piece, Position, Ref
from .squares import Square, block, span

DOOR, BULKHEAD, RUBBLE = "door", "bulkhead", "rubble"
HYBRID, PLATFORM_HYBRID = "hybrid", "platform-hybrid"


class Game:
    """Pieces change through `put`, `change` and `remove`, and doors, flames and markers through
    `alter`, so that what is known about the squares stays true."""

    def __init__(self, content: Content, position: Position) -> None:
        self.content, self.position = content, position
        self.mission, self.figures = content.scenario, content.figures
        self.rules = content.figures.rules
        self.deck = deck_of(self.mission.map)
        self.is_hive = self.mission.edition is Edition.HIVE
        self.is_chaos = self.mission.edition is Edition.CHAOS
        self.fixtures = {o.square: o for o in self.mission.objectives if o.aim in FIXTURES}
        self.events: list[Event] = []
        self.at = {s: piece for piece in position.pieces.values() for s in self.footprint(piece)}
        self._solid: frozenset[Square] | None = None
        self._opaque: frozenset[Square] | None = None

    def emit(self, event: Event) -> None:
        self.events.append(event)

    # Pieces

    def fighter(self, piece: Piece | Ref) -> Fighter:
        kind = piece.kind
        if kind == PLATFORM_HYBRID:
            on_it = any(piece.square in one.platform for one in self.mission.objectives)
            kind = kind if on_it else HYBRID
        return dice.fighter_in(self.figures, kind, self.is_chaos)

    def has(self, piece: Piece | Ref, trait: Trait) -> bool:
        return trait in self.figures.fighters[piece.kind].traits

    def moves(self, piece: Piece) -> Moves:
        return self.figures.moves[self.figures.fighters[piece.kind].moves or BLIP]

    def weapon(self, id: str) -> Weapon:
        return dice.weapon_in(self.figures, id, self.is_chaos)

    def footprint(self, piece: Piece, square: Square | None = None) -> tuple[Square, ...]:
        """The squares that it fills, or would fill there."""
        square = piece.square if square is None else square
        if not square:
            return ()
        return block(square) if self.has(piece, Trait.DREADNOUGHT) else (square,)

    def pieces(self, seat: str) -> list[Piece]:
        """By number, so that nothing depends on the order in which they arrived."""
        own = (piece for piece in self.position.pieces.values() if piece.seat == seat)
        return sorted(own, key=lambda piece: piece.number)

    def marines(self) -> list[Piece]:
        marines = (piece for piece in self.position.pieces.values() if piece.is_marine)
        return sorted(marines, key=lambda piece: piece.number)

    def now(self, piece: Piece | Ref) -> Piece | None:
        """As it is now, unless it has gone."""
        return self.position.pieces.get(piece.id)

    def is_dormant(self, piece: Piece) -> bool:
        return self.is_hive and not self.position.sprung and self.has(piece, Trait.DORMANT)

    def put(self, piece: Piece) -> Piece:
        before = self.position.pieces.get(piece.id)
        if before is None or before.square != piece.square:
            self._lift(before)
        self.position.pieces[piece.id] = piece
        for square in self.footprint(piece):
            self.at[square] = piece
        return piece

    def change(self, piece: Piece, **fields: Any) -> Piece:
        return self.put(replace(self.position.pieces[piece.id], **fields))

    def remove(self, piece: Piece) -> None:
        self._lift(self.position.pieces.pop(piece.id))
        self.position.retired += (piece.id,)

    def _lift(self, piece: Piece | None) -> None:
        self._solid = self._opaque = None
        for square in self.footprint(piece) if piece else ():
            if self.at[square] is piece:
                del self.at[square]

    # Squares

    def alter(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self.position, name, value)
        self._solid = self._opaque = None

    @property
    def solid(self) -> frozenset[Square]:
        """The blockers, but for walls."""
        if self._solid is None:
            self._solid = frozenset(self.at).union(self.position.closed, self.fixtures)
        return self._solid

    @property
    def opaque(self) -> frozenset[Square]:
        if self._opaque is None:
            fog = (one.square for one in self.position.markers if one.force is Force.MIASMA)
            self._opaque = self.solid.union(self.position.flames, fog)
        return self._opaque

    def is_free(self, square: Square) -> bool:
        """A piece could be put there."""
        in_the_way = square in self.solid or square in self.position.flames
        return square in self.deck.floor and not in_the_way

    def is_jinxed(self, square: Square) -> bool:
        jinxes = (one for one in self.position.markers if one.force is Force.JINX)
        return any(span(one.square, square) <= 1 for one in jinxes)

    def target_at(self, square: Square) -> Ref | None:
        """What an attack on that square would fall on."""
        if piece := self.at.get(square):
            return piece.ref
        if square in self.position.closed:
            return Ref(
                square, DOOR if self.deck.doors[square] is Barrier.DOOR else BULKHEAD, square
            )
        fixture = self.fixtures.get(square)
        if fixture and fixture.aim is not Aim.CONSOLE and not self.is_met(fixture):
            return Ref(fixture.id, fixture.aim.value, square)
        return None

    def entry(self, id: str) -> Entry | None:
        return next((entry for entry in self.mission.entries if entry.id == id), None)

    def waiting_at(self, entry: str) -> list[Piece]:
        return [piece for piece in self.pieces(GENESTEALERS) if piece.entry == entry]

    # Command points

    def command(self, seat: str) -> Command:
        return self.position.commands[seat]

    def note(self, seat: str, **fields: Any) -> None:
        self.position.commands[seat] = replace(self.command(seat), **fields)

    def is_setting_out(self, seat: str) -> bool:
        """It is the Marines' first turn, and none of the seat's pieces has acted."""
        is_first = self.position.turn == 1 and self.position.phase is Phase.MARINES
        return is_first and self.command(seat).fresh

    def has_command(self, seat: str) -> bool:
        """Dreadnoughts alone have no command points."""
        pieces = self.position.pieces.values()
        return seat != GENESTEALERS and any(
            piece.seat == seat and not self.has(piece, Trait.DREADNOUGHT) for piece in pieces
        )

    def command_left(self, seat: str) -> int:
        """0 in the other team's view."""
        command = self.command(seat)
        if not command.drawn or not self.has_command(seat):
            return 0
        return command.drawn + command.bonus - command.spent

    def most_command_left(self, seat: str) -> int:
        """As far as the other team can tell."""
        command = self.command(seat)
        return self.rules.most_cp + command.bonus - command.spent if self.has_command(seat) else 0

    # Objectives

    def objectives(self, aim: Aim) -> list[Objective]:
        return [objective for objective in self.mission.objectives if objective.aim is aim]

    def needs(self, objective: Objective) -> int:
        if objective.aim is not Aim.TOTEM:
            return objective.needs
        disrupted = sum(map(self.is_met, self.objectives(Aim.CONSOLE)))
        return self.figures.mission.weakened(objective.needs, disrupted)

    def is_met(self, objective: Objective) -> bool:
        return self.position.progress.get(objective.id, 0) >= self.needs(objective)

    @property
    def last_turn(self) -> int:
        destroyed = sum(map(self.is_met, self.objectives(Aim.REGULATOR)))
        return self.mission.turns + self.figures.mission.extra_turns(destroyed)

    # Secrets

    def view_for(self, seat: str | None) -> "View":
        """What that seat's team knows, or with None what anybody may know."""
        team, position = seat and team_of(seat), self.position.copy()
        if team != MARINES:
            position.commands = {s: replace(c, drawn=0) for s, c in position.commands.items()}
        if team != GENESTEALERS:
            blips = [piece for piece in position.pieces.values() if piece.is_blip]
            position.pieces |= {blip.id: replace(blip, holds=HIDDEN) for blip in blips}
            position.stack = (HIDDEN,) * len(position.stack)
            position.lost = (HIDDEN,) * len(position.lost)
        return View(self.content, position, seat)


class View(Game):
    """A game without the secrets that `viewer` may not know. All display starts from one."""

    def __init__(self, content: Content, position: Position, viewer: str | None) -> None:
        super().__init__(content, position)
        self.viewer = viewer

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.content, self.position, self.viewer)
