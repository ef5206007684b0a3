"""A fighter's sheet, a weapon's line, and the rules that are left to the table."""

from dataclasses import replace

from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, one_of
from calthbot.core.words import count, sentence
from ...rules.dice import ENDLESS, blows
from ...rules.figures import Blows, Faction, Fighter, Sourced, Trait, Weapon
from ..rules import roster
from ..rules.game import Facing, Game, Warband
from .reading import hulk

_TRAITS = {
    Trait.DORMANT: "**Dormant** until Marines enter a Regulator or communication room.",
    Trait.STORM_SHIELD: "**Storm Shield:** an enemy in front rolls one die fewer.",
    Trait.MIGHTY_BLOW: "**Mighty Blow:** to the front, its highest and lowest dice are added.",
    Trait.TOUGH: "**Tough:** whoever targets it may be made to re-roll their highest die.",
    Trait.HARD_TO_KILL: "**Hard to Kill:** a shot must hit twice to kill it (house).",
    Trait.INSPIRATION: "**Inspiration:** other Marines within 3 squares add 1 to the front.",
    Trait.FEEL_NO_PAIN: "**Feel No Pain:** a 4+ cancels a wound.",
    Trait.DIGITAL_WEAPON: "**Digital Weapon:** a free las shot comes before each close assault.",
    Trait.LOOK_OUT_SIR: "**Look Out Sir:** an adjacent Marine can swap places and take his wound.",
    Trait.CUTTER: "Cuts down a door or bulkhead with no roll.",
    Trait.ALL_ROUND: "Keeps its bonus on every facing.",
    Trait.COMBI: "Fires one barrel at a time.",
    Trait.DESPOILER: "Adds 2 CPs, is hit on one point more, and shoots after a draw to his front.",
    Trait.DREADNOUGHT: "Mounts two or four weapons that never run dry, for `/hulk volley`.",
    Trait.OBLITERATOR: "Morphs a weapon for 2 AP, and has to if it rolls a 1 when activated.",
}


def topics() -> Suggestions:
    return {name: name for name in _topics()}


def look_up(game: Game | None, text: str) -> Screen:
    others = {name: id for id, f in hulk().fighters.items() if f.moves for name in f.also}
    id = one_of(text, _topics() | others, "a fighter, a weapon or a topic")
    game = game or Game()
    if _is_chaos(id):
        game = replace(game, warband=Warband(abaddon=False))
    if id in hulk().fighters:
        return Screen(_sheet(game, id))
    if id in hulk().weapons:
        return Screen(_weapon(game, id))
    return Screen(_PAGES[id]())


def _is_chaos(id: str) -> bool:
    """Whether it is a Chaos fighter, or a weapon that nobody else has."""
    users = [f for key, f in hulk().fighters.items() if id == key or id in f.weapons]
    return all(user.faction is Faction.CHAOS for user in users)


def _topics() -> dict[str, str]:
    return (
        {name: name for name in _PAGES}
        | {fighter.name: id for id, fighter in hulk().fighters.items() if fighter.moves}
        | {weapon.name: id for id, weapon in hulk().weapons.items()}
    )


def _sheet(game: Game, id: str) -> str:
    fighter = roster.profile(game, hulk(), id)
    moves = hulk().moves[fighter.moves]
    stances = [f"{facing} {_blows(blows(fighter, facing))}" for facing in Facing]
    costs = " · ".join(f"{action} {ap}".replace("*", "†") for action, ap in moves.costs.items())
    powers = [(hulk().powers[id], ap) for id, ap in fighter.powers.items() if id in hulk().powers]
    lines = [
        f"**{fighter.name}** · {moves.ap} AP"
        + (f" · save {fighter.save}+" if fighter.save else ""),
        f"**Close assault:** {'; '.join(stances)}{_mark(fighter, 'front', id in game.book)}",
        *(_TRAITS[trait] for trait in fighter.traits if trait in _TRAITS),
        fighter.note,
        *(f"- {_weapon(game, weapon, fighter)}" for weapon in fighter.weapons),
        *(f"- **{power.name}:** {ap} AP. {power.text}" for power, ap in powers),
        f"**AP costs:** {costs}{_mark(moves, 'costs', False)}",
        moves.note and f"-# {moves.note.replace('*', '†')}",
    ]
    return "\n".join(filter(None, lines))


