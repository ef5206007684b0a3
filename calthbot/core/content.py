"""The map, pieces and options that a game begins with, and keeps to its end."""

import hashlib
import json
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StoredContent:
    """JSON, with its name at `scenario.name`, where lists of games read it."""

    text: str

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def name(self) -> str:
        return str(json.loads(self.text)["scenario"]["name"])
