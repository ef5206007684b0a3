"""Time zones by the names that people give them, from tzdata and from Babel's copy of the CLDR.

Only a whole name counts: a likeness would make Spain into Port of Spain.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from calthbot.core.refusals import Refused
from calthbot.core.typed import head, plain
from calthbot.core.words import listed, quoted

_USUAL = {
    "America/New_York": "EST, EDT, ET, Eastern, NYC, Boston, Miami, Atlanta, Philadelphia",
    "America/Chicago": "CST, CDT, CT, Central, Dallas, Houston, Austin, Minneapolis",
    "America/Denver": "MST, MDT, MT, Mountain, Salt Lake City",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, San Francisco, Seattle, San Diego, Las Vegas",
    "America/Toronto": "Ottawa",
    "America/Sao_Paulo": "Brasilia, Rio de Janeiro",
    "Europe/Lisbon": "WET, WEST, Western European",
    "Europe/London": "BST, UK, Manchester, Nottingham, Glasgow, Edinburgh, Cardiff",
    "Europe/Berlin": "CET, CEST, Central European, Munich, Hamburg, Frankfurt, Milan, Barcelona",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Asia/Kolkata": "Mumbai, Delhi, New Delhi, Bangalore",
    "Asia/Shanghai": "China, Beijing",
    "Asia/Tokyo": "Osaka",
    "Australia/Sydney": "AEST, AEDT",
    "Pacific/Auckland": "NZST, NZDT, Wellington",
    "UTC": "UTC, GMT, Greenwich Mean, Coordinated Universal, Zulu",
}
"""Cities that the data lacks, and names that several zones share but that have one usual sense."""
_COUNTRIES = {
    "GB": "Britain, Great Britain, England, Scotland, Wales, Northern Ireland",
    "US": "US, USA, America, United States of America",
    "NL": "Holland",
    "KR": "Korea",
    "NZ": "NZ",
    "AE": "UAE",
}
_MORE_PLACES = {
    "America/New_York": "Connecticut, Delaware, Florida, Georgia, Indiana, Kentucky, Maine, "
    "Maryland, Massachusetts, New Hampshire, New Jersey, North Carolina, Ohio, Pennsylvania, "
    "Rhode Island, South Carolina, Tennessee, Vermont, Virginia, West Virginia, Washington, "
    "Washington DC, Portland, New York City",
    "America/Chicago": "Alabama, Arkansas, Florida, Illinois, Indiana, Iowa, Kansas, Kentucky, "
    "Louisiana, Minnesota, Mississippi, Missouri, Nebraska, North Dakota, Oklahoma, South Dakota, "
    "Tennessee, Texas, Wisconsin, Birmingham",
    "America/Denver": "Colorado, Idaho, Kansas, Montana, Nebraska, New Mexico, North Dakota, "
    "Oregon, South Dakota, Texas, Utah, Wyoming",
    "America/Los_Angeles": "California, Idaho, Nevada, Oregon, Washington, Washington State, "
    "Portland",
    "America/Halifax": "New Brunswick, Nova Scotia, Prince Edward Island",
    "America/Toronto": "Ontario, Quebec",
    "America/Winnipeg": "Manitoba, Ontario",
    "America/Edmonton": "Alberta, British Columbia, BC",
    "America/Vancouver": "British Columbia, BC, Victoria",
    "America/Puerto_Rico": "San Juan",
    "Europe/London": "Birmingham, Western Europe",
    "Europe/Madrid": "Cordoba",
    "Europe/Berlin": "Western Europe, Central Europe, Eastern Europe",
    "Europe/Athens": "Eastern Europe",
    "Australia/Sydney": "New South Wales",
    "Australia/Adelaide": "South Australia",
    "Australia/Darwin": "Northern Territory",
    "Australia/Perth": "Western Australia",
}
"""Regions, and namesakes of the data's places. A name is under every clock that it could mean."""
_A_US_CLOCK = re.compile(r"[cemp][sd]?t|central|eastern|mountain|pacific")
"""Not a place within another: Central America does not keep Chicago's time."""
_NOT_PLACES = ("North", "South", "East", "West", "General", "Continental", "Center")
"""The ends of names such as Australia/West."""
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?(\d\d?)(?:[:.h]?(00|30|45)|[.,](0|5|75))?")
_PARTS_OF_AN_HOUR = {"0": 0, "5": 30, "75": 45}
_MOST_NAMED = 8


def zone_from(text: str) -> str:
    """As `Person.zone` holds it."""
    found = candidates(text)
    if len(found) == 1:
        return found[0]
    if found:
        named = [f"`{zone}`" for zone in found[:_MOST_NAMED]]
        named += ["another from the list"] if found[_MOST_NAMED:] else []
        raise Refused(f"{quoted(text)} could mean {listed(named, 'or')}. Which?")
    raise Refused(
        f"{quoted(text)} is not a time zone that I know. Type your country and pick from the "
        "list, or give an offset such as `UTC+2` or `UTC+5:30`."
    )


def candidates(text: str) -> list[str]:
    """One zone for each different clock that this could mean."""
    text = head(text)
    if offset := _OFFSET.fullmatch(text.lower()):
        return _at_offset(*offset.groups())
    # `plain` drops signs, and would make "GMT+" a name.
    return [] if re.search(r"[+−]|-\s*\d", text) else _named(text) or _within(text)


def shown(zone: str) -> str:
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")


