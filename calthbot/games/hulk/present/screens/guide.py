"""What /help says about Space Hulk."""

from calthbot.core.screen import Menu, Screen
from . import symbols
from .offers import LEARN, TOPICS

_HELP = """\
**New here?** **First Contact** teaches it in ten minutes, with a tip at each step.
The Marines have a job to do before the last turn ends. The Genestealers must stop them.

**On your turn**, press **Take turn**. Move each piece once, by naming where it should end, then \
press **End turn**.
- A Marine has 4 **action points** (AP), and a Genestealer 6. A step, a door or a shot costs 1.
- The Marines also draw 1 to 6 secret **command points** (CP): spare AP for any of them.
- A model sees only its forward 90°, and nobody can pass anybody.
- A storm bolter rolls two dice, and kills on a 6. On **overwatch** it fires free at each enemy \
step in sight, but a double **jams** it.
- In **close assault** a Genestealer rolls three dice to a Marine's one. The best die kills.
- A **blip** hides Genestealers until a Marine sees it. **Gather** and **Charge** move many at once.

**Or type it:** `/do 2 F4 north overwatch; end`. `/do help` lists the words.
**Over days:** `/orders` answers for you in the enemy's turn. `/games` `/reminders` `/game pause`. \
`/game new` takes a `pace` and a `clock`.
**Look:** `/board` `/recap` `/log` `/rules` `/records`
**Second thoughts:** `/undo` `/game draw` `/game resign`
**Your own mission:** `/pack add`
-# The maps and the base rules are unofficial."""


def help_screen() -> Screen:
    topics = Menu("Read about…", TOPICS)
    return Screen(_HELP, symbols.key(), symbols.KEY_IN_WORDS, menus=[topics], footer=[LEARN])
