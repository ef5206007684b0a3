"""Cards through the real bot: a pack's wider cards, private news, and browsing."""

import simcord

from calthbot.app import create_bot
from tests import wider_cards
from tests.battle import WB
from tests.chat.club import Club, labels, text
from tests.games.calth.rules.test_wider_cards import battle
from tests.limits import check_everything


async def test_a_packs_cards_are_played_armed_explained_and_browsed(tmp_path, monkeypatch):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "wider.toml").write_text(wider_cards.DOCUMENTED + wider_cards.MORE)
    monkeypatch.setenv("CALTHBOT_PACKS", str(tmp_path / "packs"))
    async with simcord.run(create_bot()) as env:
        club = Club(env)
        alice, bob, carol = club.alice, club.bob, club.carol
        forces = {"G2": "3 boltgun", "A8": "boltgun"}, {"G4": "3 boltgun", "A1": "boltgun"}
        hand = "overwatch general-advance fire-discipline marked-for-death"
        await club.stage(battle(*forces, hand, scenario=1, turn=WB, points={"G2": 0}))
        await club.say(alice, "arm", card="Overwatch")
        refused = await club.say(alice, "arm", card="Fire Discipline", when="leader")
        assert "can be armed to play as soon as it can" in text(refused)

        await club.say(bob, "card", card="Marked for Death", on="G2")
        await club.say(bob, "advance", unit="G4", to="G3")
        assert "**Marked For Death** is on G2" in "".join(map(text, club.posts()))
        await club.restart()
        why = "**Overwatch** was not played when the enemy moved to G3: G2 was Pinned"
        for command in ("hand", "recap"):
            assert why in text(await club.say(alice, command))
            for other in (bob, carol):
                assert "was not played" not in text(await club.say(other, command))
        panel = await club.walk(alice)
        assert why in text(panel) and "Overwatch" not in "".join(map(text, club.posts()))

        panel = await club.press(alice, panel, "🃏 General Advance")
        panel = await club.press(alice, panel, "Play General Advance")
        assert "A free action, for 2 more units" in text(panel) and why not in text(panel)
        panel = await club.press(alice, panel, "Advance")
        panel = await club.press(alice, panel, "No more free actions")
        assert "You take no more free actions" in text(panel) and "Plan" in labels(panel)

        theirs = await club.press(alice, await club.say(alice, "hand"), "🔻 Word Bearers' cards")
        played, waiting = text(theirs).split("Not yet played")
        assert "Marked For Death" in played and "Warpfire" in waiting
        assert text(await club.say(carol, "rules", topic="word bearers deck")) == text(theirs)
        watching = await club.press(carol, await club.say(carol, "rules", topic="Overwatch"), "🔵")
        assert "General Advance" in text(watching).split("Not yet played")[0]
        assert "Your hand" not in labels(watching) and "Your hand" in labels(theirs)
        await env.bot.put_away()
        check_everything(env)
