"""Lists of hexes and of edges as people type them, and written back as briefly."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from calthbot.core.refusals import Refused
from calthbot.core.words import listed, quoted
from ...rules.hexes import MAX_SIZE, Hex, hex_at, place, touching

_DASH = r"[-\u2010-\u2015\u2212]"
_NOTHING = re.compile(rf"{_DASH}|none|no|nil|n/a|")
_TO = rf"(?:{_DASH}+|\.\.+|:|to|through|thru)"
_APART = r"(?:[\s,;.&+()\[\]\"'“”]|and)*"
_HEX = r"([a-z]) ?([0-9]+)"
_RUN = re.compile(rf"([a-z] ?)?([0-9]+)(?: *{_TO} *([a-z] ?)?([0-9]+))?{_APART}")
_EDGE = re.compile(rf"{_HEX} *(?:{_DASH}|[/\\|>:]|to|and)? *{_HEX}{_APART}")


def read_hexes(text: str) -> list[Hex]:
    """`A1-C3` is the whole block between those corners. A number alone is in the last column."""
    found: list[Hex] = []
    letter = None
    for run in _each(_RUN, text, "a hex such as C4, or a range such as C4-C7"):
        if not (letter := run[1] or letter):
            raise Refused(f"{quoted(run[2])} needs its column's letter first, as in C4.")
        first = place(_hex(letter, run[2]))
        letter = run[3] or letter
        last = place(_hex(letter, run[4] or run[2]))
        columns, rows = (range(min(two), max(two) + 1) for two in zip(first, last, strict=True))
        found += [hex_at(column, row) for column in columns for row in rows]
    return sorted(set(found), key=place)


def read_edges(text: str) -> list[str]:
    """Each keeps its two hexes in the order typed, since a barricade stands in the first."""
    found = []
    for pair in _each(_EDGE, text, "two hexes that touch, such as B2/C2"):
        one, other = _hex(pair[1], pair[2]), _hex(pair[3], pair[4])
        if other not in touching(one):
            raise Refused(f"{one} and {other} do not touch. {one} touches {listed(touching(one))}.")
        found.append(f"{one}/{other}")
    return list(dict.fromkeys(found))


def hexes_text(hexes: Iterable[Hex]) -> str:
    runs = []
    places = enumerate(sorted(map(place, hexes)))
    for _, run in groupby(places, lambda one: (one[1][0], one[1][1] - one[0])):
        names = [hex_at(*cell) for _, cell in run]
        runs += [f"{names[0]}-{names[-1]}"] if names[2:] else names
    return ", ".join(runs)


def _each(item: re.Pattern[str], text: str, kind: str) -> list[re.Match[str]]:
    rest = unicodedata.normalize("NFKC", text).casefold().strip()
    rest = "" if _NOTHING.fullmatch(rest) else re.sub(rf"^{_APART}", "", rest)
    found, at = list[re.Match[str]](), 0
    while at < len(rest):
        if not (match := item.match(rest, at)):
            stray = re.split(r"[,;\n]", rest[at:])[0]
            where = f", after {quoted(found[-1][0].strip(' ,;').upper())}," if found else ""
            raise Refused(f"{quoted(stray, 24)}{where} is not {kind}.")
        found.append(match)
        at = match.end()
    return found


def _hex(letter: str, digits: str) -> Hex:
    if len(digits) > 3 or not 1 <= int(digits) <= MAX_SIZE:
        raise Refused(f"{quoted(letter.upper() + digits, 12)}: rows go from 1 to {MAX_SIZE}.")
    return f"{letter.strip().upper()}{int(digits)}"
