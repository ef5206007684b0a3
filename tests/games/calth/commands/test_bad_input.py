"""An illegal, mistyped, out-of-turn, stale or doubled command changes nothing, and says why."""

from tests.battle import position
from tests.chat.club import buttons, labels, text


def skirmish(**more):
    return position(
        {"D4": "sergeant, 2 boltgun", "G2": "2 boltgun", "A8": "boltgun", "B7": "flamer"},
        {"E4": "3 boltgun", "G4": "boltgun", "K1": "boltgun"},
        scenario=1,
        hand="concentrated-fire bolter-drill overwatch",
        **{"points": {"A8": 0}} | more,
    )


REFUSALS = [
    ("shoot", {"unit": "D4", "target": "E4"}, "Pinned by E4, so it cannot Shoot. It can Advance"),
    ("shoot", {"unit": "G2", "target": "K1"}, "no Line of Sight to K1. It can Shoot"),
    ("shoot", {"unit": "G2", "target": "D4"}, "no enemy in D4"),
    (
        "shoot",
        {"unit": "G2", "target": "G4", "card": "Melta Bomb"},
        "not a card in your hand. Choose",
    ),
    ("shoot", {"unit": "G2", "target": "G4", "card": "overwatch"}, "Arm it with `/arm`"),
    ("shoot", {"unit": "G2", "target": "G4", "partner": "B7"}, "only with a card"),
    ("shoot", {"unit": "G2", "target": "G4", "mode": "melta"}, "not a fire mode"),
    ("run", {"unit": "G2", "to": "K5"}, "one or two hexes. It can Run to"),
    ("run", {"unit": "G2", "to": "G2"}, "one or two hexes"),
    ("run", {"unit": "G2", "to": "H1"}, "H1 is a wall"),
    (
        "run",
        {"unit": "A8", "to": "A9"},
        "no tactical points left this round. You can activate B7, D4 or G2",
    ),
    ("advance", {"unit": "G2", "to": "I2"}, "I2 is not next to G2. It can Advance to"),
    ("advance", {"unit": "D4", "to": "E4"}, "E4 is occupied"),
    ("advance", {"unit": "G2", "to": "off"}, "cannot leave the board"),
    ("advance", {"unit": "E4", "to": "E5"}, "E4 is an enemy unit"),
    ("advance", {"unit": "Z26", "to": "E5"}, "no unit in Z26"),
    ("advance", {"unit": "banana", "to": "E5"}, "`banana` is not a hex"),
    ("advance", {"unit": "G2", "to": "G99"}, "`G99` is not a hex"),
    ("assault", {"unit": "B7", "target": "E4"}, "E4 is not next to B7"),
    ("consolidate", {"unit": "D4", "moves": "sergeant"}, "does not end in a hex"),
    ("consolidate", {"unit": "D4", "moves": "flamer D3"}, "Choose Sergeant or Veteran"),
    ("consolidate", {"unit": "D4", "moves": "3 veterans D3"}, "more than there are"),
    ("consolidate", {"unit": "D4", "moves": "sergeant G2"}, "G2 is not next to D4"),
    ("special", {"unit": "G2"}, "no special action"),
    ("card", {"card": "bolter drill"}, "With a Shoot"),
    ("choose", {"option": "yes"}, "you are to act"),
    ("deploy", {}, "you are to act"),
    ("arm", {"card": "bolter drill"}, "not a reaction card in your hand"),
    ("unit", {"hex": "Z20"}, "off the map"),
    ("rules", {"topic": "qqqqzz"}, "Nothing in the rules matches"),
]


async def test_each_refusal_is_private_names_its_cause_and_changes_nothing(club):
    await club.stage(skirmish())
    before, posted = (await club.table()).saved, len(club.posts())
    for command, options, expected in REFUSALS:
        assert expected in text(await club.say(club.alice, command, **options)), (command, options)
    assert "not your turn: the Ultramarines are to act" in text(
        await club.say(club.bob, "hold", unit="E4")
    )
    assert "not playing" in text(await club.say(club.carol, "hold", unit="G2"))
    assert "not playing" in text(await club.press(club.carol, club.post, "Take turn"))
    assert ((await club.table()).saved, len(club.posts())) == (before, posted)


