"""How long a game is likely to take."""

from calthbot.core.words import count
from calthbot.present.notices import duration
from calthbot.store.timings import Pace, Timing
from ...rules.scenario import Content

_WAITS = {1: (68, 12), 2: (23, 7), 3: (26, 13), 4: (57, 14), 5: (39, 22), 6: (64, 23)}
"""Each scenario's waits without plans and with them, from `make waits`."""
_USUAL_ROUNDS, _WAITS_A_ROUND = 5, (7, 3)
_TURNS_A_DAY, _MINUTES_A_TURN = 2, 2


def pace_text(content: Content, timing: Timing, round_limit: int | None) -> str:
    scenario = content.scenario
    rounds = scenario.last_round or round_limit or _USUAL_ROUNDS
    unplanned, planned = _WAITS.get(scenario.number) or (rounds * n for n in _WAITS_A_ROUND)
    if timing.pace is Pace.LIVE:
        minutes = max(10, round(unplanned * _MINUTES_A_TURN, -1))
        text = f"**Live:** about {minutes:.0f} minutes. Defenders make their own choices."
    else:
        days = (max(1, round(n / _TURNS_A_DAY)) for n in (planned, unplanned))
        text = (
            f"**Over days:** at two turns a day, about {count(next(days), 'day')} if you both use "
            f"`/plan`, and {next(days)} if neither does."
        )
    return text + (
        f" **Clock:** {duration(timing.turn_seconds)} a turn." if timing.turn_seconds else ""
    )
