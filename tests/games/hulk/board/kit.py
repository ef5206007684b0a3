"""Tiny maps, placed pieces and scripted dice, for testing the rules on a board."""

from collections import Counter, deque
from dataclasses import replace

from calthbot.core.data import figures
from calthbot.games.hulk.players.standing import StandingOrders, answer as standing_answer
from calthbot.games.hulk.rules import actions, conversion, sight
from calthbot.games.hulk.rules.answers import EndTurn, No, Step
from calthbot.games.hulk.rules.events import WithDice
from calthbot.games.hulk.rules.figures import Faction, Figures, Model
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.rules.mission import (
    GENESTEALERS,
    MARINES,
    Aim,
    Area,
    BlipKind,
    Content,
    Edition,
    Map,
    Mission,
    Objective,
    Squad,
)
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import BLIP, Command, Phase, Piece, Position
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Fault
from calthbot.games.hulk.rules.squares import Facing, place, square_at

NORTH, EAST, SOUTH, WEST = Facing
BASE, HIVE, CHAOS = Edition
FIGURES = figures(Figures, "hulk")
HALL = "\n".join(["......."] * 7)
"""A1 to G7, with D4 in the middle."""
CORRIDOR = "." * 20
"""A1 to T1."""
NEVER = Objective("never", "A way out", Aim.EXIT, "ZZ99")
"""Keeps a game with no other objective from being won."""


