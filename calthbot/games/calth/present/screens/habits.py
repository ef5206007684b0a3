"""The /orders screen: how each question is answered when it comes up."""

from collections.abc import Mapping, Sequence

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.present.home import back
from ...players.habits import ASK_EVERYTHING, ASK_NOTHING, OWN_ACTION, WAYS, Topic, Way

THEIRS, MINE = "theirs", "mine"
_DEFAULT = "default"
_PRESETS = {"default": {}, "ask": ASK_EVERYTHING}
_WHEN_LIVE = "The default. At the live pace you are asked"
_IN_A_PLAN = "The default. In a plan, "
_TOPICS = {
    Topic.TARGET: ("Who takes hits", "the best Armour", _WHEN_LIVE),
    Topic.CASUALTY: ("Hazards kill", "the cheapest", _WHEN_LIVE),
    Topic.STRIKE_BACK: ("Strike back", "always", "The default"),
    Topic.COUNTER: ("Criticals in reply", "the deadliest", _WHEN_LIVE),
    Topic.RETREAT: ("Retreat", "the safest way", _WHEN_LIVE),
    Topic.SAVES: ("Defence re-rolls", "if useful", "The default: if they could save a model"),
    Topic.REACTION: ("Reaction cards", "those I arm", "The default"),
    Topic.WARD: ("Mystic Ward", "as I set it", f"{_WHEN_LIVE}, or with the Initiative"),
    Topic.CRITICAL: ("Critical Effect", "ask if it matters", _IN_A_PLAN + "the deadliest"),
    Topic.REROLL: ("Attack re-rolls", "misses", "The default. Asks about the assault cannon"),
    Topic.AIM: ("Aiming and flames", "ask in person", _IN_A_PLAN + "the most harm"),
    Topic.FOLLOW_UP: ("Follow up", "ask in person", _IN_A_PLAN + "stay"),
}
"""Its name, its default, and a note on that. The first two fit a menu on a phone."""
_WAYS = {
    Way.ASK: "ask me",
    Way.CHEAPEST: "the cheapest model",
    Way.TOUGHEST: "the toughest model",
    Way.KEEP_GUNS: "keep the biggest guns",
    Way.ALWAYS: "always",
    Way.NEVER: "never",
    Way.SAFE: "the deadliest that cannot backfire",
    Way.COVER: "into cover",
    Way.OBJECTIVE: "toward the objective",
    Way.AWAY: "away from the enemy",
    Way.DEADLY: "play any, when the attack is likely to kill",
}
_OWN_WORDS = {
    (Topic.TARGET, Way.BEST): "always the best Armour",
    (Topic.CASUALTY, Way.BEST): "always the cheapest",
    (Topic.COUNTER, Way.BEST): "always the deadliest",
    (Topic.RETREAT, Way.BEST): "always the safest way",
    (Topic.REACTION, Way.ALWAYS): "play any, at the first chance",
    (Topic.REACTION, Way.ASK): "ask me at every chance, card or no card",
    (Topic.WARD, Way.BEST): "only as I set it in my hand",
    (Topic.WARD, Way.ALWAYS): "declare it at the first chance",
    (Topic.CRITICAL, Way.BEST): "always the deadliest",
    (Topic.REROLL, Way.BEST): "misses, but never risk the assault cannon",
    (Topic.REROLL, Way.ALWAYS): "misses, whatever the risk",
    (Topic.AIM, Way.BEST): "the most harm",
}


def edited(words: Sequence[str], habits: Mapping[Topic, Way]) -> dict[Topic, Way]:
    """Raises ValueError or LookupError for a route that the screen does not offer."""
    match words:
        case ["all", "silent"]:
            return ASK_NOTHING | {topic: way for topic, way in habits.items() if way is not Way.ASK}
        case ["all", preset]:
            return dict(_PRESETS[preset])
        case ["set", name, way] if way == _DEFAULT or way in WAYS[Topic(name)]:
            others = {topic: old for topic, old in habits.items() if topic is not Topic(name)}
            return others if way == _DEFAULT else others | {Topic(name): Way(way)}
        case [] | ["keep"]:
            return dict(habits)
    raise ValueError(words)


def screen(habits: Mapping[Topic, Way], tab: str, in_game: bool, ward: bool = True) -> Screen:
    """`ward` is whether the Mystic Ward can come up."""
    mine, here = tab == MINE, f"orders {tab}"
    scope = "in this game" if in_game else "for new games"
    text = (
        f"### Your standing orders {scope}\n"
        f"Only you see them. These are for **{'your own' if mine else 'the enemy’s'} actions**"
        + ("." if mine else ", where each “ask me” makes your opponent wait for you.")
    )
    other = (
        Button("Enemy actions…", f"orders {THEIRS}", Tone.MAIN)
        if mine
        else Button("My own actions…", f"orders {MINE}", Tone.MAIN)
    )
    return Screen(
        text,
        menus=[
            _menu(topic, habits.get(topic), here)
            for topic in Topic
            if (topic in OWN_ACTION) is mine and (ward or topic is not Topic.WARD)
        ],
        extras=[
            Button("All default", f"{here} all default"),
            Button("Ask me everything", f"{here} all ask"),
            Button("Never ask", f"{here} all silent"),
        ],
        footer=[
            other,
            Button("Use in my new games too", f"{here} keep") if in_game else back("settings"),
        ],
    )


def _menu(topic: Topic, way: Way | None, here: str) -> Menu:
    name, default, note = _TOPICS[topic]
    options = [Button(f"{name}: {default}", f"{here} set {topic} {_DEFAULT}", note=note)]
    for one in WAYS[topic]:
        text = _OWN_WORDS.get((topic, one)) or _WAYS[one]
        note = "Without ever asking" if one is Way.BEST else ""
        options.append(Button(f"{name}: {text}", f"{here} set {topic} {one}", note=note))
    return Menu(name, options, f"{here} set {topic} {way or _DEFAULT}")
