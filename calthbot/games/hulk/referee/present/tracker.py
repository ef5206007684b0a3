"""The public card. Of the blips it shows only what the table can count."""

from collections.abc import Iterator

from calthbot.core.words import count
from render.scene import Banner, Fact, Gauge, Heading, Team, Track, Tracker
from ...rules.figures import Faction, Trait
from ..rules import ammunition, blips, dreadnoughts, mission, roster
from ..rules.game import ABADDON, FOE, MARINES, Game, Hive, Model, Room, Warband
from .reading import hulk

Row = Heading | Fact | Gauge | Track

_MOST_MODELS = 12


def foe(game: Game) -> str:
    return "Cult" if game.hive else "Chaos"


def tracker(game: Game) -> Tracker:
    rows = [*(_hive(game, game.hive) if game.hive else _warband(game, game.in_warband()))]
    notes = [row for model in game.models if (row := _model(game, model))]
    if notes:
        # The latest to act are kept, in an order that does not jump about.
        rows += [Heading("Weapons"), *sorted(notes[-_MOST_MODELS:], key=lambda row: row.name)]
    clock = f" of {mission.last_turn(game.hive, hulk())}" if game.hive else ""
    title = "Hive Gemn-Thios" if game.hive else "Space Hulk: Chaos"
    banners = (_banner(game, MARINES), _banner(game, FOE))
    return Tracker(title, f"Turn {game.turn}{clock}", banners, tuple(rows))


def _banner(game: Game, side: int) -> Banner:
    badge = "Victory" if game.winner == side else ""
    if game.winner is None and game.side == side:
        badge = "To play"
    theirs = {Faction.CULT if game.hive else Faction.CHAOS}
    lost = sum(n for faction, n in game.losses.items() if (faction in theirs) == (side == FOE))
    figures = f"{lost} lost"
    if side == MARINES:
        return Banner(Team.BLUE, "Marines", figures, badge)
    if game.hive:
        figures += f" · {count(blips.per_turn(game, hulk()), 'blip')} a turn"
    return Banner(Team.RED, foe(game), figures, badge)


def _hive(game: Game, hive: Hive) -> Iterator[Row]:
    rules = hulk().mission
    strength = mission.totem_strength(hive, hulk())
    yield Gauge("Totem damage", min(hive.totem, strength), strength, Team.BLUE)
    for number, damage in enumerate(hive.regulators, 1):
        yield Gauge(f"Regulator {number}", damage, rules.regulator_damage, Team.BLUE)
    arrays = range(1, rules.arrays + 1)
    yield Track("Arrays disrupted", tuple((f"Array {n}", n in hive.arrays) for n in arrays))
    rooms = [f"{n} {room}" for n, room in enumerate(hive.rooms, 1) if room is not Room.UNSEEN]
    if rooms:
        yield Fact("Regulator rooms", ", ".join(f"room {room}" for room in rooms))
    if hive.wiped:
        yield Fact("Wiped out", ", ".join(sorted(hive.wiped)), urgent=True)
    pool = f"{len(hive.blips.pool)} in the pool"
    yield Fact("Blip numbers out", f"{blips.numbers(hive.blips.hidden)} ({pool})")
    if hive.awake:
        leaders = [(id, f.name) for id, f in hulk().fighters.items() if Trait.DORMANT in f.traits]
        states = (f"{name} {'slain' if id in game.fallen else 'active'}" for id, name in leaders)
        yield Fact("Core room", ", ".join(states))
    if hive.forces:
        forces = ", ".join(f"{force.name} in section {force.section}" for force in hive.forces)
        yield Fact("Psychic forces", forces, urgent=True)


def _warband(game: Game, warband: Warband) -> Iterator[Row]:
    if warband.dreadnoughts_only:
        yield Fact("Chaos CPs", "None: only Dreadnoughts are left")
    else:
        yield Gauge(
            "Chaos CPs", warband.cp, 6 + hulk().rules.abaddon_cp * warband.abaddon, Team.RED
        )
    if warband.abaddon:
        yield Fact("Abaddon", "Slain" if ABADDON in game.fallen else "In command")
    if volley := game.volley:
        shares = [(volley.firing, volley.left), *((id, volley.cost) for id in volley.waiting)]
        guns = [(hulk().weapons[id], ap) for id, ap in shares if id]
        left = ", ".join(f"{gun.name} ×{ap // gun.ap}" for gun, ap in guns if ap >= gun.ap)
        yield Fact("Volley", left)


def _model(game: Game, model: Model) -> Fact | None:
    weapons, notes = hulk().weapons, []
    for id in model.fired:
        notes.append(f"{weapons[id].name} {ammunition.left(hulk(), model, id)}/{weapons[id].ammo}")
    notes += ["reload used"] * model.reloaded
    notes += [weapons[model.morphed].name] if model.morphed else []
    if model.spent and game.side == FOE:
        notes.append(f"{dreadnoughts.ap_left(game, hulk(), model.who)} AP left")
    notes += [f"{weapons[id].name} recharging" for id in model.recharging]
    notes += ["jammed"] * model.jammed + ["must morph"] * model.must_morph
    if not notes:
        return None
    name = roster.name(hulk(), model.who).replace("Deathwatch", "DW")
    return Fact(name, ", ".join(notes), model.jammed or model.must_morph)