async def test_without_a_game_every_command_says_how_to_start_one(club):
    for command in ("board", "hand", "recap", "deploy", "game resign"):
        assert "New game" in labels(await club.say(club.alice, command))
    assert await club.suggest(club.alice, "shoot", "target", unit="C4") == []


async def test_typed_text_is_shown_as_text(club):
    await club.stage(skirmish())
    nasty = f"@everyone <@{club.bob.id}> `**x**`\n# big" + "!" * 3000
    reply = text(await club.say(club.alice, "hold", unit=nasty))
    assert "@everyone" not in reply and "<@" + str(club.bob.id) not in reply
    assert "\n" not in reply and reply.count("`") == 4 and len(reply) < 200


async def test_typing_forgives_case_spaces_and_near_misses(club):
    await club.stage(skirmish(points={"E4": 0, "G4": 0, "K1": 0}))
    await club.say(club.alice, "advance", unit=" b 7 ", to="8b")
    await club.say(
        club.alice, "consolidate", unit="d4 · Sergeant", moves="Sargent to d3, 2x BOLTGUNS c4"
    )
    await club.say(club.alice, "shoot", unit="g2", target="G4 · 30% to kill", card="boltr dril")
    story = "\n".join(text(post) for post in club.posts()[-3:])
    assert "**B7** Advances to **B8**" in story
    assert "2 Veterans to **C4**; Sergeant to **D3**" in story
    assert "play **Bolter Drill**" in story


async def test_a_stale_press_changes_nothing_and_shows_the_current_position(club):
    await club.stage(skirmish(points={"E4": 0, "G4": 0, "K1": 0}))
    first, second = [await club.walk(club.alice, "G2", "Advance") for _ in range(2)]
    await club.press(club.alice, first, "H2")
    before, posted = (await club.table()).saved, len(club.posts())
    reply = await club.press(club.alice, second, "F2")
    assert "has moved on" in text(reply) and club.image(reply)
    assert any(label.startswith("H2") for label in labels(reply))
    assert ((await club.table()).saved, len(club.posts())) == (before, posted)


async def test_a_doubled_command_is_played_once_unless_it_is_meant(club):
    await club.stage(skirmish(points={"E4": 0, "G4": 0, "K1": 0, "G2": 3}))

    async def points_after_holding():
        await club.say(club.alice, "hold", unit="G2")
        return (await club.table()).view().position.units["G2"].points

    assert [await points_after_holding() for _ in range(3)] == [2, 2, 1]
    await club.env.advance_time(10)
    assert await points_after_holding() == 0


async def test_a_forged_button_cannot_act_for_another_player_or_reach_another_channel(club):
    await club.stage(skirmish())
    real = buttons(await club.walk(club.alice, "G2", "Advance"))[0]["custom_id"]
    before, home = (await club.table()).saved, club.channel

    async def press_forged(who, custom_id):
        message = await club.say(who, "help")
        row = {
            "type": 1,
            "id": 90,
            "components": [{"type": 2, "id": 91, "style": 1, "label": "x", "custom_id": custom_id}],
        }
        club.env.backend.get_message(club.channel.id, message.id).components = [row]
        return text(await club.press_id(who, message, custom_id))

    assert "not your turn" in await press_forged(club.bob, real)
    assert "not playing" in await press_forged(club.carol, real)
    prefix = real.partition("do ")[0]
    for route in (
        "do",
        "do advance",
        "do run G2 ?? _",
        "unit Q9",
        "act G2 fly",
        "spread G2 !!",
        "page x",
        "unit E4",
    ):
        assert "🚫" in await press_forged(club.alice, prefix + route), route
    club.channel = club.guild.create_text_channel("elsewhere")
    assert "no game in this channel" in await press_forged(club.alice, real)
    club.channel = home
    assert (await club.table()).saved == before
