"""Follows the panel's controls in each mission. `make soak` follows many more."""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from calthbot.chat.layout import Address, view_for
from calthbot.core.screen import Screen, Tone
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players import computer
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Orders
from calthbot.games.hulk.present.screens.panel import follow
from calthbot.games.hulk.rules import conversion
from calthbot.games.hulk.rules.figures import Model
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import Force, Phase, Stirring
from calthbot.games.hulk.rules.procedure import Question
from tests.games.hulk.board.kit import HIVE, chart, imagine
from tests.games.hulk.present.panels import Table, buttons, controls
from tests.limits import check_components

FAR_ON = Address(10**6, 10**5)
MISSIONS = list(shipped())


class Accepted(Exception):
    pass


class Taking(Play):
    """Once it is `listening`, it stops at the first answer that it accepts."""

    listening = False

    def answer(self, seat, answer):
        super().answer(seat, answer)
        if self.listening:
            raise Accepted


def check_accepted(table, orders):
    play = Taking.resume(table.game.content, table.play.record)
    play.listening = True
    with suppress(Accepted):
        if play.decision.question is Question.ACT:
            Conduct(orders.seat, list(orders.orders)).run(play, random.Random(0), {})
        else:
            play.answer(orders.seat, orders.orders[0].answers[0])
        pytest.fail(f"Nothing came of {orders}")


def check_screen(screen):
    assert buttons(screen) and all(one.tone is not Tone.DANGER for one in controls(screen))
    assert [one.label for one in buttons(screen) if len(one.label) > 80] == []
    assert all(len(f"calth:b:1000000:100000:{one.route}") <= 100 for one in buttons(screen))
    assert all(menu.options for menu in screen.menus)
    for one in buttons(screen):
        if re.match(r"do .* (shoot|hit) |order (charge|fusillade)", one.route):
            assert re.search(r"\d%|burns|holds off|catches nobody", one.label), one
    check_components(view_for(screen, FAR_ON).to_components())


def kind(route):
    """A route without its pieces, squares and numbers."""
    return tuple(w for w in route.split() if re.fullmatch("[a-z-]{3,}", w) or w == "do")


def crawl(table, each=1):
    """Follows so many routes of each kind, and gives the kinds. Every group order is tried."""
    desk, queue, seen, kinds = table.desk(), [""], {""}, Counter()
    for route in queue:
        found = follow(desk, route.split())
        if isinstance(found, Orders):
            check_accepted(table, found)
        elif isinstance(found, Screen):
            check_screen(found)
            for one in controls(found):
                is_due = kinds[kind(one.route)] < each or one.route.startswith("order")
                if is_due and one.route not in seen:
                    seen.add(one.route)
                    kinds[kind(one.route)] += 1
                    queue.append(one.route)
    return {word for words in kinds for word in words}


@cache
def skirmish(mission, seat):
    """Its first turn for that team, with one of each kind of enemy put near a Marine."""
    table = Table(shipped()[mission])
    table.place_blips()
    if seat == GENESTEALERS:
        table.give(table.follow("end 1 all"))
        table.place_blips()
    game = table.game
    kinds = [model for blip in game.mission.blips.values() for model in blip.models]
    models = list({model.kind: Model(model.kind, model.weapons) for model in kinds}.values())
    near = (s for s in game.deck.walks(game.marines()[0].square) if game.is_free(s))
    for number, (model, square) in enumerate(zip(models, near, strict=False), 60):
        piece = conversion.new_model(game, f"g{number}", GENESTEALERS, model)
        game.put(replace(piece, square=square, ap=game.moves(piece).ap * (seat == GENESTEALERS)))
    return Table(game.content, game.position)


@pytest.mark.parametrize("mission", MISSIONS)
def test_every_kind_of_control_on_the_marines_panel_works(mission):
    assert crawl(skirmish(mission, MARINES)) >= {"piece", "squad", "do", "habits", "end"}


@pytest.mark.parametrize("mission", MISSIONS)
def test_every_kind_of_control_on_the_genestealers_panel_works(mission):
    assert crawl(skirmish(mission, GENESTEALERS)) >= {"piece", "charge", "gather", "do", "end"}


def test_the_cult_deploys_by_buttons():
    assert crawl(Table(shipped()["hulk-hive"])) >= {"arrange", "room", "place", "blip"}


@pytest.mark.parametrize("force", Force)
def test_each_psychic_force_is_used_by_buttons(force):
    zones = {"North": "A1-G1"}
    table = Table.on(
        chart("...+...", zones=zones),
        "purestrain A1 east",
        "terminator G1 west",
        edition=HIVE,
        state={"phase": Phase.FORCES, "stirrings": (Stirring("North", force, 2),)},
    )
    assert crawl(table, each=2) >= {"arrange", "forgo", "do" if force is Force.CONTROL else "wield"}


@pytest.mark.parametrize("seat", [MARINES, GENESTEALERS])
@pytest.mark.parametrize("mission", ["hulk-2", "hulk-hive"])
def test_the_other_sides_secrets_change_nothing_on_a_panel(mission, seat):
    table = skirmish(mission, seat)
    view = table.desk().view
    others = (imagine(view, random.Random(seed)) for seed in range(99))

    def secrets(position):
        return [one.holds for one in position.pieces.values()], position.commands

    position = next(one for one in others if secrets(one) != secrets(table.game.position))
    other = Table(view.content, position)
    opening = table.follow()
    piece = next(one.route for one in controls(opening) if one.route.startswith("piece"))
    assert (opening, table.follow(piece)) == (other.follow(), other.follow(piece))


@pytest.mark.skipif(not os.environ.get("CALTHBOT_SOAK"), reason="make soak")
@pytest.mark.parametrize("mission", MISSIONS)
def test_panels_all_through_a_whole_game(mission):
    table, luck = (
        Table(shipped()[mission], asks=tuple(Question)),
        random.Random(0),
    )
    crawled = set()
    while decision := table.play.decision:
        position, seat = table.game.position, decision.seats[0]
        moment = position.turn, position.phase, decision.question, luck.random() < 0.2
        if moment not in crawled:
            crawled.add(moment)
            crawl(table)
        level = "random" if luck.random() < 0.7 else "recruit"
        view = table.game.view_for(seat)
        table.give(computer.think(view, decision, seat, level, luck.randrange(10**9)))
