"""Command Cards: when each may be played, drawing them, and playing them."""

from collections.abc import Sequence
from dataclasses import replace

from .answers import Answer, No, PlayCard
from .conditions import rules_for
from .deck import Boost, Card, Choice, Do, Window
from .declare import UNBOOSTED, announced, range_to, shot_fault
from .events import CardPlayed, Discarded, Drew, Exposed
from .game import Aftermath, Game
from .hexes import Edge, Hex
from .hitches import Miss
from .needs import can_fire as can_fire, nearest_hitch, suits, victims as victims
from .plain import as_played
from .position import HIDDEN, Unit
from .procedure import Decision, Procedure, Question, draw, pick, picks
from .scenario import Trigger
from .strike import Attack
from .terms import Side
from .victory import end_by


def take_card(game: Game, side: Side, id: str) -> None:
    cards = game.position.cards[side]
    id = HIDDEN if game.position.real_cards else id
    game.position.cards[side] = replace(cards, hand=(*cards.hand, id))
    game.emit(Drew(side, id))


def take_random_card(game: Game, side: Side) -> Procedure[None]:
    real = game.position.real_cards
    take_card(game, side, HIDDEN if real else (yield from draw(game.unseen(side), side)))


def take_chosen_card(game: Game, side: Side) -> Procedure[None]:
    question = Decision(side, Question.STARTING_CARD, picks(game.unseen(side)))
    take_card(game, side, HIDDEN if game.position.real_cards else (yield from pick(question)))


def draw_card(game: Game, side: Side) -> Procedure[None]:
    """An empty deck is never reshuffled, and its last card may end the game (ruling 29)."""
    cards = game.position.cards
    if not cards[side].deck:
        return
    yield from take_random_card(game, side)
    cards[side] = replace(cards[side], deck=cards[side].deck - 1)
    if not cards[side].deck:
        for rule in rules_for(game, Trigger.LAST_CARD):
            if rule.side is side:
                end_by(game, rule)


def plays(
    game: Game,
    side: Side,
    when: Window,
    unit: Unit | None = None,
    foe: Unit | None = None,
    *,
    charging: bool = False,
) -> list[PlayCard]:
    """Every way to play a card from the hand now. `unit` has already paid for its activation."""
    cards = [
        c for c in game.hand(side) if c.when.covers(when) and (charging or not c.needs.charging)
    ]
    found = [play for card in cards for play in ways(game, card, unit, foe)]
    if when is Window.TURN:
        able = [friend for friend in game.units(side) if not game.is_inactive(friend)]
        found += [PlayCard(c.id, friend.hex) for c in cards if c.is_plain for friend in able]
    return found


def plays_at_obstruction(game: Game, unit: Unit, edge: Edge) -> list[PlayCard]:
    """Of the cards that go with a Shoot, those that need no enemy unit to do something."""
    found = []
    for card in game.hand(unit.side):
        boost, needs = card.boost, card.needs
        useful = boost.dice > 0 or boost.reroll_misses or card.does(Do.ACT) or card.is_plain
        in_range = needs.within is None or range_to(game, unit.hex, edge) <= needs.within
        if not card.when.covers(Window.SHOOT) or not (in_range and suits(game, card, unit, None)):
            continue
        if card.choose is Choice.PARTNER:
            found += [PlayCard(card.id, friend.hex) for friend in _partners(game, unit, edge)]
        elif useful:
            found.append(PlayCard(card.id))
    return found


def play_card(
    game: Game,
    play: PlayCard,
    unit: Unit | None,
    foe: Unit | None,
    reacting: bool = False,
    attack: Attack | None = None,
) -> Boost:
    """Discard the card, queue its deeds for the end of the action, and return its boost."""
    card = as_played(game.content.cards[play.card], play.effects, reacting)
    cards = game.position.cards[card.side]
    hand = _hand_without(game, card.side, card.id)
    game.position.cards[card.side] = replace(cards, hand=hand, played=(*cards.played, card.id))
    if card.choose is Choice.FRIEND or (play.chosen and not card.choose):
        unit = game.position.units[play.chosen or ""]
    elif card.choose is Choice.ENEMY:
        foe = game.position.units[play.chosen or ""]
    cause = announced(game, attack) if attack else None
    game.emit(CardPlayed(card.side, card.id, play.chosen, play.effects, cause))
    game.aftermath.append(Aftermath(card, unit.models if unit else (), foe.models if foe else ()))
    return card.boost


