"""A person's own hours: when they may be disturbed."""

from datetime import date, datetime, time, timedelta

from calthbot.store.people import Person

_DAY = timedelta(days=1)


def today(person: Person, now: float) -> date:
    return datetime.fromtimestamp(now, person.tz).date()


def awake_from(person: Person, when: float) -> float:
    """`when`, or the first moment after it that is outside their holiday and quiet hours."""
    return _after_quiet(person, _after_holiday(person, _after_quiet(person, when)))


def is_awake(person: Person, now: float) -> bool:
    return awake_from(person, now) <= now


def next_digest(person: Person, now: float) -> float | None:
    """At the hour that they chose, quiet or not, on the next day that they are not away."""
    if person.digest is None:
        return None
    return _next(
        person, person.digest, _after_holiday(person, _next(person, person.digest, now)) - 1
    )


def _after_holiday(person: Person, when: float) -> float:
    if person.away and person.away[0] <= today(person, when) <= person.away[1]:
        return _at(person, person.away[1] + _DAY, 0)
    return when


def _after_quiet(person: Person, when: float) -> float:
    """It is quiet if the quiet hours next end before they next begin."""
    if person.quiet is None:
        return when
    begins, ends = (_next(person, minutes, when) for minutes in person.quiet)
    return ends if ends < begins else when


def _next(person: Person, minutes: int, after: float) -> float:
    day = today(person, after)
    return at if (at := _at(person, day, minutes)) > after else _at(person, day + _DAY, minutes)


def _at(person: Person, day: date, minutes: int) -> float:
    return datetime.combine(day, time(*divmod(minutes, 60)), person.tz).timestamp()
