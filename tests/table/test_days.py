"""The rules of time, luck and verification, below Discord."""

import json
import random
import sqlite3
from dataclasses import replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from calthbot.app import rulesets
from calthbot.dice.faces import Face
from calthbot.dice.stream import Stream, commitment
from calthbot.games.calth.content import library
from calthbot.games.calth.players import autopilot
from calthbot.games.calth.players.habits import ASK_EVERYTHING, WAYS, Topic
from calthbot.games.calth.players.plans import Intent, Plan, Step, Stop, Tripwire, ids
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.selfplay import new_game
from calthbot.games.calth.players.standing import Orders, carry_on
from calthbot.games.calth.present.screens.panel import Seat, screen_for
from calthbot.games.calth.present.wording import summary
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import Hold
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.store.snapshots import save
from calthbot.present import reminders
from calthbot.store import codec
from calthbot.store.database import Database, migrations
from calthbot.store.people import Person
from calthbot.table import archive, hours
from calthbot.table.hall import Hall
from tests.battle import UM, WB, grid, position


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def test_quiet_hours_follow_the_clocks_going_forward():
    person = Person(zone="Europe/London", quiet=(22 * 60, 7 * 60))
    assert hours.awake_from(person, at("2027-03-26 23:00")) == at("2027-03-27 07:00")
    assert hours.awake_from(person, at("2027-03-27 23:00")) == at("2027-03-28 06:00")
    assert hours.awake_from(person, at("2027-03-28 12:00")) == at("2027-03-28 12:00")


def test_a_holiday_ends_in_the_morning_and_has_no_digest():
    away = date(2027, 1, 2), date(2027, 1, 4)
    person = Person(quiet=(22 * 60, 7 * 60), away=away, digest=6 * 60)
    assert hours.awake_from(person, at("2027-01-01 23:00")) == at("2027-01-05 07:00")
    assert hours.next_digest(person, at("2027-01-01 12:00")) == at("2027-01-05 06:00")


def test_luck_counts_each_die_once_for_whoever_threw_it():
    game = position({"B2": "3 boltgun"}, {"E2": "3 boltgun"})
    game.shoot("B2", "E2", "hit hit hit hit blank shield | shield blank | blank blank")
    attack, defence = summary.rolled(game.game.events)
    assert (len(attack[UM]), defence[WB].count(Face.SHIELD), len(defence[WB])) == (6, 1, 4)
    told = summary.text(game.game.view_for(None), game.game.events)
    assert "4 Hits from 6 dice, **+1.0**" in told and "1 Shield from 4 dice, **-0.3**" in told
    assert "lost 1 model: Veteran" in told


