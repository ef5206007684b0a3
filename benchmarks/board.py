"""Time a mid-game Scenario 4 board, caches warm, against the plain redraw at the same size."""

import io
import statistics
import timeit
from collections.abc import Callable

from PIL import Image

from benchmarks.baseline_board import baseline_board
from calthbot.content import library
from calthbot.players.selfplay import LEVELS, new_game, play_out
from calthbot.present.scene import board_scene, png
from calthbot.rules.terms import Side


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=21))


def main() -> None:
    play = new_game(library.scenarios()[4].content)
    for _ in play_out(play, dict.fromkeys(Side, LEVELS["random"]), "bench"):
        if play.game.position.round == 3:
            break
    view = play.game.view_for(None)
    image = png(board_scene(view, Side.ULTRAMARINES))
    width, height = Image.open(io.BytesIO(image)).size
    ours = milliseconds(lambda: png(board_scene(view, Side.ULTRAMARINES)))
    plain = milliseconds(lambda: baseline_board(width, height))
    print(f"{width} x {height}, {len(image) / 1000:.0f} kB")
    print(f"ours {ours:.1f} ms, plain redraw {plain:.1f} ms: {plain / ours:.1f} times faster")


if __name__ == "__main__":
    main()
