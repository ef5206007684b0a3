"""How long is left, and the score so far."""

from calthbot.core.words import count, listed
from ...rules.game import Game
from ...rules.position import Ending, Outcome, Phase
from ...rules.terms import Side
from ...rules.victory import sheltered
from .names import SIDE


def last_round(game: Game) -> int | None:
    return game.scenario.last_round or game.position.round_limit


def round_name(game: Game) -> str:
    now, last = game.position.round, last_round(game)
    if not now:
        return "Set-up"
    return f"Round {now} of {last}" if last and now <= last else f"Round {now}"


def clock(game: Game) -> str:
    """The next deadline, in a few words."""
    position, last = game.position, last_round(game)
    if position.outcome:
        return verdict(game, position.outcome)
    now = max(position.round, 1)
    doors = [(at, name) for name in game.board.doors if (at := game.scenario.sealing_round(name))]
    if ahead := sorted(door for door in doors if door[0] >= now):
        due = (
            f"{name} {'at the end of this round' if at == position.round else f'after round {at}'}"
            for at, name in ahead[:2]
        )
        return "Sealing: " + ", ".join(due)
    if last is None:
        return "No round limit: play on until one side wins"
    if position.phase is Phase.ACTION and now == last:
        return "This is the last round"
    left = max(0, last - now + 1)
    return f"{count(left, 'round')} left" + (", this one included" if position.round else "")


def aim(game: Game, side: Side) -> str:
    text = game.scenario.aims[side].text
    if game.scenario.is_scored and game.position.round:
        safe, inside = sheltered(game, side), sheltered(game, side, sealed_only=False)
        waiting = inside.models - safe.models
        return f"{text}: {safe.models} safe" + (f", {waiting} more inside" if waiting else "")
    return text


def verdict(game: Game, outcome: Outcome) -> str:
    if outcome.winner is None:
        return "No result" if outcome.ending is Ending.CLOSED else "A draw"
    grade = f" a {outcome.grade.value} victory" if outcome.grade else ""
    return f"The {SIDE[outcome.winner]} win{grade}"


def reason(game: Game, outcome: Outcome) -> str:
    match outcome.ending:
        case Ending.RESIGNED if outcome.winner:
            return f"The {SIDE[outcome.winner.enemy]} resigned."
        case Ending.TIME if outcome.winner:
            return f"The {SIDE[outcome.winner.enemy]} ran out of time."
        case Ending.AGREED:
            return "The players agreed to a draw."
        case Ending.CLOSED:
            return "The game was closed unfinished."
        case Ending.ROUND_LIMIT:
            return "The round limit has been reached."
        case Ending.SCORE:
            scores = {side: sheltered(game, side) for side in Side}
            level = len({score.models for score in scores.values()}) == 1
            tally = listed(
                f"{SIDE[side]} {count(score.models, 'model')}"
                + (f" in {count(score.units, 'unit')}" if level and score.models else "")
                for side, score in scores.items()
            )
            return f"{outcome.rule}. Safe: {tally}."
    return f"{outcome.rule}."