def suggestions(text: str) -> dict[str, str]:
    """What this names, or else the names that have words beginning with it."""
    if exact := candidates(text):
        return {_label(zone): shown(zone) for zone in exact}
    typed, found = _words(text), dict[str, str]()
    fitting = [entry for entry in _index().values() if f" {typed}" in f" {_words(entry[0])}"]
    for name, zones in sorted(fitting, key=lambda entry: not _words(entry[0]).startswith(typed)):
        for zone in zones:
            found.setdefault(zone, _label(zone, name))
    return {label: zone for zone, label in found.items()}


def names() -> dict[str, str]:
    """Every name that means just one zone."""
    return {name: zones[0] for name, zones in _index().values() if not zones[1:]}


def _named(text: str) -> list[str]:
    return _index().get(_key(text), ("", []))[1]


def _within(text: str) -> list[str]:
    """For "Sydney, Australia": the clocks that a place shares with the region after it."""
    words = _words(text).split()
    for cut in range(1, len(words)):
        place, region = " ".join(words[:cut]), " ".join(words[cut:])
        if (zones := _named(place)) and not _A_US_CLOCK.fullmatch(_key(place)):
            clocks = set(map(_offsets, _named(region)))
            if shared := [zone for zone in zones if _offsets(zone) in clocks]:
                return shared
    return []


def _each_name(table: dict[str, str]) -> list[tuple[str, str]]:
    return [(name, zone) for zone, words in table.items() for name in words.split(", ")]


def _at_offset(sign: str, hours: str, minutes: str | None, part: str | None) -> list[str]:
    extra, ahead = int(minutes or 0) + _PARTS_OF_AN_HOUR[part or "0"], sign == "+"
    if 60 * int(hours) + extra > 60 * (14 if ahead else 12):
        return []
    if extra:
        return [f"UTC{'+' if ahead else '-'}{int(hours)}:{extra}"]
    # In these names the sign is the other way round.
    return [f"Etc/GMT{'-' if ahead else '+'}{int(hours)}"]


def _label(zone: str, name: str = "") -> str:
    """With the name that was matched, if the zone's own does not show it, or else its country."""
    if plain(name) in plain(zone):
        name = Locale("en").territories.get(_countries().get(zone, ""), "")
    return f"{shown(zone)} · {name}" if name else shown(zone)


def _words(name: str) -> str:
    return plain(name.replace("&", " and "))


def _key(name: str) -> str:
    """The same for "Eastern", "eastern time" and "Eastern Standard Time"."""
    needless = r"\Athe |(?: (?:standard|daylight|summer))? time(?: ?zone)?\Z"
    return re.sub(needless, "", _words(name)).replace(" ", "")


@cache
def _index() -> dict[str, tuple[str, list[str]]]:
    """Each name as it is written, with its zones. A name that an earlier source has stays its."""
    index: dict[str, tuple[str, list[str]]] = {}
    for source in (_each_name(_USUAL), _places(), _clock_names()):
        found: dict[str, tuple[str, list[str]]] = {}
        for name, zone in source:
            found.setdefault(_key(name), (name, []))[1].append(zone)
        for key, (name, zones) in found.items():
            index.setdefault(key, (name, _different(zones)))
    return index


def _places() -> Iterator[tuple[str, str]]:
    """Countries, the zones' own names, and their cities. Not Etc/GMT+1, which is an hour behind."""
    written, in_english = dict(_table("iso3166.tab")), Locale("en").territories
    for zone, code in _countries().items():
        others = _COUNTRIES[code].split(", ") if code in _COUNTRIES else []
        for name in (in_english.get(code, written[code]), written[code], *others):
            yield name, zone
    for zone in files("tzdata").joinpath("zones").read_text("utf-8").split():
        if "/" in zone and not zone.startswith("Etc/"):
            yield zone, zone
            if (city := zone.rsplit("/")[-1].replace("_", " ")) not in _NOT_PLACES:
                yield city, zone
    yield from _each_name(_MORE_PLACES)


def _clock_names() -> Iterator[tuple[str, str]]:
    """Such as MSK and Atlantic Time."""
    clocks, in_english = get_global("meta_zones"), Locale("en").meta_zones
    for zone in _countries():
        for day in _days()[::13]:
            if (short := day.astimezone(ZoneInfo(zone)).tzname() or "").isalpha():
                yield short, zone
        for name in in_english.get(clocks.get(zone), {}).get("long", {}).values():
            yield name, zone


def _different(zones: Iterable[str]) -> list[str]:
    """The best known of each group of zones whose clocks agree all through the coming year."""
    unique = list(dict.fromkeys(zones))
    if not unique[1:]:
        return unique
    groups = defaultdict(list)
    for zone in unique:
        groups[_offsets(zone)].append(zone)
    return sorted((min(group, key=_obscurity) for group in groups.values()), key=_obscurity)


def _obscurity(zone: str) -> tuple[bool, ...]:
    return zone not in _USUAL, zone not in _countries(), zone not in _well_known()


@cache
def _well_known() -> set[str]:
    """The zones that Windows puts in its menu."""
    aliases = get_global("zone_aliases")
    return {aliases.get(zone, zone) for zone in get_global("windows_zone_mapping").values()}


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    clock = ZoneInfo(zone)
    return tuple(day.astimezone(clock).utcoffset() for day in _days())


@cache
def _days() -> list[datetime]:
    now = datetime.now(UTC)
    return [now + timedelta(weeks=week) for week in range(52)]


@cache
def _countries() -> dict[str, str]:
    return {zone: code for code, _, zone, *_ in _table("zone.tab")}


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