def _blows(blows: Blows) -> str:
    parries = f", {count(blows.parries, 'Parry', 'Parries')}" if blows.parries else ""
    return f"{blows.dice}D6{f'{blows.bonus:+}' if blows.bonus else ''}{parries}"


def _weapon(game: Game, id: str, carrier: Fighter | None = None) -> str:
    weapon = roster.weapon(game, hulk(), id)
    powers, traits = (carrier.powers, carrier.traits) if carrier else ({}, ())
    mounted = Trait.DREADNOUGHT in traits and not weapon.hull
    casters = [f for f in hulk().fighters.values() if id in f.powers and not carrier]
    prices = ", ".join(f"{caster.powers[id]} AP for the {caster.name}" for caster in casters)
    parts = [
        prices or f"{powers.get(id, weapon.ap)} AP",
        _scores(weapon),
        f"range {weapon.range}" if weapon.range else "any range",
        f"−{weapon.save} save" if weapon.save else "",
        "area" if weapon.area else f"{weapon.targets} targets" if weapon.targets > 1 else "",
        count(weapon.ammo, "shot") if weapon.ammo and not ENDLESS & {*traits} else "",
        "once a turn" * weapon.recharges,
        "sustained fire" * weapon.sustained,
        "overwatch" * (weapon.overwatch and not mounted),
        "jams" * weapon.jams,
    ]
    line = ", ".join(filter(None, parts)) + _mark(weapon, "dice", id in game.book)
    return f"**{sentence(weapon.name)}:** {line}. {weapon.note}".strip()


def _scores(weapon: Weapon) -> str:
    if not weapon.chaos:
        return f"{weapon.dice}D6 on {weapon.needs}+" + " but not at doors" * weapon.flame
    scores = (f"{c.title()} {f'{n}+' if n > 1 else 'any'}" for c, n in weapon.chaos.items())
    return f"{weapon.dice}D6 ({' · '.join(scores)})"


def _mark(entry: Sourced, key: str, amended: bool) -> str:
    if amended:
        return " (from your book)"
    if isinstance(entry, Fighter | Weapon) and entry.stand_in:
        return " (house stand-in)"
    return " (house)" if entry.house(key) else ""


def _mission() -> str:
    m = hulk().mission
    return (
        f"**Hive Gemn-Thios.** The Marines win by dealing {m.totem_damage} damage to the Totem "
        f"within {m.turns} turns. Otherwise the Cult wins.\n"
        f"- **Arrays:** {m.array_ap} AP at the panel disrupts one, and takes {m.array_weakens} off "
        "the damage needed. The two upper squads can reach them.\n"
        f"- **Regulators:** {m.regulator_damage} damage destroys one, and adds a turn. It explodes "
        f"on {m.explodes}+, hitting adjacent models at −{m.blast_save} save. The four lower squads "
        "can reach them.\n"
        "- **Damage:** shoot the Totem or a Regulator as you would a Purestrain, or assault it on "
        f"{m.struck}+.\n"
        "- **Entry points** can be sealed by Marines, unless the map says not.\n"
        "- **Bulkheads and blast doors** take 2 and 3 AP to open, and stay open. "
        "Shots do not harm them."
    )


def _blip_pool() -> str:
    m, lines = hulk().mission, []
    for id, blip in hulk().blips.items():
        later = f", and {blip.later} more from turn {m.later_turn}" if blip.later else ""
        lines.append(f"- **{id}** is {blip.holds}: {blip.start} at the start{later}")
    return "\n".join(
        [
            f"**Blips.** {m.first_blips} start in rooms. {m.blips_a_turn} arrive each turn, less "
            "one for each squad wiped out.",
            *lines,
            "-# An empty pool is refilled with the revealed blips (house).",
        ]
    )


def _forces() -> str:
    m = hulk().mission
    return "\n".join(
        [
            f"**Psychic forces.** After each Cult turn, a {m.manifests} for a board section brings "
            "one of these, until the next Cult turn ends:",
            *(f"{n}. **{f.name}:** {f.text.format(d3='d3')}" for n, f in enumerate(m.forces, 1)),
        ]
    )


def _overwatch() -> str:
    return (
        "**Overwatch** fires in the enemy's turn, at no AP, up to "
        f"{hulk().rules.overwatch_range} squares. A double jams a gun that can jam (house). "
        "Add `overwatch:True` to `/hulk shoot`."
    )


_PAGES = {
    "Mission": _mission,
    "Blips": _blip_pool,
    "Psychic forces": _forces,
    "Overwatch": _overwatch,
}
