"""Corrections that both players agree, so that the bot's position can follow a real table's."""

from dataclasses import replace

from .answers import Adjust, Edit, Fix
from .cards import take_chosen_card, take_random_card
from .casualties import remove_casualties
from .events import Adjusted, Cause
from .game import Game
from .hexes import Hex
from .position import HIDDEN, Model, Unit
from .procedure import Procedure
from .refusals import Fault, Why
from .scenario import Effect
from .terms import HEX_CAPACITY, MOST_ROUNDS, Side
from .victory import GameOver

MOST_POINTS = 9


def adjust(game: Game, answer: Adjust) -> Procedure[None]:
    """Afterwards the bot deals any cards that it now has to hold, or asks what they are."""
    position = game.position
    were_real = position.real_cards
    for edit in answer.edits:
        make(game, edit)
    for side in () if position.real_cards else Side:
        hand = position.cards[side].hand
        known = tuple(id for id in hand if id != HIDDEN)
        position.cards[side] = replace(position.cards[side], hand=known)
        for _ in range(len(hand) - len(known)):
            yield from (take_chosen_card if were_real else take_random_card)(game, side)


def fault(game: Game, answer: Adjust) -> Fault | None:
    """Judged on public facts alone, so that a refusal tells nothing about a hand."""
    trial = game.view_for(None)
    for edit in answer.edits:
        if found := edit_fault(trial, edit):
            return found
        try:
            make(trial, edit)
        except GameOver:
            break
    return None


def everyone(game: Game) -> dict[str, Model]:
    """Models on the board, then in reserve, then fallen."""
    standing = [model for unit in game.units() for model in unit.models]
    return {m.id: m for m in (*standing, *game.position.reserves, *game.position.fallen)}


def edit_fault(game: Game, edit: Edit) -> Fault | None:
    position, known = game.position, everyone(game)
    if missing := [id for id in edit.models if id not in known]:
        return Fault(Why.NO_SUCH_MODEL, missing[0])
    if edit.hex and not game.board.can_stand(edit.hex):
        return Fault(Why.IMPASSABLE, edit.hex)
    match edit.fix:
        case Fix.PLACE if edit.hex:
            there = position.units[edit.hex].models if edit.hex in position.units else ()
            together = {*there, *(known[id] for id in edit.models)}
            if len({model.side for model in together}) > 1:
                return Fault(Why.MIXED_HEX, edit.hex)
            return (
                Fault(Why.OVER_CAPACITY, edit.hex) if game.bulk(together) > HEX_CAPACITY else None
            )
        case Fix.POINTS | Fix.REMOVE if edit.hex and edit.hex not in position.units:
            return Fault(Why.NO_UNIT, edit.hex)
        case Fix.POINTS:
            return _within("tactical points", edit.number, 0, MOST_POINTS)
        case Fix.ROUND:
            last = game.scenario.last_round or position.round_limit or MOST_ROUNDS
            return _within("round", edit.number, 1, last)
        case Fix.HAND | Fix.DECK if edit.side:
            cards = position.cards[edit.side]
            elsewhere = cards.deck if edit.fix is Fix.HAND else len(cards.hand)
            return _within(edit.fix.value, edit.number, 0, len(game.unseen(edit.side)) - elsewhere)
        case Fix.PLAYED:
            cards = position.cards[game.content.cards[edit.name].side]
            spare = len(game.unseen(game.content.cards[edit.name].side)) - cards.deck
            if edit.name in cards.gone or not position.real_cards or spare <= len(cards.hand):
                return Fault(Why.CANNOT_DISCARD, edit.name)
    return None


