"""Calth's scenarios and buttons, as /play shows them."""

from calthbot.core.form import FORM
from calthbot.core.screen import Button, Tone
from calthbot.core.words import clip
from calthbot.present.home import Entries, Offer, Section, new_route, own_route, roll_button
from ...content.library import TUTORIAL
from ...content.shelf import Shelf
from ...rules.scenario import Content
from ...rules.terms import Side
from ..wording.names import CREST, SIDE, title
from ..wording.reference import force_list
from ..wording.tutorial import LEARNER
from .habits import THEIRS

NAME, CAMPAIGN = "calth", "campaign"
_LONGEST = 400

LEARN = Button(
    "Tutorial",
    new_route(NAME, str(TUTORIAL), "recruit", LEARNER),
    Tone.MAIN,
    "New here? The **Tutorial** takes ten minutes.",
)
FIRST_SCENARIO = Button("Play Scenario 1", new_route(NAME, "1", "recruit", LEARNER), Tone.GO)
LOOK_UP = Button("Look something up…", f"{FORM} {NAME} rules")
_TOPICS = {
    "Rounds": "Who acts, and when",
    "Tactical points (TP)": "The gold pips",
    "Advance": "Move one hex",
    "Run": "Move two hexes",
    "Consolidate": "Split or merge units",
    "Shoot": "Attack an enemy in sight",
    "Assault": "Attack an enemy next to you",
    "Attacks": "How Hits become casualties",
    "Critical Effects": "What a weapon adds on a Critical",
    "Line of Sight": "What a hex can see",
    "Cover": "Rubble, barricades and Obscured shots",
    "Pinned": "Standing next to an enemy",
    "Retreat": "After losing an Assault",
    "Command Cards": "Your secret hand",
    "Plans": "Moves queued while you are away",
}
ENTRIES: Entries = {
    Section.HOME: [LEARN],
    Section.DICE: [roll_button(f"{n} Calth dice", f"{n}c") for n in (2, 4, 6, 8)],
    Section.RULES: [
        Button("How to play", "help", Tone.MAIN),
        LOOK_UP,
        *(Button(name, own_route(NAME, "rule", name), note=why) for name, why in _TOPICS.items()),
    ],
    Section.SETTINGS: [
        Button("Standing orders", f"orders {THEIRS}", note="What I answer for you in mid-attack"),
        Button("Your own box", "pack", note="Enter its profiles, cards and maps"),
    ],
}


def offers(shelf: Shelf) -> list[Offer]:
    campaign = Offer(
        NAME,
        CAMPAIGN,
        "The campaign",
        "All six scenarios, in order",
        "All six scenarios, in order. You keep your side throughout.",
        is_series=True,
    )
    return [*(_offer(bundle.content) for bundle in shelf.scenarios.values()), campaign]


def _offer(content: Content) -> Offer:
    scenario = content.scenario
    aims = {side: aim.text for side, aim in scenario.aims.items()}
    sides = {
        side: f"{CREST[side]} **{SIDE[side]}:** {clip(force_list(content, side), _LONGEST)}"
        + (f"\n-# {aims[side]}" if side in aims else "")
        for side in Side
    }
    note = " · ".join(dict.fromkeys(aims.values()))
    story = clip(scenario.briefing, _LONGEST)
    return Offer(NAME, str(scenario.number), title(scenario), note, story, sides)
