"""How a command ends badly."""

NEEDS_FIXING = 78
"""The exit status for a wrong setting (EX_CONFIG), so that a supervisor knows not to restart."""


class Failure(Exception):
    """The message is printed, without a traceback."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status