def squares(text):
    """Names, and blocks such as C3-E5."""
    found = []
    for word in text.split():
        first, _, last = word.partition("-")
        (left, top), (right, bottom) = place(first), place(last or first)
        found += [square_at(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
    return tuple(found)


def chart(grid, sections=(), ladders=(), **areas):
    """What no section names is one more section. `areas` are levels, rooms and zones, by name."""
    rows = tuple("".join(line.split()) for line in grid.strip().splitlines())
    signs = {square_at(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    named = tuple(map(squares, sections))
    rest = tuple(s for s in signs if signs[s] != "#" and not any(s in one for one in named))
    parts = {
        key: tuple(Area(name, squares(text)) for name, text in each.items())
        for key, each in areas.items()
    }
    return Map(rows, (*named, rest), tuple(ladders), **parts)


def content_of(map, edition=BASE, seats=(MARINES,), **keys):
    """Each seat has a squad of the same name, unless `squads` are given."""
    usual = {
        "turns": 10,
        "objectives": (NEVER,),
        "squads": tuple(Squad(seat, seat, seat, (), NORTH, ()) for seat in seats),
        "blips": {id: BlipKind(blip.models, 0) for id, blip in FIGURES.blips.items()},
    }
    map = chart(map) if isinstance(map, str) else map
    return Content(Mission("test", "Test", map, edition=edition, **usual | keys), FIGURES)


class Dice:
    """Gives the faces that it was loaded with, and no others."""

    def __init__(self, *faces):
        self.faces = deque(faces)

    def randrange(self, sides):
        assert self.faces, "a die was rolled that the test did not expect"
        face = self.faces.popleft()
        assert isinstance(face, int) and face <= sides, f"{face} is not a face of a d{sides}"
        return face - 1


def dice_in(events):
    return [die for event in events if isinstance(event, WithDice) for die in event.dice]


class Table:
    """A game to give answers and dice to. Unless `asks` names them, Marines do not react, and
    standing orders face new models."""

    def __init__(self, content, position=None, asks=()):
        self.play, self.asks, self.events = Play(content, position), asks, []
        self.game, self.position = self.play.game, self.play.game.position

    def __getitem__(self, id):
        return self.position.pieces[id]

    def __contains__(self, id):
        return id in self.position.pieces

    @property
    def asked(self):
        return self.play.decision

    def set(self, id, **fields):
        self.game.change(self[id], **fields)
        return self

    def seat_for(self, answer):
        """The piece's own, if that is among those asked."""
        piece = self.position.pieces.get(getattr(answer, "piece", ""))
        seats = self.asked.seats if self.asked else (MARINES,)
        return piece.seat if piece and piece.seat in seats else seats[0]

    def do(self, *script, seat=None):
        """Answers and dice, in the order that the game wants them. All must be used."""
        first, luck = len(self.game.events), Dice(*script)
        while decision := self.play.roll_on(luck):
            if decision.question is Question.REACT and decision.question not in self.asks:
                self.play.answer(decision.seats[0], No())
            elif decision.question is Question.FACE and decision.question not in self.asks:
                view = self.game.view_for(GENESTEALERS)
                self.play.answer(GENESTEALERS, standing_answer(view, decision, StandingOrders()))
            elif luck.faces:
                answer = luck.faces.popleft()
                assert not isinstance(answer, int), f"a die is left over at {decision}"
                self.play.answer(seat if seat in decision.seats else self.seat_for(answer), answer)
            else:
                break
        assert not luck.faces, "the game ended before the script"
        self.events = self.game.events[first:]
        assert dice_in(self.events) == [one for one in script if isinstance(one, int)]
        return self

    def walk(self, id, *path):
        """Steps that roll nothing, with no turn."""
        return self.do(*(Step(id, square, self[id].facing) for square in path))

    def end(self, *script):
        return self.do(EndTurn(), *script)

    def why(self, answer, seat=None):
        """Why it is refused, or None."""
        fault = self.play.fault(seat or self.seat_for(answer), answer)
        return fault and fault.why

    def cost(self, action):
        """None if it is refused."""
        price = actions.price(self.game, self.seat_for(action), action)
        return None if isinstance(price, Fault) else price

    def sees(self, id, square):
        return sight.sees(self.game, self[id], square)

    def told(self, kind):
        """The last script's events of that kind."""
        return [event for event in self.events if isinstance(event, kind)]


def board(map, *pieces, turn=None, cp=0, asks=(), edition=BASE, state=None, **mission):
    """A game in the turn of the team of its first piece, unless `turn` says otherwise.

    A piece is "kind square facing seat", of which the last two can be left out. Its kind may add
    weapons or a blip's contents after colons, and its square may be an entry's id. Marines are m1,
    m2 and so on, and the others g1, g2. `state` sets fields of the position.
    """
    content = content_of(map, edition, **mission)
    commands = {seat: Command(drawn=cp) for seat in content.scenario.marine_seats}
    game = Game(content, Position(commands=commands | {GENESTEALERS: Command()}))
    placed = [game.put(_piece(game, *spec.split())) for spec in pieces]
    turn = turn or (MARINES if placed[0].is_marine else GENESTEALERS)
    for piece in placed:
        if piece.is_marine == (turn == MARINES):
            game.change(piece, ap=game.moves(piece).ap)
    game.alter(**{"phase": Phase(turn), "closed": tuple(game.deck.doors)} | (state or {}))
    return Table(content, game.position, asks)


def _piece(game, what, where, facing=NORTH, seat=""):
    kind, *extras = what.split(":")
    is_marine = FIGURES.fighters[kind].faction in (Faction.MARINES, Faction.CHAOS)
    seat = (seat or game.mission.marine_seats[0]) if is_marine else GENESTEALERS
    number = 1 + sum(piece.is_marine == is_marine for piece in game.position.pieces.values())
    id = f"{'m' if is_marine else 'g'}{number}"
    if kind == BLIP:
        piece = Piece(id, BLIP, seat, holds=extras[0] if extras else "1")
    else:
        piece = conversion.new_model(game, id, seat, Model(kind, tuple(extras)))
    piece = replace(piece, facing=Facing(facing), squad=seat if is_marine else "")
    if entry := game.entry(where):
        return replace(piece, entry=entry.id, facing=entry.facing)
    return replace(piece, square=where)


def imagine(view, rng):
    """A playable position that fits the view, with its secrets invented."""
    position = view.position.copy()
    for seat in view.mission.marine_seats:
        command = position.commands[seat]
        if not command.drawn and view.has_command(seat):
            drawn = rng.randint(max(1, command.spent - command.bonus), view.rules.most_cp)
            position.commands[seat] = replace(command, drawn=drawn)
    if view.viewer == GENESTEALERS:
        return position
    is_later = position.turn >= view.figures.mission.later_turn
    every = {id: kind.start + kind.later * is_later for id, kind in view.mission.blips.items()}
    unknown = sorted((Counter(every) - Counter(position.shown)).elements())
    rng.shuffle(unknown)
    for blip in view.pieces(GENESTEALERS):
        if blip.is_blip:
            position.pieces[blip.id] = replace(blip, holds=unknown.pop())
    position.lost = tuple(unknown.pop() for _ in position.lost)
    position.stack = tuple(sorted(unknown[: len(position.stack)]))
    return position
