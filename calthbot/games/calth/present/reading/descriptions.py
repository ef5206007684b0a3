"""Units as people describe them: "2 boltgun, sergeant with power fist"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.words import quoted
from ...content import library
from ...rules.armoury import GearKind, Kit, Profile
from ...rules.position import Model
from ...rules.scenario import Content
from ...rules.terms import Side
from ..wording.names import kit_name
from . import kits
from .phrases import Mark, Phrase, phrases

MOST_MODELS = 6
"""Two full units, for Concentrated Fire."""


def house_content() -> Content:
    """The built-in weapons and models."""
    return next(iter(library.scenarios().values())).content


def read_unit(content: Content, text: str, stored: bool = False) -> tuple[Model, ...]:
    """Refuses whatever could be meant in two ways. `stored` text is ours, so it is in no doubt."""
    kinds: list[Phrase] = []
    for phrase in phrases(content, text):
        if kinds and _is_more_gear(content, kinds[-1], phrase, stored):
            kinds[-1] = _joined(kinds[-1], phrase)
        else:
            kinds.append(phrase)
        _require_one_model(content, kinds[-1])
        numbers = [1 if kind.number is None else kind.number for kind in kinds]
        if 0 in numbers or sum(numbers) > MOST_MODELS:
            raise Refused(f"Describe from 1 to {MOST_MODELS} models a side.")
    for kind in () if stored else kinds:
        _require_no_doubt(content, kind)
    models = [model for kind in kinds for model in _models(content, kind)]
    if not models:
        raise Refused("Describe a unit, such as `2 boltgun, missile launcher` or `terminator`.")
    if len(models) > 1 and any(content.profiles[model.profile].locations for model in models):
        raise Refused("Sor Gharax fills a hex, so describe him on his own.")
    return tuple(models)


def describe(content: Content, models: Sequence[Model]) -> str:
    """Says all that `read_unit` understood, in a form that it reads back."""
    kinds = Counter((model.profile, model.gear) for model in models)
    names = []
    for (id, gear), number in kinds.items():
        profile = content.profiles[id]
        name = f"{number} {profile.name}s" if number > 1 else profile.name
        unusual = tuple(item for item in gear if item not in profile.gear)
        told = unusual if set(kits.armed(content, profile, unusual)) == set(gear) else gear
        if told and kits.are_too_many(content, profile, told, number):
            name += " each"
        if told[2:] or (told[1:] and not kits.is_usual(content, profile, told)):
            name += f" ({kit_name(content, told)})"
        elif told:
            name += f" with {kit_name(content, told)}"
        names.append(name)
    return ", ".join(names)


def vocabulary(content: Content) -> list[str]:
    return [thing.name for things in (content.profiles, content.gear) for thing in things.values()]


def _named(content: Content, phrase: Phrase) -> list[Profile]:
    ids = dict.fromkeys(name.id for name in phrase.names)
    return [content.profiles[id] for id in ids if id in content.profiles]


def _gear(content: Content, phrase: Phrase) -> Kit:
    return tuple(name.id for name in phrase.names if name.id in content.gear)


def _profile(content: Content, phrase: Phrase) -> Profile:
    return next(iter(_named(content, phrase)), None) or kits.bearer(content, _gear(content, phrase))


def _models(content: Content, phrase: Phrase) -> list[Model]:
    profile = _profile(content, phrase)
    gear = kits.armed(content, profile, _gear(content, phrase))
    return [Model("", Side.ULTRAMARINES, "", profile.id, gear)] * (phrase.number or 1)


def _joined(phrase: Phrase, more: Phrase) -> Phrase:
    return replace(phrase, names=[*phrase.names, *more.names], marks=phrase.marks | {Mark.WITH})


def _overload(content: Content, phrase: Phrase) -> str:
    return kits.overload(content, _profile(content, phrase), _gear(content, phrase))


def _is_usual(content: Content, phrase: Phrase) -> bool:
    """Some squad has such a model."""
    profiles, gear = _named(content, phrase) or content.profiles.values(), _gear(content, phrase)
    return any(kits.is_usual(content, profile, gear) for profile in profiles)


def _names_a_trooper(content: Content, gear: Kit) -> bool:
    """As "flamer" does, and "power sword" does not."""
    return kits.is_usual(content, kits.bearer(content, gear), gear)


def _is_more_gear(content: Content, last: Phrase, phrase: Phrase, stored: bool) -> bool:
    """Gear alone after "and" or a comma is the last model's, or else a model of its own."""
    is_bare = phrase.number is None and not phrase.marks and not _named(content, phrase)
    if not is_bare or Mark.CLOSE in last.marks:
        return False
    if stored:
        return True
    gear, one, listing = _gear(content, phrase), _joined(last, phrase), Mark.WITH in last.marks
    if _overload(content, one):
        return listing and phrase.joint is Mark.AND
    could_be_one, could_be_two = _is_usual(content, one), _names_a_trooper(content, gear)
    is_gun = any(content.gear[id].kind is GearKind.RANGED for id in gear)
    if phrase.joint is Mark.COMMA:
        if could_be_two and (is_gun or not (could_be_one and listing)):
            return False
        if not could_be_one and not listing:
            return False
    elif listing:
        if could_be_one or not could_be_two:
            return True
    elif could_be_one != could_be_two or (could_be_two and is_gun):
        return not could_be_two
    raise _two_ways(content, one, [last, phrase])


def _require_one_model(content: Content, phrase: Phrase) -> None:
    typed = [name.typed for name in phrase.names]
    if not typed:
        raise Refused("A number needs a model or a weapon after it, such as `2 boltgun`.")
    if _named(content, phrase)[1:]:
        raise Refused(f"{_typed(phrase)} names two kinds of model. Put a comma between them.")
    if cause := _overload(content, phrase):
        raise Refused(f"{_typed(phrase)} gives one model {cause}. Put a comma between models.")
    if len(set(typed)) < len(typed):
        raise Refused(f"{_typed(phrase)} names a model twice. Put a number or a comma instead.")


def _require_no_doubt(content: Content, phrase: Phrase) -> None:
    first, *rest = phrase.names
    gear, number = _gear(content, phrase), phrase.number or 1
    if phrase.number is None and (first.plural or any(n.plural for n in rest if n.id not in gear)):
        raise Refused(f"How many {_typed(phrase)}? Put a number first, such as `2 veterans`.")
    if not (rest and gear):
        return
    if (
        not phrase.marks & {Mark.WITH, Mark.OPEN}
        and not _is_usual(content, phrase)
        and all(_names_a_trooper(content, (id,)) for id in gear)
    ):
        apart = [replace(phrase, names=[first]), Phrase(names=rest)]
        raise _two_ways(content, phrase, apart)
    if number == 1 or Mark.EACH in phrase.marks or first.id in gear or rest[-1].plural:
        return
    if Mark.ARTICLE in phrase.marks or kits.are_too_many(
        content, _profile(content, phrase), gear, number
    ):
        apart = [Phrase(number=number - 1, names=[first]), replace(phrase, number=1)]
        raise _two_ways(content, phrase, apart)


def _two_ways(content: Content, phrase: Phrase, apart: list[Phrase]) -> Refused:
    one, other = (
        describe(content, [model for kind in reading for model in _models(content, kind)])
        for reading in ([phrase], apart)
    )
    return Refused(
        f"Is that {quoted(one, 200)}, or {quoted(other, 200)}? Type the one that you mean."
    )


def _typed(phrase: Phrase) -> str:
    return quoted(" ".join(name.typed for name in phrase.names))
