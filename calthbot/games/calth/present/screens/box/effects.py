"""The forms for what a card does. The pack's own checks decide which effects fit its timing."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from calthbot.core.problems import Problems
from calthbot.core.refusals import Refused
from calthbot.core.source import Source
from ....content import card_checks, vocabulary
from ....content.merging import EFFECT
from ....content.schema import checked
from ....content.tidy import Tables
from ....content.vocabulary import DEED_NAMES
from ....rules.deck import Boost, Card, Choice, Combat, Deed, Do, Whom, Window
from ...wording.names import ACTION
from ...wording.reference import WHEN
from .fields import Editor, Input, choice, flags, number, put, within

ADD = "add-"
"""Begins the name of each form that adds an effect."""
_BOOSTS = {
    "reroll_blanks": "The attacker may re-roll blanks",
    "reroll_misses": "The attacker may re-roll misses",
    "reroll_any": "The attacker may re-roll any dice",
    "reroll_defence": "The target may re-roll Defence dice",
    "ignore_cover": "Cover gives no dice",
    "sure_critical": "A Critical Effect needs no Critical",
    "no_critical": "There is no Critical Effect",
    "aimed": "The attacker picks the target models",
    "pierce": "The first target model has Armour 0",
    "stand": "The target does not Retreat",
    "rout": "The target Retreats on equal losses too",
}
_AMOUNTS = {
    Do.POINTS: ("TP that your unit gains", "Write -1 if it loses one", -4, 4),
    Do.FOE_POINTS: ("TP that the enemy gains", "Write -1 if it loses one", -4, 4),
    Do.SHOOT: ("TP that the shot costs", "Write 0 if it is free", 0, 4),
    Do.BLAST: ("Attack dice", "Cover does not count against them", 1, 10),
    Do.INITIATIVE: ("Extra Initiative dice", "", 1, 4),
    Do.DRAW: ("Cards that you draw", "", 1, 4),
    Do.DISCARD: ("Cards that your opponent discards", "They are taken at random", 1, 4),
    Do.SAVE: ("Dice to roll", "Any Shield saves the model. Write 0 if it is always saved", 0, 4),
}
_WHOM = {
    Whom.FRIEND: "One of your units",
    Whom.FRIENDS: "All your units",
    Whom.ENEMY: "One enemy unit",
    Whom.ENEMIES: "All enemy units",
}
_ONLY = {"": "", Combat.SHOTS: ", in shooting only", Combat.MELEE: ", in melee only"}
_WAYS = {"attacking": "attacks by", "defending": "attacks on"}
_LOOSEST: dict[Do, Tables] = {
    Do.ACT: {"actions": ["advance"], "units": 2},
    Do.MARKER: {"marker": "any"},
    Do.LASTING: {"on": "friends", "attacking": {"dice": 1}},
}
"""Of each effect, the kind that asks least of its card."""
_NO_UNIT = (
    "this card has no such unit. Its player picks at most one, and none before the Initiative"
)
_CAUSES = {
    "on": f"**For the rest of the round:** {_NO_UNIT}. Choose a whole side.",
    "only": "Cover matters only in shooting, and strike-backs and Retreats only in melee.",
    "within": "**Within:** this needs **How many units**, and a unit of yours to measure from.",
    "actions": "**Which actions:** a free Hold does nothing. Choose another too.",
}


def read(card: Tables) -> Card:
    whole = {"id": "", "source": Source.PACK} | card
    found = checked(Card, whole, "", Problems())
    assert found
    return found


def has_any(card: Tables) -> bool:
    return bool(card.get("boost") or card.get("then") or card.get("choose") == Choice.PARTNER)


def awaits_effect(card: Tables) -> bool:
    """Its timing is not one that a plain card may have."""
    return not has_any(card) and bool(_mistakes(card))


def may_pick(when: str, picked: str) -> bool:
    card = {"name": "", "text": "", "side": "ultramarines", "when": when, "choose": picked}
    return ".choose" not in _mistakes(card)


def settle(card: Tables) -> None:
    """Has its player pick whichever unit its effects need. Raises Refused if none will do."""
    if not has_any(card):
        card.pop("choose", None)
        card.pop("needs", None)
        return
    # A condition is about a unit, so a card with one picks a unit if its timing lets it.
    usual = [Choice.FRIEND.value, Choice.ENEMY.value]
    picks = [card.get("choose") or (usual[0] if card.get("needs") else None), None, *usual]
    tries = [(pick, _mistakes(card | {"choose": pick})) for pick in picks]
    pick, wrong = min(tries, key=lambda one: (".choose" in one[1], len(one[1])))
    if wrong:
        raise Refused(_cause(card, wrong[0]))
    put(card, "choose", pick)


def _mistakes(card: Tables) -> list[str]:
    return [key for key, _ in card_checks.mistakes(read(card), {}, "")]


def _cause(card: Tables, key: str) -> str:
    timing = f"“{WHEN[Window(card['when'])]}”"
    match key.split(".")[1:]:
        case ["then", _, part] if part in _CAUSES:
            return _CAUSES[part]
        case ["then", at, *_]:
            do = Do(card["then"][int(at) - 1]["do"])
            several = " Give **How many units**, if any may act." * (do is Do.ACT)
            return (
                f"“{DEED_NAMES[do]}” does not go with {timing} and the card's other effects."
                f"{several} To change the timing, first take away what does not fit."
            )
    return f"**When it is played:** its effects do not go with {timing}. Take them away first."


def finishing(card: Tables) -> Callable[[Tables], str]:
    def finish(changed: Tables) -> str:
        settle(changed)
        is_changed = any(changed.get(key) != card.get(key) for key in EFFECT)
        if card.get("source") == Source.HOUSE and is_changed:
            changed["text"] = ""
            return "Our stand-in's words no longer fit, so they are written from its effects."
        return ""

    return finish


def boost_inputs(boost: Tables) -> list[Input]:
    def dice(key: str, label: str) -> Input:
        return number(Boost, boost, key, label, "Such as 2 for more, or -1 for fewer")

    return [
        dice("dice", "Dice added to the Attack Roll"),
        dice("defence", "Dice added to each Defence Roll"),
        dice("counter", "Dice added to the strike-back"),
        flags(boost, "also", "Also", _BOOSTS),
    ]


def editors(shared: Tables, card: Tables) -> dict[str, Editor]:
    found, deeds, finish = {}, card.get("then", []), finishing(card)
    boost = within("boost", boost_inputs(card.get("boost", {})))
    if card.get("boost"):
        found["boost"] = Editor("✏️ Its dice and re-rolls", boost, finish)
    elif Window(card["when"]).is_attack:
        found[f"{ADD}boost"] = Editor("Dice and re-rolls in this attack", boost, finish)
    for at, deed in enumerate(deeds):
        if deed["do"] != Do.SACRIFICE:
            for key, one in _deed_editors(shared, card, deed, at).items():
                found[f"{at}-{key}"] = replace(one, label=f"✏️ {one.label}")
    if len(deeds) < vocabulary.key(Card, "then").items:
        for do in (do for do in Do if _fits(card, do)):
            adding = _deed_editors(shared, card, {"do": do.value}, len(deeds))
            found |= {f"{ADD}{key}": one for key, one in adding.items()}
    if has_any(card):
        found["clear"] = _clearing(card)
    return found


def _fits(card: Tables, do: Do) -> bool:
    deed = {"do": do.value} | _LOOSEST.get(do, {})
    try:
        settle(card | {"then": [*card.get("then", ()), deed]})
    except Refused:
        return False
    return True


def _deed_editors(shared: Tables, card: Tables, deed: Tables, at: int) -> dict[str, Editor]:
    do = Do(deed["do"])

    def editor(label: str, inputs: list[Input]) -> Editor:
        def inside(one: Input) -> Input:
            def write(changed: Tables, text: str) -> None:
                deeds = changed.setdefault("then", [])
                deeds += [deepcopy(deed)] * (at == len(deeds))
                one.put(deeds[at], text)

            return replace(one, put=write)

        def finish(changed: Tables) -> str:
            if do is Do.LASTING and not changed["then"][at].keys() & _WAYS:
                raise Refused("Say what lasts: some dice, or something under **Also**.")
            if do in (Do.POINTS, Do.FOE_POINTS) and not changed["then"][at]["amount"]:
                raise inputs[0].field.refusal("0 would do nothing.")
            return finishing(card)(changed)

        return Editor(label, [inside(one) for one in inputs], finish)

    if do is Do.LASTING:
        return {
            way: editor(
                f"For the round: {said} units",
                [_whom(deed, said), *within(way, boost_inputs(deed.get(way, {})))],
            )
            for way, said in _WAYS.items()
        }
    inputs = _inputs(shared, card, deed)
    return {do.value: editor(DEED_NAMES[do], inputs)} if inputs else {}


def _inputs(shared: Tables, card: Tables, deed: Tables) -> list[Input]:
    match do := Do(deed["do"]):
        case Do.ACT:
            actions = {action.value: name for action, name in ACTION.items()}
            alone = "Leave empty if it is only the unit that the card is played on"
            near = "In hexes from that unit. Leave empty for anywhere"
            return [
                choice(deed, "actions", "Which actions", actions, "Each makes one", many=True),
                number(Deed, deed, "units", "How many units", alone),
                number(Deed, deed, "within", "Within", near),
            ]
        case Do.MARKER:
            own = [
                (id, m["name"]) for id, m in shared["markers"].items() if m["side"] == card["side"]
            ]
            more = "To add another, see Markers"
            return [choice(deed, "marker", "Which marker", dict(own[:25]), more)] if own else []
        case Do.SACRIFICE:
            return [choice(deed, "do", "The effect", {do.value: DEED_NAMES[do]})]
    label, hint, least, most = _AMOUNTS[do]
    return [number(Deed, deed, "amount", label, hint, required=True, limits=(least, most))]


def _whom(deed: Tables, said: str) -> Input:
    options = {
        f"{whom}/{only}": f"{said} {units.lower()}{limit}"
        for whom, units in _WHOM.items()
        for only, limit in _ONLY.items()
    }
    held = {"on": f"{deed['on']}/{deed.get('only', '')}"} if "on" in deed else {}

    def write(changed: Tables, text: str) -> None:
        changed["on"], only = text.split("/")
        put(changed, "only", only)

    return replace(choice(held, "on", "For the rest of the round", options), put=write)


def _clearing(card: Tables) -> Editor:
    deeds = card.get("then", [])
    parts = {"boost": "Its dice and re-rolls"} if card.get("boost") else {}
    parts |= {f"{at}-{deed['do']}": DEED_NAMES[Do(deed["do"])] for at, deed in enumerate(deeds)}
    parts |= {"partner": "A second unit joins"} if card.get("choose") == Choice.PARTNER else {}

    def write(changed: Tables, text: str) -> None:
        gone = text.split()
        put(
            changed,
            "then",
            [one for at, one in enumerate(deeds) if f"{at}-{one['do']}" not in gone],
        )
        if "boost" in gone:
            del changed["boost"]
        if "partner" in gone or changed.get("choose") != Choice.PARTNER:
            changed.pop("choose", None)

    menu = replace(choice({}, "gone", "Which", parts, many=True), put=write)
    return Editor("Take an effect away", [menu], finishing(card))
