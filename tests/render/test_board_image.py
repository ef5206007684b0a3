"""What can be asserted about the picture. How it looks is judged by eye: `make pictures`."""

import io
import itertools
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from calthbot.core.pictures import png
from calthbot.games.calth.content import library
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.present.screens.guide import help_screen
from calthbot.games.calth.present.screens.scene import board_scene, hinted
from calthbot.games.calth.rules.terms import Side
from render import cache, counters
from render.glyphs import GLYPHS
from render.scene import Figure, Team
from tests.battle import UM, position
from tests.eager import eager


def pixels(scene):
    return Image.open(io.BytesIO(png(scene))).convert("RGB")


def changed_box(one, other):
    """Where two pictures differ by more than their palettes do."""
    difference = ImageChops.difference(pixels(one), pixels(other)).convert("L")
    return difference.point(lambda value: 255 * (value > 40)).getbbox()


def scene_of(game, events=()):
    return board_scene(game.game.view_for(None), UM, events)


@pytest.mark.parametrize("number", library.scenarios())
@pytest.mark.shipped_maps
def test_a_mid_game_board_is_a_small_palette_png(number):
    play = new_game(library.scenarios()[number].content)
    list(itertools.islice(play_out(play, dict.fromkeys(Side, eager), "1"), 40))
    data = png(board_scene(play.game.view_for(None), UM, play.game.events[-8:]))
    image = Image.open(io.BytesIO(data))
    assert image.mode == "P" and len(data) < 250_000
    assert 1200 <= image.width <= 1400 and image.height < 1.35 * image.width


def test_every_kind_of_model_has_a_glyph_of_its_own():
    glyphs = [(figure.glyph, figure.bulk) for figure, _, _ in help_screen().picture.entries]
    assert len(glyphs) == len(set(glyphs)) >= 16
    content = library.scenarios()[1].content
    named = [*content.gear.values(), *content.profiles.values(), *content.markers.values()]
    assert {thing.glyph for thing in named} - {""} <= set(GLYPHS)
    sprites = {counters.models(Team.BLUE, (Figure(name),), False).tobytes() for name in GLYPHS}
    assert len(sprites) == len(GLYPHS)


def test_the_sides_differ_in_shape():
    blue, red = (
        counters.models(team, (Figure("helmet"),), False).getchannel("A")
        for team in (Team.BLUE, Team.RED)
    )
    assert sum(ImageChops.difference(blue, red).histogram()[128:]) > 300


@pytest.mark.parametrize(
    "change", [{"points": 1}, {"points": 0}, {"pinned": True}, {"asleep": True}]
)
def test_a_units_state_is_marked_on_its_own_hex(change):
    scene = scene_of(position({"E5": "2 boltgun"}))
    marked = replace(scene, counters=(replace(scene.counters[0], **change),))
    left, top, right, bottom = changed_box(scene, marked)
    assert right - left <= 150 and bottom - top <= 140


def test_the_last_action_is_drawn():
    game = position({"B2": "boltgun"}, {"H2": "boltgun", "A9": "boltgun"})
    game.shoot("B2", "H2", "hit hit | blank blank")
    scene = scene_of(game, game.game.events)
    left, _, right, _ = changed_box(scene_of(game), scene)
    assert right - left > 5 * 108
    assert [(loss.cell, loss.count) for loss in scene.losses] == [((7, 1), 1)]


def test_highlights_leave_the_rest_of_the_map_alone_and_a_crop_is_smaller():
    scene = scene_of(position({"E5": "boltgun"}))
    left, top, right, bottom = changed_box(scene, hinted(scene, steps=["E6"]))
    assert right - left < 100 and bottom - top < 100
    assert pixels(hinted(scene, chosen=["A1"], crop=True)).width < 0.9 * pixels(scene).width


def test_threads_draw_the_same_picture_and_the_cache_stays_inside_its_bytes():
    scenes = [scene_of(position({"E5": "boltgun"}, barricades=[f"B{n}/C{n}"])) for n in range(1, 9)]
    cache.parts.clear()
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(png, scenes * 2))
    assert drawn[:8] == drawn[8:] and len(set(drawn)) == 8
    assert cache.parts.currsize == sum(map(cache.parts.getsizeof, cache.parts.values())) > 10**5
    assert cache.parts.currsize <= cache.parts.maxsize == cache.LIMIT
