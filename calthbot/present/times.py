"""Times of day and spans of hours, as people type them. Each is in minutes after midnight."""

import re
from dataclasses import dataclass

from calthbot.core.refusals import Refused
from calthbot.core.words import quoted

_DAY = 24 * 60
_HALF = _DAY // 2
_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d)|h)? ?(?:([ap])\.?(?:m\.?)?)?")
_WORDS = {"midnight": "12am", "noon": "12pm", "midday": "12pm"}


@dataclass(frozen=True, slots=True)
class _Time:
    minutes: int
    """On the 24-hour clock, unless it has an am or a pm."""
    has_half: bool
    """It has an am or a pm."""
    is_open: bool
    """It could be in either half of the day, as 7 and 10:30 could, but 07:00 and 22 could not."""


def time_from(text: str) -> int:
    return _read(text).minutes


def span_from(text: str) -> tuple[int, int]:
    """From and to. An hour that could be am or pm is taken only when the other end settles it."""
    words = re.sub(r"\A(?:from|between) ", "", text.strip().lower())
    ends = re.split(r"\s*(?:[-–—−]|to|until|till?|\band\b)\s*", words)
    if len(ends) != 2:
        raise _not_a_span(text)
    first, last = map(_read, ends)
    begins, length = first.minutes, (last.minutes - first.minutes) % _DAY
    if first.is_open and last.has_half:
        # In "9-11pm" and "11-7am", the first hour is the latest one before the second.
        return (begins if 0 < length <= _HALF else (begins + _HALF) % _DAY), last.minutes
    if not length:
        raise _not_a_span(text)
    is_24_hour = any(not end.has_half and end.minutes >= _HALF + 60 for end in (first, last))
    is_twelve = first.is_open and first.minutes // 60 == 12
    if (first.is_open or last.is_open) and not is_24_hour and (length > _HALF or is_twelve):
        raise Refused(f"{quoted(text)} could mean {_readings(first, last)}. Which?")
    return begins, last.minutes


def clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _read(text: str) -> _Time:
    typed = " ".join(text.lower().split())
    found = _TIME.fullmatch(_WORDS.get(typed.removeprefix("12 "), typed))
    if not found or int(found[1]) > (12 if found[3] else 24) or int(found[2] or 0) >= 60:
        raise Refused(f"{quoted(text)} is not a time of day. Write `08:00` or `8am`, or `off`.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1]) % 24
    is_open = not found[3] and 1 <= hour <= 12 and not found[1].startswith("0")
    return _Time(60 * hour + int(found[2] or 0), bool(found[3]), is_open)


def _readings(first: _Time, last: _Time) -> str:
    """Shortest first. With both ends open, the two spans of twelve hours or less."""
    starts, stops = (
        [end.minutes, *[(end.minutes + _HALF) % _DAY] * end.is_open] for end in (first, last)
    )
    spans = sorted(((b - a) % _DAY, -a, b) for a in starts for b in stops if a != b)
    return " or ".join(f"`{_spoken(-a)}-{_spoken(b)}`" for _, a, b in spans[:2])


def _spoken(minutes: int) -> str:
    hour, past = divmod(minutes, 60)
    if minutes % _HALF == 0:
        return "noon" if minutes else "midnight"
    return f"{hour % 12 or 12}{f':{past:02}' if past else ''}{'am' if hour < 12 else 'pm'}"


def _not_a_span(text: str) -> Refused:
    return Refused(f"{quoted(text)} is not a span of hours. Write `22:00-07:30`, or `off`.")
