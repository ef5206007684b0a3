"""The screens of /play, and what a game puts on them. `chat/home` lists their routes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from calthbot.core.people import Team, mention
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import listed

ROUTE = "home"
ANYONE, MYSELF = "anyone", "me"
"""In a route, an opponent is one of these, a level of the computer, or a person's id."""
TRACKER = "tracker"
"""A companion's own route to its game in this channel."""

HOME = Button("Home", ROUTE)
PLAY = Button("Play", ROUTE, Tone.GO)
CLUB = Button("🏆 Club", f"{ROUTE} club", note="Its board, ratings and tournaments")
NEW_GAME = Button("New game", f"{ROUTE} new", Tone.GO)

_IN_A_MENU = 25


class Section(Enum):
    """Where on /play a game's button goes."""

    HOME = auto()
    """Its note is shown to someone who has no game."""
    DICE = auto()
    RULES = auto()
    """One that has a note goes in a menu."""
    SETTINGS = auto()
    REFEREES = auto()


Entries = Mapping[Section, Sequence[Button]]


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that can be played: a scenario, a mission, a campaign."""

    game: str
    key: str
    """One short word, which keeps its meaning for ever."""
    title: str
    note: str = ""
    """A line under the title, in the menu."""
    story: str = ""
    sides: Mapping[Team, str] | None = None
    """A line on each team."""
    names: Mapping[Team, str] | None = None
    """What it calls the teams, if not as its game does."""
    is_series: bool = False
    """It is several games, as a campaign is, so a tournament cannot use it."""

    @property
    def route(self) -> str:
        return new_route(self.game, self.key)


def new_route(game: str, key: str, *more: object) -> str:
    """With an opponent and a team after `key`, it starts the game."""
    return " ".join(map(str, (ROUTE, "new", game, key, *more)))


def own_route(game: str, *words: object) -> str:
    """Leads to that game's `follow_home`."""
    return " ".join(map(str, (ROUTE, "game", game, *words)))


def rule_route(game: str, topic: str) -> str:
    """Leads to that game's `look_up`."""
    return f"{ROUTE} rules {game} {topic}"


def help_route(game: str) -> str:
    """Leads to that game's `guide`."""
    return f"help {game}"


def back(*words: str) -> Button:
    return Button("Back", " ".join((ROUTE, *words)))


def roll_button(label: str, dice: str) -> Button:
    """`dice` has no spaces."""
    return Button(label, f"{ROUTE} dice roll {dice}")


def ended(text: str, companion: str = "") -> Screen:
    """For wherever there is no game to go on with."""
    new = replace(NEW_GAME, route=own_route(companion)) if companion else NEW_GAME
    return Screen(text, choices=[new, HOME])


def hello_screen(titles: Sequence[str]) -> Screen:
    """`titles` are the games that are played on a board."""
    what = f"I run **{listed(titles)}** here, board and all" if titles else "I referee table games"
    return Screen(
        f"👋 Hello! {what}. Press **Play** to begin, or type `/play` at any time.",
        choices=[PLAY],
    )


def home_screen(
    title: str,
    games: str,
    first: Sequence[Button],
    offers: Sequence[Offer],
    sections: Collection[Section],
) -> Screen:
    options = [Button(offer.title, offer.route, note=offer.note) for offer in offers]
    if len(options) > _IN_A_MENU:
        options[_IN_A_MENU - 1 :] = [replace(NEW_GAME, label="Something else…")]
    more = {
        Section.DICE: Button("🎲 Dice", f"{ROUTE} dice"),
        Section.RULES: Button("📖 Rules", f"{ROUTE} rules"),
        Section.SETTINGS: Button("⚙️ Settings", f"{ROUTE} settings"),
        Section.REFEREES: Button("📋 Table referees", f"{ROUTE} referees"),
    }
    return Screen(
        f"## {title}\n{games}",
        choices=first,
        menus=[Menu("⚔️ New game: what will you play?", options)] if options else [],
        footer=[button for section, button in more.items() if section in sections],
    )


def what_screen(offers: Sequence[Offer]) -> Screen:
    return Screen(
        "## New game\nWhat will you play?",
        choices=[Button(offer.title, offer.route) for offer in offers],
        footer=[HOME],
        route=NEW_GAME.route,
    )


def whom_screen(offer: Offer, on_a_server: bool, known: Sequence[str]) -> Screen:
    levels = [
        Button(f"Computer: {level}", f"{offer.route} {level}", Tone.PLAIN if n else Tone.GO)
        for n, level in enumerate(known)
    ]
    others = [Button("Anyone here", f"{offer.route} {ANYONE}", Tone.MAIN)] * on_a_server
    hint = f"The {known[0]} is the easiest computer, and the {known[-1]} the hardest."
    hint += "" if on_a_server else " To play another person, open `/play` on a server."
    return Screen(
        _lines(
            f"## {offer.title}",
            offer.story and f"*{offer.story}*",
            "**Against whom?**",
            f"-# {hint}",
        ),
        choices=levels,
        menus=[Menu("Challenge a person…", (), people=offer.route)] * on_a_server,
        extras=[*others, Button("Myself, on both sides", f"{offer.route} {MYSELF}")],
        footer=[back()],
    )


def side_screen(offer: Offer, whom: str, rival: int | None, names: Mapping[Team, str]) -> Screen:
    return Screen(
        _lines(
            f"## {offer.title}",
            f"Against {mention(rival)}. **Which side?**",
            *(offer.sides or {}).values(),
        ),
        choices=[
            Button(f"Play the {name}", f"{offer.route} {whom} {team}", Tone.GO)
            for team, name in (offer.names or names).items()
        ],
        footer=[Button("Back", offer.route)],
    )


def rules_screen(buttons: Sequence[Button], topics: Sequence[Button]) -> Screen:
    return Screen(
        "## 📖 Rules\nStart with the short guide, or look up any word.",
        choices=buttons,
        menus=[Menu("Read about…", topics[:_IN_A_MENU])] if topics else [],
        footer=[HOME],
    )


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
