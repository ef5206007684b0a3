"""The public posts of any game. A post holds nothing secret, and is stored until it is sent."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from calthbot.core.people import Seat, level_of, mention, mentions
from calthbot.core.screen import Button, Screen, Tone
from calthbot.present import roster as rosters
from calthbot.present.home import NEW_GAME, ended
from calthbot.store.timings import News, Timing

CLAIMS = (
    Button("Play the default", "claim order", Tone.MAIN),
    Button("Claim the win", "claim", Tone.DANGER),
)


class Occasion(StrEnum):
    CHALLENGE = "challenge"
    WITHDRAWN = "withdrawn"
    OPENING = "opening"
    ACTION = "action"
    REPAIRED = "repaired"
    PROPOSAL = "proposal"
    REFUSAL = "refusal"
    MOTION = "motion"
    NOTICE = "notice"
    CALL = "call"
    """A reminder. The post before it keeps its buttons."""
    TIME_UP = "time-up"
    GONE = "gone"
    SEATS = "seats"
    """Seats of an open challenge have been taken or given back."""


TAKE_TURN, RECAP = Button("Take turn", "turn", Tone.MAIN), Button("Recap", "recap")
REMATCH = Button("Rematch", "rematch", Tone.MAIN)
_ACCEPT_OR_DECLINE = (Button("Accept", "join", Tone.GO), Button("Decline", "decline", Tone.DANGER))
_JOIN_OR_WITHDRAW = (Button("Join", "join", Tone.GO), Button("Withdraw", "decline", Tone.DANGER))
AFTERWARDS = (Button("Replay", "replay"), Button("Log", "log"))
_WITHOUT_REMINDER = (Occasion.PROPOSAL, Occasion.MOTION, Occasion.CALL, Occasion.GONE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """A game may subclass it, to give `position` a type and to add fields."""

    occasion: Occasion
    position: Any
    """As a spectator sees it. The host never looks inside it, or inside `events`."""
    events: tuple[Any, ...] = ()
    players: dict[Seat, int] = field(default_factory=dict)
    ping: int | None = None
    also_pinged: tuple[int, ...] = ()
    notice: str = ""
    timing: Timing = field(default_factory=Timing)
    dice: str = ""
    """The hash of the dice secret at the opening, and the secret at the end."""
    proposal: int = 0
    """The number of the proposal that is open. In an adjustment's own post, `position` is what it
    would lead to."""
    proposed: str = ""
    """What it is called."""
    asked: int | None = None
    """Who is to answer the proposal or the challenge."""
    news: News | None = None
    """For a ping that was held back, what it is about."""
    summary: str = ""
    game: int = 0
    """At the end, its number."""
    winners: tuple[int, ...] = ()
    voters: tuple[int, ...] = ()
    """Of a proposal: `asked`, and anyone who may answer in their place."""
    footnote: str = ""
    """At the end, what the result means in the server's club."""
    roster: tuple[rosters.Chair, ...] = ()
    """Every seat, if some team has several."""

    @property
    def pinged(self) -> tuple[int, ...]:
        return (self.ping, *self.also_pinged) if self.ping else ()

    def pinging(self, users: Sequence[int] = ()) -> Self:
        return replace(self, ping=next(iter(users), None), also_pinged=tuple(users[1:]))


@dataclass(frozen=True, slots=True)
class Telling:
    """What a game has to say about a post. The host adds the rest."""

    name: str
    title: str
    """The name in full, as in "Scenario 1: The Wrath of Veridia"."""
    illustrated: Callable[[], Screen]
    """The picture, with the story of the post's events or else the briefing. A challenge's or an
    ending's caption, if it has one, takes the place of the host's."""
    turn: str = ""
    """While the game is live: whose turn it is, with their mentions."""
    verdict: str = ""
    """Once it is over, as in "The Marines win"."""
    buttons: Sequence[Button] = (TAKE_TURN, RECAP)
    is_open: bool = False
    """A challenge with an empty seat."""
    afterwards: Sequence[Button] = (REMATCH, NEW_GAME)
    reason: str = ""
    """A sentence or two on why it ended as it did."""


def composed(post: Post, told: Telling) -> Screen:
    if post.occasion is Occasion.WITHDRAWN:
        return ended(f"The challenge to {told.title} is off.")
    if post.roster:
        told = replace(told, buttons=[*told.buttons, rosters.SEATS_BUTTON])
    screen = _without_picture(post, told) or _with_picture(post, told).headed(post.notice)
    if not post.proposed or post.occasion in _WITHOUT_REMINDER:
        return screen
    # This post takes the buttons from the one that made the proposal.
    agree, refuse = _answers(post)
    waits = f"The proposed {post.proposed} still needs an answer from {_asked(post)}."
    return replace(
        screen,
        text=f"{screen.text}\n{waits}".strip(),
        extras=[replace(agree, label=f"Agree to the {post.proposed}"), refuse],
    )


