"""Rolling from /play."""

from calthbot.chat import slips
from calthbot.chat.forms import Asking
from calthbot.chat.home import front
from calthbot.chat.replies import Reply, Visit
from calthbot.core.form import FORM, Field, Filled, Form
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import quoted
from calthbot.present.home import HOME, ROUTE, Section, back, roll_button
from calthbot.present.rolls import SLIP

_USUAL = ("1d6", "2d6", "3d6", "1d20", "1d100")
_OTHER = Button("Other dice, and odds…", f"{FORM} {ROUTE} dice", Tone.MAIN)
_HINT = "Such as 2d6+2, 10d6 3+ or 4d6kh3. A label goes after #"


def show(visit: Visit) -> Reply:
    screen = Screen(
        "## 🎲 Dice\nEveryone here sees the roll.",
        choices=[roll_button(dice, dice) for dice in _USUAL],
        extras=front.entries(visit, Section.DICE),
        footer=[_OTHER, HOME],
    )
    return Reply(screen)


def form(visit: Visit) -> Asking:
    async def submit(filled: Filled) -> Reply:
        # A form is answered privately, so the roll that counts is made by a button. The slip only
        # carries the notation, which may be too long for that button's id.
        tray, text = visit.desk.tray, filled["dice"]
        slip = await tray.add(visit.user, visit.channel, tray.roll(text, private=False))
        screen = Screen(
            f"## 🎲 {quoted(text, 200)}",
            choices=[Button("Roll", f"{SLIP} again", Tone.GO), Button("Odds", f"{SLIP} odds")],
            footer=[back("dice")],
        )
        return Reply(screen, slips.address_of(slip))

    return Asking(
        Form("Dice", [Field("dice", "What to roll", hint=_HINT)], f"{ROUTE} dice"), submit
    )
