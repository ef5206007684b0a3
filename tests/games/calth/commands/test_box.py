"""`/pack edit`: entering a box by form."""

import json
import tomllib
from dataclasses import fields, replace

import jsonschema
import pytest

from calthbot.cli import main
from calthbot.core.files import ContentError
from calthbot.core.refusals import Refused
from calthbot.core.source import Source
from calthbot.games.calth.content import entered, writing
from calthbot.games.calth.content.shelf import Pack, built_in
from calthbot.games.calth.present.reading.hex_lists import hexes_text, read_edges, read_hexes
from calthbot.games.calth.present.screens.box import changes, effects, maps, subjects
from calthbot.games.calth.rules.deck import Boost, Deed, Do, Needs, Window
from calthbot.games.calth.table import shelves
from tests.chat.club import fields as held, labels, text
from tests.games.calth.commands.owner import Owner
from tests.packs import FIVE_LINES, SEVENTH


@pytest.fixture
async def owner(evening, monkeypatch):
    """Without the trial games, which the test on SimCord plays."""
    monkeypatch.setattr(shelves, "trouble", lambda content: None)
    owner = Owner(evening.hall.database)
    await owner.go("pack")
    return owner


async def refusal(owner, label, **typed):
    before = await owner.stack()
    with pytest.raises(Refused) as caught:
        await owner.fill(label, **typed)
    assert (await owner.stack()).own == before.own
    return str(caught.value)


async def test_a_profile_a_card_and_a_map_are_entered_by_form_and_played_with(
    club, capsys, tmp_path
):
    dave = club.moderator()

    async def attack():
        result = await dave.slash(club.channel, "attack", attacker="sedd", defender="terminator")
        return text(result.response)

    assert "`/pack edit`" in await attack()
    assert "Manage Server" in text(await club.say(club.carol, "pack edit"))
    assert labels(await club.say(club.carol, "pack status")) == ["Home"]
    assert labels(await club.say(dave, "pack status"))[-1] == "Home"
    panel = await club.press(dave, await club.say(dave, "pack status"), "Models")
    panel = await club.pick(dave, panel, "Terminator")
    opened = await club.open_form(dave, panel, "Enter its values")
    assert held(opened)["armour"] == "5" and held(opened)["gear"] == "combi-bolter + power fist"
    panel = await club.submit(dave, opened, armour="6", stamina="3+")
    assert "**Stamina:** write a whole number from 1 to 12, not `3+`" in text(panel)
    await club.restart()
    panel = await club.fill(dave, panel, "Open the form again", stamina="3")
    assert "Armour 6 · Stamina 3" in text(panel)
    assert "Armour 6 · Stamina 3" in text(await club.say(club.carol, "rules", topic="terminator"))

    panel = await club.press(dave, await club.say(dave, "pack edit"), "Ultramarines cards")
    panel = await club.fill(dave, panel, "Add a card", name="Fresh Orders", when=["turn"])
    panel = await club.press(dave, panel, "Add an effect")
    panel = await club.fill(dave, panel, "Your unit gains", amount="+2")
    assert "Choose one of your units. The unit gains 2 TP." in text(panel)

    panel = await club.press(dave, await club.say(dave, "pack edit"), "Maps")
    panel = await club.press(dave, panel, "A new skirmish")
    blank = club.image(panel)
    panel = await club.fill(dave, panel, "Floor", floor="a1 to e3", blocked="c1", rubble="C3")
    assert club.image(panel) != blank and "Deployment Zone** has no hexes" in text(panel)
    assert "7" not in await club.suggest(club.alice, "game new", "scenario")
    zones = {"ultramarines": "a1-3", "word-bearers": "e1,e2 E3"}
    panel = await club.press(dave, await club.fill(dave, panel, "Zones", **zones), "Put it in play")
    panel = await club.fill(dave, panel, "Name and forces", ultramarines=["terminators"], size="2")
    whom = text(await club.press(dave, panel, "Play on it"))
    assert "Scenario 7: Skirmish" in whom and "Against whom?" in whom

    file = club.download(await club.say(dave, "pack export", what=f"pack {entered.NAME}"))
    again = await club.say(dave, "pack add", file=("box.toml", file))
    assert "is updated" in text(again) and "Changes nothing" in text(again)
    assert "Scenario 7: Skirmish" in labels(await club.press(dave, again, "New game"))
    (tmp_path / "box.toml").write_bytes(file)
    main(["check", "box.toml"])
    assert "Fresh Orders" in capsys.readouterr().out

    await club.start("7")
    await club.say(club.alice, "game adjust", changes="cards real; hand blue 1")
    await club.say(club.bob, "game agree")
    unit = (await club.suggest(club.alice, "hold", "unit"))[0]
    played = await club.say(club.alice, "card", card="Fresh Orders", on=unit)
    view = (await club.table()).view()
    assert "play **Fresh Orders**" in text(played) and view.position.units[unit].points == 4
    assert view.content.profiles[view.position.units[unit].models[0].profile].armour == 6
    assert len(view.board.terrain) == 14 and view.board.terrain["C3"] == "rubble"
    assert "`/pack edit`" not in await attack()


