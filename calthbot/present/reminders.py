"""Reading and showing a person's reminder settings."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta

from calthbot.core.refusals import Refused
from calthbot.core.typed import plain
from calthbot.core.words import quoted
from calthbot.dice.words import in_digits
from calthbot.present import times, zones as world
from calthbot.store.people import Person

_OFF = ("off", "none", "no", "never", "false")
_LONGEST_HOLIDAY = 90
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_A_LENGTH = re.compile(r"(?:for )?(?:(\d{1,3})|a(?= )) ?(?:(day|week|fortnight)s?)?")
_A_FIRST_DAY = re.compile(r"(?:from|after|start\w*)(?: on)?\W*\d{4}|-\d\d\W*(?:on|to|until|-\Z)")


def zone_suggestions(text: str) -> dict[str, str]:
    return world.suggestions(text)


def with_zone(person: Person, text: str) -> Person:
    """The first use of a name reads every zone's file, so call this off the event loop."""
    return replace(person, zone=world.zone_from(text))


def with_quiet(person: Person, text: str) -> Person:
    return replace(person, quiet=None if plain(text) in _OFF else times.span_from(text))


def with_digest(person: Person, text: str) -> Person:
    return replace(person, digest=None if plain(text) in _OFF else times.time_from(text))


def with_holiday(person: Person, text: str, today: date) -> Person:
    if plain(text) in _OFF:
        return replace(person, away=None)
    try:
        if length := _A_LENGTH.fullmatch(in_digits(plain(text))):
            days = int(length[1] or 1) * _DAYS_IN[length[2] or "day"]
            first, last = today, today + timedelta(days - 1)
        else:
            dates = [date.fromisoformat(day) for day in re.findall(r"\d{4}-\d\d-\d\d", text)]
            if not dates[1:] and _A_FIRST_DAY.search(text.lower()):
                raise ValueError("a first day, with no last")
            first, last = dates if dates[1:] else (today, *dates)
    except ValueError:
        raise Refused(
            f"{quoted(text)} is not a holiday. Write `5 days`, a last day such as "
            f"`{today + timedelta(7)}`, two such dates, or `off`."
        ) from None
    if last < max(first, today) or (last - first).days >= _LONGEST_HOLIDAY:
        raise Refused(f"A holiday ends today or later, and lasts 1 to {_LONGEST_HOLIDAY} days.")
    return replace(person, away=(first, last))


def how_often(hours: int) -> str:
    return {0: "never", 1: "every hour"}.get(hours, f"every {hours} hours")


def text(person: Person, today: date, now: float | None = None) -> str:
    """With `now`, it gives the time in their zone, by which a wrong one is plain to see."""
    local = "" if now is None else f", where it is {datetime.fromtimestamp(now, person.tz):%H:%M}"
    quiet = " to ".join(map(times.clock, person.quiet)) if person.quiet else "none"
    away = person.away if person.away and person.away[1] >= today else None
    digest = "off" if person.digest is None else f"a direct message at {times.clock(person.digest)}"
    return (
        "### Your reminders, on every server\n"
        "You are pinged once when a game starts to wait for you.\n"
        f"- **Nudges after that:** {how_often(person.nudge_hours)}\n"
        f"- **Time zone:** `{world.shown(person.zone)}`{local}\n"
        f"- **Quiet hours:** {quiet}\n"
        f"- **Holiday:** {f'{away[0]} to {away[1]}' if away else 'none'}\n"
        f"- **Daily digest:** {digest}\n"
        "-# `/reminders` has an option for each. Quiet hours and holidays do not stop a game's "
        "clock, or its warning: for that, ask for a `/game pause`."
    )
