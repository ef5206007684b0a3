"""Reading and showing a person's reminder settings."""

import re
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from zoneinfo import available_timezones

from calthbot.present.names import quoted
from calthbot.present.refusals import Refused
from calthbot.present.typed import one_of, plain
from calthbot.store.people import Person

_OFF = ("off", "none", "no", "never", "false")
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*([ap]m)?"
_LONGEST_HOLIDAY = 90
_ALSO = {
    "America/New_York": "EST, EDT, ET, Eastern, Boston, Washington, Miami, Atlanta, Philadelphia",
    "America/Chicago": "CST, CDT, CT, Central, Dallas, Houston, Austin, Minneapolis",
    "America/Denver": "MST, MDT, MT, Mountain, Salt Lake City",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, San Francisco, Seattle, San Diego, Las Vegas",
    "Europe/London": "BST, UK, Manchester, Birmingham, Nottingham, Glasgow, Edinburgh, Cardiff",
    "Europe/Berlin": "CET, CEST, Munich, Hamburg, Frankfurt, Milan, Barcelona",
    "Europe/Athens": "EET, EEST",
    "Asia/Kolkata": "India, Mumbai, Delhi, New Delhi, Bangalore",
    "Asia/Shanghai": "China, Beijing",
    "Asia/Tokyo": "JST, Japan, Osaka",
    "Australia/Sydney": "AEST, AEDT",
    "Pacific/Auckland": "NZST, NZDT, Wellington",
    "UTC": "GMT",
}
"""What people call their zone, where that is not its name."""


@cache
def zones() -> dict[str, str]:
    """Each time zone by its name and by its city. Etc/GMT+1 is an hour behind, so none of those."""
    names = sorted(
        name
        for name in available_timezones()
        if "/" in name and not name.startswith(("Etc/", "posix", "right", "System"))
    )
    cities = {name.rsplit("/")[-1].replace("_", " "): name for name in reversed(names)}
    also = {word: zone for zone, words in _ALSO.items() for word in words.split(", ")}
    return {"UTC": "UTC"} | {name: name for name in names} | cities | also


def _named(text: str) -> str | None:
    """A zone by one of its exact names, or as whole hours from UTC."""
    offset = re.fullmatch(r"(?:utc|gmt)? ?([-+−]) ?(\d\d?)(?::00)?", text.strip().lower())
    if offset and int(offset[2]) <= (14 if offset[1] == "+" else 12):
        return f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    typed = plain(text)
    return next((zone for name, zone in zones().items() if plain(name) == typed), None)


def _zone_name(zone: str) -> str:
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")


def zone_suggestions(text: str) -> dict[str, str]:
    if exact := _named(text):
        return {_zone_name(exact): _zone_name(exact)}
    typed = plain(text)
    return {zone: zone for name, zone in zones().items() if typed in plain(name)}


def with_zone(person: Person, text: str) -> Person:
    if exact := _named(text):
        return replace(person, zone=exact)
    try:
        return replace(person, zone=one_of(text, zones(), "a time zone"))
    except Refused:
        raise Refused(
            f"{quoted(text)} is not a time zone that I know. Type your capital or your continent "
            "and pick from the list, or give an offset such as `UTC+2`."
        ) from None


def with_quiet(person: Person, text: str) -> Person:
    if plain(text) in _OFF:
        return replace(person, quiet=None)
    ends = re.split(r"\s*(?:-|–|to|until)\s*", text.strip().lower())
    if len(ends) != 2 or _minutes(ends[0]) == _minutes(ends[1]):
        raise Refused(f"{quoted(text)} is not a span of hours. Write `22:00-07:30`, or `off`.")
    return replace(person, quiet=(_minutes(ends[0]), _minutes(ends[1])))


def with_digest(person: Person, text: str) -> Person:
    return replace(person, digest=None if plain(text) in _OFF else _minutes(text))


def with_holiday(person: Person, text: str, today: date) -> Person:
    if plain(text) in _OFF:
        return replace(person, away=None)
    try:
        if days := re.fullmatch(r"(\d{1,3})(?: ?days?|( ?weeks?))?", plain(text)):
            first, last = today, today + timedelta(int(days[1]) * (7 if days[2] else 1) - 1)
        else:
            dates = [date.fromisoformat(day) for day in re.findall(r"\d{4}-\d\d-\d\d", text)]
            first, last = dates if dates[1:] else (today, *dates)
    except ValueError:
        raise Refused(
            f"{quoted(text)} is not a holiday. Write `5 days`, a last day such as "
            f"`{today + timedelta(7)}`, two such dates, or `off`."
        ) from None
    if last < max(first, today) or (last - first).days >= _LONGEST_HOLIDAY:
        raise Refused(f"A holiday ends today or later, and lasts 1 to {_LONGEST_HOLIDAY} days.")
    return replace(person, away=(first, last))


def text(person: Person, today: date) -> str:
    nudges = {0: "never", 1: "every hour"}.get(person.nudge_hours)
    nudges = nudges or f"every {person.nudge_hours} hours"
    quiet = " to ".join(map(_clock, person.quiet)) if person.quiet else "none"
    away = person.away if person.away and person.away[1] >= today else None
    digest = "off" if person.digest is None else f"a direct message at {_clock(person.digest)}"
    return (
        "### Your reminders, on every server\n"
        "You are pinged once when a game starts to wait for you.\n"
        f"- **Nudges after that:** {nudges}\n"
        f"- **Time zone:** `{_zone_name(person.zone)}`\n"
        f"- **Quiet hours:** {quiet}\n"
        f"- **Holiday:** {f'{away[0]} to {away[1]}' if away else 'none'}\n"
        f"- **Daily digest:** {digest}\n"
        "-# `/reminders` has an option for each. Quiet hours and holidays do not stop a game's "
        "clock, or its warning: for that, ask for a `/game pause`."
    )


def _minutes(text: str) -> int:
    found = re.fullmatch(_TIME, text.strip().lower())
    if found and int(found[1]) <= (12 if found[3] else 24) and int(found[2] or 0) < 60:
        hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1]) % 24
        return 60 * hour + int(found[2] or 0)
    raise Refused(f"{quoted(text)} is not a time of day. Write `08:00` or `8am`, or `off`.")


def _clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
