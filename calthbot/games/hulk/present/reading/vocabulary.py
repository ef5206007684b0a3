"""The language's own words, and the mending of slips in them and in a mission's names."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

from calthbot.core.refusals import Refused
from calthbot.core.typed import slips
from calthbot.core.words import listed
from ...rules.mission import Content
from ...rules.procedure import Question
from ...rules.squares import Facing
from .words import Name, Word, Words, name_of, split

T = TypeVar("T")
_LETTERS_A_SLIP = 4
HELP = "`/do help` lists the orders."


class Verb(Enum):
    MOVE = auto()
    APPROACH = auto()
    STEP = auto()
    FORWARD = auto()
    BACK = auto()
    CLIMB = auto()
    FACE = auto()
    TURN = auto()
    OPEN = auto()
    CLOSE = auto()
    SHOOT = auto()
    BURN = auto()
    ASSAULT = auto()
    ATTACK = auto()
    VOLLEY = auto()
    OVERWATCH = auto()
    GUARD = auto()
    CLEAR = auto()
    RELOAD = auto()
    CONVERT = auto()
    SEAL = auto()
    USE = auto()
    LEAVE = auto()
    MORPH = auto()
    CAST = auto()
    SUMMON = auto()
    MIASMA = auto()
    TELEPORT = auto()
    JINX = auto()
    SWITCH = auto()
    CONTROL = auto()
    CHARGE = auto()
    GATHER = auto()
    ADVANCE = auto()
    FUSILLADE = auto()
    PLACE = auto()
    AUTO = auto()
    SHEET = auto()
    REDRAW = auto()
    SKIP = auto()
    END = auto()
    CP = auto()


class Habit(Enum):
    """A standing order, as the start of its route."""

    CLEAR = "jams clear"
    LEAVE = "jams leave"
    SHOOT = "within"
    HOLD = "within 0"
    KEEP = "keep"
    ASK = "ask"
    NEVER_ASK = "ask nothing"


def _phrases(spellings: Mapping[T, str]) -> dict[Name, T]:
    return {name_of(one): thing for thing, every in spellings.items() for one in every.split(",")}


VERBS = _phrases(
    {
        Verb.MOVE: "move, go, walk, run, to, enter, come, mv, head",
        Verb.APPROACH: "approach, follow",
        Verb.STEP: "step",
        Verb.FORWARD: "forward, ahead, fwd, move forward, go forward, step forward",
        Verb.BACK: "back, backward, retreat, move back, go back, step back, fall back",
        Verb.CLIMB: "climb, climb up, climb down",
        Verb.FACE: "face, facing, look",
        Verb.TURN: "turn, rotate",
        Verb.OPEN: "open",
        Verb.CLOSE: "close, shut",
        Verb.SHOOT: "shoot, fire, open fire, throw",
        Verb.BURN: "burn, flame, torch",
        Verb.ASSAULT: "assault, close assault, fight, melee, hit, smash, cut",
        Verb.ATTACK: "attack, kill",
        Verb.VOLLEY: "volley",
        Verb.OVERWATCH: "overwatch, ow, watch, over watch, cover, go overwatch, set overwatch",
        Verb.GUARD: "guard, go guard, set guard, stand guard",
        Verb.CLEAR: "clear, clear jam, unjam",
        Verb.RELOAD: "reload",
        Verb.CONVERT: "convert, reveal, flip",
        Verb.SEAL: "seal",
        Verb.USE: "use, work, operate, activate, light, disrupt",
        Verb.LEAVE: "leave, exit, escape",
        Verb.MORPH: "morph",
        Verb.CAST: "cast",
        Verb.SUMMON: "summon, telepathic summons",
        Verb.MIASMA: "miasma",
        Verb.TELEPORT: "teleport",
        Verb.JINX: "jinx",
        Verb.SWITCH: "switch",
        Verb.CONTROL: "control",
        Verb.CHARGE: "charge, rush, swarm",
        Verb.GATHER: "gather, lurk, mass",
        Verb.ADVANCE: "advance",
        Verb.FUSILLADE: "fusillade",
        Verb.PLACE: "place, deploy, put",
        Verb.AUTO: "auto",
        Verb.SHEET: "sheet, change sheet, field, muster, take",
        Verb.REDRAW: "redraw, redraw cp",
        Verb.SKIP: "skip, pass, wait",
        Verb.END: "end, end turn, done, finish",
        Verb.CP: "cp, command points, use cp, spend cp",
    }
)
FACINGS = _phrases(
    {
        Facing.NORTH: "north, n, up",
        Facing.EAST: "east, e, screen right, right of screen",
        Facing.SOUTH: "south, s, down",
        Facing.WEST: "west, w, screen left, left of screen",
    }
)
QUARTERS = _phrases(
    {-1: "left, anticlockwise", 1: "right, clockwise", 2: "around, round, about, 180"}
)
"""Turns, clockwise."""
UNTIL_DEAD = _phrases({True: "until dead, till dead, until it dies, until broken, repeatedly"})
TIMES = _phrases({1: "once, again", 2: "twice", 3: "thrice"})
REPLIES = _phrases(
    {
        True: "yes, y, ok, reroll, re roll, parry, turn, turn round, turn around",
        False: "no, n, pass, skip, keep, stay, hold, nobody, none",
    }
)
HABITS = _phrases(
    {
        Habit.CLEAR: "always clear jams, always unjam",
        Habit.LEAVE: "never clear jams, never unjam",
        Habit.SHOOT: "always shoot within, always fire within, shoot within",
        Habit.HOLD: "never shoot, never fire",
        Habit.KEEP: "keep, always keep",
        Habit.ASK: "ask, ask me, always ask, always ask me",
        Habit.NEVER_ASK: "never ask, never ask me, dont ask, dont ask me",
    }
)
TOPICS = _phrases(
    {
        Question.REACT: "reacting, reactions, cp",
        Question.PLACE: "placing, blips",
        Question.FACE: "facing",
        Question.REROLL: "rerolling, rerolls, re rolls, parry, guard, tough",
        Question.TURN: "turning",
        Question.LOOK_OUT: "look out sir",
        Question.ARM: "arming, guns",
    }
)
ALL = ("all", "everyone", "everybody")
NEAREST = ("nearest", "closest")
DOORS = _phrases({True: "door, bulkhead, blast door, rubble"})
ENTRY, LADDER, ENEMY, SQUAD, TOWARDS = "entry", "ladder", "enemy", "squad", "toward"

WEAK = frozenset(word for table in (VERBS, FACINGS) for name in table for word in name) | {SQUAD}
"""These may be part of a name, such as "assault cannon", but are never the whole of one."""
_TABLES = (VERBS, FACINGS, QUARTERS, UNTIL_DEAD, TIMES, REPLIES, DOORS, HABITS, TOPICS)
_OWN = {word for table in _TABLES for name in table for word in name}
_OWN |= {
    *ALL,
    *NEAREST,
    ENTRY,
    LADDER,
    ENEMY,
    SQUAD,
    TOWARDS,
    "rest",
    "x",
    "time",
    "square",
    "space",
    "help",
    "undo",
    "everything",
}


def lexicon(content: Content) -> list[str]:
    """Every word that means something in this mission."""
    return sorted(_OWN.union(*map(name_of, _names(content))))


def _names(content: Content) -> Iterator[str]:
    mission, figures = content.scenario, content.figures
    for fighter in figures.fighters.values():
        yield from (fighter.name, *fighter.also)
    yield from (weapon.name for weapon in figures.weapons.values())
    yield from (sheet.name for sheet in mission.sheets.values())
    yield from (one.name for one in mission.squads)
    yield from (one.name for one in mission.objectives)
    yield from (one.name for one in mission.map.rooms)
    yield from (f"{ENTRY} {one.id}" for one in mission.entries)


def understood(text: str, known: list[str]) -> Words:
    """`known` is the mission's lexicon."""
    return Words([_mended(word, known) for word in split(text)])


def _mended(word: Word, known: list[str]) -> Word:
    """A slip is mended only if one word is nearer than any other."""
    if word.is_number or word.is_square or word.text in known:
        return word
    found = slips(word.text, known)
    fewest = min(found.values(), default=0)
    nearest = [name for name in found if found[name] == fewest]
    choices = listed((f"`{name}`" for name in nearest), "or")
    if len(nearest) == 1 and _is_slip_for(word.text, nearest[0], fewest):
        return replace(word, text=nearest[0])
    hint = f" Did you mean {choices}?" if fewest == 1 and word.text[1:] else ""
    raise Refused(f"{word} is not an order, or the name of anything here.{hint} {HELP}")


def _is_slip_for(typed: str, word: str, number: int) -> bool:
    """Short words are too like each other, as "shot" is to "shut", and no slip ends a turn."""
    is_swap = number == 1 and sorted(typed) == sorted(word)
    is_near = is_swap or number <= (len(word) - 1) // _LETTERS_A_SLIP
    return is_near and VERBS.get((word,)) is not Verb.END
