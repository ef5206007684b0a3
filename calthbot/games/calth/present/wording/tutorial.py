"""The tutorial's lessons. The next one follows from what the learner has already done."""

from collections.abc import Sequence

from ...rules import events as ev
from ...rules.game import View
from ...rules.strike import Strike
from ...rules.terms import Side
from .names import DICE_KEY

LEARNER = Side.ULTRAMARINES

_MOVING = (
    "**Lesson 1 of 5: moving.** The models in one hex are a unit, and its gold pips are its "
    "actions for this round. You and the computer take turns to spend one. Pick a unit, press "
    "**Run**, and choose a hex nearer the enemy."
)
_SHOOTING = (
    "**Lesson 2 of 5: shooting.** Pick a unit and press **Shoot**. If that button is missing, it "
    "cannot see anyone yet, so Run on. You roll for Hits and they roll for Shields; two Hits that "
    f"get through kill a Veteran. Rubble and barricades help them.\n-# {DICE_KEY}"
)
_CARDS = (
    "**Lesson 3 of 5: cards.** You hold secret cards, each good once. Press **Shoot** again, then "
    "**With Precision Strike** before you choose the target."
)
_PINNING = (
    "**Lesson 4 of 5: Pinning.** A unit next to an enemy is Pinned, and cannot Run or Shoot. Move "
    "one of yours next to a Word Bearers unit, and its guns fall silent. So do yours."
)
_ASSAULT = (
    "**Lesson 5 of 5: Assault.** The orange units are Pinned, but they can still fight. Pick yours "
    "and press **Assault**. Survivors strike back, and a defender who loses more models Retreats. "
    "Your Melta Bomb card would help."
)
_DONE = (
    "**That is the whole game.** Finish them off. `/hint` suggests a move, and `/rules` explains "
    "any word. Then try Scenario 1 with `/game new computer:recruit`."
)
FAREWELL = (
    "**In case the fight ended early:** a unit next to an enemy is Pinned, and cannot Run or "
    "Shoot. It can Assault: the survivors strike back, and a defender who loses more models "
    "Retreats. Next, try Scenario 1 with `/game new computer:recruit`."
)


def lesson(view: View, history: Sequence[ev.Event]) -> str:
    own = [
        e
        for e in history
        if isinstance(e, ev.Moved | ev.Attacked | ev.CardPlayed) and e.side is LEARNER
    ]
    strikes = {event.strike for event in own if isinstance(event, ev.Attacked)}
    in_contact = any(view.is_pinned(unit) for unit in view.units(LEARNER))
    if not own:
        return _MOVING
    if Strike.MELEE not in strikes and in_contact:
        return _ASSAULT
    if Strike.SHOT not in strikes:
        return _SHOOTING
    if not any(isinstance(event, ev.CardPlayed) for event in own):
        return _CARDS
    return _DONE if Strike.MELEE in strikes else _PINNING
