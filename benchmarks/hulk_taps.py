"""Taps in Space Hulk, counted on the real panels. A button is one, and a menu's option is two."""

import argparse
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import chain, groupby, takewhile

from benchmarks.timing import verdict
from calthbot.core.screen import Screen, Tone
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players import computer
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Orders
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.present.desk import Desk
from calthbot.games.hulk.present.screens.panel import codes, follow
from calthbot.games.hulk.rules import blips, conversion, sight
from calthbot.games.hulk.rules.answers import Action, Answer, Door, Step, Turn
from calthbot.games.hulk.rules.figures import Model
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.rules.mission import GENESTEALERS, Content
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import Position
from calthbot.games.hulk.rules.procedure import Question

Deed = tuple[Position, Action]
"""A Marine's action, and the position before it."""

_HIVE = "hulk-hive"
_MENU, _ON_A_PAGE, _DOZEN = 2, 20, 12
_MOST_FOR_A_MARINE, _MOST_FOR_A_BROOD, _MOST_FOR_THE_CULT = 3, 15, 30
SECONDS: list[float] = []
"""Of processor time, for each screen."""


class Recorded(Play):
    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self.deeds: list[Deed] = []

    def answer(self, seat: str, answer: Answer) -> None:
        is_turn = self.decision and self.decision.question is Question.ACT
        if is_turn and seat != GENESTEALERS and isinstance(answer, Action):
            self.deeds.append((self.record.start, answer))
        super().answer(seat, answer)


def desk_at(play: Play) -> Desk:
    """One person holds the whole team."""
    assert play.decision
    seat = play.decision.seats[0]
    seats = (seat,) if seat == GENESTEALERS else play.game.mission.marine_seats
    return Desk(play.game.view_for(seat), play.decision, seats, StandingOrders())


def timed(desk: Desk, route: str = "") -> Screen | Orders | StandingOrders:
    start, found = time.process_time(), follow(desk, route.split())
    if isinstance(found, Screen):
        SECONDS.append(time.process_time() - start)
    return found


def screen_at(desk: Desk, route: str = "") -> Screen:
    screen = timed(desk, route)
    assert isinstance(screen, Screen)
    return screen


# A Marine's activation


