"""A pack's own words, made into ids and into text that Discord can only show as text."""

import re
import unicodedata

from calthbot.core.words import inert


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