def test_every_form_sent_back_unchanged_changes_no_value():
    shelf, tried = built_in(), 0
    for group in subjects.GROUPS.keys() - {"maps"}:
        for subject in subjects.in_group(shelf, group):
            for name, editor in changes.editors(shelf, subject).items():
                if name.startswith("add") or name in ("clear", "location"):
                    continue
                filled = {one.field.key: one.field.value for one in editor.inputs}
                entry, _ = editor.read(subject.entry, filled)
                assert said(entry) == said(subject.entry), (subject.id, name)
                tried += 1
    for number in shelf.written:
        one = maps.MapEntry(shelf, {}, number)
        assert one.lacks() == []
        for editor in one.editors().values():
            table, _ = editor.read(one.table, {i.field.key: i.field.value for i in editor.inputs})
            assert said(table) == said(one.table)
    assert tried > 150


def said(entry):
    if isinstance(entry, dict):
        return {key: said(value) for key, value in entry.items() if value}
    return sorted(map(json.dumps, map(said, entry))) if isinstance(entry, list) else entry


async def test_status_leads_through_what_is_left_and_confirming_counts(owner):
    assert "**Models:** 6 of 6" in owner.text
    assert "**Veteran** is confirmed" in await owner.press("Next: Veteran", "It matches my box")
    stale = owner.route("It matches my box")
    await owner.fill("Enter its values")
    assert "### Sergeant" in owner.text and "stand-in" not in owner.text
    assert "changed after you were shown it" in await owner.go(stale)
    await owner.go("pack show locations gharax.legs")
    await owner.fill("Once it is damaged", shoot_loss="one", also="")
    status = await owner.go("pack")
    assert "**Models:** 4 of 6" in status and "**Damage locations:** 3 of 6" in status
    content = await owner.content()
    assert content.profiles["sergeant"] == replace(
        built_in().content.profiles["sergeant"], source=Source.PACK
    )
    legs = content.profiles["gharax"].locations[3]
    assert (legs.shoot_loss, legs.stops_running) == (1, False)
    for id in ("veteran", "sergeant", "gharax"):
        await owner.go(f"pack show profiles {id}")
        await owner.press("Forget my entry", "Forget it")
    assert not (await owner.stack()).own


async def test_a_refusal_names_each_field_that_is_wrong(owner):
    await owner.go("pack show profiles aethon")
    cause = await refusal(owner, "Enter its values", bulk="4", gear="chainfist, lasgun")
    assert "**Bulk:** write a whole number from 1 to 3" in cause
    assert "**Weapons:** `lasgun` is not a weapon" in cause
    cause = await refusal(
        owner, "Enter its values", assault="8", gear="heavy bolter and assault cannons, multimelta"
    )
    assert cause.startswith("**Weapons:** a Captain Aethon could roll")
    await owner.go("pack show profiles veteran")
    cause = await refusal(owner, "Enter its values", bulk="3")
    assert "**Scenario 1:** Word Bearers Deployment Zone is too small" in cause
    await owner.fill("Name and special", name="**@everyone** <@1>")
    assert "@everyone" not in owner.text and "<@1>" not in owner.text


