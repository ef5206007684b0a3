"""Whether a mission can be set up, played and won. Each check passes over what is already wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from calthbot.core.problems import Problems
from calthbot.core.words import count
from ..rules import command, guns, movement, turns
from ..rules.deck import deck_of, spread
from ..rules.figures import Faction, Model, Trait, singly
from ..rules.game import Game
from ..rules.mission import FIXTURES, GENESTEALERS, Aim, Content, Edition, Objective, Squad
from ..rules.position import BLIP, Piece
from ..rules.squares import FACINGS, Square, ahead_of, block
from . import model_checks
from .building import walled_sides
from .map_checks import Found
from .vocabulary import MOST_BLIPS, MOST_IN_A_BLIP, MOST_MARINES, MOST_MODELS, MissionFile

_LONGEST_LABEL = 2


def check(file: MissionFile, content: Content, problems: Problems) -> None:
    checker = _Checker(file, content, problems)
    checks = [checker.heading, checker.models, checker.stack, checker.objectives]
    if content.scenario.map.rows:
        checks += [checker.entries, checker.places, checker.ways, checker.opening]
    for mistakes in checks:
        for where, what in list(mistakes()):
            problems.add(where, what)


class _Checker:
    def __init__(self, file: MissionFile, content: Content, problems: Problems) -> None:
        self.file, self.content, self.problems = file, content, problems
        self.mission, self.book = content.scenario, content.figures
        self.deck = deck_of(self.mission.map)
        self.is_hive = self.mission.edition is Edition.HIVE
        self.sheet_keys = {id: f"sheets.{id}" for id in file.sheets}
        for number, squad in enumerate(self.mission.squads, 1):
            self.sheet_keys.setdefault(squad.id, f"squads.{number}")

    def _sound(self, *keys: str) -> bool:
        return not any(map(self.problems.touches, keys))

    def _complete(self, *keys: str) -> bool:
        """So what they seem to lack, they do lack."""
        return self._sound(*keys) and not self.problems.is_partial

    def heading(self) -> Found:
        for key in ("id", "name", "squads"):
            if not getattr(self.file, key) and self._complete(key):
                yield key, "a mission needs this key. Add it."
        if self.file.id.isdecimal():
            yield "id", "a number is one of Calth's scenarios. Use letters too, such as my-hulk."
        chosen = {id for squad in self.mission.squads for id in squad.sheets}
        for id in self.file.sheets:
            if id not in chosen and self._complete("squads"):
                yield f"sheets.{id}", "no squad has this among its `sheets`."

    # Models

    def _each_model(self) -> Iterator[tuple[Model, Faction, str]]:
        side = Faction.CHAOS if self.mission.edition is Edition.CHAOS else Faction.MARINES
        for id, sheet in self.mission.sheets.items():
            for number, model in enumerate(sheet.models, 1):
                yield model, side, f"{self.sheet_keys[id]}.models.{number}"
        for number, lurker in enumerate(self.mission.lurkers, 1):
            yield lurker.model, Faction.CULT, f"lurkers.{number}.model"
        for id in () if self.is_hive else self.file.blips.kinds.keys() & self.mission.blips.keys():
            for number, model in enumerate(self.mission.blips[id].models, 1):
                yield model, Faction.CULT, f"blips.kinds.{id}.{number}"

    def models(self) -> Found:
        for model, side, where in self._each_model():
            if model.kind and self._sound(where, "edition"):
                yield from model_checks.mistakes(self.book, model, side, where)
        sizes = {id: len(singly(sheet.models)) for id, sheet in self.mission.sheets.items()}
        for id, size in sizes.items():
            if size > MOST_MODELS:
                yield f"{self.sheet_keys[id]}.models", f"at most {MOST_MODELS} fit, not {size}."
        largest = (
            max((sizes.get(id, 0) for id in s.sheets), default=0) for s in self.mission.squads
        )
        if (total := sum(min(size, MOST_MODELS) for size in largest)) > MOST_MARINES:
            yield "squads", f"they can have {MOST_MARINES} models between them, not {total}."
        for number, lurker in enumerate(self.mission.lurkers, 1):
            if lurker.model.count > 1:
                yield f"lurkers.{number}.model.count", "give each lurker a square of its own."
        if self._complete("lurkers", "blips"):
            lurking = [lurker.model for lurker in self.mission.lurkers]
            hidden = (m for one in self.mission.blips.values() for m in one.models * one.start)
            yield from model_checks.namesakes(self.book, [*lurking, *hidden], "lurkers")

    # Blips

    def stack(self) -> Found:
        table, mission = self.file.blips, self.mission
        if self.is_hive:
            for key in filter(lambda key: getattr(table, key), ("stack", "kinds", "a_turn")):
                yield f"blips.{key}", "the Hive has its own blips. Leave this out."
            return
        for id in table.kinds:
            yield from _fits_the_board(id, f"blips.kinds.{id}")
            if id not in mission.blips:
                yield f"blips.kinds.{id}", "none of these is in `blips.stack`. Add some."
            elif not 0 < len(singly(mission.blips[id].models)) <= MOST_IN_A_BLIP:
                yield f"blips.kinds.{id}", f"a blip holds 1 to {MOST_IN_A_BLIP} models."
        size, least = sum(one.start for one in mission.blips.values()), len(table.first)
        if not max(1, least) <= size <= MOST_BLIPS and self._complete("blips.stack"):
            yield "blips.stack", f"it needs {max(1, least)} to {MOST_BLIPS} blips, not {size}."
        if table.a_turn and not mission.entries and self._complete("entries"):
            yield "blips.a_turn", "new blips need `[[entries]]` to arrive at."
        has_enemies = table.first or table.a_turn or mission.lurkers
        if not has_enemies and self._complete("blips", "lurkers"):
            yield "blips", "the Genestealers have nobody. Give `first`, `a_turn` or `[[lurkers]]`."

    def entries(self) -> Found:
        for number, entry in enumerate(self.mission.entries, 1):
            yield from _fits_the_board(entry.id, f"entries.{number}.id")
            if entry.against and not self.is_hive and self._sound("edition"):
                yield f"entries.{number}.against", 'this is only for edition = "hive".'
            if not entry.square:
                continue
            if not (sides := walled_sides(entry.square, self.deck.floor)):
                yield f"entries.{number}.square", f"{entry.square} has no wall to come in through."
            elif entry.facing not in sides:
                yield f"entries.{number}.facing", f"no wall is behind it. Write {sides[0]}."
        held = self.book.rules.entry_holds
        for at, times in Counter(filter(None, self.mission.first_blips)).items():
            if at not in self.deck.floor and times > held:
                yield "blips.first", f"entry {at} holds {held} blips, not {times}."
        opposed = {id for entry in self.mission.entries for id in entry.against}
        for squad in self.mission.squads if self.is_hive and self._complete("entries") else ():
            if squad.id not in opposed:
                yield "entries", f"none is `against` squad {squad.id}, so its blips cannot arrive."

    # Objectives

    def objectives(self) -> Found:
        has_one = any(one.required for one in self.mission.objectives)
        if not has_one and self._complete("objectives"):
            yield "objectives", "the Marines need at least one that is `required`, to win by."
        for number, one in enumerate(self.mission.objectives, 1):
            where = f"objectives.{number}"
            if re.fullmatch(r"[mg]\d+", one.id):
                yield f"{where}.id", f"{one.id} would be taken for a model. Rename it."
            if not one.platform or not self._sound(where, "map", "edition"):
                continue
            if not self.is_hive or one.aim not in (Aim.CONSOLE, Aim.REGULATOR):
                yield f"{where}.platform", "only a console or a regulator of the Hive has one."
            elif one.square not in self.deck.room:
                yield f"{where}.platform", f"it needs {one.square} to be in one of `[map.rooms]`."

    def ways(self) -> Found:
        """Some Marine must be able to walk to each objective and each entry."""
        if not self.mission.squads or not self._complete("map", "squads"):
            return
        solid = {one.square for one in self.mission.objectives if one.aim in FIXTURES}
        starts = [square for squad in self.mission.squads for square in squad.squares]
        reached = spread(starts, lambda s: (o for o in self.deck.onward(s) if o not in solid))
        for number, one in enumerate(self.mission.objectives, 1):
            if one.square and reached.keys().isdisjoint(self._worked_from(one)):
                yield f"objectives.{number}.square", f"no Marine can get to {one.square}."
        for number, entry in enumerate(self.mission.entries, 1):
            if entry.square and entry.square not in reached.keys() | solid:
                yield f"entries.{number}.square", f"no way leads from {entry.square} to a Marine."

    def _worked_from(self, objective: Objective) -> list[Square]:
        if objective.aim in FIXTURES:
            return [ahead_of(objective.square, facing) for facing in FACINGS]
        return [objective.square]

    # Setting up

    def places(self) -> Found:
        """Nothing starts on a door, or on anything else."""
        mission = self.mission
        fixed = dict.fromkeys(self.deck.doors, "a door")
        marks = fixed | dict.fromkeys(self.deck.ladders, "a ladder")
        for number, entry in enumerate(mission.entries, 1):
            yield from _claim(marks, [entry.square], f"entries.{number}", "square")
        for number, one in enumerate(mission.objectives, 1):
            if one.aim in FIXTURES:
                yield from _claim(marks, [one.square], f"objectives.{number}", "square")
                fixed.setdefault(one.square, f"objectives.{number}")
            elif one.square in self.deck.doors:
                yield f"objectives.{number}.square", f"{one.square} is taken by a door."
        for number, lurker in enumerate(mission.lurkers, 1):
            yield from _claim(fixed, [lurker.square], f"lurkers.{number}", "square")
        blips = [at for at in mission.first_blips if at in self.deck.floor]
        yield from _claim(fixed, blips, "blips", "first")
        taken = dict(fixed)
        for number, squad in enumerate(mission.squads, 1):
            for id in squad.sheets if self._sound(f"squads.{number}") else ():
                # Only the sheets that they start with must keep clear of other squads.
                others = taken if id == squad.sheets[0] else dict(fixed)
                if self._complete(self.sheet_keys[id]):
                    yield from self._stands(squad, f"squads.{number}", id, others)

    def _stands(self, squad: Squad, where: str, id: str, taken: dict[Square, str]) -> Found:
        sheet = self.mission.sheets[id]
        squares, models = sheet.squares or squad.squares, singly(sheet.models)
        where = self.sheet_keys[id] if sheet.squares else where
        if len(squares) < len(models):
            few = f"{count(len(squares), 'square')} for the {len(models)} models of {sheet.name}"
            yield f"{where}.squares", f"this gives {few}."
        for model, square in zip(models, squares, strict=False):
            is_big = Trait.DREADNOUGHT in self.book.fighters[model.kind].traits
            fills = block(square) if is_big else (square,)
            if self.deck.floor.issuperset(fills):
                yield from _claim(taken, fills, where, "squares")
            else:
                needed = f"{square}-{fills[-1]}"
                yield f"{where}.squares", f"a Dreadnought at {square} needs all of {needed}."

    def opening(self) -> Found:
        """With the squads as they start, and then with each other sheet that one could choose."""
        if not self.mission.squads or not self._complete("map", "squads", "sheets", "lurkers"):
            return
        yield from self._fielded(Game(self.content, turns.opening(self.content)), "")
        for squad in self.mission.squads:
            for id in squad.sheets[1:]:
                game = Game(self.content, turns.opening(self.content))
                if id not in game.position.sheets.values():
                    command.field(game, squad, id)
                    yield from self._fielded(game, f" with the sheet {id}")

    def _fielded(self, game: Game, having: str) -> Found:
        marines = game.marines()
        yield from model_checks.namesakes(self.book, (Model(m.kind) for m in marines), "squads")
        for number, one in enumerate(self.mission.objectives, 1):
            where = f"objectives.{number}"
            if not one.required or not self._sound(where):
                continue
            if one.aim is Aim.BURN and not any(guns.has_flame(game, piece) for piece in marines):
                yield where, f"no Marine has a flamer to burn it{having}."
            if one.aim is Aim.EXIT and one.needs > len(marines):
                yield f"{where}.needs", f"there are only {len(marines)} Marines{having}."
        for at in () if having else self.deck.floor.intersection(self.mission.first_blips):
            if movement.blip_fault(game, Piece("g0", BLIP, GENESTEALERS), at):
                yield "blips.first", f"{at} is in a Marine's sight or next to one."


def _fits_the_board(id: str, where: str) -> Found:
    if len(id) > _LONGEST_LABEL:
        yield where, f"this is drawn on the board, so use at most {_LONGEST_LABEL} characters."


def _claim(taken: dict[Square, str], squares: Iterable[Square], owner: str, key: str) -> Found:
    for square in filter(None, squares):
        if square in taken:
            yield f"{owner}.{key}", f"{square} is taken by {taken[square]}."
        taken.setdefault(square, owner)
