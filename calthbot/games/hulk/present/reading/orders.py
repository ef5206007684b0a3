"""A whole line: who is ordered, and then what each is to do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...rules.mission import GENESTEALERS, Squad
from ...rules.position import Force, Piece
from ...rules.procedure import Question
from ..desk import Desk
from ..wording import names
from . import deeds, group_orders, pieces, replies, seat_orders
from .line import Line
from .rehearsal import Rehearsal, Searches, actor
from .vocabulary import ALL, HELP, SQUAD, VERBS, WEAK, Verb
from .words import STOP, WITH, Words, name_of

_NAME_THE_PIECE_AFTER = {*deeds.SIMPLE, Verb.MOVE, Verb.TURN, Verb.MORPH, Verb.CONTROL}
"""As in "move 1 to F4" and "convert 3"."""
_ANY = 99
"""More command points than anyone has."""
_FORCES = {Verb.MIASMA: Force.MIASMA, Verb.JINX: Force.JINX, Verb.SWITCH: Force.SWITCH}
_GROUPS = {
    Verb.CHARGE: group_orders.charge,
    Verb.GATHER: group_orders.gather,
    Verb.FUSILLADE: group_orders.fusillade,
}


@dataclass(slots=True)
class Subject:
    """Who an order is for. With no pieces, nobody was named."""

    pieces: list[Piece] = field(default_factory=list)
    is_all: bool = False
    squads: list[Squad] = field(default_factory=list)
    verb: Verb | None = None
    """If it came before the name."""


def rehearse(desk: Desk, words: Words, searches: Searches | None = None) -> Line:
    line = Line(words, Rehearsal(desk, searches))
    if not line.words:
        raise Refused(f"Name a piece and its order, such as `2 F4 north overwatch`. {HELP}")
    line.words.join()
    if line.trial.decision.question is not Question.ACT and (answer := replies.reply(line)):
        line.trial.reply(answer)
        return line
    while line.words:
        is_first = line.trial.is_empty
        try:
            _order(line)
        except Refused as refusal:
            if is_first:
                raise
            raise Refused(f"{refusal} None of the line was played.") from None
    if line.trial.is_empty:
        raise Refused("That would change nothing. Name another square, or another order.")
    return line


def _order(line: Line) -> None:
    """One subject, and all that it is told."""
    words, line.first_leg = line.words, len(line.trial.legs)
    words.join()
    allowed = _command_points(line)
    subject = _subject(line)
    if not _whole_order(line, subject):
        group, start = subject.pieces or [_active(line)], words.at
        for piece in _able(line, group) if subject.is_all or subject.squads else group:
            words.at = start
            allowed = max(allowed, _deeds(line, piece, subject.verb))
    _check_command_points(line, allowed)


def _subject(line: Line) -> Subject:
    words, view = line.words, line.view
    if words.take(ALL):
        kinds = [] if words.take((SQUAD, "marine")) else pieces.candidates(words, view, line.own)
        awaited = [piece for piece in line.own if piece.seat in line.trial.decision.seats]
        return Subject(kinds or awaited, is_all=not kinds)
    if squads := _squads(line):
        return Subject(_members(line, squads), squads=squads)
    if named := pieces.several(words, view, line.own):
        return Subject(named)
    ahead = words.fork()
    verb = ahead.phrase(VERBS)
    may_follow = verb in _NAME_THE_PIECE_AFTER and not ahead.peek().is_apart
    if may_follow and (named := pieces.several(ahead, view, line.own)):
        words.at = ahead.at
        return Subject(named, verb=None if verb is Verb.CONTROL else verb)
    if may_follow and ahead.peek().is_number and verb in deeds.SIMPLE:
        words.at = ahead.at
        raise _nobody(line)
    if verb is None:
        raise _nobody(line)
    return Subject()


def _squads(line: Line) -> list[Squad]:
    """None if the words name a kind of piece as well, such as "sergeant"."""
    words, every = line.words, line.view.mission.squads
    as_kind, as_squad = words.fork(), words.fork()
    as_kind.named(pieces.names_of(line.view, line.own), WEAK)
    as_squad.named(((name_of(one.name), one) for one in every), WEAK)
    if as_kind.at >= as_squad.at and words.peek().text != SQUAD:
        return []
    own = [one for one in every if one.seat in line.trial.desk.seats]
    is_bare = words.peek().text == SQUAD and words.peek(1).text in WEAK
    found = pieces.squads(words, own if is_bare else every)
    if other := next((one for one in found if one not in own), None):
        raise Refused(f"{other.name} is not yours to order. **Take turn** lists your pieces.")
    return found


def _members(line: Line, squads: Sequence[Squad]) -> list[Piece]:
    return [piece for piece in line.own if piece.squad in (squad.id for squad in squads)]


def _nobody(line: Line) -> Refused:
    word, view = line.words.peek(), line.view
    yours = f"Yours are {pieces.some(view, line.own, 'and')}."
    if others := pieces.candidates(line.words, view, pieces.everyone(view)):
        return Refused(f"{pieces.some(view, others)} is not yours to order. {yours}")
    if word.is_square and line.trial.legs:
        return Refused(f"No piece of yours is at {word}. To go on to it, put `then` before it.")
    if word.is_square or word.is_number:
        return Refused(
            f"You have no piece {'at' if word.is_square else 'numbered'} {word}. {yours}"
        )
    return Refused(f"{word} is left over. An order begins with a piece, such as `2 F4`. {HELP}")


def _active(line: Line) -> Piece:
    """With nobody named, the piece that is in mid-activation."""
    view, decision = line.view, line.trial.decision
    commands = [view.command(seat) for seat in line.trial.desk.awaited]
    ids = {decision.who.id} if decision.who else {command.active for command in commands}
    ready = {command.mover for command in commands}
    found = [one for one in line.own if one.id in ids and (one.ap or one.id in ready)]
    if len(found) != 1 or line.trial.is_forces:
        raise Refused(f"Who is {line.words.peek()} for? Put the piece's number first. {HELP}")
    return found[0]


def _whole_order(line: Line, subject: Subject) -> bool:
    """Reads an order that is not a piece's own deeds, if that is what comes next."""
    words, verb, start = line.words, line.next_verb, line.words.at
    is_cult = GENESTEALERS in line.trial.desk.seats
    group = [] if subject.is_all else subject.pieces
    if subject.verb or (subject.pieces and not words.goes_on):
        return False
    words.phrase(VERBS)
    is_many = subject.is_all or bool(subject.squads)
    if verb is Verb.ATTACK and is_cult and is_many:
        group_orders.charge(line, group)
    elif verb in _GROUPS:
        _GROUPS[verb](line, group)
    elif verb is Verb.SHOOT and is_cult and subject.is_all:
        group_orders.fusillade(line, group)
    elif verb is Verb.ADVANCE or (verb in (Verb.MOVE, Verb.APPROACH) and is_many):
        group_orders.advance(line, group if group and not is_many else _advancing(line, subject))
    elif verb is Verb.SHEET:
        own = [one for one in line.view.mission.squads if one.seat in line.trial.desk.seats]
        seat_orders.sheet(line, subject.squads or own)
    elif (subject.pieces and not is_many) or not verb:
        words.at = start
        return False
    elif verb in (Verb.END, Verb.REDRAW):
        finish = seat_orders.end if verb is Verb.END else seat_orders.redraw
        finish(line, _seats(line, subject, verb.name.lower()))
    elif subject.pieces or not _seat_order(line, verb):
        words.at = start
        return False
    return True


