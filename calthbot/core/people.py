"""Who can hold a seat: a person, the computer, or someone who has been forgotten."""

SEATS = {"recruit": -1, "veteran": -2}
"""A level sits in a seat under one of these ids, which no Discord user has. They are stored."""


def level_of(user: int | None) -> str | None:
    return next((level for level, id in SEATS.items() if id == user), None)


FORGOTTEN = 1
"""Takes a deleted person's place in games that other people played too. It is stored."""


def mention(user: int | None) -> str:
    if level := level_of(user):
        return f"the computer ({level})"
    if user == FORGOTTEN:
        return "a former player"
    return f"<@{user}>" if user else "anyone"