def announced(post: Post, told: Telling) -> Screen:
    """A notification shows only the first line, so that says who is wanted, where and why."""
    screen, who = composed(post, told), mentions(post.pinged)
    if told.turn and screen.caption == told.turn:
        named = re.sub(
            r"(.*<@\d+>|.*\(\w+\))", lambda to: f"{to[0]} · {told.name}", told.turn, count=1
        )
        screen = replace(screen, caption="").headed(named)
        if all(mention(user) in named for user in post.pinged):
            return screen
    if not post.pinged:
        return screen
    if post.occasion is Occasion.CHALLENGE:
        rival = mention(next((p for p in post.players.values() if p != post.ping and p > 0), None))
        return screen.headed(f"{who}, {rival} challenges you to {told.name}.")
    if told.verdict:
        how = "you have won" if set(post.pinged) <= set(post.winners) else "that is the end of"
        return screen.headed(f"{who}, {how} {told.name}. {told.verdict}.")
    first, *rest = screen.text.split("\n")
    leads = first.lstrip("⏰⏳ ").startswith(who)
    line = f"{first} ({told.name})" if leads else f"{who} · {told.name} · {first}"
    return replace(screen, text="\n".join([line, *rest]))


def stand_in(post: Post | None, refused: Screen | None) -> Screen:
    """For a post that cannot be made, or that Discord will not take. It keeps the same buttons."""
    who = f"{mentions(post.pinged)} · " if post and post.pinged else ""
    text = f"{who}This game has news, but its post could not be shown. `/recap` has the details."
    buttons = refused or Screen("", footer=(TAKE_TURN, RECAP))
    return Screen(
        text,
        choices=buttons.choices,
        menus=buttons.menus,
        extras=buttons.extras,
        footer=buttons.footer,
    )


def _without_picture(post: Post, told: Telling) -> Screen | None:
    match post.occasion:
        case Occasion.GONE:
            return Screen(post.notice)
        case Occasion.SEATS:
            return _open_seats(post, Screen(f"{post.notice}\n### {told.title}"))
        case Occasion.CALL:
            hint = f"\n{rosters.COVER_HINT}" if _has_waiting_mates(post) else ""
            return Screen(post.notice + hint, footer=_call_buttons(post))
        case Occasion.TIME_UP:
            return Screen(post.notice, choices=CLAIMS, footer=told.buttons)
        case Occasion.MOTION:
            text = f"{post.notice}\n{_asked(post)}, do you agree?\n-# Or type `/game agree`."
            return Screen(text, choices=_answers(post), footer=told.buttons)
        case Occasion.NOTICE | Occasion.REFUSAL if told.turn:
            text = f"{post.notice or 'The adjustment is off.'}\n{told.turn}"
            return Screen(text, footer=told.buttons)
    return None


def _with_picture(post: Post, told: Telling) -> Screen:
    screen = told.illustrated()
    match post.occasion:
        case Occasion.CHALLENGE if post.roster and told.is_open:
            return _open_seats(post, screen)
        case Occasion.CHALLENGE:
            ask = "An open challenge: press **Join** to play."
            ask = ask if told.is_open else f"{_asked(post)}, do you accept?"
            answers = _JOIN_OR_WITHDRAW if told.is_open else _ACCEPT_OR_DECLINE
            return replace(screen, caption=screen.caption or ask, footer=[*answers, *screen.footer])
        case Occasion.PROPOSAL:
            ask = f"{_asked(post)}, do you agree? The board shows how it would stand."
            screen = replace(screen, caption=ask, choices=_answers(post), footer=told.buttons)
            return screen if post.notice else screen.headed("**An adjustment is proposed.**")
        case Occasion.OPENING:
            promise = f"-# The dice are fixed by a secret whose SHA-256 is `{post.dice}`"
            screen = replace(screen, text=f"{screen.text}\n{promise}")
        case Occasion.REPAIRED:
            screen = screen.headed(
                "🔧 The rules were corrected while this action was under way. It has been replayed "
                "with the same dice, and the choices that still fit."
            )
    if told.turn:
        return replace(screen, caption=told.turn, footer=told.buttons)
    if not told.verdict:
        return screen
    export = f"/game export game:{post.game}" if post.game else "/game export"
    secret = f"-# The dice secret was `{post.dice}`. `{export}` gives every roll, to check."
    caption = "\n".join(filter(None, [screen.caption or told.verdict, post.footnote, secret]))
    return replace(screen, caption=caption, extras=[*told.afterwards, *AFTERWARDS])


def _open_seats(post: Post, screen: Screen) -> Screen:
    join, withdraw = _JOIN_OR_WITHDRAW
    return replace(
        screen,
        caption=f"{rosters.text(post.roster, post.players)}\n{rosters.INVITATION}",
        menus=rosters.taking([one for one in post.roster if one.seat not in post.players]),
        footer=[join, rosters.START, rosters.GIVE_BACK, withdraw],
    )


def _has_waiting_mates(post: Post) -> bool:
    """Someone who has finished their part of the turn is waiting for a team-mate."""
    late, players = post.timing.awaited, post.players
    teams = {one.team for one in post.roster if players.get(one.seat) in late}
    mates = (players.get(one.seat) for one in post.roster if one.team in teams)
    return not post.news and any(user not in late and not level_of(user) for user in mates)


def _call_buttons(post: Post) -> Sequence[Button]:
    match post.news:
        case News.CHALLENGE:
            return _ACCEPT_OR_DECLINE
        case News.PROPOSAL:
            return _answers(post)
        case News.TIME_UP:
            return CLAIMS
        case News.REFUSAL | News.ENDING:
            return [RECAP]
        case News.MOVED:
            return []
    return [TAKE_TURN, rosters.SEATS_BUTTON] if post.roster else [TAKE_TURN]


def _answers(post: Post) -> list[Button]:
    return [
        Button("Agree", f"agree {post.proposal}", Tone.GO),
        Button("Refuse", f"refuse {post.proposal}"),
    ]


def _asked(post: Post) -> str:
    return mentions(post.voters or [post.asked or post.ping], "or")
