"""The referee's panel: what was rolled, and everything needed for the next attack."""

import zlib
from dataclasses import dataclass, replace

from calthbot.players.forecast import forecast
from calthbot.players.standing import Orders
from calthbot.present.choices import question_options
from calthbot.present.descriptions import describe
from calthbot.present.names import CREST, SIDE, count, dice, dice_count, listed, percent
from calthbot.present.narration import fitted, narrate
from calthbot.present.odds import setting
from calthbot.present.panel.question import prompt
from calthbot.present.panel.seat import Seat, details
from calthbot.present.routes import do
from calthbot.present.screen import Button, Menu, Screen, Tone
from calthbot.rules import bout as bouts
from calthbot.rules import events as ev
from calthbot.rules.bout import ATTACKER, DEFENDER, ORIGIN, Bout
from calthbot.rules.declare import can_switch_mode
from calthbot.rules.game import View
from calthbot.rules.position import Model
from calthbot.rules.procedure import Decision
from calthbot.rules.rounds import is_turmoil
from calthbot.rules.terms import Side

COVERS = {"rubble": "Rubble", "barricade": "Barricade", "obscured": "Obscured"}
_RANGES = {1: "1 to 3 hexes", 4: "4 to 6 hexes", 7: "7 or more hexes"}
_STORY_LIMIT = 2400


@dataclass(frozen=True, slots=True)
class Notebook:
    """What the referee remembers for one person."""

    recent: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    """Sor Gharax's damaged locations."""


@dataclass(frozen=True, slots=True)
class Sitting:
    """A panel as it stands: the next attack, and the last one or the one under way."""

    bout: Bout
    staged: View
    """The next attack's position."""
    notebook: Notebook
    last: Bout | None = None
    after: View | None = None
    events: tuple[ev.Event, ...] = ()
    decision: Decision | None = None


def story(view: View, events: tuple[ev.Event, ...]) -> str:
    """The narration, with roles in place of the corridor's hexes and the sides' crests."""
    text = fitted(narrate(view, [_in_roles(event) for event in events], sides=False), _STORY_LIMIT)
    return text.replace(CREST[ATTACKER], "⚔️").replace(CREST[DEFENDER], "🧱")


def panel(sitting: Sitting) -> Screen:
    bout, view, after = sitting.bout, sitting.staged, sitting.after
    told = story(after, sitting.events) if after else ""
    if sitting.decision and after:
        seat = Seat(after, sitting.decision, Orders())
        options = question_options(after, sitting.decision)
        buttons = [Button(o.label, f"slip {do(after, o.answer)}", Tone.GO) for o in options]
        text = "\n".join([setting(view.content, bout), told])
        caption = "\n".join([prompt(seat), *details(options)])
        return Screen(
            text, caption=caption, choices=buttons, footer=[Button("Choose for us", "slip auto")]
        )
    lines = [setting(view.content, sitting.last), told, _outcome(sitting)] if sitting.last else []
    if sitting.last != bout:
        lines += ["### Next" if lines else "", setting(view.content, bout)]
    return Screen(
        "\n".join(filter(None, [*lines, _wounds(sitting)])),
        choices=[*_again(sitting), Button("Swap sides", "slip swap"), *_sequels(sitting)],
        menus=_menus(sitting),
        extras=_toggles(sitting),
    )


def initiative_text(taken: ev.InitiativeTaken) -> str:
    lines = [
        " against ".join(
            f"{CREST[side]} {dice(faces)}" for side, faces in zip(Side, roll, strict=True)
        )
        + ("" if roll is taken.rolls[-1] else " A tie.")
        for roll in taken.rolls
    ]
    turmoil = ["-# Both rolled a Critical: in Scenario 5, that is Seismic Turmoil."] * is_turmoil(
        taken
    )
    return "\n".join([*lines[-20:], f"**The {SIDE[taken.side]} have the Initiative.**", *turmoil])


def survivors(sitting: Sitting, side: Side) -> tuple[Model, ...]:
    assert sitting.after and sitting.last
    unit = sitting.after.position.units.get(ORIGIN if side is ATTACKER else sitting.last.target)
    return unit.models if unit else ()


def _in_roles(event: ev.Event) -> ev.Event:
    def role(hex: str) -> str:
        return "Attacker" if hex == ORIGIN else "Defender"

    match event:
        case ev.Attacked():
            return replace(event, origins=(role(event.origins[0]),), target=role(event.target))
        case ev.PointsChanged() | ev.Beaten():
            return replace(event, hex=role(event.hex))
        case ev.Casualty():
            return replace(event, hex=None)
    return event


