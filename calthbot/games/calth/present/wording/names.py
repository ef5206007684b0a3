"""What things are called, and small turns of phrase."""

from collections import Counter
from collections.abc import Iterable, Sequence

from calthbot.core.words import count, listed
from calthbot.dice.faces import FACE, Face
from ...rules.armoury import Gear, Kit
from ...rules.position import Model
from ...rules.scenario import Content, Force, Scenario
from ...rules.terms import Action, Side

SIDE = {Side.ULTRAMARINES: "Ultramarines", Side.WORD_BEARERS: "Word Bearers"}
CREST = {Side.ULTRAMARINES: "🔵", Side.WORD_BEARERS: "🔻"}
DICE_KEY = "🎯 Hit · 💥 Critical · 🛡️ Shield · ⬜ blank"
ACTION = {action: action.value.capitalize() for action in Action} | {
    Action.SPECIAL: "Special action"
}


def dice(faces: Iterable[Face]) -> str:
    order = list(FACE)
    return "".join(FACE[face] for face in sorted(faces, key=order.index)) or "no dice"


def title(scenario: Scenario) -> str:
    return f"{f'Scenario {scenario.number}' if scenario.number else 'Tutorial'}: {scenario.name}"


def notable_gear(content: Content, model: Model) -> Gear | None:
    """The gear that a rank-and-file model is known by."""
    if content.profiles[model.profile].leader:
        return None
    return next((content.gear[id] for id in model.gear if content.gear[id].glyph), None)


def model_name(content: Content, model: Model) -> str:
    profile, gear = content.profiles[model.profile], notable_gear(content, model)
    if gear is None:
        return profile.name
    return f"{gear.name} {profile.name}" if profile.bulk > 1 else gear.name


def models_name(content: Content, models: Sequence[Model]) -> str:
    """For example "Sergeant, flamer, 2 Veterans"."""
    kinds = Counter(model_name(content, model) for model in models)
    return ", ".join(name if n == 1 else count(n, name) for name, n in kinds.items())


def kit_name(content: Content, kit: Kit) -> str:
    return listed(content.gear[id].name for id in kit)


def force_name(content: Content, force: Force) -> str:
    return force.name or content.squads[force.squad].name


def the_model(content: Content, model: Model) -> str:
    """In bold, for a question: "the **flamer**", but "**Captain Aethon**"."""
    article = "" if content.profiles[model.profile].character else "the "
    return f"{article}**{model_name(content, model)}**"


def modes_name(content: Content, modes: Iterable[tuple[str, str]]) -> str:
    """For example "combi-melta as boltgun"."""
    names = (f"{content.gear[combi].name} as {content.gear[mode].name}" for combi, mode in modes)
    return ", ".join(dict.fromkeys(names))
