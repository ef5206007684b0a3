"""A fault in words: the rule, and a way out."""

from calthbot.core.words import count, listed, quoted, sentence
from ...rules import guns
from ...rules.game import View
from ...rules.position import Piece
from ...rules.refusals import Fault, Why
from . import names

_WORDS = {
    Why.GAME_OVER: "The game is over. `/play` starts another.",
    Why.NOT_YOUR_TURN: "It is not your turn. You will be pinged when it is.",
    Why.OTHER_QUESTION: "That does not answer what the game is asking. **Take turn** shows it.",
    Why.NO_SUCH_PIECE: "That piece is not in play. `/board` shows those that are.",
    Why.NOT_YOUR_PIECE: "That is not yours to order. **Take turn** lists your pieces.",
    Why.PLACE_FIRST: "New blips are placed before anything acts. **Take turn** places them.",
    Why.OFF_THE_BOARD: "{who} is waiting in an entry area. Move it in first, for 1 AP.",
    Why.CANNOT: "{who} cannot do that. Its panel lists what it can.",
    Why.DORMANT: "{who} sleeps until Marines enter a Regulator or communication room.",
    Why.FREE_SHOT_ONLY: "Only the free shot that goes with the move is left. Take it, or pass.",
    Why.NOT_FLOOR: "{at} is not a floor square. Name one that is on the board.",
    Why.NOT_ADJACENT: "A step is to a neighbouring square, and {at} is not one.",
    Why.OCCUPIED: "{at} is occupied, and nothing shares or crosses a square. Choose another.",
    Why.DOOR_CLOSED: "The door at {at} is closed. Face it and open it first.",
    Why.SQUEEZE: "Nobody slips diagonally between two blockers, as at {at}. Go round.",
    Why.FLAMES: "Nobody may enter the flames at {at}. They go out when the turn ends.",
    Why.NO_SIDESTEP: "{who} cannot step sideways. Turn first, or go diagonally.",
    Why.NO_FREE_TURN: "{who} cannot turn that far as part of a step. Turn first.",
    Why.ALREADY: "That is already so, and would change nothing.",
    Why.BLIP_SEEN: "A blip may not move into a Marine's sight, as at {at}. Convert it first.",
    Why.BLIP_BESIDE: "A blip may not move next to a Marine, as at {at}. Convert it first.",
    Why.NO_DOOR: "There is no working door at {at}. `/board` shows the doors.",
    Why.OUT_OF_REACH: "{who} cannot reach that. A door must be in one of the three front squares, "
    "and an enemy or a console straight ahead. Move or turn first.",
    Why.STAYS_OPEN: "A bulkhead or a blast door cannot be shut again. Cover it instead.",
    Why.JINXED: "A Jinx stops weapons and doors in the squares around it. Move out of it, or wait.",
    Why.NO_SUCH_WEAPON: "{who} has no such weapon. {arms}",
    Why.JAMMED: "{who} has a jam. Clear it before firing.",
    Why.NOT_JAMMED: "{who} has no jam to clear.",
    Why.EMPTY: "The {gun} is out of ammunition. An assault cannon can be reloaded once.",
    Why.RECHARGING: "The {gun} cannot fire again until your next turn. Use another weapon.",
    Why.NO_RELOAD: "Only an assault cannon that has been fired can be reloaded, and only once.",
    Why.NO_TARGET: "There is nothing to attack at {at}. Name an enemy or a closed door.",
    Why.FRIEND: "{at} holds one of your own. Aim at another square.",
    Why.UNSEEN: "{who} cannot see {at}. Sight covers the forward 90°, and walls, closed doors, "
    "pieces and flames block it. Move or turn first.",
    Why.OUT_OF_RANGE: "That reaches {number} squares, and {at} is further. Get nearer first.",
    Why.HARMLESS: "That cannot harm what is at {at}. Open it, or use another weapon.",
    Why.TOO_MANY: "That allows at most {number}, each different. Choose again.",
    Why.MUST_MORPH: "{who} must morph a different weapon before it shoots, for 2 AP.",
    Why.OWN_TURN_ONLY: "In the enemy's turn a Dreadnought fires one weapon at a time.",
    Why.HAS_ACTED: "Converting takes a blip's whole activation, and {who} has none to give. "
    "Convert it next turn.",
    Why.ENTRY_FULL: "Entry {about} is full: it holds three blips, and the models of one more. "
    "Use another entry, or move some in.",
    Why.ENTRY_SEALED: "Entry {about} is sealed for good.",
    Why.ENTRY_USED: "Only one blip arrives at an entry in a turn, and entry {about} has had its "
    "own. Choose another.",
    Why.WRONG_ENTRY: "One blip goes against each squad, and entry {about} does not lead to this "
    "one's. Choose another.",
    Why.NO_ENTRY: "There is no entry there. The numbered arrows on the board are the entries.",
    Why.UNSEALABLE: "Entry {about} cannot be sealed. Cover it with overwatch instead.",
    Why.NOT_A_ROOM: "The first blips start in rooms, and {at} is not in one.",
    Why.NO_EXIT: "{who} is not on an exit. Move there first.",
    Why.WORK_TO_DO: "Nobody leaves until the work is done. Still to do: {work}.",
    Why.NO_LEADER: "Only a living Sergeant or other squad leader allows a redraw.",
    Why.TOO_LATE: "That comes before any Marine acts, and a redraw comes once. Play on with "
    "what you have.",
    Why.SHEET_TAKEN: "That squad is already in the field. Choose another.",
    Why.NO_SUCH_SHEET: "That squad cannot start there. **Take turn** lists those that can.",
    Why.OTHER_FORCE: "The psychic force cannot do that. **Take turn** shows what it can.",
    Why.OUTSIDE_ZONE: "The force acts only within {about}. Choose something there.",
    Why.BESIDE_MARINE: "{at} is too near a Marine. Choose a square further off.",
}


def explain(view: View, fault: Fault, piece: str = "") -> str:
    """`piece` is the id of the one that was ordered, if any."""
    actor = view.position.pieces.get(piece)
    if fault.why is Why.TOO_DEAR and actor:
        return too_dear(view, actor, fault.number)
    about, weapon = fault.about, view.figures.weapons.get(fault.about)
    arms = [names.weapon(view, id) for id in guns.weapons(view, actor)] if actor else []
    words = _WORDS.get(fault.why, _WORDS[Why.NO_SUCH_PIECE]).format(
        who=names.piece(view, actor) if actor else "that piece",
        at=about if about.isalnum() else quoted(about),
        about=about,
        number=fault.number,
        gun=weapon.name if weapon else "weapon",
        arms=f"Choose from: {listed(arms, 'or')}." if arms else "It can only assault.",
        work=names.objective(view, about) if fault.why is Why.WORK_TO_DO else "",
    )
    return sentence(words)


def too_dear(view: View, piece: Piece, cost: int) -> str:
    has = f"{names.piece(view, piece)} has {piece.ap} AP"
    if piece.acted and not piece.ap:
        has = f"{names.piece(view, piece)} has finished its activation"
    if piece.is_marine and view.viewer and view.command(piece.seat).drawn:
        has += f", and you have {count(view.command_left(piece.seat), 'CP', 'CP')}"
    return f"That costs {cost} AP. {has}. Choose something cheaper, or another piece."
