"""Reading typed models, weapons and blips, and suggesting them."""

import re
from collections.abc import Iterable
from functools import cache

from calthbot.core.data import figures
from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed, head, one_of, plain
from calthbot.core.words import quoted
from ...rules.figures import Faction, Figures, Trait
from ..rules import ammunition, blips, roster, shooting
from ..rules.game import BLIP, FOE, NOBODY, REGULATOR, Game, Model, Shot, Who
from . import lists

_SWARM = ("purestrain", "hybrid", "terminator", "sergeant")


def hulk() -> Figures:
    return figures(Figures, "hulk")


def who_from(text: str) -> Who:
    """Such as "flamer marine 2"."""
    numbered = re.fullmatch(r"(.*?\D) ?(\d{1,2})", plain(head(text)))
    name = numbered[1] if numbered else head(text)
    kind = lists.one_thing(name, _names(), "a model or objective", typed=text)
    if numbered and not int(numbered[2]):
        raise Refused(f"Models are numbered from 1, so {quoted(text)} is nobody.")
    if numbered:
        return Who(kind, int(numbered[2]), numbered=Trait.MANY in hulk().fighters[kind].traits)
    # No Regulator or blip is the obvious one, so the rules are left to ask which.
    return Who(kind, int(kind not in (REGULATOR, BLIP)))


def targets_from(text: str, several: bool = False) -> tuple[Who, ...]:
    """Such as "3 purestrains, hybrid". For a weapon that takes `several`, the number matters, so
    whatever leaves it in doubt is refused."""
    parts = [(number, name, who_from(name)) for number, name in lists.counted(text, _names())]
    for number, name, who in parts if several else ():
        if number is None:
            _require_one(name, who, [other for _, _, other in parts if other.kind == who.kind])
    return tuple(who for number, _, who in parts for _ in range(number or 1))


def shot_from(game: Game, who: str, target: str, weapon: str) -> Shot:
    model = who_from(who)
    roster.actor(game, hulk(), model)
    id = weapon_from(weapon, model) if weapon else shooting.usual_weapon(game, hulk(), model)
    gun = hulk().weapons[id]
    return Shot(model, targets_from(target, gun.area or gun.targets > 1), id)


def weapon_from(text: str, who: Who) -> str:
    carried = hulk().fighters[who.kind].weapons
    every = {weapon.name: id for id, weapon in hulk().weapons.items()}
    if exact := [id for name, id in every.items() if plain(name) == plain(head(text))]:
        return exact[0]
    known = {name: id for name, id in every.items() if id in carried}
    return lists.one_thing(head(text), known, f"a weapon that {hulk().fighters[who.kind].name} has")


def weapons_from(text: str, who: Who) -> list[str]:
    parts = lists.counted(text, ())
    return [weapon_from(name, who) for number, name in parts for _ in range(number or 1)]


def markers_from(text: str) -> list[int]:
    numbers = re.sub(r"(?i)\b(?:blips?|and)\b|&", " ", head(text))
    if not re.fullmatch(r"[#, ]*(?:[0-9]{1,2}(?:[#, ]+|$))+", numbers):
        raise Refused(f"{quoted(text)} is not a blip's number. Type one or more, such as `2, 5`.")
    return [int(number) for number in re.findall(r"\d+", numbers)]


def entry_from(text: str) -> str:
    known = {name: id for id, name in roster.amendable(hulk()).items()}
    return one_of(text, known, "a weapon or fighter with house figures")


def models(game: Game | None, trait: Trait | None = None, armed: bool = False) -> Suggestions:
    """The side whose turn it is comes first."""
    found = [
        who
        for who in _on_the_board(game, acting=True)
        if (fighter := hulk().fighters[who.kind]).moves
        and (trait is None or trait in fighter.traits)
        and (fighter.weapons or not armed)
    ]
    return _named(found)


def targets(game: Game | None, typed: Typed) -> Suggestions:
    """The enemies of whoever has been named, and then their friends."""
    attacker = _named_so_far(typed)
    faction = hulk().fighters[attacker.kind].faction if attacker else None
    everyone = _on_the_board(game, acting=False)
    return _named(sorted(everyone, key=lambda who: hulk().fighters[who.kind].faction is faction))


