"""The costliest use of each command that has been found. `holds` fills in what is left out."""

from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase

Options = dict[str, str | int | bool | bytes]

ALICE, BOB = 3 * 10**17, 3 * 10**17 + 1
PACK = Path(__file__).with_name("largest-pack.toml").read_bytes()
FIRST_BUTTON = ""
"""In place of a command: a press of the first button on the last reply."""
BIG_ROLL = "1000d6"

_BOUT: Options = {"attacker": "2 brute", "defender": "6 veteran", "dice": 20}
_VOLLEY: Options = {
    "attacks": "4",
    "weapons": 60,
    "skill": 2,
    "strength": 8,
    "toughness": 4,
    "save": 7,
    "damage": "8D3",
    "mortals": "8D3",
    "wounds": 120,
    "models": 5,
    "ignore": 6,
}


@dataclass(frozen=True)
class Use:
    """A command in a fresh copy of one long game on the largest pack, with Alice to act."""

    options: Options = field(default_factory=dict)
    after: tuple[tuple[int, str, Options], ...] = ()
    """Who says what first."""


def _adjusted(changes: str) -> tuple[tuple[int, str, Options], ...]:
    return (ALICE, "game adjust", {"changes": changes}), (BOB, "game agree", {})


def _said(*commands: tuple[str, Options]) -> tuple[tuple[int, str, Options], ...]:
    return tuple((ALICE, *command) for command in commands)


_SURE: Options = {"confirm": True}
_ARMY = [(column, row) for column in ascii_uppercase[:15] for row in (25, 26)]
_ADJUSTMENT = "; ".join(f"move {c}{r} {c}{r - 5}" for c, r in _ARMY)
_SQUADS: Options = {"units": ", ".join(f"Squad {n}" for n in range(20))}
_OVER = _said(("game resign", _SURE))
_CAMPAIGN = _OVER + _said(("campaign new", {"computer": "recruit"}))
_ROLLING = _adjusted("dice real") + _said(("shoot", {"unit": "M25", "target": "M2"}))
_PICKING = _adjusted("cards real") + _adjusted("hand blue 1; hand red 0; cards bot")
_HULK, _CHAOS = _said(("hulk new", {"sections": 3})), _said(("hulk new", {"battle": "Chaos"}))
_HERESY = _said(("heresy new", {}))
_BATTLE = _HERESY + _said(("heresy battle", {"iterations": 16}))
_FIGHT = _BATTLE + _said(("heresy draw", {"imperial": 99, "traitor": 99}), (FIRST_BUTTON, {}))
_BLOW = _FIGHT + _said(("heresy play", {"cards": 1, "damage": 99}))
_WH40K = _said(
    ("wh40k new", {"mission": "underground", "side": "Defender", "cp": 9, "theatre": "cavern"})
)
COMPANIONS = {"hulk": Use(after=_HULK), "heresy": Use(after=_HERESY), "wh40k": Use(after=_WH40K)}
"""For their commands that are not listed."""

