"""Time pictures of sample ships against the plain redraw at the same size."""

import io
from functools import partial

from PIL import Image

from benchmarks import ships
from benchmarks.baseline_board import baseline_board
from benchmarks.timing import medians, milliseconds, verdict
from calthbot.core.pictures import png
from render.squares.scene import Scene

_POSITIONS = 15


def report(name: str, scenes: list[Scene]) -> None:
    """Every piece is somewhere new in each scene, so a first drawing misses more than in play."""
    cold = milliseconds(partial(png, scenes[0]))
    (fresh,) = medians([[partial(png, scene)] for scene in scenes[1:]])
    files = [png(scene) for scene in scenes]
    sizes = [Image.open(io.BytesIO(file)).size for file in files]
    ours, plain = medians(
        [
            (partial(png, scene), partial(baseline_board, *size))
            for scene, size in zip(scenes, sizes, strict=True)
        ]
    )
    most = max(map(len, files)) / 1000
    print(f"{name}, {sizes[0][0]} x {sizes[0][1]}: {ours:.1f} ms")
    print(f"  {plain / ours:.1f} times faster than {plain:.0f} ms: {verdict(plain / ours >= 20)}")
    print(f"  {most:.0f} kB at most: {verdict(most <= 250)}")
    print(f"  Its first picture: {cold:.0f} ms. Each new position: {fresh:.1f} ms")


def main() -> None:
    scenes = []
    for ship in ships.SHIPS:
        start = ships.empty(ship)
        scenes = [ships.mid_game(ship, start, seed) for seed in range(_POSITIONS)]
        report(ship.name, scenes)
    report("With insets", [ships.with_insets(scene) for scene in scenes])
    report("A panel", [ships.panel(scene) for scene in scenes])


if __name__ == "__main__":
    main()
