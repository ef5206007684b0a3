"""Reading what people type: forgiving about spelling, and never guessing between two meanings."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from rapidfuzz import fuzz

from calthbot.content.maps import read_hex
from calthbot.present.names import listed, model_name, models_name, quoted
from calthbot.present.refusals import Refused
from calthbot.rules.hexes import Edge, Hex, edge
from calthbot.rules.position import Model
from calthbot.rules.scenario import Content

T = TypeVar("T")

_NICKNAMES = {"sarge": "Sergeant", "sgt": "Sergeant", "marine": "Veteran", "bolter": "Veteran"}
_NEAR = 75
_CLEARLY_NEARER = 6
_MOST_NAMED = 12


def plain(text: str) -> str:
    """Lower case letters and digits, in words."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("'", "").replace("’", "")
    return " ".join(re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode()))


def head(text: str) -> str:
    """Discord sends back a suggestion's whole label if it is edited, so drop what we added."""
    return text.split("·")[0].strip()


def maybe_hex(text: str) -> Hex | None:
    squeezed = plain(head(text)).replace(" ", "")
    backwards = re.fullmatch(r"(\d+)([a-z])", squeezed)
    return read_hex(backwards[2] + backwards[1] if backwards else squeezed)


def hex_from(text: str) -> Hex:
    if hex := maybe_hex(text):
        return hex
    raise Refused(f"{quoted(text)} is not a hex. Type a column and a row, such as `C4`.")


def target_from(text: str) -> Hex | Edge:
    """A hex, or an Obstruction named by the two hexes beside it."""
    one, slash, other = head(text).lower().removeprefix("obstruction").partition("/")
    return edge(hex_from(one), hex_from(other)) if slash else hex_from(text)


def nearness(text: str, name: str, whole: bool = False) -> float:
    """100 for the name itself, a little less for its beginning or some of its words.

    With `whole`, only spelling counts.
    """
    typed, known = plain(text), plain(name)
    if not typed:
        return 0
    if typed.replace(" ", "") == known.replace(" ", ""):
        return 100
    if re.findall(r"\d+", typed) not in ([], re.findall(r"\d+", known)):
        return 0
    if whole:
        return fuzz.ratio(typed, known)
    if known.startswith(typed):
        return 93
    if all(any(word.startswith(part) for word in known.split()) for part in typed.split()):
        return 86
    by_word = max((fuzz.ratio(typed, word) for word in known.split()), default=0)
    return min(85, max(fuzz.ratio(typed, known), by_word - 4))


def ranked(text: str, names: Sequence[str]) -> list[str]:
    """For autocomplete: the names that could be meant, best first. All of them if none is typed."""
    if not plain(text):
        return list(names)
    scores = {name: nearness(text, name) for name in names}
    return sorted((name for name in names if scores[name] >= _NEAR - 15), key=lambda n: -scores[n])


def one_of(text: str, known: Mapping[str, T], kind: str) -> T:
    """`known` may give one thing several names. `kind` completes "is not ..."."""
    scores = {name: max(nearness(text, name), nearness(head(text), name)) for name in known}
    best = max(scores.values(), default=0)
    close = [name for name in known if scores[name] >= max(_NEAR, best - _CLEARLY_NEARER)]
    if close and all(known[name] == known[close[0]] for name in close):
        return known[close[0]]
    if close:
        raise Refused(f"{quoted(text)} could mean {_some(close, known)}. Which?")
    choices = f" Choose {_some(list(known), known)}." if known else ""
    raise Refused(f"{quoted(text)} is not {kind}.{choices}")


def models_from(text: str, content: Content, among: Sequence[Model]) -> list[Model]:
    """Read a list such as "sergeant, 2 veterans". "all" is everyone."""
    if plain(text) in ("", "all"):
        return list(among)
    left, chosen = list(among), []
    for part in filter(plain, re.split(r"[,+&]|\band\b", text, flags=re.IGNORECASE)):
        counted = re.fullmatch(r"(\d{1,2}) ?x? ?(.+)", plain(part))
        number, name = (int(counted[1]), counted[2]) if counted else (1, part)
        kind = one_of(name, _kinds(content, among), "one of these models")
        same = [model for model in left if model_name(content, model) == kind][:number]
        if len(same) < number or not number:
            there = models_name(content, left) or "nobody"
            raise Refused(f"{quoted(part)} is more than there are. That leaves {there}.")
        chosen += same
        left = [model for model in left if model not in same]
    return chosen


def _kinds(content: Content, models: Sequence[Model]) -> dict[str, str]:
    """A model goes by its name, and a plain one by its gun too."""
    kinds = {(name := model_name(content, model)): name for model in models}
    for model in models:
        profile = content.profiles[model.profile]
        if model_name(content, model) == profile.name and not profile.leader and model.gear:
            kinds.setdefault(content.gear[model.gear[0]].name, profile.name)
    kinds |= {word: kind for word, kind in _NICKNAMES.items() if kind in kinds}
    return kinds | {f"{name}s": kind for name, kind in kinds.items()}


def _some(names: Sequence[str], known: Mapping[str, T]) -> str:
    different: list[str] = []
    for name in names:
        if all(known[name] != known[other] for other in different):
            different.append(name)
    shown = different[:_MOST_NAMED]
    return listed(shown if shown == different else [*shown, "another from the list"], "or")
