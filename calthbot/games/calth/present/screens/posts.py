"""The public posts of a game. A post holds nothing secret, and is stored until it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from calthbot.core.people import mention
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import clip, listed
from calthbot.games.calth.content.library import TUTORIAL
from calthbot.games.calth.present.screens.scene import board_scene
from calthbot.games.calth.present.wording import clock
from calthbot.games.calth.present.wording.names import CREST, DICE_KEY, SIDE, title
from calthbot.games.calth.present.wording.narration import fitted, narrate
from calthbot.games.calth.present.wording.reference import briefing, force_list, packs_line
from calthbot.games.calth.present.wording.report import alt_text, task
from calthbot.games.calth.present.wording.tutorial import FAREWELL
from calthbot.games.calth.rules import campaign
from calthbot.games.calth.rules.events import Event, RoundBegan
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.position import Ending, Position
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.scenario import Content
from calthbot.games.calth.rules.terms import Side
from calthbot.present.notices import clock_text, pace_text
from calthbot.store.timings import News, Timing

_STORY_LIMIT, _BRIEFING_LIMIT = 2200, 3400
PLAN = Button("Plan", "plan")
_RECAP = Button("Recap", "recap")
GAME_BUTTONS = (
    Button("Take turn", "turn", Tone.MAIN),
    PLAN,
    Button("Hand", "hand"),
    _RECAP,
)

CLAIMS = (
    Button("Play the default", "claim order", Tone.MAIN),
    Button("Claim the win", "claim", Tone.DANGER),
)
_ACCEPT_OR_DECLINE = (Button("Accept", "join", Tone.GO), Button("Decline", "decline", Tone.DANGER))
_JOIN_OR_WITHDRAW = (Button("Join", "join", Tone.GO), Button("Withdraw", "decline", Tone.DANGER))
_AFTERWARDS = (Button("Replay", "replay"), Button("Log", "log"))
_ALONE = (
    Button("Play the computer", "computer recruit", Tone.GO),
    Button("Play the veteran", "computer veteran", Tone.GO),
    Button("Tutorial", "tutorial", Tone.MAIN),
)
STAND_IN = Screen(
    "The game has moved on, but the post about it could not be shown. **Recap** has the details.",
    footer=GAME_BUTTONS,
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


_WITHOUT_REMINDER = (Occasion.PROPOSAL, Occasion.MOTION, Occasion.CALL, Occasion.GONE)


@dataclass(frozen=True, slots=True)
class Post:
    occasion: Occasion
    position: Position
    """As a spectator sees it."""
    players: dict[Side, int] = field(default_factory=dict)
    waiting: Side | None = None
    question: Question | None = None
    ping: int | None = None
    dice: str = ""
    """The hash of the dice secret at the opening, and the secret at the end."""
    campaign: tuple[Side | None, ...] | None = None
    """The winners of a campaign's earlier scenarios."""
    abandoned: bool = False
    proposal: int = 0
    """The number of the proposal that is open. In an adjustment's own post, `position` is what it
    would lead to."""
    events: tuple[Event, ...] = ()
    notice: str = ""
    summary: str = ""
    game: int = 0
    """At the end, its number."""
    timing: Timing = field(default_factory=Timing)
    chooser: Side | None = None
    """Whose `question` it is. At a real table, `waiting` is whose action it is."""
    asked: int | None = None
    """Who is to answer the proposal or the challenge."""
    proposed: str = ""
    """What it is called."""
    news: News | None = None
    """For a ping that was held back, what it is about."""


def post_screen(content: Content, post: Post, practice: bool = False) -> Screen:
    view = View(content, post.position, None)
    if post.occasion is Occasion.WITHDRAWN:
        return Screen(f"The challenge to {title(view.scenario)} is off. `/game new` makes another.")
    screen = _without_board(view, post) or _with_board(view, post, practice).headed(post.notice)
    if not post.proposed or post.occasion in _WITHOUT_REMINDER:
        return screen
    # This post takes the buttons from the one that made the proposal.
    agree, refuse = _answers(post)
    waits = f"The proposed {post.proposed} still needs an answer from {mention(post.asked)}."
    return replace(
        screen,
        text=f"{screen.text}\n{waits}".strip(),
        extras=[replace(agree, label=f"Agree to the {post.proposed}"), refuse],
    )


