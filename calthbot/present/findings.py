"""One line of what `calthbot doctor` reports."""

from dataclasses import dataclass
from functools import partial

_PROBLEM = "PROBLEM"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: str
    text: str

    @property
    def is_problem(self) -> bool:
        return self.verdict == _PROBLEM

    def __str__(self) -> str:
        return f"{self.verdict:<9}{self.text}"


fine, note, problem = (partial(Finding, verdict) for verdict in ("ok", "note", _PROBLEM))