def react(
    game: Game, when: Window, unit: Unit | None, foe: Unit, attack: Attack | None = None
) -> Procedure[Boost]:
    """Let the side that is not acting play one reaction card against `foe`."""
    side = foe.side.enemy
    options = plays(game, side, when, unit, foe)
    _note_misses(game, side, when, unit, foe)
    if game.wary and _might_react(game, side, when, unit, foe):
        game.emit(Exposed(side))
    elif not options:
        return UNBOOSTED
    answers: tuple[Answer, ...] = (*options, No())
    answer = yield Decision(side, Question.REACTION, answers, foe.hex, attack=attack, window=when)
    return (
        play_card(game, answer, unit, foe, reacting=True, attack=attack)
        if isinstance(answer, PlayCard)
        else UNBOOSTED
    )


def offer_card(
    game: Game,
    side: Side,
    when: Window,
    unit: Unit | None = None,
    foe: Unit | None = None,
    model: str = "",
) -> Procedure[Card | None]:
    """A moment outside the side's own orders. It is asked if, by public facts, it could play."""
    _note_misses(game, side, when, unit, foe)
    if not _might_react(game, side, when, unit, foe):
        return None
    answers: tuple[Answer, ...] = (*plays(game, side, when, unit, foe), No())
    hex = unit.hex if unit else None
    answer = yield Decision(side, Question.REACTION, answers, hex, model, window=when)
    if not isinstance(answer, PlayCard):
        return None
    play_card(game, answer, unit, foe)
    return game.content.cards[answer.card]


def discard(game: Game, side: Side) -> Procedure[None]:
    """At random, and face up. The player of a real card says which it was."""
    cards = game.position.cards[side]
    if not cards.hand:
        return
    if game.position.real_cards:
        id = yield from pick(Decision(side, Question.DISCARD, picks(game.unseen(side))))
    else:
        id = yield from draw(sorted(cards.hand), side)
    hand, discarded = _hand_without(game, side, id), (*cards.discarded, id)
    game.position.cards[side] = replace(cards, hand=hand, discarded=discarded)
    game.emit(Discarded(side, id))


def might_hold(game: Game, side: Side) -> list[Card]:
    """From public facts alone: if the side has a hand, any of its cards not yet played."""
    cards = game.position.cards[side]
    every = game.content.cards.values() if cards.hand else ()
    return [card for card in every if card.side is side and card.id not in cards.gone]


def partnerships(game: Game, cards: Sequence[Card], unit: Unit, foe: Unit) -> list[PlayCard]:
    """Every way for one of these cards to bring a second unit into the shot."""
    joining = (card for card in cards if card.choose is Choice.PARTNER)
    return [play for card in joining for play in ways(game, card, unit, foe)]


def _hand_without(game: Game, side: Side, card: str) -> tuple[str, ...]:
    hand = game.position.cards[side].hand
    return hand[1:] if game.position.real_cards else tuple(id for id in hand if id != card)


def _note_misses(game: Game, side: Side, when: Window, unit: Unit | None, foe: Unit | None) -> None:
    """For each card in hand whose moment this is, and which cannot be played: why not."""
    for card in game.hand(side) if game.wary else ():
        if card.when is when and (found := nearest_hitch(game, card, unit, foe)):
            about = unit if when is Window.CASUALTY else foe
            miss = Miss(card.id, found, about.hex if about else "")
            game.missed.append((len(game.events), miss))


def _might_react(game: Game, side: Side, when: Window, unit: Unit | None, foe: Unit | None) -> bool:
    cards = might_hold(game, side)
    return any(card.when.covers(when) and ways(game, card, unit, foe) for card in cards)


def ways(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> list[PlayCard]:
    """Every way to play the card, if it is held and this is its moment."""
    if card.choose is None:
        return [PlayCard(card.id)] if suits(game, card, unit, foe) else []
    return [PlayCard(card.id, one.hex) for one in _choices(game, card, unit, foe)]


def _choices(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> list[Unit]:
    friends = game.units(card.side)
    if card.choose is Choice.FRIEND:
        return [friend for friend in friends if suits(game, card, friend, foe)]
    if card.choose is Choice.ENEMY:
        return [
            enemy
            for enemy in game.units(card.side.enemy)
            if any(suits(game, card, friend, enemy) for friend in friends)
        ]
    if unit is None or foe is None or not suits(game, card, unit, foe):
        return []
    return _partners(game, unit, foe.hex)


def _partners(game: Game, unit: Unit, target: Hex | Edge) -> list[Unit]:
    """A partner is activated but makes no Shoot action, so it may be Pinned (ruling 21)."""
    return [
        friend
        for friend in game.units(unit.side)
        if friend.hex != unit.hex
        and friend.points
        and not (game.is_inactive(friend) or shot_fault(game, friend, target))
    ]