def weapons(game: Game | None, typed: Typed, default: str = "") -> Suggestions:
    who = _named_so_far(typed) or (Who(default) if default else None)
    if who is None:
        return {}
    found = {}
    for id in hulk().fighters[who.kind].weapons:
        name = hulk().weapons[id].name
        left = ammunition.left(hulk(), game.model(who) if game else Model(who), id)
        found[name if left is None else f"{name} · {left} ammo"] = name
    return found


def volleys(game: Game | None, typed: Typed) -> Suggestions:
    """All that it is known to carry, or the weapons typed so far and one more."""
    who = _named_so_far(typed) or Who("dreadnought")
    names = [hulk().weapons[id].name for id in hulk().fighters[who.kind].weapons]
    done, comma, _ = typed.get("weapons", "").rpartition(",")
    lines = [f"{done}, {name}" if comma else name for name in names]
    if game and not comma and (mounts := game.model(who).mounts):
        lines.insert(0, ", ".join([names[0], *(hulk().weapons[id].name for id in mounts)]))
    return {line: line for line in lines}


def hidden_blips(game: Game | None, seats: tuple[int, ...], typed: Typed) -> Suggestions:
    if not game or not game.hive or FOE not in seats:
        return {}
    hidden = sorted(game.hive.blips.hidden.items())
    return {f"{marker} · {hulk().blips[id].holds}": str(marker) for marker, id in hidden}


def secrets(game: Game, side: int) -> list[str]:
    if side != FOE or game.hive is None:
        return []
    held = game.hive.blips
    pool = [
        f"{blip.holds} (×{held.pool.count(id)})"
        for id, blip in hulk().blips.items()
        if id in held.pool
    ]
    return [
        *(blips.described(hulk(), marker, id) for marker, id in sorted(held.hidden.items())),
        f"-# Still in the pool: {'; '.join(pool) or 'nothing'}",
    ]


@cache
def _names() -> dict[str, str]:
    return {
        f"{name}{plural}": id
        for id, fighter in hulk().fighters.items()
        for full in (fighter.name, fighter.name.replace("Deathwatch", "DW"), *fighter.also)
        for name in (full, full.replace("Sergeant", "Sgt"))
        for plural in ("", "s")
    }


def _require_one(text: str, who: Who, alike: list[Who]) -> None:
    """For a name in a list that has no count."""
    fighter, word = hulk().fighters[who.kind], plain(text).rstrip("0123456789 ")
    name, plural = fighter.name, word.endswith("s") and not fighter.name.endswith("s")
    # Nobody need number the Cult's models, so a lone number after one is as likely a count.
    swarm = who.numbered and fighter.faction is Faction.CULT and not alike[1:]
    marked = not re.search(r"\w ?\d+$", text)
    if who.number > 1 and "#" not in text and (plural or swarm or marked):
        raise Refused(
            f"{quoted(text)} could be {who.number} models or one. Type `{who.number} {name}s`, or "
            f"`{name} #{who.number}` for the one with that number."
        )
    if plural and who.number and who.kind != NOBODY and Trait.NAMED not in fighter.traits:
        raise Refused(f"{quoted(text)} does not say how many. Type it like `3 {name}s`.")


def _on_the_board(game: Game | None, acting: bool) -> list[Who]:
    if game is None:
        return []
    known = [model.who for model in reversed(game.models)]
    latest = [*known, *(Who(kind, dead[-1]) for kind, dead in game.slain.items())]
    fresh = [roster.next_living(game, who) for who in latest]
    regulators = [Who(REGULATOR, n + 1) for n in range(hulk().mission.regulators)]
    everyone = [*known, *map(Who, hulk().fighters), *fresh, *regulators]
    here = [who for who in dict.fromkeys(everyone) if not roster.absence(game, hulk(), who)]

    def place(who: Who) -> tuple[bool, ...]:
        faction = hulk().fighters[who.kind].faction
        foes = Faction.CULT if game.hive else Faction.CHAOS
        if acting:
            return (faction is not (foes if game.side == FOE else Faction.MARINES),)
        return who.kind not in _SWARM, faction is not Faction.FEATURE, faction is not foes

    return sorted(here, key=place)


def _named(everyone: Iterable[Who]) -> Suggestions:
    return {(name := roster.name(hulk(), who)): name for who in everyone}


def _named_so_far(typed: Typed) -> Who | None:
    try:
        return who_from(typed.get("who", ""))
    except Refused:
        return None
