"""The forms for profiles, damage locations, squads and weapons."""

from calthbot.core.form import MOST_FIELDS, Field
from calthbot.core.refusals import Refused
from calthbot.core.source import Source
from calthbot.core.words import count, listed
from ....content import vocabulary
from ....content.entered import new_id
from ....content.tidy import Tables
from ....rules.armoury import Critical, Gear, GearKind, Location, Profile, Slot
from .fields import Editor, Input, choice, flags, kit, kit_text, number, read_kit, within, words

TRAITS = {
    "leader": "A leader: known by its own name, not its weapon's",
    "character": "A named character: never sacrificed",
    "relentless": "Never Pinned, and walks through Obstructions",
}
_CRITICAL_FLAGS = {
    "pierce": "The first target model has Armour 0",
    "halve_armour": "The first target model has half its Armour",
    "rerolls_at_will": "Re-roll misses as often as you dare",
    "spreads": "The shot goes on to an enemy next to the target",
}
_OPTIONS = "One option a line, the usual one first. Join two weapons with +"


def profile_editors(shared: Tables, profile: Tables) -> dict[str, Editor]:
    def stat(key: str, label: str) -> Input:
        return number(Profile, profile, key, label, required=True)

    if locations := profile.get("locations"):
        falls = "How many damaged locations remove it"
        body = [
            number(
                Profile,
                profile,
                "falls_at",
                "Destroyed at",
                falls,
                required=True,
                limits=(1, len(locations)),
            )
        ]
    else:
        body = [stat("armour", "Armour"), stat("stamina", "Stamina"), stat("bulk", "Bulk")]
    carried = "Such as: bolt pistol + chainsword. A squad's options come before this"
    glyphs = {name: name for name in vocabulary.GLYPHS}

    def add(entry: Tables) -> None:
        new = entry.pop("new")
        id = new_id(new["name"], {at["id"]: at for at in entry["locations"]})
        entry["locations"].append({"id": id, "source": Source.PACK.value} | new)

    adding = Editor("Add a damage location", within("new", _location_values({})), add)
    has_room = 0 < len(locations or ()) < vocabulary.key(Profile, "locations").items
    return {
        "values": Editor(
            "Enter its values",
            [
                stat("assault", "Assault"),
                *body,
                kit(shared["gear"], profile, "gear", "Weapons", carried),
            ],
        ),
        "rules": Editor(
            "Name and special rules",
            [
                words(Profile, profile, "name", "Name"),
                number(Profile, profile, "initiative_dice", "Extra Initiative dice"),
                flags(profile, "traits", "Special rules", TRAITS),
                choice(profile, "glyph", "Its symbol on the board", glyphs),
            ],
        ),
    } | ({"location": adding} if has_room else {})


def _location_values(location: Tables) -> list[Input]:
    return [
        words(Location, location, "name", "Name"),
        words(Location, location, "short", "Short name", "Shown under the board"),
        number(Location, location, "armour", "Armour", required=True),
        number(Location, location, "stamina", "Stamina", required=True),
    ]


def location_editors(shared: Tables, location: Tables) -> dict[str, Editor]:
    def lost(key: str, label: str) -> Input:
        return number(Location, location, key, label, "Leave empty for none")

    useless = "Such as: multi-melta + assault cannon"
    return {
        "values": Editor("Enter its values", _location_values(location)),
        "damage": Editor(
            "Once it is damaged",
            [
                lost("armour_loss", "Armour lost by every location"),
                lost("shoot_loss", "Dice lost when shooting"),
                lost("assault_loss", "Dice lost in melee"),
                kit(shared["gear"], location, "destroys", "Weapons that are lost", useless),
                flags(location, "also", "Also", {"stops_running": "It cannot Run"}),
            ],
        ),
    }