@pytest.mark.parametrize("number", range(1, 7))
@pytest.mark.shipped_maps
def test_with_any_standing_orders_every_question_has_a_screen_and_the_dice_verify(number):
    rng = random.Random(number)
    for asking in (True, False):
        play, stream = new_game(library.scenarios()[number].content), Stream(bytes([number]) * 32)
        play.be_wary()
        orders = {
            side: Orders(
                habits=ASK_EVERYTHING if asking else {t: rng.choice(WAYS[t]) for t in Topic}
            )
            for side in Side
        }
        while (decision := carry_on(play, stream, orders)) and play.game.position.round < 6:
            view = play.game.view_for(decision.side)
            if decision.options:
                screen = screen_for(Seat(view, decision, Orders()))
                assert "**Choose.**" not in screen.caption and all(b.label for b in screen.choices)
            play.answer(decision.side, random_answer(view, decision, rng))
        record = {
            "format": 1,
            "hash": commitment(stream.secret),
            "secret": stream.secret.hex(),
            "position": {"real_dice": False},
            "dice": [codec.to_data(result) | {"undone": False} for result in stream.results],
            "events": [codec.tagged(event) for event in play.game.events],
        }
        assert archive.check(json.dumps(record).encode(), rulesets()).rolls > 5
        record["events"] = record["events"][: len(record["events"]) // 2]
        with pytest.raises(archive.Unverified, match="no event shows them"):
            archive.check(json.dumps(record).encode(), rulesets())


@pytest.mark.parametrize("number", range(1, 7))
@pytest.mark.shipped_maps
def test_with_the_defaults_an_activation_never_waits_for_the_other_side(number):
    rng, play = random.Random(number), new_game(library.scenarios()[number].content)
    play.be_wary()
    while (decision := carry_on(play, rng, {})) and play.game.position.round < 6:
        assert play.acting in (None, decision.side)
        view = play.game.view_for(decision.side)
        late = autopilot.default_answer(view, decision, Orders())
        assert play.fault(decision.side, late) is None
        play.answer(decision.side, random_answer(view, decision, rng))


def planned(game, *steps, tripwires=()):
    plan = Plan(tripwires=frozenset(tripwires)).adding(*steps).started(game.game, UM)
    return {UM: Orders(plan=plan), WB: Orders()}


def run(game, orders):
    list(autopilot.follow_plans(game.play, random.Random(1), orders))
    return orders[UM].plan


def test_an_intent_shoots_if_it_can_and_otherwise_moves():
    for foe, kind in (("E2", ev.Attacked), ("I9", ev.Moved)):
        game = position(
            {"B2": "boltgun"},
            {foe: "terminator"},
            grid=grid(wall="H8 H9 I8"),
        )
        run(game, planned(game, Step(ids(game.unit("B2")), Intent.FIRE, goal="F5")))
        assert game.events(kind)[0].side is UM


def test_a_casualty_or_a_card_trips_only_its_own_wire():
    for wire, stop in (
        (Tripwire.CASUALTY, Stop.CASUALTY),
        (Tripwire.CARD, Stop.CARD),
        (Tripwire.PINNED, None),
    ):
        game = position({"B2": "3 boltgun"}, {"E2": "boltgun"}, turn=WB, hand="hail-of-hatred")
        orders = planned(
            game, Step(ids(game.unit("B2")), Intent.FIRE, stance=True), tripwires=[wire]
        )
        cards, unit = game.state.cards[WB], game.unit("B2")
        game.state.cards[WB] = replace(cards, hand=(), played=cards.hand)
        game.state.fallen, unit.models = unit.models[2:], unit.models[:2]
        game.play.answer(WB, Hold("E2"))
        assert autopilot.advance(game.game, UM, orders[UM].plan)[0].stop is stop


async def test_a_database_of_the_first_schema_opens_whole(tmp_path):
    bundle, path = library.scenarios()[1], tmp_path / "old.db"
    live, over = new_game(bundle.content), new_game(bundle.content)
    over.resign(UM)
    with sqlite3.connect(path) as old:
        old.executescript(f"{migrations()[0]}; PRAGMA user_version = 1")
        old.execute("INSERT INTO contents VALUES (?, ?)", (bundle.hash, bundle.text))
        for channel, (status, play) in enumerate((("live", live), ("over", over))):
            old.execute(
                "INSERT INTO games VALUES (NULL, 1, ?, ?, ?, 7, 7, 8, NULL, NULL,"
                " ?, 0, 1, ?, 0, 0, 0, 0)",
                (channel, status, bundle.hash, bytes(32), save(play)),
            )
    old.close()
    hall = Hall(await Database.open(path, kinds=rulesets()), lambda: 0)
    try:
        assert (await hall.look(0)).question is Question.SET_UP
        assert (await hall.look(1)).saved.result == WB
    finally:
        await hall.database.close()


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("Mumbai", 5.5), ("san francisco", -8), ("EST", -5), ("UTC+2", 2), ("gmt-3", -3), ("utc", 0)],
)
def test_a_time_zone_goes_by_what_people_call_it(typed, hours):
    (offered,) = reminders.zone_suggestions(typed).values()
    for text in (typed, offered):
        zone = ZoneInfo(reminders.with_zone(Person(), text).zone)
        assert zone.utcoffset(datetime(2027, 1, 1)).total_seconds() == 3600 * hours