def _seat_order(line: Line, verb: Verb) -> bool:
    if verb is Verb.PLACE:
        seat_orders.place_some(line)
    elif verb is Verb.AUTO:
        seat_orders.arrange(line)
    elif verb is Verb.SKIP:
        seat_orders.skip(line)
    elif verb is Verb.TELEPORT:
        seat_orders.teleport(line)
    elif verb in _FORCES:
        seat_orders.wield(line, _FORCES[verb])
    else:
        return False
    return True


def _seats(line: Line, subject: Subject, verb: str) -> list[str]:
    """Someone who holds several says which, before the verb or after it."""
    words = line.words
    if squads := subject.squads or (_squads(line) if words.goes_on else []):
        return list(dict.fromkeys(squad.seat for squad in squads))
    left = [seat for seat in line.trial.desk.awaited if not line.view.command(seat).done]
    if words.take(ALL):
        words.take((SQUAD, "turn"))
    elif not subject.is_all and left[1:] and not line.trial.is_reaction:
        choices = [f"`{names.seat(line.view.mission, seat).lower()} {verb}`" for seat in left]
        raise Refused(f"For which squad? Say {listed([f'`{verb} all`', *choices], 'or')}.")
    return left or list(line.trial.desk.awaited)


def _advancing(line: Line, subject: Subject) -> list[Piece]:
    """Squads may be named after the verb. Those who have had an order of their own stay out."""
    seat, *others = line.trial.desk.awaited
    found = subject.pieces or _members(line, subject.squads or _squads(line))
    if others and not found and not subject.squads:
        example = names.seat(line.view.mission, seat).lower()
        raise Refused(f"Who is to advance? Say `all advance`, or a squad: `{example} advance`.")
    found = found if found or subject.squads else line.view.pieces(seat)
    return [piece for piece in found if piece.id not in line.trial.busy]