def _outcome(sitting: Sitting) -> str:
    lost = [event.model.side for event in sitting.events if isinstance(event, ev.Casualty)]
    roles = {DEFENDER: "the defender", ATTACKER: "the attacker"}
    parts = [
        f"{role} loses {count(lost.count(side), 'model')}"
        for side, role in roles.items()
        if side in lost
    ]
    if hit := sum(isinstance(event, ev.Damaged) for event in sitting.events):
        parts.insert(0, f"{count(hit, 'location')} damaged")
    return f"**Result: {listed(parts) or 'no losses'}.**"


def _wounds(sitting: Sitting) -> str:
    view = sitting.staged
    for model in (*sitting.bout.attackers, *sitting.bout.defenders):
        if (profile := view.profile(model)).locations:
            hit = [at.name for at in profile.locations if at.id in sitting.notebook.damage]
            state = (
                "destroyed"
                if len(hit) >= profile.falls_at
                else f"{len(hit)} of {profile.falls_at} hits"
            )
            return f"🔧 **{profile.name}: {state}.** {listed(hit)}".strip()
    return ""


def is_wrecked(sitting: Sitting) -> bool:
    profiles = [
        sitting.staged.profile(m) for m in (*sitting.bout.attackers, *sitting.bout.defenders)
    ]
    return any(0 < profile.falls_at <= len(sitting.notebook.damage) for profile in profiles)


def _again(sitting: Sitting) -> list[Button]:
    view, bout = sitting.staged, sitting.bout
    if is_wrecked(sitting):
        return []
    if not bouts.is_possible(view, bout):
        return [Button("Out of reach: move to range 3", "slip range 3")]
    attack = bouts.attack_in(view, bout)
    verb = "Again" if sitting.last == bout else "Roll"
    label = f"{verb} · {dice_count(attack.dice)} · {percent(forecast(view, attack).any)}"
    return [Button(label, "slip roll", Tone.GO), Button("Odds", "slip odds")]


def _sequels(sitting: Sitting) -> list[Button]:
    """What the last attack leads to."""
    events, buttons = sitting.events, []
    if any(isinstance(event, ev.Beaten) for event in events):
        cornered = range(1, min(3, len(survivors(sitting, DEFENDER))) + 1)
        buttons += [Button(f"Last Stand for {n}", f"slip stand {n}", Tone.GO) for n in cornered]
    gear = sitting.staged.content.gear
    effects = [
        gear[event.gear].critical for event in events if isinstance(event, ev.CriticalTriggered)
    ]
    if any(effect and effect.spreads for effect in effects):
        buttons.append(Button("Flamers only, for the next target", "slip flames"))
    fell = any(isinstance(event, ev.Casualty) for event in events)
    if fell and sitting.last == sitting.bout and all(survivors(sitting, side) for side in Side):
        buttons.append(Button("Remove casualties", "slip survivors"))
    return buttons


def _menus(sitting: Sitting) -> list[Menu]:
    bout, content = sitting.bout, sitting.staged.content
    menus = []
    for role, symbol, models in (
        ("attacker", "⚔️", bout.attackers),
        ("defender", "🧱", bout.defenders),
    ):
        routes = {text: f"slip {role} {unit_key(text)}" for text in sitting.notebook.recent}
        options = [Button(f"{symbol} {text}", route) for text, route in routes.items()]
        menus.append(Menu(f"Another {role}", options, routes.get(describe(content, models), "")))
    band = max(start for start in _RANGES if start <= bout.range)
    kinds = [
        Button(f"Shoot, {name}", f"slip range {max(start, 3)}") for start, name in _RANGES.items()
    ]
    current = "slip melee" if bout.melee else f"slip range {max(band, 3)}"
    return [*menus, Menu("Shoot or Assault", [*kinds, Button("Assault", "slip melee")], current)]


def unit_key(text: str) -> str:
    """Short enough for a route, and still right after the list of recent units has changed."""
    return f"{zlib.crc32(text.encode()):x}"


def _toggles(sitting: Sitting) -> list[Button]:
    bout, view = sitting.bout, sitting.staged
    buttons = []
    for field, name in () if bout.melee else COVERS.items():
        on = getattr(bout.cover, field)
        buttons.append(
            Button(
                f"✓ {name}" if on else name, f"slip cover {field}", Tone.MAIN if on else Tone.PLAIN
            )
        )
    buttons += [Button("−1 die", "slip dice -1"), Button("+1 die", "slip dice 1")]
    if not bout.melee and can_switch_mode(view, [view.position.units[ORIGIN]], bout.target):
        buttons.append(Button(f"Combi: {'special' if bout.secondary else 'boltgun'}", "slip combi"))
    if sitting.notebook.damage and _wounds(sitting):
        buttons.append(Button("Reset Sor Gharax", "slip reset", Tone.DANGER))
    return buttons
