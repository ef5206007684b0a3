"""Collecting a pack's mistakes, so that all of them are listed at once."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from calthbot.content.files import ContentError
from calthbot.content.text import shown

_MOST = 200
_NEAR, _A_SLIP, _FEW = 62, 76, 12


class Problems:
    """One for each key: what follows from a mistake is not listed as another."""

    def __init__(self, is_partial: bool = False) -> None:
        self.is_partial = is_partial
        """Some lines could not be read, so a key that seems to be missing may not be."""
        self._found: dict[str, list[str]] = {}

    def add(self, where: str, what: str) -> None:
        lines = self._found.setdefault(where, [])
        if what not in lines:
            lines.append(what)
        if len(self._found) >= _MOST:
            self.raise_any()

    def unknown(self, where: str, typed: object, kind: str, known: Iterable[str]) -> None:
        """`kind` completes "is not ..."."""
        self.add(where, f"{shown(typed)} is not {kind}.{suggestion(str(typed), known)}")

    def touches(self, where: str) -> bool:
        return any(f"{key}.".startswith(f"{where}.") for key in self._found)

    def __bool__(self) -> bool:
        return bool(self._found)

    def raise_any(self) -> None:
        if self._found:
            raise ContentError(
                *(f"{at}: {what}" for at, all in self._found.items() for what in all)
            )


def look_alike(typed: str, known: Iterable[str]) -> str | None:
    """A name so like this one that this is probably a slip for it."""
    best = process.extractOne(typed, list(known), scorer=fuzz.ratio, score_cutoff=_A_SLIP)
    return best[0] if best else None


def suggestion(typed: str, known: Iterable[str]) -> str:
    names = list(known)
    if best := process.extractOne(
        typed[:100].lower(), names, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_NEAR
    ):
        return f" Did you mean {best[0]!r}?"
    more = ", and more" if names[_FEW:] else ""
    return f" Choose from {', '.join(names[:_FEW])}{more}." if names else " There are none yet."
