"""A game's dice, derived from its secret so that they can be checked afterwards."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from typing import Protocol

_VALUES = 2**256


class Luck(Protocol):
    """Where dice and draws come from: a game's stream, Entropy, or a `random.Random`."""

    def randrange(self, sides: int, /) -> int: ...


@dataclass(frozen=True, slots=True)
class Result:
    """One die or card draw: `value` is in `range(sides)`."""

    counter: int
    sides: int
    value: int


class Entropy:
    """The operating system's randomness, for dice that belong to no game. It is read in bulk,
    since a system call for each die costs more than all the rest of a roll."""

    def __init__(self) -> None:
        self._numbers: list[int] = []

    def randrange(self, sides: int, /) -> int:
        while True:
            if not self._numbers:
                self._numbers = memoryview(secrets.token_bytes(2048)).cast("Q").tolist()
            if (number := self._numbers.pop()) < 2**64 - 2**64 % sides:
                return number % sides


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def commitment(secret: bytes) -> str:
    """What is posted at the start, to be compared with the secret posted at the end."""
    return hashlib.sha256(secret).hexdigest()


def value_at(secret: bytes, counter: int, sides: int) -> int:
    digest = hmac.digest(secret, counter.to_bytes(8, "big"), "sha256")
    # The last, incomplete run of values would favour the low results.
    while (number := int.from_bytes(digest, "big")) >= _VALUES - _VALUES % sides:
        digest = hmac.digest(secret, digest, "sha256")
    return number % sides


@dataclass(slots=True)
class Stream:
    """Hands out results from `counter` on, and keeps them for the log."""

    secret: bytes = field(repr=False)
    counter: int = 0
    results: list[Result] = field(default_factory=list, repr=False)

    def randrange(self, sides: int, /) -> int:
        value = value_at(self.secret, self.counter, sides)
        self.results.append(Result(self.counter, sides, value))
        self.counter += 1
        return value