def make(game: Game, edit: Edit) -> None:
    position, known = game.position, everyone(game)
    models = tuple(known[id] for id in edit.models)
    game.emit(Adjusted(edit, models))
    position.bonuses = ()
    match edit.fix:
        case Fix.PLACE if edit.hex:
            _place(game, models, edit.hex)
        case Fix.REMOVE if edit.hex:
            remove_casualties(game, position.units[edit.hex], edit.models, Cause.ADJUSTED)
        case Fix.POINTS:
            for unit in [position.units[edit.hex]] if edit.hex else game.units(edit.side):
                unit.points = 0 if game.is_inactive(unit) else edit.number
        case Fix.EDGE:
            position.closed = position.closed - {edit.name} | ({edit.name} if edit.on else set())
        case Fix.DAMAGE:
            _damage(game, models[0], edit.name, edit.on)
        case Fix.MARKER:
            position.markers.pop(edit.name, None)
            position.markers |= {edit.name: edit.hex} if edit.hex else {}
        case Fix.ROUND:
            _set_round(game, edit.number)
        case Fix.TURN if edit.side:
            position.turn = edit.side
        case Fix.DICE:
            position.real_dice = edit.on
        case _:
            _set_cards(game, edit)


def _within(what: str, number: int, least: int, most: int) -> Fault | None:
    return None if least <= number <= most else Fault(Why.OUT_OF_RANGE, what, f"{least} to {most}")


def _place(game: Game, models: tuple[Model, ...], hex: Hex) -> None:
    """A new unit keeps the points of the one it came from, or has none."""
    position = game.position
    origin = game.survivors_of(models)
    unit = position.units.setdefault(
        hex, Unit(models[0].side, hex, (), origin.points if origin else 0)
    )
    for other in game.units():
        other.models = tuple(model for model in other.models if model not in models)
    unit.models += models
    position.units = {at: other for at, other in position.units.items() if other.models}
    position.reserves = tuple(model for model in position.reserves if model not in models)
    position.fallen = tuple(model for model in position.fallen if model not in models)


def _damage(game: Game, model: Model, location: str, damaged: bool) -> None:
    if unit := game.unit_of(model.id):
        damage = (*(id for id in model.damage if id != location), *([location] if damaged else []))
        unit.models = tuple(replace(m, damage=damage) if m is model else m for m in unit.models)
        if len(damage) >= game.profile(model).falls_at:
            remove_casualties(game, unit, [model.id], Cause.WRECKED)


def _set_round(game: Game, round: int) -> None:
    """The clocks follow: timed doors, sleepers, and decks, whose drawn cards go to the hands."""
    position = game.position
    if round != position.round:
        position.round, position.lasting = round, ()
    for rule in game.scenario.rules:
        if rule.do is Effect.SEAL and rule.round:
            edge = game.board.doors[rule.door].edge
            position.closed = position.closed - {edge} | ({edge} if rule.round < round else set())
        elif rule.do is Effect.WAKE and rule.round and rule.round <= round:
            position.inactive = frozenset()
    for side, cards in position.cards.items():
        deal = game.scenario.deal[side]
        deck = min(max(0, deal.deck - deal.draws * round), len(cards.hand) + cards.deck)
        hand = _resized(cards.hand, len(cards.hand) + cards.deck - deck)
        position.cards[side] = replace(cards, hand=hand, deck=deck)


def _set_cards(game: Game, edit: Edit) -> None:
    position = game.position
    position.real_cards = edit.on if edit.fix is Fix.CARDS else position.real_cards
    for side, cards in position.cards.items():
        if edit.fix is Fix.CARDS and edit.on:
            cards = replace(cards, hand=(HIDDEN,) * len(cards.hand))
        elif edit.fix is Fix.HAND and side is edit.side:
            cards = replace(cards, hand=_resized(cards.hand, edit.number))
        elif edit.fix is Fix.DECK and side is edit.side:
            cards = replace(cards, deck=edit.number)
        elif edit.fix is Fix.PLAYED and side is game.content.cards[edit.name].side:
            cards = replace(cards, hand=cards.hand[1:], played=(*cards.played, edit.name))
        position.cards[side] = cards


def _resized(hand: tuple[str, ...], size: int) -> tuple[str, ...]:
    return (*hand, *[HIDDEN] * size)[:size]
