"""The questions that a player has asked to be asked, in place of standing orders."""

from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import sentence
from ....players import standing
from ....rules import actions, dice, sight
from ....rules.answers import Answer, ClearJam, No, Pick, Yes
from ....rules.game import View
from ....rules.procedure import Decision, Question
from ....rules.squares import Facing
from ...wording import names
from ..scene import xy
from . import guide, labels, likely, marks, squad
from .moves import Activation
from .sitting import Sitting, lines

_HABITS = Button("Standing orders", "habits")
_MOST_REACTIONS, _MOST_MARINES = 4, 10


def ask(sitting: Sitting) -> Screen:
    view, decision = sitting.view, sitting.desk.decision
    assert decision
    if decision.question is Question.REACT:
        return _react(sitting, decision)
    usual = standing.answer(view, decision, sitting.desk.habits)
    picks = [one.id for one in decision.options if isinstance(one, Pick)]
    squares = picks if decision.question is Question.PLACE else []
    shown = [one.square for one in (decision.who, decision.about) if one and one.square]
    return sitting.screen(
        _words(view, decision),
        sitting.picture(
            [*shown, *squares],
            margin=4,
            selected=xy(shown[0]) if shown else None,
            targets=marks.named(squares),
        ),
        caption="-# Green is what your standing orders would choose.",
        choices=[
            Button(_label(view, decision, one), route(decision, one), _tone(one == usual))
            for one in decision.options
        ],
        footer=[_HABITS],
    )


def route(decision: Decision, answer: Answer) -> str:
    word = answer.id if isinstance(answer, Pick) else "yes" if answer == Yes() else "no"
    return f"reply {decision.question} {word}"


def _tone(is_usual: bool) -> Tone:
    return Tone.GO if is_usual else Tone.PLAIN


def _words(view: View, decision: Decision) -> str:
    assert decision.who
    who = names.piece(view, decision.who)
    about = names.piece(view, decision.about) if decision.about else ""
    match decision.question:
        case Question.PLACE:
            return f"**Where does {who} stand?**" + (f" It comes from {about}." if about else "")
        case Question.FACE:
            return f"**Which way does {who} face?**"
        case Question.TURN:
            return f"**Does {who} turn to face {about}?** It is free."
        case Question.LOOK_OUT:
            return f"**Look Out Sir!** {who} is wounded. Who changes places and takes the wound?"
        case Question.ARM:
            return f"**Which gun has {who}?**"
    return _reroll(decision, who, about)


def _reroll(decision: Decision, who: str, about: str) -> str:
    reroll = decision.reroll
    assert reroll
    what = "his own dice" if reroll.rule == dice.GUARD else "the enemy's highest die"
    question = f"**{reroll.rule}: does {who} re-roll {what}?**"
    if decision.scores is None:
        return f"{question}\nThe shot kills unless it does."
    theirs, ours = decision.scores if reroll.by_defender else decision.scores[::-1]
    advice = "likelier to help than to harm" if reroll.helps else "no likelier to help than to harm"
    return f"{question}\n{who} has {ours}, and {about} has {theirs}. It is {advice}."


def _label(view: View, decision: Decision, answer: Answer) -> str:
    if not isinstance(answer, Pick):
        yes, no = ("Turn", "Stay") if decision.question is Question.TURN else ("Re-roll", "Keep it")
        return (
            "Nobody" if decision.question is Question.LOOK_OUT else yes if answer == Yes() else no
        )
    match decision.question:
        case Question.FACE:
            return f"{labels.ARROWS[Facing(answer.id)]} {sentence(answer.id)}"
        case Question.LOOK_OUT:
            return names.piece(view, view.position.pieces[answer.id])
        case Question.ARM:
            return sentence(names.weapon(view, answer.id))
    return answer.id


def _react(sitting: Sitting, decision: Decision) -> Screen:
    view, seat, enemy = sitting.view, decision.seats[0], decision.about
    assert enemy
    marines = view.pieces(seat) if view.command_left(seat) else []
    watchers = [one for one in sight.watchers(view, enemy.square) if one in marines]
    text = f"**{names.piece(view, enemy)} has acted.** One Marine may take one action for CP."
    if decision.who:
        marines, watchers = [], [view.position.pieces[decision.who.id]]
        text = f"**{names.piece(view, decision.who)} has a free shot.**"
    answers = [button for one in watchers for button in _reactions(sitting, one.id, decision)]
    near = sorted(marines, key=lambda one: likely.distance(view, one.square, [enemy.square]))
    return sitting.screen(
        lines(
            text, f"You have {squad.command_points(view, seat)}", guide.for_reaction(view, watchers)
        ),
        sitting.picture(
            [enemy.square, *(one.square for one in watchers)], selected=xy(enemy.square)
        ),
        caption="" if decision.who else "-# Overwatch fires next, but not his who spends CP.",
        choices=answers if decision.who else answers[:_MOST_REACTIONS],
        extras=[Button(f"#{one.number}…", f"all {one.id}") for one in near[:_MOST_MARINES]],
        footer=[Button("Do nothing", route(decision, No()), Tone.MAIN), _HABITS],
    )


def _reactions(sitting: Sitting, id: str, decision: Decision) -> list[Button]:
    """A Marine's likeliest, or all of his free shots."""
    activation = Activation(sitting, id)
    deeds = activation.deeds(activation.stay)
    if decision.who:
        free = actions.free_shots(sitting.view, activation.piece)
        moves = likely.ranked(activation, (move for move in deeds if move.action in free))
    else:
        moves = [move for move in deeds if isinstance(move.action, ClearJam)]
        moves += likely.ranked(activation, deeds)[:1]
    return [
        Button(f"#{activation.piece.number} {one.label}", one.route, one.tone)
        for one in labels.buttons(activation, moves)
    ]
