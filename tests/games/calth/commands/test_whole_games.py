"""Whole games through the real bot on SimCord."""

import hashlib
import random
import re

import pytest

from calthbot.dice.stream import verify
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.present.screens.choices import question_options
from calthbot.games.calth.present.screens.decks import deck_screen
from calthbot.games.calth.present.wording.names import model_name
from calthbot.games.calth.rules import answers as say
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Side
from calthbot.store import history
from tests.chat.club import buttons, labels, text
from tests.eager import eager, idle

DAY = 24 * 3600
ASKING = ("Which Critical", "Follow up into it", "flames go next", "aim at")


def next_press(panel, rng):
    """Like a player who likes a fight: attack if possible, else mostly Run."""
    offered = [b for b in buttons(panel) if b["label"] not in ("Back", "Arm a reaction", "Plan")]
    for start, chance in (("Deploy like", 1), ("Assault ", 0.7), ("Shoot ", 0.5), ("Run ", 0.85)):
        fitting = [button for button in offered if button["label"].startswith(start)]
        if fitting and rng.random() < chance:
            return fitting[-1]
    return rng.choice(offered)


async def unseen_hands(club, deck_lists):
    """A stranger or the opponent sees a held card's name only in the list of its whole deck."""
    game = (await club.table()).play.game
    public = [deck_screen(game.view_for(None), side).text for side in Side]
    for side, owner in club.players.items():
        names = [card.name for card in game.hand(side)]
        own = text(await club.say(owner, "hand"))
        assert all(name in own for name in names)
        for other in (club.players[side.enemy], club.carol):
            for label in ("Take turn", "Hand", "Recap"):
                shown = await club.press(other, club.post, label)
                if other is club.carol and text(shown).partition("\n")[2] in public:
                    deck_lists.add(shown.id)
            await club.say(other, "board", text=True)
            offered = [await club.suggest(other, command, "card") for command in ("card", "arm")]
            history = [m for m in club.channel.history(viewer=other) if m.id not in deck_lists]
            seen = str([club.env.backend.get_message(club.channel.id, m.id) for m in history])
            assert not [name for name in names if name in seen + str(offered)]


async def test_scenario_one_by_buttons_alone_through_a_restart_and_five_idle_days(club):
    rng = random.Random(2)
    await club.say(club.alice, "game new", scenario="1", opponent=club.bob)
    await club.press(club.bob, club.post, "Accept")
    promise = re.search(r"`([0-9a-f]{64})`", text(club.post))[1]
    restarted, actions, deck_lists = False, 0, set()
    while player := club.to_act():
        before, posted = club.post, len(club.posts())
        board = club.image(before)
        panel = await club.press(player, before, "Take turn")
        while not text(panel).startswith("✅"):
            if not restarted and "Which Critical" in text(panel):
                restarted, asked = True, text(panel)
                await club.restart()
                await club.env.advance_time(5 * DAY)
                nudges, posted = club.posts()[posted:], len(club.posts())
                assert len(nudges) == 5 and all(text(one).startswith("⏰") for one in nudges)
                panel = await club.press(player, before, "Take turn")
                assert text(panel) == asked, "the same dice are waiting for the same choice"
            assert len(club.posts()) == posted
            panel = await club.press_id(player, panel, next_press(panel, rng)["custom_id"])
            assert "🚫" not in text(panel)
            if len(club.posts()) > posted:
                break
        if len(club.posts()) == posted:
            assert "You play" in text(panel), "only a card waits, for its action"
            continue
        actions += 1
        assert len(club.posts()) == posted + 1
        assert club.image(club.post).startswith(b"\x89PNG") and club.image(club.post) != board
        assert not buttons(before) and club.image(before) == board
        assert club.pinged() == ([] if club.to_act() is player else [_other(club, player).id])
        if actions in (3, 30):
            await unseen_hands(club, deck_lists)
    assert restarted and actions > 40
    assert "The last door has sealed" in text(club.post)
    secret = bytes.fromhex(re.search(r"secret was `(\w+)`", text(club.post))[1])
    assert hashlib.sha256(secret).hexdigest() == promise
    log = await history.dice_log(club.hall.database, (await club.table()).saved.id)
    assert len(log) > 100 and verify(secret, promise, log)
    assert not any(secret.hex() in str(body) for body in club.sends()[:-1])


def _other(club, player):
    return club.bob if player is club.alice else club.alice


