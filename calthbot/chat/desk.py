"""What the bot does for a person, whether they pressed a button or typed a command."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from calthbot.chat.gate import Gate
from calthbot.chat.layout import Address
from calthbot.chat.postman import Postman
from calthbot.chat.settings import Settings
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen, Tone
from calthbot.dice.stream import Entropy
from calthbot.games.calth.content.shelf import Pack
from calthbot.games.calth.present.reading.effects import read_token
from calthbot.games.calth.present.screens import hand
from calthbot.games.calth.present.screens.chronicle import recap_text
from calthbot.games.calth.present.screens.panel import screen_for
from calthbot.games.calth.present.screens.panel.real_dice import TAKE_BACK
from calthbot.games.calth.present.screens.plans.words import stop_text
from calthbot.games.calth.present.screens.posts import (
    PLAN,
    campaign_record,
    game_buttons,
    turn_line,
)
from calthbot.games.calth.present.screens.scene import affordable, board_scene
from calthbot.games.calth.present.wording import report
from calthbot.games.calth.present.wording.confirmation import confirmation
from calthbot.games.calth.present.wording.names import CREST, SIDE
from calthbot.games.calth.rules.answers import Answer, Equip
from calthbot.games.calth.rules.events import Event
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.table.secrets import note_recap
from calthbot.games.calth.table.shelves import Shelves
from calthbot.store.games import Status
from calthbot.table import undo
from calthbot.table.hall import Hall
from calthbot.table.opponent import Opponent
from calthbot.table.table import TURNS, Table
from calthbot.table.timekeeper import Timekeeper
from calthbot.table.tray import Tray
from calthbot.table.workers import Workers

_DOUBLE_TAP = 3.0
"""The same command again within this many seconds is taken for a slip."""


@dataclass(frozen=True, slots=True)
class Reply:
    screen: Screen
    address: Address = Address()
    elsewhere: int | None = None
    """Another channel that may now have posts to send."""
    whisper: str = ""
    """Follows a public reply, for the asker alone."""

    def headed(self, notice: str) -> "Reply":
        return replace(self, screen=self.screen.headed(notice))

    @classmethod
    def at(cls, table: Table, screen: Screen) -> "Reply":
        return cls(screen, Address(table.saved.id, table.saved.revision))


class Desk:
    def __init__(
        self,
        hall: Hall,
        postman: Postman,
        clock: Callable[[], float],
        settings: Settings,
        packs: Sequence[Pack] = (),
    ) -> None:
        self.workers = Workers(2)
        self.opponent = Opponent(hall, settings.search_nodes, postman.deliver, self.workers)
        self.hall, self.postman, self._clock = hall, postman, clock
        self.tray = Tray(hall.database, clock, Entropy())
        self.shelves = Shelves(hall.database, self.workers, packs)
        self.gate = Gate(settings.presses_a_minute)
        self.timekeeper = Timekeeper(hall)
        postman.arrived_late = self.timekeeper.heard_late
        self.timekeeper.posted_elsewhere = lambda: postman.rounds.set_by(clock())
        self._typed: LRUCache[tuple[int, int], tuple[str, float]] = LRUCache(4096)
        self._typing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def once(
        self, channel: int, user: int, command: str, echo: str = ""
    ) -> AsyncIterator[None]:
        """A typed command carries no revision, so a doubled one is known by its timing. `echo` is
        how its double would read, if not the same."""
        async with self._typing.setdefault((channel, user), asyncio.Lock()):
            last, at = self._typed.pop((channel, user), ("", 0.0))
            if last == command and self._clock() - at < _DOUBLE_TAP:
                raise Refused(
                    "You sent that same command a moment ago, and it was played. This one did "
                    "nothing. If you do want it twice, send it once more."
                )
            yield
            self._typed[channel, user] = echo or command, self._clock()

    async def move(self, seen: Table, user: int, answer: Answer) -> Reply:
        side = seen.own_sides(user)[0]
        table, events = await self.hall.move(seen.saved, user, answer)
        if isinstance(answer, Equip):
            return panel(table, user, ["squad", answer.force])
        if table.is_turn_of(user) and (
            table.saved.posted_count == seen.saved.posted_count or table.question not in TURNS
        ):
            return panel(table, user)
        view = table.view(side)
        reminder, buttons = hand.offer(view, side, table.orders[side])
        seat = seen.seat(user)
        lines = [f"✅ {confirmation(seat.view, seat.decision, answer)}.", *_plan_news(table, side)]
        if undo.reveals_nothing(table, events, side):
            buttons.append(Button("Undo", "undo"))
        if table.has_entered:
            buttons.append(TAKE_BACK)
        return Reply.at(table, Screen("\n".join([*lines, *reminder]), footer=buttons))

    async def recap(self, table: Table, user: int, again: bool = False) -> Reply:
        """With `again`, or once the game is over, it repeats what an earlier recap told."""
        entries, shortened = await self.hall.recap_entries(table, user, table.is_live and not again)
        await note_recap(self.hall, table, user)
        sides = table.sides_of(user)
        story = await asyncio.to_thread(recap_text, table.view(), entries)
        whose = "your" if len(sides) == 1 else "each side's"
        heading = "**Since your last recap**" if shortened else f"**From {whose} last turn on**"
        nothing = "Nothing more has happened." if shortened else "Nothing has happened yet."
        news = [line for side in sides for line in _plan_news(table, side)]
        events = [event for event, undone in entries if not undone]
        reply = board(table, user, "\n".join([heading, story or nothing, *news]), events)
        extras = [Button("From my last turn", "recap again")] * shortened
        return replace(
            reply, screen=replace(reply.screen, extras=[*extras, Button("Whole log", "log")])
        )


def panel(table: Table, user: int, route: list[str] | None = None) -> Reply:
    seat = table.seat(user)
    screen = screen_for(seat, route or ())
    if seat.decision.question is Question.ACTIVATE:
        if route in (None, ["units"]) and PLAN in game_buttons(seat.view.position):
            screen = replace(screen, footer=[*screen.footer, PLAN])
            screen = screen.headed("\n".join(_plan_news(table, seat.side)))
        screen = screen.headed(f"🎓 {table.lesson}\n") if table.lesson else screen
    return Reply.at(table, screen)


def _plan_news(table: Table, side: Side) -> list[str]:
    plan = table.orders[side].plan
    return [stop_text(table.view(side), side, plan)] if plan.unread and table.is_live else []


def current(table: Table, user: int, notice: str) -> Reply:
    """The position as it now stands, under a notice: the panel if it is their turn."""
    if not table.is_turn_of(user):
        return board(table, user, notice)
    return panel(table, user).headed(notice)


def board(table: Table, user: int, text: str = "", events: list[Event] | None = None) -> Reply:
    view = table.view()
    picture = board_scene(view, table.waiting, events or ())
    picture = replace(picture, trails=tuple(affordable(reversed(picture.trails)))[::-1])
    screen = Screen(text, picture, report.alt_text(view, table.waiting))
    return _with_turn(table, user, screen)


def board_in_words(table: Table, user: int) -> Reply:
    return _with_turn(table, user, Screen(report.position_text(table.view())))


def secrets(table: Table, user: int) -> Reply:
    seats = [(table.view(side), side, table.orders[side]) for side in table.own_sides(user)]
    return Reply.at(table, hand.hand_screen(seats, table.is_turn_of(user)))


def arming(table: Table, user: int, word: str) -> Reply:
    held = {
        c.id: c for side in table.own_sides(user) for c in hand.reactions(table.view(side), side)
    }
    card = held.get(read_token(word)[0])
    return Reply.at(table, hand.arming_screen(card, word)) if card else secrets(table, user)


def record(table: Table) -> Reply:
    earlier = table.saved.campaign
    assert earlier is not None
    text = campaign_record(table.view(), earlier, table.saved.status is Status.ABANDONED)
    playing = f"\nNow playing Scenario {len(earlier) + 1}." if table.is_live else ""
    return Reply(Screen(text + playing))


def confirm_resignation(table: Table, user: int, abandon: bool) -> Reply:
    table.require_live()
    side = table.own_sides(user)[0]
    text = f"Resign as the {CREST[side]} **{SIDE[side]}**? The {SIDE[side.enemy]} win this game."
    if table.saved.campaign is not None:
        text += " The campaign ends too." if abandon else " The campaign goes on."
    end = Button("Abandon the campaign", "abandon") if abandon else Button("Resign", "resign")
    buttons = [replace(end, tone=Tone.DANGER), Button("Keep playing", "board")]
    return Reply.at(table, Screen(text, choices=buttons))


def _with_turn(table: Table, user: int, screen: Screen) -> Reply:
    question: Question | None = table.question
    if table.waiting and question:
        caption = turn_line(
            table.view(),
            table.saved.players,
            table.waiting,
            question,
            table.shown_timing,
            table.chooser,
        )
        buttons = game_buttons(table.view().position) if table.is_turn_of(user) else ()
        screen = replace(screen, caption=caption, footer=buttons)
    return Reply.at(table, screen)


class HasDesk(discord.AutoShardedClient):
    """The client, as its commands and controls know it."""

    desk: Desk
