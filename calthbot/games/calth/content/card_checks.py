"""Whether a card's timing, choice and effects make sense together."""

from collections.abc import Iterator, Mapping
from dataclasses import fields

from calthbot.core.problems import suggestion
from calthbot.core.words import listed
from ..rules.deck import Boost, Card, Choice, Combat, Deed, Do, Marker, Whom, Window
from ..rules.terms import Action
from .vocabulary import DEED_KEYS

_Found = Iterator[tuple[str, str]]
_SIGNED = (Do.POINTS, Do.FOE_POINTS)
_CHOICES = {
    Window.TURN: (Choice.FRIEND, Choice.ENEMY),
    Window.ROUND_START: (Choice.FRIEND, Choice.ENEMY),
    Window.ENEMY_MOVED: (Choice.FRIEND,),
    Window.SHOOT: (Choice.PARTNER,),
}
_BEFORE_THE_ROLL = (Do.INITIATIVE, Do.DRAW, Do.DISCARD, Do.LASTING)
_LENIENT = ("amount", "actions", "marker")
"""Installed packs may give these to a deed that ignores them."""
_ONLY_IN = {Combat.SHOTS: ("ignore_cover",), Combat.MELEE: ("counter", "stand", "rout")}


def mistakes(card: Card, markers: Mapping[str, Marker], where: str) -> _Found:
    """Each mistake's key, and what to do about it."""
    when = card.when
    if when is Window.ANY and not card.is_plain:
        yield f"{where}.when", "a card with effects must say when it is played."
    elif card.boost != Boost() and not when.is_attack:
        yield (
            f"{where}.boost",
            "a boost needs an attack: use shoot, assault, shot-at or assaulted. For a whole "
            'round, use `do = "lasting"`.',
        )
    elif not card.then and (when is Window.CASUALTY or when.is_between_rounds):
        yield f"{where}.then", f"say what it does: when = {when.value!r} is not for plain cards."
    allowed = _CHOICES.get(when, ())
    if card.choose and card.choose not in allowed:
        choices = f"Write {' or '.join(allowed)}" if allowed else "Leave it out"
        yield f"{where}.choose", f"this does not go with when = {when.value!r}. {choices}."
    elif when is Window.ENEMY_MOVED and not card.choose:
        yield f"{where}.choose", 'write "friend", for the unit that reacts.'
    for number, deed in enumerate(card.then, 1):
        key, what = next(_deed(card, deed, markers), ("", ""))
        if what:
            yield f"{where}.then.{number}{key}", what
    if sum(deed.do is Do.SAVE for deed in card.then) > 1:
        yield f"{where}.then", "a card saves one casualty, so keep one save."


def _deed(card: Card, deed: Deed, markers: Mapping[str, Marker]) -> _Found:
    """The first of these is the one to tell."""
    do, when = deed.do, card.when
    for name in _given(deed, Deed(do)):
        if name not in DEED_KEYS[do] and (name not in _LENIENT or do is Do.LASTING):
            takes = listed(f"`{key}`" for key in DEED_KEYS[do]) or "nothing"
            yield f".{name}", f"this does not go with {do}, which takes {takes}."
    if when is Window.INITIATIVE and do not in _BEFORE_THE_ROLL:
        yield "", f'{do} cannot come before the Initiative roll: write `when = "round-start"`.'
    if do is Do.SAVE and when is not Window.CASUALTY:
        yield "", 'a save answers a casualty: write `when = "casualty"`.'
    yield from _parties(card, deed)
    if do is Do.MARKER and not deed.marker:
        yield "", f"say which `marker`.{suggestion('', markers)}"
    if do is Do.ACT and not deed.actions:
        yield "", 'say which, such as `actions = ["advance"]`.'
    if deed.units and set(deed.actions) == {Action.HOLD}:
        yield ".actions", "a free Hold does nothing. Name another action."
    if deed.within and not deed.units:
        yield ".within", "say how many may act too, such as `units = 2`."
    if do is Do.LASTING:
        yield from _lasting(deed)
    if deed.amount < 0 and do not in _SIGNED:
        yield ".amount", "write 0 or more."
    if deed.amount > 4 and do is not Do.BLAST:
        yield ".amount", "write 4 or less."


def _parties(card: Card, deed: Deed) -> _Found:
    """Whether the card has the units that the deed is done by and to."""
    do, when = deed.do, card.when
    unprompted = when is Window.TURN or when.is_between_rounds
    has_unit = not (unprompted or when is Window.ENEMY_MOVED) or card.choose is Choice.FRIEND
    has_foe = not (unprompted or when is Window.RUN) or card.choose is Choice.ENEMY
    by_one = do is Do.ACT and not deed.units
    if deed.on is Whom.FRIEND and not has_unit:
        yield ".on", 'no unit is named: add `choose = "friend"`, or write "friends" for them all.'
    if deed.on is Whom.ENEMY and not has_foe:
        yield ".on", 'no enemy is named: add `choose = "enemy"`, or write "enemies" for them all.'
    if deed.within and not has_unit:
        yield ".within", 'there is no unit to measure from: add `choose = "friend"`.'
    if (by_one or do in (Do.POINTS, Do.SHOOT, Do.SACRIFICE, Do.MARKER)) and not has_unit:
        several = ", or say how many `units`" * by_one
        yield "", f'{do} needs a unit of its own side: add `choose = "friend"`{several}.'
    if do in (Do.FOE_POINTS, Do.SHOOT, Do.BLAST) and not has_foe:
        yield "", f'{do} needs an enemy: play it in an attack, or add `choose = "enemy"`.'


def _lasting(deed: Deed) -> _Found:
    if deed.on is None:
        yield "", f"say whom it is `on`: {listed(Whom, 'or')}."
    changes = [*_given(deed.attacking, Boost()), *_given(deed.defending, Boost())]
    if not changes:
        yield "", "say what lasts, such as `attacking = { dice = 1 }`, or `defending`."
    for combat, names in _ONLY_IN.items():
        for name in names if deed.only not in (None, combat) else ():
            if name in changes:
                yield ".only", f"`{name}` matters only in {combat}, so it would do nothing."


def _given(table: Boost | Deed, blank: Boost | Deed) -> list[str]:
    return [f.name for f in fields(table) if getattr(table, f.name) != getattr(blank, f.name)]