def squad_editors(shared: Tables, squad: Tables) -> dict[str, Editor]:
    slots, editors = squad.get("slots", []), {}
    for start in range(0, len(slots), MOST_FIELDS):
        inputs = [
            _slot(shared["gear"], slot, slot is slots[start])
            for slot in slots[start : start + MOST_FIELDS]
        ]
        label = "More of its options" if start else "Enter its options"
        editors[f"options{start or ''}"] = Editor(label, inputs, _mend_presets)
    if len(slots) >= vocabulary.key(vocabulary.SHARED["squads"], "slots").items:
        return editors
    models = {
        str(n): f"{n}: {shared['profiles'][id]['name']}"
        for n, id in enumerate(squad["models"][:25], 1)
    }

    def write(slot: Tables, text: str) -> None:
        slot["options"] = _read_options(shared["gear"], text)

    def add(entry: Tables) -> None:
        slot = entry.pop("new")
        id = new_id(slot["name"], {one["id"]: one for one in slots})
        entry["slots"] = [*slots, {"id": id} | slot | {"model": int(slot["model"])}]

    inputs = [
        words(Slot, {}, "name", "What the choice is called", "Such as: Heavy weapon"),
        choice({}, "model", "Which model has it", models, "It carries only what is chosen for it"),
        Input(Field("options", "Options", hint=_OPTIONS, long=True), write),
    ]
    return editors | {"add": Editor("Add a choice", within("new", inputs), add)}


def _slot(gear: Tables, slot: Tables, is_first: bool) -> Input:
    def write(squad: Tables, text: str) -> None:
        changed = [slot | {"options": _read_options(gear, text)}] if text else []
        at = squad["slots"].index(slot)
        squad["slots"][at : at + 1] = changed

    value = "\n".join(kit_text(gear, option) for option in slot["options"])
    hint = f"{_OPTIONS}. Empty it to take the choice away" * is_first
    return Input(Field(slot["id"], slot["name"], value, hint, required=False, long=True), write)


def _read_options(gear: Tables, text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines:
        raise Refused("give at least one option.")
    if len(lines) == 1 and "," in text:
        raise Refused("put each option on a line of its own, and join one option's weapons with +.")
    options: list[list[str]] = []
    for option in (read_kit(gear, line) for line in lines):
        if sorted(option) not in map(sorted, options):
            options.append(option)
    if len(options) > (most := vocabulary.key(Slot, "options").items):
        raise Refused(f"{most} options is the most.")
    return options


def _mend_presets(squad: Tables) -> str:
    """A preset keeps what is still on offer, and takes the usual option for the rest."""
    offered = {slot["id"]: slot["options"] for slot in squad["slots"]}
    changed = []
    for name, kits in squad.get("presets", {}).items():
        kept = {
            id: option
            for id, chosen in kits.items()
            for option in offered.get(id, ())
            if sorted(option) == sorted(chosen)
        }
        changed += [name] * (len(kept) < len(kits))
        squad["presets"][name] = kept
    if not changed:
        return ""
    return (
        f"{count(len(changed), 'ready-made loadout')} used an option that is gone, and will take "
        f"the first one instead: {listed(changed)}."
    )


def gear_editors(shared: Tables, gear: Tables) -> dict[str, Editor]:
    def critical(key: str, label: str) -> Input:
        return number(Critical, effect, key, label, "")

    effect = gear.get("critical", {})
    shoots = gear["kind"] == GearKind.RANGED and not gear.get("modes")
    dice = (1, vocabulary.key(Gear, "shoot").most)
    values = [
        words(Gear, gear, "name", "Name"),
        *[number(Gear, gear, "shoot", "Shoot", required=True, limits=dice)] * shoots,
        *[number(Gear, gear, "reach", "Longest range", "In hexes. Empty is any range")] * shoots,
        number(Gear, gear, "assault", "Assault"),
        number(Gear, gear, "melee_dice_per_target", "Melee dice for each model in the target"),
    ]
    effects = [
        critical("drain", "Tactical points that the target loses"),
        critical("dice", "More dice to roll"),
        critical("rerolls", "Dice that may be re-rolled"),
        critical("stamina", "The first target model's Stamina becomes"),
        flags(effect, "also", "Also", _CRITICAL_FLAGS),
    ]
    rarer = [
        critical("dice_per_target", "More dice for each model in the target"),
        critical("dice_per_critical", "More dice for each Critical"),
        critical("within", "It works only within this many hexes"),
        critical("overheats_on", "Criticals on added dice that kill the bearer"),
        critical("breaks_on", "Criticals that wreck the weapon"),
    ]
    editors = {"values": Editor("Enter its values", values)}
    if not gear.get("modes"):
        editors["critical"] = Editor("Critical Effect", within("critical", effects))
        editors["rarer"] = Editor("More of its Critical Effect", within("critical", rarer))
    return editors
