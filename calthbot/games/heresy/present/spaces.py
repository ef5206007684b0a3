"""Reading a typed list of spaces on the initiative track."""

import re

from calthbot.core.refusals import Refused
from calthbot.core.words import quoted

FURTHEST = 99


def spaces_from(text: str) -> list[int]:
    if text.strip().casefold() == "none":
        return []
    words = [word for word in re.findall(r"[^\s,;/&]+", text) if word.lower() != "and"] or [text]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word) or not 1 <= int(word) <= FURTHEST:
            raise Refused(
                f"{quoted(word)} is not a space from 1 to {FURTHEST}. "
                "Type numbers such as `4 12 20`, or `none`."
            )
    return [int(word) for word in words]