async def test_squad_options_change_and_the_ready_made_loadouts_follow(owner):
    await owner.press("Squad options", "Tactical Squad")
    assert "a line of its own" in await refusal(owner, "Enter its", special="flamer, meltagun")
    options = "Bolter\n- heavy flamer\n\nMelta gun and a chainsword"
    assert "3 ready-made loadouts used" in await owner.fill("Enter its", special=options, gun="")
    await owner.fill("Add a choice", name="Spare gun", model="5", options="boltgun\nflamer")
    squad = (await owner.content()).squads["tactical"]
    assert [slot.id for slot in squad.slots] == [
        "blade",
        "special",
        "heavy",
        "standard",
        "spare-gun",
    ]
    assert squad.slots[1].options == (("boltgun",), ("heavy-flamer",), ("meltagun", "chainsword"))
    assert squad.presets["Armour hunters"]["heavy"] == ("missile-launcher",)


async def test_a_card_is_reworded_given_effects_and_removed(owner):
    await owner.press("Ultramarines cards", "Bolter Drill")
    await owner.fill("Name, words", name="Apothecary", text="Save a model.", when="casualty")
    assert "effects went with its words" in owner.text and "It needs an effect" in owner.text
    assert (await owner.content()).cards["bolter-drill"].is_plain
    await owner.press("Add an effect")
    assert "on a Shield, the model is saved" in await owner.fill("A casualty is saved", amount="2")
    await owner.press("Add an effect")
    await owner.fill("For the round: attacks on", on="friend/shots", defence="1")
    await owner.fill("Conditions", also="unpinned", within="3")
    card = (await owner.content()).cards["bolter-drill"]
    assert (card.when, card.needs) == (Window.CASUALTY, Needs(within=3, pinned=False))
    assert card.then == (
        Deed(Do.SAVE, 2),
        Deed(Do.LASTING, on="friend", only="shots", defending=Boost(defence=1)),
    )
    assert "“A casualty is saved” does not go" in await refusal(owner, "Name, words", when="turn")
    assert "have a card of this name" in await refusal(owner, "Name, words", name="melta bomb")
    await owner.fill("Take an effect away", gone="0-save")
    assert "Choose one of your units" in await owner.fill("Name, words", when="turn")
    await owner.press("Remove it", "Remove it")
    assert "bolter-drill" not in (await owner.content()).cards
    assert "by name in Scenario 3" in await owner.press("Melta Bomb", "Remove it")


def test_the_card_forms_reach_the_whole_vocabulary():
    keys, deeds = set(), set()
    for when in Window:
        card = {"name": "A", "side": "ultramarines", "text": "", "when": when.value}
        for one in (card, card | {"when": "shoot", "boost": {"dice": 1}}):
            subject = subjects.Subject("ultramarines", "a", one)
            for name, editor in changes.editors(built_in(), subject).items():
                deeds.add(name.removeprefix(effects.ADD))
                for field in (one.field for one in editor.inputs):
                    keys |= {field.key, *(option.route for option in field.options)}
    assert set(Do) - deeds == {Do.LASTING} and {"attacking", "defending"} <= deeds
    wanted = {field.name for shape in (Boost, Needs, Deed) for field in fields(shape)}
    assert wanted - keys == {"only", "attacking", "defending"} and "enemies/melee" in keys
    assert {*Window, "friend", "enemy", "partner"} <= keys


def test_two_whole_decks_of_ones_own_fit_in_the_pack():
    ours = built_in().shared["cards"]
    change = {("cards", id): {"remove": True} for id in list(ours)[4:14]}
    for number in range(28):
        for side in ("ultramarines", "word-bearers")[: 1 + (number < 13)]:
            if number < 23:
                change["cards", f"{side}{number}"] = {
                    "name": f"N{number}",
                    "side": side,
                    "text": "",
                }
    change |= {("cards", id): ours[id] for id in list(ours)[14:]}
    pack = entered.revised(None, change, built_in())
    assert "replace_decks" in pack.text and len(built_in().plus(pack).content.cards) == 60
    fewer = entered.revised(pack, {("cards", "ultramarines0"): {"remove": True}}, built_in())
    assert len(built_in().plus(fewer).content.cards) == 59


