"""What can be asserted about a ship's picture. How it looks is judged by eye."""

import io
import pickle
from dataclasses import replace
from itertools import product

import pytest
from PIL import Image, ImageChops

from calthbot.core.pictures import _FONTS, gif, png
from render import encoding
from render.palette import COMMON
from render.squares import scene as art
from render.squares.board import Board
from render.squares.layout import WIDTH, block_for
from render.squares.picture import paint
from render.squares.scene import Body, Crop, Facing, Piece, Rect, Scene
from render.squares.stamps import PALETTE
from render.squares.survey import column_name, storeys
from . import ships

SIZE, AT, MIDDLE = 40, (2, 2), Rect(1, 1, 3, 3)
HALL = art.Deck(tuple(product(range(5), repeat=2)), entries=(art.Entry((2, 0), Facing.NORTH, "1"),))
MARINE = Piece(AT, Body.TERMINATOR, label="1")
HIVE, SPANNING = ships.empty(ships.SHIPS[-1]), Rect(8, 7, 18, 14)


def board(deck=HALL, size=SIZE, **parts):
    (storey,) = storeys(deck)
    painter = Board(Scene(deck, **parts), storey, storey.extent, size, _FONTS)
    painter.paint()
    return painter.canvas


def changed(one, other):
    """The block of squares in which two canvases differ."""
    left, top, right, bottom = ImageChops.difference(one.image, other.image).getbbox()
    x, y = one.pixel((0, 0))
    edges = left - x, top - y, right - 1 - x, bottom - 1 - y
    return Rect(*((n + one.size // 2) // one.size for n in edges))


def views(scene):
    return [[pane.view for pane in row] for row in block_for(scene).rows]


def one_of_everything():
    pieces = [
        *(replace(MARINE, body=body) for body in Body if body is not Body.TERMINATOR),
        *(replace(MARINE, facing=facing) for facing in Facing),
        *(replace(MARINE, weapon=weapon) for weapon in art.Weapon),
        *(replace(MARINE, stance=stance) for stance in art.Stance),
        *(replace(MARINE, squad=squad) for squad in range(1, 6)),
        *(replace(MARINE, **{flag: True}) for flag in ("leader", "spent")),
        *(replace(MARINE, body=Body.BLIP, value=value) for value in "12A"),
    ]
    line, flags = ((1, 2), AT, (3, 2)), (False, True)
    things = {
        "pieces": pieces,
        "doors": [art.Door(AT, *how) for how in product(art.DoorState, art.DoorKind)],
        "objectives": [art.Objective(AT, *how) for how in product(art.ObjectiveKind, flags)],
        "markers": [art.Marker(AT, kind) for kind in art.MarkerKind],
        "trails": [art.Trail(line, cult=True), *(art.Trail(line, kind) for kind in art.TrailKind)],
        "deaths": [art.Death(AT, cult) for cult in flags],
        "reach": [art.Reach(AT, *how) for how in product((1, 2), flags)],
        "dangers": [art.Danger(AT, *how) for how in product(("", "31%"), flags)],
        "targets": [art.Target(AT), art.Target(AT, "31%")],
        "flames": [AT],
        "arc": [AT],
    }
    return [
        *({field: (thing,)} for field, kinds in things.items() for thing in kinds),
        *({"plan": art.Plan(line[:2], facing)} for facing in (None, *Facing)),
        {"deaths": (art.Death(AT),) * 2},
        *({"objectives": (art.Objective(AT, art.ObjectiveKind.TOTEM, left=n),)} for n in (1, 10)),
        {"selected": AT},
    ]


def test_everything_looks_different_and_leaves_the_rest_of_the_map_alone():
    bare, drawn = board(), [board(**parts) for parts in one_of_everything()]
    assert len({canvas.image.tobytes() for canvas in drawn}) == len(drawn)
    for canvas in drawn:
        box = changed(bare, canvas)
        assert (box.left, box.top) in MIDDLE and (box.right, box.bottom) in Rect(1, 1, 4, 4)


def test_everything_can_be_drawn_on_the_smallest_squares():
    bare = board(size=8).image
    assert all(board(size=8, **parts).image != bare for parts in one_of_everything())


@pytest.mark.parametrize("facing", Facing)
def test_a_model_is_brightest_where_it_faces(facing):
    canvas = board(pieces=(replace(MARINE, facing=facing),))
    grey = canvas.image.convert("L")

    def brightness(side):
        return grey.getpixel(canvas.pixel((2 + 0.36 * side.step[0], 2 + 0.36 * side.step[1])))

    assert all(brightness(facing) > brightness(side) + 100 for side in Facing if side is not facing)


def test_a_blip_shows_no_facing():
    blips = [board(pieces=(Piece(AT, Body.BLIP, facing, value="2"),)).image for facing in Facing]
    assert blips[1:] == blips[:-1]


def test_an_entry_shows_what_waits_and_its_seal_in_the_wall():
    blips = [art.EntryState("1", values) for values in ((), ("",), ("", ""), ("2",))]
    states = [*blips, art.EntryState("1", models=1), art.EntryState("1", sealed=True)]
    drawn = [board(entries=(state,)) for state in states]
    assert len({canvas.image.tobytes() for canvas in drawn}) == len(states)
    assert changed(drawn[0], drawn[1]).bottom == -1


@pytest.mark.parametrize("way", [Facing.NORTH, Facing.EAST])
def test_a_door_lies_across_its_corridor(way):
    deck = art.Deck(tuple((2 + k * way.step[0], 2 + k * way.step[1]) for k in (-1, 0, 1)))
    box = changed(board(deck), board(deck, doors=(art.Door(AT),)))
    assert box == (Rect(1, 2, 3, 2) if way is Facing.NORTH else Rect(2, 1, 2, 3))


def test_a_door_has_no_frame_on_the_floor_beside_it():
    wide = art.Deck(tuple(product((2, 3), range(1, 4))))
    left, _, right, _ = ImageChops.difference(
        board(wide).image, (closed := board(wide, doors=(art.Door(AT),))).image
    ).getbbox()
    assert left < closed.pixel((1.3, 2))[0] and right < closed.pixel((2.6, 2))[0]


def test_sections_meet_at_a_seam_and_a_ladder_has_two_different_ends():
    split = replace(HALL, sections=((AT,),))
    assert changed(board(), board(split)) == MIDDLE
    down, up = (
        replace(HALL, ladders=(art.Ladder(*ends),)) for ends in ((AT, (9, 9)), ((9, 9), AT))
    )
    assert changed(board(down), board(up)) == Rect(2, 2, 2, 2)


def test_columns_go_on_past_z():
    assert list(map(column_name, (0, 25, 26, 27, 52))) == ["A", "Z", "AA", "AB", "BA"]


def test_room_names_cover_no_floor():
    for storey in storeys(HIVE.deck):
        assert storey.signs
        assert not any(at in sign.place for sign in storey.signs for at in storey.floor)


def test_levels_are_stacked_with_their_own_coordinates():
    ((upper,), (lower,)) = views(HIVE)
    assert upper.right < lower.left and lower.left > 26
    assert block_for(HIVE).size * 400 / WIDTH > 12


def test_a_crop_fills_the_width_inside_its_level_and_one_with_no_floor_is_ignored():
    assert views(replace(HIVE, crop=Crop(((29, 2),)))) == [[Rect(28, -1, 38, 5)]]
    assert views(replace(HIVE, crop=Crop(((90, 90),)))) == views(HIVE)


def test_a_crop_shows_only_the_levels_of_its_squares_and_only_around_them():
    assert len(views(replace(HIVE, crop=Crop(((29, 2),), margin=8)))) == 1
    ((upper,), (lower,)) = views(replace(HIVE, crop=Crop(((2, 2), (50, 22)))))
    assert (2, 2) in upper and (50, 22) in lower and len(upper.rows) == len(lower.rows) == 7


def test_a_crop_is_the_same_as_that_part_of_the_whole():
    scene, (storey, _) = ships.mid_game(ships.SHIPS[-1], HIVE, 1), storeys(HIVE.deck)
    whole, part = (Board(scene, storey, view, 32, _FONTS) for view in (storey.extent, SPANNING))
    x, y = (a - b for a, b in zip(whole.canvas.pixel(AT), part.canvas.pixel(AT), strict=True))
    image = part.paint()
    assert whole.paint().crop((x, y, x + image.width, y + image.height)) == image


def test_a_move_and_a_shot_by_ladder_are_drawn_on_both_levels():
    (ladder,) = HIVE.deck.ladders
    top, foot = ladder.top, ladder.foot
    path = (Facing.NORTH.beside(top), top, foot, Facing.SOUTH.beside(foot))
    scene = replace(HIVE, trails=(art.Trail(path), art.Trail((top, foot), art.TrailKind.HIT)))
    left, upper, right, lower = ImageChops.difference(
        paint(HIVE, _FONTS), paint(scene, _FONTS)
    ).getbbox()
    assert right - left < 100 and lower - upper > 1000


@pytest.mark.parametrize("ship", [ships.SHIPS[0], ships.SHIPS[-1]], ids=lambda ship: ship.name)
def test_the_host_draws_a_small_png_of_a_scene_sent_to_a_worker(ship):
    scene = ships.mid_game(ship, HIVE if ship.levels > 1 else ships.empty(ship), 1)
    sent = pickle.loads(pickle.dumps(scene))
    assert sent == scene and hash(sent) == hash(scene)
    data = png(sent)
    image = Image.open(io.BytesIO(data))
    assert image.mode == "P" and len(data) <= 250_000 and 1000 <= image.width <= WIDTH
    assert image.getpalette() == PALETTE.blank((1, 1)).getpalette()


def test_a_file_that_would_be_too_large_is_deflated_harder():
    image = paint(HIVE, _FONTS).crop((0, 0, 600, 600))
    quick = encoding.png(image)
    small = encoding.png(image, len(quick) - 1)
    assert len(small) < len(quick) and Image.open(io.BytesIO(small)).tobytes() == image.tobytes()


def test_a_replay_has_a_frame_for_each_scene():
    start = ships.empty(ships.SHIPS[0])
    film = gif([replace(start, pieces=(replace(MARINE, square=(x, 2)),)) for x in (1, 2, 3)])
    assert Image.open(io.BytesIO(film)).n_frames == 3


def test_the_frames_colours_keep_their_places_in_the_ships_palette():
    common, ship = (palette.blank((1, 1)).getpalette() for palette in (COMMON, PALETTE))
    assert ship[: len(common)] == common and len(ship) == 3 * 256


def test_a_deck_with_no_floor_is_refused():
    for deck in (art.Deck(()), art.Deck((AT,), levels=(art.Level("Far", Rect(7, 7, 9, 9)),))):
        with pytest.raises(ValueError, match="floor"):
            png(Scene(deck))


@pytest.mark.parametrize("cover", [{"pieces": (MARINE,)}, {"flames": (AT,)}])
def test_a_hidden_ladder_has_its_letter_on_the_wall(cover):
    def laddered(label):
        deck = art.Deck(((1, 2), AT, (3, 2)), ladders=(art.Ladder(AT, (9, 9), label),))
        return board(deck, size=64, **cover)

    assert changed(laddered("A"), laddered("B")).top == 1


def test_neighbours_badges_keep_clear_of_each_other():
    left = replace(MARINE, weapon=art.Weapon.FLAMER)
    right = replace(MARINE, square=(3, 2))
    bare, jammed = (
        board(pieces=(left, replace(right, stance=stance))) for stance in (None, art.Stance.JAMMED)
    )

    def flamer_at(canvas, x):
        return canvas.image.crop((*canvas.pixel((x - 0.1, 2.38)), *canvas.pixel((x + 0.1, 2.48))))

    assert flamer_at(bare, 2.38) != flamer_at(bare, 1.62)
    assert flamer_at(jammed, 1.62) == flamer_at(bare, 2.38)


def test_a_rooms_name_keeps_clear_of_a_doors_frame():
    room = art.Room(tuple(product(range(3, 6), range(1, 4))), "Hold")
    way = ((4, 0), *((x, 4) for x in range(9)))
    (storey,) = storeys(art.Deck(room.squares + way, (room,), doorways=((4, 0),)))
    (sign,) = storey.signs
    assert (3, 0) not in sign.place and (5, 0) not in sign.place
