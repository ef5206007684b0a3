"""Command Cards: when each may be played, drawing them, and playing them."""

from collections.abc import Sequence
from dataclasses import replace

from .answers import No, PlayCard
from .conditions import rules_for
from .deck import Boost, Card, Choice, Do, Window
from .declare import UNBOOSTED, announced, range_to, shot_fault
from .events import CardPlayed, Drew, Exposed
from .game import Aftermath, Game
from .hexes import Edge, Hex
from .plain import as_played
from .position import HIDDEN, Model, Unit
from .procedure import Decision, Procedure, Question, draw, pick, picks
from .scenario import Trigger
from .sight import Sight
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
    found = [play for card in cards for play in _ways(game, card, unit, foe)]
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
        if not card.when.covers(Window.SHOOT) or not (in_range and _suits(game, card, unit, None)):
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
    hand = tuple(id for id in cards.hand if id != card.id)
    hand = hand[1:] if game.position.real_cards else hand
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
    if game.wary and _might_react(game, side, when, unit, foe):
        game.emit(Exposed(side))
    elif not options:
        return UNBOOSTED
    answer = yield Decision(side, Question.REACTION, (*options, No()), hex=foe.hex, attack=attack)
    return (
        play_card(game, answer, unit, foe, reacting=True, attack=attack)
        if isinstance(answer, PlayCard)
        else UNBOOSTED
    )


def can_fire(game: Game, unit: Unit, target: Hex | Edge) -> bool:
    """Whether a card may have the unit shoot at the target."""
    return not (game.is_pinned(unit) or game.is_inactive(unit) or shot_fault(game, unit, target))


def victims(game: Game, models: Sequence[Model]) -> list[Model]:
    """Named characters are never sacrificed."""
    return [model for model in models if not game.profile(model).character]


def might_hold(game: Game, side: Side) -> list[Card]:
    """From public facts alone: if the side has a hand, any of its cards not yet played."""
    cards = game.position.cards[side]
    every = game.content.cards.values() if cards.hand else ()
    return [card for card in every if card.side is side and card.id not in cards.played]


def partnerships(game: Game, cards: Sequence[Card], unit: Unit, foe: Unit) -> list[PlayCard]:
    """Every way for one of these cards to bring a second unit into the shot."""
    joining = (card for card in cards if card.choose is Choice.PARTNER)
    return [play for card in joining for play in _ways(game, card, unit, foe)]


def _might_react(game: Game, side: Side, when: Window, unit: Unit | None, foe: Unit) -> bool:
    cards = might_hold(game, side)
    return any(card.when.covers(when) and _ways(game, card, unit, foe) for card in cards)


def _ways(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> list[PlayCard]:
    if card.choose is None:
        return [PlayCard(card.id)] if _suits(game, card, unit, foe) else []
    return [PlayCard(card.id, one.hex) for one in _choices(game, card, unit, foe)]


def _choices(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> list[Unit]:
    friends = game.units(card.side)
    if card.choose is Choice.FRIEND:
        return [friend for friend in friends if _suits(game, card, friend, foe)]
    if card.choose is Choice.ENEMY:
        return [
            enemy
            for enemy in game.units(card.side.enemy)
            if any(_suits(game, card, friend, enemy) for friend in friends)
        ]
    if unit is None or foe is None or not _suits(game, card, unit, foe):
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


def _suits(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> bool:
    needs = card.needs
    if unit is None:
        return True
    if (
        unit.points < needs.points
        or (needs.spent and unit.points)
        or (needs.pinned is not None and needs.pinned is not game.is_pinned(unit))
        or (game.is_inactive(unit) and card.when is Window.TURN)
        or (card.does(Do.SACRIFICE) and not (victims(game, unit.models) and unit.models[1:]))
    ):
        return False
    if foe is None:
        return True
    return (
        foe.points >= needs.foe_points
        and game.within(unit.hex, foe.hex, needs.within)
        and not (needs.beyond and game.within(unit.hex, foe.hex, needs.beyond))
        and not (needs.sight and game.sight(unit.hex, foe.hex) is Sight.NONE)
        and not (card.does(Do.SHOOT) and not can_fire(game, unit, foe.hex))
    )
