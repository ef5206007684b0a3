"""The referee's panel: what was rolled, and everything needed for the next attack."""

import re
import zlib
from dataclasses import dataclass, replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count, dice_count, fitted, listed, percent
from ...players.forecast import forecast
from ...players.standing import Orders
from ...rules import bout as bouts, events as ev
from ...rules.bout import ATTACKER, DEFENDER, ORIGIN, Bout
from ...rules.declare import can_switch_mode
from ...rules.game import View
from ...rules.position import Model
from ...rules.procedure import Decision
from ...rules.rounds import is_turmoil
from ...rules.terms import Side
from ..reading.descriptions import describe
from ..reading.routes import do
from ..wording.names import CREST, SIDE, dice
from ..wording.narration import narrate
from .choices import question_options
from .odds import damage_text, setting
from .panel.question import prompt
from .panel.seat import Seat, details

COVERS = {"rubble": "Rubble", "barricade": "Barricade", "obscured": "Obscured"}
_RANGES = {1: "1 to 3 hexes", 4: "4 to 6 hexes", 7: "7 or more hexes"}
_STORY_LIMIT = 2400
_IN_THE_CORRIDOR = re.compile(r", A\d+\)")
_ROLES = {ATTACKER: "attacker", DEFENDER: "defender"}
_SYMBOLS = {ATTACKER: "⚔️", DEFENDER: "🧱"}


@dataclass(frozen=True, slots=True)
class Notebook:
    """What the referee remembers for one person, and for the table that they are at."""

    recent: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    """Sor Gharax's damaged locations."""
    is_for_the_table: bool = False
    """`damage` is to be stored for the channel."""


@dataclass(frozen=True, slots=True)
class Standing:
    """A panel as it stands: the next attack, and the last one or the one under way."""

    bout: Bout
    staged: View
    """The next attack's position."""
    notebook: Notebook
    last: Bout | None = None
    after: View | None = None
    events: tuple[ev.Event, ...] = ()
    decision: Decision | None = None
    whole: Bout | None = None
    """The next attack with the last one's casualties put back."""
    wiped_out: tuple[Side, ...] = ()


def story(view: View, events: tuple[ev.Event, ...]) -> str:
    """The narration, with roles in place of the corridor's hexes and the sides' crests."""
    text = fitted(narrate(view, [_in_roles(event) for event in events], sides=False), _STORY_LIMIT)
    for side, symbol in _SYMBOLS.items():
        text = text.replace(CREST[side], symbol)
    return text


def panel(sitting: Standing) -> Screen:
    bout, view, after = sitting.bout, sitting.staged, sitting.after
    told = story(after, sitting.events) if after else ""
    if sitting.decision and after:
        seat = Seat(after, sitting.decision, Orders())
        options = question_options(after, sitting.decision)
        options = [replace(o, label=_IN_THE_CORRIDOR.sub(")", o.label)) for o in options]
        buttons = [Button(o.label, f"slip {do(after, o.answer)}", Tone.GO) for o in options]
        text = "\n".join([setting(view.content, bout), told])
        chooser = f"{_SYMBOLS[seat.side]} The {_ROLES[seat.side]} chooses."
        caption = "\n".join([chooser, prompt(seat), *details(options)])
        return Screen(
            text, caption=caption, choices=buttons, footer=[Button("Choose for us", "slip auto")]
        )
    lines = [setting(view.content, sitting.last), told, _outcome(sitting)] if sitting.last else []
    if sitting.last != bout or sitting.wiped_out:
        lines += ["### Next" if lines else "", _next(sitting)]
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


def survivors(sitting: Standing, side: Side) -> tuple[Model, ...]:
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


def _outcome(sitting: Standing) -> str:
    lost = [event.model.side for event in sitting.events if isinstance(event, ev.Casualty)]
    parts = [
        f"the {_ROLES[side]} loses {count(lost.count(side), 'model')}"
        for side in (DEFENDER, ATTACKER)
        if side in lost
    ]
    if hit := sum(isinstance(event, ev.Damaged) for event in sitting.events):
        parts.insert(0, f"{count(hit, 'location')} damaged")
    return f"**Result: {listed(parts) or 'no losses'}.**"


def _wounded(sitting: Standing) -> Bout:
    return bouts.with_damage(sitting.staged.content, sitting.bout, sitting.notebook.damage)


def _wounds(sitting: Standing) -> str:
    return damage_text(sitting.staged.content, _wounded(sitting))


def is_wrecked(sitting: Standing) -> bool:
    return bool(bouts.wrecked(sitting.staged.content, _wounded(sitting)))


def _next(sitting: Standing) -> str:
    """The next attack, which a side that was wiped out is no part of."""
    lines = setting(sitting.staged.content, sitting.bout).split("\n")
    for side in sitting.wiped_out:
        lines[side is DEFENDER] = f"{_SYMBOLS[side]} Nobody is left. Pick another {_ROLES[side]}."
    return "\n".join(lines)


def _again(sitting: Standing) -> list[Button]:
    view, bout = sitting.staged, sitting.bout
    if is_wrecked(sitting) or sitting.wiped_out:
        return []
    if not bouts.is_possible(view, bout):
        return [Button("Out of reach: move to range 3", "slip range 3")]
    attack = bouts.attack_in(view, bout)
    verb = "Again" if sitting.last == bout else "Roll"
    label = f"{verb} · {dice_count(attack.dice)} · {percent(forecast(view, attack).any)}"
    return [Button(label, "slip roll", Tone.GO), Button("Odds", "slip odds")]


def _sequels(sitting: Standing) -> list[Button]:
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
    if sitting.whole:
        buttons.append(Button("Put the casualties back", "slip restore"))
    return buttons


def _menus(sitting: Standing) -> list[Menu]:
    bout, content = sitting.bout, sitting.staged.content
    menus = []
    for side, models in ((ATTACKER, bout.attackers), (DEFENDER, bout.defenders)):
        role, symbol = _ROLES[side], _SYMBOLS[side]
        routes = {text: f"slip {role} {unit_key(text)}" for text in sitting.notebook.recent}
        options = [Button(f"{symbol} {text}", route) for text, route in routes.items()]
        current = "" if side in sitting.wiped_out else routes.get(describe(content, models), "")
        menus.append(Menu(f"Another {role}", options, current))
    band = max(start for start in _RANGES if start <= bout.range)
    kinds = [
        Button(f"Shoot, {name}", f"slip range {max(start, 3)}") for start, name in _RANGES.items()
    ]
    current = "slip melee" if bout.melee else f"slip range {max(band, 3)}"
    return [*menus, Menu("Shoot or Assault", [*kinds, Button("Assault", "slip melee")], current)]


def unit_key(text: str) -> str:
    """Short enough for a route, and still right after the list of recent units has changed."""
    return f"{zlib.crc32(text.encode()):x}"


def _toggles(sitting: Standing) -> list[Button]:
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
