"""The routes that controls carry, and answers written short enough to fit in one.

Without a revision:  turn · board · hand · recap [again] · help · join · decline · resign ·
                     abandon · arm CARD CUE · ward on|off · agree N · refuse N ·
                     computer LEVEL · tutorial · orders TAB ... · plan ... · log [PAGE] · replay ·
                     claim [win|order] · close · rematch · arming CARD · privacy · forget [me] ·
                     deck SIDE PAGE ·
                     danger [UNIT] · sight HEX · seen HEX [UNIT]
With a revision:     units · unit HEX · act HEX ACTION [CARD] · spread HEX DRAFT · card CARD ·
                     squad FORCE · place DRAFT · divide DRAFT · group MODEL [COLUMN] ·
                     dice COUNT... · page N ROUTE · do ANSWER · undo · unroll · plan run|hold ·
                     briefing
A plain CARD carries its effects: see `effects.token`.
Outside a game, `rolls` and `referee` have routes that begin with `slip`, and a companion's
begin with `aide NAME`.
"""

from collections.abc import Sequence
from string import ascii_lowercase

from calthbot.dice.faces import Face
from ...rules import answers as an, orders, setup
from ...rules.answers import Answer
from ...rules.forces import preset, slots
from ...rules.game import View
from ...rules.hexes import Hex, hex_at, place
from ...rules.position import Model
from .effects import read_token, token

NOTHING = "_"
STAY = "--"
_FACES = {face.value[0]: face for face in Face}


def spot(hex: Hex) -> str:
    """A hex in two letters. A draft is one of these, or STAY, for each model in turn."""
    return "".join(ascii_lowercase[number] for number in place(hex))


def drafted(models: Sequence[Model], draft: str) -> an.Moves:
    pairs = [draft[k : k + 2] for k in range(0, len(draft), 2)]
    return tuple(
        (model.id, hex_at(*map(ascii_lowercase.index, pair)))
        for model, pair in zip(models, pairs, strict=False)
        if pair != STAY
    )


def do(view: View, answer: Answer) -> str:
    """The route that gives this answer."""
    return " ".join(["do", *(word or NOTHING for word in _words(view, answer))])


def read_answer(view: View, words: Sequence[str]) -> Answer:
    """Raises ValueError or LookupError for words that `do` did not write for this position."""
    match ["" if word == NOTHING else word for word in words]:
        case ["advance", unit, to]:
            return an.Advance(unit, to or None)
        case ["run", unit, path, card]:
            return an.Run(unit, tuple(path.split(",")), _read_card(card))
        case ["spread", unit, draft]:
            return an.Consolidate(unit, drafted(view.position.units[unit].models, draft))
        case ["shoot", unit, target, card, modes]:
            return an.Shoot(unit, target, _read_card(card), tuple(filter(None, modes.split(","))))
        case ["assault", unit, target, via, card]:
            return an.Assault(unit, target, via or None, _read_card(card))
        case ["special", unit, number]:
            return an.Special(unit, view.scenario.rules[int(number)].name)
        case ["hold", unit]:
            return an.Hold(unit)
        case ["card", card] if play := _read_card(card):
            return play
        case ["trigger", model, gear]:
            return an.Trigger(model, gear)
        case ["reroll", faces]:
            return an.Reroll(tuple(_FACES[letter] for letter in faces))
        case ["rolled", *counts]:
            numbers = zip(Face, counts, strict=True)
            return an.Rolled(tuple(face for face, n in numbers for _ in range(min(int(n), 999))))
        case ["retreat", unit, draft]:
            return an.Retreat(drafted(view.position.units[unit].models, draft))
        case ["pick", id]:
            return an.Pick(id)
        case ["yes"]:
            return an.Yes()
        case ["no"]:
            return an.No()
        case other:
            return _read_set_up(view, other)


def division(view: View, draft: str) -> an.Divide:
    """A division's draft is each waiting model's unit number."""
    joined = list(zip(setup.waiting(view), draft, strict=False))
    return an.Divide(tuple(tuple(m.id for m, n in joined if n == d) for d in sorted(set(draft))))


