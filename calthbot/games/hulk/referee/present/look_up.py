"""A fighter's sheet, a weapon's line, and the rules that are left to the table."""

from dataclasses import replace

from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, one_of
from ...present.wording import sheets
from ...rules.figures import Figures
from ..rules import roster
from ..rules.game import Game, Warband
from .reading import hulk


def topics() -> Suggestions:
    return {name: name for name in _topics()}


def look_up(game: Game | None, text: str) -> Screen:
    others = {name: id for id, f in hulk().fighters.items() if f.moves for name in f.also}
    id = one_of(text, _topics() | others, "a fighter, a weapon or a topic")
    game = game or Game()
    if sheets.is_chaos(hulk(), id):
        game = replace(game, warband=Warband(abaddon=False))
    if id in hulk().fighters:
        return Screen(sheets.fighter(_as_played(game), id, game.book))
    if id in hulk().weapons:
        return Screen(sheets.weapon(_as_played(game), id, game.book))
    return Screen(_PAGES[id](hulk()))


def _topics() -> dict[str, str]:
    return (
        {name: name for name in _PAGES}
        | {fighter.name: id for id, fighter in hulk().fighters.items() if fighter.moves}
        | {weapon.name: id for id, weapon in hulk().weapons.items()}
    )


def _as_played(game: Game) -> Figures:
    fighters = {id: roster.profile(game, hulk(), id) for id in hulk().fighters}
    weapons = {id: roster.weapon(game, hulk(), id) for id in hulk().weapons}
    return replace(hulk(), fighters=fighters, weapons=weapons)


def _overwatch(book: Figures) -> str:
    return (
        "**Overwatch** fires in the enemy's turn, at no AP, up to "
        f"{book.rules.overwatch_range} squares. A double jams a gun that can jam (house). "
        "Add `overwatch:True` to `/hulk shoot`."
    )


_PAGES = {
    "Mission": sheets.hive,
    "Blips": sheets.blip_pool,
    "Psychic forces": sheets.forces,
    "Overwatch": _overwatch,
}