@pytest.mark.shipped_maps
async def test_scenario_one_by_slash_commands_alone_with_only_what_autocomplete_offers(club):
    rng, used = random.Random(3), set()
    needs = {
        "shoot": ["unit", "target"],
        "assault": ["unit", "target", "via"],
        "card": ["card", "on"],
        "run": ["unit", "to"],
        "consolidate": ["unit", "moves"],
        "advance": ["unit", "to"],
        "hold": ["unit"],
    }
    bias = {"shoot": 0.5, "assault": 0.5, "run": 0.5}
    await club.start()
    while player := club.to_act():
        await club.env.advance_time(5)
        for command in sorted(
            needs, key=lambda name: (name in used) + rng.random() - bias.get(name, 0)
        ):
            filled = {}
            for option in needs[command]:
                if offered := await club.suggest(player, command, option, **filled):
                    filled[option] = max(offered) if option == "to" else rng.choice(offered)
                elif not filled:
                    break
            if filled:
                break
        assert filled, text(club.post)
        used.add(command)
        reply = await club.say(player, command, **filled)
        while offered := any(q in text(reply) for q in ASKING) and await club.suggest(
            player, "choose", "option"
        ):
            used.add("choose")
            await club.env.advance_time(5)
            reply = await club.say(player, "choose", option=rng.choice(offered))
        assert "🚫" not in text(reply), (command, filled, text(reply))
    assert used == {*needs, "choose"}
    assert "The last door has sealed" in text(club.post)


def typed(view, decision, answer):
    """The slash command that gives an answer."""
    content = view.content
    if decision.question is Question.SET_UP:
        return "deploy", {}
    if decision.options:
        label = next(o.label for o in question_options(view, decision) if o.answer == answer)
        return "choose", {"option": label}
    if isinstance(answer, say.PlayCard):
        return "card", {"card": content.cards[answer.card].name, "on": answer.chosen}
    options = {"unit": answer.unit}
    if card := getattr(answer, "card", None):
        options |= {"card": content.cards[card.card].name, "partner": card.chosen}
    match answer:
        case say.Advance():
            options["to"] = answer.to or "off"
        case say.Run():
            options["to"] = answer.path[-1]
        case say.Shoot():
            options["target"] = answer.target
        case say.Assault():
            options |= {"target": answer.target, "via": answer.via}
        case say.Consolidate():
            models = {model.id: model for model in view.position.units[answer.unit].models}
            moves = (f"{model_name(content, models[id])} {hex}" for id, hex in answer.moves)
            options["moves"] = ", ".join(moves)
    return answer.action.value, options


async def play_by_typing(club, levels, rng):
    """Until the channel's current game is over."""
    id = (await club.table()).saved.id
    while (table := await club.hall.look(club.channel.id, id)).waiting:
        player = club.players[table.waiting]
        seat = table.seat(player.id)
        answer = levels[seat.side](seat.view, seat.decision, rng)
        command, options = typed(seat.view, seat.decision, answer)
        await club.env.advance_time(5)
        reply = await club.say(player, command, **{k: v for k, v in options.items() if v})
        assert "🚫" not in text(reply), (command, options, text(reply))
    return table.view().position.outcome


def lively(view, decision, rng):
    return (eager if rng.random() < 0.85 else random_answer)(view, decision, rng)


@pytest.mark.shipped_maps
async def test_a_campaign_plays_every_scenario_to_its_end_and_keeps_the_record(club):
    rng, winners = random.Random(5), []
    await club.say(club.alice, "campaign new", opponent=club.bob, round_limit=6)
    await club.press(club.bob, club.post, "Accept")
    await club.say(club.bob, "game resign", confirm=True)
    winners.append(Side.ULTRAMARINES)
    for number in range(2, 7):
        assert f"Scenario {number}:" in text(club.post)
        assert f"playing Scenario {number}" in text(await club.say(club.carol, "campaign record"))
        if number == 4:
            await club.restart()
        levels = {Side.ULTRAMARINES: lively, Side.WORD_BEARERS: lively if number % 2 else idle}
        outcome = await play_by_typing(club, levels, rng)
        assert outcome.ending != "resigned"
        winners.append(outcome.winner)
    record = text(await club.say(club.carol, "campaign record"))
    assert re.findall(r"\d: (🔵|🔻|drawn)", record) == [
        {Side.ULTRAMARINES: "🔵", Side.WORD_BEARERS: "🔻", None: "drawn"}[w] for w in winners
    ]
    assert "Campaign result" in record and "Campaign result" in text(club.post)
    assert labels(club.post) == ["Rematch", "New game", "Review", "Replay", "Log"]
