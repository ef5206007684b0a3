"""A question in the middle of an action or between rounds."""

from dataclasses import replace

from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import count, fitted, listed
from calthbot.dice.faces import Face, hits
from ....rules.adjusting import everyone
from ....rules.answers import Pick, PlayCard, Shoot
from ....rules.deck import Window
from ....rules.procedure import Question
from ...reading.effects import controls, effects_text, read_token
from ...reading.routes import do
from ...wording.names import SIDE, dice, the_model
from ...wording.narration import narrate
from ...wording.reference import WHEN, card_text
from ..choices import card_of, question_options
from ..scene import hinted
from .seat import MOST_DETAILS, Seat, details

_STORY_LIMIT, _MOST_CARDS = 1500, 4


def ask(seat: Seat, card: str = "") -> Screen:
    """The answers that play a card with a flamer's next shot are on that `card`'s own screen."""
    view, decision = seat.view, seat.decision
    shown = tuple(answer for answer in decision.options if card_of(answer) == card)
    if not shown:
        raise LookupError(card)
    options = question_options(view, replace(decision, options=shown))
    picked = [(o.answer.id, o.odds) for o in options if isinstance(o.answer, Pick)]
    picked += {o.answer.target: "" for o in options if isinstance(o.answer, Shoot)}.items()
    buttons = [
        Button(f"{o.label}…", f"card {o.answer.card}", Tone.MAIN)
        if isinstance(o.answer, PlayCard) and view.content.cards[o.answer.card].is_plain
        else seat.buttons([o])[0]
        for o in options
    ]
    if decision.question is Question.STARTING_CARD:
        cards = [view.content.cards[id] for id, _ in picked]
        lines = [f"**{card.name}** (*{WHEN[card.when]}*) {card.text}" for card in cards]
        return Screen("\n".join([prompt(seat), *lines, prompt(seat)]), choices=buttons)
    scene = seat.scene()
    if decision.question is Question.ARRIVAL:
        scene = hinted(scene, steps=[hex for hex, _ in picked])
    elif decision.question is Question.SPREAD:
        scene = hinted(scene, chosen=[decision.hex or ""], targets=picked, crop=True)
    elif (attack := decision.attack) is not None:
        scene = hinted(scene, chosen=attack.origins, targets=[(attack.target, "")], crop=True)
    elif decision.hex:
        scene = hinted(scene, chosen=[decision.hex], crop=True)
    story = fitted(narrate(view, seat.events), _STORY_LIMIT)
    caption = "\n".join([prompt(seat), *details(options)[:MOST_DETAILS]])
    screen = Screen(story, scene, seat.alt, caption, buttons)
    if card:
        text = f"{story}\n🃏 Playing {card_text(view.content.cards[card])}"
        return replace(screen, text=text, footer=[Button("Back", "turn")])
    held = dict.fromkeys(filter(None, map(card_of, decision.options)))
    extras = [Button(f"🃏 With {view.content.cards[id].name}", f"card {id}") for id in held]
    return replace(screen, extras=extras)


def plain_reaction(seat: Seat, word: str) -> Screen:
    id, effects = read_token(word)
    if PlayCard(id) not in seat.decision.options:
        raise LookupError(id)
    menus, extras = controls(word, "card {}".format, in_attack=True)
    play = Button(
        f"Play it: {effects_text(effects)}", do(seat.view, PlayCard(id, None, effects)), Tone.GO
    )
    text = f"🃏 {card_text(seat.view.content.cards[id])}"
    return Screen(text, menus=menus, extras=extras, footer=[play, Button("Back", "turn")])


def _reaction_prompt(seat: Seat) -> str:
    """With the text of each card on offer. The player of real cards has those already."""
    view, decision = seat.view, seat.decision
    moment = f"a reaction against {decision.hex}"
    if decision.window is Window.CASUALTY:
        model = the_model(view.content, everyone(view)[decision.model])
        moment = f"a card for {model} in {decision.hex}"
    elif decision.window and decision.window.is_between_rounds:
        moment = f"a card {WHEN[decision.window][0].lower()}{WHEN[decision.window][1:]}"
    held = dict.fromkeys(one.card for one in decision.options if isinstance(one, PlayCard))
    shown = [] if view.position.real_cards else list(held)[:_MOST_CARDS]
    texts = [f"🃏 {card_text(view.content.cards[id])}" for id in shown]
    return "\n".join([f"**Do the {SIDE[seat.side]} play {moment}?**", *texts])


def prompt(seat: Seat) -> str:
    view, decision = seat.view, seat.decision
    match decision.question:
        case Question.CRITICAL:
            return f"**{count(hits(decision.faces), 'Hit')}. Which Critical Effect?**"
        case Question.PUSH_LUCK if decision.first:
            criticals = decision.faces.count(Face.CRITICAL)
            return (
                f"**Push your luck?** {dice(decision.faces)}\n"
                f"{count(hits(decision.faces), 'Hit')}, and {criticals} of the "
                f"{decision.first.breaks_on} Criticals that wreck the cannon."
            )
        case Question.AIM:
            return f"**{count(decision.pool, 'Hit')} left. What will you aim at?**"
        case Question.TARGET_MODEL:
            return f"**{count(decision.pool, 'Hit')} left: who is the target model?**"
        case Question.DAMAGE_CARD:
            return "**Draw a Damage Card. Which is it?**"
        case Question.RETREAT:
            return f"**Where does {decision.hex} Retreat?** The first is what we would do."
        case Question.CASUALTY:
            return f"**Who is the casualty in {decision.hex}?**"
        case Question.REACTION:
            return _reaction_prompt(seat)
        case Question.DISCARD:
            return f"**The {SIDE[seat.side]} discard a card. Which is it?**"
        case Question.STRIKE_BACK:
            return f"**Does {decision.hex} strike back?** It costs nothing."
        case Question.ATTACK_REROLL:
            return f"**Re-roll any Attack dice?** {dice(decision.faces)}"
        case Question.DEFENCE_REROLL:
            hits_taken = count(decision.pool, "Hit")
            return f"**Re-roll any Defence dice?** {dice(decision.faces)} against {hits_taken}."
        case Question.LAST_STAND_REROLL:
            return f"**Re-roll the Last Stand?** {dice(decision.faces)} Only a Shield saves."
        case Question.SPREAD:
            return "**Where do the flames go next?**"
        case Question.FOLLOW_UP:
            return f"**{decision.hex} is empty. Follow up into it?** It costs nothing."
        case Question.WARD:
            return "**Declare the Mystic Ward?** Once a game, you re-roll Defence dice for a round."
        case Question.ARRIVING_MODEL:
            return "**Who teleports?**"
        case Question.ARRIVAL if model := view.reserve(decision.model):
            return f"Where does {the_model(view.content, model)} arrive?"
        case Question.STARTING_CARD:
            held = [card.name for card in view.hand(seat.side)]
            so_far = f" You have {listed(held)}." if held else ""
            return f"### Choose a card for your hand, in secret.{so_far}"
    return "**Choose.**"
