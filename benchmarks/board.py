"""Time mid-game Scenario 4 boards against the plain redraw, and against encoding alone."""

import io
from functools import partial

from PIL import Image

from benchmarks.baseline_board import baseline_board
from benchmarks.timing import medians, turns, verdict
from calthbot.core.pictures import png
from calthbot.games.calth.content import library
from calthbot.games.calth.present.screens.scene import board_scene
from calthbot.games.calth.rules.events import Event
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.terms import Side

Moment = tuple[View, list[Event]]


def moments(seed: object) -> list[Moment]:
    """Each position of rounds 2 and 3, with the action that led to it."""
    found, seen = [], 0
    for play in turns(library.scenarios()[4], seed):
        if 2 <= play.game.position.round <= 3:
            found.append((play.game.view_for(None), play.game.events[seen:]))
        seen = len(play.game.events)
    return found


def draw(moment: Moment) -> bytes:
    return png(board_scene(moment[0], Side.ULTRAMARINES, moment[1]))


def main() -> None:
    boards = moments("bench")
    files = [draw(moment) for moment in boards]
    images = [Image.open(io.BytesIO(file)).copy() for file in files]
    ours, plain, encode = medians(
        [
            (
                partial(draw, moment),
                partial(baseline_board, *image.size),
                partial(image.save, io.BytesIO(), "PNG", compress_level=1),
            )
            for moment, image in zip(boards, images, strict=True)
        ]
    )
    (fresh,) = medians([[partial(draw, moment)] for moment in moments("another game")])
    most = max(map(len, files)) / 1000
    print(f"Board, {images[0].width} x {images[0].height}, {len(boards)} positions: {ours:.1f} ms")
    print(
        f"  {plain / ours:.1f} times faster than the baseline's {plain:.0f} ms: "
        f"{verdict(plain / ours >= 12)}"
    )
    print(
        f"  {ours / encode:.2f} times the encode's {encode:.1f} ms: {verdict(ours / encode <= 2)}"
    )
    print(f"  {most:.0f} kB at most: {verdict(most <= 250)}")
    print(f"  Positions of another game, each drawn for the first time: {fresh:.1f} ms")


if __name__ == "__main__":
    main()