def controls(screen: Screen) -> Iterator[tuple[int, str]]:
    """Each route, with the taps that it takes."""
    yield from ((1 + n // _ON_A_PAGE, one.route) for n, one in enumerate(screen.choices))
    yield from ((1, one.route) for one in (*screen.extras, *screen.footer))
    yield from ((_MENU, one.route) for menu in screen.menus for one in menu.options)


def aimed(desk: Desk, words: Sequence[str]) -> list[object]:
    """A shot at a section is the same at any of its squares."""
    is_blast = "shoot" in words and words[-3] == "shoot" and desk.view.weapon(words[-2]).area
    return [*words[:-1], desk.view.deck.section.get(words[-1])] if is_blast else [*words]


def fewest_taps(desk: Desk, id: str, square: str, wanted: Sequence[str]) -> int | None:
    """From the screen that the panel opens on, to a button whose route ends in those words."""
    on_the_way = {f"{word} {id}" for word in ("piece", "all", "squares", "volley")}
    on_the_way |= {f"move {id} {square}", f"move {id} {square} all"}
    on_the_way |= {f"squad {squad.id}" for squad in desk.view.mission.squads}
    queue, seen = [(0, "")], {""}
    while queue:
        taps, route = heappop(queue)
        if route.startswith("do"):
            return taps
        for more, onward in controls(screen_at(desk, route)):
            words = onward.split()
            is_it = words[:2] == ["do", id] and aimed(desk, words[3:]) == aimed(desk, wanted)
            if is_it or (onward in on_the_way and onward not in seen):
                seen.add(onward)
                heappush(queue, (taps + more, onward))
    return None


def strokes(content: Content, deeds: Sequence[Deed]) -> Iterator[tuple[int, str, list[str]]]:
    """What one button might do of these, the most first: how many, where they end, its words."""
    walk = [
        one for _, one in takewhile(lambda deed: isinstance(deed[1], Step | Turn | Door), deeds)
    ]
    for length in range(len(walk), -1, -1):
        if length and isinstance(walk[length - 1], Door):
            continue
        piece = deeds[0][0].pieces[deeds[0][1].piece]
        square, facing = piece.square, piece.facing
        for one in walk[:length]:
            square = one.to if isinstance(one, Step) else square
            facing = one.facing if isinstance(one, Step | Turn) else facing
        way = f"{square}.{facing}" if length else "-"
        if deeds[length:]:
            before, action = deeds[length]
            words = codes.words(Game(content, before), action)
            same = takewhile(lambda deed, action=action: deed[1] == action, deeds[length:])  # type: ignore[misc]
            paid = [one for one in same if one[0].pieces[piece.id].ap]
            if paid[1:]:
                yield length + len(paid), square, [way, "again", *words]
            yield length + 1, square, [way, *words]
        if length:
            yield length, square, [way]


def activation(content: Content, deeds: Sequence[Deed]) -> list[int] | None:
    """The taps for each order that it takes to do the same, or None if no button does."""
    orders = []
    while deeds:
        desk, id = desk_at(Play(content, deeds[0][0])), deeds[0][1].piece
        for length, square, words in strokes(content, deeds):
            if taps := fewest_taps(desk, id, square, words):
                orders.append(taps)
                deeds = deeds[length:]
                break
        else:
            return None
    return orders


# Whole turns by group orders


def obvious(screen: Screen) -> str:
    """The first green button, or else the way to end the turn."""
    buttons = [*screen.choices, *screen.footer]
    green = (one for one in buttons if one.tone is Tone.GO)
    return next(chain(green, (one for one in buttons if one.route.startswith("end")))).route


def swell(game: Game, luck: random.Random) -> None:
    """Adds Genestealers where no Marine sees them, until there are a dozen pieces."""
    free = [s for s in game.deck.squares if game.is_free(s) and not sight.watchers(game, s)]
    for square in luck.sample(free, max(0, _DOZEN - len(game.pieces(GENESTEALERS)))):
        model = conversion.new_model(game, blips.new_id(game), GENESTEALERS, Model("purestrain"))
        game.put(replace(model, square=square, ap=game.moves(model).ap))


def played(
    content: Content, seed: int, tapping: str, swollen: bool = False
) -> tuple[Recorded, list[tuple[int, int]]]:
    """That seat's team plays by group orders, and the other is the recruit. For each of its turns,
    the pieces that it had and its taps, Take turn included."""
    play, luck = Recorded(content), random.Random(seed)
    turns: dict[int, tuple[int, int]] = {}
    conduct, moves = Conduct(), 0
    while decision := conduct.run(play, luck, {}):
        desk, seat, moves = desk_at(play), decision.seats[0], moves + 1
        if tapping in desk.seats:
            turn = play.game.position.turn
            if swollen and turn not in turns:
                swell(play.game, luck)
                desk = desk_at(play)
            pieces, taps = turns.get(turn, (0, 1))
            found = timed(desk)
            while isinstance(found, Screen):
                found, taps = timed(desk, obvious(found)), taps + 1
            assert isinstance(found, Orders)
            held = sum(len(desk.view.pieces(one)) for one in desk.seats)
            turns[turn] = max(pieces, held), taps
        else:
            found = computer.think(desk.view, decision, seat, "recruit", f"{seed} {moves}")
        conduct = Conduct(found.seat, list(found.orders))
    return play, list(turns.values())


def report(name: str, taps: Sequence[int], most: int = 0, usually: bool = False) -> None:
    if not taps:
        print(f"{name}: none")
        return
    line = f"{name}: {len(taps)}, median {statistics.median(taps):g}, most {max(taps)}"
    within = sum(n <= most for n in taps) / len(taps)
    is_met = statistics.median(taps) <= most if usually else within == 1
    print(line + (f", {within:.0%} in at most {most}: {verdict(is_met)}" if most else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="games of each mission")
    seeds = range(parser.parse_args().seeds)
    activations, broods, swarms, cults, hives = [], [], [], [], []
    for id, content in shipped().items():
        for seed in seeds:
            play, turns = played(content, seed, GENESTEALERS)
            if id == _HIVE:
                cults += turns
                hives += played(content, seed, content.scenario.marine_seats[0])[1]
                continue
            broods += turns
            swarms += played(content, seed, GENESTEALERS, swollen=True)[1]
            by_marine = groupby(play.deeds, lambda deed: (deed[0].turn, deed[1].piece))
            activations += [activation(content, list(deeds)) for _, deeds in by_marine]
    found = [orders for orders in activations if orders]
    usual = [orders[0] for orders in found if not orders[1:]]
    report("Marines' activations", [sum(one) for one in found], _MOST_FOR_A_MARINE, usually=True)
    report("  That are one order", usual, _MOST_FOR_A_MARINE, usually=True)
    print(f"Activations for which no buttons were found: {len(activations) - len(found)}")
    report("Genestealer turns", [taps for _, taps in broods], _MOST_FOR_A_BROOD)
    dozens = [taps for pieces, taps in (*broods, *swarms) if pieces >= _DOZEN]
    report("  With a dozen pieces or more", dozens, _MOST_FOR_A_BROOD)
    report("Cult turns in the Hive", [taps for _, taps in cults], _MOST_FOR_THE_CULT)
    report("Turns for all six squads in the Hive", [taps for _, taps in hives])
    cuts = statistics.quantiles(SECONDS, n=20)
    print(f"{len(SECONDS)} screens: median {cuts[9]:.3f} s, 95% within {cuts[18]:.3f} s")


if __name__ == "__main__":
    main()
