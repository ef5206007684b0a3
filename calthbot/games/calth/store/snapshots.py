"""A game of Calth as JSON: the position at the start of a step, and the answers since."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, get_args

from calthbot.dice.faces import Face
from calthbot.store.codec import FORMAT, adapter, from_data, from_tagged, tagged, to_text
from ..rules.answers import Answer, Pick
from ..rules.events import CriticalTriggered, Event
from ..rules.play import Given, Play, Record, Step
from ..rules.position import Position
from ..rules.procedure import Question
from ..rules.scenario import Content

TAGGED: dict[str, type] = {cls.__name__: cls for cls in (*get_args(Answer), *get_args(Event))}


def untagged(data: dict[str, Any]) -> Any:
    return from_tagged(TAGGED, data)


@dataclass(frozen=True, slots=True)
class _Snapshot:
    format: int
    position: Position


def save(play: Play) -> str:
    """The position at the start of the step, and the answers, dice and draws since."""
    beside = {"digest": _digest(play.step_events), "asks": _asks(play)}
    beside |= {"previous": _text(*play.previous)} if play.previous else {}
    return _text(play.saved(), len(play.step_events), **beside)


def _text(record: Record, events: int, **beside: str) -> str:
    return to_text(
        _Snapshot(FORMAT, record.start),
        answers=[[tagged(given.answer), given.automatic] for given in record.answers],
        faces=record.faces,
        draws=record.draws,
        wary=record.wary,
        events=events,
        **beside,
    )


def load(content: Content, snapshot: str, only: Step | None = None) -> tuple[Play, bool]:
    """The game, and whether its half-finished step came out as it did when it was saved."""
    record, digest, asked, previous = _decoded(snapshot)
    play = Play.resume(content, record, only)
    if previous and not play.previous:
        play.previous = _decoded(previous)[0], step_length(previous)
    same = play.record.answers == record.answers and _digest(play.game.events) == digest
    return play, same and (not _is_new_question(play) if asked is None else asked == _asks(play))


def _asks(play: Play) -> str:
    return play.decision.question if play.decision else ""


def _is_new_question(play: Play) -> bool:
    """For a snapshot with no `asks`: whether its release might not have stopped here."""
    decision = play.decision
    triggered = [event for event in play.game.events if isinstance(event, CriticalTriggered)]
    if decision is None or not triggered:
        return False
    if decision.question is Question.ATTACK_REROLL:
        return play.game.events[-1] is triggered[-1] and bool(triggered[-1].added)
    if decision.question is Question.SPREAD and not triggered[1:]:
        return sum(isinstance(option, Pick) for option in decision.options) == 1
    effect = play.game.content.gear[triggered[-1].gear].critical
    in_flames = bool(effect and effect.spreads)
    return in_flames and decision.question in (Question.CRITICAL, Question.SPREAD)


@lru_cache(maxsize=128)
def _decoded(snapshot: str) -> tuple[Record, str, str | None, str]:
    """A turn loads its game at each tap. `Play.resume` changes nothing that it is given."""
    data = json.loads(snapshot)
    if data["format"] != FORMAT:
        raise ValueError(f"Snapshot format {data['format']} is not known")
    record = Record(
        from_data(Position, data["position"]),
        [Given(untagged(answer), automatic) for answer, automatic in data["answers"]],
        [Face(face) for face in data["faces"]],
        data["draws"],
        data.get("wary", False),
    )
    return record, data.get("digest", ""), data.get("asks"), data.get("previous", "")


def step_length(snapshot: str) -> int:
    """How many events the half-finished step had produced when it was saved."""
    return int(json.loads(snapshot)["events"])


def _digest(events: Sequence[Event]) -> str:
    told = [[type(event).__name__, _facts(event)] for event in events]
    return hashlib.sha256(json.dumps(told, separators=(",", ":")).encode()).hexdigest()[:32]


def _facts(event: Event) -> Any:
    """Without defaults or what only helps to tell it, so that a new field changes no digest."""
    compared = {field.name for field in fields(event) if field.compare}
    return adapter(type(event)).dump_python(
        event, mode="json", include=compared, exclude_defaults=True
    )
