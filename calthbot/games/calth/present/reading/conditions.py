"""A step's condition: read from words, and put back into words that read the same."""

import re

from calthbot.core.refusals import Refused
from calthbot.core.typed import plain
from calthbot.core.words import quoted
from ...players.conditions import Condition, Fact
from ...players.landmarks import Kind
from ...players.plans import Step, holder, ids
from ...rules.game import View
from .landmarks import goal_from, landmark_from, unit_hex
from .typed import NUMBERS, hex_from

_EXAMPLES = (
    "After `if` or `unless`, write `pinned`, `hurt`, `enemy within 2`, `enemy in sight`, `50%`, "
    "`F6 is destroyed`, `E5 is empty`, or a door and `is open`."
)
_NOT = r"\b(?:not|no|isnt|hasnt)\b"
_FILLER = r"\b(?:it|its|they|is|are|has|have|there|an?|any|the|still|been)\b"
_OWN = {
    "pinned": (Fact.PINNED, True),
    "unpinned": (Fact.PINNED, False),
    "hurt|losses|casualty|casualties|lost model": (Fact.HURT, True),
    "unhurt": (Fact.HURT, False),
    "(?:enemy|enemies) (?:in sight|visible)": (Fact.SIGHT, True),
}
_OTHERS = {
    "destroyed|dead|gone": (Fact.DESTROYED, True),
    "alive|stands|standing": (Fact.DESTROYED, False),
    "empty|free|clear": (Fact.EMPTY, True),
    "occupied|taken": (Fact.EMPTY, False),
    "open": (Fact.OPEN, True),
    "sealed|closed|shut": (Fact.OPEN, False),
}


def read_condition(view: View, models: tuple[str, ...], text: str) -> Condition:
    """`text` begins with `if` or `unless`. `models` are the step's own."""
    first, *rest = plain(text.replace("%", " percent")).split()
    said, negations = re.subn(_NOT, "", " ".join(str(NUMBERS.get(word, word)) for word in rest))
    wanted = (negations + (first == "unless")) % 2 == 0
    said = " ".join(re.sub(_FILLER, "", said).split())
    for pattern, (fact, is_so) in _OWN.items():
        if re.fullmatch(pattern, said):
            return Condition(fact, wanted is is_so, models=models if fact is Fact.HURT else ())
    if found := re.fullmatch(r"(?:enemy|enemies) within (\d{1,2})(?: hex(?:es)?)?", said):
        return Condition(Fact.NEAR, wanted, int(found[1]))
    odds = r"(?:odds |chance )?(?:of )?(?:at least )?(100|\d{1,2}) percent(?: or (?:better|more))?"
    if "<" not in text and (found := re.fullmatch(rf"{odds}(?: to kill)?", said)):
        return Condition(Fact.ODDS, wanted, int(found[1]))
    for pattern, (fact, is_so) in _OTHERS.items():
        if found := re.fullmatch(rf"(.+) (?:{pattern})", said):
            return _about(view, found[1], fact, wanted is is_so)
    raise Refused(f"{quoted(text)} is not a condition that a plan knows. {_EXAMPLES}")


def usual_conditions(view: View, step: Step, attacks: bool) -> list[str]:
    """Those that menus and autocomplete offer."""
    own = ["if not pinned", "if pinned", "if unhurt", "if hurt"]
    own += [f"if {no}enemy {at}" for at in ("in sight", "within 2") for no in ("", "no ")]
    odds = [f"if {chance}%" for chance in (25, 50, 75)]
    doors = [f"if {door.name} is open" for door in view.board.doors.values()]
    return [*odds * attacks, *own * bool(step.models), *doors]


def condition_text(view: View, condition: Condition) -> str:
    wanted, number = condition.wanted, condition.number
    match condition.fact:
        case Fact.PINNED:
            return "if Pinned" if wanted else "if not Pinned"
        case Fact.HURT:
            return "if it has lost a model" if wanted else "if it has not lost a model"
        case Fact.NEAR:
            return f"if {'an' if wanted else 'no'} enemy is within {number}"
        case Fact.SIGHT:
            return f"if {'an' if wanted else 'no'} enemy is in sight"
        case Fact.ODDS:
            return f"{'if' if wanted else 'unless'} the odds are at least {number}%"
        case Fact.EMPTY:
            return f"if {condition.about} is {'empty' if wanted else 'occupied'}"
        case Fact.OPEN:
            return (
                f"if {view.board.doors[condition.about].name} is {'open' if wanted else 'sealed'}"
            )
    unit = holder(view, condition.models)
    return f"if {unit.hex if unit else condition.about} is {'destroyed' if wanted else 'alive'}"


def _about(view: View, name: str, fact: Fact, wanted: bool) -> Condition:
    if fact is Fact.OPEN:
        return Condition(fact, wanted, about=landmark_from(view, name, "a door", Kind.DOOR).id)
    if fact is Fact.EMPTY:
        goal_from(view, hex := hex_from(name))
        return Condition(fact, wanted, about=hex)
    unit = view.position.units.get(hex := unit_hex(view, name))
    if unit is None:
        raise Refused(f"There is no unit in {hex}.")
    return Condition(fact, wanted, about=hex, models=ids(unit))
