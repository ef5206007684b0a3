"""`selfplay`."""

import json
from argparse import Namespace
from collections import Counter
from functools import partial

from calthbot.core import series
from calthbot.core.words import count
from ..players import matches
from ..players.computer import RANDOM
from ..present.wording import names
from ..rules.mission import GENESTEALERS, MARINES, Content
from .loading import mission

TEAMS = (MARINES, GENESTEALERS)


def selfplay(options: Namespace) -> None:
    """Each game has its own seed, so the result does not depend on how many cores there are."""
    content, games = mission(options.scenario, options.pack), options.games
    levels = {team: getattr(options, team) or RANDOM for team in TEAMS}
    wins, turns = Counter[str | None](), 0
    play = partial(_play, content, levels, options.seed)
    for winner, turn in series.results(play, games, are_slow=False):
        wins[winner] += 1
        turns += turn
        series.show_progress(games, wins.total())
    if options.json:
        tally = {team: wins[team] for team in TEAMS} | {"draw": wins[None]}
        print(json.dumps({"games": games, "wins": tally, "turns": turns / games}))
        return
    print(f"{content.scenario.name}, {count(games, 'game')}")
    for team in TEAMS:
        name = names.team(content.scenario, team)
        print(series.side_line(name, levels[team], wins[team], games - wins[None]))
    print(f"  Turns: {turns / games:.1f} a game")


def _play(
    content: Content, levels: dict[str, str], seed: int, number: int
) -> tuple[str | None, int]:
    """The winner, and the turn that it ended in."""
    played = matches.play(content, levels[MARINES], levels[GENESTEALERS], f"{seed} {number}")
    position = played.game.position
    assert position.outcome
    return position.outcome.winner, position.turn
