"""Entering a roll of real dice: a count of each face that matters, a tap each."""

from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import dice_count, fitted
from calthbot.dice.faces import FACE, Face
from ....rules.answers import Rolled
from ....rules.procedure import Purpose, Roll
from ...reading.routes import do
from ...wording.names import CREST, SIDE, dice
from ...wording.narration import narrate
from .seat import Seat

TAKE_BACK = Button("Take back the last roll", "unroll")
_STORY_LIMIT = 1500
_NAMES = {Face.CRITICAL: "Critical", Face.HIT: "Hit", Face.SHIELD: "Shield", Face.BLANK: "blank"}
_PURPOSES = {
    Purpose.ATTACK: "to attack",
    Purpose.ADDED: "more, for the Critical Effect",
    Purpose.ATTACK_REROLL: "again, for the misses",
    Purpose.DEFENCE: "to defend",
    Purpose.DEFENCE_REROLL: "again, for what was not a Shield",
    Purpose.LAST_STAND: "for a Last Stand",
    Purpose.INITIATIVE: "for the Initiative",
}


def entry(seat: Seat, counts: list[int]) -> Screen:
    """Dice that are not asked about make no difference, and are entered as blanks."""
    roll = seat.decision.roll
    assert roll
    why = _PURPOSES.get(roll.purpose, f"for {roll.about}")
    lines = [
        *narrate(seat.view, seat.events),
        f"### {CREST[roll.side]} {SIDE[roll.side]}: roll {dice_count(roll.dice)} {why}",
    ]
    text, asked = fitted(lines, _STORY_LIMIT), _faces_that_matter(roll)
    if roll.dice == 1:
        faces = [
            Button(f"{FACE[f]} {_NAMES[f]}", do(seat.view, Rolled((f,))), Tone.GO) for f in Face
        ]
        return Screen(text, choices=faces)
    so_far = [face for face, count in zip(asked, counts, strict=False) for _ in range(count)]
    face, left = asked[len(counts)], roll.dice - len(so_far)
    buttons = []
    for count in range(left + 1):
        if face is asked[-1] or count == left:
            faces_shown = (*so_far, *[face] * count, *[Face.BLANK] * (left - count))
            route, tone = do(seat.view, Rolled(faces_shown)), Tone.GO
        else:
            route, tone = _route([*counts, count]), Tone.MAIN
        buttons.append(Button(f"{count} {FACE[face]}", route, tone))
    plain_hits = ", not counting Criticals" if face is Face.HIT else ""
    caption = f"{dice(so_far) if so_far else ''} **How many {_NAMES[face]}s{plain_hits}?**".strip()
    back = [Button("Back", _route(counts[:-1]))] if counts else []
    return Screen(text, caption=caption, choices=buttons, footer=back)


def _route(counts: list[int]) -> str:
    return " ".join(["dice", *map(str, counts)])


def _faces_that_matter(roll: Roll) -> tuple[Face, ...]:
    if roll.purpose in (Purpose.DEFENCE, Purpose.DEFENCE_REROLL, Purpose.LAST_STAND):
        return (Face.SHIELD,)
    return (Face.CRITICAL, Face.HIT, *([Face.SHIELD] if roll.blanks_matter else []))
