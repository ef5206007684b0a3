"""The effects that a player picks for a plain card: in words, in routes, typed, and as controls."""

import re
from collections.abc import Callable
from dataclasses import replace

from calthbot.core.screen import Button, Menu, Tone
from ...rules.answers import Effects
from ...rules.plain import MOST_CHANGE

_SWITCHES = {"reroll": "a re-roll", "act": "a free action", "marker": "a marker", "draw": "a draw"}
_TYPED = {"reroll": r"re-?\s?roll", "act": r"\bact", "marker": r"marker|token", "draw": r"draw"}


def effects_text(effects: Effects | None) -> str:
    effects = effects or Effects()
    parts = [f"{effects.dice:+} Attack dice"] if effects.dice else []
    parts += [f"{effects.armour:+} Armour for the target"] if effects.armour else []
    parts += [text for name, text in _SWITCHES.items() if getattr(effects, name)]
    return ", ".join(parts) or "no effect on the board"


def token(card: str, effects: Effects | None) -> str:
    """A card and its effects as one word of a route."""
    if effects in (None, Effects()):
        return card
    assert effects
    switches = "".join(name[0] for name in _SWITCHES if getattr(effects, name))
    return f"{card}+{effects.dice},{effects.armour},{switches}"


def read_token(word: str) -> tuple[str, Effects | None]:
    """Raises ValueError for a word that `token` did not write."""
    card, plus, rest = word.partition("+")
    if not plus:
        return card, None
    dice, armour, switches = rest.split(",")
    return card, Effects(int(dice), int(armour), *(name[0] in switches for name in _SWITCHES))


def read_typed(text: str) -> Effects | None:
    """Read "+2 dice, re-roll". None if any part is not an effect."""
    effects = Effects()
    for part in filter(str.strip, re.split(r"[,;]|\band\b", text.lower().replace("−", "-"))):
        number = re.search(r"([+-]?) ?(\d{1,2})", part)
        amount = int(number[1] + number[2]) if number else 0
        amount = -abs(amount) if re.search("fewer|less", part) else amount
        if abs(amount) > MOST_CHANGE:
            return None
        if amount and "armo" in part:
            effects = replace(effects, armour=amount)
        elif switch := next((name for name, word in _TYPED.items() if re.search(word, part)), None):
            effects = replace(effects, **{switch: True})
        elif amount and re.search("dic?e", part):
            effects = replace(effects, dice=amount)
        else:
            return None
    return effects


def controls(
    word: str, route: Callable[[str], str], in_attack: bool
) -> tuple[list[Menu], list[Button]]:
    """Each leads back to the same screen with one effect changed. `route` is given the new word."""
    card, picked = read_token(word)
    now = picked or Effects()

    def leads(**change: int | bool) -> str:
        return route(token(card, replace(now, **change)))  # type: ignore[arg-type]

    amounts = range(MOST_CHANGE, -MOST_CHANGE - 1, -1)
    menus = [
        Menu(
            name,
            [
                Button(f"{name}: {f'{n:+}' if n else 'as usual'}", leads(**{field: n}))
                for n in amounts
            ],
            leads(),
        )
        for field, name in (("dice", "Attack dice"), ("armour", "Target's Armour"))
        if in_attack
    ]
    buttons = [
        Button(f"{'☑' if on else '☐'} {text[2:].capitalize()}", leads(**{name: not on}), Tone.PLAIN)
        for name, text in _SWITCHES.items()
        for on in [getattr(now, name)]
        if in_attack or name != "reroll"
    ]
    return menus, buttons