async def test_what_is_entered_wins_over_other_packs_and_says_what_that_changes(owner):
    await owner.go("pack show profiles terminator")
    await owner.fill("Enter its values", armour="7")
    for other in (FIVE_LINES, SEVENTH):
        await owner.shelves.add(owner.visit.owner, False, Pack.read(other.encode(), "p"), True)
    await owner.go("pack show profiles apothecary")
    assert "Changes Terminator: armour 6 → 7" in await owner.fill("Enter its values", armour="4")
    assert (await owner.content(7)).profiles["apothecary"].armour == 4


async def test_an_unfinished_map_is_kept_says_what_it_lacks_and_then_replaces_ours(owner):
    await owner.press("Maps", "Scenario 5", "Start from a blank sheet")
    assert "**Pipeline Chamber** has no hexes" in owner.text and "**Jammed** is not" in owner.text
    assert "both have C2" in await refusal(owner, "Floor", blocked="c1-c3", rubble="c2")
    assert "does not include L1" in await refusal(owner, "Floor", rubble="L1")
    assert "A1 and C1 do not touch" in await refusal(owner, "Barricades", barricades="a1/c1")
    await owner.fill("Zones", ritual="A1", pipeline="k1-k3")
    await owner.fill("Door: Jammed", edge="i2 j2")
    assert "**Pipeline Chamber**: K1 is blocked" in await owner.fill("Floor", blocked="K1")
    assert "**Pipeline Chamber** cannot be reached" in await owner.fill("Floor", blocked="J1-J9")
    stack = await owner.stack()
    assert stack.shelf.scenarios == built_in().scenarios
    jsonschema.validate(tomllib.loads(stack.own[0].text), writing.json_schema())
    assert "Nothing is missing" in await owner.fill("Floor", blocked="J1, J3-J9")
    await owner.press("Put it in play")
    board = (await owner.content(5)).board
    assert board.doors["Jammed"].sealed and board.zones["pipeline"].hexes == ("K1", "K2", "K3")
    assert "**Maps:** 5 of 6" in await owner.go("pack")
    await owner.press("Maps", "Scenario 4", "A new skirmish", "Put it in play")
    skirmish, fourth = await owner.content(7), await owner.content(4)
    assert skirmish.board.terrain == fourth.board.terrain
    assert skirmish.board.zones["ultramarines"].hexes == fourth.board.zones["ingress"].hexes
    assert "cannot be reached from" in await owner.fill("Floor", blocked="D1-D10", rubble="")


def test_a_draft_that_cannot_be_drawn_is_a_mistake():
    with pytest.raises(ContentError, match=r"drafts.1.barricades: A1 and C1 do not touch"):
        built_in().plus(Pack("p", '[drafts.1]\ngrid = "..."\nbarricades = ["A1/C1", "F1/F2"]'))


@pytest.mark.parametrize(
    "typed",
    [
        "A1 A2 A3 B2",
        "b2,a1,a2,a3,",
        "a1-a3; B 2",
        "A3 – A1\nB2.",
        "a1-3 and b2",
        "A1 to A3 & B02",
        "a1..a3, b2, b2",
        "A1…A3 B2",
        "a1,2,3 b2",
        "a1a2a3b2",
        '["A1", "A2", "A3", "B2"]',
    ],
)
def test_a_list_of_hexes_is_read_as_people_type_it(typed):
    assert hexes_text(read_hexes(typed)) == "A1-A3, B2"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A1, wall, B2", "`wall`, after `A1`, is not a hex"),
        ("4, 5", "needs its column's letter"),
        ("A27", "rows go from 1 to 26"),
        ("A0", "rows go from 1 to 26"),
        ("A1-", "is not a hex"),
        ("A1/A2", "is not a hex"),
        ("AA1", "is not a hex"),
    ],
)
def test_what_is_not_a_hex_is_named(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_hexes(typed)


def test_blocks_and_edges():
    assert read_hexes("B2-A1") == ["A1", "A2", "B1", "B2"] and read_hexes("None") == []
    assert read_edges("c2/b2, A1 - A2; d1 e1 d2|d3") == ["C2/B2", "A1/A2", "D1/E1", "D2/D3"]
    with pytest.raises(Refused, match="is not two hexes"):
        read_edges("A1/A2/A3")
