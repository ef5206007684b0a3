"""Answers to the game's questions, but for a reaction, which is an order."""

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...players import standing
from ...rules.answers import Answer, No, Pick, Yes
from ...rules.procedure import Question
from ..wording import names
from . import pieces, places, spelling
from .line import Line
from .vocabulary import REPLIES, VERBS, Verb

_ASKS = {
    Question.PLACE: "where {who} stands",
    Question.FACE: "which way {who} faces",
    Question.REROLL: "whether {who} has the dice rolled again",
    Question.TURN: "whether {who} turns to face the attacker",
    Question.LOOK_OUT: "who takes the wound for {who}",
    Question.ARM: "which gun {who} carries",
}


def reply(line: Line) -> Answer | None:
    """None if it is a reaction, and the words are an order."""
    words, decision = line.words, line.trial.decision
    if line.next_verb is Verb.AUTO and not words.peek(1).text:
        return standing.answer(line.trial.desk.view, decision, line.trial.desk.habits)
    if decision.question is Question.REACT:
        ahead = words.fork()
        return No() if ahead.phrase(REPLIES) is False and not ahead else None
    answer = _answer(line)
    if answer is None or answer not in decision.options or words:
        assert decision.who
        asks = _ASKS[decision.question].format(who=names.piece(line.view, decision.who))
        choices = (f"`{spelling.reply(line.view, decision, one)}`" for one in decision.options)
        raise Refused(f"The game is asking {asks}. Answer {listed(choices, 'or')}.")
    return answer


def _answer(line: Line) -> Answer | None:
    words, view, decision = line.words, line.view, line.trial.decision
    picks = [option.id for option in decision.options if isinstance(option, Pick)]
    assert decision.who
    if decision.question in (Question.PLACE, Question.FACE):
        if line.next_verb in (Verb.PLACE, Verb.FACE):
            words.phrase(VERBS)
        words.take((decision.who.id[1:],))
        words.take(("face", "facing", "to"))
    match decision.question:
        case Question.PLACE:
            return Pick(words.pop().text.upper())
        case Question.FACE:
            return Pick(places.faced(words, view, decision.who.square))
        case Question.ARM:
            return Pick(line.weapon(picks))
    if guard := pieces.one(words, view, [view.position.pieces[id] for id in picks]):
        return Pick(guard.id)
    agrees = words.phrase(REPLIES)
    return None if agrees is None else Yes() if agrees else No()
