"""Whether each model is on the right side, and carries what it can."""

from collections import Counter
from collections.abc import Iterable

from calthbot.core.problems import suggestion
from calthbot.core.words import listed
from ..rules.figures import Faction, Figures, Model, Trait, singly
from .map_checks import Found


def mistakes(book: Figures, model: Model, side: Faction, where: str) -> Found:
    fighter = book.fighters[model.kind]
    if fighter.faction is not side:
        own = [id for id, one in book.fighters.items() if one.faction is side]
        yield where, f"{model.kind} is not one of the {side} side.{suggestion('', own)}"
        return
    guns = list(dict.fromkeys(map(book.gun, fighter.weapons)))
    where = f"{where}.weapons"
    for id, times in Counter(model.weapons).items():
        if id not in guns:
            choice = f"It takes {listed(guns, 'or')}." if guns else "It takes none."
            yield where, f"{model.kind} cannot carry {id}. {choice}"
        elif times > 1:
            yield where, f"{id} is given twice, and a model has each gun once."
    held = [id for id in model.weapons or guns if not book.weapons[id].psychic]
    chooses_one = side is Faction.CULT or (Trait.OBLITERATOR in fighter.traits and model.weapons)
    if chooses_one and len(set(held)) > 1:
        yield where, f"{model.kind} carries one gun. Choose {listed(guns, 'or')}."


def namesakes(book: Figures, models: Iterable[Model], where: str) -> Found:
    for kind, times in Counter(model.kind for model in singly(tuple(models))).items():
        if times > 1 and Trait.NAMED in book.fighters[kind].traits:
            yield where, f"there is only one {book.fighters[kind].name}, and this makes {times}."
