"""What /help says about Calth."""

from calthbot.core.screen import Screen
from ...content import library
from ..wording.names import DICE_KEY
from .scene import key

_HELP = f"""\
**New here?** `/tutorial` teaches it in ten minutes, and `/hint` suggests a move.
**On your turn**, press **Take turn**. Nothing happens until you press a green button, or Hold.

Each round, every unit (the models in one hex) gets 2 tactical points: the gold pips. Players take \
turns to spend one.
- **Advance** one hex, or **Run** two.
- **Consolidate** to split or merge units.
- **Shoot** an enemy in sight, or **Assault** one next to you.
- A unit next to an enemy is **Pinned** (orange), and cannot Run or Shoot.
- **Risk**, on a move's button and in a diamond on the board, is the chance of losing a model there.

Attackers want Hits and defenders want Shields: {DICE_KEY}

**Start with more options:** `/game new` `/campaign new`
**Or type it:** `/do C4 run E5; E5 shoot F6`, or `/deploy` `/loadout` `/advance` `/run` \
`/consolidate` `/shoot` `/assault` `/special` `/hold` `/card` `/choose` `/arm`
**At a real table:** `/roll` `/attack` `/odds` `/initiative` `/laststand`, or \
`/game new dice:real` and `/dice`
**Over days:** `/plan` queues your next moves in secret, and `/orders` answers for you in \
mid-attack. `/games` `/reminders` `/game pause`. `/game new` takes a `pace` and a `clock`.
**Look:** `/sight` draws the danger map. Give it a hex, and a triangle marks each unit that can \
see this hex. `/board` `/hand` `/unit` `/recap` `/log` `/rules` `/records`
**Second thoughts:** `/undo` `/game draw` `/game resign`
**Afterwards:** `/game review` finds the turning points. `/game replay` `/game rematch`
**Your own box:** `/pack edit` enters its maps, profiles and cards by form.
-# Until then, the maps, most profiles and nearly all cards are our own."""


def help_screen() -> Screen:
    contents = [bundle.content for bundle in library.scenarios().values()]
    picture = key(max(contents, key=lambda content: len(content.scenario.forces)))
    names = ", ".join(name for _, _, name in picture.entries)
    return Screen(_HELP, picture, f"The symbols on the models: {names}.")
