"""A player who picks any legal answer, to test the rules with."""

import random

from ..rules import blips, options
from ..rules.answers import Answer, EndTurn
from ..rules.game import View
from ..rules.position import Phase
from ..rules.procedure import Decision, Question


def choose(view: View, decision: Decision, seat: str, rng: random.Random) -> Answer:
    """In its turn it keeps to one piece while that can act, and gives each kind of action an even
    chance, so that a turn is not all spent on turning round."""
    is_acting = view.position.phase in (Phase.MARINES, Phase.GENESTEALERS)
    answers: list[Answer] = []
    if decision.question is Question.ACT and is_acting and not blips.unplaced(view):
        pieces, command = view.pieces(seat), view.command(seat)
        rng.shuffle(pieces)
        pieces.sort(key=lambda piece: (piece.id != command.active, not piece.ap))
        if not command.fresh or rng.random() < 0.7:
            answers += next(filter(None, (options.of(view, seat, piece) for piece in pieces)), ())
    if not answers:
        answers = options.legal(view, decision, seat)
    if len(answers) > 1 and is_acting and EndTurn() in answers:
        answers.remove(EndTurn())
    kind = rng.choice(sorted({type(answer).__name__ for answer in answers}))
    return rng.choice([answer for answer in answers if type(answer).__name__ == kind])
