"""Space Hulk's missions and buttons, as /play shows them."""

from calthbot.core.screen import Button, Tone
from calthbot.core.words import clip
from calthbot.present.home import Entries, Offer, Section, help_route, new_route, rule_route
from ...rules.game import View
from ...rules.mission import MARINES
from ..wording import briefing, names

NAME, TITLE = "spacehulk", "Space Hulk"
_LONGEST = 400

LEARN = Button("Play First Contact", new_route(NAME, "hulk-1", "recruit", MARINES), Tone.MAIN)
_TOPICS = {
    "Symbols": "The key to the board",
    "Turns": "Who acts, and when",
    "Victory": "How each side wins",
    "Command points": "The Marines' secret spare actions",
    "Moving": "Steps, turns and facing",
    "Sight": "What a model can see",
    "Doors": "Opening, closing and breaking them",
    "Shooting": "What a gun needs to kill",
    "Overwatch": "Free shots in the enemy's turn",
    "Jams": "A double on overwatch",
    "Flames": "Burning a whole section",
    "Close assault": "Fighting the square ahead",
    "Blips": "Genestealers that are not yet seen",
    "Converting": "When a blip becomes models",
    "Entries": "Where new blips arrive",
    "Objectives": "Consoles, Totems and exits",
    "Standing orders": "What I answer for you",
}
TOPICS = [Button(name, rule_route(NAME, name), note=why) for name, why in _TOPICS.items()]
ENTRIES: Entries = {Section.RULES: [Button(f"{TITLE}: how to play", help_route(NAME))]}


def offer(view: View) -> Offer:
    """`view` is of the mission's opening."""
    mission, teams = view.mission, briefing.CREST
    notes = [
        "Start here: it guides you." if mission.guided else "",
        f"Up to {len(mission.seats)} players." if len(mission.seats) > len(teams) else "",
        briefing.aim(view, MARINES),
    ]
    return Offer(
        NAME,
        mission.id,
        f"{TITLE}: {mission.name}",
        " ".join(filter(None, notes)),
        clip(mission.briefing, _LONGEST),
        {team: briefing.side(view, team) for team in teams},
        {team: names.team(mission, team) for team in teams},
    )
