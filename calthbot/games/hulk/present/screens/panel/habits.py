"""A person's standing orders, and their secrets while they wait."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count, listed
from ....players.standing import StandingOrders
from ....rules.mission import GENESTEALERS
from ....rules.procedure import Question
from ...wording import names
from . import labels, squad
from .sitting import BACK, Sitting, lines

_NOTHING = "nothing"
_RANGES = (0, 1, 2, 3, 4, 6, 8, 12)
_MARINES = {
    Question.REACT: "spending CP in the enemy's turn",
    Question.PLACE: "placing a seen blip's models",
    Question.REROLL: "Parry and Guard",
    Question.TURN: "turning after an assault",
    Question.LOOK_OUT: "Look Out Sir",
}
_BROOD = {
    Question.PLACE: "placing a blip's models",
    Question.FACE: "facing new models",
    Question.REROLL: "Tough",
    Question.TURN: "turning after an assault",
    Question.ARM: "a platform Hybrid's gun",
}


def waiting(sitting: Sitting) -> Screen:
    view = sitting.view
    blips = [piece for piece in view.pieces(GENESTEALERS) if piece.is_blip]
    held = " · ".join(f"**{blip.number}**: {labels.carried(view, blip)}" for blip in blips)
    seat = sitting.desk.seats[0]
    team, secrets = names.team(view.mission, seat), f"Your blips: {held or 'none'}"
    if not sitting.is_brood:
        secrets = f"{names.seat(view.mission, seat)}: {squad.command_points(view, seat)}"
    is_shared = not sitting.is_brood and len(sitting.desk.seats) < len(view.mission.marine_seats)
    own = [one.square for s in sitting.desk.seats for one in view.pieces(s) if one.square]
    return sitting.screen(
        lines(f"**{team}** · nothing waits for you now.", secrets),
        sitting.picture(own if is_shared else (), margin=3),
        caption=f"-# {summary(sitting)}",
        footer=[Button("Look again", "next", Tone.MAIN), Button("Standing orders", "habits")],
    )


def summary(sitting: Sitting) -> str:
    orders, own = sitting.desk.habits, topics(sitting)
    asked = listed(topic for question, topic in own.items() if question in orders.asks)
    asking = f"You are asked about {asked or _NOTHING}."
    if sitting.is_brood:
        return asking
    spending = (_jams(orders.clear_jams), _range(orders.shoot_within), _keep(orders.keep))
    return f"{'. '.join(spending)}. {asking}"


def screen(sitting: Sitting) -> Screen:
    orders = sitting.desk.habits
    asks = [Button(f"Ask me about {t}", f"habits ask {q}") for q, t in topics(sitting).items()]
    chosen = [f"habits ask {question}" for question in orders.asks]
    menus = [] if sitting.is_brood else _spending(sitting)
    return Screen(
        "**Your standing orders**\nThey answer for you, and only you see them. Each “ask me” "
        f"can make the other side wait for you.\n-# {summary(sitting)}",
        menus=[*menus, Menu("Ask me about…", asks, many=True, chosen=chosen)],
        footer=[Button("Never ask", f"habits ask {_NOTHING}"), BACK],
    )


def edited(sitting: Sitting, route: Sequence[str]) -> StandingOrders:
    orders = sitting.desk.habits
    match route:
        case ["jams", "clear" | "leave" as what]:
            return replace(orders, clear_jams=what == "clear")
        case ["within", squares] if int(squares) in _RANGES:
            return replace(orders, shoot_within=int(squares))
        case ["keep", points] if 0 <= int(points) <= sitting.view.rules.most_cp:
            return replace(orders, keep=int(points))
        case ["ask", *words]:
            chosen = (word for word in words if word not in ("habits", "ask", _NOTHING))
            asks = {Question(word): topics(sitting)[Question(word)] for word in chosen}
            return replace(orders, asks=tuple(asks))
    raise ValueError(f"No standing order {route}")


def topics(sitting: Sitting) -> dict[Question, str]:
    return _BROOD if sitting.is_brood else _MARINES


def _spending(sitting: Sitting) -> list[Menu]:
    orders = sitting.desk.habits
    jams = [Button(_jams(True), "habits jams clear"), Button(_jams(False), "habits jams leave")]
    ranges = [Button(_range(squares), f"habits within {squares}") for squares in _RANGES]
    kept = [Button(_keep(n), f"habits keep {n}") for n in range(sitting.view.rules.most_cp + 1)]
    return [
        Menu("Jams", jams, jams[not orders.clear_jams].route),
        Menu("Shooting", ranges, f"habits within {orders.shoot_within}"),
        Menu("CP kept for jams", kept, f"habits keep {orders.keep}"),
    ]


def _jams(clear: bool) -> str:
    return "Clear jams with CP" if clear else "Leave jams"


def _range(squares: int) -> str:
    return f"Shoot with CP within {count(squares, 'square')}" if squares else "Never shoot with CP"


def _keep(points: int) -> str:
    return f"Keep {points or 'no'} CP back for jams"
