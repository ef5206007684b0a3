"""What Space Hulk's public posts show and say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from calthbot.core import pictures
from calthbot.core.people import level_of, mentions
from calthbot.core.screen import Button, Inset, Screen, Tone
from calthbot.core.words import clip
from calthbot.present.notices import clock_text
from calthbot.present.public_posts import Occasion, Post, Telling
from ...rules.events import Event
from ...rules.game import View
from ...rules.mission import Content, team_of
from ...rules.position import Phase, Position
from ...rules.procedure import Question
from ..wording import briefing, endings, names
from ..wording.story import story
from . import scene

_STORY_LIMIT, _BRIEFING_LIMIT = 1100, 1400
"""With the host's lines, each fits a post."""
_TASKS = {
    Question.REACT: "react",
    Question.PLACE: "place a model",
    Question.FACE: "face a model",
    Question.REROLL: "choose on a re-roll",
    Question.TURN: "choose whether to turn",
    Question.LOOK_OUT: "choose who takes a wound",
    Question.ARM: "arm a Hybrid",
}
_PHASES = {Phase.DEPLOY: "place blips", Phase.FORCES: "use a psychic force"}
_ALONE = (
    Button("Play the computer", "computer recruit", Tone.GO),
    Button("Play the veteran", "computer veteran", Tone.GO),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class HulkPost(Post):
    position: Position
    waiting: tuple[str, ...] = ()
    question: Question | None = None


def telling(content: Content, post: HulkPost, practice: bool) -> Telling:
    view, mission, outcome = (
        View(content, post.position, None),
        content.scenario,
        post.position.outcome,
    )
    return Telling(
        mission.name,
        f"Space Hulk: {mission.name}",
        partial(_illustrated, view, post, practice),
        _turn_line(view, post) if post.waiting else "",
        endings.verdict(mission, outcome) if outcome else "",
        is_open=len(post.players) < len(mission.seats),
        reason=endings.reason(mission, outcome) if outcome else "",
    )


def board(view: View, events: Sequence[Event] = (), text: str = "") -> Screen:
    whole = scene.board(view, events)
    insets = [Inset(picture, words) for picture, words in scene.areas(view, whole)]
    return Screen(text, whole, scene.in_words(view), insets=insets)


def replay(content: Content, frames: Sequence[tuple[Position, list[Event]]]) -> bytes:
    views = ((View(content, position, None), events) for position, events in frames)
    return pictures.gif([scene.board(view, events) for view, events in views])


def _turn_line(view: View, post: HulkPost) -> str:
    team, position = team_of(post.waiting[0]), view.position
    task = _TASKS.get(post.question or Question.ACT) or _PHASES.get(position.phase, "act")
    awaited = [post.players[seat] for seat in post.waiting if seat in post.players]
    who = mentions([user for user in awaited if not level_of(user)] or awaited)
    return (
        f"{briefing.CREST[team]} **{names.team(view.mission, team)} to {task}** · {who}"
        f" · Turn {position.turn} of {view.last_turn}{clock_text(post.timing)}"
    )


def _illustrated(view: View, post: HulkPost, practice: bool) -> Screen:
    if post.occasion is Occasion.CHALLENGE:
        return _challenge(view, post, practice)
    if post.occasion is Occasion.OPENING:
        return _overview(view, clip(briefing.briefing(view), _BRIEFING_LIMIT))
    screen = board(view, post.events, story(view, post.events, _STORY_LIMIT, post.players))
    return replace(screen, caption=post.summary)


def _overview(view: View, text: str) -> Screen:
    return Screen(text, scene.board(view), scene.in_words(view))


def _challenge(view: View, post: HulkPost, practice: bool) -> Screen:
    mission = view.mission
    lines = [f"## 🚀 Space Hulk: {mission.name}"]
    for team in briefing.CREST:
        seats = [seat for seat in mission.seats if team_of(seat) == team]
        who = mentions(post.players.get(seat) for seat in seats)
        is_listed_below = post.roster and len(post.players) < len(mission.seats)
        lines.append(briefing.side(view, team, "" if is_listed_below else who))
    is_alone = practice and not post.roster and len(post.players) < len(mission.seats)
    return replace(_overview(view, "\n".join(lines)), choices=_ALONE if is_alone else ())
