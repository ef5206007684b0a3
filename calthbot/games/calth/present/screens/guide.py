"""What /help says."""

from calthbot.core.screen import Screen
from ...content import library
from ..wording.names import DICE_KEY
from .scene import key

_HELP = f"""\
## How to play
**Start** with `/game new`, or `/campaign new` for all six scenarios. Name yourself as the \
opponent to play both sides.
**New here?** `/tutorial` teaches it in ten minutes. `/game new computer:recruit` plays the bot, \
and `/hint` suggests a move.
**On your turn**, press **Take turn**: pick a unit, an action, and where. Nothing happens until \
you press a green button, or Hold.

Each round, every unit (the models in one hex) gets 2 tactical points: the gold pips. Players take \
turns to spend one.
- **Advance** one hex, or **Run** two.
- **Consolidate** to split or merge units.
- **Shoot** an enemy in sight, or **Assault** one next to you.
- A unit next to an enemy is **Pinned** (orange), and cannot Run or Shoot.

Attackers want Hits and defenders want Shields: {DICE_KEY}

**Or type it:** `/deploy` `/loadout` `/advance` `/run` `/consolidate` `/shoot` `/assault` \
`/special` `/hold` `/card` `/choose` `/arm`
**At a real table:** `/roll` `/attack` `/odds` `/initiative` `/laststand`, or \
`/game new dice:real` and `/dice`
**Over days:** `/plan` queues your next moves in secret, and `/orders` answers for you in \
mid-attack. `/games` `/reminders` `/game pause`. `/game new` takes a `pace` and a `clock`.
**Look:** `/sight` `/board` `/hand` `/unit` `/recap` `/log` `/rules` `/records`
**Second thoughts:** `/undo` `/game draw` `/game resign`
**Afterwards:** `/game replay` `/game rematch` · **Moderators:** `/setup`
**Your own box:** `/pack` takes its maps, profiles and cards, and your own scenarios.
**Other games:** `/hulk` `/heresy` `/wh40k`
-# An unofficial fan project. The maps, most profiles and nearly all cards are our own. \
`/privacy`"""


def help_screen() -> Screen:
    contents = [bundle.content for bundle in library.scenarios().values()]
    picture = key(max(contents, key=lambda content: len(content.scenario.forces)))
    names = ", ".join(name for _, _, name in picture.entries)
    return Screen(_HELP, picture, f"The symbols on the models: {names}.")
