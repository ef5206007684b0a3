"""What Calth's public posts show and say."""

from dataclasses import dataclass, field, replace
from functools import partial

from calthbot.core.people import level_of, mention
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import listed
from calthbot.present.home import HOME, NEW_GAME
from calthbot.present.notices import clock_text
from calthbot.present.pages import REVIEW
from calthbot.present.public_posts import RECAP, REMATCH, TAKE_TURN, Occasion, Post, Telling
from calthbot.present.story import POST_LIMIT, length
from calthbot.store.timings import Timing
from ...content.library import TUTORIAL
from ...players.reach import lone_side
from ...rules import campaign
from ...rules.events import RoundBegan
from ...rules.game import View
from ...rules.position import Ending, Position
from ...rules.procedure import Question
from ...rules.scenario import Content
from ...rules.terms import Side
from ..wording import clock
from ..wording.names import CREST, DICE_KEY, SIDE, title
from ..wording.pace import pace_text
from ..wording.reference import briefing, force_list, packs_line
from ..wording.report import alt_text, task
from ..wording.standings import standings
from ..wording.story import story
from ..wording.tutorial import FAREWELL
from .offers import FIRST_SCENARIO
from .scene import story_scene

_LEAST_STORY = 600
_HOSTS_LINES = 330
"""Room for what the host adds to a post: whose turn it is, or who won and the dice secret."""
PLAN = Button("Plan", "plan")
FINISH = Button("Finish it for me", "finish")
GAME_BUTTONS = (TAKE_TURN, PLAN, Button("Hand", "hand"), RECAP)
_NEXT = {TUTORIAL: (FIRST_SCENARIO, HOME)}
_ALONE = (
    Button("Play the computer", "computer recruit", Tone.GO),
    Button("Play the veteran", "computer veteran", Tone.GO),
    Button("Play the captain", "computer captain", Tone.GO),
    Button("Tutorial", "tutorial", Tone.MAIN),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class CalthPost(Post):
    position: Position
    players: dict[Side, int] = field(default_factory=dict)
    waiting: Side | None = None
    question: Question | None = None
    chooser: Side | None = None
    """Whose `question` it is. At a real table, `waiting` is whose action it is."""
    campaign: tuple[Side | None, ...] | None = None
    """The winners of a campaign's earlier scenarios."""
    abandoned: bool = False


def telling(content: Content, post: CalthPost, practice: bool = False) -> Telling:
    view, turn = View(content, post.position, None), ""
    scenario, outcome, earlier = content.scenario, post.position.outcome, post.campaign
    if post.waiting and post.question:
        turn = turn_line(view, post.players, post.waiting, post.question, post.timing, post.chooser)
    goes_on = (
        earlier is not None and not post.abandoned and len(earlier) + 1 < len(campaign.SCENARIOS)
    )
    onwards = () if goes_on else _NEXT.get(scenario.number, (REMATCH, NEW_GAME))
    return Telling(
        "the campaign"
        if earlier is not None and post.occasion is Occasion.CHALLENGE
        else scenario.name,
        title(scenario),
        partial(_illustrated, view, post, practice),
        turn,
        clock.verdict(view, outcome) if outcome else "",
        [*game_buttons(post.position), *[FINISH] * _may_finish(view, post)],
        is_open=len(post.players) < len(Side),
        afterwards=[*onwards, *[REVIEW] * bool(post.position.round)],
        reason=clock.reason(view, outcome) if outcome else "",
    )


def _may_finish(view: View, post: CalthPost) -> bool:
    side = lone_side(view)
    is_awaited = side is not None and side is post.waiting and not level_of(post.players[side])
    return is_awaited and not post.position.on_a_table


def game_buttons(position: Position) -> list[Button]:
    can_plan = position.round > 0 and not position.on_a_table
    return [button for button in GAME_BUTTONS if can_plan or button is not PLAN]


def _illustrated(view: View, post: CalthPost, practice: bool) -> Screen:
    picture, alt = story_scene(view, post.waiting, post.events), alt_text(view, post.waiting)
    if post.occasion is Occasion.CHALLENGE:
        return replace(_challenge(view, post, practice), picture=picture, alt=alt)
    if post.occasion is Occasion.OPENING:
        lines = [briefing(view.content), *_table_mode(post.position)]
        return Screen("\n".join(lines), picture, alt)
    lines = standings(view) if post.occasion is not Occasion.PROPOSAL else []
    if any(isinstance(event, RoundBegan) and event.round == 1 for event in post.events):
        lines.append(f"-# Dice: {DICE_KEY}")
    caption = _farewell(view, post) if post.position.outcome else ""
    room = POST_LIMIT - _HOSTS_LINES - length("\n".join([post.notice, *lines, caption]))
    told = story(view, post.events, max(room, _LEAST_STORY))
    return Screen("\n".join(filter(None, [told, *lines])), picture, alt, caption)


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


def _challenge(view: View, post: CalthPost, practice: bool) -> Screen:
    content, scenario = view.content, view.scenario
    what = title(scenario)
    if post.campaign is not None:
        what = f"The campaign of six scenarios\nFirst, **{what}**"
    sides = [
        f"{CREST[side]} **{SIDE[side]}**, {mention(post.players.get(side))}: "
        + force_list(content, side)
        for side in Side
    ]
    alone = practice and len(post.players) < len(Side)
    sides += [] if alone else [pace_text(content, post.timing, post.position.round_limit)]
    sides += filter(None, [packs_line(content)])
    return Screen(
        "\n".join([f"## ⚔️ {what}", *sides, *_table_mode(post.position)]),
        caption="Play the computer, learn the game, or **Join** to take the other seat." * alone,
        choices=_ALONE if alone else (),
        footer=[Button("How to play", "help")],
    )


def _farewell(view: View, post: CalthPost) -> str:
    players = " · ".join(f"{CREST[side]} {mention(user)}" for side, user in post.players.items())
    is_tutorial = view.scenario.number == TUTORIAL
    after = FAREWELL if is_tutorial else ""
    if post.campaign is not None:
        after = campaign_record(view, post.campaign, post.abandoned)
    return "\n".join(filter(None, [players, post.summary, after]))
