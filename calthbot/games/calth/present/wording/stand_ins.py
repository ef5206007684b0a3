"""Telling a real table when its attack was refereed with our own values."""

from calthbot.core.source import Source
from calthbot.core.words import clip, listed
from ...rules.bout import Bout
from ...rules.scenario import Content


def stand_ins_line(content: Content, bout: Bout) -> str:
    """Empty if every value that bears on the attack is from the rulebook or a pack."""
    fighting = (*bout.attackers, *bout.defenders) if bout.melee else ()
    uses = [(model, {"armour", "stamina"}) for model in bout.defenders]
    uses += [(model, {"assault", "armour", "stamina"}) for model in fighting]
    ours = []
    for model, values in uses:
        profile = content.profiles[model.profile]
        is_ours = profile.source is Source.HOUSE and not values <= set(profile.rulebook)
        if is_ours or any(at.source is Source.HOUSE for at in profile.locations):
            ours.append(profile.name)
    weapons = (content.gear[id] for model in fighting or bout.attackers for id in model.gear)
    ours += [g.name for g in weapons if g.source is Source.HOUSE and (bout.melee or g.shoot)]
    names = clip(listed(dict.fromkeys(ours)), 120)
    return f"-# Uses our stand-in values for {names}. `/pack edit` enters your box's." * bool(ours)