def _without_board(view: View, post: Post) -> Screen | None:
    buttons = game_buttons(post.position)
    match post.occasion:
        case Occasion.GONE:
            return Screen(post.notice)
        case Occasion.CALL:
            return Screen(post.notice, footer=_call_buttons(post))
        case Occasion.TIME_UP:
            return Screen(post.notice, choices=CLAIMS, footer=buttons)
        case Occasion.MOTION:
            who = mention(post.asked or post.ping)
            text = f"{post.notice}\n{who}, do you agree?\n-# Or type `/game agree`."
            return Screen(text, choices=_answers(post), footer=buttons)
        case Occasion.NOTICE | Occasion.REFUSAL if post.waiting and post.question:
            turn = turn_line(
                view, post.players, post.waiting, post.question, post.timing, post.chooser
            )
            return Screen(f"{post.notice or 'The adjustment is off.'}\n{turn}", footer=buttons)
    return None


def _call_buttons(post: Post) -> Sequence[Button]:
    match post.news:
        case News.CHALLENGE:
            return _ACCEPT_OR_DECLINE
        case News.PROPOSAL:
            return _answers(post)
        case News.TIME_UP:
            return CLAIMS
        case News.REFUSAL | News.ENDING:
            return [_RECAP]
        case News.MOVED:
            return []
    return GAME_BUTTONS[:1]


def _answers(post: Post) -> list[Button]:
    return [
        Button("Agree", f"agree {post.proposal}", Tone.GO),
        Button("Refuse", f"refuse {post.proposal}"),
    ]


def game_buttons(position: Position) -> list[Button]:
    can_plan = position.round > 0 and not position.on_a_table
    return [button for button in GAME_BUTTONS if can_plan or button is not PLAN]


def _with_board(view: View, post: Post, practice: bool) -> Screen:
    content, buttons = view.content, game_buttons(post.position)
    picture, alt = board_scene(view, post.waiting, post.events), alt_text(view, post.waiting)
    if post.occasion is Occasion.CHALLENGE:
        return replace(_challenge(view, post, practice), picture=picture, alt=alt)
    lines = narrate(view, post.events)
    if any(isinstance(event, RoundBegan) and event.round == 1 for event in post.events):
        lines.append(f"-# Dice: {DICE_KEY}")
    text = fitted(lines, _STORY_LIMIT)
    if post.occasion is Occasion.PROPOSAL:
        who = mention(post.asked or post.ping)
        caption = f"{who}, do you agree? The board shows how it would stand."
        return Screen(
            f"**An adjustment is proposed.**\n{text}",
            picture,
            alt,
            caption,
            _answers(post),
            footer=buttons,
        )
    if post.occasion is Occasion.OPENING:
        promise = f"-# The dice are fixed by a secret whose SHA-256 is `{post.dice}`"
        text = "\n".join(
            [clip(briefing(content), _BRIEFING_LIMIT), *_table_mode(post.position), promise]
        )
    elif post.occasion is Occasion.REPAIRED:
        text = (
            "🔧 The rules were corrected while this action was under way. It has been replayed "
            f"with the same dice, and the choices that still fit.\n{text}"
        )
    if post.waiting and post.question:
        caption = turn_line(
            view, post.players, post.waiting, post.question, post.timing, post.chooser
        )
        return Screen(text, picture, alt, caption, footer=buttons)
    if post.position.outcome is None:
        return Screen(text, picture, alt)
    goes_on = (
        post.campaign is not None
        and not post.abandoned
        and len(post.campaign) + 1 < len(campaign.SCENARIOS)
    )
    again = (
        []
        if goes_on or view.scenario.number == TUTORIAL
        else [Button("Rematch", "rematch", Tone.MAIN)]
    )
    return Screen(text, picture, alt, _farewell(view, post), extras=[*again, *_AFTERWARDS])


