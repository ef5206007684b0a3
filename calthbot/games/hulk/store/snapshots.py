"""A game as JSON: the position at the start of a step, and the answers and dice since."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, get_args

from calthbot.store.codec import adapter, from_tagged, tagged, to_text
from ..players.conduct import Conduct
from ..players.errands import AsSeat, Errand, Order, Script
from ..rules.answers import Answer
from ..rules.events import Event
from ..rules.mission import Content
from ..rules.play import Play, Record
from ..rules.position import Position
from ..rules.procedure import Given

FORMAT = 1
TAGGED: dict[str, type] = {cls.__name__: cls for cls in (*get_args(Answer), *get_args(Event))}


@dataclass(frozen=True, slots=True)
class _Snapshot:
    format: int
    position: Position


@dataclass(frozen=True, slots=True)
class _Saved(_Snapshot):
    """With all that `save` puts beside the position, so that the text is read in one pass."""

    answers: list[tuple[str, dict[str, Any]]]
    dice: list[int]
    events: int
    digest: str
    seat: str
    orders: list[dict[str, Any]]
    underway: str
    in_sight: tuple[str, ...]


def save(play: Play, conduct: Conduct | None = None) -> str:
    record, conduct = play.record, conduct or Conduct()
    return to_text(
        _Snapshot(FORMAT, record.start),
        answers=[[given.seat, tagged(given.answer)] for given in record.answers],
        dice=record.dice,
        events=len(play.step_events),
        digest=_digest(play.step_events),
        seat=conduct.seat,
        orders=list(map(_order_as_data, conduct.orders)),
        underway=conduct.underway,
        in_sight=conduct.in_sight,
    )


def load(content: Content, snapshot: str) -> tuple[Play, Conduct, bool]:
    """And whether its half-finished step came out as it did when it was saved."""
    record, data = _decoded(snapshot)
    play = Play.resume(content, record)
    if play.record.answers != record.answers or _digest(play.game.events) != data.digest:
        return play, Conduct(), False
    orders = list(map(_order, data.orders))
    return play, Conduct(data.seat, orders, data.underway, data.in_sight), True


def step_length(snapshot: str) -> int:
    """How many events the half-finished step had produced when it was saved."""
    return _decoded(snapshot)[1].events


@lru_cache(maxsize=32)
def _decoded(snapshot: str) -> tuple[Record, _Saved]:
    """A turn loads its game at each tap. `Play.resume` changes nothing that it is given."""
    data: _Saved = adapter(_Saved).validate_json(snapshot)
    if data.format != FORMAT:
        raise ValueError(f"Snapshot format {data.format} is not known")
    answers = [Given(seat, from_tagged(TAGGED, answer)) for seat, answer in data.answers]
    return Record(data.position, answers, data.dice), data


def _order_as_data(order: Order) -> dict[str, Any]:
    if isinstance(order, Script):
        answers = list(map(tagged, order.answers))
        return {"answers": answers, "bold": order.bold, "binding": order.binding}
    return tagged(order)


def _order(data: dict[str, Any]) -> Order:
    if "is" not in data:
        answers = tuple(from_tagged(TAGGED, one) for one in data["answers"])
        return Script(answers, data["bold"], data["binding"])
    order: Order = from_tagged({**Errand.kinds, AsSeat.__name__: AsSeat}, data)
    return order


def _digest(events: Sequence[Event]) -> str:
    """Without defaults, so that a new field changes no digest."""
    facts = [
        [
            type(one).__name__,
            adapter(type(one)).dump_python(one, mode="json", exclude_defaults=True),
        ]
        for one in events
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]
