"""An agreed correction in words, for the log."""

from calthbot.core.words import count
from ...rules.answers import Fix
from ...rules.events import Adjusted
from ...rules.game import View
from .names import CREST, SIDE, models_name


def edit_text(view: View, event: Adjusted) -> str:
    edit, content = event.edit, view.content
    who = (
        f"{CREST[event.models[0].side]} {models_name(content, event.models)}"
        if event.models
        else ""
    )
    side = SIDE[edit.side] if edit.side else ""
    whose = "real" if edit.on else "the bot's"
    match edit.fix:
        case Fix.PLACE:
            return f"{who} to **{edit.hex}**."
        case Fix.REMOVE:
            return f"{who} removed from **{edit.hex}**."
        case Fix.POINTS:
            units = f"**{edit.hex}**" if edit.hex else f"Every {side} unit".replace("  ", " ")
            return f"{units} has {edit.number} TP."
        case Fix.EDGE:
            door = next((d.name for d in view.board.doors.values() if d.edge == edit.name), None)
            if door:
                return f"The {door} door is {'sealed' if edit.on else 'open'}."
            return f"The Obstruction {edit.name} {'stands' if edit.on else 'is down'}."
        case Fix.DAMAGE:
            at = next(at for at in view.profile(event.models[0]).locations if at.id == edit.name)
            return f"{who}: {at.name} {'damaged' if edit.on else 'repaired'}."
        case Fix.MARKER:
            where = f"in {edit.hex}" if edit.hex else "gone"
            return f"The {content.markers[edit.name].name} is {where}."
        case Fix.ROUND:
            return f"It is round {edit.number}, and the timed doors and the decks follow."
        case Fix.TURN:
            return f"It is the {side}' turn."
        case Fix.HAND | Fix.DECK:
            return f"The {side}' {edit.fix} has {count(edit.number, 'card')}."
        case Fix.PLAYED:
            return f"{content.cards[edit.name].name} has been played."
    return f"From now on the {edit.fix} are {whose}."
