"""Collecting a pack's mistakes, so that all of them are listed at once."""

from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from calthbot.core.files import ContentError
from calthbot.core.words import shown

MISSING = "this key is missing. Add it."
_MOST = 200
_A_SLIP, _FEW = 76, 12


class Problems:
    """One for each key: what follows from a mistake is not listed as another."""

    def __init__(self, is_partial: bool = False) -> None:
        self.is_partial = is_partial
        """Some lines could not be read, so a key that seems to be missing may not be."""
        self._found: dict[str, list[str]] = {}

    @classmethod
    def of_lines(cls, slips: Mapping[int, str]) -> "Problems":
        """Beginning with the lines that `files.parse` could not read."""
        problems = cls(is_partial=bool(slips))
        for number, what in slips.items():
            problems.add(f"line {number}", what)
        return problems

    def add(self, where: str, what: str) -> None:
        lines = self._found.setdefault(where, [])
        if what not in lines:
            lines.append(what)
        if len(self._found) >= _MOST:
            self.raise_any()

    def unknown(self, where: str, typed: object, kind: str, known: Iterable[str]) -> None:
        """`kind` completes "is not ..."."""
        self.add(where, f"{shown(typed)} is not {kind}.{suggestion(str(typed), known)}")

    def missing(self, where: str) -> None:
        """Unless it was left out for being wrong."""
        if not (self.is_partial or self.touches(where)):
            self.add(where, MISSING)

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
    """The name that this is a slip for, or a part of. A mere likeness would mislead."""
    names, word = list(known), typed[:100].lower()
    slips = process.extract(
        word, names, scorer=OSA.distance, processor=str.lower, score_cutoff=max(1, len(word) // 4)
    )
    meant = [name for name, distance, _ in slips if distance == slips[0][1]] or [
        name for name in names if _is_part(word, name.lower())
    ]
    if meant and not meant[3:]:
        return f" Did you mean {' or '.join(map(repr, meant))}?"
    more = ", and more" if names[_FEW:] else ""
    return f" Choose from {', '.join(names[:_FEW])}{more}." if names else " There are none yet."


def _is_part(typed: str, name: str) -> bool:
    """As "prim" is of "primus", "pistol" of "bolt-pistol", and "shoot" of "shooting"."""
    short, long = sorted((typed, name), key=len)
    return len(short) > 2 and (long.startswith(short) or f"-{typed}" in name)
