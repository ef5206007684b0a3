"""/heresy at a table."""

from calthbot.games.heresy.present.sheet import TOPICS
from tests.chat.club import Phone, labels, text
from tests.limits import walk


def card(message):
    """The tracker, as its alt text."""
    (gallery,) = [part for part in walk(message.components) if part["type"] == 12]
    return gallery["items"][0]["description"]


async def test_an_evening_across_a_restart(club):
    alice, bob = Phone(club, club.alice), Phone(club, club.bob)
    await bob.say("heresy new", side="Traitor", opponent=club.alice)
    post = await alice.say("heresy track", event="3, 9", orders="6", refresh="4", last=30)
    assert "My secrets" not in labels(post) and club.image(post).startswith(b"\x89PNG")
    post = await alice.press(post, "Place order")
    assert "**Change of initiative** to Traitor" in text(post)

    post = await bob.say("heresy battle", iterations=4, fortification="unbreached")
    assert "Traitor attacks" in text(post) and "7. Angron" in text(post)
    post = await bob.say("heresy draw", imperial=5, traitor=9, traitor_heroes="unwounded")
    assert "Defender · 3 cards" in card(post) and "Attacker · 7 cards" in card(post)
    post = await alice.press(post, "Imperial first")
    assert labels(post) == ["Imperial passes", "Undo", "Log"]
    post = await alice.say("heresy play", cards=1, damage=2)
    assert "Imperial assigns **2 damage**" in text(await bob.press(post, "No shields"))
    post = await bob.say("heresy play", cards=2, damage=6)
    assert "Cover of 2 leaves **4**" in text(post)

    await club.restart()
    assert card(await alice.say("heresy status")) == card(post)
    await bob.say("heresy effect")
    await bob.say("heresy cover", fortification="breached")
    post = await alice.say("heresy effect", free=True, cost=1, cards=1, shields=1)
    assert "/heresy resist 5 damage with up to 1 card" in card(post)
    post = await alice.say("heresy resist", cards=1, shields=2)
    assert "Traitor assigns **3 damage**" in text(post) and "must pass or retreat" in card(post)
    post = await alice.press(post, "Imperial retreats")
    assert "Traitor may move any attacking units" in text(post)
    post = await bob.press(post, "From hand: 3")
    assert "0 → **3**" in text(post) and "Traitor draws an event card" in text(post)

    await alice.press(post, "Coexistence battle")
    await alice.say("heresy draw", imperial=2, traitor=1, imperial_heroes="wounded")
    await bob.press(await alice.say("heresy adjust", imperial=3), "Imperial first")
    post = await bob.press(await alice.say("heresy play", cards=1, damage=3), "No shields")
    post = await bob.press(post, "Traitor wiped out")
    assert "Traitor is wiped out" in text(post) and "Event Phase (Traitor)" in card(post)
    post = await alice.say("heresy action", action="hand", cost=3)
    assert "Refresh Phase" in text(post) and "Traitor: Space 3 turn" in card(post)

    await bob.say("heresy end", confirm=True)
    log = text(await alice.say("heresy log"))
    assert "Imperial retreats" in log and "closed the game" in log


async def test_the_less_usual_entries(club):
    alice = Phone(club, club.alice)
    assert "Traitor acts first" in text(await alice.say("heresy new", first="Traitor"))
    post = await alice.say("heresy markers", imperial=8, traitor=8, turn="Imperial")
    assert "Imperial: Space 8 turn" in card(post)
    post = await alice.say(
        "heresy battle", iterations=2, crevasse=True, thunderhawks=True, attacker="Traitor"
    )
    assert "Imperial cover: −1 damage (crevasse, against Thunderhawks)" in text(post)
    assert "destroyed" in text(await alice.say("heresy rout", side="Imperial", to="marked"))
    assert "is over" in text(await alice.say("heresy wiped", side="Imperial"))
    await alice.say("heresy coexistence")
    post = await alice.press(await alice.say("heresy draw", imperial=2, traitor=2), "Imperial")
    await alice.press(post, "Imperial passes")
    assert "only Thunderhawks" in text(await club.say(club.alice, "heresy retreat", to="crevasse"))
    assert "fly over" in text(await alice.say("heresy retreat", to="crevasse", thunderhawks=True))


async def test_bad_input_is_answered_privately_and_changes_nothing(club):
    await Phone(club, club.alice).say("heresy new")
    before = text(await club.say(club.alice, "heresy log"))
    for command, options, cause in [
        ("track", {"event": "4", "orders": "@everyone"}, "`@\u200beveryone` is not a space"),
        ("track", {"event": "40", "last": 30}, "beyond the track's last space"),
        ("track", {}, "at least one phase"),
        ("markers", {}, "Give a marker's space"),
        ("action", {"action": "hand"}, "Give the `cost`"),
        ("play", {"cards": 1, "damage": 1}, "No battle is under way"),
    ]:
        assert cause in text(await club.say(club.alice, f"heresy {command}", **options))
    assert len(club.posts()) == 1 and text(await club.say(club.alice, "heresy log")) == before


async def test_look_ups_and_bombardment_need_no_game(club):
    for topic in TOPICS:
        page = text(await club.say(club.carol, "heresy rules", topic=topic))
        assert page.startswith(f"### {topic}\n- ")
    post = await Phone(club, club.carol).say("heresy bombard", damage=3, fortification="breached")
    assert not post.ephemeral and "**2 damage**" in text(post)
