"""A fighter's sheet, a weapon's line and the Hive's tables, for the board and the table referee."""

from collections.abc import Container

from calthbot.core.words import count, sentence
from ...rules.dice import ENDLESS, Angle, blows
from ...rules.figures import Blows, Faction, Fighter, Figures, Sourced, Trait, Weapon

TRAITS = {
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
    Trait.DREADNOUGHT: "Mounts two or four weapons that never run dry, and may fire a volley.",
    Trait.OBLITERATOR: "Morphs a weapon for 2 AP, and has to if it rolls a 1 when activated.",
}


def is_chaos(book: Figures, id: str) -> bool:
    """Whether it is a Chaos fighter, or a weapon that nobody else has."""
    users = [f for key, f in book.fighters.items() if id == key or id in f.weapons]
    return all(user.faction is Faction.CHAOS for user in users)


def fighter(book: Figures, id: str, amended: Container[str] = ()) -> str:
    """`amended` are the fighters and weapons whose dice a table has taken from its own book."""
    fighter = book.fighters[id]
    moves = book.moves[fighter.moves]
    stances = [f"{facing} {_blows(blows(fighter, facing))}" for facing in Angle]
    costs = " · ".join(f"{action} {ap}".replace("*", "†") for action, ap in moves.costs.items())
    powers = [(book.powers[id], ap) for id, ap in fighter.powers.items() if id in book.powers]
    lines = [
        f"**{fighter.name}** · {moves.ap} AP"
        + (f" · save {fighter.save}+" if fighter.save else ""),
        f"**Close assault:** {'; '.join(stances)}{_mark(fighter, 'front', id in amended)}",
        *(TRAITS[trait] for trait in fighter.traits if trait in TRAITS),
        fighter.note,
        *(f"- {weapon(book, gun, amended, fighter)}" for gun in fighter.weapons),
        *(f"- **{power.name}:** {ap} AP. {power.text}" for power, ap in powers),
        f"**AP costs:** {costs}{_mark(moves, 'costs', False)}",
        moves.note and f"-# {moves.note.replace('*', '†')}",
    ]
    return "\n".join(filter(None, lines))


def _blows(blows: Blows) -> str:
    parries = f", {count(blows.parries, 'Parry', 'Parries')}" if blows.parries else ""
    return f"{blows.dice}D6{f'{blows.bonus:+}' if blows.bonus else ''}{parries}"


def weapon(
    book: Figures, id: str, amended: Container[str] = (), carrier: Fighter | None = None
) -> str:
    weapon = book.weapons[id]
    powers, traits = (carrier.powers, carrier.traits) if carrier else ({}, ())
    mounted = Trait.DREADNOUGHT in traits and not weapon.hull
    casters = [f for f in book.fighters.values() if id in f.powers and not carrier]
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
    line = ", ".join(filter(None, parts)) + _mark(weapon, "dice", id in amended)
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


def hive(book: Figures) -> str:
    m = book.mission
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


def blip_pool(book: Figures) -> str:
    m, lines = book.mission, []
    for id, blip in book.blips.items():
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


def forces(book: Figures) -> str:
    m = book.mission
    return "\n".join(
        [
            f"**Psychic forces.** After each Cult turn, a {m.manifests} for a board section brings "
            "one of these, until the next Cult turn ends:",
            *(f"{n}. **{f.name}:** {f.text.format(d3='d3')}" for n, f in enumerate(m.forces, 1)),
        ]
    )
