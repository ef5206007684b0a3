"""From a position and its events to a picture. How it looks is judged by eye."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from calthbot.core.pictures import png
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players.errands import Orders
from calthbot.games.hulk.present.screens import posts, scene, symbols
from calthbot.games.hulk.present.screens.scene import xy
from calthbot.games.hulk.rules import events, wounds
from calthbot.games.hulk.rules.answers import EndTurn, Overwatch
from calthbot.games.hulk.rules.mission import Aim
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import Force, Marker, Phase, Ref
from calthbot.games.hulk.rules.squares import Facing
from render.squares import scene as art
from render.squares.layout import block_for
from render.squares.picture import MOST_BYTES
from render.squares.scene import MarkerKind, TrailKind
from .panels import Table


def begun(id):
    play = Play(shipped()[id])
    play.roll_on(random.Random(0))
    return play


def public(id):
    return begun(id).game.view_for(None)


def counter(game, id):
    at = xy(game.position.pieces[id].square)
    return next(one for one in scene.plain(game.view_for(None)).pieces if one.square == at)


def walk(id, *squares):
    steps = pairwise(squares)
    return [events.Moved(Ref(id, "terminator", a), b, Facing.EAST) for a, b in steps]


def shot(id, at, target):
    return events.Fired(Ref(id, "terminator", at), "storm-bolter", target, events.Fire.AIMED)


def slain(id, at):
    return events.Slain(Ref(id, "purestrain", at))


def test_a_map_has_one_deck_in_all_its_games():
    assert scene.plain(public("hulk-3")).deck is scene.plain(public("hulk-3")).deck


def test_only_the_genestealers_see_what_a_blip_holds():
    game = begun("hulk-1").game
    held = sorted(piece.holds for piece in game.position.pieces.values() if piece.is_blip)

    def values(seat):
        drawn = scene.plain(game.view_for(seat))
        waiting = (value for entry in drawn.entries for value in entry.blips)
        return sorted(filter(None, (*waiting, *(piece.value for piece in drawn.pieces))))

    assert held and (values("genestealers"), values("marines"), values(None)) == (held, [], [])


def test_no_picture_changes_with_the_other_sides_secrets():
    table = Table(shipped()["hulk-2"])

    def pictures(seat, route=""):
        return table.follow(route, seat).picture, posts.board(table.game.view_for(None)).picture

    table.give(Orders.of("marines", EndTurn()))
    table.give(table.follow("arrange"))
    before = pictures("genestealers")
    table.game.note("marines", drawn=table.game.command("marines").drawn % 6 + 1)
    assert pictures("genestealers") == before

    table.give(Orders.of("genestealers", EndTurn()))
    piece = f"piece {table.game.marines()[0].id}"
    before, own = pictures("marines", piece), pictures("genestealers")
    for blip in table.game.pieces("genestealers"):
        table.game.change(blip, holds="1" if blip.holds == "3" else "3")
    assert pictures("marines", piece) == before and pictures("genestealers") != own


def test_a_counter_shows_its_stance_its_jam_and_that_it_has_finished():
    play = begun("hulk-1")
    play.answer("marines", Overwatch("m1"))
    assert not counter(play.game, "m1").spent
    play.answer("marines", Overwatch("m2"))
    first = counter(play.game, "m1")
    assert (first.stance, first.spent, first.leader) == (art.Stance.OVERWATCH, True, True)
    play.game.change(play.game.position.pieces["m1"], jammed=True)
    assert counter(play.game, "m1").stance is art.Stance.JAMMED


def test_the_header_has_the_turn_and_the_command_points_spent_but_not_those_drawn():
    game = begun("hulk-2").game
    game.note("marines", drawn=5, spent=2)
    header = scene.board(game.view_for("marines")).header
    assert header == scene.board(game.view_for(None)).header
    assert header.status == f"Turn 1 of {game.mission.turns}"
    assert [banner.badge for banner in header.banners] == ["To play", ""]
    assert "2 CP spent" in header.banners[0].figures


def test_the_hives_objectives_markers_and_sleepers_are_drawn():
    game = begun("hulk-hive").game
    by_aim = {one.aim: one for one in game.mission.objectives}
    totem, array, regulator = by_aim[Aim.TOTEM], by_aim[Aim.CONSOLE], by_aim[Aim.REGULATOR]
    game.position.progress |= {totem.id: 3, array.id: 1}
    markers = Marker(Force.JINX, "C13", 2), Marker(Force.MIASMA, "D13", 2)
    game.alter(markers=markers, warned=(regulator.id,), rubble=("E13",))
    drawn = scene.plain(game.view_for(None))
    states = {one.square: (one.left, one.done) for one in drawn.objectives}
    assert states[xy(totem.square)] == (game.needs(totem) - 3, False)
    assert states[xy(array.square)] == (0, True)
    assert {one.square: one.kind for one in drawn.markers} == {
        xy("C13"): MarkerKind.JINX,
        xy("D13"): MarkerKind.MIASMA,
        xy("E13"): MarkerKind.WRECKAGE,
        **dict.fromkeys(map(xy, regulator.platform), MarkerKind.AMBUSH),
    }
    assert counter(game, "g1").stance is art.Stance.DORMANT


def test_a_hive_post_has_the_overview_and_an_area_for_each_squad_that_is_left():
    game = begun("hulk-hive").game
    for marine in game.pieces("lower-1"):
        wounds.slay(game, marine)
    post = posts.board(game.view_for(None))
    assert post.picture.header and not post.picture.crop
    left = [squad for squad in game.mission.squads if squad.seat != "lower-1"]
    for squad, inset in zip(left, post.insets, strict=True):
        marines, ((pane,),) = game.pieces(squad.seat), block_for(inset.picture).rows
        assert all(xy(one.square) in pane.view and one.square in inset.alt for one in marines)
        assert pane.title.startswith(squad.name)
    assert not posts.board(public("hulk-3")).insets


def test_steps_join_into_a_path_and_repeated_shots_into_the_one_that_told():
    miss, hit = shot("m1", "G3", "K3"), shot("m1", "G3", "L3")
    happened = [*walk("m1", "E3", "F3", "G3"), miss, hit, slain("g1", "L3"), miss]
    drawn = scene.plain(public("hulk-1"), happened)
    assert drawn.trails == (
        art.Trail((xy("E3"), xy("F3"), xy("G3"))),
        art.Trail((xy("G3"), xy("L3")), TrailKind.HIT),
    )
    assert drawn.deaths == (art.Death(xy("L3"), cult=True),)


def test_a_busy_turn_shows_only_last_steps_and_no_misses():
    movers = [piece.id for piece in public("hulk-3").marines()]
    happened = [
        event
        for id in movers
        for event in (*walk(id, *["E2", "F2", "G2", "H2", "I2"]), shot(id, "I2", "K2"))
    ]
    trails = scene.plain(public("hulk-3"), happened).trails
    assert trails == (art.Trail((xy("G2"), xy("H2"), xy("I2"))),) * len(movers)


def test_only_the_last_side_to_act_leaves_trails_but_every_death_is_marked():
    happened = [
        *walk("m1", "E3", "F3"),
        slain("g9", "K3"),
        events.TurnBegan(1, Phase.GENESTEALERS),
        *walk("g1", "L2", "L3"),
        events.TurnBegan(2, Phase.MARINES),
    ]
    drawn = scene.plain(public("hulk-1"), happened)
    assert drawn.trails == (art.Trail((xy("L2"), xy("L3")), cult=True),)
    assert len(drawn.deaths) == 1


def test_a_teleport_and_a_step_in_from_an_entry_leave_no_line():
    (jump,) = walk("g1", "L3", "G7")
    happened = [replace(jump, teleported=True), *walk("g2", "", "L1")]
    assert scene.plain(public("hulk-1"), happened).trails == ()


def test_the_words_name_each_piece_and_fit_discords_limit():
    view = public("hulk-1")
    for one in view.marines():
        assert f" {one.number} at {one.square} facing {one.facing}" in scene.in_words(view)
    assert len(scene.in_words(public("hulk-hive"))) <= 1024


@pytest.mark.parametrize("kinds", [art.Body, art.Weapon, art.Stance, MarkerKind, art.ObjectiveKind])
def test_the_key_has_every_symbol(kinds):
    samples = repr(symbols.key())
    assert [kind for kind in kinds if repr(kind) not in samples] == []


def test_the_key_and_the_largest_map_are_small_files():
    assert len(png(symbols.key())) <= MOST_BYTES
    assert len(png(scene.board(public("hulk-hive")))) <= MOST_BYTES
