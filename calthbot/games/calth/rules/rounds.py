"""Dealing the cards, and the opening of each round in the order of ruling 1."""

from dataclasses import replace

from calthbot.dice.faces import Face, Faces, hits
from .activation import find_next_turn
from .cards import draw_card, might_hold, offer_card, take_card, take_chosen_card, take_random_card
from .deck import Window
from .deeds import settle_cards
from .events import InitiativeTaken, Readied, RoundBegan, Warded
from .game import Game
from .position import Ending, Outcome, Phase
from .procedure import YES_OR_NO, Decision, Procedure, Purpose, Question, agrees, roll
from .scenario import Trigger
from .specials import round_rules
from .terms import INITIATIVE_DICE, MOST_ROUNDS, POINTS_A_ROUND, Side
from .victory import GameOver


def deal(game: Game) -> Procedure[None]:
    """Whoever set up last chooses first, since they are already at the table."""
    position = game.position
    for side in (position.turn, position.turn.enemy):
        rule = game.scenario.deal[side]
        for id in rule.named:
            take_card(game, side, id)
        for _ in range(rule.chosen):
            yield from take_chosen_card(game, side)
        for _ in range(rule.random):
            yield from take_random_card(game, side)
        position.cards[side] = replace(position.cards[side], deck=rule.deck)
    position.phase = Phase.OPENING


def open_round(game: Game) -> Procedure[None]:
    position = game.position
    if position.round:
        yield from round_rules(game, Trigger.ROUND_END)
    if position.round == position.round_limit or position.round >= MOST_ROUNDS:
        raise GameOver(Outcome(None, Ending.ROUND_LIMIT))
    position.round, position.lasting = position.round + 1, ()
    game.emit(RoundBegan(position.round))
    yield from round_rules(game, Trigger.ROUND_START)
    if position.round > 1:
        yield from round_cards(game, Window.INITIATIVE)
    shaken = yield from initiative_phase(game)
    yield from ready_phase(game, 1 if shaken and game.scenario.turmoil else POINTS_A_ROUND)
    yield from round_cards(game, Window.ROUND_START)
    position.phase, position.turn = Phase.ACTION, position.initiative
    position.round_starting = any(
        card.when is Window.ROUND_START for card in might_hold(game, position.initiative)
    )
    find_next_turn(game)


def round_cards(game: Game, when: Window) -> Procedure[None]:
    """Each side plays as many as it likes, the side that holds the Initiative first."""
    # A card may have answered a hazard's casualty, and its deeds are still to do.
    yield from settle_cards(game)
    for side in (game.position.initiative, game.position.initiative.enemy):
        while (yield from offer_card(game, side, when)):
            yield from settle_cards(game)


def initiative_dice(game: Game, side: Side) -> int:
    models = [model for unit in game.units(side) for model in unit.models]
    extra = sum(game.profile(model).initiative_dice for model in models)
    return INITIATIVE_DICE + extra + game.position.initiative_dice.get(side, 0)


def initiative_phase(game: Game) -> Procedure[bool]:
    """Returns whether Seismic Turmoil, where it applies, shakes this round."""
    position = game.position
    if position.round == 1:
        game.emit(InitiativeTaken(position.initiative, ()))
        return True
    taken = yield from roll_off({side: initiative_dice(game, side) for side in Side})
    position.initiative, position.initiative_dice = taken.side, {}
    game.emit(taken)
    return is_turmoil(taken)


def roll_off(dice: dict[Side, int]) -> Procedure[InitiativeTaken]:
    """Most Hits wins, and a tie is rolled again."""
    rolls: list[tuple[Faces, Faces]] = []
    while not rolls or hits(rolls[-1][0]) == hits(rolls[-1][1]):
        first, second = Side
        ours = yield from roll(dice[first], first, Purpose.INITIATIVE)
        rolls.append((ours, (yield from roll(dice[second], second, Purpose.INITIATIVE))))
    ahead = hits(rolls[-1][0]) > hits(rolls[-1][1])
    return InitiativeTaken(Side.ULTRAMARINES if ahead else Side.WORD_BEARERS, tuple(rolls))


def is_turmoil(taken: InitiativeTaken) -> bool:
    return all(Face.CRITICAL in faces for faces in taken.rolls[-1])


def ready_phase(game: Game, points: int) -> Procedure[None]:
    position = game.position
    for side in Side:
        for _ in range(game.scenario.deal[side].draws):
            yield from draw_card(game, side)
    for unit in position.units.values():
        unit.points = 0 if game.is_inactive(unit) else points
    game.emit(Readied(points))
    warder = game.scenario.ward
    if warder and position.ward_round is None:  # noqa: SIM102
        if (yield from agrees(Decision(warder, Question.WARD, YES_OR_NO))):
            position.ward_round = position.round
            game.emit(Warded(warder))
