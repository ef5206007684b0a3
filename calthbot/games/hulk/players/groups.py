"""Group orders, for people and for the computer.

Each goes on only after a script whose first answer is allowed, or with a piece fewer, so it ends.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..rules import blips, turns
from ..rules.answers import Answer, Convert
from ..rules.game import View
from ..rules.mission import GENESTEALERS
from ..rules.position import Phase, Piece, Stand
from ..rules.procedure import Decision, Question
from ..rules.squares import Square
from . import formation, marching, sorcery, stalking, ways
from .errands import Errand, Order, Script
from .marching import Intent
from .tempers import ORDERED, TEMPERS


def allowed(view: View, seat: str, answers: Sequence[Answer]) -> Script | None:
    """A script of them, unless there are none or the first would be refused."""
    if not answers or turns.fault(view, Decision((seat,), Question.ACT), seat, answers[0]):
        return None
    return Script(tuple(answers))


def _is_their_turn(view: View, seat: str) -> bool:
    is_acting = view.position.phase is Phase.GENESTEALERS and not blips.unplaced(view)
    return seat == GENESTEALERS and is_acting


def _ids(pieces: Sequence[Piece]) -> tuple[str, ...]:
    return tuple(piece.id for piece in pieces)


@dataclass(frozen=True, slots=True)
class Charge(Errand):
    """At one Marine, in turn, until he falls. Named pieces that cannot reach him close in."""

    target: str
    pieces: tuple[str, ...] = ()
    """Empty for all that can reach him."""
    bystanders: tuple[str, ...] = ()
    """Once a named blip converts, all but these are in the charge."""

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        marine = view.position.pieces.get(self.target)
        if marine is None or not marine.is_marine or not _is_their_turn(view, seat):
            return ()
        chargers = stalking.nearest_first(view, self._chargers(view, marine), marine.square)
        for piece in chargers:
            if script := allowed(view, seat, stalking.charge(view, piece, marine)):
                return script, self._after(view, script)
        return (Gather(marine.square, _ids(chargers)),) if self.pieces and chargers else ()

    def _chargers(self, view: View, marine: Piece) -> list[Piece]:
        if not self.pieces:
            return [p for p in stalking.ready(view) if stalking.is_fit_to_charge(view, p, marine)]
        if self.bystanders:
            return [piece for piece in stalking.ready(view) if piece.id not in self.bystanders]
        return stalking.ready(view, self.pieces)

    def _after(self, view: View, script: Script) -> "Charge":
        """The models that a blip is about to bring have no ids yet."""
        if not self.pieces or self.bystanders or not isinstance(script.answers[0], Convert):
            return self
        return replace(
            self, bystanders=tuple(sorted(view.position.pieces.keys() - set(self.pieces)))
        )


@dataclass(frozen=True, slots=True)
class Gather(Errand):
    """As near to a square as they can get while out of sight and out of overwatch."""

    square: Square
    pieces: tuple[str, ...] = ()
    """Empty for all that have not acted."""

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        if self.square not in view.deck.floor or not _is_their_turn(view, seat):
            return ()
        pieces = [one for one in stalking.ready(view, self.pieces) if self.pieces or not one.acted]
        queue = stalking.nearest_first(view, pieces, self.square)
        while queue:
            way = stalking.lurk(view, queue.pop(0), self.square, TEMPERS[ORDERED])
            if script := allowed(view, seat, way):
                return (script, replace(self, pieces=_ids(queue))) if queue else (script,)
        return ()


@dataclass(frozen=True, slots=True)
class Advance(Errand):
    """Marines go towards a square in column, shoot what they see, do any work there, and cover."""

    square: Square
    pieces: tuple[str, ...]
    temper: str = ORDERED
    with_cp: bool = True
    intents: tuple[Intent, ...] = ()
    """What is left of the squad's plan."""
    situation: tuple[int, ...] = ()
    """In which the plan was made."""

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        if self.square not in view.deck.floor or view.position.phase is not Phase.MARINES:
            return ()
        if not self.with_cp:
            view = View(view.content, view.position.copy(), view.viewer)
            view.note(seat, spent=view.command(seat).spent + view.command_left(seat))
        named = [m for m in view.pieces(seat) if m.id in self.pieces and m.stand is Stand.NONE]
        if script := allowed(view, seat, marching.for_nothing(view, named, self.intents)):
            return script, self
        if self.intents and self.situation == marching.situation(view):
            return self._follow(view, seat, is_fresh=False)
        column = formation.in_order(view, named, self.square)
        for marine in column:
            if script := allowed(view, seat, marching.work(view, marine, self.square)):
                return script, replace(self, intents=())
        intents = formation.plan(view, column, self.square, TEMPERS[self.temper])
        planned = replace(self, intents=intents, situation=marching.situation(view))
        return planned._follow(view, seat, is_fresh=True)

    def _follow(self, view: View, seat: str, is_fresh: bool) -> Sequence[Order]:
        for n, intent in enumerate(self.intents):
            marine, left = view.position.pieces[intent.piece], self.intents[n:]
            if marine.stand is not Stand.NONE:
                continue
            rest = replace(self, pieces=tuple(one.piece for one in left), intents=left)
            if script := allowed(view, seat, marching.aside(view, marine, self.square)):
                return script, replace(rest, intents=())
            actions = marching.follow(view, marine, intent)
            if actions is None and not is_fresh:
                return (replace(rest, intents=()),)
            if script := allowed(view, seat, actions or ()):
                return script, rest
        return ()


