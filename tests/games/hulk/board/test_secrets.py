"""Two games that differ only in one side's secrets look the same to the other side."""

import os
import random
from collections import Counter
from dataclasses import replace

import pytest

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players import danger, odds, random_player
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Script
from calthbot.games.hulk.players.routes import routes, to_each_square
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.rules import events as ev, options
from calthbot.games.hulk.rules.answers import Assault, EndTurn, Shoot, Step
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, team_of
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import HIDDEN, Phase, Stand
from calthbot.games.hulk.rules.procedure import Question
from .kit import CORRIDOR, WEST, Dice, board, imagine

SOAK = bool(os.environ.get("CALTHBOT_SOAK"))
GAMES = [(id, 0) for id in shipped()] if SOAK else [("hulk-1", 0)]
DECISIONS = 800 if SOAK else 120


def with_other_secrets(game, team, rng):
    """The position, with the other side's secrets dealt afresh and `team`'s left alone."""
    position = game.position.copy()
    if team == GENESTEALERS:
        for seat in filter(game.has_command, game.mission.marine_seats):
            if (command := position.commands[seat]).drawn:
                drawn = rng.randint(max(1, command.spent - command.bonus), 6)
                position.commands[seat] = replace(command, drawn=drawn)
        return position
    blips = [piece for piece in position.pieces.values() if piece.is_blip]
    unseen = [*position.stack, *position.lost, *(blip.holds for blip in blips)]
    rng.shuffle(unseen)
    position.pieces |= {blip.id: replace(blip, holds=unseen.pop()) for blip in blips}
    position.lost = tuple(unseen.pop() for _ in position.lost)
    position.stack = tuple(sorted(unseen))
    return position


def advice(game, decision, seat, id):
    """All that a panel works out. It is given the whole game here, and must use no secret."""
    legal = options.legal(game, decision, seat) if seat in decision.seats else []
    found = [legal]
    found += (odds.shot(game, one) for one in legal if isinstance(one, Shoot))
    found += (odds.fight(game, one) for one in legal if isinstance(one, Assault))
    if (piece := game.position.pieces.get(id)) and piece.square:
        ways = to_each_square(routes(game, piece, 3))
        found += ways, [danger.on_the_way(game, piece, way) for way in ways.values()]
        found += danger.threats(game, piece) if piece.is_marine else []
    return found


def through_the_step(play, seat, answer, seed):
    """What anybody sees, and when the game waits and for whom, until secrets rightly tell."""
    play.answer(seat, answer)
    luck, seen = random.Random(seed), []
    while asked := play.roll_on(luck):
        if any(isinstance(one, ev.Converted | ev.CommandShown) for one in play.game.events):
            break
        seen.append((asked, play.game.view_for(None).position))
        if asked.question is Question.ACT:
            break
        play.answer(asked.seats[0], asked.options[0])
    for event in play.game.events:
        if isinstance(event, ev.Converted | ev.CommandShown):
            return [*seen, type(event)]
        seen.append(ev.public(event))
    return seen


@pytest.mark.parametrize(("id", "seed"), GAMES)
def test_secrets_change_nothing_that_the_other_side_sees(id, seed):
    content, rng, differed = shipped()[id], random.Random(seed), Counter()
    play = Play(content)
    for number in range(DECISIONS):
        if (decision := play.roll_on(rng)) is None:
            break
        game, seat = play.game, rng.choice(decision.seats)
        answer = random_player.choose(game, decision, seat, rng)
        is_tried = number % 10 == 0 or isinstance(answer, EndTurn | Assault)
        for team in (
            (MARINES, GENESTEALERS) if decision.question is Question.ACT and is_tried else ()
        ):
            twin = Play(content, with_other_secrets(game, team, rng))
            differed[team] += twin.game.position != game.position
            own = seat if team_of(seat) == team else content.scenario.seats[-(team != MARINES)]
            for viewer in (own, None):
                assert twin.game.view_for(viewer).position == game.view_for(viewer).position
            piece = rng.choice([one.id for one in game.pieces(own)] or [""])
            assert advice(twin.game, twin.decision, own, piece) == advice(
                game, decision, own, piece
            )
            if not twin.fault(seat, answer):
                plays = twin, Play(content, game.position)
                ours, theirs = (through_the_step(one, seat, answer, number) for one in plays)
                assert ours == theirs
        play.answer(seat, answer)
    assert differed[MARINES] and differed[GENESTEALERS]


def test_a_view_holds_no_secret_of_the_other_sides():
    state = {"stack": ("1", "2"), "lost": ("3",), "shown": ("2",)}
    game = board(CORRIDOR, "terminator A1 west", "blip:3 K1", cp=4, state=state).game

    def known(viewer):
        seen = game.view_for(viewer).position
        return seen.commands[MARINES].drawn, (seen.pieces["g1"].holds, *seen.stack, *seen.lost)

    assert known(MARINES) == (4, (HIDDEN,) * 4)
    assert known(GENESTEALERS) == (0, ("3", "1", "2", "3"))
    assert known(None) == (0, (HIDDEN,) * 4)


def run_at_a_marine(drawn, orders):
    """What the Genestealers see of four steps that end out of reach, and the questions put."""
    table = board(CORRIDOR, "purestrain L1 west", "terminator A1 east", cp=drawn)
    table.set("m1", stand=Stand.OVERWATCH).game.note(MARINES, spent=1)
    steps = tuple(Step("g1", square, WEST) for square in ("K1", "J1", "I1", "H1"))
    conduct, luck, waits = Conduct(GENESTEALERS, [Script(steps)]), Dice(*(1, 2) * 4), []
    while (asked := conduct.run(table.play, luck, {MARINES: orders})).question is Question.REACT:
        waits.append(len(table.game.events))
        table.play.answer(MARINES, asked.options[0])
    events = list(map(ev.public, table.game.events))
    return waits, events, conduct.halts, table.game.view_for(GENESTEALERS).position


@pytest.mark.parametrize(("asks", "waits"), [((), 0), ((Question.REACT,), 4)])
def test_standing_orders_and_the_draw_do_not_show_until_a_point_is_spent(asks, waits):
    one = run_at_a_marine(1, StandingOrders(asks=asks))
    other = run_at_a_marine(6, StandingOrders(False, shoot_within=12, keep=2, asks=asks))
    assert one == other and len(one[0]) == waits


@pytest.mark.parametrize("viewer", [MARINES, GENESTEALERS, None])
def test_an_imagined_position_fits_the_view_and_can_be_played(viewer):
    content, rng = shipped()["hulk-2"], random.Random(1)
    play = Play(content)
    while (decision := play.roll_on(rng)) and play.game.position.phase is not Phase.GENESTEALERS:
        play.answer(decision.seats[0], EndTurn())
    view = play.game.view_for(viewer)
    dream = Play(content, imagine(view, rng))
    assert dream.game.view_for(viewer).position == view.position
    assert dream.game.command_left(MARINES) and dream.decision == decision
    assert HIDDEN not in {
        *dream.game.position.stack,
        *(one.holds for one in dream.game.at.values()),
    }
