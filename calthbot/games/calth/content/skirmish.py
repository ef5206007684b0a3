"""The small scenario that a map entered by form is played as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from ..rules.terms import Side
from .tidy import Tables

_SIDES = {Side.ULTRAMARINES: "Ultramarines", Side.WORD_BEARERS: "Word Bearers"}
_TIME_IS_UP = "The skirmish is over"

ZONES = {side.value: {"name": f"{name} Deployment Zone"} for side, name in _SIDES.items()}


@dataclass(frozen=True, slots=True)
class Skirmish:
    name: str
    squads: Mapping[str, Sequence[str]]
    """By side."""
    size: int = 5
    """The most models that any squad brings."""
    rounds: int = 6

    @classmethod
    def usual(cls) -> "Skirmish":
        return cls("Skirmish", dict.fromkeys(ZONES, ("tactical",)))

    @classmethod
    def of(cls, scenario: Tables) -> "Skirmish | None":
        """None unless `written` made it."""
        rules, forces = scenario.get("rules", ()), scenario.get("forces")
        last = rules[-1] if len(rules) == len(Side) + 1 else {}
        if last.get("name") != _TIME_IS_UP or "round" not in last or not forces:
            return None
        squads = {side: [f["squad"] for f in forces if f["side"] == side] for side in ZONES}
        size = max(force.get("size", 1) for force in forces)
        return cls(scenario.get("name", ""), squads, size, last["round"])

    def written(self, squads: Tables) -> Tables:
        """All but its map. `squads` are those that there are to choose from."""
        forces = [
            {"id": side[0] + letter, "side": side, "squad": id}
            | {"size": min(self.size, len(squads[id]["models"]))}
            | {"preset": next(iter(squads[id].get("presets", ())), "")}
            for side, ids in self.squads.items()
            for letter, id in zip(ascii_lowercase, ids, strict=False)
        ]
        wins: list[Tables] = [
            {"name": f"None of the {name} is left", "when": "casualty", "side": side.value}
            | {"none_left": True, "do": "win", "winner": side.enemy.value}
            for side, name in _SIDES.items()
        ]
        draw = {"name": _TIME_IS_UP, "when": "round-end", "round": self.rounds, "do": "draw"}
        victory = f"Remove every enemy model. It is a draw if round {self.rounds} ends first."
        return {
            "name": self.name,
            "briefing": "A skirmish on a map of your own.",
            "forces": forces,
            "setup": [
                {"side": side, "forces": [f["id"] for f in forces if f["side"] == side]}
                | {"zone": side}
                for side in reversed(ZONES)
            ],
            "aims": {side.value: {"text": f"Remove all the {_SIDES[side.enemy]}"} for side in Side},
            "rules": [*wins, draw],
            "notes": [{"name": "Victory", "text": victory}],
        }
