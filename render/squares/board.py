"""One view of one level, with everything of the scene that is on it."""

from collections import Counter
from itertools import product

from PIL.Image import Image

from render.grid import Point, towards
from render.squares import badges, fittings, marks, pieces
from render.squares.deck import LEAST_NAMED, bare_ship, lay_floor
from render.squares.scene import (
    EntryState,
    Facing,
    MarkerKind,
    Rect,
    Scene,
    Square,
    Trail,
    TrailKind,
)
from render.squares.survey import Storey
from render.type import Fonts


class Board:
    def __init__(self, scene: Scene, storey: Storey, view: Rect, size: int, fonts: Fonts) -> None:
        self._scene, self._storey, self._size, self._fonts = scene, storey, size, fonts
        self._near = view.grown(1)
        self._pieces = {piece.square: piece for piece in scene.pieces if self._shows(piece.square)}
        self._targets = [target for target in scene.targets if self._shows(target.square)]
        self._reached = {reach.square for reach in scene.reach}
        self.canvas = bare_ship(storey, view, size, fonts)
        self._put = self.canvas.put

    def paint(self) -> Image:
        """From the floor upwards."""
        self._floor()
        self._doors()
        self._ways_in_and_out()
        self._paths()
        self._models()
        self._tags()
        self._outcomes()
        self._choices()
        return self.canvas.image

    def _shows(self, square: Square) -> bool:
        return square in self._storey.floor and square in self._near

    def _floor(self) -> None:
        scene, size = self._scene, self._size
        self._relay_floor()
        for square in filter(self._shows, scene.flames):
            self._put(fittings.flames(size), square)
        for square in filter(self._shows, self._jinxed()):
            self._put(fittings.jinxed(size), square)
        for goal in scene.objectives:
            if self._shows(goal.square):
                self._put(fittings.objective(goal.kind, goal.done, size), goal.square)
        for marker in scene.markers:
            if self._shows(marker.square):
                self._put(fittings.marker(marker.kind, size), marker.square)

    def _jinxed(self) -> list[Square]:
        jinxes = (one for one in self._scene.markers if one.kind is MarkerKind.JINX)
        areas = (Rect.around([one.square], 1) for one in jinxes)
        return [square for area in areas for square in product(area.columns, area.rows)]

    def _relay_floor(self) -> None:
        """Lit in the arc, and without its name where something would hide half of that."""
        scene, lit, covered = self._scene, set(self._scene.arc), set[Square]()
        if self._size >= LEAST_NAMED:
            for things in (scene.doors, scene.markers, scene.deaths):
                covered.update(thing.square for thing in things)
        for at in filter(self._shows, lit | covered):
            lay_floor(self.canvas, self._storey, at, self._fonts, at in lit, at not in covered)

    def _doors(self) -> None:
        for door in self._scene.doors:
            if self._shows(door.square):
                through, walls = self._storey.way_through(door.square), self._walls(door.square)
                part = fittings.door(door.kind, door.state, through, walls, self._size)
                self._put(part, door.square)

    def _walls(self, square: Square) -> tuple[Facing, ...]:
        return tuple(side for side in Facing if side.beside(square) not in self._storey.floor)

    def _ways_in_and_out(self) -> None:
        states = {state.label: state for state in self._scene.entries}
        for entry in self._storey.entries:
            if (wall := entry.side.beside(entry.square)) in self._near:
                state = states.get(entry.label) or EntryState(entry.label)
                self._put(fittings.entry(entry, state, self._size, self._fonts), wall)
        for way in self._storey.exits:
            self._put(fittings.way_out(way.side, self._size), way.side.beside(way.square))

    def _paths(self) -> None:
        floor = self._storey.floor
        for trail in self._scene.trails:
            if trail.kind is TrailKind.MOVE:
                inks = marks.CULT_PATH if trail.cult else marks.MARINE_PATH
                marks.put_path(self.canvas, trail.squares, floor, inks)
            elif trail.kind is not TrailKind.ASSAULT and floor.issuperset(trail.squares):
                hit = trail.kind is TrailKind.HIT
                marks.put_tracer(self.canvas, trail.squares[0], trail.squares[-1], hit)
        if plan := self._scene.plan:
            marks.put_path(self.canvas, plan.squares, floor, marks.PLANNED_PATH)

    def _models(self) -> None:
        selected = self._scene.selected
        if selected and self._shows(selected):
            piece = self._pieces.get(selected)
            at, span = (pieces.middle(piece), pieces.span(piece)) if piece else (selected, 1)
            self._put(marks.selection(span, self._size), at)
        for target in self._targets:
            if target.square not in self._reached or not target.text:
                self._put(marks.target(self._size), target.square)
        for piece in self._pieces.values():
            pieces.put_body(self.canvas, piece)
        badges.put_badges(self.canvas, self._pieces.values(), self._fonts)
        for piece in self._pieces.values():
            pieces.put_label(self.canvas, piece, self._fonts)

    def _tags(self) -> None:
        """Each objective's damage, and the letter of each ladder that something hides."""
        scene, size, fonts = self._scene, self._size, self._fonts
        for goal in scene.objectives:
            if goal.left and self._shows(goal.square):
                x, y = goal.square
                self._put(fittings.damage_left(goal.left, size, fonts), (x + 0.4, y + 0.36))
        hidden = {*self._pieces, *scene.flames}
        hidden.update(thing.square for things in (scene.markers, scene.deaths) for thing in things)
        for square, ladder in self._storey.ladders.items():
            if square in hidden and self._shows(square):
                tag = fittings.ladder_tag(ladder.label, square == ladder.foot, size, fonts)
                self._put(tag, self._in_the_wall(square))

    def _in_the_wall(self, square: Square) -> Point:
        """Just beside it, or at its corner if it has no wall."""
        wall = next((side.beside(square) for side in self._walls(square)), None)
        return towards(square, wall, 0.8) if wall else (square[0] + 0.45, square[1] - 0.45)

    def _outcomes(self) -> None:
        for death, count in Counter(self._scene.deaths).items():
            if self._shows(death.square):
                (x, y), covered = death.square, death.square in self._pieces
                size = self._size * 2 // 3 if covered else self._size
                at = (x + 0.42, y - 0.42) if covered else (x, y)
                self._put(marks.death(death.cult, count, size, self._fonts), at)
        for trail in self._scene.trails:
            if trail.kind is not TrailKind.MOVE:
                self._blow(trail)

    def _blow(self, trail: Trail) -> None:
        """On the target's near edge, or on its square if the attack came by a ladder."""
        start, end = trail.squares[0], trail.squares[-1]
        if self._shows(end):
            in_line = start != end and start in self._storey.floor
            at = towards(end, start, marks.BLOW_FALLS) if in_line else (end[0] - 0.4, end[1] - 0.4)
            self._put(marks.blow(trail.kind, self._size), at)

    def _choices(self) -> None:
        scene, size, fonts = self._scene, self._size, self._fonts
        if scene.plan and scene.plan.squares and self._shows(scene.plan.squares[-1]):
            self._put(marks.ghost(scene.plan.facing, size), scene.plan.squares[-1])
        self._costs()
        for danger in scene.dangers:
            if self._shows(danger.square):
                (x, y), shared = danger.square, danger.square in self._reached
                part = marks.danger(danger.text, danger.grave, shared, size, fonts)
                self._put(part, (x + 0.2, y + 0.22) if shared else (x, y + 0.28))
        self._target_tags()

    def _costs(self) -> None:
        """Under a square's name, and beside its danger. With neither, large and in the middle."""
        dangerous = {danger.square for danger in self._scene.dangers}
        named = {target.square for target in self._targets}
        for reach in self._scene.reach:
            if not self._shows(reach.square):
                continue
            (x, y), size = reach.square, self._size
            if reach.square in dangerous:
                at, size = (x - 0.27, y + 0.22), size * 7 // 8
            elif size >= LEAST_NAMED or reach.square in named:
                at = x, y + 0.18
            else:
                at, size = (x, y), size * 3 // 2
            self._put(marks.cost(reach.cost, reach.needs_cp, size, self._fonts), at)

    def _target_tags(self) -> None:
        """A square that has a cost has no room for brackets, so its tag takes its name's place."""
        for target in self._targets:
            if target.text:
                (x, y), tag = target.square, marks.target_tag(target.text, self._size, self._fonts)
                self._put(tag, (x, y - 0.26 if target.square in self._reached else y + 0.46))
