"""Small turns of phrase."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate

_INERT = str.maketrans(
    {"*": "×", "_": "–", "`": "'", "~": "–", "|": "¦", "<": "‹", ">": "›", "[": "(", "]": ")"}  # noqa: RUF001
    | {"\\": "/", "·": "•", "\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"'}
)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def dice_count(number: int) -> str:
    return count(number, "die", "dice")


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def percent(chance: float) -> str:
    """Never rounds an uncertain thing to a certainty."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{chance:.0%}"
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def estimate(chance: float) -> str:
    """A chance that was judged and not worked out, which is never quite certain."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quoted(typed: str, limit: int = 60) -> str:
    """Someone's own text, shown so that it cannot mention anyone or format anything."""
    plain = clip(" ".join(typed.replace("`", "'").split()), limit)
    return f"`{re.sub('@', '@' + chr(0x200B), plain) or ' '}`"


def inert(text: str) -> str:
    """One line, with look-alikes for markup. Escapes would show on buttons and in pictures."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    visible = "".join(one for one in spaced if not unicodedata.category(one).startswith("C"))
    line = re.sub(r"^(?:[-#]+ )+", "", visible.translate(_INERT))
    return re.sub(r"(?i)(@|:(?=//)|discord(?=(?:app)?\.\w+/))", "\\1\u200b", line)


def slug(text: str) -> str:
    """The same for any letter case, spacing and accents."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("'", "").replace("\u2019", "")
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[a-z0-9]+", bare))


def shown(value: object) -> str:
    """For quoting in a problem."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = inert(str(value)[:200])
    text = text if len(text) <= 40 else f"{text[:39]}…"
    return f"'{text}'" if isinstance(value, str) else text


def fitted(lines: Sequence[str], limit: int) -> str:
    """The lines, less the earliest if they would not fit."""
    lengths = accumulate(len(line) + 1 for line in reversed(lines))
    kept = list(lines[sum(length > limit - 40 for length in lengths) :])
    cut = [f"-# ({count(len(lines) - len(kept), 'earlier line')} left out)"]
    return "\n".join(kept if len(kept) == len(lines) else cut + kept)
