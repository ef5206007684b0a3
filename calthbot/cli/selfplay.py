"""`selfplay`."""

import json
from argparse import Namespace

from calthbot.cli.failure import Failure
from calthbot.content import library
from calthbot.players.selfplay import LEVELS, new_game, play_out
from calthbot.present.commands import scenario_number
from calthbot.present.names import SIDE, count, title
from calthbot.present.refusals import Refused
from calthbot.rules.answers import Order
from calthbot.rules.terms import Side

_DRAW = "draw"


def selfplay(options: Namespace) -> None:
    try:
        content = library.scenarios()[scenario_number(options.scenario)].content
    except Refused as refusal:
        raise Failure(str(refusal)) from None
    names = {side: getattr(options, side.name.lower()) for side in Side}
    levels = {side: LEVELS[name] for side, name in names.items()}
    wins = dict.fromkeys([*(side.value for side in Side), _DRAW], 0)
    activations = 0
    for number in range(options.games):
        play = new_game(content)
        answers = play_out(play, levels, f"{options.seed} {number}")
        activations += sum(isinstance(answer, Order) for answer in answers)
        outcome = play.game.position.outcome
        assert outcome
        wins[outcome.winner or _DRAW] += 1
    mean = activations / options.games
    if options.json:
        print(json.dumps({"games": options.games, "wins": wins, "activations": mean}))
        return
    print(f"{title(content.scenario)}, {count(options.games, 'game')}")
    for side in Side:
        print(f"  {SIDE[side]} ({names[side]}): {count(wins[side], 'win')}")
    print(f"  Draws: {wins[_DRAW]}\n  Activations a game: {mean:.1f}")