def _able(line: Line, group: Sequence[Piece]) -> Sequence[Piece]:
    """Of a whole side or squad, those that can do it with their own action points."""
    if (verb := line.next_verb) not in deeds.SIMPLE:
        can = "`advance`, `overwatch` or `guard`, and a squad can change its `sheet`"
        if GENESTEALERS in line.trial.desk.seats:
            can = "`gather`, `charge`, `shoot` or `convert`"
        raise Refused(f"Together they can {can}. For anything else, name each piece.")
    assert verb
    prices = ((piece, line.trial.price(deeds.SIMPLE[verb](piece.id))) for piece in group)
    able = [
        piece
        for piece, cost in prices
        if isinstance(cost, int) and cost <= piece.ap and piece.id not in line.trial.busy
    ]
    if not able:
        raise Refused(f"None of them can {verb.name.lower()} with its own AP. Name one, or `end`.")
    return sorted(able, key=lambda piece: piece.id != line.view.command(piece.seat).active)


def _deeds(line: Line, piece: Piece, verb: Verb | None) -> int:
    """Returns the command points that the words allow."""
    words, trial, allowed, done = line.words, line.trial, 0, 0
    if verb:
        deeds.DEEDS[verb](line, piece)
        done += 1
    while True:
        allowed = max(allowed, _command_points(line))
        if verb and line.next_verb is verb:
            break
        is_here = line.view.now(piece)
        if not is_here or not deeds.take(line, is_here, is_first=not done):
            break
        done += 1
    if not done:
        who, word = names.piece(trial.view, piece), words.peek()
        if words.goes_on and line.next_verb in (Verb.END, Verb.SKIP):
            raise Refused(f"{who} needs no order to wait. Leave it out. `end` ends your turn.")
        what = (
            f"{word} is not something that {who} can do."
            if words.goes_on
            else f"What should {who} do?"
        )
        raise Refused(f"{what} An order is like `{piece.number} to F4`. {HELP}")
    return allowed


def _command_points(line: Line) -> int:
    """How many the next words allow: any number, or so many as in "with 2 cp"."""
    words, word = line.words, line.words.peek()
    if STOP in word.gap:
        return 0
    is_counted = word.is_number and WITH in word.gap
    ahead = Words(words.every, words.at + is_counted)
    if ahead.phrase(VERBS) is not Verb.CP:
        return 0
    words.at = ahead.at
    return int(word.text) if is_counted else _ANY


def _check_command_points(line: Line, allowed: int) -> None:
    """They go unasked only on one action by a Marine who had no action points to begin with."""
    trial = line.trial
    paid = [leg for leg in trial.legs[line.first_leg :] if leg.cp]
    if (needed := sum(leg.cp for leg in paid)) <= allowed or trial.is_reaction:
        return
    before = paid[0].before.pieces[actor(paid[0])]
    start = trial.desk.view.now(before)
    is_single = len(paid) == 1 and len(paid[0].answers) == 1
    if is_single and start and not start.ap and not allowed:
        return
    left = trial.view.command_left(before.seat) + needed
    finished = "" if before.ap else trial.history(trial.view.now(before) or before)
    raise Refused(
        f"{finished}That takes more AP than {names.piece(trial.view, before)} has, and would spend "
        f"{needed} of your {left} CP. To spend them, end that order with `cp`."
    )
