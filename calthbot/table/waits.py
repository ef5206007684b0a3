"""When a waiting game pings, nudges, warns and runs out of time. Pure."""

from dataclasses import replace
from math import inf

from calthbot.present.notices import Call
from calthbot.store.people import Person
from calthbot.store.timings import Held, Lateness, News, Pace, Timing
from calthbot.table.hours import awake_from

DAY = 24 * 3600
ABANDONED_AFTER = 7 * DAY
_ANSWERING, _GRACE = 300, 180
"""At the live pace, whoever moved this recently is pinged only if they then take this long."""
_WARNING = 0.25
"""The share of a turn's time that is left at the warning."""
_NUDGING_FOR = 30 * DAY
_BEATS_A_TURN = 8


def begun(
    timing: Timing, user: int | None, actor: int | None, person: Person, now: float
) -> Timing:
    """The game starts to wait for `user`, after something that `actor` did."""
    seen = timing.seen | ({actor: now} if actor else {})
    timing = replace(timing, waiting_for=user, since=now, pinged_at=None, seen=seen)
    timing = wound(timing, now)
    watching = user == actor and timing.pace is Pace.DAYS
    return (
        replace(timing, pinged_at=now)
        if watching or _ping_at(timing, person, now) <= now
        else timing
    )


def going_on(timing: Timing, users: list[int], now: float) -> Timing:
    """The same wait, for these people. One who becomes the first keeps their own ping's state."""
    first, *others = sorted(users, key=lambda user: user != timing.waiting_for) or [0]
    if first != timing.waiting_for:
        held = tuple(one for one in timing.held if one != Held(first, News.TURN))
        pinged_at = (timing.pinged_at or now) if held == timing.held else None
        timing = replace(timing, pinged_at=pinged_at, held=held)
    return replace(timing, waiting_for=first or None, others=tuple(others))


def wound(timing: Timing, now: float) -> Timing:
    """With a whole turn's time on the clock."""
    start, deadline = max(now, timing.paused_until), None
    if timing.turn_seconds and timing.waiting_for:
        deadline = start + timing.turn_seconds
    return replace(timing, deadline=deadline, lateness=Lateness.IN_TIME, counted_from=start)


def taken_back(
    timing: Timing, before: Timing, user: int, now: float, moved_at: float | None = None
) -> Timing:
    """The wait that a move ended goes on from where it was, or an undo would wind the clock.

    If the game has waited for the same person since that move, they are charged for that too.
    """
    stopped = max(moved_at or timing.since, before.paused_until)
    clock_from = week_from = max(now, timing.paused_until)
    lateness = before.lateness
    if timing.waiting_for == user:
        if timing.since == before.since:
            return timing
        clock_from = (timing.deadline or 0) - (timing.turn_seconds or 0)
        week_from, lateness = timing.counted_from, max(lateness, timing.lateness)
    return replace(
        timing,
        waiting_for=user,
        since=before.since,
        pinged_at=now,
        deadline=before.deadline and before.deadline + clock_from - stopped,
        lateness=lateness,
        counted_from=before.counted_from + week_from - stopped,
    )


def paused(timing: Timing, until: float, now: float) -> Timing:
    """The clock stands until then. An `until` of now ends a pause."""
    shift = until - max(now, timing.paused_until)
    overdue = timing.lateness is Lateness.OVERDUE
    deadline = timing.deadline and timing.deadline + shift
    timing = replace(timing, paused_until=until, deadline=deadline, counted_from=until)
    return wound(timing, now) if overdue else timing


def abandoned_at(timing: Timing, stranded: bool) -> float:
    """Someone who has not been told that it is their move, or cannot be, is given longer."""
    if stranded or timing.pinged_at is None:
        return max(timing.since, timing.paused_until) + _NUDGING_FOR
    return timing.counted_from + ABANDONED_AFTER


def next_call(timing: Timing, person: Person, now: float) -> tuple[float, Call] | None:
    """Of calls that are all late, only the gravest is made."""
    if timing.waiting_for is None:
        return None
    calls = []
    if timing.deadline and timing.turn_seconds:
        if timing.lateness is Lateness.IN_TIME:
            calls.append((timing.deadline - _WARNING * timing.turn_seconds, Call.WARNING))
        elif timing.lateness is Lateness.WARNED:
            calls.append((timing.deadline, Call.TIME_UP))
    if timing.pinged_at is None:
        calls.append((_ping_at(timing, person, now), Call.PING))
    elif timing.pace is Pace.DAYS and person.nudge_hours:
        start = max(timing.since, timing.paused_until)
        at = max(timing.pinged_at + 3600 * person.nudge_hours, timing.paused_until)
        if at <= start + _NUDGING_FOR:
            calls.append((awake_from(person, max(now, at)), Call.NUDGE))
    return min(calls, key=lambda call: max(now, call[0]), default=None)


def called(timing: Timing, call: Call, now: float) -> Timing:
    if timing.pinged_at is None:
        timing = replace(timing, counted_from=max(now, timing.counted_from))
    timing = replace(timing, pinged_at=now)
    if call is Call.WARNING:
        assert timing.deadline and timing.turn_seconds
        # However late a warning is, the time that it promises is given.
        deadline = max(timing.deadline, now + _WARNING * timing.turn_seconds)
        return replace(timing, lateness=Lateness.WARNED, deadline=deadline)
    return replace(timing, lateness=Lateness.OVERDUE) if call is Call.TIME_UP else timing


def _ping_at(timing: Timing, person: Person, now: float) -> float:
    if timing.pace is Pace.DAYS:
        return awake_from(person, max(now, timing.paused_until))
    answering = timing.since - timing.seen.get(timing.waiting_for or 0, -_ANSWERING) < _ANSWERING
    return max(timing.since + _GRACE * answering, timing.paused_until)


def next_beat(turn_seconds: int | None, now: float) -> float:
    """After a crash, clocks get back the time since the last beat, so beats suit the shortest."""
    return now + (turn_seconds / _BEATS_A_TURN if turn_seconds else inf)


def look_again_at(timing: Timing, now: float) -> float | None:
    """For a game whose channel refuses posts."""
    if now > timing.since + _NUDGING_FOR:
        return None
    return now + min(DAY, _WARNING * (timing.turn_seconds or inf))
