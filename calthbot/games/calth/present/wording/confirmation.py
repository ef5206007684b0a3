"""What a player has just said, told back to them. It may name their secrets."""

from calthbot.core.words import count, dice_count
from ...rules import answers as said, orders
from ...rules.adjusting import everyone
from ...rules.game import View
from ...rules.procedure import Decision, Question
from .names import dice, the_model
from .order_words import bold, destinations, order_text

_YES_AND_NO = {
    Question.FOLLOW_UP: ("You follow up into **{}**", "You do not follow up"),
    Question.STRIKE_BACK: ("**{}** strikes back", "**{}** does not strike back"),
    Question.WARD: ("You declare the Mystic Ward", "You keep the Mystic Ward for later"),
    Question.REACTION: ("", "You play no card"),
    Question.CRITICAL: ("", "You use no Critical Effect"),
}


def confirmation(view: View, decision: Decision, answer: said.Answer) -> str:
    """From the answer and the position before it, since what follows may be anybody's doing."""
    if isinstance(answer, said.Hold) and (pending := orders.bonus(view)) and pending.among:
        return "You take no more free actions"
    if isinstance(answer, said.Hold) and not orders.cost(view):
        return f"**{answer.unit}** declines its free action"
    if isinstance(answer, said.Order):
        return order_text(view.content, answer, bold)
    match answer:
        case said.PlayCard():
            return f"You play **{view.content.cards[answer.card].name}**"
        case said.Deploy():
            models = count(len(answer.moves), "model")
            return f"You set up {models} in {destinations(answer.moves, bold)}"
        case said.Divide():
            return f"You form {count(len(answer.groups), 'unit')}"
        case said.Hurry():
            return "The rest of your placements are left to the default"
        case said.Trigger():
            return f"You use the Critical Effect of the {view.content.gear[answer.gear].name}"
        case said.Reroll():
            return f"You re-roll {dice_count(len(answer.faces))}"
        case said.Retreat():
            return f"**{decision.hex}** Retreats to {destinations(answer.moves, bold)}"
        case said.Rolled():
            return f"You entered {dice(answer.faces)}"
        case said.Pick():
            return _picked(view, decision, answer.id)
        case said.Yes() | said.No():
            yes, no = _YES_AND_NO.get(decision.question, ("Yes", "You keep the dice"))
            return (yes if isinstance(answer, said.Yes) else no).format(decision.hex)
    return "Done"


def _picked(view: View, decision: Decision, id: str) -> str:
    match decision.question:
        case Question.STARTING_CARD:
            return f"You take **{view.content.cards[id].name}** into your hand"
        case Question.DISCARD:
            return f"You discard **{view.content.cards[id].name}**"
        case Question.SPREAD:
            return f"You turn the flames on **{id}**"
        case Question.ARRIVAL:
            return f"You bring on {the_model(view.content, everyone(view)[decision.model])} in {id}"
        case Question.DAMAGE_CARD | Question.AIM if id not in everyone(view):
            locations = (at for one in view.content.profiles.values() for at in one.locations)
            verb = "aim at" if decision.question is Question.AIM else "drew"
            return f"You {verb} the **{next(at.name for at in locations if at.id == id)}**"
    return f"You pick {the_model(view.content, everyone(view)[id])}"
