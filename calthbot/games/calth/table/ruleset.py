"""Calth as the host's Ruleset."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from calthbot.core.people import level_of
from calthbot.core.pictures import Picture
from calthbot.dice.stream import Result
from calthbot.present.public_posts import Telling
from calthbot.store import codec, history
from calthbot.store.database import Database
from calthbot.store.games import SavedGame
from calthbot.store.timings import Timing
from calthbot.table.ruleset import Clock, Ruleset
from ..content import library
from ..content.library import Bundle
from ..players import recruit
from ..players.standing import Orders
from ..present.screens import posts
from ..present.screens.lessons import next_lesson
from ..present.screens.scene import board_scene
from ..present.wording.tutorial import LEARNER
from ..rules.answers import Adjust
from ..rules.events import Equipped, Event, as_seen_by
from ..rules.game import View
from ..rules.play import Play
from ..rules.position import Phase
from ..rules.procedure import Question
from ..rules.setup import new_position
from ..rules.terms import Side
from ..store import plans, snapshots
from . import rolls_shown
from .progress import Before
from .session import Calth

STOPPED = "📋 your plan has stopped"


class CalthRules(Ruleset):
    key, title = "calth", "Calth"
    seats: Mapping[Side, Side] = dict(zip(Side, Side, strict=True))
    events, content, checkpoint, post = snapshots.TAGGED, Bundle, Before, posts.CalthPost
    lets_people_change_teams = True
    turns_to_count = 3

    def begin(
        self, saved: SavedGame, options: tuple[bool, bool], timing: Timing, clock: Clock
    ) -> Calth:
        """`options` are whether the dice and the cards are real."""
        content, orders = saved.bundle.content, dict.fromkeys(Side, Orders())
        limit = None if content.scenario.last_round else saved.round_limit
        play = Play(content, new_position(content, limit, *options))
        return Calth(saved, play, orders, timing, dict(orders), clock)

    async def load(
        self, database: Database, saved: SavedGame, timing: Timing, clock: Clock
    ) -> tuple[Calth, bool]:
        play, same = snapshots.load(saved.bundle.content, saved.snapshot)
        orders = {s: codec.from_data(Orders, json.loads(saved.asides.orders[s])) for s in Side}
        play.be_wary()
        for side, user in saved.players.items():
            if level_of(user):
                orders[side] = replace(recruit.ORDERS, ward=play.game.position.round > 0)
        table = Calth(saved, play, orders, timing, dict(orders), clock)
        if play.game.scenario.number == library.TUTORIAL and _is_learners_turn(table):
            lesson = next_lesson(table.view(LEARNER), await history.events(database, saved.id))
            table.lesson, table.lesson_path = lesson.text, lesson.path
        return table, same and play.decision is not None

    def telling(self, bundle: Bundle, post: posts.CalthPost, practice: bool) -> Telling:
        return posts.telling(bundle.content, post, practice)

    def match_rolls(
        self, export: Any, events: Sequence[Event], log: Sequence[Result]
    ) -> int | None:
        return rolls_shown.match(export, events, log)

    def public(self, event: Event) -> Event:
        return as_seen_by(None, event)

    def is_news(self, event: Event) -> bool:
        return not isinstance(event, Equipped)

    def read_adjustment(self, data: Any) -> Adjust:
        return codec.from_data(Adjust, data)

    def first_pictures(self) -> Iterator[Picture]:
        """Each map in play. Scenario 1, where most people begin, also at each stage of set-up."""
        for number in (*library.scenarios(), library.TUTORIAL):
            content = library.playable(number).content
            start = new_position(content)
            stages = range(len(content.scenario.setup) if number == 1 else 0)
            setting_up = (replace(start, stage=stage) for stage in stages)
            for position in (replace(start, phase=Phase.OPENING), *setting_up):
                yield board_scene(View(content, position, None), None)

    async def remarks(self, database: Database, user: int) -> Mapping[int, str]:
        return dict.fromkeys(await plans.stopped_plans(database, user), STOPPED)


def _is_learners_turn(table: Calth) -> bool:
    return table.question is Question.ACTIVATE and table.to_act == (LEARNER,)


RULES = Calth.ruleset = CalthRules()
