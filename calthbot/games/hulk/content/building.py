"""From a mission's tables to its content. Whatever they name must be there."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from typing import Any

from calthbot.core.data import figures
from calthbot.core.problems import Problems
from calthbot.core.words import slug
from ..rules.figures import Figures, Model
from ..rules.mission import (
    GENESTEALERS,
    MARINES,
    Aim,
    BlipKind,
    Content,
    Edition,
    Entry,
    Lurker,
    Mission,
    Objective,
    Sheet,
    Squad,
)
from ..rules.squares import AHEAD, FACINGS, Facing, Square, ahead_of, shifted
from .maps import SQUARE, Grid, read_map
from .vocabulary import (
    KIND,
    BlipsTable,
    EntryTable,
    LurkerTable,
    MissionFile,
    ModelTable,
    ObjectiveTable,
    SheetTable,
    SquadTable,
    tidy,
)


def build(tables: Mapping[str, Any], problems: Problems) -> tuple[MissionFile, Content]:
    """It is fit for use only if no problem was noted. A part that is wrong keeps its place."""
    file = tidy(dict(tables), problems)
    builder = _Builder(file, problems)
    return file, Content(builder.mission(), builder.book)


def walled_sides(square: Square, floor: Container[Square]) -> list[Facing]:
    """The ways that a piece could face as it comes in through a wall of that square."""
    return [f for f in FACINGS if shifted(square, -AHEAD[f][0], -AHEAD[f][1]) not in floor]


class _Builder:
    def __init__(self, file: MissionFile, problems: Problems) -> None:
        self.file, self.problems, self.book = file, problems, figures(Figures, KIND)
        self.grid = Grid(file.map.grid, problems)
        self.sheets: dict[str, Sheet] = {}

    def mission(self) -> Mission:
        file, problems = self.file, self.problems
        if file.game != KIND:
            problems.unknown("game", file.game, "this game", [KIND])
        map = read_map(file.map, self.grid, problems)
        self.sheets |= {id: self._sheet(one, f"sheets.{id}") for id, one in file.sheets.items()}
        squads = tuple(self._squad(one, n) for n, one in enumerate(file.squads, 1))
        entries = tuple(self._entry(one, n, squads) for n, one in enumerate(file.entries, 1))
        objectives = tuple(self._objective(one, n) for n, one in enumerate(file.objectives, 1))
        self._unique("squads", [one.id for one in squads])
        self._unique("entries", [one.id.upper() for one in entries])
        self._unique("objectives", [one.id for one in objectives])
        advice = {MARINES: file.advice.marines, GENESTEALERS: file.advice.genestealers}
        return Mission(
            id=file.id or "map",
            name=file.name or "Map",
            map=map,
            source=file.source,
            edition=file.edition,
            briefing=file.briefing,
            advice={team: text for team, text in advice.items() if text},
            turns=file.turns or self.book.mission.turns,
            squads=squads,
            sheets=self.sheets,
            entries=entries,
            objectives=objectives,
            lurkers=tuple(self._lurker(one, n) for n, one in enumerate(file.lurkers, 1)),
            blips=self._stack(file.blips),
            first_blips=tuple(self._blip_place(at, entries) for at in file.blips.first),
            blips_a_turn=file.blips.a_turn,
            guided=file.guided,
        )

    def _unique(self, key: str, ids: list[str]) -> None:
        for id, times in Counter(ids).items():
            if times > 1:
                self.problems.add(key, f"{times} have the id {id}. Without one, it is its number.")

    def _known(self, id: str, known: Iterable[str], where: str, kind: str) -> None:
        if id not in known:
            self.problems.unknown(where, id, kind, known)

    def _model(self, table: ModelTable, where: str) -> Model:
        """A fighter or a weapon goes by its key or by its name."""
        fighters, weapons = self.book.fighters, self.book.weapons
        kinds = {slug(name): id for id, one in fighters.items() for name in (one.name, *one.also)}
        guns = {slug(one.name): id for id, one in weapons.items()}
        kind = table.kind if table.kind in fighters else kinds.get(table.kind, table.kind)
        carried = tuple(id if id in weapons else guns.get(id, id) for id in table.weapons)
        if kind:
            self._known(kind, fighters, where, "a fighter")
        for id in carried:
            self._known(id, weapons, f"{where}.weapons", "a weapon")
        return Model(kind, carried, table.count)

    def _models(self, tables: tuple[ModelTable, ...], where: str) -> tuple[Model, ...]:
        return tuple(self._model(one, f"{where}.{n}") for n, one in enumerate(tables, 1))

    def _sheet(self, table: SheetTable, where: str) -> Sheet:
        squares = self.grid.each(table.squares, f"{where}.squares")
        return Sheet(table.name, self._models(table.models, f"{where}.models"), squares)

    def _squad(self, table: SquadTable, number: int) -> Squad:
        id, where = table.id or str(number), f"squads.{number}"
        seats = (MARINES, *map(slug, self.book.mission.squads))
        self._known(table.seat, seats, f"{where}.seat", "a seat")
        if table.models and id in self.file.sheets:
            self.problems.add(f"{where}.id", f"a sheet is also called {id}. Rename one.")
        elif table.models:
            self.sheets[id] = Sheet(table.name, self._models(table.models, f"{where}.models"))
        elif not (table.sheets or self.problems.touches(where) or self.problems.is_partial):
            self.problems.add(where, "give its `models`, or the `sheets` that it may choose from.")
        for sheet in table.sheets:
            self._known(sheet, self.sheets, f"{where}.sheets", "a sheet")
        sheets = tuple(dict.fromkeys((id, *table.sheets) if table.models else table.sheets))
        squares = self.grid.each(table.squares, f"{where}.squares")
        return Squad(id, table.name, table.seat, squares, table.facing, sheets)

    def _entry(self, table: EntryTable, number: int, squads: tuple[Squad, ...]) -> Entry:
        where = f"entries.{number}"
        if table.id.upper() in self.grid.signs:
            self.problems.add(f"{where}.id", f"{table.id} would be taken for a square. Rename it.")
        for squad in table.against:
            self._known(squad, [one.id for one in squads], f"{where}.against", "a squad's id")
        square = self.grid.one(table.square, f"{where}.square")
        facing = table.facing or (self._inward(square) if square else Facing.NORTH)
        return Entry(table.id or str(number), square, facing, table.sealable, table.against)

    def _inward(self, square: Square) -> Facing:
        """Away from a wall, and along the corridor if there is one."""
        ways = walled_sides(square, self.grid.floor) or FACINGS
        return max(ways, key=lambda facing: ahead_of(square, facing) in self.grid.floor)

    def _objective(self, table: ObjectiveTable, number: int) -> Objective:
        where, usual = f"objectives.{number}", self.book.mission
        damage = {Aim.REGULATOR: usual.regulator_damage, Aim.TOTEM: usual.totem_damage}
        return Objective(
            id=table.id or f"o{number}",
            name=table.name,
            aim=table.aim,
            square=self.grid.one(table.square, f"{where}.square"),
            needs=table.needs or damage.get(table.aim, 1),
            required=table.required,
            platform=self.grid.each(table.platform, f"{where}.platform"),
        )

    def _lurker(self, table: LurkerTable, number: int) -> Lurker:
        where = f"lurkers.{number}"
        model = self._model(table.model, f"{where}.model")
        return Lurker(model, self.grid.one(table.square, f"{where}.square"), table.facing)

    def _blip_place(self, at: str, entries: tuple[Entry, ...]) -> str:
        ids = {entry.id.upper(): entry.id for entry in entries}
        if at.upper() in ids:
            return ids[at.upper()]
        if SQUARE.fullmatch(at.upper()):
            return self.grid.one(at, "blips.first")
        self.problems.unknown("blips.first", at, "a square or an entry", ids.values())
        return ""

    def _stack(self, table: BlipsTable) -> dict[str, BlipKind]:
        """The Hive's pool, the usual stack, or the mission's own."""
        usual = self.book.blips
        if self.file.edition is Edition.HIVE:
            return {id: BlipKind(one.models, one.start, one.later) for id, one in usual.items()}
        models = {id: one.models for id, one in usual.items()}
        models |= {id: self._models(own, f"blips.kinds.{id}") for id, own in table.kinds.items()}
        counts = table.stack or {id: one.usual for id, one in usual.items() if one.usual}
        for id in counts:
            self._known(id, models, "blips.stack", "a kind of blip")
        return {id: BlipKind(models[id], number) for id, number in counts.items() if id in models}
