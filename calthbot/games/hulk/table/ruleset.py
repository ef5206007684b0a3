"""Space Hulk as the host's Ruleset."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from calthbot.core.pictures import Picture, png
from calthbot.core.screen import Attachment
from calthbot.dice.stream import Result
from calthbot.present.public_posts import Telling
from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.games import SavedGame
from calthbot.store.timings import Timing
from calthbot.table.ruleset import Clock, Report, Ruleset, Unverified
from ..content.missions import load_pack, shipped
from ..players.conduct import Conduct
from ..players.standing import StandingOrders
from ..present.screens import packs, posts, scene
from ..present.wording import briefing
from ..rules import events as ev, turns
from ..rules.game import View
from ..rules.mission import GENESTEALERS, MARINES, Content, team_of
from ..rules.play import Play
from ..store import snapshots
from ..store.bundles import Bundle
from .session import Before, Hulk

SQUADS = ("upper-1", "upper-2", "lower-1", "lower-2", "lower-3", "lower-4")


def opening_view(content: Content) -> View:
    return View(content, turns.opening(content), None).view_for(None)


class HulkRules(Ruleset):
    key, title, levels = "hulk", "Space Hulk", ("recruit", "veteran")
    seats: Mapping[str, str] = {seat: team_of(seat) for seat in (MARINES, *SQUADS, GENESTEALERS)}
    events, content, checkpoint, post = snapshots.TAGGED, Bundle, Before, posts.HulkPost

    def seats_in(self, bundle: Bundle) -> Mapping[str, str]:
        return {seat: team_of(seat) for seat in bundle.content.scenario.seats}

    def about_seat(self, bundle: Bundle, seat: str) -> str:
        mission = bundle.content.scenario
        if seat == GENESTEALERS:
            return "Every blip, and all that is inside them"
        squads = (squad for squad in mission.squads if squad.seat == seat)
        return "; ".join(briefing.about_squad(mission, squad) for squad in squads)

    def begin(self, saved: SavedGame, options: None, timing: Timing, clock: Clock) -> Hulk:
        content = saved.bundle.content
        habits = dict.fromkeys(content.scenario.seats, StandingOrders())
        return Hulk(saved, timing, clock, Play(content), Conduct(), habits)

    async def load(
        self, database: Database, saved: SavedGame, timing: Timing, clock: Clock
    ) -> tuple[Hulk, bool]:
        content = saved.bundle.content
        play, conduct, same = snapshots.load(content, saved.snapshot)
        habits = {
            seat: codec.from_data(StandingOrders, json.loads(saved.asides.orders.get(seat, "{}")))
            for seat in content.scenario.seats
        }
        return Hulk(saved, timing, clock, play, conduct, habits), same and bool(play.decision)

    def telling(self, bundle: Bundle, post: posts.HulkPost, practice: bool) -> Telling:
        return posts.telling(bundle.content, post, practice)

    def match_rolls(self, export: Any, events: Sequence[ev.Event], log: Sequence[Result]) -> int:
        rolls = [
            (n, event.dice) for n, event in enumerate(events) if isinstance(event, ev.WithDice)
        ]
        results = iter(log)
        for number, dice in rolls:
            if list(dice) != [result.value + 1 for _, result in zip(dice, results, strict=False)]:
                raise Unverified(f"Event {number} shows dice that are not the next in the log.")
        if unshown := next(results, None):
            raise Unverified(
                f"Results from {unshown.counter} on are logged, but no event has them."
            )
        return len(rolls)

    def public(self, event: ev.Event) -> ev.Event:
        return ev.public(event)

    def examine(self, pack: str, others: Sequence[str]) -> Report:
        content = load_pack(pack, others)
        id, name = content.scenario.id, content.scenario.name
        board = Attachment(f"{id}.png", png(packs.opening_board(content)))
        return Report([f"Adds {name} (`{id}`) to Space Hulk: {packs.summary(content)}"], [board])

    def first_pictures(self) -> Iterator[Picture]:
        return (scene.board(opening_view(content)) for content in shipped().values())


RULES = Hulk.ruleset = HulkRules()
