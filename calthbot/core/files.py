"""Finding data files, and reading them as people really save them."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

from calthbot.core.words import slug

MOST_BYTES = 256 * 1024
MOST_DEPTH = 10
MOST_PACKS = 10
NO_ROOM = f"{MOST_PACKS} packs is the most. `/pack remove` makes room."
TOO_BIG = f"is over {MOST_BYTES // 1024} kB, which is the most for a pack."

_PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"') | dict.fromkeys("\u2018\u2019", "'") | {"\u00a0": " "}
)
_MOST_SLIPS = 12
_ADVICE = {
    "Invalid value": "Put text in straight quotes, and numbers and true or false without.",
    "Expected '='": "Write key = value, or put # before a comment.",
    "Expected newline": "Check the quotes on this line, and put # before a comment.",
    "Illegal character": "A quote is not closed on this line.",
    "Invalid initial": "Keep all that is between { and } on one line.",
    "Unclosed": "Check the commas and the closing bracket.",
    "Cannot": "This is given twice. Keep one.",
}


class ContentError(Exception):
    """A file that cannot be used. Each problem is one line that names its place."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


def read_bytes(path: Path) -> bytes:
    """No more than is needed to tell that it is too big."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ContentError(f"cannot be read: {error.strerror}") from error


def pack_paths(folder: Path) -> list[Path]:
    """The packs in a host's folder, in order of file name."""
    if not folder.is_dir():
        raise ContentError(f"CALTHBOT_PACKS: {folder} is not a folder.")
    found = (path for path in folder.iterdir() if path.suffix.lower() in (".toml", ".txt"))
    return sorted(path for path in found if not path.name.lower().startswith((".", "readme")))


def game_named_in(text: str) -> str:
    """A file's `game` key, which is a kind of game. Calth's files have none."""
    named = top_level(text, "game")
    return slug(named) or named


def top_level(text: str, name: str) -> str:
    """The value of a key that is in no table, in any letter case. Empty if there is none."""
    given = (value for key, value in parse(text)[0].items() if key.lower() == name)
    return str(next(given, "")).strip()


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name before each mistake."""
    try:
        yield
    except ContentError as error:
        raise ContentError(*(f"{path}: {problem}" for problem in error.problems)) from None


def decode(raw: bytes) -> str:
    if len(raw) > MOST_BYTES:
        raise ContentError(TOO_BIG)
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = raw.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text and not text.startswith("{\\rtf"):
            text = text.replace("\r\n", "\n").replace("\r", "\n")
            # A fence copied along with an example.
            return re.sub(r"(?m)^[ \t]*```\w*[ \t]*$", "", text)
    raise ContentError("is not a text file. Save it as plain text.")


def parse(text: str) -> tuple[dict[str, Any], dict[int, str]]:
    """The tables, and by its number each line that was left out for not being TOML."""
    too_deep = ContentError(f"nests tables or lists more than {MOST_DEPTH} deep.")
    # The parser takes time and memory by the square of a dotted key's length.
    parts = re.split(r"([=\[\]{},\n])", text)
    if any(
        end in "=]" and key.count(".") > 4 * MOST_DEPTH
        for key, end in zip(parts[::2], parts[1::2], strict=False)
    ):
        raise too_deep
    try:
        tables, slips = _forgiving(text)
        if _depth(tables) > MOST_DEPTH:
            raise too_deep
    except RecursionError:
        raise too_deep from None
    return tables, slips


def _depth(value: object) -> int:
    inner = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    )
    return 0 if inner is None else 1 + max(map(_depth, inner), default=0)


def _forgiving(text: str) -> tuple[dict[str, Any], dict[int, str]]:
    """Mends what a phone or a word processor does to a line, and reads on past other slips."""
    lines, slips = text.split("\n"), dict[int, str]()
    curly = r"(?m)(^|[=\[,{.][ \t]*)[\u201c\u201d\u201e\u2018]"
    for attempt in range(4 * _MOST_SLIPS):
        try:
            return tomllib.loads("\n".join(lines)), slips
        except ValueError as error:
            found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
            what, number = (found[1], int(found[2])) if found else (str(error), len(lines))
        line = lines[number - 1]
        if attempt == 0 and (
            re.search(curly, text) or re.search(r"True|False|TRUE|FALSE|\u00a0", text)
        ):
            lines = list(map(_mended, lines))
        elif (mended := _with_quoted_keys(lines))[number - 1] != line:
            lines = mended
        else:
            advice = next((say for start, say in _ADVICE.items() if what.startswith(start)), "")
            slip = f"this is not valid TOML ({what[:60].replace('`', '')}). {advice}"
            slips.setdefault(number, slip.strip())
            balanced = all(line.count(a) == line.count(b) for a, b in ("[]", "{}"))
            if len(slips) == _MOST_SLIPS or not found:
                break
            if re.fullmatch(r"\s*\[[\w.-]+\s*", line):
                lines[number - 1] = f"{line}]"
            elif balanced and '"""' not in line and re.match(r"\s*\w", line):
                lines[number - 1] = ""
            else:
                break
    raise ContentError(*(f"line {number}: {what}" for number, what in slips.items()))


def _with_quoted_keys(lines: list[str]) -> list[str]:
    """TOML wants quotes round a key that has a space or an accent."""
    quotes = accumulate((line.count('"""') for line in lines), initial=0)
    return [line if n % 2 else _key_quoted(line) for line, n in zip(lines, quotes, strict=False)]


def _key_quoted(line: str) -> str:
    key = r"[^\W_][\w'\u2019 .-]*"
    found = re.fullmatch(rf"(\s*\[\[?\s*)({key})(\]\]?\s*(?:#.*)?)", line) or re.fullmatch(
        rf"(\s*)({key})(=.*)", line
    )
    if not found:
        return line
    parts = [part.strip() for part in found[2].split(".")]
    if all(re.fullmatch(r"[\w-]*", part, re.ASCII) for part in parts):
        return line
    return found[1] + ".".join(f'"{part}"' for part in parts) + found[3]


def _mended(line: str) -> str:
    """Curly quotes inside straight ones are left, since they may be meant."""
    key, equals, value = line.partition("=")
    if re.fullmatch(r'\s*"[^"]*"\s*', value):
        return key.translate(_PLAIN) + equals + value.replace("\u00a0", " ")
    quoted = re.fullmatch(
        r"(\s*)[\u201c\u201d\u201e]([^\u201c\u201d\u201e].*)[\u201c\u201d]\s*", value
    ) or re.fullmatch(r'(\s*)\u2018([^"]*)\u2019\s*', value)
    if quoted and key.strip().lower() in ("text", "briefing", "advice", "about", "name"):
        return f'{key.translate(_PLAIN)}= "{quoted[2]}"'
    return re.sub(
        r"=[ \t]*(True|False|TRUE|FALSE)\b", lambda found: found[0].lower(), line.translate(_PLAIN)
    )
