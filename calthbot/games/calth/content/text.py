"""A pack's own words, made into ids and into text that Discord can only show as text."""

import re
import unicodedata

_INERT = str.maketrans(
    {"*": "×", "_": "–", "`": "'", "~": "–", "|": "¦", "<": "‹", ">": "›", "[": "(", "]": ")"}  # noqa: RUF001
    | {"\\": "/", "·": "•", "\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"'}
)


def slug(text: str) -> str:
    """The same for any letter case, spacing and accents."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("'", "").replace("\u2019", "")
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[a-z0-9]+", bare))


def inert(text: str) -> str:
    """One line, with look-alikes for markup. Escapes would show on buttons and in pictures."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    visible = "".join(one for one in spaced if not unicodedata.category(one).startswith("C"))
    line = re.sub(r"^(?:[-#]+ )+", "", visible.translate(_INERT))
    return re.sub(r"(?i)(@|:(?=//)|discord(?=(?:app)?\.\w+/))", "\\1\u200b", line)


def shown(value: object) -> str:
    """For quoting in a problem."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = inert(str(value)[:200])
    text = text if len(text) <= 40 else f"{text[:39]}…"
    return f"'{text}'" if isinstance(value, str) else text