USES = {
    "game new": Use({"scenario": "7", "computer": "captain"}, _OVER),
    "game join": Use(after=(*_OVER, (BOB, "game new", {"scenario": "7"}))),
    "game adjust": Use({"changes": _ADJUSTMENT}),
    "game agree": Use(after=((BOB, "game adjust", {"changes": _ADJUSTMENT}),)),
    "game pause": Use({"days": 1}),
    "game pace": Use({"pace": "live"}),
    "game handover": Use({"computer": "captain"}),
    "game move": Use(after=_OVER),
    "game resign": Use(_SURE),
    "game close": Use(_SURE),
    "game rematch": Use(after=_OVER),
    "game review": Use(after=_OVER),
    "game export": Use(after=_OVER),
    "campaign new": Use({"computer": "recruit"}, _OVER),
    "campaign record": Use(after=_CAMPAIGN),
    "campaign abandon": Use(_SURE, _CAMPAIGN),
    "tutorial": Use(after=_OVER),
    "deploy": Use(after=_OVER + _said(("game new", {"scenario": "7", "computer": "recruit"}))),
    "loadout": Use(
        {"squad": "Tactical Squad"},
        _OVER + _said(("game new", {"scenario": "4", "computer": "recruit"})),
    ),
    "assault": Use(after=_adjusted("move M25 M3")),
    "dice": Use({"faces": "10 crit"}, _ROLLING),
    "choose": Use(after=_PICKING),
    "arm": Use(after=_PICKING + _said(("choose", {"option": "Overwatch"}))),
    "hint": Use(after=tuple((user, "hint", {"allow": True}) for user in (ALICE, BOB))),
    "card": Use(after=_adjusted("cards real; hand blue 4")),
    "plan": Use({"steps": "; ".join(f"{c}{r} toward {c}{r}" for c, r in _ARMY[:24])}),
    "do": Use({"orders": "; ".join(f"{c}{r} shoot if 99% else hold" for c, r in _ARMY[:24])}),
    "sight": Use(),
    "unit": Use({"hex": "M25"}),
    "rules": Use({"topic": "what does pinned mean " * 4}),
    "board": Use({"text": True}),
    "games": Use({"server": True}),
    "play": Use(after=_HULK + _HERESY + _WH40K),
    "roll": Use({"dice": "1000d6! ro1 kh500"}),
    "odds roll": Use({"dice": "250d6"}),
    "attack": Use(_BOUT),
    "odds attack": Use(_BOUT),
    "reminders": Use({"zone": "Eastern Time", "quiet": "22:00-07:30", "digest": "8:00"}),
    "pack add": Use({"file": PACK}),
    "pack preview": Use({"file": PACK}),
    "pack edit": Use(after=_said(("pack add", {"file": PACK}))),
    "hulk new": Use({"sections": 3}),
    "hulk shoot": Use({"who": "Flamer Marine", "target": ", ".join(["purestrian"] * 12)}, _HULK),
    "hulk assault": Use({"who": "Terminator", "target": "Purestrain"}, _HULK),
    "hulk act": Use(
        {"action": "Reload", "who": "Assault Cannon Marine"},
        _HULK + _said(("hulk shoot", {"who": "Assault Cannon Marine", "target": "Purestrain"})),
    ),
    "hulk cp": Use(after=_CHAOS),
    "hulk morph": Use({"weapon": "reaper"}, _CHAOS),
    "hulk volley": Use(
        {"who": "Dreadnought", "weapons": "heavy bolters, heavy flamer"},
        _CHAOS + _said(("hulk next", {})),
    ),
    "hulk book": Use({"number": 5}, _CHAOS),
    "hulk reveal": Use(after=_HULK + _said(("hulk join", {}), ("hulk next", {}))),
    "hulk undo": Use(after=_HULK + _said(("hulk next", {}))),
    "heresy undo": Use(after=_BATTLE),
    "wh40k undo": Use(after=_WH40K + _said(("wh40k cp", {"change": 1}))),
    "wh40k roll": Use(after=_WH40K + _said(("wh40k next", {}))),
    "wh40k score": Use({"what": "warlord"}, _WH40K + _said(("wh40k next", {}))),
    "heresy new": Use(),
    "heresy track": Use(
        dict.fromkeys(("event", "orders", "refresh"), " ".join(map(str, range(1, 37)))), _HERESY
    ),
    "heresy markers": Use({"imperial": 8}, _HERESY),
    "heresy draw": Use(after=_BATTLE),
    "heresy play": Use({"cards": 1}, _FIGHT),
    "heresy effect": Use(after=_BLOW),
    "heresy resist": Use({"cards": 1}, _BLOW),
    "heresy cover": Use({"fortification": "breached"}, _FIGHT),
    "heresy adjust": Use({"imperial": 3}, _FIGHT),
    **{f"heresy {end}": Use(after=_FIGHT) for end in ("rout", "wiped")},
    "heresy retreat": Use(after=_BLOW + _said(("heresy resist", {"cards": 0, "shields": 0}))),
    "wh40k new": Use({"mission": "underground"}),
    "wh40k attack": Use(_VOLLEY, _WH40K),
    "wh40k odds": Use(_VOLLEY, _WH40K),
    "wh40k reserve": Use(_SQUADS | {"side": "Attacker"}, _WH40K + _said(("wh40k join", {}))),
    "wh40k hide": Use(_SQUADS, _WH40K),
    "wh40k reveal": Use(after=_WH40K + _said(("wh40k hide", _SQUADS))),
    "wh40k search": Use(
        after=_said(
            ("wh40k new", {"mission": "Extraction", "side": "Defender"}),
            ("wh40k join", {}),
            ("wh40k rolloff", {}),
            ("wh40k hide", {"zone": "B"}),
            *[("wh40k next", {})] * 3,  # The second is taken for a doubled command.
            ("wh40k next", {"to": "End of the turn"}),
        )
    ),
}
