"""Coverage-guided fuzzing of the dice notation: `make fuzz`. A crash or a hang stops it."""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["calthbot.dice", "calthbot.present.rolls"]):
    from calthbot.dice import cost
    from calthbot.dice.distribution import distribution
    from calthbot.dice.expression import DiceError
    from tests.dice.test_notation import PIECES, survives

ALPHABET = [*PIECES, "2d6", "10", "100", "1000", "999999"]


def one_input(data):
    """Half the inputs are raw text, and half are spelled from the notation's own pieces."""
    raw = data[1:].decode(errors="ignore")
    text = raw if data[:1] < b"\x80" else "".join(ALPHABET[b % len(ALPHABET)] for b in data[1:])
    if expression := survives(text):
        with suppress(DiceError):
            cost.check(expression)
            distribution(expression)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
