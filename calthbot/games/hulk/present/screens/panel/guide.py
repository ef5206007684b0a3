"""A guided mission's tips: one at a time, chosen from the position."""

from ....players import danger, goals
from ....rules import actions, blips, movement, sight
from ....rules.answers import Overwatch
from ....rules.game import View
from ....rules.mission import GENESTEALERS
from ....rules.position import Piece, Stand
from . import likely

_FIRST_MOVE = (
    "Each Marine has 4 action points (AP). A green button is a whole move: tap one, or tap a "
    "square's name to choose how he ends there."
)
_JAM = "His bolter jammed on a double. It cannot fire until it is cleared, for 1 AP or CP."
_ASSAULT = (
    "In close assault a Genestealer rolls three dice to his one. Shoot it if you can, or stand "
    "on guard for a re-roll."
)
_FREE_SHOT = "Each step or turn gives a free shot. Take it before you do anything else."
_SHOOT = "A bolter kills on any 6, and on 5+ if he fires again at the same target."
_OVERWATCH = (
    "An enemy could reach him. On overwatch (2 AP) he fires free at each step that it takes in "
    "his arc, so face it."
)
_COMMAND = (
    "His AP are gone, but a command point (CP) is one more for any Marine. Those that you keep "
    "clear jams in the enemy's turn."
)
_DOOR = "A door costs 1 AP and blocks sight. Name a square beyond it, and he opens it on the way."
_BLIP = "A blip hides one or more Genestealers. It turns into them as soon as a Marine sees it."
_ONE_BY_ONE = (
    "Marines act one at a time and cannot pass each other, so move the foremost first. The "
    "numbers choose another."
)
_END = "Everyone has acted. Overwatch lasts through the enemy's turn, so **End turn** now."
_ARRIVE = (
    "Each turn brings a blip, whose contents only you see. Choose its entry: a Marine within six "
    "squares makes it wait."
)
_RUSH_JAM = "A jammed bolter cannot fire until CP clear it. This is the moment to **Charge**."
_CHARGE = (
    "**Charge** sends all who can reach him, in turn. You roll three dice to his one, and from "
    "the side or rear he cannot kill you."
)
_GAUNTLET = (
    "A Marine on overwatch fires at each step that he sees. **Gather** waits out of his sight, "
    "until several can rush him."
)
_DELAY = "You win if time runs out. **Gather** moves everyone up unseen, 6 AP each."
_BROOD_END = "All have moved. **End turn**, and the Marines lose their overwatch."
_OWN_BLIP = (
    "A blip moves 6 squares any way, but never into sight. **Convert** it before it moves, and "
    "its models can act at once."
)
_OWN_MODEL = "A Genestealer has 6 AP and turns as it steps. A percentage is its chance to be shot."
_NEAR_GOAL, _NEAR_BLIP = 6, 10


def for_piece(view: View, piece: Piece) -> str:
    if not piece.is_marine:
        return _shown(view, _OWN_BLIP if piece.is_blip else _OWN_MODEL)
    return _shown(view, _marine(view, piece)) if view.mission.guided else ""


def for_squad(view: View, has_ap: bool) -> str:
    return _shown(view, _ONE_BY_ONE if has_ap else _END)


def for_brood(view: View, has_ap: bool, can_charge: bool) -> str:
    marines = view.marines()
    tips = {
        _ARRIVE: blips.unplaced(view),
        _BROOD_END: not has_ap,
        _RUSH_JAM: can_charge and any(marine.jammed for marine in marines),
        _CHARGE: can_charge,
        _GAUNTLET: any(marine.stand is Stand.OVERWATCH for marine in marines),
    }
    return _shown(view, next((tip for tip, applies in tips.items() if applies), _DELAY))


def for_reaction(view: View, marines: list[Piece]) -> str:
    return _shown(view, _JAM if any(marine.jammed for marine in marines) else "")


def _shown(view: View, tip: str) -> str:
    return f"💡 {tip}" if tip and view.mission.guided else ""


def _marine(view: View, marine: Piece) -> str:
    enemies = view.pieces(GENESTEALERS)
    seen = [one for one in enemies if one.square and sight.sees(view, marine, one.square)]
    hidden = [one.square for one in enemies if one.is_blip and one.square]
    can_watch = isinstance(actions.price(view, marine.seat, Overwatch(marine.id)), int)
    is_first = view.position.turn == 1
    tips = {
        _FIRST_MOVE: is_first and view.command(marine.seat).fresh,
        _JAM: marine.jammed,
        _FREE_SHOT: seen and view.command(marine.seat).mover == marine.id,
        _ASSAULT: any(one.square in view.deck.beside[marine.square] for one in enemies),
        _COMMAND: not marine.ap,
        _SHOOT: seen,
        _goal(view): likely.distance(view, marine.square, likely.goals(view, marine)) <= _NEAR_GOAL,
        _OVERWATCH: can_watch and danger.threats(view, marine),
        _DOOR: _faces_a_door(view, marine),
        _BLIP: likely.distance(view, marine.square, hidden) <= _NEAR_BLIP,
        _ONE_BY_ONE: is_first,
    }
    return next((tip for tip, applies in tips.items() if applies), _goal(view))


def _faces_a_door(view: View, marine: Piece) -> bool:
    doors = view.position.closed
    return any(movement.reaches_door(view, marine, marine.square, marine.facing, d) for d in doors)


def _goal(view: View) -> str:
    goal = goals.unmet(view)[0]
    return (
        f"{goal.name} at {goal.square} is your goal, by turn {view.last_turn}. Keep moving: a CP "
        "is one more AP for any Marine."
    )
