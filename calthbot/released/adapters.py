"""Released names whose arguments have changed, for all that lies below Discord."""

import json
from dataclasses import dataclass, replace
from inspect import Parameter, Signature
from typing import Any

from calthbot.core.screen import Screen
from calthbot.games.calth.present.screens import posts
from calthbot.games.calth.rules.position import Ending
from calthbot.games.calth.table import progress
from calthbot.games.calth.table.refereeing import Match
from calthbot.games.calth.table.ruleset import RULES, STOPPED
from calthbot.present import lists, public_posts
from calthbot.present.rolls import Roll
from calthbot.store import codec
from calthbot.table import archive, commit, mail, session
from calthbot.table.tray import roll_on

RULESETS = (RULES,)
TITLES = {"hulk": "Space Hulk", "heresy": "Horus Heresy", "wh40k": "Warhammer 40,000"}
STAND_IN = replace(public_posts.stand_in(None, None), footer=posts.GAME_BUTTONS)
State = Roll | Match


class LikeItsBase(type):
    """For an adapter that subclasses today's class: what the bot makes is an instance of it too."""

    @property
    def _real(cls) -> type:
        return cls.__bases__[0] if cls.__module__.startswith(__package__) else cls

    def __instancecheck__(cls, instance: object) -> bool:
        return type.__instancecheck__(cls._real, instance)


class _ByPosition(LikeItsBase):
    """For a dataclass whose fields have become keywords. It makes the real one."""

    __signature__: Signature

    def __call__(cls, *given: Any, **named: Any) -> Any:
        return type.__call__(cls._real, **cls.__signature__.bind_partial(*given).arguments, **named)

    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return handler(cls._real)


def _in_order(required: str, optional: str) -> Signature:
    kind = Parameter.POSITIONAL_OR_KEYWORD
    parameters = [Parameter(name, kind) for name in required.split()]
    parameters += (Parameter(name, kind, default=...) for name in optional.split())
    return Signature(parameters)


class Before(progress.Before, metaclass=_ByPosition):
    __signature__ = _in_order("position", "armed ward timing imposed")


class Post(posts.CalthPost, metaclass=_ByPosition):
    __signature__ = _in_order(
        "occasion position",
        "players waiting question ping dice campaign abandoned proposal "
        "events notice summary game timing",
    )


@dataclass(frozen=True, slots=True)
class Change:
    """Now a `commit.Cause` for the host, and a `progress.Mark` for Calth."""

    actor: int | None
    waiting: Any
    record: Any
    first_event: int
    turn: Any = None
    in_person: Any = None
    runs_plans: bool = False
    notice: str = ""
    preface: tuple[Any, ...] = ()
    undoing: Any = None
    absent: Any = None
    visit: bool = False
    same_wait: bool = False
    settles: bool = False

    @classmethod
    def aside(cls, table: Any, actor: int | None, notice: str = "") -> "Change":
        return cls(actor, table.waiting, None, len(table.play.game.events), notice=notice)

    @classmethod
    def move(cls, table: Any, actor: int | None, imposed: bool = False) -> "Change":
        mark = progress.before_a_move(table, None if imposed else actor)
        if turn := mark.turn:
            timing = replace(table.timing, waiting_for=None, others=(), seen={}, held=())
            before = replace(turn.before, timing=timing, imposed=imposed, at=table.clock())
            turn = replace(turn, before=before)
        return cls(
            actor,
            table.waiting,
            mark.record,
            mark.first_event,
            turn,
            mark.in_person,
            True,
            visit=mark.begins,
        )

    @property
    def cause(self) -> commit.Cause:
        awaited, imposed = (
            (self.waiting,) if self.waiting else (),
            self.turn and self.turn.before.imposed,
        )
        return commit.Cause(
            self.actor,
            awaited,
            self.notice,
            self.record is not None,
            bool(imposed),
            self.same_wait,
            self.undoing,
            self.settles,
        )

    @property
    def mark(self) -> progress.Mark:
        return progress.Mark(
            self.first_event,
            self.record,
            self.turn,
            self.visit,
            self.in_person,
            self.runs_plans,
            self.preface,
            self.absent,
        )


def play_on(table: Any, change: Change, stream: Any) -> Any:
    made = progress.advance(table, change.mark, stream)
    return made.events, made.turns


async def end(hall: Any, table: Any, actor: int, ending: Ending, notice: str = "") -> None:
    cause = commit.Cause(actor, table.awaited, notice)
    table.end(ending, None)
    await commit.commit(hall.ledger, table, cause, abandon=ending is Ending.CLOSED)


def reveals_nothing(table: session.Session, events: Any, side: Any) -> bool:
    return table.reveals_nothing(list(events), side)


async def open_letter(database: Any, row: Any) -> Any:
    _, bundle, post = await mail.read(database, row)
    return bundle.content, post


def post_screen(content: Any, post: Any, practice: bool = False) -> Screen:
    return public_posts.composed(post, posts.telling(content, post, practice))


def verify(text: bytes, posted: str | None = None) -> archive.Verified:
    return archive.check(text, RULESETS, posted)


def games_text(games: Any, user: int, now: float, stopped: Any = ()) -> str:
    return lists.own_games_text(games, user, now, dict.fromkeys(stopped, STOPPED), RULES.title)


def read_slip(slip: Any) -> Roll | Match:
    return roll_on(slip) or codec.from_data(Match, json.loads(slip.state))