@dataclass(frozen=True, slots=True)
class Fusillade(Errand):
    """The Cult's guns and psychic attacks fire at what they can, turning if they must."""

    pieces: tuple[str, ...] = ()
    """Empty for all."""
    roams: bool = False
    """They may also move for a shot, but not into overwatch."""

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        if not _is_their_turn(view, seat):
            return ()
        armed = [piece for piece in stalking.ready(view, self.pieces) if piece.weapons]
        armed.sort(key=lambda piece: piece.id != view.command(seat).active)
        for n, piece in enumerate(armed):
            if script := allowed(view, seat, sorcery.fire(view, piece, self.roams)):
                return script, replace(self, pieces=_ids(armed[n:]))
        return ()


@dataclass(frozen=True, slots=True)
class Arrange(Errand):
    """Places the new blips, or uses the waiting psychic forces."""

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        answers: list[Answer] = []
        if seat == GENESTEALERS and (new := blips.unplaced(view)):
            answers = [sorcery.placing(view, new[0])]
        elif seat == GENESTEALERS and view.position.phase is Phase.FORCES:
            answers = [sorcery.wielding(view)]
        script = allowed(view, seat, answers)
        return (script, self) if script else ()


# The computer's own


@dataclass(frozen=True, slots=True)
class Hunt(Errand):
    """Charges each Marine who is worth it, the best first. A jam can make one so."""

    temper: str
    tried: tuple[str, ...] = ()

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        marines = [marine for marine in view.marines() if marine.id not in self.tried]
        waves = stalking.waves(view, marines) if _is_their_turn(view, seat) else ()
        merits = {
            (wave.marine.id, wave.pieces): stalking.merit(view, wave, TEMPERS[self.temper])
            for wave in waves
        }
        worthwhile = [wave for wave in merits if merits[wave] > 0]
        if not worthwhile:
            return ()
        active = view.command(seat).active
        target, pieces = max(worthwhile, key=lambda wave: (active in wave[1], merits[wave]))
        first = () if active in pieces or not active else (Stalk(self.temper, (active,)),)
        return *first, Charge(target), replace(self, tried=(*self.tried, target))


@dataclass(frozen=True, slots=True)
class Stalk(Errand):
    """Each closes on the nearest Marine out of sight. Blips convert within striking distance."""

    temper: str
    pieces: tuple[str, ...] = ()
    """Empty for all but the Cult's leaders."""
    done: tuple[str, ...] = ()

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        ready = stalking.ready(view, self.pieces) if _is_their_turn(view, seat) else []
        left = [
            one for one in ready if one.id not in self.done and not stalking.is_caster(view, one)
        ]
        temper, rest = TEMPERS[self.temper], self
        for piece in stalking.nearest_first(view, left, *(one.square for one in view.marines())):
            if stalking.should_convert(view, piece, temper):
                return Script((Convert(piece.id),)), rest
            marine = stalking.nearest_marine(view, ways.foothold(view, piece))
            rest = replace(rest, done=(*rest.done, piece.id))
            if script := allowed(view, seat, stalking.lurk(view, piece, marine.square, temper)):
                return script, rest
        return ()


@dataclass(frozen=True, slots=True)
class Conjure(Errand):
    """The Cult's leaders use the powers that are not attacks."""

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        for piece in stalking.ready(view) if _is_their_turn(view, seat) else ():
            power = sorcery.cast(view, piece) if stalking.is_caster(view, piece) else ()
            if script := allowed(view, seat, power):
                return script, Arrange(), self
        return ()
