"""Saying no, in words that a person can act on."""


class Refused(Exception):
    """Something a person asked for cannot be done. The message is for them, and nothing changed."""


class NoGame(Refused):
    """There is none to go on with here, so the refusal comes with a way to start one."""

    def __init__(self, message: str, companion: str = "") -> None:
        super().__init__(message)
        self.companion = companion


class LeftOut(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Whoever hosts this bot has left that game out. Its saved games are kept, and go on "
            "if it is put back."
        )


class Stale(Refused):
    """The game has moved on since the control or command was made."""

    def __init__(self) -> None:
        super().__init__("The game has moved on since then, so that did nothing.")