def _words(view: View, answer: Answer) -> list[str]:
    match answer:
        case an.Advance():
            return ["advance", answer.unit, answer.to or ""]
        case an.Run():
            return ["run", answer.unit, ",".join(answer.path), _card(answer.card)]
        case an.Consolidate():
            models = view.position.units[answer.unit].models
            return ["spread", answer.unit, _draft(models, answer.moves)]
        case an.Shoot():
            modes = ",".join(answer.secondary)
            return ["shoot", answer.unit, answer.target, _card(answer.card), modes]
        case an.Assault():
            return ["assault", answer.unit, answer.target, answer.via or "", _card(answer.card)]
        case an.Special():
            unit = view.position.units[answer.unit]
            rule = next(r for r in orders.special_rules(view, unit) if r.name == answer.rule)
            return ["special", answer.unit, str(view.scenario.rules.index(rule))]
        case an.Hold():
            return ["hold", answer.unit]
        case an.PlayCard():
            return ["card", _card(answer)]
        case an.Trigger():
            return ["trigger", answer.model, answer.gear]
        case an.Reroll():
            return ["reroll", "".join(face.value[0] for face in answer.faces)]
        case an.Rolled():
            return ["rolled", *(str(answer.faces.count(face)) for face in Face)]
        case an.Retreat() if retreating := view.unit_of(answer.moves[0][0]):
            return ["retreat", retreating.hex, _draft(retreating.models, answer.moves)]
        case an.Pick():
            return ["pick", answer.id]
        case an.Yes() | an.No() | an.Hurry():
            return [type(answer).__name__.lower()]
    return _set_up_words(view, answer)


def _set_up_words(view: View, answer: Answer) -> list[str]:
    match answer:
        case an.Equip():
            force = next(force for force in view.scenario.forces if force.id == answer.force)
            chosen = dict(answer.choices)
            numbers = (
                ascii_lowercase[slot.options.index(chosen[slot.id])] if slot.id in chosen else "-"
                for slot in slots(view.content, force)
            )
            return ["equip", force.id, "".join(numbers)]
        case an.Deploy() if view.position.groups:
            return ["group", *answer.moves[0]]
        case an.Deploy():
            return ["deploy", _draft(setup.waiting(view), answer.moves)]
        case an.Divide():
            numbers_of = {id: str(n) for n, group in enumerate(answer.groups) for id in group}
            return ["divide", "".join(numbers_of[model.id] for model in setup.waiting(view))]
    raise ValueError(f"No control gives {answer}")


def _read_set_up(view: View, words: list[str]) -> Answer:
    match words:
        case ["equip", id, letters]:
            force = {force.id: force for force in view.scenario.forces}[id]
            chosen = zip(slots(view.content, force), letters, strict=True)
            kits = [(s.id, s.options[ascii_lowercase.index(n)]) for s, n in chosen if n != "-"]
            return an.Equip(id, tuple(kits))
        case ["deploy", draft]:
            return an.Deploy(drafted(setup.waiting(view), draft))
        case ["group", model, hex]:
            group = {id: group for group in view.position.groups for id in group}[model]
            return an.Deploy(tuple((id, hex) for id in group))
        case ["divide", draft]:
            return division(view, draft)
        case ["hurry"]:
            return an.Hurry()
    raise ValueError(f"Not an answer: {words}")


def preset_answer(view: View, force_id: str, name: str) -> an.Equip:
    force = next(force for force in view.scenario.forces if force.id == force_id)
    return an.Equip(force.id, tuple(preset(view.content, force, name).items()))


def _draft(models: Sequence[Model], moves: an.Moves) -> str:
    goes = dict(moves)
    return "".join(spot(goes[model.id]) if model.id in goes else STAY for model in models)


def _card(play: an.PlayCard | None) -> str:
    return f"{token(play.card, play.effects)}@{play.chosen or ''}" if play else ""


def _read_card(text: str) -> an.PlayCard | None:
    card, _, chosen = text.partition("@")
    id, effects = read_token(card)
    return an.PlayCard(id, chosen or None, effects) if card else None
