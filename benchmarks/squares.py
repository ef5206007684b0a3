"""Time the pictures of Space Hulk's missions against the plain redraw at the same sizes."""

import io
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PIL import Image

from benchmarks.baseline_board import baseline_board
from benchmarks.missions import moves
from benchmarks.timing import verdict
from calthbot.core.pictures import Picture, png
from calthbot.core.screen import Screen
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.present.desk import Desk
from calthbot.games.hulk.present.screens import panel, posts
from calthbot.games.hulk.rules.events import Event
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import Phase
from render.squares.picture import MOST_BYTES

_TIMES_FASTER, _MOST_TIMED = 20, 10
Move = tuple[Game, list[Event]]
Job = Callable[[], Sequence[Picture]]


def _post(game: Game, events: list[Event]) -> list[Picture]:
    screen = posts.board(game.view_for(None), events)
    pictures = screen.picture, *(inset.picture for inset in screen.insets)
    return [picture for picture in pictures if isinstance(picture, Picture)]


def _posts(played: Sequence[Move]) -> Iterator[Job]:
    return (partial(_post, *move) for move in played)


def _panels(played: Sequence[Move]) -> Iterator[Job]:
    """Of the awaited seat's first Marine. His routes and odds are worked out beforehand."""
    for game, _ in played:
        decision = Play(game.content, game.position).decision
        if decision and game.position.phase is Phase.MARINES:
            view = game.view_for(decision.seats[0])
            desk = Desk(view, decision, decision.seats, StandingOrders())
            screen = panel.follow(desk, ["piece", view.pieces(decision.seats[0])[0].id])
            assert isinstance(screen, Screen) and isinstance(screen.picture, Picture)
            yield partial(list, [screen.picture])


def _timed(work: Callable[[], list[bytes]]) -> tuple[float, list[bytes]]:
    began = time.process_time()
    files = work()
    return 1000 * (time.process_time() - began), files


def _draw(job: Job) -> list[bytes]:
    return [png(picture) for picture in job()]


def _redraw(files: list[bytes]) -> list[bytes]:
    return [baseline_board(*Image.open(io.BytesIO(file)).size) for file in files]


def report(name: str, earlier: Sequence[Job], jobs: Sequence[Job]) -> None:
    """Each job is timed the first time that it is drawn, after those of an `earlier` game."""
    first, *_ = (_timed(partial(_draw, job))[0] for job in earlier)
    every = -(-len(jobs) // _MOST_TIMED)
    times, ratios, sizes = [], [], []
    for number, job in enumerate(jobs):
        ours, files = _timed(partial(_draw, job))
        times.append(ours)
        sizes.append([len(file) for file in files])
        if number % every == 0:
            ratios.append(_timed(partial(_redraw, files))[0] / ours)
    ratio, most = statistics.median(ratios), max(map(max, sizes))
    print(f"{name}, {len(jobs)} positions: {statistics.median(times):.1f} ms")
    print(f"  {ratio:.0f} times faster: {verdict(ratio >= _TIMES_FASTER)}")
    print(f"  At worst, {min(ratios):.0f} times")
    print(f"  The largest file is {most / 1000:.0f} kB: {verdict(most <= MOST_BYTES)}")
    print(f"  Files together: {statistics.median(map(sum, sizes)) / 1000:.0f} kB")
    print(f"  The very first: {first:.0f} ms")


def main() -> None:
    for mission in shipped():
        games = [list(moves(mission, seed)) for seed in range(2)]
        for kind, jobs in (("a post", _posts), ("a panel", _panels)):
            earlier, timed = (list(jobs(played)) for played in games)
            report(f"{mission}, {kind}", earlier, timed)


if __name__ == "__main__":
    main()
