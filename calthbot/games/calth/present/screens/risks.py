"""What a move risks, in words and as marks on the board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from calthbot.core.screen import Button
from calthbot.core.words import percent
from render.scene import Hint, HintKind, Scene
from ...players.danger import Danger, Threat
from ...rules.hexes import Hex, place
from ...rules.terms import Action

KEY = "-# Risk is your chance of a loss in the worst one attack there. Cards are not counted."
_VERBS = {Action.SHOOT: " shoots", Action.ASSAULT: " assaults", None: ""}
_MOST_NAMED, _MOST_LINES = 3, 10
_GRAVE = 0.5


def danger_button(unit: Hex = "") -> Button:
    return Button("⚠️ Danger map", f"danger {unit}".strip())


def risk_note(danger: Danger) -> str:
    """For the end of a button's label."""
    return f" · {percent(danger.risk)} risk" if danger.threats else ""


def threats_text(threats: Sequence[Threat]) -> str:
    named, more = threats[:_MOST_NAMED], len(threats) - _MOST_NAMED
    parts = [
        f"{threat.source}{_VERBS[threat.action]} {percent(threat.chance)}"
        + (" next round" if threat.later else "")
        for threat in named
    ]
    parts += [f"{more} more"] if more > 0 else []
    return f"⚠️ {', '.join(parts)}" if parts else "no risk"


def danger_text(danger: Danger) -> str:
    shot = f" · your shot: {danger.shot[0]} {percent(danger.shot[1])}" if danger.shot else ""
    return threats_text(danger.threats) + shot


def danger_lines(dangers: Iterable[Danger]) -> list[str]:
    """A caption: hexes with the same prospects share a line, and the safest come first."""
    alike: dict[str, list[Hex]] = {}
    known = sorted(_by_hex(dangers).values(), key=lambda one: (one.risk, place(one.hex)))
    for danger in known:
        alike.setdefault(danger_text(danger), []).append(danger.hex)
    lines = [f"**{', '.join(hexes)}** {text}" for text, hexes in alike.items()]
    if rest := [hex for hexes in list(alike.values())[_MOST_LINES:] for hex in hexes]:
        lines[_MOST_LINES:] = [f"**{', '.join(rest)}** are no safer."]
    return [*lines, KEY] if any(danger.threats for danger in known) else lines


def with_risks(scene: Scene, dangers: Iterable[Danger]) -> Scene:
    """Mark each hex's risk and every enemy behind one. A crop grows to show those enemies."""
    risky = [danger for danger in _by_hex(dangers).values() if danger.threats]
    cells = {place(danger.hex) for danger in risky}
    foes = sorted({place(t.source) for danger in risky for t in danger.threats if t.action})
    dots = (HintKind.STEP, HintKind.STRIDE)
    hints = (
        *(hint for hint in scene.hints if not (hint.kind in dots and hint.cell in cells)),
        *(risk_hint(danger.hex, danger.risk) for danger in risky),
        *(Hint(cell, HintKind.THREAT) for cell in foes),
    )
    return replace(scene, hints=hints, focus=scene.focus and (*scene.focus, *foes))


def is_grave(risk: float) -> bool:
    return round(risk, 2) >= _GRAVE


def risk_hint(hex: Hex, risk: float) -> Hint:
    kind = HintKind.GRAVE_RISK if is_grave(risk) else HintKind.RISK
    return Hint(place(hex), kind, percent(risk).strip(">%"))


def _by_hex(dangers: Iterable[Danger]) -> dict[Hex, Danger]:
    """Two ways into one hex differ only if one opens a door. The worse is shown."""
    return {danger.hex: danger for danger in sorted(dangers, key=lambda danger: danger.risk)}