def turn_line(
    view: View,
    players: dict[Side, int],
    waiting: Side,
    question: Question,
    timing: Timing,
    chooser: Side | None = None,
) -> str:
    side = chooser or waiting
    phones = dict.fromkeys(mention(players[one]) for one in (side, waiting))
    return (
        f"{CREST[side]} **{SIDE[side]} to {task(question)}** · {listed(phones, 'or')}"
        + (f" · {clock.round_name(view)}" if view.position.round else "")
        + clock_text(timing)
    )


def campaign_record(view: View, earlier: tuple[Side | None, ...], abandoned: bool = False) -> str:
    """The results so far, this scenario's included if it is over."""
    outcome = view.position.outcome
    played = outcome and outcome.ending is not Ending.CLOSED
    winners = (*earlier, outcome.winner) if outcome and played else earlier
    results = "\n".join(
        f"Scenario {number}: {CREST[winner] + ' ' + SIDE[winner] if winner else 'drawn'}"
        for number, winner in zip(campaign.SCENARIOS, winners, strict=False)
    )
    lines = [f"**The campaign so far**\n{results or 'No scenario is finished yet.'}"]
    if abandoned:
        lines.append("The campaign was abandoned.")
    elif outcome and len(winners) == len(campaign.SCENARIOS):
        ahead, final = campaign.leader(earlier), campaign.final_result(earlier, outcome)
        lead = f"The {SIDE[ahead]} won more of" if ahead else "The sides were level after"
        lines.append(f"{lead} the first five.\n## Campaign result: {clock.verdict(view, final)}")
    return "\n".join(lines)


def _table_mode(position: Position) -> list[str]:
    real = {"dice": position.real_dice, "cards": position.real_cards}
    things = listed(name for name, is_real in real.items() if is_real)
    return (
        [f"**On a real table:** you use your own {things}, and either of you enters what happens."]
        if things
        else []
    )


def _challenge(view: View, post: Post, practice: bool) -> Screen:
    content, scenario = view.content, view.scenario
    what = title(scenario)
    if post.campaign is not None:
        what = f"The campaign of six scenarios\nFirst, **{what}**"
    sides = [
        f"{CREST[side]} **{SIDE[side]}**, {mention(post.players.get(side))}: "
        + force_list(content, side)
        for side in Side
    ]
    is_open = len(post.players) < len(Side)
    alone = practice and is_open
    pace = pace_text(content, post.timing, post.position.round_limit)
    sides.append("⬇️ **Scroll down:** the buttons are under the board." if alone else pace)
    sides += filter(None, [packs_line(content)])
    caption = (
        "An open challenge: press **Join** to play."
        if is_open
        else f"{mention(post.asked or post.ping)}, do you accept?"
    )
    return Screen(
        "\n".join([f"## ⚔️ {what}", *sides, *_table_mode(post.position)]),
        caption="Play the computer, learn the game, or **Join** to take the other seat."
        if alone
        else caption,
        choices=_ALONE if alone else (),
        footer=[
            *(_JOIN_OR_WITHDRAW if is_open else _ACCEPT_OR_DECLINE),
            Button("How to play", "help"),
        ],
    )


def _farewell(view: View, post: Post) -> str:
    players = " · ".join(f"{CREST[side]} {mention(user)}" for side, user in post.players.items())
    is_tutorial = view.scenario.number == TUTORIAL
    after = FAREWELL if is_tutorial else "`/game new` starts another game."
    if post.campaign is not None:
        after = campaign_record(view, post.campaign, post.abandoned)
    export = f"/game export game:{post.game}" if post.game else "/game export"
    secret = f"-# The dice secret was `{post.dice}`. `{export}` gives every roll, to check."
    return "\n".join(filter(None, [players, post.summary, after, secret]))
