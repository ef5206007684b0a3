"""Saying no, in words that a person can act on."""


class Refused(Exception):
    """Something a person asked for cannot be done. The message is for them, and nothing changed."""
