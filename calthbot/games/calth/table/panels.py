"""The private screens of a loaded game."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.screen import Screen
from calthbot.present.panels import NEWS_LIMIT, UNDO
from calthbot.store.games import Status
from ..present.reading.effects import read_token
from ..present.screens import decks, hand
from ..present.screens.lessons import taught
from ..present.screens.panel import Seat, screen_for
from ..present.screens.panel.real_dice import TAKE_BACK
from ..present.screens.plans.words import stop_text
from ..present.screens.posts import FINISH, PLAN, campaign_record, game_buttons
from ..present.screens.scene import story_scene
from ..present.wording import report
from ..present.wording.confirmation import confirmation
from ..rules.answers import Answer, Equip
from ..rules.events import Event
from ..rules.procedure import Question
from ..rules.terms import POINTS_A_ROUND, Side
from .seats import CalthSeats


def panel(
    table: CalthSeats, user: int, route: list[str] | None = None, news: Sequence[Event] = ()
) -> Screen:
    seat = table.seat(user)
    # A question tells and draws its own step.
    news = news[: max(0, len(news) - len(seat.events))]
    first = table.lesson_path[0].split()[1] if table.lesson_path else None
    screen = screen_for(replace(seat, news=news, first=first), route or ())
    if seat.decision.question is Question.ACTIVATE:
        if not route or route[0] in ("units", "unit"):
            plan = [PLAN] * (PLAN in game_buttons(seat.view.position))
            undo = [UNDO] * (table.has_computer and _has_acted(seat))
            finish = [FINISH] * (table.is_unopposed and not seat.view.position.on_a_table)
            screen = replace(screen, footer=[*screen.footer, *plan, *undo, *finish])
            screen = screen.headed("\n".join(plan_news(table, seat.side)))
        screen = taught(screen, table.lesson, table.lesson_path) if table.lesson else screen
    return screen.headed(table.story(news, NEWS_LIMIT))


def _has_acted(seat: Seat) -> bool:
    spent = any(unit.points < POINTS_A_ROUND for unit in seat.view.units(seat.side))
    return spent or seat.view.position.round > 1


def plan_news(table: CalthSeats, side: Side) -> list[str]:
    plan = table.orders[side].plan
    return [stop_text(table.view(side), side, plan)] if plan.unread and table.is_live else []


def after_a_move(
    before: CalthSeats, table: CalthSeats, user: int, answer: Answer, events: Sequence[Event]
) -> Screen:
    """The panel, while there is more for them to answer and nothing has been posted."""
    side, seat = before.own_sides(user)[0], before.seat(user)
    if isinstance(answer, Equip):
        return panel(table, user, ["squad", answer.force])
    if table.is_turn_of(user) and table.saved.posted_count == before.saved.posted_count:
        return panel(table, user)
    reminder, buttons = hand.offer(table.view(side), side, table.orders[side])
    lines = [f"✅ {confirmation(seat.view, seat.decision, answer)}.", *plan_news(table, side)]
    if table.reveals_nothing(events, side):
        buttons.append(UNDO)
    if table.has_entered:
        buttons.append(TAKE_BACK)
    return Screen("\n".join([*lines, *reminder]), footer=buttons)


def board(table: CalthSeats, events: Sequence[Event]) -> Screen:
    view = table.view()
    picture = story_scene(view, table.waiting, events)
    return Screen("", picture, report.alt_text(view, table.waiting))


def deck(table: CalthSeats, user: int, side: Side, page: int = 1) -> Screen:
    return decks.deck_screen(table.view(), side, page, has_hand=bool(table.sides_of(user)))


def cards(table: CalthSeats, user: int) -> Screen:
    """A spectator has no hand, and is shown what is public."""
    if not table.sides_of(user):
        notice = "-# You are not playing in this game, so you have no hand."
        return deck(table, user, Side.ULTRAMARINES).headed(notice)
    seats = [(table.view(side), side, table.orders[side]) for side in table.own_sides(user)]
    return hand.hand_screen(seats, table.is_turn_of(user))


def arming(table: CalthSeats, user: int, word: str) -> Screen:
    sides = table.own_sides(user)
    held = {card.id: card for side in sides for card in hand.reactions(table.view(side), side)}
    card = held.get(read_token(word)[0])
    return hand.arming_screen(card, word) if card else cards(table, user)


def record(table: CalthSeats) -> Screen:
    earlier = table.saved.campaign
    assert earlier is not None
    text = campaign_record(table.view(), earlier, table.saved.status is Status.ABANDONED)
    playing = f"\nNow playing Scenario {len(earlier) + 1}." if table.is_live else ""
    return Screen(text + playing)
